package spillover

import (
	"slices"

	"toporoute.io/toporoute/internal/plan"
	"toporoute.io/toporoute/internal/topology"
)

// refineMeasured is the node layer for a demand that is measured by node. A node that sends almost nothing keeps its zone's route,
// and none gets a shorter one than the plain list's. It repairs stored, or plans afresh if that is nil.
func refineMeasured(p *problem, zoneHints, stored plan.Table) plan.Table {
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
	named := among.nameSenders(senders, zoneHints, stored.Map(position), needed.Map(position)).Map(func(i plan.CallerID) (plan.CallerID, bool) { return plan.CallerID(among.nodes[i]), true })
	// Among fewer nodes the strict plan differs, and so may how far it lets each go.
	if named == nil || all != nil && (!all.isWithinReach(named) || all.evaluatePorts(named).short > all.evaluatePorts(needed).short) {
		return needed
	}
	_, named = plan.AvoidDrained(p.rule, p.options, zoneHints, named)
	return named
}

// nameSenders plans for so many nodes with a demand. It returns nil if it does worse than needed, the hints that upTo or a drain calls for.
func (p *problem) nameSenders(senders int, zoneHints, stored, needed plan.Table) plan.Table {
	// Ranges are by zone, so every node is taken to be as uncertain as the zones are together.
	most := int64(0)
	for _, r := range p.evidence.Ranges {
		most += r.Most
	}
	zones := p.under(min(p.percent, max(0, int(int64(100+p.percent+topology.RangeMarginPercent)*topology.WholeDemand/max(most, 1))-100))).zoneLayer()
	zones.confine(plan.Zones(p.rule))
	zones.noShorterThanPlain()
	hints := stored
	if stored == nil {
		zonePlan := zones.evaluatePorts(zoneHints)
		zonePlan.spills = !zoneHints.Equal(plan.Zones(zones.rule))
		hints = refine(zones, zonePlan).hints
	}
	if hints.IsEmpty() {
		return nil
	}
	nodes := nodeLayer(zones, zoneHints)
	nodes.confineToUpTo()
	if stored != nil {
		hints = nodes.unload(stored)
	}
	sizes := hints.RouteSizes(len(nodes.callers))
	kept := nodes.evaluatePorts(hints.Filter(func(id plan.CallerID) bool {
		return nodes.isConfined(id) || sizes[id] >= nodes.callers[id].floor && !zones.isSilent(nodes.callers[id].demand, senders)
	}))
	// A repair that does not hold would be repaired again.
	if plainer := nodes.evaluatePorts(needed); kept.worst > plainer.worst || kept.short > plainer.short || stored != nil && !kept.holds() {
		return nil
	}
	return kept.hints
}
