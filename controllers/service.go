package controllers

import (
	"context"
	"errors"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"toporoute.io/toporoute/internal/metrics"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/internal/store"
)

// serviceReconciler keeps everything that follows from one source Service.
type serviceReconciler struct {
	cluster   *store.Store
	client    client.Client
	counters  *metrics.Sync
	waker     *waker
	board     *board
	announcer announcer
	memories  memories
}

func (r *serviceReconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	key, started := request.NamespacedName, time.Now()
	memory := r.memories.of(key)
	defer r.memories.tidy(key, memory)
	if wait := r.holdOff(key, memory, started); wait > 0 {
		return reconcile.Result{RequeueAfter: wait}, nil
	}
	desired := r.desire(key)
	rewrite := memory.pacer.pace(desired.OwnSlices, started)
	result := memory.learn(started, desired, rewrite, r.write(ctx, key, desired, rewrite, memory))
	if errors.Is(ctx.Err(), context.Canceled) {
		return reconcile.Result{}, nil // We are stopping, and the next leader will finish this.
	}
	if desired.Decision.Governed() {
		defer func() { r.counters.Duration.Observe(time.Since(started).Seconds()) }()
	}
	if wait := memory.quietRetry(result); wait > 0 {
		return reconcile.Result{RequeueAfter: wait}, nil
	}
	r.publish(key, desired, result, rewrite)
	if result.failure != nil {
		return reconcile.Result{}, r.failed(result)
	}
	return reconcile.Result{RequeueAfter: rewrite.after}, nil
}

// holdOff returns how long a Service still rests, or waits for the cache to show its last writes.
func (r *serviceReconciler) holdOff(key types.NamespacedName, memory *memory, now time.Time) time.Duration {
	if wait := memory.restUntil.Sub(now); wait > 0 {
		return wait
	}
	r.waker.echoes.forget(key) // The event that the cache lacks must wake the Service, which is sooner than the wait ends.
	return memory.unseen.wait(r.cluster, now)
}

func (r *serviceReconciler) desire(key types.NamespacedName) *routing.Desired {
	source := r.cluster.Service(key)
	decision := routing.Decide(r.cluster, source)
	r.waker.interests.declare(key, decision)
	return routing.Desire(r.cluster, key, source, decision)
}

func (r *serviceReconciler) write(ctx context.Context, key types.NamespacedName, desired *routing.Desired, rewrite pace, memory *memory) outcome {
	if err := r.confirmRemoval(ctx, key, desired); err != nil {
		return outcome{stale: err}
	}
	r.waker.echoes.expect(key, desired.MirrorSlices)
	w := writer{client: r.client, counters: r.counters, unseen: &memory.unseen}
	return w.write(ctx, desired, rewrite.now)
}

func (r *serviceReconciler) failed(result outcome) error {
	r.counters.Errors.Inc()
	if result.notStored {
		r.cluster.DoubtFeatures()
	}
	return result.failure
}

// confirmRemoval has the API server bear out the removal of a mirror. A new leader's caches can be older than its
// predecessor's, and show a mirror but not yet the source or the policy that asked for it.
func (r *serviceReconciler) confirmRemoval(ctx context.Context, key types.NamespacedName, desired *routing.Desired) error {
	if desired.Mirror.Wanted != nil || desired.Mirror.Stored == nil && len(desired.MirrorSlices) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	if err := r.cluster.Confirm(ctx, key, desired.Source.Stored, desired.Decision.Policy()); err != nil {
		return fmt.Errorf("not removing the mirror yet: %w", err)
	}
	return nil
}

// publish tells the policies, the metrics and the user what a sync found.
func (r *serviceReconciler) publish(key types.NamespacedName, desired *routing.Desired, result outcome, rewrite pace) {
	current := newReport(r.cluster, desired, result, rewrite.converging, r.board.get(key))
	previous, changed := r.board.post(key, current)
	if !changed {
		return
	}
	for _, version := range present(previous, current) {
		for _, name := range version.matching {
			r.waker.status(types.NamespacedName{Namespace: key.Namespace, Name: name})
		}
	}
	r.announcer.announce(desired, previous, current)
}
