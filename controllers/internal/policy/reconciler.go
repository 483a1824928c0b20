// Package policy writes each policy's status, from the reports of its Services.
package policy

import (
	"context"
	"errors"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/controllers/internal/reports"
	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/leader"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/internal/status"
	"toporoute.io/toporoute/internal/store"
)

const (
	// priority is the same for all. It shows as a label of workqueue_depth.
	priority = 1
	// pendingRetry is when to look again for reports that are missing.
	pendingRetry = time.Second
)

// Cache is a view of the cluster that may lag behind the API server.
type Cache interface {
	routing.Catalog
	// Policy returns nil if there is none.
	Policy(key types.NamespacedName) policy.Object
}

// Reconciler is keyed by policy. A cluster policy's key has no namespace.
type Reconciler struct {
	Cache   Cache
	Client  client.StatusClient
	Reports *reports.Store
	Clock   clock.PassiveClock

	limiter   statusLimiter
	grace     gracePeriods
	inherited inheritance
	batches   batches
}

// SetupWithManager runs the Reconciler on changes to the policies and Services in cluster, and to the reports.
func (r *Reconciler) SetupWithManager(mgr manager.Manager, cluster *store.Store, options controller.Options) error {
	return builder.ControllerManagedBy(mgr).Named("policy").WithOptions(options).
		WatchesRawSource(cluster.PolicyEvents.Source(r.onPolicy)).
		WatchesRawSource(cluster.SpecEvents.Source(r.onSpec)).
		WatchesRawSource(cluster.ScopeEvents.Source(r.onScopes)).
		WatchesRawSource(cluster.ServiceEvents.Source(r.onService)).
		WatchesRawSource(r.Reports.Events.Source(r.onReport)).
		Complete(r)
}

// Reconcile brings one policy's status up to date.
func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	logger := log.FromContext(ctx)
	skip := func(reason string, wait time.Duration) reconcile.Result {
		logger.V(2).Info("Not writing", "reason", reason, "retryAfter", wait)
		return reconcile.Result{RequeueAfter: wait}
	}
	stored, p := r.Cache.Policy(request.NamespacedName), r.compiled(request.NamespacedName)
	if stored == nil || stored.GetDeletionTimestamp() != nil || policy.RevisionOf(p) != policy.StoredRevision(stored) {
		r.limiter.forget(request.NamespacedName)
		r.grace.forget(request.NamespacedName)
		r.inherited.forget(request.NamespacedName)
		r.batches.counted(request.NamespacedName, 0)
		return skip("the policy is gone, or another event for it is on its way", 0), nil
	}
	anyAwaited, counted := false, 0
	services := status.Of(r.Cache, p, func(key types.NamespacedName) *assess.Service {
		counted++
		last := r.Reports.Get(key)
		anyAwaited = anyAwaited || last != nil && last.Governing == p.Revision && last.Notes.Has(v1alpha1.ReasonAwaitingSamples)
		return last
	})
	r.batches.counted(request.NamespacedName, counted)
	before := stored.GetStatus()
	var again time.Duration
	if services.Pending() {
		again = pendingRetry // A Service that goes before it has reported makes no event.
	}
	if !services.Pending() || before.ObservedGeneration != stored.GetGeneration() {
		r.grace.forget(request.NamespacedName)
	} else if r.grace.lasts(request.NamespacedName, r.Clock.Now(), services.HasNewFault(before)) {
		return skip("the stored status stands for a while, until every Service has reported, as after a restart", again), nil
	}
	updated, _ := stored.DeepCopyObject().(policy.Object)
	services.WriteTo(updated.GetStatus())
	if r.inherited.stands(request.NamespacedName, before, updated.GetStatus(), anyAwaited) {
		return skip("an earlier leader's status stands until this one has its first samples", again), nil
	}
	if equality.Semantic.DeepEqual(updated.GetStatus(), before) {
		return skip("the status is up to date", again), nil
	}
	reason := "a condition changed"
	if sameConditions(before.Conditions, updated.GetStatus().Conditions) {
		if wait := r.limiter.wait(request.NamespacedName, r.Clock.Now()); wait > 0 {
			return skip("only figures changed, and those writes are rate limited", wait), nil
		}
		reason = "figures changed"
	}

	if err := leader.WriteStatus(ctx, r.Client, p.Kind.Kind, stored, updated, reason); errors.Is(err, leader.ErrNotLeader) {
		return reconcile.Result{RequeueAfter: pendingRetry}, nil
	} else if err != nil {
		return reconcile.Result{}, err
	}
	return reconcile.Result{RequeueAfter: again}, nil
}

// compiled returns nil if the cache has no such policy in force.
func (r *Reconciler) compiled(key types.NamespacedName) *policy.Policy {
	if key.Namespace != "" {
		return r.Cache.Policies(key.Namespace).Get(key.Name)
	}
	policies, _ := r.Cache.ClusterPolicies()
	return policies.Get(key.Name)
}
