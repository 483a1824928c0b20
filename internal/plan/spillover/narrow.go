package spillover

import (
	"cmp"
	"slices"

	"toporoute.io/toporoute/internal/plan"
	"toporoute.io/toporoute/internal/topology"
)

// Best-first search on the sizes of zones' routes, between the plain list's and the safe ones.
//
// Input: the safe routes, each zone's expected demand, and the range that it lies in.
// Output: routes that hold the limit for that demand, and the limit and topology.RangeMarginPercent for any within the ranges.
// No route is shorter than the plain list's, so a caller that moves does no worse than it would with no limit.
// A zone that may be sending nothing keeps its safe route, so a caller that moves there does no harm at all.
// A repair starts the same search from the stored sizes.
// Cost: at most about maxNarrowWork steps.

const (
	// silentDivisor makes a zone or a node send almost nothing, if it has under a twentieth of an even part of the demand.
	silentDivisor = 20
	// largeHeadroomDivisor makes a large Service's headroom a twentieth of the limit.
	largeHeadroomDivisor = 20
	// growthSteps is how many steps take a large route from its shortest to its safe size.
	growthSteps = 7
	// After maxAlternatives sets of sizes, the search lengthens every route at fault at once.
	maxAlternatives = 300
	maxNarrowWork   = 2_000_000
	// maxNarrowZones is the most zones for which that much work finds anything.
	maxNarrowZones = 100
)

// span is some callers' demand: what is expected, and the least and the most that it can be.
type span struct{ expected, least, most int64 }

func (s span) plus(other span) span {
	return span{s.expected + other.expected, s.least + other.least, s.most + other.most}
}

type narrower struct {
	*filler
	// spans is by zone, and all their sum with the nodes that have none.
	spans []span
	all   span
	// allowed is, by port, the most that an endpoint may carry of the expected demand and of the worst.
	allowed []span
	// shortest and longest bound the size of each order.
	shortest, longest []int
}

func (f *filler) narrow(safe []order) *filling {
	widest := f.fill(safe)
	// Routes that only just fit would fail at the next pod's change, which in a large Service writes every slice again.
	n := f.newNarrower(widest, safe, f.isLarge())
	if x, orders := n.search(safe, n.shortest, growthSteps); x != nil {
		if x = n.shrink(x, orders); n.kept(orders) > n.kept(safe) {
			return x
		}
	}
	return widest
}

// lengthen returns stored routes, made long enough to hold. It returns nil if it cannot.
func (y *layer) lengthen(safe []order, stored plan.Table) *filling {
	f := y.newFiller(safe, stored)
	n := f.newNarrower(y.newFiller(safe, nil).fill(safe), safe, false)
	sizes, from := stored.RouteSizes(len(f.callers)), make([]int, len(safe))
	for i, o := range safe {
		longest := o.size
		if f.ports == nil { // The safe size moves with each pod, so a route may stay a little over it.
			longest = min(o.size+o.size/replanMargin, len(f.endpoints))
		}
		from[i] = min(max(cmp.Or(sizes[o.id], o.size), n.shortest[i]), longest)
	}
	x, _ := n.search(safe, from, len(f.endpoints))
	return x
}

// search lengthens routes from some sizes, by so many steps to the whole way, until they hold. It returns nil if it finds none that do.
func (n *narrower) search(safe []order, from []int, steps int) (*filling, []order) {
	first := slices.Clone(safe)
	for i := range first {
		first[i].size, first[i].weight = from[i], n.spans[first[i].id].most
	}
	for open, tried := [][]order{first}, [][]order{}; len(open) > 0 && n.work < maxNarrowWork; {
		orders := open[0]
		x := n.fill(orders)
		culprits, holds := n.culprits(x, orders)
		if holds {
			return x, orders
		}
		if open, tried = open[1:], append(tried, orders); len(tried) > maxAlternatives && len(culprits) > 0 {
			open = [][]order{n.lengthened(orders, growthSteps, culprits...)}
			continue
		}
		for _, i := range culprits {
			next := n.lengthened(orders, steps, i)
			if same := func(other []order) bool { return slices.Equal(other, next) }; !slices.ContainsFunc(open, same) && !slices.ContainsFunc(tried, same) {
				at, _ := slices.BinarySearchFunc(open, n.kept(next), func(other []order, kept int64) int { return cmp.Compare(kept, n.kept(other)) })
				open = slices.Insert(open, at, next)
			}
		}
	}
	return nil, nil
}

func (n *narrower) lengthened(orders []order, steps int, positions ...int) []order {
	orders = slices.Clone(orders)
	for _, i := range positions {
		orders[i].size = min(orders[i].size+max(1, (n.longest[i]-n.shortest[i])/steps), n.longest[i])
	}
	return orders
}

// kept is the demand that stays in the groups that it wants.
func (n *narrower) kept(orders []order) (sum int64) {
	for _, o := range orders {
		sum += n.spans[o.id].expected / int64(o.size) * int64(n.plainSize(o.id))
	}
	return sum
}

func (f *filler) newNarrower(widest *filling, safe []order, withHeadroom bool) *narrower {
	n := &narrower{filler: f, all: span{f.zoneless, f.zoneless, f.zoneless}}
	for zone, c := range f.callers {
		s := span{c.demand, c.demand, c.demand}
		if r, found := f.evidence.Ranges[f.rule.Nodes.Zones().Name(topology.Domain(zone))]; found {
			unit := f.total / topology.WholeDemand
			s.least, s.most = min(s.least, unit*r.Least), max(s.most, unit*r.Most)
		}
		n.spans, n.all = append(n.spans, s), n.all.plus(s)
	}
	at := func(percent, ready int) int64 {
		load := f.total * int64(100+percent) / int64(100*ready)
		if withHeadroom {
			load -= f.total * int64(f.percent) / int64(100*ready*largeHeadroomDivisor)
		}
		return load
	}
	for _, ready := range f.ready {
		n.allowed = append(n.allowed, span{expected: at(f.percent, ready), most: at(f.percent+topology.RangeMarginPercent, ready)})
	}
	n.eachLoad(widest, func(_ *class, port int, load span) { // Where upTo keeps the limit from holding, it is enough to do no worse.
		n.allowed[port].expected, n.allowed[port].most = max(n.allowed[port].expected, load.expected), max(n.allowed[port].most, load.most)
	})
	for _, o := range safe {
		shortest := o.size
		if s := n.spans[o.id]; !f.isSilent(s.expected, len(f.callers)) && s.least > 0 {
			shortest = min(o.size, max(f.longestPlain(o.id), f.callers[o.id].floor, int(piecesToFit(s.expected, at(f.percent, len(f.endpoints))))))
		}
		n.shortest, n.longest = append(n.shortest, shortest), append(n.longest, o.size)
	}
	return n
}

// longestPlain is the largest group that a zone or any of its nodes wants. A node's is the larger only under a key that crosses zones.
func (y *layer) longestPlain(zone plan.CallerID) int {
	size := y.plainSize(zone)
	if y.callers[zone].wanted == 0 {
		return size
	}
	for _, class := range y.rule.Classes().All {
		if y.rule.Nodes.Zones().Of(class.Node) == topology.Domain(zone) {
			group, _ := y.rule.Wanted(class.Node, 0)
			size = max(size, len(y.rule.Members(group)))
		}
	}
	return size
}

// isSilent reports whether one of some callers sends almost nothing.
func (p *problem) isSilent(demand int64, callers int) bool {
	return demand < p.total/int64(silentDivisor*callers)
}

// eachLoad gives what an endpoint of each class carries on each port: as expected, and at most.
func (n *narrower) eachLoad(x *filling, visit func(c *class, port int, load span)) {
	type flow struct {
		span
		pieces int64
	}
	var flows []flow
	for port, ready := range n.ready {
		everywhere := n.all
		for i, o := range x.orders {
			if s := n.spans[o.id]; x.got[i][port] > 0 {
				everywhere = everywhere.plus(span{-s.expected, -s.least, -s.most})
			}
		}
		for c := range x.classes {
			class := &x.classes[c]
			if n.listed[port][class.endpoints[0]] == 0 {
				continue
			}
			flows = append(flows[:0], flow{everywhere, int64(ready)})
			for _, i := range class.row.Callers() {
				flows = append(flows, flow{n.spans[x.orders[i].id], int64(x.got[i][port])})
			}
			// At worst, what is not known to come from anywhere comes by the shortest routes.
			slices.SortFunc(flows, func(a, b flow) int { return cmp.Compare(a.pieces, b.pieces) })
			load, unplaced := span{}, n.total-n.all.least
			for _, f := range flows {
				extra := min(unplaced, f.most-f.least)
				load.expected, load.most, unplaced = load.expected+f.expected/f.pieces, load.most+(f.least+extra)/f.pieces, unplaced-extra
			}
			visit(class, port, load)
		}
		n.work += len(x.classes)
	}
}

// culprits lists the routes that lead to an overloaded endpoint and can be longer, as positions in orders.
func (n *narrower) culprits(x *filling, orders []order) (chosen []int, holds bool) {
	holds = true
	position := make(map[plan.CallerID]int, len(orders))
	for i, o := range orders {
		position[o.id] = i
	}
	n.eachLoad(x, func(c *class, port int, load span) {
		if load.expected <= n.allowed[port].expected && load.most <= n.allowed[port].most {
			return
		}
		holds = false
		for _, named := range c.row.Callers() {
			if i := position[x.orders[named].id]; orders[i].size < n.longest[i] && !slices.Contains(chosen, i) {
				chosen = append(chosen, i)
			}
		}
	})
	return chosen, holds
}

// shrink takes back what the routes need not have grown by. It leaves the sizes in orders.
func (n *narrower) shrink(best *filling, orders []order) *filling {
	for again := true; again; {
		again = false
		for i := range orders {
			for step := orders[i].size - n.shortest[i]; step > 0 && n.work < maxNarrowWork; step = min(step/2, orders[i].size-n.shortest[i]) {
				orders[i].size -= step
				x := n.fill(orders)
				if _, holds := n.culprits(x, orders); holds {
					best, again = x, true
				} else {
					orders[i].size += step
				}
			}
		}
	}
	return best
}
