package store

import (
	"cmp"
	"errors"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
)

// Own is an object of one of our four kinds.
type Own struct {
	v1alpha1.Object
	Kind string
}

// ownOf returns nil for a nil pointer.
func ownOf[T v1alpha1.Object](object T) *Own {
	if v1alpha1.Object(object) == v1alpha1.Object(*new(T)) {
		return nil
	}
	return &Own{object, reflect.TypeFor[T]().Elem().Name()}
}

// Fault says what cannot be decoded, or is empty. o may be nil.
func (o *Own) Fault() string {
	if o == nil {
		return ""
	}
	return o.GetUnreadable().String()
}

// noteInvalid has a kind's changes also logged and told of where they concern an object that cannot be decoded.
func noteInvalid[T v1alpha1.Object](s *Store, changed func(before, after T)) func(before, after T) {
	return func(before, after T) {
		changed(before, after)
		was, is := ownOf(before), ownOf(after)
		if is.Fault() != "" && is.Fault() != was.Fault() {
			s.logger.Error(errors.New(is.Fault()), "An object cannot be read, and is set aside", "kind", is.Kind, "object", klog.KObj(is))
		}
		if cmp.Or(was.Fault(), is.Fault()) != "" {
			s.InvalidEvents.Publish(was, is)
		}
	}
}

// keepLastGood gives an object whose spec cannot be read that of its earlier version, if that had one.
func keepLastGood(before, after client.Object) {
	switch is := after.(type) {
	case *v1alpha1.TopologyRoutingPolicy:
		was := typed[*v1alpha1.TopologyRoutingPolicy](before)
		inherit(&is.Unreadable, &is.Spec, was.Unreadable, was.Spec)
	case *v1alpha1.ClusterTopologyRoutingPolicy:
		was := typed[*v1alpha1.ClusterTopologyRoutingPolicy](before)
		inherit(&is.Unreadable, &is.Spec, was.Unreadable, was.Spec)
	case *v1alpha1.TrafficProfile:
		was := typed[*v1alpha1.TrafficProfile](before)
		inherit(&is.Unreadable, &is.Spec, was.Unreadable, was.Spec)
	case *v1alpha1.TrafficDrain:
		was := typed[*v1alpha1.TrafficDrain](before)
		inherit(&is.Unreadable, &is.Spec, was.Unreadable, was.Spec)
	}
}

func inherit[Spec any](is *v1alpha1.Unreadable, spec *Spec, was v1alpha1.Unreadable, last Spec) {
	if is.Spec != "" && (was.Spec == "" || was.LastGood) {
		is.LastGood, *spec = true, last
	}
}

// Invalid lists the objects that cannot be decoded.
func (s *Store) Invalid() []*Own {
	return slices.Concat(invalidOf(s.policies), invalidOf(s.clusterPolicies), invalidOf(s.profiles), invalidOf(s.drains))
}

func invalidOf[T v1alpha1.Object](k *kind[T]) (invalid []*Own) {
	for _, object := range k.all() {
		if object.GetUnreadable().String() != "" {
			invalid = append(invalid, ownOf(object))
		}
	}
	return invalid
}

// Named lists our objects that have a namespace and name, whatever their kind.
func (s *Store) Named(key types.NamespacedName) []*Own {
	all := []*Own{ownOf(s.policies.get(key)), ownOf(s.clusterPolicies.get(key)), ownOf(s.profiles.get(key)), ownOf(s.drains.get(key))}
	return slices.DeleteFunc(all, func(o *Own) bool { return o == nil })
}
