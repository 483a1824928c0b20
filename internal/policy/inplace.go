package policy

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/api/v1alpha1"
)

// WhyNotInPlace says what keeps a Service from being steered in place, and what to do. Both are "" if nothing does.
func WhyNotInPlace(service *corev1.Service, facts Facts) (cause, remedy string) {
	const useMirror = "use Mirror"
	switch {
	case len(service.Spec.Selector) == 0:
		return "the Service has no selector, so Kubernetes writes none of its EndpointSlices", useMirror
	case HasAutoTopology(service):
		return TopologyModeSetting(service) + " asks Kubernetes for hints of its own", "remove it"
	case service.Namespace == facts.OperatorNamespace:
		return "the slice webhook skips the operator's own namespace", useMirror
	case localPolicyField(service) != "":
		// That proxy applies hints first, and its health check ignores them (felix/bpf/proxy). Only lists of the zone and the hostname
		// are sure to keep a node's own pods, and Kubernetes' own hints express those.
		return "hints may leave out a node's own pods, and with " + localPolicyField(service) + ": Local, Calico's eBPF proxy then refuses its traffic", useMirror
	case facts.Slices > MaxInPlaceSlices:
		return fmt.Sprintf("the Service has more than %d EndpointSlices, which would slow Kubernetes' EndpointSlice controller, and InPlace resumes at %d or fewer",
			MaxInPlaceSlices, ResumeInPlaceSlices), useMirror
	case facts.Slices > ResumeInPlaceSlices && wasTreatedAsNative(service):
		return fmt.Sprintf("the Service has more than %d EndpointSlices, and InPlace, which stops above %d, resumes only at %[1]d or fewer",
			ResumeInPlaceSlices, MaxInPlaceSlices), useMirror
	}
	return "", ""
}

// wasTreatedAsNative reads the last decision from the Service itself, so that every replica and the plugin agree on it.
func wasTreatedAsNative(service *corev1.Service) bool {
	return service.Annotations[v1alpha1.AnnotationEffectiveMode] == string(v1alpha1.ModeInPlace) &&
		service.Labels[v1alpha1.LabelInPlace] != v1alpha1.LabelInPlaceValue
}

// localPolicyField names a traffic policy of the Service that is Local, or is "".
func localPolicyField(service *corev1.Service) string {
	switch {
	case service.Spec.ExternalTrafficPolicy == corev1.ServiceExternalTrafficPolicyLocal:
		return "externalTrafficPolicy"
	case IsNodeLocal(service):
		return "internalTrafficPolicy"
	}
	return ""
}
