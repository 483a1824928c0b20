package plan

import (
	"github.com/cespare/xxhash/v2"

	"toporoute.io/toporoute/internal/topology"
)

// Request is a caller that asks to be named on the endpoints of a group.
type Request struct {
	Caller CallerID
	Group  topology.Group
	// Weight is the number of nodes that the caller stands for. Where hints run out, the lightest is refused first.
	Weight int32
	// Hash is a stable hash of the caller's name.
	Hash uint64
}

// need says what a hint would do for a caller.
type need uint8

const (
	// unneeded means that the caller is not to be named.
	unneeded need = iota
	// optional means that it stays inside its group without a hint, so it is named on all of the group or not at all.
	optional
	// required means that it would leave its group without a hint.
	required
)

// wantFunc returns the group that a caller wants, from a level on, and whether it takes a hint to get that.
type wantFunc func(caller CallerID, from topology.Level) (topology.Group, need)

// ZoneHash is the stable hash of a zone's name.
func ZoneHash(nodes *topology.Index, zone topology.Domain) uint64 {
	return xxhash.Sum64String(nodes.Zones().Name(zone))
}

// Zones gives each zone the answer of the keys that all its nodes share. It returns nil if no zone asks for a hint.
func Zones(rule *topology.Rule) Table {
	zones := rule.Nodes.Zones()
	requests := make([]Request, zones.Len())
	for zone := range topology.Domain(zones.Len()) {
		requests[zone] = Request{Caller: CallerID(zone), Weight: int32(len(zones.Nodes(zone))), Hash: ZoneHash(rule.Nodes, zone)}
	}
	return serve(rule, requests, func(zone CallerID, from topology.Level) (topology.Group, need) {
		switch group, found := rule.WantedByZone(topology.Domain(zone), from); {
		case !found:
			return group, unneeded
		case len(rule.Members(group)) == len(rule.Eligible()):
			return group, optional // kube-proxy sends an unnamed zone everywhere by itself, but some ingresses must be told.
		default:
			return group, required
		}
	})
}

// Nodes names the nodes whose answer differs from the one that zone hints give them. It returns nil if there are none.
func Nodes(rule *topology.Rule, zones Table) Table {
	classes, fallback := rule.Classes(), newZoneRoutes(rule, zones)
	// A class's nodes ask the same thing in each round, so its last answer is kept.
	answers, count := make([]answer, len(classes.All)), 0
	for i, class := range classes.All {
		if answers[i] = fallback.answer(class.Node, 0); answers[i].need != unneeded {
			count += class.Size
		}
	}
	requests := make([]Request, 0, count)
	for node := topology.NodeID(0); len(requests) < count; node++ {
		if answers[classes.Of(node)].need != unneeded {
			requests = append(requests, Request{Caller: CallerID(node), Weight: 1, Hash: rule.Nodes.Nodes()[node].Hash})
		}
	}
	return serve(rule, requests, func(node CallerID, from topology.Level) (topology.Group, need) {
		last := &answers[classes.Of(topology.NodeID(node))]
		if last.from != from {
			*last = fallback.answer(topology.NodeID(node), from)
		}
		return last.group, last.need
	})
}

// NodesAmong is Nodes as if only some nodes made calls. The table names each by its position among them.
func NodesAmong(rule *topology.Rule, zones Table, nodes []topology.NodeID) Table {
	fallback, requests := newZoneRoutes(rule, zones), make([]Request, len(nodes))
	for i, node := range nodes {
		requests[i] = Request{Caller: CallerID(i), Weight: 1, Hash: rule.Nodes.Nodes()[node].Hash}
	}
	return serve(rule, requests, func(i CallerID, from topology.Level) (topology.Group, need) {
		a := fallback.answer(nodes[i], from)
		return a.group, a.need
	})
}

// serve allocates the required hints in rounds: a caller that is refused asks again for its next key, from the hints
// that are left. There is at most one round for each key. Optional hints come last. It overwrites callers.
func serve(rule *topology.Rule, callers []Request, want wantFunc) Table {
	pending := callers[:0] // In each round it grows no faster than the last list is read.
	var deferred []Request
	ask := func(r Request, from topology.Level) {
		var n need
		switch r.Group, n = want(r.Caller, from); n {
		case required:
			pending = append(pending, r)
		case optional:
			deferred = append(deferred, r)
		case unneeded:
		}
	}
	for _, r := range callers {
		ask(r, 0)
	}
	if len(pending) == 0 && len(deferred) == 0 {
		return nil
	}
	hints := NewTable(rule)
	for len(pending) > 0 {
		refused := Allocate(rule, hints, pending)
		pending = refused[:0]
		for _, r := range refused {
			ask(r, r.Group.Level+1)
		}
	}
	for _, c := range claimsOf(rule, deferred) {
		c.truncate(hints.FreeOnAll(c.endpoints))
		c.nameOnAll(hints)
	}
	return hints
}
