package controllers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/leader"
	"toporoute.io/toporoute/internal/metrics"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/patch"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
)

// writeTimeout frees a worker from an API server that hangs.
const writeTimeout = 15 * time.Second

var errNotStored = errors.New("the API server accepted it but stored no change: a feature gate or an admission webhook undoes it")

// outcome is how one sync's writes went.
type outcome struct {
	// failure is the first write that was refused, and stale the first that was based on an old cache.
	failure, stale error
	notStored      bool
	// rewriteRefused means that the failure, or a later one, was on a slice of the built-in controller.
	rewriteRefused bool
	// deposed means that a write was held back, because this replica may not be the leader any more.
	deposed bool
	// unfinished means that a new mirror Service must reach the cache before its slices can name it as their owner.
	unfinished bool
	// mirrorSlices counts the successful writes of mirror slices, and rewritten those of the built-in controller's.
	mirrorSlices map[mirror.Verb]int
	rewritten    int
}

// writer makes one sync's writes. Each is conditional on the version that it was planned from,
// and one that fails does not stop the others: a full quota must not keep a dead address in a mirror.
type writer struct {
	client   client.Client
	counters *metrics.Sync
	unseen   *unseenWrites
	outcome  outcome
}

func (w *writer) write(ctx context.Context, desired *routing.Desired, ownSlices bool) outcome {
	w.outcome.mirrorSlices = map[mirror.Verb]int{}
	w.writeMirror(ctx, desired.Mirror)
	if !w.outcome.unfinished {
		for _, change := range mirror.Writes(desired.MirrorSlices) {
			if w.writeMirrorSlice(ctx, change) {
				w.outcome.mirrorSlices[change.Verb()]++
			}
		}
	}
	w.amend(ctx, desired.Source)
	if ownSlices {
		w.rewrite(ctx, desired.OwnSlices)
	}
	return w.outcome
}

func (w *writer) rewrite(ctx context.Context, changes []mirror.SliceChange) {
	earlier := w.outcome.failure
	w.outcome.failure = nil
	for _, change := range changes {
		if change.Verb() == mirror.Update && w.patch(ctx, change.Stored.DeepCopy(), patch.Hints(change.Stored, change.Wanted), v1alpha1.FieldManager) {
			w.outcome.rewritten++
		}
	}
	w.outcome.rewriteRefused, w.outcome.failure = w.outcome.failure != nil, cmp.Or(earlier, w.outcome.failure)
}

func (w *writer) writeMirror(ctx context.Context, change mirror.ServiceChange) {
	switch change.Verb() {
	case mirror.Keep:
	case mirror.Create:
		w.outcome.unfinished = true
		w.create(ctx, change.Wanted.DeepCopy())
	case mirror.Update:
		object := change.Wanted.DeepCopy()
		w.do(ctx, mirror.Update, object, func(ctx context.Context) error {
			return w.client.Patch(ctx, object, client.MergeFromWithOptions(change.Stored, client.MergeFromWithOptimisticLock{}))
		})
	case mirror.Replace:
		if w.outcome.unfinished = true; w.delete(ctx, change.Stored) {
			w.create(ctx, change.Wanted.DeepCopy())
		}
	case mirror.Delete:
		w.delete(ctx, change.Stored)
	}
}

func (w *writer) writeMirrorSlice(ctx context.Context, change mirror.SliceChange) bool {
	// The answer is decoded into the object that was sent, which must not share memory with the cache.
	switch object := change.Wanted.DeepCopy(); change.Verb() {
	case mirror.Create:
		return w.create(ctx, object)
	case mirror.Update:
		return w.do(ctx, mirror.Update, object, func(ctx context.Context) error { return w.client.Update(ctx, object) })
	default:
		// A slice that a finalizer holds still differs from the plan.
		return change.Stored.DeletionTimestamp == nil && w.delete(ctx, change.Stored)
	}
}

// amend patches a user's Service. If our webhook was not there to take our name off the fields, a second patch does.
func (w *writer) amend(ctx context.Context, change mirror.ServiceChange) {
	if change.Verb() != mirror.Update {
		return
	}
	object := change.Stored.DeepCopy()
	if !w.patch(ctx, object, patch.Amendment(change.Stored, change.Wanted), v1alpha1.DefaultsFieldManager) {
		return
	}
	if disowned := policy.Disown(object); disowned != object {
		w.patch(ctx, object, patch.Amendment(object, disowned), v1alpha1.DefaultsFieldManager)
	}
}

func (w *writer) create(ctx context.Context, object client.Object) bool {
	return w.do(ctx, mirror.Create, object, func(ctx context.Context) error { return w.client.Create(ctx, object) })
}

func (w *writer) patch(ctx context.Context, object client.Object, p patch.Patch, manager client.FieldOwner) bool {
	return w.do(ctx, mirror.Update, object, func(ctx context.Context) error {
		return p.Send(object.GetResourceVersion(), func(body []byte, dryRun []string) error {
			return w.client.Patch(ctx, object, client.RawPatch(types.JSONPatchType, body), manager, &client.PatchOptions{DryRun: dryRun})
		})
	})
}

func (w *writer) delete(ctx context.Context, stored client.Object) bool {
	if stored.GetDeletionTimestamp() != nil {
		return true
	}
	object, _ := stored.DeepCopyObject().(client.Object)
	return w.do(ctx, mirror.Delete, object, func(ctx context.Context) error {
		return client.IgnoreNotFound(w.client.Delete(ctx, object, client.Preconditions{
			UID: new(stored.GetUID()), ResourceVersion: new(stored.GetResourceVersion()),
		}))
	})
}

// do makes one write and accounts for it. send must leave the API server's answer in object.
func (w *writer) do(ctx context.Context, verb mirror.Verb, object client.Object, send func(context.Context) error) bool {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	name, version := object.GetName(), object.GetResourceVersion()
	err := send(ctx)
	if err == nil && verb == mirror.Update && object.GetResourceVersion() == version {
		err, w.outcome.notStored = errNotStored, true
	}
	_, isService := object.(*corev1.Service)
	switch {
	case err != nil && isService:
		w.fail(fmt.Errorf("cannot %s Service %s: %w", verb, name, err))
	case err != nil:
		w.fail(fmt.Errorf("cannot %s EndpointSlice %s: %w", verb, name, err))
	case isService:
		w.counters.ServiceWrites(verb).Inc()
	default:
		w.counters.SliceWrites(verb).Inc()
	}
	if err == nil {
		w.unseen.add(object, version)
	}
	return err == nil
}

func (w *writer) fail(err error) {
	if apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
		return // Everything in the namespace is about to go.
	}
	if errors.Is(err, leader.ErrNotLeader) {
		w.outcome.deposed = true
		return
	}
	cause := causeOf(err)
	w.counters.WriteErrors(cause).Inc()
	if cause == metrics.CauseStale {
		w.outcome.stale = cmp.Or(w.outcome.stale, err)
	} else {
		w.outcome.failure = cmp.Or(w.outcome.failure, err)
	}
}

func causeOf(err error) metrics.Cause {
	switch {
	case apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) || apierrors.IsNotFound(err):
		return metrics.CauseStale
	case apierrors.IsForbidden(err) || apierrors.IsUnauthorized(err):
		return metrics.CauseForbidden
	case apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) || errors.Is(err, errNotStored):
		return metrics.CauseInvalid
	default:
		return metrics.CauseUnavailable
	}
}
