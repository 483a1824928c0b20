// Package transition keeps the states between two sets of hints safe. Proxies act on each slice as it is stored,
// and the next write may never come.
//
// A state is safe if each node's route, on each port and for both kinds of proxy, has at least half as many endpoints as
// the smaller of its old and its new one. Only pods that go may use up that allowance: hints alone never take a route below
// both what is left of the old one and half of the new, so a transition that is stopped and begun again cannot wear it down.
//
// [Apply] orders the leader's writes, and [Admit] limits the hints of the one slice that the webhook has in hand.
// Where nothing else is safe, both turn a kind of hint off, by leaving it out on one ready endpoint. That widens every route.
//
// Only the sizes of routes are kept, so to judge one write costs a pass over its hints and one over the nodes, for each port.
// Ports that the same slices serve count as one. An address that two slices list counts twice.
package transition

import (
	"cmp"
	"encoding/binary"
	"maps"
	"slices"

	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/topology"
)

// tally counts the ready endpoints of one port: all, those without a kind of hint, and those that name each caller.
type tally struct {
	nodes                             *topology.Index
	ready, lackingZones, lackingNodes int
	byZone, byNode                    []int
}

func newTally(nodes *topology.Index) *tally {
	return &tally{nodes: nodes, byZone: make([]int, nodes.Zones().Len()), byNode: make([]int, nodes.Len())}
}

// add counts a ready endpoint in, or with a sign of -1 out.
func (t *tally) add(endpoint *discoveryv1.Endpoint, sign int) {
	hints := ptr.Deref(endpoint.Hints, discoveryv1.EndpointHints{})
	if t.ready += sign; len(hints.ForZones) == 0 {
		t.lackingZones += sign
	}
	if len(hints.ForNodes) == 0 {
		t.lackingNodes += sign
	}
	for _, named := range hints.ForZones {
		if zone := t.nodes.Zones().Find(named.Name); zone != topology.NoDomain {
			t.byZone[zone] += sign
		}
	}
	for _, named := range hints.ForNodes {
		if node := t.nodes.Find(named.Name); node != topology.NoNode {
			t.byNode[node] += sign
		}
	}
}

// zoneRoute is the size of a node's route if its proxy reads no node hints.
func (t *tally) zoneRoute(node topology.NodeID) int {
	if zone := t.nodes.Zones().Of(node); zone != topology.NoDomain && t.lackingZones == 0 {
		return cmp.Or(t.byZone[zone], t.ready)
	}
	return t.ready
}

// route is that size if it reads all hints.
func (t *tally) route(node topology.NodeID) int {
	if t.lackingNodes == 0 && t.byNode[node] > 0 {
		return t.byNode[node]
	}
	return t.zoneRoute(node)
}

// portKey names what a proxy routes on its own.
type portKey struct {
	addressType discoveryv1.AddressType
	name        string
}

// port is one port as it is stored now and as it is planned. The floors are by NodeID.
type port struct {
	stored, planned     *tally
	floors, zonalFloors []int
}

func half(size int) int { return (size + 1) / 2 }

// floor is the fewest endpoints for a route. kept counts those of the old one that stay ready.
func floor(old, kept, planned int) int { return max(half(min(old, planned)), min(kept, half(planned))) }

func (p *port) isShort(node topology.NodeID) bool { return p.stored.route(node) < p.floors[node] }
func (p *port) isShortZonal(node topology.NodeID) bool {
	return p.stored.zoneRoute(node) < p.zonalFloors[node]
}

// routes follows one Service's stored slices on the way to the planned ones.
type routes struct {
	nodes *topology.Index
	ports map[portKey]*port
}

// maxSlices is the most slices whose writes are put in order, which takes time in the square of their number.
const maxSlices = 1000

// distinctPorts returns one port for each set of slices that serve the same.
func distinctPorts(changes []mirror.SliceChange) []portKey {
	servedBy := map[portKey][]byte{}
	for i, change := range changes {
		for version, slice := range []*discoveryv1.EndpointSlice{change.Stored, change.Wanted} {
			for _, served := range ptr.Deref(slice, discoveryv1.EndpointSlice{}).Ports {
				key := portKey{slice.AddressType, ptr.Deref(served.Name, "")}
				servedBy[key] = binary.AppendUvarint(servedBy[key], uint64(2*i+version))
			}
		}
	}
	distinct := map[string]portKey{}
	for key, set := range servedBy {
		distinct[string(set)] = key
	}
	return slices.Collect(maps.Values(distinct))
}

// newRoutes needs a change for each of a Service's slices, those that stay as they are too.
// Past the limits on a Service's size it follows no port, and so allows any write.
func newRoutes(nodes *topology.Index, changes []mirror.SliceChange) *routes {
	r, staying := &routes{nodes: nodes, ports: map[portKey]*port{}}, sets.New[string]()
	ports := distinctPorts(changes)
	if len(changes) > maxSlices || len(ports)*nodes.Len() > v1alpha1.MaxProduct {
		return r
	}
	for _, key := range ports {
		r.ports[key] = &port{stored: newTally(nodes), planned: newTally(nodes)}
	}
	for _, change := range changes {
		r.move(nil, change.Stored)
		r.eachReady(change.Wanted, func(p *port, endpoint *discoveryv1.Endpoint) {
			p.planned.add(endpoint, 1)
			staying.Insert(endpoint.Addresses[0])
		})
	}
	going := map[*port][]*discoveryv1.Endpoint{}
	for _, change := range changes {
		r.eachReady(change.Stored, func(p *port, endpoint *discoveryv1.Endpoint) {
			if !staying.Has(endpoint.Addresses[0]) {
				going[p] = append(going[p], endpoint)
			}
		})
	}
	for _, p := range r.ports {
		p.setFloors(going[p])
	}
	return r
}

func (p *port) setFloors(going []*discoveryv1.Endpoint) {
	kept := *p.stored
	kept.byZone, kept.byNode = slices.Clone(kept.byZone), slices.Clone(kept.byNode)
	for _, endpoint := range going {
		kept.add(endpoint, -1)
	}
	p.floors, p.zonalFloors = make([]int, len(kept.byNode)), make([]int, len(kept.byNode))
	for node := range topology.NodeID(len(p.floors)) {
		// A route that loses every endpoint falls back on a wider one, which is no part of the old.
		old, oldZonal := p.stored.route(node), p.stored.zoneRoute(node)
		p.floors[node] = floor(old, min(old, kept.route(node)), p.planned.route(node))
		p.zonalFloors[node] = floor(oldZonal, min(oldZonal, kept.zoneRoute(node)), p.planned.zoneRoute(node))
	}
}

// eachReady visits a slice's ready endpoints once for each port. slice may be nil.
func (r *routes) eachReady(slice *discoveryv1.EndpointSlice, visit func(*port, *discoveryv1.Endpoint)) {
	if slice == nil {
		return
	}
	for _, served := range slice.Ports {
		p := r.ports[portKey{slice.AddressType, ptr.Deref(served.Name, "")}]
		if p == nil {
			continue
		}
		for i := range slice.Endpoints {
			if endpoint := &slice.Endpoints[i]; isReady(endpoint) {
				visit(p, endpoint)
			}
		}
	}
}

func isReady(endpoint *discoveryv1.Endpoint) bool {
	return len(endpoint.Addresses) > 0 && topology.IsReady(endpoint)
}

// move replaces one stored slice. Either may be nil.
func (r *routes) move(from, to *discoveryv1.EndpointSlice) {
	r.eachReady(from, func(p *port, endpoint *discoveryv1.Endpoint) { p.stored.add(endpoint, -1) })
	r.eachReady(to, func(p *port, endpoint *discoveryv1.Endpoint) { p.stored.add(endpoint, 1) })
}

// after tells what ask would find once a change is stored.
func after[T bool | int | shortfall](r *routes, change mirror.SliceChange, ask func() T) T {
	r.move(change.Stored, change.Wanted)
	defer r.move(change.Wanted, change.Stored)
	return ask()
}

func (r *routes) allows(change mirror.SliceChange) bool { return after(r, change, r.isSafe) }

func (r *routes) isSafe() bool {
	for _, p := range r.ports {
		for node := range topology.NodeID(r.nodes.Len()) {
			if p.isShort(node) || p.isShortZonal(node) {
				return false
			}
		}
	}
	return true
}

// kindsOn counts the kinds of hint that apply, over all ports.
func (r *routes) kindsOn() (count int) {
	for _, p := range r.ports {
		for _, lacking := range []int{p.stored.lackingZones, p.stored.lackingNodes} {
			if lacking == 0 {
				count++
			}
		}
	}
	return count
}
