package live

import (
	"context"
	"errors"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/view"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
)

// readClusterPolicies adds the cluster policies, and the labels that they select some namespaces by. A team may be refused either, which is no error.
func (c *Client) readClusterPolicies(ctx context.Context, namespaces []string, objects *routing.Objects) error {
	policies, err := listCustom[v1alpha1.ClusterTopologyRoutingPolicy](ctx, c, "cluster policies", ClusterPolicyResource, "", "")
	refused := "you may not list cluster policies: ask for the ClusterRole toporoute-topology-reader"
	if err == nil && NeedLabels(policies) {
		refused = "you may not read the Namespaces that cluster policies select by label"
		objects.Namespaces, err = c.Namespaces(ctx, namespaces)
	}
	switch {
	case err == nil:
		objects.ClusterPolicies = policies
	case apierrors.IsForbidden(err):
		objects.ClusterPoliciesUnread = view.HiddenError(refused)
		objects.Remarks.Addf(view.ReasonPoliciesUnread, "a Service that shows as not governed may be under a cluster policy, since %s", refused)
	case !errors.Is(err, ErrNotInstalled):
		return err
	}
	return nil
}

// NeedLabels reports whether some cluster policy selects namespaces by more than their names.
func NeedLabels(policies []*v1alpha1.ClusterTopologyRoutingPolicy) bool {
	return slices.ContainsFunc(policies, func(p *v1alpha1.ClusterTopologyRoutingPolicy) bool { return policy.Compile(p).NeedsLabels() })
}
