package controllers_test

import (
	"context"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/controllers/internal/service"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/suite"
)

// waits matches a step that writes nothing, logs why, and asks to be called again.
func waits(duration time.Duration, reason string) types.GomegaMatcher {
	return And(HaveField("Writes", 0), HaveField("RequeueAfter", duration), HaveField("Err", Not(HaveOccurred())), HaveField("Log",
		ContainElement(And(HaveField("Level", 2), HaveField("Msg", "Not writing"), HaveField("Reason", ContainSubstring(reason))))))
}

var _ = Describe("A mirror's sync", func() {
	var h *harness
	BeforeEach(func(ctx context.Context) {
		h = newHarness(ctx, v1alpha1.ModeMirror)
		h.converge(ctx)
	})

	It("logs a write with its object and reason, and then that there is nothing to write", func(ctx context.Context) {
		h.addPod(ctx, 0, nodes[0])
		Expect(h.sync(ctx).Log).To(ConsistOf(logLine{
			Level: 1, Msg: "Wrote", Verb: "update", Kind: "EndpointSlice", Reason: "its endpoints differ",
			Object: client.ObjectKey{Namespace: h.key.Namespace, Name: "cart-topology-ipv4-0"},
		}))
		Expect(h.sync(ctx)).To(waits(0, "nothing that is ours to write differs"))
	})

	It("waits a second for the cache to show its write, and then goes on without harm", func(ctx context.Context) {
		h.addPod(ctx, 0, nodes[0])
		Expect(h.sync(ctx).Writes).To(Equal(1))
		Expect(h.call(ctx, h.services)).To(waits(time.Second, "cache does not show"))
		h.clock.Step(999 * time.Millisecond)
		Expect(h.call(ctx, h.services)).To(waits(time.Millisecond, "cache does not show"))
		h.clock.Step(time.Millisecond)
		Expect(h.call(ctx, h.services).Log).To(ConsistOf(HaveField("Msg", "Could not write")))
	})

	It("retries five conflicts quietly, doubling the wait, and reports the sixth", func(ctx context.Context) {
		h.addPod(ctx, 0, nodes[0])
		Expect(h.sync(ctx).Writes).To(Equal(1))
		h.clock.Step(time.Second)
		for _, want := range []int{100, 200, 400, 800, 1600} {
			Expect(h.call(ctx, h.services)).To(And(HaveField("RequeueAfter", time.Duration(want)*time.Millisecond), HaveField("Err", Not(HaveOccurred()))))
			Expect(h.notReady()).To(BeEmpty())
		}
		Expect(h.call(ctx, h.services).Err).To(MatchError(ContainSubstring("has been modified")))
		Expect(h.notReady()).To(Equal(v1alpha1.ReasonWriteRefused))
		Expect(h.sync(ctx)).To(waits(0, "nothing that is ours to write differs"))
		Expect(h.notReady()).To(BeEmpty())
	})

	It("has only hints wait after it has updated several slices", func(ctx context.Context) {
		h.edit(ctx, 0, func(slice *discoveryv1.EndpointSlice) {
			for range 150 {
				slice.Endpoints = append(slice.Endpoints, h.newEndpoint(nodes[h.pods%len(nodes)]))
			}
		})
		h.converge(ctx)
		h.edit(ctx, 0, func(slice *discoveryv1.EndpointSlice) {
			for i := range slice.Endpoints {
				slice.Endpoints[i].Hostname = new("renamed")
			}
		})
		writes := h.sync(ctx).Writes
		Expect(writes).To(BeNumerically(">", 1))
		for _, change := range []func(*discoveryv1.EndpointSlice){
			func(slice *discoveryv1.EndpointSlice) { slice.Endpoints[0].Conditions.Ready = new(false) },
			func(slice *discoveryv1.EndpointSlice) { slice.Endpoints = slice.Endpoints[:len(slice.Endpoints)-1] },
			func(slice *discoveryv1.EndpointSlice) {
				slice.Endpoints = append(slice.Endpoints, h.newEndpoint(nodes[0]))
			},
		} {
			h.edit(ctx, 0, change)
			Expect(h.sync(ctx).Writes).To(Equal(1))
		}
		Expect(api.Client.Patch(ctx, h.policy().Keys(build.Zone, build.Any).Obj(), client.Merge)).To(Succeed())
		h.sync(ctx) // This records the list on the Service.
		cooling := h.sync(ctx)
		Expect(cooling).To(waits(cooling.RequeueAfter, "cools down"))
		Expect(cooling.RequeueAfter).To(BeNumerically("~", time.Second, 800*time.Millisecond))
		h.clock.Step(cooling.RequeueAfter)
		Expect(h.sync(ctx).Writes).To(BeNumerically(">", 1))
	})

	It("takes the hints off a mirror before it makes it host-only", func(ctx context.Context) {
		Expect(api.Client.Patch(ctx, h.policy().Keys(build.Host).Obj(), client.Merge)).To(Succeed())
		var kinds []string
		for _, line := range h.sync(ctx).Log {
			kinds = append(kinds, line.Kind)
		}
		Expect(slices.Compact(kinds)).To(Equal([]string{"EndpointSlice", "Service"}))
		h.refresh(ctx)
		Expect(h.cache.Service(routing.MirrorKey(h.key))).To(Satisfy(policy.IsNodeLocal))
	})

	It("gives a host-only mirror new pods, but no hints, until its Service can be changed", func(ctx context.Context) {
		Expect(api.Client.Patch(ctx, h.policy().Keys(build.Host).Obj(), client.Merge)).To(Succeed())
		h.converge(ctx)
		Expect(api.Client.Patch(ctx, h.policy().Obj(), client.Merge)).To(Succeed())
		h.addPod(ctx, 0, nodes[0])
		h.refresh(ctx)
		stored := build.Service(h.key.Namespace, "cart-topology").Obj()
		Expect(api.Change(ctx, stored, func() { stored.Labels["edited"] = "true" })).To(Succeed())
		h.call(ctx, h.services)
		Expect(api.Endpoints(ctx, h.key.Namespace, stored.Name, corev1.IPv4Protocol)).To(And(HaveLen(4), HaveEach(HaveField("Hints", BeNil()))))
		h.converge(ctx)
		Expect(api.Endpoints(ctx, h.key.Namespace, stored.Name, corev1.IPv4Protocol)).To(HaveEach(HaveField("Hints", Not(BeNil()))))
	})

	It("empties a slice that a finalizer holds, and then rests", func(ctx context.Context) {
		for _, slice := range suite.Must(api.Slices(ctx, h.key.Namespace, "cart-topology")) {
			Expect(api.Change(ctx, &slice, func() { slice.Finalizers = []string{"example.com/hold"} })).To(Succeed())
		}
		for i := range 3 {
			h.edit(ctx, i, func(slice *discoveryv1.EndpointSlice) { slice.Endpoints = nil })
		}
		h.converge(ctx)
		Expect(api.Slices(ctx, h.key.Namespace, "cart-topology")).To(HaveEach(HaveField("Endpoints", BeEmpty())))
	})

	It("keeps a mirror that only an old cache would remove", func(ctx context.Context) {
		Expect(api.Client.Delete(ctx, h.policy().Obj())).To(Succeed())
		h.refresh(ctx)
		Expect(api.Create(ctx, h.policy().Obj())).To(Succeed())
		Expect(h.call(ctx, h.services)).To(waits(100*time.Millisecond, "not removing the mirror yet"))
	})
})

var _ = Describe("InPlace's pacing", func() {
	const settleDelay = 200 * time.Millisecond
	var h *harness
	// rewriteAfter expects no write until wait is over, and then one for each slice.
	rewriteAfter := func(ctx context.Context, wait time.Duration, reason string) {
		GinkgoHelper()
		Expect(h.sync(ctx)).To(waits(wait, reason))
		Expect(h.notReady()).To(Equal(v1alpha1.ReasonConverging))
		h.clock.Step(wait - time.Millisecond)
		Expect(h.sync(ctx)).To(waits(time.Millisecond, reason))
		h.clock.Step(time.Millisecond)
		Expect(h.sync(ctx).Writes).To(Equal(3))
	}
	// undo has the built-in controller take back every hint, and expects a backoff.
	undo := func(ctx context.Context, backoff time.Duration) {
		GinkgoHelper()
		h.stripHints(ctx, 0, 1, 2)
		rewriteAfter(ctx, backoff, "backing off")
	}
	BeforeEach(func(ctx context.Context) {
		h = newHarness(ctx, v1alpha1.ModeInPlace)
		Expect(h.sync(ctx).Log).To(ContainElement(HaveField("Kind", "Service")))
		rewriteAfter(ctx, settleDelay, "finish its sync")
		Expect(h.notReady()).To(BeEmpty())
	})

	It("doubles its wait up to 16 s while its hints are undone, even as pods come", func(ctx context.Context) {
		for _, seconds := range []int{1, 2, 4, 8, 16, 16} {
			h.addPod(ctx, 0, nodes[0])
			undo(ctx, time.Duration(seconds)*time.Second)
		}
	})

	It("is ready once its hints have lasted, and is prompt again later", func(ctx context.Context) {
		undo(ctx, time.Second)
		Expect(h.sync(ctx)).To(waits(3*time.Second, "nothing that is ours to write differs"))
		Expect(h.notReady()).To(Equal(v1alpha1.ReasonConverging))
		h.clock.Step(3 * time.Second)
		Expect(h.sync(ctx)).To(waits(0, "nothing that is ours to write differs"))
		Expect(h.notReady()).To(BeEmpty())

		h.clock.Step(time.Minute)
		h.stripHints(ctx, 0, 1, 2)
		rewriteAfter(ctx, settleDelay, "finish its sync")
		undo(ctx, time.Second)
	})

	It("keeps its backoff when a pod changes the plan before the undoing is seen", func(ctx context.Context) {
		undo(ctx, time.Second)
		undo(ctx, 2*time.Second)
		h.addPod(ctx, 2, nodes[4])
		Expect(h.sync(ctx)).To(waits(settleDelay, "finish its sync"))
		h.clock.Step(settleDelay)
		Expect(h.sync(ctx).Writes).To(Equal(1))
		undo(ctx, 4*time.Second)
	})

	It("keeps its backoff when the plan changes and the slices happen to match it", func(ctx context.Context) {
		h.addPod(ctx, 2, nodes[4])
		undo(ctx, time.Second)
		h.edit(ctx, 2, func(slice *discoveryv1.EndpointSlice) { slice.Endpoints = slice.Endpoints[:1] })
		Expect(h.sync(ctx)).To(waits(3*time.Second, "nothing that is ours to write differs"))
		undo(ctx, 2*time.Second)
	})

	It("is prompt with a slice that first needs our hints after an outage is over", func(ctx context.Context) {
		undo(ctx, time.Second)
		h.clock.Step(3 * time.Second)
		slice := build.Slice(h.key.Namespace, "cart-3", "cart").ManagedBy(build.BuiltInController).
			Endpoints(build.Endpoint("10.244.1.1").On(nodes[0]).ForZones("z0")).Obj()
		Expect(api.Create(ctx, slice)).To(Succeed())
		Expect(h.sync(ctx)).To(waits(settleDelay, "finish its sync"))
	})

	It("backs off too when its hints are a zone's own, and Kubernetes would give none", func(ctx context.Context) {
		p := h.policy().Keys(build.Zone, build.Any).Mode(v1alpha1.ModeInPlace).TrafficDistribution(v1alpha1.TrafficDistributionUnchanged).Obj()
		Expect(api.Client.Patch(ctx, p, client.Merge)).To(Succeed())
		h.converge(ctx)
		for _, seconds := range []int{1, 2, 4} {
			h.addPod(ctx, 0, nodes[0])
			undo(ctx, time.Duration(seconds)*time.Second)
		}
	})

	DescribeTable("sees an undoing in any one slice", func(ctx context.Context, slice int) {
		h.addPod(ctx, slice, nodes[2*slice])
		h.stripHints(ctx, slice)
		Expect(h.sync(ctx)).To(waits(time.Second, "backing off"))
	}, Entry("the first", 0), Entry("the last", 2))

	It("waits on while some slice is still stripped, though another is not", func(ctx context.Context) {
		undo(ctx, time.Second)
		h.stripHints(ctx, 0, 1, 2)
		Expect(h.sync(ctx)).To(waits(2*time.Second, "backing off"))
		h.edit(ctx, 0, func(slice *discoveryv1.EndpointSlice) {
			slice.Endpoints = []discoveryv1.Endpoint{build.Endpoint("10.244.1.1").On(nodes[0]).ForZones("z0").ForNodes("n0", "n1").Obj()}
		})
		Expect(h.sync(ctx)).To(waits(2*time.Second, "backing off"))
	})
})

var _ = Describe("InPlace's budget", func() {
	It("holds a rewrite back until its resends are paid for, and says so", func(ctx context.Context) {
		h := newHarness(ctx, v1alpha1.ModeInPlace)
		config := h.services.Config
		config.InPlaceBudget = 0.5
		h.services = service.NewReconciler(config)
		var blocked step
		for _, first := range []string{build.Zone, build.Rack, build.Zone, build.Rack} { // Each costs 3 of the burst of 10.
			Expect(api.Client.Patch(ctx, h.policy().Keys(first, build.Any).Mode(v1alpha1.ModeInPlace).TrafficDistribution(v1alpha1.TrafficDistributionUnchanged).Obj(), client.Merge)).To(Succeed())
			h.clock.Step(h.sync(ctx).RequeueAfter)
			blocked = h.sync(ctx)
		}
		Expect(blocked).To(waits(blocked.RequeueAfter, "--in-place-budget"))
		Expect(blocked.RequeueAfter).To(BeNumerically("~", 3400*time.Millisecond, time.Millisecond), "two requests, less the 0.6 s since the first")
		Expect(h.reports.Get(h.key).Notes).To(ContainElement(HaveField("Message", ContainSubstring("routes are queued"))))
		h.clock.Step(blocked.RequeueAfter)
		Expect(h.sync(ctx).Writes).To(Equal(3))
		Expect(h.notReady()).To(BeEmpty())
	})

	It("finishes at once a rewrite that has to turn hints off on its way", func(ctx context.Context) {
		h := newHarness(ctx, v1alpha1.ModeInPlace)
		for i := range 3 {
			h.edit(ctx, i, func(slice *discoveryv1.EndpointSlice) {
				slice.Endpoints = []discoveryv1.Endpoint{h.newEndpoint(nodes[0]), h.newEndpoint(nodes[2]), h.newEndpoint(nodes[4])}
			})
		}
		Expect(api.Client.Patch(ctx, h.policy().Keys(build.Host, build.Any).Mode(v1alpha1.ModeInPlace).Obj(), client.Merge)).To(Succeed())
		h.converge(ctx)
		h.clock.Step(time.Minute)

		// Node n1 goes from all nine pods to one in each slice, so no slice can be first.
		Expect(api.Client.Patch(ctx, h.policy().Keys(build.Rack, build.Any).Mode(v1alpha1.ModeInPlace).Obj(), client.Merge)).To(Succeed())
		h.clock.Step(h.sync(ctx).RequeueAfter)
		Expect(h.sync(ctx)).To(And(HaveField("Writes", 3), HaveField("RequeueAfter", time.Millisecond)))
		Expect(h.notReady()).To(Equal(v1alpha1.ReasonConverging))
		Expect(h.sync(ctx)).To(And(HaveField("Writes", 1), HaveField("RequeueAfter", BeZero())))
		Expect(h.notReady()).To(BeEmpty())
	})
})

var _ = Describe("A policy's status", func() {
	var h *harness
	status := func(ctx context.Context) step {
		GinkgoHelper()
		h.refresh(ctx)
		return h.call(ctx, h.policies)
	}
	// changeFigures alters a count in the Service's report, and nothing that a condition rests on.
	changeFigures := func() {
		changed := *h.reports.Get(h.key)
		changed.Assessment.WidenedNodes++
		h.reports.Put(h.key, &changed)
	}
	BeforeEach(func(ctx context.Context) {
		h = newHarness(ctx, v1alpha1.ModeMirror)
		h.converge(ctx)
		Expect(status(ctx).Log).To(ConsistOf(And(HaveField("Msg", "Wrote"), HaveField("Object", h.key), HaveField("Reason", "a condition changed"))))
		Expect(status(ctx)).To(waits(0, "up to date"))
	})

	It("takes five new figures at once, then one each 5 s, but a new condition always", func(ctx context.Context) {
		for range 5 {
			changeFigures()
			Expect(status(ctx).Writes).To(Equal(1))
		}
		changeFigures()
		Expect(status(ctx)).To(waits(5*time.Second, "rate limited"))
		h.clock.Step(5 * time.Second)
		Expect(status(ctx).Writes).To(Equal(1))
		changeFigures()
		Expect(status(ctx)).To(waits(5*time.Second, "rate limited"))

		Expect(api.Create(ctx, build.Slice(h.key.Namespace, "other", "cart-topology").Endpoints(build.Endpoint("10.9.9.9")).Obj())).To(Succeed())
		h.sync(ctx)
		Expect(status(ctx).Writes).To(Equal(1))
		h.refresh(ctx)
		Expect(meta.FindStatusCondition(h.cache.Policy(h.key).GetStatus().Conditions, v1alpha1.ConditionReady).Reason).To(BeEquivalentTo(v1alpha1.ReasonForeignSlices))
	})

	It("stands after a restart until its Services have reported", func(ctx context.Context) {
		h.reports.Put(h.key, nil)
		Expect(status(ctx)).To(waits(time.Second, "until every Service has reported"))
	})
})
