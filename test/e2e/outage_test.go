package e2e

import (
	"context"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/network"
	"toporoute.io/toporoute/test/suite"
)

// sliceWebhookTimeout is the longest that the docs say a hung manager holds up one slice write.
const sliceWebhookTimeout = time.Second

func outageSpecs() {
	keys := []string{rack, zone, region, anywhere}

	// The second function brings the manager back. It also runs after a failure, for the sake of later specs.
	DescribeTable("reach new pods in place, and follow the list again when it returns",
		func(ctx context.Context, takeDown func(), bringBack func(context.Context)) {
			cart, other := newApp(ctx, "a1", "a3", "b2", "d1"), newApp(ctx, "a1")
			service, bystander := govern(ctx, cart.service(appName), v1alpha1.ModeInPlace, keys...), other.service("bystander").Obj()
			Expect(bed.Create(ctx, bystander)).To(Succeed())
			target := network.ClusterIP(service.source)
			expectRoutes(ctx, target, cart.wanted(ctx, keys...))
			traffic := startStream(ctx, target, nil)

			takeDown()
			DeferCleanup(bringBack)
			old := cart.pods
			var delays []time.Duration
			for _, node := range []string{"a2", "a3", "b1", "b2", "d1"} {
				cart.start(ctx, cart.pod(node))
				delays = append(delays, timeToList(ctx, other, bystander))
			}
			cart.delete(ctx, old...)
			expectRoutes(ctx, target, cart.native(ctx))
			traffic.flow()
			bed.Silence(addresses(old...)...)
			traffic.flow()

			// The median, because a busy machine can hold up any one write. This holds while fewer InPlace Services
			// change at once than the built-in controller has workers; each further five add a timeout to the queue.
			slices.Sort(delays)
			AddReportEntry("time for another Service's new pod to be listed", delays, ReportEntryVisibilityFailureOrVerbose)
			Expect(delays[len(delays)/2]).To(BeNumerically("<", sliceWebhookTimeout))

			bringBack(ctx)
			expectRoutes(ctx, target, cart.wanted(ctx, keys...))
			service.expectCondition(ctx, v1alpha1.ConditionReady, v1alpha1.ReasonSynced)
			traffic.expectFlawless()
		},
		Entry("when it is killed", func() { manager.Kill() }, func(ctx context.Context) {
			if !manager.Running() {
				manager = suite.Must(bed.StartManager(ctx, cluster.ManagerOptions{}))
			}
		}),
		Entry("when it hangs", func() { Expect(manager.Freeze()).To(Succeed()) }, func(context.Context) {
			Expect(manager.Resume()).To(Succeed())
		}),
	)
}

// timeToList starts a pod, and measures how long the built-in controller takes to list it.
func timeToList(ctx context.Context, a *app, service *corev1.Service) time.Duration {
	GinkgoHelper()
	a.start(ctx, a.pod("a1"))
	started := time.Now()
	Eventually(storedEndpoints).WithArguments(ctx, service).WithPolling(10 * time.Millisecond).Should(HaveLen(len(a.pods)))
	return time.Since(started)
}
