package topology

import (
	"cmp"
	"slices"
	"sync"

	"github.com/cespare/xxhash/v2"
	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/topology/listkey"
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
	Cordoned bool
	// Drained means that a TrafficDrain takes connections off its pods.
	Drained  bool
	MilliCPU int64
	// Taints is only for placement, which asks whether a pod may use the node.
	Taints []corev1.Taint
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
		Cordoned: node.Spec.Unschedulable,
		MilliCPU: node.Status.Allocatable.Cpu().MilliValue(),
		Taints:   node.Spec.Taints,
		Hash:     xxhash.Sum64String(node.Name),
	}
}

// Index is an unchanging view of a cluster's nodes by label. It is safe for concurrent use.
type Index struct {
	nodes   []Node
	byName  map[string]NodeID
	zones   *Domains
	workers func() Demand
	keys    func() []string
	// zoneClasses is the Classes that no set splits.
	zoneClasses func() *Classes
	// outer is the Index that this one is a domain of, or nil. Its nodes do not call here, but endpoints may be on them.
	outer      *Index
	drains     []Drain
	anyDrained bool

	mu    sync.Mutex
	byKey map[string]*Domains
	// absent stands for every key that no node has, so that unused keys cost no memory.
	absent *Domains
}

// NewIndex indexes nodes, which may come in any order.
func NewIndex(nodes []*corev1.Node) *Index {
	sorted := slices.Clone(nodes)
	slices.SortFunc(sorted, func(a, b *corev1.Node) int { return cmp.Compare(a.Name, b.Name) })
	read := make([]Node, len(nodes))
	for i, node := range sorted {
		read[i] = NodeOf(node)
	}
	return newIndex(read)
}

func newIndex(sorted []Node) *Index {
	x := &Index{nodes: sorted, byName: make(map[string]NodeID, len(sorted))}
	for i := range sorted {
		x.byName[sorted[i].Name] = NodeID(i)
	}
	x.zones = x.divide(corev1.LabelTopologyZone)
	x.byKey = map[string]*Domains{corev1.LabelTopologyZone: x.zones}
	x.workers, x.keys = sync.OnceValue(x.weighWorkers), sync.OnceValue(x.listKeys)
	x.zoneClasses = sync.OnceValue(x.classifyByZone)
	return x
}

// Len counts the nodes.
func (x *Index) Len() int { return len(x.nodes) }

// Nodes lists the nodes by NodeID. Callers must not change it.
func (x *Index) Nodes() []Node { return x.nodes }

// Name returns a node's name.
func (x *Index) Name(node NodeID) string { return x.nodes[node].Name }

// Find returns the node with this name, or NoNode.
func (x *Index) Find(name string) NodeID {
	if node, ok := x.byName[name]; ok {
		return node
	}
	return NoNode
}

// node returns the node of this name, here or in the outer Index. It is nil if there is none, or name is.
func (x *Index) node(name *string) *Node {
	if x == nil || name == nil {
		return nil
	}
	if id := x.Find(*name); id != NoNode {
		return &x.nodes[id]
	}
	return x.outer.node(name)
}

// Within returns an Index of one domain's nodes, so that to plan for them costs no more than they are many.
func (x *Index) Within(key string, domain Domain) *Index {
	domains := x.Domains(key)
	x.mu.Lock()
	defer x.mu.Unlock()
	if domains.within[domain] == nil {
		var nodes []Node
		for _, id := range domains.Nodes(domain) {
			nodes = append(nodes, x.nodes[id])
		}
		inner := newIndex(nodes)
		inner.outer, inner.anyDrained = x, x.anyDrained
		domains.within[domain] = inner
	}
	return domains.within[domain]
}

// Zones returns the domains of the zone label, the only ones that zone hints can name.
func (x *Index) Zones() *Domains { return x.zones }

// Domains divides the nodes by their value of key. Under "*", or a named key whose value some node has, they are all in one domain.
func (x *Index) Domains(key string) *Domains {
	x.mu.Lock()
	defer x.mu.Unlock()
	domains, ok := x.byKey[key]
	if ok {
		return domains
	}
	switch {
	case !listkey.IsNamed(key):
		domains = x.divide(key)
	case len(x.nodes) > 0 && slices.ContainsFunc(cmp.Or(x.outer, x).nodes, func(n Node) bool { return listkey.EndpointValue(key, n.Labels) != "" }):
		domains = x.everywhere().named(listkey.CallerValue(key, nil))
	default:
		domains = x.divide("") // No node has that label either.
	}
	if domains.Len() == 0 {
		x.absent = cmp.Or(x.absent, domains)
		domains = x.absent
	}
	x.byKey[key] = domains
	return domains
}

// everywhere is the domains of "*". The caller holds mu.
func (x *Index) everywhere() *Domains {
	if x.byKey[v1alpha1.AnyKey] == nil {
		x.byKey[v1alpha1.AnyKey] = x.divide(v1alpha1.AnyKey)
	}
	return x.byKey[v1alpha1.AnyKey]
}
