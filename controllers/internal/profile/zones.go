package profile

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/demand"
	"toporoute.io/toporoute/internal/leader"
)

// OddZones lists the zones whose pods are odd in several Services at once.
func (w *Writer) OddZones() []demand.OddZone { return demand.OddZones(w.Cache.Profiles()) }

// warnOfZones sends one Event as a zone turns odd. It is on the Lease, since a zone is no object. Those of the first round are an earlier leader's news.
func (w *Writer) warnOfZones() {
	odd := sets.New[string]()
	for _, zone := range w.OddZones() {
		if odd.Insert(zone.Name); w.oddZones != nil && !w.oddZones.Has(zone.Name) {
			lease := &corev1.ObjectReference{APIVersion: "coordination.k8s.io/v1", Kind: "Lease", Namespace: w.Namespace, Name: leader.LeaseName}
			// The recorder would fold two zones' Events into one if their actions were the same.
			w.Recorder.Eventf(lease, nil, corev1.EventTypeWarning, string(v1alpha1.ReasonOddZone), "Measure "+zone.Name,
				"%s. If it is failing: %s", zone, assess.DrainCommand(zone.Name))
		}
	}
	w.oddZones = odd
}
