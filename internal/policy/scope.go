package policy

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"toporoute.io/toporoute/api/v1alpha1"
)

// Scope is the policies of both kinds, as they bear on one namespace. The zero Scope has none.
type Scope struct {
	Namespace string
	Own       *Set
	// Cluster is nil in the operator's namespace, which no cluster policy takes.
	Cluster *Set
	// Labels is the namespace's.
	Labels labels.Set
	// ClusterErr and LabelsErr say why Cluster and Labels are not known.
	ClusterErr, LabelsErr error
}

// NeedsLabels reports whether a namespace's name is not enough to tell if a cluster policy takes it.
func (p *Policy) NeedsLabels() bool {
	requirements, _ := p.NamespaceSelector.Requirements()
	return slices.ContainsFunc(requirements, func(r labels.Requirement) bool { return r.Key() != corev1.LabelMetadataName })
}

// Takes reports whether a cluster policy is known to select the namespace.
func (s Scope) Takes(p *Policy) bool {
	if s.LabelsErr != nil {
		return !p.NeedsLabels() && p.NamespaceSelector.Matches(labels.Set{corev1.LabelMetadataName: s.Namespace})
	}
	return p.NamespaceSelector.Matches(s.Labels)
}

// Matching lists the policies that are known to match a Service, in order of precedence. The first one governs it.
func (s Scope) Matching(service *corev1.Service) []*Policy {
	return append(s.Own.Matching(service), s.Cluster.matching(service, s.Takes, s.Cluster.Len())...)
}

// Governing returns the first of Matching, or nil.
func (s Scope) Governing(service *corev1.Service) *Policy {
	if own := s.Own.Governing(service); own != nil {
		return own
	}
	return first(s.Cluster.matching(service, s.Takes, 1))
}

// Doubt returns why it cannot be told whether the cluster policy that last governed a Service still does, or nil.
func (s Scope) Doubt(service *corev1.Service) error {
	last := service.Annotations[v1alpha1.AnnotationClusterPolicy]
	if last == "" || s.Own.Governing(service) != nil {
		return nil
	}
	switch p := s.Cluster.Get(last); {
	case p == nil:
		return s.ClusterErr
	case p.Selects(service) && p.NeedsLabels():
		return s.LabelsErr
	}
	return nil
}
