package service

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/policy"
)

const (
	// keepFrom is the number of policies from which a listing is kept. A shorter one costs less than the release that needs it.
	keepFrom = 20
	// keepPerPolicy has a listing kept for many times what it took to read, so listing takes a fixed share of the time at any size.
	keepPerPolicy = 3 * time.Millisecond
)

// listing is one namespace's policies, read from the API server.
type listing struct {
	// serial numbers the listings in the order in which they began.
	serial int64
	live   *policy.Set
	// cached and versions are what the cache held just before: the policies, and each Service's resourceVersion by name.
	cached   *policy.Set
	versions map[string]string
}

// follows reports whether the listing is known to be newer than this version of a Service, which may be nil.
func (l *listing) follows(service *corev1.Service) bool {
	return service != nil && l.versions[service.Name] == service.ResourceVersion
}

// overtaken reports whether the cache, which now holds current, is newer than the listing. It is if it has since dropped
// a Revision that was still live then. p is one of the live policies, or nil.
func (l *listing) overtaken(p *policy.Policy, current *policy.Set) bool {
	return p != nil && policy.RevisionOf(l.cached.Get(p.Name)) == p.Revision && policy.RevisionOf(current.Get(p.Name)) != p.Revision
}

// listings lets many releases share one read of their namespace's policies.
type listings struct {
	api   client.Reader
	cache Cache
	clock clock.WithDelayedExecution

	begun   atomic.Int64
	reading singleflight.Group
	mu      sync.Mutex
	kept    map[string]*listing
}

func newListings(config Config) *listings {
	return &listings{api: config.APIReader, cache: config.Cache, clock: config.Clock, kept: map[string]*listing{}}
}

// recent returns nil if none is kept.
func (s *listings) recent(namespace string) *listing {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.kept[namespace]
}

// next joins the read that is under way, or starts one.
func (s *listings) next(ctx context.Context, namespace string) (*listing, error) {
	result, err, _ := s.reading.Do(namespace, func() (any, error) { return s.read(ctx, namespace) })
	l, _ := result.(*listing)
	return l, err
}

func (s *listings) read(ctx context.Context, namespace string) (*listing, error) {
	l := &listing{serial: s.begun.Add(1), cached: s.cache.Policies(namespace), versions: map[string]string{}}
	keep := l.cached.Len() >= keepFrom
	if keep {
		for _, service := range s.cache.Services(namespace) {
			l.versions[service.Name] = service.ResourceVersion
		}
	}
	var list v1alpha1.TopologyRoutingPolicyList
	// The CRD may be gone, and its policies with it.
	if err := s.api.List(ctx, &list, client.InNamespace(namespace)); client.IgnoreNotFound(err) != nil {
		return nil, fmt.Errorf("reading the policies: %w", err)
	}
	if l.live = policy.NewSet(pointers(list.Items)); keep {
		s.keep(namespace, l)
	}
	return l, nil
}

func pointers[T any](items []T) []*T {
	all := make([]*T, len(items))
	for i := range items {
		all[i] = &items[i]
	}
	return all
}

func (s *listings) keep(namespace string, l *listing) {
	s.mu.Lock()
	s.kept[namespace] = l
	s.mu.Unlock()
	s.clock.AfterFunc(time.Duration(l.cached.Len())*keepPerPolicy, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.kept[namespace] == l {
			delete(s.kept, namespace)
		}
	})
}
