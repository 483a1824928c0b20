// Package profile keeps the TrafficProfile of each Service whose demand is Measured. It runs on the leader, beside the
// reconcilers and never in their way: they read only the stored profile, so a source that hangs holds up no sync.
package profile

import (
	"context"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/tools/events"
	"k8s.io/utils/clock"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/controllers/internal/fair"
	"toporoute.io/toporoute/controllers/internal/reports"
	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/demand"
	"toporoute.io/toporoute/internal/measure"
	"toporoute.io/toporoute/internal/metrics"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/internal/store"
	"toporoute.io/toporoute/internal/topology"
)

// workers is how many namespaces are measured at once.
const workers = 4

// Cache is a view of the cluster that may lag behind the API server.
type Cache interface {
	routing.Cluster
	Profiles() []*v1alpha1.TrafficProfile
	Synced() bool
}

// Writer measures every such Service once in each interval.
type Writer struct {
	Sources
	Cache   Cache
	Client  client.Writer
	Reports *reports.Store
	Metrics *metrics.Measure
	Clock   clock.WithTicker
	// Background lets the workers wait for sources together, but compute in turns.
	Background fair.Background
	// Recorder's Events go to Namespace, which is the operator's.
	Recorder  events.EventRecorder
	Namespace string

	// mu guards the map, and each slicesChanged in it.
	mu       sync.Mutex
	measured map[types.NamespacedName]*measured
	failures failureLog
	// oddZones is those that have had their Event.
	oddZones sets.Set[string]
}

// measured is what is remembered of one Service. A new leader starts with none of it, and goes on from the stored profile.
type measured struct {
	service  *corev1.Service
	decision *policy.Decision
	tracker  measure.Tracker
	// slicesChanged is when the cache last saw a change to the slices of the Service or its mirror.
	slicesChanged time.Time
	// cpuRead is when its namespace's pods' CPU was last asked for.
	cpuRead time.Time
	// refusals counts the writes of its profile that have failed in a row.
	refusals int
}

// Start implements manager.Runnable.
func (w *Writer) Start(ctx context.Context) error {
	ctx = log.IntoContext(ctx, log.Log.WithName("measure"))
	ticker := w.Clock.NewTicker(w.Interval)
	defer ticker.Stop()
	for {
		if w.Cache.Synced() {
			w.Round(ctx)
		}
		select {
		case <-ctx.Done():
			return nil
		case <-ticker.C():
		}
	}
}

// OnSlice notes when routes may have changed, so that only the samples from before then are passed over.
func (w *Writer) OnSlice(e store.Event[discoveryv1.EndpointSlice]) {
	slice := e.Versions()[0]
	key, _ := routing.ServiceOf(slice)
	if source := slice.Labels[v1alpha1.LabelMirrorOf]; source != "" {
		key.Name = source
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if m := w.measured[key]; m != nil {
		m.slicesChanged = w.Clock.Now()
	}
}

// Round takes one sample of each Service, and writes the profiles that have to change. It asks a source only if a Service needs it.
func (w *Writer) Round(ctx context.Context) {
	byNamespace := w.findMeasured()
	r := w.newRound(ctx)
	var running errgroup.Group
	running.SetLimit(workers)
	// Those that have waited longest go first, so that a slow metrics API serves the namespaces in turn.
	waitedLonger := func(a, b []*measured) int { return a[0].cpuRead.Compare(b[0].cpuRead) }
	for _, services := range slices.SortedFunc(maps.Values(byNamespace), waitedLonger) {
		running.Go(func() error {
			podCPU := sync.OnceValue(func() *measure.Reading {
				reading, asked := r.podCPU(services[0].service.Namespace)
				for _, m := range services {
					if asked {
						m.cpuRead = w.Clock.Now()
					}
				}
				return reading
			})
			for _, m := range services {
				w.measure(ctx, r, m, podCPU)
			}
			return nil
		})
	}
	_ = running.Wait() // None returns an error.
	for _, profile := range w.Cache.Profiles() {
		if key := client.ObjectKeyFromObject(profile); w.measured[key] == nil && demand.OwnsProfile(profile) && !routing.Decide(w.Cache, w.Cache.Service(key)).InDoubt {
			w.failures.note(ctx, writing, w.remove(ctx, profile, "its Service's demand is not Measured"))
		}
	}
	w.warnOfZones()
	w.failures.endRound(ctx)
}

// findMeasured brings w.measured up to date, and returns it by namespace.
func (w *Writer) findMeasured() map[string][]*measured {
	current, byNamespace := map[types.NamespacedName]*measured{}, map[string][]*measured{}
	for _, service := range w.Cache.Services("") {
		if p := routing.ScopeOf(w.Cache, service.Namespace).Governing(service); p == nil || p.Spillover == nil && p.Placement == nil {
			continue
		}
		key, decision := routing.KeyOf(service), routing.Decide(w.Cache, service)
		if !decision.IsMeasured() {
			continue
		}
		m := w.measured[key]
		if m == nil || m.service.UID != service.UID {
			m = &measured{}
		}
		m.service, m.decision, current[key] = service, decision, m
		byNamespace[key.Namespace] = append(byNamespace[key.Namespace], m)
	}
	for key := range w.measured {
		if current[key] == nil {
			w.Reports.PutMeasuring(key, assess.Measuring{})
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.measured = current
	return byNamespace
}

func (w *Writer) measure(ctx context.Context, r *round, m *measured, podCPU func() *measure.Reading) {
	key := routing.KeyOf(m.service)
	defer func() { // The same input would take down each leader in turn, and its webhooks with it.
		if cause := recover(); cause != nil {
			m.tracker = measure.Tracker{}
			log.FromContext(ctx).Error(fmt.Errorf("panic: %v", cause), "Cannot measure", "service", key, "stack", string(debug.Stack()))
			w.Reports.PutMeasuring(key, assess.Measuring{State: assess.MeasuringSilent, Cause: "measuring failed (the operator's log says why)"})
		}
	}()
	stored, err := w.Cache.Profile(key)
	switch {
	case ctx.Err() != nil:
		return
	case err != nil:
		w.Reports.PutMeasuring(key, assess.Measuring{State: assess.MeasuringSilent})
		return
	case stored != nil && !demand.OwnsProfile(stored):
		m.tracker = measure.Tracker{}
		w.Reports.PutMeasuring(key, assess.Measuring{State: assess.MeasuringExternal})
		return
	}
	result := w.step(m, stored, r.prometheus(), podCPU)
	state := w.stateAfter(result, stored, w.Reports.Measuring(key))
	switch {
	case result.Write != nil:
		if err = w.store(ctx, m.service, stored, result.Write); err == nil {
			break
		}
		if m.refusals++; stored == nil || m.refusals >= measure.StaleIntervals {
			state = assess.Measuring{State: assess.MeasuringSilent, Cause: "the API server refuses it (the operator's log says why)"}
			if stored != nil {
				w.failures.note(ctx, writing, w.remove(ctx, stored, "it is out of date, and cannot be updated"))
			}
		}
	case result.Stale && stored != nil:
		w.Reports.PutMeasuring(key, state) // First, so that the fallback is reported with its cause.
		err = w.remove(ctx, stored, state.Cause)
	}
	if err == nil && result.Gap == measure.NoGap {
		m.refusals = 0
	}
	w.failures.note(ctx, writing, err)
	w.Reports.PutMeasuring(key, state)
}

func (w *Writer) step(m *measured, stored *v1alpha1.TrafficProfile, prometheus *measure.Reading, podCPU func() *measure.Reading) (result measure.Result) {
	w.Background.Do(func() {
		facts := w.factsOf(m, prometheus)
		facts.Profile, facts.PodCPU = stored, func() (reading *measure.Reading) {
			w.Background.Pause(func() { reading = podCPU() })
			return reading
		}
		result = m.tracker.Step(facts)
	})
	return result
}

// noLimit is for a Service that is measured only to place its pods. It is the highest limit that a policy can have.
var noLimit = policy.Spillover{MaxOverloadPercent: 1000, MinEndpoints: 1}

func (w *Writer) factsOf(m *measured, prometheus *measure.Reading) *measure.Round {
	key := routing.KeyOf(m.service)
	names := []types.NamespacedName{key}
	if m.decision.Mode == v1alpha1.ModeMirror {
		// Only calls to the mirror are steered. But a tool that names the workload behind a call gives the source's name.
		names = []types.NamespacedName{routing.MirrorKey(key), key}
	}
	guess := demand.Of(w.Cache, key, policy.Demand{Nodes: m.decision.Demand().Nodes})
	limit := ptr.Deref(m.decision.Spillover, noLimit)
	facts := &measure.Round{
		Now: w.Clock.Now(), Interval: w.Interval, Names: names, MaxOverloadPercent: limit.MaxOverloadPercent, FixedRoutes: m.decision.Spillover == nil,
		Routes: measure.NewRoutes(guess.Nodes, guess.Senders, w.Cache.Slices(names[0])), Prometheus: prometheus,
		Keys: m.decision.Keys, MinEndpoints: limit.MinEndpoints,
	}
	if guess.Nodes.AnyDrained() {
		for _, family := range topology.Collect(guess.Nodes, w.Cache.Slices(key)) {
			for i := range family.Endpoints {
				if e := &family.Endpoints[i]; e.Drained && e.Pod().Namespace == key.Namespace && !slices.Contains(facts.Drained, e.Pod()) {
					facts.Drained = append(facts.Drained, e.Pod())
				}
			}
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	facts.SlicesChanged = m.slicesChanged
	return facts
}
