package build

import (
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// BuiltInController is the managed-by label of the slices that Kubernetes writes for a Service with a selector.
const BuiltInController = "endpointslice-controller.k8s.io"

// SliceBuilder builds an EndpointSlice.
type SliceBuilder struct{ slice discoveryv1.EndpointSlice }

// Slice starts an empty IPv4 slice of service, with the port that Service gives it. It has no managed-by label.
func Slice(namespace, name, service string) *SliceBuilder {
	b := &SliceBuilder{}
	b.slice.Namespace, b.slice.Name = namespace, name
	b.slice.AddressType = discoveryv1.AddressTypeIPv4
	return b.Label(discoveryv1.LabelServiceName, service).Port(PortName, corev1.ProtocolTCP, PodPort)
}

// Label sets a label.
func (b *SliceBuilder) Label(key, value string) *SliceBuilder {
	metav1.SetMetaDataLabel(&b.slice.ObjectMeta, key, value)
	return b
}

// ManagedBy sets the managed-by label.
func (b *SliceBuilder) ManagedBy(controller string) *SliceBuilder {
	return b.Label(discoveryv1.LabelManagedBy, controller)
}

// IPv6 makes it a slice of IPv6 addresses.
func (b *SliceBuilder) IPv6() *SliceBuilder {
	b.slice.AddressType = discoveryv1.AddressTypeIPv6
	return b
}

// Port adds a port.
func (b *SliceBuilder) Port(name string, protocol corev1.Protocol, port int32) *SliceBuilder {
	b.slice.Ports = append(b.slice.Ports, discoveryv1.EndpointPort{Name: &name, Protocol: &protocol, Port: &port})
	return b
}

// Endpoints adds endpoints.
func (b *SliceBuilder) Endpoints(endpoints ...*EndpointBuilder) *SliceBuilder {
	for _, endpoint := range endpoints {
		b.slice.Endpoints = append(b.slice.Endpoints, endpoint.Obj())
	}
	return b
}

// Obj returns the EndpointSlice.
func (b *SliceBuilder) Obj() *discoveryv1.EndpointSlice { return b.slice.DeepCopy() }

// EndpointBuilder builds one endpoint of a slice.
type EndpointBuilder struct{ endpoint discoveryv1.Endpoint }

// Endpoint starts a ready endpoint with no node or zone.
func Endpoint(address string) *EndpointBuilder {
	return (&EndpointBuilder{discoveryv1.Endpoint{Addresses: []string{address}}}).Ready(true)
}

// On sets the endpoint's nodeName, and its zone if the node has one.
func (b *EndpointBuilder) On(node *corev1.Node) *EndpointBuilder {
	if zone := node.Labels[Zone]; zone != "" {
		b.Zone(zone)
	}
	return b.NodeName(node.Name)
}

// NodeName sets the endpoint's nodeName alone.
func (b *EndpointBuilder) NodeName(name string) *EndpointBuilder {
	b.endpoint.NodeName = &name
	return b
}

// Zone sets the endpoint's zone alone.
func (b *EndpointBuilder) Zone(zone string) *EndpointBuilder {
	b.endpoint.Zone = &zone
	return b
}

// Pod sets the endpoint's targetRef.
func (b *EndpointBuilder) Pod(namespace, name string) *EndpointBuilder {
	b.endpoint.TargetRef = &corev1.ObjectReference{Kind: "Pod", Namespace: namespace, Name: name}
	return b
}

// Ready sets the conditions of an endpoint that is not terminating.
func (b *EndpointBuilder) Ready(ready bool) *EndpointBuilder {
	b.endpoint.Conditions = discoveryv1.EndpointConditions{Ready: new(ready), Serving: new(ready), Terminating: new(false)}
	return b
}

// Terminating sets the conditions of an endpoint that is terminating but still serving.
func (b *EndpointBuilder) Terminating() *EndpointBuilder {
	b.endpoint.Conditions = discoveryv1.EndpointConditions{Ready: new(false), Serving: new(true), Terminating: new(true)}
	return b
}

// ForZones adds zone hints.
func (b *EndpointBuilder) ForZones(zones ...string) *EndpointBuilder {
	for _, zone := range zones {
		hints := b.hints()
		hints.ForZones = append(hints.ForZones, discoveryv1.ForZone{Name: zone})
	}
	return b
}

// ForNodes adds node hints.
func (b *EndpointBuilder) ForNodes(nodes ...string) *EndpointBuilder {
	for _, node := range nodes {
		hints := b.hints()
		hints.ForNodes = append(hints.ForNodes, discoveryv1.ForNode{Name: node})
	}
	return b
}

func (b *EndpointBuilder) hints() *discoveryv1.EndpointHints {
	if b.endpoint.Hints == nil {
		b.endpoint.Hints = &discoveryv1.EndpointHints{}
	}
	return b.endpoint.Hints
}

// Obj returns the endpoint.
func (b *EndpointBuilder) Obj() discoveryv1.Endpoint { return *b.endpoint.DeepCopy() }
