package transition

import (
	"slices"

	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/topology"
)

// Need is how much a Service's writes matter. A greater Need matters more.
type Need uint8

const (
	// FewNodes means that few routes change size, as when a node joins.
	FewNodes Need = iota
	// ManyNodes means that a tenth or more do, so much traffic is not where it should be.
	ManyNodes
	// Widening means that some route is to grow by over a tenth, as when routes go back to safe ones.
	Widening
	// ShortRoute means that some node has under half of its planned endpoints, which may overload them.
	ShortRoute
	// Drain means that connections are still sent to drained pods.
	Drain
)

const tenth = 10

// Drains reports whether some change takes callers off a drained endpoint that stays listed.
func Drains(nodes *topology.Index, changes []mirror.SliceChange) bool {
	return nodes.AnyDrained() && slices.ContainsFunc(changes, func(change mirror.SliceChange) bool {
		return change.Verb() == mirror.Update && idleDrained(nodes, change.Wanted) > idleDrained(nodes, change.Stored)
	})
}

// idleDrained counts the ready endpoints on drained nodes whose hints name nobody.
func idleDrained(nodes *topology.Index, slice *discoveryv1.EndpointSlice) (count int) {
	for i := range slice.Endpoints {
		if e := &slice.Endpoints[i]; isReady(e) && nodes.IsDrained(e.NodeName) && e.Hints != nil &&
			!slices.ContainsFunc(e.Hints.ForZones, func(zone discoveryv1.ForZone) bool { return zone.Name != v1alpha1.FillerHint }) &&
			!slices.ContainsFunc(e.Hints.ForNodes, func(node discoveryv1.ForNode) bool { return node.Name != v1alpha1.FillerHint }) {
			count++
		}
	}
	return count
}

// NeedOf judges by the sizes of routes. changes has all of a Service's slices.
func NeedOf(nodes *topology.Index, changes []mirror.SliceChange) (need Need) {
	if Drains(nodes, changes) {
		return Drain
	}
	for _, p := range newRoutes(nodes, changes).ports {
		resized := 0
		for node := range topology.NodeID(nodes.Len()) {
			stored, planned := p.stored.route(node).size, p.planned.route(node).size
			if stored < half(planned) {
				return ShortRoute
			}
			if (planned-stored)*tenth > stored {
				need = Widening
			}
			if stored != planned {
				resized++
			}
		}
		if resized > 1 && resized*tenth >= nodes.Len() {
			need = max(need, ManyNodes)
		}
	}
	return need
}
