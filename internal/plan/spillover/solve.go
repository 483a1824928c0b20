package spillover

import (
	"cmp"
	"slices"

	"toporoute.io/toporoute/internal/plan"
	"toporoute.io/toporoute/internal/topology"
)

// solver runs the stages for one layer whose strict plan passes the limit.
type solver struct {
	*layer
	strict plan.Table
	// active is the callers with demand that may be named, heaviest first.
	// idle is those with no demand that a hint would bring nearer their endpoints.
	active, idle []plan.CallerID
	// minUnnamed and maxUnnamed bound the demand that each fallback route can get.
	minUnnamed, maxUnnamed []int64
	// extraAttempts is how many more packings may go to improving a plan that holds the limit.
	extraAttempts int
	widest        plan.Table
}

// solve returns the best plan that it finds. A nil strict plan names nobody.
func (y *layer) solve(strict plan.Table) *candidate {
	repairable := strict != nil && !y.ofZones
	if strict == nil {
		strict = plan.NewTable(y.rule)
	}
	y.confine(strict)
	s, best := y.newSolver(strict), y.evaluate(strict)
	if repairable {
		best = y.better(best, y.repack(best))
	}
	// Starting afresh changes hints all over a large Service, so there it must gain more than a little on a repair.
	preferRepair := repairable && y.isLarge() && best.worst == 0
	worthwhile := func(kept *byLevel) bool { return !preferRepair || kept.exceeds(&best.kept, y.total/replanMargin) }
	if !y.nearBound(best) && worthwhile(y.upperBound()) {
		if fresh := s.complete(s.replan().hints); worthwhile(&fresh.kept) {
			best = y.better(best, fresh)
		}
	}
	if y.ofZones {
		y.nameRestEverywhere(best.hints)
	}
	return best
}

func (y *layer) newSolver(strict plan.Table) *solver {
	s := &solver{layer: y, strict: strict, minUnnamed: make([]int64, len(y.fallbacks)), maxUnnamed: make([]int64, len(y.fallbacks))}
	s.minUnnamed[0], s.maxUnnamed[0] = y.zoneless, y.zoneless
	for id := range plan.CallerID(len(y.callers)) {
		if c := &y.callers[id]; c.demand > 0 {
			s.active = append(s.active, id)
			s.maxUnnamed[c.fallback] += c.demand
		} else if c.confined || y.ofZones || c.wanted < y.fallbacks[c.fallback].nearest {
			s.idle = append(s.idle, id)
		}
	}
	y.sortHeaviestFirst(s.active)
	if y.oversubscribed = len(s.active) > 2*plan.MaxHints*len(y.endpoints); y.oversubscribed {
		s.shortlist()
	}
	if !y.isLarge() {
		s.extraAttempts = extraWork / (len(y.callers) + len(y.endpoints))
	}
	return s
}

func (y *layer) sortHeaviestFirst(ids []plan.CallerID) {
	slices.SortFunc(ids, func(a, b plan.CallerID) int {
		return cmp.Or(cmp.Compare(y.callers[b].demand, y.callers[a].demand), cmp.Compare(a, b))
	})
}

// shortlist keeps only as many active callers as each group has hints for, so that a small Service in a large cluster is cheap.
func (s *solver) shortlist() {
	listed := map[topology.Group]int{}
	s.active = slices.DeleteFunc(s.active, func(id plan.CallerID) bool {
		c := &s.callers[id]
		for l := c.wanted; l <= c.reach && c.wanted < s.fallbacks[c.fallback].farthest; l++ {
			if g := s.groupOf(l, id); listed[g] < plan.MaxHints*len(s.rule.Members(g)) {
				listed[g]++
				return false
			}
		}
		if !c.confined {
			s.minUnnamed[c.fallback] += c.demand
		}
		return !c.confined
	})
}

// replan places the active callers without regard to the strict plan, by ever more costly means.
func (s *solver) replan() *candidate {
	guess := s.firstGuess()
	best := s.packUntilStable(nil, guess)
	if !s.nearBound(best) && s.extraAttempts > 0 && !slices.Equal(guess, s.minUnnamed) {
		best = s.packUntilStable(best, s.minUnnamed)
	}
	if !s.nearBound(best) {
		best = s.improveBySearch(s.better(best, s.evaluate(slices.Clone(s.widestPlan()))))
	}
	return best
}

// complete takes hints that place the active callers, names the idle ones, and spreads both.
func (s *solver) complete(hints plan.Table) *candidate {
	p := s.newPacker(hints, s.trafficOf(hints).unnamed)
	p.adoptHints()
	p.place(slices.DeleteFunc(slices.Clone(s.idle), func(id plan.CallerID) bool { return p.placements[id].pieces > 0 }))
	p.spread(s.active)
	p.spread(s.idle)
	return s.evaluate(hints)
}

// widestPlan sends everyone as far as they may go, which is about as even as their reach allows.
// Only confined callers need hints for that. Callers must not change the table.
func (s *solver) widestPlan() plan.Table {
	if s.widest != nil {
		return s.widest
	}
	var requests []plan.Request
	for id := range plan.CallerID(len(s.callers)) {
		if c := &s.callers[id]; c.confined {
			requests = append(requests, plan.Request{Caller: id, Group: s.widestGroup(id), Weight: 1, Hash: c.hash})
		}
	}
	s.widest = plan.NewTable(s.rule)
	plan.Allocate(s.rule, s.widest, slices.Clone(requests))
	sizes := s.widest.RouteSizes(len(s.callers))
	if slices.ContainsFunc(requests, func(r plan.Request) bool { return s.callers[r.Caller].isShort(sizes[r.Caller]) }) {
		s.widest = s.strict.Filter(s.isConfined)
	}
	return s.widest
}

// nameRestEverywhere names on every endpoint the zones that no hint names, while hints are free.
// It changes no route in kube-proxy, but some ingresses must be told.
func (y *layer) nameRestEverywhere(hints plan.Table) {
	free := hints.FreeOnAll(y.endpoints)
	for id, size := range hints.RouteSizes(len(y.callers)) {
		if size == 0 && free > 0 {
			free--
			for _, e := range y.endpoints {
				hints[e].Add(plan.CallerID(id))
			}
		}
	}
}
