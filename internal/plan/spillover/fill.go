package spillover

import (
	"cmp"
	"slices"

	"toporoute.io/toporoute/internal/plan"
	"toporoute.io/toporoute/internal/topology"
)

// Routes of given sizes, nearest endpoints first.
//
// Input: callers, most important first, and a size for each one's route.
// Output: for as many as the cap allows, a route with the whole group that it wants, and then key by key the least loaded
// endpoints. Of equals it takes the first in the order of hashes, so one pod more or fewer moves each boundary by one.
// Cost: endpoints that no caller tells apart are handled as one class, so it does not grow with their number.

// order is the route that one caller is to have.
type order struct {
	id plan.CallerID
	// size is for the whole family. Each port gets the same part of its own endpoints.
	size int
	// weight is its load, by which the endpoints past its group are chosen.
	weight int64
}

// class is endpoints that are equally far from each caller, serve the same ports and name the same callers.
type class struct {
	endpoints []topology.EndpointID
	// origin is its position among the classes that a filling starts from.
	origin int
	// row holds positions in the filling's orders.
	row  plan.Row
	load int64
}

// filler makes fillings for some callers of one layer.
type filler struct {
	*layer
	classes   []class
	preferred plan.Table
	// listed counts, by port and EndpointID, how often a port has an endpoint. ready is each port's sum of that.
	listed [][]int
	ready  []int
	// work counts the classes that have been looked at.
	work int
}

// filling is one set of routes.
type filling struct {
	*filler
	orders  []order
	classes []class
	// got is the size of each route, by position in orders and then by port.
	got [][]int
}

// newFiller takes hints whose endpoints are to be chosen before others at the same level, or nil.
func (y *layer) newFiller(orders []order, preferred plan.Table) *filler {
	f, classOf, last := &filler{layer: y, preferred: preferred}, make([]int, len(y.rule.Family.Endpoints)), 0
	split := func(members []topology.EndpointID) {
		moved := map[int]int{}
		for _, e := range members {
			if moved[classOf[e]] == 0 {
				last++
				moved[classOf[e]] = last
			}
			classOf[e] = moved[classOf[e]]
		}
	}
	for _, members := range y.endpointsByPort() {
		listed := make([]int, len(classOf))
		for _, e := range members {
			listed[e]++
		}
		f.listed, f.ready = append(f.listed, listed), append(f.ready, len(members))
		split(members)
	}
	for _, route := range preferred.Routes(len(y.callers)) {
		split(route)
	}
	var groups []topology.Group
	for _, o := range orders {
		for l := y.callers[o.id].wanted; l < y.lastLevel(); l++ {
			groups = append(groups, y.groupOf(l, o.id))
		}
	}
	slices.SortFunc(groups, func(a, b topology.Group) int {
		return cmp.Or(cmp.Compare(b.Level, a.Level), cmp.Compare(a.Domain, b.Domain))
	})
	for _, group := range slices.Compact(groups) {
		split(y.rule.Members(group))
	}
	byClass := make([][]topology.EndpointID, last+1)
	for _, e := range y.endpoints {
		byClass[classOf[e]] = append(byClass[classOf[e]], e)
	}
	for _, endpoints := range byClass {
		if len(endpoints) > 0 {
			f.classes = append(f.classes, class{endpoints: endpoints, origin: len(f.classes)})
		}
	}
	return f
}

// withinCap leaves out the orders that need no hint, and those for which there cannot be enough.
func (y *layer) withinCap(orders []order) (kept []order) {
	free := plan.MaxHints * len(y.endpoints)
	for _, o := range orders {
		if y.isConfined(o.id) || o.size <= free && (o.size < len(y.endpoints) || y.rule.Family.HasDrained()) {
			kept, free = append(kept, o), free-o.size
		}
	}
	return kept
}

// fill leaves a caller unnamed rather than give it too few endpoints, unless it is confined.
func (f *filler) fill(orders []order) *filling {
	for orders = f.withinCap(orders); ; {
		x := &filling{filler: f, orders: orders, classes: slices.Clone(f.classes)}
		for range orders {
			x.got = append(x.got, make([]int, len(f.ready)))
		}
		x.run()
		short := len(orders) - 1
		for short >= 0 && (f.isConfined(orders[short].id) || !x.isShort(short)) {
			short--
		}
		if short < 0 {
			return x
		}
		orders = slices.Delete(orders, short, short+1)
	}
}

func (x *filling) run() {
	// The largest pieces go first, while there is most choice.
	turns := make([]int, len(x.orders))
	for i := range turns {
		turns[i] = i
	}
	slices.SortFunc(turns, func(a, b int) int {
		return cmp.Or(cmp.Compare(x.piece(b), x.piece(a)), cmp.Compare(x.orders[a].id, x.orders[b].id))
	})
	for l := range x.rule.Levels() {
		if x.preferred != nil {
			x.takeInTurns(turns, l, x.preferred)
		}
		x.takeInTurns(turns, l, nil)
	}
}

// takeInTurns takes only endpoints that some hints give the caller, unless those are nil.
func (x *filling) takeInTurns(turns []int, l topology.Level, among plan.Table) {
	for _, i := range turns {
		for port := range x.ready {
			switch c := &x.callers[x.orders[i].id]; {
			case l == c.wanted:
				x.take(i, port, l, x.ready[port], among)
			case l > c.wanted && l <= c.reach:
				x.take(i, port, l, x.missing(i, port), among)
			}
		}
	}
}

func (x *filling) piece(i int) int64 { return x.orders[i].weight / int64(x.orders[i].size) }

func (x *filling) missing(i, port int) int {
	o, ready, all := x.orders[i], x.ready[port], len(x.endpoints)
	size := x.safeSize(ready)
	switch {
	case x.ports == nil:
		size = o.size
	case o.size < x.safeSize(all):
		size = min(size, (o.size*ready+all-1)/all)
	}
	return max(size, min(x.callers[o.id].floor, ready)) - x.got[i][port]
}

func (x *filling) isShort(i int) bool {
	for port := range x.ready {
		if x.missing(i, port) > 0 {
			return true
		}
	}
	return x.count(i) < x.plainSize(x.orders[i].id)
}

// count is how many endpoints name an order's caller.
func (x *filling) count(i int) (count int) {
	for c := range x.classes {
		if x.classes[c].row.Has(plan.CallerID(i)) {
			count += len(x.classes[c].endpoints)
		}
	}
	return count
}

// take names a caller on up to count of a port's endpoints at one level, the least loaded first.
// It deals among classes that tie, from the one after its own, so that no zone gets all of another's spill.
func (x *filling) take(i, port int, l topology.Level, count int, among plan.Table) {
	if count <= 0 {
		return
	}
	var open []int
	id, own := x.orders[i].id, -1
	for c := range x.classes {
		switch class := &x.classes[c]; {
		case class.row.Has(plan.CallerID(i)):
			own = max(own, class.origin)
		case among != nil && !among[class.endpoints[0]].Has(id):
		case class.row.Free() > 0 && x.listed[port][class.endpoints[0]] > 0 && x.distance(id, class.endpoints[0]) == l:
			open = append(open, c)
		}
	}
	x.work += len(x.classes)
	origins := len(x.filler.classes)
	slices.SortStableFunc(open, func(a, b int) int {
		one, other := &x.classes[a], &x.classes[b]
		return cmp.Or(cmp.Compare(one.load, other.load), cmp.Compare((one.origin+origins-own-1)%origins, (other.origin+origins-own-1)%origins))
	})
	for len(open) > 0 && count > 0 {
		tied := 1
		for tied < len(open) && x.classes[open[tied]].load == x.classes[open[0]].load {
			tied++
		}
		// A small class gives all that it has, and the others make up for that.
		slices.SortStableFunc(open[:tied], func(a, b int) int { return cmp.Compare(len(x.classes[a].endpoints), len(x.classes[b].endpoints)) })
		for left := tied; left > 0 && count > 0; left, open = left-1, open[1:] {
			each := x.listed[port][x.classes[open[0]].endpoints[0]]
			count -= each * x.name(i, open[0], (count+left*each-1)/(left*each))
		}
	}
}

// name names a caller on the first few of a class, and returns how many that was.
func (x *filling) name(i, c, few int) int {
	if rest := x.classes[c]; few < len(rest.endpoints) {
		x.classes[c].endpoints, rest.endpoints = rest.endpoints[:few], rest.endpoints[few:]
		x.classes = append(x.classes, rest)
	}
	class := &x.classes[c]
	class.row.Add(plan.CallerID(i))
	class.load += x.piece(i)
	for port := range x.ready {
		x.got[i][port] += len(class.endpoints) * x.listed[port][class.endpoints[0]]
	}
	return len(class.endpoints)
}

// table spells the routes out. Where a confined caller got too few endpoints, it is the widest plan instead.
func (x *filling) table(strict plan.Table) plan.Table {
	for i, o := range x.orders {
		if x.isConfined(o.id) && x.count(i) < x.plainSize(o.id) {
			return slices.Clone(x.newSolver(strict).widestPlan())
		}
	}
	return x.rows()
}

// rows names each caller on the endpoints that it got.
func (x *filling) rows() plan.Table {
	hints := plan.NewTable(x.rule)
	for _, class := range x.classes {
		var row plan.Row
		for _, i := range class.row.Callers() {
			row.Add(x.orders[i].id)
		}
		for _, e := range class.endpoints {
			hints[e] = row
		}
	}
	return hints
}
