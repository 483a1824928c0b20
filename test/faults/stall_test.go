package faults_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/suite"
)

var stallTries = flag.Int("stall-tries", 0, "Study how the built-in controller stalls, by making busy Services again this many times in each set-up.")

// These specs measure a fault of Kubernetes, so they run only when asked for.
var _ = Describe("The built-in controller's stall", Label("stall"), func() {
	if *stallTries == 0 {
		return
	}

	It("needs only a late answer to one write, and lasts until the Service is seen gone or the controller restarts", func(ctx context.Context) {
		w := startWorld(ctx, cluster.Options{}, 20) // toporoute is not installed.
		l := newLink(ctx, w.Cluster)
		w.Options.ControllerFlags = []string{"--master=https://" + l.address}
		w.restartControllers(ctx)
		a := w.deploy(ctx, &app{name: "cart", size: 3})
		stall := func() {
			settle(ctx, a)
			late := l.inject(all(verb("update"), on("endpointslices")), holdAnswer)
			Expect(a.addPod(ctx)).To(Succeed())
			settle(ctx, a)
			a.recreate(ctx)
			Eventually(a.ownSlices).WithContext(ctx).Should(BeEmpty())
			time.Sleep(500 * time.Millisecond) // for the controller's watch to show that too
			late.lift()
			Eventually(a.stalled).WithContext(ctx).Should(BeTrue())
		}

		stall()
		By("adding a pod, and taking the selector away and back")
		Expect(a.addPod(ctx)).To(Succeed())
		service := a.service()
		for _, selector := range []map[string]string{nil, service.Spec.Selector} {
			Expect(w.Change(ctx, service, func() { service.Spec.Selector = selector })).To(Succeed())
			Consistently(a.ownSlices).WithContext(ctx).WithTimeout(3 * time.Second).Should(BeEmpty())
		}
		a.recreateSlowly(ctx)

		stall()
		w.restartControllers(ctx)
		settle(ctx, a)
	})

	DescribeTable("is counted", func(ctx context.Context, watchCache bool) {
		options := clusterOptions
		if watchCache {
			options.APIServerFlags = nil
		}
		w := startWorld(ctx, options, 240)
		Expect(w.Install(ctx)).To(Succeed())
		suite.StartManager(ctx, w.Cluster, cluster.ManagerOptions{})
		for _, mode := range []v1alpha1.Mode{"", v1alpha1.ModeInPlace} {
			figure("mode %q: %d of %d tries stalled", mode, w.countStalls(ctx, mode), *stallTries)
		}
	}, Entry("with the API server's watch cache", true), Entry("without it", false))
})

// countStalls shares the tries among four Services.
func (w *world) countStalls(ctx context.Context, mode v1alpha1.Mode) int32 {
	var (
		tries, stalls atomic.Int32
		running       sync.WaitGroup
	)
	for range 4 {
		a := w.deploy(ctx, &app{name: "cart", mode: mode})
		running.Go(func() {
			defer GinkgoRecover()
			for int(tries.Add(1)) <= *stallTries {
				if a.stallsWhenRecreated(ctx) {
					stalls.Add(1)
					a.recreateSlowly(ctx)
				}
			}
		})
	}
	running.Wait()
	return stalls.Load()
}

// stallsWhenRecreated changes some pods, and makes the Service again while the controller is likely to be writing them.
func (a *app) stallsWhenRecreated(ctx context.Context) bool {
	Eventually(a.ownSlices).WithContext(ctx).ShouldNot(BeEmpty())
	for range 3 {
		Expect(a.change(ctx)).To(Succeed())
	}
	time.Sleep(rand.N(10 * time.Millisecond))
	a.recreate(ctx)
	for start := time.Now(); time.Since(start) < 5*time.Second; time.Sleep(50 * time.Millisecond) {
		if own, err := a.listed(ctx, a.service(), discoveryv1.LabelServiceName); err == nil && a.matchPods(ctx, own) == nil {
			return false
		}
	}
	Expect(a.stalled(ctx)).To(BeTrue())
	return true
}

func (a *app) ownSlices(ctx context.Context) ([]discoveryv1.EndpointSlice, error) {
	return a.world.Slices(ctx, a.namespace, a.name)
}

// stalled reports whether the Service has no slice, and the controller has blamed its cache.
func (a *app) stalled(ctx context.Context) bool {
	key := fmt.Sprintf(`key="%s/%s" err="EndpointSlice informer cache is out of date"`, a.namespace, a.name)
	return len(suite.Must(a.ownSlices(ctx))) == 0 && strings.Contains(a.world.Controllers.Logs(), key)
}

// recreateSlowly lets the controller sync while there is no Service, which makes it forget the slices that it wrote.
func (a *app) recreateSlowly(ctx context.Context) {
	GinkgoHelper()
	Expect(a.world.Client.Delete(ctx, a.service())).To(Succeed())
	time.Sleep(time.Second)
	Expect(a.world.Create(ctx, a.service())).To(Succeed())
	settle(ctx, a)
}
