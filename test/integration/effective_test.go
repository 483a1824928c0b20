package integration_test

import (
	"context"
	"encoding/json"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/demand"
	"toporoute.io/toporoute/internal/plugin/plan"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

// planned runs plan as a gate on a policy that is not stored yet, and returns its verdict and exit status.
func planned(ctx context.Context, p cluster.Policy) (plan.Verdict, int) {
	GinkgoHelper()
	p.GetObjectKind().SetGroupVersionKind(suite.Must(c.Client.GroupVersionKindFor(p)))
	cmd := c.Command(ctx, suite.Must(cluster.PluginBinary(ctx)), "plan", "-f", "-", "--fail-on=warning", "-o", "json")
	cmd.Stdin, cmd.Stderr = strings.NewReader(string(suite.Must(json.Marshal(p)))), GinkgoWriter
	out, _ := cmd.Output()
	var report plan.Report
	Expect(json.Unmarshal(out, &report)).To(Succeed())
	Expect(report.Policies).To(HaveLen(1))
	return report.Policies[0], cmd.ProcessState.ExitCode()
}

// expectIneffective holds plan beforehand, and the operator afterwards, to one verdict in the same words.
func expectIneffective(ctx context.Context, p cluster.Policy, reason v1alpha1.Reason, remedy string) {
	GinkgoHelper()
	verdict, exit := planned(ctx, p)
	Expect(verdict).To(And(HaveField("Effective", metav1.ConditionFalse), HaveField("Reason", reason), HaveField("Message", ContainSubstring(remedy))))
	Expect(exit).To(Equal(2))
	create(ctx, p)
	DeferCleanup(remove, p)
	Eventually(func() string {
		return awaitCondition(ctx, p, v1alpha1.ConditionEffective, metav1.ConditionFalse, reason).Message
	}).Should(Equal(verdict.Message))
	awaitCondition(ctx, p, v1alpha1.ConditionStalled, metav1.ConditionFalse)
}

func spilling(limit int32, demand *v1alpha1.Demand) v1alpha1.Spillover {
	return v1alpha1.Spillover{MaxOverloadPercent: &limit, Demand: demand}
}

var _ = Describe("Effective", func() {
	BeforeEach(needNodeHints)
	even := func(ctx context.Context) { cart(ctx, on(a1, 1), on(a2, 2), on(a3, 3), on(b1, 4), on(b2, 5), on(c1, 6)) }

	DescribeTable("is false, for plan and the operator alike and with either kind of policy,",
		func(ctx context.Context, reason v1alpha1.Reason, remedy string, cause func(context.Context, *build.PolicyBuilder)) {
			b := build.Policy(ns, ns).SelectAll().Mode(v1alpha1.ModeMirror)
			cause(ctx, b)
			join(ctx, ns)
			expectIneffective(ctx, b.ForNamespaces(build.Selector(fleetLabel, ns)), reason, remedy)
			expectIneffective(ctx, b.Obj(), reason, remedy)
		},
		Entry("for a key on no node", v1alpha1.ReasonKeyNotFound, "the nearest real key, topology.kubernetes.io/zone,", func(ctx context.Context, b *build.PolicyBuilder) {
			even(ctx)
			b.Keys("topology.kubernetes.io/zones", build.Any)
		}),
		Entry("for such a key behind a Service's own list", v1alpha1.ReasonKeyNotFound, build.Rack, func(ctx context.Context, b *build.PolicyBuilder) {
			create(ctx, build.Service(ns, "cart").NoSelector().Annotation(v1alpha1.AnnotationTopologyKeys, zoneKeys).Obj())
			b.Keys("example.com/rak", build.Any)
		}),
		Entry("with nothing to govern", v1alpha1.ReasonNoServices, "serviceSelector", func(context.Context, *build.PolicyBuilder) {}),
		Entry("with only a headless Service", v1alpha1.ReasonNoServices, "headless", func(ctx context.Context, _ *build.PolicyBuilder) {
			create(ctx, build.Service(ns, "db").Headless().Obj())
		}),
		Entry("for endpoints with no node or zone", v1alpha1.ReasonEndpointsUnplaced, "give each a nodeName", func(ctx context.Context, _ *build.PolicyBuilder) {
			cart(ctx, on(a1, 1), build.Endpoint("192.0.2.1"))
		}),
		Entry("in Native mode with no value to set", v1alpha1.ReasonNotSteered, "Use mode Mirror", func(ctx context.Context, b *build.PolicyBuilder) {
			podsOn(ctx, build.Service(ns, "cart"), "a1", "b1")
			b.Mode(v1alpha1.ModeNative).Keys(build.Rack, build.Any)
		}),
		Entry("in Native mode under Auto", v1alpha1.ReasonNotSteered, "Auto overrides it", func(ctx context.Context, b *build.PolicyBuilder) {
			podsOn(ctx, build.Service(ns, "cart").Annotation(corev1.AnnotationTopologyMode, "Auto"), "a1", "b1")
			b.Mode(v1alpha1.ModeInPlace)
		}),
		Entry("for racks that InPlace cannot steer", v1alpha1.ReasonTreatedAsNative, "use Mirror", func(ctx context.Context, b *build.PolicyBuilder) {
			podsOn(ctx, build.Service(ns, "cart").InternalTrafficLocal(), "a1", "b1")
			b.Mode(v1alpha1.ModeInPlace).Keys(rackList...)
		}),
		Entry("where the limit does not apply", v1alpha1.ReasonSpilloverAdjusted, "toporoute.io/mode: Mirror", func(ctx context.Context, b *build.PolicyBuilder) {
			podsOn(ctx, build.Service(ns, "cart").TrafficDistribution("PreferClose").Annotation(v1alpha1.AnnotationMode, "Native"), "a1", "b1")
			b.MaxOverload(20)
		}),
		Entry("for named callers that are not found", v1alpha1.ReasonDemandFallback, "match running callers", func(ctx context.Context, b *build.PolicyBuilder) {
			even(ctx)
			b.Spillover(spilling(20, new(byClients(ownApp("nobody")))))
		}),
		Entry("for a limit that cannot be met", v1alpha1.ReasonOverloadLimitUnmet, "raise maxOverloadPercent or upTo", func(ctx context.Context, b *build.PolicyBuilder) {
			cart(ctx, on(a1, 1), on(b1, 2), on(b2, 3), on(c1, 4), on(c1, 5))
			b.Spillover(v1alpha1.Spillover{MaxOverloadPercent: new(int32(10)), UpTo: build.Zone}).DemandBy(v1alpha1.DemandByNodes)
		}),
	)

	It("is false for a narrower policy that came second, until it has a priority", func(ctx context.Context) {
		create(ctx, build.Service(ns, "cart").NoSelector().Label("tier", "web").Obj())
		wide, narrow := govern(ctx, build.Policy(ns, "all").SelectAll()), build.Policy(ns, "web").Select("tier", "web").Obj()
		time.Sleep(time.Until(wide.CreationTimestamp.Add(time.Second))) // Ages are whole seconds.
		expectIneffective(ctx, narrow, v1alpha1.ReasonConflict, "give policy web a priority above 0")
		Eventually(listed(ctx, wide)).Should(ConsistOf(problem("cart", v1alpha1.ReasonTie, "policy all beats policy web only because")))
		change(ctx, narrow, func() { narrow.Spec.Priority = 1 })
		awaitCondition(ctx, narrow, v1alpha1.ConditionEffective, metav1.ConditionTrue)
		Expect(listed(ctx, narrow)()).To(ConsistOf(HaveField("Reason", BeEmpty())))
	})

	It("is false for a pod that is measured over the limit", func(ctx context.Context) {
		even(ctx)
		p := nearby().Spillover(spilling(20, &v1alpha1.Demand{By: v1alpha1.DemandByMeasured})).Obj()
		profile := profileOf("[{zone: a, weight: 3}, {zone: b, weight: 2}, {zone: c, weight: 1}]")
		profile.Annotations, profile.Status.OverloadPercent = map[string]string{v1alpha1.AnnotationMeasuredSpec: demand.SpecHash(profile)}, new(int32(80))
		withoutManager(ctx, func() { // The leader would delete its profile of a Service that is not measured.
			create(ctx, profile)
			verdict, _ := planned(ctx, p)
			Expect(verdict.Reason).To(Equal(v1alpha1.ReasonOverloadMeasured))
			create(ctx, p)
		})
		DeferCleanup(remove, p)
		Expect(awaitCondition(ctx, p, v1alpha1.ConditionEffective, metav1.ConditionFalse, v1alpha1.ReasonOverloadMeasured).Message).To(ContainSubstring("reopen their connections"))
	})

	It("is false for default/kubernetes, whose traffic is not said to cross zones", func(ctx context.Context) {
		slice := build.Slice("default", "kubernetes", "kubernetes").Endpoints(build.Endpoint("192.0.2.1")).Obj() // As the API server writes it.
		create(ctx, slice)
		DeferCleanup(remove, slice)
		expectIneffective(ctx, build.Policy("default", "all").SelectAll().Obj(), v1alpha1.ReasonNoServices, "No Service matches")
		expectIneffective(ctx, build.Policy("default", "api").Services("kubernetes").Obj(), v1alpha1.ReasonEndpointsUnplaced, "it is not known where 1 of 1")
		Expect(cluster.Output(c.Command(ctx, suite.Must(cluster.PluginBinary(ctx)), "plan", "-A"))).To(MatchRegexp(`default +kubernetes +1 +not known .*\n\n`), "and it comes last")
	})

	It("is unknown while the first samples are awaited, with safe routes meanwhile", func(ctx context.Context) {
		evenCart(ctx)
		p := nearby().MaxOverload(callersLimit).Obj()
		create(ctx, p)
		DeferCleanup(remove, p)
		awaitCondition(ctx, p, v1alpha1.ConditionEffective, metav1.ConditionUnknown, v1alpha1.ReasonAwaitingSamples)
		awaitCondition(ctx, p, v1alpha1.ConditionReady, metav1.ConditionTrue)
		expectSafeRoutes(ctx, v1alpha1.ModeMirror)
		Expect(warningEvents(ctx, p)()).To(BeEmpty())
	})

	DescribeTable("is true for a cluster policy with spillover over a one-pod database and an ingress", func(ctx context.Context, local func(*corev1.ServiceSpec)) {
		needControllers()
		balanced := func(s *build.ServiceBuilder) *build.ServiceBuilder {
			return s.Type(corev1.ServiceTypeLoadBalancer).Spec(local)
		}
		suite.Must(scenario.Deploy(ctx, c, scenario.Spec{Namespace: ns, Name: "db", Nodes: []string{"a1"}}))
		suite.Must(scenario.Deploy(ctx, c, scenario.Spec{Namespace: ns, Name: "ingress", Nodes: []string{"a2", "b1"}, Service: balanced}))
		Eventually(endpoints(ctx, "db")).Should(HaveLen(1))
		Eventually(endpoints(ctx, "ingress")).Should(HaveLen(2))
		join(ctx, ns)
		p := fleet(v1alpha1.ModeInPlace).Spillover(v1alpha1.Spillover{}).ForNamespaces(build.Selector(fleetLabel, ns))
		verdict, _ := planned(ctx, p)
		createCluster(ctx, p)
		awaitCondition(ctx, p, v1alpha1.ConditionReady, metav1.ConditionTrue)
		Expect(c.Condition(ctx, p, v1alpha1.ConditionEffective)).To(And(HaveField("Status", metav1.ConditionTrue), HaveField("Message", verdict.Message)))
		Expect(p.Status).To(And(governs(2, 1), HaveField("Services", ConsistOf(problem("ingress", v1alpha1.ReasonTreatedAsNative, "Local")))))
	},
		Entry("with externalTrafficPolicy: Local", func(s *corev1.ServiceSpec) { s.ExternalTrafficPolicy = corev1.ServiceExternalTrafficPolicyLocal }),
		Entry("with internalTrafficPolicy: Local", func(s *corev1.ServiceSpec) { s.InternalTrafficPolicy = new(corev1.ServiceInternalTrafficPolicyLocal) }),
	)

	It("is true, with spill that was asked for, and follows a key that comes and goes on a node with no pod", func(ctx context.Context) {
		cart(ctx, on(a1, 1), on(b1, 2), on(b2, 3), on(b2, 4))
		const pool = "example.com/pool"
		Expect(c.LabelNode(ctx, c1.Name, pool, "x")).To(Succeed())
		p := nearby().Keys(pool, build.Zone, build.Any).MaxOverload(30).DemandBy(v1alpha1.DemandByNodes).Obj()
		verdict, exit := planned(ctx, p)
		Expect(verdict.Effective).To(Equal(metav1.ConditionTrue))
		Expect(exit).To(BeZero())
		spilled := metric(ctx, "toporoute_nodes_spilled")
		before := spilled()
		create(ctx, p)
		awaitCondition(ctx, p, v1alpha1.ConditionEffective, metav1.ConditionTrue)
		awaitCondition(ctx, p, v1alpha1.ConditionExact, metav1.ConditionFalse, v1alpha1.ReasonSpilled)
		Expect(spilled()-before).To(And(BeNumerically(">", 0), BeNumerically("==", p.Status.Services[0].WidenedNodes)), "ToporouteLocalityLost leaves these out")

		change(ctx, p, func() { p.Spec.Spillover = nil })
		awaitCondition(ctx, p, v1alpha1.ConditionExact, metav1.ConditionTrue)
		Expect(c.LabelNode(ctx, c1.Name, pool, "")).To(Succeed())
		awaitCondition(ctx, p, v1alpha1.ConditionEffective, metav1.ConditionFalse, v1alpha1.ReasonKeyNotFound)
	})
})

var _ = It("A trafficDistribution that the cluster refuses gets a reason, and fails no write", Label("admission"), func(ctx context.Context) {
	if c.Binaries.NodeHints() { // To the operator and to plan, an older worker means an API server that may be as old.
		Expect(c.SetKubelet(ctx, c1.Name, "v1.33.0")).To(Succeed())
		DeferCleanup(c.SetKubelet, c1.Name, "")
		Eventually(func() (*string, error) {
			admitted, _, err := dryRun(ctx, build.Service(ns, "probe").Annotation(v1alpha1.AnnotationTopologyKeys, zoneKeys))
			return admitted.Spec.TrafficDistribution, err
		}).Should(HaveValue(Equal("PreferClose")))
	}
	source, _ := cart(ctx, on(a1, 1), on(b1, 2))
	writes := managerWrites("services")
	expectIneffective(ctx, nearby().TrafficDistribution(v1alpha1.TrafficDistributionPreferSameNode).Obj(), v1alpha1.ReasonTrafficDistributionRefused, "Write trafficDistribution: ")
	change(ctx, source, func() { source.Labels = map[string]string{"still": "writable"} })
	Expect(writes()).To(HaveEach(HaveField("Code", Not(Equal(422)))))
})
