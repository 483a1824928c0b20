package routing_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/demand"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/oracle"
	"toporoute.io/toporoute/test/random"
	"toporoute.io/toporoute/test/survey"
)

var (
	hintedModes = []v1alpha1.Mode{v1alpha1.ModeMirror, v1alpha1.ModeInPlace}
	byClients   = v1alpha1.Demand{By: v1alpha1.DemandByClients, Clients: []v1alpha1.Client{{PodSelector: *build.Selector(build.AppLabel, "web")}}}
)

// limited governs the cluster's Service under a limit of 20%.
func limited(c *survey.Cluster, mode v1alpha1.Mode, by v1alpha1.Demand) routing.Objects {
	policy := build.Policy("shop", "p").SelectAll().Keys(c.Keys...).Mode(mode).Spillover(v1alpha1.Spillover{Demand: &by}).MaxOverload(20)
	return routing.Objects{
		Nodes: c.Nodes, Services: []*corev1.Service{build.Service("shop", "cart").UID("1").Obj()}, Slices: random.Slices(c.Endpoints, 12),
		Policies: []*v1alpha1.TopologyRoutingPolicy{policy.Obj()},
	}
}

// withCallers puts this many callers on each node, and has every source of demand say the same.
func withCallers(objects routing.Objects, counts ...int) routing.Objects {
	profile := &v1alpha1.TrafficProfile{}
	profile.Namespace, profile.Name = "shop", "cart"
	objects.Pods, objects.Profiles, objects.Nodes = nil, []*v1alpha1.TrafficProfile{profile}, slices.Clone(objects.Nodes)
	for i, count := range counts {
		node := objects.Nodes[i].DeepCopy()
		node.Status.Allocatable, objects.Nodes[i] = build.Node("").CPU(fmt.Sprint(count)).Obj().Status.Allocatable, node
		profile.Spec.Callers = append(profile.Spec.Callers, v1alpha1.Caller{Node: node.Name, Weight: int64(count)})
		for range count {
			objects.Pods = append(objects.Pods, build.Pod("shop", fmt.Sprint("web-", len(objects.Pods))).App("web").On(node.Name).Obj())
		}
	}
	return objects
}

// synced returns the objects once the operator has written all that it wants.
func synced(objects routing.Objects) routing.Objects {
	cluster, desired := desire(objects)
	if created := desired.Mirror.Wanted; created != nil && created.UID == "" {
		created.UID, objects.Services = "2", []*corev1.Service{objects.Services[0], created}
		return synced(objects)
	}
	_, called := desired.Called(cluster)
	if desired.Mirror.Wanted != nil {
		called = slices.Concat(called, cluster.Slices(routing.KeyOf(objects.Services[0])))
	}
	objects.Slices = called
	return objects
}

// wanted returns the endpoints that clients call, with the hints that the operator wants.
func wanted(objects routing.Objects) oracle.Cluster {
	cluster, desired := desire(objects)
	_, called := desired.Called(cluster)
	return oracle.Cluster{Nodes: objects.Nodes, Endpoints: oracle.Endpoints(discoveryv1.AddressTypeIPv4, called...)}
}

func threeZones() *survey.Cluster { return survey.Zoned([]int{1, 1, 1}, []int{10, 10, 10}) }

func TestOnlyDemandByClientsLetsStoredHintsStand(t *testing.T) {
	for _, mode := range hintedModes {
		for _, by := range []v1alpha1.Demand{byClients, {By: v1alpha1.DemandByCPU}, {By: v1alpha1.DemandByMeasured}} {
			g, bare := NewWithT(t), limited(threeZones(), mode, by)
			stored := synced(withCallers(bare, 60, 20, 20))
			moved, want := withCallers(stored, 56, 22, 22), wanted(withCallers(bare, 56, 22, 22)).Endpoints
			g.Expect(want).NotTo(Equal(wanted(stored).Endpoints), "a fresh plan must differ")

			cluster, desired := desire(moved)
			source := moved.Services[0]
			_, afresh := routing.DesireAfresh(cluster, routing.KeyOf(source), source, desired.Decision).Called(cluster)
			g.Expect(oracle.Endpoints(discoveryv1.AddressTypeIPv4, afresh...)).To(ConsistOf(want), "%s, by %s", mode, by.By)
			if by.By == v1alpha1.DemandByClients {
				want = wanted(stored).Endpoints
			}
			g.Expect(wanted(moved).Endpoints).To(ConsistOf(want), "%s, by %s", mode, by.By)
		}
	}
}

func TestStoredHintsStayWhileTheDemandIsBeingRead(t *testing.T) {
	for _, mode := range hintedModes {
		for _, by := range []v1alpha1.Demand{byClients, {By: v1alpha1.DemandByMeasured}} {
			g, objects := NewWithT(t), synced(withCallers(limited(threeZones(), mode, by), 60, 20, 20))
			before := wanted(objects).Endpoints
			objects.Pods, objects.Profiles = nil, nil
			g.Expect(wanted(objects).Endpoints).NotTo(ConsistOf(before), "the guess must differ")
			objects.Unread = map[demand.Kind]error{demand.Pods: demand.ErrLoading, demand.Profile: demand.ErrLoading}
			g.Expect(wanted(objects).Endpoints).To(ConsistOf(before), "%s, by %s", mode, by.By)
		}
	}
}

func TestAPodThatTurnsReadyGetsTrafficWhateverHintsStand(t *testing.T) {
	for _, mode := range hintedModes {
		for _, unread := range []error{nil, demand.ErrLoading} {
			c := threeZones()
			c.Endpoints[29].Conditions.Ready = new(false)
			objects := synced(withCallers(limited(c, mode, byClients), 60, 20, 20))
			last := slices.IndexFunc(objects.Slices, func(slice *discoveryv1.EndpointSlice) bool { return slice.Name == "cart-2" })
			objects.Slices[last] = objects.Slices[last].DeepCopy()
			pod := &objects.Slices[last].Endpoints[5]
			pod.Conditions.Ready, objects.Unread = new(true), map[demand.Kind]error{demand.Pods: unread}
			planned := wanted(objects)
			used := slices.Concat(planned.Route(c.Nodes[0]), planned.Route(c.Nodes[1]), planned.Route(c.Nodes[2]))
			NewWithT(t).Expect(used).To(ContainElement(pod.Addresses[0]), "%s, %v", mode, unread)
		}
	}
}

func TestAPodThatTurnsReadyGetsTrafficWhereNoNodeHasAZone(t *testing.T) {
	c := threeZones()
	c.Keys, c.Endpoints[29].Conditions.Ready = []string{build.Rack, build.Any}, new(false)
	for _, node := range c.Nodes {
		delete(node.Labels, build.Zone)
	}
	objects := synced(withCallers(limited(c, v1alpha1.ModeInPlace, byClients), 20, 20, 20))
	objects.Unread = map[demand.Kind]error{demand.Pods: demand.ErrLoading}
	cluster, _ := desire(objects)
	written := objects.Slices[2].DeepCopy()
	written.Endpoints[5].Conditions.Ready = new(true)
	stored := oracle.Cluster{Nodes: c.Nodes, Endpoints: oracle.Endpoints(discoveryv1.AddressTypeIPv4, objects.Slices[0], objects.Slices[1], routing.HintSlice(cluster, written))}
	NewWithT(t).Expect(stored.Route(c.Nodes[2])).To(ContainElement(written.Endpoints[5].Addresses[0]))
}

func TestTheWebhookAgreesWithTheLeaderOnStandingHints(t *testing.T) {
	stood := 0
	for seed := range 60 {
		g, c := NewGomega(func(message string, _ ...int) { t.Fatalf("seed %d: %s", seed, message) }), random.Draw(seed, 12, 3)
		counts := make([]int, len(c.Nodes))
		for i := range counts {
			counts[i] = c.Rand.IntN(30)
		}
		bare := limited(&survey.Cluster{Keys: c.Keys, Nodes: c.Nodes, Endpoints: c.Endpoints}, v1alpha1.ModeInPlace, byClients)
		objects := synced(withCallers(bare, counts...))
		for range 4 {
			counts[c.Rand.IntN(len(counts))] += 2
			objects = withCallers(objects, counts...)
			cluster, desired := desire(objects)
			for _, change := range desired.SourceSlices {
				stripped := routing.WithHints(change.Stored, func(*discoveryv1.Endpoint) *discoveryv1.EndpointHints { return nil })
				g.Expect(routing.HintSlice(cluster, stripped)).To(Equal(change.Wanted))
			}
			objects = synced(objects)
			g.Expect(synced(objects).Slices).To(Equal(objects.Slices), "a second sync writes nothing")
			if !reflect.DeepEqual(wanted(objects), wanted(withCallers(bare, counts...))) {
				stood++
			}
		}
	}
	NewWithT(t).Expect(stood).To(BeNumerically(">", 20), "the hints differed from a fresh plan")
}

// overloadFrom is the worst overload, for either kind of proxy, if some nodes send alike.
func overloadFrom(planned oracle.Cluster, senders []*corev1.Node) (worst float64) {
	for _, read := range []func(*corev1.Node) []string{planned.Route, planned.ZoneRoute} {
		loads := map[string]float64{}
		for _, node := range senders {
			for _, address := range read(node) {
				loads[address] += float64(len(planned.Endpoints)) / float64(len(senders)*len(read(node)))
				worst = max(worst, loads[address]-1)
			}
		}
	}
	return worst
}

func TestCordonedNodesSendNothingUnlessAllAre(t *testing.T) {
	pool := build.Selector("pool", "web")
	for name, test := range map[string]struct {
		by v1alpha1.Demand
		// Nodes are cordoned from the first of these positions on, and send from the second to the third.
		cordoned, from, to int
	}{
		"by nodes":                           {v1alpha1.Demand{By: v1alpha1.DemandByNodes}, 8, 0, 8},
		"by CPU":                             {v1alpha1.Demand{By: v1alpha1.DemandByCPU}, 8, 0, 8},
		"with a nodeSelector":                {v1alpha1.Demand{By: v1alpha1.DemandByNodes, NodeSelector: pool}, 8, 2, 8},
		"by CPU, with a nodeSelector":        {v1alpha1.Demand{By: v1alpha1.DemandByCPU, NodeSelector: pool}, 8, 2, 8},
		"all are cordoned":                   {v1alpha1.Demand{By: v1alpha1.DemandByNodes}, 0, 0, 12},
		"by CPU, and all are cordoned":       {v1alpha1.Demand{By: v1alpha1.DemandByCPU}, 0, 0, 12},
		"all that are selected are cordoned": {v1alpha1.Demand{By: v1alpha1.DemandByNodes, NodeSelector: pool}, 2, 2, 12},
	} {
		t.Run(name, func(t *testing.T) {
			g, c := NewWithT(t), survey.Zoned([]int{4, 4, 4}, []int{1, 5, 0})
			for _, node := range c.Nodes[2:] {
				node.Labels["pool"] = "web"
			}
			objects, senders := limited(c, v1alpha1.ModeMirror, test.by), c.Nodes[test.from:test.to]
			uncordoned := wanted(objects)
			for _, node := range c.Nodes[test.cordoned:] {
				node.Spec.Unschedulable = true
			}
			planned := wanted(objects)
			g.Expect(overloadFrom(planned, senders)).To(BeNumerically("<=", 0.2+1e-9))
			if test.to == len(c.Nodes) {
				g.Expect(planned).To(Equal(uncordoned))
			} else {
				g.Expect(overloadFrom(uncordoned, senders)).To(BeNumerically(">", 0.21), "the cordon must matter")
			}
			for _, node := range c.Nodes {
				g.Expect(planned.Route(node)).NotTo(BeEmpty())
			}
		})
	}
}
