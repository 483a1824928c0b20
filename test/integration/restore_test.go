package integration_test

import (
	"context"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/demand"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

// backup is a namespace's objects.
type backup struct{ source, mirror, endpoints, sourceSlices, mirrorSlices, policies, profiles []unstructured.Unstructured }

// moveOn backs up the spec's namespace, and gives the spec a new one.
func moveOn(ctx context.Context) backup {
	GinkgoHelper()
	var all unstructured.UnstructuredList
	Expect(all.UnmarshalJSON([]byte(suite.Must(c.Kubectl(ctx, "get", "-n", ns, "-o", "json", "--show-managed-fields",
		"services,endpoints,endpointslices,topologyroutingpolicies,trafficprofiles"))))).To(Succeed())
	pick := func(kind string, ofMirror bool) []unstructured.Unstructured {
		return slices.DeleteFunc(slices.Clone(all.Items), func(o unstructured.Unstructured) bool {
			return o.GetKind() != kind || strings.Contains(o.GetName(), "-topology") != ofMirror
		})
	}
	ns = suite.Namespace(ctx, c)
	return backup{
		source: pick("Service", false), mirror: pick("Service", true), endpoints: pick("Endpoints", false),
		sourceSlices: pick("EndpointSlice", false), mirrorSlices: pick("EndpointSlice", true),
		policies: pick("TopologyRoutingPolicy", false), profiles: pick(v1alpha1.ProfileKind, false),
	}
}

// all is in Velero's order.
func (b backup) all() []unstructured.Unstructured {
	return slices.Concat(b.endpoints, b.mirror, b.source, b.sourceSlices, b.mirrorSlices, b.policies, b.profiles)
}

func restore(ctx context.Context, tool scenario.Restorer, objects ...[]unstructured.Unstructured) {
	GinkgoHelper()
	Expect(tool(ctx, c, ns, slices.Concat(objects...)...)).To(Succeed())
}

// startPods returns the addresses of new pods of cart, whose Service need not exist.
func startPods(ctx context.Context, nodes ...string) []string {
	GinkgoHelper()
	pods := suite.Must(scenario.NewWorkload(ctx, c, ns, "cart"))
	Expect(pods.StartOn(ctx, nodes...)).To(Succeed())
	return scenario.Addresses(pods.Pods...)
}

// addresses polls the IPv4 addresses of a Service.
func addresses(ctx context.Context, name string) func() []string {
	return func() (all []string) {
		for _, endpoint := range endpoints(ctx, name)() {
			all = append(all, endpoint.Addresses...)
		}
		return all
	}
}

func plugin(ctx context.Context, command string) string {
	GinkgoHelper()
	return suite.Must(cluster.Output(c.Command(ctx, suite.Must(cluster.PluginBinary(ctx)), append(strings.Fields(command), "-n", ns)...)))
}

// expectHealed waits until cart is routed to pods alone, and then until release leaves nothing of ours.
func expectHealed(ctx context.Context, mode v1alpha1.Mode, pods []string) {
	GinkgoHelper()
	policy := nearby().Obj()
	Eventually(addresses(ctx, "cart")).Should(ConsistOf(pods))
	awaitRouting(ctx, mode, build.Zone, build.Any)
	awaitCondition(ctx, policy, v1alpha1.ConditionReady, metav1.ConditionTrue)
	Expect(service(ctx, "cart")().Annotations).To(HaveKey(v1alpha1.AnnotationDefaultedTrafficDistribution))

	remove(ctx, policy)
	Eventually(service(ctx, "cart")).Should(And(HaveField("Spec.TrafficDistribution", BeNil()), HaveField("Labels", Not(HaveKey(v1alpha1.LabelInPlace))),
		HaveField("Annotations", Not(HaveKey(Or(HavePrefix(v1alpha1.Prefix), Equal(corev1.AnnotationTopologyMode)))))))
	Eventually(service(ctx, "cart-topology")).Should(BeNil())
	Eventually(addresses(ctx, "cart-topology")).Should(BeEmpty())
}

var _ = Describe("A restored namespace", func() {
	BeforeEach(needNodeHints)
	oldVelero := scenario.Velero(false)
	// governed backs up cart with two slices, and starts its pods in the new namespace.
	governed := func(ctx context.Context, policy *build.PolicyBuilder) (backup, []string) {
		GinkgoHelper()
		podsOn(ctx, build.Service(ns, "cart"), "a1", "b1", "c1")
		govern(ctx, policy)
		return moveOn(ctx), startPods(ctx, "a2", "b2")
	}

	for _, mode := range []v1alpha1.Mode{v1alpha1.ModeMirror, v1alpha1.ModeInPlace} {
		DescribeTable("heals, and release takes back our defaults, in "+string(mode)+" mode",
			func(ctx context.Context, tool scenario.Restorer) {
				b, pods := governed(ctx, nearby().Mode(mode))
				// With the policy first, the webhook leaves the copied defaults in the restorer's name.
				restore(ctx, tool, b.policies)
				awaitCondition(ctx, nearby().Obj(), v1alpha1.ConditionReady, metav1.ConditionTrue)
				restore(ctx, tool, b.endpoints, b.mirror, b.mirrorSlices, b.sourceSlices, b.source)
				expectHealed(ctx, mode, pods)
			},
			Entry("by Velero", scenario.Velero(true)),
			Entry("by Velero before 1.11", oldVelero),
			Entry("by kubectl create", scenario.Kubectl("create")),
			Entry("by kubectl apply", scenario.Kubectl("apply")),
			Entry("by kubectl apply, server-side", scenario.Kubectl("apply --server-side")),
		)
	}

	It("heals once a manager starts, and the plugin sees the same objects as ours before then", func(ctx context.Context) {
		b, pods := governed(ctx, nearby())
		profile := &v1alpha1.TrafficProfile{ObjectMeta: metav1.ObjectMeta{Namespace: b.source[0].GetNamespace(), Name: "cart"}}
		profile.Spec.Callers = []v1alpha1.Caller{{Zone: "a", Weight: 1}}
		metav1.SetMetaDataAnnotation(&profile.ObjectMeta, v1alpha1.AnnotationMeasuredSpec, demand.SpecHash(profile))
		var copied *corev1.Service
		withoutManager(ctx, func() {
			create(ctx, profile)
			b.profiles = make([]unstructured.Unstructured, 1)
			Expect(b.profiles[0].UnmarshalJSON([]byte(suite.Must(c.Kubectl(ctx, "get", "trafficprofile", "cart", "-n", profile.Namespace, "-o", "json"))))).To(Succeed())
			restore(ctx, oldVelero, b.all())
			copied = service(ctx, "cart-topology")()
			Expect(plugin(ctx, "release cart --dry-run")).To(And(
				MatchRegexp(`delete +Service cart-topology`), MatchRegexp(`delete +EndpointSlice cart-topology-ipv4-1`),
				MatchRegexp(`delete +TrafficProfile cart`), ContainSubstring("trafficDistribution PreferSameZone → unset")))
			Expect(plugin(ctx, "explain cart")).NotTo(ContainSubstring("another Service is named"))
			diagnosis, _ := c.Command(ctx, suite.Must(cluster.PluginBinary(ctx)), "doctor", "-n", ns, "-o", "json").Output() // It fails, as it should.
			Expect(string(diagnosis)).To(ContainSubstring(ns + "/cart-topology is stale"))
		})
		Eventually(service(ctx, "cart-topology")).Should(And(HaveField("UID", copied.UID), HaveField("OwnerReferences", controlledBy(service(ctx, "cart")()))))
		expectHealed(ctx, v1alpha1.ModeMirror, pods)
	})

	It("heals when old slices arrive after we made our own, or are applied over them", func(ctx context.Context) {
		b, pods := governed(ctx, nearby())
		restore(ctx, oldVelero, b.source, b.policies)
		Eventually(addresses(ctx, "cart-topology")).Should(ConsistOf(pods))
		Expect(b.mirrorSlices).To(HaveLen(2))
		for i := range b.mirrorSlices { // As in a restore in place, which no garbage collector tidies up after.
			b.mirrorSlices[i].SetOwnerReferences(controlledBy(service(ctx, "cart-topology")()))
		}
		restore(ctx, scenario.Kubectl("apply"), b.mirrorSlices)
		expectHealed(ctx, v1alpha1.ModeMirror, pods)
	})

	It("keeps a retained mirror, with no policy and a dead owner, in sync", func(ctx context.Context) {
		b, pods := governed(ctx, nearby().OnRelease(v1alpha1.ReleaseRetain))
		restore(ctx, scenario.Kubectl("create"), b.source)
		Eventually(addresses(ctx, "cart")).Should(ConsistOf(pods))
		restore(ctx, scenario.Kubectl("create"), b.mirrorSlices, b.mirror)
		Eventually(service(ctx, "cart-topology")).Should(And(Not(BeNil()), HaveField("OwnerReferences", controlledBy(service(ctx, "cart")()))))
		Eventually(addresses(ctx, "cart-topology")).Should(ConsistOf(pods))
		Expect(endpoints(ctx, "cart-topology")()).To(HaveEach(HaveField("Hints", BeNil())))
	})

	It("has a mirror's dead owner taken off as it is admitted, and no look-alike's", func(ctx context.Context) {
		admitted := func(builder *build.ServiceBuilder) []metav1.OwnerReference {
			object := builder.NoSelector().Label(v1alpha1.LabelMirrorOf, "cart").Obj()
			object.OwnerReferences = controlledBy(build.Service(ns, "cart").UID("dead").Obj())
			return suite.Must(c.Clientset.CoreV1().Services(ns).Create(ctx, object, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})).OwnerReferences
		}
		Expect(admitted(build.Service(ns, "cart-topology").Annotation(corev1.AnnotationTopologyMode, v1alpha1.TopologyModeHints))).To(BeEmpty())
		Expect(admitted(build.Service(ns, "cart-topology"))).To(HaveLen(1))
	})

	DescribeTable("leaves the user a trafficDistribution that equals our default",
		func(ctx context.Context, tool scenario.Restorer, before bool) {
			own := manifest + "  trafficDistribution: PreferSameZone"
			kubectl(ctx, manifest, "apply")
			govern(ctx, nearby().Mode(v1alpha1.ModeNative))
			if before {
				kubectl(ctx, own, "apply")
			}
			b := moveOn(ctx)
			restore(ctx, tool, b.policies, b.source)
			Eventually(service(ctx, "cart")).Should(HaveField("Annotations", HaveKey(v1alpha1.AnnotationPolicy)))
			if !before {
				kubectl(ctx, own, "apply")
			}
			remove(ctx, nearby().Obj())
			Eventually(service(ctx, "cart")).Should(HaveField("Annotations", Not(HaveKey(v1alpha1.AnnotationPolicy))))
			Expect(service(ctx, "cart")().Spec.TrafficDistribution).To(HaveValue(Equal("PreferSameZone")))
		},
		Entry("set before a restore by Velero", oldVelero, true),
		Entry("set before a restore by kubectl apply", scenario.Kubectl("apply"), true),
		Entry("set after a restore by Velero", oldVelero, false),
		Entry("set after a restore by kubectl apply", scenario.Kubectl("apply"), false),
	)
})
