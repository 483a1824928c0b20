package store

import (
	"hash/maphash"
	"slices"
	"sync"
	"sync/atomic"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"toporoute.io/toporoute/internal/mirror"
)

const (
	// maxInterned is when a pool starts afresh, so that the names of nodes long gone do not pile up.
	maxInterned = 1 << 16
	// recentHints is how many sets of hints are remembered. They are large and soon out of date, so each replaces another.
	recentHints = 1 << 13
	// longestShared fits any label's value and a usual list of keys, and keeps documents out of the pool.
	longestShared = 128
)

// common holds one copy of each value that cached objects repeat. They are never written to, so they can share.
//
// Package unique takes no hints, which hold slices, and gives no pointer to share. In BenchmarkCachedSlices this pool keeps 25 MiB,
// unique for strings 29, and that without the cache of hints 41. The target for peak memory has 12 MiB to spare.
var common pool

type pool struct {
	mu    sync.Mutex
	texts map[string]*string
	cpus  map[int64]corev1.ResourceList
	// pods holds the latest pod at each address, which a mirror and every other Service of the pod repeat.
	pods        map[string]*pod
	recentHints [recentHints]atomic.Pointer[discoveryv1.EndpointHints]
}

type pod struct {
	addresses []string
	target    corev1.ObjectReference
}

var hintsSeed = maphash.MakeSeed()

func (p *pool) text(text string) *string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return intern(&p.texts, text, func() *string { return new(text) })
}

func (p *pool) optional(text *string) *string {
	if text == nil {
		return nil
	}
	return p.text(*text)
}

func (p *pool) cpu(quantity resource.Quantity) corev1.ResourceList {
	p.mu.Lock()
	defer p.mu.Unlock()
	return intern(&p.cpus, quantity.MilliValue(), func() corev1.ResourceList { return corev1.ResourceList{corev1.ResourceCPU: quantity} })
}

// hints returns equal hints that it has seen lately, or else a copy with shared names. Many endpoints have the same:
// those of one zone, and those of different Services in one rack.
func (p *pool) hints(hints *discoveryv1.EndpointHints) *discoveryv1.EndpointHints {
	var hash maphash.Hash
	hash.SetSeed(hintsSeed)
	for _, zone := range hints.ForZones {
		maphash.WriteComparable(&hash, zone)
	}
	for _, node := range hints.ForNodes {
		maphash.WriteComparable(&hash, node)
	}
	slot := &p.recentHints[hash.Sum64()%recentHints]
	if known := slot.Load(); known != nil && mirror.SameHints(known, hints) {
		return known
	}
	own := hints.DeepCopy() // Decoding leaves up to twice the room needed.
	for i := range own.ForZones {
		own.ForZones[i].Name = *p.text(own.ForZones[i].Name)
	}
	for i := range own.ForNodes {
		own.ForNodes[i].Name = *p.text(own.ForNodes[i].Name)
	}
	slot.Store(own)
	return own
}

func (p *pool) pod(addresses []string, target corev1.ObjectReference) *pod {
	p.mu.Lock()
	defer p.mu.Unlock()
	if known := p.pods[addresses[0]]; known != nil && (known.target != target || !slices.Equal(known.addresses, addresses)) {
		delete(p.pods, addresses[0])
	}
	return intern(&p.pods, addresses[0], func() *pod { return &pod{addresses, target} })
}

// labels returns a copy of labels or annotations with shared keys, and with shared values unless they are long.
func (p *pool) labels(labels map[string]string) map[string]string {
	if labels == nil {
		return nil
	}
	shared := make(map[string]string, len(labels))
	for key, value := range labels {
		if len(value) <= longestShared {
			value = *p.text(value)
		}
		shared[*p.text(key)] = value
	}
	return shared
}

func intern[K comparable, V any](known *map[K]V, key K, create func() V) V {
	value, found := (*known)[key]
	if !found {
		if *known == nil || len(*known) >= maxInterned {
			*known = map[K]V{}
		}
		value = create()
		(*known)[key] = value
	}
	return value
}

var yes, no = true, false

func sharedBool(value *bool) *bool {
	switch {
	case value == nil:
		return nil
	case *value:
		return &yes
	default:
		return &no
	}
}
