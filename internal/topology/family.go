package topology

import (
	"cmp"
	"net/netip"
	"slices"

	"github.com/cespare/xxhash/v2"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/utils/ptr"
)

// Family is a Service's endpoints of one address type, across all its slices, each address once.
type Family struct {
	AddressType discoveryv1.AddressType
	// Port is the only port that the family describes, if ByPort had to split it.
	// An address is then listed once for each number that it gives the port.
	Port      *string
	Endpoints []Endpoint
	// Duplicates holds the entries that Endpoints left out, healthiest first. They may serve other ports.
	Duplicates []Duplicate

	byAddress map[string]EndpointID
	// slices holds those that list an endpoint.
	slices []*discoveryv1.EndpointSlice
	// portsDiffer means that ByPort may have to split the family.
	portsDiffer bool
}

// Duplicate is a further entry for the address of an endpoint.
type Duplicate struct {
	Endpoint
	Of EndpointID
}

var addressTypes = []discoveryv1.AddressType{discoveryv1.AddressTypeIPv4, discoveryv1.AddressTypeIPv6}

// Collect gathers the IPv4 and the IPv6 endpoints of slices. It leaves out a family that has none,
// and FQDN slices, which no proxy reads.
func Collect(nodes *Index, all []*discoveryv1.EndpointSlice) []*Family {
	var families []*Family
	for _, addressType := range addressTypes {
		if family := collect(nodes, addressType, all); family != nil {
			differ, tooMany := comparePorts(nodes, family.slices)
			if family.portsDiffer = differ && !tooMany; tooMany {
				family.Duplicates = nil
			}
			family.spareLast()
			families = append(families, family)
		}
	}
	return families
}

// listing returns the slices that list an endpoint of one type.
func listing(addressType discoveryv1.AddressType, all []*discoveryv1.EndpointSlice) []*discoveryv1.EndpointSlice {
	return slices.DeleteFunc(slices.Clone(all), func(slice *discoveryv1.EndpointSlice) bool {
		return slice.AddressType != addressType || len(slice.Endpoints) == 0
	})
}

func collect(nodes *Index, addressType discoveryv1.AddressType, all []*discoveryv1.EndpointSlice) *Family {
	all = listing(addressType, all)
	size := 0
	for _, slice := range all {
		size += len(slice.Endpoints)
	}
	if size == 0 {
		return nil
	}
	f := &Family{AddressType: addressType, Endpoints: make([]Endpoint, 0, size), byAddress: make(map[string]EndpointID, size), slices: all}
	for _, slice := range all {
		for i := range slice.Endpoints {
			if source := &slice.Endpoints[i]; len(source.Addresses) > 0 {
				f.add(Endpoint{
					Source: source, Slice: slice, Node: nodes.Find(ptr.Deref(source.NodeName, "")),
					Health: HealthOf(source), Drained: IsReady(source) && nodes.IsDrained(source.NodeName),
				})
			}
		}
	}
	slices.SortFunc(f.Duplicates, func(a, b Duplicate) int { return compareEntries(&a.Endpoint, &b.Endpoint) })
	return f
}

func (f *Family) add(endpoint Endpoint) {
	address := f.canonical(endpoint.Address())
	endpoint.Hash = xxhash.Sum64String(address)
	id, listed := f.byAddress[address]
	if !listed {
		f.byAddress[address] = EndpointID(len(f.Endpoints))
		f.Endpoints = append(f.Endpoints, endpoint)
		return
	}
	if compareEntries(&endpoint, &f.Endpoints[id]) < 0 {
		endpoint, f.Endpoints[id] = f.Endpoints[id], endpoint
	}
	f.Duplicates = append(f.Duplicates, Duplicate{Endpoint: endpoint, Of: id})
}

// compareEntries orders two entries for one address: the healthier first, then by facts that ignore input order.
func compareEntries(a, b *Endpoint) int {
	if order := cmp.Or(
		cmp.Compare(a.Health, b.Health),
		cmp.Compare(len(b.Slice.Ports), len(a.Slice.Ports)),
		cmp.Compare(a.Slice.Name, b.Slice.Name),
		cmp.Compare(a.Address(), b.Address()),
	); order != 0 {
		return order
	}
	return cmp.Compare(a.Source.String(), b.Source.String()) // This is slow, and needed only if one slice repeats an address.
}

// Find returns the endpoint that has address.
func (f *Family) Find(address string) (EndpointID, bool) {
	id, found := f.byAddress[f.canonical(address)]
	return id, found
}

// StoredHints lists the hints that the endpoints carry now, by EndpointID.
func (f *Family) StoredHints() []*discoveryv1.EndpointHints {
	hints := make([]*discoveryv1.EndpointHints, len(f.Endpoints))
	for i := range f.Endpoints {
		hints[i] = f.Endpoints[i].Source.Hints
	}
	return hints
}

// canonical gives every spelling of an IPv6 address the same text.
func (f *Family) canonical(address string) string {
	if f.AddressType == discoveryv1.AddressTypeIPv6 {
		if parsed, err := netip.ParseAddr(address); err == nil {
			return parsed.String()
		}
	}
	return address
}
