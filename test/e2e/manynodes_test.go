package e2e

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/network"
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

// manyNodeSpecs adds kube-proxies, for what takes more nodes or zones than an endpoint has hints.
func manyNodeSpecs() {
	var names []string
	// grow adds client nodes until there are size, and then labels all of them afresh.
	grow := func(ctx context.Context, size int, layOut func(i int, node *build.NodeBuilder)) {
		GinkgoHelper()
		for i := len(env.Nodes()); i < size; i++ {
			suite.Must(env.AddNode(ctx, build.Node(fmt.Sprint("extra", i)).Obj(), []network.ProxyMode{network.IPTables, network.NFTables}[i%2]))
		}
		names = nil
		for i, node := range env.Nodes() {
			names = append(names, node.Name)
			labelled := build.Node(node.Name)
			layOut(i, labelled)
			relabel(ctx, labelled)
		}
		Expect(env.WaitForProxies(ctx)).To(Succeed())
	}

	AfterAll(func(ctx context.Context) {
		for _, node := range env.Nodes()[len(clientNodes()):] {
			Expect(env.RemoveNode(ctx, node)).To(Succeed())
		}
		restoreLabels(ctx)
	})

	It("reach a pod from each of 12 zones when only two have any", func(ctx context.Context) {
		grow(ctx, 12, func(i int, node *build.NodeBuilder) { node.Zone(fmt.Sprint("zone-", i)) })
		cart := startPods(ctx, names[0], names[0], names[1])
		mirror := called(ctx, govern(ctx, cart, cart.NewService(appName), v1alpha1.ModeMirror, zone, anywhere))
		expectRoutes(ctx, network.ClusterIP(mirror), wantedRoutes(ctx, cart, zone, anywhere))
		Expect(storedEndpoints(ctx, mirror)).To(HaveEach(HaveField("Hints.ForZones", Not(BeEmpty()))))
	})

	It("stay under the limit when a zone is cordoned and drained", func(ctx context.Context) {
		grow(ctx, 12, zonesOf(4, 4, 4))
		for _, name := range names[8:] {
			cordon(ctx, name, true)
			DeferCleanup(cordon, name, false)
		}
		cart := startPods(ctx, names[0], names[4], names[4], names[5], names[6], names[7])
		app := expose(ctx, cart, cart.NewService(appName))
		spill(ctx, app, v1alpha1.ModeMirror, guessed(limit))
		// countLoad also finds that the cordoned nodes reach a pod.
		counted, status := countLoad(ctx, app, evenDemand(env.Nodes()[:8]), 7200), storedStatus(ctx, app)
		counted.print("cordoned", status)
		counted.expectWithin(Default, limit)
		counted.expectReported(Default, status, 0, 0)
	})

	It("stay under the limit on each port, when one zone has a single pod with a new port", func(ctx context.Context) {
		const newPort, perZone = "admin", 10
		grow(ctx, 12, zonesOf(4, 4, 4))
		cart := startPods(ctx)
		for i := range 3 * perZone {
			pod := cart.NewPod(names[4*(i/perZone)+i%4])
			if i >= perZone-1 {
				pod.Port(newPort, 53)
			}
			Expect(cart.Start(ctx, pod)).To(Succeed())
		}
		app := expose(ctx, cart, cart.NewService(appName).Spec(func(spec *corev1.ServiceSpec) {
			spec.Ports = append(spec.Ports, corev1.ServicePort{Name: newPort, Port: 81, TargetPort: intstr.FromString(newPort)})
		}))
		spill(ctx, app, v1alpha1.ModeMirror, guessed(limit))
		// By zone alone, that pod would be 600% over.
		for port, pods := range map[string]int{build.PortName: 3 * perZone, newPort: 2*perZone + 1} {
			counted := countPortLoad(ctx, app, port, pods, evenDemand(env.Nodes()), 300*pods)
			counted.print("port "+port, storedStatus(ctx, app))
			counted.expectWithin(Default, limit)
		}
	})

	if !kubernetes.NodeHints() {
		return
	}

	It("stay on each of 12 nodes' own pod while the others restart in turn", func(ctx context.Context) {
		grow(ctx, 12, func(i int, node *build.NodeBuilder) { node.Zone(fmt.Sprint("zone-", i%3)) })
		cart := startPods(ctx, names...)
		target := network.ClusterIP(called(ctx, govern(ctx, cart, cart.NewService(appName), v1alpha1.ModeMirror, host, zone, anywhere)))
		own, inZone := wantedRoutes(ctx, cart, host, zone, anywhere), wantedRoutes(ctx, cart, zone, anywhere)
		expectRoutes(ctx, target, own)
		// A node may use its zone until it is seen back on its own pod. The validator hears of a connection
		// some time after it was made, so the node that restarted before has that leave too.
		var restarting atomic.Int64
		traffic := startStream(ctx, target, func(node *network.Node, pod string) bool {
			turnsAgo := int(restarting.Load()) - slices.Index(names, node.Name)
			return own.allow(node, pod) || (turnsAgo == 0 || turnsAgo == 1) && inZone.allow(node, pod)
		})

		for turn, pod := range cart.Pods {
			node := pod.Spec.NodeName
			restarting.Store(int64(turn))
			Expect(env.SetPodReady(ctx, pod, false)).To(Succeed())
			expectRoutes(ctx, target, routes{node: slices.DeleteFunc(slices.Clone(inZone[node]), func(ip string) bool { return ip == pod.Status.PodIP })})
			Expect(env.SetPodReady(ctx, pod, true)).To(Succeed())
			expectRoutes(ctx, target, routes{node: own[node]})
		}
		traffic.expectNoProblem()
	})

	It("reach minEndpoints pods from every node, also where they are spilled", func(ctx context.Context) {
		const minEndpoints = 3
		grow(ctx, 16, zonesOf(7, 4, 5))
		cart := startPods(ctx, slices.Concat(names[:3], names[7:10], names[11:14])...)
		app := expose(ctx, cart, cart.NewService(appName))
		floored := guessed(limit)
		floored.MinEndpoints = new(int32(minEndpoints))
		spill(ctx, app, v1alpha1.ModeMirror, floored)
		counted, status := countLoad(ctx, app, evenDemand(env.Nodes()), 7200), storedStatus(ctx, app)
		counted.print("with a floor", status)
		reached := map[string]int{}
		for flow := range counted.counted {
			reached[flow.Node]++
		}
		Expect(reached).To(HaveEach(BeNumerically(">=", minEndpoints)))
		counted.expectWithin(Default, limit)
		counted.expectReported(Default, status, 0, 0)
	})

	It("stay in a rack of 20 as far as 8 hints for each of its pods allow", func(ctx context.Context) {
		grow(ctx, 20, func(_ int, node *build.NodeBuilder) { node.Rack("big").Zone("a") })
		for _, node := range []*build.NodeBuilder{build.Node("near").Rack("small").Zone("a"), build.Node("far").Rack("other").Zone("b")} {
			Expect(env.Create(ctx, node.Obj())).To(Succeed())
			DeferCleanup(func(ctx context.Context) error { return env.Client.Delete(ctx, node.Obj()) })
		}
		cart := startPods(ctx, names[0], names[1], names[2], "near", "far")
		service := govern(ctx, cart, cart.NewService(appName), v1alpha1.ModeMirror, rack, zone, anywhere)
		target := network.ClusterIP(called(ctx, service))

		for _, widened := range []int{0, 4} {
			inRack, inZone := scenario.Addresses(cart.On(names...)...), wantedRoutes(ctx, cart, zone, anywhere)[names[0]]
			By(fmt.Sprintf("widening %d nodes when the rack has %d pods", widened, len(inRack)))
			Eventually(func(g Gomega) {
				var left int
				for _, node := range env.Nodes() {
					landed, err := scenario.Landings(ctx, node, target, len(inZone))
					g.Expect(err).NotTo(HaveOccurred())
					if slices.Equal(landed, inZone) {
						left++
					} else {
						g.Expect(inRack).To(ContainElements(landed), "from %s", node)
					}
				}
				g.Expect(left).To(Equal(widened))
				expectCondition(ctx, service, v1alpha1.ConditionExact, v1alpha1.ReasonHintLimit)
				g.Expect(service.Policy.Status.Services).To(ConsistOf(HaveField("WidenedNodes", BeEquivalentTo(widened))))
			}).Should(Succeed())
			Expect(cart.Remove(ctx, cart.Pods[0])).To(Succeed())
		}
	})

	It("reach a site's one pod from all of its 20 nodes, and are refused when it is not ready", func(ctx context.Context) {
		grow(ctx, 20, func(_ int, node *build.NodeBuilder) { node.Label(site, "east") })
		west := build.Node("west").Label(site, "west").Obj()
		Expect(env.Create(ctx, west)).To(Succeed())
		DeferCleanup(func(ctx context.Context) error { return env.Client.Delete(ctx, west) })
		cart := startPods(ctx, names[0], west.Name)
		app := govern(ctx, cart, cart.NewService(appName), v1alpha1.ModePerDomain, site)
		wanted := wantedRoutes(ctx, cart, site)
		Expect(wanted).To(And(HaveLen(20), HaveEach(Equal(scenario.Addresses(cart.Pods[0])))))
		expectDomainRoutes(ctx, app, site, wanted)
		expectCondition(ctx, app, v1alpha1.ConditionExact, v1alpha1.ReasonExact)

		Expect(env.SetPodReady(ctx, cart.Pods[0], false)).To(Succeed())
		expectDomainRoutes(ctx, app, site, wantedRoutes(ctx, cart, site))
	})
}
