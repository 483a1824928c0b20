package measure

import (
	"math"

	"toporoute.io/toporoute/api/v1alpha1"
)

const (
	// unevenLoad is the part of all load that may be on other pods than the routes send it to.
	unevenLoad = 0.1
	// hotLoad is how far the busiest pod may be over its prediction, as a part of the mean load.
	hotLoad = 0.25
	// recovery scales those two for the way back, so that a verdict does not flap.
	recovery = 0.6
	// oddCallCost is how many times more or less a call must cost a zone's pods for that to be a fault, and not other hardware.
	oddCallCost = 2
)

// verdict is why the routes cannot explain the load. In the zero verdict they can.
type verdict struct {
	cause v1alpha1.UnexplainedLoad
	zone  string
}

func (x *inference) verdictOf(m model) verdict {
	switch {
	case reopenRates[m.lag] == 0:
		return verdict{cause: v1alpha1.RoutesNotFollowed}
	case m.callCost >= oddCallCost:
		return verdict{v1alpha1.HotZone, x.zones[m.zone].Zone}
	case m.callCost > 0 && m.callCost <= 1.0/oddCallCost:
		return verdict{v1alpha1.ColdZone, x.zones[m.zone].Zone}
	}
	return verdict{}
}

// judge takes up the best account's verdict once no plausible one has another kind of cause, and keeps it for as long as it is plausible.
func (x *inference) judge(round *Round, predicted relativeLoads) {
	best := x.accounts[0].model
	otherCause := func(a account) bool {
		return a.model == model{} || a.zone != best.zone || (a.lag > 0) != (best.lag > 0)
	}
	switch misfit := x.misfit(round, predicted); {
	case misfit != "":
		x.verdict = verdict{cause: misfit}
	case !x.accounts.any(plausible, otherCause) && x.verdictOf(best).cause != "":
		x.verdict = x.verdictOf(best)
	case !x.accounts.any(plausible, func(a account) bool { return x.verdictOf(a.model) == x.verdict }):
		x.verdict = verdict{}
	}
}

// misfit tells how the smoothed loads differ from the best account's, if they do.
func (x *inference) misfit(round *Round, predicted relativeLoads) v1alpha1.UnexplainedLoad {
	uncertainty := x.loads.uncertainty()
	var misplaced, busiest, excess float64
	for name, load := range x.loads.smoothed {
		misplaced += math.Abs(load-predicted[name]) / float64(2*len(predicted))
		if load > busiest {
			busiest, excess = load, load-predicted[name]
		}
	}
	passes := func(cause v1alpha1.UnexplainedLoad, value, usual float64) bool {
		return value > usual || x.verdict.cause == cause && value > usual*recovery
	}
	switch {
	case passes(v1alpha1.UnevenPods, misplaced, unevenLoad+uncertainty):
		return v1alpha1.UnevenPods
	case passes(v1alpha1.HotPod, excess, hotLoad+3*uncertainty) && passes(v1alpha1.HotPod, busiest-1, round.limit()):
		return v1alpha1.HotPod
	}
	return ""
}
