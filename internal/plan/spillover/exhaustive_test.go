package spillover_test

import (
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/internal/topology"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/oracle"
	"toporoute.io/toporoute/test/survey"
)

// router is a node, or a whole zone, that may be given any set of its allowed endpoints. Sets are bit masks.
type router struct {
	share          float64
	allowed, local uint
}

// optimum is the lowest overload that is not below the limit, and the most that can be kept on the first key with it.
type optimum struct{ overload, kept float64 }

// exhaust tries every set of endpoints for every router.
func exhaust(routers []router, pods int, limit float64) optimum {
	best := optimum{overload: math.Inf(1)}
	var try func(next int, loads [8]float64, kept float64)
	try = func(next int, loads [8]float64, kept float64) {
		overload := max(limit, slices.Max(loads[:])*float64(pods)-1)
		switch {
		case overload > best.overload+rounding:
			return
		case next < len(routers):
		case overload < best.overload-rounding || kept > best.kept:
			best = optimum{overload, kept}
			return
		default:
			return
		}
		r := routers[next]
		for set := r.allowed; set > 0; set = (set - 1) & r.allowed {
			each, after := r.share/float64(bits.OnesCount(set)), loads
			for pod := range pods {
				after[pod] += each * float64(set>>pod&1)
			}
			try(next+1, after, kept+each*float64(bits.OnesCount(set&r.local)))
		}
	}
	try(0, [8]float64{}, 0)
	return best
}

// routers has one entry for each node. In the cases here a zone has one node or only zone hints, so that covers zones too.
func (c spillCase) routers() []router {
	cluster := oracle.Cluster{Nodes: c.Nodes, Endpoints: c.Endpoints}
	matching := func(key string, node *corev1.Node) (set uint) {
		addresses := cluster.Matching(key, node)
		for i, e := range c.Endpoints {
			if slices.Contains(addresses, e.Addresses[0]) {
				set |= 1 << i
			}
		}
		return set
	}
	var routers []router
	for i, node := range c.Nodes {
		r := router{share: float64(c.Demand[i]) / float64(c.Demand.Total()), local: matching(c.Keys[0], node)}
		for l, key := range c.Keys {
			if l <= int(c.UpTo) || r.allowed == 0 {
				r.allowed |= matching(key, node)
			}
		}
		routers = append(routers, r)
	}
	return routers
}

func (c spillCase) keptOnFirstKey(planned oracle.Cluster) (kept float64) {
	for i, node := range c.Nodes {
		route, local := planned.Route(node), planned.Matching(c.Keys[0], node)
		for _, address := range route {
			if slices.Contains(local, address) {
				kept += float64(c.Demand[i]) / float64(c.Demand.Total()) / float64(len(route))
			}
		}
	}
	return kept
}

// drawTinyCase is so small that the cap of 8 never binds. Without node hints, each node is a zone with any demand.
func drawTinyCase(seed int, nodeHints, confined bool) spillCase {
	random := rand.New(rand.NewPCG(uint64(seed), 2))
	c := spillCase{Cluster: &survey.Cluster{Keys: []string{build.Zone, build.Region, build.Any}}, nodeHints: nodeHints}
	nodes, pods := 3, 2+random.IntN(5)
	if nodeHints {
		c.Keys = spillLists[random.IntN(5)]
		nodes, pods = 2+random.IntN(4), 2+random.IntN(3)
	}
	for node := range nodes {
		if nodeHints {
			c.AddNode(random.IntN(3), random.IntN(2))
			c.Demand = append(c.Demand, 1+random.Int64N(1+int64(seed%2)*3))
		} else {
			c.AddNode(node, 0)
			c.Demand = append(c.Demand, 1+random.Int64N(10))
		}
	}
	for range pods {
		c.AddPod(c.Nodes[random.IntN(nodes)])
	}
	c.MaxOverloadPercent, c.UpTo = []int{0, 10, 20, 20, 50}[random.IntN(5)], topology.Level(len(c.Keys)-1)
	if confined {
		c.UpTo = topology.Level(random.IntN(len(c.Keys) - 1))
	}
	return c
}

func TestSpilloverComesCloseToExhaustiveSearch(t *testing.T) {
	for _, nodeHints := range []bool{false, true} {
		for _, confined := range []bool{false, true} {
			t.Run(fmt.Sprintf("node hints %t, upTo %t", nodeHints, confined), func(t *testing.T) {
				var kept, best float64
				for seed := range 1000 {
					c := drawTinyCase(seed, nodeHints, confined)
					planned, limit := c.planned(), float64(c.MaxOverloadPercent)/100
					want, got := exhaust(c.routers(), len(c.Endpoints), limit), c.overload(planned, oracle.Cluster.Route)
					if got > want.overload+rounding {
						t.Errorf("seed %d: the overload is %.4f under a limit of %g, but %.4f is possible", seed, got, limit, want.overload)
					}
					kept, best = kept+c.keptOnFirstKey(planned), best+want.kept
				}
				t.Logf("kept %.2f%% of the optimum", 100*kept/best)
				if kept < 0.99*best {
					t.Errorf("want at least 99%%")
				}
			})
		}
	}
}
