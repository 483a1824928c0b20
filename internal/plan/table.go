package plan

import (
	"slices"

	"toporoute.io/toporoute/internal/topology"
)

// MaxHints is the most zones, and the most nodes, that the API server lets one endpoint name.
const MaxHints = 8

// CallerID is whatever a hint names: a zone's topology.Domain, or a topology.NodeID, unless a plan is for only some nodes.
type CallerID int32

// Row is the callers that one endpoint names. It is a plain value, so a copy shares nothing.
type Row struct {
	callers [MaxHints]CallerID
	used    int32
}

// Callers lists the callers, in no set order.
func (r *Row) Callers() []CallerID { return r.callers[:r.used] }

// Has reports whether the row names a caller.
func (r *Row) Has(caller CallerID) bool { return slices.Contains(r.Callers(), caller) }

// Free counts the callers that can still be added.
func (r *Row) Free() int { return MaxHints - int(r.used) }

// Add names a caller. The row must have a free hint.
func (r *Row) Add(caller CallerID) {
	r.callers[r.used] = caller
	r.used++
}

// Remove takes out a caller that the row has.
func (r *Row) Remove(caller CallerID) {
	at := slices.Index(r.Callers(), caller)
	r.used = int32(len(slices.Delete(r.Callers(), at, at+1)))
}

// Table holds one kind of hint, by topology.EndpointID. A nil Table names nobody.
type Table []Row

// NewTable returns a table that names nobody yet.
func NewTable(rule *topology.Rule) Table { return make(Table, len(rule.Family.Endpoints)) }

// CopyRow gives an endpoint the callers that another table does. Either may be nil.
func (t Table) CopyRow(from Table, e topology.EndpointID) {
	if t != nil && from != nil {
		t[e] = from[e]
	}
}

// Filter copies the hints that name some of the callers.
func (t Table) Filter(keep func(CallerID) bool) Table {
	return t.Map(func(caller CallerID) (CallerID, bool) { return caller, keep(caller) })
}

// Map copies the hints with other IDs for their callers, and without those that have none.
func (t Table) Map(rename func(CallerID) (CallerID, bool)) Table {
	if t == nil {
		return nil
	}
	mapped := make(Table, len(t))
	for e := range t {
		for _, caller := range t[e].Callers() {
			if id, found := rename(caller); found {
				mapped[e].Add(id)
			}
		}
	}
	return mapped
}

// Routes lists the endpoints that name each of count callers.
func (t Table) Routes(count int) [][]topology.EndpointID {
	routes := make([][]topology.EndpointID, count)
	for e := range t {
		for _, caller := range t[e].Callers() {
			routes[caller] = append(routes[caller], topology.EndpointID(e))
		}
	}
	return routes
}

// RouteSizes counts the endpoints that name each of count callers.
func (t Table) RouteSizes(count int) []int {
	sizes := make([]int, count)
	for e := range t {
		for _, caller := range t[e].Callers() {
			sizes[caller]++
		}
	}
	return sizes
}

// FreeOnAll counts the callers that could still be named on every one of some endpoints.
func (t Table) FreeOnAll(endpoints []topology.EndpointID) int {
	free := MaxHints
	for _, e := range endpoints {
		free = min(free, t[e].Free())
	}
	return free
}

// IsEmpty reports whether the table names nobody.
func (t Table) IsEmpty() bool { return !slices.ContainsFunc(t, func(r Row) bool { return r.used > 0 }) }

// Equal reports whether two tables name the same callers on each endpoint, in any order.
func (t Table) Equal(other Table) bool {
	if t == nil || other == nil {
		return t.IsEmpty() && other.IsEmpty()
	}
	return slices.EqualFunc(t, other, func(a, b Row) bool {
		return a.used == b.used && !slices.ContainsFunc(a.Callers(), func(caller CallerID) bool { return !b.Has(caller) })
	})
}
