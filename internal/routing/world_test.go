package routing_test

import (
	"cmp"
	"fmt"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/oracle"
)

var (
	now          = time.Date(2027, 1, 5, 12, 0, 0, 0, time.UTC)
	steeredModes = []v1alpha1.Mode{v1alpha1.ModeMirror, v1alpha1.ModeInPlace, v1alpha1.ModePerDomain}
)

func seeded(t *testing.T, seed int) Gomega {
	return NewGomega(func(message string, _ ...int) { t.Helper(); t.Fatalf("seed %d: %s", seed, message) })
}

// world is a cluster in which all of a plan is stored at once. Its first Service is the source.
type world struct{ routing.Objects }

func newWorld(nodes []*corev1.Node, all []*discoveryv1.EndpointSlice, p *build.PolicyBuilder) world {
	return world{routing.Objects{
		Nodes: nodes, Services: []*corev1.Service{build.Service("shop", "cart").UID("1").Obj()}, Slices: all,
		Policies: []*v1alpha1.TopologyRoutingPolicy{p.SelectAll().Obj()}, Features: policy.AllFeatures, FeaturesAssumed: true, Now: now,
	}}
}

func (w world) desire() (*routing.Snapshot, *routing.Desired) {
	cluster := routing.NewSnapshot(w.Objects)
	return cluster, routing.DesireFor(cluster, routing.KeyOf(w.Services[0]))
}

// writes names the objects that a sync would write.
func (w world) writes() (names []string) {
	_, d := w.desire()
	for _, m := range append(d.Mirrors(), routing.Mirror{Name: w.Services[0].Name, Service: d.Source}) {
		if m.Service.Verb() != mirror.Keep {
			names = append(names, m.Name)
		}
	}
	for _, change := range sliceWrites(d) {
		names = append(names, cmp.Or(change.Stored, change.Wanted).Name)
	}
	return names
}

// synced returns the world once the plan is stored. As in the reconciler, a new Service's slices wait for a second sync.
func (w world) synced() world {
	_, d := w.desire()
	w.Services, w.Slices = slices.Clone(w.Services), slices.Clone(w.Slices)
	w.Services[0] = d.Source.Wanted
	changes, created := slices.Clone(d.SourceSlices), false
	for _, m := range d.Mirrors() {
		w.Services = slices.DeleteFunc(w.Services, func(service *corev1.Service) bool { return service == m.Service.Stored })
		if m.Service.Wanted != nil {
			w.Services = append(w.Services, m.Service.Wanted)
		}
		if m.Service.Wanted != nil && m.Service.Wanted.UID == "" {
			m.Service.Wanted.UID, created = types.UID(fmt.Sprint(m.Name, w.Now.Unix())), true
		} else {
			changes = append(changes, m.Slices...)
		}
	}
	for _, change := range changes {
		if w.Slices = slices.DeleteFunc(w.Slices, func(slice *discoveryv1.EndpointSlice) bool { return slice == change.Stored }); change.Wanted != nil {
			w.Slices = append(w.Slices, change.Wanted)
		}
	}
	if created {
		return w.synced()
	}
	return w
}

// withSources replaces the source's slices.
func (w world) withSources(all ...*discoveryv1.EndpointSlice) world {
	w.Slices = append(slices.DeleteFunc(slices.Clone(w.Slices), routing.IsBuiltIn), all...)
	return w
}

func (w world) withPolicy(p *build.PolicyBuilder) world {
	w.Policies = []*v1alpha1.TopologyRoutingPolicy{p.SelectAll().Obj()}
	return w
}

func (w world) withDrains(drains ...*v1alpha1.TrafficDrain) world {
	w.Drains = drains
	return w
}

func (w world) assess() assess.Assessment {
	cluster, d := w.desire()
	called, all := d.Called(cluster)
	return assess.Assess(d, called, all)
}

func (w world) service(name string) *corev1.Service {
	return routing.NewSnapshot(w.Objects).Service(types.NamespacedName{Namespace: "shop", Name: name})
}

// listed is what a proxy or DNS finds under a Service's name.
func (w world) listed(service string) oracle.Cluster {
	return oracle.Cluster{Nodes: w.Nodes, Endpoints: oracle.Endpoints(discoveryv1.AddressTypeIPv4, slicesOf(w.Slices, service)...)}
}

func slicesOf(all []*discoveryv1.EndpointSlice, service string) []*discoveryv1.EndpointSlice {
	return slices.DeleteFunc(slices.Clone(all), func(slice *discoveryv1.EndpointSlice) bool {
		return slice.Labels[discoveryv1.LabelServiceName] != service
	})
}

func addressesOf(endpoints []discoveryv1.Endpoint) (addresses []string) {
	for _, e := range endpoints {
		addresses = append(addresses, e.Addresses[0])
	}
	slices.Sort(addresses)
	return addresses
}
