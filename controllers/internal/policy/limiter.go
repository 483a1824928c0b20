package policy

import (
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

const (
	// figuresInterval spaces the status writes that only update figures, after the first figuresBurst.
	figuresInterval = 5 * time.Second
	figuresBurst    = 5
)

// statusLimiter has a token bucket for each policy. A policy's figures move with nearly every endpoint,
// and a status write costs the API server more than the slice's own.
type statusLimiter struct {
	mu       sync.Mutex
	byPolicy map[types.NamespacedName]*rate.Limiter
}

// wait takes a token and returns zero, or returns how long until there is one.
func (l *statusLimiter) wait(policy types.NamespacedName, now time.Time) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.byPolicy == nil {
		l.byPolicy = map[types.NamespacedName]*rate.Limiter{}
	}
	bucket := l.byPolicy[policy]
	if bucket == nil {
		bucket = rate.NewLimiter(rate.Every(figuresInterval), figuresBurst)
		l.byPolicy[policy] = bucket
	}
	if bucket.AllowN(now, 1) {
		return 0
	}
	return max(time.Millisecond, time.Duration((1-bucket.TokensAt(now))*float64(figuresInterval)))
}

func (l *statusLimiter) forget(policy types.NamespacedName) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.byPolicy, policy)
}

// sameConditions ignores the messages, which hold figures.
func sameConditions(a, b []metav1.Condition) bool {
	return slices.EqualFunc(a, b, func(x, y metav1.Condition) bool {
		return x.Type == y.Type && x.Status == y.Status && x.Reason == y.Reason && x.ObservedGeneration == y.ObservedGeneration
	})
}
