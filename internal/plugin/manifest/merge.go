package manifest

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/routing"
)

func compareNames(a, b object) int {
	return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.GetNamespace(), b.GetNamespace()), cmp.Compare(a.GetName(), b.GetName()))
}

// merge groups objects by kind. Where one is given twice the order of files must not matter, so a manifest
// replaces a stored object, which has a UID, and any other difference is an error.
func merge(all []object) (routing.Objects, error) {
	slices.SortStableFunc(all, func(a, b object) int { return cmp.Or(compareNames(a, b), cmp.Compare(b.GetUID(), a.GetUID())) })
	var objects routing.Objects
	var stored object
	for i, o := range all {
		if i == 0 || compareNames(all[i-1], o) != 0 {
			stored = o
		}
		if i+1 < len(all) && compareNames(o, all[i+1]) == 0 {
			if next := all[i+1]; (o.GetUID() == "") == (next.GetUID() == "") && !equality.Semantic.DeepEqual(o.Object, next.Object) {
				return objects, fmt.Errorf("%s: %s %s differs from the one in %s: keep one of them",
					next.at, o.kind, path.Join(o.GetNamespace(), o.GetName()), o.at)
			}
			continue
		}
		inherit(o.Object, stored.Object)
		switch typed := o.Object.(type) {
		case *corev1.Node:
			objects.Nodes = append(objects.Nodes, typed)
		case *corev1.Service:
			objects.Services = append(objects.Services, typed)
		case *discoveryv1.EndpointSlice:
			objects.Slices = append(objects.Slices, typed)
		case *v1alpha1.TopologyRoutingPolicy:
			objects.Policies = append(objects.Policies, typed)
		}
	}
	defaultManagedBy(objects)
	return objects, nil
}

// Overlay applies policies to a cluster's. One that exists keeps its age, and so its precedence; any other is the newest.
func Overlay(stored, given []*v1alpha1.TopologyRoutingPolicy) []*v1alpha1.TopologyRoutingPolicy {
	for _, p := range given {
		i := slices.IndexFunc(stored, func(old *v1alpha1.TopologyRoutingPolicy) bool {
			return old.Namespace == p.Namespace && old.Name == p.Name
		})
		if i < 0 {
			p.CreationTimestamp, stored = metav1.Time{}, append(stored, p)
			continue
		}
		inherit(p, stored[i])
		stored[i] = p
	}
	return stored
}

// inherit gives a manifest what the stored object, which is of its kind, would keep if the manifest were applied to it.
func inherit(manifest, stored metav1.Object) {
	manifest.SetUID(stored.GetUID())
	manifest.SetCreationTimestamp(stored.GetCreationTimestamp())
	switch typed := manifest.(type) {
	case *corev1.Node:
		old := stored.(*corev1.Node).Status
		if typed.Status.Conditions == nil {
			typed.Status.Conditions = old.Conditions
		}
		if typed.Status.Allocatable == nil {
			typed.Status.Allocatable = old.Allocatable
		}
	case *corev1.Service:
		if old := stored.(*corev1.Service).Spec; len(typed.Spec.IPFamilies) == 0 {
			typed.Spec.IPFamilies, typed.Spec.IPFamilyPolicy = old.IPFamilies, cmp.Or(typed.Spec.IPFamilyPolicy, old.IPFamilyPolicy)
		}
	}
}

// defaultManagedBy labels a hand-written slice as the built-in controller's, if its Service has a selector.
func defaultManagedBy(objects routing.Objects) {
	hasSelector := map[types.NamespacedName]bool{}
	for _, service := range objects.Services {
		hasSelector[routing.KeyOf(service)] = len(service.Spec.Selector) > 0
	}
	for _, slice := range objects.Slices {
		if key, _ := routing.ServiceOf(slice); hasSelector[key] && slice.Labels[discoveryv1.LabelManagedBy] == "" {
			slice.Labels[discoveryv1.LabelManagedBy] = routing.BuiltInManager
		}
	}
}
