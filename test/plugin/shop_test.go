package plugin

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/internal/plugin/bundle"
	"toporoute.io/toporoute/internal/plugin/manifest"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

// shop is testdata/cluster.yaml on a real control plane. Its specs follow an installation from before it is made until it is gone.
type shop struct {
	*cluster.Cluster
	manager *cluster.Manager
	apps    map[string]*scenario.App
}

var _ = Describe("Through the life of an installation", Ordered, func() {
	s := &shop{apps: map[string]*scenario.App{}}

	BeforeAll(func(ctx context.Context) {
		s.Cluster = suite.StartCluster(ctx, cluster.Options{})
		objects := suite.Must(bundle.Load(ctx, manifest.Loader{}, suite.Must(manifest.Read([]string{"testdata/cluster.yaml"}, false, nil))))
		for _, node := range objects.Nodes {
			stored := build.Node(node.Name).Obj()
			stored.Labels, stored.Status.NodeInfo.KubeletVersion = node.Labels, "v1.34.3"
			Expect(s.Create(ctx, stored)).To(Succeed())
		}
		for i, service := range objects.Services {
			pods := suite.Must(scenario.NewWorkload(ctx, s.Cluster, "shop", service.Name))
			for _, e := range objects.Slices[i].Endpoints {
				Expect(pods.Start(ctx, pods.NewPod(*e.NodeName).Name(e.TargetRef.Name).IPs(e.Addresses[0]))).To(Succeed())
			}
			app := suite.Must(pods.Expose(ctx, pods.NewService(service.Name).Spec(func(spec *corev1.ServiceSpec) { *spec = service.Spec })))
			Expect(app.AwaitRouted(ctx)).To(Succeed())
			s.apps[service.Name] = app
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

// addPod returns once the Service's own slices list the pod.
func (s *shop) addPod(ctx context.Context, service, node, address string, ready bool) {
	GinkgoHelper()
	app := s.apps[service]
	Expect(app.Start(ctx, app.NewPod(node).IPs(address).Ready(ready))).To(Succeed())
	Expect(scenario.Await(ctx, app.CheckListed)).To(Succeed())
}
