package source

import (
	"context"
	"slices"
	"sync/atomic"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/internal/plugin/fleet"
	"toporoute.io/toporoute/internal/plugin/manifest"
	"toporoute.io/toporoute/internal/plugin/view"
)

// What few answers need is read only once one does.

// Partial reports whether only some of the cluster's namespaces were read. The gaps of a dump do not count.
func (r *Result) Partial() bool {
	return !slices.Contains(r.namespaces, metav1.NamespaceAll) || r.Client != nil && len(r.Gaps.Namespaces) > 0
}

// ServiceRanges returns the cluster's Service addresses.
func (r *Result) ServiceRanges(ctx context.Context) view.Ranges {
	if r.Client == nil {
		return r.Ranges
	}
	ranges := r.Client.Ranges(ctx, r.Services, r.Partial())
	ranges.CIDRs = manifest.Overlay(ranges.CIDRs, r.Ranges.CIDRs)
	return ranges
}

// RestOfFleet returns the InPlace Services of the namespaces that were not read.
func (r *Result) RestOfFleet(ctx context.Context) fleet.Fleet {
	switch {
	case r.Client == nil && r.Partial():
		return fleet.Fleet{Extent: fleet.Extent{Scope: fleet.ScopeNamespaces, Namespaces: r.namespaces}}
	case r.Client == nil:
		return fleet.Fleet{Extent: fleet.Extent{Scope: fleet.ScopeFiles}}
	case len(r.Gaps.Namespaces) > 0:
		return fleet.Without(r.Services, r.Gaps.Namespaces)
	}
	return fleet.Outside(ctx, r.Client, r.namespaces)
}

// PodGetter reads the few pods whose workloads get advice, until it is refused. It is nil for files.
func (r *Result) PodGetter(ctx context.Context) func(types.NamespacedName) *corev1.Pod {
	if r.Client == nil {
		return nil
	}
	var refused atomic.Bool
	return func(key types.NamespacedName) *corev1.Pod {
		if refused.Load() {
			return nil
		}
		pod, err := r.Client.CoreV1().Pods(key.Namespace).Get(ctx, key.Name, metav1.GetOptions{})
		if err != nil {
			refused.CompareAndSwap(false, !apierrors.IsNotFound(err))
			return nil
		}
		return pod
	}
}
