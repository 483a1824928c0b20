package report

import (
	"cmp"
	"slices"

	"k8s.io/utils/ptr"

	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/demand"
	"toporoute.io/toporoute/internal/plugin/view"
)

// Potential is what plan -A keeps of a Service.
type Potential struct {
	Verdict       Verdict `json:"verdict"`
	Gain          float64 `json:"gain"`
	PlacementGain float64 `json:"placementGain"`
	// CrossZone is the share under the advice, if there is any.
	CrossZone *float64 `json:"crossZone,omitempty"`

	money Money
	pods  int
}

// Potential judges the source Service of a plan as Assess does, but writes no advice. It returns the demand that it went by too.
func (a *Assessor) Potential(plan *view.Plan) (Potential, demand.Estimate) {
	s := a.assess(plan)
	return s.potential(), s.demand
}

func (s *Service) potential() Potential {
	p := Potential{Verdict: s.Verdict, Gain: s.Gain, PlacementGain: s.PlacementGain, money: ptr.Deref(s.Money, Money{}), pods: s.ReadyEndpoints}
	if s.Verdict == Place {
		p.CrossZone = &s.Placed.CrossZone
	} else if s.Verdict.Gains() {
		p.CrossZone = &s.Steered.CrossZone
	}
	return p
}

// Compare puts first what routing can save most on: by money where that is known, and else by share, to a whole point, and by size.
// Then comes what only placement would gain on, and then the rest.
func Compare(a, b Potential) int {
	points := assess.Percent
	group := func(p Potential) int {
		if p.Gain > 0 {
			return -2
		}
		return slices.Index(foldedVerdicts, p.Verdict)
	}
	return cmp.Or(cmp.Compare(group(a), group(b)),
		cmp.Compare(b.money.Saving, a.money.Saving), cmp.Compare(points(b.Gain), points(a.Gain)),
		cmp.Compare(b.money.PlacementSaving, a.money.PlacementSaving), cmp.Compare(points(b.PlacementGain), points(a.PlacementGain)),
		cmp.Compare(b.money.Cost, a.money.Cost), cmp.Compare(b.pods, a.pods))
}
