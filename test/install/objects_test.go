package install

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/internal/certs"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/suite"
)

func mutatingConfiguration() *admissionv1.MutatingWebhookConfiguration {
	return &admissionv1.MutatingWebhookConfiguration{ObjectMeta: metav1.ObjectMeta{Name: certs.ConfigurationName}}
}

func validatingConfiguration() *admissionv1.ValidatingWebhookConfiguration {
	return &admissionv1.ValidatingWebhookConfiguration{ObjectMeta: metav1.ObjectMeta{Name: certs.ConfigurationName}}
}

func caSecret() *corev1.Secret {
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: cluster.ManagerNamespace, Name: certs.SecretName}}
}

func deployment() *appsv1.Deployment {
	return &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: cluster.ManagerNamespace, Name: "toporoute-manager"}}
}

// fetch fills object from the shared cluster.
func fetch[T client.Object](ctx context.Context, object T) (T, error) {
	return object, c.Refresh(ctx, object)
}

// reset puts the shared cluster back as it was before any manager ran, so that the next one waits neither for
// an old CA nor for a dead leader's lease. Defer it before starting managers, so that it runs after they end.
func reset(ctx context.Context) {
	GinkgoHelper()
	for _, object := range []client.Object{caSecret(), cluster.ManagerLease(), mutatingConfiguration(), validatingConfiguration()} {
		Expect(client.IgnoreNotFound(c.Client.Delete(ctx, object))).To(Succeed())
	}
	suite.Must(c.Kubectl(ctx, "apply", "-k", config("overlays/external")))
}
