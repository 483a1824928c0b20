// Package reports passes what the Service reconciler found to the policy reconciler and the metrics,
// and what the profile writer found to the Service reconciler.
package reports

import (
	"reflect"
	"sync"

	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/store"
)

// Store holds each Service's latest report. A new leader fills it again by syncing.
type Store struct {
	// Events tells of each report that changes.
	Events store.Feed[assess.Service]
	// MeasuringEvents tells of each Service whose Measuring has another Cause, which its report has to tell.
	MeasuringEvents store.Feed[types.NamespacedName]

	mu    sync.RWMutex
	byKey map[types.NamespacedName]*assess.Service
	// measuringMu is apart, so that Measuring may be called inside All.
	measuringMu sync.Mutex
	measuring   map[types.NamespacedName]assess.Measuring
}

// NewStore returns an empty Store.
func NewStore() *Store {
	return &Store{byKey: map[types.NamespacedName]*assess.Service{}, measuring: map[types.NamespacedName]assess.Measuring{}}
}

// Put replaces a Service's report, and tells whether that changed anything. A nil report removes it.
func (s *Store) Put(key types.NamespacedName, current *assess.Service) (changed bool) {
	s.mu.Lock()
	previous := s.byKey[key]
	if current == nil {
		delete(s.byKey, key)
	} else {
		s.byKey[key] = current
	}
	s.mu.Unlock()
	if changed = !reflect.DeepEqual(previous, current); changed {
		s.Events.Publish(previous, current)
	}
	return changed
}

// Get returns nil if a Service has no report.
func (s *Store) Get(key types.NamespacedName) *assess.Service {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.byKey[key]
}

// PutMeasuring records how a Service's measurement stands. A State with no Cause is only for the metrics,
// so a new leader's first samples do not have every Service synced again.
func (s *Store) PutMeasuring(key types.NamespacedName, current assess.Measuring) {
	s.measuringMu.Lock()
	previous := s.measuring[key]
	if s.measuring[key] = current; current.State == "" {
		delete(s.measuring, key)
	}
	s.measuringMu.Unlock()
	if previous != current && previous.Cause+current.Cause != "" {
		s.MeasuringEvents.Publish(nil, &key)
	}
}

// Measuring returns what PutMeasuring last recorded.
func (s *Store) Measuring(key types.NamespacedName) assess.Measuring {
	s.measuringMu.Lock()
	defer s.measuringMu.Unlock()
	return s.measuring[key]
}

// All iterates over the reports.
func (s *Store) All(yield func(*assess.Service) bool) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	for _, r := range s.byKey {
		if !yield(r) {
			return
		}
	}
}
