package isolation_test

import (
	"context"
	"fmt"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

func refusedCreates(recording *cluster.Recording) cluster.Requests {
	return suite.Must(recording.Requests()).By(cluster.ManagerUser).Verb("create").On("services").Where(func(r cluster.Request) bool { return r.Code >= 400 })
}

func limitServices(ctx context.Context, most int64) *corev1.ResourceQuota {
	GinkgoHelper()
	quota := &corev1.ResourceQuota{
		ObjectMeta: metav1.ObjectMeta{Namespace: ns, Name: "services"},
		Spec:       corev1.ResourceQuotaSpec{Hard: corev1.ResourceList{corev1.ResourceServices: *resource.NewQuantity(most, resource.DecimalSI)}},
	}
	create(ctx, quota)
	Eventually(func() (corev1.ResourceList, error) { err := c.Refresh(ctx, quota); return quota.Status.Used, err }).ShouldNot(BeEmpty())
	return quota
}

// fleetOf makes Services that select the tenant's pods.
func fleetOf(ctx context.Context, count int) {
	for i := range count {
		create(ctx, build.Service(ns, fmt.Sprint("s", i)).App("cart").Obj())
	}
}

var _ = Describe("A PerDomain Service", func() {
	It("whose domains, endpoints and ports multiply out too far is refused by the manager and the webhook", func(ctx context.Context) {
		// Our two kube-proxies would take a minute over its ports.
		service := build.Service(ns, "wide").NoSelector().Label(mirror.LabelProxyName, "none").Annotation(v1alpha1.AnnotationTopologyKeys, build.Host+",*")
		objects := []client.Object{}
		for s := range 2 {
			slice := build.Slice(ns, fmt.Sprint("wide-", s), "wide").Label(corev1.IsHeadlessService, "")
			for i := range 500 {
				slice.Endpoints(build.Endpoint(fmt.Sprintf("10.246.%d.%d", 2*s+i/250, i%250+1)).NodeName("a1"))
			}
			for port := range int32(99) {
				slice.Port(fmt.Sprint("p", s, "-", port), corev1.ProtocolTCP, 9000+port)
			}
			objects = append(objects, slice.Obj())
		}
		create(ctx, objects...)
		asking := service.Obj()
		asking.Annotations[v1alpha1.AnnotationMode] = string(v1alpha1.ModePerDomain)
		Eventually(c.Client.Create).WithArguments(ctx, asking, client.DryRunAll).Should(MatchError(ContainSubstring("the limit for a namespace is 200000")))

		policy := build.Policy(ns, "wide").Services("wide").Mode(v1alpha1.ModePerDomain).Obj()
		create(ctx, policy)
		await(ctx, policy, v1alpha1.ConditionReady, metav1.ConditionTrue, v1alpha1.ReasonNoServices)
		recording := c.Record()
		create(ctx, build.Service(ns, "wide").NoSelector().Label(mirror.LabelProxyName, "none").Obj())
		Expect(patch(ctx, policy, `{"spec":{"topologyKeys":["kubernetes.io/hostname","*"]}}`)).To(Succeed())
		await(ctx, policy, v1alpha1.ConditionStalled, metav1.ConditionTrue, v1alpha1.ReasonTooLarge)
		Expect(suite.Must(recording.Requests()).By(cluster.ManagerUser).Verb("create").On("services", "endpointslices").In(ns)).To(BeEmpty())
	})

	It("updates the domain that it has, while a quota refuses those that sort before it", func(ctx context.Context) {
		cart := deploy(ctx, nil, "b1")
		Expect(cart.Govern(ctx, cart.NewPolicy().Mode(v1alpha1.ModePerDomain).Keys(site))).To(Succeed())
		await(ctx, cart.Policy, v1alpha1.ConditionReady, metav1.ConditionTrue, v1alpha1.ReasonSynced)
		quota, recording, began := limitServices(ctx, 2), c.Record(), time.Now()
		for _, name := range mirrors(ctx, ns)() {
			if name != "cart-topology-spare" {
				Expect(c.Client.Delete(ctx, build.Service(ns, name).Obj())).To(Succeed())
			}
		}
		Expect(await(ctx, cart.Policy, v1alpha1.ConditionStalled, metav1.ConditionTrue, v1alpha1.ReasonWriteRefused).Message).To(ContainSubstring("exceeded quota"))

		Expect(c.Change(ctx, cart.Service, func() { cart.Service.Spec.Ports[0].Name = "renamed" })).To(Succeed())
		Expect(cart.StartOn(ctx, "b1")).To(Succeed())
		spare := suite.Must(cart.Domain(ctx, "spare"))
		Eventually(func() (string, error) { err := c.Refresh(ctx, spare); return spare.Spec.Ports[0].Name, err }).Should(Equal("renamed"))
		expectLandings(ctx, b1, spare.Name, cart.Pods...)
		Expect(len(refusedCreates(recording))).To(BeNumerically("<=", 1+time.Since(began).Seconds()))

		Expect(c.Client.Delete(ctx, quota)).To(Succeed())
		Eventually(mirrors(ctx, ns)).Should(HaveLen(sites))
	})

	It("keeps its other domains current while one's removal cannot be confirmed", func(ctx context.Context) {
		cart, lone := deploy(ctx, nil, "a1", "b1"), build.Node("lone").Zone("lone").Obj()
		createForSpec(ctx, lone)
		Expect(cart.Govern(ctx, cart.NewPolicy().Mode(v1alpha1.ModePerDomain).Keys(build.Zone))).To(Succeed())
		vacant := suite.Must(cart.Domain(ctx, "lone"))
		Expect(c.Client.Delete(ctx, lone)).To(Succeed())
		Eventually(func() (map[string]string, error) { err := c.Refresh(ctx, vacant); return vacant.Annotations, err }).Should(HaveKey(v1alpha1.AnnotationVacantSince))

		grant := withhold(ctx, "topologyroutingpolicies")
		Expect(patch(ctx, vacant, `{"metadata":{"annotations":{"toporoute.io/vacant-since":"2020-01-01T00:00:00Z"}}}`)).To(Succeed())
		await(ctx, cart.Policy, v1alpha1.ConditionReady, metav1.ConditionFalse, v1alpha1.ReasonWriteRefused)
		Expect(cart.StartOn(ctx, "b1")).To(Succeed())
		expectLandings(ctx, b1, "cart-topology-b", cart.On("b1")...)
		Expect(mirrors(ctx, ns)()).To(ContainElement(vacant.Name))

		Expect(grant(ctx)).To(Succeed())
		Eventually(mirrors(ctx, ns)).ShouldNot(ContainElement(vacant.Name))
	})
})

var _ = Describe("A cluster policy over 40 Services and 30 sites, with a /24 for Services,", func() {
	var (
		fleet     *v1alpha1.ClusterTopologyRoutingPolicy
		recording *cluster.Recording
		outsider  *corev1.Service
	)
	inUse := func(ctx context.Context) int {
		var all corev1.ServiceList
		Expect(c.Client.List(ctx, &all)).To(Succeed())
		return len(slices.DeleteFunc(all.Items, func(s corev1.Service) bool { return s.Spec.ClusterIP == corev1.ClusterIPNone }))
	}
	JustBeforeEach(func(ctx context.Context) {
		Eventually(mirrors(ctx, "")).Should(HaveLen(1), "earlier specs' Services are gone")
		fleetOf(ctx, 40)
		fleet, recording = clusterPolicy(build.Policy("", "").Mode(v1alpha1.ModePerDomain).Keys(site)), c.Record()
		outsider = build.Service(suite.Namespace(ctx, c.Cluster), "outsider").Obj()
		createForSpec(ctx, fleet)
		await(ctx, fleet, v1alpha1.ConditionStalled, metav1.ConditionTrue, v1alpha1.ReasonNoServiceAddress)
	})

	It("leaves a tenth of the range to others", func(ctx context.Context) {
		Eventually(inUse).WithArguments(ctx).Should(Equal(254 - 25))
		Consistently(inUse).WithArguments(ctx).Should(Equal(254 - 25))
		createForSpec(ctx, outsider)
		Expect(refusedCreates(recording)).To(BeEmpty())
	})

	Context("where the range cannot be read,", func() {
		BeforeEach(func(ctx context.Context) {
			DeferCleanup(restart) // This manager will remember the range for an hour.
			withhold(ctx, "servicecidrs")
			restart(ctx)
		})

		It("stops at the first refusal, and leaves an address that comes free to others", func(ctx context.Context) {
			Expect(inUse(ctx)).To(Equal(254))
			Expect(c.Client.Delete(ctx, build.Service(ns, mirrors(ctx, ns)()[0]).Obj())).To(Succeed())
			Consistently(inUse).WithArguments(ctx).WithTimeout(2 * time.Second).Should(Equal(253))
			createForSpec(ctx, outsider)
			Expect(len(refusedCreates(recording))).To(BeNumerically("~", 2.5, 1.5), "only those that one namespace's four workers had already sent")
		})
	})
})

var _ = It("A team's policy that flips a field of 60 Services every 2 s does not keep a cluster policy's Service waiting", func(ctx context.Context) {
	cart := deploy(ctx, nil, "a1")
	fleetOf(ctx, 60)
	team := build.Policy(ns, "team").SelectAll().Mode(v1alpha1.ModeNative)
	Expect(cart.Govern(ctx, team)).To(Succeed())
	flipping, stop := context.WithCancel(ctx)
	var flipper wait.Group
	defer flipper.Wait()
	defer stop()
	values := []v1alpha1.TrafficDistributionPolicy{v1alpha1.TrafficDistributionPreferSameNode, v1alpha1.TrafficDistributionPreferClose}
	flipper.Start(func() {
		defer GinkgoRecover()
		wait.UntilWithContext(flipping, func(context.Context) {
			slices.Reverse(values)
			Expect(patch(ctx, cart.Policy.DeepCopy(), fmt.Sprintf(`{"spec":{"trafficDistribution":%q}}`, values[0]))).To(Succeed())
		}, 2*time.Second)
	})
	Eventually(manager.Metric).WithArguments(ctx, "toporoute_services_not_ready", "reason=Converging").Should(BeNumerically(">", 30))

	other := suite.Must(scenario.Deploy(ctx, c.Cluster, scenario.Spec{Nodes: []string{"a1"}}))
	DeferCleanup(other.Delete)
	Expect(scenario.Await(ctx, other.CheckListed)).To(Succeed())
	fleet := build.Policy("", other.Namespace).Mode(v1alpha1.ModeNative).ForNamespaces(build.Selector(corev1.LabelMetadataName, other.Namespace))
	recording, began := c.Record(), time.Now()
	createForSpec(ctx, fleet)
	await(ctx, fleet, v1alpha1.ConditionReady, metav1.ConditionTrue, v1alpha1.ReasonSynced)
	AddReportEntry(fmt.Sprintf("the cluster policy was Ready after %s", time.Since(began).Round(10*time.Millisecond)))

	patches := suite.Must(recording.Requests()).By(cluster.ManagerUser).Verb("patch").On("services")
	Expect(slices.IndexFunc(patches, func(r cluster.Request) bool { return r.Namespace == other.Namespace })).To(BeNumerically("~", 5, 5), "of the team's changes go first")
})
