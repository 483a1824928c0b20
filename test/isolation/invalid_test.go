package isolation_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

const (
	tooHigh    = `{"spec":{"priority":9999999999}}`
	notWhole   = `{"spec":{"spillover":{"maxOverloadPercent":55.00000000000001}}}`
	lowerCaseZ = `{"spec":{"until":"2099-06-01T10:00:00z"}}`
	oddWeight  = `{"spec":{"callers":[{"zone":"a","weight":110.00000000000001}]}}`
)

func patch(ctx context.Context, object client.Object, body string, options ...client.PatchOption) error {
	return c.Client.Patch(ctx, object, client.RawPatch(types.MergePatchType, []byte(body)), options...)
}

// released returns the CRDs of the last release, whose schemas admit more that Go cannot decode.
func released() (crds []string) {
	text := suite.Must(os.ReadFile(filepath.Join(suite.Must(cluster.Root()), "test", "upgrade", "testdata", "b7afe6c", "install.yaml")))
	return slices.DeleteFunc(strings.Split(string(text), "\n---\n"), func(d string) bool { return !strings.Contains(d, "\nkind: CustomResourceDefinition") })
}

// loosen installs those until the spec ends, or the function that it returns is called.
func loosen(ctx context.Context) (tighten func(context.Context)) {
	GinkgoHelper()
	policy, drain := build.Policy(ns, "probe").Services("none").Obj(), build.Drain("probe", site, "none")
	fleet := clusterPolicy(build.Policy("", "").Mode(v1alpha1.ModeNative).Select("none", "none"))
	fleet.Name = "probe"
	// Each CRD's new schema takes effect in its own time.
	awaitSchemas := func(ctx context.Context, matcher OmegaMatcher) {
		for object, body := range map[client.Object]string{policy: tooHigh, fleet: tooHigh, drain: lowerCaseZ} {
			probe, _ := object.DeepCopyObject().(client.Object)
			create(ctx, probe)
			Eventually(func() error { return patch(ctx, probe, body, client.DryRunAll) }).Should(matcher)
			Expect(c.Client.Delete(ctx, probe)).To(Succeed())
		}
	}
	suite.Must(c.KubectlWithInput(ctx, strings.Join(released(), "\n---\n"), "apply", "--filename=-"))
	awaitSchemas(ctx, Succeed())
	tighten = func(ctx context.Context) {
		suite.Must(c.Kubectl(ctx, "apply", "--kustomize", filepath.Join(suite.Must(cluster.Root()), "config", "crd")))
		awaitSchemas(ctx, MatchError(apierrors.IsInvalid, "IsInvalid"))
	}
	DeferCleanup(tighten)
	return tighten
}

func profileOf(service string) *v1alpha1.TrafficProfile {
	return &v1alpha1.TrafficProfile{
		ObjectMeta: metav1.ObjectMeta{Namespace: ns, Name: service}, Spec: v1alpha1.TrafficProfileSpec{Callers: []v1alpha1.Caller{{Zone: "a", Weight: 1}}},
	}
}

// expectReported looks for an object's name and field in the log, a metric, an Event and doctor.
func expectReported(ctx context.Context, kind string, object client.Object, field string) {
	GinkgoHelper()
	Eventually(manager.Metric).WithArguments(ctx, "toporoute_object_invalid", "kind="+kind, "namespace="+object.GetNamespace(), "name="+object.GetName()).Should(Equal(1.0))
	Expect(manager.Logs()).To(MatchRegexp(`set aside.*"kind":"%s".*"name":"%s".*%s cannot be read`, kind, object.GetName(), field))
	Eventually(func() (notes []string) {
		for _, event := range suite.Must(c.Clientset.EventsV1().Events("").List(ctx, metav1.ListOptions{FieldSelector: "regarding.uid=" + string(object.GetUID())})).Items {
			notes = append(notes, event.Reason+": "+event.Note)
		}
		return notes
	}).Should(ContainElement(HavePrefix("InvalidSpec: " + field)))
	diagnosis, _ := plugin(ctx, "doctor", "-o", "json") // A finding fails it.
	Expect(diagnosis).To(MatchRegexp(`%s.*%s cannot be read`, object.GetName(), field))
}

var _ = Describe("An object that Go cannot decode", func() {
	It("is refused by today's schemas, wherever they can tell", func(ctx context.Context) {
		policy, drain := build.Policy(ns, "p").SelectAll().Obj(), build.Drain(ns, site, "none")
		create(ctx, policy)
		createForSpec(ctx, drain)
		Expect(patch(ctx, policy, tooHigh)).To(MatchError(ContainSubstring("spec.priority")))
		Expect(patch(ctx, drain, lowerCaseZ)).To(MatchError(ContainSubstring("spec.until")))
		Expect(patch(ctx, policy, `{"spec":{"priority":50.0}}`)).To(Succeed())
		Expect(policy.Unreadable).To(BeZero())
	})

	It("keeps what it governed, is reported, and can still be written, whichever kind it is", func(ctx context.Context) {
		tighten := loosen(ctx)
		cart := deploy(ctx, nil, "a1", "a1", "b1", "b1")
		Expect(cart.Govern(ctx, cart.NewPolicy().Keys(site+"=main", site+"=spare", build.Any))).To(Succeed())
		suite.Must(cart.Expose(ctx, cart.NewService("fleet")))
		suite.Must(cart.Expose(ctx, cart.NewService("measured")))
		fleet, profile := clusterPolicy(build.Policy("", "").Mode(v1alpha1.ModeMirror)), profileOf("measured")
		measured := build.Policy(ns, "measured").Services("measured").Spillover(v1alpha1.Spillover{Demand: &v1alpha1.Demand{By: v1alpha1.DemandByMeasured}}).Obj()
		createForSpec(ctx, fleet)
		create(ctx, profile, measured)
		await(ctx, fleet, v1alpha1.ConditionReady, metav1.ConditionTrue, v1alpha1.ReasonSynced)
		await(ctx, measured, v1alpha1.ConditionEffective, metav1.ConditionTrue)
		Expect(cart.AwaitRouted(ctx)).To(Succeed())
		mirror, hints := suite.Must(cart.Called(ctx)), suite.Must(c.Endpoints(ctx, ns, "measured-topology", corev1.IPv4Protocol))

		for object, body := range map[client.Object]string{cart.Policy: tooHigh, fleet: tooHigh, measured: notWhole, profile: oddWeight} {
			Expect(patch(ctx, object, body)).To(Succeed())
		}
		for _, policy := range []cluster.Policy{cart.Policy, fleet, measured} {
			Expect(await(ctx, policy, v1alpha1.ConditionAccepted, metav1.ConditionFalse, v1alpha1.ReasonInvalidSpec).Message).To(ContainSubstring("cannot be read"))
			Expect(policy.GetStatus().GovernedServices).To(BeEquivalentTo(1))
		}
		Expect(c.Endpoints(ctx, ns, "measured-topology", corev1.IPv4Protocol)).To(Equal(hints))

		By("upgrading the CRDs and the manager over them")
		tighten(ctx)
		restart(ctx)
		expectReported(ctx, v1alpha1.PolicyKind, cart.Policy, "spec.priority")
		expectReported(ctx, v1alpha1.ProfileKind, profile, "spec.callers")
		Expect(manager.Metric(ctx, "toporoute_invalid_objects")).To(Equal(4.0))
		invalid := func() (string, error) { err := c.Refresh(ctx, profile); return profile.Status.Invalid, err }
		Eventually(invalid).Should(ContainSubstring("110.00000000000001"))
		Expect(c.Endpoints(ctx, ns, "measured-topology", corev1.IPv4Protocol)).To(Equal(hints))

		Expect(cart.StartOn(ctx, "a1")).To(Succeed())
		expectLandings(ctx, b1, "cart-topology", cart.On("a1")...)
		expectLandings(ctx, a1, "fleet-topology", cart.On("a1")...)
		Eventually(c.Endpoints).WithArguments(ctx, ns, "measured-topology", corev1.IPv4Protocol).Should(HaveLen(5))
		Expect(cart.Called(ctx)).To(HaveField("UID", mirror.UID))

		By("writing, mending and deleting them")
		for _, object := range []client.Object{cart.Policy, fleet, measured, profile} {
			Expect(patch(ctx, object, `{"metadata":{"labels":{"still":"writable"}}}`)).To(Succeed())
		}
		Expect(patch(ctx, cart.Policy, `{"spec":{"priority":1}}`)).To(Succeed())
		Expect(patch(ctx, profile, `{"spec":{"callers":[{"zone":"a","weight":110}]}}`)).To(Succeed())
		Expect(cart.AwaitRouted(ctx)).To(Succeed())
		Eventually(invalid).Should(BeEmpty())
		Expect(c.Client.Delete(ctx, fleet)).To(Succeed())
		Expect(c.Client.Delete(ctx, measured)).To(Succeed())
		Eventually(mirrors(ctx, ns)).Should(ConsistOf("cart-topology"))
		Eventually(manager.Metric).WithArguments(ctx, "toporoute_invalid_objects").Should(BeZero())
	})
})

var _ = Describe("A drain", func() {
	var (
		cart  *scenario.App
		drain *v1alpha1.TrafficDrain
	)
	BeforeEach(func(ctx context.Context) {
		cart, drain = deploy(ctx, nil, "a1", "b1"), build.Drain(ns, build.Zone, "b")
		Expect(cart.Govern(ctx, cart.NewPolicy())).To(Succeed())
		createForSpec(ctx, drain)
		Expect(scenario.AwaitDrain(ctx, c.Cluster, drain, v1alpha1.ReasonEffective)).To(Succeed())
	})
	// expectDrained adds pods, so that it cannot pass on hints that an earlier leader wrote.
	expectDrained := func(ctx context.Context) {
		GinkgoHelper()
		Expect(cart.StartOn(ctx, "b1", "a1")).To(Succeed())
		Eventually(c.Endpoints).WithArguments(ctx, ns, "cart-topology", corev1.IPv4Protocol).Should(HaveLen(len(cart.Pods)))
		expectLandings(ctx, b1, "cart-topology", cart.On("a1")...)
	}

	It("stays in force when its end cannot be read, while a new one is set aside, and undrain removes both", func(ctx context.Context) {
		loosen(ctx)
		Expect(patch(ctx, drain, lowerCaseZ)).To(Succeed())
		never := build.Drain(ns+"-new", build.Zone, "a")
		suite.Must(c.KubectlWithInput(ctx, fmt.Sprintf(`{"apiVersion":"toporoute.io/v1alpha1","kind":"TrafficDrain","metadata":{"name":%q},`+
			`"spec":{"nodeSelector":{"matchLabels":{%q:"a"}},"until":"2099-06-01T10:00:00z"}}`, never.Name, build.Zone), "create", "--filename=-"))
		DeferCleanup(func(ctx context.Context) error { return client.IgnoreNotFound(c.Client.Delete(ctx, never)) })
		for _, d := range []*v1alpha1.TrafficDrain{drain, never} {
			Eventually(func() (*metav1.Condition, error) {
				err := c.Refresh(ctx, d)
				return meta.FindStatusCondition(d.Status.Conditions, v1alpha1.ConditionReady), err
			}).Should(HaveValue(And(HaveField("Reason", "InvalidSpec"), HaveField("Message", HavePrefix("spec.until cannot be read")))))
		}
		restart(ctx)
		expectDrained(ctx)
		expectReported(ctx, v1alpha1.DrainKind, drain, "spec.until")

		for _, zone := range []string{"a", "b"} {
			Expect(plugin(ctx, "undrain", build.Zone+"="+zone)).To(ContainSubstring("Deleted TrafficDrain " + ns))
		}
		expectLandings(ctx, b1, "cart-topology", cart.On("b1")...)
	})

	It("is not lifted by a new leader that may not list drains", func(ctx context.Context) {
		grant := withhold(ctx, "trafficdrains")
		restart(ctx)
		Expect(manager.Metric(ctx, "toporoute_drains_known")).To(BeZero())
		expectDrained(ctx)

		Expect(c.Client.Delete(ctx, drain)).To(Succeed())
		Expect(grant(ctx)).To(Succeed())
		expectLandings(ctx, b1, "cart-topology", cart.On("b1")...)
		lease := cluster.ManagerLease()
		Eventually(func() (map[string]string, error) { err := c.Refresh(ctx, lease); return lease.Annotations, err }).ShouldNot(HaveKey(v1alpha1.AnnotationDrains))
	})
})
