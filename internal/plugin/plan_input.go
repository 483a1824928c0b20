package plugin

import (
	"context"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/live"
	"toporoute.io/toporoute/internal/plugin/manifest"
	"toporoute.io/toporoute/internal/routing"
)

// readForPlan reads the files alone if they hold more than policies, and otherwise the cluster too.
func (s *session) readForPlan(ctx context.Context, o *planOptions) (routing.Objects, error) {
	files, err := o.in.read(s)
	if err != nil {
		return routing.Objects{}, err
	}
	objects, err := o.in.load(ctx, s, files)
	switch offline := len(objects.Nodes)+len(objects.Services)+len(objects.Slices) > 0; {
	case err != nil:
		return objects, err
	case offline:
		if err := o.in.requireCluster(objects); err != nil {
			return objects, fmt.Errorf("%w. To plan against the cluster, give only policies", err)
		}
		if only := *s.kube.Namespace; only != "" && !o.Rank {
			return filterByNamespace(only, objects)
		}
		return objects, nil
	case len(files) > 0 && len(objects.Policies) == 0:
		return objects, fmt.Errorf("%s: found no %s, Node, Service or EndpointSlice", o.in.names(), v1alpha1.PolicyKind)
	}
	objects, err = s.readClusterWithPolicies(ctx, o, files)
	if errors.Is(err, errNoKubeconfig) {
		err = fmt.Errorf("%w. To plan with no cluster, also give its Nodes, Services and EndpointSlices with -f", err)
	}
	return objects, err
}

func filterByNamespace(namespace string, objects routing.Objects) (routing.Objects, error) {
	objects.Services = slices.DeleteFunc(objects.Services, func(s *corev1.Service) bool { return s.Namespace != namespace })
	objects.Policies = slices.DeleteFunc(objects.Policies, func(p *v1alpha1.TopologyRoutingPolicy) bool { return p.Namespace != namespace })
	if len(objects.Services) == 0 {
		return objects, fmt.Errorf("the files have no Service in namespace %q", namespace)
	}
	return objects, nil
}

// readClusterWithPolicies reads the cluster as it would be with the policies of files applied, and sets o.Focus to those.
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
	given, err := manifest.Loader{Namespace: namespace}.Load(ctx, files)
	if err != nil {
		return routing.Objects{}, err
	}
	namespaces := sets.New[string]()
	for _, p := range given.Policies {
		namespaces.Insert(p.Namespace)
		if *s.kube.Namespace != "" && p.Namespace != namespace {
			return routing.Objects{}, fmt.Errorf("policy %s is in namespace %q, but -n says %q", p.Name, p.Namespace, namespace)
		}
	}
	switch {
	case o.Rank:
		namespaces = sets.New(metav1.NamespaceAll)
	case len(files) == 0:
		namespaces.Insert(namespace)
	}
	objects, err := client.Read(ctx, live.Scope{Namespaces: sets.List(namespaces)})
	if err != nil {
		return objects, err
	}
	o.Focus, objects.Policies = given.Policies, manifest.Overlay(objects.Policies, given.Policies)
	return objects, o.in.applyFlags(s, &objects)
}
