package topology

import (
	"cmp"
	"slices"
	"sort"

	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/util/sets"
)

// Dividing a Service among the domains of a key.
//
// Input: its slices, and a list that starts at that key. Output: for each domain, the endpoints that its nodes may use.
// Cost: a Rule for each port, and then for each domain a pass over its nodes and over what it gets. Size needs only the first pass.

// Division gives each domain of a list's first key its part of a Service.
type Division struct {
	ports []dividedPort
	// templates has one empty slice for each address type and set of ports, so that a part is in as few slices as can be.
	templates map[*discoveryv1.EndpointSlice]*discoveryv1.EndpointSlice
}

// dividedPort is a family, or one port of it. A proxy chooses for each apart, so each must have endpoints in every part.
type dividedPort struct {
	rule *Rule
	// undrained is the rule with no drain, or nil if that is the same.
	undrained *Rule
	unready   map[Group][]EndpointID
	// duplicates is by the endpoint whose address they repeat.
	duplicates map[EndpointID][]*Endpoint
	// sizes remembers what Size has added up.
	sizes map[chosen]int
}

// chosen is a group that a domain gets: the ready endpoints that a rule has in it, and all its others.
type chosen struct {
	rule *Rule
	Group
}

// Bound cuts down what a domain gets. The zero Bound cuts nothing.
type Bound struct {
	// Size is the most, in the unit of SizeOf, if Cuts is set.
	Size int
	Cuts bool
	// SparesOwn leaves the endpoints in the domain itself uncut and uncounted.
	SparesOwn bool
	// Start is the hash from which endpoints are taken, so that domains get different ones, and keep them as others come and go.
	Start uint64
}

// SizeOf is a slice's endpoints times its ports.
func SizeOf(slice *discoveryv1.EndpointSlice) (size int) {
	for i := range slice.Endpoints {
		size += weightOf(&slice.Endpoints[i])
	}
	return size * max(1, len(slice.Ports))
}

// weightOf is 1 for any endpoint that Kubernetes writes. One by hand can have 100 addresses, and a targetRef of any length.
func weightOf(e *discoveryv1.Endpoint) int { return len(e.Addresses) + e.TargetRef.Size()/512 }

// Part is the endpoints of one domain.
type Part struct {
	// Slices have only an address type, ports and endpoints.
	Slices []*discoveryv1.EndpointSlice
	// Uniform means that each of the domain's nodes wants every ready one, on every port.
	Uniform bool
}

// Divide applies keys to a Service's slices.
func Divide(nodes *Index, keys []string, all []*discoveryv1.EndpointSlice) *Division {
	d := &Division{templates: templatesOf(all)}
	for _, family := range PerPort(nodes, all) {
		p := dividedPort{rule: NewRule(nodes, keys, family), unready: map[Group][]EndpointID{}, duplicates: map[EndpointID][]*Endpoint{}, sizes: map[chosen]int{}}
		if family.HasDrained() {
			p.undrained = NewRule(nodes, keys, family.Sparing(func(EndpointID) bool { return true }))
		}
		for i := range family.Duplicates {
			duplicate := &family.Duplicates[i]
			p.duplicates[duplicate.Of] = append(p.duplicates[duplicate.Of], &duplicate.Endpoint)
		}
		for _, id := range inHashOrder(family.Endpoints, func(e *Endpoint) bool { return !e.Ready() }) {
			for l, key := range keys {
				g := Group{Level(l), nodes.locate(&family.Endpoints[id], key, p.rule.Domains(Level(l)))}
				p.unready[g] = append(p.unready[g], id)
			}
		}
		d.ports = append(d.ports, p)
	}
	return d
}

func templatesOf(all []*discoveryv1.EndpointSlice) map[*discoveryv1.EndpointSlice]*discoveryv1.EndpointSlice {
	distinct := map[string]*discoveryv1.EndpointSlice{}
	templates := make(map[*discoveryv1.EndpointSlice]*discoveryv1.EndpointSlice, len(all))
	for _, slice := range all {
		template := &discoveryv1.EndpointSlice{AddressType: slice.AddressType, Ports: slice.Ports}
		template.Name = "part"
		encoded, _ := template.Marshal() // It has no field that can fail.
		distinct[string(encoded)] = cmp.Or(distinct[string(encoded)], template)
		templates[slice] = distinct[string(encoded)]
	}
	return templates
}

// Size is about the SizeOf all that For would return with no Bound, without building it.
func (d *Division) Size(callers []NodeID) (size int) {
	for i := range d.ports {
		p := &d.ports[i]
		for _, c := range p.choose(callers) {
			if _, known := p.sizes[c]; !known {
				p.sizes[c] = p.sizeOf(c)
			}
			size += p.sizes[c]
		}
	}
	return size
}

func (p *dividedPort) sizeOf(c chosen) (size int) {
	for _, id := range slices.Concat(c.rule.Members(c.Group), p.unready[c.Group]) {
		for _, e := range p.entries(id) {
			if p.rule.Family.Port != nil { // Its other ports have families too.
				size += weightOf(e.Source)
			} else {
				size += e.size()
			}
		}
	}
	return size
}

func (e *Endpoint) size() int { return weightOf(e.Source) * max(1, len(e.Slice.Ports)) }

func (p *dividedPort) entries(id EndpointID) []*Endpoint {
	return append([]*Endpoint{&p.rule.Family.Endpoints[id]}, p.duplicates[id]...)
}

// For returns the part of some nodes. With none, it is that of a node with no labels.
func (d *Division) For(callers []NodeID, bound Bound) Part {
	part, taken := Part{Uniform: true}, sets.New[*discoveryv1.Endpoint]()
	filled, readyByType := map[*discoveryv1.EndpointSlice]*discoveryv1.EndpointSlice{}, sets.New[discoveryv1.AddressType]()
	bound.Size /= max(1, len(d.ports))
	for i := range d.ports {
		p := &d.ports[i]
		ids, groups := p.take(p.choose(callers), bound)
		part.Uniform = part.Uniform && groups <= 1 && !readyByType.Has(p.rule.Family.AddressType)
		readyByType.Insert(p.rule.Family.AddressType)
		for _, id := range ids {
			for _, e := range p.entries(id) {
				if taken.Has(e.Source) {
					continue
				}
				template := d.templates[e.Slice]
				taken.Insert(e.Source)
				if filled[template] == nil {
					filled[template] = new(*template)
					part.Slices = append(part.Slices, filled[template])
				}
				filled[template].Endpoints = append(filled[template].Endpoints, *e.Source)
			}
		}
	}
	return part
}

// choose lists the groups that some nodes want, and every group on the way there: an endpoint that is terminating still serves while none is ready.
func (p *dividedPort) choose(callers []NodeID) (groups []chosen) {
	if len(callers) == 0 {
		callers = []NodeID{NoNode}
	}
	rule := p.rule
	if p.undrained != nil && !slices.ContainsFunc(callers, func(node NodeID) bool { _, found := rule.Wanted(node, 0); return found }) {
		rule = p.undrained // A drain never takes a domain's last endpoints.
	}
	visited := sets.New[Group]()
	for _, node := range callers {
		for l := range rule.Levels() {
			g := rule.GroupOf(l, node)
			if g.Domain != NoDomain && !visited.Has(g) {
				visited.Insert(g)
				groups = append(groups, chosen{rule, g})
			}
			if len(rule.Members(g)) > 0 {
				break
			}
		}
	}
	return groups
}

// take lists the endpoints of some groups, the ready ones first, as far as a bound allows. It also counts the groups that have a ready one.
func (p *dividedPort) take(groups []chosen, bound Bound) (ids []EndpointID, ready int) {
	add := func(c chosen, members []EndpointID) {
		if !bound.Cuts || bound.SparesOwn && c.Level == 0 {
			ids = append(ids, members...)
			return
		}
		first := sort.Search(len(members), func(i int) bool { return p.rule.Family.Endpoints[members[i]].Hash >= bound.Start })
		for i := range members {
			id := members[(first+i)%len(members)]
			for _, e := range p.entries(id) {
				bound.Size -= e.size()
			}
			if bound.Size < 0 {
				return
			}
			ids = append(ids, id)
		}
	}
	for _, c := range groups {
		add(c, c.rule.Members(c.Group))
		ready += min(len(c.rule.Members(c.Group)), 1)
	}
	for _, c := range groups {
		add(c, p.unready[c.Group])
	}
	return ids, ready
}
