// Package integration_test runs the real manager against a real API server. Sources are mostly written by the specs,
// so that each controls its input; specs that need the built-in controllers say so.
package integration_test

import (
	"context"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/suite"
)

func TestIntegration(t *testing.T) { suite.Run(t, "Integration") }

var (
	c       *cluster.Cluster
	manager *cluster.Manager
	// ns is the current spec's own namespace.
	ns string

	a1, a2, a3 = node("a1", "a", "r1"), node("a2", "a", "r1"), node("a3", "a", "r2")
	b1, b2     = node("b1", "b", "r3"), node("b2", "b", "r4")
	c1         = node("c1", "c", "r5")

	rackList = []string{build.Rack, build.Zone, build.Any}
)

func node(name, zone, rack string) *corev1.Node { return build.Node(name).Zone(zone).Rack(rack).Obj() }

var _ = BeforeSuite(func(ctx context.Context) {
	c = suite.StartCluster(ctx, cluster.Options{DualStack: true, ControllerFlags: []string{"--max-endpoints-per-slice=2"}})
	Expect(c.Install(ctx)).To(Succeed())
	Expect(c.Create(ctx, a1, a2, a3, b1, b2, c1)).To(Succeed())
	startManager(ctx)
})

var _ = BeforeEach(func(ctx context.Context) { ns = suite.Namespace(ctx, c) })

// startManager returns once the API server reaches the new manager's webhooks.
func startManager(ctx context.Context) {
	GinkgoHelper()
	manager = suite.Must(c.StartManager(ctx, cluster.ManagerOptions{InsecureMetrics: true}))
	Eventually(c.WebhooksAnswer).WithArguments(ctx).Should(Succeed())
}

// withoutManager runs do while no manager runs.
func withoutManager(ctx context.Context, do func()) {
	GinkgoHelper()
	manager.Kill()
	defer startManager(ctx)
	do()
}

func needControllers() {
	GinkgoHelper()
	suite.SkipIf(suite.Controllers(c.Binaries))
}

func needNodeHints() {
	GinkgoHelper()
	suite.SkipIf(suite.NodeHints(c.Binaries))
}
