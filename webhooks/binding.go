package webhooks

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/patch"
	"toporoute.io/toporoute/internal/topology"
)

// Both fit in the webhook's 3 s.
const (
	// labelWait is for a namespace whose label the API server has seen, and this replica has not yet.
	labelWait = 500 * time.Millisecond
	// podTimeout is for reading the pod.
	podTimeout = time.Second
)

// annotateBinding tells a pod its node's domains. The API server copies a Binding's annotations to the pod as it assigns the node.
func annotateBinding(ctx context.Context, cluster Cluster, r *request[*corev1.Binding]) (verdict, error) {
	if !cluster.Synced() {
		return verdict{}, errNotSynced
	}
	if asked, err := hasAsked(ctx, cluster, r.Namespace); !asked {
		return verdict{}, err
	}
	binding, nodes := r.Object, cluster.Nodes()
	var told map[string]string
	if node := nodes.Find(binding.Target.Name); node != topology.NoNode {
		told = mirror.PodAnnotations(nodes.Nodes()[node].Labels)
	}
	blank := labels.Set{}
	for _, annotation := range slices.Concat(carried(ctx, cluster, binding), slices.Collect(maps.Keys(binding.Annotations))) {
		if mirror.IsPodAnnotation(annotation) {
			blank[annotation] = "" // A Binding can overwrite an annotation, but not remove it.
		}
	}
	return verdict{patch: patch.Annotations(binding.Annotations, labels.Merge(labels.Merge(binding.Annotations, blank), told))}, nil
}

// hasAsked does not rely on the webhook's namespaceSelector, since anyone who reaches the port can send a review.
func hasAsked(ctx context.Context, cluster Cluster, namespace string) (asked bool, err error) {
	_ = wait.PollUntilContextTimeout(ctx, labelWait/10, labelWait, true, func(context.Context) (bool, error) {
		var found labels.Set
		found, err = cluster.NamespaceLabels(namespace)
		asked = found[v1alpha1.LabelPodDomains] == "true"
		return asked, nil
	})
	if err != nil {
		err = fmt.Errorf("it is not known whether the namespace has asked for its pods' domains: %w", err)
	}
	return asked, err
}

// carried names the annotations that the pod came with. If it cannot be read, that is each that some node could have given it.
func carried(ctx context.Context, cluster Cluster, binding *corev1.Binding) (names []string) {
	ctx, cancel := context.WithTimeout(ctx, podTimeout)
	defer cancel()
	if annotations, err := cluster.ReadPodAnnotations(ctx, client.ObjectKeyFromObject(binding)); err == nil {
		return slices.Collect(maps.Keys(annotations))
	}
	for _, label := range cluster.Nodes().Keys() {
		if annotation, given := mirror.PodAnnotation(label); given && len(names) < mirror.MaxPodAnnotations {
			names = append(names, annotation)
		}
	}
	return names
}
