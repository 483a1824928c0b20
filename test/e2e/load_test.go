package e2e

import (
	"context"
	"fmt"
	"math"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/network"
	"toporoute.io/toporoute/test/oracle"
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

// limit is the maxOverloadPercent of most specs.
const limit = 20

// samplingError is five standard deviations of a count with this mean, which chance exceeds less than once in a million.
func samplingError(mean float64) float64 { return 5 * math.Sqrt(mean) }

// steeringModes is an entry for each mode that writes hints on this version.
func steeringModes() []TableEntry {
	modes := []TableEntry{Entry("in a mirror", v1alpha1.ModeMirror)}
	if kubernetes.NodeHints() {
		modes = append(modes, Entry("in place", v1alpha1.ModeInPlace))
	}
	return modes
}

// evenDemand is one connection from each node in a round.
func evenDemand(nodes []*network.Node) scenario.Demand {
	demand := scenario.Demand{}
	for _, node := range nodes {
		demand[node.Name] = 1
	}
	return demand
}

// guessed is spillover for callers on every node.
func guessed(percent int32) v1alpha1.Spillover {
	return v1alpha1.Spillover{MaxOverloadPercent: &percent, Demand: &v1alpha1.Demand{By: v1alpha1.DemandByNodes}}
}

// spill gives a Service the list [zone, "*"] with spillover, and waits until that is written.
func spill(ctx context.Context, app *scenario.App, mode v1alpha1.Mode, spillover v1alpha1.Spillover) {
	GinkgoHelper()
	Expect(scenario.Await(ctx, app.CheckListed)).To(Succeed())
	Expect(app.Govern(ctx, app.NewPolicy().Mode(mode).Keys(zone, anywhere).Spillover(spillover))).To(Succeed())
	expectCondition(ctx, app, v1alpha1.ConditionReady, v1alpha1.ReasonSynced)
	Eventually(storedEndpoints).WithArguments(ctx, called(ctx, app)).Should(HaveLen(len(app.Pods)))
}

// storedStatus is what the policy says of the Service now.
func storedStatus(ctx context.Context, app *scenario.App) v1alpha1.ServiceStatus {
	GinkgoHelper()
	policy := &v1alpha1.TopologyRoutingPolicy{ObjectMeta: app.Policy.ObjectMeta}
	Expect(env.Refresh(ctx, policy)).To(Succeed())
	Expect(policy.Status.Services).To(HaveLen(1))
	return policy.Status.Services[0]
}

// hintedRoutes is the oracle's reading of the stored hints, for one port of the Service that clients call.
func hintedRoutes(ctx context.Context, app *scenario.App, port string) routes {
	GinkgoHelper()
	var stored oracle.Cluster
	for _, slice := range suite.Must(env.Slices(ctx, app.Namespace, called(ctx, app).Name)) {
		if slices.ContainsFunc(slice.Ports, func(p discoveryv1.EndpointPort) bool { return *p.Name == port }) {
			stored.Endpoints = append(stored.Endpoints, oracle.Endpoints(discoveryv1.AddressTypeIPv4, &slice)...)
		}
	}
	hinted, nodes := routes{}, storedNodes(ctx)
	for _, client := range env.Nodes() {
		hinted[client.Name] = stored.Route(nodes[client.Name])
	}
	return hinted
}

// load is what came of some real connections, beside what the routes give on average.
type load struct {
	counted, expected scenario.Flows
	pods              int
	// overload and locality are counted, in percent.
	overload, locality float64
}

func newLoad(ctx context.Context, app *scenario.App, pods int, counted scenario.Flows, demand scenario.Demand, hinted routes) load {
	GinkgoHelper()
	return load{
		counted: counted, expected: demand.Spread(hinted, counted.Total()), pods: pods,
		overload: counted.OverloadPercent(pods), locality: counted.InZonePercent(suite.Must(env.StoredNodes(ctx)), app.Pods),
	}
}

// countLoad waits until every proxy follows the stored hints, and then makes that many connections.
func countLoad(ctx context.Context, app *scenario.App, demand scenario.Demand, connections int) load {
	GinkgoHelper()
	return countPortLoad(ctx, app, build.PortName, len(app.Pods), demand, connections)
}

// countPortLoad is countLoad for a port that only so many pods serve.
func countPortLoad(ctx context.Context, app *scenario.App, port string, pods int, demand scenario.Demand, connections int) load {
	GinkgoHelper()
	target, hinted := network.ClusterIP(called(ctx, app)).Port(port), hintedRoutes(ctx, app, port)
	expectRoutes(ctx, target, hinted)
	l := newLoad(ctx, app, pods, suite.Must(demand.Send(ctx, env, target, connections)), demand, hinted)
	l.expectAsRouted(Default)
	return l
}

// expectAsRouted holds each pod's count to what the routes give it.
func (l load) expectAsRouted(g Gomega) {
	GinkgoHelper()
	counted, expected := l.counted.ByPod(), l.expected.ByPod()
	g.Expect(counted).To(HaveLen(len(expected)))
	for pod, mean := range expected {
		g.Expect(counted[pod]).To(BeNumerically("~", mean, samplingError(mean)), "connections to %s", pod)
	}
}

// expectWithin holds the busiest pod to a limit: what the routes give it exactly, and its count but for chance.
func (l load) expectWithin(g Gomega, percent float64) {
	GinkgoHelper()
	g.Expect(l.expected.OverloadPercent(l.pods)).To(BeNumerically("<=", percent+1e-6), "the overload that the routes give")
	g.Expect(l.overload).To(BeNumerically("<=", percent+l.overloadError()), "the counted overload")
}

// expectReported holds the status to the count, but for chance and some points of tolerance. It rounds to a whole percent.
func (l load) expectReported(g Gomega, status v1alpha1.ServiceStatus, overloadTolerance, localityTolerance float64) {
	GinkgoHelper()
	total := l.counted.Total()
	g.Expect(status.WorstOverloadPercent).To(HaveValue(BeNumerically("~", l.overload, 1+overloadTolerance+l.overloadError())), "worstOverloadPercent")
	g.Expect(status.LocalityPercent).To(HaveValue(BeNumerically("~", l.locality, 1+localityTolerance+100*samplingError(total/4)/total)), "localityPercent")
}

// overloadError is the busiest pod's samplingError, in points of overload.
func (l load) overloadError() float64 {
	even := l.counted.Total() / float64(l.pods)
	return 100 * samplingError(even*(1+l.expected.OverloadPercent(l.pods)/100)) / even
}

// print shows the figures with -v, or on a failure.
func (l load) print(what string, status v1alpha1.ServiceStatus) {
	figure := func(percent *int32) string {
		if percent == nil {
			return "unset"
		}
		return fmt.Sprint(*percent, "%")
	}
	GinkgoWriter.Printf("%s: of %.0f connections, overload %.1f%% (the routes give %.1f%%) and locality %.1f%%; "+
		"status %s: overload %s, measured %s, worst case %s, locality %s, reason %q\n",
		what, l.counted.Total(), l.overload, l.expected.OverloadPercent(l.pods), l.locality, status.DemandBasis,
		figure(status.WorstOverloadPercent), figure(status.MeasuredOverloadPercent), figure(status.WorstCaseOverloadPercent),
		figure(status.LocalityPercent), status.Reason)
}
