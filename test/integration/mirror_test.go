package integration_test

import (
	"context"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/oracle"
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

var _ = Describe("A mirror", func() {
	It("copies its source's ports, families, affinity and endpoints, and follows changes to them", func(ctx context.Context) {
		source := build.Service(ns, "cart").NoSelector().Type(corev1.ServiceTypeNodePort).DualStack().Port("dns", corev1.ProtocolUDP, 53, 5353).
			Spec(func(spec *corev1.ServiceSpec) {
				spec.SessionAffinity, spec.PublishNotReadyAddresses = corev1.ServiceAffinityClientIP, true
			}).Obj()
		create(ctx, source, build.Slice(ns, "cart-1", "cart").Endpoints(
			on(a1, 1).Pod(ns, "p1"), on(a3, 2).Ready(false), on(b1, 3).Terminating(), build.Endpoint("10.244.200.4").Zone("c"),
		).Obj())
		policy := govern(ctx, nearby().Keys(rackList...))
		awaitRouting(ctx, v1alpha1.ModeMirror, rackList...)
		Expect(policy.Status.Services).To(ConsistOf(HaveField("Call", "cart-topology")))
		Expect(slicesOf(ctx, "cart-topology")).To(HaveEach(And(
			HaveField("Name", HavePrefix("cart-topology-")), HaveField("Labels", HaveKeyWithValue(discoveryv1.LabelManagedBy, "toporoute.io")),
		)))

		matchesSource := func(g Gomega) {
			mirror := service(ctx, "cart-topology")()
			want := source.Spec.DeepCopy()
			want.Type, want.ExternalTrafficPolicy, want.TrafficDistribution = corev1.ServiceTypeClusterIP, "", nil
			want.ClusterIP, want.ClusterIPs = mirror.Spec.ClusterIP, mirror.Spec.ClusterIPs
			for i := range want.Ports {
				want.Ports[i].NodePort = 0
			}
			g.Expect(mirror.Spec).To(Equal(*want))
			g.Expect(metav1.IsControlledBy(mirror, source)).To(BeTrue())
		}
		matchesSource(Default)
		address := service(ctx, "cart-topology")().Spec.ClusterIP
		change(ctx, source, func() {
			spec := &source.Spec
			spec.Ports, spec.SessionAffinity, spec.SessionAffinityConfig = spec.Ports[:1], corev1.ServiceAffinityNone, nil
			spec.IPFamilyPolicy, spec.IPFamilies, spec.ClusterIPs = new(corev1.IPFamilyPolicySingleStack), spec.IPFamilies[:1], spec.ClusterIPs[:1]
		})
		Eventually(matchesSource).Should(Succeed())
		change(ctx, source, func() { source.Spec.IPFamilyPolicy = new(corev1.IPFamilyPolicyPreferDualStack) })
		Eventually(matchesSource).Should(Succeed())
		Expect(service(ctx, "cart-topology")().Spec.ClusterIPs).To(HaveExactElements(address, ContainSubstring(":")))
	})

	It("plans each family by itself", func(ctx context.Context) {
		needNodeHints()
		create(ctx, build.Service(ns, "cart").NoSelector().DualStack().Obj(),
			build.Slice(ns, "cart-4", "cart").Endpoints(on(a1, 1), on(a3, 2), on(b1, 3)).Obj(),
			build.Slice(ns, "cart-6", "cart").IPv6().Endpoints(build.Endpoint("fd00:244::2").On(a3), build.Endpoint("fd00:244::3").On(b1)).Obj())
		govern(ctx, nearby().Keys(rackList...))
		Expect(route(ctx, "cart-topology", a2)()).To(ConsistOf("10.244.200.1"))
		ipv6 := oracle.Cluster{Endpoints: suite.Must(c.Endpoints(ctx, ns, "cart-topology", corev1.IPv6Protocol))}
		Expect(ipv6.Route(a2)).To(ConsistOf("fd00:244::2"))
	})

	It("lists an endpoint once while it moves between source slices", func(ctx context.Context) {
		_, first := cart(ctx, on(a1, 1), on(b1, 2))
		govern(ctx, nearby())
		writes := managerWrites("endpointslices")
		create(ctx, build.Slice(ns, "cart-2", "cart").Endpoints(on(b1, 2)).Obj())
		Consistently(endpoints(ctx, "cart-topology"), "300ms").Should(HaveLen(2))
		change(ctx, first, func() { first.Endpoints = first.Endpoints[:1] })
		Consistently(endpoints(ctx, "cart-topology"), "300ms").Should(HaveLen(2))
		Expect(writes()).To(BeEmpty())
	})

	It("follows nodes that join, are relabelled and leave", func(ctx context.Context) {
		needNodeHints()
		late := node("late", "c", "r9")
		cart(ctx, on(a1, 1), on(a3, 2), on(b1, 3), on(late, 4))
		govern(ctx, nearby().Keys(rackList...))
		create(ctx, late)
		DeferCleanup(func(ctx context.Context) error { return client.IgnoreNotFound(c.Client.Delete(ctx, late)) })
		awaitRouting(ctx, v1alpha1.ModeMirror, rackList...)
		Expect(c.LabelNode(ctx, "late", build.Rack, "r1")).To(Succeed())
		Eventually(route(ctx, "cart-topology", a2)).Should(ConsistOf("10.244.200.1", "10.244.200.4"))
		remove(ctx, late)
		Eventually(route(ctx, "cart-topology", a2)).Should(ConsistOf("10.244.200.1"))
	})

	It("keeps no old address when its source scales to zero or is made again", func(ctx context.Context) {
		source, slice := cart(ctx, on(a1, 1))
		govern(ctx, nearby())
		change(ctx, slice, func() { slice.Endpoints = nil })
		Eventually(endpoints(ctx, "cart-topology")).Should(BeEmpty())
		change(ctx, slice, func() { slice.Endpoints = append(slice.Endpoints, on(a1, 2).Obj()) })
		Eventually(endpoints(ctx, "cart-topology")).Should(HaveLen(1))

		remove(ctx, source)
		remove(ctx, slice)
		source, _ = cart(ctx, on(b1, 3))
		awaitRouting(ctx, v1alpha1.ModeMirror, build.Zone, build.Any)
		Eventually(service(ctx, "cart-topology")).Should(And(Not(BeNil()), HaveField("OwnerReferences", ConsistOf(HaveField("UID", source.UID)))))
		remove(ctx, source)
		Eventually(service(ctx, "cart-topology")).Should(BeNil())
		Eventually(endpoints(ctx, "cart-topology")).Should(BeEmpty())
	})

	It("has a hashed name when its source's is long", func(ctx context.Context) {
		app := suite.Must(scenario.Deploy(ctx, c, scenario.Spec{
			Namespace: ns, Name: strings.Repeat("a", 55), Endpoints: []*build.EndpointBuilder{on(a1, 1)},
		}))
		app.MirrorName = strings.Repeat("a", 45) + "-9f4390f8-topology"
		Expect(app.Govern(ctx, build.Policy(ns, "all").SelectAll())).To(Succeed())
		Expect(app.AwaitRouted(ctx)).To(Succeed())
	})

	It("is node-local and unhinted for a host-only list, until the list changes", func(ctx context.Context) {
		cart(ctx, on(a1, 1), on(b1, 2))
		policy := govern(ctx, nearby().Keys(build.Host))
		awaitCondition(ctx, policy, v1alpha1.ConditionExact, metav1.ConditionTrue)
		Expect(service(ctx, "cart-topology")().Spec.InternalTrafficPolicy).To(HaveValue(BeEquivalentTo("Local")))
		Expect(endpoints(ctx, "cart-topology")()).To(HaveEach(HaveField("Hints", BeNil())))
		change(ctx, policy, func() { policy.Spec.TopologyKeys = append(policy.Spec.TopologyKeys, build.Any) })
		Eventually(service(ctx, "cart-topology")).Should(HaveField("Spec.InternalTrafficPolicy", HaveValue(BeEquivalentTo("Cluster"))))
	})

	Describe("is repaired", func() {
		var before *corev1.Service
		BeforeEach(func(ctx context.Context) {
			cart(ctx, on(a1, 1), on(a3, 2), on(b1, 3))
			govern(ctx, nearby().Keys(rackList...))
			before = service(ctx, "cart-topology")()
		})

		DescribeTable("when its Service is edited, at the same address",
			func(ctx context.Context, edit func(*corev1.Service)) {
				edited := before.DeepCopy()
				change(ctx, edited, func() { edit(edited) })
				Eventually(service(ctx, "cart-topology")).Should(And(Not(BeNil()), HaveField("Spec", before.Spec),
					HaveField("Labels", before.Labels), HaveField("Annotations", before.Annotations), HaveField("OwnerReferences", before.OwnerReferences)))
				awaitRouting(ctx, v1alpha1.ModeMirror, rackList...)
			},
			Entry("ports", func(s *corev1.Service) { s.Spec.Ports[0].Port = 81 }),
			Entry("type", func(s *corev1.Service) { s.Spec.Type = corev1.ServiceTypeLoadBalancer }),
			Entry("traffic policy", func(s *corev1.Service) { s.Spec.InternalTrafficPolicy = new(corev1.ServiceInternalTrafficPolicyLocal) }),
			Entry("selector", func(s *corev1.Service) { s.Spec.Selector = map[string]string{"app": "other"} }),
			Entry("labels and annotations", func(s *corev1.Service) { s.Labels, s.Annotations = nil, nil }),
			Entry("owner", func(s *corev1.Service) { s.OwnerReferences = nil }),
		)

		DescribeTable("when a slice is edited",
			func(ctx context.Context, edit func(*discoveryv1.EndpointSlice)) {
				original := slicesOf(ctx, "cart-topology")[0]
				edited := original.DeepCopy()
				change(ctx, edited, func() { edit(edited) })
				Eventually(slicesOf).WithArguments(ctx, "cart-topology").Should(ConsistOf(
					And(HaveField("Endpoints", ConsistOf(original.Endpoints)), HaveField("Ports", original.Ports), HaveField("Labels", original.Labels))))
			},
			Entry("hints", func(s *discoveryv1.EndpointSlice) { s.Endpoints[0].Hints = nil }),
			Entry("endpoints", func(s *discoveryv1.EndpointSlice) { s.Endpoints[0], s.Endpoints[1] = on(c1, 9).Obj(), s.Endpoints[2] }),
			Entry("ports", func(s *discoveryv1.EndpointSlice) { s.Ports[0].Port = new(int32(1)) }),
			Entry("labels", func(s *discoveryv1.EndpointSlice) { s.Labels = map[string]string{corev1.IsHeadlessService: ""} }),
		)

		It("when its Service or a slice is deleted", func(ctx context.Context) {
			remove(ctx, &slicesOf(ctx, "cart-topology")[0])
			awaitRouting(ctx, v1alpha1.ModeMirror, rackList...)
			remove(ctx, before)
			Eventually(func(g Gomega) {
				mirror := service(ctx, "cart-topology")()
				g.Expect(mirror).NotTo(BeNil())
				g.Expect(slicesOf(ctx, "cart-topology")).To(ConsistOf(HaveField("OwnerReferences", ConsistOf(HaveField("UID", mirror.UID)))))
			}).Should(Succeed())
			awaitRouting(ctx, v1alpha1.ModeMirror, rackList...)
		})
	})

	Describe("on release", func() {
		It("is deleted", func(ctx context.Context) {
			cart(ctx, on(a1, 1))
			policy := govern(ctx, nearby())
			change(ctx, policy, func() { policy.Spec.Mode = v1alpha1.ModeNative })
			Eventually(service(ctx, "cart-topology")).Should(BeNil())
			Eventually(endpoints(ctx, "cart-topology")).Should(BeEmpty())
		})

		It("stays in sync and unhinted with Retain, through a restart, until a user deletes it", func(ctx context.Context) {
			_, slice := cart(ctx, on(a1, 1), on(b1, 2))
			policy := govern(ctx, nearby().OnRelease(v1alpha1.ReleaseRetain))
			withoutManager(ctx, func() { remove(ctx, policy) })
			change(ctx, slice, func() { slice.Endpoints = append(slice.Endpoints, on(c1, 3).Obj()) })
			Eventually(endpoints(ctx, "cart-topology")).Should(Equal(slice.Endpoints))
			Eventually(service(ctx, "cart")).Should(HaveField("Annotations", BeEmpty()))

			remove(ctx, service(ctx, "cart-topology")())
			Eventually(endpoints(ctx, "cart-topology")).Should(BeEmpty())
			Consistently(service(ctx, "cart-topology"), "300ms").Should(BeNil())
		})
	})

	It("follows the built-in controller's many slices", func(ctx context.Context) {
		pods := podsOn(ctx, build.Service(ns, "cart").DualStack(), "a1", "a1", "a3", "b1", "b2", "b2", "c1")
		govern(ctx, nearby().Keys(rackList...))
		awaitRouting(ctx, v1alpha1.ModeMirror, rackList...)
		Expect(c.SetPodReady(ctx, pods[2], false)).To(Succeed())
		Expect(c.TerminatePod(ctx, pods[3])).To(Succeed())
		Expect(c.DeletePod(ctx, pods[6])).To(Succeed())
		Eventually(endpoints(ctx, "cart")).Should(HaveLen(6))
		awaitRouting(ctx, v1alpha1.ModeMirror, rackList...)
	})
})
