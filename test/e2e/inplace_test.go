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
	"toporoute.io/toporoute/test/network"
	"toporoute.io/toporoute/test/scenario"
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
		cart := startPods(ctx, "a1", "a3", "b2", "d1")
		service := expose(ctx, cart, cart.NewService(appName))
		source := network.ClusterIP(service.Service)
		expected := map[v1alpha1.Mode]routes{
			mirror: nativeRoutes(ctx, cart), native: nativeRoutes(ctx, cart), inPlace: wantedRoutes(ctx, cart, keys...), released: wantedRoutes(ctx, cart, anywhere),
		}
		expectRoutes(ctx, source, expected[released])
		traffic := startStream(ctx, source, nil)

		// This tour takes each of the twelve possible steps once.
		for _, mode := range []v1alpha1.Mode{
			mirror, inPlace, native, released, inPlace, mirror, native, inPlace, released, native, mirror, released,
		} {
			By("going to mode " + string(mode))
			switchMode(ctx, service, mode, keys)
			expectRoutes(ctx, source, expected[mode])
			if mode == mirror {
				expectRoutes(ctx, network.ClusterIP(called(ctx, service)), expected[inPlace])
			} else {
				Eventually(env.Refresh).WithArguments(ctx, service.Mirror()).Should(MatchError(apierrors.IsNotFound, "IsNotFound"))
			}
			if mode != inPlace {
				expectOnlyNativeSlices(ctx, service.Service, mode != released && kubernetes.ZoneDistribution() != "")
			}
		}
		traffic.expectNoProblem()
	})

	It("follow the list to cluster DNS, in UDP and TCP, while its Service keeps being replaced", func(ctx context.Context) {
		dns := suite.Must(scenario.NewWorkload(ctx, env.Cluster, metav1.NamespaceSystem, appName))
		Expect(dns.StartOn(ctx, "a1", "a3", "b2", "d1")).To(Succeed())
		suite.Must(env.KubectlWithInput(ctx, clusterDNS, "create", "--filename", "-"))
		app := scenario.Existing(env.Cluster, dns.Namespace, "kube-dns")
		DeferCleanup(app.Delete)
		Expect(app.Govern(ctx, app.NewPolicy().Mode(v1alpha1.ModeInPlace).Keys(keys...))).To(Succeed())
		service := called(ctx, app)
		Expect(service.Spec.Ports).To(HaveLen(2))

		wanted := wantedRoutes(ctx, dns, keys...)
		var queries []stream
		for _, port := range service.Spec.Ports {
			target := network.ClusterIP(service).Port(port.Name)
			expectRoutes(ctx, target, wanted)
			queries = append(queries, startStream(ctx, target, wanted.allow))
		}
		for range 3 {
			suite.Must(env.KubectlWithInput(ctx, clusterDNS, "replace", "--filename", "-"))
			queries[0].awaitMore()
		}
		for _, traffic := range queries {
			traffic.expectNoProblem()
		}
	})
}

// switchMode creates, changes or deletes the policy, and waits until it is Ready.
func switchMode(ctx context.Context, app *scenario.App, mode v1alpha1.Mode, keys []string) {
	GinkgoHelper()
	if mode == v1alpha1.ModeNone {
		Expect(app.Release(ctx)).To(Succeed())
		return
	}
	Expect(app.Govern(ctx, app.NewPolicy().Mode(mode).Keys(keys...))).To(Succeed())
	expectCondition(ctx, app, v1alpha1.ConditionReady, v1alpha1.ReasonSynced)
}

// expectOnlyNativeSlices waits until a Service's slices have none of our labels, and no hint but an endpoint's own zone.
func expectOnlyNativeSlices(ctx context.Context, service *corev1.Service, zoneHinted bool) {
	GinkgoHelper()
	Eventually(func(g Gomega) {
		stored := suite.Must(env.Slices(ctx, service.Namespace, service.Name))
		g.Expect(stored).To(HaveEach(HaveField("Labels", Not(HaveKey(HavePrefix(v1alpha1.Prefix))))))
		endpoints := storedEndpoints(ctx, service)
		g.Expect(endpoints).NotTo(BeEmpty())
		for _, endpoint := range endpoints {
			var native *discoveryv1.EndpointHints
			if zoneHinted {
				native = &discoveryv1.EndpointHints{ForZones: []discoveryv1.ForZone{{Name: *endpoint.Zone}}}
			}
			g.Expect(endpoint.Hints).To(Equal(native))
		}
	}).Should(Succeed())
}
