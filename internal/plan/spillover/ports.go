package spillover

import (
	"slices"

	"toporoute.io/toporoute/internal/plan"
	"toporoute.io/toporoute/internal/topology"
)

// port is the endpoints that serve one port, where they are not simply the whole family.
// A proxy applies hints to each port apart, so each has its own routes, loads and even share.
type port struct {
	rule *topology.Rule
	// inFamily gives the family's endpoint for each of the port's, and inPort one of the port's ready ones for that.
	// An address with two port numbers is two of the port's endpoints. Both are nil for the whole family.
	inFamily []topology.EndpointID
	inPort   map[topology.EndpointID]topology.EndpointID
}

// portsOf returns one port for each set of ready endpoints. It is nil if all of them serve the same ports, once each.
func portsOf(rule *topology.Rule) (ports []port) {
	families := rule.Family.ByPort(rule.Nodes)
	if len(families) == 1 && families[0] == rule.Family {
		return nil
	}
	var seen [][]topology.EndpointID
	for _, family := range families {
		p := port{inFamily: make([]topology.EndpointID, len(family.Endpoints)), inPort: map[topology.EndpointID]topology.EndpointID{}}
		var ready []topology.EndpointID
		for e := range family.Endpoints {
			if p.inFamily[e], _ = rule.Family.Find(family.Endpoints[e].Address()); family.Endpoints[e].Eligible() && !rule.Family.Endpoints[p.inFamily[e]].Drained {
				ready, p.inPort[p.inFamily[e]] = append(ready, p.inFamily[e]), topology.EndpointID(e)
			}
		}
		slices.Sort(ready)
		if len(ready) > 0 && !slices.ContainsFunc(seen, func(other []topology.EndpointID) bool { return slices.Equal(other, ready) }) {
			p.rule = topology.NewRule(rule.Nodes, rule.Keys, family)
			ports, seen = append(ports, p), append(seen, ready)
		}
	}
	if len(ports) == 1 && len(seen[0]) == len(rule.Eligible()) && len(ports[0].inPort) == len(seen[0]) {
		return nil
	}
	return ports
}

// endpointsByPort lists each port's ready endpoints, as the family knows them. One with two port numbers is listed twice.
func (p *problem) endpointsByPort() (lists [][]topology.EndpointID) {
	if p.ports == nil {
		return [][]topology.EndpointID{p.endpoints}
	}
	for _, port := range p.ports {
		var list []topology.EndpointID
		for _, e := range port.rule.Eligible() {
			list = append(list, port.inFamily[e])
		}
		lists = append(lists, list)
	}
	return lists
}

// view returns the hints that a proxy finds on the port's ready endpoints.
func (p port) view(hints plan.Table) plan.Table {
	if p.inFamily == nil || hints == nil {
		return hints
	}
	seen := plan.NewTable(p.rule)
	for _, e := range p.rule.Eligible() {
		seen[e] = hints[p.inFamily[e]]
	}
	return seen
}

// portLayer is a layer as one port has it.
type portLayer struct {
	*layer
	port port
}

// splitByPort returns the layer of each port, or one for the whole family. The layer must be confined first.
func (y *layer) splitByPort() []portLayer {
	if y.byPort != nil {
		return y.byPort
	}
	if y.ports == nil {
		y.byPort = []portLayer{{y, port{rule: y.rule}}}
	}
	for _, p := range y.ports {
		problem := *y.problem
		problem.rule, problem.endpoints, problem.ports, problem.rings = p.rule, p.rule.Eligible(), nil, nil
		if problem.plainSizes != nil {
			problem.noShorterThanPlain()
		}
		on := problem.under(y.percent).zoneLayer()
		if !y.ofZones {
			on = nodeLayer(on, p.view(y.zoneHints))
		}
		// A hint holds for all ports, so no port may send a caller farther than the whole family does.
		for id := range plan.CallerID(len(on.callers)) {
			c, whole := &on.callers[id], &y.callers[id]
			c.wanted, c.reach = whole.wanted, whole.reach
			c.floor = min(whole.floor, len(on.rule.Members(on.widestGroup(id))))
			route := &on.fallbacks[c.fallback]
			c.confined = c.floor > 0 && whole.confined && route.farthest > c.reach || len(route.endpoints) < c.floor
		}
		y.byPort = append(y.byPort, portLayer{on, p})
	}
	return y.byPort
}

// evaluatePorts is evaluate for every port at once: the worst overload of any, and the mean of what they keep.
func (y *layer) evaluatePorts(hints plan.Table) *candidate {
	all, ports := &candidate{hints: hints}, y.splitByPort()
	for _, on := range ports {
		c := on.evaluate(on.port.view(hints))
		all.byPort = append(all.byPort, c)
		// Ports have different even shares, so overloads are scaled to the family's. One never rounds to zero.
		scaled := func(load int64) int64 {
			return (load + int64(len(y.endpoints)) - 1) / int64(len(y.endpoints)) * int64(len(on.endpoints))
		}
		all.worst, all.excess = max(all.worst, scaled(c.worst)), all.excess+c.excess/int64(len(ports))
		for l, kept := range c.kept {
			all.kept[l] += kept / int64(len(ports))
		}
		for id, size := range c.sizes {
			if on.callers[id].isShort(size) {
				all.short++
			}
		}
	}
	return all
}
