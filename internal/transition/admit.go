package transition

import (
	"maps"
	"slices"

	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/topology"
)

// Admit returns the slice to store for one change, which is safe although none of the others may ever be written.
// That is the planned one, or else that without the callers that it would leave short, or else one that turns hints off.
func Admit(nodes *topology.Index, change mirror.SliceChange, others []mirror.SliceChange) *discoveryv1.EndpointSlice {
	if len(mirror.Writes(others)) == 0 {
		return change.Wanted
	}
	r := newRoutes(nodes, append(slices.Clone(others), change))
	// A slice has no say in the hints of a port on which it has no ready endpoint.
	served := sets.New[*port]()
	r.eachReady(change.Wanted, func(p *port, _ *discoveryv1.Endpoint) { served.Insert(p) })
	maps.DeleteFunc(r.ports, func(_ portKey, p *port) bool { return !served.Has(p) })

	short := r.shortfall(change, others)
	if short.isEmpty() {
		return change.Wanted
	}
	if change.Wanted = short.withhold(change.Wanted); r.shortfall(change, others).isEmpty() {
		return change.Wanted
	}
	if off, _ := turnOff(change, nodeHints); r.shortfall(off, others).isEmpty() {
		return off.Wanted
	}
	off, _ := turnOff(change, allHints)
	return off.Wanted
}

// shortfall names the callers that have too few endpoints.
type shortfall struct{ zones, nodes sets.Set[string] }

func (short shortfall) isEmpty() bool { return len(short.zones)+len(short.nodes) == 0 }

// shortfall asks more of the webhook's write than allows does, since no leader may come to finish it.
// Any short route counts, even one that the write does not change. So does one that it would harm if another slice were gone:
// the built-in controller deletes a slice with no webhook call, which can bring stale hints into force.
func (r *routes) shortfall(change mirror.SliceChange, others []mirror.SliceChange) shortfall {
	return after(r, change, func() shortfall {
		short := shortfall{sets.New[string](), sets.New[string]()}
		short.add(r, (*port).isShort)
		for _, gone := range others {
			r.count(gone, -1)
			short.add(r, (*port).isHarmed)
			r.count(gone, 1)
		}
		return short
	})
}

func (short shortfall) add(r *routes, counts func(*port, proxyKind, topology.NodeID) bool) {
	zones := r.nodes.Zones()
	for _, p := range r.ports {
		for node := range topology.NodeID(r.nodes.Len()) {
			if zone := zones.Of(node); zone != topology.NoDomain && counts(p, (*tally).zoneRoute, node) {
				short.zones.Insert(zones.Name(zone))
			}
			if counts(p, (*tally).route, node) {
				short.nodes.Insert(r.nodes.Name(node))
			}
		}
	}
}

// withhold takes those callers off a slice. One that no other slice names then falls back on a wider route.
func (short shortfall) withhold(slice *discoveryv1.EndpointSlice) *discoveryv1.EndpointSlice {
	slice = withOwnEndpoints(slice)
	for i := range slice.Endpoints {
		if endpoint := &slice.Endpoints[i]; endpoint.Hints != nil {
			endpoint.Hints = &discoveryv1.EndpointHints{
				ForZones: without(endpoint.Hints.ForZones, short.zones), ForNodes: without(endpoint.Hints.ForNodes, short.nodes),
			}
		}
	}
	return slice
}

// without leaves a filler where it takes out every name, since an empty list would turn that kind of hint off.
func without[T discoveryv1.ForZone | discoveryv1.ForNode](named []T, names sets.Set[string]) []T {
	kept := slices.DeleteFunc(slices.Clone(named), func(hint T) bool { return names.Has(discoveryv1.ForZone(hint).Name) })
	if len(kept) == 0 && len(named) > 0 {
		return []T{T(discoveryv1.ForZone{Name: v1alpha1.FillerHint})}
	}
	return kept
}
