package integration_test

import (
	"context"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
)

const manifest = `
apiVersion: v1
kind: Service
metadata:
  name: cart
  labels: {app.kubernetes.io/instance: shop}
  annotations: {argocd.argoproj.io/tracking-id: "shop:/Service:shop/cart"}
spec:
  selector: {app: cart}
  ports: [{name: http, port: 80, targetPort: 8080}]
`

func kubectl(ctx context.Context, input, command string) string {
	GinkgoHelper()
	out, err := c.KubectlWithInput(ctx, input, append(strings.Fields(command), "-n", ns, "-f", "-")...)
	Expect(err).NotTo(HaveOccurred(), out)
	return out
}

var _ = Describe("A governed Service's manifest", func() {
	BeforeEach(needNodeHints)

	for _, mode := range []v1alpha1.Mode{v1alpha1.ModeMirror, v1alpha1.ModeInPlace} {
		DescribeTable("can be applied again and again with nothing written, in "+string(mode)+" mode",
			func(ctx context.Context, first, again, diff string) {
				kubectl(ctx, manifest, first)
				govern(ctx, nearby().Mode(mode))
				before, writes := service(ctx, "cart")(), managerWrites()
				Expect(before.Spec.TrafficDistribution).To(HaveValue(Equal("PreferSameZone")))
				kubectl(ctx, manifest, again)
				kubectl(ctx, manifest, again)
				Expect(service(ctx, "cart")()).To(Equal(before))
				Expect(kubectl(ctx, manifest, diff)).To(BeEmpty())
				Expect(writes()).To(BeEmpty())
			},
			Entry("client-side", "apply", "apply", "diff"),
			Entry("server-side", "apply --server-side", "apply --server-side", "diff --server-side"),
			Entry("by replace", "create", "replace", "diff"),
		)
	}

	DescribeTable("makes trafficDistribution the user's by setting it, and it outlasts the policy",
		func(ctx context.Context, apply, value string) {
			kubectl(ctx, manifest, apply)
			policy := govern(ctx, nearby())
			kubectl(ctx, manifest+"  trafficDistribution: "+value, apply)
			Expect(service(ctx, "cart")().Annotations).NotTo(HaveKey(v1alpha1.AnnotationDefaultedTrafficDistribution))
			remove(ctx, policy)
			Eventually(service(ctx, "cart")).Should(HaveField("Annotations", Not(HaveKey(v1alpha1.AnnotationPolicy))))
			Expect(service(ctx, "cart")().Spec.TrafficDistribution).To(HaveValue(Equal(value)))
		},
		Entry("server-side, to another value", "apply --server-side", "PreferSameNode"),
		Entry("server-side, to our own value", "apply --server-side", "PreferSameZone"),
		Entry("client-side, to another value", "apply", "PreferSameNode"),
		Entry("client-side, to our own value", "apply", "PreferSameZone"),
	)

	It("is defaulted by the reconciler alone, with no webhook, and then applies server-side with no conflict", func(ctx context.Context) {
		Expect(c.Kubectl(ctx, "delete", "mutatingwebhookconfiguration", "toporoute")).Error().NotTo(HaveOccurred())
		DeferCleanup(func(ctx context.Context) {
			withoutManager(ctx, func() { Expect(c.Install(ctx)).To(Succeed()) })
		})
		Eventually(func() (map[string]string, error) {
			admitted, _, err := dryRun(ctx, withKeys(zoneKeys))
			return admitted.Annotations, err
		}).ShouldNot(HaveKey(v1alpha1.AnnotationEffectiveTopologyKeys))

		kubectl(ctx, manifest, "apply --server-side")
		govern(ctx, nearby())
		Expect(service(ctx, "cart")().Spec.TrafficDistribution).To(HaveValue(Equal("PreferSameZone")))
		kubectl(ctx, manifest+"  trafficDistribution: PreferSameNode", "apply --server-side")
		Eventually(service(ctx, "cart")).Should(HaveField("Annotations", Not(HaveKey(v1alpha1.AnnotationDefaultedTrafficDistribution))))
		Expect(service(ctx, "cart")().Spec.TrafficDistribution).To(HaveValue(Equal("PreferSameNode")))
	})

	It("is warned of a trafficDistribution at odds with the list, which stays", func(ctx context.Context) {
		admitted, warnings, err := dryRun(ctx, withKeys(zoneKeys).TrafficDistribution("PreferSameNode"))
		Expect(warnings, err).To(ConsistOf(ContainSubstring("PreferSameNode is at odds with the list")))
		Expect(admitted.Spec.TrafficDistribution).To(HaveValue(Equal("PreferSameNode")))
	})

	It("has our default follow the policy", func(ctx context.Context) {
		kubectl(ctx, manifest, "apply")
		policy := govern(ctx, nearby())
		change(ctx, policy, func() { policy.Spec.TopologyKeys[0] = build.Host })
		Eventually(service(ctx, "cart")).Should(HaveField("Spec.TrafficDistribution", HaveValue(Equal("PreferSameNode"))))
		change(ctx, policy, func() { policy.Spec.TopologyKeys[0] = build.Rack })
		Eventually(service(ctx, "cart")).Should(HaveField("Spec.TrafficDistribution", BeNil()))
	})

	It("lends the mirror none of its labels or annotations", func(ctx context.Context) {
		kubectl(ctx, manifest, "apply")
		govern(ctx, nearby())
		mirror := service(ctx, "cart-topology")()
		Expect(mirror.Labels).To(Equal(map[string]string{v1alpha1.LabelMirrorOf: "cart"}))
		Expect(mirror.Annotations).To(Equal(map[string]string{"service.kubernetes.io/topology-mode": "toporoute.io/hints"}))
	})

	DescribeTable("is as it was once its policy is deleted",
		func(ctx context.Context, mode v1alpha1.Mode) {
			kubectl(ctx, manifest, "apply --server-side")
			before := service(ctx, "cart")()
			policy := govern(ctx, nearby().Mode(mode))
			Expect(service(ctx, "cart")().Spec.Selector).To(Equal(before.Spec.Selector))
			remove(ctx, policy)
			Eventually(func(g Gomega) {
				after := service(ctx, "cart")()
				after.ResourceVersion = before.ResourceVersion
				g.Expect(after).To(Equal(before))
				g.Expect(service(ctx, "cart-topology")()).To(BeNil())
			}).Should(Succeed())
		},
		Entry("in Mirror mode", v1alpha1.ModeMirror),
		Entry("in InPlace mode", v1alpha1.ModeInPlace),
		Entry("in Native mode", v1alpha1.ModeNative),
	)
})
