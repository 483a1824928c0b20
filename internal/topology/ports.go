package topology

import (
	"maps"
	"slices"

	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"toporoute.io/toporoute/api/v1alpha1"
)

// PerPort gathers endpoints as a proxy sees them: by family, and also by port where ports differ.
func PerPort(nodes *Index, all []*discoveryv1.EndpointSlice) []*Family {
	var families []*Family
	for _, family := range Collect(nodes, all) {
		families = append(families, family.ByPort(nodes)...)
	}
	return families
}

// ByPort divides a family as a proxy does. The family itself stands for the ports that each address serves once, if
// there are any. Every other port gets a Family of its own, with an endpoint for each address and port number.
func (f *Family) ByPort(nodes *Index) []*Family {
	if !f.portsDiffer {
		return []*Family{f}
	}
	byPort, numbers := map[string][]*discoveryv1.EndpointSlice{}, portNumbers{}
	for _, slice := range f.slices {
		for _, port := range slice.Ports {
			name := ptr.Deref(port.Name, "")
			byPort[name], numbers[slicePort{slice, name}] = append(byPort[name], slice), ptr.Deref(port.Port, 0)
		}
	}
	uneven := slices.DeleteFunc(slices.Sorted(maps.Keys(byPort)), func(port string) bool {
		return len(byPort[port]) == len(f.slices) && !slices.ContainsFunc(f.Duplicates, func(d Duplicate) bool {
			return numbers.of(&d.Endpoint, port) != numbers.of(&f.Endpoints[d.Of], port)
		})
	})
	var families []*Family
	if len(uneven) < len(byPort) || len(byPort) == 0 {
		families = append(families, f)
	}
	for _, port := range uneven {
		family := collect(nodes, f.AddressType, byPort[port])
		family.Port = &port
		family.separateNumbers(port, numbers)
		family.spareLast()
		families = append(families, family)
	}
	return families
}

// separateNumbers makes an endpoint of each duplicate that gives a port another number.
func (f *Family) separateNumbers(port string, numbers portNumbers) {
	type socket struct {
		address EndpointID
		number  int32
	}
	duplicates, listed := f.Duplicates, map[socket]EndpointID{}
	f.Duplicates = nil
	for _, d := range duplicates {
		first, own := socket{d.Of, numbers.of(&f.Endpoints[d.Of], port)}, socket{d.Of, numbers.of(&d.Endpoint, port)}
		listed[first] = d.Of
		if id, found := listed[own]; found {
			f.Duplicates = append(f.Duplicates, Duplicate{Endpoint: d.Endpoint, Of: id})
			continue
		}
		f.Endpoints[d.Of].PortNumber, d.PortNumber = first.number, own.number
		listed[own], f.Endpoints = EndpointID(len(f.Endpoints)), append(f.Endpoints, d.Endpoint)
	}
}

type slicePort struct {
	slice *discoveryv1.EndpointSlice
	name  string
}

// portNumbers has the number that each slice gives each of its ports.
type portNumbers map[slicePort]int32

func (n portNumbers) of(e *Endpoint, port string) int32 { return n[slicePort{e.Slice, port}] }

// TooManyPorts reports whether a Service's slices differ in so many ports that to follow each apart would pass v1alpha1.MaxProduct.
// Its families are then taken whole, with each address once.
func TooManyPorts(nodes *Index, all []*discoveryv1.EndpointSlice) bool {
	return slices.ContainsFunc(addressTypes, func(addressType discoveryv1.AddressType) bool {
		_, tooMany := comparePorts(nodes, listing(addressType, all))
		return tooMany
	})
}

// comparePorts takes the slices of one family.
func comparePorts(nodes *Index, all []*discoveryv1.EndpointSlice) (differ, tooMany bool) {
	if !slices.ContainsFunc(all, func(slice *discoveryv1.EndpointSlice) bool {
		return !slices.EqualFunc(slice.Ports, all[0].Ports, samePort)
	}) {
		return false, false
	}
	names, size := sets.New[string](), nodes.Len()
	for _, slice := range all {
		size += len(slice.Endpoints)
		for _, port := range slice.Ports {
			names.Insert(ptr.Deref(port.Name, ""))
		}
	}
	return true, names.Len()*size > v1alpha1.MaxProduct
}

func samePort(a, b discoveryv1.EndpointPort) bool {
	return ptr.Equal(a.Name, b.Name) && ptr.Equal(a.Port, b.Port) && ptr.Equal(a.Protocol, b.Protocol) && ptr.Equal(a.AppProtocol, b.AppProtocol)
}
