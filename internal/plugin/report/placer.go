package report

// Finding better places for a Service's pods.
//
// Input: the demand and the pods of each zone, and a limit. Output: the pods for each zone that cross least under the real planner,
// allowing for what an added or a moved pod costs. The planner runs on one stand-in node for each zone, so its time does not grow
// with the cluster. What any router could keep is a bound that is convex in the counts, so placements are tried in the order of that
// bound, until none can beat the best. That is exact unless podsTried runs out.

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/plan"
	"toporoute.io/toporoute/internal/plan/spillover"
	"toporoute.io/toporoute/internal/proxy"
	"toporoute.io/toporoute/internal/topology"
)

const (
	// replicaCost is the share of traffic that an added replica must save, and moveCost that for moving every pod.
	replicaCost, moveCost = 0.05, 0.01
	// podsTried bounds the pods of all placements that are looked at for one number of replicas, and so the time.
	podsTried = 2500
	// leastTrials is how many are looked at however large they are.
	leastTrials = 4
)

// placement is the pods in each zone.
type placement []int

func (p placement) total() (total int) {
	for _, pods := range p {
		total += pods
	}
	return total
}

func (p placement) zonesUsed() (used int) {
	for _, pods := range p {
		used += min(pods, 1)
	}
	return used
}

// with returns a copy in which a pod is added to a zone, and taken from another unless that is negative.
func (p placement) with(from, to int) placement {
	next := slices.Clone(p)
	if next[to]++; from >= 0 {
		next[from]--
	}
	return next
}

// placer plans on a cluster of one node for each zone, whose NodeIDs are the zones' numbers.
type placer struct {
	nodes *topology.Index
	// open is whether a zone has a node that takes pods.
	open []bool
	// outcomes is by problem and placement. Under a guess, all Services have the same problem.
	outcomes sync.Map
}

func newPlacer(cluster *topology.Index) *placer {
	p, zones := &placer{}, cluster.Zones()
	var nodes []*corev1.Node
	for zone := range topology.Domain(zones.Len()) {
		nodes = append(nodes, &corev1.Node{ObjectMeta: metav1.ObjectMeta{
			Name: fmt.Sprintf("%09d", zone), Labels: map[string]string{corev1.LabelTopologyZone: zones.Name(zone)},
		}})
		p.open = append(p.open, slices.ContainsFunc(zones.Nodes(zone), func(id topology.NodeID) bool {
			return cluster.Workers()[id] > 0 && !cluster.Nodes()[id].Drained
		}))
	}
	p.nodes = topology.NewIndex(nodes)
	return p
}

// search is one Service's.
type search struct {
	*placer
	limit spillover.Limit
	now   placement
}

// outcome runs the planner.
func (s *search) outcome(p placement) Outcome {
	key := fmt.Sprint(s.limit.Demand, s.limit.MaxOverloadPercent, s.limit.MinEndpoints, s.limit.Known, s.limit.Evidence, p)
	if known, found := s.outcomes.Load(key); found {
		outcome, _ := known.(Outcome)
		return outcome
	}
	slice, address := &discoveryv1.EndpointSlice{AddressType: discoveryv1.AddressTypeIPv4}, netip.IPv4Unspecified()
	for zone, pods := range p {
		for range pods {
			address = address.Next()
			slice.Endpoints = append(slice.Endpoints, discoveryv1.Endpoint{Addresses: []string{address.String()}, NodeName: &s.nodes.Nodes()[zone].Name})
		}
	}
	rule := topology.NewRule(s.nodes, assess.ByZone, topology.Collect(s.nodes, []*discoveryv1.EndpointSlice{slice})[0])
	routes := proxy.Read(s.nodes, rule.Family, spillover.Hints(rule, plan.Options{}, &s.limit), proxy.AllHints)
	traffic := assess.Estimate(rule, routes, s.limit.Demand)
	outcome := Outcome{CrossZone: assess.Round(traffic.KeptAt[1]), Overload: assess.Round(traffic.WorstOverload)}
	s.outcomes.Store(key, outcome)
	return outcome
}

// leastCrossing is what must cross under any router.
func (s *search) leastCrossing(p placement) float64 {
	crossing, demand, most := 1.0, float64(s.limit.Demand.Total()), (1+float64(s.limit.MaxOverloadPercent)/100)/float64(p.total())
	for zone, pods := range p {
		crossing -= min(float64(s.limit.Demand[zone])/demand, most*float64(pods))
	}
	return crossing
}

func (s *search) effort(p placement) float64 {
	moved := 0
	for zone, pods := range p {
		moved += max(0, s.now[zone]-pods)
	}
	return replicaCost*float64(p.total()-s.now.total()) + moveCost*float64(moved)/float64(s.now.total())
}

func (s *search) bound(p placement) float64 { return assess.Round(s.leastCrossing(p) + s.effort(p)) }

// allowed keeps a Service that would survive the loss of a zone that way.
func (s *search) allowed(p placement) bool { return p.zonesUsed() >= min(2, s.now.zonesUsed()) }

// steps lists the placements with one pod moved, or with one added.
func (s *search) steps(p placement, adding bool) (all []placement) {
	for to := range p {
		switch {
		case !s.open[to] && p[to] >= s.now[to]:
		case adding:
			all = append(all, p.with(-1, to))
		default:
			for from, pods := range p {
				if from != to && pods > 0 {
					all = append(all, p.with(from, to))
				}
			}
		}
	}
	return all
}

func (s *search) lowest(all []placement) placement {
	return slices.MinFunc(all, func(a, b placement) int { return cmp.Compare(s.bound(a), s.bound(b)) })
}

// descend moves pods for as long as that lowers the bound.
func (s *search) descend(p placement) placement {
	for {
		next := s.lowest(append([]placement{p}, s.steps(p, false)...))
		if slices.Equal(next, p) {
			return p
		}
		p = next
	}
}

// best returns the best placement whose crossing and effort together are under a score, or nil.
// It may add one replica, or as many as give each calling zone one.
func (s *search) best(score float64) (best placement) {
	calling := len(slices.DeleteFunc(slices.Clone(s.limit.Demand), func(weight int64) bool { return weight == 0 }))
	for start := s.now; start.total() <= max(s.now.total()+1, calling); {
		start = s.descend(start)
		if found, scored := s.bestFrom(start, score); found != nil {
			best, score = found, scored
		}
		added := s.steps(start, true)
		if len(added) == 0 {
			break
		}
		start = s.lowest(added)
	}
	return best
}

// bestFrom tries the placements of as many pods as start, which has the lowest bound of them.
func (s *search) bestFrom(start placement, score float64) (best placement, scored float64) {
	type candidate struct {
		placement
		bound float64
	}
	queue, seen := []candidate{{start, s.bound(start)}}, map[string]bool{fmt.Sprint(start): true}
	for trials := max(leastTrials, podsTried/start.total()); len(queue) > 0 && queue[0].bound < score && trials > 0; trials-- {
		p := queue[0].placement
		if queue = queue[1:]; s.allowed(p) {
			if actual := assess.Round(s.outcome(p).CrossZone + s.effort(p)); actual < score {
				best, score = p, actual
			}
		}
		for _, next := range s.steps(p, false) {
			if bound := s.bound(next); bound < score && !seen[fmt.Sprint(next)] {
				queue, seen[fmt.Sprint(next)] = append(queue, candidate{next, bound}), true
			}
		}
		slices.SortStableFunc(queue, func(a, b candidate) int { return cmp.Compare(a.bound, b.bound) })
	}
	return best, score
}

// firstStep returns the one move or added replica that crosses least, if that is under a share. Of equals, it is a move.
func (s *search) firstStep(crossing float64) (best placement) {
	for _, p := range slices.Concat(s.steps(s.now, false), s.steps(s.now, true)) {
		if s.allowed(p) && assess.Round(s.leastCrossing(p)) < crossing && s.outcome(p).CrossZone < crossing {
			best, crossing = p, s.outcome(p).CrossZone
		}
	}
	return best
}
