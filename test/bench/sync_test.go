package bench

import (
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/demand"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/internal/topology"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/survey"
)

const syncSamples, syncedServices = 15, 200

// BenchmarkSync times what a sync works out for a Service of 25 pods, from its decision to its report, with no API server and so no write.
// Each of 15 samples takes 200 Services, in the two clusters by turns. Measured by node, a Service has 25 callers.
func BenchmarkSync(b *testing.B) {
	env := &environment{b: b}
	for _, row := range []struct {
		under   list
		callers callersOf
	}{
		{zoneList, nil}, {rackList, nil}, {safeZoneList, nil}, {safeRackList, nil},
		{list{name: "zones measured by zone", keys: zoneList.keys, by: v1alpha1.DemandByMeasured}, callersByZone},
		{list{name: "racks of 20–40 measured by zone", keys: rackList.keys, by: v1alpha1.DemandByMeasured}, callersByZone},
		{list{name: "zones measured by node", keys: zoneList.keys, by: v1alpha1.DemandByMeasured}, callersByNode},
		{list{name: "racks of 20–40 measured by node", keys: rackList.keys, by: v1alpha1.DemandByMeasured}, callersByNode},
	} {
		small, large := env.syncer(scaled(500), row.under, row.callers), env.syncer(scaled(5000), row.under, row.callers)
		var ours, peer []float64
		for range scaled(syncSamples) {
			ours, peer = append(ours, large()), append(peer, small())
		}
		name := fmt.Sprintf("One sync, %d nodes, %s", scaled(5000), row.under.name)
		reportFor(b, figure{name, "ms", median(ours...), median(peer...), fmt.Sprint(scaled(500), " nodes"), times(2)})
	}
}

// callersOf gives the callers in a Service's profile.
type callersOf func(service string, nodes int) []v1alpha1.Caller

func callersByZone(service string, _ int) []v1alpha1.Caller {
	return skewedProfile(bulkNamespace, service).Spec.Callers
}

func callersByNode(service string, nodes int) (callers []v1alpha1.Caller) {
	for i := range callersEach {
		callers = append(callers, v1alpha1.Caller{Node: nodeName(pick(nodes, fmt.Sprint(service, "/", i))), Weight: 1})
	}
	return callers
}

// syncer returns a function that gives the mean milliseconds of a sync. callers is nil if nothing is measured.
func (env *environment) syncer(nodes int, under list, callers callersOf) func() float64 {
	env.has.nodes = nodes
	objects := routing.Objects{
		Nodes: nodesUpTo(nodes), Features: policy.AllFeatures, FeaturesAssumed: true,
		Policies: []*v1alpha1.TopologyRoutingPolicy{under.apply(build.Policy(bulkNamespace, "all").SelectAll()).Obj()},
	}
	for i := range scaled(syncedServices) {
		objects.Services = append(objects.Services, service(bulkNamespace, bulkName(i)).Obj())
		objects.Slices = append(objects.Slices, env.sourceSlice(bulkNamespace, bulkName(i), i*fleetEndpoints, fleetEndpoints))
		if callers != nil {
			profile := &v1alpha1.TrafficProfile{ObjectMeta: metav1.ObjectMeta{Namespace: bulkNamespace, Name: bulkName(i)}}
			profile.Spec.Callers = callers(profile.Name, nodes)
			objects.Profiles = append(objects.Profiles, profile)
		}
	}
	cluster, services := routing.NewSnapshot(objects), objects.Services
	return func() float64 {
		runtime.GC()
		began := time.Now()
		for _, source := range services {
			d := routing.DesireFor(cluster, routing.KeyOf(source))
			if called, all := d.Called(cluster); assess.Assess(d, called, all).CrossZone == nil {
				env.b.Fatalf("%s has no routes", source.Name)
			}
		}
		return milliseconds(time.Since(began)) / float64(len(services))
	}
}

func nodesUpTo(count int) []*corev1.Node {
	nodes := make([]*corev1.Node, count)
	for i := range nodes {
		nodes[i] = node(i)
	}
	return nodes
}

// BenchmarkRepair makes 1,000 changes with no API server. Each ends a random pod or starts one on a random node, and plans from the stored hints,
// with a limit of 20%. Every tenth is compared with a fresh plan, and the worst is shown.
func BenchmarkRepair(b *testing.B) {
	byNode := list{name: "racks of 20–40 measured by node", keys: rackList.keys, by: v1alpha1.DemandByMeasured, profiled: true}
	for _, size := range []struct{ nodes, pods int }{{600, 250}, {5000, 5000}} {
		nodes := nodesUpTo(scaled(size.nodes))
		for _, under := range []list{safeZoneList, safeRackList, spillingZoneList, spillingList, profiledList, byNode} {
			c := &survey.Cluster{Keys: under.keys, Nodes: nodes}
			for i := range max(scaled(size.pods), fleetEndpoints) {
				c.AddPod(nodes[pick(len(nodes), podName(appName, i))])
			}
			limit := survey.Limit(c.Rule(), plannedLimit)
			switch {
			case under.by == v1alpha1.DemandByMeasured:
				limit.Evidence = &topology.Evidence{Measured: under.profiled, ByNode: under.profiled}
			case under.profiled:
				limit.Evidence = &topology.Evidence{Measured: true}
				limit.Demand, _, _ = demand.Weigh(c.Rule().Nodes, limit.Demand, skewedProfile("", "").Spec.Callers)
			}
			drift := c.ReplacePods(limit, scaled(1000))
			name := fmt.Sprintf("%d nodes, %d endpoints, %s: ", len(nodes), len(c.Endpoints), under.name)
			reportFor(b,
				figure{name: name + "locality lost to a fresh plan", unit: "%", ours: median(100 * (1 - slices.Min(drift.OfFresh))), target: atMost(3)},
				figure{name: name + "changes over the limit", ours: median(float64(drift.Over)), target: atMost(0)},
				figure{name: name + "other endpoints hinted anew, for each change", ours: median(float64(drift.Rehinted) / float64(scaled(1000)))},
			)
		}
	}
}
