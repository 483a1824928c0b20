package plan

import (
	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/topology"
)

// heavyNodes is how many node hints double an endpoint's size.
const heavyNodes = 5

// Coupling returns a function that finds the group whose node hints can change along with an endpoint's:
// the first with more nodes than one endpoint can name. It holds for an endpoint that is not ready too.
// Failing that it finds a group whose hints are heavy, so that its endpoints go in small slices and a change is a small write.
func Coupling(rule *topology.Rule) func(topology.EndpointID) (topology.Group, bool) {
	return func(endpoint topology.EndpointID) (topology.Group, bool) {
		node := rule.Family.Endpoints[endpoint].Node
		if node == topology.NoNode {
			return topology.Group{}, false
		}
		zone := rule.Nodes.Zones().Of(node)
		heavy, found := topology.Group{}, false
		for l := range rule.Levels() {
			group, domains := rule.GroupOf(l, node), rule.Domains(l)
			if group.Domain == topology.NoDomain {
				continue
			}
			if rule.Keys[l] == v1alpha1.AnyKey || zone != topology.NoDomain && domains.OfZone(zone) == group.Domain {
				break // From here on, zone hints do the work.
			}
			switch size := len(domains.Nodes(group.Domain)); {
			case size > MaxHints:
				return group, true
			case size >= heavyNodes:
				heavy, found = group, true
			}
		}
		return heavy, found
	}
}
