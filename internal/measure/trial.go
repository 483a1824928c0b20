package measure

import (
	"cmp"
	"maps"
	"slices"
)

// Where every zone's safe route is every pod, pods' load tells nothing. Then each zone that could gain gets one pod fewer, in turn.
// Where safe routes give all pods as many callers, it does not tell idle load from calls. Then the busiest zone gets a wider route, which is safe.

const (
	// trialSamples is how long a short route lasts if it holds the limit. One that does not ends with its first sample. A wide one lasts twice that.
	trialSamples = 4
	// The idle load is unknown if it may be anywhere in that much of the load, and an estimate rough if its ranges add up to that much.
	unknownIdle, rough = 0.6, 0.45
	// Trials are repeated after firstTrialPause rounds. That doubles, up to longestTrialPause, while they lead to no narrower route.
	firstTrialPause, longestTrialPause = 60, 2880
)

type trials struct {
	// zones is those still to try. The first is being tried, and has had rounds and samples.
	zones           []string
	rounds, samples int
	// isShort tells the first kind from the second.
	isShort bool
	// pause is the rounds left until the next trials, and lastPause what that began as.
	pause, lastPause int
}

// zone is the one on trial, or "".
func (t *trials) zone() string {
	if len(t.zones) == 0 {
		return ""
	}
	return t.zones[0]
}

func (t *trials) rest() {
	t.lastPause = min(max(2*t.lastPause, firstTrialPause), longestTrialPause)
	t.pause = t.lastPause
}

func (t *trials) begin(round *Round) {
	t.zones, t.rounds, t.samples, t.isShort = round.Routes.withOwnPods(round.Keys, round.MinEndpoints), 0, 0, true
}

// beginWide starts the second kind, if the idle load is what keeps an estimate rough.
func (t *trials) beginWide(e estimate) bool {
	if e.idleSpan < unknownIdle || e.ranges.width() < rough {
		return false
	}
	busiest := slices.MaxFunc(slices.Sorted(maps.Keys(e.ranges)), func(a, b string) int { return cmp.Compare(e.demand[Origin{Zone: a}], e.demand[Origin{Zone: b}]) })
	t.zones, t.rounds, t.samples, t.isShort = []string{busiest}, 0, 0, false
	return true
}

// advance takes in a round's estimate during a trial.
func (t *trials) advance(round *Round, e estimate) {
	if t.rounds++; round.Routes.tell() {
		t.samples++
	}
	switch {
	case e.demand == nil:
		t.zones = nil
	case t.rounds == 2*trialSamples, t.isShort && (t.samples == trialSamples || round.Routes.overload(e.demand) > round.limit()):
		t.zones, t.rounds, t.samples = t.zones[1:], 0, 0
	}
}
