package fair_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"toporoute.io/toporoute/controllers/internal/fair"
)

// key reads "a1" as the name 1 in the namespace a.
func key(text string) types.NamespacedName {
	return types.NamespacedName{Namespace: text[:1], Name: text[1:]}
}

func TestTheOrder(t *testing.T) {
	for name, c := range map[string]struct {
		byRank []string
		want   string
	}{
		"has namespaces take turns":              {[]string{"a1 a2 a3 b1 c1 c2"}, "a1 b1 c1 a2 c2 a3"},
		"gives every fourth turn to lower ranks": {[]string{"l1 l2", "h1 h2 h3 h4 h5 h6 h7"}, "h1 h2 h3 l1 h4 h5 h6 l2 h7"},
		"shares those turns in the same way":     {[]string{"l1", "m1 m2 m3 m4", "h1 h2 h3 h4"}, "h1 h2 h3 m1 h4 m2 m3 l1 m4"},
		"moves a key that changes rank":          {[]string{"a1 a2", "a2"}, "a2 a1"},
	} {
		var order fair.Order
		for rank, keys := range c.byRank {
			for text := range strings.FieldsSeq(keys) {
				order.Put(key(text), fair.Rank(rank))
			}
		}
		foreseen, served := slices.Collect(order.All), []types.NamespacedName{}
		var got []string
		for next, found := order.Next(nil); found; next, found = order.Next(nil) {
			order.Serve(next)
			served, got = append(served, next), append(got, next.Namespace+next.Name)
		}
		NewWithT(t).Expect(strings.Join(got, " ")).To(Equal(c.want), name)
		NewWithT(t).Expect(foreseen).To(Equal(served), name)
	}
}

// working runs eight workers, each of which takes a minute over a key, and returns the keys that have been started.
func working(t *testing.T) (q priorityqueue.PriorityQueue[reconcile.Request], started func() []string) {
	q, _ = fair.NewLanes(8).NewQueue("", workqueue.DefaultTypedControllerRateLimiter[reconcile.Request]()).(priorityqueue.PriorityQueue[reconcile.Request])
	log := make(chan string, 1000)
	for range 8 {
		go func() {
			for item, priority, over := q.GetWithPriority(); !over; item, priority, over = q.GetWithPriority() {
				log <- fmt.Sprint(item.Namespace, item.Name, "@", priority)
				select {
				case <-time.After(time.Minute):
				case <-t.Context().Done():
				}
				q.Done(item)
			}
		}()
	}
	t.Cleanup(q.ShutDown)
	return q, func() (keys []string) {
		for synctest.Wait(); len(log) > 0; {
			keys = append(keys, <-log)
		}
		return keys
	}
}

func TestNamespacesWhoseWorkHangsLeaveAWorkerToOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := NewWithT(t)
		q, started := working(t)
		for _, namespace := range []struct {
			name    string
			workers int
		}{{"a", 4}, {"b", 2}, {"c", 1}} {
			for i := range 20 {
				q.AddWithOpts(priorityqueue.AddOpts{Priority: new(2)}, reconcile.Request{NamespacedName: key(fmt.Sprint(namespace.name, i))})
			}
			g.Expect(started()).To(HaveLen(namespace.workers))
		}
		q.Add(reconcile.Request{NamespacedName: key("d1")})
		g.Expect(started()).To(ConsistOf("d1@0"))

		time.Sleep(time.Hour)
		g.Expect(started()).To(HaveLen(60 - 7))
	})
}

func TestASyncEndsEveryWaitOfItsKey(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, item := NewWithT(t), reconcile.Request{NamespacedName: key("a1")}
		q, started := working(t)
		q.AddWithOpts(priorityqueue.AddOpts{After: time.Hour, Priority: new(1)}, item)
		q.AddAfter(item, time.Second)
		q.AddAfter(item, 2*time.Hour)
		g.Expect(started()).To(BeEmpty())
		time.Sleep(time.Second)
		g.Expect(started()).To(ConsistOf("a1@1"))

		q.AddWithOpts(priorityqueue.AddOpts{Priority: new(2)}, item, item)
		g.Expect(started()).To(BeEmpty(), "it is being worked on")
		time.Sleep(3 * time.Hour)
		g.Expect(started()).To(ConsistOf("a1@2"))
	})
}

func TestBackgroundLeavesAProcessorAndOutlivesAPanic(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	synctest.Test(t, func(t *testing.T) {
		g, background, release := NewWithT(t), fair.NewBackground(), make(chan struct{})
		g.Expect(func() { background.Do(func() { panic("a fault") }) }).To(Panic())
		var started atomic.Int32
		for range 8 {
			go background.Do(func() {
				started.Add(1)
				<-release
			})
		}
		synctest.Wait()
		g.Expect(started.Load()).To(BeEquivalentTo(2))
		close(release)
		synctest.Wait()
		g.Expect(started.Load()).To(BeEquivalentTo(8))
	})
}

func TestAPausedTurnGoesToOtherWork(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	background, ran := fair.NewBackground(), false
	background.Do(func() {
		background.Pause(func() { background.Do(func() { ran = true }) })
		NewWithT(t).Expect(background).To(HaveLen(1), "the turn is taken again")
	})
	NewWithT(t).Expect(ran).To(BeTrue())
}
