package cluster_test

import (
	"context"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/suite"
)

func TestHarness(t *testing.T) { suite.Run(t, "Harness") }

// Other suites assert that counts are zero, which proves nothing unless the harness can count.
var _ = Describe("The harness", Ordered, func() {
	var c *cluster.Cluster

	BeforeAll(func(ctx context.Context) { c = suite.StartCluster(ctx, cluster.Options{DualStack: true}) })

	It("records real writes, and leaves out dry runs and earlier requests", func(ctx context.Context) {
		namespace := suite.Namespace(ctx, c)
		Expect(c.Create(ctx, build.Service(namespace, "earlier").Obj())).To(Succeed())
		recording := c.Record()
		service := build.Service(namespace, "cart").Obj()
		Expect(c.Client.Create(ctx, service.DeepCopy(), client.DryRunAll)).To(Succeed())
		Expect(c.Create(ctx, service)).To(Succeed())
		Expect(c.Client.Delete(ctx, service, client.DryRunAll)).To(Succeed())
		Expect(c.Client.Delete(ctx, service)).To(Succeed())

		writes := func() (cluster.Requests, error) {
			requests, err := recording.Requests()
			return requests.By(cluster.AdminUser).Writes().On("services").In(namespace), err
		}
		Eventually(writes).Should(ConsistOf(HaveField("Verb", "create"), HaveField("Verb", "delete")))
		Expect(writes()).To(HaveLen(2))
	})

	It("sums the series of a metric that have the given labels", func(ctx context.Context) {
		metrics := suite.Must(cluster.Scrape(ctx, c.EtcdURL+"/metrics"))
		Expect(metrics.Sum("grpc_server_started_total", "grpc_service=etcdserverpb.KV", "grpc_method=Txn")).
			To(And(BeNumerically(">", 0), BeNumerically("<", metrics.Sum("grpc_server_started_total", "grpc_service=etcdserverpb.KV"))))
	})

	It("makes pods that the built-in controller lists as a kubelet's", func(ctx context.Context) {
		suite.SkipIf(suite.Controllers(c.Binaries))
		namespace := suite.Namespace(ctx, c)
		pod := build.Pod(namespace, "cart-1").App("cart").On("a1").Obj()
		Expect(c.Create(ctx, build.Node("a1").Obj(), build.Service(namespace, "cart").DualStack().Obj(), pod)).To(Succeed())
		slices := func() ([]discoveryv1.EndpointSlice, error) { return c.Slices(ctx, namespace, "cart") }
		listed := func(endpoint *build.EndpointBuilder) OmegaMatcher {
			return And(HaveLen(2), HaveEach(HaveField("Endpoints", ConsistOf(HaveField("Conditions", endpoint.Obj().Conditions)))))
		}
		Eventually(slices).Should(listed(build.Endpoint("")))

		Expect(c.SetPodReady(ctx, pod, false)).To(Succeed())
		Eventually(slices).Should(listed(build.Endpoint("").Ready(false)))

		Expect(c.SetPodReady(ctx, pod, true)).To(Succeed())
		Expect(c.TerminatePod(ctx, pod)).To(Succeed())
		Eventually(slices).Should(listed(build.Endpoint("").Terminating()))
		Expect(pod.Status.Conditions).To(ContainElement(And(
			HaveField("Type", corev1.PodReady), HaveField("LastTransitionTime.Time", Not(BeZero())))))
	})
})
