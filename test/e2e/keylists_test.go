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
	type listed struct {
		governed
		keys []string
	}
	var (
		cart     *app
		services []listed
	)
	expectEveryListFollowed := func(ctx context.Context) {
		GinkgoHelper()
		for _, service := range services {
			wanted := cart.wanted(ctx, service.keys...)
			expectRoutes(ctx, network.ClusterIP(service.called(ctx)), wanted)
			if service.source.Spec.Type == corev1.ServiceTypeNodePort {
				expectRoutes(ctx, network.NodePort(service.source), wanted)
			}
		}
	}

	BeforeAll(func(ctx context.Context) {
		DeferCleanup(restoreFleet)
		cart = newApp(ctx, "a1", "a1", "a3", "b1", "b2", "d1")
		for name, keys := range keyLists {
			inPlace := cart.service(name + "-in-place")
			if name == "rack-zone" || name == "host-zone" {
				inPlace.Type(corev1.ServiceTypeNodePort)
			}
			services = append(services,
				listed{govern(ctx, cart.service(name), v1alpha1.ModeMirror, keys...), keys},
				listed{govern(ctx, inPlace, v1alpha1.ModeInPlace, keys...), keys})
		}
	})

	It("land on exactly the wanted pods, by a mirror, the Service's own address and a node port", func(ctx context.Context) {
		expectEveryListFollowed(ctx)
	})

	It("are described by each policy's conditions", func(ctx context.Context) {
		for _, service := range services {
			reason := v1alpha1.ReasonExact
			if !reflect.DeepEqual(cart.wanted(ctx, service.keys...), cart.wantedIn(ctx, corev1.IPv4Protocol, true, service.keys)) {
				reason = v1alpha1.ReasonNodeHintsUnsupported
			}
			service.expectCondition(ctx, v1alpha1.ConditionReady, v1alpha1.ReasonSynced)
			service.expectCondition(ctx, v1alpha1.ConditionExact, reason)
		}
	})

	It("have the nearest trafficDistribution that this version accepts to fall back on", func(ctx context.Context) {
		for _, service := range services {
			Expect(storedDistribution(ctx, service.source)).To(Equal(nearestDistribution(service.keys)), service.source.Name)
		}
	})

	It("follow as pods start, turn unready, terminate and go", func(ctx context.Context) {
		cart.start(ctx, cart.pod("a2"))
		cart.start(ctx, cart.pod("bare"))
		Expect(bed.SetPodReady(ctx, cart.on("a3")[0], false)).To(Succeed())
		Expect(bed.TerminatePod(ctx, cart.on("b2")[0])).To(Succeed())
		cart.delete(ctx, cart.on("a1")[0], cart.on("d1")[0])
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
			service.expectCondition(ctx, v1alpha1.ConditionReady, v1alpha1.ReasonSynced)
		}
		expectWritesToStop(cart.namespace)
	})
}

// expectWritesToStop waits for two seconds in which neither the manager nor the built-in controller writes.
func expectWritesToStop(namespace string) {
	GinkgoHelper()
	const quiet = 2 * time.Second
	start, recording := time.Now(), bed.Record()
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
	Expect(bed.Refresh(ctx, stored)).To(Succeed())
	return ptr.Deref(stored.Spec.TrafficDistribution, "")
}

func nearestDistribution(keys []string) string {
	switch {
	case bed.Binaries.NodeHints() && keys[0] == host:
		return "PreferSameNode"
	case slices.Contains(keys, zone):
		return bed.Binaries.ZoneDistribution()
	default:
		return ""
	}
}
