package spillover_test

import (
	"fmt"
	"testing"

	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/internal/plan/spillover"
	"toporoute.io/toporoute/internal/topology"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/random"
	"toporoute.io/toporoute/test/survey"
)

// These benchmarks are for profiling, and set each plan with spillover beside the plain one.
// BenchmarkPlanner in test/bench has the targets, beside the built-in controller.

// benchmark times planning from slices to hints, with the nodes indexed beforehand as they are in the manager.
func benchmark(b *testing.B, name string, c *survey.Cluster) {
	benchmarkSlices(b, name, c, random.Slices(c.Endpoints, 100))
}

func benchmarkSlices(b *testing.B, name string, c *survey.Cluster, all []*discoveryv1.EndpointSlice) {
	rule := c.Rule()
	run := func(limit *spillover.Limit) func(*testing.B) {
		return func(b *testing.B) {
			for b.Loop() {
				spillover.Hints(topology.NewRule(rule.Nodes, c.Keys, topology.Collect(rule.Nodes, all)[0]), survey.AllHints, limit)
			}
		}
	}
	b.Run(name+"/plain", run(nil))
	b.Run(name+"/spillover", run(survey.Limit(rule, 20)))
	for kind, evidence := range map[string]topology.Evidence{"safe": {}, "measured": {Measured: true}} {
		limit := survey.Limit(rule, 20)
		limit.Evidence = &evidence
		b.Run(name+"/"+kind, run(limit))
	}
}

// BenchmarkRandomPlacement leaves some racks with too few pods for a limit of 20%.
func BenchmarkRandomPlacement(b *testing.B) {
	benchmark(b, "zone", survey.Racked(5000, 5000, build.Zone, build.Any))
	benchmark(b, "rack,zone", survey.Racked(5000, 5000, build.Rack, build.Zone, build.Any))
	benchmark(b, "host,rack,zone,region", survey.Racked(5000, 5000, build.Host, build.Rack, build.Zone, build.Region, build.Any))
}

// BenchmarkShortZone has 5,000 nodes, and a whole zone with too few pods.
func BenchmarkShortZone(b *testing.B) {
	for _, pods := range []int{5000, 25} {
		c := survey.Lopsided(5000, 3, pods)
		benchmark(b, fmt.Sprintf("pods=%d/host,rack,zone,region", pods), c)
		c.Keys = []string{build.Zone, build.Any}
		benchmark(b, fmt.Sprintf("pods=%d/zone", pods), c)
	}
}

// BenchmarkAddedPort is halfway through a rollout that adds a port. Its plain plan is for the whole family.
func BenchmarkAddedPort(b *testing.B) {
	for _, size := range []int{1250, 5000} {
		c := survey.Racked(size, size, build.Rack, build.Zone, build.Any)
		benchmarkSlices(b, fmt.Sprint("pods=", size), c, addingPort(c.Endpoints, func(i int) bool { return i%2 == 0 }))
	}
}

// BenchmarkStandingHints plans a Service that has a short zone afresh, and from its own hints.
func BenchmarkStandingHints(b *testing.B) {
	rule := survey.Lopsided(5000, 3, 5000).Rule()
	afresh, standing := survey.Limit(rule, 20), survey.Limit(rule, 20)
	standing.Stored = spillover.Hints(rule, survey.AllHints, afresh)
	for name, limit := range map[string]*spillover.Limit{"afresh": afresh, "standing": standing} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				spillover.Hints(rule, survey.AllHints, limit)
			}
		})
	}
}

// BenchmarkCrossingKeys shows how the cost grows with the cluster under 16 keys whose domains cross each other.
func BenchmarkCrossingKeys(b *testing.B) {
	for _, domains := range []int{2, 30, 1000} {
		for _, size := range []struct{ nodes, pods int }{{1250, 1250}, {5000, 5000}, {5000, 500}} {
			c := random.Crossing(size.nodes, size.pods, domains)
			name := fmt.Sprintf("domains=%d/nodes=%d/pods=%d", domains, size.nodes, size.pods)
			benchmark(b, name, &survey.Cluster{Keys: c.Keys, Nodes: c.Nodes, Endpoints: c.Endpoints})
		}
	}
}
