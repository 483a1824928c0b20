package survey

import (
	"math/rand/v2"
	"slices"

	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/plan/spillover"
	"toporoute.io/toporoute/internal/proxy"
	"toporoute.io/toporoute/internal/topology"
)

// comparedEvery is how many changes pass between two comparisons with a fresh plan.
const comparedEvery = 10

// Drift is what repairing a Service's hints cost over many changes to its pods.
type Drift struct {
	// OfFresh has, for each comparison, the share of the demand kept on the first key over that of a fresh plan.
	OfFresh []float64
	// Over counts the changes that left an endpoint over the limit, for either kind of proxy.
	Over int
	// Rehinted counts the times that an endpoint which stayed got other hints.
	Rehinted int
}

// ReplacePods in turn ends a random pod and starts one on a random node, and plans from the stored hints after each change.
// It sets limit.Stored. Under safe routes, the limit is judged for a lone caller on any node.
func (c *Cluster) ReplacePods(limit *spillover.Limit, changes int) (d Drift) {
	nodes, random := topology.NewIndex(c.Nodes), rand.New(rand.NewPCG(1, 6))
	for change := -1; change < changes; change++ {
		switch i := random.IntN(len(c.Endpoints)); {
		case change < 0:
		case change%2 == 0:
			c.Endpoints = slices.Delete(c.Endpoints, i, i+1)
		default:
			c.AddPod(c.Nodes[random.IntN(len(c.Nodes))])
		}
		rule := c.ruleOn(nodes)
		limit.Stored = rule.Family.StoredHints()
		hints := spillover.Hints(rule, AllHints, limit)
		d.Rehinted += c.Store(hints)
		if slices.ContainsFunc([]proxy.Behaviour{proxy.AllHints, proxy.ZoneHintsOnly}, func(reads proxy.Behaviour) bool {
			return isOver(rule, proxy.Read(nodes, rule.Family, hints, reads), limit)
		}) {
			d.Over++
		}
		if limit.Stored = nil; (change+1)%comparedEvery == 0 {
			fresh := spillover.Hints(rule, AllHints, limit)
			d.OfFresh = append(d.OfFresh, Landing(rule, hints, limit.Demand).KeptAt[0]/Landing(rule, fresh, limit.Demand).KeptAt[0])
		}
	}
	return d
}

// Store puts hints on the endpoints, and counts those that had other ones.
func (c *Cluster) Store(hints []*discoveryv1.EndpointHints) (rehinted int) {
	for i := range hints {
		if was := c.Endpoints[i].Hints; was != nil && !mirror.SameHints(was, hints[i]) {
			rehinted++
		}
		c.Endpoints[i].Hints = hints[i]
	}
	return rehinted
}

func isOver(rule *topology.Rule, routes *proxy.Routes, limit *spillover.Limit) bool {
	if limit.Evidence == nil || limit.Evidence.Measured {
		return !assess.Estimate(rule, routes, limit.Demand).Within(limit.MaxOverloadPercent)
	}
	for node := range topology.NodeID(rule.Nodes.Len()) {
		if assess.Over(float64(len(rule.Eligible()))/float64(len(routes.From(node).Endpoints))-1, limit.MaxOverloadPercent) {
			return true
		}
	}
	return false
}
