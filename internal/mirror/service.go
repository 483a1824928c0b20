package mirror

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"toporoute.io/toporoute/api/v1alpha1"
)

// Steering is how a mirror Service keeps traffic near.
type Steering uint8

const (
	// Unsteered is a mirror that was retained.
	Unsteered Steering = iota
	// ByHints follows the hints of its slices.
	ByHints
	// HostOnly has internalTrafficPolicy: Local.
	HostOnly
)

// Retained reports whether a mirror Service is marked to outlive Mirror mode.
func Retained(service *corev1.Service) bool {
	return service.Annotations[v1alpha1.AnnotationOnRelease] == string(v1alpha1.ReleaseRetain)
}

// Service works out a source's mirror Service. stored is our present one, or nil.
// It copies none of the source's labels or annotations, which would make other tools act on both.
func Service(source, stored *corev1.Service, steering Steering, retain bool) ServiceChange {
	return desire(source, stored, Name(source.Name), func(wanted *corev1.Service) {
		wanted.Annotations = annotate(wanted.Annotations, steering, retain)
		copySpec(&wanted.Spec, &source.Spec, steering)
	})
}

// desire gives a mirror of any kind its identity, owner and address, and has fill set the rest.
func desire(source, stored *corev1.Service, name string, fill func(wanted *corev1.Service)) ServiceChange {
	change := ServiceChange{Stored: stored, replace: stored != nil && !repairable(stored, source)}
	wanted := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: source.Namespace, Name: name}}
	switch {
	case stored != nil && !change.replace:
		wanted = stored.DeepCopy()
	case isHeadless(source):
		wanted.Spec.ClusterIP = corev1.ClusterIPNone
	case stored != nil && slices.Equal(stored.Spec.IPFamilies, source.Spec.IPFamilies) && !isHeadless(stored):
		// Clients may have cached the address.
		wanted.Spec.ClusterIP, wanted.Spec.ClusterIPs = stored.Spec.ClusterIP, stored.Spec.ClusterIPs
	}
	wanted.Labels = withLabels(wanted.Labels, map[string]string{v1alpha1.LabelMirrorOf: source.Name})
	wanted.OwnerReferences = ownedBy(source)
	fill(wanted)

	if change.Wanted = wanted; stored != nil && isUnchanged(stored, *wanted) {
		change.Wanted = stored
	}
	return change
}

// isUnchanged leaves out managedFields, which no mirror sets, and which would be compared a byte at a time.
func isUnchanged(stored *corev1.Service, wanted corev1.Service) bool {
	wanted.ManagedFields = stored.ManagedFields
	return equality.Semantic.DeepEqual(stored, &wanted)
}

// repairable reports whether an update can put a mirror right. The first IP family cannot change, and a selector
// makes Kubernetes write slices and Endpoints that only deleting the Service takes away.
func repairable(stored, source *corev1.Service) bool {
	sameFamily := len(stored.Spec.IPFamilies) == 0 || len(source.Spec.IPFamilies) == 0 || stored.Spec.IPFamilies[0] == source.Spec.IPFamilies[0]
	return sameFamily && len(stored.Spec.Selector) == 0 &&
		stored.Spec.Type != corev1.ServiceTypeExternalName && isHeadless(stored) == isHeadless(source)
}

func isHeadless(service *corev1.Service) bool { return service.Spec.ClusterIP == corev1.ClusterIPNone }

func annotate(annotations map[string]string, steering Steering, retain bool) map[string]string {
	own := map[string]string{}
	maps.Copy(own, annotations)
	switch mode, set := own[corev1.AnnotationTopologyMode]; {
	case steering != Unsteered && !set:
		own[corev1.AnnotationTopologyMode] = v1alpha1.TopologyModeHints
	case steering == Unsteered && mode == v1alpha1.TopologyModeHints:
		delete(own, corev1.AnnotationTopologyMode)
	}
	delete(own, v1alpha1.AnnotationOnRelease)
	if retain {
		own[v1alpha1.AnnotationOnRelease] = string(v1alpha1.ReleaseRetain)
	}
	return own
}

func copySpec(to, from *corev1.ServiceSpec, steering Steering) {
	to.Type = corev1.ServiceTypeClusterIP
	to.Ports = slices.Clone(from.Ports)
	for i := range to.Ports {
		to.Ports[i].NodePort = 0
	}
	copyFamilies(to, from)
	to.SessionAffinity = cmp.Or(from.SessionAffinity, corev1.ServiceAffinityNone)
	to.SessionAffinityConfig = from.SessionAffinityConfig
	to.PublishNotReadyAddresses = from.PublishNotReadyAddresses
	to.InternalTrafficPolicy = new(corev1.ServiceInternalTrafficPolicyCluster)
	if steering == HostOnly {
		to.InternalTrafficPolicy = new(corev1.ServiceInternalTrafficPolicyLocal)
	}
	// A mirror is never reachable from outside, whoever edited it.
	to.ExternalIPs, to.ExternalTrafficPolicy, to.HealthCheckNodePort = nil, "", 0
	to.AllocateLoadBalancerNodePorts, to.LoadBalancerClass, to.LoadBalancerSourceRanges = nil, nil, nil
}

func copyFamilies(to, from *corev1.ServiceSpec) {
	// A PreferDualStack source that is older than the cluster's second family has only one, while its mirror is given both.
	// The API server lets the second go only for SingleStack, which must then stay.
	if len(from.IPFamilies) == 1 && (len(to.IPFamilies) > 1 || ptr.Deref(to.IPFamilyPolicy, "") == corev1.IPFamilyPolicySingleStack) {
		to.IPFamilyPolicy = new(corev1.IPFamilyPolicySingleStack)
	} else {
		to.IPFamilyPolicy = cmp.Or(from.IPFamilyPolicy, to.IPFamilyPolicy)
	}
	if len(from.IPFamilies) > 0 {
		to.IPFamilies = from.IPFamilies
		to.ClusterIPs = to.ClusterIPs[:min(len(to.ClusterIPs), len(from.IPFamilies))]
	}
}
