package e2e

import (
	"cmp"
	"context"
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/network"
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

const (
	// The query's range is two intervals, the most that the manager allows for. At the callers' full rate that is
	// about 440 connections for each pod, so a sample has 5% of noise.
	measureInterval = 500 * time.Millisecond
	query           = "sum by (namespace, pod) (rate(accepted_total[1s])) or sum by (namespace, service, node) (rate(opened_total[1s]))"
	// margin is how far over the limit the manager lets the routes be before it plans again.
	margin = 5
	// A steady stretch has at least this many samples and connections. The latter give each of nine pods 1,800,
	// for a samplingError of 13 points, where routes by zone alone are 55 points past the limit and its margin.
	steadySamples, steadyConnections = 8, 16200
	// safeLocality is the percentage of calls that stay in their zone while each has eight of nine pods.
	safeLocality = 37.5
	// mostWrites bounds the writes of slices for one move of the demand: back to safe routes, and then a few steps as the estimate grows surer.
	mostWrites = 5
)

// The shares of zones a, b and c are 60/20/20, and then 20/20/60. A zone's nodes do not send alike.
var (
	mostlyFromA = scenario.Demand{"a1": 2, "a2": 1, "b1": 1, "c1": 1}
	mostlyFromC = scenario.Demand{"a1": 1, "b2": 1, "c1": 1, "d1": 2}
)

// demandSpecs have callers on a few nodes, where the guess that every node sends the same is wrong.
func demandSpecs() {
	BeforeAll(func(ctx context.Context) {
		relabel(ctx, build.Node("bare").Zone("b"))
		relabel(ctx, build.Node("d1").Zone("c"))
		DeferCleanup(restoreLabels)
	})

	It("stay under the limit once the callers' pods, in another namespace, are named", func(ctx context.Context) {
		const limit = 30
		cart, demand := startPods(ctx, "a1", "a2", "b1", "b2", "c1", "d1"), scenario.Demand{"a1": 2, "a3": 1}
		frontend := suite.Must(scenario.NewWorkload(ctx, env.Cluster, "", "frontend"))
		Expect(frontend.StartOn(ctx, "a1", "a1", "a3")).To(Succeed())
		app, spillover := expose(ctx, cart, cart.NewService(appName)), guessed(limit)

		spill(ctx, app, v1alpha1.ModeMirror, spillover)
		misled, status := countLoad(ctx, app, demand, 3000), storedStatus(ctx, app)
		misled.print("guessed", status)
		Expect(status.DemandBasis).To(Equal(v1alpha1.BasisGuessed))
		Expect(status.WorstCaseOverloadPercent).To(HaveValue(BeEquivalentTo(200)))
		Expect(misled.overload).To(BeNumerically("~", 200, misled.overloadError()))

		Expect(env.LabelNamespace(ctx, frontend.Namespace, v1alpha1.LabelCountCallers, "true")).To(Succeed())
		spillover.Demand = &v1alpha1.Demand{By: v1alpha1.DemandByClients, Clients: []v1alpha1.Client{{
			PodSelector:       *build.Selector(build.AppLabel, frontend.Name),
			NamespaceSelector: build.Selector(corev1.LabelMetadataName, frontend.Namespace),
		}}}
		spill(ctx, app, v1alpha1.ModeMirror, spillover)
		Eventually(storedStatus).WithArguments(ctx, app).Should(HaveField("DemandBasis", v1alpha1.BasisClients))
		named, status := countLoad(ctx, app, demand, 9000), storedStatus(ctx, app)
		named.print("named", status)
		Expect(status.ClientPods).To(BeEquivalentTo(3))
		named.expectWithin(Default, limit)
		named.expectReported(Default, status, 0, 0)
	})

	Context("and the default demand", func() {
		BeforeAll(func(ctx context.Context) {
			replaceManager(ctx, "--measure-interval="+measureInterval.String())
			DeferCleanup(func(ctx context.Context) { replaceManager(ctx) })
		})
		defaultDemandSpecs()
		Context("and Prometheus", prometheusSpecs)
	})
	It("cross zones as little as the report predicts, once its policies are applied", reportSpec)
}

func prometheusSpecs() {
	var exporter *cluster.Exporter
	BeforeAll(func(ctx context.Context) {
		prometheus := suite.StartPrometheus(ctx)
		exporter = prometheus.Exporter
		replaceManager(ctx, "--measure-interval="+measureInterval.String(), "--prometheus-url="+prometheus.URL, "--prometheus-query="+query)
	})

	It("grow more local by the load on pods, hold still, and follow the callers", func(ctx context.Context) {
		app := safelyRouted(ctx)
		series := map[string]string{}
		for _, pod := range app.Pods {
			series[pod.Status.PodIP] = cluster.Series("accepted_total", "namespace="+pod.Namespace, "pod="+pod.Name)
			exporter.Add(series[pod.Status.PodIP], 0)
		}
		target := network.ClusterIP(called(ctx, app))
		export := func(flow scenario.Flow, connections float64) { exporter.Add(series[flow.Pod], connections) }

		traffic := startCallers(ctx, target, mostlyFromA, export)
		expectSteady(ctx, app, traffic, v1alpha1.SourcePrometheusPods)

		By("moving the callers to zone c")
		Expect(mostlyFromC.Spread(hintedRoutes(ctx, app, build.PortName), 1).OverloadPercent(len(app.Pods))).To(BeNumerically(">", limit+margin))
		traffic.stop()
		expectSteady(ctx, app, startCallers(ctx, target, mostlyFromC, export), v1alpha1.SourcePrometheusPods)
	})

	It("grow more local by the rates that are seen at the callers", func(ctx context.Context) {
		app := safelyRouted(ctx)
		traffic := startCallers(ctx, network.ClusterIP(called(ctx, app)), mostlyFromA, func(flow scenario.Flow, connections float64) {
			exporter.Add(cluster.Series("opened_total", "namespace="+app.Namespace, "service="+app.MirrorName, "node="+flow.Node), connections)
		})
		expectSteady(ctx, app, traffic, v1alpha1.SourcePrometheusCallers)
	})
}

func replaceManager(ctx context.Context, flags ...string) {
	GinkgoHelper()
	manager.Kill()
	manager = suite.Must(env.StartManager(ctx, cluster.ManagerOptions{Flags: flags}))
}

// safelyRouted makes a Service with three pods in each zone, a limit and no demand, and waits until the proxies follow its first hints.
func safelyRouted(ctx context.Context) *scenario.App {
	GinkgoHelper()
	cart := startPods(ctx, "a1", "a2", "a3", "b1", "b2", "bare", "c1", "c1", "d1")
	app := expose(ctx, cart, cart.NewService(appName))
	spill(ctx, app, v1alpha1.ModeMirror, v1alpha1.Spillover{MaxOverloadPercent: new(int32(limit))})
	hinted := hintedRoutes(ctx, app, build.PortName)
	Expect(hinted).To(HaveEach(HaveLen(8)))
	expectRoutes(ctx, network.ClusterIP(called(ctx, app)), hinted)
	return app
}

// demandOf has each zone of a profile call from its first node, whose route all its nodes share.
func demandOf(profile *v1alpha1.TrafficProfile) scenario.Demand {
	demand := scenario.Demand{}
	for _, caller := range profile.Spec.Callers {
		demand[cmp.Or(caller.Node, caller.Zone+"1")] += int(caller.Weight)
	}
	return demand
}

// expectSteady waits for a stretch of traffic in which the manager takes samples and writes no slice and no profile,
// the counted load is under the limit and its margin, and the status agrees with the count.
func expectSteady(ctx context.Context, app *scenario.App, traffic *callers, source v1alpha1.MeasurementSource) {
	GinkgoHelper()
	written := recordSlices(ctx, app.Namespace)
	writes := func(recording *cluster.Recording) cluster.Requests {
		return suite.Must(recording.Requests()).By(cluster.ManagerUser).Writes().Succeeded().In(app.Namespace).On("endpointslices", "trafficprofiles")
	}
	samples := func() float64 {
		return suite.Must(manager.Metrics(ctx)).Sum("toporoute_measure_requests_total", "source=prometheus", "outcome=ok")
	}

	Eventually(func(g Gomega) {
		stretch, hinted, enough := env.Record(), hintedRoutes(ctx, app, build.PortName), samples()+steadySamples
		g.Expect(traffic.demand.Spread(hinted, 1).OverloadPercent(len(app.Pods))).To(BeNumerically("<=", limit+margin), "the routes' overload")
		g.Expect(traffic.take().SameWays(traffic.demand.Spread(hinted, 1))).To(BeTrue(), "the proxies should follow the hints")
		for deadline := time.Now().Add(scenario.Timeout); traffic.total() < steadyConnections || samples() < enough; time.Sleep(measureInterval / 2) {
			g.Expect(writes(stretch)).To(BeEmpty())
			Expect(time.Now()).To(BeTemporally("<", deadline), "the connections or the samples have stopped")
		}
		counted, status := newLoad(ctx, app, len(app.Pods), traffic.take(), traffic.demand, hinted), storedStatus(ctx, app)
		profile := storedProfile(ctx, app)
		g.Expect(writes(stretch)).To(BeEmpty())
		counted.print(fmt.Sprint("measured as ", profile.Spec.Callers), status)

		counted.expectAsRouted(g)
		counted.expectWithin(g, limit+margin)
		g.Expect(counted.locality).To(BeNumerically(">", safeLocality+10))
		g.Expect(status.DemandBasis).To(Equal(v1alpha1.BasisMeasured))
		g.Expect(status.Reason).To(Equal(v1alpha1.ReasonSpilled), status.Message)
		g.Expect(profile.Status.Source).To(Equal(source))
		g.Expect(status.WorstOverloadPercent).To(HaveValue(BeNumerically("~", demandOf(profile).Spread(hinted, 1).OverloadPercent(len(app.Pods)), 1)))
		if source == v1alpha1.SourcePrometheusCallers {
			counted.expectReported(g, status, 3, 3) // The last step may leave out 3% of the demand.
			return
		}
		// The profile stands until the estimate is a tenth of the demand away. On five pods of nine that is
		// 18 points of overload, and 4 of locality. The measured figure is rewritten when it is some 10 points off.
		counted.expectReported(g, status, 18, 4)
		g.Expect(status.MeasuredOverloadPercent).To(HaveValue(BeNumerically("~", counted.overload, 10+counted.overloadError())))
	}).WithTimeout(2 * scenario.Timeout).WithPolling(measureInterval / 2).Should(Succeed())

	versions := written.routesOf(app.MirrorName, storedNodes(ctx))
	for _, hinted := range versions {
		flows := traffic.demand.Spread(hinted, 1)
		GinkgoWriter.Printf("  zones a, b and c get %d, %d and %d pods: overload %.0f%%, locality %.0f%%\n", len(hinted["a1"]), len(hinted["b1"]), len(hinted["c1"]),
			flows.OverloadPercent(len(app.Pods)), flows.InZonePercent(suite.Must(env.StoredNodes(ctx)), app.Pods))
	}
	Expect(len(versions)).To(BeNumerically("<=", mostWrites), "the routes went to and fro")
}
