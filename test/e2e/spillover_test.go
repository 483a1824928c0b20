package e2e

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/network"
)

func spilloverSpecs() {
	DescribeTable("load a skewed cluster's pods as the status predicts", func(ctx context.Context, mode v1alpha1.Mode) {
		// Zone a has three of the eight nodes, and one of the six pods.
		cart, everyNode := startPods(ctx, "a1", "b1", "b2", "b2", "c1", "d1"), evenDemand(env.Nodes())
		service := govern(ctx, cart, cart.NewService(appName), mode, zone, anywhere)
		expectRoutes(ctx, network.ClusterIP(called(ctx, service)), wantedRoutes(ctx, cart, zone, anywhere))
		Expect(countLoad(ctx, service, everyNode, 800).overload).To(BeNumerically(">", 100))

		spill(ctx, service, mode, guessed(limit))
		expectCondition(ctx, service, v1alpha1.ConditionExact, v1alpha1.ReasonSpilled)
		spilled, status := countLoad(ctx, service, everyNode, 12000), storedStatus(ctx, service)
		spilled.print("spilled", status)
		Expect(spilled.counted.ByPod()).To(HaveLen(len(cart.Pods)))
		Expect(status.WorstOverloadPercent).To(HaveValue(BeNumerically("<=", limit)))
		spilled.expectReported(Default, status, 0, 0)
	}, steeringModes())
}
