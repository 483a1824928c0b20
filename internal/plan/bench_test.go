package plan_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/endpointslice/topologycache"

	"toporoute.io/toporoute/internal/plan"
	"toporoute.io/toporoute/internal/topology"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/random"
)

// largeCluster has racks of 40 nodes dealt round three zones, and pods placed at random.
// An endpoint shares the bytes of its node's name, as it does in the manager's cache.
func largeCluster(size, pods int) ([]*corev1.Node, []*discoveryv1.EndpointSlice) {
	r := rand.New(rand.NewPCG(1, 1))
	nodes, endpoints := make([]*corev1.Node, size), make([]discoveryv1.Endpoint, pods)
	for i := range nodes {
		rack := i / 40
		nodes[i] = build.Node(fmt.Sprintf("worker-%05d.example.internal", i)).
			Rack(fmt.Sprint("rack-", rack)).Zone(fmt.Sprint("east-", rack%3)).Region("east").Obj()
	}
	for i := range endpoints {
		endpoints[i] = build.Endpoint(fmt.Sprintf("10.244.%d.%d", i/250, 1+i%250)).On(nodes[r.IntN(size)]).Obj()
	}
	return nodes, random.Slices(endpoints, 100)
}

// besideAddHints times planning, from slices to hints, in turns with Kubernetes' own planner on a copy of the same input.
// Both have read the nodes beforehand, as they have in a controller.
func besideAddHints(b *testing.B, keys []string, options func(*topology.Index) plan.Options) {
	size := 5000
	if testing.Short() {
		size = 200
	}
	nodes, slices := largeCluster(size, size)
	_, copies := largeCluster(size, size)
	index, cache := topology.NewIndex(nodes), topologycache.NewTopologyCache()
	cache.SetNodes(logr.Discard(), nodes)
	chosen := options(index)
	for _, key := range keys {
		index.Domains(key)
	}

	// Each runs several times in a turn, so that each pays for its own garbage.
	const turn = 20
	var ours, peer time.Duration
	for b.Loop() {
		start := time.Now()
		for range turn {
			family := topology.Collect(index, slices)[0]
			if plan.Hints(topology.NewRule(index, keys, family), chosen)[0] == nil {
				b.Fatal("no hints")
			}
		}
		ours, start = ours+time.Since(start), time.Now()
		for range turn {
			cache.AddHints(logr.Discard(), &topologycache.SliceInfo{ServiceKey: "shop/cart", AddressType: discoveryv1.AddressTypeIPv4, ToUpdate: copies})
			if copies[0].Endpoints[0].Hints == nil {
				b.Fatal("the peer gave up")
			}
		}
		peer += time.Since(start)
	}
	b.ReportMetric(float64(ours)/float64(b.N*turn), "ns/op")
	b.ReportMetric(float64(peer)/float64(b.N*turn), "AddHints-ns/op")
	b.ReportMetric(float64(ours)/float64(peer), "x-AddHints")
}

func BenchmarkPlan(b *testing.B) {
	strict := func(*topology.Index) plan.Options { return plan.Options{NodeHints: true} }
	b.Run("zone", func(b *testing.B) { besideAddHints(b, []string{build.Zone, build.Any}, strict) })
	b.Run("rack,zone", func(b *testing.B) { besideAddHints(b, []string{build.Rack, build.Zone, build.Any}, strict) })
	b.Run("host,rack,zone,region", func(b *testing.B) {
		besideAddHints(b, []string{build.Host, build.Rack, build.Zone, build.Region, build.Any}, strict)
	})
}
