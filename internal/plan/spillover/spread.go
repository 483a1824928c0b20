package spillover

import (
	"toporoute.io/toporoute/internal/plan"
	"toporoute.io/toporoute/internal/topology"
)

// Greedy load spreading.
//
// Input: a packing, which uses as few endpoints as it can and so leaves others idle.
// Output: the same packing, with callers named on more of the group that they want. No endpoint passes the limit by it.
// Cost: one pass over the callers for each key, and O(log endpoints) for each hint.

// spread gives each placed caller more of the group that it wants, where there is room.
func (p *packer) spread(callers []plan.CallerID) {
	for l := range p.rule.Levels() {
		var narrowed []plan.CallerID
		for _, id := range callers {
			if held := len(p.placements[id].endpoints); p.callers[id].wanted == l && held > 0 && held < len(p.rule.Members(p.groupOf(l, id))) {
				narrowed = append(narrowed, id)
			}
		}
		if len(narrowed) == 0 {
			continue
		}
		rivals := make([]int, p.rule.Domains(l).Len())
		for _, id := range narrowed {
			rivals[p.groupOf(l, id).Domain]++
		}
		p.selectLevel(l)
		for _, id := range narrowed {
			domain := p.groupOf(l, id).Domain
			if extra := fairSize(p.rings.size(domain), rivals[domain]) - len(p.placements[id].endpoints); extra > 0 {
				p.addPieces(id, domain, extra)
			}
		}
	}
}

// fairSize is how many of a group's endpoints one caller may take: all if every rival could, or else twice its part.
func fairSize(endpoints, rivals int) int {
	if rivals <= plan.MaxHints {
		return endpoints
	}
	return (2*endpoints + rivals - 1) / rivals
}

// addPieces gives a caller up to extra more endpoints: as many as have room for its new, smaller pieces.
func (p *packer) addPieces(id plan.CallerID, domain topology.Domain, extra int) {
	placed := &p.placements[id]
	shareWith := func(more int) int64 { return p.callers[id].demand / int64(len(placed.endpoints)+more) }
	found := p.sortRoomiestFirst(p.findRoom(id, domain, shareWith(extra), extra))
	for len(found) > 0 && p.room[found[len(found)-1]] < shareWith(len(found)) {
		found = found[:len(found)-1]
	}
	if len(found) == 0 {
		return
	}
	share := shareWith(len(found))
	for _, e := range placed.endpoints {
		p.addLoad(e, share-placed.share)
	}
	placed.pieces, placed.share = placed.pieces+len(found), share
	p.name(id, found)
}
