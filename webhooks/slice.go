package webhooks

import (
	"context"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/patch"
	"toporoute.io/toporoute/internal/routing"
)

// hintSlice puts our hints on a write by the built-in controller, which knows only its own.
func hintSlice(_ context.Context, cluster Cluster, r *request[*discoveryv1.EndpointSlice]) (verdict, error) {
	if r.Options.FieldManager == v1alpha1.FieldManager {
		return verdict{}, nil // The leader's hints come from a view at least as good as this replica's.
	}
	if !cluster.Synced() {
		return verdict{}, errNotSynced
	}
	stored, slice := r.OldObject, r.Object
	switch {
	case !routing.IsBuiltIn(slice):
		return verdict{}, nil
	case !routing.IsInPlace(slice):
		return verdict{patch: patch.Hints(slice, routing.WithoutLeftovers(slice))}, nil
	case stored != nil && routing.IsInPlace(stored) && mirror.SameEndpoints(stored, slice):
		return verdict{patch: keepHints(stored, slice)}, nil
	}
	return verdict{patch: patch.Hints(slice, routing.HintSlice(cluster, slice))}, nil
}

// keepHints answers a write that changes no endpoint. The stored hints stay and only the leader changes them,
// so a replica with an older cache cannot undo its work.
//
// At each sync the built-in controller sends every slice whose hints are not its own, stamped with the time of a change
// in some other slice. With the old stamp too, the API server sees no change, and no proxy is sent the slice again.
func keepHints(stored, slice *discoveryv1.EndpointSlice) patch.Patch {
	hints := patch.Hints(slice, stored)
	if len(hints) == 0 || !sameApartFromStamp(stored, slice) {
		return hints
	}
	return append(hints, patch.Bookkeeping(slice, stored)...)
}

func sameApartFromStamp(a, b *discoveryv1.EndpointSlice) bool {
	unstamped := func(slice *discoveryv1.EndpointSlice) map[string]string {
		annotations := maps.Clone(slice.Annotations)
		delete(annotations, corev1.EndpointsLastChangeTriggerTime)
		return annotations
	}
	return maps.Equal(a.Labels, b.Labels) && maps.Equal(unstamped(a), unstamped(b)) && slices.Equal(a.Finalizers, b.Finalizers) &&
		equality.Semantic.DeepEqual(a.Ports, b.Ports) && equality.Semantic.DeepEqual(a.OwnerReferences, b.OwnerReferences)
}
