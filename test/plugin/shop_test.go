package plugin

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/internal/plugin/manifest"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/suite"
)

// shop is testdata/cluster.yaml on a real control plane. Its specs follow an installation from before it is made until it is gone.
type shop struct {
	*cluster.Cluster
	manager *cluster.Manager
}

var _ = Describe("Through the life of an installation", Ordered, func() {
	s := &shop{}

	BeforeAll(func(ctx context.Context) {
		s.Cluster = suite.StartCluster(ctx, cluster.Options{})
		objects := suite.Must(manifest.Loader{}.Load(ctx, suite.Must(manifest.Read([]string{"testdata/cluster.yaml"}, false, nil))))
		Expect(s.Create(ctx, build.Namespace("shop"))).To(Succeed())
		for _, node := range objects.Nodes {
			stored := build.Node(node.Name).Obj()
			stored.Labels, stored.Status.NodeInfo.KubeletVersion = node.Labels, "v1.34.3"
			Expect(s.Create(ctx, stored)).To(Succeed())
		}
		for i, slice := range objects.Slices {
			for _, e := range slice.Endpoints {
				Expect(s.Create(ctx, build.Pod("shop", e.TargetRef.Name).App(objects.Services[i].Name).On(*e.NodeName).IPs(e.Addresses[0]).Obj())).To(Succeed())
			}
			Expect(s.Create(ctx, objects.Services[i])).To(Succeed())
			Eventually(s.endpoints).WithArguments(ctx, objects.Services[i].Name).Should(HaveLen(len(slice.Endpoints)))
		}
	})

	Context("before the manager first runs", s.beforeSpecs)
	Context("the manual", s.manualSpecs)
	Context("while the manager runs", func() {
		s.runningSpecs()
		s.earlyReleaseSpecs()
		s.migrateSpecs()
	})
	Context("once the manager is dead", s.deadSpecs)
	Context("release", s.releaseSpecs)
	Context("afterwards", s.afterSpecs)
})

func (s *shop) admin() user { return admin(s.Cluster) }

func (s *shop) kubectl(ctx context.Context, args ...string) string {
	GinkgoHelper()
	return suite.Must(s.Kubectl(ctx, append([]string{"-n", "shop"}, args...)...))
}

func (s *shop) endpoints(ctx context.Context, service string) ([]discoveryv1.Endpoint, error) {
	return s.Endpoints(ctx, "shop", service, corev1.IPv4Protocol)
}
