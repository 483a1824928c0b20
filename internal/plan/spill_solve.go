package plan

import (
	"cmp"
	"slices"

	"toporoute.io/toporoute/internal/topology"
)

// solver looks for the best hints of one stage, given a strict plan that passes the limit.
type solver struct {
	*stage
	strict table
	// busy is the senders with demand that may be named, heaviest first, and idle those with no demand.
	busy, idle []clientID
	// least and whole are the least and the most demand that each default route could get.
	least, whole []int64
	polish       int
	wide         table
}

// solve returns the best plan that it finds. A nil strict plan names nobody.
func (s *stage) solve(strict table) *candidate {
	repairable := strict != nil && !s.ofZones
	if strict == nil {
		strict = s.newTable()
	}
	s.confine(strict)
	v, best := s.newSolver(strict), s.judge(strict)
	if repairable {
		best = s.better(best, v.repair(best))
	}
	// Starting afresh changes hints all over a large Service, so there it must gain more than a little.
	settled := func(*locality) bool { return false }
	if repairable && s.large() && best.worst == 0 {
		settled = func(kept *locality) bool { return !s.gains(kept, &best.kept, s.total/rehintGain) }
	}
	if !s.nearBound(best) && !settled(s.ceiling()) {
		if fresh := v.finish(v.afresh().hints); !settled(&fresh.kept) {
			best = s.better(best, fresh)
		}
	}
	if s.ofZones {
		s.spellOutEverywhere(best.hints)
	}
	return best
}

func (s *stage) newSolver(strict table) *solver {
	v := &solver{stage: s, strict: strict, least: make([]int64, len(s.defaults)), whole: make([]int64, len(s.defaults))}
	v.least[0], v.whole[0] = s.unnameable, s.unnameable
	v.busy = make([]clientID, 0, len(s.senders))
	for id := range s.senders {
		if c := &s.senders[id]; c.weight > 0 {
			v.busy, v.whole[c.fallback] = append(v.busy, clientID(id)), v.whole[c.fallback]+c.weight
		} else if c.confined || s.ofZones || c.first < s.defaults[c.fallback].nearest {
			v.idle = append(v.idle, clientID(id))
		}
	}
	s.heaviestFirst(v.busy)
	if s.crowded = len(v.busy) > 2*MaxHints*len(s.ready); s.crowded {
		v.shortlist()
	}
	if !s.large() {
		v.polish = polishWork / (len(s.senders) + len(s.ready))
	}
	return v
}

func (s *stage) heaviestFirst(ids []clientID) {
	slices.SortFunc(ids, func(a, b clientID) int {
		if s.senders[a].weight != s.senders[b].weight {
			return cmp.Compare(s.senders[b].weight, s.senders[a].weight)
		}
		return cmp.Compare(a, b)
	})
}

// shortlist keeps only as many senders as each group has hints for, so that a small Service in a large cluster is cheap.
func (v *solver) shortlist() {
	listed := make([][]int32, v.rule.Levels())
	for l := range v.rule.Levels() {
		listed[l] = make([]int32, v.rule.Domains(l).Len())
	}
	v.busy = slices.DeleteFunc(v.busy, func(id clientID) bool {
		c := &v.senders[id]
		for l := c.first; l <= c.reach && c.first < v.defaults[c.fallback].farthest; l++ {
			if g := v.groupOf(l, id); g.Domain != topology.NoDomain && int(listed[l][g.Domain]) < MaxHints*len(v.rule.Members(g)) {
				listed[l][g.Domain]++
				return false
			}
		}
		if !c.confined {
			v.least[c.fallback] += c.weight
		}
		return !c.confined
	})
}

// afresh places the senders with demand without regard to the strict plan, by ever more costly means.
func (v *solver) afresh() *candidate {
	contented := v.contented()
	best := v.repack(nil, slices.Clone(contented))
	if !v.nearBound(best) && v.polish > 0 && !slices.Equal(contented, v.least) {
		best = v.repack(best, slices.Clone(v.least))
	}
	if !v.nearBound(best) {
		best = v.searched(v.better(best, v.judge(slices.Clone(v.widestPlan()))))
	}
	return best
}

// repair moves only the senders that use an overloaded endpoint.
func (v *solver) repair(start *candidate) *candidate {
	moved, capacity := make([]bool, len(v.senders)), v.capacity()
	for e := range v.strict {
		for _, id := range v.strict[e].names() {
			moved[id] = moved[id] || start.loads[e] > capacity && v.senders[id].weight > 0
		}
	}
	p := v.newPacker(v.strict.only(func(id clientID) bool { return !moved[id] }), start.unnamed)
	var waiting []clientID
	for id := range v.senders {
		if moved[id] {
			waiting = append(waiting, clientID(id))
		}
	}
	v.heaviestFirst(waiting)
	if slices.ContainsFunc(p.place(waiting), v.isConfined) {
		return start
	}
	p.broaden(waiting)
	return v.judge(p.hints)
}

// finish completes hints that place the senders with demand: it names those with none, and broadens both.
func (v *solver) finish(hints table) *candidate {
	p := v.newPacker(hints, v.flowOf(hints).unnamed)
	p.adopt()
	p.place(slices.DeleteFunc(slices.Clone(v.idle), func(id clientID) bool { return p.seats[id].pieces > 0 }))
	p.broaden(v.busy)
	p.broaden(v.idle)
	return v.judge(hints)
}

// widestPlan sends everyone as far as they may go, which is about as even as their reach allows.
func (v *solver) widestPlan() table {
	if v.wide != nil {
		return v.wide
	}
	var wanted requests
	for id := range v.senders {
		if c := &v.senders[id]; c.confined {
			wanted.needed = append(wanted.needed, client{id: clientID(id), group: v.widest(clientID(id)), weight: 1, hash: c.hash})
		}
	}
	fits := true
	switch v.wide = serve(v.rule, wanted, func(*requests, client, topology.Level) { fits = false }); {
	case !fits:
		v.wide = v.strict.only(v.isConfined)
	case v.wide == nil:
		v.wide = v.newTable()
	}
	return v.wide
}

func (s *stage) isConfined(id clientID) bool { return s.senders[id].confined }

// spellOutEverywhere names on every endpoint the zones that no hint names, as far as the cap allows.
// It changes no route in kube-proxy, but some ingresses must be told.
func (s *stage) spellOutEverywhere(hints table) {
	room := int32(MaxHints)
	for _, e := range s.ready {
		room = min(room, hints[e].free())
	}
	for id, size := range s.sizes(hints) {
		if size == 0 && room > 0 {
			room--
			for _, e := range s.ready {
				hints[e].add(clientID(id))
			}
		}
	}
}
