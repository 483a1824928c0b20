package service

import (
	"cmp"
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/utils/clock"
	"k8s.io/utils/ptr"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/controllers/internal/fair"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/patch"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/internal/topology"
	"toporoute.io/toporoute/internal/transition"
)

// inPlaceWriter sets the hints in the built-in controller's slices, or takes them back, when the pacer and the budget allow.
type inPlaceWriter struct {
	*writer
	clock  clock.PassiveClock
	budget *budget
}

func (w inPlaceWriter) write(ctx context.Context, d *routing.Desired) {
	changes, source := d.SourceSlices, ptr.Deref(d.Source.Wanted, corev1.Service{})
	distribution, p := ptr.Deref(source.Spec.TrafficDistribution, ""), w.tracker.pacer(w.key)
	defer func() { w.tracker.setPacer(w.key, p) }()
	w.result.pace = p.next(changes, distribution, w.clock.Now(), func() time.Duration {
		return w.budget.take(w.key, resends(changes, distribution), func() fair.Rank { return fair.Rank(w.needOf(d)) }, w.clock.Now())
	})
	reason := string(p.state)
	if w.result.pace.overBudget {
		reason = "waiting its turn in --in-place-budget"
	} else {
		w.budget.leave(w.key)
	}
	if !w.result.pace.now {
		if w.result.pace.converging {
			logSkip(w.log, reason, "retryAfter", w.result.pace.after, "timesUndone", p.undone)
		}
		return
	}
	earlierFailures := w.result.failures
	left := transition.Apply(w.nodes, changes, transition.Everything, func(change mirror.SliceChange) bool {
		written := w.patch(ctx, change.Stored.DeepCopy(), patch.Hints(change.Stored, change.Wanted), v1alpha1.FieldManager, "its hints differ")
		if written {
			w.result.sourceSlices++
			p.wrote(change.Wanted)
		}
		return written
	})
	refused := w.result.failures > earlierFailures
	p.finished(w.clock.Now(), refused)
	if left == transition.NextStep && !refused && w.result.sourceSlices > 0 {
		p.resume(w.clock.Now())
		w.result.pace = pace{now: true, converging: true, after: followUp}
	}
}

// needOf puts routes that a profile widens before a rollout's rewrites, since pods may be overloaded until then.
func (w inPlaceWriter) needOf(d *routing.Desired) transition.Need {
	need := transition.NeedOf(w.nodes, d.SourceSlices)
	if hasProfile := d.Demand.Measurement != nil || d.Demand.Foreign != nil; hasProfile && widens(d.SourceSlices) {
		return max(need, transition.ShortRoute)
	}
	return need
}

// widens reports whether some zone or node that hints name is to get more ready endpoints.
func widens(changes []mirror.SliceChange) bool {
	type caller struct{ zone, node string }
	stored, wanted := map[caller]int{}, map[caller]int{}
	count := func(routes map[caller]int, slice *discoveryv1.EndpointSlice) {
		for i := range slice.Endpoints {
			if e := &slice.Endpoints[i]; e.Hints != nil && topology.IsReady(e) {
				for _, zone := range e.Hints.ForZones {
					routes[caller{zone: zone.Name}]++
				}
				for _, node := range e.Hints.ForNodes {
					routes[caller{node: node.Name}]++
				}
			}
		}
	}
	for _, change := range changes {
		count(stored, change.Stored)
		count(wanted, change.Wanted)
	}
	for c, size := range stored {
		if wanted[c] > size && cmp.Or(c.zone, c.node) != v1alpha1.FillerHint {
			return true
		}
	}
	return false
}

// resends counts the requests that the built-in controller makes after a rewrite: one for each slice whose hints are not its own.
func resends(changes []mirror.SliceChange, trafficDistribution string) (count int) {
	for _, change := range changes {
		if !routing.HasNativeHints(change.Wanted, trafficDistribution) {
			count++
		}
	}
	return count
}
