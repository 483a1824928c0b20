package main

import (
	"fmt"
	"slices"

	"toporoute.io/toporoute/internal/topology"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/survey"
)

func stabilityTable(runs int) table {
	var t table
	t.add("Change", "Limit", "Mean", "Most", "Worst overload", "Before other hints follow")
	zoned := func(nodes survey.Range, pods int) func(int) *survey.Cluster {
		return survey.Shape{Nodes: nodes, Pods: survey.Range{Min: pods, Max: pods}}.Draw
	}
	lopsided := func(keys ...string) func(int) *survey.Cluster {
		return func(int) *survey.Cluster {
			c := survey.Lopsided(2000, 3, 1000)
			c.Keys = keys
			return c
		}
	}
	small := survey.FewPods.Nodes
	for _, story := range []struct {
		name    string
		draw    func(seed int) *survey.Cluster
		changes []survey.Change
		runs    int
	}{
		{"Rolling update of 9 pods", zoned(small, 3), survey.RollingUpdate(9), runs},
		{"Rolling update of 30 pods", zoned(small, 10), survey.RollingUpdate(30), runs},
		{"Scale from 3 to 30 pods", zoned(small, 1), slices.Repeat([]survey.Change{survey.StartPod}, 27), runs},
		{"A node joins a large cluster, 12 pods", zoned(survey.Large.Nodes, 4), slices.Repeat([]survey.Change{survey.JoinNode}, 5), runs},
		{"Replace 25 of 1,000 pods, zone", lopsided(build.Zone, build.Any), survey.RollingUpdate(25), 1},
		{"Replace 25 of 1,000 pods, rack then zone", lopsided(build.Rack, build.Zone, build.Any), survey.RollingUpdate(25), 1},
	} {
		name := story.name
		for _, c := range []contender{{"20%", survey.Spillover(20, true)}, {"50%", survey.Spillover(50, true)}, {"50%, safe routes", survey.Safe(50)}, {"20%, measured", survey.Measured(20, (*topology.Index).Workers)}, {"none", survey.Strict}} {
			var steps []survey.Step
			for seed := range story.runs {
				steps = append(steps, story.draw(seed).Play(c.router, story.changes, seed)...)
			}
			t.add(append([]string{name, c.name}, summarise(steps)...)...)
			name = ""
		}
	}
	return t
}

func summarise(steps []survey.Step) []string {
	var total, most int
	var worst, lagging float64
	for _, step := range steps {
		total, most = total+step.Rehinted, max(most, step.Rehinted)
		worst, lagging = max(worst, step.Traffic.WorstOverload), max(lagging, step.Lagging.WorstOverload)
	}
	return []string{fmt.Sprintf("%.2f", float64(total)/float64(len(steps))), fmt.Sprint(most), wholePercent(worst), wholePercent(lagging)}
}
