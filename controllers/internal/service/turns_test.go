package service

import (
	"testing"
	"testing/synctest"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"toporoute.io/toporoute/controllers/internal/fair"
	"toporoute.io/toporoute/internal/store"
)

func TestOnlyBulkSyncsWaitForATurn(t *testing.T) {
	for rank, atOnce := range map[priority]int{bulk: 0, normal: 1, urgent: 1} {
		synctest.Test(t, func(t *testing.T) {
			g, lanes := NewWithT(t), fair.NewLanes(1)
			q, _ := lanes.NewQueue("", workqueue.DefaultTypedControllerRateLimiter[reconcile.Request]()).(store.Queue)
			defer q.ShutDown()
			enqueue(q, types.NamespacedName{Namespace: "shop", Name: "cart"}, rank)
			request, _ := q.Get()

			r, computed := &Reconciler{Config: Config{RankOf: lanes.RankOf, Bulk: make(fair.Background, 1)}}, make(chan struct{}, 1)
			r.Bulk.Do(func() {
				go r.compute(request, func() { computed <- struct{}{} })
				synctest.Wait()
				g.Expect(computed).To(HaveLen(atOnce), "rank %d", rank)
			})
			<-computed
		})
	}
}
