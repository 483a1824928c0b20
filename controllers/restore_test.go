package controllers_test

import (
	"context"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/view"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/suite"
)

var _ = Describe("A restored mirror", func() {
	var (
		h              *harness
		source, copied *corev1.Service
	)
	listed := func(ctx context.Context) (addresses []string) {
		for _, endpoint := range suite.Must(api.Endpoints(ctx, h.key.Namespace, copied.Name, corev1.IPv4Protocol)) {
			addresses = append(addresses, endpoint.Addresses...)
		}
		return addresses
	}
	// settle syncs past any cooldown, and leaves the clock well within the grace.
	settle := func(ctx context.Context) (last step) {
		for range 3 {
			h.clock.Step(5 * time.Second)
			last = h.sync(ctx)
		}
		return last
	}
	own := []string{"10.244.0.1", "10.244.0.2", "10.244.0.3"}

	BeforeEach(func(ctx context.Context) {
		h = newHarness(ctx, v1alpha1.ModeMirror)
		source = build.Service(h.key.Namespace, "cart").Obj()
		copied = build.Service(h.key.Namespace, "cart-topology").NoSelector().Label(v1alpha1.LabelMirrorOf, "cart").Label("team", "web").
			Annotation(corev1.AnnotationTopologyMode, v1alpha1.TopologyModeHints).Obj()
		Expect(api.Create(ctx, copied, build.Slice(h.key.Namespace, "cart-topology-ipv4-0", copied.Name).ManagedBy(v1alpha1.ManagedBy).
			Label(v1alpha1.LabelMirrorOf, "cart").Endpoints(build.Endpoint("10.244.9.9")).Obj())).To(Succeed())
	})

	It("waits for its source and then its policy, with no old address, and is then adopted", func(ctx context.Context) {
		Expect(api.Client.Delete(ctx, source.DeepCopy())).To(Succeed())
		Expect(api.Client.Delete(ctx, h.policy().Obj())).To(Succeed())
		settle(ctx)
		Expect(listed(ctx)).To(BeEmpty())
		Expect(view.New(view.Input{Objects: h.cache.objects}).Plan(h.key).Mirror.Wanted).NotTo(BeNil(), "the plugin expects it to stay too")

		Expect(api.Create(ctx, source)).To(Succeed())
		settle(ctx)
		Expect(listed(ctx)).To(ConsistOf(own))

		Expect(api.Create(ctx, h.policy().Obj())).To(Succeed())
		Expect(settle(ctx).RequeueAfter).To(BeZero())
		Expect(h.cache.Service(routing.MirrorKey(h.key))).To(And(HaveField("UID", copied.UID),
			HaveField("Labels", HaveKey("team")), HaveField("OwnerReferences", ConsistOf(HaveField("UID", source.UID)))))
	})

	DescribeTable("is deleted when the grace ends",
		func(ctx context.Context, missing func() client.Object) {
			Expect(api.Client.Delete(ctx, missing())).To(Succeed())
			wait := settle(ctx).RequeueAfter
			Expect(h.clock.Now().Add(wait)).To(BeTemporally("==", copied.CreationTimestamp.Add(policy.RestoreGrace)))
			h.clock.Step(wait)
			h.converge(ctx)
			Expect(h.cache.Service(routing.MirrorKey(h.key))).To(BeNil())
			Expect(listed(ctx)).To(BeEmpty())
		},
		Entry("if its source never comes", func() client.Object { return source }),
		Entry("if its policy never comes", func() client.Object { return h.policy().Obj() }),
	)

	It("takes nothing from restored copies of the built-in controller's slices", func(ctx context.Context) {
		builtIn := func(name string, endpoint *build.EndpointBuilder) *discoveryv1.EndpointSlice {
			return build.Slice(h.key.Namespace, name, "cart").ManagedBy(build.BuiltInController).Endpoints(endpoint).Obj()
		}
		Expect(api.Create(ctx, builtIn("cart-old", build.Endpoint("10.244.9.8").Pod("elsewhere", "cart-1")))).To(Succeed())
		settle(ctx)
		Expect(listed(ctx)).To(ConsistOf(own), "slices with no owner are all that the source has so far")

		Expect(api.Refresh(ctx, source)).To(Succeed())
		current := builtIn("cart-new", build.Endpoint("10.244.1.1"))
		current.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(source, corev1.SchemeGroupVersion.WithKind("Service"))}
		Expect(api.Create(ctx, current)).To(Succeed())
		settle(ctx)
		Expect(listed(ctx)).To(ConsistOf("10.244.1.1"))
	})
})
