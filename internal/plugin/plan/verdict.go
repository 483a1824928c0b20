package plan

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/plugin/view"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/reason"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/internal/status"
)

// Verdict is what a policy's status would say once everything is written.
type Verdict struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
	// Partial means that a cluster policy is judged by only some of the namespaces.
	Partial            bool  `json:"partial,omitempty"`
	GovernedServices   int32 `json:"governedServices"`
	GovernedNamespaces int32 `json:"governedNamespaces,omitempty"`
	OverriddenServices int32 `json:"overriddenServices,omitempty"`
	Needs
	// Effective, Reason and Message are that condition's.
	Effective metav1.ConditionStatus `json:"effective"`
	Reason    v1alpha1.Reason        `json:"reason"`
	Message   string                 `json:"message"`

	// displaced means that the policy stays as it is, and would lose all its Services.
	displaced bool
}

// Title names the policy.
func (v *Verdict) Title() string {
	if v.Kind == v1alpha1.ClusterPolicyKind {
		return "cluster policy " + v.Name
	}
	return "policy " + v.Namespace + "/" + v.Name
}

// Passes reports whether the policy would be Effective, or is only to await the first samples of load.
func (v *Verdict) Passes() bool {
	return v.Effective == metav1.ConditionTrue || v.Reason == v1alpha1.ReasonAwaitingSamples
}

// addVerdicts gives the operator's own tally the reports that its syncs would make.
func (r *Report) addVerdicts(cluster *view.Cluster, o Options) {
	planned := map[types.NamespacedName]*Service{}
	needs, lacksRoom := map[types.NamespacedName]Needs{}, map[types.NamespacedName]bool{}
	// Both are by policy. One names a Service, and the other gives the cause.
	slicesUnread, demandUnread := map[types.NamespacedName]string{}, map[types.NamespacedName]string{}
	for i := range r.Services {
		s := &r.Services[i]
		planned[s.key()] = s
		governing := s.decision.Policy()
		if governing == nil {
			continue
		}
		sum := needs[governing.Key()]
		sum.add(s.addresses.Needs)
		needs[governing.Key()], lacksRoom[governing.Key()] = sum, lacksRoom[governing.Key()] || r.Addresses.lacksRoom(s.addresses)
		if s.CallsAfter().Unknown {
			slicesUnread[governing.Key()] = s.key().String()
		}
		if s.DemandUnread != "" {
			demandUnread[governing.Key()] = s.DemandUnread
		}
	}
	reportOf := func(key types.NamespacedName) *assess.Service { return predict(cluster, key, planned[key]) }
	asked := sets.New(o.Focus...)
	for _, p := range inFocus(cluster, nil) {
		v := verdictOf(status.Of(cluster, p, reportOf), p)
		v.Partial, v.Needs = o.Partial && p.IsCluster(), needs[p.Key()]
		if v.Passes() && lacksRoom[p.Key()] {
			v.Effective, v.Reason, v.Message = metav1.ConditionUnknown, v1alpha1.ReasonNoServiceAddress, "It needs "+v.Needs.String()+", and the Service range lacks the room."
		}
		if v.Passes() && demandUnread[p.Key()] != "" {
			v.Effective, v.Reason, v.Message = metav1.ConditionUnknown, view.ReasonDemandUnread, "Whether the limit holds is not known here: "+demandUnread[p.Key()]+"."
		}
		switch {
		case slices.Contains(cluster.Input.Gaps.Namespaces, p.Namespace):
			v.Effective, v.Reason, v.Message = metav1.ConditionUnknown, view.ReasonNamespacesUnread, "The Services of its namespace could not be read."
		case v.Passes() && slicesUnread[p.Key()] != "":
			v.Effective, v.Reason, v.Message = metav1.ConditionUnknown, view.ReasonEndpointsUnread, "The EndpointSlices of "+slicesUnread[p.Key()]+" are not in the input."
		}
		v.displaced = !v.Partial && view.IsEffective(cluster.Object(p)) && v.Reason == v1alpha1.ReasonConflict
		if asked.Has(p.Key()) || v.displaced || o.Focus == nil && o.Profiles == nil && (!v.Partial || v.GovernedServices > 0) {
			r.Policies = append(r.Policies, v)
		}
	}
}

// predict is a Service's report. s is nil if it was not planned, and then only its decision counts.
func predict(cluster *view.Cluster, key types.NamespacedName, s *Service) *assess.Service {
	source := cluster.Service(key)
	if s == nil {
		decision := routing.Decide(cluster, source)
		s = &Service{Notes: decision.Notes, decision: decision}
	}
	r := &assess.Service{Key: key, UID: source.UID, Governing: policy.RevisionOf(s.decision.Policy()), Mode: s.decision.Mode}
	for _, note := range s.Notes {
		if reason.Of(note.Reason).Subject == reason.Service {
			r.Notes = append(r.Notes, note)
		}
	}
	r.Conclude(s.decision, source)
	return r
}

func verdictOf(tally *status.Tally, p *policy.Policy) Verdict {
	var predicted v1alpha1.TopologyRoutingPolicyStatus
	tally.WriteTo(&predicted)
	effective := meta.FindStatusCondition(predicted.Conditions, v1alpha1.ConditionEffective)
	v := Verdict{
		Kind: p.Kind.Kind, Namespace: p.Namespace, Name: p.Name,
		GovernedServices: predicted.GovernedServices, GovernedNamespaces: predicted.GovernedNamespaces, OverriddenServices: predicted.OverriddenServices,
		Effective: effective.Status, Reason: v1alpha1.Reason(effective.Reason), Message: effective.Message,
	}
	if v.Reason == v1alpha1.ReasonNamespacesUnknown { // That is so here, and need not be for the operator.
		v.Effective = metav1.ConditionUnknown
	}
	return v
}
