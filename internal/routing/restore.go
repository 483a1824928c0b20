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
//
// The Service is left as it is, since having no owner is what marks it. Its slices follow the source, if there is one.
func (d *Desired) AwaitRestore(cluster Cluster, now time.Time) time.Duration {
	source, stored := d.Source.Stored, d.Mirror.Stored
	wait := restoreWait(d.Mirror, now)
	if wait > 0 {
		if source != nil && policy.CanBeMirrored(source) {
			d.desireMirror(cluster, source, stored, false)
		}
		d.Mirror = mirror.ServiceChange{Stored: stored, Wanted: stored}
	}

	var planner *domainPlanner
	for i, m := range d.Domains {
		own, stored := restoreWait(m.Service, now), m.Service.Stored
		if own == 0 {
			continue
		}
		if wait = min(cmp.Or(wait, own), own); source != nil {
			if planner == nil {
				planner = d.newDomainPlanner(cluster, KeyOf(source))
			}
			d.Domains[i] = planner.follow(m.Name, storedDomain{stored, planner.stored[m.Name].named}, mirror.DomainOf(stored), false)
		}
		d.Domains[i].Service = mirror.ServiceChange{Stored: stored, Wanted: stored}
	}
	return wait
}

func restoreWait(change mirror.ServiceChange, now time.Time) time.Duration {
	if change.Verb() != mirror.Delete || len(change.Stored.OwnerReferences) > 0 || change.Stored.DeletionTimestamp != nil {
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
