package integration_test

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
)

func balance(locality, overload OmegaMatcher) OmegaMatcher {
	return ConsistOf(And(HaveField("LocalityPercent", HaveValue(locality)), HaveField("WorstOverloadPercent", HaveValue(overload))))
}

// The zones have 3, 2 and 1 nodes.
var _ = Describe("Spillover", func() {
	BeforeEach(needNodeHints)

	for _, mode := range []v1alpha1.Mode{v1alpha1.ModeMirror, v1alpha1.ModeInPlace} {
		It("leaves a plan at the limit alone, spills under a lower one and says why, in "+string(mode)+" mode", func(ctx context.Context) {
			podsOn(ctx, build.Service(ns, "cart"), "a1", "b1", "c1")
			p := govern(ctx, nearby().Mode(mode).DemandBy(v1alpha1.DemandByNodes))
			Expect(p.Status.Services).To(balance(BeEquivalentTo(100), BeEquivalentTo(50)))
			awaitCondition(ctx, p, v1alpha1.ConditionExact, metav1.ConditionTrue)

			change(ctx, p, func() { p.Spec.Spillover.MaxOverloadPercent = new(int32(20)) })
			Expect(awaitCondition(ctx, p, v1alpha1.ConditionExact, metav1.ConditionFalse, v1alpha1.ReasonSpilled).Message).To(
				ContainSubstring("50% over an even share, and the limit is 20%"))
			Expect(p.Status.Services).To(balance(And(BeNumerically(">=", 80), BeNumerically("<", 100)), BeNumerically("<=", 20)))
			Expect(metric(ctx, "toporoute_spillover_services", "state=spilled")()).To(BeNumerically(">=", 1))
		})
	}

	It("says when the limit cannot be met inside upTo", func(ctx context.Context) {
		source, _ := cart(ctx, on(a1, 1), on(b1, 2), on(c1, 3))
		p := govern(ctx, nearby().Spillover(v1alpha1.Spillover{MaxOverloadPercent: new(int32(10)), UpTo: build.Zone}).DemandBy(v1alpha1.DemandByNodes))
		Expect(p.Status.Services).To(ConsistOf(problem("cart", v1alpha1.ReasonOverloadLimitUnmet, "10.244.200.1 is expected to be 50% over")))
		Expect(route(ctx, "cart-topology", a2)()).To(ConsistOf("10.244.200.1"))
		Eventually(warningEvents(ctx, source)).Should(ConsistOf(HavePrefix("OverloadLimitUnmet")))
		Expect(metric(ctx, "toporoute_spillover_services", "state=limit_unmet")()).To(BeNumerically(">=", 1))
		Expect(metric(ctx, "toporoute_spillover_worst_overload_ratio")()).To(BeNumerically(">=", 0.49))
	})

	It("plans again as client pods come and move", func(ctx context.Context) {
		cart(ctx, on(a1, 1), on(b1, 2), on(c1, 3))
		p := govern(ctx, nearby().Spillover(v1alpha1.Spillover{
			Demand: &v1alpha1.Demand{By: v1alpha1.DemandByClients, ClientServices: []v1alpha1.ServiceName{"web"}},
		}))
		Expect(p.Status.Services).To(ConsistOf(problem("cart", v1alpha1.ReasonDemandFallback, "web does not exist")))
		Expect(p.Status.Services[0].DemandBasis).To(Equal(v1alpha1.BasisUnknown))
		Expect(route(ctx, "cart-topology", c1)()).To(HaveLen(2), "a lone caller would put one pod 200% over")
		clients := build.Slice(ns, "web-1", "web").Endpoints(on(a1, 11), on(b1, 12), on(c1, 13)).Obj()
		create(ctx, build.Service(ns, "web").NoSelector().Obj(), clients)
		Eventually(listed(ctx, p)).Should(And(balance(BeEquivalentTo(100), BeZero()), ConsistOf(HaveField("Reason", BeEmpty()))))
		Expect(route(ctx, "cart-topology", c1)()).To(HaveLen(1))
		change(ctx, clients, func() { clients.Endpoints = clients.Endpoints[2:] })
		Eventually(route(ctx, "cart-topology", c1)).Should(And(HaveLen(2), ContainElement("10.244.200.3")))
	})

	It("plans again when a node's CPU, readiness or pool changes", func(ctx context.Context) {
		big := build.Node("big").Zone("c").Label("pool", "web").Obj()
		create(ctx, big)
		DeferCleanup(remove, big)
		cart(ctx, on(a1, 1), on(b1, 2), on(c1, 3))
		p := govern(ctx, nearby().Spillover(v1alpha1.Spillover{Demand: &v1alpha1.Demand{By: v1alpha1.DemandByCPU}}))
		Eventually(listed(ctx, p)).Should(balance(BeEquivalentTo(100), BeEquivalentTo(29)))

		big.Status.Allocatable[corev1.ResourceCPU] = resource.MustParse("64")
		Expect(c.Client.Status().Update(ctx, big)).To(Succeed())
		Eventually(listed(ctx, p)).Should(balance(BeNumerically("<", 100), BeNumerically("<=", 50)))
		big.Status.Conditions[0].Status = corev1.ConditionFalse
		Expect(c.Client.Status().Update(ctx, big)).To(Succeed())
		Eventually(listed(ctx, p)).Should(balance(BeEquivalentTo(100), BeEquivalentTo(50)))

		change(ctx, p, func() { p.Spec.Spillover.Demand.NodeSelector = build.Selector("pool", "web") })
		Eventually(listed(ctx, p)).Should(balance(BeEquivalentTo(50), BeEquivalentTo(50)))
		Expect(c.LabelNode(ctx, "big", "pool", "")).To(Succeed())
		Eventually(listed(ctx, p)).Should(ConsistOf(problem("cart", v1alpha1.ReasonDemandFallback, "matches no node")))
	})
})
