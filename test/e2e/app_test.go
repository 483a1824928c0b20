package e2e

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

const appName = "cart"

// startPods starts a ready pod on each of the named nodes, in a new namespace.
func startPods(ctx context.Context, nodes ...string) *scenario.Workload {
	GinkgoHelper()
	pods := suite.Must(scenario.NewWorkload(ctx, env.Cluster, "", appName))
	Expect(pods.StartOn(ctx, nodes...)).To(Succeed())
	return pods
}

// expose creates a Service that goes afterwards, so that proxies do not carry it through later specs.
func expose(ctx context.Context, pods *scenario.Workload, service *build.ServiceBuilder) *scenario.App {
	GinkgoHelper()
	app := suite.Must(pods.Expose(ctx, service))
	DeferCleanup(app.Delete)
	return app
}

// govern is expose, with a policy.
func govern(ctx context.Context, pods *scenario.Workload, service *build.ServiceBuilder, mode v1alpha1.Mode, keys ...string) *scenario.App {
	GinkgoHelper()
	app := expose(ctx, pods, service)
	Expect(app.Govern(ctx, app.NewPolicy().Mode(mode).Keys(keys...))).To(Succeed())
	return app
}

func called(ctx context.Context, app *scenario.App) *corev1.Service {
	GinkgoHelper()
	return suite.Must(app.Called(ctx))
}

// expectCondition waits until a condition has this reason, and the status that goes with it.
func expectCondition(ctx context.Context, app *scenario.App, conditionType string, reason v1alpha1.Reason) {
	GinkgoHelper()
	status := metav1.ConditionFalse
	if reason == v1alpha1.ReasonSynced || reason == v1alpha1.ReasonExact {
		status = metav1.ConditionTrue
	}
	suite.Must(scenario.AwaitCondition(ctx, env.Cluster, app.Policy, conditionType, status, reason))
}

// storedEndpoints returns the IPv4 endpoints in a Service's slices.
func storedEndpoints(ctx context.Context, service *corev1.Service) []discoveryv1.Endpoint {
	GinkgoHelper()
	return suite.Must(env.Endpoints(ctx, service.Namespace, service.Name, corev1.IPv4Protocol))
}
