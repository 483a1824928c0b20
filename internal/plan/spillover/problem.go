package spillover

import (
	"math/bits"
	"sync"

	"toporoute.io/toporoute/internal/plan"
	"toporoute.io/toporoute/internal/topology"
)

// demandBits is the size of the total demand in fixed point. It leaves room to multiply by a limit in percent,
// and rounding then loses far less than the reports allow for.
const demandBits = 52

// sliceSize is how many endpoints a slice usually holds.
const sliceSize = 100

// problem is what the two layers share.
type problem struct {
	rule    *topology.Rule
	options plan.Options
	upTo    topology.Level
	// endpoints is the eligible ones, in the order of their hashes.
	endpoints []topology.EndpointID
	// total, limit and each weight times scale are in one fixed-point unit. limit is the most that one endpoint may carry.
	weights             topology.Demand
	scale, total, limit int64
	// percent is the limit as it was given.
	percent int
	// known and evidence are as in Limit.
	known    bool
	evidence *topology.Evidence
	// nodes, if it is set, is the only ones that the node layer has. A plan.CallerID is then a position among them.
	nodes []topology.NodeID
	// plainSizes, if it is set, is a further floor on each node's route, by NodeID.
	plainSizes func() []int
	// ports is nil unless they differ.
	ports []port
	// rings is by level. Each is made on first use, since most plans are within the limit and need none.
	rings []*rings
}

func newProblem(rule *topology.Rule, options plan.Options, limit *Limit, upTo topology.Level) *problem {
	p := &problem{
		rule: rule, options: options, upTo: upTo, endpoints: rule.Eligible(), known: limit.Known, evidence: limit.Evidence, ports: portsOf(rule),
		weights: limit.Demand, rings: make([]*rings, rule.Levels()),
	}
	total := limit.Demand.Total()
	if shift := bits.Len64(uint64(total)) - demandBits; shift > 0 {
		p.weights = rule.Nodes.Weigh(func(node topology.NodeID, _ *topology.Node) int64 { return limit.Demand[node] >> shift })
		total = p.weights.Total()
	}
	p.scale = 1 << demandBits / total
	p.total = total * p.scale
	return p.under(limit.MaxOverloadPercent)
}

// under returns the same problem with another limit.
func (p *problem) under(percent int) *problem {
	other := *p
	// Shares are rounded down too, so a load exactly at the limit is within it.
	other.percent, other.limit = percent, p.total*int64(100+percent)/int64(100*len(p.endpoints))
	return &other
}

// noShorterThanPlain gives each node the size of its route under the plain list as a floor.
func (p *problem) noShorterThanPlain() {
	rule := p.rule
	p.plainSizes = sync.OnceValue(func() []int { return plan.Nodes(rule, plan.Zones(rule)).RouteSizes(rule.Nodes.Len()) })
}

// nodeOf returns the node that a caller of the node layer is.
func (p *problem) nodeOf(id plan.CallerID) topology.NodeID {
	if p.nodes == nil {
		return topology.NodeID(id)
	}
	return p.nodes[id]
}

// strictNodes is the node layer's strict plan.
func (p *problem) strictNodes(zoneHints plan.Table) plan.Table {
	if p.nodes == nil {
		return plan.Nodes(p.rule, zoneHints)
	}
	return plan.NodesAmong(p.rule, zoneHints, p.nodes)
}

// lastLevel is the level of "*".
func (p *problem) lastLevel() topology.Level { return p.rule.Levels() - 1 }

// levelOf reads the result of Rule.Wanted. A caller that matches nothing goes anywhere.
func (p *problem) levelOf(group topology.Group, found bool) topology.Level {
	if !found {
		return p.lastLevel()
	}
	return group.Level
}

// isLarge reports whether the endpoints take more than one slice, so that each changed hint may cost a write of its own.
func (p *problem) isLarge() bool { return len(p.endpoints) > sliceSize }
