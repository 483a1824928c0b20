package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"toporoute.io/toporoute/internal/policy"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/demand"
	"toporoute.io/toporoute/internal/plugin/view"
	"toporoute.io/toporoute/internal/routing"
)

const (
	// fewNamespaces is the most that are listed one by one. For more, one list of the whole cluster is tried first.
	fewNamespaces = 10
	// fewSelectors is the most by which pods are listed. Tenants can write any number, so for more the pods are listed once, with none.
	fewSelectors = 20
)

// ReadDemand adds the Pods, Namespaces and profiles that some source Services' plans depend on, as if the labels of tried were applied.
// A kind that it cannot read goes into objects.Unread, and is not asked for again.
func (c *Client) ReadDemand(ctx context.Context, objects *routing.Objects, sources []types.NamespacedName, tried ...*corev1.Namespace) error {
	r, cluster := c.newDemandReader(objects, tried), routing.NewSnapshot(*objects)
	for _, key := range sources {
		for _, dependency := range routing.Dependencies(key, routing.Decide(cluster, cluster.Service(key))) {
			r.want(ctx, dependency)
		}
	}
	r.readPods(ctx)
	r.readProfiles(ctx)
	return ctx.Err()
}

// Callers returns the Namespaces, and the Pods of some clients that each have a selector of them.
func (c *Client) Callers(ctx context.Context, clients []*policy.Client) (objects routing.Objects) {
	r := c.newDemandReader(&objects, nil)
	for _, client := range clients {
		r.want(ctx, demand.Dependency{Kind: demand.Pods, Client: client})
	}
	r.readPods(ctx)
	return objects
}

type demandReader struct {
	*Client
	objects *routing.Objects
	tried   []*corev1.Namespace
	// listed means that the Namespaces have been asked for, and selected is the clients that have been matched against them.
	listed   bool
	selected sets.Set[*policy.Client]
	// pods is the namespaces in which each pod selector is wanted.
	pods map[string]sets.Set[string]
	// profiles is the names that are wanted in each namespace.
	profiles map[string]sets.Set[string]
}

func (c *Client) newDemandReader(objects *routing.Objects, tried []*corev1.Namespace) *demandReader {
	objects.Unread = map[demand.Kind]error{}
	return &demandReader{
		Client: c, objects: objects, tried: tried,
		selected: sets.New[*policy.Client](), pods: map[string]sets.Set[string]{}, profiles: map[string]sets.Set[string]{},
	}
}

func insert(into map[string]sets.Set[string], key, value string) {
	if into[key] == nil {
		into[key] = sets.New[string]()
	}
	into[key].Insert(value)
}

func (r *demandReader) want(ctx context.Context, dependency demand.Dependency) {
	switch client := dependency.Client; {
	case dependency.Kind == demand.Profile:
		insert(r.profiles, dependency.Service.Namespace, dependency.Service.Name)
	case dependency.Kind == demand.Pods && client.Namespaces == nil:
		insert(r.pods, client.Pods.String(), dependency.Namespace)
	case dependency.Kind == demand.Pods && !r.selected.Has(client):
		r.selected.Insert(client)
		selector := client.Pods.String()
		for _, namespace := range r.namespaces(ctx) {
			if client.Namespaces.Matches(labels.Set(namespace.Labels)) { // The selector's text leaves out the need for consent.
				insert(r.pods, selector, namespace.Name)
			}
		}
	}
}

// namespaces returns none if they cannot all be listed.
func (r *demandReader) namespaces(ctx context.Context) []*corev1.Namespace {
	if !r.listed {
		r.listed = true
		if all, err := r.Namespaces(ctx, []string{metav1.NamespaceAll}); err != nil {
			r.objects.Unread[demand.Namespaces] = whyUnread(err, "Namespaces")
		} else {
			r.objects.Namespaces = TryLabels(all, r.tried)
		}
	}
	if r.objects.Unread[demand.Namespaces] != nil {
		return nil
	}
	return r.objects.Namespaces
}

// TryLabels gives stored Namespaces the labels that they have in files too.
func TryLabels(stored, tried []*corev1.Namespace) []*corev1.Namespace {
	for _, namespace := range stored {
		if i := slices.IndexFunc(tried, func(n *corev1.Namespace) bool { return n.Name == namespace.Name }); i >= 0 {
			namespace.Labels = labels.Merge(namespace.Labels, tried[i].Labels)
		}
	}
	return stored
}

func (r *demandReader) readPods(ctx context.Context) {
	if len(r.pods) > fewSelectors {
		all := sets.New[string]()
		for _, namespaces := range r.pods {
			maps.Copy(all, namespaces)
		}
		r.pods = map[string]sets.Set[string]{"": all}
	}
	running := fields.OneTermEqualSelector("status.phase", string(corev1.PodRunning)).String()
	for _, selector := range slices.Sorted(maps.Keys(r.pods)) {
		wanted := r.pods[selector]
		r.inEach(wanted, demand.Pods, "Pods", func(namespace string) error {
			found, err := List(ctx, r.Client, "Pods", selector, withFields(r.CoreV1().Pods(namespace).List, running), func(pod *corev1.Pod) *corev1.Pod {
				if !wanted.Has(pod.Namespace) || demand.PodOf(pod) == nil {
					return nil
				}
				return &corev1.Pod{
					ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace, Name: pod.Name, UID: pod.UID, Labels: pod.Labels, OwnerReferences: view.OnlyController(pod.OwnerReferences)},
					Spec:       corev1.PodSpec{NodeName: pod.Spec.NodeName},
					Status:     readyStatus,
				}
			})
			r.objects.Pods = append(r.objects.Pods, found...) // A Snapshot counts a pod once, however often it is listed.
			return err
		})
	}
}

var readyStatus = corev1.PodStatus{Phase: corev1.PodRunning, Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}}

func (r *demandReader) readProfiles(ctx context.Context) {
	r.inEach(sets.KeySet(r.profiles), demand.Profile, "TrafficProfiles", func(namespace string) error {
		only := ""
		if names := r.profiles[namespace]; len(names) == 1 {
			only = names.UnsortedList()[0]
		}
		found, err := r.Profiles(ctx, namespace, only)
		if errors.Is(err, ErrNotInstalled) && !r.MayServe(ctx, PolicyResource) { // The CRD will come with the operator.
			return nil
		}
		r.objects.Profiles = append(r.objects.Profiles, slices.DeleteFunc(found, func(p *v1alpha1.TrafficProfile) bool {
			return !r.profiles[p.Namespace].Has(p.Name)
		})...)
		return err
	})
}

// inEach calls read for each namespace until one fails, or once for the whole cluster.
func (r *demandReader) inEach(namespaces sets.Set[string], kind demand.Kind, what string, read func(namespace string) error) {
	if r.objects.Unread[kind] != nil || len(namespaces) > fewNamespaces && read(metav1.NamespaceAll) == nil {
		return
	}
	for _, namespace := range sets.List(namespaces) {
		if err := read(namespace); err != nil {
			r.objects.Unread[kind] = whyUnread(err, what+" in namespace "+namespace)
			return
		}
	}
}

func whyUnread(err error, what string) error {
	switch {
	case errors.Is(err, ErrNotInstalled):
		return err // The operator cannot read it either.
	case apierrors.IsForbidden(err):
		return view.HiddenError("you may not list " + what)
	}
	return view.HiddenError(fmt.Sprintf("listing %s failed: %v", what, cmp.Or(errors.Unwrap(err), err)))
}
