package main

import (
	"fmt"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize/convex/lp"

	"toporoute.io/toporoute/internal/topology"
)

// lane is traffic from the nodes of one rack to the pods of a rack in the same zone.
type lane struct{ from, to int }

// rackThenZoneBound solves a linear program for a router that may split traffic at will. It returns the most that can
// stay in its rack, and with that the most that can stay in its zone. The rest always fits somewhere.
func rackThenZoneBound(rule *topology.Rule, limit int) (inRack, inZone float64, err error) {
	domains := rule.Domains(0)
	racks := domains.Len()
	zoneOf := func(rack int) topology.Domain { return rule.Nodes.Zones().Of(domains.Nodes(topology.Domain(rack))[0]) }

	// Each rack has a row for what it sends and a row for what it takes.
	sums := make([]float64, 2*racks)
	var lanes []lane
	for rack := range racks {
		pods := len(rule.Members(topology.Group{Domain: topology.Domain(rack)}))
		sums[rack] = float64(len(domains.Nodes(topology.Domain(rack)))) / float64(rule.Nodes.Len())
		sums[racks+rack] = float64(pods*(100+limit)) / float64(100*len(rule.Eligible()))
		for from := range racks {
			if pods > 0 && zoneOf(from) == zoneOf(rack) {
				lanes = append(lanes, lane{from, rack})
			}
		}
	}

	// Racks lie inside zones, so any higher reward for the rack gives the same optimum as putting it strictly first.
	costs, rows := make([]float64, len(lanes)+len(sums)), mat.NewDense(len(sums), len(lanes)+len(sums), nil)
	for i, l := range lanes {
		if costs[i] = -1; l.from == l.to {
			costs[i] = -100
		}
		rows.Set(l.from, i, 1)
		rows.Set(racks+l.to, i, 1)
	}
	slacks := make([]int, len(sums))
	for row := range sums {
		slacks[row] = len(lanes) + row
		rows.Set(row, slacks[row], 1)
	}
	_, flows, err := lp.Simplex(costs, rows, sums, 1e-10, slacks)
	if err != nil {
		return 0, 0, fmt.Errorf("solving for the rack-then-zone bound: %w", err)
	}
	for i, l := range lanes {
		if inZone += flows[i]; l.from == l.to {
			inRack += flows[i]
		}
	}
	return inRack, inZone, nil
}
