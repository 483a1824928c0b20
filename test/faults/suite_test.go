// Package faults_test breaks things around a real manager while pods churn, and checks what is stored afterwards.
package faults_test

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/network"
	"toporoute.io/toporoute/test/suite"
)

func TestMain(m *testing.M) {
	network.Isolate(context.Background())
	m.Run()
}

// waiting labels the specs that mostly wait for a lease or a backoff.
const waiting = "waiting"

// TestFaults runs the waiting specs beside the rest, in a second process with its own cluster, unless specs were picked.
func TestFaults(t *testing.T) {
	suite.Require(t, suite.Controllers, suite.NodeHints)
	if config, _ := GinkgoConfiguration(); config.LabelFilter == "" && len(config.FocusStrings)+len(config.FocusFiles) == 0 {
		defer runAside(t, waiting)()
		NewWithT(t).Expect(flag.Set("ginkgo.label-filter", "!"+waiting)).To(Succeed())
	}
	suite.Run(t, "Faults")
}

func runAside(t *testing.T, label string) (wait func()) {
	g := NewWithT(t)
	g.Expect(cluster.ManagerBinary(t.Context())).Error().NotTo(HaveOccurred()) // or both would build it
	self, err := os.Executable()
	g.Expect(err).NotTo(HaveOccurred())
	args := slices.DeleteFunc(slices.Clone(os.Args[1:]), func(arg string) bool { return strings.HasPrefix(arg, "-test.") })
	cmd := exec.CommandContext(t.Context(), self, append([]string{"-ginkgo.label-filter=" + label, "-ginkgo.fail-on-empty"}, args...)...)
	var output bytes.Buffer
	cmd.Stdout, cmd.Stderr = &output, &output
	g.Expect(cmd.Start()).To(Succeed())
	return func() {
		if err := cmd.Wait(); err != nil {
			t.Errorf("the %s specs: %v", label, err)
		}
		t.Log(&output)
	}
}

// bigRack groups more nodes than one endpoint's hints can name.
const bigRack = "example.com/big-rack"

var (
	zoneList    = []string{build.Zone, build.Any}
	rackList    = []string{build.Rack, build.Zone, build.Any}
	hostList    = []string{build.Host, build.Rack, build.Zone, build.Any}
	bigRackList = []string{bigRack, build.Zone, build.Any}
)

var clusterOptions = cluster.Options{
	Controllers:     []string{"namespace"},
	ControllerFlags: []string{"--max-endpoints-per-slice=10"},
	// These watches are served by etcd. A watch cache has a history of its own, which would hide a compaction.
	// The price is that the built-in controller stalls more readily: see restartControllers.
	APIServerFlags: []string{"--watch-cache-sizes=services#0,endpointslices.discovery.k8s.io#0"},
}

// The cluster that specs share, and three Services that are always in it. Each spec runs its own managers.
var (
	shared               *testCluster
	cart, orders, search *app
)

var _ = BeforeSuite(func(ctx context.Context) {
	if label := GinkgoLabelFilter(); label == "soak" || label == "stall" {
		return // These have clusters of their own.
	}
	shared = startCluster(ctx, clusterOptions, 240)
	Expect(shared.Install(ctx)).To(Succeed())
	namespace := suite.Namespace(ctx, shared.Cluster)
	cart = shared.deploy(ctx, appSpec{namespace: namespace, name: "cart", mode: v1alpha1.ModeMirror})
	orders = shared.deploy(ctx, appSpec{namespace: namespace, name: "orders", mode: v1alpha1.ModeMirror})
	search = shared.deploy(ctx, appSpec{namespace: namespace, name: "search", mode: v1alpha1.ModeInPlace})
})

// figure prints a measurement, for docs/figures.md.
func figure(format string, args ...any) {
	AddReportEntry(fmt.Sprintf(format, args...), Offset(1))
}

func since(start time.Time) time.Duration { return time.Since(start).Round(10 * time.Millisecond) }
