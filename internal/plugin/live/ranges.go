package live

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"toporoute.io/toporoute/internal/plugin/view"
)

// Ranges reads the ServiceCIDRs, and counts the addresses in use. Where known is only some of the Services, it tries to list them all.
func (c *Client) Ranges(ctx context.Context, known []*corev1.Service, partial bool) (ranges view.Ranges) {
	var err error
	switch ranges.CIDRs, err = List[networkingv1.ServiceCIDR](ctx, c, "ServiceCIDRs", "", c.NetworkingV1().ServiceCIDRs().List, nil); {
	case err == nil:
	case !c.MayServe(ctx, networkingv1.SchemeGroupVersion.WithResource("servicecidrs")):
		ranges.Unread = errors.New("this cluster has no ServiceCIDRs, which came with Kubernetes 1.33")
	case apierrors.IsForbidden(err):
		ranges.Unread = errors.New("you may not list ServiceCIDRs: ask for the ClusterRole toporoute-topology-reader")
	default:
		ranges.Unread = err
	}
	if partial {
		all, err := List(ctx, c, "Services", "", c.CoreV1().Services(metav1.NamespaceAll).List, func(s *corev1.Service) *corev1.Service {
			return &corev1.Service{Spec: corev1.ServiceSpec{Type: s.Spec.Type, ClusterIP: s.Spec.ClusterIP, IPFamilies: s.Spec.IPFamilies}}
		})
		if err == nil {
			known = all
		} else {
			ranges.Uncounted = whyUnread(err, "Services in every namespace")
		}
	}
	ranges.Count(known...)
	return ranges
}
