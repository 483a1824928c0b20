package routing

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/policy"
)

// MirrorIsBehind reports whether a source has a mirror that gives proxies other endpoints than it should. It plans no hints.
func MirrorIsBehind(cluster Cluster, source types.NamespacedName) bool {
	service := cluster.Service(source)
	return service != nil && (plainIsBehind(cluster, service) || domainIsBehind(cluster, service))
}

func plainIsBehind(cluster Cluster, source *corev1.Service) bool {
	stored := cluster.Service(MirrorKey(KeyOf(source)))
	if stored == nil || !mirror.OwnsService(stored, source.Name) {
		return false
	}
	nodes, all := cluster.Nodes(), WithoutRestored(source, cluster.Slices(KeyOf(source)))
	if nodes.AnyDrained() {
		if decision := Decide(cluster, source); decision.Mode == v1alpha1.ModeMirror && !decision.Keys.HostOnly() {
			all = forMirror(nodes, all)
		}
	}
	return slices.ContainsFunc(mirror.Slices(stored, unhinted(nodes, all), cluster.SlicesNamedFor(KeyOf(stored))), mirror.Pressing)
}

// domainIsBehind goes by the keys that each Service records.
func domainIsBehind(cluster Cluster, source *corev1.Service) bool {
	d := &Desired{Decision: &policy.Decision{}, Source: mirror.ServiceChange{Stored: source}}
	p := d.newDomainPlanner(cluster, KeyOf(source))
	for _, name := range slices.Sorted(maps.Keys(p.stored)) {
		if stored := p.stored[name]; stored.service != nil && mirror.OwnsService(stored.service, source.Name) {
			p.keep(name, stored, mirror.DomainOf(stored.service), false)
		}
	}
	return slices.ContainsFunc(p.follow(), func(m Mirror) bool { return slices.ContainsFunc(m.Slices, mirror.Pressing) })
}

// WithoutHints returns changes that store the same endpoints with no hint.
func WithoutHints(changes []mirror.SliceChange) []mirror.SliceChange {
	changes = slices.Clone(changes)
	for i, change := range changes {
		if change.Wanted != nil {
			changes[i].Wanted = WithHints(change.Wanted, func(*discoveryv1.Endpoint) *discoveryv1.EndpointHints { return nil })
		}
	}
	return changes
}
