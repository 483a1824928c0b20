// Package transition keeps the states between two sets of hints safe. Proxies act on each slice as it is stored,
// and the next write may never come.
//
// A write is safe if each route that it changes then has at least half as many endpoints as the plan gives it. That goes for
// each node, on each port and for both kinds of proxy, and whether the route gains pods, loses them or falls back on other hints.
// The route's old size does not count, so no sequence of safe writes can wear it down.
//
// [Apply] orders the leader's and the standby's writes. [Admit] limits the hints of the one slice that the webhook has in hand.
// Where nothing else is safe, both turn a kind of hint off, by leaving it out on one ready endpoint. Proxies then ignore it on all.
//
// Only each route's size and a checksum are kept, so to judge one write costs a pass over its hints and one over the nodes, for each port.
// Admit adds such a pass for each other slice, of which InPlace allows few.
// Ports that the same slices serve count as one. An address that two slices list counts twice.
package transition

import (
	"cmp"
	"encoding/binary"
	"hash/maphash"
	"maps"
	"slices"

	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/utils/ptr"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/topology"
)

// route stands for a set of endpoints. Two are equal if they have the same ones.
type route struct {
	size int
	// sum adds up the hashes of their addresses.
	sum int64
}

var addressSeed = maphash.MakeSeed()

func (r *route) add(other route) { r.size, r.sum = r.size+other.size, r.sum+other.sum }

// tally holds the ready endpoints of one port: all, and those that name each caller. It counts those without a kind of hint.
type tally struct {
	nodes                      *topology.Index
	ready                      route
	byZone, byNode             []route
	lackingZones, lackingNodes int
}

func newTally(nodes *topology.Index) *tally {
	return &tally{nodes: nodes, byZone: make([]route, nodes.Zones().Len()), byNode: make([]route, nodes.Len())}
}

// add counts a ready endpoint in, or with a sign of -1 out.
func (t *tally) add(endpoint *discoveryv1.Endpoint, sign int) {
	hints := ptr.Deref(endpoint.Hints, discoveryv1.EndpointHints{})
	one := route{sign, int64(sign) * int64(maphash.String(addressSeed, endpoint.Addresses[0]))}
	if t.ready.add(one); len(hints.ForZones) == 0 {
		t.lackingZones += sign
	}
	if len(hints.ForNodes) == 0 {
		t.lackingNodes += sign
	}
	for _, named := range hints.ForZones {
		if zone := t.nodes.Zones().Find(named.Name); zone != topology.NoDomain {
			t.byZone[zone].add(one)
		}
	}
	for _, named := range hints.ForNodes {
		if node := t.nodes.Find(named.Name); node != topology.NoNode {
			t.byNode[node].add(one)
		}
	}
}

// zoneRoute is a node's route if its proxy reads no node hints.
func (t *tally) zoneRoute(node topology.NodeID) route {
	if zone := t.nodes.Zones().Of(node); zone != topology.NoDomain && t.lackingZones == 0 {
		return cmp.Or(t.byZone[zone], t.ready)
	}
	return t.ready
}

// route is its route if it reads all hints.
func (t *tally) route(node topology.NodeID) route {
	if t.lackingNodes == 0 && t.byNode[node].size > 0 {
		return t.byNode[node]
	}
	return t.zoneRoute(node)
}

// portKey names what a proxy routes on its own.
type portKey struct {
	addressType discoveryv1.AddressType
	name        string
}

// port is one port as it is stored, as it would be after the write that is being tried, and as it is planned.
type port struct{ stored, tried, planned *tally }

func half(size int) int { return (size + 1) / 2 }

// proxyKind is how a kind of proxy reads hints.
type proxyKind func(*tally, topology.NodeID) route

// isShort reports whether the tried write leaves a node under half of its planned endpoints.
// Until a mirror's new pods are written, all that are listed must do.
func (p *port) isShort(read proxyKind, node topology.NodeID) bool {
	listed := max(p.stored.ready.size, p.tried.ready.size)
	return read(p.tried, node).size < min(half(read(p.planned, node).size), listed)
}

// isHarmed is isShort for a route that the write changes.
func (p *port) isHarmed(read proxyKind, node topology.NodeID) bool {
	return read(p.tried, node) != read(p.stored, node) && p.isShort(read, node)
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
	r := &routes{nodes: nodes, ports: map[portKey]*port{}}
	ports := distinctPorts(changes)
	if len(changes) > maxSlices || len(ports)*nodes.Len() > v1alpha1.MaxProduct {
		return r
	}
	for _, key := range ports {
		r.ports[key] = &port{stored: newTally(nodes), tried: newTally(nodes), planned: newTally(nodes)}
	}
	for _, change := range changes {
		r.count(change, 1)
	}
	return r
}

// count takes in a slice as it is stored and as it is planned, or with a sign of -1 leaves it out.
func (r *routes) count(change mirror.SliceChange, sign int) {
	r.countStored(change.Stored, sign)
	r.eachReady(change.Wanted, func(p *port, endpoint *discoveryv1.Endpoint) { p.planned.add(endpoint, sign) })
}

func (r *routes) countStored(slice *discoveryv1.EndpointSlice, sign int) {
	r.eachReady(slice, func(p *port, endpoint *discoveryv1.Endpoint) {
		p.stored.add(endpoint, sign)
		p.tried.add(endpoint, sign)
	})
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

// store takes in a write that has been made.
func (r *routes) store(change mirror.SliceChange) {
	r.countStored(change.Stored, -1)
	r.countStored(change.Wanted, 1)
}

// try replaces one slice for a trial. Either may be nil.
func (r *routes) try(from, to *discoveryv1.EndpointSlice) {
	r.eachReady(from, func(p *port, endpoint *discoveryv1.Endpoint) { p.tried.add(endpoint, -1) })
	r.eachReady(to, func(p *port, endpoint *discoveryv1.Endpoint) { p.tried.add(endpoint, 1) })
}

// after tells what ask would find once a change is stored.
func after[T bool | int | shortfall](r *routes, change mirror.SliceChange, ask func() T) T {
	r.try(change.Stored, change.Wanted)
	defer r.try(change.Wanted, change.Stored)
	return ask()
}

func (r *routes) allows(change mirror.SliceChange) bool { return after(r, change, r.isSafe) }

func (r *routes) isSafe() bool {
	for _, p := range r.ports {
		for node := range topology.NodeID(r.nodes.Len()) {
			if p.isHarmed((*tally).route, node) || p.isHarmed((*tally).zoneRoute, node) {
				return false
			}
		}
	}
	return true
}

// kindsOn counts the kinds of hint that apply, over all ports.
func (r *routes) kindsOn() (count int) {
	for _, p := range r.ports {
		for _, lacking := range []int{p.tried.lackingZones, p.tried.lackingNodes} {
			if lacking == 0 {
				count++
			}
		}
	}
	return count
}
