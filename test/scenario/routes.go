package scenario

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/utils/ptr"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/oracle"
)

// Tolerance says whether a node may use the addresses in got, though the rule gives it those in want.
type Tolerance func(view oracle.Cluster, node *corev1.Node, got, want []string) bool

// CheckRouted is CheckRoutes with the policy's mode and list.
func (a *App) CheckRouted(ctx context.Context) error {
	return a.CheckRoutes(ctx, a.Mode(), a.Keys()...)
}

// CheckRoutes returns nil if CheckListed does, and the stored hints are those of the mode. In Mirror and InPlace mode they
// must give every node what keys ask for, so it does not suit a plan that spills. A Service with no ready endpoint is not routed.
func (a *App) CheckRoutes(ctx context.Context, mode v1alpha1.Mode, keys ...string) error {
	called, err := a.readSource(ctx)
	if err != nil {
		return err
	}
	if len(called.readyByFamily()) == 0 {
		return fmt.Errorf("%s has no ready endpoint to route to", a.Service.Name)
	}
	if mode != v1alpha1.ModeInPlace {
		if err := called.matchDistribution(); err != nil || mode != v1alpha1.ModeMirror {
			return err
		}
		if called, err = a.readMirror(ctx, called); err != nil {
			return err
		}
	}
	nodes := a.Nodes
	if nodes == nil {
		if nodes, err = a.Cluster.StoredNodes(ctx); err != nil {
			return err
		}
	}
	if len(nodes) == 0 {
		return fmt.Errorf("there is no node to route to %s from", a.Service.Name)
	}
	for _, endpoints := range called.readyByFamily() {
		if err := a.matchRule(called.service, endpoints, nodes, keys); err != nil {
			return err
		}
	}
	return nil
}

func (l listing) readyByFamily() map[corev1.IPFamily][]discoveryv1.Endpoint {
	ready := map[corev1.IPFamily][]discoveryv1.Endpoint{}
	for address, e := range l.endpoints {
		if family := familyOf(address); isReady(e) {
			ready[family] = append(ready[family], e)
		}
	}
	return ready
}

// matchDistribution fails until the built-in controller has written the hints for the Service's trafficDistribution.
func (l listing) matchDistribution() error {
	if l.service.Spec.Selector == nil || l.service.Spec.TrafficDistribution == nil {
		return nil
	}
	for address, e := range l.endpoints {
		if isReady(e) && e.Zone != nil && e.Hints == nil {
			return fmt.Errorf("%s has a trafficDistribution, and no hints on %s", l.service.Name, address)
		}
	}
	return nil
}

func (a *App) matchRule(called *corev1.Service, endpoints []discoveryv1.Endpoint, nodes []*corev1.Node, keys []string) error {
	view, nodeHints := oracle.Cluster{Nodes: nodes, Endpoints: endpoints}, a.Cluster.Binaries.NodeHints()
	if nodeHints { // The oracle then needs only the endpoints' own nodes, and it searches them for each endpoint.
		view.Nodes = slices.DeleteFunc(slices.Clone(nodes), func(node *corev1.Node) bool { return len(onNode(endpoints, node)) == 0 })
	}
	for _, node := range nodes {
		got, want := Route(called, endpoints, node), view.WantedWith(nodeHints, keys, node)
		if !slices.Equal(got, want) && (a.Tolerate == nil || !a.Tolerate(view, node, got, want)) {
			return fmt.Errorf("node %s uses %v of %s, and should use %v", node.Name, got, called.Name, want)
		}
	}
	return nil
}

// Route lists, in order, the addresses that a node's kube-proxy would use for a Service with these endpoints of one family.
func Route(service *corev1.Service, endpoints []discoveryv1.Endpoint, node *corev1.Node) []string {
	if ptr.Deref(service.Spec.InternalTrafficPolicy, "") == corev1.ServiceInternalTrafficPolicyLocal {
		return oracle.Cluster{Endpoints: onNode(endpoints, node)}.Matching(build.Any, node)
	}
	return oracle.Cluster{Endpoints: endpoints}.Route(node)
}

func onNode(endpoints []discoveryv1.Endpoint, node *corev1.Node) (local []discoveryv1.Endpoint) {
	for _, e := range endpoints {
		if ptr.Deref(e.NodeName, "") == node.Name {
			local = append(local, e)
		}
	}
	return local
}
