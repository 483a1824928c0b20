package plan

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/utils/ptr"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/plugin/report"
	"toporoute.io/toporoute/internal/plugin/summary"
	"toporoute.io/toporoute/internal/plugin/view"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/internal/topology"
)

// compare works out where the calls to each of a Service's names go, now and after the plan. assessor is nil unless Services are ranked.
func compare(cluster *view.Cluster, d *view.Plan, changes []summary.Change, assessor *report.Assessor) Service {
	source, decision := d.Source.Stored, d.Decision
	s := Service{
		Namespace: source.Namespace, Name: source.Name, Policy: summary.PolicyOf(source, decision), Mode: decision.Mode,
		ClusterPolicy: summary.ClusterPolicyOf(source, decision), Refused: d.Refused(), Changes: changes, Notes: slices.Concat(decision.Notes, d.Notes),
		decision: decision, rewritten: routing.SlicesRewritten(cluster, d.Source), lost: lostName(cluster, d.Desired), addresses: addressChangeOf(d.Desired),
	}
	keys := assess.ByZone
	if decision.Governed() {
		keys = decision.Keys
	}
	evaluator := summary.Evaluator(cluster, d, keys)
	if assessor != nil {
		potential, estimate := assessor.Potential(d)
		if s.Potential = &potential; !decision.Governed() { // The report goes by a profile even without a policy.
			evaluator.Demand = estimate
		}
	}
	s.Basis, s.Native, s.SteeredBy = summary.BasisOf(d, evaluator), summary.NativeSetting(source), summary.SteeredBy(source, decision)
	last := map[string][]assess.Routing{} // What was last read for each name.
	read := func(service *corev1.Service, all []*discoveryv1.EndpointSlice) Calls {
		last[service.Name] = evaluator.Read(service, all)
		return Calls{service.Name, evaluator.Worst(last[service.Name]).Rounded()}
	}
	for _, service := range assess.Callable(d.Desired) {
		s.Now = append(s.Now, read(service, d.StoredSlices(cluster, service)))
	}
	if len(changes) == 0 && !decision.Governed() {
		s.After = s.Now
		return s
	}
	after := func(service *corev1.Service, all []*discoveryv1.EndpointSlice, unchanged bool) {
		if now := s.Now.to(service.Name, 0); unchanged && now.To == service.Name {
			s.After = append(s.After, *now)
		} else {
			s.After = append(s.After, read(service, all))
		}
	}
	called, all := d.Source.Wanted, sourceSlicesAfter(cluster, d.Desired)
	after(called, all, len(changes) == 0 && slices.Equal(all, cluster.Slices(routing.KeyOf(source))))
	if d.Mirror.Wanted != nil && decision.Mode == v1alpha1.ModeMirror {
		called, all = d.Called(cluster)
		after(called, all, len(changes) == 0)
	} else if d.Mirror.Wanted != nil {
		after(d.Mirror.Wanted, routing.WantedSlices(d.MirrorSlices), len(changes) == 0)
	}
	if decision.Mode == v1alpha1.ModePerDomain {
		called, all = d.Called(cluster)
		after(called, all, false)
	} else if slices.ContainsFunc(d.Domains, func(m routing.Mirror) bool { return m.Service.Wanted != nil }) {
		after(d.AllDomains(), routing.WantedSlices(d.AllMirrorSlices()), false)
	}
	if decision.Governed() && !d.Notes.Has(v1alpha1.ReasonNameTaken) && !s.Refused {
		hinted := last[called.Name]
		if evaluator.Proxies != nil {
			hinted = assess.EvaluatorOf(d.Desired).Read(called, all)
		}
		s.Notes = append(s.Notes, summary.NotesOn(d, called, all, hinted)...)
		s.unsteered = evaluator.Unsteered(called, all)
		if d.Unread == "" {
			s.OnceMeasured = reachOf(cluster, d.Desired, evaluator, last[assess.NameToCall(s.Name, s.Mode)], s.CallsAfter().Outcome)
		}
	}
	return s
}

// lostName returns a mirror that has callers now and would go, or "".
func lostName(cluster routing.Cluster, d *routing.Desired) string {
	for _, m := range d.Mirrors() {
		if m.Service.Stored == nil {
			continue
		}
		domain := mirror.DomainOf(m.Service.Stored)
		called := domain.Keys == "" || cluster.Nodes().Domains(domain.Key()).Find(domain.Value) != topology.NoDomain
		if wanted := m.Service.Wanted; called && (wanted == nil || !mirror.DomainOf(wanted).VacantSince.IsZero()) {
			return m.Name
		}
	}
	return ""
}

// sourceSlicesAfter returns the source's own slices once both the operator and the built-in controller have written.
func sourceSlicesAfter(cluster routing.Cluster, d *routing.Desired) []*discoveryv1.EndpointSlice {
	if d.Decision.Mode == v1alpha1.ModeInPlace {
		_, all := d.Called(cluster)
		return all
	}
	source := d.Source.Wanted
	if len(source.Spec.Selector) == 0 || policy.HasAutoTopology(source) { // These hints do not depend on anything that we change.
		return cluster.Slices(routing.KeyOf(source))
	}
	return routing.NativeSlices(cluster, routing.KeyOf(source), ptr.Deref(source.Spec.TrafficDistribution, ""))
}
