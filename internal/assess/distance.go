package assess

import (
	"math/bits"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/proxy"
	"toporoute.io/toporoute/internal/topology"
)

// Counting distances by bit sets.
//
// Input: a node and its route. Output: how many of the route's endpoints first match the node under each key.
// Cost: a route by node hints is read once for each key. A route that many nodes share costs each of them
// keys × endpoints / 64 word operations, however the keys' domains cross, and the sets take 8 bytes for each key and endpoint.

// distances counts a route's endpoints by the first level at which they match a node. The level after the last is for none.
type distances [v1alpha1.MaxTopologyKeys + 1]int32

// distanceCounter keeps the sets that nodes have in common.
type distanceCounter struct {
	rule *topology.Rule
	// routes holds the shared routes, by Route.ID.
	routes map[proxy.RouteID]endpointSet
	groups map[topology.Group]endpointSet
	// unmatched is the part of the route being counted that no key has matched yet.
	unmatched endpointSet
}

func newDistanceCounter(rule *topology.Rule) *distanceCounter {
	return &distanceCounter{
		rule: rule, routes: map[proxy.RouteID]endpointSet{}, groups: map[topology.Group]endpointSet{},
		unmatched: newEndpointSet(rule.Family, nil),
	}
}

func (c *distanceCounter) count(node topology.NodeID, route proxy.Route) (counts distances) {
	if !route.Shared() {
		for _, e := range route.Endpoints {
			counts[c.rule.Distance(node, e)]++
		}
		return counts
	}
	if c.routes[route.ID] == nil {
		c.routes[route.ID] = newEndpointSet(c.rule.Family, route.Endpoints)
	}
	copy(c.unmatched, c.routes[route.ID])
	left := int32(len(route.Endpoints))
	for l := topology.Level(0); l < c.rule.Levels() && left > 0; l++ {
		counts[l] = c.match(c.rule.GroupOf(l, node))
		left -= counts[l]
	}
	counts[c.rule.Levels()] = left
	return counts
}

// match takes a group's endpoints out of unmatched, and returns how many were there.
// A group with a few members, or with fewer than a set has words, is cheaper as a list.
func (c *distanceCounter) match(group topology.Group) int32 {
	const few = 16
	members := c.rule.Members(group)
	if len(members) < max(few, len(c.unmatched)) {
		return c.unmatched.removeEach(members)
	}
	set, known := c.groups[group]
	if !known {
		set = newEndpointSet(c.rule.Family, members)
		c.groups[group] = set
	}
	return c.unmatched.subtract(set)
}

// endpointSet has a bit for each EndpointID of a family.
type endpointSet []uint64

func newEndpointSet(family *topology.Family, members []topology.EndpointID) endpointSet {
	set := make(endpointSet, len(family.Endpoints)/64+1)
	for _, e := range members {
		set[e/64] |= 1 << (e % 64)
	}
	return set
}

func (s endpointSet) removeEach(endpoints []topology.EndpointID) (removed int32) {
	for _, e := range endpoints {
		if bit := uint64(1) << (e % 64); s[e/64]&bit != 0 {
			s[e/64] &^= bit
			removed++
		}
	}
	return removed
}

func (s endpointSet) subtract(other endpointSet) (removed int32) {
	for i, word := range other {
		removed += int32(bits.OnesCount64(s[i] & word))
		s[i] &^= word
	}
	return removed
}
