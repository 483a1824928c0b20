package plan

import (
	"github.com/cespare/xxhash/v2"

	"toporoute.io/toporoute/internal/topology"
)

// client is a zone or a node that asks for the endpoints of a group.
type client struct {
	id    clientID
	group topology.Group
	// weight decides who is widened last: the number of nodes that the client stands for.
	weight int32
	hash   uint64
}

// requests is the clients that hints could help.
type requests struct {
	// needed would leave their group without a hint.
	needed []client
	// optional stay inside their group without one, so they are named on all of it or not at all.
	optional []client
}

// planZones gives each zone the answer of the keys that all its nodes share.
func planZones(rule *topology.Rule) table {
	zones := rule.Nodes.Zones()
	ask := func(into *requests, c client, from topology.Level) {
		var found bool
		if c.group, found = rule.WantedByZone(topology.Domain(c.id), from); !found {
			return
		}
		if len(rule.Members(c.group)) == len(rule.Eligible()) {
			// kube-proxy sends an unnamed zone everywhere by itself, but some ingresses must be told.
			into.optional = append(into.optional, c)
		} else {
			into.needed = append(into.needed, c)
		}
	}
	var first requests
	for zone := range topology.Domain(zones.Len()) {
		ask(&first, client{id: clientID(zone), weight: int32(len(zones.Nodes(zone))), hash: xxhash.Sum64String(zones.Name(zone))}, 0)
	}
	return serve(rule, first, ask)
}

// planNodes names the nodes whose answer differs from their zone's.
func planNodes(rule *topology.Rule, fallback *zoneRoutes) table {
	ask := func(into *requests, c client, from topology.Level) {
		node := topology.NodeID(c.id)
		var found bool
		if c.group, found = rule.Wanted(node, from); !found {
			return
		}
		switch relation := fallback.relate(rule.Nodes.Zones().Of(node), c.group); {
		case relation == strays:
			into.needed = append(into.needed, c)
		case relation == inside && from == 0:
			into.optional = append(into.optional, c)
		}
	}
	var first requests
	settled := fallback.settledZones()
	for id := range rule.Nodes.Nodes() {
		if zone := rule.Nodes.Zones().Of(topology.NodeID(id)); zone != topology.NoDomain && settled[zone] {
			continue
		}
		if first.needed == nil {
			first.needed = scratchClients.borrow(rule.Nodes.Len())[:0]
		}
		ask(&first, client{id: clientID(id), weight: 1, hash: rule.Nodes.Nodes()[id].Hash}, 0)
	}
	defer scratchClients.giveBack(first.needed)
	return serve(rule, first, ask)
}

// serve hands out hints. A client that gets none asks again for its next key, from what is left.
func serve(rule *topology.Rule, pending requests, ask func(*requests, client, topology.Level)) table {
	if len(pending.needed) == 0 && len(pending.optional) == 0 {
		return nil
	}
	hints := table(scratchRows.borrow(len(rule.Family.Endpoints)))
	for len(pending.needed) > 0 {
		claims := claimsOf(rule, pending.needed)
		widened := allocate(rule, hints, claims)
		scratchClaims.giveBack(claims)
		pending.needed = nil
		for _, c := range widened {
			ask(&pending, c, c.group.Level+1)
		}
	}
	for _, claim := range claimsOf(rule, pending.optional) {
		room := len(claim.clients)
		for _, e := range claim.endpoints {
			room = min(room, int(hints[e].free()))
		}
		claim.keep(room)
		claim.nameOnAll(hints)
	}
	return hints
}
