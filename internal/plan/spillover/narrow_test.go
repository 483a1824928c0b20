package spillover_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	. "github.com/onsi/gomega"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plan/spillover"
	"toporoute.io/toporoute/internal/topology"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/survey"
)

// gathered moves all of each zone's demand to one of its nodes. The nodes with no zone count as a zone.
func (c spillCase) gathered(random *rand.Rand) spillCase {
	demand, chosen := make(topology.Demand, len(c.Nodes)), map[string]int{}
	for _, i := range random.Perm(len(c.Nodes)) {
		zone := c.Nodes[i].Labels[build.Zone]
		if _, found := chosen[zone]; !found {
			chosen[zone] = i
		}
		demand[chosen[zone]] += c.Demand[i]
	}
	c.Demand = demand
	return c
}

// drawMeasuredCase has the case's demand be known by zone, or for every other seed by node.
func drawMeasuredCase(seed int) spillCase {
	c := drawSafeCase(seed)
	c.Evidence = &topology.Evidence{Measured: true, ByNode: seed%2 == 0}
	return c
}

func TestAMeasuredDemandHoldsTheLimitOnNoShorterRoutesThanThePlainLists(t *testing.T) {
	narrowed := 0
	for seed := range 800 {
		g, c, random := forSeed(t, seed), drawMeasuredCase(seed), rand.New(rand.NewPCG(uint64(seed), 9))
		c.keepsThePromises(g)
		c.UpTo, c.MinEndpoints = topology.Level(len(c.Keys)-1), 1
		planned, plain := c.planned(), c.unspilled()
		g.Expect(c.worstOverload(planned)).To(BeNumerically("<=", c.limit()))
		if !c.Evidence.ByNode {
			g.Expect(c.gathered(random).worstOverload(planned)).To(BeNumerically("<=", c.limit()), "whichever of a zone's nodes call")
		}
		for _, node := range c.Nodes {
			// Where the cap has narrowed or widened the plain list's route, it is enough to have what the list asks for, or a safe route.
			enough := min(len(plain.Route(node)), len(plain.Wanted(c.Keys, node)), spillover.SafeSize(c.ready(plain), c.MaxOverloadPercent))
			g.Expect(len(planned.Route(node))).To(BeNumerically(">=", enough), node.Name)
		}
		g.Expect(c.worstOnAnyPort(c.withPlan(&c.Limit, randomPorts(seed, c.Endpoints)))).To(BeNumerically("<=", c.limit()))
		if c.loneCaller(planned, c.ready(planned)) > c.limit() {
			narrowed++
		}
	}
	NewWithT(t).Expect(narrowed).To(BeNumerically(">", 200))
}

func TestEveryDemandWithinTheRangesIsWithinTheMargin(t *testing.T) {
	narrowed := 0
	for seed := range 300 {
		g, random := forSeed(t, seed), rand.New(rand.NewPCG(uint64(seed), 9))
		c := zonedCase([]int{1, 1, 1}, []int{1 + random.IntN(9), 1 + random.IntN(9), random.IntN(9)}, []int{20, 50}[seed%2])
		c.Demand = topology.Demand{10_000 + random.Int64N(40_000), 10_000 + random.Int64N(30_000), 0}
		c.Demand[2], c.Evidence = topology.WholeDemand-c.Demand.Total(), &topology.Evidence{Measured: true, Ranges: map[string]topology.Range{}}
		reach, expected := random.Int64N(10_000), c.Demand
		for i, node := range c.Nodes {
			c.Evidence.Ranges[node.Labels[build.Zone]] = topology.Range{Least: expected[i] - reach, Most: expected[i] + reach}
		}
		planned := c.planned()
		g.Expect(c.worstOverload(planned)).To(BeNumerically("<=", c.limit()))
		for from := range 3 {
			for to := range 3 {
				c.Demand = slices.Clone(expected)
				c.Demand[from] -= reach
				c.Demand[to] += reach
				g.Expect(c.worstOverload(planned)).To(BeNumerically("<=", c.limit()+topology.RangeMarginPercent/100.0))
			}
		}
		if c.loneCaller(planned, len(c.Endpoints)) > c.limit() {
			narrowed++
		}
	}
	NewWithT(t).Expect(narrowed).To(BeNumerically(">", 200))
}

func TestAZoneThatSendsAlmostNothingKeepsItsSafeRoute(t *testing.T) {
	for _, byNode := range []bool{false, true} {
		g, c := NewWithT(t), zonedCase([]int{1, 1, 1}, []int{2, 2, 2}, 50)
		c.Demand, c.Evidence = topology.Demand{100, 100, 1}, &topology.Evidence{Measured: true, ByNode: byNode}
		planned := c.planned()
		g.Expect(planned.Route(c.Nodes[0])).To(HaveLen(2))
		g.Expect(planned.Route(c.Nodes[2])).To(HaveLen(4))
	}
}

func TestANodeThatSendsNothingKeepsItsZonesRoute(t *testing.T) {
	g, c := NewWithT(t), spillCase{Cluster: &survey.Cluster{Keys: []string{build.Rack, build.Zone, build.Any}}, nodeHints: true}
	for node := range 8 {
		c.AddPod(c.AddNode(node/4, node/2))
	}
	c.Limit = *survey.Limit(c.Rule(), 20)
	c.Demand, c.Evidence = topology.Demand{1, 0, 1, 0, 1, 0, 1, 0}, &topology.Evidence{Measured: true, ByNode: true}
	planned := c.planned()
	for i, node := range c.Nodes {
		g.Expect(planned.Route(node)).To(Equal(planned.Matching(c.Keys[i%2], node)), node.Name)
	}
}

func TestNodesThatSendNothingTakeNoHintFromThoseThatDo(t *testing.T) {
	const racks, nodesEach = 4, 30
	for name, given := range map[string]struct {
		upTo   topology.Level
		drains []*v1alpha1.TrafficDrain
	}{
		"plain": {upTo: 2},
		"upTo":  {upTo: 1},
		"drain": {upTo: 2, drains: []*v1alpha1.TrafficDrain{build.Drain("d", build.Zone, "zone-2")}},
	} {
		t.Run(name, func(t *testing.T) {
			g, c := NewWithT(t), spillCase{Cluster: &survey.Cluster{Keys: []string{build.Rack, build.Zone, build.Any}}}
			for i := range racks * nodesEach {
				if node := c.AddNode(i/nodesEach/2, i/nodesEach); i%nodesEach < 2 {
					c.AddPod(node)
				}
			}
			if given.drains != nil {
				c.AddPod(c.AddNode(2, 0))
			}
			rule := c.RuleUnder(given.drains...)
			limit := survey.Limit(rule, 20)
			limit.UpTo, limit.Evidence = given.upTo, &topology.Evidence{Measured: true, ByNode: true}
			for caller := range nodesEach {
				limit.Demand = make(topology.Demand, len(c.Nodes))
				for rack := range racks {
					limit.Demand[rule.Nodes.Find(c.Nodes[rack*nodesEach+caller].Name)] = 1
				}
				planned := c.withHints(spillover.Hints(rule, survey.AllHints, limit))
				for rack := range racks {
					node := c.Nodes[rack*nodesEach+caller]
					g.Expect(planned.Route(node)).To(Equal(planned.Matching(build.Rack, node)), node.Name)
				}
			}
		})
	}
}

func TestATrialChangesOneZonesRoute(t *testing.T) {
	for _, want := range []struct {
		short                  bool
		percent, others, tried int
	}{{false, 50, 2, 3}, {true, 20, 3, 2}, {false, 20, 3, 3}, {true, 50, 2, 2}} {
		g, c := NewWithT(t), zonedCase([]int{1, 1, 1}, []int{1, 1, 1}, want.percent)
		c.Evidence = &topology.Evidence{Trial: c.Nodes[0].Labels[build.Zone], TrialIsShort: want.short}
		planned := c.planned()
		g.Expect(planned.Route(c.Nodes[0])).To(HaveLen(want.tried))
		g.Expect(planned.Route(c.Nodes[1])).To(HaveLen(want.others))
	}
}

func TestATrialTakesAllOfARegionThatHasMoreThanASafeRoute(t *testing.T) {
	c := zonedCase([]int{1, 1, 1}, []int{4, 5, 1}, 50)
	for i, region := range []string{"near", "near", "far"} {
		c.Nodes[i].Labels[build.Region] = region
	}
	c.Keys, c.UpTo = []string{build.Zone, build.Region, build.Any}, 2
	c.Evidence = &topology.Evidence{Trial: c.Nodes[0].Labels[build.Zone]}
	planned := c.planned()
	NewWithT(t).Expect([]int{len(planned.Route(c.Nodes[0])), len(planned.Route(c.Nodes[1]))}).To(Equal([]int{9, 7}))
}

func TestAPodsChangeMovesFewMeasuredHintsInALargeService(t *testing.T) {
	for _, pods := range [][]int{{300, 300, 300}, {100, 300, 500}} {
		for _, demand := range []topology.Demand{{6, 2, 2}, {4, 4, 2}} {
			g, c, moved := NewWithT(t), survey.Zoned([]int{1, 1, 1}, pods), 0
			router := survey.Measured(20, func(*topology.Index) topology.Demand { return demand })
			steps := c.Play(router, survey.RollingUpdate(50), 1)
			for _, step := range steps {
				if step.Rehinted > 10 {
					moved++
				}
			}
			g.Expect(moved).To(BeNumerically("<=", 2), "%v, %v: steps of 100 that move over 10 hints", pods, demand)
			standing := survey.Landing(c.Rule(), c.Rule().Family.StoredHints(), demand)
			g.Expect(standing.Within(20)).To(BeTrue())
			g.Expect(c.Rule().Family.StoredHints()).To(Equal(router(c)), "planning again changes nothing")
			for i := range c.Endpoints {
				c.Endpoints[i].Hints = nil
			}
			g.Expect(standing.KeptAt[0]).To(BeNumerically(">=", survey.Landing(c.Rule(), survey.HintsForProfile(c.Rule(), survey.ByZone(c.Rule().Nodes, demand), 16), demand).KeptAt[0]-0.02))
		}
	}
}
