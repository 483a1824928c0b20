package plan

import (
	"slices"

	"toporoute.io/toporoute/internal/topology"
)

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
	rule  *topology.Rule
	zones table

	// sizes counts the endpoints that name each zone. routes lists them, for the few plans that need it.
	sizes  []int32
	routes *topology.Buckets[topology.EndpointID]
	known  *topology.ZoneMemo[topology.Group, relation]
}

func newZoneRoutes(rule *topology.Rule, zones table) *zoneRoutes {
	return &zoneRoutes{
		rule: rule, zones: zones, sizes: zones.sizes(rule.Nodes.Zones().Len()), known: topology.NewZoneMemo[topology.Group, relation](rule.Nodes),
	}
}

// settledZones marks the zones that need no node hints: their nodes share every key that matters, and the zone's hints are exact.
func (z *zoneRoutes) settledZones() []bool {
	settled := make([]bool, z.rule.Nodes.Zones().Len())
	for zone := range topology.Value(len(settled)) {
		group, alike := z.rule.WantedByZone(zone, 0)
		for l := range group.Level {
			alike = alike && z.rule.Column(l).SharedIn(zone) != topology.NoValue
		}
		// Under a minimum, a node may pass this group over for a later one that the zone does not share.
		alike = alike && z.rule.IsEnough(group)
		settled[zone] = alike && z.relate(zone, group) == equal
	}
	return settled
}

func (z *zoneRoutes) relate(zone topology.Value, group topology.Group) relation {
	wanted, size := len(z.rule.Members(group)), 0
	if zone != topology.NoValue {
		size = int(z.sizes[zone])
	}
	if size == 0 && wanted == z.rule.ReadyEndpoints() {
		return equal // An unnamed zone uses every ready endpoint.
	}
	if size == 0 || size > wanted {
		return strays
	}
	return z.known.Get(zone, group, func() relation { return z.compareMembers(zone, group) })
}

// compareMembers is for a zone that is named on no more endpoints than the group has.
func (z *zoneRoutes) compareMembers(zone topology.Value, group topology.Group) relation {
	if members := z.rule.Members(group); len(members) == int(z.sizes[zone]) {
		if slices.ContainsFunc(members, func(e topology.EndpointID) bool { return !z.zones[e].has(clientID(zone)) }) {
			return strays
		}
		return equal
	}
	if z.routes == nil {
		z.routes = new(z.zones.routes(len(z.sizes)))
	}
	if z.rule.Covers(group, z.routes.At(int(zone))) {
		return inside
	}
	return strays
}
