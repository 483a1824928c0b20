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
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

// everydaySpecs writes its answers out in full, so they do not rest on the oracle.
func everydaySpecs() {
	It("use every pod from a node with no zone, or in a zone with no pod, and otherwise stay in the zone", func(ctx context.Context) {
		cart := startPods(ctx, "a1", "a3", "b1", "b2", "c1", "c1")
		mirror := called(ctx, govern(ctx, cart, cart.NewService(appName), v1alpha1.ModeMirror, zone, anywhere))
		a, b, all := scenario.Addresses(cart.On("a1", "a3")...), scenario.Addresses(cart.On("b1", "b2")...), scenario.Addresses(cart.Pods...)
		expectRoutes(ctx, network.ClusterIP(mirror), routes{
			"a1": a, "a2": a, "a3": a, "b1": b, "b2": b, "c1": scenario.Addresses(cart.On("c1")...), "d1": all, "bare": all,
		})
	})

	It("find a zone with no pod named in every endpoint's hints", func(ctx context.Context) {
		cart := startPods(ctx, "a1", "a3", "b1", "b2")
		mirror := called(ctx, govern(ctx, cart, cart.NewService(appName), v1alpha1.ModeMirror, zone, anywhere))
		expectRoutes(ctx, network.ClusterIP(mirror), routes{"a2": scenario.Addresses(cart.On("a1", "a3")...), "c1": scenario.Addresses(cart.Pods...)})
		Expect(storedEndpoints(ctx, mirror)).To(And(HaveLen(4),
			HaveEach(HaveField("Hints.ForZones", ContainElement(discoveryv1.ForZone{Name: "c"})))))
	})

	It("fall back to the region, never past it, and return with the zone's pod", func(ctx context.Context) {
		cart := startPods(ctx, "a1", "a3", "b1", "b2", "c1", "d1")
		target := network.ClusterIP(called(ctx, govern(ctx, cart, cart.NewService(appName), v1alpha1.ModeMirror, zone, region, anywhere)))
		own, west := cart.On("c1")[0], cart.On("d1")[0]
		expectRoutes(ctx, target, wantedRoutes(ctx, cart, zone, region, anywhere))
		traffic := startStream(ctx, target, func(node *network.Node, pod string) bool {
			return node.Name != "c1" || pod != west.Status.PodIP
		})

		Expect(env.SetPodReady(ctx, own, false)).To(Succeed())
		expectRoutes(ctx, target, routes{"c1": scenario.Addresses(cart.On("a1", "a3", "b1", "b2")...)})
		Expect(env.SetPodReady(ctx, own, true)).To(Succeed())
		expectRoutes(ctx, target, routes{"c1": scenario.Addresses(own)})
		traffic.expectNoProblem()
	})

	It("do not move while a new pod is starting", func(ctx context.Context) {
		cart := startPods(ctx, "a1", "a3", "b1", "b2", "c1", "c1")
		mirror := called(ctx, govern(ctx, cart, cart.NewService(appName), v1alpha1.ModeMirror, zone, anywhere))
		before := wantedRoutes(ctx, cart, zone, anywhere)
		expectRoutes(ctx, network.ClusterIP(mirror), before)
		traffic := startStream(ctx, network.ClusterIP(mirror), before.allow)

		Expect(cart.Start(ctx, cart.NewPod("a2").Ready(false))).To(Succeed())
		Eventually(storedEndpoints).WithArguments(ctx, mirror).Should(HaveLen(7))
		Expect(storedEndpoints(ctx, mirror)).To(HaveEach(HaveField("Hints.ForZones", Not(BeEmpty()))))
		traffic.expectNoProblem()
		expectRoutes(ctx, network.ClusterIP(mirror), before)
	})

	It("are still answered when every pod is terminating", func(ctx context.Context) {
		cart := startPods(ctx, "a1", "b1", "c1")
		service := govern(ctx, cart, cart.NewService(appName), v1alpha1.ModeMirror, zone, anywhere)
		target, everyPod := network.ClusterIP(called(ctx, service)), wantedRoutes(ctx, cart, anywhere)
		expectRoutes(ctx, target, wantedRoutes(ctx, cart, zone, anywhere))
		traffic := startStream(ctx, target, nil)

		for _, pod := range cart.Pods {
			Expect(env.TerminatePod(ctx, pod)).To(Succeed())
		}
		expectRoutes(ctx, network.ClusterIP(service.Service), everyPod)
		expectRoutes(ctx, target, everyPod)
		traffic.expectNoProblem()
	})

	DescribeTable("are planned for each address family", func(ctx context.Context, mode v1alpha1.Mode) {
		suite.SkipIf(network.IPv6())
		cart := startPods(ctx, "a3", "b1")
		ipv4, _ := env.NextPodIPs()
		Expect(cart.Start(ctx, cart.NewPod("a1").IPs(ipv4))).To(Succeed())
		keys := []string{rack, zone, anywhere}
		target := network.ClusterIP(called(ctx, govern(ctx, cart, cart.NewService(appName).DualStack(), mode, keys...)))

		for _, family := range []corev1.IPFamily{corev1.IPv4Protocol, corev1.IPv6Protocol} {
			expectRoutes(ctx, target.Family(family), wantedRoutesIn(ctx, cart, family, kubernetes.NodeHints(), keys))
		}
		inZone := []string{cart.On("a3")[0].Status.PodIPs[1].IP}
		expectRoutes(ctx, target.Family(corev1.IPv6Protocol), routes{"a1": inZone, "a2": inZone})
		if kubernetes.NodeHints() {
			expectRoutes(ctx, target.Family(corev1.IPv4Protocol), routes{"a1": {ipv4}, "a2": {ipv4}})
		}
	}, Entry("in a mirror", v1alpha1.ModeMirror), Entry("in place", v1alpha1.ModeInPlace))

	It("follow the list to a Service with no selector and its own slices", func(ctx context.Context) {
		cart := startPods(ctx, "a1", "a3", "b1")
		nodes := storedNodes(ctx)
		for _, pod := range cart.Pods {
			endpoint := build.Endpoint(pod.Status.PodIP).On(nodes[pod.Spec.NodeName])
			Expect(env.Create(ctx, build.Slice(cart.Namespace, pod.Name, appName).Endpoints(endpoint).Obj())).To(Succeed())
		}
		mirror := called(ctx, govern(ctx, cart, cart.NewService(appName).NoSelector(), v1alpha1.ModeMirror, rack, zone, anywhere))
		expectRoutes(ctx, network.ClusterIP(mirror), wantedRoutes(ctx, cart, rack, zone, anywhere))
	})

	It("stay on their node under a host-only list, and get no answer where it has no pod", func(ctx context.Context) {
		cart := startPods(ctx, "a1", "a1", "b1", "b2", "d1")
		service := govern(ctx, cart, cart.NewService(appName), v1alpha1.ModeMirror, host)
		target := network.ClusterIP(called(ctx, service))
		own := func(node string) []string { return scenario.Addresses(cart.On(node)...) }
		expectRoutes(ctx, target, routes{"a1": own("a1"), "b1": own("b1"), "b2": own("b2"), "d1": own("d1")})

		// b1 and d1 have just been answered, so silence there is the list's doing and not a proxy that lags.
		Expect(cart.Remove(ctx, cart.On("b1", "d1")...)).To(Succeed())
		for _, node := range []*network.Node{env.Node("b1"), env.Node("d1")} {
			Eventually(func() error {
				_, err := node.Call(ctx, target, time.Second)
				return err
			}).Should(HaveOccurred())
			Expect(node.Call(ctx, network.ClusterIP(service.Service), network.CallTimeout)).NotTo(BeEmpty())
		}
		expectRoutes(ctx, target, routes{"a1": own("a1"), "b2": own("b2")})

		Expect(cart.StartOn(ctx, "d1")).To(Succeed())
		expectRoutes(ctx, target, routes{"d1": own("d1")})
	})
}
