package assess_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/demand"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/test/build"
)

func TestEachNodeCountsByItsWorstFamilyAsInStatus(t *testing.T) {
	a, b := build.Node("a").Zone("a").Obj(), build.Node("b").Zone("b").Obj()
	all := []*discoveryv1.EndpointSlice{
		build.Slice("shop", "v4", "cart").Endpoints(build.Endpoint("10.0.0.1").On(a).ForZones("a", "b"), build.Endpoint("10.0.0.2").On(b).ForZones("b")).Obj(),
		build.Slice("shop", "v6", "cart").IPv6().Endpoints(build.Endpoint("fd00::1").On(a).ForZones("a"), build.Endpoint("fd00::2").On(b).ForZones("a", "b")).Obj(),
	}
	e := assess.Evaluator{Keys: assess.ByZone, Demand: demand.Of(routing.NewSnapshot(routing.Objects{Nodes: []*corev1.Node{a, b}}), types.NamespacedName{Namespace: "shop"}, policy.Demand{})}
	if got := e.Worst(e.Read(build.Service("shop", "cart").Obj(), all)); got.ExactNodes != 0 || got.WidenedNodes != 2 {
		t.Errorf("got %d exact and %d widened, want both widened", got.ExactNodes, got.WidenedNodes)
	}
}
