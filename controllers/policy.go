package controllers

import (
	"context"
	"errors"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/internal/store"
)

// policyReconciler writes a policy's status from the reports of its Services.
type policyReconciler struct {
	cluster *store.Store
	client  client.Client
	board   *board
	drift   drift
}

func (r *policyReconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	stored, policies := r.cluster.Policy(request.NamespacedName), r.cluster.Policies(request.Namespace)
	p := policies.Get(request.Name)
	if stored == nil || p == nil || !store.SameSpec(stored, p.TopologyRoutingPolicy) {
		r.drift.forget(request.NamespacedName)
		return reconcile.Result{}, nil // It is gone, or another event is on its way.
	}
	tally := r.gather(p, policies)
	if tally.pending > 0 && stored.Status.ObservedGeneration == stored.Generation {
		// As after a restart: the stored status stands until every Service has reported.
		return reconcile.Result{RequeueAfter: cacheTimeout}, nil
	}
	updated := stored.DeepCopy()
	tally.writeTo(&updated.Status, p)
	if equality.Semantic.DeepEqual(updated.Status, stored.Status) {
		return reconcile.Result{}, nil
	}
	if wait := r.drift.wait(request.NamespacedName, &stored.Status, &updated.Status, time.Now()); wait > 0 {
		return reconcile.Result{RequeueAfter: wait}, nil
	}
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	err := r.client.Status().Patch(ctx, updated, client.MergeFromWithOptions(stored, client.MergeFromWithOptimisticLock{}))
	if apierrors.IsConflict(err) || apierrors.IsNotFound(err) || errors.Is(err, context.Canceled) {
		return reconcile.Result{}, nil // The newer version's event will bring us back, or we are stopping.
	}
	return reconcile.Result{}, err
}

func (r *policyReconciler) gather(p *policy.Policy, policies *policy.Set) *tally {
	t := &tally{}
	if p.Invalid != nil {
		return t
	}
	found := map[v1alpha1.ServiceName]bool{}
	for _, service := range matchedBy(r.cluster, p) {
		found[v1alpha1.ServiceName(service.Name)] = true
		if _, isMirror := mirror.SourceOf(service); isMirror && !p.Names(service.Name) {
			continue
		}
		switch winner, report := policies.Matching(service)[0], r.board.get(routing.KeyOf(service)); {
		case winner != p:
			t.list(service.Name, v1alpha1.ReasonConflict, "policy "+winner.Name+" has precedence: "+winner.WhyBefore(p, service.Name))
		case report == nil || report.uid != service.UID || report.winner != revisionOf(p):
			t.pending++
		default:
			t.add(service.Name, report)
		}
	}
	for _, name := range p.Spec.ServiceNames {
		if !found[name] {
			t.list(string(name), v1alpha1.ReasonServiceNotFound, "there is no such Service in this namespace")
		}
	}
	return t
}
