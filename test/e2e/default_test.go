package e2e

import (
	"context"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/network"
	"toporoute.io/toporoute/test/oracle"
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

const (
	defaultLimit = v1alpha1.DefaultMaxOverloadPercent
	// connectionsPerPod leaves 6% of noise in a sample of a pod's load, on a machine of any speed.
	connectionsPerPod = 300
)

// defaultDemandSpecs have no source of load at first, and then pods' CPU.
func defaultDemandSpecs() {
	It("stay under the limit from any one node with no source of load, and status names the remedies", func(ctx context.Context) {
		cart := startPods(ctx, "a1", "b1", "b2", "c1", "c1", "c1", "d1", "d1")
		app := expose(ctx, cart, cart.NewService(appName))
		spill(ctx, app, v1alpha1.ModeMirror, v1alpha1.Spillover{})
		hinted, target := hintedRoutes(ctx, app, build.PortName), network.ClusterIP(called(ctx, app))
		expectRoutes(ctx, target, hinted)
		for _, node := range env.Nodes() {
			alone := scenario.Demand{node.Name: 1}
			counted := newLoad(ctx, app, len(cart.Pods), suite.Must(alone.Send(ctx, env, target, 900)), alone, hinted)
			counted.expectAsRouted(Default)
			counted.expectWithin(Default, defaultLimit)
			Expect(hinted[node.Name]).To(And(HaveLen(6), ContainElements(wantedRoutes(ctx, cart, zone, anywhere)[node.Name])), "no more than it takes, and its own zone's first")
		}
		effective := suite.Must(scenario.AwaitCondition(ctx, env.Cluster, app.Policy, v1alpha1.ConditionEffective, metav1.ConditionFalse, v1alpha1.ReasonDemandFallback))
		Expect(effective.Message).To(And(ContainSubstring("install metrics-server"), ContainSubstring("--prometheus-url"), ContainSubstring("demand.clients")))
		Expect(storedStatus(ctx, app).DemandBasis).To(Equal(v1alpha1.BasisUnknown))
		Expect(hintedRoutes(ctx, app, build.PortName)).To(Equal(hinted))
	})

	It("stay under the limit from a new Service's first write, and when its one caller moves to a zone that sent nothing", func(ctx context.Context) {
		cart, mode := startPods(ctx, "a1", "a2", "b1", "b2", "c1", "d1"), v1alpha1.ModeMirror
		if kubernetes.NodeHints() {
			mode = v1alpha1.ModeInPlace // The first write is then not ours.
		}
		policy := build.Policy(cart.Namespace, appName).Services(appName).Mode(mode).Spillover(v1alpha1.Spillover{}).Obj()
		Expect(env.Create(ctx, policy)).To(Succeed())
		suite.Must(scenario.AwaitCondition(ctx, env.Cluster, policy, v1alpha1.ConditionReady, metav1.ConditionTrue))
		written := recordSlices(ctx, cart.Namespace)
		app := expose(ctx, cart, cart.NewService(appName))
		app.Policy = policy

		for _, caller := range []struct{ node, zone string }{{"a3", "a"}, {"c1", "c"}} {
			By("calling from zone " + caller.zone + " alone")
			callUnderLimit(ctx, app, written, scenario.Demand{caller.node: 1}, defaultLimit, nil, func(g Gomega, _ load) {
				g.Expect(storedStatus(ctx, app).DemandBasis).To(Equal(v1alpha1.BasisMeasured))
				g.Expect(storedProfile(ctx, app).Spec.Callers).To(ContainElement(And(HaveField("Zone", caller.zone), HaveField("Weight", BeNumerically(">", 85_000)))))
			})
		}
	})

	It("stay under the limit when a zone's pods fail fast, and status names the zone", func(ctx context.Context) {
		app, even := safelyRouted(ctx), scenario.Demand{"a1": 1, "b2": 1, "c1": 1}
		written := recordSlices(ctx, app.Namespace)
		callUnderLimit(ctx, app, written, even, limit, nil, func(g Gomega, counted load) { g.Expect(counted.locality).To(BeEquivalentTo(100)) })

		By("having zone b's pods use a fifth of the CPU for a call")
		since := 0
		callUnderLimit(ctx, app, written, even, limit, app.On("b1", "b2", "bare"), func(g Gomega, _ load) {
			status := storedStatus(ctx, app)
			if since++; status.Reason != v1alpha1.ReasonLoadUnexplained {
				since = 0
			}
			g.Expect(status.Message).To(And(ContainSubstring("zone b is odd"), ContainSubstring("kubectl toporoute drain topology.kubernetes.io/zone=b")))
			g.Expect(since).To(BeNumerically(">=", 4), "samples in a row for which that has stood")
		})
		Expect(env.Kubectl(ctx, "get", "trafficdrains", "--output=name")).To(BeEmpty())
	})
}

// storedProfile is empty if there is none.
func storedProfile(ctx context.Context, app *scenario.App) *v1alpha1.TrafficProfile {
	GinkgoHelper()
	profile := &v1alpha1.TrafficProfile{ObjectMeta: metav1.ObjectMeta{Namespace: app.Namespace, Name: app.Service.Name}}
	Expect(client.IgnoreNotFound(env.Refresh(ctx, profile))).To(Succeed())
	return profile
}

// sliceRecord is each version of a namespace's slices that has been written.
type sliceRecord struct {
	mu       sync.Mutex
	versions []*discoveryv1.EndpointSlice
}

func recordSlices(ctx context.Context, namespace string) *sliceRecord {
	GinkgoHelper()
	r := &sliceRecord{}
	Expect(env.WatchSlices(ctx, namespace, func(slice *discoveryv1.EndpointSlice) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.versions = append(r.versions, slice)
	})).To(Succeed())
	return r
}

// routesOf gives the routes under each version so far of a Service that has one slice.
func (r *sliceRecord) routesOf(service string, nodes map[string]*corev1.Node) (all []routes) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, slice := range r.versions {
		if slice.Labels[discoveryv1.LabelServiceName] == service {
			hinted := routes{}
			for name, node := range nodes {
				hinted[name] = oracle.Cluster{Endpoints: slice.Endpoints}.Route(node)
			}
			all = append(all, hinted)
		}
	}
	return all
}

// callUnderLimit makes connections and reports the CPU that they take, a sample at a time, until done accepts one.
// Every sample must be under a limit but for chance, and so must their sum. Every slice ever written must hold it exactly.
func callUnderLimit(ctx context.Context, app *scenario.App, written *sliceRecord, demand scenario.Demand, percent float64, failing []*corev1.Pod, done func(Gomega, load)) {
	GinkgoHelper()
	Expect(env.InstallPodMetrics(ctx)).To(Succeed())
	service, pods, sum, samples := called(ctx, app), len(app.Pods), scenario.Flows{}, 0
	target := network.ClusterIP(service)
	for name := range demand { // A proxy drops the connections to a Service that it has no rule for yet.
		Eventually(env.Node(name).Probe).WithArguments(ctx, target, 1).ShouldNot(BeEmpty())
	}
	judge := func(flows scenario.Flows) load {
		counted := newLoad(ctx, app, pods, flows, demand, hintedRoutes(ctx, app, build.PortName))
		counted.expectWithin(Default, percent)
		return counted
	}
	Eventually(func(g Gomega) {
		start := time.Now()
		flows := suite.Must(demand.Send(ctx, env, target, connectionsPerPod*pods))
		Expect(app.ReportCPU(ctx, flows, start, failing...)).To(Succeed())
		for flow, connections := range flows {
			sum[flow] += connections
		}
		samples++
		counted, profile := judge(flows), storedProfile(ctx, app)
		GinkgoWriter.Printf("  sample %d: overload %.0f%%, locality %.0f%%; profile %v, trial %q, unexplained %q\n",
			samples, counted.overload, counted.locality, profile.Spec.Callers, profile.Status.TrialZone, profile.Status.Unexplained)
		done(g, counted)
	}).WithTimeout(scenario.Timeout).WithPolling(time.Millisecond).Should(Succeed())
	judge(sum).print("all samples", storedStatus(ctx, app))

	versions := written.routesOf(service.Name, storedNodes(ctx))
	Expect(versions).NotTo(BeEmpty())
	for i, hinted := range versions {
		Expect(demand.Spread(hinted, 1).OverloadPercent(pods)).To(BeNumerically("<=", percent+1e-6), "under write %d of %d", i+1, len(versions))
	}
}
