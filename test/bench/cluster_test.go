package bench

import (
	"context"
	"fmt"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/scenario"
)

const fleetLabel = "example.com/fleet"

// labelledNamespaces makes namespaces that clusterPolicy takes.
func (env *environment) labelledNamespaces(count int) (name func(i int) string) {
	name = func(i int) string { return fmt.Sprint("team-", i%count) }
	env.inParallel(0, count, func(i int) error {
		namespace := build.Namespace(name(i))
		namespace.Labels = map[string]string{fleetLabel: "on"}
		return env.Create(env.ctx(), namespace)
	})
	return name
}

func clusterPolicy(mode v1alpha1.Mode, keys []string) client.Object {
	return build.Policy("", "fleet").Mode(mode).Keys(keys...).ForNamespaces(build.Selector(fleetLabel, "on"))
}

// BenchmarkClusterPolicy applies a cluster policy to 2,000 Services of 25 endpoints in 500 namespaces, on 500 nodes, and in turn a namespaced one
// to as many in one. The cluster holds both sets throughout, so that the two start alike.
func BenchmarkClusterPolicy(b *testing.B) {
	env := ownCluster(b, func() *environment { return sliceEnvironment(b) })
	size, namespaces := clusterSize{nodes: scaled(500), services: scaled(2000), endpointsEach: 25}, scaled(500)
	env.resize(size)
	namespace := env.labelledNamespaces(namespaces)
	env.inParallel(0, size.services, func(i int) error {
		return env.Create(env.ctx(), service(namespace(i), bulkName(i)).Obj(), env.sourceSlice(namespace(i), bulkName(i), i*size.endpointsEach, size.endpointsEach))
	})
	var applying, deleting, peaks [2][]float64
	for range *repeat {
		for kind, policy := range []client.Object{bulkPolicy(0), clusterPolicy(v1alpha1.ModeMirror, rackList.keys)} {
			env.restartManager()
			applying[kind] = append(applying[kind], env.timeUntilGoverned(size.services, func() { env.create(policy) }))
			peaks[kind] = append(peaks[kind], env.usage(env.manager.Process).peakMiB)
			if kind == 1 {
				env.expectQuiet(fmt.Sprintf("%d changes to an unused namespace label", namespaces), func() {
					env.inParallel(0, namespaces, func(i int) error {
						return env.LabelNamespace(env.ctx(), namespace(i), "example.com/unused", fmt.Sprint(len(peaks[kind])))
					})
				})
			}
			deleting[kind] = append(deleting[kind], env.timeUntilGoverned(0, func() { env.must(env.delete(policy)) }))
		}
	}
	name, peer := fmt.Sprintf("A cluster policy over %d Services in %d namespaces: ", size.services, namespaces), "a namespaced policy"
	report(
		figure{name + "time", "s", median(applying[1]...), median(applying[0]...), peer, times(1.2)},
		figure{name + "peak memory", "MiB", median(peaks[1]...), median(peaks[0]...), peer, times(1.2)},
		figure{name + "time to delete", "s", median(deleting[1]...), median(deleting[0]...), peer, target{}},
	)
}

func (env *environment) timeUntilGoverned(count int, cause func()) (seconds float64) {
	began := time.Now()
	cause()
	env.until(fmt.Sprint(count, " Services to be governed"), func() bool {
		time.Sleep(quietPeriod() / 4) // A scrape has four series for each Service.
		return env.governed() == count
	})
	return env.settle().Sub(began).Seconds()
}

// BenchmarkClusterBystander changes a mirrored Service's pod every 0.3 s, while a cluster policy takes 2,000 Services of two pods each,
// whose slices the built-in controller rewrites. The budget makes that slower, so that other Services' endpoints do not wait behind it.
func BenchmarkClusterBystander(b *testing.B) {
	options := podOptions()
	options.ControllerQPS = 1000 // Only to make the first slices.
	env := ownCluster(b, func() *environment { return openEnvironment(b, options) })
	services, namespaces := scaled(2000), scaled(500)
	env.setNodes(scaled(500))
	namespace := env.labelledNamespaces(namespaces)
	env.inParallel(0, namespaces, func(i int) error {
		pods := &scenario.Workload{Cluster: env.Cluster, Namespace: namespace(i), Name: "web"}
		return pods.StartOn(env.ctx(), nodeName(i%env.has.nodes), nodeName((i+1)%env.has.nodes))
	})
	env.inParallel(0, services, func(i int) error { return env.Create(env.ctx(), service(namespace(i), bulkName(i)).App("web").Obj()) })
	w := env.newWorkload(25)
	env.Options.ControllerQPS = defaultControllerQPS
	env.must(env.RestartControllers(env.ctx()))
	env.ensureManager()
	w.govern(rackList)
	_, _, err := w.flip(env.ctx()) // The new controller manager has been through every Service once this is stored.
	env.must(err)

	policy := clusterPolicy(v1alpha1.ModeMirror, zoneList.keys)
	builtIn, ours, seconds := w.changeDuring(func() {
		env.create(policy)
		env.until("every Service to be ready", func() bool {
			time.Sleep(quietPeriod())
			return env.governed() == services+1 && env.metrics().Sum("toporoute_services_not_ready") == 0
		})
	})
	env.flags = []string{"--in-place-budget=0"}
	env.restartManager()
	unpaced, _, unpacedSeconds := w.changeDuring(func() {
		env.must(env.delete(policy))
		env.until("the Services to be released", func() bool { return env.governed() == 1 })
	})
	name, step := fmt.Sprintf("A cluster policy takes %d Services with pods: ", services), "pod → source slice"
	report(
		figure{name + "another Service's change, median", "ms", median(ours...), median(builtIn...), step, times(1)},
		figure{name + "another Service's change, p99", "ms", p99(ours...), p99(builtIn...), step, times(1)},
		figure{name + "the built-in step, worst", "ms", worst(builtIn...), worst(unpaced...), "deleting it with no budget", target{}},
		figure{name + "time", "s", median(seconds), median(unpacedSeconds), "deleting it with no budget", target{}},
	)
}

// changeDuring flips a pod's readiness for as long as do runs. It returns the two steps of each change, and the time until the last was through.
func (w *workload) changeDuring(do func()) (builtIn, ours []float64, seconds float64) {
	began := time.Now()
	w.repeatDuring(do, bystanderGap, func(ctx context.Context) error {
		source, mirrored, err := w.flip(ctx)
		builtIn, ours = append(builtIn, milliseconds(source)), append(ours, milliseconds(mirrored))
		return err
	})
	return builtIn, ours, time.Since(began).Seconds()
}

// flip changes the first pod's readiness, and returns how long that took to reach the source's slices, and from there the mirror's.
func (w *workload) flip(ctx context.Context) (source, mirrored time.Duration, err error) {
	w.reset()
	pod, began := w.app.Pods[0], time.Now()
	address, ready := pod.Status.PodIP, !build.IsReady(pod)
	if err := w.SetPodReady(ctx, pod, ready); err != nil {
		return 0, 0, err
	}
	err = wait.PollUntilContextTimeout(ctx, 20*time.Millisecond, timeout, false, func(context.Context) (bool, error) {
		return w.when(state{appMirror, address, ready}).After(began), nil
	})
	sourced := w.when(state{appName, address, ready})
	return sourced.Sub(w.podWritten(pod.Name)), w.when(state{appMirror, address, ready}).Sub(sourced), err
}
