package survey

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/internal/measure"
	"toporoute.io/toporoute/internal/topology"
)

// Day is how many samples a day has.
const Day = int(24 * time.Hour / Interval)

const (
	// GraphServices is how many a Graph has.
	GraphServices     = 25
	graphNodesPerZone = 6
	// entries is how many Services the ingress calls.
	entries = 3
	// The autoscaler looks every scaleEvery samples, and aims at targetCores for each pod's calls.
	scaleEvery, targetCores = 10, 0.3
)

// Graph simulates Services that call each other, each under its own Loop. A pod makes calls in proportion to those that it gets,
// so one Service's routes move the demand on the next. Traffic rises and falls threefold in a day, and autoscalers follow it, from 2 to 12 pods.
// Each day every workload rolls, a pod in each sample, and one node is drained. Pods land on random nodes, and start hot.
type Graph struct {
	services []*graphService
	// ingress is the nodes of its three pods.
	ingress []int
	// drained is the node that takes no pods, or negative.
	drained int
	random  *rand.Rand
	samples int
}

type graphService struct {
	*Loop
	// callers is earlier Services. The ingress calls one that has none.
	callers []*graphService
	// peak is the pods that the day's busiest hour needs.
	peak int
	// rollsAt is when in the day its rollout begins, and old how many pods that has still to replace.
	rollsAt, old int
	started      map[string]int
}

// NewGraph returns the one that a seed stands for. router is as for Loop.Under.
func NewGraph(limit, seed int, router Router) *Graph {
	g := &Graph{random: rand.New(rand.NewPCG(uint64(seed), 11)), drained: -1}
	g.ingress = []int{g.anyNode(), g.anyNode(), g.anyNode()}
	for i := range GraphServices {
		s := &graphService{peak: 2 + g.random.IntN(11), rollsAt: g.random.IntN(Day), started: map[string]int{}}
		for range min(max(0, i+1-entries), 1+g.random.IntN(3)) {
			s.callers = append(s.callers, g.services[g.random.IntN(i)])
		}
		cluster := Zoned(slices.Repeat([]int{graphNodesPerZone}, 3), make([]int, 3))
		for range 2 {
			cluster.AddPod(cluster.Nodes[g.anyNode()])
		}
		s.Loop = NewLoop(cluster, g.demandOn(s), limit, seed*GraphServices+i).Under(router)
		s.Sources = func(l *Loop, round *measure.Round) {
			round.PodCPU = func() *measure.Reading {
				reading := l.ReadPods()
				for e, endpoint := range l.Cluster.Endpoints {
					if sample := reading.Pods[l.Pod(e)]; g.samples-s.started[endpoint.Addresses[0]] < 3 {
						sample.Rate += targetCores
						reading.Pods[l.Pod(e)] = sample
					}
				}
				return reading
			}
		}
		g.services = append(g.services, s)
	}
	return g
}

func (g *Graph) anyNode() int {
	for {
		if node := g.random.IntN(3 * graphNodesPerZone); node != g.drained {
			return node
		}
	}
}

func (g *Graph) demandOn(s *graphService) topology.Demand {
	const unit = 1e6
	demand := make(topology.Demand, 3*graphNodesPerZone)
	for _, caller := range s.callers {
		for e, part := range caller.Carried {
			demand[caller.Rule.Family.Endpoints[e].Node] += int64(unit * part)
		}
	}
	for _, node := range g.ingress {
		if len(s.callers) == 0 {
			demand[node] += unit
		}
	}
	return demand
}

// Run takes a number of samples of every Service. It also counts those in which one named a zone as odd, which none is.
func (g *Graph) Run(samples int) (r Record, odd int) {
	for range samples {
		g.step(func(l *Loop) {
			r.Add(l)
			r.Replans, l.Replans = r.Replans+l.Replans, 0
			odd += oneIf(l.Profile != nil && l.Profile.Status.OddZone != "")
		})
	}
	return r, odd
}

// step calls visit for each Service, with the pods and callers of the coming interval.
func (g *Graph) step(visit func(*Loop)) {
	g.samples++
	hour := g.samples % Day
	if hour == Day/3 {
		g.drained = g.anyNode()
	}
	for i, node := range g.ingress {
		if hour == Day/2+i || node == g.drained {
			g.ingress[i] = g.anyNode()
		}
	}
	volume := math.Pow(3, (math.Sin(2*math.Pi*float64(hour)/float64(Day))-1)/2)
	for _, s := range g.services {
		if g.changePods(s, volume) {
			s.Replan()
		}
		s.Truth, s.Cores = g.demandOn(s), targetCores*volume*float64(s.peak)/float64(len(s.Cluster.Endpoints))
		visit(s.Loop)
		s.Run(1)
	}
}

// changePods makes at most one change, and reports whether it did.
func (g *Graph) changePods(s *graphService, volume float64) bool {
	c := s.Cluster
	if g.samples%Day == s.rollsAt {
		s.old = len(c.Endpoints)
	}
	start := func() {
		c.AddPod(c.Nodes[g.anyNode()])
		s.started[c.Endpoints[len(c.Endpoints)-1].Addresses[0]] = g.samples
	}
	evicted := slices.IndexFunc(c.Endpoints, func(e discoveryv1.Endpoint) bool {
		return slices.IndexFunc(c.Nodes, func(node *corev1.Node) bool { return node.Name == *e.NodeName }) == g.drained
	})
	wanted := max(2, int(math.Ceil(volume*float64(s.peak))))
	switch scales := g.samples%scaleEvery == 0; {
	case evicted >= 0:
		start()
		c.Endpoints = slices.Delete(c.Endpoints, evicted, evicted+1)
	case s.old > 0:
		start()
		c.Endpoints, s.old = c.Endpoints[1:], s.old-1
	case scales && len(c.Endpoints) < wanted:
		start()
	case scales && len(c.Endpoints) > wanted:
		gone := g.random.IntN(len(c.Endpoints))
		c.Endpoints = slices.Delete(c.Endpoints, gone, gone+1)
	default:
		return false
	}
	return true
}
