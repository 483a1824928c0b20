package plan

import (
	"github.com/cespare/xxhash/v2"

	"toporoute.io/toporoute/internal/topology"
)

// stage is the choice of one kind of hint: which endpoints name each zone, or each node.
type stage struct {
	*problem
	ofZones bool
	senders []sender
	// defaults holds the routes of senders that no hint names. The first is every ready endpoint.
	defaults []defaultRoute
	// unnameable is the demand that this kind of hint cannot steer: that of nodes with no zone.
	unnameable int64
	// crowded is whether there are far more senders than hints to name them.
	crowded bool
	bound   *locality
}

// sender is a zone or a node, by clientID.
type sender struct {
	weight int64
	hash   uint64
	// fallback is the position of its route in defaults.
	fallback int32
	// first is the level of the group that it wants, and reach the last that it may use.
	first, reach topology.Level
	// confined means that its default route passes reach, so it has to be named.
	confined bool
}

type defaultRoute struct {
	endpoints []topology.EndpointID
	// counts holds how many of them match a zone first at each level. nearest and farthest are the ends of that.
	counts            locality
	nearest, farthest topology.Level
}

func (p *problem) zoneStage() *stage {
	zones := p.rule.Nodes.Zones()
	s := &stage{problem: p, ofZones: true, senders: make([]sender, zones.Len()), defaults: []defaultRoute{p.everywhere()}, unnameable: p.total}
	for zone := range topology.Domain(zones.Len()) {
		c := &s.senders[zone]
		for _, node := range zones.Nodes(zone) {
			c.weight += p.demand[node]
		}
		group, found := p.rule.WantedByZone(zone, 0)
		c.hash, c.first = xxhash.Sum64String(zones.Name(zone)), p.levelOf(group, found)
		s.unnameable -= c.weight
	}
	return s
}

func (p *problem) nodeStage(zones *stage, hints table) *stage {
	s := &stage{problem: p, senders: make([]sender, len(p.demand)), defaults: []defaultRoute{p.everywhere()}}
	fallbacks := make([]int32, len(zones.senders))
	routes := hints.routes(len(zones.senders))
	for zone := range zones.senders {
		if route := routes[zone]; len(route) > 0 {
			fallbacks[zone] = int32(len(s.defaults))
			s.defaults = append(s.defaults, zones.describe(clientID(zone), route))
		}
	}
	nodes := p.rule.Nodes.Nodes()
	for id := range s.senders {
		c := &s.senders[id]
		c.weight, c.hash, c.first = p.demand[id], nodes[id].Hash, p.levelOf(p.rule.Wanted(topology.NodeID(id), 0))
		if zone := p.rule.Nodes.Zones().Of(topology.NodeID(id)); zone != topology.NoDomain {
			c.fallback = fallbacks[zone]
		}
	}
	return s
}

// leavesNodesWanting reports whether some node needs a hint of its own whatever the load: it matches an earlier key
// than its zone does, or the cap sent its zone too far.
func (s *stage) leavesNodesWanting(zoneHints table) bool {
	last, sizes := s.rule.Levels()-1, s.sizes(zoneHints)
	for node := range topology.NodeID(len(s.demand)) {
		served := last
		if zone := s.rule.Nodes.Zones().Of(node); zone != topology.NoDomain && sizes[zone] > 0 {
			c := &s.senders[zone]
			if served = c.first; c.reach > max(s.upTo, c.first) {
				served = c.reach
			}
		}
		if s.levelOf(s.rule.Wanted(node, 0)) < served {
			return true
		}
	}
	return false
}

func (p *problem) levelOf(group topology.Group, found bool) topology.Level {
	if !found {
		return p.rule.Levels() - 1
	}
	return group.Level
}

func (p *problem) everywhere() defaultRoute {
	last := p.rule.Levels() - 1
	route := defaultRoute{endpoints: p.ready, nearest: last, farthest: last}
	route.counts[last] = int64(len(p.ready))
	return route
}

func (s *stage) describe(id clientID, endpoints []topology.EndpointID) defaultRoute {
	route := defaultRoute{endpoints: endpoints, nearest: s.rule.Levels()}
	for _, e := range endpoints {
		l := s.distance(id, e)
		route.counts[l]++
		route.nearest, route.farthest = min(route.nearest, l), max(route.farthest, l)
	}
	return route
}

// valueOf returns a sender's value at a level. A zone has one only where all its nodes agree.
func (s *stage) valueOf(l topology.Level, id clientID) topology.Domain {
	if s.ofZones {
		return s.rule.Domains(l).OfZone(topology.Domain(id))
	}
	return s.rule.Domains(l).Of(topology.NodeID(id))
}

func (s *stage) groupOf(l topology.Level, id clientID) topology.Group {
	return topology.Group{Level: l, Domain: s.valueOf(l, id)}
}

// distance returns the first level, from the one that a sender wants, at which it matches a ready endpoint.
func (s *stage) distance(id clientID, e topology.EndpointID) topology.Level {
	last := s.rule.Levels() - 1
	for l := s.senders[id].first; l < last; l++ {
		if value := s.rule.DomainOf(l, e); value != topology.NoDomain && value == s.valueOf(l, id) {
			return l
		}
	}
	return last
}

// confine sets how far each sender may go: to upTo, or as far as the strict plan had to send it.
func (s *stage) confine(strict table) {
	for id := range s.senders {
		c := &s.senders[id]
		c.reach = max(s.upTo, c.first)
	}
	if s.upTo == s.rule.Levels()-1 {
		return
	}
	for e := range strict {
		for _, id := range strict[e].names() {
			c := &s.senders[id]
			c.reach = max(c.reach, s.distance(id, topology.EndpointID(e)))
		}
	}
	for id, size := range s.sizes(strict) {
		c := &s.senders[id]
		c.confined = size > 0 && s.defaults[c.fallback].farthest > c.reach
	}
}

// widest returns the largest group that a sender may use.
func (s *stage) widest(id clientID) topology.Group {
	best := s.groupOf(s.senders[id].first, id)
	for l := best.Level + 1; l <= s.senders[id].reach; l++ {
		if g := s.groupOf(l, id); len(s.rule.Members(g)) >= len(s.rule.Members(best)) {
			best = g
		}
	}
	return best
}

// sizes counts the endpoints that name each sender.
func (s *stage) sizes(hints table) []int32 {
	sizes := make([]int32, len(s.senders))
	for e := range hints {
		for _, id := range hints[e].names() {
			sizes[id]++
		}
	}
	return sizes
}
