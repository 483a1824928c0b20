package topology

import (
	"cmp"
	"slices"

	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/utils/ptr"
)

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
	f := &Family{AddressType: addressType, Endpoints: make([]Endpoint, 0, size), hashes: make([]uint64, 0, size), addresses: newHashTable[EndpointID](size)}
	for _, slice := range all {
		if slice.AddressType != addressType {
			continue
		}
		for batch := range slices.Chunk(slice.Endpoints, batchSize) {
			f.addBatch(nodes, slice, batch)
		}
	}
	slices.SortFunc(f.Repeats, func(a, b Repeat) int { return compareEntries(&a.Endpoint, &b.Endpoint) })
	return f
}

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
		f.addresses.put(cell, hash, EndpointID(len(f.Endpoints)))
		f.Endpoints, f.hashes = append(f.Endpoints, endpoint), append(f.hashes, hash)
		return
	}
	if compareEntries(&endpoint, &f.Endpoints[id]) < 0 {
		endpoint, f.Endpoints[id] = f.Endpoints[id], endpoint
	}
	f.Repeats = append(f.Repeats, Repeat{Endpoint: endpoint, Of: id})
}

// compareEntries orders two entries for one address: the healthier first, then by facts that ignore input order.
func compareEntries(a, b *Endpoint) int {
	if order := cmp.Or(
		cmp.Compare(a.sickness(), b.sickness()),
		cmp.Compare(len(b.Slice.Ports), len(a.Slice.Ports)),
		cmp.Compare(a.Slice.Name, b.Slice.Name),
		cmp.Compare(a.Address(), b.Address()),
	); order != 0 {
		return order
	}
	return cmp.Compare(a.Source.String(), b.Source.String()) // This is slow, and needed only if one slice repeats an address.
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
