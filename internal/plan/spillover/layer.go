package spillover

import (
	"cmp"

	"toporoute.io/toporoute/internal/plan"
	"toporoute.io/toporoute/internal/topology"
)

// layer is the choice of one kind of hint: which endpoints name each zone, or each node.
type layer struct {
	*problem
	ofZones bool
	// callers is by plan.CallerID.
	callers []caller
	// fallbacks holds the routes of callers that no hint names. The first is every endpoint.
	fallbacks []fallback
	// zoneless is the demand of nodes with no zone, which zone hints cannot steer. It is zero in the node layer.
	zoneless int64
	// oversubscribed is whether there are far more callers than hints to name them.
	oversubscribed bool
	// zoneHints is what the node layer falls back on.
	zoneHints plan.Table
	// bound and byPort are made on first use.
	bound  *byLevel
	byPort []portLayer
}

// caller is a zone or a node.
type caller struct {
	demand int64
	hash   uint64
	// fallback is the position of its route in fallbacks.
	fallback int
	// wanted is the level of the group that it wants, and reach the last level that it may use.
	wanted, reach topology.Level
	// floor is the fewest endpoints that may name it.
	floor int
	// confined means that its fallback route passes reach or is under its floor, so it has to be named.
	confined bool
}

// isShort reports whether this many hints are too few for a caller.
func (c *caller) isShort(size int) bool { return size < c.floor && (size > 0 || c.confined) }

// fallback is the route of the callers of one zone, or of all, while no hint of this layer names them.
type fallback struct {
	endpoints []topology.EndpointID
	// counts holds how many of the endpoints are at each distance from the zone, from nearest to farthest.
	counts            byLevel
	nearest, farthest topology.Level
}

func (p *problem) zoneLayer() *layer {
	zones := p.rule.Nodes.Zones()
	y := &layer{problem: p, ofZones: true, callers: make([]caller, zones.Len()), fallbacks: []fallback{p.everywhere()}, zoneless: p.total}
	for i, weight := range zones.Sum(p.weights) {
		zone, c := topology.Domain(i), &y.callers[i]
		group, found := p.rule.WantedByZone(zone, 0)
		c.demand, c.hash, c.wanted, c.floor = weight*p.scale, plan.ZoneHash(p.rule.Nodes, zone), p.levelOf(group, found), p.rule.Floor(group)
		y.zoneless -= c.demand
	}
	return y
}

// nodeLayer lets each node fall back on its zone's hints.
func nodeLayer(zones *layer, zoneHints plan.Table) *layer {
	p := zones.problem
	y := &layer{problem: p, zoneHints: zoneHints, callers: make([]caller, cmp.Or(len(p.nodes), len(p.weights))), fallbacks: []fallback{p.everywhere()}}
	fallbackOf := make([]int, len(zones.callers))
	for zone, route := range zoneHints.Routes(len(zones.callers)) {
		if len(route) > 0 {
			fallbackOf[zone] = len(y.fallbacks)
			y.fallbacks = append(y.fallbacks, zones.newFallback(plan.CallerID(zone), route))
		}
	}
	var plain []int
	if p.plainSizes != nil {
		plain = p.plainSizes()
	}
	for id := range plan.CallerID(len(y.callers)) {
		c, node := &y.callers[id], p.nodeOf(id)
		group, found := p.rule.Wanted(node, 0)
		c.demand, c.hash, c.wanted, c.floor = p.weights[node]*p.scale, p.rule.Nodes.Nodes()[node].Hash, p.levelOf(group, found), p.rule.Floor(group)
		if plain != nil {
			c.floor = max(c.floor, cmp.Or(plain[node], len(p.rule.Members(group))))
		}
		if zone := p.rule.Nodes.Zones().Of(node); zone != topology.NoDomain {
			c.fallback = fallbackOf[zone]
		}
	}
	return y
}

func (p *problem) everywhere() fallback {
	last := p.lastLevel()
	route := fallback{endpoints: p.endpoints, nearest: last, farthest: last}
	route.counts[last] = int64(len(p.endpoints))
	return route
}

func (y *layer) newFallback(id plan.CallerID, endpoints []topology.EndpointID) fallback {
	route := fallback{endpoints: endpoints, nearest: y.rule.Levels()}
	for _, e := range endpoints {
		l := y.distance(id, e)
		route.counts[l]++
		route.nearest, route.farthest = min(route.nearest, l), max(route.farthest, l)
	}
	return route
}

// groupOf returns a caller's group at a level, which may be empty.
func (y *layer) groupOf(l topology.Level, id plan.CallerID) topology.Group {
	if y.ofZones {
		return y.rule.GroupOfZone(l, topology.Domain(id))
	}
	return y.rule.GroupOf(l, y.nodeOf(id))
}

// distance returns the first level, from the one that a caller wants, at which its group holds an endpoint.
func (y *layer) distance(id plan.CallerID, e topology.EndpointID) topology.Level {
	last := y.lastLevel()
	for l := y.callers[id].wanted; l < last; l++ {
		if y.rule.Contains(y.groupOf(l, id), e) {
			return l
		}
	}
	return last
}

// confine sets how far each caller may go: to upTo, or as far as the strict plan had to send it.
// Where the strict plan ran out of hints at upTo, it also lowers the floor to what the caller got.
func (y *layer) confine(strict plan.Table) {
	for id := range y.callers {
		c := &y.callers[id]
		c.reach = max(y.upTo, c.wanted)
	}
	if y.upTo == y.lastLevel() {
		return
	}
	for e := range strict {
		for _, id := range strict[e].Callers() {
			c := &y.callers[id]
			c.reach = max(c.reach, y.distance(id, topology.EndpointID(e)))
		}
	}
	for id, size := range strict.RouteSizes(len(y.callers)) {
		if c := &y.callers[id]; size > 0 {
			route := &y.fallbacks[c.fallback]
			c.floor = min(c.floor, size)
			c.confined = route.farthest > c.reach || len(route.endpoints) < c.floor
		}
	}
}

// confineToUpTo is confine for the node layer. It returns the strict plan, or nil where upTo confines nobody and that need not be made.
func (y *layer) confineToUpTo() (strict plan.Table) {
	if y.upTo < y.lastLevel() {
		strict = y.strictNodes(y.zoneHints)
	}
	y.confine(strict)
	return strict
}

func (y *layer) isConfined(id plan.CallerID) bool { return y.callers[id].confined }

// widestGroup returns the largest group that a caller may use.
func (y *layer) widestGroup(id plan.CallerID) topology.Group {
	best := y.groupOf(y.callers[id].wanted, id)
	for l := best.Level + 1; l <= y.callers[id].reach; l++ {
		if g := y.groupOf(l, id); len(y.rule.Members(g)) >= len(y.rule.Members(best)) {
			best = g
		}
	}
	return best
}
