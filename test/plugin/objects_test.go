package plugin

import (
	"cmp"
	"encoding/json"
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"toporoute.io/toporoute/test/suite"
)

// objectList is a Kubernetes List.
type objectList struct {
	metav1.TypeMeta `json:",inline"`
	Items           []json.RawMessage `json:"items"`
}

func (l *objectList) add(object runtime.Object) {
	l.Items = append(l.Items, suite.Must(json.Marshal(object)))
}

func (l objectList) String() string { return string(suite.Must(json.Marshal(l))) }

func (l objectList) names() []string {
	var names []string
	for _, item := range l.Items {
		object := decode[metav1.PartialObjectMetadata](string(item))
		names = append(names, object.Kind+" "+object.Name)
	}
	return names
}

// normalized is a Service or a slice, without what only a server can fill in.
type normalized struct {
	Metadata    struct{ Labels, Annotations map[string]string }
	Spec        corev1.ServiceSpec
	AddressType discoveryv1.AddressType
	Ports       []discoveryv1.EndpointPort
	Endpoints   []discoveryv1.Endpoint
}

func (l objectList) normalize() map[string]normalized {
	all := map[string]normalized{}
	for i, name := range l.names() {
		e := decode[normalized](string(l.Items[i]))
		e.Spec.ClusterIP, e.Spec.ClusterIPs = "", nil
		if delete(e.Metadata.Annotations, corev1.EndpointsLastChangeTriggerTime); len(e.Metadata.Annotations) == 0 {
			e.Metadata.Annotations = nil
		}
		slices.SortFunc(e.Endpoints, func(a, b discoveryv1.Endpoint) int { return cmp.Compare(a.Addresses[0], b.Addresses[0]) })
		all[name] = e
	}
	return all
}
