package routing_test

import (
	"fmt"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/internal/topology"
	"toporoute.io/toporoute/test/build"
)

// wide returns a slice of endpoints in east with 100 ports, whose names start with a prefix.
func wide(prefix string, first, count int) *discoveryv1.EndpointSlice {
	slice := build.Slice("shop", fmt.Sprint("cart-", first), "cart")
	for port := range int32(99) {
		slice.Port(fmt.Sprint(prefix, port), corev1.ProtocolTCP, port+1)
	}
	for i := first; i < first+count; i++ {
		slice.Endpoints(podOn("east", fmt.Sprintf("10.0.%d.%d", i/250, i%250+1)))
	}
	return slice.Obj()
}

func manySites(count int) []*corev1.Node {
	values := []string{"east"}
	for i := 1; i < count; i++ {
		values = append(values, fmt.Sprint("s", i))
	}
	return siteNodes(values...)
}

// fallingBack has 50 sites, of which 49 use east's endpoints. Each endpoint counts for 5,000.
func fallingBack(endpoints int) world {
	return newWorld(manySites(50), []*discoveryv1.EndpointSlice{wide("p", 0, endpoints)}, perDomain(site, build.Any))
}

func (w world) tooLarge() bool {
	cluster, d := w.desire()
	refused := routing.CheckSize(cluster, d.Source.Stored, d.Decision) != nil
	return d.Notes.Has(v1alpha1.ReasonTooLarge) && refused
}

func TestDomainsAreMadeJustUnderTheLimitAndNoneOverIt(t *testing.T) {
	g, under, over := NewWithT(t), fallingBack(39).synced(), fallingBack(40)
	g.Expect(under.tooLarge()).To(BeFalse())
	g.Expect(under.addresses("cart-topology-s49")).To(HaveLen(39))
	g.Expect(over.tooLarge()).To(BeTrue())
	g.Expect(over.writes()).To(ConsistOf("cart"), "only its records are written")

	g.Expect(newWorld(manySites(50), []*discoveryv1.EndpointSlice{wide("p", 0, 3000)}, perDomain(site)).tooLarge()).To(BeFalse(), "a strict list multiplies nothing")
}

func TestDomainsThatOutgrowTheLimitFollowTheirPodsWithAShareOfOthers(t *testing.T) {
	g := NewWithT(t)
	w := fallingBack(39).synced().withSources(wide("p", 1000, 1000)).synced()
	g.Expect(w.tooLarge()).To(BeTrue())
	g.Expect(w.writes()).To(BeEmpty())
	g.Expect(routing.MirrorIsBehind(routing.NewSnapshot(w.Objects), routing.KeyOf(w.Services[0]))).To(BeFalse(), "a standby agrees")
	current, used := w.addresses("cart"), sets.New[string]()
	g.Expect(w.addresses(east)).To(ConsistOf(current))
	for i := 1; i < 50; i++ {
		listed := w.addresses(fmt.Sprint("cart-topology-s", i))
		g.Expect(listed).To(HaveLen(40))
		used.Insert(listed...)
	}
	g.Expect(sets.New(current...).IsSuperset(used)).To(BeTrue())
	g.Expect(used.Len()).To(BeNumerically(">", 750), "the domains spread over the pods")
	g.Expect(w.assess().Inexact.Reason).To(Equal(v1alpha1.ReasonTooLarge))
}

func TestANamespacesServicesShareOneLimit(t *testing.T) {
	g, w := NewWithT(t), fallingBack(20)
	other := build.Service("shop", "other-topology-east").Label(v1alpha1.LabelMirrorOf, "other").Annotation(v1alpha1.AnnotationDomainKeys, site).Obj()
	held := wide("p", 0, 1000)
	held.Name, held.Labels[discoveryv1.LabelServiceName] = "other-topology-east-ipv4-0", other.Name
	g.Expect(w.tooLarge()).To(BeFalse())
	w.Services, w.Slices = append(w.Services, other), append(w.Slices, held)
	g.Expect(w.tooLarge()).To(BeTrue())

	w = sites(perDomain(site))
	for i := range v1alpha1.MaxNamespaceServices - 4 {
		w.Services = append(w.Services, build.Service("shop", fmt.Sprint("filler-", i)).Obj())
	}
	g.Expect(w.tooLarge()).To(BeFalse())
	w.Services = append(w.Services, other)
	g.Expect(w.tooLarge()).To(BeTrue())
}

func TestWhatElseADomainWouldRepeatCountsToo(t *testing.T) {
	for name, enlarge := range map[string]func(world){
		"the Service's ports": func(w world) { w.Services[0].Spec.Ports = make([]corev1.ServicePort, 4000) },
		"an endpoint's addresses": func(w world) {
			w.Slices[0].Endpoints[0].Addresses = append(w.Slices[0].Endpoints[0].Addresses, make([]string, 99)...)
		},
		"a targetRef": func(w world) {
			w.Slices[0].Endpoints[0].TargetRef = &corev1.ObjectReference{Name: string(make([]byte, 100_000))}
		},
	} {
		w := fallingBack(1)
		enlarge(w)
		NewWithT(t).Expect(w.tooLarge()).To(BeTrue(), name)
	}
}

func TestUnevenPortsAreFollowedApartOnlyUpToTheLimit(t *testing.T) {
	for each, apart := range map[int]bool{477: true, 478: false} { // 199 ports × (954 endpoints + 50 nodes) is just under.
		g, all := NewWithT(t), []*discoveryv1.EndpointSlice{wide("a", 0, each), wide("b", 500, each)}
		w := newWorld(manySites(50), all, build.Policy("shop", "p").Keys(site, build.Any)).synced()
		cluster, d := w.desire()
		g.Expect(d.Notes.Has(v1alpha1.ReasonTooLarge)).To(Equal(!apart))
		split := len(topology.PerPort(cluster.Nodes(), all)) > 1
		g.Expect(split).To(Equal(apart))
		g.Expect(w.addresses(mirror.Name("cart"))).To(HaveLen(2 * each))
	}
}
