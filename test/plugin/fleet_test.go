package plugin

import (
	"context"
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"toporoute.io/toporoute/internal/plugin/doctor"
	"toporoute.io/toporoute/internal/plugin/fleet"
	"toporoute.io/toporoute/internal/plugin/plan"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

// fleetSpecs needs slices of 2 endpoints, and in shop one InPlace Service whose hints are native.
func (s *shop) fleetSpecs(confined *user) {
	const services = 60
	var pods *scenario.Workload
	policy := func(namespace, mode, keys string) string {
		return fmt.Sprintf(`{apiVersion: toporoute.io/v1alpha1, kind: TopologyRoutingPolicy, metadata: {name: racks, namespace: %s},
spec: {serviceSelector: {}, mode: %s, topologyKeys: [%s, "*"]}}`, namespace, mode, keys)
	}
	byRack := policy("fleet", "InPlace", build.Rack+", "+build.Zone)
	runPlan := func(ctx context.Context, u user, input string, args ...string) plan.Report {
		return ask[plan.Report](ctx, u.typing(input), append([]string{"plan", "-f", "-"}, args...)...)
	}
	cost := func(ctx context.Context, args ...string) *fleet.Cost {
		return decode[doctor.Report](s.admin().run(ctx, append([]string{"doctor", "-o", "json"}, args...)...).Stdout).InPlaceCost
	}
	whole := And(HaveField("Services", services), HaveField("Slices", 3*services), HaveField("Warning", true),
		HaveField("BusySeconds", 7.5), HaveField("NativeBusySeconds", 1.5), HaveField("RehintSeconds", 36.0))
	warning := ContainElement(HaveField("Reason", plan.ReasonInPlaceCost))

	BeforeAll(func(ctx context.Context) {
		pods = suite.Must(scenario.NewWorkload(ctx, s.Cluster, "fleet", "pods"))
		Expect(pods.StartOn(ctx, "a1", "a2", "b1", "b2", "c1", "c2")).To(Succeed())
		var apps []*scenario.App
		for i := range services {
			apps = append(apps, suite.Must(pods.Expose(ctx, pods.NewService(fmt.Sprint("s", i)))))
		}
		for _, app := range apps {
			Expect(scenario.Await(ctx, app.CheckListed)).To(Succeed())
		}
	})

	It("plan warns of its cost before the policy is applied, against the cluster or a dump", func(ctx context.Context) {
		r := runPlan(ctx, s.admin(), byRack)
		Expect(r.InPlaceCost).To(And(whole, HaveField("Scope", fleet.ScopeCluster), HaveField("InPlaceServices", services+1)))
		Expect(r.Notes).To(warning)
		for _, args := range [][]string{{"plan", "-f", "-"}, {"plan", "-f", "-", "-A"}} {
			Expect(s.admin().typing(byRack).ok(ctx, args...)).To(And(
				say("resends 180 slices of 60 InPlace Services"), say("about 7.5 s, against 1.5 s"), say("about 36 s"), say("--max-endpoints-per-slice")))
		}
		dump := s.kubectl(ctx, "get", "-A", "-o", "yaml", "nodes,services,endpointslices,trp") + "---\n" + byRack
		Expect(runPlan(ctx, offline(), dump).InPlaceCost).To(And(whole, HaveField("Scope", fleet.ScopeFiles)))
		Expect(runPlan(ctx, offline(), dump, "-n", "shop").InPlaceCost).To(And(HaveField("Slices", 0), HaveField("Namespaces", ConsistOf("shop"))))
		Expect(runPlan(ctx, s.admin(), policy("fleet", "Mirror", build.Rack)).InPlaceCost).To(BeNil())
	})

	It("doctor then counts the slices that the built-in controller really sends", func(ctx context.Context) {
		suite.Must(s.KubectlWithInput(ctx, byRack, "apply", "-f", "-"))
		Eventually(cost).WithContext(ctx).Should(whole)
		// Other namespaces' slices are found by a label, which the built-in controller may copy to them after our hints.
		Eventually(cost).WithArguments(ctx, "-n", "shop").Should(whole)
		Expect(s.doctor(ctx)).To(ContainElement(finding(doctor.CheckInPlaceCost, doctor.Warning, "hold up every Service's endpoints")))

		recording := s.Record()
		Expect(s.SetPodReady(ctx, pods.Pods[0], false)).To(Succeed())
		Eventually(func() map[string]bool {
			sent := map[string]bool{}
			for _, r := range suite.Must(recording.Requests()).Writes().On("endpointslices").In("fleet") {
				if r.User == cluster.SliceControllerUser {
					sent[r.Name] = true
				}
			}
			return sent
		}).Should(HaveLen(3 * services))
		Expect(s.SetPodReady(ctx, pods.Pods[0], true)).To(Succeed())
		Eventually(cost).WithContext(ctx).Should(whole)
	})

	It("plan counts the other namespaces, or says that it could not", func(ctx context.Context) {
		more := policy("shop", "InPlace", build.Rack+", "+build.Zone)
		Expect(runPlan(ctx, s.admin(), more).InPlaceCost.Services).To(BeNumerically(">", services))
		r := runPlan(ctx, *confined, more)
		Expect(r.InPlaceCost).To(And(HaveField("Scope", fleet.ScopeNamespaces), HaveField("Unread", ContainSubstring("forbidden")), HaveField("Warning", false)))
		Expect(confined.typing(more).ok(ctx, "plan", "-f", "-")).To(say("Only the Services in shop are counted"))
	})

	It("each remedy ends the warning", func(ctx context.Context) {
		for _, remedy := range []string{policy("fleet", "Mirror", build.Rack), policy("fleet", "InPlace", build.Zone)} {
			r := runPlan(ctx, s.admin(), remedy)
			Expect(r.InPlaceCost).To(And(HaveField("Slices", 0), HaveField("Warning", false)))
			Expect(r.Notes).NotTo(warning)
		}
		controllers := build.Pod(metav1.NamespaceSystem, "controllers").Label("component", "kube-controller-manager").On("a1").Obj()
		controllers.Spec.Containers[0].Command = []string{"kube-controller-manager", "--kube-api-qps=100", "--kube-api-burst", "150"}
		s.temporarily(ctx, controllers, deployment(cluster.ManagerNamespace, "manager", map[string]string{"app.kubernetes.io/name": "toporoute"}, "--in-place-budget=25"))
		Expect(cost(ctx)).To(And(HaveField("BusySeconds", 0.3), HaveField("RehintSeconds", 7.2), HaveField("Warning", false)))
	})

	AfterAll(func(ctx context.Context) {
		s.kubectl(ctx, "delete", "services", "--all", "-n", "fleet", "--wait=false")
	})
}
