package e2e

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/network"
	"toporoute.io/toporoute/test/suite"
)

// crowdSpecs adds kube-proxies, for what takes more nodes or zones than an endpoint has hints.
func crowdSpecs() {
	var crowd []string
	// grow brings the fleet up to size, and then lays all of it out afresh.
	grow := func(ctx context.Context, size int, layOut func(i int, node *build.NodeBuilder)) {
		GinkgoHelper()
		for i := len(bed.Nodes()); i < size; i++ {
			suite.Must(bed.AddNode(ctx, build.Node(fmt.Sprint("extra", i)).Obj(), []network.ProxyMode{network.IPTables, network.NFTables}[i%2]))
		}
		crowd = nil
		for i, node := range bed.Nodes() {
			crowd = append(crowd, node.Name)
			labelled := build.Node(node.Name)
			layOut(i, labelled)
			relabel(ctx, labelled)
		}
		Expect(bed.WaitForProxies(ctx)).To(Succeed())
	}

	AfterAll(func(ctx context.Context) {
		for _, node := range bed.Nodes()[len(fleet()):] {
			Expect(bed.RemoveNode(ctx, node)).To(Succeed())
		}
		restoreFleet(ctx)
	})

	It("reach a pod from each of 12 zones when only two have any", func(ctx context.Context) {
		grow(ctx, 12, func(i int, node *build.NodeBuilder) { node.Zone(fmt.Sprint("zone-", i)) })
		cart := newApp(ctx, crowd[0], crowd[0], crowd[1])
		mirror := govern(ctx, cart.service(appName), v1alpha1.ModeMirror, zone, anywhere).called(ctx)
		expectRoutes(ctx, network.ClusterIP(mirror), cart.wanted(ctx, zone, anywhere))
		Expect(storedEndpoints(ctx, mirror)).To(HaveEach(HaveField("Hints.ForZones", Not(BeEmpty()))))
	})

	if !kubernetes.NodeHints() {
		return
	}

	It("stay on each of 12 nodes' own pod while the others restart in turn", func(ctx context.Context) {
		grow(ctx, 12, func(i int, node *build.NodeBuilder) { node.Zone(fmt.Sprint("zone-", i%3)) })
		cart := newApp(ctx, crowd...)
		target := network.ClusterIP(govern(ctx, cart.service(appName), v1alpha1.ModeMirror, host, zone, anywhere).called(ctx))
		own, inZone := cart.wanted(ctx, host, zone, anywhere), cart.wanted(ctx, zone, anywhere)
		expectRoutes(ctx, target, own)
		// A node may use its zone until it is seen back on its own pod. The judge hears of a connection
		// some time after it was made, so the node that restarted before has that leave too.
		var restarting atomic.Int64
		traffic := startStream(ctx, target, func(node *network.Node, pod string) bool {
			turnsAgo := int(restarting.Load()) - slices.Index(crowd, node.Name)
			return own.allow(node, pod) || (turnsAgo == 0 || turnsAgo == 1) && inZone.allow(node, pod)
		})

		for turn, pod := range cart.pods {
			node := pod.Spec.NodeName
			restarting.Store(int64(turn))
			Expect(bed.SetPodReady(ctx, pod, false)).To(Succeed())
			expectRoutes(ctx, target, routes{node: slices.DeleteFunc(slices.Clone(inZone[node]), func(ip string) bool { return ip == pod.Status.PodIP })})
			Expect(bed.SetPodReady(ctx, pod, true)).To(Succeed())
			expectRoutes(ctx, target, routes{node: own[node]})
		}
		traffic.expectFlawless()
	})

	It("stay in a rack of 20 as far as 8 hints for each of its pods allow", func(ctx context.Context) {
		grow(ctx, 20, func(_ int, node *build.NodeBuilder) { node.Rack("big").Zone("a") })
		for _, node := range []*build.NodeBuilder{build.Node("near").Rack("small").Zone("a"), build.Node("far").Rack("other").Zone("b")} {
			Expect(bed.Create(ctx, node.Obj())).To(Succeed())
			DeferCleanup(func(ctx context.Context) error { return bed.Client.Delete(ctx, node.Obj()) })
		}
		cart := newApp(ctx, crowd[0], crowd[1], crowd[2], "near", "far")
		service := govern(ctx, cart.service(appName), v1alpha1.ModeMirror, rack, zone, anywhere)
		target := network.ClusterIP(service.called(ctx))

		for _, widened := range []int{0, 4} {
			inRack, inZone := addresses(cart.on(crowd...)...), cart.wanted(ctx, zone, anywhere)[crowd[0]]
			By(fmt.Sprintf("widening %d nodes when the rack has %d pods", widened, len(inRack)))
			Eventually(func(g Gomega) {
				var left int
				for _, node := range bed.Nodes() {
					landed, err := landsOn(ctx, node, target, len(inZone))
					g.Expect(err).NotTo(HaveOccurred())
					if slices.Equal(landed, inZone) {
						left++
					} else {
						g.Expect(inRack).To(ContainElements(landed), "from %s", node)
					}
				}
				g.Expect(left).To(Equal(widened))
				service.expectCondition(ctx, v1alpha1.ConditionExact, v1alpha1.ReasonHintLimit)
				g.Expect(service.policy.Status.Services).To(ConsistOf(HaveField("WidenedNodes", BeEquivalentTo(widened))))
			}).Should(Succeed())
			cart.delete(ctx, cart.pods[0])
		}
	})
}
