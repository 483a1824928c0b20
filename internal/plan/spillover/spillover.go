package spillover

import (
	"cmp"

	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plan"
	"toporoute.io/toporoute/internal/topology"
)

// Limit bounds the expected load on each endpoint.
type Limit struct {
	MaxOverloadPercent int
	// MinEndpoints is a floor on each route, wherever a key within UpTo matches that many.
	MinEndpoints int
	// UpTo is the last level that spill may reach.
	UpTo topology.Level
	// Demand has a total above zero, unless the cluster has no nodes.
	Demand topology.Demand
	// Known means that Demand is from named callers, and no guess.
	Known bool
	// Evidence is set if the plan is to start from safe routes. Demand then narrows them only as far as it says.
	Evidence *topology.Evidence
	// Stored is the hints in force, by EndpointID. They stand while they are good enough. If it is nil, the plan is made afresh.
	Stored []*discoveryv1.EndpointHints
	// Provisional means that Demand is no ground for changing Stored.
	Provisional bool
}

// Hints plans one family under a limit, and returns each endpoint's hints by EndpointID. With a nil limit it is plan.Hints.
// The hints share memory: treat them as read-only.
func Hints(rule *topology.Rule, options plan.Options, limit *Limit) []*discoveryv1.EndpointHints {
	if limit == nil {
		return plan.Hints(rule, options)
	}
	last := rule.Levels() - 1
	upTo := min(max(limit.UpTo, 0), last)
	rule = rule.WithMinimum(limit.MinEndpoints, upTo)
	if len(rule.Eligible()) < 2 || limit.Demand.Total() <= 0 || rule.Keys[last] != v1alpha1.AnyKey {
		return plan.Hints(rule, options)
	}

	planned := newProblem(rule, options, limit, upTo).planFrom(limit.Stored, limit.Provisional)
	if limit.Evidence == nil || limit.Provisional { // Safe routes avoid drained endpoints by themselves, where that leaves them safe.
		planned.zones, planned.nodes = plan.AvoidDrained(rule, options, planned.zones, planned.nodes)
	}
	return plan.Render(rule, planned.zones, planned.nodes)
}

// planFrom is plan, unless there are stored hints to weigh against it.
func (p *problem) planFrom(hints []*discoveryv1.EndpointHints, provisional bool) tables {
	// A small Service's change is a write or two either way, so its hints stand only against callers that come and go.
	if hints == nil || !provisional && !p.isLarge() && (!p.known || p.evidence != nil) {
		return p.plan()
	}
	zones, nodes, complete := plan.Parse(p.rule, hints)
	stored := tables{zones: zones}
	if p.options.NodeHints {
		stored.nodes = nodes
	}
	switch {
	case stored.isEmpty():
		return p.plan()
	case !provisional:
		return p.keepOrReplace(stored, complete)
	case complete && p.rate(stored).allowed && !p.leavesIdle(stored, tables{zones: plan.Zones(p.rule)}):
		return stored
	}
	return p.plan()
}

// plan makes both layers' hints afresh.
func (p *problem) plan() tables {
	if p.evidence != nil {
		return p.planFromSafe()
	}
	zones, strict := p.zoneLayer(), plan.Zones(p.rule)
	zonePlan := zones.holdLimit(strict)
	if !p.options.NodeHints {
		return tables{zones: zonePlan.hints, spills: zonePlan.spills}
	}
	nodePlan := refine(zones, zonePlan)
	if zonePlan.spills && nodePlan.worst > zonePlan.worst {
		// Nodes that upTo confines cannot avoid what their zones spill, so they may be better off if zones spill nothing.
		unspilled := zones.evaluate(strict)
		if p.ports != nil {
			unspilled = zones.evaluatePorts(strict)
		}
		if other := refine(zones, unspilled); unspilled.short <= zonePlan.short && max(other.worst, unspilled.worst) < nodePlan.worst {
			return tables{zones: strict, nodes: other.hints, spills: true}
		}
	}
	return tables{zones: zonePlan.hints, nodes: nodePlan.hints, spills: zonePlan.spills || nodePlan.spills}
}

// holdLimit returns the strict plan if it is within the limit, and otherwise the best that it can find.
func (y *layer) holdLimit(strict plan.Table) *candidate {
	best := &candidate{hints: strict}
	if !y.withinLimit(strict) {
		best = y.solve(strict)
		best.spills = true
	}
	return y.holdOnEachPort(best, strict)
}

// refine returns the node hints to go with a zone plan, which may be nil, and how far the two leave an endpoint above the limit.
func refine(zones *layer, zonePlan *candidate) *candidate {
	var best *candidate
	if zonePlan.spills && !keysNeedNodeHints(zones, zonePlan.hints) {
		best = splitZones(zones, zonePlan)
	} else if strict := zones.strictNodes(zonePlan.hints); strict != nil {
		best = nodeLayer(zones, zonePlan.hints).holdLimit(strict)
	}
	return cmp.Or(best, &candidate{worst: zonePlan.worst})
}

// keysNeedNodeHints reports whether some node needs a hint of its own whatever the load: it matches an earlier key
// than its zone does, its zone got no hints and went too far, or its zone's route is under its floor.
func keysNeedNodeHints(zones *layer, zoneHints plan.Table) bool {
	rule, sizes := zones.rule, zoneHints.RouteSizes(len(zones.callers))
	for _, class := range rule.Classes().All {
		node, served, size := class.Node, zones.lastLevel(), len(zones.endpoints)
		if zone := rule.Nodes.Zones().Of(node); zone != topology.NoDomain && sizes[zone] > 0 {
			c := &zones.callers[zone]
			if served, size = c.wanted, sizes[zone]; c.reach > max(zones.upTo, c.wanted) {
				served = c.reach
			}
		}
		if group, found := rule.Wanted(node, 0); zones.levelOf(group, found) < served || size < rule.Floor(group) {
			return true
		}
	}
	return false
}

// splitZones uses node hints that no key calls for, to divide demand more finely than whole zones can. The first such
// hint changes every endpoint, so it returns nil unless they come nearer the limit or keep clearly more.
func splitZones(zones *layer, zonePlan *candidate) *candidate {
	margin := zones.total / guessedNodeHintMargin
	if zones.known || zones.evidence != nil {
		margin = zones.total / knownNodeHintMargin
	}
	if zonePlan.worst == 0 && !zones.upperBound().exceeds(&zonePlan.kept, margin) {
		return nil
	}
	nodes := nodeLayer(zones, zonePlan.hints)
	best := nodes.holdOnEachPort(nodes.solve(nil), nil)
	if order := zones.compareOverload(best, zonePlan); order < 0 || order == 0 && best.kept.exceeds(&zonePlan.kept, margin) {
		return best
	}
	return nil
}
