package e2e

import (
	"context"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/network"
	"toporoute.io/toporoute/test/suite"
)

const lastWithoutNodeHints = "1.33"

var _ = Describe("A cluster upgraded under a running manager", func() {
	if !kubernetes.NodeHints() {
		return
	}

	It("gains node hints, and fails no connection", func(ctx context.Context) {
		_, err := cluster.FindBinaries(ctx, lastWithoutNodeHints)
		suite.SkipIf(err)
		startBed(ctx, cluster.Options{Version: lastWithoutNodeHints}, fleet()[:3]...)
		running := suite.StartManager(ctx, bed.Cluster, cluster.ManagerOptions{})
		keys := []string{rack, zone, anywhere}
		cart := newApp(ctx, "a1", "a3")
		services := []governed{
			govern(ctx, cart.service("mirrored"), v1alpha1.ModeMirror, keys...),
			govern(ctx, cart.service("in-place"), v1alpha1.ModeInPlace, keys...),
		}
		var streams []stream
		for _, service := range services {
			target := network.ClusterIP(service.called(ctx))
			expectRoutes(ctx, target, routes{"a1": addresses(cart.pods...), "a2": addresses(cart.pods...), "a3": addresses(cart.pods...)})
			service.expectCondition(ctx, v1alpha1.ConditionExact, v1alpha1.ReasonNodeHintsUnsupported)
			Expect(storedDistribution(ctx, service.source)).To(Equal("PreferClose"))
			streams = append(streams, startStream(ctx, target, nil))
		}

		Expect(bed.Upgrade(ctx, cluster.DefaultVersion)).To(Succeed())
		for _, node := range bed.Nodes() {
			Expect(node.StartProxy(ctx)).To(Succeed())
		}
		// The manager's watches back off while the API server is away.
		Eventually(running.Metric).WithArguments(ctx, "toporoute_node_hints_supported").
			WithTimeout(2 * time.Minute).WithPolling(time.Second / 2).Should(BeEquivalentTo(1))
		for i, service := range services {
			first, second := addresses(cart.on("a1")...), addresses(cart.on("a3")...)
			expectRoutes(ctx, network.ClusterIP(service.called(ctx)), routes{"a1": first, "a2": first, "a3": second})
			service.expectCondition(ctx, v1alpha1.ConditionExact, v1alpha1.ReasonExact)
			Expect(storedDistribution(ctx, service.source)).To(Equal("PreferSameZone"))
			streams[i].expectFlawless()
		}
	})
})
