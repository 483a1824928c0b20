package store

import (
	"errors"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/demand"
)

func (s *Store) watchProfiles(api client.WithWatch) {
	s.profiles = newKind(apiResource{
		api: api, newList: func() client.ObjectList { return &v1alpha1.TrafficProfileList{} },
		plural: "TrafficProfiles", missing: errors.New("the TrafficProfile CRD is not installed"),
	}, nil, noteInvalid(s, s.ProfileEvents.Publish), func() { s.ReloadEvents.Publish(nil, new(demand.Profile)) })
	s.ProfileEvents.synced, s.ProfileEvents.existing = s.Synced, s.Profiles
}

// Profile implements routing.Cluster.
func (s *Store) Profile(service types.NamespacedName) (*v1alpha1.TrafficProfile, error) {
	if err := s.profiles.err(); err != nil {
		return nil, err
	}
	return s.profiles.get(service), nil
}

// Profiles lists every profile, or none if they cannot be read.
func (s *Store) Profiles() []*v1alpha1.TrafficProfile { return s.profiles.all() }

func shrinkProfile(profile *v1alpha1.TrafficProfile) {
	small := v1alpha1.TrafficProfile{Spec: profile.Spec, Status: profile.Status, Unreadable: profile.Unreadable, ObjectMeta: metav1.ObjectMeta{
		Namespace: *common.text(profile.Namespace), Name: profile.Name, UID: profile.UID, ResourceVersion: profile.ResourceVersion,
		Generation: profile.Generation, DeletionTimestamp: profile.DeletionTimestamp,
	}}
	if hash, found := profile.Annotations[v1alpha1.AnnotationMeasuredSpec]; found {
		small.Annotations = map[string]string{v1alpha1.AnnotationMeasuredSpec: hash}
	}
	if !demand.OwnsProfile(profile) {
		small.ManagedFields = []metav1.ManagedFieldsEntry{{Time: &metav1.Time{Time: demand.ChangedAt(profile)}}}
	}
	// Decoding leaves up to twice the room needed.
	small.Spec.Callers, small.Status.Pods = slices.Clone(small.Spec.Callers), slices.Clone(small.Status.Pods)
	for i := range small.Spec.Callers {
		caller := &small.Spec.Callers[i]
		caller.Zone, caller.Node = *common.text(caller.Zone), *common.text(caller.Node)
	}
	*profile = small
}
