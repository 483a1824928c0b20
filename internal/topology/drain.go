package topology

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"toporoute.io/toporoute/api/v1alpha1"
)

// Drain is what one TrafficDrain means for some nodes, at one moment.
type Drain struct {
	Name       string
	Generation int64
	// Nodes is those that its selector matches, in order.
	Nodes []NodeID
	// Inactive is why it drains none of them, or "".
	Inactive v1alpha1.Reason
	// Until is nil if it has no end.
	Until *metav1.Time
}

// EndOf returns when a drain ends, or nil. Where its spec cannot be read, that is the end that it last reported.
func EndOf(drain *v1alpha1.TrafficDrain) *metav1.Time {
	if drain.Unreadable.Spec != "" && !drain.Unreadable.LastGood {
		return drain.Status.EndsAt
	}
	return drain.Spec.Until
}

// isSetAside reports whether a drain's spec cannot be read, and nothing shows that it took any node before. One that did stays in force.
func isSetAside(drain *v1alpha1.TrafficDrain) bool {
	return drain.Unreadable.Spec != "" && !drain.Unreadable.LastGood && drain.Status.Nodes == 0
}

// WithDrains marks the drained nodes of a new Index, which nobody may have read yet.
func (x *Index) WithDrains(drains []*v1alpha1.TrafficDrain, now time.Time) *Index {
	for _, object := range drains {
		d := Drain{Name: object.Name, Generation: object.Generation, Until: EndOf(object)}
		selector, err := object.Spec.NodeSelector.Selector()
		usable := err == nil && !isSetAside(object)
		for i := range x.nodes {
			if usable && selector.Matches(labels.Set(x.nodes[i].Labels)) {
				d.Nodes = append(d.Nodes, NodeID(i))
			}
		}
		switch until := d.Until; {
		case !usable:
			d.Inactive = v1alpha1.ReasonInvalidSpec
		case object.DeletionTimestamp != nil, until != nil && !now.Before(until.Time):
			d.Inactive = v1alpha1.ReasonEnded
		case len(d.Nodes) == 0:
			d.Inactive = v1alpha1.ReasonNoNodes
		case len(d.Nodes) == len(x.nodes): // It would leave every Service its last endpoints, and so undo the other drains.
			d.Inactive = v1alpha1.ReasonAllNodes
		default:
			for _, node := range d.Nodes {
				x.nodes[node].Drained = true
			}
			x.anyDrained = true
		}
		x.drains = append(x.drains, d)
	}
	return x
}

// Drains lists those that the Index was given. Callers must not change it.
func (x *Index) Drains() []Drain { return x.drains }

// AnyDrained reports whether a drain is in force.
func (x *Index) AnyDrained() bool { return x.anyDrained }

// IsDrained reports whether the node of this name, which may be nil, is drained.
func (x *Index) IsDrained(name *string) bool {
	if !x.anyDrained {
		return false
	}
	node := x.node(name)
	return node != nil && node.Drained
}

// spareLast keeps a drain from taking all of a family's ready endpoints.
func (f *Family) spareLast() {
	if !slices.ContainsFunc(f.Endpoints, func(e Endpoint) bool { return e.Eligible() }) {
		for i := range f.Endpoints {
			f.Endpoints[i].Drained = false
		}
	}
}

// HasDrained reports whether a drain takes some of the family's endpoints.
func (f *Family) HasDrained() bool {
	return slices.ContainsFunc(f.Endpoints, func(e Endpoint) bool { return e.Drained })
}

// Sparing returns a copy of the family in which some endpoints are not drained.
func (f *Family) Sparing(spare func(EndpointID) bool) *Family {
	spared := *f
	spared.Endpoints = slices.Clone(f.Endpoints)
	for i := range spared.Endpoints {
		spared.Endpoints[i].Drained = f.Endpoints[i].Drained && !spare(EndpointID(i))
	}
	return &spared
}
