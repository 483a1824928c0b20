package e2e

import (
	"context"
	"maps"
	"math"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/network"
	"toporoute.io/toporoute/test/oracle"
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

// load is what came of the same number of connections from every node.
type load struct {
	total, inZone int
	byPod         network.Landings
}

func (l load) worstOverloadPercent() float64 {
	return 100 * (float64(slices.Max(slices.Collect(maps.Values(l.byPod)))*len(l.byPod))/float64(l.total) - 1)
}

// samplingError is five standard deviations of a count with this mean, which chance exceeds less than once in a million.
func samplingError(mean float64) float64 { return 5 * math.Sqrt(mean) }

func spilloverSpecs() {
	modes := []TableEntry{Entry("in a mirror", v1alpha1.ModeMirror)}
	if kubernetes.NodeHints() {
		modes = append(modes, Entry("in place", v1alpha1.ModeInPlace))
	}

	DescribeTable("load a skewed cluster's pods as the status predicts", func(ctx context.Context, mode v1alpha1.Mode) {
		const limit, perNode = 20, 1500
		// Zone a has three of the eight nodes, and one of the six pods.
		cart := startPods(ctx, "a1", "b1", "b2", "b2", "c1", "d1")
		service := govern(ctx, cart, cart.NewService(appName), mode, zone, anywhere)
		target := network.ClusterIP(called(ctx, service))
		expectRoutes(ctx, target, wantedRoutes(ctx, cart, zone, anywhere))
		Expect(measure(ctx, cart, target, 100).worstOverloadPercent()).To(BeNumerically(">", 100))

		Expect(service.Govern(ctx, service.NewPolicy().Mode(mode).Keys(zone, anywhere).MaxOverload(limit))).To(Succeed())
		expectCondition(ctx, service, v1alpha1.ConditionReady, v1alpha1.ReasonSynced)
		expectCondition(ctx, service, v1alpha1.ConditionExact, v1alpha1.ReasonSpilled)
		hinted, predicted := routes{}, map[string]float64{}
		stored := oracle.Cluster{Endpoints: storedEndpoints(ctx, called(ctx, service))}
		for name, node := range storedNodes(ctx) {
			hinted[name] = stored.Route(node)
			for _, pod := range hinted[name] {
				predicted[pod] += perNode / float64(len(hinted[name]))
			}
		}
		expectRoutes(ctx, target, hinted)

		measured, status := measure(ctx, cart, target, perNode), service.Policy.Status.Services[0]
		locality := 100 * float64(measured.inZone) / float64(measured.total)
		AddReportEntry("load", ReportEntryVisibilityFailureOrVerbose, map[string]float64{
			"predicted worst overload": float64(*status.WorstOverloadPercent), "measured worst overload": measured.worstOverloadPercent(),
			"predicted locality": float64(*status.LocalityPercent), "measured locality": locality,
		})
		Expect(measured.byPod).To(HaveLen(len(cart.Pods)))
		for pod, count := range measured.byPod {
			Expect(count).To(BeNumerically("~", predicted[pod], samplingError(predicted[pod])), pod)
		}
		// The status rounds to a whole percent.
		even, total := float64(measured.total)/float64(len(cart.Pods)), float64(measured.total)
		Expect(*status.WorstOverloadPercent).To(BeNumerically("<=", limit))
		Expect(measured.worstOverloadPercent()).To(BeNumerically("~", *status.WorstOverloadPercent, 1+100*samplingError(even*1.2)/even))
		Expect(locality).To(BeNumerically("~", *status.LocalityPercent, 1+100*samplingError(total/4)/total))
	}, modes)
}

func measure(ctx context.Context, pods *scenario.Workload, target network.Target, perNode int) load {
	GinkgoHelper()
	nodes := storedNodes(ctx)
	view := oracleView(nodes, pods, corev1.IPv4Protocol)
	measured := load{byPod: network.Landings{}}
	for _, client := range env.Nodes() {
		inZone := view.Matching(zone, nodes[client.Name])
		for range perNode {
			pod := suite.Must(client.Call(ctx, target, network.CallTimeout))
			measured.total++
			measured.byPod[pod]++
			if slices.Contains(inZone, pod) {
				measured.inZone++
			}
		}
	}
	return measured
}
