package plan

import "toporoute.io/toporoute/internal/topology"

// relation compares the endpoints that zone hints give a node with a group.
type relation uint8

const (
	equal relation = iota
	// inside is some of the group, and nothing else.
	inside
	// strays has an endpoint outside the group.
	strays
)

// zoneRoutes says what a node gets when no node hint names it.
type zoneRoutes struct {
	rule *topology.Rule
	// named lists the endpoints that name a zone.
	named func(topology.Domain) []topology.EndpointID
	known map[[3]int32]relation
}

func newZoneRoutes(rule *topology.Rule, named func(topology.Domain) []topology.EndpointID) *zoneRoutes {
	return &zoneRoutes{rule: rule, named: named, known: map[[3]int32]relation{}}
}

// routesOf reads any zone hints.
func routesOf(rule *topology.Rule, zones table) *zoneRoutes {
	routes := zones.routes(rule.Nodes.Zones().Len())
	return newZoneRoutes(rule, func(zone topology.Domain) []topology.EndpointID { return routes[zone] })
}

// routesOfStrict is routesOf for planZones' hints. While the zones fit the cap, each has what it wants, so it reads none.
func routesOfStrict(rule *topology.Rule, zones table) *zoneRoutes {
	if rule.Nodes.Zones().Len() > MaxHints {
		return routesOf(rule, zones)
	}
	var wanted [MaxHints][]topology.EndpointID
	for zone := range topology.Domain(rule.Nodes.Zones().Len()) {
		if group, found := rule.WantedByZone(zone, 0); found {
			wanted[zone] = rule.Members(group)
		}
	}
	return newZoneRoutes(rule, func(zone topology.Domain) []topology.EndpointID { return wanted[zone] })
}

// settledZones marks the zones that need no node hints: their nodes share every key that matters, and the zone's hints are exact.
func (z *zoneRoutes) settledZones() []bool {
	settled := make([]bool, z.rule.Nodes.Zones().Len())
	for zone := range topology.Domain(len(settled)) {
		group, alike := z.rule.WantedByZone(zone, 0)
		for l := range group.Level {
			alike = alike && z.rule.Domains(l).OfZone(zone) != topology.NoDomain
		}
		// Under a minimum, a node may pass this group over for a later one that the zone does not share.
		alike = alike && z.rule.MeetsMinimum(group)
		settled[zone] = alike && z.relate(zone, group) == equal
	}
	return settled
}

func (z *zoneRoutes) relate(zone topology.Domain, group topology.Group) relation {
	var route []topology.EndpointID
	if zone != topology.NoDomain {
		route = z.named(zone)
	}
	wanted := len(z.rule.Members(group))
	if len(route) == 0 && wanted == len(z.rule.Eligible()) {
		return equal // An unnamed zone uses every ready endpoint.
	}
	if len(route) == 0 || len(route) > wanted {
		return strays
	}
	key := [3]int32{int32(zone), int32(group.Level), int32(group.Domain)}
	if known, ok := z.known[key]; ok {
		return known
	}
	z.known[key] = func() relation {
		switch {
		case !z.rule.ContainsAll(group, route):
			return strays
		case len(route) < wanted:
			return inside
		}
		return equal
	}()
	return z.known[key]
}
