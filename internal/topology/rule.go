package topology

import (
	"cmp"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/internal/topology/listkey"
)

// Level is a key's position in a list.
type Level int32

// Group is the eligible endpoints in one domain of one key.
type Group struct {
	Level  Level
	Domain Domain
}

// Rule applies a key list to one family: a node wants the first of its groups that is not empty.
//
// Every list of endpoints that it returns is in the order of their hashes, which owes nothing to the input's.
// Callers must not change those lists.
type Rule struct {
	Nodes  *Index
	Keys   []string
	Family *Family

	eligible []EndpointID
	levels   []level
	classes  func() *Classes
	// A group of fewer than minimum endpoints is passed over for a later one, as far as upTo.
	minimum int
	upTo    Level
}

// level is the endpoints under one key.
type level struct {
	domains *Domains
	// domainOf is by EndpointID, and members by Domain.
	domainOf []Domain
	members  [][]EndpointID
}

// NewRule groups a family's eligible endpoints under each key. It costs one sort, and a pass for each key.
func NewRule(nodes *Index, keys []string, family *Family) *Rule {
	r := &Rule{Nodes: nodes, Keys: keys, Family: family, eligible: inHashOrder(family.Endpoints, (*Endpoint).Eligible)}
	for _, key := range keys {
		domains := nodes.Domains(key)
		l := level{domains, slices.Repeat([]Domain{NoDomain}, len(family.Endpoints)), make([][]EndpointID, domains.Len())}
		for _, e := range r.eligible {
			if domain := nodes.locate(&family.Endpoints[e], key, domains); domain != NoDomain {
				l.domainOf[e], l.members[domain] = domain, append(l.members[domain], e)
			}
		}
		r.levels = append(r.levels, l)
	}
	r.classes = sync.OnceValue(r.classify)
	return r
}

func inHashOrder(endpoints []Endpoint, keep func(*Endpoint) bool) []EndpointID {
	ids := make([]EndpointID, 0, len(endpoints))
	for i := range endpoints {
		if keep(&endpoints[i]) {
			ids = append(ids, EndpointID(i))
		}
	}
	slices.SortFunc(ids, func(a, b EndpointID) int {
		if order := cmp.Compare(endpoints[a].Hash, endpoints[b].Hash); order != 0 {
			return order
		}
		return cmp.Compare(endpoints[a].Name(), endpoints[b].Name())
	})
	return ids
}

// locate returns an endpoint's domain under a key. One whose node is unknown may still state its own zone.
func (x *Index) locate(e *Endpoint, key string, domains *Domains) Domain {
	if e.Node != NoNode && !listkey.IsNamed(key) {
		return domains.Of(e.Node)
	}
	switch node := x.node(e.Source.NodeName); {
	case node != nil:
		return domains.Find(listkey.EndpointValue(key, node.Labels))
	case e.Source.Zone != nil:
		return domains.Find(listkey.EndpointValue(key, map[string]string{corev1.LabelTopologyZone: *e.Source.Zone}))
	default:
		return domains.Find(listkey.EndpointValue(key, nil))
	}
}

// WithMinimum returns a rule that passes over groups of fewer than minimum endpoints, but never goes past upTo to do so.
func (r *Rule) WithMinimum(minimum int, upTo Level) *Rule {
	relaxed := *r
	relaxed.minimum, relaxed.upTo = minimum, upTo
	return &relaxed
}

// Levels counts the keys.
func (r *Rule) Levels() Level { return Level(len(r.levels)) }

// Eligible lists the endpoints that the rule chooses among, which are the ready ones that no drain takes. No other is in any group.
func (r *Rule) Eligible() []EndpointID { return r.eligible }

// Domains returns the domains of the key at a level.
func (r *Rule) Domains(l Level) *Domains { return r.levels[l].domains }

// DomainOf returns an endpoint's domain at a level: NoDomain if it has none or is not eligible.
func (r *Rule) DomainOf(l Level, endpoint EndpointID) Domain { return r.levels[l].domainOf[endpoint] }

// GroupOf returns a node's group at a level, which may be empty. NoNode stands for a node with no labels.
func (r *Rule) GroupOf(l Level, node NodeID) Group {
	domains := r.levels[l].domains
	if node == NoNode {
		return Group{l, domains.Find(listkey.CallerValue(r.Keys[l], nil))}
	}
	return Group{l, domains.Of(node)}
}

// GroupOfZone returns the group that all of a zone's nodes have at a level. It is empty if they differ.
func (r *Rule) GroupOfZone(l Level, zone Domain) Group {
	return Group{l, r.levels[l].domains.OfZone(zone)}
}

// Members lists a group's endpoints.
func (r *Rule) Members(g Group) []EndpointID {
	if g.Domain == NoDomain {
		return nil
	}
	return r.levels[g.Level].members[g.Domain]
}

// Contains reports whether an endpoint is in a group.
func (r *Rule) Contains(g Group, endpoint EndpointID) bool {
	return g.Domain != NoDomain && r.DomainOf(g.Level, endpoint) == g.Domain
}

// ContainsAll reports whether every one of some eligible endpoints is in a group.
func (r *Rule) ContainsAll(g Group, endpoints []EndpointID) bool {
	size := len(r.Members(g))
	if len(endpoints) > size {
		return false
	}
	return size == len(r.eligible) || !slices.ContainsFunc(endpoints, func(e EndpointID) bool { return !r.Contains(g, e) })
}

// MeetsMinimum reports whether a group has as many endpoints as WithMinimum asked for.
func (r *Rule) MeetsMinimum(g Group) bool { return len(r.Members(g)) >= r.minimum }

// Floor is the fewest endpoints that a caller who wants a group should have: the minimum, or all of a smaller group.
func (r *Rule) Floor(g Group) int { return max(1, min(r.minimum, len(r.Members(g)))) }

// MayPassOver reports whether the minimum may send a group's callers on to a later key.
func (r *Rule) MayPassOver(g Group) bool { return r.minimum > 1 && g.Level < r.upTo }

// Wanted returns the first group that a node matches, starting at level from. If there is none, it returns an empty one and false.
func (r *Rule) Wanted(node NodeID, from Level) (Group, bool) {
	return r.first(from, func(l Level) Group { return r.GroupOf(l, node) })
}

// WantAlike reports whether all nodes want the same group, as under a named key. Where calls come from then makes no difference.
func (r *Rule) WantAlike() bool {
	first, _ := r.Wanted(0, 0)
	return !slices.ContainsFunc(r.Classes().All, func(class Class) bool {
		group, _ := r.Wanted(class.Node, 0)
		return group != first
	})
}

// WantedByZone is Wanted for a whole zone, using only the keys whose value all its nodes share.
func (r *Rule) WantedByZone(zone Domain, from Level) (Group, bool) {
	return r.first(from, func(l Level) Group { return r.GroupOfZone(l, zone) })
}

// first settles for the last group that was too small, rather than let the minimum push a caller past upTo.
func (r *Rule) first(from Level, groupAt func(Level) Group) (best Group, found bool) {
	best.Domain = NoDomain
	for l := from; l < r.Levels() && (!found || l <= r.upTo); l++ {
		if g := groupAt(l); len(r.Members(g)) > 0 {
			if best, found = g, true; r.MeetsMinimum(g) {
				break
			}
		}
	}
	return best, found
}

// Distance returns the first level at which a node's group holds an endpoint, or Levels if none does.
func (r *Rule) Distance(node NodeID, endpoint EndpointID) Level {
	for l := range r.Levels() {
		if r.Contains(r.GroupOf(l, node), endpoint) {
			return l
		}
	}
	return r.Levels()
}
