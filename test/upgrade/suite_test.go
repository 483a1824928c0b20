// Package upgrade_test holds this checkout to what each release stored and offered. Every directory in testdata is one
// release, written by `make record-release`. The specs need neither git nor the released programs.
package upgrade_test

import (
	"context"
	"flag"
	"path/filepath"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/suite"
)

var record = flag.String("record", "", "Record the release whose source is in this directory, under the directory's name. "+
	"$"+cluster.ManagerEnv+" and $"+cluster.PluginEnv+" must name its programs.")

func TestUpgrade(t *testing.T) { suite.Run(t, "Upgrade") }

// release is a directory in testdata.
type release string

func (r release) path(elements ...string) string {
	return filepath.Join(string(r), filepath.Join(elements...))
}

// A release that is being recorded runs the same specs, so it must take over its own objects.
var _ = Describe("An upgrade from", func() {
	dirs := []string{filepath.Join("testdata", filepath.Base(*record))}
	if *record == "" {
		dirs = suite.Must(filepath.Glob("testdata/*"))
		Expect(dirs).NotTo(BeEmpty())
	}
	for _, dir := range dirs {
		Describe(filepath.Base(dir), func() {
			describeInterfaces(release(dir))
			describeTakeover(release(dir))
		})
	}
})

// source returns the source tree under test.
func source() string {
	if *record != "" {
		return *record
	}
	return suite.Must(cluster.Root())
}

// startCluster installs the manifests under test in a cluster whose built-in controllers do not run yet.
func startCluster(ctx context.Context) *cluster.Cluster {
	GinkgoHelper()
	c := suite.StartCluster(ctx, cluster.Options{
		DualStack: true, NoControllers: true,
		Controllers: []string{"-endpoint"}, ControllerFlags: []string{"--max-endpoints-per-slice=5"},
	})
	suite.Must(c.Kubectl(ctx, "apply", "--kustomize", filepath.Join(source(), "config", "overlays", "external")))
	Eventually(c.Kubectl).WithArguments(ctx, "get", "topologyroutingpolicies,clustertopologyroutingpolicies,trafficprofiles,trafficdrains").Should(BeEmpty())
	return c
}

func startControllers(ctx context.Context, c *cluster.Cluster) {
	GinkgoHelper()
	c.Options.NoControllers = false
	Expect(c.RestartControllers(ctx)).To(Succeed())
}

func startManager(ctx context.Context, c *cluster.Cluster, flags ...string) *cluster.Manager {
	GinkgoHelper()
	manager := suite.StartManager(ctx, c, cluster.ManagerOptions{LeaderElect: true, InsecureMetrics: true, Flags: flags})
	Eventually(c.WebhooksAnswer).WithArguments(ctx).Should(Succeed())
	return manager
}
