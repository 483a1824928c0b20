package policy

import (
	"maps"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/internal/store"
)

func (r *Reconciler) onPolicy(q store.Queue, e store.Event[types.NamespacedName]) {
	r.enqueue(q, *e.New)
}

// onSpec wakes the policies that may gain or lose a Service by the change, in case that Service's report never comes.
func (r *Reconciler) onSpec(q store.Queue, e store.Event[policy.Policy]) {
	others := sets.New[types.NamespacedName]()
	for _, version := range e.Versions() {
		for _, service := range routing.Concerned(r.Cache, version) {
			if last := r.Reports.Get(routing.KeyOf(service)); last != nil {
				others.Insert(last.Matching...)
			}
		}
	}
	r.enqueue(q, others.UnsortedList()...)
}

func (r *Reconciler) onScopes(q store.Queue, _ store.Event[struct{}]) {
	policies, _ := r.Cache.ClusterPolicies()
	for p := range policies.All {
		r.enqueue(q, p.Key())
	}
}

// onService wakes the policy that a Service has just come under, for the same reason.
func (r *Reconciler) onService(q store.Queue, e store.Event[corev1.Service]) {
	if e.Initial || e.New == nil || e.Old != nil && e.Old.UID == e.New.UID && maps.Equal(e.Old.Labels, e.New.Labels) {
		return
	}
	if _, isMirror := mirror.SourceOf(e.New); isMirror {
		return
	}
	if p := routing.ScopeOf(r.Cache, e.New.Namespace).Governing(e.New); p != nil {
		r.enqueue(q, p.Key())
	}
}

func (r *Reconciler) onReport(q store.Queue, e store.Event[assess.Service]) {
	if e.New != nil && (e.Old == nil || e.Old.Governing != e.New.Governing) {
		r.grace.progressed(r.Clock.Now())
	}
	for _, version := range e.Versions() {
		r.enqueue(q, version.Matching...)
	}
}

func (r *Reconciler) enqueue(q store.Queue, policies ...types.NamespacedName) {
	for _, key := range policies {
		q.AddWithOpts(priorityqueue.AddOpts{After: r.batches.delay(key), Priority: new(priority)}, reconcile.Request{NamespacedName: key})
	}
}
