package plan

import (
	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/demand"
	"toporoute.io/toporoute/internal/plugin/view"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
)

// Trial is the outcome under one overload limit.
type Trial struct {
	// MaxOverloadPercent is nil for no spillover.
	MaxOverloadPercent *int `json:"maxOverloadPercent,omitempty"`
	assess.Outcome
	// OnceMeasured is set if the Outcome is of safe routes, which measuring may narrow.
	OnceMeasured *Reach `json:"onceMeasured,omitempty"`
}

// sweep plans again under each limit, with the rest of the policy's spillover, and then with none.
func (s *Service) sweep(cluster *view.Cluster, d *view.Plan, limits []int) {
	if len(limits) == 0 || !d.Decision.Governed() {
		return
	}
	source := d.Source.Stored
	limited := decideWithSpillover(cluster, source, d.Decision)
	if limited.Spillover == nil {
		s.Notes.Addf(v1alpha1.ReasonSpilloverAdjusted, `there is no limit to sweep: spillover needs Mirror or InPlace mode, and a list with "*"`)
		return
	}
	evaluator := assess.Evaluator{Keys: limited.Keys, Demand: demand.Of(cluster, routing.KeyOf(source), limited.Demand()), Proxies: cluster.Behaviours()}
	s.SweepBasis = evaluator.Demand.Basis
	try := func(spillover *policy.Spillover) {
		decision := *limited
		decision.Spillover, evaluator.Spillover = spillover, spillover
		planned := routing.DesireAfresh(cluster, routing.KeyOf(source), source, &decision)
		if called, all := planned.Called(cluster); called != nil {
			routings := evaluator.Read(called, all)
			trial := Trial{Outcome: evaluator.Worst(routings).Rounded()}
			if spillover != nil {
				trial.MaxOverloadPercent, trial.OnceMeasured = &spillover.MaxOverloadPercent, reachOf(cluster, planned, evaluator, routings, trial.Outcome)
			}
			s.Sweep = append(s.Sweep, trial)
		}
	}
	for _, limit := range limits {
		spillover := *limited.Spillover
		spillover.MaxOverloadPercent = limit
		try(&spillover)
	}
	try(nil)
}

// decideWithSpillover decides as if a policy with the list and mode in force had an empty spillover, unless it has one already.
func decideWithSpillover(cluster routing.Cluster, source *corev1.Service, decision *policy.Decision) *policy.Decision {
	if decision.Spillover != nil {
		return decision
	}
	spilling := &v1alpha1.TopologyRoutingPolicy{}
	spilling.Spec.ServiceNames = []v1alpha1.ServiceName{v1alpha1.ServiceName(source.Name)}
	spilling.Spec.Mode, spilling.Spec.Spillover = decision.Asked, &v1alpha1.Spillover{}
	for _, key := range decision.Keys {
		spilling.Spec.TopologyKeys = append(spilling.Spec.TopologyKeys, v1alpha1.TopologyKey(key))
	}
	return routing.Decide(routing.Trying(cluster, spilling, nil), source)
}
