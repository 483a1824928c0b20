package store

import (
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
