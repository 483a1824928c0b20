package plan

import "toporoute.io/toporoute/internal/topology"

// adopt lets the packer change the hints that it started from.
func (p *packer) adopt() {
	for _, e := range p.byHash() {
		for _, id := range p.hints[e].names() {
			p.seats[id].share = p.senders[id].weight / int64(p.seats[id].pieces)
			p.record(id, e)
		}
	}
}

// broaden spreads each placed sender over more of the group that it wants, where there is room.
// Packing uses as few endpoints as it can, which would leave others idle.
func (p *packer) broaden(senders []clientID) {
	for l := range p.rule.Levels() {
		var wanting []clientID
		for _, id := range senders {
			if p.senders[id].first == l && p.seats[id].held > 0 && int(p.seats[id].held) < len(p.rule.Members(p.groupOf(l, id))) {
				wanting = append(wanting, id)
			}
		}
		if len(wanting) == 0 {
			continue
		}
		rivals := make([]int32, p.rule.Domains(l).Len())
		for _, id := range wanting {
			rivals[p.valueOf(l, id)]++
		}
		p.open(l)
		for _, id := range wanting {
			value := p.valueOf(l, id)
			if extra := fairSize(p.shelf.size(value), int(rivals[value])) - int(p.seats[id].held); extra > 0 {
				p.addPieces(id, value, extra)
			}
		}
	}
}

// fairSize is how many of a group's endpoints one sender may take: all if the cap lets every rival, or else twice its part.
func fairSize(endpoints, rivals int) int {
	if rivals <= MaxHints {
		return endpoints
	}
	return (2*endpoints + rivals - 1) / rivals
}

// addPieces gives a sender as many more endpoints as have room for its new, smaller pieces.
func (p *packer) addPieces(id clientID, value topology.Domain, extra int) {
	weight, seat := p.senders[id].weight, &p.seats[id]
	held := int64(seat.held)
	offers := roomiestFirst(p.gather(id, value, weight/(held+int64(extra)), extra))
	for len(offers) > 0 && offers[len(offers)-1].room < weight/(held+int64(len(offers))) {
		offers = offers[:len(offers)-1]
	}
	if len(offers) == 0 {
		return
	}
	seat.pieces += int32(len(offers))
	share := weight / int64(seat.pieces)
	for at := seat.latest; at > 0; at = p.links[at-1].previous {
		p.charge(p.links[at-1].endpoint, share-seat.share)
	}
	seat.share = share
	p.take(id, offers)
}
