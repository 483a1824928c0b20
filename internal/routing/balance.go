package routing

import (
	"math"
	"slices"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/proxy"
	"toporoute.io/toporoute/internal/topology"
)

// Balance is what spillover is expected to achieve, each figure from the worst family or port.
type Balance struct {
	// Locality is the share of traffic that stays on the first key.
	Locality float64
	// Spilled is the share that goes past its node's nearest endpoints.
	Spilled       float64
	WorstOverload float64
	WithinLimit   bool
}

// Percent rounds a share to a whole percentage.
func Percent(share float64) int32 { return int32(math.Round(share * 100)) }

func (a *Assessment) weigh(decision *policy.Decision, readings []Reading, demand topology.Demand) {
	limit, hottest := decision.Spillover.MaxOverloadPercent, ""
	for _, reading := range readings {
		if len(reading.Rule.Eligible()) == 0 || demand.Total() == 0 {
			continue
		}
		if a.Balance == nil {
			a.Balance = &Balance{Locality: 1, WithinLimit: true}
		}
		traffic := proxy.Estimate(reading.Rule, reading.Routes, demand)
		if traffic.WorstOverload > a.Balance.WorstOverload {
			a.Balance.WorstOverload, a.Balance.WithinLimit = traffic.WorstOverload, traffic.Within(limit)
			hottest = busiest(reading.Rule, traffic)
		}
		a.Balance.Locality, a.Balance.Spilled = min(a.Balance.Locality, traffic.KeptAt[0]), max(a.Balance.Spilled, traffic.Spilled)
	}
	if a.Balance != nil && !a.Balance.WithinLimit {
		a.Notes.Addf(v1alpha1.ReasonOverloadLimitUnmet,
			"endpoint %s is expected to be %d%% over an even share, and no hints were found that hold it to %d%% within %s: "+
				"add pods near it, or raise maxOverloadPercent or upTo",
			hottest, Percent(a.Balance.WorstOverload), limit, decision.Keys[decision.Spillover.UpTo])
	}
}

// busiest returns the address with the most load, and of equals the first, so that a message does not flap.
func busiest(rule *topology.Rule, traffic proxy.Traffic) string {
	most, address := slices.Max(traffic.Load), ""
	for i, load := range traffic.Load {
		if candidate := rule.Family.Endpoints[i].Address(); load == most && (address == "" || candidate < address) {
			address = candidate
		}
	}
	return address
}
