package routing

import (
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/proxy"
	"toporoute.io/toporoute/internal/topology"
)

// Reading is what proxies do with one family's hints, beside what a list wants.
type Reading struct {
	Rule   *topology.Rule
	Routes *proxy.Routes
	// Fits is by NodeID.
	Fits []proxy.Fit
}

// Read follows the hints that are in a Service's slices, whoever wrote them. There is one Reading
// for each family, and one more for each port that only some endpoints serve.
func Read(nodes *topology.Index, keys policy.Keys, service *corev1.Service, all []*discoveryv1.EndpointSlice) []Reading {
	behaviour := proxy.AllHints
	if policy.IsNodeLocal(service) {
		behaviour = proxy.LocalOnly
	}
	var readings []Reading
	for _, family := range topology.PerPort(nodes, all) {
		rule, routes := topology.NewRule(nodes, keys, family), proxy.Read(nodes, family, family.StoredHints(), behaviour)
		readings = append(readings, Reading{Rule: rule, Routes: routes, Fits: proxy.Fits(rule, routes)})
	}
	return readings
}

// Assessment sums up how well a governed Service's hints follow its list.
type Assessment struct {
	// ExactNodes, NarrowedNodes and WidenedNodes count each node once, by its worst family or port.
	ExactNodes, NarrowedNodes, WidenedNodes int
	// Inexact says why some nodes are narrowed or widened. It is nil if none is.
	Inexact *policy.Note
	// Balance is set with spillover, while there is a ready endpoint.
	Balance *Balance
	Notes   policy.Notes
}

// Assess reads the slices of the Service that clients call, under the decision for its source.
func Assess(cluster Cluster, decision *policy.Decision, called *corev1.Service, all []*discoveryv1.EndpointSlice) Assessment {
	nodes := cluster.Nodes()
	readings := Read(nodes, decision.Keys, called, all)
	var a Assessment
	example := a.count(nodes, readings)
	var demand topology.Demand
	if decision.Spillover != nil {
		demand, a.Notes = Demand(cluster, nodes, called.Namespace, decision.Spillover)
		a.weigh(decision, readings, demand)
	}
	if example.reading != nil {
		a.Inexact = a.explain(cluster.Features(), decision, called, example, demand)
	}
	return a
}

// CountNodes returns an Assessment with only the counts of nodes.
func CountNodes(nodes *topology.Index, readings []Reading) (a Assessment) {
	a.count(nodes, readings)
	return a
}

// count returns the first of the nodes that fit worst. Its reading is nil if all are exact.
func (a *Assessment) count(nodes *topology.Index, readings []Reading) (example misfit) {
	for node := range topology.NodeID(nodes.Len()) {
		worst := misfit{node: node, fit: proxy.Exact}
		for i := range readings {
			if fit := readings[i].Fits[node]; fit > worst.fit {
				worst.fit, worst.reading = fit, &readings[i]
			}
		}
		switch worst.fit {
		case proxy.Exact:
			a.ExactNodes++
		case proxy.Narrowed:
			a.NarrowedNodes++
		case proxy.Widened:
			a.WidenedNodes++
		}
		if worst.fit > example.fit {
			example = worst
		}
	}
	return example
}
