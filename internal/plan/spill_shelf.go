package plan

import (
	"math/bits"
	"slices"

	"toporoute.io/toporoute/internal/topology"
)

const (
	// closed is the room of an endpoint that can take no more.
	closed = -1
	// maxHops is how many scattered points a sender tries before it walks.
	maxHops = 24
)

// shelf lays one level's groups side by side, each in hash order, and finds the endpoints that have room.
type shelf struct {
	members []topology.EndpointID
	hashes  []uint64 // of members
	// starts is by Value, and positions by EndpointID. An endpoint that is in no group has position -1.
	starts, positions []int32
	// tree is a binary heap of maxima. Its second half is each member's room.
	tree []int64
}

func (p *problem) shelf(l topology.Level) *shelf {
	if p.shelves == nil {
		p.shelves = make([]*shelf, p.rule.Levels())
	}
	if p.shelves[l] != nil {
		return p.shelves[l]
	}
	values := p.rule.Domains(l).Len()
	s := &shelf{
		members: make([]topology.EndpointID, 0, len(p.ready)), hashes: make([]uint64, 0, len(p.ready)),
		starts: make([]int32, values+1), positions: slices.Repeat([]int32{-1}, len(p.rule.Family.Endpoints)),
	}
	for value := range values {
		for _, e := range p.rule.Members(topology.Group{Level: l, Domain: topology.Domain(value)}) {
			s.positions[e] = int32(len(s.members))
			s.members, s.hashes = append(s.members, e), append(s.hashes, p.rule.Family.Endpoints[e].Hash)
		}
		s.starts[value+1] = int32(len(s.members))
	}
	s.tree = make([]int64, 2<<bits.Len(uint(len(s.members))))
	p.shelves[l] = s
	return s
}

// stock sets every member's room.
func (s *shelf) stock(room func(topology.EndpointID) int64) {
	leaves := s.tree[len(s.tree)/2:]
	for i := range leaves {
		if leaves[i] = closed; i < len(s.members) {
			leaves[i] = room(s.members[i])
		}
	}
	for i := len(leaves) - 1; i > 0; i-- {
		s.tree[i] = max(s.tree[2*i], s.tree[2*i+1])
	}
}

func (s *shelf) set(e topology.EndpointID, room int64) {
	if s.positions[e] < 0 {
		return
	}
	for i := len(s.tree)/2 + int(s.positions[e]); i > 0 && s.tree[i] != room; i /= 2 {
		s.tree[i] = room
		room = max(room, s.tree[i^1])
	}
}

// most returns the largest room in a group.
func (s *shelf) most(value topology.Domain) int64 {
	room := int64(closed)
	for low, high := len(s.tree)/2+int(s.starts[value]), len(s.tree)/2+int(s.starts[value+1]); low < high; low, high = (low+1)/2, high/2 {
		room = max(room, s.tree[low], s.tree[high-1])
	}
	return room
}

// next returns the first position from start, before end, with at least this much room, or end.
func (s *shelf) next(start, end int, room int64) int {
	leaves := len(s.tree) / 2
	i, height := leaves+start, 0
	for start < end && s.tree[i] < room {
		up := bits.TrailingZeros(uint(i + 1))
		i, height = (i+1)>>up, height+up
		if start = i<<height - leaves; i == 1 {
			return end
		}
	}
	if start >= end {
		return end
	}
	for i < leaves {
		if i *= 2; s.tree[i] < room {
			i++
		}
	}
	return min(i-leaves, end)
}

// locate returns the position of a group's first member from a point on the ring of hashes.
func (s *shelf) locate(value topology.Domain, point uint64) int {
	low, high := int(s.starts[value]), int(s.starts[value+1])
	at := low
	// A binary search with no branch to mispredict: hopping spends most of its time here.
	for span := high - low; span > 0; span /= 2 {
		_, before := bits.Sub64(s.hashes[at+(span-1)/2], point, 0)
		at += (span + 1) / 2 & -int(before)
	}
	if at == high {
		return low
	}
	return at
}

// walk visits a group's members that have at least this much room, round the ring from one point, until visit returns
// false. A sender always starts at its own point, so a change elsewhere on the ring leaves it be.
func (s *shelf) walk(value topology.Domain, point uint64, room int64, visit func(topology.EndpointID) bool) {
	middle := s.locate(value, point)
	for _, arc := range [2][2]int{{middle, int(s.starts[value+1])}, {int(s.starts[value]), middle}} {
		for i := s.next(arc[0], arc[1], room); i < arc[1]; i = s.next(i+1, arc[1], room) {
			if !visit(s.members[i]) {
				return
			}
		}
	}
}

// hop is walk for up to maxHops scattered points, which may repeat a member. Senders that all walk a crowded ring push
// each other along it, so that one change moves many; those that hop do not.
func (s *shelf) hop(value topology.Domain, point uint64, room int64, visit func(topology.EndpointID) bool) {
	for range maxHops {
		point = point*0x9e3779b97f4a7c15 + 1
		if i := s.locate(value, point); s.tree[len(s.tree)/2+i] >= room && !visit(s.members[i]) {
			return
		}
	}
}

func (s *shelf) size(value topology.Domain) int { return int(s.starts[value+1] - s.starts[value]) }
