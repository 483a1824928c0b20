package faults_test

import (
	"context"
	"flag"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/suite"
)

var fullCosts = flag.Bool("full-costs", false, "Give the Services in big racks 60 changes, not 5, and wait out each change to the end.")

const (
	// leaderPause is longer than the leader waits before it rewrites a slice.
	leaderPause = 300 * time.Millisecond
	// controllerPause is longer than the built-in controller waits before it answers that.
	controllerPause = 1300 * time.Millisecond
)

// comparison is one InPlace Service, and the same Service with no policy.
type comparison struct {
	title           string
	governed, plain *app
	changes         int
}

// run makes each change in both Services, and lets it settle, so that no two changes share a write.
func (t *comparison) run(ctx context.Context, manager *replica) {
	for range t.changes {
		start := time.Now()
		Expect(t.governed.change(ctx)).To(Succeed())
		Expect(t.plain.change(ctx)).To(Succeed())
		Eventually(t.governed.CheckRouted).WithContext(ctx).Should(Succeed(), t.title)
		Eventually(t.plain.CheckRouted).WithContext(ctx).Should(Succeed(), t.title)
		if *fullCosts || t.governed.Keys()[0] == bigRack {
			time.Sleep(leaderPause)
		}
		if rewrites := manager.seen(after(start), routingWrites(t.governed)); len(rewrites) > 0 {
			time.Sleep(time.Until(rewrites[len(rewrites)-1].at.Add(controllerPause)))
		}
	}
	Expect(len(suite.Must(shared.Slices(ctx, t.governed.Namespace, t.governed.Name)))).To(BeNumerically(">=", 3))
}

// countStored counts, from now on, the changes to an app's slices that proxies are sent.
func countStored(ctx context.Context, a *app) *atomic.Int32 {
	GinkgoHelper()
	count := new(atomic.Int32)
	Expect(shared.WatchSlices(ctx, a.Namespace, func(*discoveryv1.EndpointSlice) { count.Add(1) })).To(Succeed())
	return count
}

// awaitNoWrites waits until nobody has written a resource for a while.
func awaitNoWrites(quiet time.Duration, resource string) {
	GinkgoHelper()
	recording, count, last := shared.Record(), 0, time.Now()
	Eventually(func() time.Duration {
		if now := len(suite.Must(recording.Requests()).Writes().On(resource)); now != count {
			count, last = now, time.Now()
		}
		return time.Since(last)
	}).Should(BeNumerically(">", quiet), "the writes of %s do not stop", resource)
}

var _ = It("InPlace settles after each change, stores little more than no policy would, and is silent when idle", Label("costs"), func(ctx context.Context) {
	manager := shared.start(ctx, cluster.ManagerOptions{})
	newComparison := func(title string, spec appSpec) *comparison {
		t := &comparison{title: title, changes: 100}
		if spec.keys[0] == bigRack { // Most of their changes take two seconds to wait out.
			if t.changes = 5; *fullCosts {
				t.changes = 60
			}
		}
		spec.name = "cart"
		t.plain = shared.deployForSpec(ctx, spec)
		spec.mode = v1alpha1.ModeInPlace
		t.governed = shared.deployForSpec(ctx, spec)
		return t
	}
	threeRacks := slices.DeleteFunc(slices.Clone(shared.nodes), func(node *corev1.Node) bool {
		return !slices.Contains([]string{"b0", "b1", "b2"}, node.Labels[bigRack])
	})
	comparisons := []*comparison{
		newComparison("zones", appSpec{keys: zoneList}),
		newComparison("racks of 5", appSpec{keys: rackList}),
		newComparison("racks of 20, sparse", appSpec{keys: bigRackList}),
		newComparison("racks of 20, dense", appSpec{keys: bigRackList, size: 55, podNodes: threeRacks}),
	}
	for _, t := range comparisons {
		settle(ctx, t.governed, t.plain)
	}
	awaitNoWrites(leaderPause+controllerPause, "endpointslices")

	recording, stored := shared.Record(), map[*app]*atomic.Int32{}
	var running sync.WaitGroup
	for _, t := range comparisons {
		stored[t.governed], stored[t.plain] = countStored(ctx, t.governed), countStored(ctx, t.plain)
		running.Go(func() {
			defer GinkgoRecover()
			t.run(ctx, manager)
		})
	}
	running.Wait()
	awaitNoWrites(leaderPause+controllerPause, "endpointslices")

	By("staying idle")
	const status = "topologyroutingpolicies/status"
	idle, calls := shared.Record(), manager.metric(ctx, "toporoute_webhook_requests_total")
	awaitNoWrites(2*time.Second, status)
	idleWrites := suite.Must(idle.Requests()).Writes()
	Expect(idleWrites.On("services", "endpointslices")).To(BeEmpty())
	Expect(manager.metric(ctx, "toporoute_webhook_requests_total")).To(Equal(calls))
	for _, t := range comparisons {
		Expect(len(idleWrites.On(status).In(t.governed.Namespace))).To(BeNumerically("<=", 1), "only figures that were held back may follow")
	}

	requests := suite.Must(recording.Requests()).Writes().On("endpointslices")
	for _, t := range comparisons {
		perChange := func(count int) float64 { return float64(count) / float64(t.changes) }
		ours, theirs := requests.In(t.governed.Namespace), requests.In(t.plain.Namespace)
		hooked := func(r cluster.Request) bool { return r.Mutators > 0 }
		figure("%s, %d slices, for each of %d changes: stored %.2f (ungoverned %.2f), requests %.2f (%.2f), of which ours %.2f, webhook calls %.2f",
			t.title, len(suite.Must(shared.Slices(ctx, t.governed.Namespace, t.governed.Name))), t.changes,
			perChange(int(stored[t.governed].Load())), perChange(int(stored[t.plain].Load())), perChange(len(ours)), perChange(len(theirs)),
			perChange(len(ours.By(cluster.ManagerUser))), perChange(len(ours.Where(hooked))))
		Expect(ours.Where(hooked)).NotTo(BeEmpty())
		Expect(theirs.Where(hooked)).To(BeEmpty())
		Expect([]int32{stored[t.plain].Load(), stored[t.governed].Load()}).To(HaveEach(BeNumerically(">=", t.changes)))
		if t.governed.Keys()[0] != bigRack {
			Expect(stored[t.governed].Load()).To(BeNumerically("<=", 1.5*float64(stored[t.plain].Load())), t.title)
		}
	}
})
