package faults_test

import (
	"context"
	"net/http"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/scenario"
)

var _ = DescribeTable("A manager finishes what others began before they died between two writes", func(ctx context.Context, mode v1alpha1.Mode) {
	a := shared.deployForSpec(ctx, appSpec{name: "fresh", mode: mode})
	stop := churn(ctx, a)
	for _, n := range []int32{1, 2, 1, 2} {
		p, started := newProxy(ctx, shared.Cluster), make(chan *replica, 1)
		p.inject(routingWrites(a), killAfter(n, func() { (<-started).Kill() }))
		r := shared.startBehind(ctx, p, cluster.ManagerOptions{NoWait: true})
		started <- r
		Eventually(r.Done()).Should(BeClosed())
		Expect(r.seen(routingWrites(a))).To(HaveLen(int(n)))
		if mode == v1alpha1.ModeMirror {
			Expect(a.CheckMirrorIntact(ctx)).To(Succeed())
		}
	}
	stop()
	shared.start(ctx, cluster.ManagerOptions{})
	settle(ctx, a)
},
	Entry("in Mirror mode", v1alpha1.ModeMirror),
	Entry("in InPlace mode", v1alpha1.ModeInPlace),
)

var _ = Describe("The manager", func() {
	var manager *replica

	BeforeEach(func(ctx context.Context) {
		manager = shared.start(ctx, cluster.ManagerOptions{})
		settle(ctx, cart, orders, search)
	})

	It("follows a source that is deleted and made again under its name", func(ctx context.Context) {
		for _, watching := range []bool{true, false} {
			stop, behind := churn(ctx, cart, search), manager.lag(func(*call) bool { return !watching })
			for range 3 {
				cart.recreate(ctx)
				search.recreate(ctx)
				time.Sleep(100 * time.Millisecond)
			}
			stop()
			behind.lift()
			shared.restartControllers(ctx)
			settle(ctx, cart, search)
		}
	})

	It("lets a namespace be deleted, and forgets it", func(ctx context.Context) {
		governed := func() float64 { return manager.metric(ctx, "toporoute_governed_services") }
		mirrored := shared.deploy(ctx, appSpec{name: "mirrored", mode: v1alpha1.ModeMirror, size: 12})
		inPlace := shared.deploy(ctx, appSpec{namespace: mirrored.Namespace, name: "steered", mode: v1alpha1.ModeInPlace, size: 12})
		settle(ctx, mirrored, inPlace)
		Eventually(governed).Should(BeEquivalentTo(5), "these two, and the three that are always there")
		namespace := build.Namespace(mirrored.Namespace)
		stop, stopEnding := churn(ctx, cart, search), churn(ctx, mirrored, inPlace)
		Expect(shared.Client.Delete(ctx, namespace)).To(Succeed())

		By("deleting the mirror, which cannot be made again in a namespace that is ending")
		Expect(shared.Client.Delete(ctx, mirrored.Mirror())).To(Succeed())
		Eventually(manager.seen).WithArguments(routingWrites(mirrored), func(c *call) bool { return c.code.Load() == http.StatusForbidden }).
			ShouldNot(BeEmpty())
		stopEnding()
		Expect(shared.Client.DeleteAllOf(ctx, &corev1.Pod{}, client.InNamespace(namespace.Name), client.GracePeriodSeconds(0))).To(Succeed())
		Eventually(shared.Refresh).WithArguments(ctx, namespace).Should(MatchError(apierrors.IsNotFound, "IsNotFound"))
		stop()
		settle(ctx, cart, search)
		Eventually(governed).Should(BeEquivalentTo(3))
		Expect(manager.metric(ctx, "toporoute_sync_errors_total")).To(BeZero())
	})

	DescribeTable("keeps other Services current while two Services' writes", func(ctx context.Context, serve effect, hangs bool) {
		broken := []*fault{manager.inject(routingWrites(cart), serve), manager.inject(routingWrites(search), serve)}
		stop := churn(ctx, cart, search)
		search.switchList(ctx)
		for _, f := range broken {
			Eventually(f.hits.Load).Should(BeNumerically(">", 0))
		}
		var overtook atomic.Bool
		manager.inject(routingWrites(orders), func(_ *fault, w http.ResponseWriter, r *http.Request, upstream http.Handler) {
			if broken[0].holding.Load() > 0 && broken[1].holding.Load() > 0 {
				overtook.Store(true)
			}
			upstream.ServeHTTP(w, r)
		})
		var slowest time.Duration
		for range 10 {
			Expect(orders.change(ctx)).To(Succeed())
			slowest = max(slowest, settle(ctx, orders))
		}
		figure("the slowest of 10 changes in another Service: %s", slowest)
		Expect(overtook.Load()).To(Equal(hangs), "whether it was written while writes of both the others hung")
		stop()
		Expect(cart.addPod(ctx)).To(Succeed()) // The changes so far may have cancelled out.
		Eventually(cart.CheckRouted).WithContext(ctx).Should(MatchError(scenario.ErrStaleMirror))
		if !hangs {
			Eventually(cart.readiness).WithContext(ctx).Should(Equal(v1alpha1.ReasonWriteRefused))
			Eventually(search.readiness).WithContext(ctx).Should(Equal(v1alpha1.ReasonWriteRefused))
		}
		for _, f := range broken {
			f.lift()
		}
		settle(ctx, cart, search)
	},
		Entry("fail", refuse(http.StatusInternalServerError), false),
		Entry("hang", effect(hang), true),
	)
})
