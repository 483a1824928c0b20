package demand

import (
	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/topology"
)

// byNodes takes every sending node to send the same.
type byNodes struct{}

func (byNodes) weigh(in input, _ *policy.Notes) topology.Demand { return in.senders() }
func (byNodes) dependencies() []Dependency                      { return nil }
func (byNodes) basis() string                                   { return "equal demand from" }

// byCPU weighs each sending node by its allocatable CPU.
type byCPU struct{}

// maxMilliCPU caps a node's weight at 4,096 cores, so that an absurd capacity cannot overflow a sum.
const maxMilliCPU = 4096 * 1000

func (byCPU) dependencies() []Dependency { return []Dependency{{Kind: NodeCapacity}} }
func (byCPU) basis() string              { return "demand by CPU from" }

func (byCPU) weigh(in input, notes *policy.Notes) topology.Demand {
	senders := in.senders()
	weights := in.nodes.Weigh(func(id topology.NodeID, node *topology.Node) int64 {
		return senders[id] * min(max(node.MilliCPU, 0), maxMilliCPU)
	})
	if weights.Total() == 0 {
		notes.Addf(v1alpha1.ReasonDemandFallback, "no sending node has allocatable CPU, so nodes count equally")
		return nil
	}
	return weights
}
