package demand

import (
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/internal/policy"
)

// Kind is a kind of thing that can change.
type Kind uint8

const (
	// NodeSet is which nodes there are.
	NodeSet Kind = iota
	// NodeLabel is one label's values on the nodes.
	NodeLabel
	// NodeCapacity is the nodes' readiness, role and CPU.
	NodeCapacity
	// Endpoints is whether one Service exists, and its endpoints.
	Endpoints
)

// Dependency is something outside a Service that its plan is made from. It is comparable.
type Dependency struct {
	Kind Kind
	// Label is set for NodeLabel, and Service for Endpoints.
	Label   string
	Service types.NamespacedName
}

// OnLabel is the Dependency on one node label.
func OnLabel(key string) Dependency { return Dependency{Kind: NodeLabel, Label: key} }

// OnEndpoints is the Dependency on one Service's endpoints.
func OnEndpoints(service types.NamespacedName) Dependency {
	return Dependency{Kind: Endpoints, Service: service}
}

// Dependencies lists all that Of reads. Any source can fall back to the worker nodes.
func Dependencies(namespace string, spec policy.Demand) []Dependency {
	all := []Dependency{{Kind: NodeSet}, {Kind: NodeCapacity}}
	if spec.Nodes != nil {
		requirements, _ := spec.Nodes.Requirements()
		for i := range requirements {
			all = append(all, OnLabel(requirements[i].Key()))
		}
	}
	return append(all, sourceOf(namespace, spec).dependencies()...)
}
