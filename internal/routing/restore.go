package routing

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/policy"
)

// AwaitRestore keeps a mirror that d would delete, if the rest of a restore may still be on its way: Velero creates
// Services before policies, and deleting the mirror would lose its address, its user's labels, and a retained one for good.
// It returns how much longer the first mirror waits, or zero.
func (d *Desired) AwaitRestore(cluster Cluster, now time.Time) (wait time.Duration) {
	d.Spare(cluster, func(change mirror.ServiceChange) bool {
		own := restoreWait(change, now)
		if own > 0 {
			wait = min(cmp.Or(wait, own), own)
		}
		return own > 0
	})
	return wait
}

// Spare keeps those of the mirrors that d would delete for which spare is true. Each Service is left as it is,
// since having no owner is what marks a restored one. Its slices follow the source, or go if there is none.
func (d *Desired) Spare(cluster Cluster, spare func(mirror.ServiceChange) bool) {
	source := d.Source.Stored
	spared := func(change mirror.ServiceChange) bool { return change.Verb() == mirror.Delete && spare(change) }
	if stored := d.Mirror.Stored; spared(d.Mirror) {
		if source != nil && policy.CanBeMirrored(source) {
			d.desireMirror(cluster, source, stored, false)
		}
		d.Mirror = mirror.ServiceChange{Stored: stored, Wanted: stored}
	}

	var at []int
	for i, m := range d.Domains {
		if spared(m.Service) {
			at, d.Domains[i].Service.Wanted = append(at, i), m.Service.Stored
		}
	}
	if source == nil || len(at) == 0 {
		return
	}
	p := d.newDomainPlanner(cluster, KeyOf(source))
	for _, i := range at {
		m := d.Domains[i]
		p.keep(m.Name, storedDomain{m.Service.Stored, p.stored[m.Name].named}, mirror.DomainOf(m.Service.Stored), false)
	}
	for n, m := range p.follow() {
		m.Service = d.Domains[at[n]].Service
		d.Domains[at[n]] = m
	}
}

func restoreWait(change mirror.ServiceChange, now time.Time) time.Duration {
	if len(change.Stored.OwnerReferences) > 0 || change.Stored.DeletionTimestamp != nil {
		return 0
	}
	return max(0, change.Stored.CreationTimestamp.Add(policy.RestoreGrace).Sub(now))
}

// WithoutRestored returns a Service's slices without restored copies of the built-in controller's, which list the pods
// of another time or place. That controller deletes each slice of its own that the Service does not own, but may be slow to.
//
// Until it has made a slice for the Service, those that list this namespace's pods stay: they may be the
// slices of a Service that was just made again, and all that its callers have.
func WithoutRestored(source *corev1.Service, all []*discoveryv1.EndpointSlice) []*discoveryv1.EndpointSlice {
	disowned := func(slice *discoveryv1.EndpointSlice) bool {
		return IsBuiltIn(slice) && !metav1.IsControlledBy(slice, source)
	}
	if len(source.Spec.Selector) == 0 || source.UID == "" || !slices.ContainsFunc(all, disowned) {
		return all
	}
	replaced := slices.ContainsFunc(all, func(slice *discoveryv1.EndpointSlice) bool { return IsBuiltIn(slice) && !disowned(slice) })
	return slices.DeleteFunc(slices.Clone(all), func(slice *discoveryv1.EndpointSlice) bool {
		return disowned(slice) && (replaced || listsAnotherNamespace(slice))
	})
}

func listsAnotherNamespace(slice *discoveryv1.EndpointSlice) bool {
	return slices.ContainsFunc(slice.Endpoints, func(endpoint discoveryv1.Endpoint) bool {
		return endpoint.TargetRef != nil && endpoint.TargetRef.Namespace != "" && endpoint.TargetRef.Namespace != slice.Namespace
	})
}
