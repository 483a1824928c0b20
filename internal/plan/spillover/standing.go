package spillover

import (
	"slices"
	"sync"

	"toporoute.io/toporoute/internal/plan"
	"toporoute.io/toporoute/internal/topology"
)

// Hysteresis, for a demand that moves with every pod of a caller, and for a large Service.
//
// Input: the stored hints. Output: those, a repair of them that would stand in turn, or a replacement that depends on them
// in no way. So planning again from the result either keeps it or makes it again, and replicas that see the same objects agree.
// Cost: at most two plans and a repair, and four passes over the hints and the callers for each port.

// headroomDivisor makes the headroom for named callers a quarter of the limit: a plan for 15% lasts while the load drifts to 20%.
const headroomDivisor = 4

// rating is how good both layers' hints are, for a proxy that reads zone hints alone and for one that reads all.
type rating struct {
	tables
	byZone, byNode *candidate
	// allowed means that every route keeps to its floor and to upTo.
	allowed bool
	// bound is the most that any router could keep.
	bound *byLevel
}

// keepOrReplace returns the stored hints unless it matters to the limit or to locality that they change.
// complete is whether every ready endpoint has them.
func (p *problem) keepOrReplace(stored tables, complete bool) tables {
	headroom, roomyMargin := 0, int64(replanMargin) // A guess does not move with callers, so it needs no headroom.
	switch {
	case p.evidence != nil: // Narrowed routes come with their own.
		roomyMargin = fromSafeMargin
	case p.known:
		headroom, roomyMargin = (p.percent+headroomDivisor-1)/headroomDivisor, standingMargin
	}
	// A strict plan does not depend on the demand, so with headroom nothing lasts longer.
	relaxed := p.under(p.percent - headroom).plan()
	if !relaxed.spills {
		return relaxed
	}
	roomy := p.rate(relaxed)
	fresh := sync.OnceValue(func() rating {
		if headroom == 0 {
			return roomy
		}
		return p.rate(p.plan())
	})
	freshMargin := int64(tightMargin)
	if !roomy.holds() {
		freshMargin = standingMargin
	}
	stands := func(old rating) bool {
		mayStand := old.allowed && !p.leavesIdle(old.tables, relaxed) && !(roomy.holds() && p.keepsMore(roomy, old, roomyMargin))
		return mayStand && old.holds() && !old.bound.exceeds(&old.byNode.kept, p.total/tightMargin) ||
			old.equal(fresh().tables) || mayStand && p.isNoWorse(old, fresh()) && !p.keepsMore(fresh(), old, freshMargin)
	}
	// A rating is for one demand. Only a repair can tell that routes hold for any, and it then leaves them as they are.
	if complete && p.evidence == nil && stands(p.rate(stored)) {
		return stored
	}
	if p.isLarge() {
		if repaired := p.rate(p.repair(stored, relaxed)); repaired.holds() && stands(repaired) {
			return repaired.tables
		}
	}
	if roomy.holds() && !relaxed.isEmpty() && !p.keepsMore(fresh(), roomy, headroomMargin) {
		return relaxed
	}
	return fresh().tables
}

func (p *problem) rate(t tables) rating {
	zones := p.zoneLayer()
	zones.confine(plan.Zones(p.rule))
	r := rating{tables: t, byZone: zones.evaluatePorts(t.zones)}
	r.byNode, r.allowed = r.byZone, r.byZone.short == 0 && zones.isWithinReach(t.zones)
	last := zones
	if p.options.NodeHints && (p.evidence == nil || p.evidence.ByNode) { // Other node hints follow from the zones'.
		last = nodeLayer(zones, t.zones)
		last.confineToUpTo()
		r.byNode = last.evaluatePorts(t.nodes)
		r.allowed = r.allowed && r.byNode.short == 0 && last.isWithinReach(t.nodes)
	}
	r.bound = last.upperBound()
	return r
}

func (r rating) holds() bool { return r.allowed && r.byZone.holds() && r.byNode.holds() }

// isNoWorse reports whether one plan is as near the limit as another, for both kinds of proxy.
func (p *problem) isNoWorse(r, other rating) bool {
	return p.compareOverload(r.byZone, other.byZone) <= 0 && p.compareOverload(r.byNode, other.byNode) <= 0
}

// keepsMore reports whether one plan keeps more than another under some key, by a part of the demand.
// Safe or measured routes can keep as little as a third of it near, so for them that is a part of what they keep.
func (p *problem) keepsMore(r, other rating, margin int64) bool {
	for l, kept := range r.byNode.kept {
		whole := p.total
		if p.evidence != nil {
			whole = max(kept, p.total/3)
		}
		if kept-other.byNode.kept[l] > whole/margin {
			return true
		}
	}
	return false
}

// leavesIdle reports whether stored hints name nobody on an endpoint that a plan would use, as after it turns ready.
func (p *problem) leavesIdle(stored, planned tables) bool {
	return slices.ContainsFunc(p.endpoints, func(e topology.EndpointID) bool { return !stored.names(e) && planned.names(e) })
}

// isWithinReach reports whether no hint takes a caller farther than it may go.
func (y *layer) isWithinReach(hints plan.Table) bool {
	for e := range hints {
		if slices.ContainsFunc(hints[e].Callers(), func(id plan.CallerID) bool { return y.distance(id, topology.EndpointID(e)) > y.callers[id].reach }) {
			return false
		}
	}
	return true
}
