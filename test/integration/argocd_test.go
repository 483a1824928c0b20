package integration_test

import (
	"context"
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	lua "github.com/yuin/gopher-lua"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/suite"
)

func healthChecks() map[string]string {
	var patch corev1.ConfigMap
	Expect(yaml.UnmarshalStrict(suite.Must(os.ReadFile(filepath.Join(suite.Must(cluster.Root()), "config/gitops/argocd-health.yaml"))), &patch)).To(Succeed())
	return patch.Data
}

const healthKey = "resource.customizations.health.toporoute.io_"

// asStored returns an object as the API server would hand it to a GitOps tool.
func asStored(ctx context.Context, typed client.Object) *unstructured.Unstructured {
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(suite.Must(c.Client.GroupVersionKindFor(typed)))
	Expect(c.Client.Get(ctx, client.ObjectKeyFromObject(typed), object)).To(Succeed())
	return object
}

// argoHealth runs the kind's check in Argo CD's interpreter, with no string or math library, as there. It returns "status: message".
func argoHealth(ctx context.Context, typed client.Object) string {
	object := asStored(ctx, typed)
	state := lua.NewState(lua.Options{SkipOpenLibs: true})
	defer state.Close()
	Expect(state.CallByParam(lua.P{Fn: state.NewFunction(lua.OpenBase), Protect: true})).To(Succeed())
	state.SetGlobal("obj", toLua(state, object.Object))
	Expect(state.DoString(healthChecks()[healthKey+object.GetKind()])).To(Succeed())
	return lua.LVAsString(state.GetField(state.Get(-1), "status")) + ": " + lua.LVAsString(state.GetField(state.Get(-1), "message"))
}

func toLua(state *lua.LState, value any) lua.LValue {
	table := state.NewTable()
	switch typed := value.(type) {
	case map[string]any:
		for key, item := range typed {
			table.RawSetString(key, toLua(state, item))
		}
	case []any:
		for _, item := range typed {
			table.Append(toLua(state, item))
		}
	case string:
		return lua.LString(typed)
	case int64:
		return lua.LNumber(typed)
	case bool:
		return lua.LBool(typed)
	default:
		return lua.LNil
	}
	return table
}

var _ = Describe("Argo CD", func() {
	expect := func(ctx context.Context, pattern string, objects ...client.Object) {
		GinkgoHelper()
		for _, object := range objects {
			Eventually(argoHealth).WithArguments(ctx, object).Should(MatchRegexp("^" + pattern))
		}
	}

	It("has a health check for every kind", func() {
		var keys []string
		for _, resource := range suite.Must(c.Clientset.Discovery().ServerResourcesForGroupVersion(v1alpha1.GroupVersion.String())).APIResources {
			keys = append(keys, healthKey+resource.Kind)
		}
		Expect(keys).To(And(Not(BeEmpty()), HaveEach(BeKeyOf(healthChecks()))))
	})

	It("follows a policy of either kind from unseen to stuck to healthy, and does not hide one that is not effective", func(ctx context.Context) {
		create(ctx, build.Service(ns, "cart").NoSelector().Obj(), build.Service(ns, "search").NoSelector().Obj())
		join(ctx, ns)
		own, wide := nearby().Obj(), fleet(v1alpha1.ModeMirror).ForNamespaces(build.Selector(fleetLabel, ns))
		blockers := []client.Object{build.Service(ns, "cart-topology").Headless().Obj(), build.Service(ns, "search-topology").Headless().Obj()}
		withoutManager(ctx, func() {
			create(ctx, append(blockers, own)...)
			createCluster(ctx, wide)
			expect(ctx, "Progressing: The manager has not seen", own, wide)
		})
		expect(ctx, "Degraded: .*another Service is named .*-topology", own, wide)
		remove(ctx, blockers[0])
		remove(ctx, blockers[1])
		expect(ctx, "Healthy: Everything is written", own, wide)

		withoutManager(ctx, func() {
			Expect(c.Change(ctx, own, func() { own.Spec.TopologyKeys[0] += "s" })).To(Succeed())
			expect(ctx, "Progressing: The manager has not seen", own)
			own.Status.ObservedGeneration = own.Generation
			own.Status.Conditions = []metav1.Condition{{Type: v1alpha1.ConditionReady, Status: metav1.ConditionFalse, Reason: "Pending", Message: "Soon.", LastTransitionTime: metav1.Now()}}
			Expect(c.Client.Status().Update(ctx, own)).To(Succeed())
			expect(ctx, "Progressing: Soon", own)
		})
		expect(ctx, "Degraded: Not effective", own)
		early := build.Policy(ns, "early").Services("later").Obj()
		create(ctx, early)
		expect(ctx, "Healthy: Not effective: No Service", early)
	})

	It("tells a drain that works from one that matches no node", func(ctx context.Context) {
		drain := addDrain(ctx, build.Zone, "d")
		expect(ctx, "Degraded: Not effective: .*matches no node", drain)
		addNodes(ctx, node("d1", "d", "r6"))
		expect(ctx, "Healthy", drain)
	})

	It("takes a profile as healthy unless its load is unexplained", func(ctx context.Context) {
		profile := &v1alpha1.TrafficProfile{ObjectMeta: metav1.ObjectMeta{Namespace: ns, Name: "cart"}}
		profile.Spec.Callers = []v1alpha1.Caller{{Zone: "a", Weight: 1}}
		create(ctx, profile)
		expect(ctx, "Healthy", profile)
		Expect(c.Change(ctx, profile, func() { profile.Status.Unexplained = "HotPod" })).To(Succeed())
		expect(ctx, "Degraded: .*HotPod", profile)
	})
})
