package faults_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/suite"
)

// load is some Services of one size, which select the same pods.
type load struct {
	mode             v1alpha1.Mode
	services, slices int
}

// BenchmarkInPlaceLimit measures what InPlace Services do to the built-in controller at its default settings:
// the longest that a sync holds one of its workers, and the longest delay of a pod change, in those Services and in another.
// First their pods change five times a second with the webhook healthy; then two change with it hung.
func BenchmarkInPlaceLimit(b *testing.B) {
	suite.Require(b, suite.Controllers, suite.NodeHints)
	loads, busy, binary := []load{{v1alpha1.ModeInPlace, 1, 2}}, 500*time.Millisecond, ""
	if !testing.Short() {
		busy, binary = 8*time.Second, buildWithoutLimit(b)
		loads = []load{{v1alpha1.ModeNative, 1, 20}, {v1alpha1.ModeNative, 5, 10}}
		for _, size := range []int{3, 5, 10, 20} {
			loads = append(loads, load{v1alpha1.ModeInPlace, 1, size})
		}
		loads = append(loads, load{v1alpha1.ModeInPlace, 5, 5}, load{v1alpha1.ModeInPlace, 5, 10})
	}
	g, ctx := NewWithT(b), b.Context()
	c, err := cluster.Start(ctx, cluster.Options{NoAudit: true, ControllerQPS: 20, Controllers: []string{"-endpoint"},
		ControllerFlags: []string{"--max-endpoints-per-slice=1", "--vmodule=endpointslice_controller=4"}})
	g.Expect(err).NotTo(HaveOccurred())
	b.Cleanup(func() { g.Expect(c.Stop()).To(Succeed()) })
	g.Expect(c.Install(ctx)).To(Succeed())
	manager, err := c.StartManager(ctx, cluster.ManagerOptions{Binary: binary})
	g.Expect(err).NotTo(HaveOccurred())
	for i := range 4 {
		g.Expect(c.Create(ctx, build.Node(fmt.Sprint("n", i)).Zone("z").Rack(fmt.Sprint("r", i/2)).Obj())).To(Succeed())
	}
	for _, l := range loads {
		b.Run(fmt.Sprintf("%s/%dx%d", l.mode, l.services, l.slices), func(b *testing.B) {
			r := newLoadTest(b, c, l)
			for b.Loop() {
				r.measureBusy(busy)
				r.measureHung(manager)
			}
			for unit, figure := range r.figures {
				b.ReportMetric(figure.Seconds(), unit)
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

// buildWithoutLimit builds a manager that steers Services of any size in place.
func buildWithoutLimit(b *testing.B) string {
	g, dir := NewWithT(b), b.TempDir()
	root, err := cluster.Root()
	g.Expect(err).NotTo(HaveOccurred())
	original, raised := filepath.Join(root, "internal", "policy", "decide.go"), filepath.Join(dir, "decide.go")
	limit := regexp.MustCompile(`MaxInPlaceSlices = \d+`)
	source, err := os.ReadFile(original)
	g.Expect(source, err).To(MatchRegexp(limit.String()))
	g.Expect(os.WriteFile(raised, limit.ReplaceAll(source, []byte("MaxInPlaceSlices = 1000")), 0o600)).To(Succeed())
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": {original: raised}})
	g.Expect(err).NotTo(HaveOccurred())
	overlayFile, binary := filepath.Join(dir, "overlay.json"), filepath.Join(dir, "toporoute")
	g.Expect(os.WriteFile(overlayFile, overlay, 0o600)).To(Succeed())
	g.Expect(cluster.Output(exec.CommandContext(b.Context(), "go", "-C", root, "build", "-buildvcs=false", "-overlay", overlayFile, "-o", binary, "."))).
		Error().NotTo(HaveOccurred())
	return binary
}
