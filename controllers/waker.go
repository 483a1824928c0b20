package controllers

import (
	"cmp"
	"context"
	"maps"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/internal/store"
)

// statusDelay gathers the reports of a policy's Services into one status write.
const statusDelay = 100 * time.Millisecond

// waker turns changes in the cluster into work for the reconcilers.
type waker struct {
	cluster            *store.Store
	services, policies queue
	interests          *interests
	echoes             *echoes
}

func newWaker(cluster *store.Store) *waker {
	w := &waker{cluster: cluster, echoes: newEchoes()}
	w.interests = newInterests(func(key types.NamespacedName) { w.services.add(key, bulk, 0) })
	return w
}

// start queues nothing until the store is whole: a half-filled one would have us empty mirrors.
func (w *waker) start(ctx context.Context) error {
	ready := func(context.Context) (bool, error) {
		return w.cluster.Synced() && w.services.attached() && w.policies.attached(), nil
	}
	if err := wait.PollUntilContextCancel(ctx, 10*time.Millisecond, true, ready); !wait.Interrupted(err) {
		w.cluster.Watch(store.Watcher{
			Service: w.serviceChanged, Slice: w.sliceChanged, Policy: w.policyChanged, Node: w.interests.nodeChanged, Features: w.everything,
		})
		w.everything()
	}
	return nil
}

func (w *waker) everything() {
	for _, service := range w.cluster.Services("") {
		w.service(service, bulk)
	}
	for _, slice := range w.cluster.AllSlices() {
		w.mirrorSlice(slice, bulk)
	}
	for _, object := range w.cluster.AllPolicies() {
		w.status(client.ObjectKeyFromObject(object))
	}
}

func (w *waker) status(key types.NamespacedName) { w.policies.add(key, prompt, statusDelay) }

// present lists the versions of an object that exist.
func present[T any](before, after *T) []*T {
	switch {
	case before == nil && after == nil:
		return nil
	case before == nil:
		return []*T{after}
	case after == nil:
		return []*T{before}
	}
	return []*T{before, after}
}

func (w *waker) serviceChanged(before, after *corev1.Service) {
	for _, service := range present(before, after) {
		w.service(service, prompt)
		if before == nil || after == nil {
			w.interests.clientsChanged(routing.KeyOf(service))
		}
	}
}

// service wakes a Service, and the source that it mirrors or is in the way of.
func (w *waker) service(service *corev1.Service, p priority) {
	w.services.add(routing.KeyOf(service), p, 0)
	w.sourcesOf(routing.KeyOf(service), p)
	if source, claimed := mirror.SourceOf(service); claimed {
		w.services.add(types.NamespacedName{Namespace: service.Namespace, Name: source}, p, 0)
	}
}

func (w *waker) sourcesOf(name types.NamespacedName, p priority) {
	for _, source := range w.cluster.Sources(name) {
		w.services.add(routing.KeyOf(source), p, 0)
	}
}

func (w *waker) sliceChanged(before, after *discoveryv1.EndpointSlice) {
	// A slice that is gone, or has changed Services, is news to someone whatever we sent.
	if w.echoes.heard(cmp.Or(after, before)) && after != nil && (before == nil || maps.Equal(before.Labels, after.Labels)) {
		service, _ := routing.ServiceOf(after)
		w.interests.clientsChanged(service)
		return
	}
	p := prompt
	if before == nil || after == nil || !mirror.SameEndpoints(before, after) {
		p = urgent
	}
	for _, slice := range present(before, after) {
		w.mirrorSlice(slice, prompt)
		if service, found := routing.ServiceOf(slice); found {
			w.interests.clientsChanged(service)
			w.sourcesOf(service, prompt)
			if !mirror.OwnsSlice(slice) {
				w.services.add(service, p, 0)
			}
		}
	}
}

// mirrorSlice wakes the source that a slice is named after, even one that is gone.
func (w *waker) mirrorSlice(slice *discoveryv1.EndpointSlice, p priority) {
	name, found := routing.NamedFor(slice)
	if !found {
		return
	}
	if source := slice.Labels[v1alpha1.LabelMirrorOf]; source != "" && mirror.Name(source) == name.Name {
		w.services.add(types.NamespacedName{Namespace: slice.Namespace, Name: source}, p, 0)
	} else {
		w.sourcesOf(name, p)
	}
}

func (w *waker) policyChanged(before, after *v1alpha1.TopologyRoutingPolicy) {
	for _, object := range present(before, after) {
		w.status(client.ObjectKeyFromObject(object))
		if !store.SameSpec(before, after) {
			for _, service := range matchedBy(w.cluster, policy.Compile(object)) {
				w.services.add(routing.KeyOf(service), bulk, 0)
			}
		}
	}
}

// matchedBy lists the Services that a policy names or selects.
func matchedBy(cluster *store.Store, p *policy.Policy) []*corev1.Service {
	var matched []*corev1.Service
	for _, name := range p.Spec.ServiceNames {
		if service := cluster.Service(types.NamespacedName{Namespace: p.Namespace, Name: string(name)}); service != nil {
			matched = append(matched, service)
		}
	}
	if p.Spec.ServiceSelector != nil {
		for _, service := range cluster.Services(p.Namespace) {
			if p.Selects(service) && !p.Names(service.Name) {
				matched = append(matched, service)
			}
		}
	}
	return matched
}
