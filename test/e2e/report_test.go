package e2e

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"toporoute.io/toporoute/internal/plugin/report"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/network"
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

const (
	// countedConnections leaves a share within 0.7 points, as a standard deviation.
	countedConnections = 6000
	// agreement is how far apart a predicted and a counted share may be.
	agreement = 0.03
	// bytesEach is what a connection is taken to carry.
	bytesEach = 10
)

// reportSpec has a Service that needs the limit, and one for which Kubernetes' own setting would do.
func reportSpec(ctx context.Context) {
	prometheus := suite.StartPrometheus(ctx)
	cart := startPods(ctx, "a1", "a2", "b1", "b2", "c1", "d1")
	search := suite.Must(scenario.NewWorkload(ctx, env.Cluster, cart.Namespace, "search"))
	Expect(search.StartOn(ctx, "a3", "b1", "c1")).To(Succeed())
	demands := map[*scenario.App]scenario.Demand{
		expose(ctx, cart, cart.NewService(appName)):      mostlyFromA,
		expose(ctx, search, search.NewService("search")): {"a1": 1, "b2": 1, "d1": 1},
	}
	plugin := func(args ...string) string {
		GinkgoHelper()
		return suite.Must(cluster.Output(env.Command(ctx, suite.Must(cluster.PluginBinary(ctx)), append(args, "-n", cart.Namespace)...)))
	}

	zones := map[string]string{}
	for _, node := range suite.Must(env.StoredNodes(ctx)) {
		zones[node.Name] = node.Labels[build.Zone]
	}

	// count sends connections, and adds up their bytes. They are taken to be a millisecond's,
	// so that the volume does not depend on this machine's speed. It returns the flags that read them.
	count := func(metric string) (flags []string, crossed map[string]float64) {
		crossed, series := map[string]float64{}, 0
		for app, demand := range demands {
			flows := suite.Must(demand.Send(ctx, env, network.ClusterIP(app.Service), countedConnections))
			crossed[app.Name] = 1 - flows.InZonePercent(suite.Must(env.StoredNodes(ctx)), app.Pods)/100
			for _, pod := range app.Pods {
				for node := range demand {
					series++
					prometheus.Exporter.Set(cluster.Series(metric, "namespace="+app.Namespace, "service="+app.Name, "node="+node, "zone="+zones[node], "to_node="+pod.Spec.NodeName),
						flows[scenario.Flow{Node: node, Pod: pod.Status.PodIP}]*bytesEach)
				}
			}
		}
		Eventually(prometheus.Query).WithArguments(ctx, metric).Should(HaveLen(series))
		return []string{"--max-overload=20", "--prometheus-url=" + prometheus.URL, "--prometheus-unit=Bytes", "--prometheus-query=1000 * " + metric}, crossed
	}
	awaitRoutes := func() {
		for app := range demands {
			Expect(scenario.Await(ctx, app.CheckListed)).To(Succeed())
			expectRoutes(ctx, network.ClusterIP(app.Service), hintedRoutes(ctx, app, build.PortName))
		}
	}

	awaitRoutes()
	flags, _ := count("before_bytes")
	baseline := filepath.Join(GinkgoT().TempDir(), "before.json")
	text := []byte(plugin(append([]string{"report", "-o", "json"}, flags...)...))
	var before report.Report
	Expect(errors.Join(os.WriteFile(baseline, text, 0o600), json.Unmarshal(text, &before))).To(Succeed())

	By("applying its policies")
	policies := plugin(append([]string{"report", "--policies"}, flags...)...)
	suite.Must(env.KubectlWithInput(ctx, policies, "apply", "-f", "-"))
	DeferCleanup(func(ctx context.Context) { suite.Must(env.KubectlWithInput(ctx, policies, "delete", "-f", "-")) })
	awaitPlan := func(basis string) {
		Eventually(plugin).WithArguments("plan").Should(And(MatchRegexp(`(?s)(Demand is `+basis+`.*){2}`), HavePrefix("0 objects would change")))
		awaitRoutes()
	}
	awaitPlan("unknown")
	for app, demand := range demands {
		crossing := 1 - demand.Spread(hintedRoutes(ctx, app, build.PortName), 1).InZonePercent(suite.Must(env.StoredNodes(ctx)), app.Pods)/100
		Expect(before.Services).To(ContainElement(And(HaveField("Name", app.Name), HaveField("AtFirst.CrossZone", BeNumerically("~", crossing, agreement)))))
	}

	By("letting the operator measure the callers by zone, as the report expects")
	replaceManager(ctx, "--measure-interval="+measureInterval.String(), "--prometheus-url="+prometheus.URL, "--prometheus-query=sum by (namespace, service, zone) (before_bytes)")
	DeferCleanup(func(ctx context.Context) { replaceManager(ctx) })
	suite.Must(env.Kubectl(ctx, "wait", "-n", cart.Namespace, "trp", "--all", "--for=condition=Effective", "--timeout="+time.Minute.String()))
	awaitPlan("measured")

	flags, crossed := count("after_bytes")
	var after report.Report
	Expect(json.Unmarshal([]byte(plugin(append([]string{"report", "-o", "json", "--baseline", baseline}, flags...)...)), &after)).To(Succeed())
	Expect(after.Baseline.Services).To(HaveLen(2))
	for _, s := range after.Baseline.Services {
		AddReportEntry(fmt.Sprintf("%s: %.1f%% crossed, %.1f%% was predicted, and %.1f%% counted; saving %.0f predicted and %.0f achieved",
			s.Name, 100*s.Before.CrossZone, 100*s.Predicted.CrossZone, 100*s.Now.CrossZone, *s.PredictedSaving, *s.AchievedSaving))
		Expect(s).To(And(HaveField("Applied", true), HaveField("Before.Basis", report.Counted), HaveField("Predicted.Basis", report.Computed), HaveField("Now.Basis", report.Counted)))
		Expect(s.Before.CrossZone - s.Predicted.CrossZone).To(BeNumerically(">", 0.2))
		Expect([]float64{s.Now.CrossZone, crossed[s.Name]}).To(HaveEach(BeNumerically("~", s.Predicted.CrossZone, agreement)))
	}
	Expect(*after.Baseline.AchievedSaving).To(BeNumerically("~", *after.Baseline.PredictedSaving, 0.1**after.Baseline.PredictedSaving))
}
