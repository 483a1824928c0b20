package outcome

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/screen"
	"toporoute.io/toporoute/internal/policy"
)

// List writes a list of keys as a path.
func List(keys policy.Keys) string { return strings.Join(keys, " → ") }

// NativeSetting names the Kubernetes setting that steers a Service's own name, or is empty.
func NativeSetting(service *corev1.Service) string {
	switch {
	case policy.IsNodeLocal(service):
		return "internalTrafficPolicy: Local"
	case policy.HasAutoTopology(service):
		return "topology-mode: Auto"
	case service.Spec.TrafficDistribution != nil:
		return "trafficDistribution: " + *service.Spec.TrafficDistribution
	}
	return ""
}

// PolicyName is empty unless a policy governs the Service.
func PolicyName(decision *policy.Decision) string {
	if !decision.Governed() || decision.Policy() == nil {
		return ""
	}
	return decision.Policy().Name
}

// Overload writes an overload with its sign.
func Overload(overload float64) string {
	switch text := screen.Percent(max(overload, -overload)); {
	case text == "0%", text == "<1%":
		return "0%"
	case overload < 0:
		return "-" + strings.Replace(text, ">99", "99", 1)
	default:
		return "+" + strings.Replace(text, ">99", "100", 1)
	}
}

// OverloadStyle is bad past spillover's limit. With no limit, it warns past the default one.
func OverloadStyle(overload float64, limit *int) screen.Style {
	switch {
	case limit != nil && overload > float64(*limit)/100:
		return screen.Bad
	case limit == nil && overload > float64(v1alpha1.DefaultMaxOverloadPercent)/100:
		return screen.Warn
	}
	return screen.Good
}

// OverloadText is an overload in its style.
func OverloadText(overload float64, limit *int) screen.Text {
	return OverloadStyle(overload, limit).Of(Overload(overload))
}

// Fits counts the exact, narrowed and widened nodes, leaving out the kinds with none.
func Fits(exact, narrowed, widened int) screen.Text {
	var text screen.Text
	for _, part := range []struct {
		count int
		word  string
		style screen.Style
	}{{exact, "exact", screen.Good}, {narrowed, "narrowed", screen.Warn}, {widened, "widened", screen.Warn}} {
		if part.count == 0 {
			continue
		}
		if text != nil {
			text = screen.Join(text, screen.Plain.Of(", "))
		}
		text = screen.Join(text, part.style.Sprintf("%s %s", screen.Number(part.count), part.word))
	}
	return text
}

// describeDemand says where an estimate takes traffic to come from.
func (g Gauge) describeDemand() string {
	senders := 0
	for _, weight := range g.Demand {
		if weight > 0 {
			senders++
		}
	}
	from := screen.Count(senders, "node")
	switch s := g.Spillover; {
	case s != nil && s.By == v1alpha1.DemandByCPU:
		return "demand by CPU from " + from
	case s != nil && s.By == v1alpha1.DemandByClients:
		return "demand by client pods on " + from
	}
	return "equal demand from " + from
}

// Basis is what a Gauge's figures rest on.
type Basis struct {
	Keys   policy.Keys `json:"keys"`
	Demand string      `json:"demand"`
	// MaxOverloadPercent is set with spillover.
	MaxOverloadPercent *int `json:"maxOverloadPercent,omitempty"`
}

// Basis describes the gauge.
func (g Gauge) Basis() Basis {
	basis := Basis{Keys: g.Keys, Demand: g.describeDemand()}
	if g.Spillover != nil {
		basis.MaxOverloadPercent = &g.Spillover.MaxOverloadPercent
	}
	return basis
}
