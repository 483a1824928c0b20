package plan

import (
	"slices"

	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/topology"
)

var (
	fillerZones = []discoveryv1.ForZone{{Name: v1alpha1.FillerHint}}
	fillerNodes = []discoveryv1.ForNode{{Name: v1alpha1.FillerHint}}
)

// render spells a layout out, with names in order. Where one endpoint has a kind of hint, all get one.
func (l layout) render(rule *topology.Rule) []*discoveryv1.EndpointHints {
	hints := make([]*discoveryv1.EndpointHints, len(rule.Family.Endpoints))
	if slices.ContainsFunc(l.zones, func(r row) bool { return r.used > 0 }) {
		renderZones(l.zones, rule.Nodes.Zones(), hints)
	}
	if count := l.nodes.count(); count > 0 {
		renderNodes(l.nodes, count, rule.Nodes, hints)
	}
	return hints
}

// renderZones gives endpoints that name the same zones the same object.
func renderZones(zones table, names *topology.Domains, hints []*discoveryv1.EndpointHints) {
	several := map[row]*discoveryv1.EndpointHints{}
	single := make([]*discoveryv1.EndpointHints, names.Len())
	for e := range zones {
		if zones[e].used == 1 && single[zones[e].clients[0]] != nil {
			hints[e] = single[zones[e].clients[0]]
			continue
		}
		key := zones[e]
		key.sort()
		if hints[e] = several[key]; hints[e] != nil {
			continue
		}
		hints[e] = &discoveryv1.EndpointHints{ForZones: make([]discoveryv1.ForZone, key.used)}
		if key.used == 0 {
			hints[e].ForZones = fillerZones
		}
		for i, zone := range key.names() {
			hints[e].ForZones[int(key.used)-1-i].Name = names.Name(topology.Domain(zone))
		}
		several[key] = hints[e]
		if key.used == 1 {
			single[key.clients[0]] = hints[e]
		}
	}
}

func renderNodes(nodes table, count int, names *topology.Index, hints []*discoveryv1.EndpointHints) {
	own := make([]discoveryv1.EndpointHints, len(hints))
	forNodes := make([]discoveryv1.ForNode, count)
	for e := range nodes {
		if hints[e] != nil {
			own[e].ForZones = hints[e].ForZones
		}
		hints[e] = &own[e]
		used := nodes[e].used
		if used == 0 {
			own[e].ForNodes = fillerNodes
			continue
		}
		named := forNodes[:used:used]
		own[e].ForNodes, forNodes = named, forNodes[used:]
		nodes[e].sort()
		for i, node := range nodes[e].names() {
			named[len(named)-1-i].Name = names.Name(topology.NodeID(node))
		}
	}
}
