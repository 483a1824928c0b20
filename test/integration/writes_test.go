package integration_test

import (
	"context"
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
)

func summaries(requests cluster.Requests) (lines []string) {
	for _, r := range requests {
		lines = append(lines, fmt.Sprint(r.Verb, " ", r.Resource, " ", r.Code))
	}
	return lines
}

var _ = Describe("The number of writes", func() {
	It("is one for each object at first, and one for each change after that", func(ctx context.Context) {
		_, slice := cart(ctx, on(a1, 1), on(a2, 2), on(a3, 3))
		create(ctx, build.Slice(ns, "cart-2", "cart").Endpoints(on(b1, 4), on(c1, 5)).Obj())
		writes := managerWrites("services", "endpointslices")
		govern(ctx, nearby().Keys(rackList...))
		Eventually(writes).Should(WithTransform(summaries, ConsistOf(
			"patch services 200", "create services 201", "create endpointslices 201", "create endpointslices 201")))

		writes = managerWrites()
		change(ctx, slice, func() { slice.Endpoints[0] = on(a1, 1).Ready(false).Obj() })
		Eventually(writes).ShouldNot(BeEmpty())
		Consistently(writes, "500ms").Should(WithTransform(summaries, ConsistOf("update endpointslices 200")))
	})

	It("is zero when idle, after a restart, and for heartbeats and unused labels, which wake nothing", func(ctx context.Context) {
		needNodeHints()
		cart(ctx, on(a1, 1), on(a3, 2), on(b1, 3))
		create(ctx, build.Service(ns, "local").InternalTrafficLocal().Obj(), build.Service(ns, "headless").Headless().Obj())
		govern(ctx, nearby().Services("local", "headless", "absent").Keys(rackList...).MaxOverload(20).DemandBy(v1alpha1.DemandByNodes))
		Eventually(warningEvents(ctx, service(ctx, "local")())).ShouldNot(BeEmpty())
		Consistently(managerWrites("services", "endpointslices")).Should(BeEmpty())

		writes := managerWrites()
		withoutManager(ctx, func() {})
		Eventually(metric(ctx, "toporoute_governed_services")).Should(BeNumerically(">=", 2))
		Eventually(metric(ctx, "workqueue_depth")).Should(BeZero(), "the Services of earlier specs are checked again too")
		Consistently(writes, "1500ms").Should(BeEmpty())

		reconciles := metric(ctx, "controller_runtime_reconcile_total", "controller=service")
		before := reconciles()
		beating := a1.DeepCopy()
		change(ctx, beating, func() { beating.Labels["unused"], beating.Annotations = ns, map[string]string{"note": ns} })
		beating.Status.Conditions[0].LastHeartbeatTime = metav1.Now()
		beating.Status.Images = []corev1.ContainerImage{{Names: []string{ns}}}
		Expect(c.Client.Status().Update(ctx, beating)).To(Succeed())
		Consistently(reconciles, "500ms").Should(Equal(before))
		Expect(writes()).To(BeEmpty())
	})

	It("is counted in the metrics, beside what is governed", func(ctx context.Context) {
		needNodeHints()
		rise := func(name string, labels ...string) func() float64 {
			read := metric(ctx, name, labels...)
			before := read()
			return func() float64 { return read() - before }
		}
		want := []struct {
			rise func() float64
			by   int
		}{
			{rise("toporoute_governed_services", "mode=Mirror", "traffic_distribution=PreferSameZone"), 1},
			{rise("toporoute_endpoints_desired"), 3},
			{rise("toporoute_slices_desired"), 1},
			{rise("toporoute_slices_actual"), 1},
			{rise("toporoute_slice_writes_total", "verb=create"), 1},
			{rise("toporoute_nodes", "fit=exact"), 6},
			{rise("toporoute_slices_differing", "mode=Mirror"), 0},
		}
		syncs, patched := rise("toporoute_sync_duration_seconds"), rise("toporoute_webhook_requests_total", "webhook=mutate-service", "outcome=patched")
		cart(ctx, on(a1, 1), on(a3, 2), on(b1, 3))
		policy := govern(ctx, nearby().Keys(rackList...))
		for i, w := range want {
			Eventually(w.rise).Should(BeEquivalentTo(w.by), "metric %d of the list", i)
		}
		Expect([]float64{syncs(), patched()}).To(HaveEach(BeNumerically(">=", 1)))
		Expect(policy.Status).To(And(HaveField("GovernedServices", int32(1)), HaveField("ReadyServices", int32(1)), HaveField("ExactServices", int32(1))))
		awaitCondition(ctx, policy, v1alpha1.ConditionAccepted, metav1.ConditionTrue)
	})
})
