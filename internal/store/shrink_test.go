package store

import (
	"fmt"
	"runtime"
	"testing"

	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"toporoute.io/toporoute/test/build"
)

func TestSharingMemoryChangesNoEndpoint(t *testing.T) {
	at := func(pod string) *build.EndpointBuilder { return build.Endpoint("10.244.0.1").Pod("shop", pod) }
	var whole, cached []*discoveryv1.EndpointSlice
	for _, endpoint := range []*build.EndpointBuilder{
		at("old").ForZones("a"), at("old").ForZones("a").ForNodes("a1", "a2"), at("new").ForZones("a").ForNodes("a1", "a2"),
		at("new").ForZones("a", "a1", "a2"), at("new").ForZones("a", "b"), at("old").ForNodes("a1"), at("new"),
	} {
		slice := build.Slice("shop", "cart-1", "cart").Endpoints(endpoint).Obj()
		whole, cached = append(whole, slice.DeepCopy()), append(cached, slice)
		shrink(slice)
		shrink(slice)
	}
	if !equality.Semantic.DeepEqual(whole, cached) {
		t.Errorf("got %v, want %v", cached, whole)
	}
	if source, mirrored := cached[0].Endpoints[0], cached[1].Endpoints[0]; source.TargetRef != mirrored.TargetRef {
		t.Error("two entries for one pod each hold a targetRef")
	}
	if cached[1].Endpoints[0].Hints != cached[2].Endpoints[0].Hints {
		t.Error("equal hints are held twice")
	}
}

// BenchmarkCachedSlices reports the heap that 50,000 endpoints on 5,000 nodes take, with their mirrors' hints for racks of 8 nodes.
func BenchmarkCachedSlices(b *testing.B) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / (1 << 20)
	}
	for b.Loop() {
		common = pool{}
		before, cached := heap(), make([]*discoveryv1.EndpointSlice, 4000)
		for i := range cached {
			service, mirrored := i/2, i%2 == 1
			slice := build.Slice(fmt.Sprint("team-", service/10), fmt.Sprint("slice-", i), fmt.Sprint("service-", service))
			for pod := service * 25; pod < (service+1)*25; pod++ {
				node := pod * 7919 % 5000
				endpoint := build.Endpoint(fmt.Sprintf("10.1.%d.%d", pod/256, pod%256)).Pod(fmt.Sprint("team-", service/10), fmt.Sprint("pod-", pod)).
					NodeName(fmt.Sprint("node-", node)).Zone(fmt.Sprint("zone-", node/8%3)).ForZones(fmt.Sprint("zone-", node/8%3))
				for n := node / 8 * 8; mirrored && n < node/8*8+8; n++ {
					endpoint.ForNodes(fmt.Sprint("node-", n))
				}
				slice.Endpoints(endpoint)
			}
			cached[i] = slice.Obj()
			shrink(cached[i])
		}
		b.ReportMetric(heap()-before, "MiB")
		runtime.KeepAlive(cached)
	}
}
