package policy

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"toporoute.io/toporoute/api/v1alpha1"
)

// Amend returns a Service with the defaults and records of a decision, and nothing else of ours.
// It returns its argument if that is right already, and otherwise a shallow copy.
func Amend(service *corev1.Service, d *Decision) *corev1.Service {
	if d.InDoubt {
		return Disown(service)
	}
	amended := *service
	annotations, labels := edit{current: service.Annotations}, edit{current: service.Labels}

	defaulted := ""
	if service.Spec.TrafficDistribution == nil || ownsTrafficDistribution(service) {
		defaulted, amended.Spec.TrafficDistribution = d.TrafficDistribution, nil
		if defaulted != "" {
			amended.Spec.TrafficDistribution = &defaulted
		}
	}
	annotations.set(v1alpha1.AnnotationDefaultedTrafficDistribution, defaulted)

	var inPlace, topologyMode string
	if d.Mode == v1alpha1.ModeInPlace {
		inPlace, topologyMode = v1alpha1.LabelInPlaceValue, v1alpha1.TopologyModeHints
	}
	for record, value := range d.records() {
		annotations.set(record, value)
	}
	labels.set(v1alpha1.LabelInPlace, inPlace)
	if _, set := TopologyMode(service); !d.IsMirror && (!set || ownsTopologyMode(service)) {
		annotations.set(corev1.AnnotationTopologyMode, topologyMode)
	}

	if !annotations.changed && !labels.changed && ptr.Equal(amended.Spec.TrafficDistribution, service.Spec.TrafficDistribution) {
		return Disown(service)
	}
	amended.Annotations, amended.Labels = annotations.current, labels.current
	return Disown(&amended)
}

// Disown returns a Service without the managedFields entry that our own patch leaves, which would make
// a user's server-side apply conflict. It returns its argument if there is none.
func Disown(service *corev1.Service) *corev1.Service {
	if !slices.ContainsFunc(service.ManagedFields, IsDefaultsEntry) {
		return service
	}
	disowned := *service
	disowned.ManagedFields = slices.DeleteFunc(slices.Clone(service.ManagedFields), IsDefaultsEntry)
	return &disowned
}

// IsDefaultsEntry reports whether a managedFields entry is the one that Disown removes.
func IsDefaultsEntry(entry metav1.ManagedFieldsEntry) bool {
	return entry.Manager == v1alpha1.DefaultsFieldManager
}

// edit changes a map that may be shared, copying it at the first change.
type edit struct {
	current map[string]string
	changed bool
}

// set removes the key if value is empty.
func (e *edit) set(key, value string) {
	if old, present := e.current[key]; old == value && present == (value != "") {
		return
	}
	if !e.changed {
		own := make(map[string]string, len(e.current)+1)
		maps.Copy(own, e.current)
		e.current, e.changed = own, true
	}
	if value == "" {
		delete(e.current, key)
	} else {
		e.current[key] = value
	}
}
