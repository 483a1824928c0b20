package bundle

// Working out EndpointSlices for a Service whose own are not in the input: from its v1 Endpoints, or else from the Pods that it selects.

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/plugin/manifest"
	"toporoute.io/toporoute/internal/plugin/view"
	"toporoute.io/toporoute/internal/plugin/words"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
)

const (
	addSlices                     = ": add the output of 'kubectl get endpointslices -A -o yaml'"
	errNoSlices  view.HiddenError = "the input has no EndpointSlices for it, and nothing to work them out from" + addSlices
	errOurHints  view.HiddenError = "toporoute steers it, and the EndpointSlices with its hints are not in the input" + addSlices
	errTooMany   view.HiddenError = "its namespace's Services, pods and ports multiply out to too many endpoints to work out" + addSlices
	autoHintsFmt                  = "under %s Kubernetes chooses the hints, and the EndpointSlices with them are not in the input" + addSlices
)

// endpointSources is what slices can be worked out from.
type endpointSources struct {
	endpoints map[types.NamespacedName]*manifest.Endpoints
	pods      podIndex
	// spent is what has been worked out from each namespace's pods, as endpoints times ports.
	spent map[string]int
}

// perPod is what a namespace may spend for each of its pods, beyond v1alpha1.MaxProduct. Any number of Services may select each.
const perPod = 20

func newEndpointSources() endpointSources {
	return endpointSources{
		endpoints: map[types.NamespacedName]*manifest.Endpoints{},
		pods:      podIndex{byNamespace: map[string][]*manifest.Pod{}, byLabel: map[podLabel][]*manifest.Pod{}},
		spent:     map[string]int{},
	}
}

// fill gives slices to the Services that lack them, and records those whose endpoints or hints stay unknown.
func (s endpointSources) fill(objects *view.Input, inv *inventory) {
	zones, mirrored := map[string]string{}, sets.New[types.NamespacedName]()
	for _, node := range objects.Nodes {
		zones[node.Name] = node.Labels[corev1.LabelTopologyZone]
	}
	lacking := dropIncomplete(objects, inv)
	for _, service := range lacking {
		if source, isMirror := mirror.SourceOf(service); isMirror {
			mirrored.Insert(types.NamespacedName{Namespace: service.Namespace, Name: source})
		}
	}
	for namespace, pods := range s.pods.byNamespace {
		s.spent[namespace] = -perPod * len(pods)
	}
	unread, from := map[types.NamespacedName]error{}, map[string]int{}
	for key := range mirrored {
		unread[key] = errOurHints
	}
	for _, service := range lacking {
		key := routing.KeyOf(service)
		backends, source := s.backends(service, inv)
		switch _, isMirror := mirror.SourceOf(service); {
		case isMirror:
			unread[key] = errOurHints
			continue
		case source == "" && s.spent[key.Namespace] > v1alpha1.MaxProduct:
			unread[key] = errTooMany
			continue
		case source == "":
			unread[key] = errNoSlices
			continue
		case service.Labels[v1alpha1.LabelInPlace] != "":
			unread[key] = errOurHints
		case policy.HasAutoTopology(service) && policy.CanBeMirrored(service) && !policy.IsNodeLocal(service) && len(service.Spec.Selector) > 0:
			unread[key] = view.HiddenError(fmt.Sprintf(autoHintsFmt, policy.TopologyModeSetting(service)))
		}
		from[source]++
		objects.Slices = append(objects.Slices, slicesOf(service, backends, zones)...)
	}
	if len(unread) > 0 {
		objects.Gaps.Endpoints = unread
	}
	var counts []string
	for _, source := range slices.Sorted(maps.Keys(from)) {
		counts = append(counts, words.Count(from[source], "Service")+" from "+source)
	}
	if counts != nil {
		objects.Remarks.Addf(view.ReasonEndpointsDerived, "EndpointSlices are not in the input, so endpoints are worked out for %s, with the hints that trafficDistribution gives",
			strings.Join(counts, " and "))
	}
}

// dropIncomplete returns the Services whose slices are not all in the input, and takes out those that are.
func dropIncomplete(objects *view.Input, inv *inventory) (lacking []*corev1.Service) {
	given := sets.New[string]()
	objects.Slices = slices.DeleteFunc(objects.Slices, func(slice *discoveryv1.EndpointSlice) bool {
		key, _ := routing.ServiceOf(slice)
		given.Insert(slice.Namespace)
		return inv.damagedSlices.Has(key)
	})
	for _, service := range objects.Services {
		// With plain files, a kind that is there counts as complete.
		known := inv.has(manifest.SliceType.Kind, service.Namespace) || given.Has(service.Namespace) || inv.layout == nil && given.Len() > 0
		if service.Spec.Type != corev1.ServiceTypeExternalName && (!known || inv.damagedSlices.Has(routing.KeyOf(service))) {
			lacking = append(lacking, service)
		}
	}
	return lacking
}

// backends returns a Service's, and the kind that they are from. That is "" if they are not known.
func (s endpointSources) backends(service *corev1.Service, inv *inventory) (backends []backend, source string) {
	if given := s.endpoints[routing.KeyOf(service)]; given != nil && given.Annotations[corev1.EndpointsOverCapacity] != "truncated" && sizeOf(given) <= v1alpha1.MaxProduct {
		return listedBackends(given), "v1 Endpoints"
	}
	selector := service.Spec.Selector
	if len(selector) == 0 || slices.ContainsFunc(slices.Collect(maps.Values(selector)), manifest.IsRedacted) || inv.damaged.Has(scope{manifest.PodType.Kind, service.Namespace}) {
		return nil, ""
	}
	pods := s.pods.selected(service.Namespace, selector)
	if s.spent[service.Namespace] += len(pods) * max(1, len(service.Spec.Ports)); s.spent[service.Namespace] > v1alpha1.MaxProduct {
		return nil, ""
	}
	for _, pod := range pods {
		backends = append(backends, podBackends(pod, service)...)
	}
	if backends == nil && !inv.has(manifest.PodType.Kind, service.Namespace) { // Plain files may have only the callers.
		return nil, ""
	}
	return backends, "Pods and selectors"
}
