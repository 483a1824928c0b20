package routing

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plan"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/proxy"
	"toporoute.io/toporoute/internal/topology"
)

// misfit is a node whose route is not what it wants.
type misfit struct {
	node    topology.NodeID
	fit     proxy.Fit
	reading *Reading
}

func (m misfit) String() string {
	rule := m.reading.Rule
	name, used := rule.Nodes.Name(m.node), len(m.reading.Routes.From(m.node).Endpoints)
	group, found := rule.Wanted(m.node, 0)
	if !found {
		return fmt.Sprintf("node %s wants no endpoint and uses %d", name, used)
	}
	match := rule.Keys[group.Level]
	if match != v1alpha1.AnyKey {
		match += "=" + rule.Domains(group.Level).Name(group.Domain)
	}
	return fmt.Sprintf("node %s wants %s (%d ready) and is %s (uses %d)", name, match, len(rule.Members(group)), m.fit, used)
}

func (a *Assessment) explain(features policy.Features, decision *policy.Decision, called *corev1.Service, example misfit, demand topology.Demand) *policy.Note {
	reason, cause := v1alpha1.ReasonHintLimit, fmt.Sprintf("an endpoint's hints can name at most %d nodes and %[1]d zones", plan.MaxHints)
	port := example.reading.Rule.Family.Port
	switch spilled := whySpilled(features, decision.Spillover, example, demand); {
	case policy.IsNodeLocal(called):
		reason, cause = v1alpha1.ReasonOverridden, "internalTrafficPolicy: Local is in force"
	case decision.Mode == v1alpha1.ModeNative:
		reason, cause = v1alpha1.ReasonNativeOnly, "only Kubernetes' own hints apply, and they cannot express the list"
	case spilled != "":
		reason, cause = v1alpha1.ReasonSpilled, spilled
	case port != nil:
		reason, cause = v1alpha1.ReasonPartialPort, fmt.Sprintf("only some endpoints serve port %q, and hints are the same for all ports", *port)
	case !features.NodeHints:
		reason, cause = v1alpha1.ReasonNodeHintsUnsupported, "this API server drops node hints (they need Kubernetes 1.34), so only the zone plan applies"
	}
	return &policy.Note{Reason: reason, Message: fmt.Sprintf("%s: %d of %d nodes are narrowed and %d widened; %s",
		cause, a.NarrowedNodes, a.ExactNodes+a.NarrowedNodes+a.WidenedNodes, a.WidenedNodes, example)}
}

// whySpilled returns "" if spillover had no cause to act.
func whySpilled(features policy.Features, spillover *policy.Spillover, example misfit, demand topology.Demand) string {
	rule := example.reading.Rule
	if spillover == nil || rule.Family.Port != nil {
		return ""
	}
	nearest, _ := rule.Wanted(example.node, 0)
	guarded := rule.WithMinimum(spillover.MinEndpoints, topology.Level(spillover.UpTo))
	if group, _ := guarded.Wanted(example.node, 0); group != nearest {
		return fmt.Sprintf("minEndpoints skips keys that match fewer than %d ready endpoints", spillover.MinEndpoints)
	}
	strict := plan.Hints(guarded, plan.Options{NodeHints: features.NodeHints})
	for _, behaviour := range []proxy.Behaviour{proxy.AllHints, proxy.ZoneHintsOnly} {
		traffic := proxy.Estimate(rule, proxy.Read(rule.Nodes, rule.Family, strict, behaviour), demand)
		if !traffic.Within(spillover.MaxOverloadPercent) {
			return fmt.Sprintf("strict locality would put endpoint %s %d%% over an even share, and the limit is %d%%",
				busiest(rule, traffic), Percent(traffic.WorstOverload), spillover.MaxOverloadPercent)
		}
	}
	return ""
}
