package faults_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/scenario"
)

// loadTest is a load in a namespace of its own, beside an ungoverned Service of one pod.
type loadTest struct {
	*cluster.Cluster
	Gomega
	ctx       context.Context
	namespace string
	// pods is the load's. The first is the one that is timed.
	pods  []*corev1.Pod
	other *corev1.Pod

	// shown maps "service/pod" to whether a slice last listed that pod as ready.
	shown   sync.Map
	mu      sync.Mutex
	figures map[string]time.Duration
}

func newLoadTest(b *testing.B, c *cluster.Cluster, l load) *loadTest {
	g, ctx := NewWithT(b), b.Context()
	g.SetDefaultEventuallyTimeout(time.Minute)
	g.SetDefaultEventuallyPollingInterval(5 * time.Millisecond)
	pods, err := scenario.NewWorkload(ctx, c, "", "load0")
	g.Expect(err).NotTo(HaveOccurred())
	r := &loadTest{Cluster: c, Gomega: g, ctx: ctx, namespace: pods.Namespace, figures: map[string]time.Duration{}}
	g.Expect(c.WatchSlices(ctx, r.namespace, r.see)).To(Succeed())
	other, err := scenario.Deploy(ctx, c, scenario.Spec{Namespace: r.namespace, Name: "other", Nodes: []string{"n0"}})
	g.Expect(err).NotTo(HaveOccurred())
	for i := range l.slices {
		g.Expect(pods.StartOn(ctx, fmt.Sprint("n", i%4))).To(Succeed())
	}
	r.pods, r.other = pods.Pods, other.Pods[0]
	for i := range l.services {
		a, err := pods.Expose(ctx, pods.NewService(fmt.Sprint("load", i)))
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(a.Govern(ctx, a.NewPolicy().Keys(rackList...).Mode(l.mode))).To(Succeed())
		g.Expect(a.AwaitRouted(ctx)).To(Succeed())
	}
	r.awaitIdle()
	g.Expect(c.Slices(ctx, r.namespace, "load0")).To(And(HaveLen(l.slices),
		HaveEach(WithTransform(func(s discoveryv1.EndpointSlice) bool { return s.Labels[v1alpha1.LabelInPlace] != "" }, Equal(l.mode == v1alpha1.ModeInPlace)))))
	b.Cleanup(func() { // A Service that was left unhinted would be rewritten during the next measurement.
		g.Expect(c.Client.DeleteAllOf(context.WithoutCancel(ctx), &corev1.Service{}, client.InNamespace(r.namespace))).To(Succeed())
	})
	return r
}

func (r *loadTest) see(slice *discoveryv1.EndpointSlice) {
	for _, e := range slice.Endpoints {
		r.shown.Store(slice.Labels[discoveryv1.LabelServiceName]+"/"+e.TargetRef.Name, *e.Conditions.Ready)
	}
}

// awaitIdle waits until the built-in controller has finished no sync and written nothing for a while.
func (r *loadTest) awaitIdle() {
	state := func() string {
		list, err := r.Clientset.DiscoveryV1().EndpointSlices(r.namespace).List(r.ctx, metav1.ListOptions{})
		r.Expect(err).NotTo(HaveOccurred())
		versions := make([]string, 0, len(list.Items))
		for _, slice := range list.Items {
			versions = append(versions, slice.ResourceVersion)
		}
		return fmt.Sprint(strings.Count(r.Controllers.Logs(), r.namespace), versions)
	}
	for before, now := "", state(); before != now; before, now = now, state() {
		time.Sleep(controllerPause + time.Duration(len(r.pods))*time.Second/20)
	}
}

// flip changes a pod's readiness, and notes under unit how long its Service's slices took to show that.
func (r *loadTest) flip(pod *corev1.Pod, unit string) {
	start, ready := time.Now(), !build.IsReady(pod)
	r.Expect(r.SetPodReady(r.ctx, pod, ready)).To(Succeed())
	r.Eventually(func() bool {
		shown, _ := r.shown.Load(pod.Labels[build.AppLabel] + "/" + pod.Name)
		return shown == ready
	}).Should(BeTrue())
	r.note(unit, time.Since(start))
}

func (r *loadTest) note(unit string, took time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.figures[unit] = max(r.figures[unit], took)
}

// noteSyncs reads the controller's own timing of each sync from its log.
func (r *loadTest) noteSyncs(unit string, from int) {
	syncs := regexp.MustCompile(`Finished syncing service endpoint slices.* key="` + r.namespace + `/load\d" elapsedTime="(.*)"`)
	found := func() [][]string { return syncs.FindAllStringSubmatch(r.Controllers.Logs()[from:], -1) }
	r.Eventually(found).ShouldNot(BeEmpty())
	for _, match := range found() {
		took, err := time.ParseDuration(match[1])
		r.Expect(err).NotTo(HaveOccurred())
		r.note(unit, took)
	}
}

// repeat calls do, with pauses that average gap, until stop.
func repeat(gap time.Duration, do func()) (stop func()) {
	done := make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		for {
			do()
			select {
			case <-done:
				return
			case <-time.After(gap/2 + rand.N(gap)):
			}
		}
	})
	return func() {
		close(done)
		running.Wait()
	}
}

func (r *loadTest) measureBusy(length time.Duration) {
	from, noisy := len(r.Controllers.Logs()), r.pods[len(r.pods)-1]
	stops := []func(){
		repeat(200*time.Millisecond, func() { r.Expect(r.SetPodReady(r.ctx, noisy, !build.IsReady(noisy))).To(Succeed()) }),
		repeat(time.Second, func() { r.flip(r.pods[0], "busy-own-s") }),
		repeat(time.Second, func() { r.flip(r.other, "busy-other-s") }),
	}
	time.Sleep(length)
	for _, stop := range slices.Backward(stops) {
		stop()
	}
	r.awaitIdle()
	r.noteSyncs("busy-sync-s", from)
}

// measureHung times a second change too, because the first is written at the start of the sync that delays the second.
func (r *loadTest) measureHung(manager *cluster.Manager) {
	from := len(r.Controllers.Logs())
	r.Expect(manager.Freeze()).To(Succeed())
	defer func() { r.Expect(manager.Resume()).To(Succeed()) }()
	stop := repeat(time.Second, func() { r.flip(r.other, "hung-other-s") })
	r.flip(r.pods[0], "hung-own-s")
	r.flip(r.pods[0], "hung-own-s")
	stop()
	r.noteSyncs("hung-sync-s", from)
}
