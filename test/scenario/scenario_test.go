package scenario_test

import (
	"context"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

func TestScenario(t *testing.T) { suite.Run(t, "Scenario") }

// Other suites wait for these checks to pass, which proves nothing unless they can fail.
// No controller runs here, so each spec writes every object that a check reads.
var _ = Describe("The check of routes", Ordered, ContinueOnFailure, func() {
	var c *cluster.Cluster
	a1, b1 := build.Node("a1").Zone("a").Obj(), build.Node("b1").Zone("b").Obj()
	inA := func() *build.EndpointBuilder { return build.Endpoint("10.244.0.1").On(a1) }
	inB := func() *build.EndpointBuilder { return build.Endpoint("10.244.0.2").On(b1) }
	list := func(endpoints ...*build.EndpointBuilder) []*build.EndpointBuilder { return endpoints }
	ownedBy := func(service *corev1.Service) []metav1.OwnerReference {
		return []metav1.OwnerReference{*metav1.NewControllerRef(service, corev1.SchemeGroupVersion.WithKind("Service"))}
	}

	BeforeAll(func(ctx context.Context) {
		c = suite.StartCluster(ctx, cluster.Options{NoControllers: true, NoAudit: true})
		Expect(c.Create(ctx, a1, b1)).To(Succeed())
	})

	DescribeTable("in place", func(ctx context.Context, endpoints []*build.EndpointBuilder, outcome OmegaMatcher) {
		cart := suite.Must(scenario.Deploy(ctx, c, scenario.Spec{Endpoints: endpoints}))
		Expect(cart.CheckRoutes(ctx, v1alpha1.ModeInPlace, build.Zone, build.Any)).To(outcome)
	},
		Entry("passes the right hints", list(inA().ForZones("a"), inB().ForZones("b")), Succeed()),
		Entry("fails with no endpoint", list(), MatchError(ContainSubstring("no ready endpoint"))),
		Entry("fails with none that is ready", list(inA().Ready(false)), MatchError(ContainSubstring("no ready endpoint"))),
		Entry("fails with no hints", list(inA(), inB()), MatchError(ContainSubstring("node a1 uses"))),
		Entry("fails with an address twice", list(inA(), inA()), MatchError(ContainSubstring("twice"))),
	)

	DescribeTable("in a mirror", func(ctx context.Context, endpoints []*build.EndpointBuilder, owned bool, outcome OmegaMatcher) {
		cart := suite.Must(scenario.Deploy(ctx, c, scenario.Spec{Endpoints: list(inA(), inB())}))
		mirror := build.Service(cart.Namespace, cart.MirrorName).NoSelector().Obj()
		mirror.OwnerReferences = ownedBy(cart.Service)
		Expect(c.Create(ctx, mirror)).To(Succeed())
		slice := build.Slice(cart.Namespace, "mirrored", mirror.Name).Label(v1alpha1.LabelMirrorOf, cart.Name).Endpoints(endpoints...).Obj()
		if owned {
			slice.OwnerReferences = ownedBy(mirror)
		}
		Expect(c.Create(ctx, slice)).To(Succeed())
		Expect(cart.CheckRoutes(ctx, v1alpha1.ModeMirror, build.Zone, build.Any)).To(outcome)
	},
		Entry("passes the right hints", list(inA().ForZones("a"), inB().ForZones("b")), true, Succeed()),
		Entry("fails with the wrong hints", list(inA().ForZones("b"), inB().ForZones("a")), true, MatchError(ContainSubstring("node a1 uses"))),
		Entry("fails with an endpoint lost", list(inA()), true, MatchError(scenario.ErrStaleMirror)),
		Entry("fails with one too many", list(inA(), inB(), build.Endpoint("10.244.0.3")), true, MatchError(scenario.ErrStaleMirror)),
		Entry("fails with an orphan", list(inA().ForZones("a"), inB().ForZones("b")), false, MatchError(ContainSubstring("orphan"))),
	)

	It("fails while a pod is not listed", func(ctx context.Context) {
		cart := suite.Must(scenario.Deploy(ctx, c, scenario.Spec{Nodes: []string{"a1"}}))
		Expect(cart.CheckRouted(ctx)).To(MatchError(ContainSubstring("behind on pod cart-1")))
	})
})
