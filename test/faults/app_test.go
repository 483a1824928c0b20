package faults_test

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/suite"
)

// app is a Service, its pods, and a policy of the same name. One goroutine at a time may change it.
type app struct {
	// namespace is a new one if unset.
	namespace, name string
	// mode is "" for a Service with no policy.
	mode v1alpha1.Mode
	// keys is rackList if unset.
	keys []string
	// size is the fewest pods. Unset means 25, which is three slices.
	size int
	// homes is the nodes that pods run on. Unset means all.
	homes []*corev1.Node

	world  *world
	random *rand.Rand
	pods   []*corev1.Pod
	made   int
}

// deploy creates an app. Two with the same name, size and homes get the same pods and the same changes.
func (w *world) deploy(ctx context.Context, a *app) *app {
	GinkgoHelper()
	var key [32]byte
	copy(key[:], fmt.Sprint(*seed, a.name))
	a.world, a.random, a.size = w, rand.New(rand.NewChaCha8(key)), cmp.Or(a.size, 25)
	if a.namespace == "" {
		a.namespace = suite.Namespace(ctx, w.Cluster)
	}
	if a.keys == nil {
		a.keys = rackList
	}
	if a.homes == nil {
		a.homes = w.nodes
	}
	for range a.size {
		Expect(a.addPod(ctx)).To(Succeed())
	}
	Expect(w.Create(ctx, a.service())).To(Succeed())
	if a.mode != "" {
		Expect(w.Create(ctx, a.policy())).To(Succeed())
	}
	return a
}

// visit is deploy for an app that goes when the spec ends.
func (w *world) visit(ctx context.Context, a *app) *app {
	GinkgoHelper()
	w.deploy(ctx, a)
	DeferCleanup(func(ctx context.Context) {
		Expect(client.IgnoreNotFound(w.Client.Delete(ctx, a.policy()))).To(Succeed())
		Expect(client.IgnoreNotFound(w.Client.Delete(ctx, a.service()))).To(Succeed())
	})
	return a
}

func (a *app) service() *corev1.Service { return build.Service(a.namespace, a.name).Obj() }

func (a *app) mirror() *corev1.Service { return build.Service(a.namespace, a.name+"-topology").Obj() }

func (a *app) policy() *v1alpha1.TopologyRoutingPolicy {
	return build.Policy(a.namespace, a.name).Services(a.name).Keys(a.keys...).Mode(a.mode).Obj()
}

// switchList moves the policy between two lists whose hints differ in every slice.
func (a *app) switchList(ctx context.Context) {
	GinkgoHelper()
	if slices.Equal(a.keys, rackList) {
		a.keys = hostList
	} else {
		a.keys = rackList
	}
	Expect(a.world.Client.Patch(ctx, a.policy(), client.Merge)).To(Succeed())
}

func (a *app) recreate(ctx context.Context) {
	GinkgoHelper()
	Expect(a.world.Client.Delete(ctx, a.service())).To(Succeed())
	Expect(a.world.Create(ctx, a.service())).To(Succeed())
}

func (a *app) addPod(ctx context.Context) error {
	a.made++
	pod := build.Pod(a.namespace, fmt.Sprint(a.name, "-", a.made)).App(a.name).On(a.homes[a.random.IntN(len(a.homes))].Name).Obj()
	pod.Spec.TerminationGracePeriodSeconds = new(int64(0)) // No kubelet would end it when its namespace goes.
	if err := a.world.Create(ctx, pod); err != nil {
		return err
	}
	a.pods = append(a.pods, pod)
	return nil
}

func (a *app) removePod(ctx context.Context, pod *corev1.Pod) error {
	a.pods = slices.DeleteFunc(a.pods, func(other *corev1.Pod) bool { return other == pod })
	return a.world.DeletePod(ctx, pod)
}

// change adds a pod, removes one, starts to end one, or flips one's readiness. Most pods stay ready.
func (a *app) change(ctx context.Context) error {
	pod, choice := a.pods[a.random.IntN(len(a.pods))], a.random.IntN(4)
	if sick := slices.DeleteFunc(slices.Clone(a.pods), build.IsReady); len(sick) >= 3 {
		pod = sick[a.random.IntN(len(sick))]
	}
	switch ending := pod.DeletionTimestamp != nil; {
	case len(a.pods) <= a.size || choice == 0 && len(a.pods) < a.size+5:
		return a.addPod(ctx)
	case ending || choice == 1:
		return a.removePod(ctx, pod)
	case choice == 2 && build.IsReady(pod):
		return a.world.TerminatePod(ctx, pod)
	default:
		return a.world.SetPodReady(ctx, pod, !build.IsReady(pod))
	}
}

// churn changes each app five times a second, until stop or the end of the spec.
// A change may fail while the API server is away: the judge goes by the pods that are stored.
func churn(ctx context.Context, apps ...*app) (stop func()) {
	stop = every(ctx, 200*time.Millisecond, func(ctx context.Context) {
		for _, a := range apps {
			_ = a.change(ctx)
		}
	})
	DeferCleanup(stop)
	return stop
}

// every calls do at once and then at intervals. stop lets the current call finish.
func every(ctx context.Context, interval time.Duration, do func(context.Context)) (stop func()) {
	stopped, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() {
		defer GinkgoRecover()
		for tick := time.Tick(interval); stopped.Err() == nil; {
			do(context.WithoutCancel(ctx))
			select {
			case <-tick:
			case <-stopped.Done():
			}
		}
	})
	return func() {
		cancel()
		running.Wait()
	}
}
