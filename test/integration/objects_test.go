package integration_test

import (
	"context"
	"fmt"
	"sync"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

func create(ctx context.Context, objects ...client.Object) {
	GinkgoHelper()
	Expect(c.Create(ctx, objects...)).To(Succeed())
}

func change(ctx context.Context, object client.Object, edit func()) {
	GinkgoHelper()
	Expect(c.Change(ctx, object, edit)).To(Succeed())
}

func remove(ctx context.Context, object client.Object) {
	GinkgoHelper()
	Expect(c.Client.Delete(ctx, object)).To(Succeed())
}

// cart creates the selectorless Service cart with one slice of these endpoints.
func cart(ctx context.Context, endpoints ...*build.EndpointBuilder) (*corev1.Service, *discoveryv1.EndpointSlice) {
	GinkgoHelper()
	app := suite.Must(scenario.Deploy(ctx, c, scenario.Spec{Namespace: ns, Endpoints: endpoints}))
	return app.Service, app.Slice
}

func on(node *corev1.Node, last int) *build.EndpointBuilder {
	return build.Endpoint(fmt.Sprint("10.244.200.", last)).On(node)
}

func nearby() *build.PolicyBuilder { return build.Policy(ns, "nearby").Services("cart") }

// govern creates a policy and waits until it is Ready.
func govern(ctx context.Context, builder *build.PolicyBuilder) *v1alpha1.TopologyRoutingPolicy {
	GinkgoHelper()
	policy := builder.Obj()
	create(ctx, policy)
	awaitCondition(ctx, policy, v1alpha1.ConditionReady, metav1.ConditionTrue)
	return policy
}

// podsOn creates the Service cart with a pod on each of nodes, and waits for its endpoints.
func podsOn(ctx context.Context, source *build.ServiceBuilder, nodes ...string) []*corev1.Pod {
	GinkgoHelper()
	needControllers()
	pods := suite.Must(scenario.NewWorkload(ctx, c, ns, "cart"))
	Expect(pods.StartOn(ctx, nodes...)).To(Succeed())
	Expect(scenario.Await(ctx, suite.Must(pods.Expose(ctx, source)).CheckListed)).To(Succeed())
	return pods.Pods
}

// warningLog collects the API server's warnings.
type warningLog struct {
	mu    sync.Mutex
	texts []string
}

func (w *warningLog) HandleWarningHeader(_ int, _, text string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.texts = append(w.texts, text)
}

// dryRun returns what the API server would store for a new Service, and its warnings.
func dryRun(ctx context.Context, builder *build.ServiceBuilder) (*corev1.Service, []string, error) {
	GinkgoHelper()
	config, warnings := rest.CopyConfig(c.Config), &warningLog{}
	config.WarningHandler, config.WarningHandlerWithContext = warnings, nil
	warned, err := client.New(config, client.Options{Scheme: c.Client.Scheme(), Mapper: c.Client.RESTMapper()})
	Expect(err).NotTo(HaveOccurred())
	object := builder.Obj()
	err = warned.Create(ctx, object, client.DryRunAll)
	return object, warnings.texts, err
}
