package live

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unique"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/util/sets"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/dataplane"
)

// Nodes returns every node, without the bulk that nothing here reads.
func (c *Client) Nodes(ctx context.Context) ([]*corev1.Node, error) {
	nodes, err := List(ctx, c, "Nodes", "", c.CoreV1().Nodes().List, func(node *corev1.Node) *corev1.Node {
		return &corev1.Node{
			ObjectMeta: metav1.ObjectMeta{Name: node.Name, Labels: node.Labels, Annotations: dataplane.NodeAnnotations(node.Annotations)},
			Spec:       corev1.NodeSpec{Unschedulable: node.Spec.Unschedulable, Taints: node.Spec.Taints, ProviderID: node.Spec.ProviderID},
			Status:     corev1.NodeStatus{Allocatable: node.Status.Allocatable, Conditions: node.Status.Conditions, NodeInfo: node.Status.NodeInfo},
		}
	})
	if apierrors.IsForbidden(err) {
		err = fmt.Errorf("%w\nRoutes depend on node labels, and the built-in view role leaves nodes out: ask for a ClusterRole that can list nodes", err)
	}
	return nodes, err
}

// Services returns a namespace's Services, or with "" everyone's.
func (c *Client) Services(ctx context.Context, namespace string) ([]*corev1.Service, error) {
	return List[corev1.Service](ctx, c, "Services", "", c.CoreV1().Services(namespace).List, nil)
}

// Slices returns the slices of some Services, or all if none is named.
func (c *Client) Slices(ctx context.Context, namespace string, services ...string) ([]*discoveryv1.EndpointSlice, error) {
	selector := ""
	if len(services) > 0 {
		selector = fmt.Sprintf("%s in (%s)", discoveryv1.LabelServiceName, strings.Join(sets.List(sets.New(services...)), ","))
	}
	return List(ctx, c, "EndpointSlices", selector, c.DiscoveryV1().EndpointSlices(namespace).List, shrinkSlice)
}

// shrinkSlice shares the names in node hints, which are most of a large cluster's mirrors. Of managedFields, only the managers are read.
func shrinkSlice(slice *discoveryv1.EndpointSlice) *discoveryv1.EndpointSlice {
	for i := range slice.ManagedFields {
		slice.ManagedFields[i].FieldsV1 = nil
	}
	for _, endpoint := range slice.Endpoints {
		if endpoint.Hints != nil {
			for i, node := range endpoint.Hints.ForNodes {
				endpoint.Hints.ForNodes[i].Name = unique.Make(node.Name).Value()
			}
		}
	}
	return slice
}

// Policies returns none if the CRD is not installed.
func (c *Client) Policies(ctx context.Context, namespace string) ([]*v1alpha1.TopologyRoutingPolicy, error) {
	policies, err := ListCustom[v1alpha1.TopologyRoutingPolicy](ctx, c, "policies", PolicyResource, namespace, "")
	if errors.Is(err, ErrNotInstalled) {
		return nil, nil
	}
	return policies, err
}

// ClusterPolicies returns them all.
func (c *Client) ClusterPolicies(ctx context.Context) ([]*v1alpha1.ClusterTopologyRoutingPolicy, error) {
	return ListCustom[v1alpha1.ClusterTopologyRoutingPolicy](ctx, c, "cluster policies", ClusterPolicyResource, "", "")
}

// Ingresses returns a namespace's Ingresses, or with "" everyone's.
func (c *Client) Ingresses(ctx context.Context, namespace string) ([]*networkingv1.Ingress, error) {
	found, err := List(ctx, c, "Ingresses", "", c.NetworkingV1().Ingresses(namespace).List, dataplane.TrimIngress)
	if apierrors.IsForbidden(err) {
		err = whyUnread(err, "Ingresses")
	}
	return found, err
}

// Profiles returns the profile of one Service, or with "" a namespace's.
func (c *Client) Profiles(ctx context.Context, namespace, service string) ([]*v1alpha1.TrafficProfile, error) {
	selector := ""
	if service != "" {
		selector = fields.OneTermEqualSelector(metav1.ObjectNameField, service).String()
	}
	return ListCustom[v1alpha1.TrafficProfile](ctx, c, "TrafficProfiles", ProfileResource, namespace, selector)
}

// Namespaces returns those of some names that exist, or with "" all. The view role in a namespace allows getting it, but not listing.
func (c *Client) Namespaces(ctx context.Context, names []string) ([]*corev1.Namespace, error) {
	if slices.Contains(names, metav1.NamespaceAll) {
		return List(ctx, c, "Namespaces", "", c.CoreV1().Namespaces().List, onlyLabels)
	}
	var all []*corev1.Namespace
	for _, name := range names {
		switch found, err := c.CoreV1().Namespaces().Get(ctx, name, metav1.GetOptions{}); {
		case err == nil:
			all = append(all, onlyLabels(found))
		case !apierrors.IsNotFound(err):
			return nil, fmt.Errorf("reading Namespace %s: %w", name, err)
		}
	}
	return all, nil
}

func onlyLabels(n *corev1.Namespace) *corev1.Namespace {
	return &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: n.Name, Labels: n.Labels}}
}
