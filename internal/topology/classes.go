package topology

import (
	"iter"
	"slices"
)

// Partition refinement.
//
// Input: sets of nodes, each of which is to be told from the rest.
// Output: the fewest classes such that none crosses a zone or the edge of a set.
// Cost: the sizes of the sets, and one pass over an integer for each node. With no set it is none, since Services share the zones.
// If the sets are whole domains of one key, it is one pass over that key's cells, which Services share too.

// Class is nodes that count as one caller.
type Class struct {
	// Node is the first, which stands for them all.
	Node NodeID
	Size int
}

// Classes divides a cluster's nodes, so that what holds for all of a class is worked out once.
type Classes struct {
	// All is in the order of each one's first node.
	All []Class
	// cellOf is by NodeID, and may be shared. ofCell gives each cell's position in All, and is nil if each cell is a class.
	cellOf, ofCell []int32
}

// Classes starts from the zones, and splits each class by every set. No set may list a node twice. Callers must not change the result.
func (x *Index) Classes(sets ...iter.Seq[[]NodeID]) *Classes {
	if isEmpty(sets) {
		return x.zoneClasses()
	}
	return x.refine(sets)
}

func isEmpty(sets []iter.Seq[[]NodeID]) bool {
	for _, some := range sets {
		for range some {
			return false
		}
	}
	return true
}

func (x *Index) refine(sets []iter.Seq[[]NodeID]) *Classes {
	ofNode := slices.Clone(x.zoneClasses().cellOf)
	// movesTo is where a class's nodes in the current set go. An entry under firstNew is from an earlier set.
	movesTo := make([]int32, len(x.zoneClasses().All))
	for _, some := range sets {
		for set := range some {
			firstNew := int32(len(movesTo))
			for _, node := range set {
				class := ofNode[node]
				if movesTo[class] < firstNew {
					movesTo[class] = int32(len(movesTo))
					movesTo = append(movesTo, 0)
				}
				ofNode[node] = movesTo[class]
			}
		}
	}
	return newClasses(ofNode, len(movesTo))
}

func (x *Index) classifyByZone() *Classes {
	ofNode := make([]int32, x.Len())
	for node, zone := range x.zones.ofNode {
		ofNode[node] = int32(zone - NoDomain)
	}
	return newClasses(ofNode, x.zones.Len()+1)
}

// newClasses takes a number under count for each node, and renumbers those in use by their first nodes.
func newClasses(ofNode []int32, count int) *Classes {
	position, all := slices.Repeat([]int32{-1}, count), make([]Class, 0, min(count, len(ofNode)))
	for node, class := range ofNode {
		if position[class] < 0 {
			position[class], all = int32(len(all)), append(all, Class{Node: NodeID(node)})
		}
		ofNode[node] = position[class]
		all[position[class]].Size++
	}
	return &Classes{All: all, cellOf: ofNode}
}

// Of returns the position of a node's class in All.
func (c *Classes) Of(node NodeID) int {
	if c.ofCell == nil {
		return int(c.cellOf[node])
	}
	return int(c.ofCell[c.cellOf[node]])
}

// Sum adds up a demand over each class.
func (c *Classes) Sum(demand Demand) Demand {
	byCell := make(Demand, max(len(c.All), len(c.ofCell)))
	for node, weight := range demand {
		byCell[c.cellOf[node]] += weight
	}
	if c.ofCell == nil {
		return byCell
	}
	sums := make(Demand, len(c.All))
	for cell, weight := range byCell {
		sums[c.ofCell[cell]] += weight
	}
	return sums
}

// Callers yields the nodes of each group that has an endpoint, where zones do not already tell them apart.
// Nodes of one zone that are in the same sets have the same groups, but for empty ones.
func (r *Rule) Callers() iter.Seq[[]NodeID] {
	return func(yield func([]NodeID) bool) {
		for _, l := range r.levels {
			for domain, members := range l.members {
				if l.domains.splitsZones && len(members) > 0 && !yield(l.domains.nodes[domain]) {
					return
				}
			}
		}
	}
}

// Classes divides the nodes by what they want. A Service of few pods has few classes, however large the cluster.
func (r *Rule) Classes() *Classes { return r.classes() }

// ClassesBeside is Classes, split by further sets too.
func (r *Rule) ClassesBeside(sets ...iter.Seq[[]NodeID]) *Classes {
	if isEmpty(sets) {
		return r.Classes()
	}
	return r.Nodes.Classes(append(sets, r.Callers())...)
}

func (r *Rule) classify() *Classes {
	splitting := slices.DeleteFunc(slices.Clone(r.levels), func(l level) bool { return !l.domains.splitsZones })
	if len(splitting) != 1 {
		return r.Nodes.Classes(r.Callers())
	}
	// A cell is the nodes of one zone and one domain. In each zone, those whose domain has no endpoint are one class.
	l, zones := splitting[0], r.Nodes.zones
	cells, rest := l.domains.cells(), slices.Repeat([]int32{-1}, zones.Len()+1)
	c := &Classes{cellOf: cells.cellOf, ofCell: make([]int32, len(cells.All))}
	for i, cell := range cells.All {
		position := int32(len(c.All))
		if domain := l.domains.Of(cell.Node); domain == NoDomain || len(l.members[domain]) == 0 {
			ofZone := &rest[zones.Of(cell.Node)-NoDomain]
			if *ofZone < 0 {
				*ofZone = position
			}
			position = *ofZone
		}
		if c.ofCell[i] = position; int(position) == len(c.All) {
			c.All = append(c.All, Class{Node: cell.Node})
		}
		c.All[position].Size += cell.Size
	}
	return c
}
