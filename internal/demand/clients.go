package demand

import (
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/topology"
)

// byClients weighs each node by the ready endpoints that the callers' own Services have on it.
// Those count on any node, a worker or not, unless a nodeSelector leaves it out.
type byClients struct {
	namespace string
	services  []string
}

func (byClients) basis() string { return "demand by client pods on" }

func (c byClients) dependencies() []Dependency {
	var all []Dependency
	for _, name := range c.services {
		all = append(all, OnEndpoints(types.NamespacedName{Namespace: c.namespace, Name: name}))
	}
	return all
}

func (c byClients) weigh(in input, notes *policy.Notes) topology.Demand {
	var all []*discoveryv1.EndpointSlice
	for _, client := range c.dependencies() {
		if in.cluster.Service(client.Service) == nil {
			notes.Addf(v1alpha1.ReasonDemandFallback, "the client Service %s does not exist, so it adds no demand", client.Service.Name)
			continue
		}
		all = append(all, in.cluster.Slices(client.Service)...)
	}
	// A pod in two Services, or with two families, counts once.
	weights := make(topology.Demand, in.nodes.Len())
	for _, family := range topology.Collect(in.nodes, all) {
		counts := make(topology.Demand, in.nodes.Len())
		for _, endpoint := range family.Endpoints {
			if node := endpoint.Node; endpoint.Ready() && node != topology.NoNode && (in.selected == nil || in.selected[node] > 0) {
				counts[node]++
				weights[node] = max(weights[node], counts[node])
			}
		}
	}
	if weights.Total() == 0 {
		notes.Addf(v1alpha1.ReasonDemandFallback, "demand.clientServices have no ready endpoint on a sending node, so nodes count equally")
		return nil
	}
	return weights
}
