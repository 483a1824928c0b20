package assess

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
)

// Assessment sums up how well a governed Service's hints follow its list, and says why where they do not.
type Assessment struct {
	NodeCounts
	// Inexact says why some nodes are narrowed or widened. It is nil if none is.
	Inexact *policy.Note
	// Spillover is what spillover is expected to achieve. It is nil without spillover, a ready endpoint or a node.
	Spillover *Outcome
	// CrossZone and Overload are expected from a demand of this Basis. They are nil if they are not known.
	CrossZone, Overload *float64
	Basis               v1alpha1.DemandBasis
	// ClientPods and MeasuredOverloadPercent are from the demand. They are set with Spillover.
	ClientPods              int
	MeasuredOverloadPercent *int32
	// MeasuredOver is whether that is over the limit and its margin.
	MeasuredOver bool
	Drain        Drain
	// Notes tells of the list, the demand and the limit.
	Notes policy.Notes
}

// Assess reads the slices of the Service that clients call, under the decision and the demand for its source.
func Assess(d *routing.Desired, called *corev1.Service, all []*discoveryv1.EndpointSlice) Assessment {
	return OfRoutings(d, called, all, EvaluatorOf(d).Read(called, all))
}

// EvaluatorOf judges by a governed Service's own list, demand and limit.
func EvaluatorOf(d *routing.Desired) Evaluator {
	return Evaluator{Keys: d.Decision.Keys, Demand: d.Demand, Spillover: d.Decision.Spillover, Divided: d.Divided}
}

// OfRoutings is Assess, given what EvaluatorOf reads from those slices.
func OfRoutings(d *routing.Desired, called *corev1.Service, all []*discoveryv1.EndpointSlice, routings []Routing) Assessment {
	e := EvaluatorOf(d)
	counts, example := countNodes(d.Demand.Nodes, routings)
	a := Assessment{NodeCounts: counts, Notes: slices.Concat(d.Advice, d.Demand.Notes)}
	a.noteDrain(d, routings)
	if example.fit != Exact {
		reason, cause := whyInexact(d, called, all, example)
		a.Inexact = &policy.Note{Reason: reason, Message: fmt.Sprintf("on %d of %d nodes, callers do not use just their nearest pods: %s. %s",
			a.NarrowedNodes+a.WidenedNodes, d.Demand.Nodes.Len(), example, cause)}
	}
	a.noteEffect(d, called, routings)
	if d.Demand.Weights.Total() == 0 {
		return a
	}
	worst := e.Worst(routings)
	if worst.ReadyEndpoints == 0 {
		return a
	}
	rounded := worst.Rounded()
	a.CrossZone, a.Overload, a.Basis = rounded.CrossZone, new(rounded.WorstOverload), d.Demand.Basis
	if e.Spillover != nil {
		a.Spillover, a.ClientPods = &worst, d.Demand.ClientPods
		a.noteDemand(e, worst, routings)
		if measured := d.Demand.Measurement; measured != nil {
			a.MeasuredOverloadPercent, a.MeasuredOver = measured.OverloadPercent, MeasuredOver(measured, e.Spillover.MaxOverloadPercent)
			a.noteMeasurement(measured, e.Spillover.MaxOverloadPercent)
		}
		if !*worst.WithinLimit && a.Basis != v1alpha1.BasisUnknown {
			a.Notes.Addf(v1alpha1.ReasonOverloadLimitUnmet,
				"pod %s is expected to be %d%% over an even share, and no routes were found that hold it to %d%% with upTo: %s. "+
					"Add pods near it, or raise maxOverloadPercent or upTo",
				worst.busiest, Percent(worst.WorstOverload), e.Spillover.MaxOverloadPercent, e.Spillover.UpTo)
		}
	}
	return a
}

// AllNotes lists all that an Assessment has to tell.
func (a Assessment) AllNotes() policy.Notes {
	if a.Inexact == nil {
		return a.Notes
	}
	return append(policy.Notes{*a.Inexact}, a.Notes...)
}
