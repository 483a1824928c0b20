package spillover

import (
	"cmp"
	"slices"

	"toporoute.io/toporoute/internal/plan"
	"toporoute.io/toporoute/internal/topology"
)

// Safe routes, which hold the limit whoever calls.
//
// If every route has at least N ÷ (1 + limit) of the N endpoints, no endpoint gets more than (1 + limit) ÷ N of any caller's
// calls, and so of all. With one fewer, a lone caller passes the limit.

// SafeSize is the fewest of some ready endpoints that a route needs to hold a limit whoever calls.
func SafeSize(ready, maxOverloadPercent int) int {
	return (100*ready + 99 + maxOverloadPercent) / (100 + maxOverloadPercent)
}

func (p *problem) safeSize(ready int) int { return SafeSize(ready, p.percent) }

// plainSize is the size of the group that a caller wants.
func (y *layer) plainSize(id plan.CallerID) int {
	return len(y.rule.Members(y.groupOf(y.callers[id].wanted, id)))
}

// safeOrders asks for the safe routes of some callers. They weigh the same, so that a node that joins moves no hint.
// Where the cap leaves some unnamed, those are the ones with the least demand.
func (y *layer) safeOrders(wanted func(plan.CallerID) bool) (orders []order) {
	for id := range plan.CallerID(len(y.callers)) {
		if wanted(id) {
			orders = append(orders, order{id, max(y.safeSize(len(y.endpoints)), y.plainSize(id), y.callers[id].floor), 1 << demandBits})
		}
	}
	slices.SortFunc(orders, func(a, b order) int {
		one, other := &y.callers[a.id], &y.callers[b.id]
		switch {
		case one.confined && !other.confined:
			return -1
		case other.confined && !one.confined:
			return 1
		}
		return cmp.Or(cmp.Compare(other.demand, one.demand), cmp.Compare(one.hash, other.hash), cmp.Compare(a.id, b.id))
	})
	return orders
}

// safeZones returns the zone layer, its strict plan and each zone's safe route. isWidened is whether any is longer than the plain list's.
func (p *problem) safeZones() (zones *layer, strict plan.Table, orders []order, isWidened bool) {
	zones, strict = p.zoneLayer(), plan.Zones(p.rule)
	zones.confine(strict)
	orders = zones.safeOrders(func(plan.CallerID) bool { return true })
	return zones, strict, orders, slices.ContainsFunc(orders, func(o order) bool {
		return o.size > zones.plainSize(o.id) && zones.callers[o.id].reach > zones.callers[o.id].wanted
	})
}

// planFromSafe starts from safe routes, and narrows zones' as far as a measured demand allows.
func (p *problem) planFromSafe() tables {
	zones, strict, orders, isWidened := p.safeZones()
	t := tables{zones: strict, spills: isWidened || p.evidence.ByNode}
	if isWidened || p.ports != nil || len(orders) > plan.MaxHints {
		t.zones = zones.newFiller(orders, nil).choose(orders).table(strict)
		zones.nameRestEverywhere(t.zones)
	}
	t.nodes = zones.refineSafe(t.zones, nil, isWidened)
	return t
}

// refineSafe returns the node hints to go with zones' routes. Those for a measured demand are a repair of stored, unless that is nil.
func (y *layer) refineSafe(zoneHints, stored plan.Table, isWidened bool) plan.Table {
	switch {
	case !y.options.NodeHints:
	case y.evidence.ByNode:
		return refineMeasured(y.problem, zoneHints, stored)
	case !isWidened || y.mayNeedNodes():
		return nodeLayer(y, zoneHints).safeNodes(!isWidened)
	}
	return nil
}

// mayNeedNodes is false where safeNodes has to name none, which saves a walk over every node.
func (p *problem) mayNeedNodes() bool { return p.upTo < p.lastLevel() || p.rule.Family.HasDrained() }

// choose makes the routes that the evidence calls for.
func (f *filler) choose(safe []order) *filling {
	switch i := slices.IndexFunc(safe, func(o order) bool { return f.rule.Nodes.Zones().Name(topology.Domain(o.id)) == f.evidence.Trial }); {
	case i >= 0 && !f.evidence.TrialIsShort:
		for l := f.callers[safe[i].id].wanted; l <= f.lastLevel(); l++ { // It goes no farther than its safe route does.
			if size := len(f.rule.Members(f.groupOf(l, safe[i].id))); size >= safe[i].size {
				safe[i].size = size
				break
			}
		}
	case i >= 0 && safe[i].size == len(f.endpoints):
		safe[i].size = max(safe[i].size-1, f.plainSize(safe[i].id))
	case f.evidence.Measured && len(safe) <= maxNarrowZones:
		return f.narrow(safe)
	}
	return f.fill(safe)
}

// safeNodes names the nodes that upTo or a drain cannot leave to their zone. If alsoNearer is set, it names others where a safe route of
// their own keeps clearly more near. That is left out while zones are widened, since pods' load tells demand only if a zone has one route.
func (y *layer) safeNodes(alsoNearer bool) plan.Table {
	strict := y.confineToUpTo()
	if slices.ContainsFunc(y.callers, func(c caller) bool { return c.confined }) {
		_, nodes := plan.AvoidDrained(y.rule, y.options, y.zoneHints, y.newSolver(strict).widestPlan())
		return nodes
	}
	routes := func(wanted func(plan.CallerID) bool) plan.Table {
		orders := y.withinCap(y.safeOrders(wanted))
		if len(orders) == 0 {
			return nil
		}
		return y.newFiller(orders, nil).fill(orders).table(strict)
	}
	reachesDrained := func(id plan.CallerID) bool { return y.callers[id].fallback == 0 && y.rule.Family.HasDrained() }
	needed := routes(reachesDrained)
	if !alsoNearer {
		return needed
	}
	nearer := routes(func(id plan.CallerID) bool {
		c := &y.callers[id]
		route := &y.fallbacks[c.fallback]
		return reachesDrained(id) || c.wanted < route.farthest && len(route.endpoints) > max(y.safeSize(len(y.endpoints)), y.plainSize(id))
	})
	if nearer != nil && y.evaluate(nearer).kept.exceeds(&y.evaluate(needed).kept, y.total/guessedNodeHintMargin) {
		return nearer
	}
	return needed
}
