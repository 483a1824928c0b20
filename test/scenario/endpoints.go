package scenario

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
)

// ErrStaleMirror means that a Service's own slices are current, and its mirror's endpoints differ from them.
var ErrStaleMirror = errors.New("the mirror differs from its source")

// listing is a stored Service, and its endpoints by address.
type listing struct {
	service   *corev1.Service
	endpoints map[string]discoveryv1.Endpoint
}

// CheckListed returns nil if the Service's own slices have each stored pod once, in its current state, and nothing else.
func (a *App) CheckListed(ctx context.Context) error {
	_, err := a.readSource(ctx)
	return err
}

// CheckMirrorIntact returns nil if the mirror exists, owns all of its slices, and lists no address twice. It may be stale.
func (a *App) CheckMirrorIntact(ctx context.Context) error {
	_, err := a.read(ctx, a.Mirror(), true)
	return err
}

func (a *App) readSource(ctx context.Context) (listing, error) {
	source, err := a.read(ctx, a.Service.DeepCopy(), false)
	if err != nil || source.service.Spec.Selector == nil {
		return source, err
	}
	var pods corev1.PodList
	if err := a.Cluster.Client.List(ctx, &pods, client.InNamespace(a.Namespace), client.MatchingLabels(source.service.Spec.Selector)); err != nil {
		return source, err
	}
	return source, source.matchPods(pods.Items)
}

func (a *App) readMirror(ctx context.Context, source listing) (listing, error) {
	mirror, err := a.read(ctx, a.Mirror(), true)
	if err != nil {
		return mirror, err
	}
	if !metav1.IsControlledBy(mirror.service, source.service) {
		return mirror, fmt.Errorf("the mirror %s is an orphan", a.MirrorName)
	}
	return mirror, mirror.matchSource(source)
}

// read fails if an address is there twice, or a slice is not that very Service's.
func (a *App) read(ctx context.Context, service *corev1.Service, isMirror bool) (listing, error) {
	var stored discoveryv1.EndpointSliceList
	if err := errors.Join(a.Cluster.Refresh(ctx, service), a.Cluster.Client.List(ctx, &stored, client.InNamespace(a.Namespace))); err != nil {
		return listing{}, err
	}
	l := listing{service, map[string]discoveryv1.Endpoint{}}
	handWritten := !isMirror && service.Spec.Selector == nil
	for _, slice := range stored.Items {
		serves, mirrors := slice.Labels[discoveryv1.LabelServiceName] == service.Name, slice.Labels[v1alpha1.LabelMirrorOf] == a.Service.Name
		if !serves && !(isMirror && mirrors) {
			continue
		}
		if !serves || mirrors != isMirror || !handWritten && !metav1.IsControlledBy(&slice, service) {
			return l, fmt.Errorf("slice %s is an orphan", slice.Name)
		}
		for _, endpoint := range slice.Endpoints {
			if _, doubled := l.endpoints[endpoint.Addresses[0]]; doubled {
				return l, fmt.Errorf("the slices of %s list %s twice", service.Name, endpoint.Addresses[0])
			}
			l.endpoints[endpoint.Addresses[0]] = endpoint
		}
	}
	return l, nil
}

func (l listing) matchPods(pods []corev1.Pod) error {
	addresses := 0
	for _, pod := range pods {
		for _, address := range pod.Status.PodIPs {
			if !slices.Contains(l.service.Spec.IPFamilies, familyOf(address.IP)) {
				continue
			}
			addresses++
			e, found := l.endpoints[address.IP]
			if !found || isReady(e) != build.IsReady(&pod) || ptr.Deref(e.Conditions.Terminating, false) != (pod.DeletionTimestamp != nil) {
				return fmt.Errorf("the slices of %s are behind on pod %s", l.service.Name, pod.Name)
			}
		}
	}
	if addresses != len(l.endpoints) {
		return fmt.Errorf("the slices of %s have %d endpoints for %d pod addresses", l.service.Name, len(l.endpoints), addresses)
	}
	return nil
}

func (l listing) matchSource(source listing) error {
	for address, want := range source.endpoints {
		got := l.endpoints[address]
		if got.Hints, want.Hints = nil, nil; !equality.Semantic.DeepEqual(got, want) {
			return fmt.Errorf("%w: %s has lost %s, or has it out of date", ErrStaleMirror, l.service.Name, address)
		}
	}
	if extra := len(l.endpoints) - len(source.endpoints); extra > 0 {
		return fmt.Errorf("%w: %s has %d endpoints too many", ErrStaleMirror, l.service.Name, extra)
	}
	return nil
}

func familyOf(address string) corev1.IPFamily {
	if netip.MustParseAddr(address).Is6() {
		return corev1.IPv6Protocol
	}
	return corev1.IPv4Protocol
}

func isReady(e discoveryv1.Endpoint) bool { return ptr.Deref(e.Conditions.Ready, true) }
