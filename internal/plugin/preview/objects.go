package preview

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/manifest"
	"toporoute.io/toporoute/internal/plugin/view"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
)

// List is a Kubernetes List of Services and EndpointSlices.
type List struct {
	metav1.TypeMeta `json:",inline"`
	Items           []metav1.Object `json:"items"`
}

// serviceManifest is a Service without its status.
type serviceManifest struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              corev1.ServiceSpec `json:"spec"`
}

// Objects lists all that the operator keeps, as it should be, whether or not it is so already: for each Service
// by namespace and name, the Service itself, its own slices if they are steered in place, and each mirror with its slices.
// The notes say why something that a user may expect is missing.
func Objects(objects routing.Objects, focus []types.NamespacedName) (*List, policy.Notes) {
	cluster := view.New(objects)
	notes := append(inputNotes(cluster, objects, focus), view.FaultNotes(cluster.Faults)...)
	list := &List{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "List"}, Items: []metav1.Object{}}
	for _, source := range sources(cluster, objects) {
		d := cluster.Plan(routing.KeyOf(source))
		for _, note := range slices.Concat(d.Decision.Notes, d.Notes, d.Demand.Notes) {
			notes.Addf(note.Reason, "%s: %s", routing.KeyOf(source), note.Message)
		}
		if d.Decision.Governed() || d.Source.Wanted != source {
			list.addService(d.Source.Wanted)
		}
		if d.Decision.Mode == v1alpha1.ModeInPlace {
			for _, slice := range wantedSlices(d.SourceSlices) {
				list.addSlice(*slice, labels.Set{v1alpha1.LabelInPlace: v1alpha1.LabelInPlaceValue})
			}
		}
		for _, m := range d.Mirrors() {
			if m.Service.Wanted != nil {
				list.addService(m.Service.Wanted)
			}
			for _, slice := range wantedSlices(m.Slices) {
				list.addSlice(*slice, nil)
			}
		}
	}
	return list, notes
}

func (l *List) addService(service *corev1.Service) {
	l.Items = append(l.Items, &serviceManifest{manifest.ServiceType, withoutBookkeeping(service.ObjectMeta), service.Spec})
}

func (l *List) addSlice(slice discoveryv1.EndpointSlice, inherited labels.Set) {
	slice.TypeMeta, slice.ObjectMeta = manifest.SliceType, withoutBookkeeping(slice.ObjectMeta)
	slice.Labels = labels.Merge(slice.Labels, inherited)
	l.Items = append(l.Items, &slice)
}

// withoutBookkeeping drops what differs between two dumps of the same state. Owner references need the UID.
func withoutBookkeeping(meta metav1.ObjectMeta) metav1.ObjectMeta {
	meta.ManagedFields, meta.ResourceVersion, meta.Generation, meta.CreationTimestamp = nil, "", 0, metav1.Time{}
	return meta
}
