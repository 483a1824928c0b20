package store

import (
	"context"
	"errors"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/leader"
	"toporoute.io/toporoute/internal/topology"
)

// recheckClock bounds each wait for a drain's end, since a timer does not count the time for which a machine is suspended.
const recheckClock = 10 * time.Second

func (s *Store) watchDrains(api client.WithWatch) {
	s.drains = newKind(apiResource{
		api: api, newList: func() client.ObjectList { return &v1alpha1.TrafficDrainList{} },
		plural: "TrafficDrains", missing: errNoDrainCRD,
	}, nil, noteInvalid(s, s.drainChanged), func() { s.DrainEvents.Publish(nil, &struct{}{}) })
	s.drains.recall = func(ctx context.Context) (*objects, error) {
		recorded, err := leader.RecordedDrains(ctx, api, s.namespace)
		cache := s.drains.empty()
		for _, drain := range recorded {
			s.drains.put(cache, drain, true)
		}
		return cache, err
	}
	s.DrainEvents.synced, s.DrainEvents.existing = s.Synced, func() []*struct{} { return []*struct{}{{}} }
}

var errNoDrainCRD = errors.New("the TrafficDrain CRD is not installed")

// Drains lists every drain. With an error they cannot be read, and it lists those that were last in force.
func (s *Store) Drains() ([]*v1alpha1.TrafficDrain, error) {
	if err := s.drains.err(); !errors.Is(err, errNoDrainCRD) {
		return s.drains.all(), err
	}
	return nil, nil
}

// KnowsDrains is false while Drains has an error.
func (s *Store) KnowsDrains() bool {
	_, err := s.Drains()
	return err == nil
}

// Now implements routing.Cluster.
func (s *Store) Now() time.Time { return time.Now() }

func (s *Store) drainChanged(before, after *v1alpha1.TrafficDrain) {
	if before != nil && after != nil && before.UID == after.UID && before.Generation == after.Generation {
		s.DrainEvents.Publish(nil, &struct{}{})
	} else {
		s.drainsChanged()
	}
}

// drainsChanged tells of a change to the nodes. Every replica ends a drain by its own clock, so no leader has to tell it.
func (s *Store) drainsChanged() {
	now := s.Now()
	var next time.Time
	for _, drain := range s.drains.all() {
		if until := topology.EndOf(drain); until != nil && until.After(now) && (next.IsZero() || until.Time.Before(next)) {
			next = until.Time
		}
	}
	if last := s.nextDrainEnd.Swap(&next); !next.IsZero() && (last == nil || !last.Equal(next)) {
		s.awaitDrainEnd(next)
	}
	s.indexStale.Store(true)
	s.NodeEvents.Publish(nil, nil)
	s.DrainEvents.Publish(nil, &struct{}{})
}

func (s *Store) awaitDrainEnd(end time.Time) {
	time.AfterFunc(min(time.Until(end), recheckClock), func() {
		switch {
		case s.Now().Before(end) && s.nextDrainEnd.Load().Equal(end):
			s.awaitDrainEnd(end)
		case !s.Now().Before(end):
			s.drainsChanged()
		}
	})
}
