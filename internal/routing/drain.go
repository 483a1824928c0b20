package routing

import (
	"slices"

	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plan"
	"toporoute.io/toporoute/internal/topology"
)

// DrainedNodes names the drained nodes on which some slices have a ready endpoint.
func DrainedNodes(nodes *topology.Index, all []*discoveryv1.EndpointSlice) (names sets.Set[string]) {
	if !nodes.AnyDrained() {
		return nil
	}
	names = sets.New[string]()
	for _, slice := range all {
		for i := range slice.Endpoints {
			if e := &slice.Endpoints[i]; topology.IsReady(e) && nodes.IsDrained(e.NodeName) {
				names.Insert(*e.NodeName)
			}
		}
	}
	return names
}

// forMirror returns the endpoints that a steered mirror lists. Drained ones stay, so that no proxy has cause to end their open
// connections, unless zone hints cannot keep every node off them.
func forMirror(nodes *topology.Index, all []*discoveryv1.EndpointSlice) []*discoveryv1.EndpointSlice {
	if DrainedNodes(nodes, all).Len() == 0 {
		return all
	}
	zoned := 0
	for zone := range topology.Domain(nodes.Zones().Len()) {
		zoned += len(nodes.Zones().Nodes(zone))
	}
	if zoned == nodes.Len() && nodes.Zones().Len() <= plan.MaxHints &&
		!slices.ContainsFunc(topology.PerPort(nodes, all), func(f *topology.Family) bool { return f.Port != nil }) {
		return all
	}
	return topology.Divide(nodes, []string{v1alpha1.AnyKey}, all).For(nil, topology.Bound{}).Slices
}
