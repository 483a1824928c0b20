package plan

import (
	"cmp"
	"slices"

	"toporoute.io/toporoute/internal/topology"
)

// packSweeps is how often a sender may start again with its demand cut into more pieces.
const packSweeps = 4

// packer fills endpoints up to the limit, one key at a time, so that earlier keys get the room first.
// A proxy splits traffic evenly, so a sender's only choices are into how many pieces, and where each goes.
type packer struct {
	*stage
	hints table
	room  []int64
	// spare is the demand that each default route has room set aside for.
	spare []int64
	seats []seat
	links []link

	shelf  *shelf
	offers []offer
}

// seat is a sender's progress. It is placed when it holds all its pieces.
type seat struct {
	pieces, held int32
	// fewest is the number of pieces to start from.
	fewest int32
	// latest is the position in links, plus one, of its latest piece.
	latest int32
	share  int64
}

type link struct {
	endpoint topology.EndpointID
	previous int32
}

type offer struct {
	room     int64
	endpoint topology.EndpointID
	rank     int32
}

// newPacker starts from hints that are to stay, with room set aside for an amount of demand on each default route.
func (s *stage) newPacker(fixed table, reserved []int64) *packer {
	p := &packer{stage: s, hints: fixed, room: make([]int64, len(fixed)), spare: make([]int64, len(reserved)), seats: make([]seat, len(s.senders))}
	s.pour(reserved, p.room)
	capacity := s.capacity()
	for e := range fixed {
		for _, id := range fixed[e].names() {
			p.seats[id].pieces++
		}
	}
	for e := range fixed {
		for _, id := range fixed[e].names() {
			p.room[e] += s.senders[id].weight / int64(p.seats[id].pieces)
		}
		p.room[e] = max(0, capacity-p.room[e])
	}
	return p
}

// capacity is how far the packer fills an endpoint. For the nodes of a large Service it stops just short of the limit.
// Round numbers of nodes and pods often fit the limit exactly, and then one pod more would cut every node's demand anew.
func (s *stage) capacity() int64 {
	if s.ofZones || !s.large() {
		return s.limit
	}
	return s.limit - min(s.limit/128, (s.limit-s.total/int64(len(s.ready)))/16)
}

// place names as many of the senders as fit, and returns the others.
func (p *packer) place(waiting []clientID) (left []clientID) {
	waiting = slices.Clone(waiting)
	for sweep := 0; sweep < packSweeps && len(waiting) > 0; sweep++ {
		for l := range p.rule.Levels() {
			waiting = p.fill(l, waiting)
		}
		waiting = slices.DeleteFunc(waiting, func(id clientID) bool {
			if p.seats[id].pieces == 0 && (p.senders[id].weight == 0 || p.full() || p.crowded && !p.isConfined(id)) {
				left = append(left, id)
				return true
			}
			p.restart(id)
			return false
		})
	}
	return append(left, waiting...)
}

// full reports whether no endpoint of the open level has a hint to spare.
func (p *packer) full() bool { return p.shelf == nil || p.shelf.tree[1] == closed }

// fill offers one level's groups to the senders, and returns those who need more.
func (p *packer) fill(l topology.Level, waiting []clientID) []clientID {
	if !slices.ContainsFunc(waiting, func(id clientID) bool { return p.senders[id].first <= l }) {
		return waiting
	}
	if p.open(l); p.full() {
		return waiting
	}
	// Senders with pieces already cut go first, as they can no longer adapt to what is left.
	for _, begun := range []bool{true, false} {
		waiting = slices.DeleteFunc(waiting, func(id clientID) bool {
			c, seat := &p.senders[id], &p.seats[id]
			if l < c.first || l > c.reach || begun != (seat.pieces > 0) {
				return false
			}
			if !begun && p.content(c, l) {
				return true
			}
			switch value := p.valueOf(l, id); {
			case value == topology.NoDomain:
			case begun:
				p.extend(id, value)
			default:
				p.begin(id, value)
			}
			return seat.pieces > 0 && seat.held == seat.pieces
		})
	}
	return waiting
}

func (p *packer) open(l topology.Level) {
	p.shelf = p.stage.shelf(l)
	p.shelf.stock(p.roomOn)
}

// content leaves a sender to its default route if that is as near as this level, and has room set aside.
func (p *packer) content(c *sender, l topology.Level) bool {
	route := &p.defaults[c.fallback]
	if c.weight == 0 {
		return !c.confined && route.nearest <= l
	}
	if c.confined || route.farthest > l || p.spare[c.fallback] < c.weight {
		return false
	}
	p.spare[c.fallback] -= c.weight
	return true
}

// piecesToFit returns the fewest pieces of weight that each fit in room.
func piecesToFit(weight, room int64) int64 { return weight/(room+1) + 1 }

// begin cuts a sender's demand so that as much as possible fits in a group, and places that much.
func (p *packer) begin(id clientID, value topology.Domain) {
	c, seat := &p.senders[id], &p.seats[id]
	room := p.shelf.most(value)
	if room == closed {
		return
	}
	// Crumbs are not worth the hints that they would take.
	most := min(3*max(piecesToFit(c.weight, p.limit), int64(seat.fewest))+5, int64(len(p.ready)))
	fewest := max(piecesToFit(c.weight, room), int64(seat.fewest))
	if fewest > most {
		return
	}
	pieces := fewest
	offers := p.gather(id, value, c.weight/fewest, int(fewest))
	if len(offers) < int(fewest) {
		offers = roomiestFirst(p.gather(id, value, c.weight/most, int(most)))
		taken := int64(0)
		for i, o := range offers {
			count := int64(i + 1)
			if needed := max(count, fewest, piecesToFit(c.weight, o.room)); count*pieces > taken*needed {
				taken, pieces = count, needed
			}
		}
		offers = offers[:taken]
	}
	seat.pieces, seat.share = int32(pieces), c.weight/pieces
	p.take(id, offers)
}

func (p *packer) extend(id clientID, value topology.Domain) {
	seat := &p.seats[id]
	p.take(id, p.gather(id, value, seat.share, int(seat.pieces-seat.held)))
}

// gather finds up to count endpoints of a group that have this much room and do not yet name a sender.
func (p *packer) gather(id clientID, value topology.Domain, room int64, count int) []offer {
	p.offers = p.offers[:0]
	hopped := 0
	visit := func(e topology.EndpointID) bool {
		if !p.hints[e].has(id) && !slices.ContainsFunc(p.offers[:hopped], func(o offer) bool { return o.endpoint == e }) {
			p.offers = append(p.offers, offer{p.room[e], e, int32(len(p.offers))})
		}
		return len(p.offers) < count
	}
	if !p.ofZones && p.shelf.size(value) > maxHops && count <= maxHops/2 {
		p.shelf.hop(value, p.senders[id].hash, room, func(e topology.EndpointID) bool {
			more := visit(e)
			hopped = len(p.offers)
			return more
		})
	}
	if len(p.offers) < count {
		p.shelf.walk(value, p.senders[id].hash, room, visit)
	}
	return p.offers
}

func roomiestFirst(offers []offer) []offer {
	slices.SortFunc(offers, func(a, b offer) int { return cmp.Or(cmp.Compare(b.room, a.room), cmp.Compare(a.rank, b.rank)) })
	return offers
}

func (p *packer) take(id clientID, offers []offer) {
	for _, o := range offers {
		p.hints[o.endpoint].add(id)
		p.charge(o.endpoint, p.seats[id].share)
		p.record(id, o.endpoint)
	}
}

func (p *packer) record(id clientID, e topology.EndpointID) {
	seat := &p.seats[id]
	p.links = append(p.links, link{e, seat.latest})
	seat.latest = int32(len(p.links))
	seat.held++
}

func (p *packer) charge(e topology.EndpointID, load int64) {
	p.room[e] -= load
	p.shelf.set(e, p.roomOn(e))
}

func (p *packer) roomOn(e topology.EndpointID) int64 {
	if p.hints[e].free() == 0 {
		return closed
	}
	return p.room[e]
}

// restart takes back a sender's pieces, so that it can try with smaller ones.
func (p *packer) restart(id clientID) {
	old := p.seats[id]
	for at := old.latest; at > 0; at = p.links[at-1].previous {
		e := p.links[at-1].endpoint
		p.hints[e].remove(id)
		p.room[e] += old.share
	}
	p.seats[id] = seat{fewest: min(2*max(old.pieces, old.fewest, 1), int32(len(p.ready)))}
}
