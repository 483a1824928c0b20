package demand_test

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/demand"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/internal/topology"
	"toporoute.io/toporoute/test/build"
)

var cart = types.NamespacedName{Namespace: "shop", Name: "cart"}

func TestDemandFallsBackToSomethingSafeAndSaysSo(t *testing.T) {
	a, b := build.Node("a").CPU("2").Obj(), build.Node("b").CPU("500m").Obj()
	control, down := build.Node("c").ControlPlane().CPU("0").Label("pool", "x").Obj(), build.Node("d").Ready(false).Obj()
	cluster := routing.NewSnapshot(routing.Objects{
		Nodes:    []*corev1.Node{a, b, control, down},
		Services: []*corev1.Service{build.Service("shop", "web").Obj(), build.Service("shop", "idle").Obj()},
		Slices: []*discoveryv1.EndpointSlice{
			build.Slice("shop", "web-4", "web").Endpoints(build.Endpoint("10.0.0.1").On(a), build.Endpoint("10.0.0.2").On(a),
				build.Endpoint("10.0.0.3").On(control), build.Endpoint("10.0.0.4").On(b).Ready(false)).Obj(),
			build.Slice("shop", "web-6", "web").IPv6().Endpoints(build.Endpoint("fd00::1").On(a)).Obj(),
		},
	})
	pool := labels.SelectorFromSet(labels.Set{"pool": "x"})
	clients := func(nodes labels.Selector, names ...string) policy.Demand {
		return policy.Demand{By: v1alpha1.DemandByClients, ClientServices: names, Nodes: nodes}
	}
	for name, c := range map[string]struct {
		spec policy.Demand
		want topology.Demand
		note string
	}{
		"workers":            {policy.Demand{}, topology.Demand{1, 1, 0, 0}, ""},
		"an empty selector":  {policy.Demand{Nodes: labels.Everything()}, topology.Demand{1, 1, 1, 1}, ""},
		"no node selected":   {policy.Demand{Nodes: labels.SelectorFromSet(labels.Set{"no": "ne"})}, topology.Demand{1, 1, 0, 0}, "matches no node"},
		"CPU":                {policy.Demand{By: v1alpha1.DemandByCPU}, topology.Demand{2000, 500, 0, 0}, ""},
		"zero CPU":           {policy.Demand{By: v1alpha1.DemandByCPU, Nodes: pool}, topology.Demand{0, 0, 1, 0}, "allocatable CPU"},
		"clients":            {clients(nil, "web"), topology.Demand{2, 0, 1, 0}, ""},
		"selected clients":   {clients(pool, "web"), topology.Demand{0, 0, 1, 0}, ""},
		"one unknown client": {clients(nil, "web", "gone"), topology.Demand{1, 1, 0, 0}, "gone does not exist, so it has safe routes"},
		"no client pods":     {clients(nil, "idle"), topology.Demand{1, 1, 0, 0}, "no ready endpoint on a sending node, so it has safe routes"},
	} {
		g := NewWithT(t)
		got := demand.Of(cluster, cart, c.spec)
		g.Expect(got.Weights).To(Equal(c.want), name)
		if strings.HasSuffix(c.note, demand.SoRoutesAreSafe) {
			g.Expect(got.Basis).To(Equal(v1alpha1.BasisUnknown), name)
		} else {
			g.Expect(got.Basis).NotTo(Equal(v1alpha1.BasisUnknown), name)
		}
		if c.note == "" {
			g.Expect(got.Notes).To(BeEmpty(), name)
		} else {
			g.Expect(got.Notes).To(ConsistOf(HaveField("Message", ContainSubstring(c.note))), name)
		}
	}
	NewWithT(t).Expect(topology.NewIndex([]*corev1.Node{control, down}).Workers()).To(Equal(topology.Demand{1, 1}), "with no workers, all nodes send")
}

// recording is a cluster that notes which Services are read.
type recording struct {
	demand.Cluster
	read []demand.Dependency
}

func (r *recording) Service(key types.NamespacedName) *corev1.Service {
	r.read = append(r.read, demand.OnEndpoints(key))
	return r.Cluster.Service(key)
}

func TestASourceDeclaresTheServicesAndLabelsThatItReads(t *testing.T) {
	g := NewWithT(t)
	cluster := &recording{Cluster: routing.NewSnapshot(routing.Objects{
		Nodes: []*corev1.Node{build.Node("a").Obj()}, Services: []*corev1.Service{build.Service("shop", "web").Obj()},
	})}
	spec := policy.Demand{By: v1alpha1.DemandByClients, ClientServices: []string{"web", "jobs"}, Nodes: labels.SelectorFromSet(labels.Set{"pool": "x"})}
	demand.Of(cluster, cart, spec)
	g.Expect(cluster.read).To(HaveLen(2))
	g.Expect(demand.Dependencies(cart, spec)).To(ConsistOf(
		append(cluster.read, demand.OnLabel("pool"), demand.Dependency{Kind: demand.NodeSet}, demand.Dependency{Kind: demand.NodeCapacity})))
}
