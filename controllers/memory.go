package controllers

import (
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/routing"
)

// quietRetries is how often in a row a write may meet a stale cache before that is reported as a failure.
const quietRetries = 5

// memory is what one sync of a Service tells the next. Losing it costs a needless write at worst.
type memory struct {
	unseen      unseenWrites
	pacer       pacer
	staleWrites int
	// restUntil is zero unless the last sync calls for a rest.
	restUntil time.Time
}

// learn takes in how a sync's writes went. It returns that, with a cache that stays stale counted as a failure.
func (m *memory) learn(started time.Time, desired *routing.Desired, rewrite pace, result outcome) outcome {
	m.rest(started, desired.MirrorSlices, result)
	if rewrite.now {
		m.pacer.finished(time.Now(), result.rewriteRefused)
	}
	if m.staleWrites++; result.stale == nil {
		m.staleWrites = 0
	}
	if result.failure == nil && m.staleWrites > quietRetries {
		result.failure = result.stale
	}
	return result
}

// quietRetry returns when to sync again if there is nothing to report yet, and otherwise zero.
func (m *memory) quietRetry(result outcome) time.Duration {
	switch {
	case result.deposed:
		return cacheTimeout // Events do not pass the leader's gate, so a report could come from two replicas.
	case result.failure != nil:
		return 0
	case result.stale != nil:
		return firstRetry << m.staleWrites
	case result.unfinished:
		return cacheTimeout
	}
	return 0
}

// rest takes none after a failure: a retry that only waited would count as a success, and reset the queue's backoff.
func (m *memory) rest(started time.Time, written []mirror.SliceChange, result outcome) {
	m.restUntil = time.Time{}
	if rest := restAfter(written); rest > 0 && result.failure == nil && result.mirrorSlices[mirror.Update] > 0 {
		m.restUntil = started.Add(rest)
	}
}

// memories holds a memory for each Service that has something to remember. A queue gives a key to one worker at a time,
// so only the map needs a lock.
type memories struct {
	mu    sync.Mutex
	byKey map[types.NamespacedName]*memory
}

func (m *memories) of(key types.NamespacedName) *memory {
	m.mu.Lock()
	defer m.mu.Unlock()
	if known := m.byKey[key]; known != nil {
		return known
	}
	return &memory{}
}

func (m *memories) tidy(key types.NamespacedName, current *memory) {
	m.mu.Lock()
	defer m.mu.Unlock()
	switch {
	case len(current.unseen.writes) == 0 && current.pacer == (pacer{}) && current.staleWrites == 0 && current.restUntil.IsZero():
		delete(m.byKey, key)
	case m.byKey == nil:
		m.byKey = map[types.NamespacedName]*memory{key: current}
	default:
		m.byKey[key] = current
	}
}
