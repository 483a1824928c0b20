package fair

import (
	"sync"
	"time"

	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// queue is client-go's work queue in an Order, whose ranks are controller-runtime's priorities.
// That library's own priority queue serves each priority in order of arrival, and lets the highest starve the others.
type queue struct {
	workqueue.TypedInterface[reconcile.Request]
	workqueue.TypedRateLimiter[reconcile.Request]
	lanes *Lanes
}

// Lanes is the storage of a queue. A namespace gets a further worker only while it has fewer than are free,
// so it holds at most half of them, and the next one half of the rest.
type Lanes struct {
	Workers int

	mu      sync.Mutex
	order   Order
	free    int
	running map[string]int
	// asked is the highest rank asked for each key since it was last served, and served the rank of each that is being worked on.
	asked, served map[reconcile.Request]Rank
	delayed       map[reconcile.Request]delay
}

type delay struct {
	timer *time.Timer
	until time.Time
}

// NewLanes is for one controller with this many workers.
func NewLanes(workers int) *Lanes {
	return &Lanes{
		Workers: workers, free: workers, running: map[string]int{},
		asked: map[reconcile.Request]Rank{}, served: map[reconcile.Request]Rank{}, delayed: map[reconcile.Request]delay{},
	}
}

// NewQueue is for that controller's option of the same name.
func (l *Lanes) NewQueue(name string, limiter workqueue.TypedRateLimiter[reconcile.Request]) workqueue.TypedRateLimitingInterface[reconcile.Request] {
	return &queue{workqueue.NewTypedWithConfig(workqueue.TypedQueueConfig[reconcile.Request]{Name: name, Queue: l}), limiter, l}
}

var _ priorityqueue.PriorityQueue[reconcile.Request] = (*queue)(nil)

func (q *queue) Add(item reconcile.Request) { q.AddWithOpts(priorityqueue.AddOpts{}, item) }

func (q *queue) AddAfter(item reconcile.Request, after time.Duration) {
	q.AddWithOpts(priorityqueue.AddOpts{After: after}, item)
}

func (q *queue) AddRateLimited(item reconcile.Request) {
	q.AddWithOpts(priorityqueue.AddOpts{RateLimited: true}, item)
}

func (q *queue) AddWithOpts(o priorityqueue.AddOpts, items ...reconcile.Request) {
	for _, item := range items {
		after := o.After
		if o.RateLimited {
			after = q.When(item)
		}
		if q.lanes.ask(item, Rank(ptr.Deref(o.Priority, 0)), after, q.TypedInterface.Add) {
			q.TypedInterface.Add(item)
		}
	}
}

func (q *queue) GetWithPriority() (item reconcile.Request, priority int, shutdown bool) {
	item, shutdown = q.Get()
	return item, int(q.lanes.RankOf(item)), shutdown
}

// RankOf is for an item that is being worked on.
func (l *Lanes) RankOf(item reconcile.Request) Rank {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.served[item]
}

// Done needs to wake nobody for the worker that it frees: that one asks next.
func (q *queue) Done(item reconcile.Request) {
	l := q.lanes
	l.mu.Lock()
	if l.running[item.Namespace]--; l.running[item.Namespace] == 0 {
		delete(l.running, item.Namespace)
	}
	l.free++
	delete(l.served, item)
	l.mu.Unlock()
	q.TypedInterface.Done(item)
}

// ask reports whether to add an item now. Otherwise it has add called when the soonest of its delays ends.
func (l *Lanes) ask(item reconcile.Request, at Rank, after time.Duration, add func(reconcile.Request)) (now bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.asked[item] = max(l.asked[item], at)
	if after <= 0 {
		return true
	}
	until := time.Now().Add(after)
	if earlier, waits := l.delayed[item]; !waits || until.Before(earlier.until) {
		l.undelay(item)
		l.delayed[item] = delay{time.AfterFunc(after, func() { add(item) }), until}
	}
	return false
}

func (l *Lanes) undelay(item reconcile.Request) {
	if d, waits := l.delayed[item]; waits {
		d.timer.Stop()
		delete(l.delayed, item)
	}
}

// Push is for client-go's queue, as are Touch, Len and Pop.
func (l *Lanes) Push(item reconcile.Request) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.order.Put(item.NamespacedName, l.asked[item])
}

// Touch moves an item that waits to a higher rank, if one has been asked for.
func (l *Lanes) Touch(item reconcile.Request) { l.Push(item) }

func (l *Lanes) held(namespace string) bool { return l.running[namespace] >= max(l.free, 1) }

// Len counts only what may be served now, which has client-go's workers wait for the rest.
func (l *Lanes) Len() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	count := l.order.Len()
	for namespace := range l.running {
		if l.held(namespace) {
			count -= l.order.LenIn(namespace)
		}
	}
	return count
}

// Pop follows a Len above zero, and only Done can have come between, which holds no namespace back.
func (l *Lanes) Pop() reconcile.Request {
	l.mu.Lock()
	defer l.mu.Unlock()
	key, _ := l.order.Next(l.held)
	item := reconcile.Request{NamespacedName: key}
	l.order.Serve(key)
	l.served[item] = l.asked[item]
	delete(l.asked, item)
	l.undelay(item)
	l.running[key.Namespace]++
	l.free--
	return item
}
