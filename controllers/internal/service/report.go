package service

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/internal/transition"
)

// maxMatching bounds the policies whose status a Service's report wakes, or a namespace's reports could grow with policies × Services.
const maxMatching = 32

// newReport returns nil for a Service that has nothing to do with us. pods and previous may be nil.
func newReport(cluster routing.Cluster, key types.NamespacedName, d *routing.Desired, result writeResult, pods *assess.Placement, previous *assess.Service, now time.Time) *assess.Service {
	decision := d.Decision
	r := &assess.Service{Key: key, Governing: policy.RevisionOf(decision.Policy()), Notes: slices.Concat(d.Notes, decision.Notes)}
	failure := cmp.Or(result.failure, result.held.refusal)
	if failure != nil {
		r.Notes.Addf(v1alpha1.ReasonWriteRefused, "%v", failure)
	}
	if result.held.noAddress != "" {
		r.Notes.Addf(v1alpha1.ReasonNoServiceAddress, "%s", result.held.noAddress)
	}
	converging := result.pace.converging && decision.Mode == v1alpha1.ModeInPlace
	switch {
	case result.amendAfter > 0:
		converging = !decision.Mirrored()
		r.Notes.Addf(v1alpha1.ReasonConverging, "a change to the Service is queued, so as not to overload Kubernetes' EndpointSlice controller. Wait, or raise the manager's --in-place-budget")
	case converging && result.pace.overBudget:
		r.Notes.Addf(v1alpha1.ReasonConverging, "its new routes are queued, so as not to overload Kubernetes' EndpointSlice controller. Wait, or raise the manager's --in-place-budget")
	case converging:
		r.Notes.Addf(v1alpha1.ReasonConverging, "its new routes are not stored yet. If this lasts, the API server cannot reach the slice webhook: run kubectl toporoute doctor")
	}
	if len(r.Notes) == 0 && decision.Policy() == nil && !decision.Governed() &&
		!slices.ContainsFunc(d.Mirrors(), func(m routing.Mirror) bool { return m.Service.Wanted != nil }) {
		return nil
	}
	for _, p := range decision.Matching[:min(len(decision.Matching), maxMatching)] {
		r.Matching = append(r.Matching, p.Key())
	}
	if source := d.Source.Wanted; source != nil {
		r.UID, r.Mode, r.TrafficDistribution = source.UID, decision.Mode, ptr.Deref(source.Spec.TrafficDistribution, "")
		r.Call = assess.Call(d)
	}
	for _, m := range d.Domains {
		if m.Service.Stored != nil && m.Service.Wanted != nil {
			r.Domains++
		}
	}
	r.Measured, r.Unprofiled = isMeasured(d), d.Demand.Unprofiled
	countSlices(r, d, result)
	if decision.Governed() {
		assessService(r, cluster, d, result.failure != nil || result.servicesHeld || converging, previous)
	}
	if r.Placement = pods; pods != nil {
		r.Notes = append(r.Notes, pods.Notes...)
	}
	r.Conclude(decision, d.Source.Stored)
	r.Refused = result.held.refusal != nil || failure != nil && isRefusal(failure)
	if r.NotReady != "" {
		if r.UnsyncedSince = now; previous != nil && previous.NotReady != "" {
			r.UnsyncedSince = previous.UnsyncedSince
		}
	}
	return r
}

func isMeasured(d *routing.Desired) bool { return d.Decision.Demand().By == v1alpha1.DemandByMeasured }

// explainMeasuring tells what only the leader knows of a profile that is missing or out of date.
func explainMeasuring(d *routing.Desired, m assess.Measuring) {
	switch unprofiled := d.Demand.Unprofiled; {
	case m.Cause == "" || !isMeasured(d):
	case unprofiled && m.State == assess.MeasuringSilent:
		d.Demand.WhyUnprofiled = &policy.Note{Reason: v1alpha1.ReasonDemandFallback, Message: m.Cause}
	case unprofiled:
		d.Demand.WhyUnprofiled = &policy.Note{Reason: v1alpha1.ReasonSafeRoutes, Message: m.Cause}
	case m.State == assess.MeasuringSilent:
		d.Demand.Notes.Addf(v1alpha1.ReasonDemandFallback, "its TrafficProfile is out of date: %s", m.Cause)
	}
}

func countSlices(r *assess.Service, d *routing.Desired, result writeResult) {
	// count adds slices to the totals as they were before the sync, and returns how many differed.
	count := func(changes []mirror.SliceChange) (differing int) {
		for _, change := range changes {
			if change.Wanted != nil {
				r.SlicesDesired++
				r.EndpointsDesired += len(change.Wanted.Endpoints)
			}
			if change.Stored != nil {
				r.SlicesActual++
			}
			if mirror.Differs(change) {
				differing++
			}
		}
		return differing
	}
	written := result.mirrorSlices
	r.MirrorSlicesDiffering = count(d.AllMirrorSlices()) - written.created - written.updated - written.deleted
	if result.mirrorLeft == transition.Postponed && result.failure == nil {
		r.MirrorSlicesDiffering = 0 // Only hints wait, and an alert takes this for a stale mirror.
	}
	r.SlicesActual += written.created - written.deleted
	if d.Decision.Mode == v1alpha1.ModeInPlace {
		r.InPlaceSlicesDiffering = count(d.SourceSlices) - result.sourceSlices
	}
}

// assessService reads the slices that were just written, or the cached ones if they were not.
func assessService(r *assess.Service, cluster routing.Cluster, d *routing.Desired, unwritten bool, previous *assess.Service) {
	called, all := d.Called(cluster)
	if called == nil {
		return
	}
	if unwritten {
		all = d.StoredSlices(cluster, called)
	}
	a := assess.Assess(d, called, all)
	if unwritten {
		// The missing write has its own note. What was said of the plan stands until there is a new one to read.
		if a.Inexact, a.Notes = nil, nil; previous != nil && previous.Governing == r.Governing {
			a.Notes = previous.Assessment.Notes
		}
	}
	r.Assessment, r.Notes = a, append(r.Notes, a.AllNotes()...)
}
