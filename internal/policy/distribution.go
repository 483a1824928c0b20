package policy

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"toporoute.io/toporoute/api/v1alpha1"
)

// defaultTrafficDistribution chooses only values that every API server takes, so that no write of the Service fails.
func (d *Decision) defaultTrafficDistribution(service *corev1.Service, features Features) {
	p, held := d.Policy(), ptr.Deref(service.Spec.TrafficDistribution, "")
	switch {
	case IsHeadless(service): // No proxy carries it.
	case p == nil || p.TrafficDistribution == v1alpha1.TrafficDistributionNearest && p.Spillover == nil:
		d.TrafficDistribution = features.nearest(d.Keys, held)
	case p.TrafficDistribution == v1alpha1.TrafficDistributionNearest, p.TrafficDistribution == v1alpha1.TrafficDistributionUnchanged:
	case features.takes(string(p.TrafficDistribution), held):
		d.TrafficDistribution = string(p.TrafficDistribution)
	case held != "" && !ownsTrafficDistribution(service): // The user's value stands anyway.
	case features.takes(PreferClose, held):
		d.TrafficDistribution = PreferClose
		d.Notes.Addf(v1alpha1.ReasonTrafficDistributionRefused,
			"trafficDistribution: %s needs Kubernetes 1.34 on every API server, so %s is set in its place. Write trafficDistribution: %[2]s", p.TrafficDistribution, PreferClose)
	default:
		d.Notes.Addf(v1alpha1.ReasonTrafficDistributionRefused,
			"trafficDistribution: %s is not set, since the field needs Kubernetes 1.31 on every API server. Write trafficDistribution: Nearest", p.TrafficDistribution)
	}
}

// takes reports whether a value may be written over held, the Service's present one.
// Skew holds back only what is newer than that, so nodes that come and go change no value.
func (f Features) takes(value, held string) bool {
	if value == PreferClose {
		return f.PreferClose && (f.Skew < Before131 || held != "")
	}
	return f.PreferSame && (f.Skew == NoSkew || held != "" && held != PreferClose)
}

// nearest returns the trafficDistribution that is closest to a list, or "" if the cluster has none that is.
func (f Features) nearest(keys Keys, held string) string {
	preferSame := f.takes(corev1.ServiceTrafficDistributionPreferSameZone, held)
	switch {
	case preferSame && keys[0] == corev1.LabelHostname:
		return corev1.ServiceTrafficDistributionPreferSameNode
	case !slices.Contains(keys.beforeNamed(), corev1.LabelTopologyZone):
		return ""
	case preferSame && held != PreferClose: // The two mean the same, and some proxies know only the older name.
		return corev1.ServiceTrafficDistributionPreferSameZone
	case f.takes(PreferClose, held):
		return PreferClose
	}
	return ""
}
