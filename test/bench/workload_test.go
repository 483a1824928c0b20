package bench

import (
	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/test/build"
)

const app = "checkout"

var appMirror = mirror.Name(app)

// workload is one Service with real pods, in a namespace of its own.
type workload struct {
	*lab
	*recorder
	namespace string
	pods      []*corev1.Pod
	made      int
	policy    *v1alpha1.TopologyRoutingPolicy
}

func (l *lab) newWorkload(size int) *workload {
	w := &workload{lab: l, namespace: l.newNamespace()}
	w.pods = w.nextPods(size, true)
	l.inParallel(0, size, func(i int) error { return l.Create(l.ctx(), w.pods[i]) })
	w.recorder = l.record(w.namespace)
	l.create(build.Service(w.namespace, app).Obj())
	l.until("the source slices", func() bool { return w.lists(app, w.pods) })
	return w
}

// nextPods places pods with no regard to topology, so some racks get many and some none.
func (w *workload) nextPods(count int, ready bool) []*corev1.Pod {
	pods := make([]*corev1.Pod, count)
	for i := range pods {
		name := podName(app, w.made)
		pods[i] = build.Pod(w.namespace, name).App(app).On(nodeName(pick(w.has.nodes, name))).Ready(ready).Obj()
		w.made++
	}
	return pods
}

// govern gives the Service a new mirror, packed for this list.
func (w *workload) govern(l list) {
	w.release()
	w.policy = build.Policy(w.namespace, "nearby").Services(app).Keys(l.keys...).Obj()
	if l.spills {
		w.policy.Spec.Spillover = &v1alpha1.Spillover{}
	}
	w.create(w.policy)
	w.until("the mirror", func() bool { return w.lists(appMirror, w.pods) })
	w.settle()
	w.reset()
}

func (w *workload) release() {
	if w.policy != nil {
		w.must(w.Client.Delete(w.ctx(), w.policy))
		w.until("the mirror to go", func() bool { return w.lists(appMirror, nil) })
		w.policy = nil
	}
}
