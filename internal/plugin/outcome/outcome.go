// Package outcome holds what the commands report alike: where traffic is expected to land, the writes that are due, and the words for both.
package outcome

import (
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/proxy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/internal/topology"
)

// ByZone is the list that tells traffic inside a zone from traffic between zones.
var ByZone = policy.Keys{corev1.LabelTopologyZone, v1alpha1.AnyKey}

// Kept is the share of traffic that lands at one key, and at no earlier one.
type Kept struct {
	Key   string  `json:"key"`
	Share float64 `json:"share"`
}

// Outcome is an estimate from hints and demand. Shares are fractions of 1.
type Outcome struct {
	ReadyEndpoints int    `json:"readyEndpoints"`
	Kept           []Kept `json:"kept"`
	// CrossZone is the share not known to stay in its zone. It is nil if no node has a zone.
	CrossZone *float64 `json:"crossZone,omitempty"`
	// Spilled is the share that goes past its node's nearest endpoints.
	Spilled float64 `json:"spilled"`
	// Unanswered is the share from nodes with no route.
	Unanswered    float64 `json:"unanswered"`
	WorstOverload float64 `json:"worstOverload"`
	// WithinLimit is set with spillover.
	WithinLimit   *bool `json:"withinLimit,omitempty"`
	ExactNodes    int   `json:"exactNodes"`
	NarrowedNodes int   `json:"narrowedNodes"`
	WidenedNodes  int   `json:"widenedNodes"`
}

// Gauge measures hints against one list and one demand, so that its outcomes can be compared.
type Gauge struct {
	Nodes     *topology.Index
	Keys      policy.Keys
	Demand    topology.Demand
	Spillover *policy.Spillover
}

// NewGauge uses the demand that spillover, which may be nil, asks for.
func NewGauge(cluster routing.Cluster, namespace string, keys policy.Keys, spillover *policy.Spillover) Gauge {
	demand, _ := routing.Demand(cluster, cluster.Nodes(), namespace, spillover)
	return Gauge{Nodes: cluster.Nodes(), Keys: keys, Demand: demand, Spillover: spillover}
}

// Worst measures each family and port of a Service, and takes each figure from the worst.
func (g Gauge) Worst(service *corev1.Service, all []*discoveryv1.EndpointSlice) Outcome {
	var worst Outcome
	readings := routing.Read(g.Nodes, g.Keys, service, all)
	for _, reading := range readings {
		switch o, _ := g.Measure(reading); {
		case o.ReadyEndpoints == 0:
		case worst.ReadyEndpoints == 0:
			worst = o
		default:
			worst.worsen(o)
		}
	}
	if worst.ReadyEndpoints > 0 {
		worst.countNodes(g.Nodes, readings...)
	}
	return worst
}

func (o *Outcome) countNodes(nodes *topology.Index, readings ...routing.Reading) {
	counts := routing.CountNodes(nodes, readings)
	o.ExactNodes, o.NarrowedNodes, o.WidenedNodes = counts.ExactNodes, counts.NarrowedNodes, counts.WidenedNodes
}

func (o *Outcome) worsen(other Outcome) {
	o.ReadyEndpoints = min(o.ReadyEndpoints, other.ReadyEndpoints)
	o.Spilled, o.Unanswered = max(o.Spilled, other.Spilled), max(o.Unanswered, other.Unanswered)
	if other.Kept[0].Share < o.Kept[0].Share {
		o.Kept = other.Kept
	}
	if o.CrossZone != nil && *other.CrossZone > *o.CrossZone {
		o.CrossZone = other.CrossZone
	}
	if other.WorstOverload > o.WorstOverload {
		o.WorstOverload, o.WithinLimit = other.WorstOverload, other.WithinLimit
	}
}

// Measure sums up one family or port, and returns each endpoint's load too.
func (g Gauge) Measure(reading routing.Reading) (Outcome, []float64) {
	traffic := proxy.Estimate(reading.Rule, reading.Routes, g.Demand)
	o := Outcome{ReadyEndpoints: len(reading.Rule.Eligible()), Spilled: Round(traffic.Spilled), WorstOverload: Round(traffic.WorstOverload)}
	for level, key := range g.Keys {
		o.Kept = append(o.Kept, Kept{key, Round(traffic.KeptAt[level])})
	}
	if g.Spillover != nil {
		o.WithinLimit = new(traffic.Within(g.Spillover.MaxOverloadPercent))
	}
	if zonal := traffic; g.Nodes.Zones().Len() > 0 {
		if !slices.Equal(g.Keys, ByZone) {
			zonal = proxy.Estimate(topology.NewRule(g.Nodes, ByZone, reading.Rule.Family), reading.Routes, g.Demand)
		}
		o.CrossZone = new(Round(zonal.KeptAt[1]))
	}
	unanswered := int64(0)
	for node := range reading.Fits {
		if len(reading.Routes.From(topology.NodeID(node)).Endpoints) == 0 {
			unanswered += g.Demand[node]
		}
	}
	o.countNodes(g.Nodes, reading)
	o.Unanswered = Round(float64(unanswered) / float64(max(g.Demand.Total(), 1)))
	return o, traffic.Load
}

// Round drops the last digits of a sum of shares, which depend on the order of its terms.
func Round(share float64) float64 { return math.Round(share*1e9) / 1e9 }
