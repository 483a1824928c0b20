package spillover_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/internal/plan/spillover"
	"toporoute.io/toporoute/internal/topology"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/oracle"
	"toporoute.io/toporoute/test/survey"
)

func TestRepairedHintsKeepThePromisesOfAFreshPlan(t *testing.T) {
	repaired := map[string]int{}
	for seed := range 250 {
		g, c, r := forSeed(t, seed), drawSpillCase(seed), rand.New(rand.NewPCG(uint64(seed), 11))
		kind := []string{"safe", "guessed", "known", "measured by node", "measured by zone"}[seed%5]
		if c.Known = kind == "known"; kind == "safe" {
			c = drawSafeCase(seed)
		} else if strings.HasPrefix(kind, "measured") {
			c.Evidence = &topology.Evidence{Measured: true, ByNode: kind == "measured by node"}
		}
		if len(c.Nodes) > 20 {
			continue
		}
		for range 130 {
			c.AddPod(c.Nodes[r.IntN(1+r.IntN(len(c.Nodes)))])
		}
		for range 6 {
			all := []*discoveryv1.EndpointSlice{c.Slice()}
			planned, fresh := c.withPlan(&c.Limit, all), c.withPlan(&c.Limit, withoutHints(all))
			g.Expect(reflect.DeepEqual(c.withPlan(&c.Limit, planned), planned)).To(BeTrue(), "planning again changes nothing")
			g.Expect(c.worstOnAnyPort(planned)).To(BeNumerically("<=", max(c.limit(), c.worstOnAnyPort(fresh)+1e-4)))
			now := oracle.Cluster{Nodes: c.Nodes, Endpoints: planned[0].Endpoints}
			if kind == "safe" {
				afresh := oracle.Cluster{Nodes: c.Nodes, Endpoints: fresh[0].Endpoints}
				g.Expect(c.loneCaller(now, c.ready(now))).To(BeNumerically("<=", max(c.limit(), c.loneCaller(afresh, c.ready(now)))))
			}
			for _, name := range []string{
				"nothing passes upTo that stayed inside it without spill", "no route is under the floor", "every node has a route, and hints are whole and within the cap",
			} {
				g.Expect(spillProperties[name](c, now, c.unspilled())).To(Or(Succeed(), MatchError(errNotApplicable)), name)
			}
			if !reflect.DeepEqual(planned, all) && !reflect.DeepEqual(planned, fresh) {
				repaired[kind]++
			}
			switch c.Endpoints = planned[0].Endpoints; r.IntN(4) {
			case 0:
				c.disturb(r, planned)
			case 1:
				c.AddPod(c.Nodes[r.IntN(len(c.Nodes))])
			default:
				c.Endpoints = slices.Delete(c.Endpoints, 1, 2+r.IntN(4))
			}
		}
	}
	NewWithT(t).Expect(repaired).To(And(HaveLen(5), HaveEach(BeNumerically(">", 5))), "hints were repaired where a fresh plan differs")
}

func TestRepairedHintsStayNearAFreshPlanAndWithinTheLimit(t *testing.T) {
	for name, evidence := range map[string]*topology.Evidence{"safe": {}, "guessed": nil, "measured by node": {Measured: true, ByNode: true}} {
		c := survey.Racked(400, 150, build.Rack, build.Zone, build.Any)
		limit := survey.Limit(c.Rule(), 20)
		limit.Evidence = evidence
		NewWithT(t).Expect(c.ReplacePods(limit, 200)).To(And(
			HaveField("Over", 0), HaveField("OfFresh", And(HaveEach(BeNumerically(">=", 0.97)), ContainElement(BeNumerically("<", 1))))), name)
	}
}

func TestNodeHintsAreComparedWithAPlanThatIsFreshInBothLayers(t *testing.T) {
	for _, size := range []struct{ nodes, pods int }{{200, 110}, {600, 130}} {
		c := survey.Racked(size.nodes, size.pods, build.Rack, build.Zone, build.Any)
		limit := survey.Limit(c.Rule(), 20)
		limit.Evidence = &topology.Evidence{Measured: true, ByNode: true}
		NewWithT(t).Expect(c.ReplacePods(limit, 200)).To(And(HaveField("Over", 0), HaveField("OfFresh", HaveEach(BeNumerically(">=", 0.97)))), "%+v", size)
	}
}

// measuredZones is five zones of 50 pods, whose one node each sends so much.
func measuredZones(demand topology.Demand) (*survey.Cluster, *spillover.Limit) {
	c := survey.Zoned([]int{1, 1, 1, 1, 1}, []int{50, 50, 50, 50, 50})
	limit := survey.Limit(c.Rule(), 20)
	limit.Demand, limit.Evidence = demand, &topology.Evidence{Measured: true}
	return c, limit
}

func TestRepairedRoutesForZonesDemandStayNearAFreshPlan(t *testing.T) {
	for _, demand := range []topology.Demand{{3, 1, 1, 1, 1}, {3, 3, 2, 2, 2}, {4, 4, 3, 0, 3}} {
		c, limit := measuredZones(demand)
		NewWithT(t).Expect(c.ReplacePods(limit, 200)).To(And(HaveField("Over", 0), HaveField("OfFresh", HaveEach(BeNumerically(">=", 0.97)))), "%v", demand)
	}
}

func TestPodsThatGoAndComeBackSeldomMoveAnothersMeasuredHints(t *testing.T) {
	for _, demand := range []topology.Demand{{3, 1, 1, 1, 1}, {4, 4, 3, 0, 3}} {
		c, limit := measuredZones(demand)
		moves := 0
		replan := func() {
			rule := c.Rule()
			limit.Stored = rule.Family.StoredHints()
			moves += min(c.Store(spillover.Hints(rule, survey.AllHints, limit)), 1)
		}
		replan()
		for i := 0; i < len(c.Endpoints); i += 2 {
			pod := c.Endpoints[i]
			c.Endpoints, pod.Hints = slices.Delete(c.Endpoints, i, i+1), nil
			replan()
			c.Endpoints = slices.Insert(c.Endpoints, i, pod)
			replan()
		}
		NewWithT(t).Expect(moves).To(BeNumerically("<=", 10), "%v: changes of 250 that moved another pod's hints", demand)
	}
}

func TestADrainTakesRepairedRoutesOffItsPods(t *testing.T) {
	for name, evidence := range map[string]*topology.Evidence{"safe": {}, "guessed": nil, "measured by node": {Measured: true, ByNode: true}} {
		g, c := NewWithT(t), spillCase{Cluster: survey.Racked(400, 150, build.Rack, build.Zone, build.Any)}
		limit := survey.Limit(c.Rule(), 20)
		limit.Evidence = evidence
		c.ReplacePods(limit, 20)
		rule := c.RuleUnder(build.Drain("d", build.Rack, "rack-1"))
		limit.Stored = rule.Family.StoredHints()
		planned := c.withHints(spillover.Hints(rule, survey.AllHints, limit))
		var drained []string
		for _, e := range rule.Family.Endpoints {
			if e.Drained {
				drained = append(drained, e.Name())
			}
		}
		g.Expect(drained).NotTo(BeEmpty())
		for _, node := range c.Nodes {
			g.Expect(slices.ContainsFunc(planned.Route(node), func(address string) bool { return slices.Contains(drained, address) })).To(BeFalse(), "%s, from %s", name, node.Name)
		}
	}
}
