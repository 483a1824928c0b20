package faults_test

import (
	"context"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/suite"
)

var _ = Describe("InPlace", Label(waiting), func() {
	var (
		// Webhook calls go from front to the replica in answering.
		front     string
		answering atomic.Pointer[replica]
		forwarder *cluster.Forwarder
	)
	backends := func() []string {
		if r := answering.Load(); r != nil {
			return []string{r.WebhookAddress}
		}
		return nil
	}

	BeforeEach(func(ctx context.Context) {
		front = suite.Must(cluster.FreeAddress(ctx))
		forwarder = forward(ctx, front, backends)
	})

	It("does not loop when the replica that answers the webhook has an older cache than the leader", func(ctx context.Context) {
		options := cluster.ManagerOptions{LeaderElect: true, WebhookURL: "https://" + front}
		leader := shared.start(ctx, options)
		Eventually(leader.leads).WithContext(ctx).Should(BeTrue())
		standby := shared.start(ctx, options)
		answering.Store(standby)
		settle(ctx, search)

		standby.lag(everything)
		search.switchList(ctx)
		settle(ctx, search)
		start, recording, calls := time.Now(), shared.Record(), standby.metric(ctx, "toporoute_webhook_requests_total")
		for range 3 {
			Expect(search.addPod(ctx)).To(Succeed())
			settle(ctx, search)
		}
		corrections := leader.seen(after(start), routingWrites(search), succeeded)
		Expect(corrections).NotTo(BeEmpty(), "the two replicas never disagreed")

		By("watching the built-in controller answer the leader's last write, which takes it a second")
		start = time.Now()
		Eventually(func() cluster.Requests {
			return suite.Must(recording.Requests()).By(cluster.SliceControllerUser).In(search.Namespace).Where(func(r cluster.Request) bool {
				return r.Mutators > 0 && r.Received.After(corrections[len(corrections)-1].at)
			})
		}).ShouldNot(BeEmpty())
		Consistently(search.CheckRouted).WithContext(ctx).WithTimeout(leaderPause + controllerPause).Should(Succeed())
		Expect(standby.metric(ctx, "toporoute_webhook_requests_total")).To(BeNumerically(">", calls))
		Expect(leader.seen(after(start), routingWrites(search))).To(BeEmpty())
	})

	It("has a probe that fails before a replica that hangs can keep an ending pod listed for too long", func() {
		const lastCall = time.Second // The webhook's timeout.
		probe := readinessProbe()
		Expect(probe.FailureThreshold).To(BeNumerically(">", 1), "one slow answer must not take a replica out")
		unready := time.Duration(probe.FailureThreshold*max(probe.PeriodSeconds, probe.TimeoutSeconds)+probe.TimeoutSeconds) * time.Second
		Expect(unready + lastCall).To(BeNumerically("<", drain))
	})

	It("backs off and says so while the webhook cannot be reached, and recovers by itself", func(ctx context.Context) {
		manager := shared.start(ctx, cluster.ManagerOptions{WebhookURL: "https://" + front})
		answering.Store(manager)
		settle(ctx, search)

		forwarder.Close()
		start, stop := time.Now(), churn(ctx, search)
		rounds := func() (times []time.Time) {
			for _, c := range manager.seen(after(start), routingWrites(search)) {
				if len(times) == 0 || c.at.Sub(times[len(times)-1]) >= time.Second {
					times = append(times, c.at)
				}
			}
			return times
		}
		Eventually(rounds).Should(HaveLen(2))
		for len(rounds()) < 3 || time.Since(rounds()[2]) < controllerPause { // until the third round is undone too
			Expect(search.readiness(ctx)).To(Equal(v1alpha1.ReasonConverging))
			Expect(since(start)).To(BeNumerically("<", time.Minute))
			time.Sleep(100 * time.Millisecond)
		}
		stop()

		forward(ctx, front, backends)
		figure("Ready again %s after the webhook came back", settle(ctx, search))
		times := rounds()
		Expect(len(times)).To(BeNumerically(">=", 4))
		for i, least := range []time.Duration{time.Second, 2 * time.Second, 4 * time.Second} {
			Expect(times[i+1].Sub(times[i])).To(BeNumerically(">", least))
		}
	})
})
