package faults_test

import (
	"context"
	"net"
	"os"
	"path/filepath"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/suite"
)

// replica is a manager that reaches the API server through a proxy of its own.
type replica struct {
	*cluster.Manager
	*apiProxy
}

var (
	elected = cluster.ManagerOptions{LeaderElect: true}
	// brieflyElected is for specs that wait for a lease to expire.
	brieflyElected = cluster.ManagerOptions{LeaderElect: true, ShortLease: true}
)

func (c *testCluster) start(ctx context.Context, options cluster.ManagerOptions) *replica {
	GinkgoHelper()
	return c.startBehind(ctx, newProxy(ctx, c.Cluster), options)
}

func (c *testCluster) startBehind(ctx context.Context, p *apiProxy, options cluster.ManagerOptions) *replica {
	GinkgoHelper()
	options.Server, options.InsecureMetrics = "https://"+p.address, true
	if options.LeaderElect {
		DeferCleanup(func(ctx context.Context) error { // or the next spec would wait for it to expire
			return client.IgnoreNotFound(c.Client.Delete(ctx, cluster.ManagerLease()))
		})
	}
	return &replica{suite.StartManager(ctx, c.Cluster, options), p}
}

// startPair returns a leader and a standby.
func (c *testCluster) startPair(ctx context.Context) (first, second *replica) {
	GinkgoHelper()
	return c.startPairWith(ctx, elected)
}

func (c *testCluster) startPairWith(ctx context.Context, options cluster.ManagerOptions) (first, second *replica) {
	GinkgoHelper()
	first = c.start(ctx, options)
	Eventually(first.leads).WithContext(ctx).Should(BeTrue())
	return first, c.start(ctx, options)
}

func (r *replica) leads(ctx context.Context) bool {
	status, err := r.Metric(ctx, "leader_election_master_status")
	return err == nil && status == 1
}

// readinessProbe is the one that the manifests and the chart install.
func readinessProbe() *corev1.Probe {
	GinkgoHelper()
	var deployment appsv1.Deployment
	manifest := suite.Must(os.ReadFile(filepath.Join(suite.Must(cluster.Root()), "config", "manager", "deployment.yaml")))
	Expect(yaml.Unmarshal(manifest, &deployment)).To(Succeed())
	return deployment.Spec.Template.Spec.Containers[0].ReadinessProbe
}

// awaitUnready stands in for the kubelet, whose last probe has just passed. Once the readiness probe has failed,
// the replica gets no new webhook connection. It keeps those that are open, as it would behind a Service.
func (r *replica) awaitUnready(ctx context.Context) {
	GinkgoHelper()
	probe := readinessProbe()
	period := time.Tick(time.Duration(probe.PeriodSeconds) * time.Second)
	for range probe.FailureThreshold {
		<-period
		brief, cancel := context.WithTimeout(ctx, time.Duration(probe.TimeoutSeconds)*time.Second)
		Expect(r.Ready(brief)).NotTo(Succeed())
		cancel()
	}
	r.SetServing(false)
}

func (r *replica) metric(ctx context.Context, name string) float64 {
	GinkgoHelper()
	return suite.Must(r.Metric(ctx, name))
}

// forward passes the API server's webhook calls from address to backends, until it is closed or the spec ends.
func forward(ctx context.Context, address string, backends func() []string) *cluster.Forwarder {
	GinkgoHelper()
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	Expect(err).NotTo(HaveOccurred())
	forwarder := cluster.Forward(ctx, listener, backends)
	DeferCleanup(forwarder.Close)
	return forwarder
}
