package plan

import (
	"cmp"
	"slices"

	"toporoute.io/toporoute/internal/topology"
)

// claim is all the requests for one group.
type claim struct {
	requests  []Request
	endpoints []topology.EndpointID
	// floor is the fewest endpoints that each caller should get. If firm, one that cannot is refused.
	floor int
	firm  bool
	// held is how many hints the claim holds on each of its endpoints, once it has had to compete for them.
	held []int
}

// claimsOf returns a claim for each group that is asked for, in the order of keys and then of domains.
func claimsOf(rule *topology.Rule, requests []Request) []*claim {
	byGroup := make([][]*claim, rule.Levels())
	for _, r := range requests {
		level, domain := r.Group.Level, r.Group.Domain
		if byGroup[level] == nil {
			byGroup[level] = make([]*claim, rule.Domains(level).Len())
		}
		if byGroup[level][domain] == nil {
			byGroup[level][domain] = &claim{
				requests:  make([]Request, 0, min(len(requests), len(rule.Domains(level).Nodes(domain)))),
				endpoints: rule.Members(r.Group), floor: rule.Floor(r.Group), firm: rule.MayPassOver(r.Group),
			}
		}
		c := byGroup[level][domain]
		c.requests = append(c.requests, r)
	}
	return slices.DeleteFunc(slices.Concat(byGroup...), func(c *claim) bool { return c == nil })
}

// truncate cuts the claim down to count requests, and returns the rest: the lightest, then by stable hash.
func (c *claim) truncate(count int) []Request {
	if count >= len(c.requests) {
		return nil
	}
	slices.SortFunc(c.requests, func(a, b Request) int {
		if a.Weight != b.Weight {
			return cmp.Compare(b.Weight, a.Weight)
		}
		return compareHashes(a, b)
	})
	rest := c.requests[count:]
	c.requests = c.requests[:count]
	return rest
}

func compareHashes(a, b Request) int {
	if a.Hash != b.Hash {
		return cmp.Compare(a.Hash, b.Hash)
	}
	return cmp.Compare(a.Caller, b.Caller)
}

// nameOnAll names every caller on every endpoint, which makes their routes exact.
func (c *claim) nameOnAll(hints Table) {
	for _, e := range c.endpoints {
		for i := range c.requests {
			hints[e].Add(c.requests[i].Caller)
		}
	}
}
