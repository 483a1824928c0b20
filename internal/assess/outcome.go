// Package assess tells what hints do: how each node's route fits the list, how much traffic stays near,
// how much crosses zones, and how overloaded the busiest endpoint is. Policy status, the metrics and the plugin
// all take their figures from here.
package assess

import (
	"iter"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/demand"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/proxy"
	"toporoute.io/toporoute/internal/topology"
)

// ByZone is the list that tells traffic inside a zone from traffic between zones.
var ByZone = policy.Keys{corev1.LabelTopologyZone, v1alpha1.AnyKey}

// Evaluator judges hints against one list and one demand, so that its outcomes can be compared.
type Evaluator struct {
	Keys   policy.Keys
	Demand demand.Estimate
	// Spillover is nil if there is no limit to judge by.
	Spillover *policy.Spillover
	// Divided is the source's slices in PerDomain mode. A node may want an endpoint that no domain's Service holds.
	Divided []*discoveryv1.EndpointSlice
	// Proxies has each node's behaviour, by NodeID. It is nil where all are taken to read every hint.
	Proxies []proxy.Behaviour
}

// Routing is what proxies do with one family's hints, beside what a list wants.
type Routing struct {
	Rule   *topology.Rule
	Routes *proxy.Routes
	// Classes is nodes that want the same and get the same. All the Routings of one Read share it.
	Classes *topology.Classes
	// fits is by class.
	fits []Fit
	// drained is set if routes lead to drained endpoints. Rule then counts those as present, since they are, and drained does not.
	drained *Routing
}

// Read follows the hints that are in a Service's slices, whoever wrote them. There is one Routing
// for each family, and one more for each port that only some endpoints serve. For a domain's Service, each node calls its own domain's.
func (e Evaluator) Read(service *corev1.Service, all []*discoveryv1.EndpointSlice) []Routing {
	nodes, behaviour := e.Demand.Nodes, proxy.AllHints
	if policy.IsNodeLocal(service) {
		behaviour = proxy.LocalOnly
	}
	key, known := mirror.DomainOf(service).Key(), all
	if key != "" {
		known = slices.Concat(all, e.Divided)
	}
	var routings []Routing
	var callers []iter.Seq[[]topology.NodeID]
	for _, family := range topology.PerPort(nodes, known) {
		var r Routing
		switch {
		case key != "":
			r.Routes = proxy.ReadDomains(nodes, key, family, all, e.Proxies)
		case policy.IsHeadless(service): // DNS gives every caller all ready addresses.
			r.Routes = proxy.Read(nodes, family, make([]*discoveryv1.EndpointHints, len(family.Endpoints)), proxy.AllHints)
		default:
			r.Routes = proxy.Read(nodes, family, family.StoredHints(), behaviour).Under(e.Proxies)
		}
		r.Rule = topology.NewRule(nodes, e.Keys, family)
		r = r.sparingReached()
		if callers = append(callers, r.Routes.Callers()); len(routings) > 0 {
			callers = append(callers, r.Rule.Callers())
		}
		routings = append(routings, r)
	}
	if len(routings) == 0 {
		return nil
	}
	classes := routings[0].Rule.ClassesBeside(callers...)
	for i := range routings {
		routings[i].judge(classes)
	}
	return routings
}

// Kept is the share of traffic that lands at one key, and at no earlier one.
type Kept struct {
	Key   string  `json:"key"`
	Share float64 `json:"share"`
}

// Outcome is an estimate from hints and demand. Shares are fractions of 1.
type Outcome struct {
	// Unknown means that the endpoints or their hints were not read, so there are no figures.
	Unknown        bool   `json:"unknown,omitempty"`
	ReadyEndpoints int    `json:"readyEndpoints"`
	Kept           []Kept `json:"kept"`
	// CrossZone is the share that leaves its zone, of the traffic whose two ends have one. It is nil if there is no such traffic.
	CrossZone *float64 `json:"crossZone,omitempty"`
	// ZoneUnknown is the share that CrossZone leaves out.
	ZoneUnknown float64 `json:"zoneUnknown,omitempty"`
	// Spilled is the share that goes past its node's nearest endpoints.
	Spilled float64 `json:"spilled"`
	// Unanswered is the share from nodes with no route.
	Unanswered    float64 `json:"unanswered"`
	WorstOverload float64 `json:"worstOverload"`
	// WorstCaseOverload is what WorstOverload would be if all callers sat where it hurts most.
	WorstCaseOverload float64 `json:"worstCaseOverload"`
	// WithinLimit is set with spillover. Where the demand is unknown, it is of the worst case.
	WithinLimit *bool `json:"withinLimit,omitempty"`
	NodeCounts

	// busiest is the address that has WorstOverload.
	busiest string
}

// Measure sums up one family or port, and returns each endpoint's load too.
func (e Evaluator) Measure(r Routing) (Outcome, []float64) {
	nodes, weights := e.Demand.Nodes, r.Classes.Sum(e.Demand.Weights)
	traffic := r.estimate(weights)
	o := Outcome{
		ReadyEndpoints: len(r.Rule.Eligible()), Spilled: traffic.Spilled, Unanswered: traffic.Unanswered,
		WorstOverload: traffic.WorstOverload, WorstCaseOverload: r.worstCase(weights, e.Demand.Senders), busiest: traffic.busiest(r.Rule.Family),
	}
	o.NodeCounts, _ = countNodes(nodes, []Routing{r})
	for level, key := range e.Keys {
		o.Kept = append(o.Kept, Kept{key, traffic.KeptAt[level]})
	}
	if e.Spillover != nil {
		judged := o.WorstOverload
		if e.Demand.Basis == v1alpha1.BasisUnknown {
			judged = o.WorstCaseOverload
		}
		o.WithinLimit = new(!Over(judged, e.Spillover.MaxOverloadPercent))
	}
	if zonal := traffic; nodes.Zones().Len() > 0 {
		if !slices.Equal(e.Keys, ByZone) {
			zonal = Routing{Rule: topology.NewRule(nodes, ByZone, r.Rule.Family), Routes: r.Routes, Classes: r.Classes}.estimate(weights)
		}
		if o.ZoneUnknown = zoneUnknown(r, weights); Round(o.ZoneUnknown) < 1 {
			o.CrossZone = new(max(0, zonal.KeptAt[1]-o.ZoneUnknown) / (1 - o.ZoneUnknown))
		}
	} else if o.ReadyEndpoints > 0 {
		o.ZoneUnknown = 1
	}
	return o, traffic.Load
}

// zoneUnknown is the share of traffic that comes from a node with no zone, or lands on an endpoint with none. weights is by class.
func zoneUnknown(r Routing, weights topology.Demand) (share float64) {
	zones, total := r.Rule.Nodes.Zones(), float64(weights.Total())
	lacksZone := func(id topology.EndpointID) bool {
		e := &r.Rule.Family.Endpoints[id]
		return e.Node == topology.NoNode && e.Source.Zone == nil || e.Node != topology.NoNode && zones.Of(e.Node) == topology.NoDomain
	}
	someLack := slices.ContainsFunc(r.Rule.Eligible(), lacksZone)
	shared := map[proxy.RouteID]int{}
	for i, weight := range weights {
		node := r.Classes.All[i].Node
		if weight == 0 || !someLack && zones.Of(node) != topology.NoDomain {
			continue
		}
		route := r.Routes.From(node)
		lacking, counted := shared[route.ID]
		switch {
		case zones.Of(node) == topology.NoDomain:
			lacking = len(route.Endpoints)
		case !counted || !route.Shared():
			if lacking = len(route.Endpoints) - len(slices.DeleteFunc(slices.Clone(route.Endpoints), lacksZone)); route.Shared() {
				shared[route.ID] = lacking
			}
		}
		if lacking > 0 {
			share += float64(weight) / total * float64(lacking) / float64(len(route.Endpoints))
		}
	}
	return share
}

// Worst takes each figure from the worst family or port. It is the zero Outcome if no endpoint is ready.
func (e Evaluator) Worst(routings []Routing) Outcome {
	var worst Outcome
	for _, r := range routings {
		switch o, _ := e.Measure(r); {
		case o.ReadyEndpoints == 0:
		case worst.ReadyEndpoints == 0:
			worst = o
		default:
			worst.takeWorse(o)
		}
	}
	if worst.ReadyEndpoints > 0 {
		worst.NodeCounts, _ = countNodes(e.Demand.Nodes, routings)
	}
	return worst
}

func (o *Outcome) takeWorse(other Outcome) {
	o.ReadyEndpoints = min(o.ReadyEndpoints, other.ReadyEndpoints)
	o.Spilled, o.Unanswered = max(o.Spilled, other.Spilled), max(o.Unanswered, other.Unanswered)
	o.WorstCaseOverload = max(o.WorstCaseOverload, other.WorstCaseOverload)
	if Round(other.Locality()) < Round(o.Locality()) {
		o.Kept = other.Kept
	}
	o.ZoneUnknown = max(o.ZoneUnknown, other.ZoneUnknown)
	if other.CrossZone != nil && (o.CrossZone == nil || *other.CrossZone > *o.CrossZone) {
		o.CrossZone = other.CrossZone
	}
	if other.WorstOverload > o.WorstOverload {
		o.WorstOverload, o.busiest = other.WorstOverload, other.busiest
	}
	if other.WithinLimit != nil && !*other.WithinLimit {
		o.WithinLimit = other.WithinLimit
	}
}

// Locality is the share of traffic that stays on the first key.
func (o Outcome) Locality() float64 { return o.Kept[0].Share }

// Rounded returns the Outcome with Round applied to each share, for printing.
func (o Outcome) Rounded() Outcome {
	o.Spilled, o.Unanswered, o.WorstOverload = Round(o.Spilled), Round(o.Unanswered), Round(o.WorstOverload)
	o.WorstCaseOverload, o.ZoneUnknown = Round(o.WorstCaseOverload), Round(o.ZoneUnknown)
	if o.CrossZone != nil {
		o.CrossZone = new(Round(*o.CrossZone))
	}
	o.Kept = slices.Clone(o.Kept)
	for i := range o.Kept {
		o.Kept[i].Share = Round(o.Kept[i].Share)
	}
	return o
}

// Round drops the last digits of a sum of shares, which depend on the order of its terms.
func Round(share float64) float64 { return math.Round(share*1e9) / 1e9 }

// Percent rounds a share to a whole percentage.
func Percent(share float64) int32 { return int32(math.Round(share * 100)) }
