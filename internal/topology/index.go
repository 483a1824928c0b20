// Package topology indexes nodes by label, gathers a Service's endpoints, and states the routing rule.
package topology

import (
	"cmp"
	"hash/maphash"
	"slices"
	"sync"

	"github.com/cespare/xxhash/v2"
	corev1 "k8s.io/api/core/v1"
)

// NodeID is a node's position in an Index. IDs follow the order of names.
type NodeID int32

// NoNode is the node of an endpoint that names none, or one that the Index lacks.
const NoNode NodeID = -1

// Node is all that routing reads from a Node object.
type Node struct {
	Name     string
	Labels   map[string]string
	Ready    bool
	MilliCPU int64
	// Hash is a stable hash of Name.
	Hash uint64
}

// NodeOf reads a Node object. The result shares its labels.
func NodeOf(node *corev1.Node) Node {
	ready := slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
		return c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
	})
	return Node{
		Name:     node.Name,
		Labels:   node.Labels,
		Ready:    ready,
		MilliCPU: node.Status.Allocatable.Cpu().MilliValue(),
		Hash:     xxhash.Sum64String(node.Name),
	}
}

// Index is an unchanging view of a cluster's nodes by label. It is safe for concurrent use.
type Index struct {
	nodes []Node
	// names repeats the nodes' names close together, since a plan reads eight for each endpoint.
	names   []string
	byName  hashTable[NodeID]
	seed    maphash.Seed
	zones   *Column
	workers func() Demand

	mu      sync.Mutex
	columns map[string]*Column
	// absent stands for every key that no node has, so that unused keys cost no memory.
	absent *Column
}

// NewIndex indexes nodes, which may come in any order.
func NewIndex(nodes []*corev1.Node) *Index {
	x := &Index{nodes: make([]Node, len(nodes)), names: make([]string, len(nodes)), byName: newHashTable[NodeID](len(nodes)), seed: maphash.MakeSeed()}
	sorted := slices.Clone(nodes)
	slices.SortFunc(sorted, func(a, b *corev1.Node) int { return cmp.Compare(a.Name, b.Name) })
	for i, node := range sorted {
		x.nodes[i], x.names[i] = NodeOf(node), node.Name
		hash := x.hashOf(node.Name)
		_, cell := x.locate(node.Name, hash)
		x.byName.put(cell, hash, NodeID(i))
	}
	x.zones = newColumn(x.nodes, corev1.LabelTopologyZone)
	x.zones.findShared(x.zones)
	x.workers = sync.OnceValue(x.weighWorkers)
	x.columns = map[string]*Column{corev1.LabelTopologyZone: x.zones}
	return x
}

// Len counts the nodes.
func (x *Index) Len() int { return len(x.nodes) }

// Nodes lists the nodes by NodeID. Callers must not change it.
func (x *Index) Nodes() []Node { return x.nodes }

// Name returns a node's name.
func (x *Index) Name(node NodeID) string { return x.names[node] }

// Find returns the node with this name, or NoNode.
func (x *Index) Find(name string) NodeID {
	id, _ := x.locate(name, x.hashOf(name))
	return id
}

func (x *Index) hashOf(name string) uint64 { return maphash.String(x.seed, name) }

func (x *Index) locate(name string, hash uint64) (id NodeID, cell uint32) {
	for id, cell = x.byName.first(hash); id != NoNode && x.names[id] != name; {
		id, cell = x.byName.next(hash, cell)
	}
	return id, cell
}

// findAll is Find for a batch of names, one step at a time for them all. The names lie all over memory,
// and in a short loop the processor waits for many at once.
func (x *Index) findAll(names []string, found *[batchSize]NodeID) {
	var hashes [batchSize]uint64
	for i, name := range names {
		hashes[i] = x.hashOf(name)
	}
	for i := range names {
		found[i], _ = x.byName.first(hashes[i])
	}
	for i, name := range names {
		if found[i] != NoNode && x.names[found[i]] != name {
			found[i] = x.Find(name)
		}
	}
}

// Zones is the column of the zone label, the only one that zone hints can name.
func (x *Index) Zones() *Column { return x.zones }

// Column groups the nodes by their value of key. Under "*" they all share one value.
func (x *Index) Column(key string) *Column {
	x.mu.Lock()
	defer x.mu.Unlock()
	column, ok := x.columns[key]
	if ok {
		return column
	}
	column = newColumn(x.nodes, key)
	column.findShared(x.zones)
	if column.Len() == 0 {
		x.absent = cmp.Or(x.absent, column)
		column = x.absent
	}
	x.columns[key] = column
	return column
}
