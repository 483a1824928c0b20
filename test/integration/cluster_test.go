package integration_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

const fleetLabel = "example.com/fleet"

func fleet(mode v1alpha1.Mode) *build.PolicyBuilder { return build.Policy("", ns).Mode(mode) }

// join labels a namespace for the spec's cluster policies.
func join(ctx context.Context, namespace string) {
	GinkgoHelper()
	Expect(c.LabelNamespace(ctx, namespace, fleetLabel, ns)).To(Succeed())
}

// createCluster creates a cluster policy for the rest of the spec.
func createCluster(ctx context.Context, p *v1alpha1.ClusterTopologyRoutingPolicy) *v1alpha1.ClusterTopologyRoutingPolicy {
	GinkgoHelper()
	create(ctx, p)
	DeferCleanup(func(ctx context.Context) error { return client.IgnoreNotFound(c.Client.Delete(ctx, p)) })
	return p
}

// governJoined creates a cluster policy for the namespaces that join, and waits until it is Ready.
func governJoined(ctx context.Context, builder *build.PolicyBuilder) *v1alpha1.ClusterTopologyRoutingPolicy {
	GinkgoHelper()
	p := createCluster(ctx, builder.ForNamespaces(build.Selector(fleetLabel, ns)))
	awaitCondition(ctx, p, v1alpha1.ConditionReady, metav1.ConditionTrue)
	return p
}

func statusOf(ctx context.Context, p cluster.Policy) func() (v1alpha1.TopologyRoutingPolicyStatus, error) {
	return func() (v1alpha1.TopologyRoutingPolicyStatus, error) {
		*p.GetStatus() = v1alpha1.TopologyRoutingPolicyStatus{}
		err := c.Refresh(ctx, p)
		return *p.GetStatus(), err
	}
}

func governs(services, namespaces int) OmegaMatcher {
	return And(HaveField("ReadyServices", int32(services)), HaveField("GovernedServices", int32(services)), HaveField("GovernedNamespaces", int32(namespaces)))
}

func underCluster(name string) OmegaMatcher {
	return HaveField("Annotations", And(HaveKeyWithValue(v1alpha1.AnnotationClusterPolicy, name), Not(HaveKey(v1alpha1.AnnotationPolicy))))
}

// withPods makes Services whose slices the built-in controller writes, and deletes them afterwards, so that they use no later spec's budget.
func withPods(ctx context.Context, namespace string, count int) {
	GinkgoHelper()
	needControllers()
	pods := suite.Must(scenario.NewWorkload(ctx, c, namespace, "web"))
	Expect(pods.StartOn(ctx, a1.Name)).To(Succeed())
	var apps []*scenario.App
	for i := range count {
		apps = append(apps, suite.Must(pods.Expose(ctx, pods.NewService(fmt.Sprint("s", i)))))
		DeferCleanup(apps[i].Delete)
	}
	for _, app := range apps {
		Expect(scenario.Await(ctx, app.CheckListed)).To(Succeed())
	}
}

// screenLines is a full-height terminal. The five conditions alone take 31 lines.
const screenLines = 66

var _ = Describe("A cluster policy", func() {
	It("fits a screen of kubectl describe while it is healthy, and lists its Services once it is not", func(ctx context.Context) {
		cart(ctx, on(a1, 1), on(b1, 2))
		create(ctx, build.Service(ns, "headless").Headless().Obj())
		for i := range 25 {
			create(ctx, build.Service(ns, fmt.Sprint("s", i)).NoSelector().Obj())
		}
		join(ctx, ns)
		p := governJoined(ctx, fleet(v1alpha1.ModeMirror).DemandBy(v1alpha1.DemandByNodes))
		awaitCondition(ctx, p, v1alpha1.ConditionEffective, metav1.ConditionTrue)
		Eventually(statusOf(ctx, p)).Should(governs(26, 1))
		described := suite.Must(c.Kubectl(ctx, "describe", "ctrp", p.Name))
		AddReportEntry("kubectl describe", ReportEntryVisibilityFailureOrVerbose, described)
		Expect(len(strings.Split(strings.TrimSpace(described), "\n"))).To(BeNumerically("<=", screenLines))

		By("listing a Service with a warning, although the policy stays Effective")
		sticky := build.Service(ns, "sticky").NoSelector().Obj()
		sticky.Spec.SessionAffinity = corev1.ServiceAffinityClientIP
		create(ctx, sticky)
		Eventually(statusOf(ctx, p)).Should(HaveField("Services", ConsistOf(problem("sticky", v1alpha1.ReasonOverridden, "sessionAffinity"))))

		change(ctx, p, func() { p.Spec.TopologyKeys = []v1alpha1.TopologyKey{"example.com/missing", build.Any} })
		awaitCondition(ctx, p, v1alpha1.ConditionEffective, metav1.ConditionFalse, v1alpha1.ReasonKeyNotFound)
		Eventually(statusOf(ctx, p)).Should(HaveField("Services",
			And(HaveLen(v1alpha1.MaxListedServices), ContainElement(And(HaveField("Namespace", ns), HaveField("Call", "cart-topology"))))))
		Expect(c.Client.DeleteAllOf(ctx, &corev1.Service{}, client.InNamespace(ns))).To(Succeed()) // No namespace controller runs.
	})

	It("follows namespaces as they come, change labels and go, and wakes for no other label", func(ctx context.Context) {
		cart(ctx, on(a1, 1), on(b1, 2))
		p := governJoined(ctx, fleet(v1alpha1.ModeMirror))
		Expect(service(ctx, "cart-topology")()).To(BeNil())
		join(ctx, ns)
		awaitRouting(ctx, v1alpha1.ModeMirror, build.Zone, build.Any)
		Eventually(service(ctx, "cart")).Should(underCluster(p.Name))

		later := build.Namespace(ns + "-later")
		later.Labels = map[string]string{fleetLabel: ns}
		create(ctx, later)
		for i := range 25 {
			create(ctx, build.Service(later.Name, fmt.Sprint("s", i)).NoSelector().Obj())
		}
		Eventually(statusOf(ctx, p)).Should(governs(26, 2))
		Expect(c.Kubectl(ctx, "get", "ctrp", p.Name)).To(MatchRegexp(`NAMESPACES +SERVICES +READY +EFFECTIVE .*\n.* Mirror +2 +26 +True +True `))

		syncs := metric(ctx, "controller_runtime_reconcile_total", "controller=service")
		quiet := func() bool { before := syncs(); time.Sleep(300 * time.Millisecond); return syncs() == before }
		Eventually(quiet).Should(BeTrue())
		before := syncs()
		Expect(c.LabelNamespace(ctx, later.Name, "unused", "x")).To(Succeed())
		Consistently(syncs).WithTimeout(500 * time.Millisecond).Should(Equal(before))

		Expect(c.LabelNamespace(ctx, ns, fleetLabel, "")).To(Succeed())
		Eventually(service(ctx, "cart-topology")).Should(BeNil())
		Eventually(service(ctx, "cart")).Should(HaveField("Annotations", BeEmpty()))
		Expect(c.Client.DeleteAllOf(ctx, &corev1.Service{}, client.InNamespace(later.Name))).To(Succeed()) // No namespace controller runs.
		remove(ctx, later)
		Eventually(statusOf(ctx, p)).Should(governs(0, 0))
	})

	It("gives way to a higher priority, a team's policy and an exemption, and the mirror outlasts each handover", func(ctx context.Context) {
		source, _ := cart(ctx, on(a1, 1), on(a3, 2), on(b1, 3))
		join(ctx, ns)
		low := governJoined(ctx, fleet(v1alpha1.ModeMirror).Keys(build.Any))
		Eventually(statusOf(ctx, low)).Should(governs(1, 1))
		mirror := service(ctx, "cart-topology")()

		high := governJoined(ctx, build.Policy("", ns+"-high").Mode(v1alpha1.ModeMirror).Priority(1))
		awaitRouting(ctx, v1alpha1.ModeMirror, build.Zone, build.Any)
		Eventually(statusOf(ctx, low)).Should(HaveField("Services", ConsistOf(problem("cart", v1alpha1.ReasonConflict, "its priority, 1, is higher"))))

		team := govern(ctx, nearby().Keys(build.Any).Priority(-5))
		awaitRouting(ctx, v1alpha1.ModeMirror, build.Any)
		Eventually(statusOf(ctx, high)).Should(And(governs(0, 0), HaveField("OverriddenServices", int32(1))))
		remove(ctx, team)
		Eventually(service(ctx, "cart")).Should(underCluster(high.Name))
		Expect(service(ctx, "cart-topology")().UID).To(Equal(mirror.UID))

		change(ctx, source, func() { source.Annotations[v1alpha1.AnnotationMode] = "None" })
		Expect(source.Annotations).To(HaveLen(1))
		Eventually(service(ctx, "cart-topology")).Should(BeNil())
	})

	It("is known to the webhook, and takes neither default/kubernetes nor the operator's namespace", Label("admission"), func(ctx context.Context) {
		selector := &v1alpha1.LabelSelector{MatchExpressions: []v1alpha1.LabelSelectorRequirement{{
			Key: corev1.LabelMetadataName, Operator: metav1.LabelSelectorOpIn, Values: []v1alpha1.LabelValue{v1alpha1.LabelValue(ns), "default", v1alpha1.DefaultNamespace},
		}}}
		p := createCluster(ctx, fleet(v1alpha1.ModeInPlace).MaxOverload(20).TrafficDistribution(v1alpha1.TrafficDistributionPreferSameNode).ForNamespaces(selector))
		awaitCondition(ctx, p, v1alpha1.ConditionReady, metav1.ConditionTrue, v1alpha1.ReasonNoServices)
		Expect(p.Status.Services).To(BeEmpty())

		admitted, warnings, err := dryRun(ctx, build.Service(ns, "cart"))
		Expect(admitted, err).To(underCluster(p.Name))
		if c.Binaries.NodeHints() {
			Expect(admitted.Spec.TrafficDistribution).To(HaveValue(Equal("PreferSameNode")), "though there is spillover")
		} else {
			Expect(warnings).To(ConsistOf(ContainSubstring("trafficDistribution: PreferSameNode")))
		}
		admitted, _, err = dryRun(ctx, build.Service(v1alpha1.DefaultNamespace, "cart"))
		Expect(admitted.Annotations, err).To(BeEmpty())
	})

	It("spaces the changes that make Kubernetes rewrite slices, and a team's go first", func(ctx context.Context) {
		needNodeHints()
		const count = 30
		own := suite.Namespace(ctx, c)
		withPods(ctx, ns, count)
		withPods(ctx, own, 1)
		join(ctx, ns)
		recording := c.Record()
		p := createCluster(ctx, fleet(v1alpha1.ModeNative).ForNamespaces(build.Selector(fleetLabel, ns)))
		Expect(awaitCondition(ctx, p, v1alpha1.ConditionReady, metav1.ConditionFalse, v1alpha1.ReasonConverging).Message).To(ContainSubstring("--in-place-budget"))
		govern(ctx, build.Policy(own, "own").SelectAll().Mode(v1alpha1.ModeNative))
		Eventually(statusOf(ctx, p)).Should(governs(count, 1))
		writes := suite.Must(recording.Requests()).By(cluster.ManagerUser).On("services").Verb("patch")
		Expect(slices.IndexFunc(writes, func(r cluster.Request) bool { return r.Namespace == own })).To(BeNumerically("<", len(writes)-1))
	})

	It("may be written through no role that we ship", func(ctx context.Context) {
		var roles rbacv1.ClusterRoleList
		Expect(c.Client.List(ctx, &roles)).To(Succeed())
		verbs := map[string][]string{}
		for _, role := range roles.Items {
			for _, rule := range role.Rules {
				if slices.Contains(rule.APIGroups, v1alpha1.GroupVersion.Group) &&
					(slices.Contains(rule.Resources, "clustertopologyroutingpolicies") || slices.Contains(rule.Resources, "*")) {
					verbs[role.Name] = append(verbs[role.Name], rule.Verbs...)
				}
			}
		}
		Expect(verbs).To(Equal(map[string][]string{"toporoute-manager": {"list", "watch"}, "toporoute-topology-reader": {"get", "list", "watch"}}))
	})

	It("releases nothing while Namespaces cannot be read, and says that it is stalled", func(ctx context.Context) {
		_, slice := cart(ctx, on(a1, 1), on(b1, 2))
		join(ctx, ns)
		p := governJoined(ctx, fleet(v1alpha1.ModeMirror))
		Eventually(statusOf(ctx, p)).Should(governs(1, 1))
		withhold(ctx, "namespaces")
		withoutManager(ctx, func() {})
		Expect(awaitCondition(ctx, p, v1alpha1.ConditionStalled, metav1.ConditionTrue, v1alpha1.ReasonNamespacesUnknown).Message).To(ContainSubstring("may not list and watch Namespaces"))
		awaitCondition(ctx, p, v1alpha1.ConditionEffective, metav1.ConditionFalse, v1alpha1.ReasonNamespacesUnknown)
		change(ctx, slice, func() { slice.Endpoints = append(slice.Endpoints, on(c1, 3).Obj()) })
		Eventually(endpoints(ctx, "cart-topology")).Should(HaveLen(3))
		Expect(service(ctx, "cart")()).To(underCluster(p.Name))

		By("still releasing what a team asks to")
		other := build.Service(ns, "search").NoSelector().Annotation(v1alpha1.AnnotationTopologyKeys, zoneKeys).Obj()
		create(ctx, other)
		Eventually(service(ctx, "search-topology")).ShouldNot(BeNil())
		change(ctx, other, func() { other.Annotations[v1alpha1.AnnotationMode] = "None" })
		Eventually(service(ctx, "search-topology")).Should(BeNil())

		applyConfig(ctx, "rbac")
		awaitCondition(ctx, p, v1alpha1.ConditionEffective, metav1.ConditionTrue)
		awaitRouting(ctx, v1alpha1.ModeMirror, build.Zone, build.Any)
	})

	DescribeTable("is done without, and taken up when it comes", func(ctx context.Context, takeAway func(context.Context), said string) {
		install := func(ctx context.Context) {
			applyConfig(ctx, "crd")
			applyConfig(ctx, "rbac")
			suite.Must(c.Kubectl(ctx, "wait", "--for=condition=Established", "crd/clustertopologyroutingpolicies.toporoute.io"))
		}
		DeferCleanup(install)
		withoutManager(ctx, func() { takeAway(ctx) })
		supported := metric(ctx, "toporoute_cluster_policies_supported")
		cart(ctx, on(a1, 1), on(b1, 2))
		team := govern(ctx, nearby())
		awaitRouting(ctx, v1alpha1.ModeMirror, build.Zone, build.Any)
		remove(ctx, team)
		Eventually(service(ctx, "cart-topology")).Should(BeNil())
		Expect(logged(said)).To(Equal(1))
		Expect(supported()).To(BeZero())

		install(ctx)
		join(ctx, ns)
		Eventually(c.Client.Create).WithArguments(ctx, fleet(v1alpha1.ModeMirror).ForNamespaces(build.Selector("no", "one")), client.DryRunAll).Should(Succeed())
		governJoined(ctx, fleet(v1alpha1.ModeMirror))
		awaitRouting(ctx, v1alpha1.ModeMirror, build.Zone, build.Any)
		Expect(supported()).To(Equal(1.0))
	},
		Entry("as a CRD", func(ctx context.Context) {
			suite.Must(c.Kubectl(ctx, "delete", "crd/clustertopologyroutingpolicies.toporoute.io"))
		}, "the ClusterTopologyRoutingPolicy CRD is not installed"),
		Entry("as a permission", func(ctx context.Context) { withhold(ctx, "clustertopologyroutingpolicies") }, "may not list and watch ClusterTopologyRoutingPolicies"),
	)
})
