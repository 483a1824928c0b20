package spillover

import (
	"slices"

	"toporoute.io/toporoute/internal/plan"
	"toporoute.io/toporoute/internal/topology"
)

// Fixed-point iteration on the demand that stays unnamed, and then bisection.
//
// Callers that the packer leaves unnamed load their fallback routes, which takes room from those that it names.
// So the packer needs to be told how much room to reserve, and only its result shows how much was right.
//
// Input: a first guess at the unnamed demand on each fallback route.
// Output: the best packing met while raising the guess until the limit holds, and then lowering it again.
// Cost: at most packAttempts + bisectionSteps packings.

const (
	// packAttempts bounds how often a layer is packed with a higher guess.
	packAttempts = 8
	// gradualAttempts is how many of those raise the guess by steps, before they assume the worst.
	gradualAttempts = 5
	// extraWork buys further attempts, which only improve a plan that holds the limit. Each costs one for every
	// caller and endpoint, so large clusters get none. Nor do large Services, whose hints they would unsettle.
	extraWork = 4000
	// bisectionSteps is how many of those go to lowering one guess again.
	bisectionSteps = 4
)

// firstGuess sums, for each fallback route, the demand that a hint could bring no nearer.
func (s *solver) firstGuess() []int64 {
	reserved := slices.Clone(s.minUnnamed)
	for _, id := range s.active {
		if c := &s.callers[id]; !s.ofZones && s.fallbacks[c.fallback].farthest <= c.wanted {
			reserved[c.fallback] += c.demand
		}
	}
	return reserved
}

// packUntilStable returns the best of its packings and best, which may be nil.
// Where a confined caller does not fit, later attempts pin its whole group to the widest plan.
func (s *solver) packUntilStable(best *candidate, guess []int64) *candidate {
	reserved, pinned := slices.Clone(guess), map[topology.Group]bool{}
	var tooLittle []int64
	for attempt := range packAttempts {
		next, unplaced := s.pack(reserved, pinned)
		for _, id := range unplaced {
			pinned[s.widestGroup(id)] = true
		}
		if next == nil {
			continue
		}
		if best = s.better(best, next); next.worst == 0 {
			return s.bisect(best, tooLittle, reserved, pinned)
		}
		if tooLittle = slices.Clone(reserved); !s.raise(reserved, next, attempt) {
			break
		}
	}
	return best
}

// pack makes one attempt. If some confined callers do not fit, it returns only them.
func (s *solver) pack(reserved []int64, pinned map[topology.Group]bool) (*candidate, []plan.CallerID) {
	isFree := func(id plan.CallerID) bool { return !s.isConfined(id) }
	hints, active, idle := plan.NewTable(s.rule), s.active, slices.DeleteFunc(slices.Clone(s.idle), isFree)
	if len(pinned) > 0 {
		byCaller := make([]bool, len(s.callers))
		for id := range plan.CallerID(len(s.callers)) {
			byCaller[id] = s.isConfined(id) && pinned[s.widestGroup(id)]
		}
		isPinned := func(id plan.CallerID) bool { return byCaller[id] }
		hints, active, idle = s.widestPlan().Filter(isPinned), slices.DeleteFunc(slices.Clone(active), isPinned), slices.DeleteFunc(idle, isPinned)
	}
	p := s.newPacker(hints, reserved)
	for i := range p.unclaimed {
		p.unclaimed[i] = reserved[i] - s.minUnnamed[i]
	}
	if unplaced := slices.DeleteFunc(slices.Concat(p.place(active), p.place(idle)), isFree); len(unplaced) > 0 {
		return nil, unplaced
	}
	return s.evaluate(p.hints), nil
}

// raise raises the guess for each fallback route that overloaded an endpoint, and reports whether any did.
// The new guess is what the route really got, and a part of what it could still get that doubles with each attempt.
func (s *solver) raise(reserved []int64, last *candidate, attempt int) (raised bool) {
	if s.extraAttempts == 0 {
		attempt = 2*attempt + 1 // Attempts are costly here, so the steps are longer.
	}
	isOverloaded := func(e topology.EndpointID) bool { return last.loads[e] > s.limit }
	for i, unnamed := range last.unnamed {
		if unnamed > reserved[i] && slices.ContainsFunc(s.fallbacks[i].endpoints, isOverloaded) {
			reserved[i], raised = unnamed+(s.maxUnnamed[i]-unnamed)>>max(0, gradualAttempts-attempt), true
		}
	}
	return raised
}

// bisect looks between a guess that was too little, if there was one, and a guess that was enough.
func (s *solver) bisect(best *candidate, tooLittle, enough []int64, pinned map[topology.Group]bool) *candidate {
	for step := 0; step < bisectionSteps && tooLittle != nil && s.extraAttempts > 0 && !s.nearBound(best); step++ {
		s.extraAttempts--
		between := make([]int64, len(enough))
		for i := range between {
			between[i] = (tooLittle[i] + enough[i]) / 2
		}
		if next, _ := s.pack(between, pinned); next != nil && next.worst == 0 {
			best, enough = s.better(best, next), between
		} else {
			tooLittle = between
		}
	}
	return best
}
