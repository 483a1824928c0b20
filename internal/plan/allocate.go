package plan

import (
	"slices"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/topology"
)

// allocate fits claims into the free hints, and returns the clients that got none.
// It widens as few clients as possible, then makes whole claims exact, then evens out the rest.
func allocate(rule *topology.Rule, hints table, claims []claim) (widened []client) {
	claims = grantUncontested(hints, claims)
	if len(claims) == 0 {
		return nil
	}
	market := newMarket(hints, claims)
	defer scratchCounts.giveBack(market.counts)
	for i := range claims {
		widened = append(widened, claims[i].keep(market.reserve(i))...)
	}
	partial := make([]*claim, 0, len(claims))
	for i := range claims {
		if c := &claims[i]; market.makeExact(c) {
			c.nameOnAll(hints)
		} else {
			partial = append(partial, c)
		}
	}
	market.shareOut(partial)
	var scratch spreader
	for _, c := range partial {
		scratch.spread(c, rule.Family, hints)
	}
	return widened
}

// grantUncontested serves the claims whose endpoints have room for all who want them, and returns the others.
func grantUncontested(hints table, claims []claim) []claim {
	if mostWanted(claims) <= hints.leastFree() {
		for i := range claims {
			claims[i].nameOnAll(hints)
		}
		return nil
	}
	room := scratchCounts.borrow(len(hints))
	defer scratchCounts.giveBack(room)
	for e := range hints {
		room[e] = hints[e].free()
	}
	for i := range claims {
		for _, e := range claims[i].endpoints {
			room[e] -= int32(len(claims[i].clients))
		}
	}
	contested := 0
	for i := range claims {
		if c := &claims[i]; !slices.ContainsFunc(c.endpoints, func(e topology.EndpointID) bool { return room[e] < 0 }) {
			c.nameOnAll(hints)
			continue
		}
		if contested < i {
			claims[contested] = claims[i]
		}
		contested++
	}
	return claims[:contested]
}

// mostWanted bounds the hints that claims want of one endpoint, which is in at most one group of each level.
func mostWanted(claims []claim) (most int32) {
	var byLevel [v1alpha1.MaxTopologyKeys]int32
	for i := range claims {
		l, size := claims[i].clients[0].group.Level, int32(len(claims[i].clients))
		most, byLevel[l] = most+max(0, size-byLevel[l]), max(byLevel[l], size)
	}
	return most
}

// market divides each endpoint's free hints among the claims that compete for them.
type market struct {
	claims []claim
	free   []int32
	// counts is the memory of free and of the claims' slots.
	counts []int32

	// The rest serves the search for an augmenting path, which most plans never need.
	stakes  [][]stake
	visited []bool
	trail   []int
}

// stake is one endpoint of one claim.
type stake struct{ claim, position int32 }

func newMarket(hints table, claims []claim) *market {
	total := len(hints)
	for i := range claims {
		total += len(claims[i].endpoints)
	}
	counts := scratchCounts.borrow(total)
	m, slots := &market{claims: claims, counts: counts, free: counts[:len(hints)]}, counts[len(hints):]
	for e := range hints {
		m.free[e] = hints[e].free()
	}
	for i := range claims {
		c := &claims[i]
		c.slots, slots = slots[:len(c.endpoints)], slots[len(c.endpoints):]
	}
	return m
}

// reserve finds one hint for as many of a claim's clients as it can, and returns how many.
// Earlier claims may be moved to other endpoints but never lose a client, so the total is a maximum matching.
func (m *market) reserve(index int) int {
	c := &m.claims[index]
	served := 0
	for before := -1; before < served && served < len(c.clients); {
		before = served
		for position, e := range c.endpoints {
			if m.free[e] > 0 && served < len(c.clients) {
				m.free[e]--
				c.slots[position]++
				served++
			}
		}
	}
	for served < len(c.clients) && m.augment(index) {
		served++
	}
	return served
}

func (m *market) augment(index int) bool {
	if m.stakes == nil {
		m.visited = make([]bool, len(m.claims))
		m.stakes = make([][]stake, len(m.free))
		for i := range m.claims {
			for position, e := range m.claims[i].endpoints {
				m.stakes[e] = append(m.stakes[e], stake{int32(i), int32(position)})
			}
		}
	}
	m.trail = m.trail[:0]
	if !m.takeOne(index) {
		return false // Every claim that this search met is stuck for good, so they stay visited.
	}
	for _, i := range m.trail {
		m.visited[i] = false
	}
	return true
}

// takeOne gets a claim one more hint: a free one, or one that another claim can do without.
func (m *market) takeOne(index int) bool {
	m.visited[index] = true
	m.trail = append(m.trail, index)
	c := &m.claims[index]
	for position, e := range c.endpoints {
		if m.free[e] > 0 {
			m.free[e]--
			c.slots[position]++
			return true
		}
	}
	for position, e := range c.endpoints {
		for _, other := range m.stakes[e] {
			held := &m.claims[other.claim].slots[other.position]
			if *held > 0 && !m.visited[other.claim] && m.takeOne(int(other.claim)) {
				*held--
				c.slots[position]++
				return true
			}
		}
	}
	return false
}

// makeExact takes the hints to name all of a claim's clients on all of its endpoints, if they are free.
func (m *market) makeExact(c *claim) bool {
	size := int32(len(c.clients))
	for position, e := range c.endpoints {
		if c.slots[position]+m.free[e] < size {
			return false
		}
	}
	for position, e := range c.endpoints {
		m.free[e] -= size - c.slots[position]
	}
	return true
}

// shareOut splits the hints that are left evenly among the claims that could not be exact.
func (m *market) shareOut(claims []*claim) {
	rivals := scratchCounts.borrow(len(m.free))
	defer scratchCounts.giveBack(rivals)
	for _, c := range claims {
		for _, e := range c.endpoints {
			rivals[e]++
		}
	}
	for _, c := range claims {
		for position, e := range c.endpoints {
			share := min((m.free[e]+rivals[e]-1)/rivals[e], int32(len(c.clients))-c.slots[position])
			c.slots[position] += share
			m.free[e] -= share
			rivals[e]--
		}
	}
}
