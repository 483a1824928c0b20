package plugin

import (
	"context"
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/doctor"
	"toporoute.io/toporoute/internal/plugin/drain"
	"toporoute.io/toporoute/internal/plugin/explain"
	"toporoute.io/toporoute/internal/plugin/plan"
	"toporoute.io/toporoute/internal/plugin/report"
	"toporoute.io/toporoute/internal/plugin/summary"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/suite"
)

// No manager runs here, so all that plan finds is still to be written.
var _ = Describe("With 50 nodes in 30 sites, and a /24 for Services", Ordered, func() {
	const site = "example.com/site"
	s := &shop{}
	perSite := "{apiVersion: toporoute.io/v1alpha1, kind: ClusterTopologyRoutingPolicy, metadata: {name: sites}, " +
		"spec: {namespaceSelector: {}, serviceSelector: {matchLabels: {sited: 'yes'}}, mode: PerDomain, topologyKeys: [" + site + "]}}\n"
	// perHost makes a Service whose endpoints are all on one node, so that each other node's domain lists them all.
	perHost := func(ctx context.Context, namespace, name string, endpoints, ports int) {
		GinkgoHelper()
		service := build.Service(namespace, name).NoSelector().
			Annotation(v1alpha1.AnnotationTopologyKeys, build.Host+",*").Annotation(v1alpha1.AnnotationMode, "PerDomain").Obj()
		service.Spec.Ports = nil
		objects := []client.Object{service}
		for half := range 2 {
			slice := build.Slice(namespace, fmt.Sprint(name, "-", half), name)
			for i := range endpoints / 2 {
				slice.Endpoints(build.Endpoint(fmt.Sprintf("10.%d.%d.%d", 1+half, i/250, 1+i%250)).NodeName("n0"))
			}
			stored := slice.Obj()
			stored.Ports = nil
			for i := range int32(ports) {
				port := corev1.ServicePort{Name: fmt.Sprint("p", i), Port: 1000 + i}
				if stored.Ports = append(stored.Ports, discoveryv1.EndpointPort{Name: &port.Name, Port: &port.Port}); half == 0 {
					service.Spec.Ports = append(service.Spec.Ports, port)
				}
			}
			objects = append(objects, stored)
		}
		s.temporarily(ctx, objects...)
	}
	dump := func(ctx context.Context, args ...string) string {
		return file("dump.yaml", s.kubectl(ctx, append([]string{"get", "-o", "yaml"}, args...)...))
	}

	BeforeAll(func(ctx context.Context) {
		s.Cluster = suite.StartCluster(ctx, cluster.Options{NoAudit: true, NoControllers: true, APIServerFlags: []string{"--service-cluster-ip-range=10.96.0.0/24"}})
		Expect(s.Install(ctx)).To(Succeed())
		suite.Must(s.Kubectl(ctx, "delete", "mutatingwebhookconfiguration,validatingwebhookconfiguration", "toporoute"))
		Expect(s.Create(ctx, build.Namespace("shop"), build.Namespace("team"), build.Namespace("big"))).To(Succeed())
		for i := range 50 {
			Expect(s.Create(ctx, build.Node(fmt.Sprint("n", i)).Zone("abc"[i%3:i%3+1]).Label(site, fmt.Sprint("s", i%30)).Obj())).To(Succeed())
		}
		for i := range 40 {
			Expect(s.Create(ctx, build.Service([]string{"shop", "team"}[i%2], fmt.Sprint("app", i)).NoSelector().Label("sited", "yes").Obj())).To(Succeed())
		}
		Expect(s.Create(ctx, build.Service("shop", "cart").NoSelector().Obj(), build.Slice("shop", "cart-1", "cart").
			Endpoints(build.Endpoint("10.9.0.1").NodeName("n0"), build.Endpoint("10.9.0.2").NodeName("n1")).Obj())).To(Succeed())
	})

	Context("plan", func() {
		var used int
		cart := policyText(v1alpha1.PolicyKind, "cart", "serviceNames: [cart], "+byZone)
		BeforeAll(func(ctx context.Context) {
			used = len(strings.Fields(s.kubectl(ctx, "get", "services", "-A", "-o", "name")))
		})

		It("warns of a policy that needs more cluster IPs than there is room for, live and from a dump", func(ctx context.Context) {
			for u, args := range map[user][]string{s.admin(): nil, offline(): {"-f", dump(ctx, "-A", "nodes,services,endpointslices,servicecidrs")}} {
				u, args = u.typing(perSite), append(args, "plan", "-f", "-")
				r := ask[plan.Report](ctx, u, args...)
				needs := plan.Needs{NewServices: 1200, NewClusterIPs: 1200}
				Expect(r.Addresses).To(Equal(&plan.Addresses{Needs: needs, Ranges: []plan.Range{
					{Family: corev1.IPv4Protocol, Needed: 1200, Used: used, Size: 254, Reserve: 25, Room: new(229 - used)},
				}}))
				Expect(r.Policies).To(ConsistOf(And(
					HaveField("Needs", needs), HaveField("Effective", metav1.ConditionUnknown), HaveField("Reason", v1alpha1.ReasonNoServiceAddress))))
				Expect(u.run(ctx, append(args, "--fail-on=warning")...)).To(And(
					HaveField("Status", 2), HaveField("Stdout", say("needs 1,200 new Services and 1,200 cluster IPs")), HaveField("Stderr", say("add a ServiceCIDR"))))
				Expect(u.run(ctx, append(args, "--objects", "-o", "json")...).Stderr).To(say("NoServiceAddress"))
			}
		})

		It("passes it with a further ServiceCIDR in the files", func(ctx context.Context) {
			more := "---\n{apiVersion: networking.k8s.io/v1, kind: ServiceCIDR, metadata: {name: more}, spec: {cidrs: [10.97.0.0/20]}}"
			Expect(s.admin().typing(perSite+more).ok(ctx, "plan", "-f", "-", "--fail-on=warning")).To(And(say("it holds 4,348"), say("would be Effective")))
		})

		It("counts every namespace's addresses for one namespace's policy", func(ctx context.Context) {
			Expect(ask[plan.Report](ctx, s.admin().typing(cart), "plan", "-f", "-", "--fail-on=warning").Addresses.Ranges).To(
				ConsistOf(And(HaveField("Used", used), HaveField("Unknown", ""))))
		})

		It("gives the count and passes the gate where the range or its use is not known", func(ctx context.Context) {
			blind := s.grant(ctx, "blind", may("list", "nodes", "services", "endpointslices", "topologyroutingpolicies"))
			s.kubectl(ctx, "create", "rolebinding", "member", "--clusterrole=cluster-admin", "--user=member")
			s.kubectl(ctx, "create", "clusterrolebinding", "member", "--clusterrole=toporoute-topology-reader", "--user=member")
			Eventually(s.Kubectl).WithArguments(ctx, "auth", "can-i", "list", "nodes", "--as=member").Should(say("yes"))
			for wanted, args := range map[string][]string{
				"room is not known, since you may not list ServiceCIDRs":                 {blind},
				"More may be in use, since you may not list Services in every namespace": {"--as=member"},
				"room is not known, since the input lacks the ServiceCIDRs":              {"-f", dump(ctx, "nodes,services,endpointslices")},
				"More may be in use, since the input may lack some Services":             {"-f", dump(ctx, "nodes,services,endpointslices,servicecidrs")},
			} {
				Expect(s.admin().typing(cart).ok(ctx, append(args, "plan", "-f", "-", "--fail-on=warning")...)).To(And(say("needs 1 new Service and 1 cluster IP"), say(wanted)))
			}
			Expect(s.admin().typing(perSite).ok(ctx, "plan", "-f", "-", "-n", "shop", "--as=member")).To(say("NoServiceAddress: the IPv4 range is short of at least 392"))
		})

		It("needs no cluster IP for a headless Service's domains", func(ctx context.Context) {
			s.temporarily(ctx, build.Service("big", "db").NoSelector().Headless().Label("sited", "yes").Obj())
			Expect(ask[plan.Report](ctx, s.admin().typing(perSite), "plan", "-f", "-", "-n", "big").Addresses).To(
				Equal(&plan.Addresses{Needs: plan.Needs{NewServices: 30}}))
		})
	})

	Context("the size limit", func() {
		tooLarge := func(text string) OmegaMatcher { return noting(v1alpha1.ReasonTooLarge, text) }
		BeforeAll(func(ctx context.Context) {
			s.kubectl(ctx, "annotate", "service", "cart", v1alpha1.AnnotationTopologyKeys+"="+build.Zone+",*")
		})

		It("has every command refuse a Service by name, and answer for the others", func(ctx context.Context) {
			perHost(ctx, "big", "wide", 1000, 100)
			Expect(ask[plan.Report](ctx, s.admin(), "plan", "-A").Services).To(ContainElements(
				And(HaveField("Name", "wide"), HaveField("Refused", true), HaveField("Notes", tooLarge("5005000"))),
				And(HaveField("Name", "cart"), HaveField("After", HaveLen(2)))))
			Expect(s.admin().ok(ctx, "plan", "-A")).To(And(say("past a size limit: big/wide"), say("66% refused")))
			Expect(s.admin().run(ctx, "plan", "-n", "big", "--fail-on=warning")).To(And(HaveField("Status", 2), HaveField("Stderr", say("big/wide: TooLarge"))))
			Expect(s.admin().run(ctx, "plan", "-A", "--objects")).To(And(
				HaveField("Stderr", say("TooLarge: big/wide")), HaveField("Stdout", And(say("cart-topology"), Not(say("wide-topology"))))))
			Expect(ask[explain.Report](ctx, s.admin(), "explain", "wide", "-n", "big").Notes).To(tooLarge("5005000"))
			Expect(ask[report.Report](ctx, s.admin(), "report", "-A")).To(And(HaveField("Notes", tooLarge("big/wide")), HaveField("Services", ContainElements(
				And(HaveField("Name", "wide"), HaveField("Steered", BeNil())), And(HaveField("Name", "cart"), HaveField("Steered", Not(BeNil())))))))
			Expect(ask[drain.Report](ctx, s.admin(), "drain", build.Zone+"=a", "--dry-run")).To(And(
				HaveField("Notes", tooLarge("big/wide")), HaveField("Services", ConsistOf(HaveField("Name", "cart")))))
			Expect(s.doctor(ctx)).To(ContainElements(
				finding(doctor.CheckServices, doctor.Broken, "big/wide: no further Service is made"), finding(doctor.CheckServices, doctor.Broken, "shop/cart has no mirror")))
		})

		It("lets one Service through just under it, and warns of more that pass it together", func(ctx context.Context) {
			perHost(ctx, "big", "first", 38, 100)
			perHost(ctx, "team", "elsewhere", 38, 100)
			perHost(ctx, "big", "second", 38, 100)
			r := ask[plan.Report](ctx, s.admin(), "plan", "-A")
			Expect(r.Addresses.NewServices).To(Equal(101))
			var refused []summary.Finding
			Expect(r.Findings).To(ContainElement(HaveField("Reason", v1alpha1.ReasonTooLarge), &refused))
			Expect(refused).To(ConsistOf(And(HaveField("Subject", "Service big/second"), HaveField("Message", ContainSubstring("together pass the limit")))))
			Expect(s.admin().ok(ctx, "plan", "-n", "big", "--objects")).To(And(say("first-topology-n49"), Not(say("second-topology"))))
			Expect(ask[report.Report](ctx, s.admin(), "report", "-A").Notes).To(tooLarge("limit: big/second."))
			Expect(ask[drain.Report](ctx, s.admin(), "drain", build.Zone+"=a", "--dry-run").Notes).To(tooLarge("limit: big/second."))
		})
	})
})

var _ = It("Endpoints are worked out from Pods only as far as is in proportion to them", Label("offline"), func(ctx context.Context) {
	var text strings.Builder
	text.WriteString("{apiVersion: v1, kind: Node, metadata: {name: a1}}\n")
	for i := range 100 {
		fmt.Fprintf(&text, "---\n{apiVersion: v1, kind: Pod, metadata: {name: p%d, labels: {a: b}}, spec: {nodeName: a1}, status: {podIP: 10.0.0.%[1]d}}\n", i+1)
	}
	for _, name := range []string{"first", "second"} {
		fmt.Fprintf(&text, "---\n{apiVersion: v1, kind: Service, metadata: {name: %s}, spec: {selector: {a: b}, ports: [%s]}}\n", name, strings.Repeat("{port: 80}, ", 1500))
	}
	u := offline().typing(text.String())
	Expect(ask[explain.Report](ctx, u, "explain", "first", "-f", "-").Families).To(ConsistOf(HaveField("Endpoints", HaveLen(100))))
	Expect(ask[explain.Report](ctx, u, "explain", "second", "-f", "-").EndpointsUnread).To(ContainSubstring("too many endpoints"))
})
