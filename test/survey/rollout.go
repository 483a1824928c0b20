package survey

import (
	"math/rand/v2"
	"reflect"
	"slices"

	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/plan"
	"toporoute.io/toporoute/internal/plan/spillover"
	"toporoute.io/toporoute/internal/proxy"
	"toporoute.io/toporoute/internal/topology"
)

// Router gives a cluster's endpoints their hints, by position.
type Router func(*Cluster) []*discoveryv1.EndpointHints

// Spillover is this project's planner, with a limit in percent.
func Spillover(limit int, nodeHints bool) Router {
	return func(c *Cluster) []*discoveryv1.EndpointHints {
		rule := c.Rule()
		return spillover.Hints(rule, plan.Options{NodeHints: nodeHints}, Limit(rule, limit))
	}
}

// Safe is its planner with nothing known of the demand.
func Safe(limit int) Router {
	return func(c *Cluster) []*discoveryv1.EndpointHints { return HintsForProfile(c.Rule(), nil, limit) }
}

// Measured is its planner for a demand that is known by zone. Its hints stay on the endpoints, as stored ones do.
func Measured(limit int, truth func(*topology.Index) topology.Demand) Router {
	return func(c *Cluster) []*discoveryv1.EndpointHints {
		rule := c.Rule()
		hints := HintsForProfile(rule, ByZone(rule.Nodes, truth(rule.Nodes)), limit)
		for i := range c.Endpoints {
			c.Endpoints[i].Hints = hints[i]
		}
		return hints
	}
}

// Strict is this project's planner without spillover.
func Strict(c *Cluster) []*discoveryv1.EndpointHints {
	return plan.Hints(c.Rule(), AllHints)
}

// Change is one step in the life of a cluster.
type Change func(*Cluster, *rand.Rand)

// StartPod adds a pod on any node.
func StartPod(c *Cluster, random *rand.Rand) { c.AddPod(c.Nodes[random.IntN(len(c.Nodes))]) }

// StopPod removes the oldest pod.
func StopPod(c *Cluster, _ *rand.Rand) { c.Endpoints = c.Endpoints[1:] }

// JoinNode adds a node to the first rack of any zone.
func JoinNode(c *Cluster, random *rand.Rand) { c.AddNode(random.IntN(3), 0) }

// RollingUpdate replaces a number of pods, starting each new one before it stops an old one.
func RollingUpdate(pods int) []Change { return slices.Repeat([]Change{StartPod, StopPod}, pods) }

// Step is what a Change did.
type Step struct {
	// Rehinted counts the endpoints, there both before and after, whose hints changed.
	Rehinted int
	// Traffic is with the new hints, and Lagging with the old ones still on all but a new endpoint.
	Traffic, Lagging assess.Traffic
}

// Play gives the pods random ages, and then applies changes to the cluster, with new hints after each.
func (c *Cluster) Play(router Router, changes []Change, seed int) []Step {
	random := rand.New(rand.NewPCG(uint64(seed), 3))
	random.Shuffle(len(c.Endpoints), reflect.Swapper(c.Endpoints))
	before := c.byAddress(router(c))
	steps := make([]Step, len(changes))
	for i, change := range changes {
		change(c, random)
		hints := router(c)
		lagging := slices.Clone(hints)
		for e := range c.Endpoints {
			if old, existed := before[c.Endpoints[e].Addresses[0]]; existed && !reflect.DeepEqual(old, hints[e]) {
				steps[i].Rehinted++
				lagging[e] = old
			}
		}
		rule := c.Rule()
		steps[i].Traffic, steps[i].Lagging = Traffic(rule, hints, proxy.AllHints), Traffic(rule, lagging, proxy.AllHints)
		before = c.byAddress(hints)
	}
	return steps
}

func (c *Cluster) byAddress(hints []*discoveryv1.EndpointHints) map[string]*discoveryv1.EndpointHints {
	result := make(map[string]*discoveryv1.EndpointHints, len(hints))
	for i, e := range c.Endpoints {
		result[e.Addresses[0]] = hints[i]
	}
	return result
}
