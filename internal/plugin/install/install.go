// Package install finds the operator, and tells whether it runs.
package install

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/certs"
	"toporoute.io/toporoute/internal/metrics"
	"toporoute.io/toporoute/internal/plugin/live"
)

// The last part of each webhook's path.
const (
	DefaultPath  = string(metrics.MutateService)
	SlicePath    = string(metrics.MutateEndpointSlice)
	ValidatePath = string(metrics.ValidateService)
	BindingPath  = string(metrics.MutateBinding)
)

// Hook is a mutating or a validating webhook.
type Hook struct {
	Client     admissionv1.WebhookClientConfig
	Failure    *admissionv1.FailurePolicyType
	Timeout    time.Duration
	namespaces *metav1.LabelSelector
}

func seconds(count *int32) time.Duration { return time.Duration(ptr.Deref(count, 0)) * time.Second }

// Target is where the API server calls. It is empty for a webhook that is not configured.
func (h Hook) Target() string {
	if service := h.Client.Service; service != nil {
		return fmt.Sprintf("%s.%s.svc%s", service.Name, service.Namespace, ptr.Deref(service.Path, ""))
	}
	return ptr.Deref(h.Client.URL, "")
}

// Installation is what the webhook configurations tell of the operator.
type Installation struct {
	// Hooks is by path. HooksErr is why they could not be read, if they may exist.
	Hooks    map[string]Hook
	HooksErr error
	// Namespace is only the default one if NamespaceErr is set.
	Namespace    string
	NamespaceErr error

	client *live.Client
}

// Find reads the webhook configurations. namespace is the operator's, if the user gave it.
func Find(ctx context.Context, client *live.Client, namespace string) *Installation {
	in := &Installation{Hooks: map[string]Hook{}, client: client}
	keep := func(h Hook) { in.Hooks[path.Base(h.Target())] = h }
	mutating, err := client.AdmissionregistrationV1().MutatingWebhookConfigurations().Get(ctx, certs.ConfigurationName, metav1.GetOptions{})
	if err == nil {
		for _, w := range mutating.Webhooks {
			keep(Hook{w.ClientConfig, w.FailurePolicy, seconds(w.TimeoutSeconds), w.NamespaceSelector})
		}
	} else if !apierrors.IsNotFound(err) {
		if in.HooksErr = err; namespace == "" {
			in.NamespaceErr = fmt.Errorf("the operator's namespace is not known without --operator-namespace: %w", err)
		}
	}
	validating, err := client.AdmissionregistrationV1().ValidatingWebhookConfigurations().Get(ctx, certs.ConfigurationName, metav1.GetOptions{})
	if err == nil {
		for _, w := range validating.Webhooks {
			keep(Hook{w.ClientConfig, w.FailurePolicy, seconds(w.TimeoutSeconds), w.NamespaceSelector})
		}
	} else if !apierrors.IsNotFound(err) {
		in.HooksErr = err
	}
	in.Namespace = cmp.Or(namespace, in.Hooks[SlicePath].managerNamespace(), v1alpha1.DefaultNamespace)
	return in
}

// MayBeOutside is false if the webhooks are known not to lead outside the cluster.
func (in *Installation) MayBeOutside() bool {
	return in.HooksErr != nil || in.Hooks[DefaultPath].Client.URL != nil
}

// managerNamespace is that of the hook's Service. A manager outside the cluster has none, but adds its own to those skipped.
func (h Hook) managerNamespace() string {
	if h.Client.Service != nil {
		return h.Client.Service.Namespace
	}
	for _, r := range slices.Backward(ptr.Deref(h.namespaces, metav1.LabelSelector{}).MatchExpressions) {
		if r.Key == corev1.LabelMetadataName && r.Operator == metav1.LabelSelectorOpNotIn && len(r.Values) > 0 {
			return r.Values[0]
		}
	}
	return ""
}
