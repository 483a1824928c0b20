package plan_test

import (
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/plan"
	"toporoute.io/toporoute/internal/plugin/view"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/test/build"
)

func TestHintsDoNotSteerAHeadlessService(t *testing.T) {
	a, b := build.Node("a").Zone("a").Obj(), build.Node("b").Zone("b").Obj()
	slice := build.Slice("shop", "db-1", "db").ManagedBy(build.BuiltInController).
		Endpoints(build.Endpoint("10.0.0.1").On(a).ForZones("a"), build.Endpoint("10.0.0.2").On(b).ForZones("b"))
	s := plan.Preview(view.Input{Objects: routing.Objects{
		Nodes: []*corev1.Node{a, b}, Slices: []*discoveryv1.EndpointSlice{slice.Obj()}, Features: policy.AllFeatures,
		Services: []*corev1.Service{build.Service("shop", "db").Headless().TrafficDistribution("PreferSameZone").Obj()},
		Policies: []*v1alpha1.TopologyRoutingPolicy{build.Policy("shop", "zones").Services("db").Mode(v1alpha1.ModePerDomain).Obj()},
	}}, plan.Options{}).Services[0]

	g := NewWithT(t)
	g.Expect(s.CallsNow().CrossZone).To(HaveValue(Equal(0.5)))
	g.Expect(s.CallsAfter().CrossZone).To(HaveValue(BeZero()))
}
