package upgrade_test

import (
	"context"
	"slices"
	"strings"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

// expectCopyToHeal restores a release's objects, but not its pods, in another namespace, with no owners or managedFields.
func expectCopyToHeal(ctx context.Context, c *cluster.Cluster, released snapshot) {
	elsewhere := suite.Namespace(ctx, c)
	services := func() []corev1.Service {
		var all corev1.ServiceList
		Expect(c.Client.List(ctx, &all, client.InNamespace(elsewhere))).To(Succeed())
		return all.Items
	}
	var sources, mirrors []unstructured.Unstructured
	for _, object := range in(released[serviceKind], namespace) {
		switch {
		case strings.HasPrefix(object.GetName(), "invalid-annotation"): // The webhook would deny it.
		case strings.HasSuffix(object.GetName(), "-topology"):
			mirrors = append(mirrors, object)
		default:
			sources = append(sources, object)
		}
	}
	Expect(c.Create(ctx, build.Pod(elsewhere, "new").App(web).On("a2-0").IPs("10.244.2.1", "fd00:244::2:1").Obj())).To(Succeed())
	// A source that came before its mirror would have us make a new one.
	Expect(scenario.Velero(false)(ctx, c, elsewhere, slices.Concat(in(released[policyKind], namespace), mirrors, in(released[sliceKind], namespace), sources)...)).To(Succeed())
	Eventually(func(g Gomega) {
		for _, name := range []string{"mirror-topology", "mirror-host-only-topology", "mirror-spillover-topology", "retained-topology", "in-place"} {
			g.Expect(c.Endpoints(ctx, elsewhere, name, corev1.IPv4Protocol)).To(ConsistOf(HaveField("Addresses", ConsistOf("10.244.2.1"))), name)
		}
		for _, s := range services() {
			if source := s.Labels[v1alpha1.LabelMirrorOf]; source != "" {
				g.Expect(s.OwnerReferences).To(ConsistOf(HaveField("Name", source)))
			}
		}
	}).Should(Succeed())

	Expect(c.Client.DeleteAllOf(ctx, &v1alpha1.TopologyRoutingPolicy{}, client.InNamespace(elsewhere))).To(Succeed())
	Eventually(func() (left []string) {
		for _, s := range services() {
			if strings.HasSuffix(s.Name, "-topology") || s.Spec.TrafficDistribution != nil || s.Annotations[corev1.AnnotationTopologyMode] == v1alpha1.TopologyModeHints {
				left = append(left, s.Name)
			}
		}
		return left
	}).Should(ConsistOf("override-keys", "override-keys-topology", "retained-topology", "name-taken-topology", "no-policy", "native-own-value"))
}
