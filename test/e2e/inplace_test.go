package e2e

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/network"
	"toporoute.io/toporoute/test/suite"
)

// clusterDNS is the manifest that an add-on manager would keep replacing the Service with.
const clusterDNS = `
apiVersion: v1
kind: Service
metadata: {name: kube-dns, namespace: kube-system, labels: {k8s-app: kube-dns}}
spec:
  clusterIP: 10.96.0.10
  selector: {app: cart}
  ports:
  - {name: dns, port: 53, protocol: UDP}
  - {name: dns-tcp, port: 53, protocol: TCP}
`

func inPlaceSpecs() {
	// Zone c has no pod but shares a region, so this list differs from the native routing on every version.
	keys := []string{rack, zone, region, anywhere}

	It("never fail while the mode changes or the Service is released", func(ctx context.Context) {
		const mirror, inPlace, native, released = v1alpha1.ModeMirror, v1alpha1.ModeInPlace, v1alpha1.ModeNative, v1alpha1.ModeNone
		cart := newApp(ctx, "a1", "a3", "b2", "d1")
		service := governed{source: cart.service(appName).Obj()}
		Expect(bed.Create(ctx, service.source)).To(Succeed())
		source := network.ClusterIP(service.source)
		expected := map[v1alpha1.Mode]routes{
			mirror: cart.native(ctx), native: cart.native(ctx), inPlace: cart.wanted(ctx, keys...), released: cart.wanted(ctx, anywhere),
		}
		expectRoutes(ctx, source, expected[released])
		traffic := startStream(ctx, source, nil)

		// This tour takes each of the twelve possible steps once.
		for _, mode := range []v1alpha1.Mode{
			mirror, inPlace, native, released, inPlace, mirror, native, inPlace, released, native, mirror, released,
		} {
			By("going to mode " + string(mode))
			service.switchTo(ctx, mode, keys)
			expectRoutes(ctx, source, expected[mode])
			if mode == mirror {
				expectRoutes(ctx, network.ClusterIP(service.called(ctx)), expected[inPlace])
			} else {
				Eventually(func() error { return bed.Client.Get(ctx, service.mirrorKey(), &corev1.Service{}) }).
					Should(MatchError(apierrors.IsNotFound, "IsNotFound"))
			}
			if mode != inPlace {
				expectOnlyNativeSlices(ctx, service.source, mode != released && kubernetes.ZoneDistribution() != "")
			}
		}
		traffic.expectFlawless()
	})

	It("follow the list to cluster DNS, in UDP and TCP, while its Service keeps being replaced", func(ctx context.Context) {
		dns := newAppIn(ctx, metav1.NamespaceSystem, "a1", "a3", "b2", "d1")
		suite.Must(bed.KubectlWithInput(ctx, clusterDNS, "create", "--filename", "-"))
		Expect(bed.Create(ctx, build.Policy(dns.namespace, "dns").Services("kube-dns").Mode(v1alpha1.ModeInPlace).Keys(keys...).Obj())).To(Succeed())
		service := suite.Must(bed.Clientset.CoreV1().Services(dns.namespace).Get(ctx, "kube-dns", metav1.GetOptions{}))

		wanted := dns.wanted(ctx, keys...)
		var queries []stream
		for _, port := range service.Spec.Ports {
			target := network.ClusterIP(service).Port(port.Name)
			expectRoutes(ctx, target, wanted)
			queries = append(queries, startStream(ctx, target, wanted.allow))
		}
		for range 3 {
			suite.Must(bed.KubectlWithInput(ctx, clusterDNS, "replace", "--filename", "-"))
			queries[0].flow()
		}
		for _, traffic := range queries {
			traffic.expectFlawless()
		}
	})
}

// switchTo creates, changes or deletes the policy, and waits until it is Ready.
func (g *governed) switchTo(ctx context.Context, mode v1alpha1.Mode, keys []string) {
	GinkgoHelper()
	switch {
	case mode == v1alpha1.ModeNone:
		Expect(bed.Client.Delete(ctx, g.policy)).To(Succeed())
		g.policy = nil
		return
	case g.policy == nil:
		g.policy = policyFor(g.source, mode, keys)
		Expect(bed.Create(ctx, g.policy)).To(Succeed())
	default:
		Expect(bed.Change(ctx, g.policy, func() { g.policy.Spec.Mode = mode })).To(Succeed())
	}
	g.expectCondition(ctx, v1alpha1.ConditionReady, v1alpha1.ReasonSynced)
}

// expectOnlyNativeSlices waits until a Service's slices have none of our labels, and no hint but an endpoint's own zone.
func expectOnlyNativeSlices(ctx context.Context, service *corev1.Service, zoneHinted bool) {
	GinkgoHelper()
	Eventually(func(g Gomega) {
		stored := suite.Must(bed.Slices(ctx, service.Namespace, service.Name))
		g.Expect(stored).To(HaveEach(HaveField("Labels", Not(HaveKey(HavePrefix(v1alpha1.Prefix))))))
		for _, slice := range stored {
			for _, endpoint := range slice.Endpoints {
				var native *discoveryv1.EndpointHints
				if zoneHinted {
					native = &discoveryv1.EndpointHints{ForZones: []discoveryv1.ForZone{{Name: *endpoint.Zone}}}
				}
				g.Expect(endpoint.Hints).To(Equal(native))
			}
		}
	}).Should(Succeed())
}
