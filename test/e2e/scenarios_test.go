package e2e

import (
	"context"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/network"
	"toporoute.io/toporoute/test/suite"
)

// scenarioSpecs writes its answers out in full, so they do not rest on the oracle.
func scenarioSpecs() {
	It("use every pod from a node with no zone, or in a zone with no pod, and otherwise stay in the zone", func(ctx context.Context) {
		cart := newApp(ctx, "a1", "a3", "b1", "b2", "c1", "c1")
		mirror := govern(ctx, cart.service(appName), v1alpha1.ModeMirror, zone, anywhere).called(ctx)
		a, b, all := addresses(cart.on("a1", "a3")...), addresses(cart.on("b1", "b2")...), addresses(cart.pods...)
		expectRoutes(ctx, network.ClusterIP(mirror), routes{
			"a1": a, "a2": a, "a3": a, "b1": b, "b2": b, "c1": addresses(cart.on("c1")...), "d1": all, "bare": all,
		})
	})

	It("find a zone with no pod named in every endpoint's hints", func(ctx context.Context) {
		cart := newApp(ctx, "a1", "a3", "b1", "b2")
		mirror := govern(ctx, cart.service(appName), v1alpha1.ModeMirror, zone, anywhere).called(ctx)
		expectRoutes(ctx, network.ClusterIP(mirror), routes{"a2": addresses(cart.on("a1", "a3")...), "c1": addresses(cart.pods...)})
		Expect(storedEndpoints(ctx, mirror)).To(And(HaveLen(4),
			HaveEach(HaveField("Hints.ForZones", ContainElement(discoveryv1.ForZone{Name: "c"})))))
	})

	It("fall back to the region, never past it, and return with the zone's pod", func(ctx context.Context) {
		cart := newApp(ctx, "a1", "a3", "b1", "b2", "c1", "d1")
		target := network.ClusterIP(govern(ctx, cart.service(appName), v1alpha1.ModeMirror, zone, region, anywhere).called(ctx))
		own, west := cart.on("c1")[0], cart.on("d1")[0]
		expectRoutes(ctx, target, cart.wanted(ctx, zone, region, anywhere))
		traffic := startStream(ctx, target, func(node *network.Node, pod string) bool {
			return node.Name != "c1" || pod != west.Status.PodIP
		})

		Expect(bed.SetPodReady(ctx, own, false)).To(Succeed())
		expectRoutes(ctx, target, routes{"c1": addresses(cart.on("a1", "a3", "b1", "b2")...)})
		Expect(bed.SetPodReady(ctx, own, true)).To(Succeed())
		expectRoutes(ctx, target, routes{"c1": addresses(own)})
		traffic.expectFlawless()
	})

	It("do not move while a new pod is starting", func(ctx context.Context) {
		cart := newApp(ctx, "a1", "a3", "b1", "b2", "c1", "c1")
		mirror := govern(ctx, cart.service(appName), v1alpha1.ModeMirror, zone, anywhere).called(ctx)
		before := cart.wanted(ctx, zone, anywhere)
		expectRoutes(ctx, network.ClusterIP(mirror), before)
		traffic := startStream(ctx, network.ClusterIP(mirror), before.allow)

		cart.start(ctx, cart.pod("a2").Ready(false))
		Eventually(storedEndpoints).WithArguments(ctx, mirror).Should(HaveLen(7))
		Expect(storedEndpoints(ctx, mirror)).To(HaveEach(HaveField("Hints.ForZones", Not(BeEmpty()))))
		traffic.expectFlawless()
		expectRoutes(ctx, network.ClusterIP(mirror), before)
	})

	It("are still answered when every pod is terminating", func(ctx context.Context) {
		cart := newApp(ctx, "a1", "b1", "c1")
		service := govern(ctx, cart.service(appName), v1alpha1.ModeMirror, zone, anywhere)
		target, everyPod := network.ClusterIP(service.called(ctx)), cart.wanted(ctx, anywhere)
		expectRoutes(ctx, target, cart.wanted(ctx, zone, anywhere))
		traffic := startStream(ctx, target, nil)

		for _, pod := range cart.pods {
			Expect(bed.TerminatePod(ctx, pod)).To(Succeed())
		}
		expectRoutes(ctx, network.ClusterIP(service.source), everyPod)
		expectRoutes(ctx, target, everyPod)
		traffic.expectFlawless()
	})

	DescribeTable("are planned for each address family", func(ctx context.Context, mode v1alpha1.Mode) {
		suite.SkipIf(network.IPv6())
		cart := newApp(ctx, "a3", "b1")
		ipv4, _ := bed.NextPodIPs()
		cart.start(ctx, cart.pod("a1").IPs(ipv4))
		keys := []string{rack, zone, anywhere}
		target := network.ClusterIP(govern(ctx, cart.service(appName).DualStack(), mode, keys...).called(ctx))

		for _, family := range []corev1.IPFamily{corev1.IPv4Protocol, corev1.IPv6Protocol} {
			expectRoutes(ctx, target.Family(family), cart.wantedIn(ctx, family, kubernetes.NodeHints(), keys))
		}
		inZone := []string{cart.on("a3")[0].Status.PodIPs[1].IP}
		expectRoutes(ctx, target.Family(corev1.IPv6Protocol), routes{"a1": inZone, "a2": inZone})
		if kubernetes.NodeHints() {
			expectRoutes(ctx, target.Family(corev1.IPv4Protocol), routes{"a1": {ipv4}, "a2": {ipv4}})
		}
	}, Entry("in a mirror", v1alpha1.ModeMirror), Entry("in place", v1alpha1.ModeInPlace))

	It("follow the list to a Service with no selector and its own slices", func(ctx context.Context) {
		cart := newApp(ctx, "a1", "a3", "b1")
		nodes := storedNodes(ctx)
		for _, pod := range cart.pods {
			endpoint := build.Endpoint(pod.Status.PodIP).On(nodes[pod.Spec.NodeName])
			Expect(bed.Create(ctx, build.Slice(cart.namespace, pod.Name, appName).Endpoints(endpoint).Obj())).To(Succeed())
		}
		mirror := govern(ctx, cart.service(appName).NoSelector(), v1alpha1.ModeMirror, rack, zone, anywhere).called(ctx)
		expectRoutes(ctx, network.ClusterIP(mirror), cart.wanted(ctx, rack, zone, anywhere))
	})

	It("stay on their node under a host-only list, and get no answer where it has no pod", func(ctx context.Context) {
		cart := newApp(ctx, "a1", "a1", "b1", "b2", "d1")
		service := govern(ctx, cart.service(appName), v1alpha1.ModeMirror, host)
		target := network.ClusterIP(service.called(ctx))
		own := func(node string) []string { return addresses(cart.on(node)...) }
		expectRoutes(ctx, target, routes{"a1": own("a1"), "b1": own("b1"), "b2": own("b2"), "d1": own("d1")})

		// b1 and d1 have just been answered, so silence there is the list's doing and not a proxy that lags.
		cart.delete(ctx, cart.on("b1", "d1")...)
		for _, node := range []*network.Node{bed.Node("b1"), bed.Node("d1")} {
			Eventually(func() error {
				_, err := node.Call(ctx, target, time.Second)
				return err
			}).Should(HaveOccurred())
			Expect(node.Probe(ctx, network.ClusterIP(service.source), 1)).To(HaveLen(1))
		}
		expectRoutes(ctx, target, routes{"a1": own("a1"), "b2": own("b2")})

		cart.start(ctx, cart.pod("d1"))
		expectRoutes(ctx, target, routes{"d1": own("d1")})
	})
}
