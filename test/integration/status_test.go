package integration_test

import (
	"context"
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
)

func governedBy(name string) OmegaMatcher {
	return HaveField("Annotations", HaveKeyWithValue(v1alpha1.AnnotationPolicy, name))
}

var _ = Describe("Conflicts", func() {
	It("go to the policy that names the Service, then to the older, and pass on when it is deleted", func(ctx context.Context) {
		create(ctx, build.Service(ns, "cart").Label("tier", "backend").Obj())
		oldest := govern(ctx, build.Policy(ns, "z-oldest").Select("tier", "backend"))
		time.Sleep(time.Until(oldest.CreationTimestamp.Add(time.Second))) // Ages are whole seconds.
		newer := govern(ctx, build.Policy(ns, "a-newer").SelectAll())
		Expect(service(ctx, "cart")()).To(governedBy("z-oldest"))
		Expect(newer.Status.Services).To(ConsistOf(problem("cart", v1alpha1.ReasonConflict, "z-oldest has precedence: it is older")))
		Expect(newer.Status.GovernedServices).To(BeZero())

		naming := govern(ctx, nearby())
		Expect(service(ctx, "cart")()).To(governedBy("nearby"))
		Eventually(listed(ctx, oldest)).Should(ConsistOf(problem("cart", v1alpha1.ReasonConflict, "it names the Service")))

		mirror := service(ctx, "cart-topology")()
		remove(ctx, naming)
		remove(ctx, oldest)
		Eventually(service(ctx, "cart")).Should(governedBy("a-newer"))
		Eventually(listed(ctx, newer)).Should(ConsistOf(HaveField("Call", "cart-topology")))
		Expect(service(ctx, "cart-topology")().UID).To(Equal(mirror.UID), "the mirror outlasts the handovers")
	})

	It("go to a Service's own annotations over any policy", func(ctx context.Context) {
		source, _ := cart(ctx, on(a1, 1), on(a3, 2), on(b1, 3))
		policy := govern(ctx, nearby().Keys(build.Any))
		change(ctx, source, func() { source.Annotations[v1alpha1.AnnotationTopologyKeys] = zoneKeys })
		awaitRouting(ctx, v1alpha1.ModeMirror, build.Zone, build.Any)
		change(ctx, source, func() { source.Annotations[v1alpha1.AnnotationMode] = "None" })
		Expect(source.Annotations).To(HaveLen(2))
		Eventually(service(ctx, "cart-topology")).Should(BeNil())
		Eventually(listed(ctx, policy)).Should(ConsistOf(problem("cart", v1alpha1.ReasonSkipped, "exempt")))
	})
})

var _ = Describe("A policy's status", func() {
	It("follows Services into and out of its selector, lists the worst first, and stays bounded", func(ctx context.Context) {
		create(ctx, build.Service(ns, "headless").Headless().Label("tier", "x").Obj(), build.Service(ns, "alias").ExternalName("example.com").Obj())
		policy := govern(ctx, build.Policy(ns, "nearby").Select("tier", "x").Services("absent", "alias"))
		Expect(policy.Status.Services).To(HaveExactElements(problem("absent", v1alpha1.ReasonServiceNotFound, ""),
			problem("alias", v1alpha1.ReasonSkipped, "ExternalName"), problem("headless", v1alpha1.ReasonSkipped, "headless")))
		awaitCondition(ctx, policy, v1alpha1.ConditionReady, metav1.ConditionTrue, v1alpha1.ReasonNoServices)

		var last *corev1.Service
		for i := range 25 {
			last = build.Service(ns, fmt.Sprint("a", i)).NoSelector().Label("tier", "x").Obj()
			create(ctx, last)
		}
		ready := func() int32 {
			awaitCondition(ctx, policy, v1alpha1.ConditionReady, metav1.ConditionTrue)
			return policy.Status.ReadyServices
		}
		Eventually(ready).Should(BeEquivalentTo(25))
		Expect(policy.Status.Services).To(HaveLen(v1alpha1.MaxListedServices))
		Expect(policy.Status.Services[0].Name).To(Equal("absent"))
		change(ctx, last, func() { last.Labels = nil })
		Eventually(ready).Should(BeEquivalentTo(24))
		Expect(service(ctx, last.Name+"-topology")()).To(BeNil())
	})

	It("counts the nodes that the cap of 8 narrows and widens", func(ctx context.Context) {
		needNodeHints()
		var rack []*corev1.Node
		for i := range 20 {
			rack = append(rack, node(fmt.Sprint("wide-", i), "a", "wide"))
			create(ctx, rack[i])
			DeferCleanup(remove, rack[i])
		}
		_, slice := cart(ctx, on(rack[0], 1), on(rack[1], 2), on(a1, 3))
		policy := govern(ctx, nearby().Keys(rackList...))
		Eventually(listed(ctx, policy)).Should(ConsistOf(And(HaveField("WidenedNodes", int32(4)), HaveField("NarrowedNodes", int32(16)))))
		Expect(awaitCondition(ctx, policy, v1alpha1.ConditionExact, metav1.ConditionFalse, v1alpha1.ReasonHintLimit).Message).To(
			MatchRegexp(`Service cart: .* node wide-\d+ uses 3 instead of the 2 ready in example.com/rack=wide`))
		change(ctx, slice, func() { slice.Endpoints = append(slice.Endpoints, on(rack[2], 4).Obj()) })
		Eventually(listed(ctx, policy)).Should(ConsistOf(And(HaveField("WidenedNodes", BeZero()), HaveField("NarrowedNodes", BeNumerically(">", 0)))))
	})

	It("reports a port that only some endpoints serve", func(ctx context.Context) {
		needNodeHints()
		// Node a2 wants its own pod, which lacks the port. For that port it should use its rack, but gets its whole zone.
		cart(ctx, on(a2, 1))
		create(ctx, build.Slice(ns, "cart-2", "cart").Port("admin", corev1.ProtocolTCP, 9000).Endpoints(on(a1, 2), on(a3, 3)).Obj())
		policy := govern(ctx, nearby().Keys(build.Host, build.Rack, build.Zone, build.Any))
		awaitRouting(ctx, v1alpha1.ModeMirror, build.Host, build.Rack, build.Zone, build.Any)
		Expect(awaitCondition(ctx, policy, v1alpha1.ConditionExact, metav1.ConditionFalse, v1alpha1.ReasonPartialPort).Message).To(ContainSubstring(`port "admin"`))
	})

	It("says when Native mode cannot express the list", func(ctx context.Context) {
		needNodeHints()
		podsOn(ctx, build.Service(ns, "cart"), "a1", "a3", "b1")
		policy := govern(ctx, nearby().Mode(v1alpha1.ModeNative))
		awaitCondition(ctx, policy, v1alpha1.ConditionExact, metav1.ConditionTrue)
		Expect(policy.Status.Services).To(ConsistOf(HaveField("Call", "cart")))
		Expect(service(ctx, "cart-topology")()).To(BeNil())
		change(ctx, policy, func() { policy.Spec.TopologyKeys = nearby().Keys(rackList...).Obj().Spec.TopologyKeys })
		awaitCondition(ctx, policy, v1alpha1.ConditionExact, metav1.ConditionFalse, v1alpha1.ReasonNativeOnly)
	})
})
