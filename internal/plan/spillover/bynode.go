package spillover

import (
	"slices"

	"toporoute.io/toporoute/internal/plan"
	"toporoute.io/toporoute/internal/topology"
)

// refineMeasured is the node layer for a demand that is measured by node. A node that sends almost nothing keeps its zone's route,
// and none gets a shorter one than the plain list's.
func refineMeasured(p *problem, zoneHints plan.Table) plan.Table {
	var senders []topology.NodeID
	for node, weight := range p.weights {
		if weight > 0 {
			senders = append(senders, topology.NodeID(node))
		}
	}
	if p.mayNeedNodes() {
		return p.nameSenders(len(senders), zoneHints, nodeLayer(p.zoneLayer(), zoneHints).safeNodes(false))
	}
	// No other node can get a hint, so the cost follows the callers and not the cluster.
	among := *p
	among.senders, among.stored.nodes = senders, p.stored.nodes.Map(func(node plan.CallerID) (plan.CallerID, bool) {
		i, found := slices.BinarySearch(senders, topology.NodeID(node))
		return plan.CallerID(i), found
	})
	return among.nameSenders(len(senders), zoneHints, nil).Map(func(i plan.CallerID) (plan.CallerID, bool) { return plan.CallerID(senders[i]), true })
}

// nameSenders plans for so many nodes with a demand. It falls back on needed, the hints that upTo or a drain calls for.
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
		return needed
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
		return needed
	}
	if !p.stored.nodes.IsEmpty() && !p.rule.Family.HasDrained() {
		return nodes.keepOrRepair(kept, withoutUnfit)
	}
	_, named := plan.AvoidDrained(zones.rule, zones.options, zoneHints, kept.hints)
	return named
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
