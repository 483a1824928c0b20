package faults_test

import (
	"context"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/utils/ptr"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/scenario"
)

// takeover returns the time from start until a standby leads. It then waits for a write to the mirror of cart, whose pods must be churning.
func takeover(ctx context.Context, standby *replica, start time.Time) time.Duration {
	GinkgoHelper()
	Eventually(standby.leads, scenario.Timeout).WithContext(ctx).Should(BeTrue())
	taken, led := since(start), time.Now()
	Eventually(standby.seen).WithArguments(after(led), routingWrites(cart), succeeded).ShouldNot(BeEmpty())
	return taken
}

func leaseHolder(ctx context.Context) string {
	GinkgoHelper()
	lease := cluster.ManagerLease()
	Expect(shared.Refresh(ctx, lease)).To(Succeed())
	return ptr.Deref(lease.Spec.HolderIdentity, "")
}

// BenchmarkTakeover in test/bench holds the times to their targets.
var _ = Describe("A standby", Label(waiting), func() {
	It("takes over after a clean stop, which gives up the lease", func(ctx context.Context) {
		leader, standby := shared.startPair(ctx)
		stop, holder := churn(ctx, cart, search), leaseHolder(ctx)
		start := time.Now()
		Expect(leader.Stop()).To(Succeed())
		Expect(leaseHolder(ctx)).NotTo(Equal(holder), "the standby must wait for the lease to expire")
		figure("takeover after SIGTERM: %s", takeover(ctx, standby, start))
		stop()
		settle(ctx, cart, search)
	})

	It("that cannot get the lease keeps mirrors current, and writes nothing else", func(ctx context.Context) {
		leader, standby := shared.startPair(ctx)
		small := shared.deployForSpec(ctx, appSpec{name: "small", mode: v1alpha1.ModeMirror, size: 3})
		settle(ctx, cart, search, small)
		noLease := standby.inject(on("leases"), hang)
		leader.Kill()
		start, stop := time.Now(), churn(ctx, cart, search)
		unborn := shared.deployForSpec(ctx, appSpec{name: "unborn", mode: v1alpha1.ModeMirror, size: 3})

		By("taking a Service to no pods, and then to more than a slice holds")
		mirrored := func() ([]discoveryv1.Endpoint, error) {
			return shared.Endpoints(ctx, small.Namespace, small.MirrorName, corev1.IPv4Protocol)
		}
		Expect(small.Remove(ctx, slices.Clone(small.Pods)...)).To(Succeed())
		Eventually(mirrored).Should(BeEmpty())
		for range 45 {
			Expect(small.addPod(ctx)).To(Succeed())
		}
		stop()
		for _, a := range []*app{small, cart} {
			Eventually(a.CheckRouted).WithContext(ctx).Should(Succeed())
		}
		Expect(standby.seen(after(start), routingWrites(small), verb("create"), succeeded)).NotTo(BeEmpty())
		Expect(standby.seen(after(start), writes, func(c *call) bool { return c.resource != "leases" })).
			To(HaveEach(Satisfy(func(c *call) bool {
				return c.resource == "endpointslices" && (c.verb == "create" || c.verb == "update")
			})))
		Expect(standby.metric(ctx, "toporoute_standby_writes_total")).To(BeNumerically(">", 2))

		noLease.lift()
		Expect(shared.Client.Delete(ctx, cluster.ManagerLease())).To(Succeed())
		settle(ctx, cart, search, small, unborn)
	})

	// One spec, so that the resumed leader's last seconds overlap with the wait for the second lease.
	It("takes over after a freeze or a kill, and the resumed leader writes nothing", func(ctx context.Context) {
		first, second := shared.startPairWith(ctx, brieflyElected)
		settle(ctx, cart, search)
		stop := churn(ctx, cart, search)

		By("freezing the leader, and changing the policies behind its back")
		start := time.Now()
		Expect(first.Freeze()).To(Succeed())
		first.SetServing(false)
		proxy := newProxy(ctx, shared.Cluster)
		noLease := proxy.inject(on("leases"), hang)
		third := shared.startBehind(ctx, proxy, brieflyElected)
		cart.switchList(ctx)
		search.switchList(ctx)
		figure("takeover after SIGSTOP, with a short lease: %s", takeover(ctx, second, start))
		noLease.lift()
		stop()
		settle(ctx, cart, search)

		By("resuming it, and killing its successor, so that it sees work left undone")
		churnAgain, start := churn(ctx, cart, search), time.Now()
		Expect(first.Done()).NotTo(BeClosed())
		Expect(first.Resume()).To(Succeed())
		second.Kill()
		Eventually(first.Done()).Should(BeClosed())
		// If it was frozen during a renewal, it gives up without another request.
		Expect(first.Logs()).To(ContainSubstring("leader election lost"), "it did not run")
		Expect(first.seen(after(start), writes, succeeded)).To(BeEmpty())
		figure("takeover after SIGKILL, with a short lease: %s", takeover(ctx, third, start))
		churnAgain()
		settle(ctx, cart, search)
	})

	It("that stops soon after a freeze hands the lease back to the resumed leader, which catches up", func(ctx context.Context) {
		first, second := shared.startPair(ctx) // A short lease would end the resumed leader before the standby has stopped.
		stop, holder := churn(ctx, cart, search), leaseHolder(ctx)
		Expect(first.Freeze()).To(Succeed())
		cart.switchList(ctx)
		takeover(ctx, second, time.Now())
		Expect(first.Resume()).To(Succeed())
		Expect(second.Stop()).To(Succeed())
		Eventually(leaseHolder).WithArguments(ctx).Should(Equal(holder))
		search.switchList(ctx)
		stop()
		settle(ctx, cart, search)
	})

	DescribeTable("that takes over with one cache behind keeps a mirror that it cannot account for", func(ctx context.Context, resource string) {
		leader, standby := shared.startPair(ctx)
		behind := standby.lag(on(resource))
		recent := shared.deployForSpec(ctx, appSpec{name: "recent", mode: v1alpha1.ModeMirror, size: 3})
		settle(ctx, recent)
		stop := churn(ctx, cart)
		start := time.Now()
		Expect(leader.Stop()).To(Succeed())
		takeover(ctx, standby, start)
		Consistently(recent.CheckRouted).WithContext(ctx).WithTimeout(500 * time.Millisecond).Should(Succeed())
		Eventually(behind.hits.Load).Should(BeNumerically(">", 0))
		stop()
		behind.lift()
		settle(ctx, recent, cart)
		Expect(standby.seen(routingWrites(recent), verb("delete"))).To(BeEmpty())
	},
		Entry("when it is the Services", "services"),
		Entry("when it is the policies", "topologyroutingpolicies"),
	)
})
