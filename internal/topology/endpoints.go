package topology

import (
	"cmp"
	"net/netip"
	"slices"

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
	byHash    []EndpointID
}

var addressTypes = []discoveryv1.AddressType{discoveryv1.AddressTypeIPv4, discoveryv1.AddressTypeIPv6}

// Collect gathers the IPv4 and the IPv6 endpoints of slices. It leaves out a family that has none,
// and FQDN slices, which no proxy reads.
func Collect(nodes *Index, all []*discoveryv1.EndpointSlice) []*Family {
	var families []*Family
	for _, addressType := range addressTypes {
		if family := collect(nodes, addressType, all); family != nil {
			families = append(families, family)
		}
	}
	return families
}

func collect(nodes *Index, addressType discoveryv1.AddressType, all []*discoveryv1.EndpointSlice) *Family {
	size := 0
	for _, slice := range all {
		if slice.AddressType == addressType {
			size += len(slice.Endpoints)
		}
	}
	if size == 0 {
		return nil
	}
	f := &Family{AddressType: addressType, Endpoints: make([]Endpoint, 0, size), addresses: newHashTable[EndpointID](size)}
	for _, slice := range all {
		for from := 0; slice.AddressType == addressType && from < len(slice.Endpoints); from += batchSize {
			f.addBatch(nodes, slice, slice.Endpoints[from:min(from+batchSize, len(slice.Endpoints))])
		}
	}
	slices.SortFunc(f.Repeats, func(a, b Repeat) int { return compareEntries(&a.Endpoint, &b.Endpoint) })
	return f
}

// IsReady reads an endpoint's ready condition, which counts as true when unset.
func IsReady(endpoint *discoveryv1.Endpoint) bool { return ptr.Deref(endpoint.Conditions.Ready, true) }

// batchSize is how many endpoints' nodes are looked up together.
const batchSize = 50

func (f *Family) addBatch(nodes *Index, slice *discoveryv1.EndpointSlice, batch []discoveryv1.Endpoint) {
	var (
		names  [batchSize]string
		hashes [batchSize]uint64
		found  [batchSize]NodeID
	)
	for i := range batch {
		if source := &batch[i]; len(source.Addresses) > 0 {
			hashes[i], names[i] = f.hashOf(source.Addresses[0]), ptr.Deref(source.NodeName, "")
		}
	}
	nodes.findAll(names[:len(batch)], &found)
	for i := range batch {
		if source := &batch[i]; len(source.Addresses) > 0 {
			f.add(Endpoint{Source: source, Slice: slice, Node: found[i], Ready: IsReady(source)}, hashes[i])
		}
	}
}

func (f *Family) add(endpoint Endpoint, hash uint64) {
	id, cell := f.locate(endpoint.Address(), hash)
	if id < 0 {
		f.Endpoints = append(f.Endpoints, endpoint)
		f.addresses.add(hash, cell)
		return
	}
	if compareEntries(&endpoint, &f.Endpoints[id]) < 0 {
		endpoint, f.Endpoints[id] = f.Endpoints[id], endpoint
	}
	f.Repeats = append(f.Repeats, Repeat{Endpoint: endpoint, Of: id})
}

// Find returns the endpoint that has address.
func (f *Family) Find(address string) (EndpointID, bool) {
	id, _ := f.locate(address, f.hashOf(address))
	return id, id >= 0
}

// Hash is a stable hash of an endpoint's address.
func (f *Family) Hash(id EndpointID) uint64 { return f.addresses.hashes[id] }

// ByHash lists the endpoints in an order that owes nothing to the input's. Callers must not change it.
func (f *Family) ByHash() []EndpointID {
	if f.byHash == nil {
		f.byHash = f.addresses.sorted(func(a, b EndpointID) bool { return f.Endpoints[a].Address() < f.Endpoints[b].Address() })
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

// compareEntries orders two entries for one address: the healthier first, then by facts that ignore input order.
func compareEntries(a, b *Endpoint) int {
	return cmp.Or(
		cmp.Compare(a.sickness(), b.sickness()),
		cmp.Compare(len(b.Slice.Ports), len(a.Slice.Ports)),
		cmp.Compare(a.Slice.Name, b.Slice.Name),
		cmp.Compare(a.Source.String(), b.Source.String()),
	)
}

func (e *Endpoint) sickness() int {
	switch {
	case e.Ready:
		return 0
	case e.Draining():
		return 1
	default:
		return 2
	}
}

func (f *Family) hashOf(address string) uint64 { return xxhash.Sum64String(f.canonical(address)) }

func (f *Family) locate(address string, hash uint64) (id EndpointID, cell int) {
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
