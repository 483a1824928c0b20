package topology

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/topology/listkey"
)

// Domain is the nodes that share one value of one label key, such as a zone or a rack.
// It is a position in that key's Domains, which are in the order of their names.
type Domain int32

// NoDomain stands for a missing or empty label, which matches nothing.
const NoDomain Domain = -1

// Domains divides a cluster's nodes by their value of one label key.
type Domains struct {
	names  []string
	byName map[string]Domain
	nodes  [][]NodeID
	// ofNode is by NodeID, and ofZone by the zone's Domain.
	ofNode, ofZone []Domain
	// splitsZones is whether two nodes of one zone, or two with none, differ under the key.
	splitsZones bool
	// cells divides the nodes by zone and domain.
	cells func() *Classes
	// within holds what Index.Within has made.
	within map[Domain]*Index
}

func (x *Index) divide(key string) *Domains {
	d := &Domains{byName: map[string]Domain{}, ofNode: make([]Domain, x.Len()), within: map[Domain]*Index{}}
	label := func(node *Node) string { return listkey.CallerValue(key, node.Labels) }
	if key == v1alpha1.AnyKey {
		d.byName[key] = NoDomain // Even with no nodes, "*" matches every endpoint.
	}
	for i := range x.nodes {
		if name := label(&x.nodes[i]); name != "" {
			d.byName[name] = NoDomain
		}
	}
	d.names = slices.Sorted(maps.Keys(d.byName))
	for i, name := range d.names {
		d.byName[name] = Domain(i)
	}
	d.nodes = make([][]NodeID, len(d.names))
	for i := range x.nodes {
		domain := d.Find(label(&x.nodes[i]))
		if d.ofNode[i] = domain; domain != NoDomain {
			d.nodes[domain] = append(d.nodes[domain], NodeID(i))
		}
	}
	d.cells = sync.OnceValue(func() *Classes { return x.Classes(slices.Values(d.nodes)) })
	d.locateZones(cmp.Or(x.zones, d)) // The zones are divided first.
	return d
}

// named returns a lone domain under another name. It shares the rest, since tenants can name as many values as there are nodes.
func (d *Domains) named(name string) *Domains {
	renamed := *d
	renamed.names, renamed.byName = []string{name}, map[string]Domain{name: 0}
	return &renamed
}

// locateZones records, for each zone, the domain that holds all its nodes.
func (d *Domains) locateZones(zones *Domains) {
	d.ofZone = make([]Domain, zones.Len())
	for zone, nodes := range zones.nodes {
		domain := d.Of(nodes[0])
		if slices.ContainsFunc(nodes, func(node NodeID) bool { return d.Of(node) != domain }) {
			domain, d.splitsZones = NoDomain, true
		}
		d.ofZone[zone] = domain
	}
	if first := slices.Index(zones.ofNode, NoDomain); first >= 0 {
		for node, zone := range zones.ofNode {
			d.splitsZones = d.splitsZones || zone == NoDomain && d.ofNode[node] != d.ofNode[first]
		}
	}
}

// Len counts the domains.
func (d *Domains) Len() int { return len(d.names) }

// Of returns a node's domain. It is NoDomain if the node lacks the label, or is NoNode.
func (d *Domains) Of(node NodeID) Domain {
	if node == NoNode {
		return NoDomain
	}
	return d.ofNode[node]
}

// Sum adds up a demand over each domain's nodes.
func (d *Domains) Sum(demand Demand) Demand {
	sums := make(Demand, d.Len())
	for node, weight := range demand {
		if domain := d.ofNode[node]; domain != NoDomain {
			sums[domain] += weight
		}
	}
	return sums
}

// OfZone returns the domain that holds every node of a zone, or NoDomain.
func (d *Domains) OfZone(zone Domain) Domain { return d.ofZone[zone] }

// Name returns a domain's label value, or "" for NoDomain.
func (d *Domains) Name(domain Domain) string {
	if domain == NoDomain {
		return ""
	}
	return d.names[domain]
}

// Find returns the domain with a label value, or NoDomain if no node has it.
func (d *Domains) Find(name string) Domain {
	if domain, ok := d.byName[name]; ok {
		return domain
	}
	return NoDomain
}

// Nodes lists a domain's nodes, or none for NoDomain. Callers must not change it.
func (d *Domains) Nodes(domain Domain) []NodeID {
	if domain == NoDomain {
		return nil
	}
	return d.nodes[domain]
}
