package build

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// What a Service, its pods and its slices agree on unless told otherwise.
const (
	// AppLabel is the pod label that a Service selects.
	AppLabel = "app"
	// PortName names the only port.
	PortName = "http"
	// ServicePort is the port that clients call.
	ServicePort = 80
	// PodPort is the port that pods serve.
	PodPort = 8080
)

// ServiceBuilder builds a Service.
type ServiceBuilder struct{ service corev1.Service }

// Service starts a ClusterIP Service that selects app=<name> and sends TCP port 80 to 8080.
func Service(namespace, name string) *ServiceBuilder {
	b := &ServiceBuilder{}
	b.service.Namespace, b.service.Name = namespace, name
	return b.Type(corev1.ServiceTypeClusterIP).App(name).Port(PortName, corev1.ProtocolTCP, ServicePort, PodPort)
}

// UID sets the UID, for tests with no API server.
func (b *ServiceBuilder) UID(uid types.UID) *ServiceBuilder {
	b.service.UID = uid
	return b
}

// Label sets a label.
func (b *ServiceBuilder) Label(key, value string) *ServiceBuilder {
	metav1.SetMetaDataLabel(&b.service.ObjectMeta, key, value)
	return b
}

// Annotation sets an annotation.
func (b *ServiceBuilder) Annotation(key, value string) *ServiceBuilder {
	metav1.SetMetaDataAnnotation(&b.service.ObjectMeta, key, value)
	return b
}

// App selects the pods of app.
func (b *ServiceBuilder) App(app string) *ServiceBuilder {
	b.service.Spec.Selector = map[string]string{AppLabel: app}
	return b
}

// NoSelector removes the selector.
func (b *ServiceBuilder) NoSelector() *ServiceBuilder {
	b.service.Spec.Selector = nil
	return b
}

// Port adds a port.
func (b *ServiceBuilder) Port(name string, protocol corev1.Protocol, port, target int32) *ServiceBuilder {
	b.service.Spec.Ports = append(b.service.Spec.Ports,
		corev1.ServicePort{Name: name, Protocol: protocol, Port: port, TargetPort: intstr.FromInt32(target)})
	return b
}

// Type sets the type.
func (b *ServiceBuilder) Type(serviceType corev1.ServiceType) *ServiceBuilder {
	b.service.Spec.Type = serviceType
	return b
}

// Headless gives the Service no cluster IP.
func (b *ServiceBuilder) Headless() *ServiceBuilder {
	b.service.Spec.ClusterIP = corev1.ClusterIPNone
	return b
}

// ExternalName makes the Service an alias of host.
func (b *ServiceBuilder) ExternalName(host string) *ServiceBuilder {
	b.service.Spec.ExternalName = host
	return b.Type(corev1.ServiceTypeExternalName).NoSelector()
}

// Families requires these IP families, the primary one first.
func (b *ServiceBuilder) Families(families ...corev1.IPFamily) *ServiceBuilder {
	policy := corev1.IPFamilyPolicySingleStack
	if len(families) > 1 {
		policy = corev1.IPFamilyPolicyRequireDualStack
	}
	b.service.Spec.IPFamilies, b.service.Spec.IPFamilyPolicy = families, &policy
	return b
}

// DualStack requires IPv4 and IPv6.
func (b *ServiceBuilder) DualStack() *ServiceBuilder {
	return b.Families(corev1.IPv4Protocol, corev1.IPv6Protocol)
}

// TrafficDistribution sets spec.trafficDistribution.
func (b *ServiceBuilder) TrafficDistribution(value string) *ServiceBuilder {
	b.service.Spec.TrafficDistribution = &value
	return b
}

// InternalTrafficLocal sets internalTrafficPolicy: Local.
func (b *ServiceBuilder) InternalTrafficLocal() *ServiceBuilder {
	b.service.Spec.InternalTrafficPolicy = new(corev1.ServiceInternalTrafficPolicyLocal)
	return b
}

// Spec makes any other change to the spec.
func (b *ServiceBuilder) Spec(change func(*corev1.ServiceSpec)) *ServiceBuilder {
	change(&b.service.Spec)
	return b
}

// Obj returns the Service.
func (b *ServiceBuilder) Obj() *corev1.Service { return b.service.DeepCopy() }
