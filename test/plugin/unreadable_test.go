package plugin

import (
	"context"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/doctor"
	"toporoute.io/toporoute/internal/plugin/drain"
	"toporoute.io/toporoute/internal/plugin/explain"
	"toporoute.io/toporoute/internal/plugin/plan"
	"toporoute.io/toporoute/internal/plugin/report"
	"toporoute.io/toporoute/internal/plugin/summary"
	"toporoute.io/toporoute/internal/plugin/view"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

// The manager is dead while objects are spoilt, so the stored hints are those of their last good specs, as under one that holds them.
var _ = Describe("With stored objects that cannot be decoded", Ordered, func() {
	const (
		zoneC       = build.Zone + "=c"
		badLimit    = "TopologyRoutingPolicy shop/cart is invalid: spec.spillover cannot be read"
		badWeight   = "TrafficProfile shop/tax is invalid: spec.callers cannot be read"
		badPriority = "ClusterTopologyRoutingPolicy fleet is invalid: spec.priority cannot be read"
		badEnd      = "TrafficDrain zone-c is invalid: spec.until cannot be read"
	)
	s := &shop{}
	apply := func(ctx context.Context, text string) {
		GinkgoHelper()
		suite.Must(s.KubectlWithInput(ctx, text, "apply", "-f", "-"))
	}
	patch := func(ctx context.Context, object, body string, more ...string) {
		GinkgoHelper()
		s.kubectl(ctx, append([]string{"patch", object, "--type=merge", "-p", body}, more...)...)
	}
	everything := func(ctx context.Context) string {
		return s.kubectl(ctx, "get", "-A", "-o", "yaml", "nodes,services,endpointslices,namespaces,trp,ctrp,trafficprofiles,trafficdrains")
	}
	ours := func(ctx context.Context) []string {
		return strings.Fields(s.kubectl(ctx, "get", "-A", "trp,ctrp,trafficprofiles", "-o", "jsonpath={.items[*].metadata.name}"))
	}
	// bothWays checks a command against the cluster, and against a dump of it.
	bothWays := func(ctx context.Context, check func(u user, args ...string)) {
		GinkgoHelper()
		check(s.admin())
		check(offline().typing(everything(ctx)), "-f", "-")
	}
	settle := func(ctx context.Context) {
		GinkgoHelper()
		Eventually(func() int { return ask[plan.Report](ctx, s.admin(), "plan", "-A").Touched.Services }).Should(BeZero())
	}
	// findings also checks that the hints are not faulted.
	findings := func(ctx context.Context) []summary.Finding {
		GinkgoHelper()
		all := s.doctor(ctx)
		Expect(all).To(ContainElement(finding(doctor.CheckServices, doctor.OK, "no stale mirror or hint")))
		return all
	}

	BeforeAll(func(ctx context.Context) {
		s.Cluster = suite.StartCluster(ctx, cluster.Options{NoAudit: true})
		for _, name := range []string{"a1", "a2", "b1", "b2", "c1", "c2"} {
			Expect(s.Create(ctx, build.Node(name).Zone(name[:1]).Obj())).To(Succeed())
		}
		for i, name := range []string{"cart", "tax", "search"} {
			deploy(ctx, s.Cluster, name, 10+i, "a1", "b1", "b2", "b1", "c1", "c2", "c1")
		}
		suite.Must(scenario.Deploy(ctx, s.Cluster, scenario.Spec{Namespace: "team", Name: "api", Nodes: []string{"a1", "b1"}}))
		Expect(s.Install(ctx)).To(Succeed())
		apply(ctx, strings.Join(slices.DeleteFunc(strings.Split(read("../upgrade/testdata/b7afe6c/install.yaml"), "\n---\n"), func(document string) bool {
			return !strings.Contains(document, "\nkind: CustomResourceDefinition\n")
		}), "\n---\n"))
		s.manager = suite.StartManager(ctx, s.Cluster, cluster.ManagerOptions{})
		apply(ctx, limited("cart", "{by: Nodes}")+"---\n"+limited("tax", byMeasured)+"---\n"+asYAML(profile("tax", 1, 1, 8)))
		Expect(s.Create(ctx, build.Policy("shop", "search").Services("search").Keys(build.Zone, build.Any).Obj(),
			build.Policy("", "fleet").Keys(build.Zone, build.Any).Mode(v1alpha1.ModeMirror).ForNamespaces(build.Selector("kubernetes.io/metadata.name", "team")))).To(Succeed())
		settle(ctx)
		s.manager.Kill()
		patch(ctx, "trp/cart", `{"spec":{"spillover":{"maxOverloadPercent":55.00000000000001}}}`)
		patch(ctx, "trafficprofile/tax", `{"spec":{"callers":[{"zone":"a","weight":110.00000000000001}]}}`)
		patch(ctx, "ctrp/fleet", `{"spec":{"priority":9999999999}}`)
	})

	It("explain names the one that bears on a Service, and no other, and takes the stored hints as right", func(ctx context.Context) {
		bothWays(ctx, func(u user, args ...string) {
			of := func(namespace, name string) explain.Report {
				return ask[explain.Report](ctx, u, append([]string{"explain", name, "-n", namespace}, args...)...)
			}
			for text, r := range map[string]explain.Report{badLimit: of("shop", "cart"), badWeight: of("shop", "tax"), badPriority: of("team", "api")} {
				Expect(r.Notes).To(And(noting(v1alpha1.ReasonInvalidSpec, text), Not(noting(v1alpha1.ReasonPending, "")), Not(noting(v1alpha1.ReasonOverloadLimitUnmet, ""))))
				Expect(r.Limit()).To(BeNil())
			}
			Expect(of("shop", "search").Notes).NotTo(noting(v1alpha1.ReasonInvalidSpec, ""))
		})
	})

	It("plan and report name them all, and plan no write", func(ctx context.Context) {
		all := And(noting(v1alpha1.ReasonInvalidSpec, badLimit), noting(v1alpha1.ReasonInvalidSpec, badWeight), noting(v1alpha1.ReasonInvalidSpec, badPriority))
		bothWays(ctx, func(u user, args ...string) {
			Expect(ask[plan.Report](ctx, u, append(args, "plan", "-A")...)).To(And(HaveField("Notes", all), HaveField("Touched.Services", 0)))
			Expect(ask[report.Report](ctx, u, append(args, "report", "-A")...).Notes).To(all)
			Expect(u.run(ctx, append(args, "plan", "--objects", "-n", "shop")...)).To(And(HaveField("Status", 0), HaveField("Stderr", say(badLimit))))
		})
		Expect(ask[drain.Report](ctx, s.admin(), "drain", zoneC, "--dry-run").Notes).To(
			And(noting(v1alpha1.ReasonInvalidSpec, badLimit), noting(view.ReasonDemandUnread, "shop/tax"), Not(noting(v1alpha1.ReasonInvalidSpec, badPriority))))
	})

	It("a support bundle gives the same answer", func(ctx context.Context) {
		d := dumpCopy(GinkgoT().TempDir())
		for name, resource := range map[string]string{
			"nodes": "nodes", "services/shop": "services", "endpointslices/shop": "endpointslices", "custom-resources/topologyroutingpolicies.toporoute.io/shop": "trp",
		} {
			d.write("cluster-resources/"+name+".json", s.kubectl(ctx, "get", resource, "-o", "json"))
		}
		Expect(ask[explain.Report](ctx, offline(), "explain", "cart", "-f", string(d)).Notes).To(
			And(noting(v1alpha1.ReasonInvalidSpec, badLimit), Not(noting(view.ReasonDumpIncomplete, ""))))
	})

	It("they fail no one else's gate", func(ctx context.Context) {
		s.admin().typing(s.kubectl(ctx, "get", "trp/search", "-o", "yaml")).ok(ctx, "plan", "-f", "-", "--fail-on=warning,regression")
	})

	It("doctor names each with its fix", func(ctx context.Context) {
		Expect(findings(ctx)).To(ContainElements(
			And(finding(doctor.CheckObjects, doctor.Warning, badLimit), HaveField("Fix", HaveSuffix("kubectl edit topologyroutingpolicy cart -n shop"))),
			finding(doctor.CheckObjects, doctor.Warning, badWeight), finding(doctor.CheckObjects, doctor.Warning, badPriority),
		))
	})

	It("plan and lint refuse such a value in a manifest, even in an edited copy of a stored object", func(ctx context.Context) {
		fresh := strings.Replace(limited("cart", "{}"), "30", "55.00000000000001", 1)
		Expect(s.admin().typing(fresh).fails(ctx, "plan", "-f", "-")).To(say("maxOverloadPercent"))
		Expect(offline().typing(fresh).fails(ctx, "plan", "-f", file("dump.yaml", everything(ctx)), "-f", "-")).To(say("maxOverloadPercent"))
		stored := s.kubectl(ctx, "get", "trp/cart", "-o", "yaml")
		for _, text := range []string{fresh, stored} {
			Expect(offline().typing(text).run(ctx, "lint", "-f", "-")).To(And(HaveField("Status", 2), HaveField("Stdout", say("maxOverloadPercent"))))
		}
		Expect(s.admin().typing(stored).ok(ctx, "plan", "-f", "-")).To(say(badLimit))
		edited := strings.Replace(s.kubectl(ctx, "get", "trp/search", "-o", "yaml"), "\nspec:\n", "\nspec:\n  priority: 9999999999\n", 1)
		Expect(s.admin().typing(edited).fails(ctx, "plan", "-f", "-")).To(say("shop/search: spec.priority cannot be read"))
	})

	It("plan takes a corrected manifest in its place, even one that equals what could be read", func(ctx context.Context) {
		corrected := file("corrected.yaml", strings.Replace(limited("cart", "{by: Nodes}"), "30", "0", 1)+"---\n"+asYAML(profile("tax", 0)))
		bothWays(ctx, func(u user, args ...string) {
			r := ask[plan.Report](ctx, u, append(args, "plan", "-f", corrected)...)
			Expect(r.Services).To(ContainElements(
				And(HaveField("Name", "cart"), HaveField("MaxOverloadPercent", HaveValue(BeZero()))),
				And(HaveField("Name", "tax"), HaveField("Notes", noting(v1alpha1.ReasonDemandFallback, "no caller with a weight above zero"))),
			))
			Expect(r.Notes).NotTo(noting(v1alpha1.ReasonInvalidSpec, "shop/"))
		})
	})

	It("a status that cannot be decoded is named, fails no gate, and goes with doctor's fix", func(ctx context.Context) {
		Expect(s.Create(ctx, profile("spare", 1))).To(Succeed())
		patch(ctx, "trafficprofile/spare", `{"status":{"overloadPercent":5.000000000000001}}`)
		patch(ctx, "trp/search", `{"status":{"governedServices":9999999999}}`, "--subresource=status")
		bothWays(ctx, func(u user, args ...string) {
			Expect(u.ok(ctx, append(args, "explain", "search", "-n", "shop")...)).To(say("shop/search: status.governedServices cannot be read"))
		})
		s.admin().typing(s.kubectl(ctx, "get", "trp/search", "-o", "yaml")).ok(ctx, "plan", "-f", "-", "--fail-on=warning")
		var named []summary.Finding
		Expect(s.doctor(ctx)).To(ContainElement(finding(doctor.CheckObjects, doctor.Warning, "status."), &named))
		Expect(named).To(HaveLen(2))
		for _, f := range named {
			suite.Must(cluster.Output(s.Command(ctx, "sh", "-c", strings.TrimPrefix(f.Fix, "Clear the status: "))))
		}
		Expect(s.doctor(ctx)).NotTo(ContainElement(finding(doctor.CheckObjects, doctor.Warning, "status.")))
	})

	It("an unreadable drain is named and faults no hint, drain mends it, and undrain removes it", func(ctx context.Context) {
		spoil := func() { patch(ctx, "trafficdrain/zone-c", `{"spec":{"until":"2099-06-01T10:00:00z"}}`) }
		Expect(s.Create(ctx, build.Drain("zone-c", build.Zone, "c"))).To(Succeed())
		patch(ctx, "trafficdrain/zone-c", `{"status":{"nodes":2}}`, "--subresource=status") // So it is in force here, and not in the stored hints.
		spoil()
		bothWays(ctx, func(u user, args ...string) {
			Expect(ask[explain.Report](ctx, u, append(args, "explain", "search", "-n", "shop")...).Notes).To(
				And(noting(v1alpha1.ReasonInvalidSpec, badEnd), Not(noting(v1alpha1.ReasonPending, ""))))
		})
		Expect(findings(ctx)).To(ContainElement(finding(doctor.CheckObjects, doctor.Warning, badEnd)))
		Expect(s.admin().ok(ctx, "drain", build.Zone+"=b", "--dry-run")).To(And(say(badEnd), say("shop/search Mirror 7 → 1")))

		Expect(s.admin().ok(ctx, "drain", zoneC, "--for", "1h")).NotTo(say(badEnd))
		mended := build.Drain("zone-c", build.Zone, "c")
		Expect(s.Refresh(ctx, mended)).To(Succeed())
		Expect(mended).To(And(HaveField("Unreadable", BeZero()), HaveField("Spec.Until", Not(BeNil()))))
		spoil()
		Expect(s.admin().ok(ctx, "undrain", zoneC)).To(say("Deleted TrafficDrain zone-c"))
		Expect(s.kubectl(ctx, "get", "trafficdrains", "-o", "name")).To(BeEmpty())
	})

	It("release frees a Service that an invalid policy holds while the operator runs, unless something else asks for it", func(ctx context.Context) {
		suite.StartManager(ctx, s.Cluster, cluster.ManagerOptions{})
		s.kubectl(ctx, "annotate", "service", "api", "-n", "team", v1alpha1.AnnotationTopologyKeys+"=*")
		Expect(s.admin().fails(ctx, "release", "api", "-n", "team", "--yes")).To(And(say("the operator is running"), say("by its annotation")))
		Expect(s.admin().ok(ctx, "release", "cart", "-n", "shop", "--yes")).To(And(say("delete Service cart-topology"), Not(say("still governed"))))
		// The operator has seen the release once it has followed a later change.
		s.kubectl(ctx, "annotate", "service", "search", v1alpha1.AnnotationMode+"=None")
		Eventually(s.kubectl).WithArguments(ctx, "get", "services,endpointslices", "-o", "name").ShouldNot(MatchRegexp("(cart|search)-topology"))
		Expect(s.kubectl(ctx, "get", "service", "cart", "-o", "yaml")).NotTo(say("toporoute.io/"))
		Expect(s.admin().ok(ctx, "explain", "cart", "-n", "shop")).To(And(say("Policy none"), say(badLimit)))
	})

	It("release --all deletes the unreadable policies and profiles in its scope once confirmed, but not to uninstall", func(ctx context.Context) {
		before := ours(ctx)
		Expect(s.admin().typing("n\n").run(ctx, "release", "--all", "-n", "shop")).To(And(
			HaveField("Stdout", And(say("delete TopologyRoutingPolicy shop/cart"), say("delete TrafficProfile shop/tax"), Not(say("fleet")))),
			HaveField("Stderr", say("delete 2 unreadable objects")),
		))
		s.admin().ok(ctx, "release", "--all", "-A", "--stop-operator", "--yes")
		Expect(ours(ctx)).To(Equal(before))
		s.admin().ok(ctx, "release", "--all", "-n", "shop", "--yes")
		Expect(ours(ctx)).To(ConsistOf("fleet", "search", "tax", "spare"))
		s.admin().ok(ctx, "release", "--all", "-A", "--yes")
		Expect(ours(ctx)).To(ConsistOf("search", "tax", "spare"))
	})

	It("release --all keeps one that is corrected while the user thinks", func(ctx context.Context) {
		patch(ctx, "trp/search", `{"spec":{"priority":9999999999}}`)
		cmd := s.admin().command(ctx, "release", "--all", "-n", "shop")
		cmd.Stdin = nil
		keyboard, prompt := suite.Must(cmd.StdinPipe()), suite.Must(cmd.StderrPipe())
		Expect(cmd.Start()).To(Succeed())
		suite.Must(prompt.Read(make([]byte, 1)))
		patch(ctx, "trp/search", `{"spec":{"priority":9}}`)
		suite.Must(keyboard.Write([]byte("y\n")))
		Expect(cmd.Wait()).To(Succeed())
		Expect(ours(ctx)).To(ContainElement("search"))
	})
})

var _ = It("A stored policy that is too large to validate fails no plan from a dump", Label("offline"), func(ctx context.Context) {
	requirement := "{key: k, operator: In, values: [" + strings.Repeat("v, ", 63) + "v]}, "
	client := "{podSelector: {matchExpressions: [" + strings.Repeat(requirement, 16) + "]}}, "
	text := limited("cart", "{by: Clients, clients: ["+strings.Repeat(client, 8)+"]}")
	Expect(offline().typing(text).fails(ctx, "plan", "-f", "cluster.yaml", "-f", "-")).To(say("more than the limit"))
	stored := offline().typing(strings.Replace(text, "namespace: shop", "namespace: shop, uid: u", 1))
	Expect(ask[plan.Report](ctx, stored, "plan", "-f", "cluster.yaml", "-f", "-").Policies).To(ConsistOf(HaveField("GovernedServices", int32(1))))
})
