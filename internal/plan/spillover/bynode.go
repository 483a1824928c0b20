package spillover

import (
	"slices"

	"toporoute.io/toporoute/internal/plan"
	"toporoute.io/toporoute/internal/topology"
)

// refineMeasured is the node layer for a demand that is measured by node. A node that sends almost nothing keeps its zone's route,
// and none gets a shorter one than the plain list's.
func refineMeasured(p *problem, zoneHints plan.Table) plan.Table {
	var (
		all    *layer
		needed plan.Table
	)
	if p.mayNeedNodes() {
		all = nodeLayer(p.zoneLayer(), zoneHints)
		needed = all.safeNodes(false)
	}
	// The other nodes are left out, so that they take no hint from these and cost no time.
	among, senders := *p, 0
	for node, weight := range p.weights {
		if weight > 0 {
			senders++
		}
		if weight > 0 || all != nil && all.isConfined(plan.CallerID(node)) {
			among.nodes = append(among.nodes, topology.NodeID(node))
		}
	}
	position := func(node plan.CallerID) (plan.CallerID, bool) {
		i, found := slices.BinarySearch(among.nodes, topology.NodeID(node))
		return plan.CallerID(i), found
	}
	among.stored.nodes = p.stored.nodes.Map(position)
	named := among.nameSenders(senders, zoneHints, needed.Map(position)).Map(func(i plan.CallerID) (plan.CallerID, bool) { return plan.CallerID(among.nodes[i]), true })
	// Among fewer nodes the strict plan differs, and so may how far it lets each go.
	if named == nil || all != nil && (!all.isWithinReach(named) || all.evaluatePorts(named).short > all.evaluatePorts(needed).short) {
		return needed
	}
	_, named = plan.AvoidDrained(p.rule, p.options, zoneHints, named)
	return named
}

// nameSenders plans for so many nodes with a demand. It returns nil if it does worse than needed, the hints that upTo or a drain calls for.
func (p *problem) nameSenders(senders int, zoneHints, needed plan.Table) plan.Table {
	// Ranges are by zone, so every node is taken to be as uncertain as the zones are together.
	most := int64(0)
	for _, r := range p.evidence.Ranges {
		most += r.Most
	}
	zones := p.under(min(p.percent, max(0, int(int64(100+p.percent+topology.RangeMarginPercent)*topology.WholeDemand/max(most, 1))-100))).zoneLayer()
	zones.confine(plan.Zones(p.rule))
	zones.noShorterThanPlain()
	zonePlan := zones.evaluatePorts(zoneHints)
	zonePlan.spills = !zoneHints.Equal(plan.Zones(zones.rule))
	refined := refine(zones, zonePlan).hints
	if refined == nil {
		return nil
	}
	nodes := nodeLayer(zones, zoneHints)
	nodes.confineToUpTo()
	withoutUnfit := func(hints plan.Table) plan.Table {
		sizes := hints.RouteSizes(len(nodes.callers))
		return hints.Filter(func(id plan.CallerID) bool {
			return nodes.isConfined(id) || sizes[id] >= nodes.callers[id].floor && !zones.isSilent(nodes.callers[id].demand, senders)
		})
	}
	kept := nodes.evaluatePorts(withoutUnfit(refined))
	if plainer := nodes.evaluatePorts(needed); kept.worst > plainer.worst || kept.short > plainer.short {
		return nil
	}
	if !p.stored.nodes.IsEmpty() && !p.rule.Family.HasDrained() {
		return nodes.keepOrRepair(kept, withoutUnfit)
	}
	return kept.hints
}

// keepOrRepair returns a large Service's stored node hints, or a repair of them, if that holds the limit and keeps nearly as much as a fresh plan.
func (y *layer) keepOrRepair(fresh *candidate, withoutUnfit func(plan.Table) plan.Table) plan.Table {
	stands := func(hints plan.Table) bool {
		c := y.evaluatePorts(hints)
		return c.holds() && y.isWithinReach(hints) && withoutUnfit(hints).Equal(hints) && !fresh.kept.exceeds(&c.kept, y.total/replanMargin) &&
			!y.leavesIdle(tables{zones: y.zoneHints, nodes: hints}, tables{zones: y.zoneHints, nodes: fresh.hints})
	}
	if stored := y.stored.nodes; stored.Equal(fresh.hints) || y.complete && stands(stored) {
		return stored
	}
	if repaired := withoutUnfit(y.unload(y.withNewRows(y.stored, tables{nodes: fresh.hints}).nodes)); stands(repaired) {
		return repaired
	}
	return fresh.hints
}
