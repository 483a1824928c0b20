package routing_test

import (
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/oracle"
	"toporoute.io/toporoute/test/random"
)

func desire(objects routing.Objects) (*routing.Snapshot, *routing.Desired) {
	objects.Features = policy.AllFeatures
	cluster, source := routing.NewSnapshot(objects), objects.Services[0]
	return cluster, routing.Desire(cluster, routing.KeyOf(source), source, routing.Decide(cluster, source))
}

func TestInPlaceRoutesAsMirrorDoesAndTheWebhookAgreesWithTheLeader(t *testing.T) {
	for seed := range 200 {
		g, c := NewGomega(func(message string, _ ...int) { t.Fatalf("seed %d: %s", seed, message) }), random.Draw(seed, 20, 3)
		objects := routing.Objects{Nodes: c.Nodes, Services: []*corev1.Service{build.Service("shop", "cart").Obj()}, Slices: random.Slices(c.Endpoints, 15)}
		var planned []oracle.Cluster
		for _, mode := range []v1alpha1.Mode{v1alpha1.ModeMirror, v1alpha1.ModeInPlace} {
			objects.Policies = []*v1alpha1.TopologyRoutingPolicy{build.Policy("shop", "p").SelectAll().Keys(c.Keys...).Mode(mode).Obj()}
			cluster, desired := desire(objects)
			_, all := desired.Called(cluster)
			planned = append(planned, oracle.Cluster{Endpoints: oracle.Endpoints(discoveryv1.AddressTypeIPv4, all...)})
			for _, change := range desired.SourceSlices {
				g.Expect(routing.HintSlice(cluster, change.Stored)).To(Equal(change.Wanted))
			}
		}
		g.Expect(objects.Slices).To(Equal(random.Slices(c.Endpoints, 15)), "the input is not changed")
		for _, node := range c.Nodes {
			g.Expect(planned[1].Route(node)).To(Equal(planned[0].Route(node)))
			g.Expect(planned[1].ZoneRoute(node)).To(Equal(planned[0].ZoneRoute(node)))
		}
	}
}

func TestASliceThatTheClusterShowsAlreadyIsCalledOnce(t *testing.T) {
	objects := routing.Objects{
		Services: []*corev1.Service{build.Service("shop", "cart").Obj()},
		Slices:   []*discoveryv1.EndpointSlice{build.Slice("shop", "cart-1", "cart").Endpoints(build.Endpoint("10.0.0.1")).Obj()},
		Policies: []*v1alpha1.TopologyRoutingPolicy{build.Policy("shop", "p").SelectAll().Obj()},
	}
	_, desired := desire(objects)
	created := desired.MirrorSlices[0].Wanted
	objects.Slices = append(objects.Slices, created.DeepCopy())
	_, all := desired.Called(routing.NewSnapshot(objects))
	NewWithT(t).Expect(all).To(ConsistOf(BeIdenticalTo(created)))
}

func TestWhenAnUngovernedServiceKeepsItsMirror(t *testing.T) {
	cart := func() *build.ServiceBuilder { return build.Service("shop", "cart").UID("1") }
	for name, c := range map[string]struct {
		source         *build.ServiceBuilder
		retained, kept bool
	}{
		"released":                         {cart(), false, false},
		"retained":                         {cart(), true, true},
		"retained, but no longer has pods": {cart().ExternalName("example.com"), true, false},
		"asking for an unreadable list":    {cart().Annotation(v1alpha1.AnnotationTopologyKeys, "?"), false, true},
	} {
		stored := mirror.Service(cart().Obj(), nil, mirror.HostOnly, c.retained).Wanted
		cluster, desired := desire(routing.Objects{Services: []*corev1.Service{c.source.Obj(), stored}})
		g := NewWithT(t)
		g.Expect(desired.Mirror.Wanted != nil).To(Equal(c.kept), name)
		g.Expect(c.kept && policy.IsNodeLocal(desired.Mirror.Wanted)).To(BeFalse(), name)
		g.Expect(routing.Release(cluster, routing.KeyOf(c.source.Obj())).Mirror.Verb()).To(Equal(mirror.Delete), name)
	}
}

func TestNoMirrorIsMadeForAServiceThatIsBeingDeleted(t *testing.T) {
	source := build.Service("shop", "cart").Annotation(v1alpha1.AnnotationTopologyKeys, "*").Obj()
	source.DeletionTimestamp = new(metav1.Now())
	_, desired := desire(routing.Objects{Services: []*corev1.Service{source}})
	NewWithT(t).Expect(desired.Mirror.Wanted).To(BeNil())
}
