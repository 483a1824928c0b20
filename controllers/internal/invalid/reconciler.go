// Package invalid tells of stored objects that cannot be decoded. A policy's or a drain's own reconciler puts a fault of its spec in its conditions.
package invalid

import (
	"context"
	"encoding/json"
	"errors"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/demand"
	"toporoute.io/toporoute/internal/leader"
	"toporoute.io/toporoute/internal/store"
)

// Reconciler is keyed by namespace and name, for all four kinds.
type Reconciler struct {
	Cache    *store.Store
	Client   client.Client
	Recorder events.EventRecorder
}

// SetupWithManager runs the Reconciler on the objects that cannot be decoded, and on profiles that say so.
func (r *Reconciler) SetupWithManager(mgr manager.Manager, options controller.Options) error {
	return builder.ControllerManagedBy(mgr).Named("invalid").WithOptions(options).
		WatchesRawSource(r.Cache.InvalidEvents.Source(func(q store.Queue, e store.Event[store.Own]) {
			if e.New.Fault() == "" {
				return
			}
			if q.Add(requestFor(e.New)); e.New.Fault() != e.Old.Fault() {
				r.Recorder.Eventf(e.New.Object, nil, corev1.EventTypeWarning, string(v1alpha1.ReasonInvalidSpec), "Read", "%s", e.New.Fault())
			}
		})).
		WatchesRawSource(r.Cache.ProfileEvents.Source(func(q store.Queue, e store.Event[v1alpha1.TrafficProfile]) {
			if e.New != nil && e.New.Status.Invalid != "" {
				q.Add(requestFor(e.New))
			}
		})).
		Complete(r)
}

func requestFor(object client.Object) reconcile.Request {
	return reconcile.Request{NamespacedName: client.ObjectKeyFromObject(object)}
}

// Reconcile keeps status.invalid on users' profiles, and clears a status of ours that cannot be read, which is then written afresh.
func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (_ reconcile.Result, err error) {
	for _, own := range r.Cache.Named(request.NamespacedName) {
		profile, isProfile := own.Object.(*v1alpha1.TrafficProfile)
		switch {
		case own.GetUnreadable().Status != "" && (!isProfile || demand.OwnsProfile(profile)):
			err = errors.Join(err, r.patchStatus(ctx, own, nil))
		case isProfile && profile.Status.Invalid != own.Fault():
			status := &statusPatch{}
			if own.Fault() != "" {
				status.Invalid = new(own.Fault())
			}
			err = errors.Join(err, r.patchStatus(ctx, own, status))
		}
	}
	return reconcile.Result{}, err
}

// statusPatch is part of a merge patch, in which null removes.
type statusPatch struct {
	Invalid *string `json:"invalid"`
}

func (r *Reconciler) patchStatus(ctx context.Context, own *store.Own, status *statusPatch) error {
	ctx, cancel := context.WithTimeout(ctx, leader.WriteTimeout)
	defer cancel()
	body, err := json.Marshal(struct {
		Metadata map[string]string `json:"metadata"`
		Status   *statusPatch      `json:"status"`
	}{map[string]string{"resourceVersion": own.GetResourceVersion()}, status})
	if err != nil {
		return err
	}
	object, _ := own.DeepCopyObject().(client.Object)
	if patch := client.RawPatch(types.MergePatchType, body); own.Kind == v1alpha1.ProfileKind {
		err = r.Client.Patch(ctx, object, patch)
	} else {
		err = r.Client.Status().Patch(ctx, object, patch)
	}
	if apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
		return nil // The newer version's event will bring us back.
	}
	return err
}
