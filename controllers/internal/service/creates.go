package service

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/controllers/internal/fair"
	"toporoute.io/toporoute/internal/addresses"
	"toporoute.io/toporoute/internal/routing"
)

const (
	// A source whose create was refused waits from firstCreateBackoff, doubling, up to longestCreateBackoff.
	firstCreateBackoff   = time.Second
	longestCreateBackoff = 5 * time.Second
	// refusedPerSecond bounds such tries in the whole cluster.
	refusedPerSecond = 1
	// addressRecheck is how often a source that lacks an address looks again. That takes no request.
	addressRecheck = 10 * time.Second
	// fullFor is how long a range is taken to be as large as it was when it was full, in case it has grown unseen.
	fullFor = time.Hour
	// uncachedFor is how long a Service of ours may take to reach the cache.
	uncachedFor = 15 * time.Second
)

// createGate says when a Service of ours may be created: not at the cost of the cluster's last addresses, and not soon after a refusal.
type createGate struct {
	cache   Cache
	retries *budget

	mu       sync.Mutex
	refusals map[types.NamespacedName]refusal
	// uncached holds the Services that were let through, until the cache counts their addresses.
	uncached map[types.NamespacedName]uncached
	full     map[corev1.IPFamily]fullRange
}

// refusal is a source's last refused create.
type refusal struct {
	err     error
	backoff time.Duration
	due     time.Time
}

type uncached struct {
	service *corev1.Service
	until   time.Time
}

// fullRange is what was learnt from a range that had no address left: how many were in use, and how large it was said to be.
type fullRange struct {
	used, stated int
	until        time.Time
}

// held says why a create must wait, and for how long. One of its causes is set, or neither if it may go.
type held struct {
	refusal   error
	noAddress string
	wait      time.Duration
}

func newCreateGate(cache Cache) *createGate {
	return &createGate{
		cache: cache, retries: newBudget(refusedPerSecond, 1),
		refusals: map[types.NamespacedName]refusal{}, uncached: map[types.NamespacedName]uncached{}, full: map[corev1.IPFamily]fullRange{},
	}
}

// admit must be followed by answered, if it lets the create go.
func (g *createGate) admit(source types.NamespacedName, service *corev1.Service, now time.Time) held {
	g.mu.Lock()
	defer g.mu.Unlock()
	if why := g.whyNoAddress(service, now); why != "" {
		g.retries.leave(source)
		return held{noAddress: why, wait: addressRecheck}
	}
	if last, refused := g.refusals[source]; refused {
		wait := last.due.Sub(now)
		if wait <= 0 {
			wait = g.retries.take(source, 1, func() fair.Rank { return 0 }, now)
		}
		if wait > 0 {
			return held{refusal: last.err, wait: wait}
		}
	}
	g.uncached[routing.KeyOf(service)] = uncached{service, now.Add(uncachedFor)}
	return held{}
}

// answered returns what holds back the source's further creates.
func (g *createGate) answered(source types.NamespacedName, service *corev1.Service, err error, now time.Time) held {
	g.mu.Lock()
	defer g.mu.Unlock()
	if err == nil {
		delete(g.refusals, source)
		return held{}
	}
	delete(g.uncached, routing.KeyOf(service))
	switch {
	case isRangeFull(err) && len(addresses.FamiliesOf(service)) > 0:
		size, used := g.addresses(now)
		family := slices.Min(addresses.FamiliesOf(service)) // The error does not say which. Of two, IPv4 is the scarce one.
		g.full[family] = fullRange{used[family], size[family], now.Add(fullFor)}
		return held{noAddress: g.whyNoAddress(service, now), wait: addressRecheck}
	case isRefusal(err) && !apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause):
		backoff := min(max(2*g.refusals[source].backoff, firstCreateBackoff), longestCreateBackoff)
		g.refusals[source] = refusal{err, backoff, now.Add(backoff)}
		return held{refusal: err, wait: backoff}
	}
	return held{}
}

// forget is for a source that has nothing to create.
func (g *createGate) forget(source types.NamespacedName) {
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.refusals, source)
	g.retries.leave(source)
}

// isRangeFull goes by the text, since the API server gives this error no reason of its own.
func isRangeFull(err error) bool {
	return apierrors.IsInternalError(err) && strings.Contains(err.Error(), "range is full")
}

// addresses is the cache's count, with those of ours that it does not show yet.
func (g *createGate) addresses(now time.Time) (size, used addresses.Count) {
	maps.DeleteFunc(g.uncached, func(key types.NamespacedName, u uncached) bool {
		return g.cache.Service(key) != nil || now.After(u.until)
	})
	size, used = g.cache.Addresses()
	for _, u := range g.uncached {
		used.Add(u.service, 1)
	}
	return size, used
}

func (g *createGate) whyNoAddress(service *corev1.Service, now time.Time) string {
	sizes, used := g.addresses(now)
	for _, family := range addresses.FamiliesOf(service) {
		size, known := sizes[family]
		if full, was := g.full[family]; was && now.Before(full.until) && full.stated == size && used[family] <= full.used {
			size, known = full.used, true
		}
		if known && addresses.Room(size, used[family]) == 0 {
			return fmt.Sprintf("no further Service is made for it, since the last %d of the cluster's %s Service addresses are left to others. "+
				"Delete unused Services, enlarge the Service range, or use mode InPlace, which needs no address", addresses.Reserve(size), family)
		}
	}
	return ""
}
