package bench

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/scenario"
)

const appName = "checkout"

var appMirror = mirror.Name(appName)

// workload is one Service with real pods, in a namespace of its own.
type workload struct {
	*environment
	*recorder
	app  *scenario.App
	made int
}

func (env *environment) newWorkload(size int) *workload {
	pods, err := scenario.NewWorkload(env.ctx(), env.Cluster, "", appName)
	env.must(err)
	w := &workload{environment: env}
	env.must(pods.Start(env.ctx(), w.nextPods(pods, size)...))
	w.recorder = env.record(pods.Namespace)
	w.app, err = pods.Expose(env.ctx(), pods.NewService(appName))
	env.must(err)
	env.until("the source slices", func() bool { return w.lists(appName, pods.Pods) })
	return w
}

// nextPods places pods with no regard to topology, so some racks get many and some none.
func (w *workload) nextPods(of *scenario.Workload, count int) []*build.PodBuilder {
	pods := make([]*build.PodBuilder, count)
	for i := range pods {
		name := podName(appName, w.made)
		pods[i] = of.NewPod(nodeName(pick(w.has.nodes, name))).Name(name)
		w.made++
	}
	return pods
}

// govern gives the Service a new mirror, packed for this list.
// It waits on the recorder, because AwaitRouted would poll thousands of objects while the manager works.
func (w *workload) govern(with list) {
	w.release()
	if with.profiled {
		w.create(skewedProfile(w.app.Namespace, appName))
	}
	w.must(w.app.Govern(w.ctx(), with.apply(w.app.NewPolicy())))
	w.until("the mirror", func() bool { return w.lists(appMirror, w.app.Pods) })
	w.settle()
	w.reset()
}

// skewedProfile has the first zone send three times as much as each other.
func skewedProfile(namespace, name string) *v1alpha1.TrafficProfile {
	profile := &v1alpha1.TrafficProfile{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}
	for zone := range zones {
		profile.Spec.Callers = append(profile.Spec.Callers, v1alpha1.Caller{Zone: zoneOf(zone), Weight: 1})
	}
	profile.Spec.Callers[0].Weight = 3
	return profile
}

func (w *workload) release() {
	w.must(w.app.Release(w.ctx()))
	w.until("the mirror to go", func() bool { return w.lists(appMirror, nil) })
}
