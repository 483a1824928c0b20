package plan

import (
	"math/bits"
	"slices"

	"toporoute.io/toporoute/internal/topology"
)

const (
	// wholeLoad is one client's traffic, in fixed point.
	wholeLoad = 1 << 24
	// maxTolerancePercent is the unevenness that a large group accepts, because removing it would move
	// other endpoints' hints whenever one endpoint changes. A small group accepts 1% for each endpoint.
	maxTolerancePercent = 10
	// maxRounds and partnersTried bound the work of evening out.
	maxRounds     = 12
	partnersTried = 4
)

// spreader chooses which clients of a claim each endpoint names, when it cannot name them all.
// Each endpoint starts from its own favourites, by rendezvous hashing, so a change moves few others.
// Its fields are scratch space. In rows, a clientID is a position in the claim's clients.
type spreader struct {
	ballot ballot
	rows   []row
	sizes  []int32 // endpoints that name each client
	shares []int64 // the load that each client puts on each of them
	order  []loaded
}

// loaded is a row's position below its load, so that plain numbers sort by load and then by position.
type loaded int64

const positionBits = 32

func (l loaded) load() int64 { return int64(l >> positionBits) }

func (l loaded) position() int32 { return int32(l) }

func (l *loaded) add(load int64) { *l += loaded(load << positionBits) }

func (s *spreader) spread(c *claim, family *topology.Family, hints table) {
	s.rows = slices.Grow(s.rows[:0], len(c.endpoints))[:len(c.endpoints)]
	s.sizes = append(s.sizes[:0], make([]int32, len(c.clients))...)
	s.ballot.list(c.clients)
	total := 0
	for position, e := range c.endpoints {
		s.ballot.favourites(family.Endpoints[e].Hash, c.slots[position], &s.rows[position])
		for _, chosen := range s.rows[position].names() {
			s.sizes[chosen]++
		}
		total += int(c.slots[position])
	}
	s.cover(c.clients, int32(total/len(c.clients)+1)/2) // Half the average, and at least one.
	s.even()
	for position, e := range c.endpoints {
		named := hints[e].extend(s.rows[position].used)
		for i, chosen := range s.rows[position].names() {
			named[i] = c.clients[chosen].id
		}
	}
}

// cover gives every client at least floor endpoints, from clients that have more. There are floor hints for each,
// so a client below it implies one above, which has an endpoint that the first lacks.
func (s *spreader) cover(clients []client, floor int32) {
	for i := range clients {
		needy := clientID(i)
		start, _ := bits.Mul64(clients[i].hash, uint64(len(s.rows)))
		for position := int(start); s.sizes[needy] < floor; position = (position + 1) % len(s.rows) {
			r := &s.rows[position]
			if r.used == 0 || r.has(needy) {
				continue
			}
			richest := 0
			for slot, named := range r.names() {
				if s.sizes[named] > s.sizes[r.clients[richest]] {
					richest = slot
				}
			}
			if s.sizes[r.clients[richest]] > floor {
				s.sizes[r.clients[richest]]--
				s.sizes[needy]++
				r.clients[richest] = needy
			}
		}
	}
}

// even trades clients between busy and idle endpoints. A trade changes no other endpoint's load.
func (s *spreader) even() {
	s.weigh()
	mean := int64(len(s.sizes)) * wholeLoad / int64(len(s.order))
	tolerance := mean * int64(min(len(s.order), maxTolerancePercent)) / 100
	uneven := func(l loaded) bool { return l.load() > mean+tolerance || l.load() < mean-tolerance }
	for round := 0; round < maxRounds && slices.ContainsFunc(s.order, uneven); round++ {
		sortByLoad(s.order)
		traded := false
		for low, high := 0, len(s.order)-1; low < high && (uneven(s.order[low]) || uneven(s.order[high])); low, high = low+1, high-1 {
			for skip := 0; skip < partnersTried && low+skip < high; skip++ {
				if s.trade(&s.order[high], &s.order[low+skip]) || skip > 0 && s.trade(&s.order[high-skip], &s.order[low]) {
					traded = true
					break
				}
			}
		}
		if !traded {
			return
		}
	}
}

// sortByLoad sorts a rack's worth by insertion, which mispredicts fewer branches than slices.Sort does.
func sortByLoad(order []loaded) {
	const largestRack = 64
	if len(order) > largestRack {
		slices.Sort(order)
		return
	}
	for i, next := range order {
		for ; i > 0 && next < order[i-1]; i-- {
			order[i] = order[i-1]
		}
		order[i] = next
	}
}

func (s *spreader) weigh() {
	s.shares, s.order = s.shares[:0], s.order[:0]
	for _, size := range s.sizes {
		s.shares = append(s.shares, int64(wholeLoad/size))
	}
	for position := range s.rows {
		entry := loaded(position)
		for _, named := range s.rows[position].names() {
			entry.add(s.shares[named])
		}
		if entry.load() > 0 {
			s.order = append(s.order, entry)
		}
	}
}

// trade makes the one exchange of clients that brings two loads closest, if any brings them closer.
func (s *spreader) trade(busy, idle *loaded) bool {
	from, to := &s.rows[busy.position()], &s.rows[idle.position()]
	given, taken := s.tradable(from, to, -barred), s.tradable(to, from, barred)
	// An exchange is the gap that it leaves, above its two slots, so the least is the best.
	gap := busy.load() - idle.load()
	best := gap * MaxHints * MaxHints
	for i, out := range given[:from.used] {
		for j, back := range &taken {
			left := gap - 2*(out-back)
			best = min(best, max(left, -left)*MaxHints*MaxHints+int64(i*MaxHints+j))
		}
	}
	if best == gap*MaxHints*MaxHints {
		return false
	}
	give, take := best/MaxHints%MaxHints, best%MaxHints
	from.clients[give], to.clients[take] = to.clients[take], from.clients[give]
	busy.add(taken[take] - given[give])
	idle.add(given[give] - taken[take])
	return true
}

// barred is a share so large that no exchange of it helps.
const barred = wholeLoad << 16

// tradable returns the share of each client of a row, and otherwise where the slot is empty or the other row has it too.
func (s *spreader) tradable(r, other *row, otherwise int64) (shares [MaxHints]int64) {
	var seen uint64
	for _, named := range other.names() {
		seen |= 1 << (named & 63)
	}
	for i := range shares {
		shares[i] = otherwise
	}
	for i, named := range r.names() {
		share, shared := s.shares[named], seen>>(named&63)&1 == 1
		if len(s.shares) > 64 && shared {
			shared = other.has(named)
		}
		if shared {
			share = otherwise
		}
		shares[i] = share
	}
	return shares
}
