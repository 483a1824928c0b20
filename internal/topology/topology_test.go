package topology_test

import (
	"fmt"
	"slices"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"toporoute.io/toporoute/internal/topology"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/random"
)

func members(rule *topology.Rule, group topology.Group, found bool) (addresses []string) {
	if !found {
		return nil
	}
	for _, e := range rule.Members(group) {
		addresses = append(addresses, rule.Family.Endpoints[e].Address())
	}
	slices.Sort(addresses)
	return addresses
}

func TestTheRuleAgreesWithAPlainStatementOfIt(t *testing.T) {
	for seed := range 300 {
		c := random.Draw(seed, 20, 4)
		nodes := topology.NewIndex(c.Nodes)
		rule := topology.NewRule(nodes, c.Keys, topology.Collect(nodes, random.Slices(c.Endpoints, 5))[0])
		for _, node := range c.Nodes {
			id := nodes.Find(node.Name)
			group, found := rule.Wanted(id, 0)
			NewWithT(t).Expect(members(rule, group, found)).To(Equal(c.Wanted(c.Keys, node)), "seed %d, %s", seed, node.Name)
			if zone := nodes.Zones().Of(id); zone != topology.NoValue {
				group, found = rule.WantedByZone(zone, 0)
				NewWithT(t).Expect(members(rule, group, found)).To(Equal(c.ZoneWanted(c.Keys, node)), "seed %d, %s", seed, node.Name)
			}
		}
	}
}

func TestAMinimumNeverPushesANodePastUpTo(t *testing.T) {
	zoneless, other := build.Node("a").Rack("r1").Obj(), build.Node("b").Zone("b").Obj()
	nodes := topology.NewIndex([]*corev1.Node{zoneless, other})
	slice := build.Slice("shop", "s", "cart").Endpoints(build.Endpoint("10.0.0.1").On(zoneless), build.Endpoint("10.0.0.2").On(other)).Obj()
	rule := topology.NewRule(nodes, []string{build.Rack, build.Zone, build.Any}, topology.Collect(nodes, []*discoveryv1.EndpointSlice{slice})[0])
	for upTo, want := range [][]string{{"10.0.0.1"}, {"10.0.0.1"}, {"10.0.0.1", "10.0.0.2"}} {
		group, found := rule.WithMinimum(2, topology.Level(upTo)).Wanted(nodes.Find("a"), 0)
		NewWithT(t).Expect(members(rule, group, found)).To(Equal(want), "upTo %d", upTo)
	}
}

func TestAnAddressCountsOnceHoweverItIsSpeltAndItsHealthiestEntryWins(t *testing.T) {
	all := []*discoveryv1.EndpointSlice{
		build.Slice("shop", "a", "cart").IPv6().Endpoints(build.Endpoint("fd00::a").Terminating().Pod("shop", "old")).Obj(),
		build.Slice("shop", "b", "cart").IPv6().Endpoints(build.Endpoint("FD00:0::A").Pod("shop", "new")).Obj(),
		build.Slice("shop", "c", "cart").IPv6().Endpoints(build.Endpoint("fd00::a").Ready(false)).Obj(),
		{AddressType: discoveryv1.AddressTypeFQDN, Endpoints: []discoveryv1.Endpoint{{Addresses: []string{"example.com"}}}},
	}
	for range 2 {
		slices.Reverse(all)
		NewWithT(t).Expect(topology.Collect(topology.NewIndex(nil), all)).To(ConsistOf(
			HaveField("Endpoints", ConsistOf(HaveField("Source.TargetRef.Name", "new")))))
	}
}

// So many texts leave few bits of each hash in the tables, so that some lookups meet another text first.
func TestEveryNodeAndAddressIsFoundAmongMany(t *testing.T) {
	const count = 1 << 17
	nodes, slice := make([]*corev1.Node, count), &discoveryv1.EndpointSlice{AddressType: discoveryv1.AddressTypeIPv4}
	for i := range nodes {
		nodes[i] = &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("n", i)}}
	}
	address := func(i int) string { return fmt.Sprintf("10.%d.%d.%d", i>>16, i>>8&255, i&255) }
	for i := range 2 * count {
		slice.Endpoints = append(slice.Endpoints, discoveryv1.Endpoint{Addresses: []string{address(i)}, NodeName: new(fmt.Sprint("n", i))})
	}
	index := topology.NewIndex(nodes)
	family := topology.Collect(index, []*discoveryv1.EndpointSlice{slice})[0]
	for i := range 4 * count {
		id, found := family.Find(address(i))
		if found != (i < 2*count) || found && int(id) != i {
			t.Fatalf("%s: found %t, as endpoint %d", address(i), found, id)
		}
	}
	for i, endpoint := range family.Endpoints {
		if node := endpoint.Node; (node != topology.NoNode) != (i < count) || i < count && index.Name(node) != *endpoint.Source.NodeName {
			t.Fatalf("%s was taken for node %d", *endpoint.Source.NodeName, node)
		}
	}
	order := family.ByHash()
	for i := range order[1:] {
		if family.Hash(order[i]) >= family.Hash(order[i+1]) {
			t.Fatalf("endpoint %d of %d is out of order", i, len(order))
		}
	}
	if len(order) != 2*count {
		t.Errorf("%d of %d endpoints are in the order", len(order), 2*count)
	}
}
