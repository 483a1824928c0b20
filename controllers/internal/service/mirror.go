package service

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/leader"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
)

const (
	reasonMissing  = "it does not exist"
	reasonUnwanted = "it is not wanted"
)

var errCacheBehind = errors.New("the cache is behind the API server")

// mirrorWriter writes a mirror Service and its slices, which are wholly ours.
type mirrorWriter struct{ *writer }

func (w mirrorWriter) write(ctx context.Context, service mirror.ServiceChange, slices []mirror.SliceChange) {
	w.writeService(ctx, service)
	if w.result.mirrorUncached {
		logSkip(w.log, "the mirror's slices wait for their Service to reach the cache")
		return
	}
	for _, change := range mirror.Writes(slices) {
		w.writeSlice(ctx, change)
	}
}

func (w mirrorWriter) writeService(ctx context.Context, change mirror.ServiceChange) {
	switch object := change.Wanted; change.Verb() {
	case mirror.Keep:
	case mirror.Create:
		w.result.mirrorUncached = true
		w.create(ctx, request{object: object.DeepCopy()})
	case mirror.Update:
		object = object.DeepCopy()
		w.send(ctx, request{verb: mirror.Update, object: object, reason: "it differs from its source"}, func(ctx context.Context) error {
			return w.client.Patch(ctx, object, client.MergeFromWithOptions(change.Stored, client.MergeFromWithOptimisticLock{}))
		})
	case mirror.Replace:
		w.result.mirrorUncached = true
		if change.Stored.DeletionTimestamp != nil || w.delete(ctx, change.Stored.DeepCopy(), "a field that cannot be changed differs") {
			w.create(ctx, request{object: object.DeepCopy()})
		}
	case mirror.Delete:
		w.delete(ctx, change.Stored.DeepCopy(), reasonUnwanted)
	}
}

func (w mirrorWriter) writeSlice(ctx context.Context, change mirror.SliceChange) {
	written := &w.result.mirrorSlices
	switch object := change.Wanted.DeepCopy(); change.Verb() {
	case mirror.Create:
		if w.create(ctx, request{object: object, expected: change.Wanted}) {
			written.created++
		}
	case mirror.Update:
		r := request{verb: mirror.Update, object: object, expected: change.Wanted, reason: "its endpoints differ"}
		if mirror.SameEndpoints(change.Stored, change.Wanted) {
			r.reason = "its hints, ports or metadata differ"
		}
		if w.send(ctx, r, func(ctx context.Context) error { return w.client.Update(ctx, object) }) {
			written.updated++
		}
	default:
		if w.delete(ctx, change.Stored.DeepCopy(), reasonUnwanted) {
			written.deleted++
		}
	}
}

func (w mirrorWriter) create(ctx context.Context, r request) bool {
	r.verb, r.reason = mirror.Create, reasonMissing
	return w.send(ctx, r, func(ctx context.Context) error { return w.client.Create(ctx, r.object) })
}

// delete is false for an object that a finalizer holds, which still differs from the plan.
func (w mirrorWriter) delete(ctx context.Context, object client.Object, reason string) bool {
	if object.GetDeletionTimestamp() != nil {
		logSkip(w.log, "it is being deleted already", "object", klog.KObj(object))
		return false
	}
	preconditions := client.Preconditions{UID: new(object.GetUID()), ResourceVersion: new(object.GetResourceVersion())}
	return w.send(ctx, request{verb: mirror.Delete, object: object, reason: reason}, func(ctx context.Context) error {
		return client.IgnoreNotFound(w.client.Delete(ctx, object, preconditions))
	})
}

// confirmRemoval is false if a mirror is to go and the API server does not bear that out. A new leader's caches can be
// older than its predecessor's, and show a mirror but not yet the source or the policy that asked for it.
func (w mirrorWriter) confirmRemoval(ctx context.Context, api client.Reader, d *routing.Desired) bool {
	if d.Mirror.Wanted != nil || d.Mirror.Stored == nil && len(d.MirrorSlices) == 0 {
		return true
	}
	ctx, cancel := context.WithTimeout(ctx, leader.WriteTimeout)
	defer cancel()
	err := confirmDecision(ctx, api, w.key, d.Source.Stored, d.Decision.Policy())
	if err != nil {
		w.result.stale = fmt.Errorf("not removing the mirror yet: %w", err)
		logSkip(w.log, w.result.stale.Error())
	}
	return err == nil
}

// confirmDecision fails unless the Service at key is source, and the policy with precedence on it is governing. Either may be nil.
func confirmDecision(ctx context.Context, api client.Reader, key types.NamespacedName, source *corev1.Service, governing *policy.Policy) error {
	var services corev1.ServiceList // The manager may list Services, but not get them.
	if err := api.List(ctx, &services, client.InNamespace(key.Namespace), client.MatchingFields{metav1.ObjectNameField: key.Name}); err != nil {
		return fmt.Errorf("reading Service %s: %w", key.Name, err)
	}
	switch {
	case source == nil && len(services.Items) == 0:
		return nil
	case source == nil || len(services.Items) == 0 || services.Items[0].ResourceVersion != source.ResourceVersion:
		return fmt.Errorf("%w on Service %s", errCacheBehind, key.Name)
	}

	var list v1alpha1.TopologyRoutingPolicyList
	// The CRD may be gone, and its policies with it.
	if err := api.List(ctx, &list, client.InNamespace(key.Namespace)); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("reading the policies: %w", err)
	}
	objects := make([]*v1alpha1.TopologyRoutingPolicy, len(list.Items))
	for i := range list.Items {
		objects[i] = &list.Items[i]
	}
	if policy.RevisionOf(policy.NewSet(objects).Governing(source)) != policy.RevisionOf(governing) {
		return fmt.Errorf("%w on the policies of Service %s", errCacheBehind, key.Name)
	}
	return nil
}
