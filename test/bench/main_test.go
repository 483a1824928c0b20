// Package bench measures the real manager on a real control plane, each figure beside a peer from the same run.
// `make bench` runs it, and docs/figures.md gives the method. At full scale a missed target fails it.
// Each benchmark's doc comment is its method in docs/figures/benchmarks.md.
package bench

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

// shortScale is the size at which -short shows that every benchmark still runs.
const shortScale = 0.01

var (
	scale  = flag.Float64("scale", 1, "Multiplies every size and every number of samples. -short sets it to 0.01.")
	repeat = flag.Int("repeat", 1, "How often to run the measurements that take most of a minute each.")
	pprof  = flag.String("pprof", "0", "The manager's --pprof-bind-address.")
)

func TestMain(m *testing.M) {
	if peer := os.Getenv(peerEnv); peer != "" {
		fmt.Fprintln(os.Stderr, runPeer(peer))
		os.Exit(1)
	}
	if flag.Parse(); testing.Short() {
		*scale = shortScale
	}
	if *scale <= 0 || *scale > 1 || *repeat < 1 {
		fmt.Fprintln(os.Stderr, "-scale must be above 0 and at most 1, and -repeat at least 1")
		os.Exit(2)
	}
	code := m.Run()
	err := closeEnvironment()
	printTable(os.Stdout)
	// A run that failed, or that picked parts of benchmarks, would leave sections with rows missing.
	if rows := flag.Lookup("test.bench").Value.String(); *scale == 1 && code == 0 && rows != "" && !strings.Contains(rows, "/") {
		err = errors.Join(err, writePage(byBenchmark))
	}
	if missed := misses(table); *scale == 1 && len(missed) > 0 {
		err = errors.Join(err, fmt.Errorf("these targets were missed:\n  %s", strings.Join(missed, "\n  ")))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = 1
	}
	os.Exit(code)
}

// scaled returns a full size at this run's scale.
func scaled(full int) int { return max(2, int(float64(full)**scale)) }

// The benchmarks are in an order that lets each reuse the cluster of the one before. Any can run alone.

// BenchmarkChange times one pod's change in a Service of 250 on 600 nodes, from the source slice's write to the mirror's last.
// The peer is the built-in step, from the pod's write to the source slice's. A list has 300 changes, over 60 ms apart so that none is throttled,
// and half of them turn a pod unready. Safe routes are those of `spillover: {}` before anything is measured.
func BenchmarkChange(b *testing.B) {
	env := podEnvironment(b, scaled(600))
	env.measureChanges(scaled(250), changesTimed, rackList, smallRackList, zoneList, safeRackList, safeZoneList, spillingList, spillingZoneList)
}

// BenchmarkQuiet counts writes and reconciles where there should be none: through node heartbeats, changes to an unused label, idling and a restart.
func BenchmarkQuiet(b *testing.B) { podEnvironment(b, scaled(600)).measureQuiet(scaled(250)) }

// BenchmarkRollout replaces 1,000 pods on 600 nodes. 20 start each second, the ReplicaSet controller's default rate, and each turns ready after a second.
// An old pod then terminates, and is gone a second later. Lag is how long it stays ready in the next set of slices. Under racks, a replacement's
// three changes lie in different slices of the mirror and are each written at once, while the built-in controller's rate limit makes it store several in one write.
// So the target there is a write for each change that a proxy can act on.
func BenchmarkRollout(b *testing.B) { podEnvironment(b, scaled(600)).measureRollouts(scaled(1000)) }

// BenchmarkLostLeader replaces five of 250 pods each second, under racks on 600 nodes, until a replica leads again.
// Times run from the request that ends a pod until the mirror stops listing it as ready.
func BenchmarkLostLeader(b *testing.B) {
	podEnvironment(b, scaled(600)).measureLostLeaders(scaled(250))
}

// BenchmarkLargeChange is Change for 5,000 pods on 5,000 nodes.
func BenchmarkLargeChange(b *testing.B) {
	podEnvironment(b, scaled(5000)).measureChanges(scaled(5000), changesTimed, rackList, safeRackList, safeZoneList, spillingList, spillingZoneList)
}

// BenchmarkPlanner goes from slices to hints for 5,000 endpoints on 5,000 indexed nodes: ten samples of ten plans, with a limit of 20% for spillover.
// The peer is the built-in step for 40 changes to that Service. Crossing keys each put the nodes at random into domains of about 50.
func BenchmarkPlanner(b *testing.B) { podEnvironment(b, scaled(5000)).measurePlanner(scaled(5000)) }

// BenchmarkAdmission sends 200 requests, on 500 nodes, in turn to our webhooks and to idle ones with the same rules, which admit everything through
// controller-runtime's server. Under racks the API server spends the time, on up to 800 node names that an idle webhook does not add,
// so a second peer answers with our patch, read from a file.
func BenchmarkAdmission(b *testing.B) { sliceEnvironment(b).measureAdmission(smallCluster().nodes) }

// BenchmarkTakeover times from the leader's end until the standby leads and has mirrored a change.
func BenchmarkTakeover(b *testing.B) { sliceEnvironment(b).measureTakeovers(smallCluster().nodes) }

// BenchmarkTenfoldEndpoints compares three cold starts, which read every object and plan every Service, with three on a tenth of the endpoints.
func BenchmarkTenfoldEndpoints(b *testing.B) {
	larger := smallCluster()
	larger.endpointsEach *= 10
	sliceEnvironment(b).measureGrowth("endpoints", smallCluster(), larger)
}

// BenchmarkTenfoldNodes is TenfoldEndpoints for nodes.
func BenchmarkTenfoldNodes(b *testing.B) {
	sliceEnvironment(b).measureGrowth("nodes", smallCluster(), wideCluster())
}

// BenchmarkNewPolicy applies one policy to every Service of the largest cluster, which is written 8 objects at a time.
func BenchmarkNewPolicy(b *testing.B) { sliceEnvironment(b).measureNewPolicy(largeCluster()) }

// BenchmarkTenfoldServices is TenfoldEndpoints for Services, which bring their endpoints with them.
func BenchmarkTenfoldServices(b *testing.B) {
	sliceEnvironment(b).measureGrowth("Services", wideCluster(), largeCluster())
}

// BenchmarkColdStart starts the manager three times on the largest cluster. Its time and CPU are read before the first scrape of its metrics, and its memory after several.
func BenchmarkColdStart(b *testing.B) { sliceEnvironment(b).measureColdStart(largeCluster()) }

// BenchmarkPlugin runs each command three times on the largest cluster.
func BenchmarkPlugin(b *testing.B) { sliceEnvironment(b).measurePlugin(largeCluster()) }

// BenchmarkDefaultDemand is ColdStart and Plugin under `spillover: {}`, before anything is measured.
func BenchmarkDefaultDemand(b *testing.B) {
	env := sliceEnvironment(b)
	for _, under := range []*list{&safeRackList, &safeZoneList} {
		size := largeCluster()
		size.under = under
		env.measureColdStart(size)
		env.measurePlugin(size)
	}
}

// BenchmarkReport runs `report -o html` three times on the largest cluster, and then with its policy and hints removed, so that Services get advice.
func BenchmarkReport(b *testing.B) { sliceEnvironment(b).measureReport(largeCluster()) }

// BenchmarkTenfoldPolicies is TenfoldEndpoints for policies.
func BenchmarkTenfoldPolicies(b *testing.B) {
	smaller, larger := largeCluster(), largeCluster()
	smaller.policies, larger.policies = larger.services/10, larger.services
	sliceEnvironment(b).measureGrowth("policies", smaller, larger)
}

// BenchmarkZoneLoss deletes 1,000 nodes of the largest cluster, with 2,000 policies in place.
func BenchmarkZoneLoss(b *testing.B) { sliceEnvironment(b).measureZoneLoss(largeCluster()) }

// BenchmarkStandby counts a standby's writes beside a healthy leader, on the largest cluster.
func BenchmarkStandby(b *testing.B) { sliceEnvironment(b).measureStandby(largeCluster()) }

// These two, like several in other files, start a cluster of their own, which no other can reuse.

// BenchmarkNeighbours has 60 InPlace Services, each of 30 pods in three slices, on 200 nodes in ten racks. A pod of an ungoverned Service changes
// every 0.3 s, and its delay is from the pod's write to its slice's. The built-in controller sends every slice whose hints are not its own,
// so under racks or safe routes a pod's change costs it three requests in place of one. No answer of our webhook can prevent that.
func BenchmarkNeighbours(b *testing.B) { newNeighbourhood(b, scaled(60)).measure() }

// BenchmarkMeasured has 2,000 measured Services of 25 endpoints in 100 namespaces, 200 more with `clients`, and 50,000 caller pods, on 5,000 nodes.
// Stand-ins for Prometheus and the metrics API report steady load with up to 5% of noise, every 5 s, which is six times as often as by default.
// Counts are for 10 intervals. The peer's informers hold Pods too.
func BenchmarkMeasured(b *testing.B) {
	fleetEnvironment(b, largeFleet().nodes).measureFleet(largeFleet())
}
