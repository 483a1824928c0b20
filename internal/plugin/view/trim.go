package view

import (
	"cmp"

	networkingv1 "k8s.io/api/networking/v1"
	networkingv1beta1 "k8s.io/api/networking/v1beta1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ServiceUpstream has ingress-nginx call a Service's cluster IP, and not its pods.
const ServiceUpstream = "nginx.ingress.kubernetes.io/service-upstream"

// TrimIngress keeps an Ingress's name, class, backends and ServiceUpstream. A class that the older annotation gives moves to the field.
func TrimIngress(ingress *networkingv1.Ingress) *networkingv1.Ingress {
	trimmed := &networkingv1.Ingress{
		ObjectMeta: metav1.ObjectMeta{Namespace: ingress.Namespace, Name: ingress.Name, Annotations: map[string]string{ServiceUpstream: ingress.Annotations[ServiceUpstream]}},
		Spec:       networkingv1.IngressSpec{IngressClassName: ingress.Spec.IngressClassName, DefaultBackend: ingress.Spec.DefaultBackend},
	}
	if class := ingress.Annotations[networkingv1beta1.AnnotationIngressClass]; class != "" {
		trimmed.Spec.IngressClassName = cmp.Or(trimmed.Spec.IngressClassName, &class)
	}
	for _, rule := range ingress.Spec.Rules {
		if rule.HTTP != nil {
			trimmed.Spec.Rules = append(trimmed.Spec.Rules, networkingv1.IngressRule{IngressRuleValue: rule.IngressRuleValue})
		}
	}
	return trimmed
}

// OnlyController keeps the owner that manages an object, which tells a pod's workload.
func OnlyController(owners []metav1.OwnerReference) []metav1.OwnerReference {
	if controller := metav1.GetControllerOf(&metav1.ObjectMeta{OwnerReferences: owners}); controller != nil {
		return []metav1.OwnerReference{*controller}
	}
	return nil
}
