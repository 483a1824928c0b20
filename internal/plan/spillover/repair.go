package spillover

import (
	"slices"

	"toporoute.io/toporoute/internal/plan"
	"toporoute.io/toporoute/internal/topology"
)

// Repair of a large Service's stored hints, where each endpoint that is hinted anew may cost the write of a slice.
//
// Input: the stored hints of the endpoints that are still ready, and a fresh plan.
// Output: the stored hints, with the fresh plan's on new endpoints, and with as few others changed as the limit needs.
// Cost: a few passes over the hints for each zone, or for each round of packing.

// repairRounds bounds how often callers are moved off overloaded endpoints, since those that stay unnamed may overload others.
const repairRounds = 4

// repairFromSafe is repair for a plan that starts from safe routes. Zones' routes hold for every demand that a fresh plan's would.
func (p *problem) repairFromSafe(stored, fresh tables) tables {
	if stored.equal(fresh) {
		return fresh
	}
	zones, strict, orders, isWidened := p.safeZones()
	t, start := tables{zones: fresh.zones}, p.withNewRows(stored, fresh)
	switch {
	case !isWidened || p.evidence.Trial != "":
	case p.evidence.Measured && len(orders) <= maxNarrowZones:
		p.copyNeighbours(stored, start.zones)
		if x := zones.lengthen(orders, start.zones); x != nil {
			t.zones = x.table(strict)
			zones.nameRestEverywhere(t.zones)
		}
	case p.ports == nil && len(orders) <= plan.MaxHints:
		t.zones = zones.repairSafe(stored.zones, fresh.zones)
	}
	if p.rule.Family.HasDrained() { // Node hints have then been moved off drained endpoints, which a repair does not undo.
		start.nodes = nil
	}
	t.nodes = zones.refineSafe(t.zones, start.nodes, isWidened)
	return t
}

// copyNeighbours puts a new endpoint on the stored routes of the one before it in its zone, if there is one. So routes keep their proportions,
// though a fresh plan's may be quite other. They are filled in the same order, so a pod that comes back nearly always gets what it had.
func (p *problem) copyNeighbours(stored tables, hints plan.Table) {
	last := map[topology.Domain]topology.EndpointID{}
	for _, e := range p.endpoints {
		zone := p.rule.Nodes.Zones().Of(p.rule.Family.Endpoints[e].Node)
		if stored.names(e) {
			last[zone] = e
		} else if before, found := last[zone]; found {
			hints[e] = stored.zones[before]
		}
	}
}

// repairSafe lengthens each safe route to the size of the fresh plan's, key by key. It shortens one only if that keeps replanMargin more of its calls near.
func (y *layer) repairSafe(stored, fresh plan.Table) plan.Table {
	hints, routes := slices.Clone(stored), fresh.Routes(len(y.callers))
	isIdle := func(e topology.EndpointID) bool { return len(hints[e].Callers()) == 0 && len(fresh[e].Callers()) > 0 }
	// Every step is towards the fresh plan, so this ends.
	for again := true; again; again = slices.ContainsFunc(y.endpoints, isIdle) {
		for _, e := range y.endpoints {
			if isIdle(e) {
				hints[e] = fresh[e]
			}
		}
		for i, route := range hints.Routes(len(y.callers)) {
			id := plan.CallerID(i)
			has, wanted := y.newFallback(id, route), y.newFallback(id, routes[id])
			most := wanted.counts
			most[wanted.farthest] += int64(len(wanted.endpoints) / replanMargin)
			for _, e := range y.endpoints {
				switch l, is, should := y.distance(id, e), hints[e].Has(id), fresh[e].Has(id); {
				case should && !is && has.counts[l] < wanted.counts[l]:
					hints[e].Add(id)
					has.counts[l]++
				case is && !should && has.counts[l] > most[l]:
					hints[e].Remove(id)
					has.counts[l]--
				}
			}
		}
	}
	return hints
}

// repair moves the callers of overloaded endpoints in each layer. The result may still be over the limit.
func (p *problem) repair(stored, fresh tables) tables {
	if p.evidence != nil {
		return p.repairFromSafe(stored, fresh)
	}
	t := p.withNewRows(stored, fresh)
	zones := p.zoneLayer()
	zones.confine(plan.Zones(p.rule))
	if t.zones = zones.unload(t.zones); !t.nodes.IsEmpty() {
		nodes := nodeLayer(zones, t.zones)
		nodes.confineToUpTo()
		t.nodes = nodes.unload(t.nodes)
	}
	return t
}

// withNewRows copies the stored hints, and gives an endpoint that has none those of a fresh plan.
func (p *problem) withNewRows(stored, fresh tables) tables {
	t := tables{zones: slices.Clone(stored.zones), nodes: slices.Clone(stored.nodes)}
	for _, e := range p.endpoints {
		if !stored.names(e) {
			t.zones.CopyRow(fresh.zones, e)
			t.nodes.CopyRow(fresh.nodes, e)
		}
	}
	return t
}

// unload moves the callers of overloaded endpoints, and those whose route has fallen under its floor.
func (y *layer) unload(hints plan.Table) plan.Table {
	c := y.evaluate(hints)
	var short []plan.CallerID
	for id, size := range c.sizes {
		if y.callers[id].demand > 0 && y.callers[id].isShort(size) {
			short = append(short, plan.CallerID(id))
		}
	}
	for round := 0; round < repairRounds && (c.worst > 0 || short != nil); round++ {
		c, short = y.repack(c, short...), nil
	}
	return c.hints
}

// repack packs again only some callers and those that use an overloaded endpoint, and leaves every other hint as it is.
func (y *layer) repack(start *candidate, moved ...plan.CallerID) *candidate {
	isMoved, capacity := make([]bool, len(y.callers)), y.capacity()
	for _, id := range moved {
		isMoved[id] = true
	}
	for e := range start.hints {
		for _, id := range start.hints[e].Callers() {
			if start.loads[e] > capacity && y.callers[id].demand > 0 && !isMoved[id] {
				isMoved[id], moved = true, append(moved, id)
			}
		}
	}
	y.sortHeaviestFirst(moved)
	p := y.newPacker(start.hints.Filter(func(id plan.CallerID) bool { return !isMoved[id] }), start.unnamed)
	if slices.ContainsFunc(p.place(moved), y.isConfined) {
		return start
	}
	p.spread(moved)
	return y.evaluate(p.hints)
}
