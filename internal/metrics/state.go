package metrics

import (
	"iter"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/clock"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/reason"
)

// gauge is one metric of the state.
type gauge struct {
	name, help string
	labels     []string
}

var (
	governed      = &gauge{"toporoute_governed_services", "Governed Services.", []string{"mode", "traffic_distribution"}}
	notReady      = &gauge{"toporoute_services_not_ready", "Services whose objects are not as planned.", []string{"reason"}}
	endpoints     = &gauge{"toporoute_endpoints_desired", "Endpoints that mirror and in-place slices should hold.", nil}
	slicesDesired = &gauge{"toporoute_slices_desired", "Mirror and in-place slices that should exist.", nil}
	slicesActual  = &gauge{"toporoute_slices_actual", "Mirror and in-place slices that exist.", nil}
	differing     = &gauge{"toporoute_slices_differing", "Slices that differ from the plan.", []string{"mode"}}
	nodes         = &gauge{"toporoute_nodes", "Pairs of a governed Service and a node, by how the node's route fits the list.", []string{"fit"}}
	spilledNodes  = &gauge{"toporoute_nodes_spilled", "Those of the widened pairs whose Service spills, as its policy asks.", nil}
	ineffective   = &gauge{"toporoute_services_not_effective", "Governed Services that do not get what was asked for them.", nil}
	undrained     = &gauge{"toporoute_services_not_drained", "Governed Services that keep traffic on drained nodes.", nil}
	oldest        = &gauge{"toporoute_oldest_unsynced_seconds", "How long the most stale Service has differed from its plan.", nil}
	spillover     = &gauge{"toporoute_spillover_services", "Services with spillover.", []string{"state"}}
	worstOverload = &gauge{"toporoute_spillover_worst_overload_ratio", "The highest expected overload of an endpoint, among Services with spillover.", nil}
	leastLocality = &gauge{"toporoute_spillover_lowest_locality_ratio", "The lowest expected share of traffic kept on the first key, among Services with spillover.", nil}

	demandBasis      = &gauge{"toporoute_spillover_demand_services", "Services with spillover, by what their expected figures rest on.", []string{"basis"}}
	expectedOverload = &gauge{"toporoute_spillover_expected_overload_ratio", "The highest expected overload of an endpoint, by what it rests on.", []string{"basis"}}
	worstCase        = &gauge{"toporoute_spillover_worst_case_overload_ratio", "The highest overload that callers could cause, among Services whose demand is guessed or unknown.", nil}
	measuredOverload = &gauge{"toporoute_spillover_measured_overload_ratio", "The highest measured overload of a pod.", nil}
	measuredOver     = &gauge{"toporoute_spillover_measured_over_limit_services", "Services with a pod that is measured to be well over their limit.", nil}
	measuring        = &gauge{"toporoute_measured_services", "Services whose demand is Measured, by how that stands.", []string{"state"}}

	placedPods = &gauge{"toporoute_placement_pods", "Pods of ReplicaSets whose Service asks for placement, by whether they are in a wanted zone.", []string{"state"}}

	modes = []v1alpha1.Mode{v1alpha1.ModeMirror, v1alpha1.ModeInPlace, v1alpha1.ModeNative, v1alpha1.ModePerDomain}
	// trafficDistributions bounds that label: a value from a newer Kubernetes counts as "other".
	trafficDistributions = []string{
		"none", "other", policy.PreferClose, corev1.ServiceTrafficDistributionPreferSameZone, corev1.ServiceTrafficDistributionPreferSameNode,
	}
)

const (
	withinLimit = "within_limit"
	spilled     = "spilled"
	limitUnmet  = "limit_unmet"
)

type series struct {
	gauge  *gauge
	labels [2]string
}

type totals map[series]float64

func (t totals) add(g *gauge, amount int, labels ...string) {
	s := series{gauge: g}
	copy(s.labels[:], labels)
	t[s] += float64(amount)
}

// newTotals has every series, so that one that falls to zero does not vanish.
func newTotals() totals {
	t := totals{{gauge: leastLocality}: 1}
	for _, g := range []*gauge{endpoints, slicesDesired, slicesActual, spilledNodes, ineffective, undrained, oldest, worstOverload, worstCase, measuredOverload, measuredOver} {
		t.add(g, 0)
	}
	for _, mode := range modes {
		if mode != v1alpha1.ModePerDomain { // Its slices count as Mirror's.
			t.add(differing, 0, string(mode))
		}
		for _, value := range trafficDistributions {
			t.add(governed, 0, string(mode), value)
		}
	}
	for _, row := range reason.All() {
		if row.Subject == reason.Service && row.MakesFalse(reason.Ready) {
			t.add(notReady, 0, string(row.Reason))
		}
	}
	for _, fit := range []assess.Fit{assess.Exact, assess.Narrowed, assess.Widened} {
		t.add(nodes, 0, fit.String())
	}
	for _, state := range []string{withinLimit, spilled, limitUnmet} {
		t.add(spillover, 0, state)
	}
	for _, basis := range []v1alpha1.DemandBasis{v1alpha1.BasisUnknown, v1alpha1.BasisGuessed, v1alpha1.BasisClients, v1alpha1.BasisMeasured} {
		t.add(demandBasis, 0, string(basis))
		t.add(expectedOverload, 0, string(basis))
	}
	t.countPods(&assess.Placement{})
	for _, state := range assess.MeasuringStates {
		t.add(measuring, 0, string(state))
	}
	return t
}

func (t totals) count(s *assess.Service, nodeCount int, now time.Time) {
	if s.Mode != "" {
		t.add(governed, 1, string(s.Mode), bounded(s.TrafficDistribution))
	}
	t.add(endpoints, s.EndpointsDesired)
	t.add(slicesDesired, s.SlicesDesired)
	t.add(slicesActual, s.SlicesActual)
	t.add(differing, s.MirrorSlicesDiffering, string(v1alpha1.ModeMirror))
	t.add(differing, s.InPlaceSlicesDiffering, string(v1alpha1.ModeInPlace))
	if a := s.Assessment; a.NodeCounts != (assess.NodeCounts{}) { // An exact Service is not synced for each node that comes or goes.
		t.add(nodes, max(0, nodeCount-a.NarrowedNodes-a.WidenedNodes), assess.Exact.String())
	}
	t.add(nodes, s.Assessment.NarrowedNodes, assess.Narrowed.String())
	t.add(nodes, s.Assessment.WidenedNodes, assess.Widened.String())
	if inexact := s.Assessment.Inexact; inexact != nil && inexact.Reason == v1alpha1.ReasonSpilled {
		t.add(spilledNodes, s.Assessment.WidenedNodes)
	}
	if s.Ineffective != nil {
		t.add(ineffective, 1)
	}
	t.add(undrained, min(1, s.Assessment.Drain.Reached.Len()))
	if s.NotReady != "" {
		t.add(notReady, 1, string(s.NotReady))
		t.raise(series{gauge: oldest}, now.Sub(s.UnsyncedSince).Seconds())
	}
	if s.Assessment.Spillover != nil {
		t.countSpillover(s.Assessment)
	}
	if s.Placement != nil {
		t.countPods(s.Placement)
	}
}

func (t totals) countPods(p *assess.Placement) {
	t.add(placedPods, p.Placed, "placed")
	t.add(placedPods, p.Misplaced, "misplaced")
	t.add(placedPods, p.LeftAlone, "left_alone")
}

func (t totals) raise(s series, value float64) { t[s] = max(t[s], value) }

func (t totals) countSpillover(a assess.Assessment) {
	t.add(spillover, 1, spillState(a))
	t.add(demandBasis, 1, string(a.Basis))
	t.raise(series{gauge: worstOverload}, a.Spillover.WorstOverload)
	t.raise(series{expectedOverload, [2]string{string(a.Basis)}}, a.Spillover.WorstOverload)
	t[series{gauge: leastLocality}] = min(t[series{gauge: leastLocality}], a.Spillover.Locality())
	if a.Basis == v1alpha1.BasisGuessed || a.Basis == v1alpha1.BasisUnknown {
		t.raise(series{gauge: worstCase}, a.Spillover.WorstCaseOverload)
	}
	if a.MeasuredOverloadPercent != nil {
		t.raise(series{gauge: measuredOverload}, float64(*a.MeasuredOverloadPercent)/100)
	}
	if a.MeasuredOver {
		t.add(measuredOver, 1)
	}
}

func bounded(trafficDistribution string) string {
	switch {
	case trafficDistribution == "":
		return "none"
	case slices.Contains(trafficDistributions, trafficDistribution):
		return trafficDistribution
	default:
		return "other"
	}
}

func spillState(a assess.Assessment) string {
	switch {
	case !*a.Spillover.WithinLimit && a.Basis != v1alpha1.BasisUnknown:
		return limitUnmet
	case a.Inexact != nil && a.Inexact.Reason == v1alpha1.ReasonSpilled:
		return spilled
	default:
		return withinLimit
	}
}

// State is a collector that sums the gauges at each scrape, so that they cannot drift from the Services.
type State struct {
	// Nodes counts the nodes.
	Nodes     func() int
	Services  iter.Seq[*assess.Service]
	Measuring func(types.NamespacedName) assess.Measuring
	Clock     clock.PassiveClock
}

// Describe implements prometheus.Collector.
func (s State) Describe(descriptions chan<- *prometheus.Desc) {
	prometheus.DescribeByCollect(s, descriptions)
}

// Collect implements prometheus.Collector.
func (s State) Collect(out chan<- prometheus.Metric) {
	t, nodeCount := newTotals(), s.Nodes()
	for service := range s.Services {
		t.count(service, nodeCount, s.Clock.Now())
		if state := service.MeasuringState(s.Measuring(service.Key)); state != "" {
			t.add(measuring, 1, string(state))
		}
	}
	for key, value := range t {
		g := key.gauge
		out <- prometheus.MustNewConstMetric(prometheus.NewDesc(g.name, g.help, g.labels, nil), prometheus.GaugeValue, value, key.labels[:len(g.labels)]...)
	}
}
