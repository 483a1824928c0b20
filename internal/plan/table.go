package plan

import (
	"slices"

	"toporoute.io/toporoute/internal/topology"
)

// clientID is whatever a hint names: a zone's topology.Domain, or a topology.NodeID.
type clientID int32

// row is the clients that one endpoint names.
type row struct {
	clients [MaxHints]clientID
	used    int32
}

func (r *row) names() []clientID { return r.clients[:r.used] }

func (r *row) has(client clientID) bool { return slices.Contains(r.names(), client) }

func (r *row) free() int32 { return MaxHints - r.used }

func (r *row) add(client clientID) {
	r.clients[r.used] = client
	r.used++
}

// extend makes room for count more names, and returns it.
func (r *row) extend(count int32) []clientID {
	r.used += count
	return r.clients[r.used-count : r.used]
}

// sort puts the largest name first and blanks the unused slots, so that rows with the same names are equal.
func (r *row) sort() {
	for i := range r.clients {
		r.clients[i] |= clientID((r.used - 1 - int32(i)) >> 31)
	}
	sortEight(&r.clients)
}

func (r *row) remove(client clientID) {
	r.used--
	r.clients[slices.Index(r.clients[:], client)] = r.clients[r.used]
}

// table holds one kind of hint, by topology.EndpointID.
type table []row

func (t table) count() int {
	total := 0
	for i := range t {
		total += int(t[i].used)
	}
	return total
}

func (t table) leastFree() int32 {
	least := int32(MaxHints)
	for i := range t {
		least = min(least, t[i].free())
	}
	return least
}

// only copies the hints that name some of the clients.
func (t table) only(keep func(clientID) bool) table {
	kept := make(table, len(t))
	for e := range t {
		for _, client := range t[e].names() {
			if keep(client) {
				kept[e].add(client)
			}
		}
	}
	return kept
}

// routes lists the endpoints that name each of count clients.
func (t table) routes(count int) [][]topology.EndpointID {
	routes := make([][]topology.EndpointID, count)
	for e := range t {
		for _, client := range t[e].names() {
			routes[client] = append(routes[client], topology.EndpointID(e))
		}
	}
	return routes
}
