// Package demand estimates how much of a Service's traffic each node sends.
//
// Each value of demand.by is a source. A source weighs the nodes, and declares what it read to do so,
// so that the reconciler knows when to plan again and the plugin knows what to fetch.
package demand

import (
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/topology"
)

// Cluster is what the sources read.
type Cluster interface {
	Nodes() *topology.Index
	// Service returns nil if there is none.
	Service(key types.NamespacedName) *corev1.Service
	// Slices lists the slices whose kubernetes.io/service-name label names a Service, in any order.
	Slices(service types.NamespacedName) []*discoveryv1.EndpointSlice
}

// Estimate is the demand on one Service at one moment. A sync makes one, and both plans and reports from it.
type Estimate struct {
	// Nodes is the view of the nodes that Weights is indexed by.
	Nodes   *topology.Index
	Weights topology.Demand
	// Basis words the source, to be followed by a count of nodes.
	Basis string
	// Notes tells where the estimate is not what was asked for.
	Notes policy.Notes
}

// source is one way to weigh the nodes.
type source interface {
	// weigh returns nil, with a note, if it finds no demand at all.
	weigh(in input, notes *policy.Notes) topology.Demand
	// dependencies lists all that weigh reads, besides which nodes there are and the nodeSelector's labels.
	dependencies() []Dependency
	basis() string
}

// input is what a source weighs.
type input struct {
	cluster Cluster
	nodes   *topology.Index
	// selected is 1 for each node that the nodeSelector matches. It is nil if no nodeSelector applies.
	selected topology.Demand
}

// senders is 1 for each selected node, or else for each worker.
func (in input) senders() topology.Demand {
	if in.selected != nil {
		return in.selected
	}
	return in.nodes.Workers()
}

func sourceOf(namespace string, spec policy.Demand) source {
	switch spec.By {
	case v1alpha1.DemandByCPU:
		return byCPU{}
	case v1alpha1.DemandByClients:
		return byClients{namespace, spec.ClientServices}
	default:
		return byNodes{}
	}
}

// Of estimates the demand on a Service in namespace. Where the source finds none, the sending nodes count equally.
func Of(cluster Cluster, namespace string, spec policy.Demand) Estimate {
	in, from := input{cluster: cluster, nodes: cluster.Nodes()}, sourceOf(namespace, spec)
	e := Estimate{Nodes: in.nodes, Basis: from.basis()}
	if spec.Nodes != nil {
		if in.selected = in.nodes.Selected(spec.Nodes); in.selected.Total() == 0 {
			in.selected = nil
			e.Notes.Addf(v1alpha1.ReasonDemandFallback, "demand.nodeSelector (%s) matches no node, so it is ignored", spec.Nodes)
		}
	}
	if e.Weights = from.weigh(in, &e.Notes); e.Weights == nil {
		e.Weights = in.senders()
	}
	return e
}
