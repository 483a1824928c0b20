// Package faults_test breaks things around a real manager while pods churn, and judges what is stored afterwards.
package faults_test

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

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
	APIServerFlags: []string{"--watch-cache-sizes=services#0,endpointslices.discovery.k8s.io#0"},
}

// world is a cluster and its nodes.
type world struct {
	*cluster.Cluster
	nodes []*corev1.Node
}

// The cluster that specs share, and three Services that are always in it. Each spec runs its own managers.
var (
	shared               *world
	cart, orders, search *app
)

var _ = BeforeSuite(func(ctx context.Context) {
	if GinkgoLabelFilter() == "soak" {
		return // It has a cluster of its own.
	}
	shared = &world{Cluster: suite.StartCluster(ctx, clusterOptions)}
	Expect(shared.Install(ctx)).To(Succeed())
	for i := range 240 {
		node := build.Node(fmt.Sprint("n", i)).Zone(fmt.Sprint("z", i/80)).Rack(fmt.Sprint("r", i/5)).Label(bigRack, fmt.Sprint("b", i/20)).Obj()
		Expect(shared.Create(ctx, node)).To(Succeed())
		shared.nodes = append(shared.nodes, node)
	}
	namespace := suite.Namespace(ctx, shared.Cluster)
	cart = shared.deploy(ctx, &app{namespace: namespace, name: "cart", mode: v1alpha1.ModeMirror})
	orders = shared.deploy(ctx, &app{namespace: namespace, name: "orders", mode: v1alpha1.ModeMirror})
	search = shared.deploy(ctx, &app{namespace: namespace, name: "search", mode: v1alpha1.ModeInPlace})
})

// restartControllers follows the making again of a busy Service. If the garbage collector deletes a slice just as
// the built-in controller writes it, that controller waits for the slice until it restarts, and the source stands still.
func (w *world) restartControllers(ctx context.Context) {
	GinkgoHelper()
	Expect(w.RestartControllers(ctx)).To(Succeed())
}

// compact has etcd forget all history before now.
func (w *world) compact(ctx context.Context) {
	GinkgoHelper()
	marker := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, GenerateName: "compacted-"}}
	Expect(w.Create(ctx, marker)).To(Succeed())
	body := fmt.Appendf(nil, `{"revision": %s, "physical": true}`, marker.ResourceVersion)
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, w.EtcdURL+"/v3/kv/compaction", bytes.NewReader(body))
	Expect(err).NotTo(HaveOccurred())
	response, err := http.DefaultClient.Do(request)
	Expect(err).NotTo(HaveOccurred())
	defer response.Body.Close()
	Expect(response).To(HaveHTTPStatus(http.StatusOK))
}

// figure prints a measurement, for docs/faults.md.
func figure(format string, args ...any) {
	AddReportEntry(fmt.Sprintf(format, args...), Offset(1))
}

func since(start time.Time) time.Duration { return time.Since(start).Round(10 * time.Millisecond) }
