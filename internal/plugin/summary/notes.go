package summary

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/plugin/view"
	"toporoute.io/toporoute/internal/policy"
)

// ReasonDemandByZone means that the routes are finer than what is known of the demand.
const ReasonDemandByZone v1alpha1.Reason = "DemandByZone"

// AboutTheList is the reasons that hold whatever the hints and the demand are.
var AboutTheList = []v1alpha1.Reason{v1alpha1.ReasonKeyNotFound, v1alpha1.ReasonEndpointsUnplaced, v1alpha1.ReasonNameShortened}

// Notes tells of a governed Service's demand, and why the slices of the Service that clients call are not exact or within the limit.
func Notes(p *view.Plan, called *corev1.Service, all []*discoveryv1.EndpointSlice) policy.Notes {
	return NotesOn(p, called, all, assess.EvaluatorOf(p.Desired).Read(called, all))
}

// NotesOn is Notes, given the routes of proxies that read every hint.
func NotesOn(p *view.Plan, called *corev1.Service, all []*discoveryv1.EndpointSlice, routings []assess.Routing) policy.Notes {
	notes := assess.OfRoutings(p.Desired, called, all, routings).AllNotes()
	if p.Unjudged {
		return append(slices.DeleteFunc(notes, func(n policy.Note) bool { return !slices.Contains(AboutTheList, n.Reason) }), p.Demand.Notes...)
	}
	if p.Demand.MeasuredByZone() && assess.RoutesByNode(routings) {
		notes.Addf(ReasonDemandByZone, "demand is known only by zone but calls are routed by node, so these figures assume that a zone's nodes make equal numbers of calls")
	}
	return notes
}
