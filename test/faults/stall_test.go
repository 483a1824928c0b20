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
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

var stallTries = flag.Int("stall-tries", 0, "Study how the built-in controller stalls, by making busy Services again this many times in each set-up.")

// These specs measure a fault of Kubernetes, so they run only when asked for.
var _ = Describe("The built-in controller's stall", Label("stall"), func() {
	if *stallTries == 0 {
		return
	}

	It("needs only a late answer to one write, and lasts until the Service is seen gone or the controller restarts", func(ctx context.Context) {
		c := startCluster(ctx, cluster.Options{}, 20) // toporoute is not installed.
		p := newProxy(ctx, c.Cluster)
		c.Options.ControllerFlags = []string{"--master=https://" + p.address}
		c.restartControllers(ctx)
		a := c.deploy(ctx, appSpec{name: "cart", size: 3})
		stall := func() {
			settle(ctx, a)
			late := p.inject(all(verb("update"), on("endpointslices")), holdAnswer)
			Expect(a.addPod(ctx)).To(Succeed())
			settle(ctx, a)
			a.recreate(ctx)
			Eventually(a.sourceSlices).WithContext(ctx).Should(BeEmpty())
			time.Sleep(500 * time.Millisecond) // for the controller's watch to show that too
			late.lift()
			Eventually(a.stalled).WithContext(ctx).Should(BeTrue())
		}

		stall()
		By("adding a pod, and taking the selector away and back")
		Expect(a.addPod(ctx)).To(Succeed())
		service := a.Service.DeepCopy()
		for _, selector := range []map[string]string{nil, service.Spec.Selector} {
			Expect(c.Change(ctx, service, func() { service.Spec.Selector = selector })).To(Succeed())
			Consistently(a.sourceSlices).WithContext(ctx).WithTimeout(3 * time.Second).Should(BeEmpty())
		}
		a.recreateSlowly(ctx)

		stall()
		c.restartControllers(ctx)
		settle(ctx, a)
	})

	// Each limit is well above the measured rate, which is 0, and 4% for InPlace with no watch cache.
	DescribeTable("is rare", func(ctx context.Context, watchCache bool, inPlacePercent int) {
		options := clusterOptions
		if watchCache {
			options.APIServerFlags = nil
		}
		c := startCluster(ctx, options, 240)
		Expect(c.Install(ctx)).To(Succeed())
		suite.StartManager(ctx, c.Cluster, cluster.ManagerOptions{})
		for mode, percent := range map[v1alpha1.Mode]int{"": 1, v1alpha1.ModeInPlace: inPlacePercent} {
			stalls := c.countStalls(ctx, mode)
			figure("mode %q: %d of %d tries stalled", mode, stalls, *stallTries)
			allowed := *stallTries * percent / 100
			if *stallTries < 300 { // Chance counts for more in a short run.
				allowed += 2
			}
			Expect(stalls).To(BeNumerically("<=", allowed), "stalls in mode %q", mode)
		}
	}, Entry("with the API server's watch cache", true, 1), Entry("without it", false, 10))
})

// countStalls shares the tries among four Services.
func (c *testCluster) countStalls(ctx context.Context, mode v1alpha1.Mode) int32 {
	var (
		tries, stalls atomic.Int32
		running       sync.WaitGroup
	)
	for range 4 {
		a := c.deploy(ctx, appSpec{name: "cart", mode: mode})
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
	Eventually(a.sourceSlices).WithContext(ctx).ShouldNot(BeEmpty())
	for range 3 {
		Expect(a.change(ctx)).To(Succeed())
	}
	time.Sleep(rand.N(10 * time.Millisecond))
	a.recreate(ctx)
	// The signs of a stall can also show for a moment in a healthy controller.
	start, stalled := time.Now(), false
	Expect(scenario.Await(ctx, func(ctx context.Context) error {
		err := a.CheckListed(ctx)
		if stalled = err != nil && time.Since(start) > 5*time.Second && a.stalled(ctx); stalled {
			return nil
		}
		return err
	})).To(Succeed())
	return stalled
}

func (a *app) sourceSlices(ctx context.Context) ([]discoveryv1.EndpointSlice, error) {
	return a.Cluster.Slices(ctx, a.Namespace, a.Name)
}

// stalled reports whether the Service has no slice, and the controller has blamed its cache.
func (a *app) stalled(ctx context.Context) bool {
	key := fmt.Sprintf(`key="%s/%s" err="EndpointSlice informer cache is out of date"`, a.Namespace, a.Name)
	return len(suite.Must(a.sourceSlices(ctx))) == 0 && strings.Contains(a.Cluster.Controllers.Logs(), key)
}

// recreateSlowly lets the controller sync while there is no Service, which makes it forget the slices that it wrote.
func (a *app) recreateSlowly(ctx context.Context) {
	GinkgoHelper()
	Expect(a.Cluster.Client.Delete(ctx, a.Service)).To(Succeed())
	time.Sleep(time.Second)
	Expect(a.Cluster.Create(ctx, a.NewService(a.Name).Obj())).To(Succeed())
	settle(ctx, a)
}
