package explain_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/explain"
	"toporoute.io/toporoute/internal/plugin/render"
	"toporoute.io/toporoute/internal/plugin/view"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/test/build"
)

var (
	key   = types.NamespacedName{Namespace: "shop", Name: "cart"}
	a1    = build.Node("a1").Zone("a").Obj()
	b1    = build.Node("b1").Zone("b").Obj()
	c1    = build.Node("c1").Zone("c").Obj()
	bare  = build.Node("bare").Obj()
	three = []*corev1.Node{a1, b1, c1}
)

func cart() *build.ServiceBuilder { return build.Service("shop", "cart").UID("u") }

func nearby() *build.PolicyBuilder {
	return build.Policy("shop", "nearby").Services("cart").Mode(v1alpha1.ModeInPlace)
}

func on(i int, node *corev1.Node) *build.EndpointBuilder {
	return build.Endpoint(fmt.Sprintf("10.0.%d.%d", i/256, i%256)).On(node)
}

func objects(nodes []*corev1.Node, service *build.ServiceBuilder, endpoints ...*build.EndpointBuilder) routing.Objects {
	return routing.Objects{
		Nodes: nodes, Services: []*corev1.Service{service.Obj()}, Features: policy.AllFeatures,
		Slices: []*discoveryv1.EndpointSlice{build.Slice("shop", "cart-1", "cart").ManagedBy(build.BuiltInController).Endpoints(endpoints...).Obj()},
	}
}

// governed returns the objects once the operator has written them for an InPlace policy.
func governed(o routing.Objects, policies ...*build.PolicyBuilder) routing.Objects {
	for _, p := range policies {
		o.Policies = append(o.Policies, p.Obj())
	}
	cluster := routing.NewSnapshot(o)
	service, all := routing.Desire(cluster, key, o.Services[0], routing.Decide(cluster, o.Services[0])).Called(cluster)
	o.Services, o.Slices = []*corev1.Service{service}, all
	return o
}

func show(t *testing.T, o routing.Objects, node string, all bool) string {
	t.Helper()
	report, err := explain.Explain(view.New(view.Input{Objects: o}), explain.Question{Service: key, Node: node})
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	page := render.NewPage(&out)
	render.Explanation(page, report, all)
	if err := page.Print(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestItSaysWhy(t *testing.T) {
	byNodes := &v1alpha1.Demand{By: v1alpha1.DemandByNodes}
	sameZone := func() *build.ServiceBuilder { return cart().TrafficDistribution("PreferSameZone") }
	skewed := func() routing.Objects {
		return objects(three, cart(), on(1, a1), on(2, a1), on(3, a1), on(4, b1), on(5, c1))
	}
	pending := skewed()
	pending.Policies = append(pending.Policies, nearby().Mode(v1alpha1.ModeMirror).Obj())
	dual := objects(three, cart(), on(1, a1))
	dual.Slices = append(dual.Slices, build.Slice("shop", "cart-2", "cart").IPv6().Endpoints(build.Endpoint("fd00::1").On(b1)).Obj())

	for _, c := range []struct {
		objects      routing.Objects
		node, wanted string
	}{
		{skewed(), "", "Traffic 67% crosses zones"},
		{
			objects([]*corev1.Node{a1, bare}, sameZone(), on(1, a1).ForZones("a"), on(2, bare)), "",
			"proxies ignore all zone hints, because 1 of 2 ready endpoints lack one: 10.0.0.2 is on node bare, which has no topology.kubernetes.io/zone label",
		},
		{objects(three, cart(), on(1, a1).ForNodes("a1"), on(2, b1)), "", "ignore all node hints"},
		{objects(three, sameZone().NoSelector(), on(1, a1)), "", "only for a Service with a selector"},
		{objects([]*corev1.Node{bare}, sameZone(), on(1, bare)), "", "no node has a topology.kubernetes.io/zone label"},
		{objects(three, cart().Annotation(corev1.AnnotationTopologyMode, "Auto"), on(1, a1)), "", "Kubernetes says: Insufficient number of endpoints"},
		{objects(three, sameZone().InternalTrafficLocal(), on(1, a1).ForZones("a")), "", "67% gets no answer"},
		{objects(three, cart().InternalTrafficLocal(), on(1, a1)), "b1", "its calls fail"},
		{objects(three, cart().Headless(), on(1, a1)), "", "a headless Service has no routes"},
		{objects(three, cart()), "", "has no endpoints"},
		{objects(three, cart(), on(1, a1).Terminating()), "", "from a1, b1, c1 draining"},
		{objects(three, cart().Annotation("toporoute.io/topology-key", "*")), "", "is unknown and has no effect"},
		{dual, "", "IPv6 * keeps 100%"},
		{pending, "", "Showing calls to cart"},
		{governed(skewed(), nearby()), "", "Overload worst +67%, on 10.0.0.4"},
		{governed(skewed(), nearby(), build.Policy("shop", "all").SelectAll()), "", "beats all because it names the Service, which beats selecting it"},
		{governed(skewed(), nearby().Created(time.Unix(1, 0)), build.Policy("shop", "later").Services("cart")), "", "beats later because it is older"},
		{governed(skewed(), nearby().Keys(build.Rack, build.Zone, build.Any)), "a1", "✗ example.com/rack the node has no such label ✓ topology.kubernetes.io/zone=a matches 3"},
		{governed(skewed(), nearby().MaxOverload(30)), "", "within the limit of 30% whoever calls worst case +25%, if all calls come from the worst possible place Demand unknown: the figures assume"},
		{governed(skewed(), nearby().Spillover(v1alpha1.Spillover{UpTo: build.Zone})), "", "some callers would pass the limit of 50%"},
		{governed(skewed(), nearby().Spillover(v1alpha1.Spillover{Demand: byNodes}).MaxOverload(30)), "", "the limit of 30% holds only if the guess is right"},
		{governed(skewed(), nearby().Spillover(v1alpha1.Spillover{Demand: byNodes}).MaxOverload(30)), "", "Keeping calls near would put pod 10.0.0.4 67% over"},
		{governed(skewed(), nearby().Spillover(v1alpha1.Spillover{UpTo: build.Zone, Demand: byNodes})), "", "over the limit of 50%"},
	} {
		if got := show(t, c.objects, c.node, false); !strings.Contains(strings.Join(strings.Fields(got), " "), c.wanted) {
			t.Errorf("wanted %q in:\n%s", c.wanted, got)
		}
	}
}

func TestFiveThousandNodesFitAScreen(t *testing.T) {
	var nodes []*corev1.Node
	var endpoints []*build.EndpointBuilder
	for i := range 5000 {
		name := fmt.Sprintf("ip-10-0-%d-%d.eu-central-1.compute.internal", i/256, i%256)
		nodes = append(nodes, build.Node(name).Rack(fmt.Sprint("r", i/20)).Zone(fmt.Sprint("z", i/1000)).Region("east").Obj())
		if i%7 == 0 && i < 3900 {
			endpoints = append(endpoints, on(i, nodes[i]).Pod("shop", fmt.Sprint("checkout-frontend-7d9f8b6c54-", i)))
		}
	}
	o := governed(objects(nodes, cart(), endpoints...), nearby().Keys(build.Host, build.Rack, build.Zone, build.Region, build.Any))
	for _, node := range []string{"", nodes[4999].Name} {
		got := show(t, o, node, false)
		if strings.Count(got, "\n") > render.ScreenLines || !strings.Contains(got, "--all") {
			t.Errorf("too long, or it does not say that it is cut:\n%s", got)
		}
		for line := range strings.Lines(got) {
			if len([]rune(line)) > 101 {
				t.Errorf("too wide: %s", line)
			}
		}
		t.Log("\n" + got)
	}
	if got := show(t, o, nodes[4999].Name, true); strings.Count(got, "checkout") != len(endpoints) {
		t.Errorf("--all shows %d of %d endpoints", strings.Count(got, "checkout"), len(endpoints))
	}
}
