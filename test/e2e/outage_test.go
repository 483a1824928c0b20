package e2e

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/network"
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

func outageSpecs() {
	keys := []string{rack, zone, region, anywhere}

	// The second function brings the manager back. It also runs after a failure, for the sake of later specs.
	DescribeTable("reach new pods in place, and follow the list again when it returns",
		func(ctx context.Context, takeDown func(), bringBack func(context.Context)) {
			cart, other := startPods(ctx, "a1", "a3", "b2", "d1"), startPods(ctx, "a1")
			service := govern(ctx, cart, cart.NewService(appName), v1alpha1.ModeInPlace, keys...)
			unrelated := expose(ctx, other, other.NewService("unrelated"))
			target := network.ClusterIP(service.Service)
			expectRoutes(ctx, target, wantedRoutes(ctx, cart, keys...))
			traffic := startStream(ctx, target, nil)

			takeDown()
			DeferCleanup(bringBack)
			old, recording := cart.Pods, env.Record()
			for _, node := range []string{"a2", "a3", "b1", "b2", "d1"} {
				Expect(cart.StartOn(ctx, node)).To(Succeed())
				Expect(other.StartOn(ctx, "a1")).To(Succeed())
				Expect(scenario.Await(ctx, unrelated.CheckListed)).To(Succeed())
			}
			Expect(cart.Remove(ctx, old...)).To(Succeed())
			expectRoutes(ctx, target, nativeRoutes(ctx, cart))
			traffic.awaitMore()
			env.Silence(scenario.Addresses(old...)...)
			traffic.awaitMore()

			// BenchmarkInPlaceLimit in test/faults times what another Service waits for.
			writes := suite.Must(recording.Requests()).By(cluster.SliceControllerUser).Writes().On("endpointslices")
			Expect(writes.In(cart.Namespace)).To(ContainElement(HaveField("Mutators", 1)))
			Expect(writes.In(other.Namespace)).To(HaveEach(HaveField("Mutators", 0)), "another Service's slices went to the webhook")

			bringBack(ctx)
			expectRoutes(ctx, target, wantedRoutes(ctx, cart, keys...))
			expectCondition(ctx, service, v1alpha1.ConditionReady, v1alpha1.ReasonSynced)
			traffic.expectNoProblem()
		},
		Entry("when it is killed", func() { manager.Kill() }, func(ctx context.Context) {
			if !manager.Running() {
				manager = suite.Must(env.StartManager(ctx, cluster.ManagerOptions{}))
			}
		}),
		Entry("when it hangs", func() { Expect(manager.Freeze()).To(Succeed()) }, func(context.Context) {
			Expect(manager.Resume()).To(Succeed())
		}),
	)
}
