package transition

import (
	"cmp"
	"slices"

	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/topology"
)

// Scope is which writes to make now.
type Scope uint8

const (
	// Everything is all that differs.
	Everything Scope = iota
	// Pressing is the changes that are mirror.Pressing, and whatever must go before them.
	Pressing
)

// Left is what Apply has left to do, besides the writes that failed.
type Left uint8

const (
	// Nothing means that each slice was tried as it is planned.
	Nothing Left = iota
	// Postponed is writes that are outside the Scope.
	Postponed
	// NextStep means that hints were turned off, or must be. Planning again from what is now stored goes on, and should not wait.
	NextStep
)

// Apply makes a Service's writes, most pressing first, in an order of which every prefix is safe. changes has all its slices.
// write reports whether it succeeded, and is called at most once for each slice.
func Apply(nodes *topology.Index, changes []mirror.SliceChange, scope Scope, write func(mirror.SliceChange) bool) (left Left) {
	s := sequence{pending: mirror.Writes(changes)}
	// The state after a lone write is the plan. A mirror with no slice yet has no route to spoil.
	if len(s.pending) > 1 && slices.ContainsFunc(changes, func(change mirror.SliceChange) bool { return change.Stored != nil }) {
		s.routes = newRoutes(nodes, changes)
		s.unchanged = slices.DeleteFunc(slices.Clone(changes), func(change mirror.SliceChange) bool { return change.Verb() != mirror.Keep })
	}
	for len(s.pending) > 0 {
		if scope == Pressing && !mirror.Pressing(s.pending[0]) {
			return max(left, Postponed)
		}
		step, found := s.next()
		if !found {
			return NextStep
		}
		if !slices.Contains(s.pending, step) {
			left = NextStep
		}
		sameSlice := func(other mirror.SliceChange) bool { return nameOf(other) == nameOf(step) }
		s.pending, s.unchanged = slices.DeleteFunc(s.pending, sameSlice), slices.DeleteFunc(s.unchanged, sameSlice)
		if !write(step) {
			s.failed = true
		} else if s.wrote = true; s.routes != nil {
			s.routes.store(step)
		}
	}
	return left
}

func nameOf(change mirror.SliceChange) string { return cmp.Or(change.Stored, change.Wanted).Name }

// sequence is a greedy search for a safe order. It cannot dead-end, because any order is safe while hints are off.
type sequence struct {
	routes *routes
	// pending and unchanged hold the slices that have not been written yet.
	pending, unchanged []mirror.SliceChange
	wrote, failed      bool
}

// next returns the write to make, or false if the rest must wait for another plan.
func (s *sequence) next() (mirror.SliceChange, bool) {
	if s.routes == nil {
		return s.pending[0], true
	}
	if i := slices.IndexFunc(s.pending, s.routes.allows); i >= 0 {
		return s.pending[i], true
	}
	pressing := mirror.Pressing(s.pending[0])
	if s.failed && !pressing {
		return mirror.SliceChange{}, false // A refused write can stay refused, and hints alone are not worth turning all off for.
	}
	for _, kinds := range leastFirst {
		for _, change := range slices.Concat(s.pending, s.unchanged) {
			if off, found := turnOff(change, kinds); found && s.routes.allows(off) && (mirror.Pressing(off) || after(s.routes, off, s.routes.kindsOn) < s.routes.kindsOn()) {
				return off, true
			}
		}
	}
	// A slice that was just written can turn hints off in the next plan. With no such hope, a dead pod is worse than a short route.
	if s.wrote && !s.failed {
		return mirror.SliceChange{}, false
	}
	return s.pending[0], true
}
