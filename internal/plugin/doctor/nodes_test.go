package doctor

import (
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/view"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/test/build"
)

func TestItNamesEndpointsThatAServicesOwnListCannotPlace(t *testing.T) {
	node := build.Node("a1").Zone("a").Obj()
	service := build.Service("shop", "cart").Annotation(v1alpha1.AnnotationTopologyKeys, build.Zone+",*").Obj()
	slice := build.Slice("shop", "cart-1", "cart").Endpoints(build.Endpoint("10.0.0.1").On(node), build.Endpoint("10.0.0.2")).Obj()
	c := &checker{cluster: view.New(view.Input{Objects: routing.Objects{Nodes: []*corev1.Node{node}, Services: []*corev1.Service{service}, Slices: []*discoveryv1.EndpointSlice{slice}}})}
	c.governed = []governed{c.governedBy(routing.Decide(c.cluster, service), service)}
	c.checkUnplaced()
	NewWithT(t).Expect(c.Findings).To(ConsistOf(HaveField("Message", HavePrefix("shop/cart: it is not known where 1 of 2 ready endpoints are"))))
}
