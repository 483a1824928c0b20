package integration_test

import (
	"context"
	"encoding/pem"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/oracle"
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

// This file makes the load that measured_test.go has the manager measure.

const measureInterval = 300 * time.Millisecond

// callShares is each node's part of the calls.
type callShares map[*corev1.Node]float64

// measuredApp is a Service in a namespace of its own, with a limit of 20% and the default demand.
type measuredApp struct{ *scenario.App }

func deployMeasured(ctx context.Context, mode v1alpha1.Mode, nodes ...string) measuredApp {
	GinkgoHelper()
	app := measuredApp{suite.Must(scenario.Deploy(ctx, c, scenario.Spec{Nodes: nodes}))}
	Expect(scenario.Await(ctx, app.CheckListed)).To(Succeed())
	Expect(app.Govern(ctx, app.NewPolicy().Mode(mode).MaxOverload(20))).To(Succeed())
	DeferCleanup(app.Release)
	return app
}

// profile is nil while there is none.
func (a measuredApp) profile(ctx context.Context) (*v1alpha1.TrafficProfile, error) {
	profile := &v1alpha1.TrafficProfile{}
	if err := c.Client.Get(ctx, client.ObjectKeyFromObject(a.Service), profile); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return profile, nil
}

// callers gives each zone's or node's part of the profile.
func (a measuredApp) callers(ctx context.Context) (map[string]float64, error) {
	profile, err := a.profile(ctx)
	if profile == nil {
		return nil, err
	}
	shares, total := map[string]float64{}, 0.0
	for _, caller := range profile.Spec.Callers {
		total += float64(caller.Weight)
	}
	for _, caller := range profile.Spec.Callers {
		shares[caller.Zone+caller.Node] += float64(caller.Weight) / total
	}
	return shares, nil
}

func (a measuredApp) status(ctx context.Context) (v1alpha1.ServiceStatus, error) {
	services, err := listed(ctx, a.Policy)()
	if len(services) != 1 {
		return v1alpha1.ServiceStatus{}, err
	}
	return services[0], nil
}

// spread is where calls go by the stored hints.
type spread struct {
	// ByPod is each pod's part of the calls.
	ByPod map[string]float64
	// Overload is the busiest pod's part over an even one, and Locality the part that stays in its zone.
	Overload, Locality float64
}

func (a measuredApp) spreadOf(ctx context.Context, demand callShares) (spread, error) {
	name := a.Service.Name
	if a.Mode() == v1alpha1.ModeMirror {
		name = a.MirrorName
	}
	endpoints, err := c.Endpoints(ctx, a.Namespace, name, corev1.IPv4Protocol)
	if err == nil && len(endpoints) == 0 {
		err = fmt.Errorf("%s has no endpoint", name)
	}
	s := spread{ByPod: map[string]float64{}}
	for node, share := range demand {
		route := oracle.Cluster{Endpoints: endpoints}.Route(node)
		for _, e := range endpoints {
			if slices.Contains(route, e.Addresses[0]) {
				s.ByPod[e.TargetRef.Name] += share / float64(len(route))
				s.Overload = max(s.Overload, s.ByPod[e.TargetRef.Name]*float64(len(endpoints))-1)
				if *e.Zone == node.Labels[build.Zone] {
					s.Locality += share / float64(len(route))
				}
			}
		}
	}
	return s, err
}

// restingSpread is spreadOf once no slice is being rewritten. Slices hold two endpoints here, and the limit does not hold between their writes.
func (a measuredApp) restingSpread(ctx context.Context, demand callShares) (s spread) {
	GinkgoHelper()
	Eventually(func() bool {
		last := s
		s = suite.Must(a.spreadOf(ctx, demand))
		return maps.EqualFunc(last.ByPod, s.ByPod, func(x, y float64) bool { return math.Abs(x-y) < 1e-9 })
	}).MustPassRepeatedly(3).Should(BeTrue())
	return s
}

// expectSafeRoutes waits until no zone can put a pod over the limit, even if it makes every call.
func (a measuredApp) expectSafeRoutes(ctx context.Context) {
	GinkgoHelper()
	awaitCondition(ctx, a.Policy, v1alpha1.ConditionReady, metav1.ConditionTrue)
	for _, only := range []*corev1.Node{a1, b1, c1} {
		Eventually(a.spreadOf).WithArguments(ctx, callShares{only: 1}).Should(HaveField("Overload", BeNumerically("<=", 0.2+1e-9)), "if only %s calls", only.Name)
	}
}

// useCPU gives the pods a sample in each interval, until stop or the spec's end. Calls take 0.4 cores of the mean pod,
// each pod idles at a quarter of that, and noise is a sample's relative deviation.
func (a measuredApp) useCPU(demand callShares, noise float64) (stop func()) {
	return a.useCPUFailing(demand, noise, nil)
}

// useCPUFailing is useCPU where some pods fail fast, at a fifth of the CPU for a call.
func (a measuredApp) useCPUFailing(demand callShares, noise float64, failing []*corev1.Pod) (stop func()) {
	random := rand.New(rand.NewPCG(1, 2))
	return everyInterval(func(ctx context.Context) error {
		start := time.Now() // Before the hints are read, so that the window holds any change that the sample misses.
		s, err := a.spreadOf(ctx, demand)
		if err != nil {
			return err
		}
		for _, pod := range a.Pods {
			calls := 0.4 * s.ByPod[pod.Name] * float64(len(a.Pods))
			if slices.Contains(failing, pod) {
				calls /= 5
			}
			cores := (0.1 + calls) * (1 + noise*random.NormFloat64())
			end := time.Now()
			if err := c.SetPodCPU(ctx, a.Namespace, pod.Name, cluster.CPUSample{Cores: cores, End: end, Window: end.Sub(start)}); err != nil {
				return err
			}
		}
		return nil
	})
}

// reportCPU gives the first pods these quantities in each interval, whatever the routes are.
func (a measuredApp) reportCPU(quantities ...string) {
	everyInterval(func(ctx context.Context) error {
		for i, cpu := range quantities {
			if err := c.SetContainersCPU(ctx, a.Namespace, a.Pods[i].Name, time.Now(), time.Millisecond, cpu); err != nil {
				return err
			}
		}
		return nil
	})
}

// everyInterval goes on after an error, as when a mirror is not written yet. A spec that lacks its samples fails by itself.
func everyInterval(sample func(context.Context) error) (stop func()) {
	done := make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		for ticks := time.Tick(measureInterval); ; {
			if err := sample(context.Background()); err != nil {
				GinkgoWriter.Println("no sample:", err)
			}
			select {
			case <-done:
				return
			case <-ticks:
			}
		}
	})
	stop = sync.OnceFunc(func() {
		close(done)
		running.Wait()
	})
	DeferCleanup(stop)
	return stop
}

// apiProxy stands between the manager and the API server, to make only the metrics API hang.
type apiProxy struct {
	kubeconfig string
	hanging    atomic.Bool
	// held counts the requests that hang now.
	held atomic.Int32
}

func startAPIProxy(ctx context.Context) *apiProxy {
	GinkgoHelper()
	p, config := &apiProxy{}, suite.Must(c.ServiceAccountConfig(ctx, cluster.ManagerNamespace, cluster.ManagerServiceAccount))
	forward := httputil.NewSingleHostReverseProxy(suite.Must(url.Parse(config.Host)))
	forward.Transport = suite.Must(rest.TransportFor(rest.AnonymousClientConfig(config)))
	forward.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if p.hanging.Load() && strings.HasPrefix(r.URL.Path, "/apis/metrics.k8s.io/v1beta1/namespaces/") {
			hang(&p.held, r)
			return
		}
		forward.ServeHTTP(w, r)
	}))
	DeferCleanup(server.Close)
	config.Host = server.URL
	config.CAData = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	p.kubeconfig = suite.Must(c.WriteKubeconfig(config))
	return p
}

// hang returns when the caller gives up.
func hang(held *atomic.Int32, r *http.Request) {
	held.Add(1)
	defer held.Add(-1)
	_ = r.ParseForm() // A server notices that its caller has gone only once the body is read.
	<-r.Context().Done()
}
