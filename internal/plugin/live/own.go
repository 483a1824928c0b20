package live

import (
	"context"
	"fmt"
	"path"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/util/retry"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/view"
)

var resources = map[string]schema.GroupVersionResource{
	v1alpha1.PolicyKind: PolicyResource, v1alpha1.ClusterPolicyKind: ClusterPolicyResource, v1alpha1.DrainKind: DrainResource, v1alpha1.ProfileKind: ProfileResource,
}

func kindOf(object v1alpha1.Object) string { return object.GetObjectKind().GroupVersionKind().Kind }

func (c *Client) resourceOf(object v1alpha1.Object) dynamic.ResourceInterface {
	return c.Dynamic.Resource(resources[kindOf(object)]).Namespace(object.GetNamespace())
}

// Stored returns an object of ours as it is stored now, or nil. It lists, since that is the right that every command has.
func (c *Client) Stored(ctx context.Context, object v1alpha1.Object) (v1alpha1.Object, error) {
	list, err := c.resourceOf(object).List(ctx, metav1.ListOptions{FieldSelector: fields.OneTermEqualSelector(metav1.ObjectNameField, object.GetName()).String()})
	if err != nil || len(list.Items) == 0 {
		return nil, err
	}
	stored := view.NewObject(kindOf(object))
	return stored, runtime.DefaultUnstructuredConverter.FromUnstructured(list.Items[0].Object, stored)
}

// DeleteIf deletes an object of ours, unless it has changed since it was read so that still no longer holds. It succeeds if it is gone already.
func DeleteIf[T v1alpha1.Object](ctx context.Context, c *Client, object T, still func(T) bool) error {
	err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
		stored, err := c.Stored(ctx, object)
		if now, found := stored.(T); err != nil || !found || !still(now) {
			return err
		}
		return c.resourceOf(object).Delete(ctx, object.GetName(), metav1.DeleteOptions{
			Preconditions: &metav1.Preconditions{UID: new(stored.GetUID()), ResourceVersion: new(stored.GetResourceVersion())},
		})
	})
	if err == nil || apierrors.IsNotFound(err) {
		return nil
	}
	return fmt.Errorf("deleting %s %s: %w", kindOf(object), path.Join(object.GetNamespace(), object.GetName()), err)
}
