package main

import (
	"fmt"

	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/test/survey"
)

var (
	loopLimits = []int{tableLimit, 50}
	// beside is the default policy, and Kubernetes' own two ways to keep calls in a zone.
	beside = append([]contender{{name: "The default"}}, peers[1:]...)
)

// cell gives the part of the intervals that were over the limit and its margin, the worst overload, and the calls that stayed near.
func cell(r *survey.Record) string {
	return fmt.Sprintf("%.2f%%, %s, %s", 100*float64(r.OverMargin)/float64(r.Intervals), wholePercent(r.Worst), wholePercent(r.Kept()))
}

// defaultTable takes the default policy and its peers through the same clusters and events.
func defaultTable(clusters, graphSamples int) table {
	var t table
	t.add("Case", "Limit", beside[0].name, beside[1].name, beside[2].name, "Of the default")
	for _, limit := range loopLimits {
		var rows [][]string
		for i, c := range beside {
			for row, r := range defaultCases(c.router, limit, clusters, graphSamples) {
				if i == 0 {
					rows = append(rows, []string{r.name, fmt.Sprint(limit, "%"), "", "", "", r.remark})
				}
				rows[row][2+i] = cell(r.Record)
			}
		}
		t = append(t, rows...)
	}
	return t
}

type defaultCase struct {
	name string
	*survey.Record
	remark string
}

func defaultCases(router survey.Router, limit, clusters, graphSamples int) []defaultCase {
	var (
		zones, racks survey.Record
		story        survey.Story
		failures     [2]survey.Failure
	)
	for seed := range clusters {
		zones.Add(survey.Called.Loop(limit, seed).Under(router))
		racks.Add(survey.Racks.Loop(limit, seed).Under(router))
		story.Play(survey.Called.Loop(limit, seed).Under(router))
		for i, part := range []float64{0.2, 0.5} {
			for _, before := range []int{0, learntSamples} {
				l := survey.Called.Loop(limit, seed).Under(router)
				l.Run(before)
				failures[i].Play(l, fmt.Sprint("zone-", seed%3), part)
			}
		}
	}
	graph, odd := survey.NewGraph(limit, 0, router).Run(graphSamples)
	each := func(count int) float64 { return float64(count) / float64(clusters) }
	failed := func(f *survey.Failure) string {
		return fmt.Sprintf("%d intervals over; named in %d of %d; %.2f late replans", f.After.OverMargin, f.Named, 2*clusters, each(f.Late.Replans)/2)
	}
	return []defaultCase{
		{"No source of load, zones", &zones, fmt.Sprintf("%d over the limit itself", zones.OverLimit)},
		{"No source of load, racks", &racks, fmt.Sprintf("%d over the limit itself", racks.OverLimit)},
		{"Samples 1 to 30", &story.Learning, fmt.Sprintf("%d trial samples over, of %d; %.1f replans", story.Learning.TrialsOver, story.Learning.Intervals, each(story.Learning.Replans))},
		{"After 20 samples", &story.Learnt, fmt.Sprintf("%s of the bound; then %.3f replans in 20", percent(story.Learnt.OfBound()), each(story.Steady.Replans))},
		{"Callers move: the first interval", &story.Moved, ""},
		{"Callers move: from 2 samples later", &story.Recovered, fmt.Sprintf("%d of %d over the limit itself", story.Recovered.OverLimit, story.Recovered.Intervals)},
		{"A zone's calls cost a fifth", &failures[0].After, failed(&failures[0])},
		{"A zone's calls cost half", &failures[1].After, failed(&failures[1])},
		{"A call graph", &graph, fmt.Sprintf("%.2f%% more in trials; %.0f replans a day; a zone wrongly odd in %.2f%%", 100*float64(graph.TrialsOver)/float64(graph.Intervals),
			float64(graph.Replans*survey.Day)/float64(graph.Intervals), 100*float64(odd)/float64(graph.Intervals))},
	}
}

// smallTable is of the commonest Services, whose safe routes tell little or nothing.
func smallTable(clusters int) table {
	var t table
	t.add("Pods", "Limit", "Safe routes", "After 30 samples", "With the true demand", "Trial samples over, each", "Other samples over")
	for _, pods := range [][]int{{1, 1}, {1, 1, 0}, {1, 1, 1}, {2, 1, 0}} {
		for _, limit := range loopLimits {
			var safe, learning, learnt survey.Record
			var known survey.Outcome
			for seed := range clusters {
				l := survey.Small(pods, limit, seed)
				safe.Add(l)
				known.Add(l.Rule, survey.HintsForProfile(l.Rule, survey.ByZone(l.Rule.Nodes, l.Truth), limit), l.Truth, limit)
				learning.Run(l, 30)
				learnt.Add(l)
			}
			t.add(fmt.Sprint(pods), fmt.Sprint(limit, "%"), wholePercent(safe.Kept()), wholePercent(learnt.Kept()), wholePercent(known.Kept/float64(clusters)),
				fmt.Sprintf("%.1f", float64(learning.TrialsOver)/float64(clusters)), fmt.Sprint(learning.OverMargin))
		}
	}
	return t
}

// conditions vary what a measuring loop has to cope with.
var conditions = []struct {
	name   string
	change func(*survey.Loop)
}{
	{"25% idle, 5% noise", func(*survey.Loop) {}},
	{"No idle load", func(l *survey.Loop) { l.Idle = 0 }},
	{"50% idle", func(l *survey.Loop) { l.Idle = l.Cores }},
	{"70% idle", func(l *survey.Loop) { l.Idle = l.Cores * 7 / 3 }},
	{"15% noise", func(l *survey.Loop) { l.Noise = 0.15 }},
	{"Pods differ by 10% in what a call costs", func(l *survey.Loop) {
		costs := map[string]float64{}
		for _, e := range l.Cluster.Endpoints {
			costs[e.Addresses[0]] = 1 + 0.1*l.Random.NormFloat64()
		}
		l.CallCost = func(e *discoveryv1.Endpoint) float64 { return costs[e.Addresses[0]] }
	}},
	{"One pod spends 50% more on a call", func(l *survey.Loop) {
		hot := l.Cluster.Endpoints[l.Random.IntN(len(l.Cluster.Endpoints))].Addresses[0]
		l.CallCost = func(e *discoveryv1.Endpoint) float64 {
			return map[bool]float64{true: 1.5, false: 1}[e.Addresses[0] == hot]
		}
	}},
	{"30% of connections reopen in an interval", func(l *survey.Loop) { l.Reopen = 0.3 }},
	{"None reopens", func(l *survey.Loop) { l.Reopen = 0 }},
	{"Seen at the callers, 5% noise", func(l *survey.Loop) { l.Sources = survey.CallersByNode }},
}

// loopTable follows the measuring loop under each of those.
func loopTable(clusters int) table {
	var t table
	t.add("Pods' load", "Samples 1 to 30", "Of the bound after 20", "Replans in 20 more", "Unexplained", "New leader: replans", "From 2 samples after a move")
	for _, condition := range conditions {
		var s survey.Story
		for seed := range clusters {
			l := survey.Called.Loop(tableLimit, seed)
			condition.change(l)
			s.Play(l)
		}
		mean := func(sum int) string { return fmt.Sprintf("%.2f", float64(sum)/float64(clusters)) }
		over := func(r survey.Record) string {
			return fmt.Sprintf("%.2f%%, %s", 100*float64(r.OverMargin)/float64(r.Intervals), wholePercent(r.Worst))
		}
		t.add(condition.name, over(s.Learning), wholePercent(s.Learnt.OfBound()), mean(s.Steady.Replans), fmt.Sprintf("%d of %d", s.Unexplained, clusters),
			mean(s.Takeover.Replans), over(s.Recovered))
	}
	return t
}
