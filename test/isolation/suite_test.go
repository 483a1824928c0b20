// Package isolation_test has one tenant do its worst, while another's pods are replaced under a stream of real connections.
package isolation_test

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/network"
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

func TestMain(m *testing.M) {
	_, _ = cluster.PluginBinary(context.Background()) // Nothing can be built once isolated.
	network.Isolate(context.Background())
	m.Run()
}

func TestIsolation(t *testing.T) { suite.Run(t, "Isolation", network.Available, suite.NodeHints) }

const (
	site = "example.com/site"
	// sites is how many there are. The nodes a1 and b1 are in main and spare, and have a kube-proxy.
	sites, nodeCount = 30, 50
	// drainTime is how long a bystander's pod answers after it is deleted. A mirror that stands still for longer loses calls.
	drainTime = 8 * time.Second
)

var (
	c       *network.Network
	manager *cluster.Manager
	a1, b1  *network.Node
	// ns is the careless tenant's namespace, which is new in each spec.
	ns string

	bystander *scenario.App
	stream    *network.Stream
)

var _ = BeforeSuite(func(ctx context.Context) {
	c = suite.StartNetwork(ctx, cluster.Options{
		Controllers: []string{"resourcequota", "-endpoint"}, APIServerFlags: []string{"--service-cluster-ip-range=10.96.0.0/24"},
	})
	a1 = suite.Must(c.AddNode(ctx, build.Node("a1").Zone("a").Label(site, "main").Obj(), network.NFTables))
	b1 = suite.Must(c.AddNode(ctx, build.Node("b1").Zone("b").Label(site, "spare").Obj(), network.NFTables))
	for i := 2; i < nodeCount; i++ {
		create(ctx, build.Node(fmt.Sprint("c", i)).Zone("c").Label(site, siteName(i%(sites-2))).Obj())
	}
	Expect(c.Install(ctx)).To(Succeed())
	manager = startManager(ctx)
	Expect(c.WaitForProxies(ctx)).To(Succeed())

	bystander = suite.Must(scenario.Deploy(ctx, c.Cluster, scenario.Spec{Nodes: []string{"a1"}, Mode: v1alpha1.ModeMirror}))
	called := network.ClusterIP(suite.Must(bystander.Called(ctx)))
	Expect(scenario.AwaitLandings(ctx, b1, called, scenario.Addresses(bystander.Pods...)...)).To(Succeed())
	lasting, stop := context.WithCancel(context.WithoutCancel(ctx))
	var rolling sync.WaitGroup
	rolling.Go(func() { roll(lasting) })
	stream = network.StartStream(lasting, called, nil, b1)
	DeferCleanup(func() {
		stop()
		rolling.Wait()
		tally := stream.Stop()
		AddReportEntry(fmt.Sprintf("%d of the bystander's %d connections failed", tally.Failed, tally.Total))
	})
})

// roll replaces one of the bystander's two pods twice a second.
func roll(ctx context.Context) {
	defer GinkgoRecover()
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		ctx, old := context.WithoutCancel(ctx), bystander.Pods[0]
		Expect(bystander.StartOn(ctx, "a1")).To(Succeed())
		if len(bystander.Pods) > 2 { // The built-in controller may see a deletion before the create that came first.
			Expect(bystander.Remove(ctx, old)).To(Succeed())
			time.AfterFunc(drainTime, func() { c.Silence(old.Status.PodIP) })
		}
	}, 500*time.Millisecond)
}

var _ = BeforeEach(func(ctx context.Context) {
	ns = suite.Namespace(ctx, c.Cluster)
	before := stream.Tally()
	DeferCleanup(func(ctx context.Context) {
		By("finding that the bystander's mirror still follows its pods, and lost no call")
		stale := suite.Must(c.Endpoints(ctx, bystander.Namespace, bystander.MirrorName, corev1.IPv4Protocol))
		Expect(c.Client.DeleteAllOf(ctx, &v1alpha1.TopologyRoutingPolicy{}, client.InNamespace(ns))).To(Succeed())
		Expect(c.Client.DeleteAllOf(ctx, &corev1.Service{}, client.InNamespace(ns))).To(Succeed())
		Eventually(c.Endpoints).WithArguments(ctx, bystander.Namespace, bystander.MirrorName, corev1.IPv4Protocol).ShouldNot(Equal(stale))
		Expect(stream.Tally()).To(And(HaveField("Failed", before.Failed), HaveField("Total", BeNumerically(">", before.Total))))
	})
})

func siteName(i int) string { return fmt.Sprintf("site-%02d", i) }

func startManager(ctx context.Context) *cluster.Manager {
	GinkgoHelper()
	return suite.Must(c.StartManager(ctx, cluster.ManagerOptions{LeaderElect: true, InsecureMetrics: true}))
}

// restart is a rolling update: the new replica knows nothing of what the old one has read.
func restart(ctx context.Context) {
	GinkgoHelper()
	next := startManager(ctx)
	Expect(manager.Stop()).To(Succeed())
	manager = next
	Eventually(manager.Metric).WithArguments(ctx, "toporoute_governed_services").ShouldNot(BeZero())
}

func create(ctx context.Context, objects ...client.Object) {
	GinkgoHelper()
	Expect(c.Create(ctx, objects...)).To(Succeed())
}

// createForSpec is for objects that have no namespace.
func createForSpec(ctx context.Context, object client.Object) {
	GinkgoHelper()
	create(ctx, object)
	DeferCleanup(func(ctx context.Context) error { return client.IgnoreNotFound(c.Client.Delete(ctx, object)) })
}

// clusterPolicy takes the tenant's namespace.
func clusterPolicy(p *build.PolicyBuilder) *v1alpha1.ClusterTopologyRoutingPolicy {
	object := p.ForNamespaces(build.Selector(corev1.LabelMetadataName, ns))
	object.Name = ns
	return object
}

func await(ctx context.Context, policy cluster.Policy, conditionType string, status metav1.ConditionStatus, reasons ...v1alpha1.Reason) metav1.Condition {
	GinkgoHelper()
	return suite.Must(scenario.AwaitCondition(ctx, c.Cluster, policy, conditionType, status, reasons...))
}

// deploy makes the tenant's Service cart, with no policy.
func deploy(ctx context.Context, service func(*build.ServiceBuilder) *build.ServiceBuilder, nodes ...string) *scenario.App {
	GinkgoHelper()
	return suite.Must(scenario.Deploy(ctx, c.Cluster, scenario.Spec{Namespace: ns, Nodes: nodes, Service: service}))
}

// expectLandings waits until a node's connections to one of the tenant's Services land on just these pods.
func expectLandings(ctx context.Context, from *network.Node, name string, pods ...*corev1.Pod) {
	GinkgoHelper()
	service := build.Service(ns, name).Obj()
	Eventually(c.Refresh).WithArguments(ctx, service).Should(Succeed())
	Expect(scenario.AwaitLandings(ctx, from, network.ClusterIP(service), scenario.Addresses(pods...)...)).To(Succeed())
}

// mirrors polls the names of the Services of ours in a namespace.
func mirrors(ctx context.Context, namespace string) func() []string {
	return func() (names []string) {
		var list corev1.ServiceList
		Expect(c.Client.List(ctx, &list, client.InNamespace(namespace), client.HasLabels{v1alpha1.LabelMirrorOf})).To(Succeed())
		for _, service := range list.Items {
			names = append(names, service.Name)
		}
		return names
	}
}

func plugin(ctx context.Context, args ...string) (string, error) {
	out, err := c.Command(ctx, suite.Must(cluster.PluginBinary(ctx)), args...).CombinedOutput()
	return string(out), err
}

// withhold takes a resource out of the manager's role, until the spec ends or the function that it returns is called.
func withhold(ctx context.Context, resource string) (grant func(context.Context) error) {
	GinkgoHelper()
	role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: "toporoute-manager"}}
	Expect(c.Refresh(ctx, role)).To(Succeed())
	rules := role.DeepCopy().Rules
	Expect(c.Change(ctx, role, func() {
		for i := range role.Rules {
			role.Rules[i].Resources = slices.DeleteFunc(role.Rules[i].Resources, func(r string) bool { return r == resource })
		}
		role.Rules = slices.DeleteFunc(role.Rules, func(r rbacv1.PolicyRule) bool { return len(r.Resources)+len(r.NonResourceURLs) == 0 })
	})).To(Succeed())
	grant = func(ctx context.Context) error { return c.Change(ctx, role, func() { role.Rules = rules }) }
	DeferCleanup(grant)
	return grant
}
