// Package survey draws seeded clusters and measures what hints keep local in them, beside the most that any router could.
package survey

import (
	"fmt"
	"math/rand/v2"
	"net/netip"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/topology"
	"toporoute.io/toporoute/test/build"
)

// Cluster is some nodes, one Service's endpoints, and the key list that governs it.
type Cluster struct {
	Keys      []string
	Nodes     []*corev1.Node
	Endpoints []discoveryv1.Endpoint

	addresses uint32
}

// Zoned returns a cluster under [zone, "*"] with these numbers of nodes and pods in each zone.
// The pods are dealt round their zone's nodes.
func Zoned(nodes, pods []int) *Cluster {
	c := &Cluster{Keys: []string{build.Zone, build.Any}}
	for zone := range nodes {
		first := len(c.Nodes)
		for range nodes[zone] {
			c.AddNode(zone, 0)
		}
		for pod := range pods[zone] {
			c.AddPod(c.Nodes[first+pod%nodes[zone]])
		}
	}
	return c
}

// AddNode adds a node to a rack of a zone. Every two zones make a region.
func (c *Cluster) AddNode(zone, rack int) *corev1.Node {
	node := build.Node(fmt.Sprintf("node-%04d", len(c.Nodes))).Rack(fmt.Sprintf("rack-%d-%d", zone, rack)).
		Zone(fmt.Sprint("zone-", zone)).Region(fmt.Sprint("region-", zone/2)).Obj()
	c.Nodes = append(c.Nodes, node)
	return node
}

// AddPod adds a ready endpoint, with an address that the cluster has not used before.
func (c *Cluster) AddPod(node *corev1.Node) {
	c.addresses++
	address := netip.AddrFrom4([4]byte{10, byte(c.addresses >> 16), byte(c.addresses >> 8), byte(c.addresses)})
	c.Endpoints = append(c.Endpoints, build.Endpoint(address.String()).On(node).Obj())
}

// Slice returns a copy of the endpoints in one slice.
func (c *Cluster) Slice() *discoveryv1.EndpointSlice {
	slice := build.Slice("shop", "cart-1", "cart").Obj()
	slice.Endpoints = c.Endpoints
	return slice.DeepCopy()
}

// Rule indexes the cluster, which must have an endpoint. EndpointIDs are positions in Endpoints.
func (c *Cluster) Rule() *topology.Rule { return c.ruleOn(topology.NewIndex(c.Nodes)) }

// RuleUnder is Rule while some drains are in force.
func (c *Cluster) RuleUnder(drains ...*v1alpha1.TrafficDrain) *topology.Rule {
	return c.ruleOn(topology.NewIndex(c.Nodes).WithDrains(drains, time.Now()))
}

func (c *Cluster) ruleOn(index *topology.Index) *topology.Rule {
	return topology.NewRule(index, c.Keys, topology.Collect(index, []*discoveryv1.EndpointSlice{c.Slice()})[0])
}

// Range is the whole numbers from Min to Max.
type Range struct{ Min, Max int }

func (r Range) String() string { return fmt.Sprintf("%d to %d", r.Min, r.Max) }

func (r Range) draw(random *rand.Rand) int { return r.Min + random.IntN(r.Max-r.Min+1) }

// Shape describes random clusters of three zones.
type Shape struct {
	// Racks is per zone. If it is zero the list is [zone, "*"], and otherwise [rack, zone, "*"].
	Racks Range
	// Nodes and Pods are per rack, or per zone if there are no racks. Pods are dealt round those nodes.
	Nodes, Pods Range
}

// Draw returns the cluster that a seed stands for. It has at least one pod.
func (s Shape) Draw(seed int) *Cluster {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	for {
		c := &Cluster{Keys: []string{build.Zone, build.Any}}
		if s.Racks.Max > 0 {
			c.Keys = []string{build.Rack, build.Zone, build.Any}
		}
		for zone := range 3 {
			for rack := range max(1, s.Racks.draw(random)) {
				first, nodes := len(c.Nodes), s.Nodes.draw(random)
				for range nodes {
					c.AddNode(zone, rack)
				}
				for pod := range s.Pods.draw(random) {
					c.AddPod(c.Nodes[first+pod%nodes])
				}
			}
		}
		if len(c.Endpoints) > 0 {
			return c
		}
	}
}

// The shapes that the project states targets for.
var (
	FewPods  = Shape{Nodes: Range{1, 10}, Pods: Range{0, 5}}
	ManyPods = Shape{Nodes: Range{1, 10}, Pods: Range{0, 100}}
	Racks    = Shape{Racks: Range{2, 4}, Nodes: Range{1, 6}, Pods: Range{0, 4}}
	Large    = Shape{Nodes: Range{100, 1000}, Pods: Range{0, 1000}}
)

// Lopsided returns a cluster under [host, rack, zone, region, "*"], with racks of 20 nodes dealt round zones.
// Pods land on random nodes, but those of the first zone get only a third of their share.
func Lopsided(nodes, zones, pods int) *Cluster {
	c := &Cluster{Keys: []string{build.Host, build.Rack, build.Zone, build.Region, build.Any}}
	for node := range nodes {
		c.AddNode(node/rackSize%zones, node/rackSize)
	}
	for random := rand.New(rand.NewPCG(uint64(pods), 0)); len(c.Endpoints) < pods; {
		if node := random.IntN(nodes); node/rackSize%zones > 0 || random.IntN(3) == 0 {
			c.AddPod(c.Nodes[node])
		}
	}
	return c
}

const rackSize = 20

// Racked returns a cluster of one region, with racks of 40 nodes dealt round three zones, and pods on random nodes.
// An endpoint shares the bytes of its node's name, as it does in the manager's cache.
func Racked(nodes, pods int, keys ...string) *Cluster {
	c, random := &Cluster{Keys: keys}, rand.New(rand.NewPCG(1, 1))
	for i := range nodes {
		rack := i / 40
		c.Nodes = append(c.Nodes, build.Node(fmt.Sprintf("worker-%05d.example.internal", i)).
			Rack(fmt.Sprint("rack-", rack)).Zone(fmt.Sprint("east-", rack%3)).Region("east").Obj())
	}
	for i := range pods {
		c.Endpoints = append(c.Endpoints, build.Endpoint(fmt.Sprintf("10.244.%d.%d", i/250, 1+i%250)).On(c.Nodes[random.IntN(nodes)]).Obj())
	}
	return c
}
