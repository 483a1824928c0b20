package e2e

import (
	"context"
	"reflect"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/network"
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

var keyLists = map[string][]string{
	"zone":                  {zone, anywhere},
	"region":                {region, anywhere},
	"rack":                  {rack, anywhere},
	"rack-zone":             {rack, zone, anywhere},
	"zone-region":           {zone, region, anywhere},
	"host-zone":             {host, zone, anywhere},
	"host-rack-zone-region": {host, rack, zone, region, anywhere},
}

// keyListSpecs puts one set of pods behind a Service for each list and mode, and checks them all after each change.
func keyListSpecs() {
	var (
		cart     *scenario.Workload
		services []*scenario.App
	)
	expectEveryListFollowed := func(ctx context.Context) {
		GinkgoHelper()
		for _, service := range services {
			wanted := wantedRoutes(ctx, cart, service.Keys()...)
			expectRoutes(ctx, network.ClusterIP(called(ctx, service)), wanted)
			if service.Service.Spec.Type == corev1.ServiceTypeNodePort {
				expectRoutes(ctx, network.NodePort(service.Service), wanted)
			}
		}
	}

	BeforeAll(func(ctx context.Context) {
		DeferCleanup(restoreLabels)
		cart = startPods(ctx, "a1", "a1", "a3", "b1", "b2", "d1")
		for name, keys := range keyLists {
			inPlace := cart.NewService(name + "-in-place")
			if name == "rack-zone" || name == "host-zone" {
				inPlace.Type(corev1.ServiceTypeNodePort)
			}
			services = append(services,
				govern(ctx, cart, cart.NewService(name), v1alpha1.ModeMirror, keys...),
				govern(ctx, cart, inPlace, v1alpha1.ModeInPlace, keys...))
		}
	})

	It("land on exactly the wanted pods, by a mirror, the Service's own address and a node port", Label("smoke"), func(ctx context.Context) {
		expectEveryListFollowed(ctx)
	})

	It("are described by each policy's conditions", func(ctx context.Context) {
		for _, service := range services {
			reason := v1alpha1.ReasonExact
			if !reflect.DeepEqual(wantedRoutes(ctx, cart, service.Keys()...), wantedRoutesIn(ctx, cart, corev1.IPv4Protocol, true, service.Keys())) {
				reason = v1alpha1.ReasonNodeHintsUnsupported
			}
			expectCondition(ctx, service, v1alpha1.ConditionReady, v1alpha1.ReasonSynced)
			expectCondition(ctx, service, v1alpha1.ConditionExact, reason)
		}
	})

	It("have the nearest trafficDistribution that this version accepts to fall back on", func(ctx context.Context) {
		for _, service := range services {
			Expect(storedDistribution(ctx, service.Service)).To(Equal(nearestDistribution(service.Keys())), service.Service.Name)
		}
	})

	It("follow as pods start, turn unready, terminate and go", func(ctx context.Context) {
		Expect(cart.StartOn(ctx, "a2")).To(Succeed())
		Expect(cart.StartOn(ctx, "bare")).To(Succeed())
		Expect(env.SetPodReady(ctx, cart.On("a3")[0], false)).To(Succeed())
		Expect(env.TerminatePod(ctx, cart.On("b2")[0])).To(Succeed())
		Expect(cart.Remove(ctx, cart.On("a1")[0], cart.On("d1")[0])).To(Succeed())
		expectEveryListFollowed(ctx)
	})

	It("follow as nodes change, lose and gain labels", func(ctx context.Context) {
		relabel(ctx, build.Node("a2").Rack("r2").Zone("a").Region("east"))
		relabel(ctx, build.Node("b1").Zone("b").Region("east"))
		relabel(ctx, build.Node("c1").Rack("r3").Zone("b").Region("east"))
		relabel(ctx, build.Node("bare").Rack("r5").Zone("d").Region("west"))
		relabel(ctx, build.Node("a3").Unlabelled())
		expectEveryListFollowed(ctx)
	})

	It("need no writes while nothing changes", func(ctx context.Context) {
		for _, service := range services {
			expectCondition(ctx, service, v1alpha1.ConditionReady, v1alpha1.ReasonSynced)
		}
		expectWritesToStop(cart.Namespace)
	})
}

// expectWritesToStop waits for two seconds in which neither the manager nor the built-in controller writes.
func expectWritesToStop(namespace string) {
	GinkgoHelper()
	const quiet = 2 * time.Second
	start, recording := time.Now(), env.Record()
	Eventually(func(g Gomega) {
		writes := suite.Must(recording.Requests()).By(cluster.ManagerUser, cluster.SliceControllerUser).Writes().In(namespace)
		recent := writes.Where(func(r cluster.Request) bool { return time.Since(r.Received) < quiet })
		g.Expect(recent).To(BeEmpty())
		g.Expect(time.Since(start)).To(BeNumerically(">", quiet))
	}).Should(Succeed())
}

func storedDistribution(ctx context.Context, service *corev1.Service) string {
	GinkgoHelper()
	stored := service.DeepCopy()
	Expect(env.Refresh(ctx, stored)).To(Succeed())
	return ptr.Deref(stored.Spec.TrafficDistribution, "")
}

func nearestDistribution(keys []string) string {
	switch {
	case env.Binaries.NodeHints() && keys[0] == host:
		return "PreferSameNode"
	case slices.Contains(keys, zone):
		return env.Binaries.ZoneDistribution()
	default:
		return ""
	}
}
