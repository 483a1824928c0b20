package e2e

import (
	"context"
	"fmt"
	"maps"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/oracle"
	"toporoute.io/toporoute/test/suite"
)

const appName = "cart"

// app is a set of pods in a namespace, which any number of Services can select.
type app struct {
	namespace string
	pods      []*corev1.Pod
	started   int
}

// newApp starts a ready pod on each of the named nodes, in a new namespace.
func newApp(ctx context.Context, nodes ...string) *app {
	GinkgoHelper()
	return newAppIn(ctx, suite.Namespace(ctx, bed.Cluster), nodes...)
}

// newAppIn also removes the namespace's Services afterwards, so that proxies do not carry them through later specs.
func newAppIn(ctx context.Context, namespace string, nodes ...string) *app {
	GinkgoHelper()
	a := &app{namespace: namespace}
	for _, node := range nodes {
		a.start(ctx, a.pod(node))
	}
	c := bed.Client
	DeferCleanup(func(ctx context.Context) {
		Expect(c.DeleteAllOf(ctx, &corev1.Service{}, client.InNamespace(namespace))).To(Succeed())
		Expect(c.DeleteAllOf(ctx, &v1alpha1.TopologyRoutingPolicy{}, client.InNamespace(namespace))).To(Succeed())
	})
	return a
}

func (a *app) pod(node string) *build.PodBuilder {
	a.started++
	return build.Pod(a.namespace, fmt.Sprint(appName, "-", a.started)).App(appName).On(node)
}

func (a *app) start(ctx context.Context, builder *build.PodBuilder) {
	GinkgoHelper()
	pod := builder.Obj()
	Expect(bed.Create(ctx, pod)).To(Succeed())
	a.pods = append(a.pods, pod)
}

func (a *app) delete(ctx context.Context, pods ...*corev1.Pod) {
	GinkgoHelper()
	for _, pod := range pods {
		Expect(bed.DeletePod(ctx, pod)).To(Succeed())
	}
	a.pods = slices.DeleteFunc(slices.Clone(a.pods), func(pod *corev1.Pod) bool { return slices.Contains(pods, pod) })
}

// on returns the app's pods on the named nodes.
func (a *app) on(nodes ...string) []*corev1.Pod {
	return slices.DeleteFunc(slices.Clone(a.pods), func(pod *corev1.Pod) bool { return !slices.Contains(nodes, pod.Spec.NodeName) })
}

func (a *app) service(name string) *build.ServiceBuilder {
	return build.Service(a.namespace, name).App(appName)
}

// governed is a Service under a policy of the same name.
type governed struct {
	source *corev1.Service
	policy *v1alpha1.TopologyRoutingPolicy
}

// govern creates a Service, and then a policy for it.
func govern(ctx context.Context, service *build.ServiceBuilder, mode v1alpha1.Mode, keys ...string) governed {
	GinkgoHelper()
	g := governed{source: service.Obj()}
	g.policy = policyFor(g.source, mode, keys)
	Expect(bed.Create(ctx, g.source, g.policy)).To(Succeed())
	return g
}

func policyFor(service *corev1.Service, mode v1alpha1.Mode, keys []string) *v1alpha1.TopologyRoutingPolicy {
	return build.Policy(service.Namespace, service.Name).Services(service.Name).Mode(mode).Keys(keys...).Obj()
}

// called returns the Service that clients call to be steered, once it exists.
func (g governed) called(ctx context.Context) *corev1.Service {
	GinkgoHelper()
	if g.policy.Spec.Mode != v1alpha1.ModeMirror {
		return g.source
	}
	mirror := &corev1.Service{}
	Eventually(func() error { return bed.Client.Get(ctx, g.mirrorKey(), mirror) }).Should(Succeed())
	return mirror
}

func (g governed) mirrorKey() client.ObjectKey {
	return client.ObjectKey{Namespace: g.source.Namespace, Name: g.source.Name + "-topology"}
}

// expectCondition waits until a condition has this reason at the policy's current generation.
func (g governed) expectCondition(ctx context.Context, conditionType string, reason v1alpha1.Reason) {
	GinkgoHelper()
	Eventually(bed.Condition).WithArguments(ctx, g.policy, conditionType).
		Should(HaveField("Reason", string(reason)), "%s of policy %s", conditionType, g.policy.Name)
}

// storedEndpoints returns the IPv4 endpoints in a Service's slices.
func storedEndpoints(ctx context.Context, service *corev1.Service) []discoveryv1.Endpoint {
	GinkgoHelper()
	return suite.Must(bed.Endpoints(ctx, service.Namespace, service.Name, corev1.IPv4Protocol))
}

// truth describes the nodes, and the app's pods in one family, to the oracle.
func (a *app) truth(nodes map[string]*corev1.Node, family corev1.IPFamily) oracle.Cluster {
	return oracle.Cluster{Nodes: slices.Collect(maps.Values(nodes)), Endpoints: build.EndpointsOf(family, a.pods...)}
}

// addresses returns the pods' IPv4 addresses, sorted.
func addresses(pods ...*corev1.Pod) []string {
	var all []string
	for _, pod := range pods {
		all = append(all, pod.Status.PodIP)
	}
	slices.Sort(all)
	return all
}
