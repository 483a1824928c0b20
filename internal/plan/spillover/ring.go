package spillover

import (
	"iter"
	"slices"

	"toporoute.io/toporoute/internal/plan"
	"toporoute.io/toporoute/internal/topology"
)

// Consistent hashing with bounded loads.
//
// Input: the groups of one level, each endpoint's room, and a caller's hash.
// Output: a group's endpoints that have enough room, in an order that depends only on hashes.
// A caller always starts at its own point on the ring, so a change elsewhere leaves it where it was.
// Cost: O(log endpoints) for each endpoint returned, and for each probe.

const (
	// noHints is the room of an endpoint that can name no more callers.
	noHints = -1
	// maxProbes is how many scattered points a caller tries before it walks.
	maxProbes = 24
)

// rings holds a hash ring for each group of one level, side by side in one list.
type rings struct {
	members []topology.EndpointID
	hashes  []uint64
	room    segmentTree
	// starts holds where each Domain's ring begins in members, and then where the last ends.
	starts []int
	// positions is by EndpointID. It is -1 for an endpoint that is in no group.
	positions []int
}

func (p *problem) ringsAt(l topology.Level) *rings {
	if p.rings[l] != nil {
		return p.rings[l]
	}
	endpoints := p.rule.Family.Endpoints
	r := &rings{starts: []int{0}, positions: slices.Repeat([]int{-1}, len(endpoints))}
	for domain := range topology.Domain(p.rule.Domains(l).Len()) {
		for _, e := range p.rule.Members(topology.Group{Level: l, Domain: domain}) {
			r.positions[e] = len(r.members)
			r.members, r.hashes = append(r.members, e), append(r.hashes, endpoints[e].Hash)
		}
		r.starts = append(r.starts, len(r.members))
	}
	r.room = newSegmentTree(len(r.members))
	p.rings[l] = r
	return r
}

// reset sets every member's room.
func (r *rings) reset(room func(topology.EndpointID) int64) {
	r.room.fill(len(r.members), func(position int) int64 { return room(r.members[position]) })
}

func (r *rings) setRoom(e topology.EndpointID, room int64) {
	if position := r.positions[e]; position >= 0 {
		r.room.set(position, room)
	}
}

func (r *rings) size(domain topology.Domain) int { return r.starts[domain+1] - r.starts[domain] }

// maxRoom returns the largest room in a domain, or noHints.
func (r *rings) maxRoom(domain topology.Domain) int64 {
	return max(noHints, r.room.maxIn(r.starts[domain], r.starts[domain+1]))
}

func (r *rings) isFull() bool { return r.room.maxIn(0, len(r.members)) <= noHints }

// successor returns the position of a domain's first member from a point on its ring.
func (r *rings) successor(domain topology.Domain, point uint64) int {
	at, _ := slices.BinarySearch(r.hashes[r.starts[domain]:r.starts[domain+1]], point)
	if at == r.size(domain) {
		at = 0
	}
	return r.starts[domain] + at
}

// walk yields a domain's members that have at least this much room, once round the ring from a point.
func (r *rings) walk(domain topology.Domain, point uint64, room int64) iter.Seq[topology.EndpointID] {
	return func(yield func(topology.EndpointID) bool) {
		start := r.successor(domain, point)
		for _, arc := range [2]struct{ from, to int }{{start, r.starts[domain+1]}, {r.starts[domain], start}} {
			for i := r.room.firstAtLeast(arc.from, arc.to, room); i < arc.to; i = r.room.firstAtLeast(i+1, arc.to, room) {
				if !yield(r.members[i]) {
					return
				}
			}
		}
	}
}

// probe is walk for maxProbes scattered points, which may repeat a member. Callers that all walk a crowded ring
// push each other along it, so that one change moves many. Those that probe do not.
func (r *rings) probe(domain topology.Domain, point uint64, room int64) iter.Seq[topology.EndpointID] {
	return func(yield func(topology.EndpointID) bool) {
		for range maxProbes {
			point = point*plan.HashMultiplier + 1
			if i := r.successor(domain, point); r.room.get(i) >= room && !yield(r.members[i]) {
				return
			}
		}
	}
}
