package service

import (
	"fmt"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/controllers/internal/fair"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/store"
	"toporoute.io/toporoute/internal/topology"
	"toporoute.io/toporoute/internal/transition"
	"toporoute.io/toporoute/test/build"
)

func TestAChangeToOnlyAProfilesStatusGoesBeforeBulkWork(t *testing.T) {
	q, _ := fair.NewLanes(1).NewQueue("", workqueue.DefaultTypedControllerRateLimiter[reconcile.Request]()).(store.Queue)
	defer q.ShutDown()
	for i := range 100 {
		enqueue(q, types.NamespacedName{Namespace: "shop", Name: fmt.Sprint("bulk-", i)}, bulk)
	}
	before := &v1alpha1.TrafficProfile{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "bulk-99"}}
	after := before.DeepCopy()
	after.Status.TrialZone = "a"
	new(eventHandler).profile(q, store.Event[v1alpha1.TrafficProfile]{Old: before, New: after})
	first, _ := q.Get()
	NewWithT(t).Expect(first.Name).To(Equal(after.Name))
}

func TestARouteThatWidensGoesBeforeOneThatNarrowsInTheBudget(t *testing.T) {
	nodes := []*corev1.Node{build.Node("a1").Zone("a").Obj(), build.Node("a2").Zone("a").Obj(), build.Node("b1").Zone("b").Obj()}
	// routed gives zone b all of four pods, and zone a the first few.
	routed := func(podsOfA int) *discoveryv1.EndpointSlice {
		slice := build.Slice("shop", "cart-1", "cart").Obj()
		for i := range 4 {
			e := build.Endpoint(fmt.Sprint("10.244.0.", i+1)).On(nodes[0]).Obj()
			if e.Hints = (&discoveryv1.EndpointHints{ForZones: []discoveryv1.ForZone{{Name: "b"}}}); i < podsOfA {
				e.Hints.ForZones = append(e.Hints.ForZones, discoveryv1.ForZone{Name: "a"})
			}
			slice.Endpoints = append(slice.Endpoints, e)
		}
		return slice
	}
	need := func(from, to int) transition.Need {
		return transition.NeedOf(topology.NewIndex(nodes), []mirror.SliceChange{{Stored: routed(from), Wanted: routed(to)}})
	}
	NewWithT(t).Expect(need(2, 3)).To(And(Equal(transition.Widening), BeNumerically(">", need(3, 2))))
}
