package isolation_test

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

func annotated(key, value string) func(*build.ServiceBuilder) *build.ServiceBuilder {
	return func(s *build.ServiceBuilder) *build.ServiceBuilder { return s.Annotation(key, value) }
}

var _ = Describe("Under a PerDomain cluster policy", func() {
	perDomain := func() *v1alpha1.ClusterTopologyRoutingPolicy {
		return clusterPolicy(build.Policy("", "").Mode(v1alpha1.ModePerDomain).Keys(build.Zone))
	}

	It("a team's list of a main and a spare site stands, and a new Service like it is admitted", func(ctx context.Context) {
		standby := annotated(v1alpha1.AnnotationTopologyKeys, site+"=main,"+site+"=spare,*")
		cart, fleet := deploy(ctx, standby, "a1", "b1"), perDomain()
		expectLandings(ctx, b1, "cart-topology", cart.On("a1")...)
		createForSpec(ctx, fleet)
		await(ctx, fleet, v1alpha1.ConditionReady, metav1.ConditionTrue, v1alpha1.ReasonSynced)
		suite.Must(cart.Expose(ctx, standby(cart.NewService("new"))))
		expectLandings(ctx, b1, "new-topology", cart.On("a1")...)
		expectLandings(ctx, b1, "cart-topology", cart.On("a1")...)
		Expect(mirrors(ctx, ns)()).To(ConsistOf("cart-topology", "new-topology"))
	})

	It("a team's mirror stands, and a new Service that asks for one is admitted", func(ctx context.Context) {
		mirrored := annotated(v1alpha1.AnnotationMode, string(v1alpha1.ModeMirror))
		cart, fleet := deploy(ctx, mirrored, "a1"), clusterPolicy(build.Policy("", "").Mode(v1alpha1.ModeNative))
		createForSpec(ctx, fleet)
		before := cart.Mirror()
		Eventually(c.Refresh).WithArguments(ctx, before).Should(Succeed())
		Expect(c.Change(ctx, fleet, func() { fleet.Spec = perDomain().Spec })).To(Succeed())
		await(ctx, fleet, v1alpha1.ConditionReady, metav1.ConditionTrue, v1alpha1.ReasonSynced)
		suite.Must(cart.Expose(ctx, mirrored(cart.NewService("new"))))
		expectLandings(ctx, b1, "new-topology", cart.Pods...)
		after := cart.Mirror()
		Expect(c.Refresh(ctx, after)).To(Succeed())
		Expect(after.UID).To(Equal(before.UID))
	})
})

var _ = DescribeTable("A Service with its own list, and its mode from a policy, is restored before that policy", func(ctx context.Context, keys string, clusterWide bool, restorer scenario.Restorer) {
	p := build.Policy(ns, "domains").SelectAll().Mode(v1alpha1.ModePerDomain).Keys(build.Zone, site).DomainKey(build.Zone)
	govern := func() (policy cluster.Policy) {
		if policy = p.Obj(); clusterWide {
			policy = clusterPolicy(p)
		}
		createForSpec(ctx, policy)
		await(ctx, policy, v1alpha1.ConditionReady, metav1.ConditionTrue)
		return policy
	}
	domains := []string{"cart-topology-a", "cart-topology-b", "cart-topology-c"}
	policy := govern()
	cart := deploy(ctx, annotated(v1alpha1.AnnotationTopologyKeys, keys), "a1", "b1")
	Eventually(mirrors(ctx, ns)).Should(ConsistOf(domains))
	backup := unstructured.Unstructured{Object: map[string]any{"apiVersion": "v1", "kind": "Service"}}
	Expect(c.Client.Get(ctx, client.ObjectKeyFromObject(cart.Service), &backup)).To(Succeed())
	Expect(cart.Delete(ctx)).To(Succeed())
	Expect(c.Client.Delete(ctx, policy)).To(Succeed())
	Eventually(mirrors(ctx, ns)).Should(BeEmpty())

	Expect(restorer(ctx, c.Cluster, ns, backup)).To(Succeed())
	Eventually(mirrors(ctx, ns)).ShouldNot(BeEmpty())
	Expect(len(mirrors(ctx, ns)())).To(BeNumerically("<=", len(domains)), "none is of another key")
	govern()
	Eventually(mirrors(ctx, ns)).Should(ConsistOf(domains))
	expectLandings(ctx, b1, "cart-topology-b", cart.On("b1")...)
},
	Entry("a strict list, by Velero", build.Zone+","+site, false, scenario.Velero(true)),
	Entry("a strict list, by kubectl", build.Zone, true, scenario.Kubectl("apply --server-side")),
	Entry("a list that needs no such mode", build.Zone+",*", true, scenario.Velero(false)),
)

var _ = It("A tenant's clients count another namespace's pods only with its consent, and its status tells nothing of those without", func(ctx context.Context) {
	cart := deploy(ctx, nil, "a1", "b1")
	secret := suite.Must(scenario.NewWorkload(ctx, c.Cluster, "", "secret"))
	Expect(secret.StartOn(ctx, "a1", "a1", "b1")).To(Succeed())
	counting := func(app string, namespaces *v1alpha1.LabelSelector) *build.PolicyBuilder {
		return cart.NewPolicy().Spillover(v1alpha1.Spillover{Demand: &v1alpha1.Demand{
			By: v1alpha1.DemandByClients, Clients: []v1alpha1.Client{{PodSelector: *build.Selector(build.AppLabel, app), NamespaceSelector: namespaces}},
		}})
	}
	statusUnder := func(p *build.PolicyBuilder) v1alpha1.ServiceStatus {
		Expect(cart.Govern(ctx, p)).To(Succeed())
		await(ctx, cart.Policy, v1alpha1.ConditionReady, metav1.ConditionTrue, v1alpha1.ReasonSynced)
		return cart.Policy.Status.Services[0]
	}
	counted := func(policy cluster.Policy) func() (int32, error) {
		return func() (int32, error) {
			err := c.Refresh(ctx, policy)
			return append(policy.GetStatus().Services, v1alpha1.ServiceStatus{})[0].ClientPods, err
		}
	}

	Expect(statusUnder(counting("cart", &v1alpha1.LabelSelector{})).ClientPods).To(BeEquivalentTo(2), "its own namespace needs no label")
	nothing := statusUnder(counting("nothing", build.Selector(corev1.LabelMetadataName, "nowhere")))
	Expect(nothing.Message).To(ContainSubstring(v1alpha1.LabelCountCallers))
	Expect(statusUnder(counting("secret", build.Selector(corev1.LabelMetadataName, secret.Namespace)))).To(Equal(nothing))
	Expect(statusUnder(counting("secret", &v1alpha1.LabelSelector{}))).To(Equal(nothing))

	Expect(c.LabelNamespace(ctx, secret.Namespace, v1alpha1.LabelCountCallers, "true")).To(Succeed())
	Eventually(counted(cart.Policy)).Should(BeEquivalentTo(3))
	Expect(c.LabelNamespace(ctx, secret.Namespace, v1alpha1.LabelCountCallers, "")).To(Succeed())
	Eventually(counted(cart.Policy)).Should(BeZero())

	By("needing no label under a cluster policy")
	Expect(cart.Release(ctx)).To(Succeed())
	// A key that no node has keeps the Service listed in a cluster policy's status.
	fleet := clusterPolicy(counting("secret", &v1alpha1.LabelSelector{}).Mode(v1alpha1.ModeMirror).Keys("example.com/absent", build.Zone, build.Any))
	createForSpec(ctx, fleet)
	Eventually(counted(fleet)).Should(BeEquivalentTo(3))
})

var _ = DescribeTable("A pod that comes with a domain that its node does not bear out has it blanked", func(ctx context.Context, subresource bool) {
	const siteAnnotation, goneAnnotation = "example.com.domain.toporoute.io/site", "domain.toporoute.io/gone"
	Expect(c.LabelNamespace(ctx, ns, v1alpha1.LabelPodDomains, "true")).To(Succeed())
	for node, told := range map[string]string{"a1": "main", "unknown": ""} {
		pod := build.Pod(ns, "on-"+node).Obj()
		pod.Annotations = map[string]string{siteAnnotation: "old", goneAnnotation: "old", "other": "kept"}
		Expect(c.Client.Create(ctx, pod)).To(Succeed())
		binding := &corev1.Binding{ObjectMeta: metav1.ObjectMeta{Name: pod.Name}, Target: corev1.ObjectReference{Kind: "Node", Name: node}}
		request := c.Clientset.CoreV1().RESTClient().Post().Namespace(ns).Body(binding)
		if subresource {
			request.Resource("pods").Name(pod.Name).SubResource("binding")
		} else {
			request.Resource("bindings")
		}
		Expect(request.Do(ctx).Error()).To(Succeed())
		Expect(c.Refresh(ctx, pod)).To(Succeed())
		Expect(pod.Annotations).To(And(HaveKeyWithValue(siteAnnotation, told), HaveKeyWithValue(goneAnnotation, ""), HaveKeyWithValue("other", "kept")))
	}
},
	Entry("through pods/binding", true),
	Entry("through bindings", false),
)
