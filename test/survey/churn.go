package survey

import (
	"math/rand/v2"
	"reflect"

	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/plan/spillover"
	"toporoute.io/toporoute/internal/proxy"
	"toporoute.io/toporoute/internal/topology"
)

// CallerRollout is a rolling update of a Service's callers, each starting on a random node before an old one stops.
type CallerRollout struct {
	Shape   Shape
	Callers int
	// Limit is in percent.
	Limit int
}

// The shapes that callers roll in.
var (
	CallerZones = Shape{Nodes: Range{3, 10}, Pods: Range{1, 12}}
	CallerRacks = Shape{Racks: Range{2, 4}, Nodes: Range{2, 6}, Pods: Range{0, 4}}
)

// Churn sums what one way of planning did over some rollouts.
type Churn struct {
	// Steps counts the callers that started or stopped, and Replans the steps that changed any hint.
	Steps, Replans int
	// Rehinted counts the endpoints whose hints changed, at each step.
	Rehinted int
	// Over counts the steps that left an endpoint over the limit, for either kind of proxy.
	Over int
	kept float64
}

// Locality is the mean share of the demand that stayed on the first key.
func (c Churn) Locality() float64 { return c.kept / float64(c.Steps) }

// Play replaces callers in the clusters of the first seeds, with a plan after each step: afresh, and from the hints in force.
// It stops a rollout once it has replaced at most this many.
func (r CallerRollout) Play(clusters, atMost int) (afresh, standing Churn) {
	for seed := range clusters {
		rule, random := r.Shape.Draw(seed).Rule(), rand.New(rand.NewPCG(uint64(seed), 5))
		limit := Limit(rule, r.Limit)
		limit.Demand, limit.Known = make(topology.Demand, rule.Nodes.Len()), true
		old := make([]int, r.Callers)
		for i := range old {
			old[i] = random.IntN(rule.Nodes.Len())
			limit.Demand[old[i]]++
		}
		fresh := spillover.Hints(rule, AllHints, limit)
		stored := fresh
		step := func(node int, change int64) {
			limit.Demand[node] += change
			limit.Stored = nil
			fresh = afresh.step(rule, limit, fresh)
			limit.Stored = stored
			stored = standing.step(rule, limit, stored)
		}
		for _, node := range old[:min(atMost, len(old))] {
			step(random.IntN(rule.Nodes.Len()), 1)
			step(node, -1)
		}
	}
	return afresh, standing
}

func (c *Churn) step(rule *topology.Rule, limit *spillover.Limit, before []*discoveryv1.EndpointHints) []*discoveryv1.EndpointHints {
	hints, rehinted := spillover.Hints(rule, AllHints, limit), 0
	for e := range hints {
		if !reflect.DeepEqual(hints[e], before[e]) {
			rehinted++
		}
	}
	traffic := func(behaviour proxy.Behaviour) assess.Traffic {
		return assess.Estimate(rule, proxy.Read(rule.Nodes, rule.Family, hints, behaviour), limit.Demand)
	}
	all := traffic(proxy.AllHints)
	c.Steps, c.Replans, c.Rehinted, c.kept = c.Steps+1, c.Replans+min(rehinted, 1), c.Rehinted+rehinted, c.kept+all.KeptAt[0]
	if !all.Within(limit.MaxOverloadPercent) || !traffic(proxy.ZoneHintsOnly).Within(limit.MaxOverloadPercent) {
		c.Over++
	}
	return hints
}
