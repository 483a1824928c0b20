package integration_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/suite"
)

func tryPolicy(ctx context.Context, spec string) (*unstructured.Unstructured, error) {
	GinkgoHelper()
	object := &unstructured.Unstructured{}
	text := "{apiVersion: toporoute.io/v1alpha1, kind: TopologyRoutingPolicy, metadata: {name: p, namespace: " + ns + "}, spec: {" + spec + "}}"
	Expect(yaml.Unmarshal([]byte(text), object)).To(Succeed())
	return object, c.Client.Create(ctx, object, client.DryRunAll, client.FieldValidation("Strict"))
}

func numbered(format string, count int) string {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(items, ",")
}

// No webhook sees a policy, so every verdict here is the API server's own.
var _ = Describe("The CRD", Label("admission"), func() {
	const (
		named = "serviceNames: [cart], "
		keys  = `topologyKeys: [zone, "*"], `
		valid = named + keys
	)
	clients := func(list string) string { return valid + "spillover: {demand: {by: Clients, clients: [" + list + "]}}" }

	DescribeTable("refuses a policy, saying what to write",
		func(ctx context.Context, spec, message string) {
			_, err := tryPolicy(ctx, spec)
			Expect(err).To(MatchError(ContainSubstring(message)))
		},
		Entry("that chooses no Service", keys, "set serviceNames, serviceSelector or both"),
		Entry("with an empty serviceNames", keys+"serviceNames: []", "name at least one Service"),
		Entry("with a qualified Service name", keys+"serviceNames: [shop/cart]", "write the bare name of a Service"),
		Entry("that names a Service twice", keys+"serviceNames: [cart, cart]", "Duplicate value"),
		Entry("that names too many", keys+"serviceNames: ["+numbered("s%d", 257)+"]", "at most 256"),
		Entry("with no keys", named, "spec.topologyKeys: Required value"),
		Entry("with an empty list", named+"topologyKeys: []", "write at least one key"),
		Entry("with 17 keys", named+"topologyKeys: ["+numbered("k%d", 16)+`, "*"]`, "at most 16"),
		Entry("with no *", named+"topologyKeys: [example.com/site]", `hints cannot refuse traffic, so end the list with "*"`),
		Entry("with the hostname, another key and no *", named+"topologyKeys: [kubernetes.io/hostname, zone]", "hints cannot refuse traffic"),
		Entry("with * before the end", named+`topologyKeys: ["*", zone]`, `move "*" to the end`),
		Entry("with a key twice", named+`topologyKeys: [zone, zone, "*"]`, "write each key only once"),
		Entry("with two keys in one", named+`topologyKeys: ["rack,zone", "*"]`, "write one node label key"),
		Entry("with host-only InPlace", named+"topologyKeys: [kubernetes.io/hostname], mode: InPlace", "write mode: Mirror"),
		Entry("with host-only Native", named+"topologyKeys: [kubernetes.io/hostname], mode: Native", "write mode: Mirror"),
		Entry("with no *, naming the remedy", named+"topologyKeys: [site], mode: InPlace", "or write mode: PerDomain"),
		Entry("with PerDomain and no plain label", named+`topologyKeys: [zone=a, "*"], mode: PerDomain`, "the list needs one"),
		Entry("with PerDomain and spillover", valid+"mode: PerDomain, spillover: {}", "nothing can spill"),
		Entry("with domainKey in another mode", valid+"domainKey: zone", "applies only in PerDomain mode"),
		Entry("with domainKey outside the list", valid+"mode: PerDomain, domainKey: rack", "write one of topologyKeys"),
		Entry("with a named domainKey", named+"topologyKeys: [site, zone=a], mode: PerDomain, domainKey: zone=a", "write a label key"),
		Entry("with a named key that has no value", named+`topologyKeys: [zone=, "*"]`, "or label=value"),
		Entry("with mode None", valid+"mode: None", `supported values: "Mirror", "InPlace", "Native"`),
		Entry("with an unknown trafficDistribution", valid+"trafficDistribution: PreferFar", `supported values: "Nearest", "Unchanged"`),
		Entry("with an unknown onRelease", valid+"onRelease: Keep", `supported values: "Delete", "Retain"`),
		Entry("with a misspelt field", valid+"spilover: {}", `unknown field "spec.spilover"`),
		Entry("with a bad label key", keys+`serviceSelector: {matchLabels: {"a b": c}}`, "write label keys"),
		Entry("with a bad label value", keys+`serviceSelector: {matchLabels: {a: "b c"}}`, "write a label value"),
		Entry("with a bad expression key", keys+`serviceSelector: {matchExpressions: [{key: "-", operator: Exists}]}`, "write a label key"),
		Entry("with In and no values", keys+"serviceSelector: {matchExpressions: [{key: a, operator: In}]}", "give values with In and NotIn"),
		Entry("with Exists and values", keys+"serviceSelector: {matchExpressions: [{key: a, operator: Exists, values: [b]}]}", "none with Exists"),
		Entry("with an unknown operator", keys+"serviceSelector: {matchExpressions: [{key: a, operator: Is}]}", `supported values: "In"`),
		Entry("with spillover in Native mode", valid+"mode: Native, spillover: {}", "cannot spill"),
		Entry("with spillover and no *", named+"topologyKeys: [kubernetes.io/hostname], spillover: {}", "nowhere to spill"),
		Entry("with upTo outside the list", valid+"spillover: {upTo: rack}", "write one of topologyKeys"),
		Entry("with a negative limit", valid+"spillover: {maxOverloadPercent: -1}", "greater than or equal to 0"),
		Entry("with a limit over 1000", valid+"spillover: {maxOverloadPercent: 1001}", "less than or equal to 1000"),
		Entry("with minEndpoints 0", valid+"spillover: {minEndpoints: 0}", "greater than or equal to 1"),
		Entry("with an unknown demand", valid+"spillover: {demand: {by: Memory}}", `supported values: "Nodes", "CPU", "Clients"`),
		Entry("with Clients and no clientServices", valid+"spillover: {demand: {by: Clients}}", "needs clientServices"),
		Entry("with clientServices and no Clients", valid+"spillover: {demand: {clientServices: [web]}}", "read only with by: Clients"),
		Entry("with Clients and an empty clients", clients(""), "needs clientServices or clients"),
		Entry("with clients and no Clients", valid+"spillover: {demand: {by: Measured, clients: [{podSelector: {}}]}}", "clients is read only with by: Clients"),
		Entry("with 9 clients", clients(numbered("{podSelector: {matchLabels: {app: a%d}}}", 9)), "at most 8"),
		Entry("with a client that has no podSelector", clients("{namespaceSelector: {}}"), "podSelector: Required value"),
		Entry("with a weight of 0", clients("{podSelector: {}, weight: 0}"), "greater than or equal to 1"),
		Entry("with a weight over a million", clients("{podSelector: {}, weight: 1000001}"), "less than or equal to 1000000"),
		Entry("with a bad podSelector", clients(`{podSelector: {matchLabels: {"a b": c}}}`), "write label keys"),
		Entry("with a bad namespaceSelector", clients("{podSelector: {}, namespaceSelector: {matchExpressions: [{key: a, operator: In}]}}"), "give values"),
		Entry("with a bad nodeSelector", valid+"spillover: {demand: {nodeSelector: {matchExpressions: [{key: a, operator: NotIn}]}}}", "give values"),
	)

	DescribeTable("accepts a policy",
		func(ctx context.Context, spec string) {
			Expect(tryPolicy(ctx, spec)).To(HaveField("Object", HaveKey("spec")))
		},
		Entry("that selects everything", keys+"serviceSelector: {}"),
		Entry("with only *", named+`topologyKeys: ["*"]`),
		Entry("with 16 keys", named+"topologyKeys: ["+numbered("example.com/k%d", 15)+`, "*"]`),
		Entry("that is host-only", named+"topologyKeys: [kubernetes.io/hostname]"),
		Entry("with 8 clients of the highest weight", clients(numbered("{podSelector: {matchLabels: {app: a%d}}, namespaceSelector: {}, weight: 1000000}", 8))),
		Entry("that is strict", named+"topologyKeys: [rack, site], mode: PerDomain, domainKey: site"),
		Entry("with named keys that spill", named+`topologyKeys: [zone=a, zone=b, "*"], spillover: {upTo: zone=b}`),
		Entry("that is measured", valid+"spillover: {demand: {by: Measured}}"),
		Entry("with every field", valid+`serviceSelector: {matchLabels: {a: ""}, matchExpressions: [{key: b, operator: In, values: [c]}]},
			mode: InPlace, trafficDistribution: Unchanged, onRelease: Retain,
			spillover: {maxOverloadPercent: 0, minEndpoints: 2, upTo: "*", demand: {by: Clients, clientServices: [web], nodeSelector: {}}}`),
	)

	It("fills in the defaults", func(ctx context.Context) {
		object, err := tryPolicy(ctx, valid+"spillover: {demand: {}}")
		Expect(err).NotTo(HaveOccurred())
		Expect(yaml.Marshal(object.Object["spec"])).To(MatchYAML("{" + valid + `mode: Mirror, trafficDistribution: Nearest, onRelease: Delete,
			spillover: {maxOverloadPercent: 50, minEndpoints: 1, demand: {by: Measured}}}`))
	})

	It("gives a client the weight 1", func(ctx context.Context) {
		Expect(yaml.Marshal(suite.Must(tryPolicy(ctx, clients("{podSelector: {}}"))).Object["spec"])).To(ContainSubstring("weight: 1\n"))
	})

	It("validates keys as the annotation does", func(ctx context.Context) {
		long := strings.Repeat
		for _, key := range []string{
			"a", "A_b.c-9", "", "-a", "a-", "a/", "/a", "a/b/c", "A.com/b", "a..b/c", "a.b/C", "**", "é", "a\n",
			long("a", 63), long("a", 64), long("a", 253) + "/" + long("b", 63), long("a", 254) + "/b",
		} {
			err := c.Client.Create(ctx, nearby().Keys(key, build.Any).Obj(), client.DryRunAll)
			Expect(err == nil).To(Equal(policy.Keys{key, build.Any}.Validate() == nil), "%q: %v", key, err)
		}
	})

	It("serves kubectl's explain, get and wait", func(ctx context.Context) {
		cart(ctx, on(a1, 1))
		create(ctx, nearby().Obj())
		Expect(c.Kubectl(ctx, "-n", ns, "wait", "--for=condition="+v1alpha1.ConditionReady, "trp/nearby")).To(ContainSubstring("condition met"))
		Expect(c.Kubectl(ctx, "-n", ns, "get", "trp")).To(MatchRegexp(
			`KEYS +MODE +SERVICES +READY +EFFECTIVE +EXACT +AGE\nnearby +\["topology.kubernetes.io/zone","\*"\] +Mirror +1 +True +True +True`))
		Eventually(func() (string, error) { return c.Kubectl(ctx, "explain", "trp.spec") }).Should(ContainSubstring("lists node label keys, nearest first"))
	})
})

// tryProfile has the API server judge a profile, and fails if it accepts one that a Go client cannot read.
// One such profile would fail every list of them all.
func tryProfile(ctx context.Context, fields string) error {
	GinkgoHelper()
	object := &unstructured.Unstructured{}
	text := "{apiVersion: toporoute.io/v1alpha1, kind: TrafficProfile, metadata: {name: cart, namespace: " + ns + "}, " + fields + "}"
	Expect(yaml.Unmarshal([]byte(text), object)).To(Succeed())
	err := c.Client.Create(ctx, object, client.DryRunAll, client.FieldValidation("Strict"))
	if err == nil {
		Expect(json.Unmarshal(suite.Must(object.MarshalJSON()), &v1alpha1.TrafficProfile{})).To(Succeed())
	}
	return err
}

var _ = Describe("The profile's CRD", Label("admission"), func() {
	callers := func(list string) string { return "spec: {callers: [" + list + "]}" }
	status := func(fields string) string { return "spec: {}, status: {" + fields + "}" }

	DescribeTable("refuses a profile",
		func(ctx context.Context, fields, message string) {
			Expect(tryProfile(ctx, fields)).To(MatchError(ContainSubstring(message)))
		},
		Entry("with no spec", "status: {}", "spec: Required value"),
		Entry("with a zone and a node in one caller", callers("{zone: a, node: a1, weight: 1}"), "write either zone or node"),
		Entry("with neither", callers("{weight: 1}"), "write either zone or node"),
		Entry("with an empty zone", callers(`{zone: "", weight: 1}`), "at least 1 chars"),
		Entry("with a long zone", callers("{weight: 1, zone: "+strings.Repeat("a", 64)+"}"), "63"),
		Entry("with a long node", callers("{weight: 1, node: "+strings.Repeat("a", 254)+"}"), "253"),
		Entry("with no weight", callers("{zone: a}"), "weight: Required value"),
		Entry("with a negative weight", callers("{zone: a, weight: -1}"), "greater than or equal to 0"),
		Entry("with a fraction for a weight", callers("{zone: a, weight: 0.5}"), "must be of type integer"),
		Entry("with too high a weight", callers(fmt.Sprintf("{zone: a, weight: %d}", v1alpha1.MaxCallerWeight+1)), "less than or equal to"),
		Entry("with too many callers", callers(numbered("{node: n%d, weight: 1}", v1alpha1.MaxProfileCallers+1)), "at most 1000"),
		Entry("with negative bytes", "spec: {bytesPerSecond: -1}", "greater than or equal to 0"),
		Entry("with bytes past 64 bits", "spec: {bytesPerSecond: 1e19}", "bytesPerSecond"),
		Entry("with too many pods", status("pods: ["+numbered("{name: p%d, loadPercent: 1}", v1alpha1.MaxProfilePods+1)+"]"), "at most 100"),
		Entry("with an overload past 32 bits", status("overloadPercent: 2147483648"), "overloadPercent"),
		Entry("with a load past 32 bits", status("pods: [{name: p, loadPercent: 2147483648}]"), "loadPercent"),
		Entry("with a time in lower case", status(`lastChangeTime: "2026-01-02t03:04:05z"`), "lastChangeTime"),
		Entry("with a time in no time zone", status(`lastChangeTime: "2026-01-02T03:04:05+99:99"`), "lastChangeTime"),
		Entry("with a time on no day", status(`lastChangeTime: "2026-02-30T03:04:05Z"`), "lastChangeTime"),
	)

	DescribeTable("accepts a profile",
		func(ctx context.Context, fields string) { Expect(tryProfile(ctx, fields)).To(Succeed()) },
		Entry("with no callers", "spec: {}"),
		Entry("with a caller twice, and a weight of 0", callers("{zone: a, weight: 0}, {zone: a, weight: 1}")),
		Entry("of the largest size", callers(numbered(
			fmt.Sprintf("{node: %s%%04d, weight: %d}", strings.Repeat("a", 249), v1alpha1.MaxCallerWeight), v1alpha1.MaxProfileCallers))),
		Entry("with the largest status", status(`source: PodCPU, lastChangeTime: "2026-01-02T03:04:05Z", overloadPercent: 2147483647, idlePercent: 100, `+
			"pods: ["+numbered("{name: p%d, loadPercent: 2147483647}", v1alpha1.MaxProfilePods)+"]")),
	)
})
