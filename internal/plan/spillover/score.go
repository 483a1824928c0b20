package spillover

import (
	"cmp"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plan"
	"toporoute.io/toporoute/internal/topology"
)

// Each margin is a part of the demand: one in so many.
const (
	// negligibleMargin, 0.5%, is not worth more work or more hints to keep.
	negligibleMargin = 200
	// guessedNodeHintMargin, 3%, is what node hints must bring nearer if no key calls for them.
	guessedNodeHintMargin = 33
	// knownNodeHintMargin, 1%, is that where the gain rests on no guess.
	knownNodeHintMargin = 100
	// replanMargin, 2%, is what a large Service must gain to move callers that overload nothing.
	replanMargin = 50
	// fromSafeMargin, 2.5%, is that for safe or measured routes, of what they keep.
	fromSafeMargin = 40
	// standingMargin, 3%, is what a plan with headroom must gain on stored hints to replace them.
	standingMargin = 33
	// tightMargin, 10%, is that for a plan with none, which the next change in demand may well undo.
	tightMargin = 10
	// headroomMargin, 3%, is the most that headroom may cost.
	headroomMargin = 33
)

// byLevel is an amount for each level of a list.
type byLevel [v1alpha1.MaxTopologyKeys]int64

// exceeds reports whether an amount is more than a margin above another, at some level.
func (a *byLevel) exceeds(other *byLevel, margin int64) bool {
	for l := range a {
		if a[l]-other[l] > margin {
			return true
		}
	}
	return false
}

// candidate is a table of hints and how good it is.
type candidate struct {
	hints plan.Table
	traffic
	// worst is the most that one endpoint carries above the limit, and excess the sum of that over all.
	worst, excess int64
	// kept is the demand that lands at each level or before it.
	kept byLevel
	// spills is whether holdLimit had to depart from the strict plan. Where it did not, it fills in only hints.
	spills bool
	// short counts the routes that have too few hints, and byPort is each port's own candidate.
	// Only evaluatePorts fills in these two, and it leaves out traffic.
	short  int
	byPort []*candidate
}

func (c *candidate) holds() bool { return c.worst == 0 && c.short == 0 }

func (y *layer) evaluate(hints plan.Table) *candidate {
	c := &candidate{hints: hints, traffic: y.trafficOf(hints)}
	for _, load := range c.loads {
		c.worst, c.excess = max(c.worst, load-y.limit), c.excess+max(0, load-y.limit)
	}
	for e := range hints {
		for _, id := range hints[e].Callers() {
			c.kept[y.distance(id, topology.EndpointID(e))] += c.shares[id]
		}
	}
	for i, demand := range c.unnamed {
		share := demand / int64(len(y.fallbacks[i].endpoints))
		for l := range y.rule.Levels() {
			c.kept[l] += share * y.fallbacks[i].counts[l]
		}
	}
	for l := range y.lastLevel() {
		c.kept[l+1] += c.kept[l]
	}
	return c
}

// better returns next if it is nearer the limit than best, or as near and clearly more local, and otherwise best.
func (y *layer) better(best, next *candidate) *candidate {
	if best == nil {
		return next
	}
	if order := y.compareOverload(next, best); order < 0 || order == 0 && y.moreLocal(next, best) {
		return next
	}
	return best
}

// compareOverload orders two candidates by how far they pass the limit, ignoring what rounding alone could cause.
// Short routes count for more than any overload.
func (p *problem) compareOverload(a, b *candidate) int {
	if a.short != b.short {
		return cmp.Compare(a.short, b.short)
	}
	if a.worst == 0 || b.worst == 0 {
		return cmp.Compare(a.worst, b.worst)
	}
	rounding := p.limit >> 20
	return cmp.Or(cmp.Compare((a.worst-b.worst)/rounding, 0), cmp.Compare((a.excess-b.excess)/rounding, 0))
}

// moreLocal goes by the earliest key on which two candidates differ by enough to matter.
func (y *layer) moreLocal(a, b *candidate) bool {
	rounding := y.total >> 30
	for l := range y.rule.Levels() {
		if lead := a.kept[l] - b.kept[l]; max(lead, -lead) > y.upperBound()[l]/negligibleMargin+rounding {
			return lead > 0
		}
	}
	return false
}

// nearBound reports whether a candidate holds the limit and keeps about as much as any router could.
func (y *layer) nearBound(c *candidate) bool {
	return c != nil && c.worst == 0 && !y.upperBound().exceeds(&c.kept, y.total/negligibleMargin)
}

// upperBound is the fractional relaxation: the most that could be kept at each level or before it, if traffic could
// be split at will. It is exact for nested keys, and otherwise a guide.
func (y *layer) upperBound() *byLevel {
	if y.bound != nil {
		return y.bound
	}
	y.bound = &byLevel{}
	for l := range y.rule.Levels() {
		taken := make([]int64, y.rule.Domains(l).Len())
		for id := range plan.CallerID(len(y.callers)) {
			if c, g := &y.callers[id], y.groupOf(l, id); c.wanted <= l && g.Domain != topology.NoDomain {
				part := min(c.demand, int64(len(y.rule.Members(g)))*y.limit-taken[g.Domain])
				taken[g.Domain] += part
				y.bound[l] += part
			}
		}
	}
	return y.bound
}
