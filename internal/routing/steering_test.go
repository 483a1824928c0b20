package routing_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/random"
	"toporoute.io/toporoute/test/survey"
)

// zoned has one node in each of three zones. The pods' addresses count up from 10.0.0.1.
func zoned(p *build.PolicyBuilder, pods ...int) world {
	c := survey.Zoned([]int{1, 1, 1}, pods)
	return newWorld(c.Nodes, random.Slices(c.Endpoints, 100), p)
}

func inMode(mode v1alpha1.Mode, keys ...string) *build.PolicyBuilder {
	return build.Policy("shop", "p").Mode(mode).Keys(keys...)
}

// routes stores the plan, and gives each node's route. In PerDomain mode the domains must be zones.
func (w world) routes() (routes [][]string) {
	w = w.synced()
	for _, node := range w.Nodes {
		service := map[v1alpha1.Mode]string{
			v1alpha1.ModeMirror: "cart-topology", v1alpha1.ModeInPlace: "cart", v1alpha1.ModePerDomain: "cart-topology-" + node.Labels[build.Zone],
		}[w.Policies[0].Spec.Mode]
		routes = append(routes, w.listed(service).Route(node))
	}
	return routes
}

func drainOfZone(zone int) *v1alpha1.TrafficDrain {
	return build.Drain(fmt.Sprint("zone-", zone), build.Zone, fmt.Sprint("zone-", zone))
}

func TestADrainedZoneGetsNoConnectionUntilTheTimeIsUp(t *testing.T) {
	a, b, c := []string{"10.0.0.1", "10.0.0.2"}, []string{"10.0.0.3", "10.0.0.4"}, []string{"10.0.0.5", "10.0.0.6"}
	drain := drainOfZone(2)
	drain.Spec.Until = new(metav1.NewTime(now.Add(2 * time.Minute)))
	for _, mode := range steeredModes {
		g, w := NewWithT(t), zoned(inMode(mode, build.Zone, build.Any), 2, 2, 2).synced().withDrains(drain).synced()
		g.Expect(w.after(2*time.Minute-time.Second).routes()).To(Equal([][]string{a, b, slices.Concat(a, b)}), "%s", mode)
		g.Expect(w.assess().AllNotes()).To(BeEmpty(), "%s", mode)
		g.Expect(w.after(2*time.Minute).routes()).To(Equal([][]string{a, b, c}), "%s", mode)
	}
}

func TestAServiceWhoseOnlyPodIsDrainedKeepsItsTrafficAndIsReported(t *testing.T) {
	for _, mode := range steeredModes {
		g, w := NewWithT(t), zoned(inMode(mode, build.Zone, build.Any), 0, 0, 1).withDrains(drainOfZone(2))
		g.Expect(w.routes()).To(HaveEach(ConsistOf("10.0.0.1")), "%s", mode)
		g.Expect(w.synced().assess().Drain.Why.Reason).To(Equal(v1alpha1.ReasonLastEndpoints), "%s", mode)
	}
}

func TestADrainNeverTakesAStrictListOutOfItsDomain(t *testing.T) {
	g, w := NewWithT(t), zoned(perDomain(build.Zone), 1, 1, 1).withDrains(drainOfZone(2))
	g.Expect(w.routes()).To(Equal([][]string{{"10.0.0.1"}, {"10.0.0.2"}, {"10.0.0.3"}}))
	g.Expect(w.synced().assess().AllNotes()).To(ConsistOf(And(HaveField("Reason", v1alpha1.ReasonTrafficKept), HaveField("Message", ContainSubstring("never leaves it")))))
}

func TestANodeIsNotFaultedForAvoidingAPodThatAnotherDomainKeeps(t *testing.T) {
	w := zoned(perDomain(build.Region, build.Zone), 1, 1, 0).withDrains(drainOfZone(0))
	w.Nodes = w.Nodes[:2]
	// Only the first node, whose zone keeps its drained pod, wants the other pod of its region.
	NewWithT(t).Expect(w.synced().assess().NodeCounts.ExactNodes).To(Equal(1))
}

func TestAPortWhoseLastPodIsDrainedKeepsEachOfItsNumbers(t *testing.T) {
	w := zoned(inMode(v1alpha1.ModeInPlace, build.Zone, build.Any), 1, 1, 0).withDrains(drainOfZone(2))
	for _, number := range []int32{9000, 9001} {
		slice := build.Slice("shop", fmt.Sprint("cart-", number), "cart").ManagedBy(build.BuiltInController).Port("admin", corev1.ProtocolTCP, number)
		w.Slices = append(w.Slices, slice.Endpoints(build.Endpoint("10.0.0.9").On(w.Nodes[2])).Obj())
	}
	NewWithT(t).Expect(w.synced().assess().Drain.Why.Reason).To(Equal(v1alpha1.ReasonLastEndpoints))
}

func TestEveryNodeCallsThePrimaryAndThenTheStandby(t *testing.T) {
	keys := []string{build.Zone + "=zone-0", build.Zone + "=zone-1", build.Any}
	for _, mode := range hintedModes {
		g, w := NewWithT(t), zoned(inMode(mode, keys...), 1, 1, 1)
		g.Expect(w.routes()).To(HaveEach(ConsistOf("10.0.0.1")))
		g.Expect(w.synced().assess().AllNotes()).To(BeEmpty())
		g.Expect(w.withDrains(drainOfZone(0)).routes()).To(HaveEach(ConsistOf("10.0.0.2")))
		w.Slices[0].Endpoints[0].Conditions.Ready = new(false)
		g.Expect(w.routes()).To(HaveEach(ConsistOf("10.0.0.2")))
	}
}

func TestANamedKeyBeforeDomainKeyCannotLeaveTheDomainAndIsReported(t *testing.T) {
	g, w := NewWithT(t), zoned(perDomain(build.Zone+"=zone-0", build.Zone), 1, 1, 1)
	g.Expect(w.routes()).To(Equal([][]string{{"10.0.0.1"}, {"10.0.0.2"}, {"10.0.0.3"}}))
	g.Expect(w.synced().assess().Inexact).To(HaveField("Reason", v1alpha1.ReasonDomainsCrossed))
}

func TestAStrictListMayNameAStandby(t *testing.T) {
	NewWithT(t).Expect(zoned(perDomain(build.Zone, build.Zone+"=zone-0"), 1, 1, 0).routes()).To(Equal([][]string{{"10.0.0.1"}, {"10.0.0.2"}, {"10.0.0.1"}}))
	NewWithT(t).Expect(zoned(perDomain(build.Zone, build.Zone+"=zone-0"), 0, 1, 0).routes()).To(Equal([][]string{nil, {"10.0.0.1"}, nil}))
}

func TestSpillStopsAtANamedKey(t *testing.T) {
	primary, standby := build.Zone+"=zone-0", build.Zone+"=zone-1"
	for upTo, used := range map[string][]string{
		primary: {"10.0.0.1"}, standby: {"10.0.0.1", "10.0.0.2"}, build.Any: {"10.0.0.1", "10.0.0.2", "10.0.0.3"},
	} {
		p := inMode(v1alpha1.ModeMirror, primary, standby, build.Any).Spillover(v1alpha1.Spillover{UpTo: v1alpha1.TopologyKey(upTo)}).MaxOverload(20)
		got := slices.Concat(zoned(p, 1, 1, 1).routes()...)
		slices.Sort(got)
		NewWithT(t).Expect(slices.Compact(got)).To(Equal(used), upTo)
	}
}

func TestANamedValueThatNoNodeHasIsNotEffective(t *testing.T) {
	for _, mode := range steeredModes {
		for key, nearest := range map[string]string{build.Zone + "=zone-11": build.Zone + "=zone-1", "zone=zone-2": build.Zone + "=zone-2"} {
			w := zoned(inMode(mode, build.Zone, key, build.Any), 1, 1, 1).synced()
			_, d := w.desire()
			r := assess.Service{Notes: w.assess().AllNotes()}
			r.Conclude(d.Decision, d.Source.Stored)
			NewWithT(t).Expect(r.Ineffective).To(And(
				HaveField("Reason", v1alpha1.ReasonKeyNotFound), HaveField("Message", And(ContainSubstring("no node has "+key), ContainSubstring(nearest+","))),
			), "%s", mode)
		}
	}
}

func TestTheCapOfEightIsReportedWithRemediesThatWork(t *testing.T) {
	const pool = "example.com/pool"
	var nodes []*corev1.Node
	for i := range 21 {
		nodes = append(nodes, build.Node(fmt.Sprint("node-", i)).Zone("a").Label(pool, fmt.Sprint("pool-", i/20)).Obj())
	}
	all := []*discoveryv1.EndpointSlice{sliceOf(podOn("node-0", "10.0.0.1"), podOn("node-20", "10.0.0.2"))}
	g, w := NewWithT(t), newWorld(nodes, all, inMode(v1alpha1.ModeMirror, build.Host, pool, build.Any))
	a := w.synced().assess()
	g.Expect(a.WidenedNodes).To(Equal(12))
	g.Expect(a.Inexact).To(And(HaveField("Reason", v1alpha1.ReasonHintLimit), HaveField("Message", And(
		ContainSubstring("PerDomain with domainKey "+pool), ContainSubstring("add pods"), ContainSubstring("make "+pool+" the nodes' zone label"),
	))))

	g.Expect(w.withPolicy(perDomain(build.Host, pool, build.Any)).synced().assess().Inexact).To(BeNil())
	for _, node := range nodes {
		node.Labels[build.Zone] = node.Labels[pool]
	}
	g.Expect(w.synced().assess().Inexact).To(BeNil())
}

func TestANodeThatWantsAPodOfNoDomainIsReported(t *testing.T) {
	nodes := []*corev1.Node{build.Node("a").Rack("r").Label(site, "east").Obj(), build.Node("b").Rack("r").Obj()}
	w := newWorld(nodes, []*discoveryv1.EndpointSlice{sliceOf(podOn("a", "10.0.0.1"), podOn("b", "10.0.0.2"))}, perDomain(build.Rack, site))
	NewWithT(t).Expect(w.synced().assess().Inexact).To(HaveField("Reason", v1alpha1.ReasonDomainsCrossed))
}

func TestANodeThatHasATerminatingPodAndWantsAReadyOneIsReported(t *testing.T) {
	w := sites(perDomain(site+"=west", site)).withSources(sliceOf(podOn("east", "10.0.0.1").Terminating(), podOn("west", "10.0.0.2")))
	NewWithT(t).Expect(w.synced().assess().NodeCounts).To(Equal(assess.NodeCounts{ExactNodes: 1, NarrowedNodes: 1, WidenedNodes: 1}))
}

func TestAnEmptyDomainIsReportedAsCrossedWhateverTheFirstKeyMatches(t *testing.T) {
	for _, first := range []string{"example.com/missing", build.Host} {
		w := sites(perDomain(first, site+"=east", site)).withSources(sliceOf(podOn("east", "10.0.0.1")))
		NewWithT(t).Expect(w.synced().assess().Inexact).To(HaveField("Reason", v1alpha1.ReasonDomainsCrossed), first)
	}
}

func TestAStrictListSaysWhenNoPodIsInAnyDomain(t *testing.T) {
	w := sites(perDomain(site)).withSources(sliceOf(build.Endpoint("10.0.0.1")))
	NewWithT(t).Expect(w.synced().assess().Notes).To(ConsistOf(HaveField("Reason", v1alpha1.ReasonEndpointsUnplaced)))
}
