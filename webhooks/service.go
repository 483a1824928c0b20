package webhooks

import (
	"cmp"
	"context"

	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/patch"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
)

// defaultService sets trafficDistribution and the records of what is in force.
func defaultService(_ context.Context, cluster Cluster, r *request[*corev1.Service]) (verdict, error) {
	before, service := r.OldObject, r.Object
	switch {
	case r.Options.FieldManager == v1alpha1.DefaultsFieldManager:
		// The leader has decided, and this replica's cache may be older than its own.
		return verdict{patch: patch.Amendment(service, policy.Disown(service))}, nil
	case before == nil && r.Options.FieldManager != v1alpha1.FieldManager && len(service.OwnerReferences) > 0 && mirror.IsServiceCopy(service):
		// A restored mirror names its source's old UID. The garbage collector would race the leader for it.
		return verdict{patch: patch.Orphan()}, nil
	case !cluster.Synced():
		return verdict{}, errNotSynced
	}
	decision := routing.Decide(cluster, policy.WithRecordsOf(service, before))
	return verdict{patch: patch.Amendment(service, policy.Amend(service, decision))}, nil
}

// validateService denies a write that brings in an invalid annotation, or one that asks for too much, and warns of what overrides the list.
func validateService(_ context.Context, cluster Cluster, r *request[*corev1.Service]) (verdict, error) {
	before, service := r.OldObject, r.Object
	switch {
	case r.Options.FieldManager == v1alpha1.DefaultsFieldManager:
		return verdict{denial: policy.Introduced(before, service, policy.Scope{})}, nil
	case !cluster.Synced():
		return verdict{}, errNotSynced
	}
	decision := routing.Decide(cluster, service)
	denial, tooLarge := policy.Introduced(before, service, routing.ScopeOf(cluster, service.Namespace)), routing.CheckSize(cluster, service, decision)
	if tooLarge != nil && policy.AsksAnew(before, service) && (before == nil || routing.CheckSize(cluster, before, routing.Decide(cluster, before)) == nil) {
		denial = cmp.Or(denial, tooLarge)
	} else if tooLarge != nil {
		decision.Notes.Addf(v1alpha1.ReasonTooLarge, "%v", tooLarge)
	}
	return verdict{denial: denial, warnings: warnings(service, decision)}, nil
}

func warnings(service *corev1.Service, decision *policy.Decision) []string {
	messages := policy.Ineffective(service, decision)
	for _, note := range decision.Notes {
		if note.Reason != v1alpha1.ReasonSkipped || decision.Requested(service) {
			messages = append(messages, note.Message)
		}
	}
	for i := range messages {
		messages[i] = "toporoute: " + messages[i]
	}
	return messages
}
