package plan

import (
	"slices"

	"toporoute.io/toporoute/internal/topology"
)

// Allocate fits requests into the free hints of a table, and returns those that got none. In order of importance,
// it refuses as few as possible, names whole groups' callers on all their endpoints, and evens out the load of the rest.
// A caller that cannot have the rule's minimum of endpoints is refused too, unless its next key is past upTo. It overwrites requests.
func Allocate(rule *topology.Rule, hints Table, requests []Request) []Request {
	claims := grantUncontested(hints, claimsOf(rule, requests))
	if len(claims) == 0 {
		return nil
	}
	m, refused := newMatching(hints, claims), requests[:0] // The claims have copies.
	for i, c := range claims {
		if c.firm {
			refused = append(refused, c.truncate(m.matchFloors(i))...)
		} else {
			refused = append(refused, c.truncate(m.match(i))...)
		}
	}
	var partial []*claim
	for _, c := range claims {
		if takeAll(c, m.free) {
			c.nameOnAll(hints)
		} else {
			partial = append(partial, c)
		}
	}
	shareOut(partial, m.free)
	for _, c := range partial {
		c.nameOnSubsets(rule.Family, hints)
	}
	return refused
}

// freeHints counts each endpoint's free hints.
func freeHints(hints Table) []int {
	free := make([]int, len(hints))
	for e := range hints {
		free[e] = hints[e].Free()
	}
	return free
}

// grantUncontested serves the claims whose endpoints have room for all who want them, and returns the others.
func grantUncontested(hints Table, claims []*claim) (contested []*claim) {
	left := freeHints(hints)
	for _, c := range claims {
		for _, e := range c.endpoints {
			left[e] -= len(c.requests)
		}
	}
	for _, c := range claims {
		if slices.ContainsFunc(c.endpoints, func(e topology.EndpointID) bool { return left[e] < 0 }) {
			contested = append(contested, c)
		} else {
			c.nameOnAll(hints)
		}
	}
	return contested
}

// takeAll takes the hints to name all of a claim's callers on all of its endpoints, if they are free.
func takeAll(c *claim, free []int) bool {
	for i, e := range c.endpoints {
		if c.held[i]+free[e] < len(c.requests) {
			return false
		}
	}
	for i, e := range c.endpoints {
		free[e] -= len(c.requests) - c.held[i]
	}
	return true
}

// shareOut splits each endpoint's free hints evenly among the claims on it.
func shareOut(claims []*claim, free []int) {
	rivals := make([]int, len(free))
	for _, c := range claims {
		for _, e := range c.endpoints {
			rivals[e]++
		}
	}
	for _, c := range claims {
		for i, e := range c.endpoints {
			share := min((free[e]+rivals[e]-1)/rivals[e], len(c.requests)-c.held[i])
			c.held[i] += share
			free[e] -= share
			rivals[e]--
		}
	}
}
