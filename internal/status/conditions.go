package status

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/demand"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/reason"
)

// InvalidPolicyEffect says what follows from a policy whose spec cannot be used.
const InvalidPolicyEffect = "Until you correct that, the Services that the policy governed keep their last list and mode, and it takes no other."

// condition is a metav1.Condition without its type and times.
type condition struct {
	status  metav1.ConditionStatus
	reason  v1alpha1.Reason
	message string
}

func (c condition) with(status metav1.ConditionStatus) condition {
	return condition{status, c.reason, c.message}
}

func (c condition) setIn(conditions *[]metav1.Condition, conditionType string, generation int64) {
	meta.SetStatusCondition(conditions, metav1.Condition{
		Type: conditionType, Status: c.status, Reason: string(c.reason), Message: assess.Clip(c.message), ObservedGeneration: generation,
	})
}

func (t *Tally) setConditions(status *v1alpha1.TopologyRoutingPolicyStatus) {
	accepted := condition{metav1.ConditionTrue, v1alpha1.ReasonAccepted, "The spec is valid."}
	ready := t.readiness()
	exact, effective, stalled := t.exactness(ready), t.effectiveness(ready), t.stall(ready)
	if invalid := t.policy.Invalid; invalid != nil {
		accepted = condition{metav1.ConditionFalse, v1alpha1.ReasonInvalidSpec, invalid.Error() + ". " + InvalidPolicyEffect}
		ready, exact, effective, stalled = accepted, accepted, accepted, accepted.with(metav1.ConditionTrue)
	}
	set := func(conditionType string, c condition) {
		c.setIn(&status.Conditions, conditionType, status.ObservedGeneration)
	}
	set(v1alpha1.ConditionAccepted, accepted)
	set(v1alpha1.ConditionReady, ready)
	set(v1alpha1.ConditionExact, exact)
	set(v1alpha1.ConditionEffective, effective)
	set(v1alpha1.ConditionStalled, stalled)
}

// find returns the worst Service that has a property.
func (t *Tally) find(has func(entry) bool) (entry, bool) {
	if i := slices.IndexFunc(t.services, has); i >= 0 {
		return t.services[i], true
	}
	return entry{}, false
}

func (t *Tally) readiness() condition {
	switch worst, failing := t.find(entry.isFailing); {
	case t.namespacesErr != nil:
		return condition{metav1.ConditionFalse, v1alpha1.ReasonNamespacesUnknown,
			fmt.Sprintf("%v. Grant that permission, or select namespaces by %s alone", t.namespacesErr, corev1.LabelMetadataName)}
	case failing:
		return condition{metav1.ConditionFalse, worst.reason, about(t.nameOf(worst.key), worst.last.Notes[0].Message, t.failing)}
	case t.pending > 0:
		return condition{metav1.ConditionFalse, v1alpha1.ReasonPending, about(t.firstPending, "the operator has not handled it since the last change", t.pending)}
	case t.governed == 0 && len(t.services) > 0:
		return condition{metav1.ConditionTrue, v1alpha1.ReasonNoServices, t.noneGoverned(t.services[0])}
	case t.governed == 0:
		return condition{metav1.ConditionTrue, v1alpha1.ReasonNoServices, "No Service matches."}
	}
	return condition{metav1.ConditionTrue, v1alpha1.ReasonSynced, "Everything is written."}
}

func (t *Tally) noneGoverned(example entry) string {
	return "No Service is governed. " + about(t.nameOf(example.key), t.messageOf(example), int32(len(t.services)))
}

func (t *Tally) exactness(ready condition) condition {
	switch worst, inexact := t.find(func(e entry) bool { return e.last != nil && e.last.Assessment.Inexact != nil && !e.isFailing() }); {
	case inexact:
		note := worst.last.Assessment.Inexact
		return condition{metav1.ConditionFalse, note.Reason, about(t.nameOf(worst.key), note.Message, t.ready-t.exact)}
	case ready.status == metav1.ConditionFalse:
		return ready.with(metav1.ConditionUnknown)
	case t.governed == 0:
		return ready
	}
	return condition{metav1.ConditionTrue, v1alpha1.ReasonExact, "Every node uses exactly the pods that the list asks for."}
}

func (t *Tally) effectiveness(ready condition) condition {
	var worst *assess.Service
	for _, e := range t.services {
		if r := e.last; r != nil && r.Ineffective != nil && (worst == nil || reason.WorstFirst(r.Ineffective.Reason, worst.Ineffective.Reason) < 0) {
			worst = r
		}
	}
	unsteered, _ := t.find(func(e entry) bool { return e.last != nil && e.last.Mode != "" && e.last.Unsteered != nil })
	awaited, anyAwaited := t.find(func(e entry) bool { return e.last != nil && e.last.Notes.Has(v1alpha1.ReasonAwaitingSamples) })
	switch lost, anyLost := t.find(func(e entry) bool { return e.winner != nil }); {
	case t.namespacesErr != nil:
		return ready
	case worst != nil:
		return condition{metav1.ConditionFalse, worst.Ineffective.Reason, about(t.nameOf(worst.Key), worst.Ineffective.Message, t.ineffective)}
	case ready.status == metav1.ConditionFalse:
		return ready.with(metav1.ConditionUnknown)
	case t.governed > 0 && t.unsteered == t.governed:
		why := unsteered.last.Unsteered
		return condition{metav1.ConditionFalse, why.Reason, about(t.nameOf(unsteered.key), why.Message, t.unsteered)}
	case anyAwaited:
		return condition{metav1.ConditionUnknown, v1alpha1.ReasonAwaitingSamples,
			about(t.nameOf(awaited.key), "until its load has been measured it has safe routes, which hold the limit wherever calls come from", 1)}
	case t.unsteered > 0:
		return condition{metav1.ConditionTrue, v1alpha1.ReasonEffective,
			fmt.Sprintf("Every Service that can be steered gets what the policy asks. %d cannot, such as %s.", t.unsteered, t.nameOf(unsteered.key))}
	case t.governed > 0:
		return condition{metav1.ConditionTrue, v1alpha1.ReasonEffective, "Every governed Service gets what the policy asks."}
	case anyLost:
		return condition{metav1.ConditionFalse, v1alpha1.ReasonConflict, t.noneGoverned(lost) + "; " + lost.winner.HowToBeat(t.policy)}
	case t.policy.IsCluster():
		ready.message = withRemedy(ready.message, "Label a namespace to match namespaceSelector, or widen that or serviceSelector.")
	default:
		ready.message = withRemedy(ready.message, "Write serviceNames or a serviceSelector for a Service with a cluster IP in this namespace.")
	}
	return ready.with(metav1.ConditionFalse)
}

// stall leaves out what may pass by itself: waiting, and writes that fail for want of an API server.
func (t *Tally) stall(ready condition) condition {
	stalls := func(note policy.Note) bool { return reason.Of(note.Reason).Stalls }
	stuck, found := t.find(func(e entry) bool {
		return e.isFailing() && (e.last.Refused || slices.ContainsFunc(e.last.Notes, stalls))
	})
	switch {
	case errors.Is(t.namespacesErr, demand.ErrForbidden):
		return ready.with(metav1.ConditionTrue)
	case found:
		return condition{metav1.ConditionTrue, stuck.reason, about(t.nameOf(stuck.key), t.messageOf(stuck), 1)}
	}
	return condition{metav1.ConditionFalse, ready.reason, "Nothing needs your action."}
}

// about words the worst of count Services' problems.
func about(service, message string, count int32) string {
	if count > 1 {
		return fmt.Sprintf("Service %s (the first of %d): %s", service, count, message)
	}
	return fmt.Sprintf("Service %s: %s", service, message)
}

func withRemedy(message, remedy string) string {
	return strings.TrimSuffix(message, ".") + ". " + remedy
}
