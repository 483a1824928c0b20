package integration_test

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/suite"
)

// openWatches polls the API server's own count of the cluster-wide watches of a resource, by anyone.
func openWatches(ctx context.Context, resource string) func() float64 {
	return func() float64 {
		GinkgoHelper()
		return suite.Must(c.APIServerMetrics(ctx)).Sum("apiserver_longrunning_requests", "verb=WATCH", "group=", "resource="+resource)
	}
}

func applyConfig(ctx context.Context, dir string) {
	GinkgoHelper()
	suite.Must(c.Kubectl(ctx, "apply", "--kustomize", filepath.Join(suite.Must(cluster.Root()), "config", dir)))
}

// withhold takes a resource out of the manager's role for the rest of the spec.
func withhold(ctx context.Context, resource string) {
	GinkgoHelper()
	role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: "toporoute-manager"}}
	DeferCleanup(applyConfig, "rbac")
	change(ctx, role, func() {
		for i := range role.Rules {
			role.Rules[i].Resources = slices.DeleteFunc(role.Rules[i].Resources, func(r string) bool { return r == resource })
		}
	})
}

func logged(text string) int { return strings.Count(manager.Logs(), text) }

var _ = Describe("An optional kind", func() {
	BeforeEach(needNodeHints)
	BeforeEach(evenCart)

	It("Pods: are read only while a policy needs them", func(ctx context.Context) {
		startCallers(ctx, ns, "web", a1)
		setTeam(ctx, ns, ns)
		var recording *cluster.Recording
		withoutManager(ctx, func() { recording = c.Record() })
		requests := func(resource string) cluster.Requests {
			return suite.Must(recording.Requests()).By(cluster.ManagerUser).On(resource).In(metav1.NamespaceAll)
		}
		pods := openWatches(ctx, "pods")
		p := governFrom(ctx, v1alpha1.ModeMirror, v1alpha1.Demand{By: v1alpha1.DemandByClients, ClientServices: []v1alpha1.ServiceName{"cart"}})
		Eventually(listed(ctx, p)).Should(counting(cartPods))
		Expect(requests("trafficprofiles")).NotTo(BeEmpty())
		Expect(requests("pods")).To(BeEmpty())
		othersOnPods := pods()

		use := func(demand v1alpha1.Demand, onPods float64) {
			GinkgoHelper()
			change(ctx, p, func() { p.Spec.Spillover.Demand = &demand })
			awaitCondition(ctx, p, v1alpha1.ConditionReady, metav1.ConditionTrue)
			Eventually(pods).WithTimeout(10 * time.Second).Should(Equal(othersOnPods + onPods)) // Sooner than a watch ends by itself.
		}
		use(byClients(ownApp("web")), 1)
		Eventually(listed(ctx, p)).Should(counting(1))
		Expect(requests("pods").Verb("watch")).NotTo(BeEmpty())
		use(byClients(teamApp("web")), 1)
		use(v1alpha1.Demand{By: v1alpha1.DemandByNodes}, 0)

		By("reading afresh when it is needed again")
		startCallers(ctx, ns, "web", b1)
		use(byClients(teamApp("web")), 1)
		Eventually(listed(ctx, p)).Should(counting(2))
	})

	It("Pods: falls back when the permission is dropped, breaks nothing else, and recovers", func(ctx context.Context) {
		const cause = "the operator may not list and watch Pods"
		startCallers(ctx, ns, "web", a1, a2, a3)
		p := governFrom(ctx, v1alpha1.ModeMirror, byClients(ownApp("web")))
		Eventually(listed(ctx, p)).Should(counting(3))

		DeferCleanup(applyConfig, "rbac")
		suite.Must(c.Kubectl(ctx, "delete", "clusterrolebinding", "toporoute-clients"))
		Eventually(listed(ctx, p)).WithTimeout(time.Minute).Should(fallenBackFor(cause))
		Eventually(warningEvents(ctx, p)).Should(ContainElement(ContainSubstring(cause)))
		expectSafeRoutes(ctx, v1alpha1.ModeMirror)
		Expect(manager.Ready(ctx)).To(Succeed())

		By("starting, and mirroring, without it")
		withoutManager(ctx, func() {})
		create(ctx, build.Pod(ns, "cart-new").App("cart").On(b1.Name).Obj())
		Eventually(endpoints(ctx, "cart-topology")).Should(HaveLen(cartPods + 1))
		Expect(listed(ctx, p)()).To(fallenBackFor(cause))

		By("holding still while it may list but not watch")
		role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: "toporoute-clients"}}
		applyConfig(ctx, "rbac")
		Eventually(listed(ctx, p)).Should(counting(3))
		change(ctx, role, func() { role.Rules[0].Verbs = []string{"list"} })
		withoutManager(ctx, func() {})
		Eventually(listed(ctx, p)).Should(fallenBackFor(cause))
		recording := c.Record()
		Eventually(func() cluster.Requests {
			Expect(listed(ctx, p)()).To(fallenBackFor(cause))
			return suite.Must(recording.Requests()).By(cluster.ManagerUser).On("pods").Verb("watch")
		}).Should(HaveLen(2))
		Expect(logged(cause)).To(Equal(1))
		Expect(metric(ctx, "rest_client_requests_total", "method=GET", "code=403")()).To(BeZero(), "ToporouteReadsRefused would fire")

		applyConfig(ctx, "rbac")
		Eventually(listed(ctx, p)).Should(counting(3))
	})

	It("Namespaces: is not needed for callers in the Service's own", func(ctx context.Context) {
		startCallers(ctx, ns, "web", a1)
		withhold(ctx, "namespaces")
		withoutManager(ctx, func() {})
		p := governFrom(ctx, v1alpha1.ModeMirror, byClients(teamApp("web")))
		Eventually(listed(ctx, p)).Should(fallenBackFor("the operator may not list and watch Namespaces"))
		change(ctx, p, func() { p.Spec.Spillover.Demand = new(byClients(ownApp("web"))) })
		Eventually(listed(ctx, p)).Should(counting(1))
	})

	It("TrafficProfiles: says that the CRD is missing, and follows a profile once it is applied", func(ctx context.Context) {
		const crd = "crd/trafficprofiles.toporoute.io"
		install := func(ctx context.Context) {
			applyConfig(ctx, "crd")
			suite.Must(c.Kubectl(ctx, "wait", "--for=condition=Established", crd))
		}
		DeferCleanup(install)
		withoutManager(ctx, func() { suite.Must(c.Kubectl(ctx, "delete", crd)) })
		p := governFrom(ctx, v1alpha1.ModeMirror, v1alpha1.Demand{By: v1alpha1.DemandByMeasured})
		Eventually(listed(ctx, p)).Should(fallenBackFor("the TrafficProfile CRD is not installed"))
		expectSafeRoutes(ctx, v1alpha1.ModeMirror)

		install(ctx)
		Eventually(c.Create).WithArguments(ctx, profileOf("[{zone: a, weight: 1}]")).Should(Succeed())
		Eventually(listed(ctx, p)).Should(profiled())
		Eventually(trueOverload(ctx, v1alpha1.ModeMirror, a1)).Should(withinLimit())
	})
})
