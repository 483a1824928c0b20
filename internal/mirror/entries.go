package mirror

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"toporoute.io/toporoute/internal/topology"
)

// Planned is one family's endpoints, and what the planner made of them.
type Planned struct {
	*topology.Family
	// Hints is by EndpointID. It is nil for a mirror without hints.
	Hints []*discoveryv1.EndpointHints
	// Coupling returns the group whose hints can change along with an endpoint's, if there is one. It may be nil.
	Coupling func(topology.EndpointID) (topology.Group, bool)
}

// HintsOf returns an endpoint's hints, or nil.
func (p *Planned) HintsOf(id topology.EndpointID) *discoveryv1.EndpointHints {
	if p.Hints == nil {
		return nil
	}
	return p.Hints[id]
}

// portSet is a set of ports. A slice has only one.
type portSet struct {
	key   string
	ports []discoveryv1.EndpointPort
}

// portSets gives equal sets of ports the same pointer.
type portSets map[string]*portSet

func (s portSets) of(ports []discoveryv1.EndpointPort) *portSet {
	sorted := slices.SortedFunc(slices.Values(ports), func(a, b discoveryv1.EndpointPort) int {
		return cmp.Compare(ptr.Deref(a.Name, ""), ptr.Deref(b.Name, ""))
	})
	var key strings.Builder
	for _, port := range sorted {
		fmt.Fprintf(&key, "%v %q;", socketOf(port), ptr.Deref(port.AppProtocol, ""))
	}
	if s[key.String()] == nil {
		s[key.String()] = &portSet{key: key.String(), ports: sorted}
	}
	return s[key.String()]
}

// socket is what makes two entries for one address the same to a proxy.
type socket struct {
	name     string
	protocol corev1.Protocol
	number   int32
}

func socketOf(port discoveryv1.EndpointPort) socket {
	return socket{ptr.Deref(port.Name, ""), ptr.Deref(port.Protocol, corev1.ProtocolTCP), ptr.Deref(port.Port, 0)}
}

// entry is one line of a mirror slice.
type entry struct {
	*topology.Endpoint
	id      topology.EndpointID
	portSet *portSet
	// next is the address's entry for other ports, if it has one.
	next *entry
	// bin is where the entry is listed; formerBin listed its address with other ports.
	bin, formerBin *bin
}

// entriesOf lists what the mirror must hold, the first for each address by EndpointID. No address and port is in it twice.
func entriesOf(family *topology.Family, known portSets) []entry {
	entries := make([]entry, len(family.Endpoints), len(family.Endpoints)+len(family.Duplicates))
	bySlice := map[*discoveryv1.EndpointSlice]*portSet{}
	portsOf := func(slice *discoveryv1.EndpointSlice) *portSet {
		if bySlice[slice] == nil {
			bySlice[slice] = known.of(slice.Ports)
		}
		return bySlice[slice]
	}
	for i := range family.Endpoints {
		entries[i] = entry{Endpoint: &family.Endpoints[i], id: topology.EndpointID(i)}
		if i > 0 && entries[i-1].Slice == entries[i].Slice {
			entries[i].portSet = entries[i-1].portSet
		} else {
			entries[i].portSet = portsOf(entries[i].Slice)
		}
	}
	type addressSocket struct {
		id topology.EndpointID
		socket
	}
	listed, last := sets.New[addressSocket](), map[topology.EndpointID]*entry{}
	// list returns those of some ports that an address did not have yet.
	list := func(id topology.EndpointID, ports []discoveryv1.EndpointPort) []discoveryv1.EndpointPort {
		return slices.DeleteFunc(slices.Clone(ports), func(port discoveryv1.EndpointPort) bool {
			defer listed.Insert(addressSocket{id, socketOf(port)})
			return listed.Has(addressSocket{id, socketOf(port)})
		})
	}
	for i := range family.Duplicates {
		duplicate := &family.Duplicates[i]
		id, first := duplicate.Of, &entries[duplicate.Of]
		if portsOf(duplicate.Slice) == first.portSet {
			continue
		}
		if last[id] == nil {
			last[id] = first
			list(id, first.portSet.ports)
		}
		if unlisted := list(id, duplicate.Slice.Ports); len(unlisted) > 0 {
			entries = append(entries, entry{Endpoint: &duplicate.Endpoint, id: id, portSet: known.of(unlisted)})
			last[id].next = &entries[len(entries)-1]
			last[id] = last[id].next
		}
	}
	return entries
}
