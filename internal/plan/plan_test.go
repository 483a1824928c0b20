package plan_test

import (
	"fmt"
	"slices"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/internal/plan"
	"toporoute.io/toporoute/internal/topology"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/oracle"
	"toporoute.io/toporoute/test/random"
)

// hinted returns a cluster with the strict plan's hints on its endpoints.
func hinted(c oracle.Cluster, nodeHints bool, keys ...string) oracle.Cluster {
	nodes := topology.NewIndex(c.Nodes)
	family := topology.Collect(nodes, random.Slices(c.Endpoints, 7))[0]
	hints := plan.Hints(topology.NewRule(nodes, keys, family), plan.Options{NodeHints: nodeHints})
	c.Endpoints = slices.Clone(c.Endpoints)
	for i := range c.Endpoints {
		id, _ := family.Find(c.Endpoints[i].Addresses[0])
		c.Endpoints[i].Hints = hints[id]
	}
	return c
}

// rackOf is a rack of nodes with pods dealt round them, and a node with a pod in another rack of the same zone.
func rackOf(nodes, pods int) oracle.Cluster {
	var c oracle.Cluster
	for i := range nodes {
		c.Nodes = append(c.Nodes, build.Node(fmt.Sprint("n", i)).Zone("a").Rack("r1").Obj())
	}
	other := build.Node("other").Zone("a").Rack("r2").Obj()
	c.Endpoints = append(c.Endpoints, build.Endpoint("10.1.0.1").On(other).Obj())
	for i := range pods {
		c.Endpoints = append(c.Endpoints, build.Endpoint(fmt.Sprintf("10.0.%d.%d", i/250, 1+i%250)).On(c.Nodes[i%nodes]).Obj())
	}
	c.Nodes = append(c.Nodes, other)
	return c
}

// zonesOf is two nodes in each of the zones a, b, c and so on, with this many pods on the first.
func zonesOf(pods ...int) oracle.Cluster {
	var c oracle.Cluster
	for z, count := range pods {
		zone := string(rune('a' + z))
		first := build.Node(zone + "1").Zone(zone).Region("east").Obj()
		c.Nodes = append(c.Nodes, first, build.Node(zone+"2").Zone(zone).Region("east").Obj())
		for i := range count {
			c.Endpoints = append(c.Endpoints, build.Endpoint(fmt.Sprintf("10.0.%d.%d", z, i+1)).On(first).Obj())
		}
	}
	return c
}

// rackLoad returns how many of the rack's nodes are widened, and the busiest endpoint's overload from the others.
func rackLoad(c oracle.Cluster) (widened int, overload float64) {
	load, rack := map[string]float64{}, c.Nodes[:len(c.Nodes)-1]
	for _, node := range rack {
		route := c.Route(node)
		if slices.Contains(route, "10.1.0.1") {
			widened++
			continue
		}
		for _, address := range route {
			load[address] += 1 / float64(len(route))
		}
	}
	for _, l := range load {
		overload = max(overload, l*float64(len(c.Endpoints)-1)/float64(len(rack)-widened)-1)
	}
	return widened, overload
}

func TestARackOverTheCapWidensFewNodesAndEvensOutItsLoad(t *testing.T) {
	for _, want := range []struct {
		nodes, pods, widened int
		overload             float64
	}{
		{8, 3, 0, 0}, {9, 1, 1, 0}, {9, 2, 0, 0}, {20, 2, 4, 0}, {20, 3, 0, 0.05}, {24, 3, 0, 0}, {25, 3, 1, 0},
		{40, 40, 0, 0.10}, {20, 100, 0, 0.10}, {200, 30, 0, 0.10}, {300, 300, 0, 0.10},
	} {
		widened, overload := rackLoad(hinted(rackOf(want.nodes, want.pods), true, build.Rack, build.Zone, build.Any))
		if widened != want.widened || overload > want.overload+1e-6 {
			t.Errorf("%+v: got %d widened and an overload of %.3f", want, widened, overload)
		}
	}
}

func TestNoRackSizeLeavesAnEndpointFarOverAnEvenShare(t *testing.T) {
	worst := 0.0
	for nodes := 9; nodes <= 48; nodes += 3 {
		for pods := 1; pods <= 48; pods += 1 + pods/8 {
			widened, overload := rackLoad(hinted(rackOf(nodes, pods), true, build.Rack, build.Any))
			if worst = max(worst, overload); widened != max(0, nodes-plan.MaxHints*pods) || overload > 0.15 {
				t.Errorf("%d nodes and %d pods: %d widened, overload %.3f", nodes, pods, widened, overload)
			}
		}
	}
	t.Logf("worst overload: %.3f", worst)
}

func TestLosingOnePodMovesFewOtherHints(t *testing.T) {
	for _, want := range []struct {
		nodes, pods int
		moved       float64
	}{{8, 20, 0}, {12, 30, 0.05}, {20, 60, 0.15}, {40, 40, 0.50}} {
		c := rackOf(want.nodes, want.pods)
		before, moved := hinted(c, true, build.Rack, build.Zone, build.Any), 0
		for lost := 1; lost <= want.pods; lost++ {
			after := oracle.Cluster{Nodes: c.Nodes, Endpoints: slices.Clone(c.Endpoints)}
			after.Endpoints[lost].Conditions.Ready = new(false)
			for i, endpoint := range hinted(after, true, build.Rack, build.Zone, build.Any).Endpoints {
				if i != lost && endpoint.Hints.String() != before.Endpoints[i].Hints.String() {
					moved++
				}
			}
		}
		share := float64(moved) / float64(want.pods*(want.pods-1))
		if t.Logf("%d nodes, %d pods: %.3f of the other endpoints move", want.nodes, want.pods, share); share > want.moved {
			t.Errorf("%+v: %.3f moved", want, share)
		}
	}
}

func TestANodeWithNoZoneUsesEveryPodAndTheOthersStayInTheirZones(t *testing.T) {
	g, c := NewWithT(t), zonesOf(2, 2, 2)
	c.Nodes = append(c.Nodes, build.Node("bare").Unlabelled().Obj())
	c = hinted(c, true, build.Zone, build.Any)
	g.Expect(c.Route(c.Nodes[6])).To(HaveLen(6))
	for i, node := range c.Nodes[:6] {
		g.Expect(c.Route(node)).To(ConsistOf(fmt.Sprintf("10.0.%d.1", i/2), fmt.Sprintf("10.0.%d.2", i/2)))
	}
}

func TestAZoneWithoutAReadyPodStaysInItsRegion(t *testing.T) {
	g, c := NewWithT(t), zonesOf(2, 2, 1, 1)
	c.Nodes[6].Labels[build.Region], c.Nodes[7].Labels[build.Region] = "west", "west"
	c.Endpoints[4].Conditions.Ready = new(false)
	g.Expect(hinted(c, true, build.Zone, build.Region, build.Any).Route(c.Nodes[4])).To(ConsistOf("10.0.0.1", "10.0.0.2", "10.0.1.1", "10.0.1.2"))
	c.Endpoints[4].Conditions.Ready = new(true)
	g.Expect(hinted(c, true, build.Zone, build.Region, build.Any).Route(c.Nodes[4])).To(ConsistOf("10.0.2.1"))
}

func TestNodesKeepTheirOwnPodWhileOthersRestart(t *testing.T) {
	g := NewWithT(t)
	for down := range 12 {
		var c oracle.Cluster
		for i := range 12 {
			node := build.Node(fmt.Sprint("n", i)).Zone(fmt.Sprint("z", i/4)).Obj()
			c.Nodes, c.Endpoints = append(c.Nodes, node), append(c.Endpoints, build.Endpoint(fmt.Sprint("10.0.0.", i+1)).On(node).Ready(i != down).Obj())
		}
		c = hinted(c, true, build.Host, build.Zone, build.Any)
		for i, node := range c.Nodes {
			if i == down {
				g.Expect(c.Route(node)).To(And(HaveLen(3), Equal(c.Matching(build.Zone, node))))
			} else {
				g.Expect(c.Route(node)).To(Equal(c.Endpoints[i].Addresses))
			}
		}
	}
}

func TestAStartingPodHasHintsAndChangesNoOthers(t *testing.T) {
	g, c := NewWithT(t), zonesOf(2, 2, 2)
	before := hinted(c, true, build.Zone, build.Any)
	c.Endpoints = append(c.Endpoints, build.Endpoint("10.0.0.7").On(c.Nodes[0]).Ready(false).Obj())
	after := hinted(c, true, build.Zone, build.Any)
	g.Expect(after.Endpoints[:6]).To(Equal(before.Endpoints))
	g.Expect(after.Endpoints[6].Hints.ForZones).NotTo(BeEmpty())
}

func TestAZoneWithNoPodsIsNamedOnEveryEndpoint(t *testing.T) {
	for _, endpoint := range hinted(zonesOf(2, 2, 0), true, build.Zone, build.Any).Endpoints {
		NewWithT(t).Expect(endpoint.Hints).To(Equal(&discoveryv1.EndpointHints{ForZones: []discoveryv1.ForZone{{Name: *endpoint.Zone}, {Name: "c"}}}))
	}
}

func TestMoreZonesThanTheCapAllReachTheirPods(t *testing.T) {
	g := NewWithT(t)
	c := hinted(zonesOf(2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0), true, build.Zone, build.Any)
	for _, node := range c.Nodes {
		g.Expect(c.Route(node)).To(Equal(c.Wanted([]string{build.Zone, build.Any}, node)))
	}
	for _, endpoint := range c.Endpoints {
		g.Expect(endpoint.Hints.ForZones).To(HaveLen(plan.MaxHints))
	}
}

func TestAWidenedNodeFallsToItsNextKeyNotToEverything(t *testing.T) {
	c := rackOf(10, 1)
	far := build.Node("far").Zone("a").Obj()
	for _, node := range c.Nodes {
		node.Labels["example.com/row"] = "w1"
	}
	c.Nodes, c.Endpoints = append(c.Nodes, far), append(c.Endpoints, build.Endpoint("10.2.0.1").On(far).Obj())
	c = hinted(c, true, build.Rack, "example.com/row", build.Any)
	nodesByRoute := map[string]int{}
	for _, node := range c.Nodes[:10] {
		nodesByRoute[fmt.Sprint(c.Route(node))]++
	}
	NewWithT(t).Expect(nodesByRoute).To(Equal(map[string]int{"[10.0.0.1]": 8, "[10.1.0.1]": 2}))
}

func TestHintsNameNodesByNameNotByHostnameLabel(t *testing.T) {
	c := zonesOf(1)
	c.Nodes[0].Labels[corev1.LabelHostname] = "other-name"
	c.Endpoints = append(c.Endpoints, build.Endpoint("10.0.0.2").On(c.Nodes[1]).Obj())
	NewWithT(t).Expect(hinted(c, true, build.Host, build.Any).Endpoints[0].Hints.ForNodes).To(Equal([]discoveryv1.ForNode{{Name: "a1"}}))
}
