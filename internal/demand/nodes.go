package demand

import (
	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/topology"
)

// byNodes takes every sending node to send the same, as an Estimate does to begin with.
type byNodes struct{}

func (byNodes) dependencies() []Dependency { return nil }
func (byNodes) weigh(input, *Estimate)     {}

// byCPU weighs each sending node by its allocatable CPU.
type byCPU struct{}

// maxMilliCPU caps a node's weight at 4,096 cores, so that an absurd capacity cannot overflow a sum.
const maxMilliCPU = 4096 * 1000

func (byCPU) dependencies() []Dependency { return []Dependency{{Kind: NodeCapacity}} }

func (byCPU) weigh(in input, e *Estimate) {
	weights := in.nodes.Weigh(func(id topology.NodeID, node *topology.Node) int64 {
		return e.Senders[id] * min(max(node.MilliCPU, 0), maxMilliCPU)
	})
	if weights.Total() == 0 {
		e.Notes.Addf(v1alpha1.ReasonDemandFallback, "no sending node has allocatable CPU, so nodes count equally")
		return
	}
	e.Weights, e.Description = weights, "demand by CPU from"
}
