package doctor

import (
	"context"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/version"

	"toporoute.io/toporoute/internal/plugin/live"
)

// listForeign reads another project's custom objects in every namespace, at the first of resources that is served. If none is, there are none.
// T has only the fields that we read, which spares us that project's module.
func listForeign[T any](ctx context.Context, client *live.Client, resources ...schema.GroupVersionResource) ([]T, error) {
	i := slices.IndexFunc(resources, func(resource schema.GroupVersionResource) bool { return client.MayServe(ctx, resource) })
	if i < 0 {
		return nil, nil
	}
	stored, err := live.List[unstructured.Unstructured](ctx, client, resources[i].Resource, "", client.Dynamic.Resource(resources[i]).List, nil)
	all := make([]T, len(stored))
	for j, object := range stored {
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &all[j]); err != nil {
			return nil, fmt.Errorf("reading %s %s/%s: %w", object.GetKind(), object.GetNamespace(), object.GetName(), err)
		}
	}
	return all, err
}

func (c *checker) deployments(ctx context.Context, namespace, selector string) ([]*appsv1.Deployment, error) {
	return live.List[appsv1.Deployment](ctx, c.client, "Deployments", selector, c.client.AppsV1().Deployments(namespace).List, nil)
}

// flagOf returns the last value that a pod's containers give a flag, or "". It is "true" for a flag with no value.
func flagOf(pod corev1.PodSpec, name string) (value string) {
	for _, container := range pod.Containers {
		args := strings.Fields(strings.Join(slices.Concat(container.Command, container.Args), " "))
		for i, arg := range args {
			switch flag, given, joined := strings.Cut(arg, "="); {
			case flag != "--"+name && flag != "-"+name:
			case joined:
				value = given
			case i+1 < len(args) && !strings.HasPrefix(args[i+1], "-"):
				value = args[i+1]
			default:
				value = "true"
			}
		}
	}
	return value
}

// versionOf returns the version in a container's image tag, or nil.
func versionOf(container *corev1.Container) *version.Version {
	_, tag := imageOf(*container)
	v, _ := version.ParseGeneric(tag)
	return v
}
