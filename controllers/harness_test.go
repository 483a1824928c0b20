// These tests call Reconcile themselves, on a real API server. They step the clock and refresh the cache by hand,
// and play the built-in controller, so nothing sleeps and nothing races.
package controllers_test

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/go-logr/logr/funcr"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/prometheus/client_golang/prometheus"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"
	clocktesting "k8s.io/utils/clock/testing"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"toporoute.io/toporoute/api/v1alpha1"
	policycontroller "toporoute.io/toporoute/controllers/internal/policy"
	"toporoute.io/toporoute/controllers/internal/reports"
	"toporoute.io/toporoute/controllers/internal/service"
	"toporoute.io/toporoute/internal/addresses"
	"toporoute.io/toporoute/internal/metrics"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/suite"
)

func TestReconcilers(t *testing.T) { suite.Run(t, "Reconcilers", suite.NodeHints) }

var (
	api *cluster.Cluster
	// nodes has two racks of two nodes in each of two zones.
	nodes []*corev1.Node
)

var _ = BeforeSuite(func(ctx context.Context) {
	api = suite.StartCluster(ctx, cluster.Options{NoControllers: true, NoAudit: true})
	Expect(api.Install(ctx)).To(Succeed())
	for i := range 8 {
		nodes = append(nodes, build.Node(fmt.Sprint("n", i)).Rack(fmt.Sprint("r", i/2)).Zone(fmt.Sprint("z", i/4)).Obj())
	}
})

// cache shows the API server's objects as they were at the last refresh.
type cache struct {
	*routing.Snapshot
	objects routing.Objects
}

func named[T client.Object](objects []T, name string) (found T) {
	for _, object := range objects {
		if object.GetName() == name {
			return object
		}
	}
	return found
}

func (c *cache) RecheckFeatures() {}

func (c *cache) Addresses() (size, used addresses.Count) {
	used = addresses.Count{}
	for _, service := range c.objects.Services {
		used.Add(service, 1)
	}
	return nil, used
}

func (c *cache) Slice(key types.NamespacedName) *discoveryv1.EndpointSlice {
	return named(c.objects.Slices, key.Name)
}

func (c *cache) Policy(key types.NamespacedName) policy.Object {
	if found := named(c.objects.Policies, key.Name); found != nil {
		return found
	}
	return nil
}

// logLine is one line of a reconciler's log.
type logLine struct {
	Level                   int
	Msg, Verb, Kind, Reason string
	Object                  types.NamespacedName
}

// step is what one call of Reconcile did.
type step struct {
	RequeueAfter time.Duration
	Err          error
	Log          []logLine
	// Writes counts the writes that succeeded.
	Writes int
}

// harness is the Service cart, its policy of the same name, and both reconcilers.
type harness struct {
	key      types.NamespacedName
	clock    *clocktesting.FakeClock
	cache    *cache
	reports  *reports.Store
	services *service.Reconciler
	policies *policycontroller.Reconciler
	pods     int
}

// newHarness gives cart three slices with an endpoint each, and governs it by rack and zone.
func newHarness(ctx context.Context, mode v1alpha1.Mode) *harness {
	GinkgoHelper()
	h := &harness{
		key:   types.NamespacedName{Namespace: suite.Namespace(ctx, api), Name: "cart"},
		clock: clocktesting.NewFakeClock(time.Now()), cache: &cache{}, reports: reports.NewStore(),
	}
	writer := client.WithFieldOwner(api.Client, v1alpha1.FieldManager)
	h.services = service.NewReconciler(service.Config{
		Cache: h.cache, Client: writer, APIReader: api.Client, Recorder: &events.FakeRecorder{},
		Reports: h.reports, Metrics: suite.Must(metrics.NewSync(prometheus.NewRegistry())), Clock: h.clock,
	})
	h.policies = &policycontroller.Reconciler{Cache: h.cache, Client: writer, Reports: h.reports, Clock: h.clock}
	Expect(api.Create(ctx, build.Service(h.key.Namespace, "cart").Obj(), h.policy().Mode(mode).Obj())).To(Succeed())
	for i := range 3 {
		slice := build.Slice(h.key.Namespace, fmt.Sprint("cart-", i), "cart").ManagedBy(build.BuiltInController).Obj()
		slice.Endpoints = append(slice.Endpoints, h.newEndpoint(nodes[2*i]))
		Expect(api.Create(ctx, slice)).To(Succeed())
	}
	return h
}

func (h *harness) policy() *build.PolicyBuilder {
	return build.Policy(h.key.Namespace, "cart").Services("cart").Keys(build.Rack, build.Zone, build.Any)
}

func (h *harness) newEndpoint(node *corev1.Node) discoveryv1.Endpoint {
	h.pods++
	return build.Endpoint(fmt.Sprint("10.244.0.", h.pods)).On(node).Obj()
}

func (h *harness) refresh(ctx context.Context) {
	GinkgoHelper()
	var (
		services corev1.ServiceList
		slices   discoveryv1.EndpointSliceList
		policies v1alpha1.TopologyRoutingPolicyList
		wide     v1alpha1.ClusterTopologyRoutingPolicyList
	)
	for _, list := range []client.ObjectList{&services, &slices, &policies, &wide} {
		Expect(api.Client.List(ctx, list, client.InNamespace(h.key.Namespace))).To(Succeed())
	}
	namespace := build.Namespace(h.key.Namespace)
	Expect(api.Refresh(ctx, namespace)).To(Succeed())
	objects := routing.Objects{
		ClusterPolicies: pointers(wide.Items), Namespaces: []*corev1.Namespace{namespace},
		Nodes: nodes, Services: pointers(services.Items), Slices: pointers(slices.Items), Policies: pointers(policies.Items), Features: policy.AllFeatures,
	}
	*h.cache = cache{routing.NewSnapshot(objects), objects}
}

func pointers[T any](items []T) (all []*T) {
	for i := range items {
		all = append(all, &items[i])
	}
	return all
}

// call reconciles from the cache as it is.
func (h *harness) call(ctx context.Context, reconciler reconcile.Reconciler) (s step) {
	logger := funcr.NewJSON(func(text string) {
		var line logLine
		Expect(json.Unmarshal([]byte(text), &line)).To(Succeed())
		if s.Log = append(s.Log, line); line.Msg == "Wrote" {
			s.Writes++
		}
	}, funcr.Options{Verbosity: 2})
	result, err := reconciler.Reconcile(log.IntoContext(ctx, logger), reconcile.Request{NamespacedName: h.key})
	s.RequeueAfter, s.Err = result.RequeueAfter, err
	return s
}

// sync reconciles the Service from a cache that is up to date.
func (h *harness) sync(ctx context.Context) step {
	GinkgoHelper()
	h.refresh(ctx)
	s := h.call(ctx, h.services)
	Expect(s.Err).NotTo(HaveOccurred())
	return s
}

// converge syncs, and waits as long as it is asked to, until there is nothing left to do.
func (h *harness) converge(ctx context.Context) {
	GinkgoHelper()
	for range 10 {
		s := h.sync(ctx)
		if h.clock.Step(s.RequeueAfter); s.Writes == 0 && s.RequeueAfter == 0 {
			return
		}
	}
	Fail("it did not converge in ten syncs")
}

// edit changes one of the source's slices, as the built-in controller would.
func (h *harness) edit(ctx context.Context, i int, change func(*discoveryv1.EndpointSlice)) {
	GinkgoHelper()
	slice := build.Slice(h.key.Namespace, fmt.Sprint("cart-", i), "cart").Obj()
	Expect(api.Refresh(ctx, slice)).To(Succeed())
	change(slice)
	Expect(api.Client.Update(ctx, slice)).To(Succeed())
}

func (h *harness) addPod(ctx context.Context, i int, node *corev1.Node) {
	GinkgoHelper()
	h.edit(ctx, i, func(slice *discoveryv1.EndpointSlice) { slice.Endpoints = append(slice.Endpoints, h.newEndpoint(node)) })
}

// stripHints is a sync of the built-in controller that does not reach the webhook.
func (h *harness) stripHints(ctx context.Context, slices ...int) {
	GinkgoHelper()
	distribution := ptr.Deref(h.cache.Service(h.key).Spec.TrafficDistribution, "")
	for _, i := range slices {
		h.edit(ctx, i, func(slice *discoveryv1.EndpointSlice) {
			for e := range slice.Endpoints {
				slice.Endpoints[e].Hints = routing.NativeHints(&slice.Endpoints[e], distribution)
			}
		})
	}
}

func (h *harness) notReady() v1alpha1.Reason { return h.reports.Get(h.key).NotReady }
