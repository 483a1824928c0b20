package controllers

import (
	"slices"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/metrics"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
)

// revision is one generation of one policy.
type revision struct {
	uid        types.UID
	generation int64
}

func revisionOf(p *policy.Policy) revision {
	if p == nil {
		return revision{}
	}
	return revision{p.UID, p.Generation}
}

// report is what the last sync of a Service found. It does not change once it is posted.
type report struct {
	metrics.Service
	uid types.UID
	// matching names the policies that match the Service; winner is the one with precedence.
	matching []string
	winner   revision
	// notes is worst first.
	notes policy.Notes
}

// newReport returns nil for a Service that has nothing to do with us. previous may be nil.
func newReport(cluster routing.Cluster, desired *routing.Desired, result outcome, converging bool, previous *report) *report {
	decision := desired.Decision
	r := &report{winner: revisionOf(decision.Policy()), notes: slices.Concat(desired.Notes, decision.Notes)}
	if result.failure != nil {
		r.notes.Addf(v1alpha1.ReasonWriteRefused, "%v", result.failure)
	}
	if converging = converging && decision.Mode == v1alpha1.ModeInPlace; converging {
		r.notes.Addf(v1alpha1.ReasonConverging, "the stored hints are not the plan yet; if this lasts, the API server cannot reach the slice webhook")
	}
	if len(r.notes) == 0 && decision.Policy() == nil && !decision.Governed() && desired.Mirror.Wanted == nil {
		return nil
	}
	for _, p := range decision.Matching {
		r.matching = append(r.matching, p.Name)
	}
	if source := desired.Source.Wanted; source != nil {
		r.uid, r.Mode, r.TrafficDistribution = source.UID, decision.Mode, ptr.Deref(source.Spec.TrafficDistribution, "")
	}
	r.countSlices(desired, result)
	if decision.Governed() {
		r.assess(cluster, desired, result.failure != nil || converging, previous)
	}
	slices.SortStableFunc(r.notes, func(a, b policy.Note) int { return policy.WorstFirst(a.Reason, b.Reason) })
	if len(r.notes) > 0 && slices.Contains(policy.NotReadyReasons, r.notes[0].Reason) {
		r.NotReady = r.notes[0].Reason
	}
	return r
}

func (r *report) countSlices(desired *routing.Desired, result outcome) {
	written := result.mirrorSlices
	r.MirrorSlicesDiffering = r.count(desired.MirrorSlices) - written[mirror.Create] - written[mirror.Update] - written[mirror.Delete]
	r.SlicesActual += written[mirror.Create] - written[mirror.Delete]
	if desired.Decision.Mode == v1alpha1.ModeInPlace {
		r.InPlaceSlicesDiffering = r.count(desired.OwnSlices) - result.rewritten
	}
}

// count adds slices to the totals as they were before the sync, and returns how many differed.
func (r *report) count(changes []mirror.SliceChange) (differing int) {
	for _, change := range changes {
		if change.Wanted != nil {
			r.SlicesDesired++
			r.EndpointsDesired += len(change.Wanted.Endpoints)
		}
		if change.Stored != nil {
			r.SlicesActual++
		}
		if change.Verb() != mirror.Keep {
			differing++
		}
	}
	return differing
}

// assess reads the slices that were just written, or the cached ones if they were not.
func (r *report) assess(cluster routing.Cluster, desired *routing.Desired, unwritten bool, previous *report) {
	called, all := desired.Called(cluster)
	if called == nil {
		return
	}
	if unwritten {
		all = cluster.Slices(routing.KeyOf(called))
	}
	r.Assessment = routing.Assess(cluster, desired.Decision, called, all)
	if unwritten {
		// The missing write has its own note. What was said of the plan stands until there is a new one to read.
		if r.Inexact, r.Notes = nil, nil; previous != nil && previous.winner == r.winner {
			r.Notes = previous.Notes
		}
	}
	r.notes = append(r.notes, r.Notes...)
	if r.Inexact != nil {
		r.notes = append(r.notes, *r.Inexact)
	}
}
