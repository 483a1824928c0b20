package e2e

import (
	"context"
	"fmt"
	"slices"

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

	It("are not all sent to one foreign pod when a zone's pods go one by one, and only a standby is left", func(ctx context.Context) {
		Expect(manager.Stop()).To(Succeed())
		DeferCleanup(func(ctx context.Context) {
			Expect(env.Client.Delete(ctx, cluster.ManagerLease())).To(Succeed())
			manager = suite.Must(env.StartManager(ctx, cluster.ManagerOptions{}))
		})
		leader := suite.StartManager(ctx, env.Cluster, cluster.ManagerOptions{LeaderElect: true})
		leads := func(m *cluster.Manager) (float64, error) { return m.Metric(ctx, "leader_election_master_status") }
		Eventually(leads).WithArguments(leader).Should(BeEquivalentTo(1))
		standby := suite.StartManager(ctx, env.Cluster, cluster.ManagerOptions{LeaderElect: true})

		By("filling one slice, so that zone c's pods share the next with one other")
		cart := startPods(ctx, slices.Repeat([]string{"a1", "b1"}, 50)...)
		service := govern(ctx, cart, cart.NewService(appName), v1alpha1.ModeInPlace, zone, anywhere)
		Expect(scenario.Await(ctx, service.CheckListed)).To(Succeed())
		Expect(cart.StartOn(ctx, append(slices.Repeat([]string{"c1"}, 20), "b1")...)).To(Succeed())
		Expect(service.AwaitRouted(ctx)).To(Succeed())
		Expect(env.Slices(ctx, cart.Namespace, appName)).To(ConsistOf(HaveField("Endpoints", HaveLen(100)), HaveField("Endpoints", HaveLen(21))))
		target, own := network.ClusterIP(service.Service), cart.On("c1")
		expectRoutes(ctx, target, routes{"c1": scenario.Addresses(own...)})

		By("killing the leader, and prolonging its lease so that a slow machine cannot bring another")
		leader.Kill()
		lease := cluster.ManagerLease()
		Expect(env.Change(ctx, lease, func() { lease.Spec.LeaseDurationSeconds = new(int32(600)) })).To(Succeed())
		Eventually(env.WebhooksAnswer).WithArguments(ctx).Should(Succeed())
		for _, pod := range own {
			Expect(cart.Remove(ctx, pod)).To(Succeed())
			Eventually(storedEndpoints).WithArguments(ctx, service.Service).Should(HaveLen(len(cart.Pods)))
		}
		Expect(scenario.Await(ctx, func(ctx context.Context) error {
			landed, err := env.Node("c1").Probe(ctx, target, 300)
			if err == nil && len(landed) < 51 {
				err = fmt.Errorf("zone c's connections land on %d of the 101 pods", len(landed))
			}
			return err
		})).To(Succeed())
		expectRoutes(ctx, target, routes{"a1": scenario.Addresses(cart.On("a1")...)})
		Expect(leads(standby)).To(BeZero())
	})
}
