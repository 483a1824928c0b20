package service

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/demand"
	"toporoute.io/toporoute/internal/leader"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
)

var errCacheBehind = errors.New("the cache is behind the API server")

// hurriedConfirmation is for a source whose other mirrors must not wait long for their next sync.
const hurriedConfirmation = 2 * time.Second

func isRemoved(m routing.Mirror) bool { return m.Service.Wanted == nil }

// confirmRemoval is false if a mirror is to go and the API server does not bear that out. A new leader's caches can be
// older than its predecessor's, and show a mirror but not yet the source or the policy that asked for it.
func (w mirrorWriter) confirmRemoval(ctx context.Context, lists *listings, d *routing.Desired) bool {
	if !slices.ContainsFunc(d.Mirrors(), isRemoved) {
		return true
	}
	timeout := leader.WriteTimeout
	if slices.ContainsFunc(d.Mirrors(), func(m routing.Mirror) bool { return m.Service.Wanted != nil && m.Service.Stored != nil }) {
		timeout = hurriedConfirmation
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	err := confirmSource(ctx, lists.api, w.key, d.Source.Stored)
	if err == nil && d.Source.Stored != nil {
		if err = confirmPolicy(ctx, lists, d); err == nil {
			err = confirmClusterPolicy(ctx, lists, d)
		}
	}
	if err != nil {
		w.result.stale = fmt.Errorf("not removing the mirror yet: %w", err)
		logSkip(w.log, w.result.stale.Error())
	}
	return err == nil
}

// confirmSource fails unless the Service at key is source, which may be nil.
func confirmSource(ctx context.Context, api client.Reader, key types.NamespacedName, source *corev1.Service) error {
	var services corev1.ServiceList // The manager may list Services, but not get them.
	if err := api.List(ctx, &services, client.InNamespace(key.Namespace), client.MatchingFields{metav1.ObjectNameField: key.Name}); err != nil {
		return fmt.Errorf("reading Service %s: %w", key.Name, err)
	}
	switch {
	case source == nil && len(services.Items) == 0:
		return nil
	case source == nil || len(services.Items) == 0 || services.Items[0].ResourceVersion != source.ResourceVersion:
		return fmt.Errorf("%w on Service %s", errCacheBehind, key.Name)
	}
	return nil
}

// confirmPolicy fails unless the decision rests on policies that are at least as new as the source and the mirror.
// A listing that begins after the decision settles that. An earlier one can only agree: it must follow both Services,
// and either name the same policy or have been overtaken by the cache. So deleting many policies needs no list for each.
func confirmPolicy(ctx context.Context, lists *listings, d *routing.Desired) (err error) {
	source, before := d.Source.Stored, lists.begun.Load()
	decided, _ := revisions(d.Decision)
	for l := lists.recent(source.Namespace); err == nil; l, err = lists.next(ctx, source.Namespace) {
		if l == nil {
			continue
		}
		live, current := l.live.Governing(source), lists.cache.Policies(source.Namespace)
		fresh, agrees := l.serial > before, policy.RevisionOf(live) == decided
		switch {
		case fresh && agrees:
			return nil
		case fresh:
			return fmt.Errorf("%w on the policies of Service %s", errCacheBehind, source.Name)
		case l.follows(source) && !slices.ContainsFunc(d.Mirrors(), func(m routing.Mirror) bool { return !l.follows(m.Service.Stored) }) &&
			(agrees || l.overtaken(live, current) && policy.RevisionOf(current.Governing(source)) == decided):
			return nil
		}
	}
	return err
}

// revisions returns the Revision of the policy that has precedence, under its kind.
func revisions(decision *policy.Decision) (own, cluster policy.Revision) {
	if p := decision.Policy(); p.IsCluster() {
		return own, p.Revision
	}
	return policy.RevisionOf(decision.Policy()), cluster
}

// confirmClusterPolicy fails unless the API server gives the Service the same cluster policy, where one would count. Each kind has its own watch,
// so the cache can show that a team's policy is gone before it shows the cluster policy, or the label, that was made to take its place.
func confirmClusterPolicy(ctx context.Context, lists *listings, d *routing.Desired) error {
	source := d.Source.Stored
	own, decided := revisions(d.Decision)
	if own != (policy.Revision{}) || source.Namespace == lists.cache.OperatorNamespace() {
		return nil
	}
	if _, unknown := lists.cache.ClusterPolicies(); errors.Is(unknown, demand.ErrForbidden) {
		return nil // A Service that one has governed is in doubt, and keeps its mirror.
	}
	var policies v1alpha1.ClusterTopologyRoutingPolicyList
	if err := lists.api.List(ctx, &policies); err != nil && !apierrors.IsNotFound(err) && !meta.IsNoMatchError(err) {
		return fmt.Errorf("reading the cluster policies: %w", err)
	}
	live := policy.Scope{Namespace: source.Namespace, Cluster: policy.NewSet(pointers(policies.Items)), LabelsErr: routing.ErrNoNamespace}
	// Without the permission, neither side of the comparison has labels, and asking would freeze the mirror for good.
	if _, unknown := lists.cache.NamespaceLabels(source.Namespace); !errors.Is(unknown, demand.ErrForbidden) &&
		slices.ContainsFunc(live.Cluster.Matching(source), (*policy.Policy).NeedsLabels) {
		var namespaces corev1.NamespaceList
		if err := lists.api.List(ctx, &namespaces, client.MatchingFields{metav1.ObjectNameField: source.Namespace}); err != nil {
			return fmt.Errorf("reading the Namespace: %w", err)
		}
		if len(namespaces.Items) > 0 {
			live.Labels, live.LabelsErr = namespaces.Items[0].Labels, nil
		}
	}
	if policy.RevisionOf(live.Governing(source)) != decided {
		return fmt.Errorf("%w on the cluster policies of Service %s", errCacheBehind, source.Name)
	}
	return nil
}
