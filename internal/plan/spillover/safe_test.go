package spillover_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	. "github.com/onsi/gomega"
	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/internal/plan"
	"toporoute.io/toporoute/internal/plan/spillover"
	"toporoute.io/toporoute/internal/topology"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/oracle"
	"toporoute.io/toporoute/test/random"
	"toporoute.io/toporoute/test/survey"
)

// drawSafeCase is drawSpillCase with nothing known of the demand, and now and then with a named key.
func drawSafeCase(seed int) spillCase {
	c := drawSpillCase(seed)
	if c.Evidence = (&topology.Evidence{}); seed%5 == 0 {
		c.Keys = slices.Insert(slices.Clone(c.Keys), seed/5%len(c.Keys), poolKey+"=1")
		c.UpTo++
	}
	return c
}

// loneCaller is the worst overload that the calls of any one node would cause, for either kind of proxy.
func (c spillCase) loneCaller(cluster oracle.Cluster, ready int) (worst float64) {
	for _, node := range c.Nodes {
		for _, read := range readings {
			worst = max(worst, float64(ready)/float64(len(read(cluster, node)))-1)
		}
	}
	return worst
}

func (c spillCase) ready(cluster oracle.Cluster) int {
	return len(cluster.Matching(build.Any, c.Nodes[0]))
}

func randomPorts(seed int, endpoints []discoveryv1.Endpoint) []*discoveryv1.EndpointSlice {
	return random.PortSlices(rand.New(rand.NewPCG(uint64(seed), 7)), endpoints)
}

// keepsThePromises checks those that do not depend on the demand.
func (c spillCase) keepsThePromises(g Gomega) {
	planned, unspilled := c.planned(), c.unspilled()
	for _, name := range []string{
		"nothing passes upTo that stayed inside it without spill", "no route is under the floor",
		"every node has a route, and hints are whole and within the cap", "input order does not matter",
	} {
		g.Expect(spillProperties[name](c, planned, unspilled)).To(Or(Succeed(), MatchError(errNotApplicable)), name)
	}
}

func TestSafeRoutesHoldTheLimitWhoeverCalls(t *testing.T) {
	for seed := range 800 {
		g, c := forSeed(t, seed), drawSafeCase(seed)
		c.keepsThePromises(g)
		c.UpTo = topology.Level(len(c.Keys) - 1)
		planned := c.planned()
		g.Expect(c.loneCaller(planned, c.ready(planned))).To(BeNumerically("<=", c.limit()))
		for name, port := range c.byPort(c.withPlan(&c.Limit, randomPorts(seed, c.Endpoints))) {
			g.Expect(c.loneCaller(port, c.ready(port))).To(BeNumerically("<=", c.limit()), "on port %s", name)
		}
	}
}

func TestSafeRoutesGoAsFarAsUpToAllows(t *testing.T) {
	c := spillCase{Cluster: survey.Zoned([]int{2, 2, 2}, []int{1, 2, 9}), nodeHints: true}
	c.Keys = []string{build.Zone, build.Region, build.Any}
	c.Limit = *survey.Limit(c.Rule(), 50)
	c.UpTo, c.Evidence = 1, &topology.Evidence{}
	for _, node := range c.Nodes {
		NewWithT(t).Expect(c.planned().Route(node)).To(Equal(c.planned().Matching(build.Region, node)))
	}
}

func TestSafeRoutesAvoidDrainedPodsWhereTheyStaySafe(t *testing.T) {
	avoided := 0
	for seed := range 400 {
		g, c := forSeed(t, seed), drawSafeCase(seed)
		c.UpTo = topology.Level(len(c.Keys) - 1)
		rule := c.RuleUnder(build.Drain("d", poolKey, "0"))
		if !rule.Family.HasDrained() {
			continue
		}
		planned := c.withHints(spillover.Hints(rule, plan.Options{NodeHints: c.nodeHints}, &c.Limit))
		g.Expect(c.loneCaller(planned, len(rule.Eligible()))).To(BeNumerically("<=", c.limit()))
		for _, node := range c.Nodes {
			if node.Labels[build.Zone] != "" && rule.Nodes.Zones().Len() <= plan.MaxHints {
				avoided++
				for _, e := range rule.Family.Endpoints {
					g.Expect(e.Drained && slices.Contains(planned.Route(node), e.Name())).To(BeFalse(), "%s uses %s", node.Name, e.Name())
				}
			}
		}
	}
	NewWithT(t).Expect(avoided).To(BeNumerically(">", 500))
}

func TestSafeRoutesAreNoWiderThanTheyMustBe(t *testing.T) {
	for seed := range 300 {
		g, c := forSeed(t, seed), spillCase{Cluster: []survey.Shape{survey.FewPods, survey.ManyPods, survey.Racks}[seed%3].Draw(seed), nodeHints: true}
		c.Limit = *survey.Limit(c.Rule(), []int{0, 20, 50, 100}[seed%4])
		c.Evidence = &topology.Evidence{}
		planned, fewest := c.planned(), 1
		for 100*len(c.Endpoints) > fewest*(100+c.MaxOverloadPercent) {
			fewest++
		}
		for _, node := range c.Nodes {
			wanted := planned.ZoneWanted(c.Keys, node)
			g.Expect(planned.ZoneRoute(node)).To(And(HaveLen(max(fewest, len(wanted))), ContainElements(wanted)))
		}
	}
}

func TestSafeRoutesShareEvenZonesOutEvenly(t *testing.T) {
	for pods := 1; pods <= 40; pods++ {
		c := zonedCase([]int{1, 1, 1}, []int{pods, pods, pods}, 50)
		c.Evidence = &topology.Evidence{}
		NewWithT(t).Expect(c.worstOverload(c.planned())).To(BeNumerically("~", 0, rounding), "%d pods in each zone", pods)
	}
}

func TestSafeRoutesFollowRacksInOneZone(t *testing.T) {
	g, c := NewWithT(t), spillCase{Cluster: &survey.Cluster{Keys: []string{build.Rack, build.Any}}, nodeHints: true}
	for node := range 9 {
		c.AddPod(c.AddNode(0, node/3))
	}
	c.Limit = *survey.Limit(c.Rule(), 50)
	c.Evidence = &topology.Evidence{}
	planned := c.planned()
	for _, node := range c.Nodes {
		g.Expect(planned.Route(node)).To(And(HaveLen(6), ContainElements(planned.Matching(build.Rack, node))))
	}
}

func TestSafeRoutesNameAsManyZonesAsTheCapAllows(t *testing.T) {
	c := zonedCase(slices.Repeat([]int{1}, 20), slices.Repeat([]int{3}, 20), 50)
	c.Evidence = &topology.Evidence{}
	planned, named := c.planned(), 0
	for _, node := range c.Nodes {
		if len(planned.Route(node)) == 40 {
			named++
		}
	}
	NewWithT(t).Expect(named).To(BeNumerically(">=", 11), "60 endpoints have hints for 12 routes of 40")
}

func TestAPodsChangeMovesFewSafeHints(t *testing.T) {
	for _, pods := range [][]int{{10, 10, 10}, {300, 300, 300}, {100, 300, 500}} {
		moved, steps := 0, survey.Zoned([]int{5, 5, 5}, pods).Play(survey.Safe(50), survey.RollingUpdate(30), 1)
		for _, step := range steps {
			moved += step.Rehinted
			NewWithT(t).Expect(step.Rehinted).To(BeNumerically("<=", 10), "%v", pods)
		}
		NewWithT(t).Expect(moved).To(BeNumerically("<=", 4*len(steps)), "%v", pods)
	}
}
