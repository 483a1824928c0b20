package topology

import (
	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/api/v1alpha1"
)

// Level is a key's position in a list.
type Level int32

// Group is the ready endpoints that share one value of one key.
type Group struct {
	Level Level
	Value Value
}

// Rule applies a key list to one family: a node wants the first of its groups that is not empty.
type Rule struct {
	Nodes  *Index
	Keys   []string
	Family *Family

	levels []level
	ready  []EndpointID
	// A group of fewer than minimum endpoints is passed over for a later one, as far as upTo.
	minimum int
	upTo    Level
}

type level struct {
	column *Column
	// values holds each endpoint's value, and NoValue for one that is not ready.
	values  []Value
	members Buckets[EndpointID]
}

// NewRule groups a family's ready endpoints under each key, in time linear in nodes plus endpoints.
func NewRule(nodes *Index, keys []string, family *Family) *Rule {
	everything, placed := wholeFamily(family.Endpoints)
	r := &Rule{Nodes: nodes, Keys: keys, Family: family, levels: make([]level, len(keys)), ready: everything.members.At(0)}
	for l, key := range keys {
		column := nodes.Column(key)
		if key == v1alpha1.AnyKey || placed && column.isUniform() {
			r.levels[l] = level{column: column, values: everything.values, members: everything.members}
			continue
		}
		values := endpointValues(column, key, family.Endpoints)
		r.levels[l] = level{column: column, values: values, members: bucketByValue[EndpointID](values, column.Len())}
	}
	return r
}

// wholeFamily puts every ready endpoint in one group, and reports whether each is on a known node.
func wholeFamily(endpoints []Endpoint) (everything level, placed bool) {
	values, ready, placed := make([]Value, len(endpoints)), make([]EndpointID, 0, len(endpoints)), true
	for i := range endpoints {
		if endpoints[i].Ready {
			ready, placed = append(ready, EndpointID(i)), placed && endpoints[i].Node != NoNode
		} else {
			values[i] = NoValue
		}
	}
	return level{values: values, members: Buckets[EndpointID]{ends: []int32{0, int32(len(ready))}, items: ready}}, placed
}

func endpointValues(column *Column, key string, endpoints []Endpoint) []Value {
	values := make([]Value, len(endpoints))
	for i := range endpoints {
		switch e := &endpoints[i]; {
		case !e.Ready:
			values[i] = NoValue
		case e.Node != NoNode:
			values[i] = column.Of(e.Node)
		case key == corev1.LabelTopologyZone && e.Source.Zone != nil:
			values[i] = column.Find(*e.Source.Zone)
		default:
			values[i] = NoValue
		}
	}
	return values
}

// WithMinimum returns a rule that passes over groups of fewer than minimum endpoints, but never goes past upTo to do so.
func (r *Rule) WithMinimum(minimum int, upTo Level) *Rule {
	relaxed := *r
	relaxed.minimum, relaxed.upTo = minimum, upTo
	return &relaxed
}

// Levels counts the keys.
func (r *Rule) Levels() Level { return Level(len(r.levels)) }

// Ready lists the ready endpoints in input order. Callers must not change it.
func (r *Rule) Ready() []EndpointID { return r.ready }

// ReadyEndpoints counts the ready endpoints.
func (r *Rule) ReadyEndpoints() int { return len(r.ready) }

// Column returns the nodes' values at a level.
func (r *Rule) Column(l Level) *Column { return r.levels[l].column }

// ValueOf returns an endpoint's value at a level: NoValue if it has none or is not ready.
func (r *Rule) ValueOf(l Level, endpoint EndpointID) Value { return r.levels[l].values[endpoint] }

// GroupOf returns a node's group at a level, which may be empty.
func (r *Rule) GroupOf(l Level, node NodeID) Group { return Group{l, r.levels[l].column.Of(node)} }

// Members lists a group's endpoints in input order. Callers must not change it.
func (r *Rule) Members(g Group) []EndpointID {
	if g.Value == NoValue {
		return nil
	}
	return r.levels[g.Level].members.At(int(g.Value))
}

// MembersByHash returns every group of a level, by Value, each in the order of Family.ByHash.
func (r *Rule) MembersByHash(l Level) *Buckets[EndpointID] {
	return reorder(&r.levels[l].members, r.levels[l].values, r.Family.ByHash())
}

// Covers reports whether every one of endpoints is in g.
func (r *Rule) Covers(g Group, endpoints []EndpointID) bool {
	switch size := len(r.Members(g)); {
	case len(endpoints) > size:
		return false
	case size == len(r.ready):
		return true
	}
	for _, e := range endpoints {
		if r.ValueOf(g.Level, e) != g.Value {
			return false
		}
	}
	return true
}

// IsEnough reports whether a group has as many endpoints as the minimum asks for.
func (r *Rule) IsEnough(g Group) bool { return len(r.Members(g)) >= r.minimum }

// Wanted returns the first group that a node matches, starting at level from. It is false if there is none.
func (r *Rule) Wanted(node NodeID, from Level) (Group, bool) { return r.first(node, NoValue, from) }

// WantedByZone is Wanted for a whole zone, using only the keys whose value all its nodes share.
func (r *Rule) WantedByZone(zone Value, from Level) (Group, bool) { return r.first(NoNode, zone, from) }

// first serves a node, or else a zone. It settles for the last group that was too small,
// rather than let the minimum push a client past upTo.
func (r *Rule) first(node NodeID, zone Value, from Level) (best Group, found bool) {
	for l := from; l < r.Levels() && (!found || l <= r.upTo); l++ {
		g := Group{Level: l}
		if column := r.levels[l].column; node != NoNode {
			g.Value = column.Of(node)
		} else {
			g.Value = column.SharedIn(zone)
		}
		if size := len(r.Members(g)); size > 0 {
			if best, found = g, true; size >= r.minimum {
				break
			}
		}
	}
	return best, found
}

// Distance returns the first level, starting at from, at which a node and a ready endpoint match, or Levels.
func (r *Rule) Distance(node NodeID, endpoint EndpointID, from Level) Level {
	for l := from; l < r.Levels(); l++ {
		if value := r.ValueOf(l, endpoint); value != NoValue && value == r.levels[l].column.Of(node) {
			return l
		}
	}
	return r.Levels()
}
