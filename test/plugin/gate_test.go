package plugin

import (
	"context"
	"fmt"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/plan"
)

var _ = Describe("plan as a gate", Label("offline"), func() {
	gate := func(ctx context.Context, text, failOn string) (status int, reasons []v1alpha1.Reason) {
		GinkgoHelper()
		r := offline().typing(text).run(ctx, "plan", "-f", "-", "-o", "json", "--fail-on="+failOn)
		for _, f := range decode[plan.Report](r.Stdout).Findings {
			if strings.Contains(failOn, string(f.Severity)) {
				reasons = append(reasons, f.Reason)
			}
		}
		return r.Status, reasons
	}
	cart := func(spec string) string {
		return policyText(v1alpha1.PolicyKind, "nearby", "serviceNames: [cart], "+spec)
	}
	// steered is the cluster once cart has followed a policy, without that policy.
	steered := func(ctx context.Context, spec string) string {
		before := read("testdata/cluster.yaml")
		others := slices.DeleteFunc(strings.Split(before, "---\n"), func(d string) bool { return strings.Contains(d, "{name: cart, ") })
		return offline().typing(before+cart(spec)).ok(ctx, "plan", "--objects", "-f", "-") + "---\n" + strings.Join(others, "---\n")
	}

	It("exits 2 on a warning only if asked to, and 1 on an error", func(ctx context.Context) {
		misspelt := read("testdata/cluster.yaml") + cart(`topologyKeys: [topology.kubernetes.io/zones, "*"]`)
		Expect(offline().typing(misspelt).ok(ctx, "plan", "-f", "-")).To(say("would not be Effective (KeyNotFound)"))
		status, reasons := gate(ctx, misspelt, "warning,regression")
		Expect(status).To(Equal(2))
		Expect(reasons).To(And(Not(BeEmpty()), HaveEach(v1alpha1.ReasonKeyNotFound)))
		offline().typing(misspelt).ok(ctx, "plan", "-f", "-", "--fail-on=regression")
		Expect(offline().typing(misspelt).fails(ctx, "plan", "-f", "-", "--fail-on=warnings")).To(say("write warning, regression or both"))
		Expect(offline().typing(cart("")).fails(ctx, "plan", "-f", "-", "--fail-on=warning")).To(say("topologyKeys"))
	})

	DescribeTable("takes for a regression", func(ctx context.Context, from, to string, want ...v1alpha1.Reason) {
		status, reasons := gate(ctx, steered(ctx, from)+cart(to), "regression")
		Expect(slices.Compact(reasons)).To(HaveExactElements(want))
		Expect(status).To(Equal(2 * min(1, len(want))))
	},
		Entry("no plan that changes nothing", byZone, byZone),
		Entry("a mirror that would go", byZone, "mode: InPlace, "+byZone, v1alpha1.Reason("MirrorDeleted")),
		Entry("none that is retained in use", byZone, "onRelease: Retain, "+byZone),
		Entry("traffic that would start to cross zones", byZone, `topologyKeys: ["*"]`, v1alpha1.Reason("MoreCrossing")),
		Entry("none for safe routes in place of routes that some callers would overload", byZone, "spillover: {}, "+byZone),
		Entry("calls that would be refused", `topologyKeys: [kubernetes.io/hostname, "*"]`, "topologyKeys: [kubernetes.io/hostname]", v1alpha1.Reason("CallsRefused")),
	)

	It("takes a pod that would be buried for a regression, and not the spill that relieves it", func(ctx context.Context) {
		var nodes strings.Builder
		for i := range 12 {
			fmt.Fprintf(&nodes, "---\n{apiVersion: v1, kind: Node, metadata: {name: more%d, labels: {topology.kubernetes.io/zone: c}}, status: {conditions: [{type: Ready, status: 'True'}]}}\n", i)
		}
		lopsided := read("testdata/cluster.yaml") + nodes.String()
		_, reasons := gate(ctx, lopsided+cart(byZone), "regression")
		Expect(reasons).To(And(Not(BeEmpty()), HaveEach(v1alpha1.Reason("MoreOverload"))))
		_, reasons = gate(ctx, lopsided+cart("spillover: {maxOverloadPercent: 20, demand: {by: Nodes}}, "+byZone), "regression")
		Expect(reasons).To(BeEmpty())
	})

	It("passes a policy whose samples are awaited, and fails one that names a Service which it cannot steer", func(ctx context.Context) {
		_, reasons := gate(ctx, read("testdata/cluster.yaml")+cart("spillover: {}, "+byZone), "warning,regression")
		Expect(reasons).To(BeEmpty())
		local := strings.Replace(read("testdata/cluster.yaml"), "selector: {app: cart}", "selector: {app: cart}\n  internalTrafficPolicy: Local", 1)
		_, reasons = gate(ctx, local+cart("mode: InPlace, spillover: {}, "+byZone), "warning")
		Expect(reasons).To(ContainElement(v1alpha1.ReasonTreatedAsNative))
	})

	It("needs the Namespaces that a cluster policy selects by label", func(ctx context.Context) {
		Expect(offline().fails(ctx, "plan", "-f", "cluster.yaml", "-f", "fleet.yaml")).To(say("those of shop are not known"))
		labelled := offline().typing("{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {example.com/locality: zone}}}")
		Expect(labelled.ok(ctx, "plan", "-f", "cluster.yaml", "-f", "fleet.yaml", "-f", "-")).To(And(say("in 1 namespace would change"), say("InPlace")))
	})
})
