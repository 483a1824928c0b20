package plugin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/fleet"
	"toporoute.io/toporoute/internal/plugin/live"
	"toporoute.io/toporoute/internal/plugin/manifest"
	"toporoute.io/toporoute/internal/plugin/view"
	"toporoute.io/toporoute/internal/routing"
)

// readForPlan reads the files alone if they hold a cluster, and otherwise the cluster too.
func (s *session) readForPlan(ctx context.Context, o *planOptions) (routing.Objects, error) {
	files, err := o.in.read(s)
	if err != nil {
		return routing.Objects{}, err
	}
	objects, err := o.in.load(ctx, s, files)
	switch {
	case err != nil:
		return objects, err
	case holdsCluster(objects):
		if err := o.in.requireCluster(objects); err != nil {
			return objects, fmt.Errorf("%w. To plan against the cluster, give only policies and profiles", err)
		}
		o.countAddresses(objects)
		if only := *s.kube.Namespace; only != "" && !o.Rank {
			o.Partial = true
			o.RestOfFleet = func() fleet.Fleet {
				return fleet.Fleet{Extent: fleet.Extent{Scope: fleet.ScopeNamespaces, Namespaces: []string{only}}}
			}
			objects, err = filterByNamespace(only, objects)
		}
		return objects, cmp.Or(err, o.in.requireNamespaces(objects))
	case len(files) > 0 && len(objects.Policies)+len(objects.ClusterPolicies)+len(objects.Profiles)+len(objects.Drains) == 0:
		return objects, fmt.Errorf("%s: found no %s, %s, %s, %s, Node, Service or EndpointSlice",
			o.in.names(), v1alpha1.PolicyKind, v1alpha1.ClusterPolicyKind, v1alpha1.ProfileKind, v1alpha1.DrainKind)
	case len(objects.Pods) > 0:
		s.warnings = append(s.warnings, "the files' Pods are passed over: against a cluster, only policies, profiles, drains, ServiceCIDRs and the labels of Namespaces are tried")
	}
	objects, err = s.readClusterWithPolicies(ctx, o, files)
	if errors.Is(err, errNoKubeconfig) {
		err = fmt.Errorf("%w. To plan with no cluster, also give its Nodes, Services and EndpointSlices with -f", err)
	}
	return objects, err
}

// countAddresses takes files for every namespace only if they have the API server's own Service, which every cluster does.
func (o *planOptions) countAddresses(objects routing.Objects) {
	ranges := o.in.ranges
	ranges.Count(objects.Services...)
	if len(objects.UnreadNamespaces) > 0 || objects.Remarks.Has(view.ReasonDumpScope) || objects.Remarks.Has(view.ReasonDumpIncomplete) ||
		!slices.ContainsFunc(objects.Services, func(s *corev1.Service) bool { return s.Namespace == metav1.NamespaceDefault && s.Name == "kubernetes" }) {
		ranges.Uncounted = errors.New("the input may lack some Services")
	}
	o.Ranges = func() view.Ranges { return ranges }
}

// requireRead refuses a namespace that a dump names, and has no Services for.
func requireRead(objects routing.Objects, namespace string) error {
	if slices.Contains(objects.UnreadNamespaces, namespace) {
		return fmt.Errorf("the Services of namespace %q are not known: the dump could not read them", namespace)
	}
	return nil
}

func filterByNamespace(namespace string, objects routing.Objects) (routing.Objects, error) {
	if err := requireRead(objects, namespace); err != nil {
		return objects, err
	}
	objects.UnreadNamespaces = nil
	objects.Services = slices.DeleteFunc(objects.Services, func(s *corev1.Service) bool { return s.Namespace != namespace })
	objects.Policies = slices.DeleteFunc(objects.Policies, func(p *v1alpha1.TopologyRoutingPolicy) bool { return p.Namespace != namespace })
	objects.Profiles = slices.DeleteFunc(objects.Profiles, func(p *v1alpha1.TrafficProfile) bool { return p.Namespace != namespace })
	if len(objects.Services) == 0 {
		return objects, fmt.Errorf("the files have no Service in namespace %q", namespace)
	}
	return objects, nil
}

// readClusterWithPolicies reads the cluster as it would be with the policies and profiles of files applied, and puts those in focus.
func (s *session) readClusterWithPolicies(ctx context.Context, o *planOptions, files []manifest.File) (routing.Objects, error) {
	client, err := s.connect()
	if err != nil {
		return routing.Objects{}, err
	}
	namespace, err := s.namespace()
	if err != nil {
		return routing.Objects{}, err
	}
	// Loaded again, since a policy with no namespace now takes the kubeconfig's.
	given, err := loadToApply(ctx, client, namespace, files)
	if err != nil {
		return routing.Objects{}, err
	}
	namespaces := sets.New[string]()
	only := *s.kube.Namespace
	if err := cmp.Or(addNamespaces(namespaces, "policy", given.Policies, only), addNamespaces(namespaces, v1alpha1.ProfileKind, given.Profiles, only)); err != nil {
		return routing.Objects{}, err
	}
	switch {
	case o.Rank, len(given.ClusterPolicies)+len(given.Drains) > 0 && only == "":
		namespaces = sets.New(metav1.NamespaceAll)
	case len(files) == 0, len(given.ClusterPolicies)+len(given.Drains) > 0:
		namespaces.Insert(namespace)
	}
	objects, err := client.Read(ctx, live.Scope{Namespaces: sets.List(namespaces), SkipRefused: o.Rank && len(o.failOn) == 0 && !o.objects})
	if err != nil {
		return objects, err
	}
	o.RestOfFleet = func() fleet.Fleet { return fleet.Outside(ctx, client, sets.List(namespaces)) }
	if refused := objects.UnreadNamespaces; len(refused) > 0 {
		o.RestOfFleet = func() fleet.Fleet { return fleet.Without(objects.Services, refused) }
	}
	o.Partial = !namespaces.Has(metav1.NamespaceAll) || len(objects.UnreadNamespaces) > 0
	o.Ranges = func() view.Ranges {
		ranges := client.Ranges(ctx, objects.Services, o.Partial)
		ranges.CIDRs = manifest.Overlay(ranges.CIDRs, o.in.ranges.CIDRs)
		return ranges
	}
	if err := o.overlay(ctx, client, &objects, given, sets.List(namespaces)); err != nil {
		return objects, err
	}
	if err := o.in.applyFlags(s, &objects); err != nil {
		return objects, err
	}
	err = client.ReadDemand(ctx, &objects, objects.Sources(), given.Namespaces...)
	o.Profiles, objects.Profiles = given.Profiles, manifest.Overlay(objects.Profiles, given.Profiles)
	return objects, err
}

// overlay applies the policies of files to those of the cluster, and puts them in focus. It tries the labels of their Namespaces too.
func (o *planOptions) overlay(ctx context.Context, client *live.Client, objects *routing.Objects, given routing.Objects, namespaces []string) (err error) {
	if unread := objects.ClusterPoliciesUnread; unread != nil && len(given.ClusterPolicies) > 0 {
		return fmt.Errorf("a cluster policy cannot be planned without the others: %w", unread)
	}
	if live.NeedLabels(given.ClusterPolicies) && objects.Namespaces == nil {
		if objects.Namespaces, err = client.Namespaces(ctx, namespaces); err != nil {
			return err
		}
	}
	live.TryLabels(objects.Namespaces, given.Namespaces)
	for _, p := range given.ClusterPolicies {
		o.Focus = append(o.Focus, types.NamespacedName{Name: p.Name})
	}
	for _, p := range given.Policies {
		o.Focus = append(o.Focus, types.NamespacedName{Namespace: p.Namespace, Name: p.Name})
	}
	objects.Drains = manifest.Overlay(objects.Drains, given.Drains)
	objects.Policies, objects.ClusterPolicies = manifest.Overlay(objects.Policies, given.Policies), manifest.Overlay(objects.ClusterPolicies, given.ClusterPolicies)
	return nil
}

// addNamespaces adds those of some objects, which must be in only if that is set.
func addNamespaces[T metav1.Object](namespaces sets.Set[string], what string, given []T, only string) error {
	for _, o := range given {
		namespaces.Insert(o.GetNamespace())
		if only != "" && o.GetNamespace() != only {
			return fmt.Errorf("%s %s is in namespace %q, but -n says %q", what, o.GetName(), o.GetNamespace(), only)
		}
	}
	return nil
}
