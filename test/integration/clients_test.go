package integration_test

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/suite"
)

const (
	callersLimit = 30
	cartPods     = 6
	teamLabel    = "example.com/team"
)

// evenCart gives each zone three nodes and two of cart's pods, until the spec ends.
func evenCart(ctx context.Context) {
	GinkgoHelper()
	for _, extra := range []*corev1.Node{node("b3", "b", "r4"), node("c2", "c", "r5"), node("c3", "c", "r5")} {
		create(ctx, extra)
		DeferCleanup(remove, extra)
	}
	podsOn(ctx, build.Service(ns, "cart"), "a1", "a2", "b1", "b2", "c1", "c1")
}

// governFrom governs cart until the spec ends, so that no later spec finds Pods being watched.
func governFrom(ctx context.Context, mode v1alpha1.Mode, demand v1alpha1.Demand) *v1alpha1.TopologyRoutingPolicy {
	GinkgoHelper()
	policy := nearby().Mode(mode).Spillover(v1alpha1.Spillover{MaxOverloadPercent: new(int32(callersLimit)), Demand: &demand}).Obj()
	create(ctx, policy)
	DeferCleanup(remove, policy)
	awaitCondition(ctx, policy, v1alpha1.ConditionReady, metav1.ConditionTrue)
	return policy
}

func byClients(clients ...v1alpha1.Client) v1alpha1.Demand {
	return v1alpha1.Demand{By: v1alpha1.DemandByClients, Clients: clients}
}

func ownApp(app string) v1alpha1.Client {
	return v1alpha1.Client{PodSelector: *build.Selector(build.AppLabel, app)}
}

// teamApp selects an app's pods in the namespaces that setTeam has given to this spec.
func teamApp(app string) v1alpha1.Client {
	client := ownApp(app)
	client.NamespaceSelector = build.Selector(teamLabel, ns)
	return client
}

func setTeam(ctx context.Context, name, team string) {
	GinkgoHelper()
	namespace := build.Namespace(name)
	change(ctx, namespace, func() { namespace.Labels[teamLabel], namespace.Labels[v1alpha1.LabelCountCallers] = team, "true" })
}

func teamNamespace(ctx context.Context) string {
	GinkgoHelper()
	name := suite.Namespace(ctx, c)
	setTeam(ctx, name, ns)
	return name
}

// startCallers starts a pod with no Service on each of nodes.
func startCallers(ctx context.Context, namespace, app string, nodes ...*corev1.Node) (pods []*corev1.Pod) {
	GinkgoHelper()
	for _, at := range nodes {
		pod := build.Pod(namespace, "").App(app).On(at.Name).Obj()
		pod.GenerateName = "caller-"
		create(ctx, pod)
		pods = append(pods, pod)
	}
	return pods
}

func calledIn(mode v1alpha1.Mode) string {
	if mode == v1alpha1.ModeInPlace {
		return "cart"
	}
	return "cart-topology"
}

// trueOverload polls the busiest of evenCart's endpoints, in percent over an even share, if each of from sends the same.
func trueOverload(ctx context.Context, mode v1alpha1.Mode, from ...*corev1.Node) func() float64 {
	return func() float64 {
		GinkgoHelper()
		load := map[string]float64{}
		for _, at := range from {
			addresses := route(ctx, calledIn(mode), at)()
			Expect(addresses).NotTo(BeEmpty())
			for _, address := range addresses {
				load[address] += float64(cartPods) / float64(len(from)*len(addresses))
			}
		}
		return 100 * (slices.Max(slices.Collect(maps.Values(load))) - 1)
	}
}

func withinLimit() OmegaMatcher { return BeNumerically("<=", callersLimit+1e-6) }

func counting(pods int) OmegaMatcher {
	return ConsistOf(And(HaveField("DemandBasis", v1alpha1.BasisClients), HaveField("ClientPods", BeEquivalentTo(pods))))
}

// unknown matches the status of a Service with safe routes.
func unknown(reason v1alpha1.Reason, cause string) OmegaMatcher {
	return And(HaveField("DemandBasis", v1alpha1.BasisUnknown), problem("cart", reason, cause))
}

func fallenBackFor(cause string) OmegaMatcher {
	return ConsistOf(unknown(v1alpha1.ReasonDemandFallback, cause))
}

// expectSafeRoutes waits until no node can put one of evenCart's pods over the limit, even if it makes every call.
func expectSafeRoutes(ctx context.Context, mode v1alpha1.Mode) {
	GinkgoHelper()
	for _, only := range suite.Must(c.StoredNodes(ctx)) {
		Eventually(trueOverload(ctx, mode, only)).Should(withinLimit(), "if only %s calls", only.Name)
	}
}

var _ = Describe("Callers by selector", func() {
	BeforeEach(needNodeHints)
	BeforeEach(evenCart)

	for _, mode := range []v1alpha1.Mode{v1alpha1.ModeMirror, v1alpha1.ModeInPlace} {
		It("are under the limit once named, and a guess beside a worst case until then, in "+string(mode)+" mode", func(ctx context.Context) {
			pods := startCallers(ctx, teamNamespace(ctx), "web", a1, a2, a3)
			overload := trueOverload(ctx, mode, a1, a2, a3)
			p := governFrom(ctx, mode, v1alpha1.Demand{By: v1alpha1.DemandByNodes})
			Eventually(listed(ctx, p)).Should(ConsistOf(And(
				HaveField("DemandBasis", v1alpha1.BasisGuessed), HaveField("ClientPods", BeZero()),
				HaveField("WorstOverloadPercent", HaveValue(BeZero())), HaveField("WorstCaseOverloadPercent", HaveValue(BeEquivalentTo(200))),
			)))
			Expect(overload()).To(BeNumerically("~", 200, 1e-6))

			change(ctx, p, func() { p.Spec.Spillover.Demand = new(byClients(teamApp("web"))) })
			Eventually(listed(ctx, p)).Should(counting(3))
			Eventually(overload).Should(withinLimit())
			Eventually(listed(ctx, p)).Should(balance(BeNumerically(">=", 33), BeNumerically("~", overload(), 1)))

			By("following them to another zone")
			startCallers(ctx, pods[0].Namespace, "web", b1, b2)
			Expect(c.SetPodReady(ctx, pods[0], false)).To(Succeed())
			Expect(c.TerminatePod(ctx, pods[1])).To(Succeed())
			change(ctx, pods[2], func() { pods[2].Labels[build.AppLabel] = "other" })
			Eventually(listed(ctx, p)).Should(counting(2))
			Eventually(trueOverload(ctx, mode, b1, b2)).Should(withinLimit())
		})
	}

	It("count by their weights, and only in the Service's namespace unless a selector says otherwise", func(ctx context.Context) {
		startCallers(ctx, ns, "web", a1, b1, c1)
		startCallers(ctx, ns, "gateway", a3)
		startCallers(ctx, teamNamespace(ctx), "web", b2, b2)
		p := governFrom(ctx, v1alpha1.ModeMirror, byClients(ownApp("web")))
		Eventually(listed(ctx, p)).Should(And(counting(3), balance(BeEquivalentTo(100), BeZero())))

		gateway := ownApp("gateway")
		gateway.Weight = new(int32(6))
		weighted := trueOverload(ctx, v1alpha1.ModeMirror, a1, b1, c1, a3, a3, a3, a3, a3, a3)
		Expect(weighted()).NotTo(withinLimit())
		change(ctx, p, func() { p.Spec.Spillover.Demand = new(byClients(ownApp("web"), gateway)) })
		Eventually(listed(ctx, p)).Should(counting(4))
		Eventually(weighted).Should(withinLimit())
		Eventually(listed(ctx, p)).Should(balance(BeNumerically("<", 100), BeNumerically("~", weighted(), 1)))
	})

	It("follow the namespaces' labels, and are never named in status or Events", func(ctx context.Context) {
		first, second := teamNamespace(ctx), suite.Namespace(ctx, c)
		startCallers(ctx, first, "web", a1)
		startCallers(ctx, second, "web", b1, b2)
		p := governFrom(ctx, v1alpha1.ModeMirror, byClients(teamApp("web"), teamApp("absent")))
		expect := func(status OmegaMatcher) {
			GinkgoHelper()
			Eventually(listed(ctx, p)).Should(status)
			Expect(c.Kubectl(ctx, "get", "trp,events", "--namespace", ns, "--output=yaml")).To(And(
				ContainSubstring("demand.clients"), Not(ContainSubstring("caller-")), Not(ContainSubstring(first)), Not(ContainSubstring(second))))
		}
		Eventually(warningEvents(ctx, p)).Should(ContainElement(ContainSubstring("demand.clients[1] selects no ready pod")))
		expect(fallenBackFor("demand.clients[1] selects no ready pod"))
		expectSafeRoutes(ctx, v1alpha1.ModeMirror)
		change(ctx, p, func() { p.Spec.Spillover.Demand = new(byClients(teamApp("web"))) })
		expect(counting(1))
		setTeam(ctx, second, ns)
		expect(counting(3))
		setTeam(ctx, first, "another")
		expect(counting(2))
		setTeam(ctx, second, "another")
		expect(fallenBackFor("demand.clients selects no ready pod"))
		expectSafeRoutes(ctx, v1alpha1.ModeMirror)
	})

	It("wake no Service when they change in a way that it cannot see", func(ctx context.Context) {
		edge, stranger := teamNamespace(ctx), suite.Namespace(ctx, c)
		pod := startCallers(ctx, edge, "web", a1)[0]
		p := governFrom(ctx, v1alpha1.ModeMirror, byClients(teamApp("web")))
		Eventually(listed(ctx, p)).Should(counting(1))
		syncs := metric(ctx, "controller_runtime_reconcile_total", "controller=service")
		var before float64
		Eventually(func() bool { last := before; before = syncs(); return last == before }).MustPassRepeatedly(10).Should(BeTrue())

		change(ctx, pod, func() { pod.Annotations = map[string]string{"note": "new"} })
		change(ctx, pod, func() { pod.Labels["version"] = "2" })
		startCallers(ctx, edge, "other", b1)
		startCallers(ctx, stranger, "web", b1)
		setTeam(ctx, stranger, "another")
		Consistently(syncs).Should(Equal(before))
	})

	It("are read before a restarted manager plans, so it writes nothing", func(ctx context.Context) {
		startCallers(ctx, teamNamespace(ctx), "web", a1, a2, a3)
		p := governFrom(ctx, v1alpha1.ModeMirror, byClients(teamApp("web")))
		Eventually(listed(ctx, p)).Should(counting(3))
		Eventually(trueOverload(ctx, v1alpha1.ModeMirror, a1, a2, a3)).Should(withinLimit())
		expectQuietRestart(ctx)
	})

	It("make few slice writes as they roll out", func(ctx context.Context) {
		const callers = 60
		nodes := suite.Must(c.StoredNodes(ctx))
		zoneA, placed := []*corev1.Node{a1, a2, a3}, make([]*corev1.Node, callers)
		place := func(i, generation int) *corev1.Node { // Half are in zone a, and the rest anywhere.
			if i%2 == 0 {
				return zoneA[(i/2+generation)%len(zoneA)]
			}
			return nodes[(i/2*(1+3*generation)+generation)%len(nodes)]
		}
		for i := range placed {
			placed[i] = place(i, 0)
		}
		old := startCallers(ctx, ns, "web", placed...)
		p := governFrom(ctx, v1alpha1.ModeMirror, byClients(ownApp("web")))
		Eventually(listed(ctx, p)).Should(And(counting(callers), balance(BeNumerically("<", 100), withinLimit())))

		// Each step waits for a sync, so that it is not the debounce that saves the writes.
		writes, syncs := managerWrites("endpointslices"), metric(ctx, "controller_runtime_reconcile_total", "controller=service")
		for i, pod := range old {
			before := syncs()
			placed[i] = place(i, 1)
			startCallers(ctx, ns, "web", placed[i])
			Expect(c.DeletePod(ctx, pod)).To(Succeed())
			Eventually(syncs).WithPolling(20 * time.Millisecond).Should(BeNumerically(">", before))
		}
		Eventually(trueOverload(ctx, v1alpha1.ModeMirror, placed...)).Should(withinLimit())
		AddReportEntry("slice writes", fmt.Sprintf("%d for %d callers replaced", len(writes()), callers))
		Expect(len(writes())).To(BeNumerically("<=", callers/6))
	})
})

// expectQuietRestart restarts the manager, and expects no write in the spec's namespace.
func expectQuietRestart(ctx context.Context) {
	GinkgoHelper()
	var writes func() cluster.Requests
	withoutManager(ctx, func() { writes = managerWrites() })
	Eventually(metric(ctx, "toporoute_governed_services")).Should(BeNumerically(">", 0))
	Eventually(metric(ctx, "workqueue_depth", "controller=service")).Should(BeZero())
	Consistently(writes).Should(BeEmpty())
}

var _ = It("A cordoned zone leaves the guess, and keeps a route", func(ctx context.Context) {
	needNodeHints()
	cordon := func(ctx context.Context, verb string) { suite.Must(c.Kubectl(ctx, verb, c1.Name)) }
	cart(ctx, on(a1, 1), on(a2, 2), on(a3, 3), on(b1, 4), on(b2, 5), on(c1, 6))
	p := govern(ctx, nearby().MaxOverload(10).DemandBy(v1alpha1.DemandByNodes))
	Eventually(listed(ctx, p)).Should(balance(BeEquivalentTo(100), BeZero()))
	overload := trueOverload(ctx, v1alpha1.ModeMirror, a1, a2, a3, b1, b2)
	Expect(overload()).To(BeNumerically("~", 20, 1e-6))

	DeferCleanup(cordon, "uncordon")
	cordon(ctx, "cordon")
	Eventually(overload).Should(BeNumerically("<=", 10+1e-6))
	Eventually(listed(ctx, p)).Should(balance(BeNumerically("<", 100), BeNumerically("<=", 10)))
	Expect(route(ctx, "cart-topology", c1)()).NotTo(BeEmpty())
})

func profileOf(callers string) *v1alpha1.TrafficProfile {
	GinkgoHelper()
	profile := &v1alpha1.TrafficProfile{ObjectMeta: metav1.ObjectMeta{Namespace: ns, Name: "cart"}}
	Expect(yaml.UnmarshalStrict([]byte(callers), &profile.Spec.Callers)).To(Succeed())
	return profile
}

func profiled() OmegaMatcher { return ConsistOf(HaveField("DemandBasis", v1alpha1.BasisMeasured)) }

var _ = Describe("A user's profile", func() {
	BeforeEach(needNodeHints)
	BeforeEach(evenCart)
	measured, awaited := v1alpha1.Demand{By: v1alpha1.DemandByMeasured}, ConsistOf(unknown(v1alpha1.ReasonAwaitingSamples, "safe routes"))
	// own matches the status of a Service whose profile is as it was last read.
	own := func(profile *v1alpha1.TrafficProfile) OmegaMatcher {
		changed := profile.ManagedFields[0].Time.UTC().Format(time.RFC3339)
		return And(profiled(), ConsistOf(problem("cart", v1alpha1.ReasonOwnProfile, "your own TrafficProfile, last changed at "+changed)))
	}

	for _, mode := range []v1alpha1.Mode{v1alpha1.ModeMirror, v1alpha1.ModeInPlace} {
		It("is followed as it comes, changes and goes, and is never written, in "+string(mode)+" mode", func(ctx context.Context) {
			writes := managerWrites("trafficprofiles")
			p := governFrom(ctx, mode, measured)
			Eventually(listed(ctx, p)).Should(awaited)

			profile := profileOf("[{zone: a, weight: 5}]")
			create(ctx, profile)
			Eventually(listed(ctx, p)).Should(own(profile))
			for _, only := range []*corev1.Node{a1, a2, a3} {
				Eventually(trueOverload(ctx, mode, only)).Should(withinLimit(), "whichever of the zone's nodes calls")
			}
			if mode == v1alpha1.ModeMirror {
				expectQuietRestart(ctx)
			}

			time.Sleep(time.Until(profile.CreationTimestamp.Add(time.Second))) // Times are whole seconds.
			change(ctx, profile, func() { profile.Spec = profileOf("[{node: b1, weight: 2}, {node: c1, weight: 1}]").Spec })
			Eventually(listed(ctx, p)).Should(own(profile))
			Expect(route(ctx, calledIn(mode), c1)()).To(HaveLen(2), "a third of the calls fits on its zone's pods")
			Eventually(trueOverload(ctx, mode, b1, b1, c1)).Should(withinLimit())
			remove(ctx, profile)
			Eventually(listed(ctx, p)).Should(awaited)
			expectSafeRoutes(ctx, mode)
			Expect(writes()).To(BeEmpty())
		})
	}

	DescribeTable("gets a reason", func(ctx context.Context, callers string, basis v1alpha1.DemandBasis, message string) {
		create(ctx, profileOf(callers))
		p := governFrom(ctx, v1alpha1.ModeMirror, measured)
		Eventually(listed(ctx, p)).Should(ConsistOf(And(HaveField("DemandBasis", basis), problem("cart", v1alpha1.ReasonDemandFallback, message))))
		if basis == v1alpha1.BasisUnknown {
			expectSafeRoutes(ctx, v1alpha1.ModeMirror)
		}
	},
		Entry("with only an unknown zone and node", "[{zone: x, weight: 1}, {node: gone, weight: 1}]",
			v1alpha1.BasisUnknown, `only to what the cluster does not have (zone "x", node "gone")`),
		Entry("with an unknown zone beside known ones", "[{zone: a, weight: 1}, {zone: b, weight: 1}, {zone: c, weight: 1}, {zone: x, weight: 9}]",
			v1alpha1.BasisMeasured, `names what the cluster does not have (zone "x")`),
		Entry("with only zero weights", "[{zone: a, weight: 0}, {node: b1, weight: 0}]", v1alpha1.BasisUnknown, "no caller with a weight above zero"),
		Entry("with no callers", "[]", v1alpha1.BasisUnknown, "no caller with a weight above zero"),
	)
})
