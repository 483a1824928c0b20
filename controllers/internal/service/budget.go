package service

import (
	"math"
	"sync"
	"time"

	"golang.org/x/time/rate"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/controllers/internal/fair"
	"toporoute.io/toporoute/internal/policy"
)

const (
	// A Service asks again halfway to its turn, since those ahead of it may no longer need theirs. These bound that wait.
	shortBudgetWait   = 5 * time.Second
	longestBudgetWait = 30 * time.Second
)

// budget is a token bucket whose claims wait in a fair.Order.
type budget struct {
	// bucket is nil if there is no limit.
	bucket *rate.Limiter

	mu       sync.Mutex
	order    fair.Order
	requests map[types.NamespacedName]int
}

// newControllerBudget is for the requests that our writes cause the built-in controller. That has one rate limit for the whole cluster,
// so what we use up delays every other Service's pods. Its burst is two seconds' worth, and enough for the largest Service.
func newControllerBudget(perSecond float64) *budget {
	return newBudget(perSecond, max(policy.MaxInPlaceSlices, int(2*perSecond)))
}

// newBudget has no limit for a rate of zero.
func newBudget(perSecond float64, burst int) *budget {
	b := &budget{requests: map[types.NamespacedName]int{}}
	if perSecond > 0 {
		b.bucket = rate.NewLimiter(rate.Limit(perSecond), burst)
	}
	return b
}

// take spends requests and returns zero, or queues a Service and returns when it should ask again.
func (b *budget) take(source types.NamespacedName, requests int, rank func() fair.Rank, now time.Time) time.Duration {
	if b.bucket == nil || requests == 0 {
		b.leave(source)
		return 0
	}
	at, perSecond := rank(), float64(b.bucket.Limit())
	b.mu.Lock()
	defer b.mu.Unlock()
	b.order.Put(source, at)
	b.requests[source] = min(requests, b.bucket.Burst())

	lacking := -b.bucket.TokensAt(now)
	for key := range b.order.All {
		if lacking += float64(b.requests[key]); key == source || lacking > 2*longestBudgetWait.Seconds()*perSecond {
			break
		}
	}
	if lacking <= 0 && b.bucket.AllowN(now, b.requests[source]) {
		b.order.Serve(source)
		delete(b.requests, source)
		return 0
	}
	turn := time.Duration(max(1, math.Ceil(1000*lacking/perSecond))) * time.Millisecond
	return min(turn, max(shortBudgetWait, turn/2), longestBudgetWait)
}

// leave gives up a Service's place, if it has one.
func (b *budget) leave(source types.NamespacedName) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.order.Remove(source)
	delete(b.requests, source)
}
