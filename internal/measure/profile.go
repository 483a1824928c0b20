package measure

import (
	"cmp"
	"math"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/topology"
)

const (
	// Margin is how far over the limit the stored routes must be, under the estimate, to be planned again.
	Margin = topology.RangeMarginPercent / 100.0
	// The stored ranges are replaced by ones that are this much of their width: when routes have just been narrowed, at
	// learntSamples after that, and from then on, when it should take much for routes to change.
	surerAtFirst, surerOnceLearnt, surerLater = 0.7, 0.9, 0.5
	learntSamples                             = 16
	// rangeSlack is how far a zone's part may leave its stored range while the limit holds.
	rangeSlack = 0.02
	// drift is the part of the demand that may move between nodes, with the limit still held, before the profile follows.
	drift = 0.1
	// A figure in the status is rewritten when it is off by this, and by more than noise.
	overloadTolerance, podTolerance, volumeTolerance = 0.04, 0.1, 0.25
)

// estimate is what the samples so far say.
type estimate struct {
	// demand and ranges are nil if they say nothing of it.
	demand demandShares
	ranges zoneRanges
	// samples counts those since the demand last moved.
	samples int
	// loads, idle and verdict are set where pods' load is read.
	loads *loadHistory
	// idleSpan is how wide a part of the load the idle part may be in.
	idle, idleSpan float64
	verdict        verdict
}

// revise returns the profile to write, or nil if the stored one is near enough.
func (t *Tracker) revise(round *Round, e estimate) *v1alpha1.TrafficProfile {
	stored := cmp.Or(round.Profile, &v1alpha1.TrafficProfile{})
	next := &v1alpha1.TrafficProfile{Status: v1alpha1.TrafficProfileStatus{
		Source: t.source, LastChangeTime: metav1.NewTime(round.Now), Unexplained: e.verdict.cause, OddZone: e.verdict.zone,
	}}
	if t.bytes > 0 {
		next.Spec.BytesPerSecond = new(int64(t.bytes))
	}
	loads := e.loads
	if loads != nil {
		next.Status.IdlePercent, next.Status.NoisePercent = new(percent(e.idle)), new(percent(loads.noise()))
	}
	switch {
	case loads == nil:
	case loads.isRough(), stored.Status.TrialZone != "": // Neither noise nor our own trial is worth a report.
		next.Status.Pods, next.Status.OverloadPercent, loads = stored.Status.Pods, stored.Status.OverloadPercent, nil
	default:
		next.Status.Pods = loads.smoothed.listed()
		next.Status.OverloadPercent = new(max(0, next.Status.Pods[0].LoadPercent-100))
	}
	trusted := t.trusts(round, e)
	next.Status.TrialZone = t.trials.zone()
	switch next.Status.TrialIsShort = next.Status.TrialZone != "" && t.trials.isShort; {
	case trusted && isOutdated(round, stored, e, surer(t.caution.calm)):
		next.Spec.Callers, next.Status.Ranges = callersOf(e.demand), e.ranges.listed()
		return next
	case trusted:
		next.Spec.Callers, next.Status.Ranges = stored.Spec.Callers, stored.Status.Ranges
	case len(stored.Spec.Callers) > 0, next.Status.TrialZone != stored.Status.TrialZone:
		return next
	case round.Profile == nil && t.samples < firstWait:
		return nil
	}
	if sameVolume(stored.Spec.BytesPerSecond, next.Spec.BytesPerSecond) && sameStatus(&stored.Status, &next.Status, loads) {
		return nil
	}
	return next
}

// isOutdated reports whether the estimate has left the stored one, or is so much surer that routes could be narrower.
func isOutdated(round *Round, stored *v1alpha1.TrafficProfile, e estimate, surer float64) bool {
	routes, demand, ranges := round.Routes, round.Routes.known(sharesOf(stored.Spec.Callers)), storedRanges(stored.Status.Ranges)
	switch {
	case len(demand) == 0, len(ranges) != len(e.ranges), hasZones(demand) != hasZones(e.demand):
		return true
	case e.ranges.width() < surer*ranges.width():
		return true
	}
	// A limit that cannot be met, or a plan that is not stored yet, is no news of the demand.
	over := routes.overload(e.demand) - max(round.limit(), routes.overload(demand))
	if over > 0 && !ranges.hold(routes.byZone(e.demand), 0) || !ranges.hold(routes.byZone(e.demand), rangeSlack) {
		return true
	}
	return !hasZones(demand) && (over > Margin || demand.distance(e.demand) > drift)
}

func surer(samples int) float64 {
	switch {
	case samples < learntSamples:
		return surerAtFirst
	case samples == learntSamples:
		return surerOnceLearnt
	}
	return surerLater
}

func sameVolume(stored, next *int64) bool {
	if stored == nil || next == nil {
		return stored == next
	}
	return math.Abs(float64(*next-*stored)) <= volumeTolerance*float64(*stored)
}

func sameStatus(stored, next *v1alpha1.TrafficProfileStatus, loads *loadHistory) bool {
	if stored.Source != next.Source || stored.Unexplained != next.Unexplained || stored.OddZone != next.OddZone || (stored.OverloadPercent == nil) != (next.OverloadPercent == nil) {
		return false
	}
	if loads == nil {
		return true
	}
	differ := func(a, b int32, base int32, tolerance, deviations float64) bool {
		return math.Abs(float64(a-b)) > 100*tolerance+deviations*loads.uncertainty()*float64(base+max(a, b))
	}
	if differ(*stored.OverloadPercent, *next.OverloadPercent, 100, overloadTolerance, 3) {
		return false
	}
	gone := 0
	for _, pod := range stored.Pods {
		if load, found := loads.smoothed[pod.Name]; !found {
			gone++
		} else if differ(pod.LoadPercent, percent(load), 0, podTolerance, 5) {
			return false
		}
	}
	return 4*(2*gone+max(0, len(next.Pods)-len(stored.Pods))) <= len(stored.Pods)
}
