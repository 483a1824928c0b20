package e2e

import (
	"context"
	"maps"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/network"
	"toporoute.io/toporoute/test/oracle"
	"toporoute.io/toporoute/test/scenario"
)

// routes maps a node's name to the sorted addresses that its connections should land on.
type routes map[string][]string

// wantedRoutes is the routing rule's answer for IPv4. On a cluster with no node hints, it is the zone plan.
func wantedRoutes(ctx context.Context, pods *scenario.Workload, keys ...string) routes {
	return wantedRoutesIn(ctx, pods, corev1.IPv4Protocol, env.Binaries.NodeHints(), keys)
}

func wantedRoutesIn(ctx context.Context, pods *scenario.Workload, family corev1.IPFamily, nodeHints bool, keys []string) routes {
	nodes := storedNodes(ctx)
	view := oracleView(nodes, pods, family)
	wanted := routes{}
	for _, client := range env.Nodes() {
		wanted[client.Name] = view.WantedWith(nodeHints, keys, nodes[client.Name])
	}
	return wanted
}

func oracleView(nodes map[string]*corev1.Node, pods *scenario.Workload, family corev1.IPFamily) oracle.Cluster {
	return oracle.Cluster{Nodes: slices.Collect(maps.Values(nodes)), Endpoints: build.EndpointsOf(family, pods.Pods...)}
}

// nativeRoutes is where Kubernetes alone sends connections, once a list with the zone key has defaulted trafficDistribution.
func nativeRoutes(ctx context.Context, pods *scenario.Workload) routes {
	if env.Binaries.ZoneDistribution() == "" {
		return wantedRoutes(ctx, pods, anywhere)
	}
	return wantedRoutes(ctx, pods, zone, anywhere)
}

// allow is a Validator that accepts only these routes.
func (r routes) allow(node *network.Node, pod string) bool { return slices.Contains(r[node.Name], pod) }

// expectRoutes waits until connections from each node of wanted land on all of its pods and on no other.
func expectRoutes(ctx context.Context, target network.Target, wanted routes) {
	GinkgoHelper()
	Expect(wanted).NotTo(BeEmpty())
	for name, pods := range wanted {
		Expect(scenario.AwaitLandings(ctx, env.Node(name), target, pods...)).To(Succeed())
	}
}

// stream is traffic from every node for the rest of the spec.
type stream struct{ *network.Stream }

func startStream(ctx context.Context, target network.Target, validate network.Validator) stream {
	s := stream{network.StartStream(ctx, target, validate, env.Nodes()...)}
	DeferCleanup(func() { s.Stop() })
	return s
}

// awaitMore waits for about 30 more connections from each node, which outlasts the time that a proxy batches changes for.
func (s stream) awaitMore() {
	GinkgoHelper()
	enough := s.Tally().Total + 30*len(env.Nodes())
	Eventually(s.Tally).Should(HaveField("Total", BeNumerically(">=", enough)))
}

// expectNoProblem ends the stream, and fails if any connection failed or landed wrongly.
func (s stream) expectNoProblem() {
	GinkgoHelper()
	s.awaitMore()
	tally := s.Stop()
	Expect(tally.Problems).To(BeEmpty(), "of %d connections, %d failed and %d landed wrongly", tally.Total, tally.Failed, tally.Wrong)
}
