package upgrade_test

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	. "github.com/onsi/gomega"
	dto "github.com/prometheus/client_model/go"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/suite"
)

// libraryMetric matches the libraries' metrics that the alerts read.
var libraryMetric = regexp.MustCompile(`^(leader_election_master_status|rest_client_requests_total|workqueue_longest_running_processor_seconds)$`)

// metricPins lists each metric with its type and labels. For our own it adds the labels' values, which all have a series
// from the start, and what the gauges say of the restored objects.
func metricPins(ctx context.Context, manager *cluster.Manager) []string {
	var lines []string
	for name, family := range suite.Must(manager.Metrics(ctx)) {
		own := strings.HasPrefix(name, "toporoute_")
		if !own && !libraryMetric.MatchString(name) {
			continue
		}
		for _, series := range family.GetMetric() {
			var labels, pairs []string
			for _, label := range series.GetLabel() {
				labels, pairs = append(labels, label.GetName()), append(pairs, label.GetName()+"="+label.GetValue())
			}
			lines = append(lines, line(name, strings.ToLower(family.GetType().String()), labels))
			switch {
			case own && family.GetType() == dto.MetricType_GAUGE && !strings.HasSuffix(name, "_seconds"):
				lines = append(lines, line(name, "series", pairs, fmt.Sprintf("%.4g", series.GetGauge().GetValue())))
			case own:
				lines = append(lines, line(name, "series", pairs))
			}
		}
	}
	return lines
}

// proposal makes a mirror, changes another, and names a Service that cannot be steered.
const proposal = `apiVersion: toporoute.io/v1alpha1
kind: TopologyRoutingPolicy
metadata: {name: mirror, namespace: shop}
spec: {serviceNames: [mirror, callers, missing], topologyKeys: [topology.kubernetes.io/zone, "*"], spillover: {}}
---
apiVersion: toporoute.io/v1alpha1
kind: TopologyRoutingPolicy
metadata: {name: local, namespace: shop}
spec: {serviceNames: [local], topologyKeys: [topology.kubernetes.io/zone, "*"]}
`

// jsonPins lists the path and type of every field that the plugin prints. Between them, these calls show each optional one.
func (r release) jsonPins(ctx context.Context, c *cluster.Cluster) []string {
	explained := []string{"mirror --node a2-0", "mirror-spillover", "mirror-host-only", "partial-port", "exempt"}
	if len(r.changes().lacks) == 0 {
		explained = append(explained, "domains -n "+fleet, "measured -n "+fleet, "pod-clients -n "+fleet)
	}
	var lines []string
	for output, calls := range map[string][]string{
		"doctor":         {""},
		"explain":        explained,
		"plan":           {"--sweep=20", "-A", "-f -"},
		"plan --objects": {""},
		"report":         {"-A"},
		"drain":          {build.Zone + "=a --dry-run"},
		"lint":           {"-f -"},
	} {
		for _, args := range calls {
			cmd := c.Command(ctx, suite.Must(cluster.PluginBinary(ctx)), strings.Fields(line(output, "-o json -n", namespace, args))...)
			cmd.Stdin = strings.NewReader(proposal)
			text, err := cluster.Output(cmd) // doctor prints its report and fails, as a mirror's name is taken.
			var report any
			Expect(json.Unmarshal([]byte(text), &report)).To(Succeed(), "%v", err)
			lines = append(lines, fieldPins(output+" ", report)...)
		}
	}
	return lines
}

// enumField matches the fields whose values a script would compare.
var enumField = regexp.MustCompile(`\.(check|confidence|status|fit|via|verb|reason|mode)$`)

func fieldPins(path string, value any) []string {
	var lines []string
	switch value := value.(type) {
	case map[string]any:
		for name, field := range value {
			lines = append(lines, fieldPins(path+"."+name, field)...)
		}
	case []any:
		for _, item := range value {
			lines = append(lines, fieldPins(path+"[]", item)...)
		}
	case string:
		if lines = append(lines, line(path, "string")); enumField.MatchString(path) {
			lines = append(lines, line(path, "value", value))
		}
	case float64:
		lines = append(lines, line(path, "number"))
	case bool:
		lines = append(lines, line(path, "boolean"))
	}
	return lines
}

// installationPins lists the Lease and the CA's Secret, which replicas of two versions share during a rolling update.
// The Secret is not recorded, because it holds a private key and expires.
func installationPins(ctx context.Context, c *cluster.Cluster) []string {
	var lines []string
	for _, lease := range suite.Must(c.Clientset.CoordinationV1().Leases(cluster.ManagerNamespace).List(ctx, metav1.ListOptions{})).Items {
		lines = append(lines, line("Lease", lease.Name))
	}
	for _, secret := range suite.Must(c.Clientset.CoreV1().Secrets(cluster.ManagerNamespace).List(ctx, metav1.ListOptions{})).Items {
		for key := range secret.Data {
			lines = append(lines, line("Secret", secret.Name, "key", key))
		}
	}
	return lines
}
