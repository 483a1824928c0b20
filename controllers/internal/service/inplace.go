package service

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/clock"
	"k8s.io/utils/ptr"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/patch"
	"toporoute.io/toporoute/internal/routing"
)

// inPlaceWriter sets the hints in the built-in controller's slices, or takes them back, when the pacer allows.
type inPlaceWriter struct {
	*writer
	clock clock.PassiveClock
}

func (w inPlaceWriter) write(ctx context.Context, d *routing.Desired) {
	changes, source := d.SourceSlices, ptr.Deref(d.Source.Wanted, corev1.Service{})
	p := w.tracker.pacer(w.key)
	defer func() { w.tracker.setPacer(w.key, p) }()
	if w.result.pace = p.next(changes, ptr.Deref(source.Spec.TrafficDistribution, ""), w.clock.Now()); !w.result.pace.now {
		if w.result.pace.converging {
			logSkip(w.log, string(p.state), "retryAfter", w.result.pace.after, "timesUndone", p.undone)
		}
		return
	}
	earlierFailures := w.result.failures
	for _, change := range changes {
		if change.Verb() == mirror.Update &&
			w.patch(ctx, change.Stored.DeepCopy(), patch.Hints(change.Stored, change.Wanted), v1alpha1.FieldManager, "its hints differ") {
			w.result.sourceSlices++
			p.wrote(change.Wanted)
		}
	}
	p.finished(w.clock.Now(), w.result.failures > earlierFailures)
}
