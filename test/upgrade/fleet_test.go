package upgrade_test

import (
	"context"
	"slices"
	"sync"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

// drainedNode has a pod of the namespace fleet, and none of shop.
const drainedNode = "a1-9"

// createFleet makes a cluster policy of each mode, domains, profiles and drains. The profile that the manager writes lasts until stopSampling.
func createFleet(ctx context.Context, c *cluster.Cluster) (stopSampling func()) {
	servers := suite.Must(scenario.NewWorkload(ctx, c, fleet, web))
	Expect(servers.StartOn(ctx, "a1-0", "a2-0", drainedNode, "b1-0", "b2-0")).To(Succeed())
	measured := suite.Must(scenario.NewWorkload(ctx, c, fleet, "measured"))
	Expect(measured.StartOn(ctx, "a1-0", "a2-0", "b1-0", "b2-0", "c1-0", "c1-0")).To(Succeed())
	Expect(c.InstallPodMetrics(ctx)).To(Succeed())

	retaining := fleetPolicy("domains-retained").Mode(v1alpha1.ModePerDomain).Keys(build.Zone).OnRelease(v1alpha1.ReleaseRetain).Obj()
	Expect(c.Create(ctx, append(fleetObjects(), retaining)...)).To(Succeed())
	suite.Must(scenario.AwaitCondition(ctx, c, retaining, v1alpha1.ConditionReady, metav1.ConditionTrue, v1alpha1.ReasonSynced))
	Expect(c.Client.Delete(ctx, retaining)).To(Succeed())

	sampling, cancel := context.WithCancel(ctx)
	var sampler sync.WaitGroup
	sampler.Go(func() {
		wait.UntilWithContext(sampling, func(ctx context.Context) {
			for _, pod := range measured.Pods { // A sample that is lost only delays the profile.
				_ = c.SetPodCPU(ctx, fleet, pod.Name, cluster.CPUSample{Cores: 0.5, End: time.Now(), Window: 500 * time.Millisecond})
			}
		}, 500*time.Millisecond)
	})
	Eventually(c.Refresh).WithArguments(ctx, &v1alpha1.TrafficProfile{ObjectMeta: metav1.ObjectMeta{Namespace: fleet, Name: "measured"}}).Should(Succeed())
	return func() {
		cancel()
		sampler.Wait()
	}
}

func fleetPolicy(name string) *build.PolicyBuilder {
	return build.Policy(fleet, name).Services(name)
}

func fleetObjects() []client.Object {
	service := func(name string) *build.ServiceBuilder { return build.Service(fleet, name).App(web) }
	byCluster := func(name string, p *build.PolicyBuilder) []client.Object {
		object := p.Select("policy", name).ForNamespaces(build.Selector("governed", "true"))
		object.Name = name
		return []client.Object{service(name).Label("policy", name).Obj(), object}
	}
	demand := func(d v1alpha1.Demand) v1alpha1.Spillover {
		return v1alpha1.Spillover{MaxOverloadPercent: new(int32(20)), Demand: &d}
	}
	until := func(drain *v1alpha1.TrafficDrain, year int) *v1alpha1.TrafficDrain {
		drain.Spec.Until = new(metav1.Date(year, time.June, 1, 10, 0, 0, 0, time.UTC))
		return drain
	}
	return slices.Concat(
		byCluster("cluster-mirror", fleetPolicy("").Mode(v1alpha1.ModeMirror).Keys(rackList...).Priority(10)),
		byCluster("cluster-in-place", fleetPolicy("").Mode(v1alpha1.ModeInPlace).Spillover(demand(v1alpha1.Demand{By: v1alpha1.DemandByNodes}))),
		byCluster("cluster-native", fleetPolicy("").Mode(v1alpha1.ModeNative).TrafficDistribution(v1alpha1.TrafficDistributionPreferClose)),
		byCluster("cluster-domains", fleetPolicy("").Mode(v1alpha1.ModePerDomain)),
		[]client.Object{
			service("domains").Obj(), service("domains-headless").Headless().Obj(), service("domains-retained").Obj(),
			fleetPolicy("domains").Services("domains-headless").Mode(v1alpha1.ModePerDomain).Keys(build.Rack, build.Zone).DomainKey(build.Zone).Obj(),
			service("domains-own").Annotation(v1alpha1.AnnotationMode, string(v1alpha1.ModePerDomain)).
				Annotation(v1alpha1.AnnotationTopologyKeys, build.Zone+","+build.Rack).Annotation(v1alpha1.AnnotationDomainKey, build.Zone).Obj(),

			service("standby").Obj(), fleetPolicy("standby").Keys(build.Zone+"=b", build.Zone+"=a", build.Any).Priority(-5).Obj(),

			service("pod-clients").Obj(), fleetPolicy("pod-clients").Spillover(demand(v1alpha1.Demand{By: v1alpha1.DemandByClients, Clients: []v1alpha1.Client{{
				PodSelector: *build.Selector(build.AppLabel, "callers"), NamespaceSelector: build.Selector(corev1.LabelMetadataName, namespace), Weight: new(int32(3)),
			}}})).Obj(),

			service("measured").App("measured").Obj(), service("profiled").Obj(),
			fleetPolicy("measured").Services("profiled").Spillover(demand(v1alpha1.Demand{By: v1alpha1.DemandByMeasured})).Obj(),
			&v1alpha1.TrafficProfile{ObjectMeta: metav1.ObjectMeta{Namespace: fleet, Name: "profiled"}, Spec: v1alpha1.TrafficProfileSpec{
				Callers: []v1alpha1.Caller{{Zone: "a", Weight: 70}, {Node: "b1-0", Weight: 30}}, BytesPerSecond: new(int64(5_000_000)),
			}},

			build.Drain("open-ended", build.Host, drainedNode),
			until(build.Drain("running", build.Host, drainedNode), 2099), until(build.Drain("ended", build.Zone, "b"), 2020),
		},
	)
}
