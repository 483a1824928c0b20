// Package service reconciles everything that follows from one source Service: its defaults, its mirror, and its hints.
//
// A sync waits for the last one's writes (writeTracker), works out the objects (package routing), writes those that differ
// (mirrorWriter, sourceWriter and inPlaceWriter), and publishes a report. eventHandler says which Services a change concerns.
package service

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/go-logr/logr"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/controllers/internal/fair"
	"toporoute.io/toporoute/controllers/internal/reports"
	"toporoute.io/toporoute/internal/addresses"
	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/leader"
	"toporoute.io/toporoute/internal/metrics"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/internal/store"
	"toporoute.io/toporoute/internal/transition"
)

const (
	// quietRetries is how often in a row a write may meet a stale cache before that is reported as a failure.
	quietRetries = 5
	// firstQuietRetry is the wait before the first of them. It doubles each time.
	firstQuietRetry = 100 * time.Millisecond
	// syncTimeout frees a worker from a Service with many writes that each hang, and has it report that.
	syncTimeout = 30 * time.Second
	// followUp is as good as at once. The next sync waits for the cache to show this one's writes.
	followUp = time.Millisecond
)

// Cache is a view of the cluster that may lag behind the API server.
type Cache interface {
	routing.Cluster
	// Slice returns nil if there is none.
	Slice(key types.NamespacedName) *discoveryv1.EndpointSlice
	RecheckFeatures()
	// Addresses returns counts that the caller may change. A family whose range is not known has no size.
	Addresses() (size, used addresses.Count)
}

// Config is what a Reconciler works with.
type Config struct {
	Cache  Cache
	Client client.Writer
	// APIReader has no cache.
	APIReader client.Reader
	Recorder  events.EventRecorder
	Reports   *reports.Store
	Metrics   *metrics.Sync
	Clock     clock.WithDelayedExecution
	// InPlaceBudget is how many requests a second our rewrites of hints may cause the built-in controller, and again our changes to Services. Zero is no limit.
	InPlaceBudget float64
	// Settle is how long a new demand must last before pods are placed for it.
	Settle time.Duration
	// RankOf tells how urgent the queue found a sync, and Bulk gives the least urgent their turns. Without them, none waits.
	RankOf func(reconcile.Request) fair.Rank
	Bulk   fair.Background
}

// Reconciler is keyed by source Service.
type Reconciler struct {
	Config
	tracker      *writeTracker
	dependencies *dependencyIndex
	baseline     nodeBaseline
	// rewrites is the budget for InPlace hints. amendments is apart, so that neither kind of work can starve the other.
	rewrites, amendments *budget
	creates              *createGate
	listings             *listings
	warner               warner
	orders               *orders
}

// NewReconciler returns a Reconciler that knows of no earlier write.
func NewReconciler(config Config) *Reconciler {
	return &Reconciler{
		Config: config, tracker: newWriteTracker(config.Cache, config.Clock), dependencies: newDependencyIndex(config.Clock),
		rewrites: newControllerBudget(config.InPlaceBudget), amendments: newControllerBudget(config.InPlaceBudget), creates: newCreateGate(config.Cache),
		listings: newListings(config), warner: warner{recorder: config.Recorder, started: config.Clock.Now()},
		orders: &orders{settle: config.Settle, byService: map[types.NamespacedName]*order{}},
	}
}

// SetupWithManager runs the Reconciler on the changes in cluster.
func (r *Reconciler) SetupWithManager(mgr manager.Manager, cluster *store.Store, options controller.Options) error {
	on := &eventHandler{cluster: cluster, tracker: r.tracker, dependencies: r.dependencies, baseline: &r.baseline, reports: r.Reports}
	return builder.ControllerManagedBy(mgr).Named("service").WithOptions(options).
		WatchesRawSource(cluster.ServiceEvents.Source(on.service)).
		WatchesRawSource(cluster.SliceEvents.Source(on.slice)).
		WatchesRawSource(cluster.SpecEvents.Source(on.policy)).
		WatchesRawSource(cluster.ScopeEvents.Source(on.scopes)).
		WatchesRawSource(cluster.NodeEvents.Source(on.node)).
		WatchesRawSource(cluster.FeatureEvents.Source(on.features)).
		WatchesRawSource(cluster.PodEvents.Source(on.pod)).
		WatchesRawSource(cluster.WorkloadEvents.Source(on.workload)).
		WatchesRawSource(cluster.NamespaceEvents.Source(on.namespace)).
		WatchesRawSource(cluster.ProfileEvents.Source(on.profile)).
		WatchesRawSource(cluster.ReloadEvents.Source(on.reload)).
		WatchesRawSource(r.Reports.MeasuringEvents.Source(func(q store.Queue, e store.Event[types.NamespacedName]) { enqueue(q, *e.New, bulk) })).
		Complete(r)
}

// Reconcile syncs one source Service, which need not exist.
func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	key, started := request.NamespacedName, r.Clock.Now()
	if state, wait := r.tracker.startSync(key); state != idle {
		logSkip(log.FromContext(ctx), string(state), "retryAfter", wait)
		return reconcile.Result{RequeueAfter: wait}, nil
	}
	var desired *routing.Desired
	r.compute(request, func() { desired = r.desire(key) })
	restoreWait := desired.AwaitRestore(r.Cache, started)
	if missed := r.baseline.planned(key, desired.Demand.Nodes, r.Cache.Nodes); missed {
		return reconcile.Result{RequeueAfter: followUp}, nil
	}

	cooling := r.tracker.history(key).cooldown
	result := r.write(ctx, key, desired, cooling.scope(started))
	cooling = cooling.after(started, result)
	staleSyncs := r.tracker.endSync(key, cooling, result.stale != nil)
	if errors.Is(ctx.Err(), context.Canceled) {
		return reconcile.Result{}, nil // We are stopping, and the next leader will finish this.
	}
	if desired.Decision.Governed() {
		defer func() { r.Metrics.Duration.Observe(r.Clock.Since(started).Seconds()) }()
	}
	if result.failure == nil && staleSyncs > quietRetries {
		result.failure = result.stale
	}
	if result.failure != nil || result.failures > 0 {
		r.Metrics.Errors.Inc()
	}
	if wait := quietRetry(result, staleSyncs); wait > 0 {
		return reconcile.Result{RequeueAfter: wait}, nil
	}

	var reorder time.Duration
	r.compute(request, func() { reorder = r.review(key, desired, result, started) })
	switch {
	case result.failure != nil:
	case result.mirrorLeft == transition.NextStep && result.mirrorSlices == (sliceWrites{}):
		return reconcile.Result{RequeueAfter: cacheTimeout}, nil // No write went through, as in a namespace that is ending.
	case result.mirrorLeft != transition.Nothing:
		return reconcile.Result{RequeueAfter: max(followUp, cooling.end.Sub(r.Clock.Now()))}, nil
	default:
		return reconcile.Result{RequeueAfter: soonest(result.pace.after, result.amendAfter, result.held.wait, restoreWait, desired.Recheck, reorder)}, nil
	}
	if result.notStored {
		r.Cache.RecheckFeatures()
	}
	return reconcile.Result{}, result.failure
}

// compute has bulk work yield to the changes of single Services.
func (r *Reconciler) compute(request reconcile.Request, work func()) {
	if r.RankOf != nil && priority(r.RankOf(request)) == bulk {
		r.Bulk.Do(work)
	} else {
		work()
	}
}

func (r *Reconciler) desire(key types.NamespacedName) *routing.Desired {
	source := r.Cache.Service(key)
	decision := routing.Decide(r.Cache, source)
	r.orders.amend(key, decision)
	r.dependencies.set(key, routing.Dependencies(key, decision))
	return routing.Desire(r.Cache, key, source, decision)
}

// review publishes a report, and returns how soon the Service's pods need another look, or zero.
func (r *Reconciler) review(key types.NamespacedName, desired *routing.Desired, result writeResult, now time.Time) time.Duration {
	pods, reorder := r.orders.review(r.Cache, desired, now)
	if loading := desired.Demand.Loading || pods != nil && pods.Loading; !loading || result.failure != nil || result.servicesHeld { // A guess for a moment is Pending, and no fallback.
		r.publish(key, desired, result, pods)
	}
	return reorder
}

func (r *Reconciler) publish(key types.NamespacedName, desired *routing.Desired, result writeResult, pods *assess.Placement) {
	explainMeasuring(desired, r.Reports.Measuring(key))
	previous := r.Reports.Get(key)
	current := newReport(r.Cache, key, desired, result, pods, previous, r.Clock.Now())
	if r.Reports.Put(key, current) {
		r.warner.warn(desired, previous, current)
	}
}

// write goes from the most pressing to the least: a mirror that lags sends connections to pods that are gone.
func (r *Reconciler) write(ctx context.Context, key types.NamespacedName, desired *routing.Desired, scope transition.Scope) writeResult {
	ctx, cancel := context.WithTimeout(ctx, syncTimeout)
	defer cancel()
	w := &writer{key: key, timeout: leader.WriteTimeout, nodes: r.Cache.Nodes(), client: r.Client, metrics: r.Metrics, tracker: r.tracker, log: log.FromContext(ctx)}
	if !differs(desired) {
		logSkip(w.log, "nothing that is ours to write differs", "governed", desired.Decision.Governed(), "obstacles", desired.Notes)
	}
	mirrors := mirrorWriter{w, r.creates, r.Clock}
	defer func() {
		if w.result.held.refusal == nil && !w.result.servicesHeld {
			r.creates.forget(key)
		}
		if w.result.lastFailed != "" || !w.result.servicesHeld && !w.result.mirrorUncached {
			r.tracker.update(key, func(h *history) { h.lastFailed = w.result.lastFailed })
		}
	}()
	if mirrors.confirmRemoval(ctx, r.listings, desired) {
		mirrors.writeAll(ctx, desired.Mirrors(), scope)
	} else if !r.writeUnconfirmed(ctx, mirrors, desired, scope) {
		return w.result
	}
	sourceWriter{w, r.Cache, r.Clock, r.amendments}.write(ctx, desired)
	if w.result.amendAfter == 0 || desired.Source.Stored.Labels[v1alpha1.LabelInPlace] != "" { // Without the label, the built-in controller would undo our hints.
		inPlaceWriter{w, r.Clock, r.rewrites}.write(ctx, desired)
	} else {
		r.rewrites.leave(key)
	}
	return w.result
}

// writeUnconfirmed keeps every mirror, and has each follow its pods. It reports whether the rest of the decision may be acted on,
// which is so where only some domains were to go.
func (r *Reconciler) writeUnconfirmed(ctx context.Context, w mirrorWriter, d *routing.Desired, scope transition.Scope) (trusted bool) {
	if d.Source.Stored == nil {
		return false
	}
	d.Spare(r.Cache, func(mirror.ServiceChange) bool { return true })
	kept := slices.DeleteFunc(slices.Clone(d.Mirrors()), isRemoved)
	if trusted = d.Decision.Mode == v1alpha1.ModePerDomain && d.Mirror.Stored == nil; !trusted {
		kept, scope = slices.DeleteFunc(kept, func(m routing.Mirror) bool { return m.Service.Stored == nil }), transition.Pressing
	}
	w.writeAll(ctx, kept, scope)
	return trusted
}

// soonest returns the least wait that is not zero, or zero.
func soonest(waits ...time.Duration) (least time.Duration) {
	for _, wait := range waits {
		if wait > 0 && (least == 0 || wait < least) {
			least = wait
		}
	}
	return least
}

// quietRetry returns when to sync again if there is nothing to report yet, and otherwise zero.
func quietRetry(result writeResult, staleSyncs int) time.Duration {
	switch {
	case result.notLeader:
		return cacheTimeout // Events do not pass the leader's gate, so a report could come from two replicas.
	case result.failure != nil:
		return 0
	case result.stale != nil:
		return firstQuietRetry << (staleSyncs - 1)
	case result.mirrorUncached:
		return cacheTimeout
	}
	return 0
}

// logSkip logs a decision not to write. Writes are logged at level 1, and neither shows by default.
func logSkip(logger logr.Logger, reason string, keysAndValues ...any) {
	logger.V(2).Info("Not writing", append(keysAndValues, "reason", reason)...)
}
