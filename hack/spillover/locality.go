package main

import (
	"cmp"
	"fmt"
	"slices"

	"toporoute.io/toporoute/internal/proxy"
	"toporoute.io/toporoute/internal/topology"
	"toporoute.io/toporoute/test/survey"
)

// tableLimit is the limit, in percent, that topology mode Auto has built in.
const tableLimit = 20

// compete routes the same clusters by each contender, and shows each cluster's rule to observe.
func compete(shape survey.Shape, clusters, limit int, contenders []contender, observe func(*topology.Rule)) []survey.Tally {
	tallies := make([]survey.Tally, len(contenders))
	for seed := range clusters {
		cluster := shape.Draw(seed)
		rule := cluster.Rule()
		observe(rule)
		for i, c := range contenders {
			tallies[i].Add(survey.Traffic(rule, c.router(cluster), proxy.AllHints), limit)
		}
	}
	return tallies
}

func zoneTable(clusters int) table {
	var t table
	t.add("Per zone", "Routing", "Kept in zone", "Of the bound", "Over the limit", "Worst overload")
	contenders := slices.Concat(peers, ours(tableLimit))
	for _, set := range []struct {
		shape    survey.Shape
		clusters int
	}{
		{survey.FewPods, clusters},
		{survey.ManyPods, clusters},
		{survey.Large, clusters / 5},
		{survey.Shape{Nodes: survey.Large.Nodes, Pods: survey.FewPods.Pods}, clusters / 5},
	} {
		bound := 0.0
		name := fmt.Sprintf("%s nodes, %s pods", set.shape.Nodes, set.shape.Pods)
		for i, tally := range compete(set.shape, set.clusters, tableLimit, contenders, func(rule *topology.Rule) { bound += survey.Bound(rule, 0, tableLimit) }) {
			t.add(name, contenders[i].name, percent(tally.Kept[0]/float64(set.clusters)), percent(tally.Kept[0]/bound), over(tally), wholePercent(tally.Worst))
			name = ""
		}
	}
	return t
}

func rackTable(clusters int) (t table, err error) {
	t.add("Routing", "Kept in rack", "Of the bound", "Kept in zone", "Of the bound", "Over the limit", "Worst overload")
	contenders := slices.Concat(peers, []contender{{"The list without spillover", survey.Strict}}, ours(tableLimit))
	var inRack, inZone float64
	tallies := compete(survey.Racks, clusters, tableLimit, contenders, func(rule *topology.Rule) {
		rack, zone, failure := rackThenZoneBound(rule, tableLimit)
		inRack, inZone, err = inRack+rack, inZone+zone, cmp.Or(err, failure)
	})
	for i, tally := range tallies {
		t.add(contenders[i].name, percent(tally.Kept[0]/float64(clusters)), percent(tally.Kept[0]/inRack),
			percent(tally.Kept[1]/float64(clusters)), percent(tally.Kept[1]/inZone), over(tally), wholePercent(tally.Worst))
	}
	return t, err
}

func over(tally survey.Tally) string { return fmt.Sprintf("%d of %d", tally.Over, tally.Clusters) }

// tradeOff is what each limit keeps in clusters with few pods, and what the peers do there.
type tradeOff struct {
	limits          []int
	bounds          []float64
	zonesAlone, all []survey.Tally
	peers           []survey.Tally
}

func sweep(clusters int) tradeOff {
	s := tradeOff{limits: []int{0, 5, 10, 20, 50, 100, 200}}
	s.peers = compete(survey.FewPods, clusters, tableLimit, peers, func(*topology.Rule) {})
	for _, limit := range s.limits {
		bound := 0.0
		tallies := compete(survey.FewPods, clusters, limit, ours(limit), func(rule *topology.Rule) { bound += survey.Bound(rule, 0, limit) })
		s.bounds, s.zonesAlone, s.all = append(s.bounds, bound), append(s.zonesAlone, tallies[0]), append(s.all, tallies[1])
	}
	return s
}

func (s tradeOff) table() table {
	var t table
	t.add("Limit", "Bound", "Spillover", "Zone hints alone", "Over the limit")
	for i, limit := range s.limits {
		clusters := float64(s.all[i].Clusters)
		t.add(fmt.Sprint(limit, "%"), percent(s.bounds[i]/clusters), percent(s.all[i].Kept[0]/clusters), percent(s.zonesAlone[i].Kept[0]/clusters),
			fmt.Sprint(s.all[i].Over+s.zonesAlone[i].Over))
	}
	return t
}
