package topology

import (
	"net/netip"

	"github.com/cespare/xxhash/v2"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/utils/ptr"
)

// EndpointID is an endpoint's position in its Family. It follows the input's order, so no decision may rest on it.
type EndpointID int32

// Endpoint is one address of a Service.
type Endpoint struct {
	// Source is the address's entry in Slice. Of several entries it is the healthiest.
	Source *discoveryv1.Endpoint
	Slice  *discoveryv1.EndpointSlice
	Node   NodeID
	Ready  bool
}

// Address is the address that proxies use: the first.
func (e *Endpoint) Address() string { return e.Source.Addresses[0] }

// Draining reports whether the endpoint is terminating but still serving.
func (e *Endpoint) Draining() bool {
	return ptr.Deref(e.Source.Conditions.Serving, true) && ptr.Deref(e.Source.Conditions.Terminating, false)
}

// Repeat is a further entry for an address, from another slice.
type Repeat struct {
	Endpoint
	Of EndpointID
}

// Family is a Service's endpoints of one address type, across all its slices, each address once.
// It is not safe for concurrent use.
type Family struct {
	AddressType discoveryv1.AddressType
	// Port is the only port that the family describes, if PerPort had to split it.
	Port      *string
	Endpoints []Endpoint
	// Repeats holds the entries that Endpoints left out, healthiest first. They may serve other ports.
	Repeats []Repeat

	addresses hashTable[EndpointID]
	hashes    []uint64
	byHash    []EndpointID
}

// IsReady reads an endpoint's ready condition, which counts as true when unset.
func IsReady(endpoint *discoveryv1.Endpoint) bool { return ptr.Deref(endpoint.Conditions.Ready, true) }

// Find returns the endpoint that has address.
func (f *Family) Find(address string) (EndpointID, bool) {
	id, _ := f.locate(address, f.hashOf(address))
	return id, id >= 0
}

// Hash is a stable hash of an endpoint's address.
func (f *Family) Hash(id EndpointID) uint64 { return f.hashes[id] }

// ByHash lists the endpoints in an order that owes nothing to the input's. Callers must not change it.
func (f *Family) ByHash() []EndpointID {
	if f.byHash != nil {
		return f.byHash
	}
	before := func(a, b EndpointID) bool {
		return f.hashes[a] < f.hashes[b] || f.hashes[a] == f.hashes[b] && f.Endpoints[a].Address() < f.Endpoints[b].Address()
	}
	f.byHash = f.addresses.ids(len(f.Endpoints))
	for i, id := range f.byHash { // An insertion sort, since few are out of place.
		for ; i > 0 && before(id, f.byHash[i-1]); i-- {
			f.byHash[i] = f.byHash[i-1]
		}
		f.byHash[i] = id
	}
	return f.byHash
}

// StoredHints lists the hints that the endpoints carry now, by EndpointID.
func (f *Family) StoredHints() []*discoveryv1.EndpointHints {
	hints := make([]*discoveryv1.EndpointHints, len(f.Endpoints))
	for i := range f.Endpoints {
		hints[i] = f.Endpoints[i].Source.Hints
	}
	return hints
}

func (f *Family) hashOf(address string) uint64 { return xxhash.Sum64String(f.canonical(address)) }

func (f *Family) locate(address string, hash uint64) (id EndpointID, cell uint32) {
	for id, cell = f.addresses.first(hash); id >= 0 && !f.lists(id, address); {
		id, cell = f.addresses.next(hash, cell)
	}
	return id, cell
}

func (f *Family) lists(id EndpointID, address string) bool {
	listed := f.Endpoints[id].Address()
	return listed == address || f.canonical(listed) == f.canonical(address)
}

// canonical gives every spelling of an IPv6 address the same text.
func (f *Family) canonical(address string) string {
	if f.AddressType == discoveryv1.AddressTypeIPv4 {
		return address
	}
	parsed, err := netip.ParseAddr(address)
	if err != nil {
		return address
	}
	var buffer [48]byte
	if text := parsed.AppendTo(buffer[:0]); string(text) != address {
		return string(text)
	}
	return address
}
