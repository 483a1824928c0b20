package proxy

import (
	"slices"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/topology"
)

// distances counts a route's endpoints by the first level at which they match a node. The level after the last is for none.
type distances [v1alpha1.MaxTopologyKeys + 1]int32

// distanceCounter counts distances without visiting a shared route once for each node. It refines the counts
// from the last key to the first, and remembers each step, which nodes with the same labels then reuse.
type distanceCounter struct {
	rule *topology.Rule
	// known is by level.
	known []*topology.ZoneMemo[step, *distances]
}

func newDistanceCounter(rule *topology.Rule) *distanceCounter {
	c := &distanceCounter{rule: rule}
	for range rule.Levels() {
		c.known = append(c.known, topology.NewZoneMemo[step, *distances](rule.Nodes))
	}
	return c
}

type step struct {
	from  *distances
	group topology.Group
}

func (c *distanceCounter) count(node topology.NodeID, route Route) distances {
	if !route.shared() {
		var counts distances
		for _, e := range route.Endpoints {
			counts[c.rule.Distance(node, e, 0)]++
		}
		return counts
	}
	var counts *distances
	for l := c.rule.Levels() - 1; l >= 0; l-- {
		if next := (step{counts, c.rule.GroupOf(l, node)}); len(c.rule.Members(next.group)) > 0 {
			counts = c.known[l].Get(route.Zone, next, func() *distances { return c.refine(next, node, route) })
		}
	}
	if counts == nil {
		return distances{}
	}
	return *counts
}

// refine moves the route's endpoints that are in the step's group up to its level.
func (c *distanceCounter) refine(s step, node topology.NodeID, route Route) *distances {
	var counts distances
	if s.from != nil {
		counts = *s.from
	}
	few, many := c.rule.Members(s.group), route.Endpoints
	if len(few) > len(many) {
		few, many = many, few
	}
	for _, e := range few {
		if _, both := slices.BinarySearch(many, e); both {
			counts[c.rule.Distance(node, e, s.group.Level+1)]--
			counts[s.group.Level]++
		}
	}
	return &counts
}
