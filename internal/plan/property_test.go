package plan_test

import (
	"slices"
	"testing"

	. "github.com/onsi/gomega"
	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plan"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/oracle"
	"toporoute.io/toporoute/test/random"
)

// forEachCase checks small clusters, ones with racks over the cap, and ones with more zones than the cap.
func forEachCase(t *testing.T, check func(g Gomega, c *random.Case)) {
	t.Helper()
	for seed := range 450 {
		size := [][2]int{{10, 3}, {60, 2}, {30, 14}}[seed%3]
		check(NewGomega(func(message string, _ ...int) { t.Fatalf("seed %d: %s", seed, message) }), random.Draw(seed, size[0], size[1]))
	}
}

func TestHintsAreValidAndEveryNodeHasARoute(t *testing.T) {
	forEachCase(t, func(g Gomega, c *random.Case) {
		planned := hinted(c.Cluster, true, c.Keys...)
		withZones, withNodes := 0, 0
		for _, endpoint := range planned.Endpoints {
			if hints := endpoint.Hints; hints != nil {
				g.Expect(max(len(hints.ForZones), len(hints.ForNodes))).To(BeNumerically("<=", plan.MaxHints))
				for i := 1; i < len(hints.ForZones); i++ {
					g.Expect(hints.ForZones[i-1].Name < hints.ForZones[i].Name).To(BeTrue(), "each name once, in order: %v", hints)
				}
				for i := 1; i < len(hints.ForNodes); i++ {
					g.Expect(hints.ForNodes[i-1].Name < hints.ForNodes[i].Name).To(BeTrue(), "each name once, in order: %v", hints)
				}
				withZones, withNodes = withZones+min(1, len(hints.ForZones)), withNodes+min(1, len(hints.ForNodes))
			}
		}
		g.Expect([]int{withZones, withNodes}).To(HaveEach(BeElementOf(0, len(planned.Endpoints))), "a kind of hint is on all endpoints or none")
		for _, node := range c.Nodes {
			g.Expect(planned.Route(node) == nil).To(Equal(c.Route(node) == nil), "node %s has a route just when it has one unhinted", node.Name)
		}
	})
}

// crowding counts, for each address, the clients that want it.
func crowding(wants map[string][]string) map[string]int {
	counts := map[string]int{}
	for _, wanted := range wants {
		for _, address := range wanted {
			counts[address]++
		}
	}
	return counts
}

func fits(wanted []string, crowds map[string]int) bool {
	return !slices.ContainsFunc(wanted, func(address string) bool { return crowds[address] > plan.MaxHints })
}

func TestZoneHintsAloneFollowTheKeysThatAZoneShares(t *testing.T) {
	forEachCase(t, func(g Gomega, c *random.Case) {
		planned, all := hinted(c.Cluster, true, c.Keys...), c.Matching(build.Any, c.Nodes[0])
		zoneOnly, wants := hinted(c.Cluster, false, c.Keys...), map[string][]string{}
		for _, node := range c.Nodes {
			if wanted := c.ZoneWanted(c.Keys, node); len(wanted) < len(all) {
				wants[node.Labels[build.Zone]] = wanted
			}
		}
		crowds := crowding(wants)
		for _, node := range c.Nodes {
			g.Expect(zoneOnly.Route(node)).To(Equal(planned.ZoneRoute(node)), "a cluster without node hints gets the same zone plan")
			if wanted := c.ZoneWanted(c.Keys, node); wanted != nil && (len(wanted) == len(all) || fits(wanted, crowds)) {
				g.Expect(planned.ZoneRoute(node)).To(Equal(wanted), "node %s", node.Name)
			}
		}
	})
}

// mostServed is the largest number of nodes that can each be named on an endpoint that they want, by plain bipartite matching.
func mostServed(wants map[string][]string) int {
	type slot struct {
		address string
		number  int
	}
	holder := map[slot]string{}
	var place func(node string, tried map[slot]bool) bool
	place = func(node string, tried map[slot]bool) bool {
		for _, address := range wants[node] {
			for number := range plan.MaxHints {
				if s := (slot{address, number}); !tried[s] {
					if tried[s] = true; holder[s] == "" || place(holder[s], tried) {
						holder[s] = node
						return true
					}
				}
			}
		}
		return false
	}
	for node := range wants {
		place(node, map[slot]bool{})
	}
	return len(holder)
}

func TestNodesAreExactWhereTheCapAllowsAndOtherwiseFewestAreWidened(t *testing.T) {
	overCap := 0
	forEachCase(t, func(g Gomega, c *random.Case) {
		planned := hinted(c.Cluster, true, c.Keys...)
		differing, straying, widened := map[string][]string{}, map[string][]string{}, 0
		for _, node := range c.Nodes {
			wanted, fallback := c.Wanted(c.Keys, node), planned.ZoneRoute(node)
			if wanted == nil {
				return
			}
			if !slices.Equal(wanted, fallback) {
				differing[node.Name] = wanted
			}
			if !random.Within(fallback, wanted) {
				straying[node.Name] = wanted
			}
			if !random.Within(planned.Route(node), wanted) {
				widened++
			}
		}
		g.Expect(widened).To(Equal(len(straying) - mostServed(straying)))
		overCap += min(widened, 1)

		crowds := crowding(differing)
		for _, node := range c.Nodes {
			if wanted, differs := differing[node.Name]; !differs || fits(wanted, crowds) {
				g.Expect(planned.Route(node)).To(Equal(c.Wanted(c.Keys, node)), "node %s", node.Name)
			}
		}
		for _, name := range namedNodes(planned) {
			g.Expect(differing).To(HaveKey(name), "only a node whose answer differs from its zone's is named")
		}
	})
	NewWithT(t).Expect(overCap).To(BeNumerically(">", 10), "the cases must reach the cap")
}

func namedNodes(c oracle.Cluster) (names []string) {
	for _, endpoint := range c.Endpoints {
		if endpoint.Hints != nil {
			for _, node := range endpoint.Hints.ForNodes {
				names = append(names, node.Name)
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == v1alpha1.FillerHint })
}

func TestHintsIgnoreInputOrderAndEarlierHints(t *testing.T) {
	byAddress := func(c oracle.Cluster) map[string]*discoveryv1.EndpointHints {
		hints := map[string]*discoveryv1.EndpointHints{}
		for _, endpoint := range c.Endpoints {
			hints[endpoint.Addresses[0]] = endpoint.Hints
		}
		return hints
	}
	forEachCase(t, func(g Gomega, c *random.Case) {
		first := byAddress(hinted(c.Cluster, true, c.Keys...))
		c.Cluster = hinted(c.Cluster, true, random.Power, build.Any)
		c.Shuffle()
		g.Expect(byAddress(hinted(c.Cluster, true, c.Keys...))).To(Equal(first))
	})
}
