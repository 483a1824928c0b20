package faults_test

import (
	"context"
	"slices"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"toporoute.io/toporoute/test/build"
)

func (a *app) randomNode() string { return a.podNodes[a.random.IntN(len(a.podNodes))].Name }

func (a *app) addPod(ctx context.Context) error { return a.StartOn(ctx, a.randomNode()) }

// change adds a pod, removes one, starts to end one, or flips one's readiness. Most pods stay ready.
func (a *app) change(ctx context.Context) error {
	pod, choice := a.Pods[a.random.IntN(len(a.Pods))], a.random.IntN(4)
	if unready := slices.DeleteFunc(slices.Clone(a.Pods), build.IsReady); len(unready) >= 3 {
		pod = unready[a.random.IntN(len(unready))]
	}
	switch ending := pod.DeletionTimestamp != nil; {
	case len(a.Pods) <= a.size || choice == 0 && len(a.Pods) < a.size+5:
		return a.addPod(ctx)
	case ending || choice == 1:
		return a.Remove(ctx, pod)
	case choice == 2 && build.IsReady(pod):
		return a.Cluster.TerminatePod(ctx, pod)
	default:
		return a.Cluster.SetPodReady(ctx, pod, !build.IsReady(pod))
	}
}

// churn changes each app now, and then five times a second until stop or the end of the spec.
// A later change may fail while the API server is away, which is harmless: the checks go by the pods that are stored.
func churn(ctx context.Context, apps ...*app) (stop func()) {
	GinkgoHelper()
	for _, a := range apps {
		Expect(a.change(ctx)).To(Succeed())
	}
	stop = every(ctx, 200*time.Millisecond, func(ctx context.Context) {
		for _, a := range apps {
			if err := a.change(ctx); err != nil {
				GinkgoWriter.Println("churn:", err)
			}
		}
	})
	DeferCleanup(stop)
	return stop
}

// every calls do after each interval. stop lets the current call finish.
func every(ctx context.Context, interval time.Duration, do func(context.Context)) (stop func()) {
	stopped, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() {
		defer GinkgoRecover()
		for tick := time.Tick(interval); stopped.Err() == nil; {
			select {
			case <-tick:
				do(context.WithoutCancel(ctx))
			case <-stopped.Done():
			}
		}
	})
	return func() {
		cancel()
		running.Wait()
	}
}
