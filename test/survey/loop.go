package survey

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/measure"
	"toporoute.io/toporoute/internal/topology"
)

// Interval is the time between a Loop's samples.
const Interval = 30 * time.Second

// Cart is the Service of a Loop.
var Cart = types.NamespacedName{Namespace: "shop", Name: "cart"}

// Loop simulates by: Measured, with the real Tracker and the real planner: load, sample, profile, hints, and load again.
// A sample covers the interval before it, and hints are stored just after a sample.
// A test may change any exported field between steps.
type Loop struct {
	Cluster *Cluster
	Limit   int
	// Truth is what each node really sends.
	Truth topology.Demand
	// Cores is the mean pod's CPU for calls, Idle each pod's besides, and Noise a standard deviation as a part of the sum.
	Cores, Idle, Noise float64
	// Reopen is the part of the connections that are made anew in an interval.
	Reopen float64
	// CallCost, if it is set, scales what a call costs an endpoint.
	CallCost func(*discoveryv1.Endpoint) float64
	// Sources gives the round its readings. It is PodCPU unless a test says otherwise.
	Sources func(*Loop, *measure.Round)
	Tracker measure.Tracker
	// router, if it is set, takes the place of the Tracker and the planner.
	router Router

	Rule    *topology.Rule
	Hints   []*discoveryv1.EndpointHints
	Profile *v1alpha1.TrafficProfile
	// Carried is the part of all connections that each endpoint has.
	Carried []float64
	// Replans counts the changes of hints, and Writes those of the profile.
	Replans, Writes int
	Now             time.Time
	Random          *rand.Rand

	slicesChanged time.Time
}

// NewLoop starts with safe routes, an idle load of a third of the calls' (a quarter of all), and 5% noise.
func NewLoop(cluster *Cluster, truth topology.Demand, limit, seed int) *Loop {
	l := &Loop{
		Cluster: cluster, Limit: limit, Truth: truth, Cores: 0.3, Idle: 0.1, Noise: 0.05, Reopen: 1, Sources: PodCPU,
		Now: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC), Random: rand.New(rand.NewPCG(uint64(seed), 7)),
	}
	l.Replan()
	l.Tracker.Step(l.round()) // The policy is made, and the first sample comes an interval later.
	l.Replans = 0
	return l
}

// Under has a Loop that has not yet run be routed in another way. A nil Router leaves it as it is.
func (l *Loop) Under(router Router) *Loop {
	l.router, l.Carried = router, nil
	l.Replan()
	l.Replans = 0
	return l
}

// CostIn is a CallCost by which one zone's pods differ.
func CostIn(zone string, part float64) func(*discoveryv1.Endpoint) float64 {
	return func(e *discoveryv1.Endpoint) float64 {
		if *e.Zone == zone {
			return part
		}
		return 1
	}
}

// Replan stores the hints for the profile. A test calls it after it changes the Cluster's endpoints.
func (l *Loop) Replan() {
	for i := range l.Cluster.Endpoints {
		e := &l.Cluster.Endpoints[i]
		e.TargetRef = &corev1.ObjectReference{Kind: "Pod", Name: fmt.Sprint("cart-", e.Addresses[0])}
	}
	l.Rule = l.Cluster.Rule()
	router := l.router
	if router == nil {
		router = func(*Cluster) []*discoveryv1.EndpointHints { return HintsForProfile(l.Rule, l.Profile, l.Limit) }
	}
	if hints := router(l.Cluster); !reflect.DeepEqual(hints, l.Hints) {
		l.Hints, l.slicesChanged = hints, l.Now.Add(time.Second)
		l.Replans++
	}
	if len(l.Carried) != len(l.Hints) {
		l.Carried = l.Traffic().Load
	}
}

// Traffic is where new connections land.
func (l *Loop) Traffic() assess.Traffic { return Landing(l.Rule, l.Hints, l.Truth) }

func (l *Loop) nextCarried() []float64 {
	carried := l.Traffic().Load
	for e, load := range carried {
		carried[e] = l.Carried[e] + l.Reopen*(load-l.Carried[e])
	}
	return carried
}

// Run takes a number of samples, and returns the last one's result.
func (l *Loop) Run(samples int) (result measure.Result) {
	for range samples {
		l.Now = l.Now.Add(Interval)
		l.Carried = l.nextCarried()
		if l.router != nil {
			continue
		}
		round := l.round()
		l.Sources(l, round)
		if result = l.Tracker.Step(round); result.Write != nil || result.Stale && l.Profile != nil {
			l.Profile = result.Write
			l.Writes++
			l.Replan()
		}
	}
	return result
}

func (l *Loop) round() *measure.Round {
	slice := l.Cluster.Slice()
	for e := range slice.Endpoints {
		slice.Endpoints[e].Hints = l.Hints[e]
	}
	return &measure.Round{
		Now: l.Now, Interval: Interval, Names: []types.NamespacedName{Cart}, SlicesChanged: l.slicesChanged, MaxOverloadPercent: l.Limit, Keys: l.Cluster.Keys,
		Routes:  measure.NewRoutes(l.Rule.Nodes, l.Rule.Nodes.Workers(), []*discoveryv1.EndpointSlice{slice}),
		Profile: l.Profile, PodCPU: func() *measure.Reading { return nil },
	}
}

// Pod names an endpoint's pod.
func (l *Loop) Pod(endpoint int) types.NamespacedName { return l.Rule.Family.Endpoints[endpoint].Pod() }

func (l *Loop) noisy(value float64) float64 { return max(0, value*(1+l.Noise*l.Random.NormFloat64())) }

// ReadPods samples each pod's CPU.
func (l *Loop) ReadPods() *measure.Reading {
	reading := &measure.Reading{Unit: measure.Cores, Pods: map[types.NamespacedName]measure.PodSample{}}
	for e, part := range l.Carried {
		if l.CallCost != nil {
			part *= l.CallCost(&l.Cluster.Endpoints[e])
		}
		rate := l.noisy(l.Idle + part*l.Cores*float64(len(l.Carried)))
		reading.Pods[l.Pod(e)] = measure.PodSample{Rate: rate, Start: l.Now.Add(-Interval), End: l.Now}
	}
	return reading
}

// ReadCallers samples each node's calls, at 100 a second for each unit of Truth.
func (l *Loop) ReadCallers() *measure.Reading {
	rates := map[measure.Origin]float64{}
	for node, weight := range l.Truth {
		if weight > 0 {
			rates[measure.Origin{Node: l.Rule.Nodes.Name(topology.NodeID(node))}] = l.noisy(100 * float64(weight))
		}
	}
	return &measure.Reading{Unit: measure.Calls, Callers: map[types.NamespacedName]map[measure.Origin]float64{Cart: rates}}
}

// PodCPU is a Loop's Sources where only the metrics API answers.
func PodCPU(l *Loop, round *measure.Round) { round.PodCPU = l.ReadPods }

// CallersByNode is a Loop's Sources where Prometheus sees each node's calls.
func CallersByNode(l *Loop, round *measure.Round) { round.Prometheus = l.ReadCallers() }

// MoveToNextZone moves each zone's callers to the next zone's first node.
func (l *Loop) MoveToNextZone() {
	zones, moved := l.Rule.Nodes.Zones(), make(topology.Demand, len(l.Truth))
	for node, weight := range l.Truth {
		moved[zones.Nodes((zones.Of(topology.NodeID(node)) + 1) % topology.Domain(zones.Len()))[0]] += weight
	}
	l.Truth = moved
}

// PileInto moves all callers to one zone's first node.
func (l *Loop) PileInto(zone int) {
	total := l.Truth.Total()
	l.Truth = make(topology.Demand, len(l.Truth))
	l.Truth[l.Rule.Nodes.Zones().Nodes(topology.Domain(zone))[0]] = total
}

// Loop is the one that a seed stands for, with FewCallers.
func (s Shape) Loop(limit, seed int) *Loop {
	cluster := s.Draw(seed)
	return NewLoop(cluster, DrawCallers(cluster.Rule(), FewCallers, seed), limit, seed)
}

// Small is a Loop with these pods in each zone, four nodes in each, and FewCallers.
func Small(pods []int, limit, seed int) *Loop {
	cluster := Zoned(slices.Repeat([]int{4}, len(pods)), pods)
	return NewLoop(cluster, DrawCallers(cluster.Rule(), FewCallers, seed), limit, seed)
}
