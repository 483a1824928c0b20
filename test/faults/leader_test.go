package faults_test

import (
	"context"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/utils/ptr"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/scenario"
)

// takeover returns the time from start until a standby has written to the mirror of cart, whose pods must be churning.
func takeover(standby *replica, start time.Time) time.Duration {
	GinkgoHelper()
	written := func() []*call { return standby.seen(routingWrites(cart), succeeded) }
	Eventually(written, scenario.Timeout).ShouldNot(BeEmpty())
	Expect(written()[0].at).To(BeTemporally(">", start), "the standby wrote while another replica led")
	return written()[0].at.Sub(start).Round(10 * time.Millisecond)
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
		figure("takeover after SIGTERM: %s", takeover(standby, start))
		stop()
		settle(ctx, cart, search)
	})

	// One spec, so that the resumed leader's last seconds overlap with the wait for the second lease.
	It("takes over after a freeze or a kill, and the resumed leader writes nothing", func(ctx context.Context) {
		first, second := shared.startPair(ctx)
		settle(ctx, cart, search)
		stop := churn(ctx, cart, search)

		By("freezing the leader, and changing the policies behind its back")
		start := time.Now()
		Expect(first.Freeze()).To(Succeed())
		first.SetServing(false)
		proxy := newProxy(ctx, shared.Cluster)
		noLease := proxy.inject(on("leases"), hang)
		third := shared.startBehind(ctx, proxy, elected)
		cart.switchList(ctx)
		search.switchList(ctx)
		figure("takeover after SIGSTOP: %s", takeover(second, start))
		noLease.lift()
		stop()
		settle(ctx, cart, search)

		By("resuming it, and killing its successor, so that it sees work left undone")
		churnAgain, start := churn(ctx, cart, search), time.Now()
		Expect(first.Resume()).To(Succeed())
		second.Kill()
		Eventually(first.Done()).Should(BeClosed())
		Expect(first.seen(after(start), on("leases"))).NotTo(BeEmpty(), "it did not run")
		Expect(first.seen(after(start), writes, succeeded)).To(BeEmpty())
		figure("takeover after SIGKILL: %s", takeover(third, start))
		churnAgain()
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
		takeover(standby, start)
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
