package assess

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plan"
	planner "toporoute.io/toporoute/internal/plan/spillover"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/proxy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/internal/topology"
	"toporoute.io/toporoute/internal/topology/listkey"
)

// whyInexact words the cause and its remedy as sentences that follow an example.
func whyInexact(d *routing.Desired, called *corev1.Service, all []*discoveryv1.EndpointSlice, example nodeFit) (reason v1alpha1.Reason, cause string) {
	family := example.routing.Rule.Family
	switch spilled := whySpilled(d, all, example); {
	case policy.IsNodeLocal(called):
		return v1alpha1.ReasonOverridden, "The Service has internalTrafficPolicy: Local, which keeps each call on its node"
	case d.Decision.Mode == v1alpha1.ModeNative:
		return v1alpha1.ReasonNativeOnly, "In Native mode only Kubernetes' own hints apply, and they cannot express the list. Use mode Mirror or InPlace"
	case d.Notes.Has(v1alpha1.ReasonTooLarge):
		return v1alpha1.ReasonTooLarge, "The Service is past a size limit"
	case d.Decision.Mode == v1alpha1.ModePerDomain && crossesDomains(d, example):
		return v1alpha1.ReasonDomainsCrossed, "Nodes with the same " + d.Decision.DomainKey + " share one Service, but another key gives them different pods. " +
			"Label the nodes so that no value of an earlier key spans two domains"
	case policy.IsHeadless(called):
		return v1alpha1.ReasonOverridden, "DNS ignores hints, so a headless Service gives all of a domain's nodes the same pods. Make the first key the domainKey"
	case spilled != "":
		return v1alpha1.ReasonSpilled, spilled
	case family.Port != nil && !servesAll(family, wholeFamily(d, all, family)):
		return v1alpha1.ReasonPartialPort, fmt.Sprintf("Only some pods serve port %q, and hints are the same for all ports. Give that port a Service of its own", *family.Port)
	case !d.Features.NodeHints && d.Features.PreferSame && d.Features.Skew != policy.NoSkew:
		return v1alpha1.ReasonNodeHintsUnsupported, "Calls are routed only by zone, since node hints wait until a worker runs Kubernetes 1.34"
	case !d.Features.NodeHints:
		return v1alpha1.ReasonNodeHintsUnsupported, "Calls are routed only by zone, since this API server drops node hints. Upgrade to Kubernetes 1.34"
	}
	return v1alpha1.ReasonHintLimit, fmt.Sprintf("Kubernetes lets a pod be assigned to at most %d nodes and %[1]d zones. To mend that, %s", plan.MaxHints, hintLimitRemedy(example))
}

func hintLimitRemedy(example nodeFit) string {
	rule := example.routing.Rule
	group, _ := rule.Wanted(example.node, 0)
	switch key := rule.Keys[group.Level]; {
	case !listkey.IsRelative(key):
		return "use mode PerDomain, or add pods"
	case key == corev1.LabelTopologyZone:
		return "use mode PerDomain with domainKey " + key + ", or add pods"
	default:
		return fmt.Sprintf("use mode PerDomain with domainKey %s, add pods, or make %[1]s the nodes' zone label", key)
	}
}

// crossesDomains reports whether a node wants something that the keys from domainKey on do not give it, or nothing at all.
func crossesDomains(d *routing.Desired, example nodeFit) bool {
	rule := example.routing.Rule
	wanted, found := rule.Wanted(example.node, 0)
	held, _ := rule.Wanted(example.node, topology.Level(slices.Index(rule.Keys, d.Decision.DomainKey)))
	return !found || !rule.ContainsAll(held, rule.Members(wanted))
}

// wholeFamily returns the family that is planned, given that or one of its ports.
func wholeFamily(d *routing.Desired, all []*discoveryv1.EndpointSlice, family *topology.Family) *topology.Family {
	if family.Port == nil {
		return family
	}
	families := topology.Collect(d.Demand.Nodes, all)
	return families[slices.IndexFunc(families, func(f *topology.Family) bool { return f.AddressType == family.AddressType })]
}

func servesAll(port, whole *topology.Family) bool {
	return !slices.ContainsFunc(whole.Endpoints, func(e topology.Endpoint) bool {
		id, found := port.Find(e.Address())
		return !found || e.Ready() && !port.Endpoints[id].Ready()
	})
}

// whySpilled returns "" if spillover had no cause to act.
func whySpilled(d *routing.Desired, all []*discoveryv1.EndpointSlice, example nodeFit) string {
	spillover, rule := d.Decision.Spillover, example.routing.Rule
	if spillover == nil {
		return ""
	}
	upTo := topology.Level(d.Decision.UpToIndex())
	nearest, _ := rule.Wanted(example.node, 0)
	if group, _ := rule.WithMinimum(spillover.MinEndpoints, upTo).Wanted(example.node, 0); group != nearest {
		return fmt.Sprintf("A key is skipped if it gives fewer ready pods than minEndpoints, %d. Add pods there, or lower it", spillover.MinEndpoints)
	}

	route, ready := example.routing.Routes.From(example.node), len(rule.Eligible())
	safe := planner.SafeSize(ready, spillover.MaxOverloadPercent)
	whySafe := fmt.Sprintf("It is not known where calls come from, so each node needs %d of the %d ready pods to hold the limit of %d%%", safe, ready, spillover.MaxOverloadPercent)
	if d.Demand.Basis == v1alpha1.BasisUnknown && !d.Demand.Loading && rule.Family.Port == nil && len(rule.Members(nearest)) < safe && safe <= len(route.Endpoints) {
		return whySafe // The usual case, which takes no second plan to tell.
	}

	byZone := d.Demand.MeasuredByZone() && route.Shared() // The planner then weighs only zones' routes.
	if byZone && d.Features.NodeHints && differsFromZone(rule, example.node) {
		return "Calls are measured only by zone, so a zone's nodes share one route. To route by node, name the callers or measure at them"
	}

	strict := strictPlan{rule: rule}
	if whole := wholeFamily(d, all, rule.Family); whole != rule.Family {
		strict.rule = topology.NewRule(rule.Nodes, rule.Keys, whole)
	}
	strict.hints = plan.Hints(strict.rule.WithMinimum(spillover.MinEndpoints, upTo), plan.Options{NodeHints: d.Features.NodeHints && !byZone})
	isStrict := slices.Equal(strict.routes(rule.Family, proxy.AllHints).From(example.node).Endpoints, route.Endpoints)
	switch {
	case isStrict && rule.Family.Port != nil:
		return ""
	case !isStrict && d.Demand.Loading:
		return "The earlier routes stay until the operator has read where the callers are"
	case !isStrict && d.Demand.Basis == v1alpha1.BasisUnknown:
		return whySafe
	}
	ports := strict.rule.Family.ByPort(rule.Nodes)
	if overload := strict.overload(ports, d.Demand.Weights, spillover.MaxOverloadPercent); overload != "" || isStrict {
		return overload
	}
	switch short := strict.shortPort(ports, spillover.MinEndpoints); {
	case short != nil:
		return fmt.Sprintf("Keeping calls near would leave some callers of port %q with fewer ready pods than minEndpoints, %d", *short, spillover.MinEndpoints)
	case d.Demand.Basis == v1alpha1.BasisMeasured:
		return "Calls are kept near only as far as the measurements show that to be safe, and not for callers that send almost nothing"
	case d.HintsMayStand():
		return "Keeping calls near would only just hold the limit, so the earlier routes stay while callers move"
	}
	return ""
}

// differsFromZone reports whether a node wants other endpoints than its zone does as a whole.
func differsFromZone(rule *topology.Rule, node topology.NodeID) bool {
	ofZone := rule.Eligible()
	if zone := rule.Nodes.Zones().Of(node); zone != topology.NoDomain {
		group, _ := rule.WantedByZone(zone, 0)
		ofZone = rule.Members(group)
	}
	group, _ := rule.Wanted(node, 0)
	return !slices.Equal(rule.Members(group), ofZone)
}

// strictPlan is a whole family's hints under minEndpoints, with no spill.
type strictPlan struct {
	rule  *topology.Rule
	hints []*discoveryv1.EndpointHints
}

// routes reads the plan on the family or on one of its ports.
func (s strictPlan) routes(port *topology.Family, behaviour proxy.Behaviour) *proxy.Routes {
	hints := s.hints
	if port != s.rule.Family {
		hints = make([]*discoveryv1.EndpointHints, len(port.Endpoints))
		for i := range port.Endpoints {
			id, _ := s.rule.Family.Find(port.Endpoints[i].Address())
			hints[i] = s.hints[id]
		}
	}
	return proxy.Read(s.rule.Nodes, port, hints, behaviour)
}

// overload words the first way in which the plan passes a limit, or returns "".
func (s strictPlan) overload(ports []*topology.Family, weights topology.Demand, limit int) string {
	if !slices.Contains(ports, s.rule.Family) {
		ports = append(slices.Clone(ports), s.rule.Family) // The planner holds the whole family to the limit first.
	}
	for _, port := range ports {
		rule, where := s.rule, ""
		if port.Port != nil {
			rule, where = topology.NewRule(rule.Nodes, rule.Keys, port), fmt.Sprintf(" on port %q", *port.Port)
		}
		for _, behaviour := range []proxy.Behaviour{proxy.AllHints, proxy.ZoneHintsOnly} {
			if traffic := Estimate(rule, s.routes(port, behaviour), weights); len(rule.Eligible()) > 0 && !traffic.Within(limit) {
				return fmt.Sprintf("Keeping calls near would put pod %s %d%% over an even share%s, and the limit is %d%%. Add pods near that one to keep more calls local",
					traffic.busiest(port), Percent(traffic.WorstOverload), where, limit)
			}
		}
	}
	return ""
}

// shortPort returns a port on which the plan leaves some route under a minimum that the port could meet, or nil.
func (s strictPlan) shortPort(ports []*topology.Family, minimum int) *string {
	for _, port := range ports {
		if port.Port == nil {
			continue
		}
		floor := min(minimum, len(topology.NewRule(s.rule.Nodes, nil, port).Eligible()))
		for _, behaviour := range []proxy.Behaviour{proxy.AllHints, proxy.ZoneHintsOnly} {
			routes := s.routes(port, behaviour)
			for _, class := range s.rule.Nodes.Classes(routes.Callers()).All {
				if len(routes.From(class.Node).Endpoints) < floor {
					return port.Port
				}
			}
		}
	}
	return nil
}
