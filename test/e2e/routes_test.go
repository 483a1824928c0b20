package e2e

import (
	"context"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/test/network"
)

// connectionsPerPod makes it most unlikely that a probe misses a wanted pod, or one pod too many.
const connectionsPerPod = 20

// routes maps a node's name to the sorted addresses that its connections should land on.
type routes map[string][]string

// wanted is the routing rule's answer for IPv4. On a cluster with no node hints, it is the zone plan.
func (a *app) wanted(ctx context.Context, keys ...string) routes {
	return a.wantedIn(ctx, corev1.IPv4Protocol, bed.Binaries.NodeHints(), keys)
}

func (a *app) wantedIn(ctx context.Context, family corev1.IPFamily, nodeHints bool, keys []string) routes {
	nodes := storedNodes(ctx)
	truth := a.truth(nodes, family)
	wanted := routes{}
	for _, client := range bed.Nodes() {
		wanted[client.Name] = truth.WantedWith(nodeHints, keys, nodes[client.Name])
	}
	return wanted
}

// native is where Kubernetes alone sends connections, once a list with the zone key has defaulted trafficDistribution.
func (a *app) native(ctx context.Context) routes {
	if bed.Binaries.ZoneDistribution() == "" {
		return a.wanted(ctx, anywhere)
	}
	return a.wanted(ctx, zone, anywhere)
}

// allow is a Judge that accepts only these routes.
func (r routes) allow(node *network.Node, pod string) bool { return slices.Contains(r[node.Name], pod) }

// expectRoutes waits until connections from each node of wanted land on all of its pods and on no other.
func expectRoutes(ctx context.Context, target network.Target, wanted routes) {
	GinkgoHelper()
	Expect(wanted).NotTo(BeEmpty())
	for name, pods := range wanted {
		Expect(pods).NotTo(BeEmpty())
		Eventually(landsOn).WithArguments(ctx, bed.Node(name), target, len(pods)).Should(Equal(pods), "%s from %s", target, bed.Node(name))
	}
}

// landsOn returns the addresses that answer a node, where at most about that many pods are expected to.
func landsOn(ctx context.Context, node *network.Node, target network.Target, pods int) ([]string, error) {
	landings, err := node.Probe(ctx, target, connectionsPerPod*pods)
	return landings.Addresses(), err
}

// stream is traffic from every node for the rest of the spec.
type stream struct{ *network.Stream }

func startStream(ctx context.Context, target network.Target, judge network.Judge) stream {
	s := stream{network.StartStream(ctx, target, judge, bed.Nodes()...)}
	DeferCleanup(func() { s.Stop() })
	return s
}

// flow waits for about 30 more connections from each node, which outlasts the time that a proxy batches changes for.
func (s stream) flow() {
	GinkgoHelper()
	enough := s.Tally().Total + 30*len(bed.Nodes())
	Eventually(s.Tally).Should(HaveField("Total", BeNumerically(">=", enough)))
}

// expectFlawless ends the stream, and fails if any connection failed or landed wrongly.
func (s stream) expectFlawless() {
	GinkgoHelper()
	s.flow()
	tally := s.Stop()
	Expect(tally.Problems).To(BeEmpty(), "of %d connections, %d failed and %d landed wrongly", tally.Total, tally.Failed, tally.Wrong)
}
