package plan

import "toporoute.io/toporoute/internal/topology"

// AvoidDrained names the callers that the tables leave out, as far as there is room. A proxy would give those every ready endpoint,
// drained ones too. It returns its arguments if the family has none.
func AvoidDrained(rule *topology.Rule, options Options, zones, nodes Table) (Table, Table) {
	if !rule.Family.HasDrained() {
		return zones, nodes
	}
	all := topology.Group{Level: rule.Levels() - 1} // A list that is planned ends in "*".
	rule = rule.WithMinimum(0, 0)                   // A short route is better than a drained one.
	name := func(hints Table, requests []Request) Table {
		if len(requests) == 0 {
			return hints
		}
		named := NewTable(rule)
		copy(named, hints)
		Allocate(rule, named, requests)
		return named
	}

	var requests []Request
	for i, size := range zones.RouteSizes(rule.Nodes.Zones().Len()) {
		if zone := topology.Domain(i); size == 0 {
			requests = append(requests, Request{CallerID(zone), all, int32(len(rule.Nodes.Zones().Nodes(zone))), ZoneHash(rule.Nodes, zone)})
		}
	}
	if zones = name(zones, requests); !options.NodeHints {
		return zones, nodes
	}

	requests, zoneSizes := nil, zones.RouteSizes(rule.Nodes.Zones().Len())
	for i, size := range nodes.RouteSizes(rule.Nodes.Len()) {
		if zone := rule.Nodes.Zones().Of(topology.NodeID(i)); size == 0 && (zone == topology.NoDomain || zoneSizes[zone] == 0) {
			requests = append(requests, Request{CallerID(i), all, 1, rule.Nodes.Nodes()[i].Hash})
		}
	}
	return zones, name(nodes, requests)
}
