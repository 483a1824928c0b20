package report

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
)

func (s *assessment) noteExposure() {
	for _, ingress := range s.cluster.IngressesTo(s.plan) {
		s.ReachedBy = append(s.ReachedBy, "Ingress "+ingress.Name)
	}
	switch s.source.Spec.Type {
	case corev1.ServiceTypeLoadBalancer:
		s.ReachedBy = append(s.ReachedBy, "a load balancer")
	case corev1.ServiceTypeNodePort:
		s.ReachedBy = append(s.ReachedBy, "a node port")
	default:
	}
	if len(s.ReachedBy) > 0 {
		s.Notes.Addf(ReasonExposed, "it is reached by %s. %s", strings.Join(s.ReachedBy, " and "), exposedCaution)
	}
}

const exposedCaution = "The figures are for calls through kube-proxy. Most ingresses, and load balancers that target pods, choose a pod themselves, so a policy may not move their traffic"
