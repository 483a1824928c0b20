// Package fleet adds up what a cluster's InPlace Services cost Kubernetes' EndpointSlice controller.
//
// At each sync of a Service that controller sends every slice whose hints are not its own, changed or not.
// All Services share its one rate limit, so the cost falls on ungoverned Services too.
package fleet

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/live"
	"toporoute.io/toporoute/internal/plugin/words"
	"toporoute.io/toporoute/internal/routing"
)

// Member is one InPlace Service.
type Member struct {
	// Name is namespace/name.
	Name string
	// Slices counts the built-in controller's slices, and Resent those whose hints are not native.
	Slices, Resent int
}

// MemberOf counts the slices of an InPlace Service.
func MemberOf(service *corev1.Service, all []*discoveryv1.EndpointSlice) Member {
	m := Member{Name: routing.KeyOf(service).String()}
	for _, slice := range all {
		if !routing.IsBuiltIn(slice) {
			continue
		}
		if m.Slices++; !routing.HasNativeHints(slice, ptr.Deref(service.Spec.TrafficDistribution, "")) {
			m.Resent++
		}
	}
	return m
}

// IsStoredInPlace reports whether the operator steers a Service in place now.
func IsStoredInPlace(service *corev1.Service) bool {
	return service.Labels[v1alpha1.LabelInPlace] == v1alpha1.LabelInPlaceValue
}

// Stored returns the Services that are steered in place now, by their stored hints.
func Stored(objects routing.Objects) []Member {
	cluster := routing.NewSnapshot(routing.Objects{Slices: objects.Slices})
	var members []Member
	for _, service := range objects.Services {
		if IsStoredInPlace(service) {
			members = append(members, MemberOf(service, cluster.Slices(routing.KeyOf(service))))
		}
	}
	return members
}

// Scope is how much of a cluster was counted.
type Scope string

// The scopes.
const (
	ScopeCluster    Scope = "Cluster"
	ScopeNamespaces Scope = "Namespaces"
	ScopeFiles      Scope = "Files"
)

// Extent says what was counted.
type Extent struct {
	Scope Scope `json:"scope"`
	// Namespaces is set if only these were counted, and Unread if the others could not be read.
	Namespaces []string `json:"namespaces,omitempty"`
	Unread     string   `json:"unread,omitempty"`
}

// Fleet is the InPlace Services that could be seen.
type Fleet struct {
	Extent
	Members []Member
}

// Outside reads the fleet but for some namespaces, which the caller has read and adds. It lists only what has the InPlace label.
func Outside(ctx context.Context, client *live.Client, namespaces []string) Fleet {
	whole := Fleet{Extent: Extent{Scope: ScopeCluster}}
	if slices.Contains(namespaces, metav1.NamespaceAll) {
		return whole
	}
	const selector = v1alpha1.LabelInPlace + "=" + v1alpha1.LabelInPlaceValue
	var objects routing.Objects
	var err error
	objects.Services, err = live.List[corev1.Service](ctx, client, "InPlace Services", selector, client.CoreV1().Services(metav1.NamespaceAll).List, nil)
	if err == nil {
		objects.Slices, err = live.List[discoveryv1.EndpointSlice](ctx, client, "InPlace EndpointSlices", selector,
			client.DiscoveryV1().EndpointSlices(metav1.NamespaceAll).List, nil)
	}
	if err != nil {
		return Fleet{Extent: Extent{Scope: ScopeNamespaces, Namespaces: namespaces, Unread: err.Error()}}
	}
	objects.Services = slices.DeleteFunc(objects.Services, func(s *corev1.Service) bool { return slices.Contains(namespaces, s.Namespace) })
	whole.Members = Stored(objects)
	return whole
}

// Without is the rest of the fleet for a caller that has read some Services, and was refused the other namespaces.
func Without(read []*corev1.Service, refused []string) Fleet {
	namespaces := sets.New[string]()
	for _, service := range read {
		namespaces.Insert(service.Namespace)
	}
	return Fleet{Extent: Extent{Scope: ScopeNamespaces, Namespaces: sets.List(namespaces), Unread: "you may not read " + words.Some(refused, 3)}}
}
