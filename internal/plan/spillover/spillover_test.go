package spillover_test

import (
	"math"
	"slices"
	"testing"

	"toporoute.io/toporoute/internal/plan/spillover"
	"toporoute.io/toporoute/internal/proxy"
	"toporoute.io/toporoute/internal/topology"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/oracle"
	"toporoute.io/toporoute/test/survey"
)

// zonedCase has equal demand from every node, and may spill anywhere.
func zonedCase(nodes, pods []int, limit int) spillCase {
	c := spillCase{Cluster: survey.Zoned(nodes, pods), nodeHints: true}
	c.Limit = *survey.Limit(c.Rule(), limit)
	return c
}

func (c spillCase) with(change func(*spillCase)) spillCase {
	change(&c)
	return c
}

// twoClients has two pods in each zone, and one client in each of the first two.
func twoClients(limit int) spillCase {
	return zonedCase([]int{2, 2, 2}, []int{2, 2, 2}, limit).with(func(c *spillCase) { c.Demand = topology.Demand{1, 0, 1, 0, 0, 0} })
}

func TestSpilloverKeepsWhatTheLimitAllows(t *testing.T) {
	for name, test := range map[string]struct {
		spillCase
		kept, worst float64
	}{
		"4, 4, 3 pods stay in zone under the default":  {zonedCase([]int{3, 3, 3}, []int{4, 4, 3}, 50), 1, 2.0 / 9},
		"one pod a zone stays there under the default": {zonedCase([]int{2, 2, 3}, []int{1, 1, 1}, 50), 1, 2.0 / 7},
		"exactly at the limit is within it":            {twoClients(50), 1, 0.5},
		"two zones share the pods of an idle third":    {twoClients(20), 2.0 / 3, 0},
		"a limit of zero can keep everything":          {zonedCase([]int{7, 14, 21}, []int{3, 6, 9}, 0), 1, 0},
		"upTo holds traffic in an overloaded zone": {
			zonedCase([]int{3, 3, 3}, []int{4, 4, 1}, 20).with(func(c *spillCase) { c.UpTo = 0 }), 1, 2,
		},
		"a zone with no pods avoids one that upTo leaves overloaded": {
			zonedCase([]int{6, 1, 2}, []int{1, 5, 0}, 20).with(func(c *spillCase) { c.UpTo = 0 }), 7.0 / 9, 3,
		},
		"huge weights do not overflow": {twoClients(20).with(func(c *spillCase) { c.Demand[0], c.Demand[2] = 1<<61, 1<<61 }), 2.0 / 3, 0},
	} {
		t.Run(name, func(t *testing.T) {
			planned := test.planned()
			if got := test.keptOnFirstKey(planned); math.Abs(got-test.kept) > rounding {
				t.Errorf("kept %g, want %g", got, test.kept)
			}
			for name, read := range readings {
				if got := test.overload(planned, read); math.Abs(got-test.worst) > rounding {
					t.Errorf("with %s the overload is %g, want %g", name, got, test.worst)
				}
			}
		})
	}
}

func TestSpilloverSplitsAZoneByNodeWhenPodsAreFew(t *testing.T) {
	c := zonedCase([]int{2, 2, 3}, []int{1, 1, 1}, 20)
	planned := c.planned()
	for name, read := range readings {
		if got := c.overload(planned, read); got > c.limit() {
			t.Errorf("with %s the overload is %g", name, got)
		}
	}
	if got := c.keptOnFirstKey(planned); got < 0.92 {
		t.Errorf("kept %g, where 13/14 is possible", got)
	}
}

func TestBusyZonesEachBorrowADifferentPod(t *testing.T) {
	c := twoClients(20)
	planned := c.planned()
	var borrowed []string
	for _, client := range []int{0, 2} {
		own, route := planned.Matching(build.Zone, c.Nodes[client]), planned.Route(c.Nodes[client])
		if len(route) != 3 || !slices.Equal(route[:2], own) {
			t.Fatalf("%s uses %v, want %v and one more", c.Nodes[client].Name, route, own)
		}
		borrowed = append(borrowed, route[2])
	}
	idle := planned.Matching(build.Zone, c.Nodes[4])
	if slices.Sort(borrowed); !slices.Equal(borrowed, idle) {
		t.Errorf("borrowed %v, want %v", borrowed, idle)
	}
	if got := planned.Route(c.Nodes[4]); !slices.Equal(got, idle) {
		t.Errorf("the zone with no demand uses %v, want its own %v", got, idle)
	}
}

func TestMinEndpointsSkipsAKeyButNeverUpTo(t *testing.T) {
	for upTo, want := range [][]int{{3, 3, 1}, {3, 3, 7}} {
		c := zonedCase([]int{3, 3, 3}, []int{3, 3, 1}, 50)
		c.MinEndpoints, c.UpTo = 2, topology.Level(upTo)
		planned := c.planned()
		for i, node := range c.Nodes {
			route := planned.Route(node)
			if len(route) != want[i/3] || len(route) < 7 && !slices.Equal(route, planned.Matching(build.Zone, node)) {
				t.Errorf("up to %s: %s uses %v", c.Keys[upTo], node.Name, route)
			}
		}
	}
}

func TestAnUnmetLimitInOneZoneStillHoldsInAnother(t *testing.T) {
	c := spillCase{Cluster: &survey.Cluster{Keys: []string{build.Rack, build.Zone, build.Any}}, nodeHints: true}
	for _, rack := range []struct{ zone, rack, nodes, pods int }{{0, 0, 6, 1}, {1, 0, 5, 1}, {1, 1, 1, 6}} {
		for range rack.nodes {
			c.AddNode(rack.zone, rack.rack)
		}
		for range rack.pods {
			c.AddPod(c.Nodes[len(c.Nodes)-1])
		}
	}
	rule := c.Rule()
	limit := survey.Limit(rule, 20)
	limit.UpTo = 1
	loads := survey.Traffic(rule, spillover.Hints(rule, survey.AllHints, limit), proxy.AllHints).Load
	if math.Abs(loads[0]-0.5) > rounding || slices.Max(loads[1:]) > 1.2/8+rounding {
		t.Errorf("the loads are %v: want half on the first, and the limit on the rest", loads)
	}
}

func TestSpilloverLeavesOtherRacksOfALargeServiceAlone(t *testing.T) {
	c := spillCase{Cluster: &survey.Cluster{Keys: []string{build.Rack, build.Zone, build.Any}}, nodeHints: true}
	for node := range 120 {
		if added := c.AddNode(node/4%3, node/4); node > 2 {
			c.AddPod(added)
		}
	}
	c.Limit = *survey.Limit(c.Rule(), 50)
	if got := c.overload(c.unspilled(), oracle.Cluster.Route); got <= c.limit() {
		t.Fatalf("without spillover the overload is only %g", got)
	}
	planned := c.planned()
	if got := c.overload(planned, oracle.Cluster.Route); got > c.limit() {
		t.Errorf("the overload is %g", got)
	}
	for _, node := range c.Nodes[4:] {
		if got, want := planned.Route(node), planned.Wanted(c.Keys, node); !slices.Equal(got, want) {
			t.Errorf("%s uses %v, want its rack's %v", node.Name, got, want)
		}
	}
}

func TestSpilloverReachesItsTargetsOnASmallSample(t *testing.T) {
	const limit = 20
	for name, set := range map[string]struct {
		shape    survey.Shape
		clusters int
		target   float64
	}{
		"few pods":  {survey.FewPods, 300, 0.98},
		"many pods": {survey.ManyPods, 200, 0.99},
		"racks":     {survey.Racks, 200, 0.98},
		"large":     {survey.Large, 10, 0.998},
		"big racks": {survey.Shape{Racks: survey.Range{Min: 5, Max: 20}, Nodes: survey.Range{Min: 10, Max: 30}, Pods: survey.Range{Max: 30}}, 10, 0.97},
	} {
		var all, zonesAlone survey.Tally
		var bound [2]float64
		for seed := range set.clusters {
			rule := set.shape.Draw(seed).Rule()
			hints := spillover.Hints(rule, survey.AllHints, survey.Limit(rule, limit))
			all.Add(survey.Traffic(rule, hints, proxy.AllHints), limit)
			zonesAlone.Add(survey.Traffic(rule, hints, proxy.ZoneHintsOnly), limit)
			bound[0], bound[1] = bound[0]+survey.Bound(rule, 0, limit), bound[1]+survey.Bound(rule, 1, limit)
		}
		if got := min(all.Kept[0]/bound[0], all.Kept[1]/bound[1]); math.IsNaN(got) || got < set.target || all.Over+zonesAlone.Over > 0 {
			t.Errorf("%s: kept %.4f of the bound, want %g; %d are over the limit, and %d by zone hints alone", name, got, set.target, all.Over, zonesAlone.Over)
		}
	}
}

func TestSpilloverMovesFewHints(t *testing.T) {
	racked := survey.Lopsided(2000, 3, 1000)
	racked.Keys = []string{build.Rack, build.Zone, build.Any}
	for name, test := range map[string]struct {
		cluster *survey.Cluster
		changes []survey.Change
		mean    int
	}{
		"a node joins a large cluster":    {survey.Zoned([]int{500, 310, 200}, []int{2, 4, 4}), slices.Repeat([]survey.Change{survey.JoinNode}, 5), 0},
		"a large Service rolls":           {survey.Zoned([]int{50, 30, 20}, []int{100, 200, 200}), survey.RollingUpdate(10), 2},
		"a large Service rolls, by racks": {racked, survey.RollingUpdate(5), 60},
	} {
		rehinted := 0
		for _, step := range test.cluster.Play(survey.Spillover(20, true), test.changes, 1) {
			if rehinted += step.Rehinted; step.Traffic.Spilled == 0 {
				t.Errorf("%s: nothing spills", name)
			}
		}
		if rehinted > test.mean*len(test.changes) {
			t.Errorf("%s: %d steps changed the hints of %d other endpoints", name, len(test.changes), rehinted)
		}
	}
}
