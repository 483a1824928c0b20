package service

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/events"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/reason"
	"toporoute.io/toporoute/internal/routing"
)

// warner emits a Warning Event, on the Service and on its policy, for each problem that is new.
type warner struct {
	recorder events.EventRecorder
	// started is when this process did.
	started time.Time
}

func (w warner) warn(desired *routing.Desired, previous, current *assess.Service) {
	service, decision := desired.Source.Stored, desired.Decision
	if current == nil || service == nil {
		return
	}
	if previous != nil && previous.UID != current.UID {
		previous = nil
	}
	p := decision.Policy()
	unchanged := desired.Source.Verb() == mirror.Keep && w.beforeStart(service.CreationTimestamp.Time) && (p == nil || p.Observed)
	predatesStart := previous == nil && unchanged
	// The recorder keeps only the first message of each reason, so those that share one go together.
	messagesByReason := map[v1alpha1.Reason][]string{}
	for _, note := range current.Notes {
		switch event := reason.Of(note.Reason).Event; {
		case previous != nil && alreadyNoted(previous, note, decision):
		case note.Reason == v1alpha1.ReasonDemandFallback && unchanged && previous != nil && previous.Notes.Has(v1alpha1.ReasonAwaitingSamples):
			// It takes a new leader some intervals to find again that no source answers.
		case note.Reason == v1alpha1.ReasonSkipped && !decision.Requested(service):
		case event == reason.Always, event == reason.WhenNew && !predatesStart, event == reason.WhenNewInNamespace && !predatesStart && !p.IsCluster():
			messagesByReason[note.Reason] = append(messagesByReason[note.Reason], note.Message)
		}
	}
	for why, messages := range messagesByReason {
		message := strings.Join(messages, ". ")
		w.recorder.Eventf(service, nil, corev1.EventTypeWarning, string(why), "Sync", "%s", assess.Clip(message))
		if p != nil && !p.IsCluster() { // A cluster policy's Events would show every team's Services in the namespace default.
			w.recorder.Eventf(p.Reference(), service, corev1.EventTypeWarning, string(why), "Sync", "%s", assess.Clip(service.Name+": "+message))
		}
	}
}

// beforeStart allows for creation times being whole seconds.
func (w warner) beforeStart(created time.Time) bool {
	return created.Before(w.started.Truncate(time.Second))
}

// alreadyNoted reports whether an earlier report has a note. A decision's notes have fixed words; the others have figures
// that drift while the problem stays the same.
func alreadyNoted(r *assess.Service, note policy.Note, decision *policy.Decision) bool {
	if slices.Contains(decision.Notes, note) {
		return slices.Contains(r.Notes, note)
	}
	return r.Notes.Has(note.Reason)
}
