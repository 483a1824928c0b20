package upgrade_test

import (
	"context"
	"fmt"
	"strings"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

// web is the application that nearly every Service selects.
const web = "web"

var rackList = []string{build.Rack, build.Zone, build.Any}

// recordObjects runs the release's manager on Services of every sort, and saves what is then stored.
func (r release) recordObjects(ctx context.Context) {
	c := startCluster(ctx)
	startControllers(ctx, c)
	createNamespaces(ctx, c)
	createNodesAndPods(ctx, c)
	// The reconciler amends the Services that are older than the manager, and the webhook those that are newer.
	Expect(c.Create(ctx, olderServices()...)).To(Succeed())
	manager := startManager(ctx, c, "--measure-interval=1s")
	retaining := policy("retained").OnRelease(v1alpha1.ReleaseRetain).Obj()
	Expect(c.Create(ctx, append(policies(), retaining)...)).To(Succeed())
	Expect(c.Create(ctx, newerServices()...)).To(Succeed())
	suite.Must(scenario.AwaitCondition(ctx, c, retaining, v1alpha1.ConditionReady, metav1.ConditionTrue, v1alpha1.ReasonSynced))
	Expect(c.Client.Delete(ctx, retaining)).To(Succeed())
	stopSampling := createFleet(ctx, c)
	defer stopSampling()

	// The manager holds a status write back for up to 5 s.
	var last []string
	Eventually(func(g Gomega) {
		previous := last
		last = takeSnapshot(ctx, c).versions()
		g.Expect(last).To(Equal(previous))
	}).WithPolling(6 * time.Second).WithTimeout(time.Minute).Should(Succeed())
	r.save(takeSnapshot(ctx, c))
	stopSampling()
	manager.Kill()
	Expect(c.Stop()).To(Succeed())
}

// createNodesAndPods makes a rack with more nodes than an endpoint has hints, a rack and a zone with no ready pod,
// and a node with no zone.
func createNodesAndPods(ctx context.Context, c *cluster.Cluster) {
	Expect(c.Create(ctx, build.Node("control").ControlPlane().Obj())).To(Succeed())
	for rack, size := range map[string]int{"a1": 10, "a2": 2, "a3": 1, "b1": 2, "b2": 1, "c1": 1} {
		for i := range size {
			node := build.Node(fmt.Sprint(rack, "-", i)).Zone(rack[:1]).Rack(rack).CPU(fmt.Sprint(2 + 2*i))
			Expect(c.Create(ctx, node.Obj())).To(Succeed())
		}
	}
	servers := suite.Must(scenario.NewWorkload(ctx, c, namespace, web))
	Expect(servers.StartOn(ctx, "a1-0", "a1-1", "a2-1", "a3-0", "b1-0", "b1-1", "b2-0")).To(Succeed())
	Expect(servers.Start(ctx, servers.NewPod("a2-0").Ready(false))).To(Succeed())
	Expect(c.TerminatePod(ctx, servers.On("a2-1")[0])).To(Succeed())
	callers := suite.Must(scenario.NewWorkload(ctx, c, namespace, "callers"))
	Expect(callers.StartOn(ctx, "a1-2", "a2-0", "b2-0")).To(Succeed())
}

func service(name string) *build.ServiceBuilder { return build.Service(namespace, name).App(web) }

func policy(name string) *build.PolicyBuilder {
	return build.Policy(namespace, name).Services(name).Keys(rackList...)
}

func olderServices() []client.Object {
	manual := func(name, service, address, node string) *build.SliceBuilder {
		return build.Slice(namespace, name, service).ManagedBy("example.com").Endpoints(build.Endpoint(address).NodeName(node))
	}
	return []client.Object{
		service("mirror").DualStack().Obj(),
		service("mirror-host-only").Obj(),
		service("mirror-spillover").Obj(),
		service("mirror-spillover-clients").Obj(),
		service("in-place").DualStack().Obj(),
		service("in-place-spillover").Obj(),
		service("native").Obj(),
		service("native-own-value").TrafficDistribution(corev1.ServiceTrafficDistributionPreferSameNode).Obj(),
		service("retained").Obj(),
		service("callers").App("callers").Obj(),
		service("name-taken").Obj(), service("name-taken-topology").NoSelector().Obj(),
		service("invalid-annotation").Label("tier", web).Annotation(v1alpha1.AnnotationMode, "Sideways").Obj(),
		service("treated-as-native").NoSelector().Obj(), manual("treated-as-native-1", "treated-as-native", "10.245.0.1", "a1-0").Obj(),
		service("partial-port").NoSelector().Port("admin", corev1.ProtocolTCP, 81, 8081).Obj(),
		manual("partial-port-1", "partial-port", "10.245.0.2", "a1-0").Port("admin", corev1.ProtocolTCP, 8081).Obj(),
		manual("partial-port-2", "partial-port", "10.245.0.3", "b1-0").Obj(),
	}
}

func newerServices() []client.Object {
	selected := func(name string) *build.ServiceBuilder { return service(name).Label("tier", web) }
	hostList := strings.Join([]string{build.Host, build.Zone, build.Any}, ",")
	return []client.Object{
		selected("selected-with-a-name-so-long-that-its-mirror-needs-a-hash").Type(corev1.ServiceTypeNodePort).Obj(),
		selected("override-keys").Annotation(v1alpha1.AnnotationTopologyKeys, hostList).Obj(),
		selected("override-mode").Annotation(v1alpha1.AnnotationMode, string(v1alpha1.ModeInPlace)).Obj(),
		selected("exempt").Annotation(v1alpha1.AnnotationMode, string(v1alpha1.ModeNone)).Obj(),
		selected("headless").Headless().Obj(),
		selected("local").InternalTrafficLocal().Annotation(v1alpha1.AnnotationMode, string(v1alpha1.ModeNative)).Obj(),
		service("no-policy").Annotation(v1alpha1.AnnotationTopologyKeys, hostList).Annotation(v1alpha1.AnnotationMode, string(v1alpha1.ModeInPlace)).Obj(),
	}
}

func policies() []client.Object {
	zoned := &v1alpha1.LabelSelector{MatchExpressions: []v1alpha1.LabelSelectorRequirement{
		{Key: build.Zone, Operator: metav1.LabelSelectorOpIn, Values: []v1alpha1.LabelValue{"a", "b"}},
	}}
	return []client.Object{
		policy("mirror").Services("partial-port", "missing").Obj(),
		policy("mirror-host-only").Keys(build.Host).Obj(),
		policy("mirror-spillover").MaxOverload(20).DemandBy(v1alpha1.DemandByNodes).Obj(),
		policy("mirror-spillover-clients").Spillover(v1alpha1.Spillover{
			UpTo: build.Zone, MinEndpoints: new(int32(2)),
			Demand: &v1alpha1.Demand{By: v1alpha1.DemandByClients, ClientServices: []v1alpha1.ServiceName{"callers"}},
		}).Obj(),
		policy("in-place").Mode(v1alpha1.ModeInPlace).Services("treated-as-native").Obj(),
		policy("in-place-spillover").Mode(v1alpha1.ModeInPlace).
			Spillover(v1alpha1.Spillover{Demand: &v1alpha1.Demand{By: v1alpha1.DemandByCPU, NodeSelector: zoned}}).Obj(),
		policy("native").Mode(v1alpha1.ModeNative).Keys(build.Zone, build.Any).Services("native-own-value").Obj(),
		policy("name-taken").TrafficDistribution(v1alpha1.TrafficDistributionUnchanged).Obj(),
		build.Policy(namespace, "selector").Select("tier", web).Keys(rackList...).Obj(),
		build.Policy(namespace, "selector-outranked").Select("tier", web).Obj(),
	}
}
