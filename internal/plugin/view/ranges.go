package view

import (
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"

	"toporoute.io/toporoute/internal/addresses"
)

// Ranges is what is known of a cluster's Service addresses.
type Ranges struct {
	// Unread is why there are no CIDRs.
	CIDRs  []*networkingv1.ServiceCIDR
	Unread error
	// Used counts the addresses of the Services that were seen. Uncounted is why there may be more.
	Used      addresses.Count
	Uncounted error
}

// Count adds the addresses that some Services have.
func (r *Ranges) Count(services ...*corev1.Service) {
	if r.Used == nil {
		r.Used = addresses.Count{}
	}
	for _, service := range services {
		r.Used.Add(service, 1)
	}
}
