package bench

import (
	"fmt"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/scenario"
)

// domainLabel divides the nodes into so many domains.
func domainLabel(domains int) string { return fmt.Sprint("example.com/one-of-", domains) }

// setDividedNodes fills an empty cluster with nodes that have a domainLabel for each of counts.
func (env *environment) setDividedNodes(nodes int, counts ...int) (byName map[string]*corev1.Node) {
	all, byName := make([]*corev1.Node, nodes), map[string]*corev1.Node{}
	for i := range all {
		all[i] = node(i)
		for _, domains := range counts {
			all[i].Labels[domainLabel(domains)] = fmt.Sprint("site", i%domains)
		}
		byName[all[i].Name] = all[i]
	}
	env.inParallel(0, nodes, func(i int) error { return env.Create(env.ctx(), all[i].DeepCopy()) })
	env.has.nodes = nodes
	return byName
}

// BenchmarkDomainChange follows 300 changes of one of 1,000 pods under `[site]`, with 200 sites of 25 nodes, to the source and on to its site's Service.
func BenchmarkDomainChange(b *testing.B) {
	env := ownCluster(b, func() *environment { return openEnvironment(b, podOptions()) })
	sites, endpoints := scaled(200), scaled(1000)
	nodes := env.setDividedNodes(25*sites, sites)
	env.ensureManager()
	w := env.newWorkload(endpoints)
	env.must(w.app.Govern(env.ctx(), w.app.NewPolicy().Mode(v1alpha1.ModePerDomain).Keys(domainLabel(sites))))
	env.until("the sites' Services", func() bool { return env.governed() == 1 })
	env.settle()

	var builtIn, ours, writes []float64
	for i := range scaled(changesTimed) / 2 {
		pod := w.app.Pods[pick(endpoints, fmt.Sprint(i))]
		domain := appMirror + "-" + nodes[pod.Spec.NodeName].Labels[domainLabel(sites)]
		for _, ready := range []bool{false, true} {
			w.reset()
			env.must(env.SetPodReady(env.ctx(), pod, ready))
			env.until("a change to reach its site", func() bool { return !w.when(state{domain, pod.Status.PodIP, ready}).IsZero() })
			time.Sleep(changeGap)
			sourced := w.when(state{appName, pod.Status.PodIP, ready})
			builtIn = append(builtIn, milliseconds(sourced.Sub(w.podWritten(pod.Name))))
			ours = append(ours, milliseconds(w.when(state{domain, pod.Status.PodIP, ready}).Sub(sourced)))
			writes = append(writes, float64(len(w.writesTo(domain))))
			if others := w.servicesWritten() - 2; others > 0 {
				b.Errorf("a pod's change wrote to %d other sites", others)
			}
		}
	}
	name, peer := fmt.Sprintf("One change, %d sites of 25 nodes, %d endpoints: ", sites, endpoints), "pod → source slice"
	report(
		figure{name + "median", "ms", median(ours...), median(builtIn...), peer, times(1)},
		figure{name + "p99", "ms", p99(ours...), p99(builtIn...), peer, times(1)},
		figure{name + "writes", "", mean(writes...), stat{}, "", atMost(1)},
	)
}

// BenchmarkDomainGrowth divides four Services of 1,000 endpoints, on 5,000 nodes, among ten times as many domains.
func BenchmarkDomainGrowth(b *testing.B) {
	env := ownCluster(b, func() *environment { return sliceEnvironment(b) })
	const services = 4
	counts := []int{scaled(50), 10 * scaled(50)}
	env.setDividedNodes(10*counts[1], counts...)
	env.has.endpointsEach = 2 * counts[1]
	env.setServices(services)
	var making, peaks [2][]float64
	var starts [2][]start
	for range *repeat {
		for i, domains := range counts {
			policy := build.Policy(bulkNamespace, "sites").SelectAll().Mode(v1alpha1.ModePerDomain).Keys(domainLabel(domains)).Obj()
			env.restartManager()
			making[i] = append(making[i], env.timeUntilGoverned(services, func() { env.create(policy) }))
			peaks[i] = append(peaks[i], env.usage(env.manager.Process).peakMiB)
			if made := env.metrics().Sum("toporoute_service_writes_total", "verb=create"); int(made) != services*domains {
				b.Errorf("%g Services were made, for %d sources in %d domains", made, services, domains)
			}
			starts[i] = append(starts[i], env.restartManager())
			env.timeUntilGoverned(0, func() { env.must(env.delete(policy)) })
		}
	}
	name, peer := fmt.Sprintf("%d Services in %d domains: ", services, counts[1]), fmt.Sprint(counts[0], " domains")
	report(
		figure{name + "time to make", "s", median(making[1]...), median(making[0]...), peer, times(12)},
		figure{name + "peak memory", "MiB", median(peaks[1]...), median(peaks[0]...), peer, times(12)},
		compareStarts(name+"cold start", "s", starts[1], starts[0], peer, start.doneSeconds, times(12)),
	)
}

// BenchmarkDrain drains one zone in five, over 200 Services of 25 endpoints, and times from the drain's creation to the last write of a mirror.
func BenchmarkDrain(b *testing.B) {
	env, size := sliceEnvironment(b), smallCluster()
	env.resize(size)
	watched := env.record(bulkNamespace)
	lastWrite := func(began time.Time, cause func()) float64 {
		watched.reset()
		cause()
		env.settle()
		var seconds []float64
		for i := range size.services {
			for _, written := range watched.writesTo(bulkName(i) + "-topology") {
				seconds = append(seconds, written.at.Sub(began).Seconds())
			}
		}
		return slices.Max(seconds)
	}

	var draining, ending, plain []float64
	for round := range *repeat {
		drain := build.Drain("zone", build.Zone, zoneOf(0))
		draining = append(draining, lastWrite(time.Now(), func() {
			env.create(drain)
			env.must(scenario.AwaitDrain(env.ctx(), env.Cluster, drain, v1alpha1.ReasonEffective))
		}))
		ending = append(ending, lastWrite(time.Now(), func() {
			env.must(env.delete(drain))
			env.until("the drain to end", func() bool { return watched.servicesWritten() > 0 })
		}))
		plain = append(plain, env.timeRewrite(round))
	}
	name, peer := fmt.Sprintf("A drain over %d Services in Mirror mode: ", size.services), "one write to each of their slices"
	report(
		figure{name + "stored", "s", median(draining...), median(plain...), peer, atMost(5)},
		figure{name + "undone", "s", median(ending...), median(plain...), peer, target{}},
	)
}

// timeRewrite annotates every mirror's slices while no manager runs.
func (env *environment) timeRewrite(round int) (seconds float64) {
	env.stopManager()
	defer env.restartManager()
	var stored discoveryv1.EndpointSliceList
	env.must(env.Client.List(env.ctx(), &stored, client.InNamespace(bulkNamespace), client.HasLabels{v1alpha1.LabelMirrorOf}))
	began := time.Now()
	env.inParallel(0, len(stored.Items), func(i int) error {
		stored.Items[i].Annotations = map[string]string{"example.com/round": fmt.Sprint(round)}
		return env.Client.Update(env.ctx(), &stored.Items[i])
	})
	return time.Since(began).Seconds()
}
