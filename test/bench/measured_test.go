package bench

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
)

const (
	// measuredLimitMiB is the target for a fleet that is measured, with its callers watched.
	measuredLimitMiB = 320
	fleetOverload    = 20
	fleetEndpoints   = 25
	// Demand counts as learnt after calmIntervals in a row with no write, or else after learningCalms times as long.
	calmIntervals, learningCalms = 10, 10
	// narrowingCalms covers the 48 samples that a Service waits at most before it leaves safe routes again.
	narrowingCalms = 5
	// statusDelay is longer than a policy's status can trail the other writes.
	statusDelay     = 6 * time.Second
	steadyIntervals = 10
	// Noise can carry an estimate over a threshold. At full scale any write misses the target. A smaller run fails
	// on more than one replan's writes, and one for so many samples.
	noisyWrites, samplesPerNoisyWrite = 3, 2000
)

// fleet is Services in many namespaces, each in Mirror mode by zone with a limit, and the pods that call them.
type fleet struct {
	nodes, namespaces int
	// services are measured. selecting counts further Services, each with its own policy that selects the callers of one of those.
	services, selecting int
}

func largeFleet() fleet {
	return fleet{nodes: scaled(5000), namespaces: scaled(100), services: scaled(2000), selecting: scaled(200)}
}

func (f fleet) String() string {
	return fmt.Sprintf("%d nodes, %d Services, %d callers", f.nodes, f.services, f.services*callersEach)
}

func (f fleet) namespaceOf(service int) string { return fmt.Sprint("team-", service%f.namespaces) }

// measureInterval is a sixth of the default at full size, to save time.
func measureInterval() time.Duration {
	return max(250*time.Millisecond, time.Duration(*scale*float64(5*time.Second)))
}

// clientReadsPolicy audits nothing but the manager's requests for Pods.
const clientReadsPolicy = `apiVersion: audit.k8s.io/v1
kind: Policy
rules:
- {level: Metadata, users: ["` + cluster.ManagerUser + `"], resources: [{group: "", resources: [pods]}]}
`

// fleetEnvironment is a new podEnvironment under clientReadsPolicy.
func fleetEnvironment(b *testing.B, nodes int) *environment {
	b.Helper()
	env := auditedEnvironment(b, podOptions(), clientReadsPolicy)
	env.setNodes(nodes)
	return env
}

// measureFleet leaves the cluster unfit for any other benchmark.
func (env *environment) measureFleet(f fleet) {
	env.Controllers.Kill() // Only the last step needs it.
	env.seedFleet(f)
	s := env.startSources(f, f.callerNode)
	interval := []string{fmt.Sprint("--measure-interval=", measureInterval())}
	prometheus := []string{"--prometheus-url=" + s.prometheus.URL, "--prometheus-query=calls"}

	env.flags = slices.Concat(interval, prometheus)
	env.measureUnused(s)
	env.stopManager()
	env.useDemand(f)
	peer := env.timeInformers(podInformersPeer)

	env.flags = interval
	recording := env.Record()
	env.measureSteady("pods' CPU", s, peer, f.namespaces, 0)
	if env.count(recording) == 0 {
		env.b.Error("the audit log shows no read of Pods even now")
	}
	env.flags = slices.Concat(interval, prometheus)
	env.measureSteady("Prometheus", s, peer, 0, 1)

	env.flags = prometheus // The lag is taken at the default interval.
	env.must(env.RestartControllers(env.ctx()))
	stored := env.versions()
	restart := env.restartManager()
	name := fmt.Sprintf("Measured, %s, a restart: ", f)
	env.expectNone(name+"writes", max(env.writes(), env.changedSince(stored)))
	report(
		compareStarts(name+"ready", "s", []start{restart}, []start{peer}, podInformers, start.readySeconds, target{}),
		compareStarts(name+"every Service checked", "s", []start{restart}, []start{peer}, podInformers, start.doneSeconds, target{}),
	)
	env.measureChanges(scaled(250), changesTimed, profiledList)
}

// seedFleet makes the Services, with policies that guess their demand. No built-in controller touches their slices.
func (env *environment) seedFleet(f fleet) {
	env.inParallel(0, f.namespaces, func(i int) error {
		namespace := build.Namespace(f.namespaceOf(i))
		namespace.Labels = map[string]string{"team": namespace.Name, v1alpha1.LabelCountCallers: "true"}
		return env.Create(env.ctx(), namespace, fleetPolicy(namespace.Name, "all", v1alpha1.Demand{By: v1alpha1.DemandByNodes}).SelectAll().Obj())
	})
	env.inParallel(0, f.services+f.selecting, func(i int) error {
		slice := env.sourceSlice(f.namespaceOf(i), bulkName(i), i*fleetEndpoints, fleetEndpoints)
		slice.Labels[discoveryv1.LabelManagedBy] = "bench"
		return env.Create(env.ctx(), service(slice.Namespace, bulkName(i)).NoSelector().Obj(), slice)
	})
}

func fleetPolicy(namespace, name string, demand v1alpha1.Demand) *build.PolicyBuilder {
	return build.Policy(namespace, name).Spillover(v1alpha1.Spillover{MaxOverloadPercent: new(int32(fleetOverload)), Demand: &demand})
}

func (env *environment) useDemand(f fleet) {
	env.inParallel(0, f.namespaces, func(i int) error {
		policy := build.Policy(f.namespaceOf(i), "all").Obj()
		return env.Change(env.ctx(), policy, func() { policy.Spec.Spillover.Demand.By = v1alpha1.DemandByMeasured })
	})
	env.inParallel(0, f.selecting, func(i int) error {
		name, callers := bulkName(f.services+i), i*f.services/f.selecting+1
		return env.Create(env.ctx(), fleetPolicy(f.namespaceOf(f.services+i), name, v1alpha1.Demand{By: v1alpha1.DemandByClients, Clients: []v1alpha1.Client{{
			PodSelector: *build.Selector(build.AppLabel, callerApp(callers)), NamespaceSelector: build.Selector("team", f.namespaceOf(callers)),
		}}}).Services(name).Obj())
	})
}

func (env *environment) count(recording *cluster.Recording) float64 {
	requests, err := recording.Requests()
	env.must(err)
	return float64(len(requests))
}

// measureUnused adds the callers to a cluster in which no policy asks for them or for measuring.
func (env *environment) measureUnused(s *sources) {
	env.restartManager() // This one writes the mirrors.
	before := env.restartManager()
	env.stopManager()
	env.seedPods(s.services, s.callersOf)
	last := s.caller(s.services-1, callersEach-1)
	env.must(env.Refresh(env.ctx(), last))

	recording := env.Record()
	after := env.restartManager()
	time.Sleep(2 * measureInterval())
	name := fmt.Sprintf("Nothing measured or selected, %s: ", s.fleet)
	env.expectNone(name+"lists and watches of Pods", env.count(recording))
	env.expectNone(name+"queries and metrics requests", float64(s.queries.Load()+s.metricsRequests.Load()))
	report(compareStarts(name+"peak memory", "MiB", []start{after}, []start{before}, "with no callers", start.peak, times(1.1)))
}

// learn waits until the manager has stopped writing, or should have. It returns after how many intervals it last wrote,
// and how many Services then had no known demand. Noise puts one back on safe routes for a few samples, so it waits for those too.
func (env *environment) learn(f fleet) (intervals, unknown float64) {
	began := time.Now()
	lastWrite, writes := began, 0.0
	calm := max(calmIntervals*measureInterval(), statusDelay)
	for time.Since(lastWrite) < calm && time.Since(began) < learningCalms*calm {
		time.Sleep(measureInterval())
		if now := env.writes(); now != writes {
			lastWrite, writes = time.Now(), now
		}
	}
	countUnknown := func() float64 {
		m := env.metrics()
		with := func(basis v1alpha1.DemandBasis) float64 {
			return m.Sum("toporoute_spillover_demand_services", "basis="+string(basis))
		}
		return math.Abs(float64(f.services)-with(v1alpha1.BasisMeasured)) + math.Abs(float64(f.selecting)-with(v1alpha1.BasisClients))
	}
	unknown = countUnknown()
	for left, end := unknown, time.Now().Add(narrowingCalms*calm); left > 0; left = countUnknown() {
		if time.Now().After(end) {
			env.b.Fatalf("%g Services still have no known demand:\n%s", left, env.manager.Tail(20))
		}
		time.Sleep(measureInterval())
	}
	return math.Round(float64(lastWrite.Sub(began)) / float64(measureInterval())), unknown
}

// measureSteady lets a new manager learn the demand from one source. It may make so many requests and queries in an interval.
func (env *environment) measureSteady(source string, s *sources, peer start, requestsEach, queriesEach int) {
	name := fmt.Sprintf("Measured by %s, %s: ", source, s.fleet)
	env.startManager()
	intervals, unknown := env.learn(s.fleet)
	report(
		figure{name: name + "intervals until the last write", ours: median(intervals)},
		figure{name: name + "Services on safe routes just then", ours: median(unknown)},
	)

	stored, writes, used := env.versions(), env.writes(), env.usage(env.manager.Process)
	began, requests, queries := time.Now(), s.metricsRequests.Load(), s.queries.Load()
	time.Sleep(steadyIntervals * measureInterval())
	requests, queries = s.metricsRequests.Load()-requests, s.queries.Load()-queries
	rounds := math.Round(float64(time.Since(began))/float64(measureInterval())) + 1 // Both ends may catch one.
	steady := env.usage(env.manager.Process)

	over := fmt.Sprintf(" in %d steady intervals", steadyIntervals)
	env.expectAtMost(name+"metrics requests"+over, float64(requests), rounds*float64(requestsEach))
	env.expectAtMost(name+"queries"+over, float64(queries), rounds*float64(queriesEach))
	if requests+queries == 0 {
		env.b.Errorf("%sno source was read", name)
	}
	writes = max(env.writes()-writes, env.changedSince(stored))
	if *scale < 1 && writes > noisyWrites+float64(s.services*steadyIntervals)/samplesPerNoisyWrite {
		env.b.Errorf("%s%g writes%s", name, writes, over)
	}
	report(
		figure{name: name + "writes" + over, ours: median(writes), target: target{limit: new(0.0)}},
		figure{name: name + "CPU for each interval", unit: "s", ours: median((steady.cpuSeconds - used.cpuSeconds) / steadyIntervals)},
		figure{name + "peak memory", "MiB", median(steady.peakMiB), median(peer.peakMiB), podInformers, target{limit: new(float64(measuredLimitMiB))}},
	)
}
