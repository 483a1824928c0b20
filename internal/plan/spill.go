package plan

import (
	"math/bits"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/topology"
)

// demandBits is the size of the total demand in fixed point. It leaves room to multiply by a limit in percent,
// and rounding then loses far less than internal/proxy allows for.
const demandBits = 52

// sliceSize is how many endpoints a slice usually holds.
const sliceSize = 100

// problem is what the zone stage and the node stage of spillover share.
type problem struct {
	rule *topology.Rule
	upTo topology.Level
	// demand, total and limit are in one fixed-point unit. limit is the most that one endpoint may carry.
	demand       topology.Demand
	total, limit int64
	ready        []topology.EndpointID

	// The rest is made on first use, since most plans are within the limit and need none of it.
	ring    []topology.EndpointID
	shelves []*shelf
}

// spill plans zones first, so that they hold the limit alone, and then refines them with node hints.
func spill(rule *topology.Rule, options *Spillover, nodeHints bool) layout {
	upTo := min(max(options.UpTo, 0), rule.Levels()-1)
	rule = rule.WithMinimum(options.MinEndpoints, upTo)
	if len(rule.Eligible()) < 2 || options.Demand.Total() <= 0 || rule.Keys[rule.Levels()-1] != v1alpha1.AnyKey {
		return strict(rule, nodeHints)
	}
	p := newProblem(rule, options, upTo)

	zones, strictZones := p.zoneStage(), planZones(rule)
	spilled := zones.holdLimit(strictZones)
	if !nodeHints {
		return layout{zones: spilled.hints}
	}
	result, worst := p.refine(zones, spilled)
	if worst > spilled.worst && spilled.moved {
		// Nodes that upTo confines cannot dodge what their zones spill, so they may be better off without it.
		unspilled := zones.judge(strictZones)
		if other, otherWorst := p.refine(zones, unspilled); max(otherWorst, unspilled.worst) < worst {
			return other
		}
	}
	return result
}

// holdLimit returns the strict plan if it is within the limit, and otherwise the best that it can find.
func (s *stage) holdLimit(strict table) *candidate {
	if s.within(strict) {
		return &candidate{hints: strict}
	}
	best := s.solve(strict)
	best.moved = true
	return best
}

// refine adds node hints to a zone plan, and returns how far they leave an endpoint above the limit.
func (p *problem) refine(zones *stage, zonePlan *candidate) (layout, int64) {
	var best *candidate
	if zonePlan.moved && !zones.leavesNodesWanting(zonePlan.hints) {
		best = p.winBack(zones, zonePlan)
	} else if strictNodes := planNodes(p.rule, routesOf(p.rule, zonePlan.hints)); strictNodes != nil {
		best = p.nodeStage(zones, zonePlan.hints).holdLimit(strictNodes)
	}
	if best == nil {
		return layout{zones: zonePlan.hints}, zonePlan.worst
	}
	return layout{zones: zonePlan.hints, nodes: best.hints}, best.worst
}

// winBack uses node hints that no key calls for, to do better than whole zones can. The first such hint changes
// every endpoint, so it returns nil unless they come nearer the limit or keep clearly more.
func (p *problem) winBack(zones *stage, zonePlan *candidate) *candidate {
	margin := p.total / nodeHintGain
	if zonePlan.worst == 0 && !p.gains(zones.ceiling(), &zonePlan.kept, margin) {
		return nil
	}
	best := p.nodeStage(zones, zonePlan.hints).solve(nil)
	if order := zones.compareLoad(best, zonePlan); order < 0 || order == 0 && p.gains(&best.kept, &zonePlan.kept, margin) {
		return best
	}
	return nil
}

func newProblem(rule *topology.Rule, options *Spillover, upTo topology.Level) *problem {
	p := &problem{rule: rule, upTo: upTo, ready: rule.Eligible(), demand: make(topology.Demand, len(options.Demand))}
	total := options.Demand.Total()
	shift := max(0, bits.Len64(uint64(total))-demandBits)
	scale := 1 << demandBits / (total >> shift)
	for node, weight := range options.Demand {
		p.demand[node] = weight >> shift * scale
		p.total += p.demand[node]
	}
	// Shares are rounded down too, so a load exactly at the limit is within it.
	p.limit = p.total * int64(100+options.MaxOverloadPercent) / int64(100*len(rule.Eligible()))
	return p
}

// byHash lists the ready endpoints in an order that owes nothing to the input's.
func (p *problem) byHash() []topology.EndpointID {
	if p.ring == nil {
		p.ring = p.ready
	}
	return p.ring
}

func (p *problem) newTable() table { return make(table, len(p.rule.Family.Endpoints)) }

// large reports whether the endpoints take more than one slice, so that each changed hint may cost a write of its own.
func (p *problem) large() bool { return len(p.ready) > sliceSize }
