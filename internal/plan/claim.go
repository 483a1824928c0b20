package plan

import (
	"cmp"
	"slices"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/topology"
)

// claim is clients that want the same endpoints.
type claim struct {
	clients   []client
	endpoints []topology.EndpointID
	// slots is how many hints the claim holds on each of its endpoints, once it has had to compete for them.
	slots []int32
}

// claimsOf sorts clients by group, earliest key first, and returns a claim for each group. The claims are scratch.
// It sorts in place, because topology.NewBuckets allocates a copy, which slows the plan of a large Service.
func claimsOf(rule *topology.Rule, clients []client) []claim {
	if len(clients) == 0 {
		return nil
	}
	var firstOfLevel [v1alpha1.MaxTopologyKeys + 1]int32
	for l := range rule.Levels() {
		firstOfLevel[l+1] = firstOfLevel[l] + int32(rule.Domains(l).Len())
	}
	next, unsorted := scratchCounts.borrow(int(firstOfLevel[rule.Levels()])), scratchClients.borrow(len(clients))
	defer scratchCounts.giveBack(next)
	defer scratchClients.giveBack(unsorted)
	copy(unsorted, clients)
	for i := range unsorted {
		next[firstOfLevel[unsorted[i].group.Level]+int32(unsorted[i].group.Domain)]++
	}
	start := int32(0)
	for group, size := range next {
		next[group], start = start, start+size
	}
	for _, c := range unsorted {
		at := &next[firstOfLevel[c.group.Level]+int32(c.group.Domain)]
		clients[*at] = c
		*at++
	}
	claims := scratchClaims.borrow(min(len(next), len(clients)))[:0]
	for len(clients) > 0 {
		group, size := clients[0].group, 1
		for size < len(clients) && clients[size].group == group {
			size++
		}
		claims, clients = append(claims, claim{clients: clients[:size:size], endpoints: rule.Members(group)}), clients[size:]
	}
	return claims
}

// keep cuts the claim down to count clients, and returns the rest: the lightest, then by stable hash.
func (c *claim) keep(count int) []client {
	if count >= len(c.clients) {
		return nil
	}
	slices.SortFunc(c.clients, func(a, b client) int {
		switch {
		case a.weight != b.weight:
			return cmp.Compare(b.weight, a.weight)
		case a.hash != b.hash:
			return cmp.Compare(a.hash, b.hash)
		}
		return cmp.Compare(a.id, b.id)
	})
	rest := c.clients[count:]
	c.clients = c.clients[:count]
	return rest
}

func (c *claim) nameOnAll(hints table) {
	for _, e := range c.endpoints {
		named := hints[e].extend(int32(len(c.clients)))
		for i := range named {
			named[i] = c.clients[i].id
		}
	}
}
