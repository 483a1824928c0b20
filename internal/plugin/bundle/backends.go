package bundle

// Turning v1 Endpoints and Pods into EndpointSlices, as Kubernetes' controllers would.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"toporoute.io/toporoute/internal/plugin/manifest"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
)

const (
	// sliceSize is the built-in controller's default. The count of slices decides whether InPlace applies.
	sliceSize = 100
	// mirroringManager writes the slices of a Service that has v1 Endpoints and no selector.
	mirroringManager = "endpointslicemirroring-controller.k8s.io"
)

// backend is one endpoint, and the ports that it serves.
type backend struct {
	discoveryv1.Endpoint
	ports []corev1.EndpointPort
}

// sizeOf is addresses times ports.
func sizeOf(e *manifest.Endpoints) (size int) {
	for _, subset := range e.Subsets {
		size += (len(subset.Addresses) + len(subset.NotReadyAddresses)) * len(subset.Ports)
	}
	return size
}

func listedBackends(e *manifest.Endpoints) (backends []backend) {
	for _, subset := range e.Subsets {
		for i, address := range slices.Concat(subset.Addresses, subset.NotReadyAddresses) {
			backends = append(backends, backend{ports: subset.Ports, Endpoint: discoveryv1.Endpoint{
				Addresses: []string{address.IP}, NodeName: address.NodeName, TargetRef: address.TargetRef,
				Conditions: discoveryv1.EndpointConditions{Ready: new(i < len(subset.Addresses))},
			}})
		}
	}
	return backends
}

// podBackends returns one for each of the pod's addresses in the Service's families.
func podBackends(p *manifest.Pod, service *corev1.Service) (backends []backend) {
	if p.Phase == corev1.PodSucceeded || p.Phase == corev1.PodFailed {
		return nil
	}
	var ports []corev1.EndpointPort
	for _, port := range service.Spec.Ports {
		number := port.TargetPort.IntVal
		if port.TargetPort.Type == intstr.String {
			number = p.Ports[port.TargetPort.StrVal]
		}
		if number != 0 {
			ports = append(ports, corev1.EndpointPort{Name: port.Name, Port: number, Protocol: port.Protocol, AppProtocol: port.AppProtocol})
		}
	}
	if ports == nil && len(service.Spec.Ports) > 0 {
		return nil
	}
	serving, terminating := p.Ready == corev1.ConditionTrue, p.DeletionTimestamp != nil
	for i, address := range p.IPs {
		if families := service.Spec.IPFamilies; slices.Contains(families, corev1.IPFamily(addressType(address))) || len(families) == 0 && i == 0 {
			backends = append(backends, backend{ports: ports, Endpoint: discoveryv1.Endpoint{
				Addresses: []string{address}, NodeName: &p.Node,
				TargetRef: &corev1.ObjectReference{Kind: manifest.PodType.Kind, Namespace: p.Namespace, Name: p.Name, UID: p.UID},
				Conditions: discoveryv1.EndpointConditions{
					Ready: new(service.Spec.PublishNotReadyAddresses || serving && !terminating), Serving: &serving, Terminating: &terminating,
				},
			}})
		}
	}
	return backends
}

func addressType(address string) discoveryv1.AddressType {
	if strings.Contains(address, ":") {
		return discoveryv1.AddressTypeIPv6
	}
	return discoveryv1.AddressTypeIPv4
}

// slicesOf groups backends by family and ports, as Kubernetes does. zones is by node.
func slicesOf(service *corev1.Service, backends []backend, zones map[string]string) (all []*discoveryv1.EndpointSlice) {
	manager, distribution := mirroringManager, ""
	if len(service.Spec.Selector) > 0 {
		if manager = routing.BuiltInManager; !policy.HasAutoTopology(service) {
			distribution = ptr.Deref(service.Spec.TrafficDistribution, "")
		}
	}
	open := map[string]*discoveryv1.EndpointSlice{}
	for _, b := range backends {
		if zone := zones[ptr.Deref(b.NodeName, "")]; zone != "" {
			b.Zone = &zone
		}
		if *b.Conditions.Ready {
			b.Hints = routing.NativeHints(&b.Endpoint, distribution)
		}
		family := addressType(b.Addresses[0])
		parts := []string{string(family)}
		for _, port := range b.ports {
			parts = append(parts, fmt.Sprint(port.Name, "=", port.Port))
		}
		group := strings.Join(parts, " ")
		if slice := open[group]; slice == nil || len(slice.Endpoints) == sliceSize {
			open[group] = &discoveryv1.EndpointSlice{AddressType: family, Ports: slicePorts(b.ports), ObjectMeta: metav1.ObjectMeta{
				Namespace: service.Namespace, Name: fmt.Sprintf("%s-derived-%d", service.Name, len(all)),
				Labels: map[string]string{discoveryv1.LabelServiceName: service.Name, discoveryv1.LabelManagedBy: manager},
			}}
			all = append(all, open[group])
		}
		open[group].Endpoints = append(open[group].Endpoints, b.Endpoint)
	}
	return all
}

func slicePorts(ports []corev1.EndpointPort) (converted []discoveryv1.EndpointPort) {
	for _, port := range ports {
		converted = append(converted, discoveryv1.EndpointPort{
			Name: &port.Name, Port: &port.Port, Protocol: new(cmp.Or(port.Protocol, corev1.ProtocolTCP)), AppProtocol: port.AppProtocol,
		})
	}
	return converted
}
