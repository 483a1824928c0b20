package assess_test

import (
	"fmt"
	"slices"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/demand"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/random"
	"toporoute.io/toporoute/test/survey"
)

// inPlaceCase is an InPlace Service with ten pods on the one node of each of three zones, and a limit of 20%.
type inPlaceCase struct{ routing.Objects }

func newInPlaceCase() *inPlaceCase {
	c, guess := survey.Zoned([]int{1, 1, 1}, []int{10, 10, 10}), v1alpha1.Spillover{Demand: &v1alpha1.Demand{By: v1alpha1.DemandByNodes}}
	return &inPlaceCase{routing.Objects{
		Nodes: c.Nodes, Services: []*corev1.Service{build.Service("shop", "cart").Obj()}, Slices: random.Slices(c.Endpoints, 9), Features: policy.AllFeatures,
		Policies: []*v1alpha1.TopologyRoutingPolicy{build.Policy("shop", "p").SelectAll().Mode(v1alpha1.ModeInPlace).Spillover(guess).MaxOverload(20).Obj()},
	}}
}

// sync stores the plan's hints, and assesses them.
func (c *inPlaceCase) sync() assess.Assessment {
	cluster := routing.NewSnapshot(c.Objects)
	d := routing.DesireFor(cluster, routing.KeyOf(c.Services[0]))
	called, all := d.Called(cluster)
	c.Slices = all
	return assess.Assess(d, called, all)
}

func (c *inPlaceCase) setCallers(counts ...int) {
	c.Policies[0].Spec.Spillover.Demand = &v1alpha1.Demand{By: v1alpha1.DemandByClients, Clients: []v1alpha1.Client{{}}}
	c.Pods = nil
	for i, count := range counts {
		for range count {
			c.Pods = append(c.Pods, build.Pod("shop", fmt.Sprint("web-", len(c.Pods))).On(c.Nodes[i].Name).Obj())
		}
	}
}

// addPort has all pods serve another port, but for nine of the first zone's.
func (c *inPlaceCase) addPort() {
	for _, slice := range c.Slices[1:] {
		slice.Ports = append(slice.Ports, discoveryv1.EndpointPort{Name: new("admin"), Port: new(int32(9000))})
	}
}

// repeatAddresses lists the first 18 pods again, with another port number.
func (c *inPlaceCase) repeatAddresses() {
	for _, slice := range c.Slices[:2] {
		again := slice.DeepCopy()
		again.Name, again.Ports[0].Port = slice.Name+"-again", new(int32(9))
		c.Slices = append(c.Slices, again)
	}
}

func TestStatusSaysWhyRoutesAreInexact(t *testing.T) {
	for name, test := range map[string]struct {
		arrange func(*inPlaceCase)
		reason  v1alpha1.Reason
		cause   string
	}{
		"the limit": {func(c *inPlaceCase) { c.setCallers(60, 20, 20) }, v1alpha1.ReasonSpilled, "80% over an even share, and the limit is 20%"},
		"standing hints": {func(c *inPlaceCase) {
			c.setCallers(41, 30, 29)
			c.sync()
			c.setCallers(39, 31, 30)
		}, v1alpha1.ReasonSpilled, "earlier routes stay while callers move"},
		"demand that is being read": {func(c *inPlaceCase) {
			c.setCallers(60, 20, 20)
			c.sync()
			c.Unread = map[demand.Kind]error{demand.Pods: demand.ErrLoading}
		}, v1alpha1.ReasonSpilled, "earlier routes stay until the operator has read where the callers are"},
		"the limit on a port": {(*inPlaceCase).addPort, v1alpha1.ReasonSpilled, `600% over an even share on port "admin"`},
		"the floor on a port": {func(c *inPlaceCase) {
			c.addPort()
			c.Policies[0].Spec.Spillover.MaxOverloadPercent, c.Policies[0].Spec.Spillover.MinEndpoints = new(int32(1000)), new(int32(2))
		}, v1alpha1.ReasonSpilled, "minEndpoints"},
		"a port that a zone lacks": {func(c *inPlaceCase) {
			c.Slices[3].Ports = append(c.Slices[3].Ports, discoveryv1.EndpointPort{Name: new("admin"), Port: new(int32(9000))})
			c.setKeys(build.Zone, build.Region, build.Any)
			c.Slices[0].Ports = c.Slices[3].Ports
			c.Policies[0].Spec.Spillover = nil
		}, v1alpha1.ReasonPartialPort, `Only some pods serve port "admin"`},
		"addresses with two port numbers": {(*inPlaceCase).repeatAddresses, v1alpha1.ReasonSpilled, `60% over an even share on port "http"`},
		"safe routes":                     {func(c *inPlaceCase) { c.Policies[0].Spec.Spillover.Demand = nil }, v1alpha1.ReasonSpilled, "each node needs 25 of the 30 ready pods"},
		"a profile by zone under a finer key": {func(c *inPlaceCase) {
			c.setKeys(build.Host, build.Zone, build.Any)
			c.Nodes = append(c.Nodes, build.Node("second").Zone(c.Nodes[0].Labels[build.Zone]).Obj())
			c.Slices[0].Endpoints[0].NodeName = new("second")
			c.Policies[0].Spec.Spillover.Demand = &v1alpha1.Demand{By: v1alpha1.DemandByMeasured}
			profile := &v1alpha1.TrafficProfile{ObjectMeta: c.Services[0].ObjectMeta}
			for _, node := range c.Nodes[:3] {
				profile.Spec.Callers = append(profile.Spec.Callers, v1alpha1.Caller{Zone: node.Labels[build.Zone], Weight: 1})
			}
			c.Profiles = append(c.Profiles, profile)
		}, v1alpha1.ReasonSpilled, "name the callers or measure at them"},
		"a profile by zone, on a node that wants its zone": {func(c *inPlaceCase) {
			c.setKeys(build.Host, build.Zone, build.Any)
			c.Nodes = append(c.Nodes, build.Node("a-first").Zone(c.Nodes[0].Labels[build.Zone]).Obj(), build.Node("second").Zone(c.Nodes[0].Labels[build.Zone]).Obj())
			c.Slices[0].Endpoints[0].NodeName = new("second")
			c.Policies[0].Spec.Spillover.Demand = &v1alpha1.Demand{By: v1alpha1.DemandByMeasured}
			profile := &v1alpha1.TrafficProfile{ObjectMeta: c.Services[0].ObjectMeta}
			for i, weight := range []int64{60, 20, 20} {
				profile.Spec.Callers = append(profile.Spec.Callers, v1alpha1.Caller{Zone: c.Nodes[i].Labels[build.Zone], Weight: weight})
			}
			c.Profiles = append(c.Profiles, profile)
		}, v1alpha1.ReasonSpilled, "80% over an even share"},
	} {
		t.Run(name, func(t *testing.T) {
			g, c := NewWithT(t), newInPlaceCase()
			test.arrange(c)
			assessment := c.sync()
			g.Expect(assessment.Inexact).To(And(HaveField("Reason", test.reason), HaveField("Message", ContainSubstring(test.cause))))
			g.Expect(assessment.Notes.Has(v1alpha1.ReasonOverloadLimitUnmet)).To(BeFalse())
		})
	}
}

func (c *inPlaceCase) setKeys(keys ...string) {
	c.Policies[0].Spec.TopologyKeys = build.Policy("", "").Keys(keys...).Obj().Spec.TopologyKeys
}

func TestLoadIsCountedForEachAddressAndPortNumber(t *testing.T) {
	g, c := NewWithT(t), newInPlaceCase()
	c.repeatAddresses()
	e := assess.Evaluator{Keys: assess.ByZone, Demand: demand.Of(routing.NewSnapshot(c.Objects), routing.KeyOf(c.Services[0]), policy.Demand{})}
	routings := e.Read(c.Services[0], c.Slices)
	g.Expect(routings).To(HaveLen(1))
	outcome, loads := e.Measure(routings[0])
	g.Expect(outcome.ReadyEndpoints).To(Equal(48))
	g.Expect([]float64{slices.Min(loads), slices.Max(loads)}).To(HaveEach(BeNumerically("~", 1.0/48)))
}

func TestSamplesAreAwaitedOnlyWhereTheyCouldChangeARoute(t *testing.T) {
	for name, test := range map[string]struct {
		arrange func(*inPlaceCase)
		awaited bool
	}{
		"zones":                            {func(*inPlaceCase) {}, true},
		"a limit that is never in the way": {func(c *inPlaceCase) { c.Policies[0].Spec.Spillover.MaxOverloadPercent = new(int32(200)) }, false},
		"a named key":                      {func(c *inPlaceCase) { c.setKeys(build.Zone+"=zone-0", build.Any) }, false},
		"one pod":                          {func(c *inPlaceCase) { c.Slices, c.Slices[0].Endpoints = c.Slices[:1], c.Slices[0].Endpoints[:1] }, false},
	} {
		c := newInPlaceCase()
		c.Policies[0].Spec.Spillover.Demand = nil
		test.arrange(c)
		assessment := c.sync()
		NewWithT(t).Expect(assessment.Basis).To(Equal(v1alpha1.BasisUnknown), name)
		NewWithT(t).Expect(assessment.Notes.Has(v1alpha1.ReasonAwaitingSamples)).To(Equal(test.awaited), name)
	}
}
