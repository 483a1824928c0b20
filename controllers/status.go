package controllers

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
)

// tally sums up the Services that one policy matches.
type tally struct {
	services []listed
	// pending counts the Services that have not been synced at this generation.
	pending, governed, ready, exact int32
	// failing also counts a Service that is exempt or skipped now, and whose release is refused.
	failing int32
}

// listed is one Service of a tally. report is nil unless the policy has precedence on it.
type listed struct {
	v1alpha1.ServiceStatus
	report *report
}

// list names a Service in the status, and counts it nowhere.
func (t *tally) list(name string, reason v1alpha1.Reason, message string) {
	t.services = append(t.services, listed{ServiceStatus: v1alpha1.ServiceStatus{Name: name, Reason: reason, Message: message}})
}

func (t *tally) add(name string, r *report) {
	var reason v1alpha1.Reason
	messages := make([]string, len(r.notes))
	for i, note := range slices.Backward(r.notes) {
		reason, messages[i] = note.Reason, note.Message
	}
	t.list(name, reason, clip(strings.Join(messages, ". ")))
	entry := &t.services[len(t.services)-1]
	if entry.report = r; r.NotReady != "" {
		t.failing++
	}
	if r.Mode == "" {
		return
	}
	entry.Mode, entry.Call = r.Mode, name
	if r.Mode == v1alpha1.ModeMirror && r.NotReady != v1alpha1.ReasonNameTaken {
		entry.Call = mirror.Name(name)
	}
	entry.NarrowedNodes, entry.WidenedNodes = int32(r.NarrowedNodes), int32(r.WidenedNodes)
	if b := r.Balance; b != nil {
		entry.LocalityPercent, entry.SpilledPercent = new(routing.Percent(b.Locality)), new(routing.Percent(b.Spilled))
		entry.WorstOverloadPercent = new(routing.Percent(b.WorstOverload))
	}
	if t.governed++; r.NotReady == "" {
		if t.ready++; r.Inexact == nil {
			t.exact++
		}
	}
}

func (t *tally) writeTo(status *v1alpha1.TopologyRoutingPolicyStatus, p *policy.Policy) {
	slices.SortFunc(t.services, func(a, b listed) int {
		return cmp.Or(policy.WorstFirst(a.Reason, b.Reason), cmp.Compare(b.WidenedNodes, a.WidenedNodes),
			cmp.Compare(b.NarrowedNodes, a.NarrowedNodes), cmp.Compare(a.Name, b.Name))
	})
	status.ObservedGeneration, status.Services = p.Generation, nil
	status.GovernedServices, status.ReadyServices, status.ExactServices = t.governed+t.pending, t.ready, t.exact
	for _, entry := range t.services[:min(len(t.services), v1alpha1.MaxListedServices)] {
		status.Services = append(status.Services, entry.ServiceStatus)
	}

	accepted := finding{metav1.ConditionTrue, v1alpha1.ReasonAccepted, "The spec is valid."}
	ready := t.readiness()
	exact := t.exactness(ready)
	if p.Invalid != nil {
		accepted = finding{metav1.ConditionFalse, v1alpha1.ReasonInvalidSpec, p.Invalid.Error()}
		ready, exact = accepted, accepted
	}
	accepted.set(status, v1alpha1.ConditionAccepted)
	ready.set(status, v1alpha1.ConditionReady)
	exact.set(status, v1alpha1.ConditionExact)
}

// finding is a condition without its type and times.
type finding struct {
	status  metav1.ConditionStatus
	reason  v1alpha1.Reason
	message string
}

func (f finding) set(status *v1alpha1.TopologyRoutingPolicyStatus, conditionType string) {
	meta.SetStatusCondition(&status.Conditions, metav1.Condition{
		Type: conditionType, Status: f.status, Reason: string(f.reason), Message: clip(f.message), ObservedGeneration: status.ObservedGeneration,
	})
}

// readiness and exactness need the Services sorted.
func (t *tally) readiness() finding {
	switch {
	case t.failing > 0:
		worst := t.services[slices.IndexFunc(t.services, func(l listed) bool { return l.report != nil && l.report.NotReady != "" })]
		return finding{metav1.ConditionFalse, worst.Reason, about(worst.Name, worst.report.notes[0].Message, t.failing)}
	case t.pending > 0:
		return finding{metav1.ConditionFalse, v1alpha1.ReasonPending, "Some Services have not been synced at this generation yet."}
	case t.governed == 0 && len(t.services) > 0:
		return finding{metav1.ConditionTrue, v1alpha1.ReasonNoServices,
			"No Service is governed. " + about(t.services[0].Name, t.services[0].Message, int32(len(t.services)))}
	case t.governed == 0:
		return finding{metav1.ConditionTrue, v1alpha1.ReasonNoServices, "No Service matches."}
	}
	return finding{metav1.ConditionTrue, v1alpha1.ReasonSynced, "Everything is written."}
}

func (t *tally) exactness(ready finding) finding {
	if i := slices.IndexFunc(t.services, func(l listed) bool { return l.report != nil && l.report.Inexact != nil && l.report.NotReady == "" }); i >= 0 {
		note := t.services[i].report.Inexact
		return finding{metav1.ConditionFalse, note.Reason, about(t.services[i].Name, note.Message, t.ready-t.exact)}
	}
	switch {
	case ready.status == metav1.ConditionFalse:
		return finding{metav1.ConditionUnknown, ready.reason, ready.message}
	case t.governed == 0:
		return ready
	}
	return finding{metav1.ConditionTrue, v1alpha1.ReasonExact, "Every node uses exactly the endpoints that the list asks for."}
}

// about words the worst of count Services' problems.
func about(service, message string, count int32) string {
	if count > 1 {
		return fmt.Sprintf("Service %s (the first of %d): %s", service, count, message)
	}
	return fmt.Sprintf("Service %s: %s", service, message)
}

// clip fits a message into a status or an Event.
func clip(message string) string {
	const ellipsis = "..."
	if len(message) <= v1alpha1.MaxMessageLength {
		return message
	}
	return strings.ToValidUTF8(message[:v1alpha1.MaxMessageLength-len(ellipsis)], "") + ellipsis
}
