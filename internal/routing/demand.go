package routing

import (
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/topology"
)

// maxMilliCPU caps a node's weight at 4,096 cores, so that an absurd capacity cannot overflow a sum.
const maxMilliCPU = 4096 * 1000

// Demand estimates each node's traffic to a Service in namespace. Where what spillover asks for gives no demand,
// it falls back to equal demand and says so. With no spillover it is equal demand from the workers.
func Demand(cluster Cluster, nodes *topology.Index, namespace string, spillover *policy.Spillover) (topology.Demand, policy.Notes) {
	if spillover == nil {
		return nodes.Workers(), nil
	}
	var notes policy.Notes
	var senders topology.Demand
	if spillover.Nodes != nil {
		if senders = nodes.Selected(spillover.Nodes); senders.Total() == 0 {
			senders = nil
			notes.Addf(v1alpha1.ReasonDemandFallback, "demand.nodeSelector (%s) matches no node, so it is ignored", spillover.Nodes)
		}
	}
	selected := senders != nil
	if !selected {
		senders = nodes.Workers()
	}

	switch spillover.By {
	case v1alpha1.DemandByCPU:
		demand := nodes.Weigh(func(id topology.NodeID, node *topology.Node) int64 {
			return senders[id] * min(max(node.MilliCPU, 0), maxMilliCPU)
		})
		if demand.Total() > 0 {
			return demand, notes
		}
		notes.Addf(v1alpha1.ReasonDemandFallback, "no sending node has allocatable CPU, so nodes count equally")
	case v1alpha1.DemandByClients:
		eligible := senders
		if !selected {
			eligible = nodes.Selected(labels.Everything())
		}
		clients := countClients(nodes, clientSlices(cluster, namespace, spillover.ClientServices, &notes))
		if demand := nodes.Weigh(func(id topology.NodeID, _ *topology.Node) int64 { return eligible[id] * clients[id] }); demand.Total() > 0 {
			return demand, notes
		}
		notes.Addf(v1alpha1.ReasonDemandFallback, "demand.clientServices have no ready endpoint on a sending node, so nodes count equally")
	case v1alpha1.DemandByNodes:
	}
	return senders, notes
}

func clientSlices(cluster Cluster, namespace string, services []v1alpha1.ServiceName, notes *policy.Notes) []*discoveryv1.EndpointSlice {
	var all []*discoveryv1.EndpointSlice
	for _, name := range services {
		key := types.NamespacedName{Namespace: namespace, Name: string(name)}
		if cluster.Service(key) == nil {
			notes.Addf(v1alpha1.ReasonDemandFallback, "the client Service %s does not exist, so it adds no demand", name)
			continue
		}
		all = append(all, cluster.Slices(key)...)
	}
	return all
}

// countClients counts ready endpoints by node. A pod in two Services, or with two families, counts once.
func countClients(nodes *topology.Index, all []*discoveryv1.EndpointSlice) topology.Demand {
	clients := make(topology.Demand, nodes.Len())
	for _, family := range topology.Collect(nodes, all) {
		counts := make(topology.Demand, nodes.Len())
		for _, endpoint := range family.Endpoints {
			if endpoint.Ready() && endpoint.Node != topology.NoNode {
				counts[endpoint.Node]++
				clients[endpoint.Node] = max(clients[endpoint.Node], counts[endpoint.Node])
			}
		}
	}
	return clients
}
