package plan

import (
	"cmp"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/topology"
)

const (
	// closeEnough is the part of the demand, one in 200, that is not worth more work or more hints to keep.
	closeEnough = 200
	// nodeHintGain is the part of the demand, one in 33, that node hints must bring nearer if no key calls for them.
	nodeHintGain = 33
	// rehintGain is the part, one in 50, that a large Service must gain to move nodes that overload nothing.
	rehintGain = 50
)

// locality is an amount for each level of a list.
type locality [v1alpha1.MaxTopologyKeys]int64

// candidate is a table of hints and how good it is.
type candidate struct {
	hints table
	flow
	// worst is the most that one endpoint carries above the limit, and excess the sum of that over all.
	worst, excess int64
	// kept is the demand that lands at each level or before it.
	kept locality
	// moved is whether the strict plan was over the limit. If not, only hints is filled in.
	moved bool
}

func (s *stage) judge(hints table) *candidate {
	c := &candidate{hints: hints, flow: s.flowOf(hints)}
	for _, load := range c.loads {
		c.worst, c.excess = max(c.worst, load-s.limit), c.excess+max(0, load-s.limit)
	}
	for e := range hints {
		for _, id := range hints[e].names() {
			c.kept[s.distance(id, topology.EndpointID(e))] += c.shares[id]
		}
	}
	for i, weight := range c.unnamed {
		share := weight / int64(len(s.defaults[i].endpoints))
		for l := range s.rule.Levels() {
			c.kept[l] += share * s.defaults[i].counts[l]
		}
	}
	for l := range s.rule.Levels() - 1 {
		c.kept[l+1] += c.kept[l]
	}
	return c
}

// better returns next if it is nearer the limit than best, or as near and clearly more local, and otherwise best.
func (s *stage) better(best, next *candidate) *candidate {
	if best == nil {
		return next
	}
	if order := s.compareLoad(next, best); order < 0 || order == 0 && s.moreLocal(next, best) {
		return next
	}
	return best
}

// compareLoad orders two candidates by how far they pass the limit, ignoring what rounding alone could cause.
func (s *stage) compareLoad(a, b *candidate) int {
	if a.worst == 0 || b.worst == 0 {
		return cmp.Compare(a.worst, b.worst)
	}
	noise := s.limit >> 20
	return cmp.Or(cmp.Compare((a.worst-b.worst)/noise, 0), cmp.Compare((a.excess-b.excess)/noise, 0))
}

// moreLocal goes by the earliest key on which two candidates differ by enough to matter.
func (s *stage) moreLocal(a, b *candidate) bool {
	for l := range s.rule.Levels() {
		if lead := a.kept[l] - b.kept[l]; max(lead, -lead) > s.ceiling()[l]/closeEnough+s.total>>30 {
			return lead > 0
		}
	}
	return false
}

// nearBound reports whether a candidate holds the limit and keeps about as much as any router could.
func (s *stage) nearBound(c *candidate) bool {
	return c != nil && c.worst == 0 && !s.gains(s.ceiling(), &c.kept, s.total/closeEnough)
}

// gains reports whether one amount kept beats another by more than a margin at some level.
func (p *problem) gains(with, without *locality, margin int64) bool {
	for l := range p.rule.Levels() {
		if with[l]-without[l] > margin {
			return true
		}
	}
	return false
}

// ceiling returns the most that could be kept at each level or before it, if traffic could be split at will.
// It is exact for nested keys, and otherwise a guide.
func (s *stage) ceiling() *locality {
	if s.bound != nil {
		return s.bound
	}
	s.bound = &locality{}
	for l := range s.rule.Levels() {
		taken := make([]int64, s.rule.Domains(l).Len())
		for id := range s.senders {
			if c := &s.senders[id]; c.first <= l {
				if g := s.groupOf(l, clientID(id)); g.Domain != topology.NoDomain {
					part := min(c.weight, int64(len(s.rule.Members(g)))*s.limit-taken[g.Domain])
					taken[g.Domain] += part
					s.bound[l] += part
				}
			}
		}
	}
	return s.bound
}
