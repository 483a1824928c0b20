package source

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/demand"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/plugin/dataplane"
	"toporoute.io/toporoute/internal/plugin/live"
	"toporoute.io/toporoute/internal/plugin/view"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
)

// read adds the objects that routing starts from.
func (r *Result) read(ctx context.Context, request Request) error {
	server, err := r.Client.Version(ctx)
	if err != nil {
		return err
	}
	var nodes []*corev1.Node
	readingNodes, rest := errgroup.WithContext(ctx)
	if !request.NoRoutes { // They take as long as all the rest, and the API server can work on both.
		readingNodes.Go(func() (err error) {
			nodes, err = r.Client.Nodes(ctx)
			return err
		})
	}
	err = r.readRouted(rest, request)
	if err := cmp.Or(readingNodes.Wait(), err); err != nil {
		return err
	}
	if r.Nodes = nodes; !request.NoRoutes {
		r.Client.ReadProxies(ctx, nodes, &r.Evidence)
	}
	// A stored node hint means that an older server has the feature gate on.
	if r.Features = policy.FeaturesOf(server); slices.ContainsFunc(r.Slices, routing.HasNodeHints) {
		r.Features = policy.AllFeatures
	}
	return nil
}

// readRouted adds the Services, their slices, and the objects of ours that bear on them.
func (r *Result) readRouted(ctx context.Context, request Request) error {
	if !request.NoRoutes {
		if err := r.readDrains(ctx); err != nil {
			return err
		}
	}
	if err := r.readClusterPolicies(ctx); err != nil {
		return err
	}
	for _, namespace := range r.namespaces {
		err := r.readNamespace(ctx, namespace, request.Service)
		if request.SkipRefused && namespace == metav1.NamespaceAll && apierrors.IsForbidden(err) {
			err = r.readAllowed(ctx, err)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// readDrains takes a refusal for no error, since a team may lack that right.
func (r *Result) readDrains(ctx context.Context) (err error) {
	switch r.Drains, err = r.Client.Drains(ctx); {
	case apierrors.IsForbidden(err):
		r.MarkDrainsUnread("you may not list TrafficDrains: ask for the ClusterRole toporoute-topology-reader")
	case !errors.Is(err, live.ErrNotInstalled):
		return err
	}
	return nil
}

// readClusterPolicies adds the labels that they select namespaces by too. A team may be refused either, which is no error.
func (r *Result) readClusterPolicies(ctx context.Context) error {
	policies, err := r.Client.ClusterPolicies(ctx)
	refused := "you may not list cluster policies: ask for the ClusterRole toporoute-topology-reader"
	if err == nil && needLabels(policies) {
		refused = "you may not read the Namespaces that cluster policies select by label"
		r.Namespaces, err = r.Client.Namespaces(ctx, r.namespaces)
	}
	switch {
	case err == nil:
		r.ClusterPolicies = policies
	case apierrors.IsForbidden(err):
		r.ClusterPoliciesUnread = view.HiddenError(refused)
		r.Remarks.Addf(view.ReasonPoliciesUnread, "a Service that shows as not governed may be under a cluster policy, since %s", refused)
	case !errors.Is(err, live.ErrNotInstalled):
		return err
	}
	return nil
}

// needLabels reports whether some cluster policy selects namespaces by more than their names.
func needLabels(policies []*v1alpha1.ClusterTopologyRoutingPolicy) bool {
	return slices.ContainsFunc(policies, func(p *v1alpha1.ClusterTopologyRoutingPolicy) bool { return policy.Compile(p).NeedsLabels() })
}

// readAllowed reads each namespace that it may. If there is none, it returns the refusal of the whole cluster.
func (r *Result) readAllowed(ctx context.Context, refusal error) error {
	namespaces, err := r.Client.Namespaces(ctx, []string{metav1.NamespaceAll})
	if err != nil {
		return cmp.Or(ctx.Err(), refusal)
	}
	for _, namespace := range namespaces {
		if err := r.readNamespace(ctx, namespace.Name, ""); apierrors.IsForbidden(err) {
			r.Gaps.Namespaces = append(r.Gaps.Namespaces, namespace.Name)
		} else if err != nil {
			return err
		}
	}
	if len(r.Gaps.Namespaces) == len(namespaces) {
		return refusal
	}
	return nil
}

// readNamespace adds all or nothing, since Services without their slices would look like an outage.
// If a Service is named, it reads only the slices that the routes of that one depend on.
func (r *Result) readNamespace(ctx context.Context, namespace, service string) error {
	var found []*discoveryv1.EndpointSlice
	var reading errgroup.Group
	readSlices := func(only ...string) {
		reading.Go(func() (err error) {
			found, err = r.Client.Slices(ctx, namespace, only...)
			return err
		})
	}
	if service == "" {
		readSlices()
	}
	more, err := r.withServices(ctx, namespace)
	if err == nil && service != "" {
		if only := dependedOn(routing.NewSnapshot(more), types.NamespacedName{Namespace: namespace, Name: service}); len(only) > 0 {
			readSlices(only...)
		}
	}
	if err := cmp.Or(err, reading.Wait()); err != nil {
		return err
	}
	more.Slices = append(more.Slices, found...)
	r.Objects = more
	return nil
}

// withServices returns the objects so far, with a namespace's Services and policies.
func (r *Result) withServices(ctx context.Context, namespace string) (routing.Objects, error) {
	more := r.Objects
	services, err := r.Client.Services(ctx, namespace)
	if err != nil {
		return more, err
	}
	policies, err := r.Client.Policies(ctx, namespace)
	more.Services, more.Policies = append(more.Services, services...), append(more.Policies, policies...)
	return more, err
}

// dependedOn names the Services whose slices decide the routes of the one at key.
func dependedOn(cluster routing.Cluster, key types.NamespacedName) []string {
	asked := cluster.Service(key)
	if asked == nil {
		return nil
	}
	source := view.SourceOf(cluster, asked)
	names := append(routing.DomainNames(cluster, routing.KeyOf(source)), source.Name, mirror.Name(source.Name))
	for _, dependency := range routing.Dependencies(routing.KeyOf(source), routing.Decide(cluster, source)) {
		if dependency.Kind == demand.Endpoints {
			names = append(names, dependency.Service.Name)
		}
	}
	return names
}

func (r *Result) readExtras(ctx context.Context, request Request) {
	if request.Ingresses {
		r.readRoutes(ctx)
	}
	if !request.AllProfiles {
		return
	}
	if profiles, err := r.Client.Profiles(ctx, r.Namespace, ""); err == nil {
		r.Profiles = profiles
	} else if !errors.Is(err, live.ErrNotInstalled) {
		r.Gaps.Profiles = err
	}
}

// readRoutes adds the slices of controllers in other namespaces too, which tell where their calls come from.
func (r *Result) readRoutes(ctx context.Context) {
	r.Ingresses, r.Gaps.Ingresses = r.Client.Ingresses(ctx, r.Namespace)
	r.Client.ReadRoutes(ctx, r.Namespace, &r.Evidence)
	r.Gaps.Ingresses = cmp.Or(r.Gaps.Ingresses, r.Evidence.WhyUnread(dataplane.GatewayRoutes...))
	if r.Namespace != "" && len(r.Ingresses)+len(r.Evidence.GatewayRoutes) > 0 {
		r.Slices = append(r.Slices, r.Client.ReadFronts(ctx, r.Namespace, &r.Evidence)...)
	}
}
