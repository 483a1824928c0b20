package view

import (
	"maps"
	"slices"

	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
)

// keepStoredHints takes the hints out of a plan that changes nothing else, and reports whether it did.
func keepStoredHints(d *routing.Desired) bool {
	before, after := policy.Disown(d.Source.Stored), d.Source.Wanted
	if !maps.Equal(before.Annotations, after.Annotations) || slices.ContainsFunc(d.AllMirrorSlices(), DiffersBeyondHints) ||
		slices.ContainsFunc(d.Mirrors(), func(m routing.Mirror) bool { return m.Service.Verb() == mirror.Create }) {
		return false
	}
	for _, m := range append(d.Mirrors(), routing.Mirror{Slices: d.SourceSlices}) {
		changes := m.Slices
		for i := range changes {
			changes[i].Wanted = changes[i].Stored
		}
	}
	return true
}

// DiffersBeyondHints reports whether a change is to a slice's endpoints, ports or labels.
func DiffersBeyondHints(change mirror.SliceChange) bool {
	stored, wanted := change.Stored, change.Wanted
	return stored == nil || wanted == nil || !mirror.SameEndpoints(stored, wanted) ||
		!maps.Equal(stored.Labels, wanted.Labels) || !equality.Semantic.DeepEqual(stored.Ports, wanted.Ports)
}

// Differs reports whether a change needs a write.
func Differs(change mirror.SliceChange) bool { return change.Verb() != mirror.Keep }

// WantedSlices returns the slices as they are once some changes are written.
func WantedSlices(changes []mirror.SliceChange) (all []*discoveryv1.EndpointSlice) {
	for _, change := range changes {
		if change.Wanted != nil {
			all = append(all, change.Wanted)
		}
	}
	return all
}
