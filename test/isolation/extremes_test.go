package isolation_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/config/crd"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

var (
	seed = flag.Uint64("seed", 1, "Seeds the order of the extremes, and the values between them.")
	// What stops a watch stops it for good, so a later look finds it too.
	lookEvery = flag.Int("look-every", 20, "Look at the other namespace after this many extremes. 1 takes two minutes longer.")
)

const (
	selector  = `{matchLabels: {k: v}, matchExpressions: [{key: k, operator: In, values: [v]}]}`
	condition = `{type: T, status: "True", reason: R, message: m, lastTransitionTime: "2026-01-01T00:00:00Z"}`
	// A policy's fields exclude each other, so it takes several to have them all.
	spilling = `topologyKeys: [topology.kubernetes.io/zone, "*"], mode: Mirror, spillover: {demand: {by: Clients, nodeSelector: ` + selector +
		`, clientServices: [cart], clients: [{podSelector: ` + selector + `, namespaceSelector: ` + selector + `}]}}`
	measuring    = `topologyKeys: [topology.kubernetes.io/zone, "*"], mode: InPlace, spillover: {demand: {by: Measured}}`
	dividing     = `topologyKeys: [topology.kubernetes.io/zone, "*"], mode: PerDomain`
	policyStatus = `{conditions: [` + condition + `], services: [{name: cart}]}`
)

// subjects has, by kind and part, valid values to put one extreme in. The tenant's namespace and Service have the label k: v.
var subjects = map[string]map[string][]string{
	v1alpha1.PolicyKind:        {"spec": policySpecs("serviceNames: [cart]"), "status": {policyStatus}},
	v1alpha1.ClusterPolicyKind: {"spec": policySpecs("namespaceSelector: " + selector), "status": {policyStatus}},
	v1alpha1.DrainKind: {
		"spec":   {`{nodeSelector: ` + selector + `}`},
		"status": {`{conditions: [` + condition + `], kept: [{namespace: ns, name: cart, reason: R, message: m}]}`},
	},
	v1alpha1.ProfileKind: {
		"spec":   {`{callers: [{zone: a, weight: 1}]}`, `{callers: [{node: a1, weight: 1}]}`},
		"status": {`{pods: [{name: p, loadPercent: 1}], ranges: [{zone: a, minWeight: 0, maxWeight: 1}]}`},
	},
}

func policySpecs(scope string) (specs []string) {
	for _, routing := range []string{spilling, measuring, dividing} {
		specs = append(specs, "{"+scope+", serviceSelector: "+selector+", "+routing+"}")
	}
	return specs
}

// leaf is one number, date or string of a schema. In its path, "[]" is a list's first item, and "k" a map's.
type leaf struct {
	path   []string
	schema apiextensionsv1.JSONSchemaProps
}

func leavesOf(schema apiextensionsv1.JSONSchemaProps, path ...string) (leaves []leaf) {
	switch {
	case schema.Items != nil:
		return leavesOf(*schema.Items.Schema, append(slices.Clip(path), "[]")...)
	case schema.AdditionalProperties != nil:
		return leavesOf(*schema.AdditionalProperties.Schema, append(slices.Clip(path), "k")...)
	case schema.Type != "object":
		return []leaf{{path, schema}}
	}
	for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
		leaves = append(leaves, leavesOf(schema.Properties[name], append(slices.Clip(path), name)...)...)
	}
	return leaves
}

// extremes lists JSON values at and past the ends of what the leaf takes. The API server says which it admits.
func (l leaf) extremes(random *rand.Rand) (values []string) {
	switch s := l.schema; {
	case s.Type == "integer":
		low, high := ptr.Deref(s.Minimum, -1), ptr.Deref(s.Maximum, 1<<31)
		near := int64(max(low, 1) + random.Float64()*min(high-max(low, 1), 90))
		return []string{
			fmt.Sprintf("%.0f", low), fmt.Sprintf("%.0f", high), fmt.Sprintf("%d.00000000000001", near), fmt.Sprint(near, ".0"),
			"9999999999", "9223372036854775807", "-9223372036854775808", "9223372036854775808", "1e15",
		}
	case s.Type == "boolean":
		return []string{"false", "true"}
	case s.Format == "date-time":
		values = []string{
			"2099-06-01T10:00:00z", "2099-06-01t10:00:00Z", "2099-06-01T10:00:00+99:99", "2099-06-01T10:00:00,5Z", "2099-06-01T10:00:00x5Z", "2099-06-01T10:00:00Zt",
			"0000-01-01T00:00:00+23:59", "0001-01-01T00:00:00Z", "9999-12-31T23:59:59.999999999-23:59", "2099-02-29T23:59:60Z",
		}
	case len(s.Enum) > 0:
		for _, value := range s.Enum {
			values = append(values, string(value.Raw))
		}
		return values
	default:
		longest := int(min(ptr.Deref(s.MaxLength, 100_000), 100_000))
		key := strings.Repeat("a", 253) + "/" + strings.Repeat("B", 63)
		values = []string{"", strings.Repeat("a", longest), "\x00\x1b[2J\n%s{{.}}\u202e\U0001f980", key, key + "=" + strings.Repeat("c", 63), build.Any, build.Zone}
	}
	for i, value := range values {
		values[i] = string(suite.Must(json.Marshal(value)))
	}
	return values
}

// with returns a part with one value put at a path.
func with(part any, path []string, value json.RawMessage) any {
	if len(path) == 0 {
		return value
	}
	if list, is := part.([]any); is {
		return append([]any{with(list[0], path[1:], value)}, list[1:]...)
	}
	fields, _ := part.(map[string]any)
	if fields = maps.Clone(fields); fields == nil {
		fields = map[string]any{}
	}
	fields[path[0]] = with(fields[path[0]], path[1:], value)
	return fields
}

// store tries a value in each of the subjects, and returns the object if the API server admits one.
func store(ctx context.Context, object *unstructured.Unstructured, hasSubresource bool, l leaf, value string) v1alpha1.Object {
	for _, text := range subjects[object.GetKind()][l.path[0]] {
		var part any
		Expect(yaml.Unmarshal([]byte(text), &part)).To(Succeed())
		body := suite.Must(json.Marshal([]any{map[string]any{"op": "add", "path": "/" + l.path[0], "value": with(part, l.path[1:], json.RawMessage(value))}}))
		stored := suite.Must(c.Client.Scheme().New(object.GroupVersionKind())).(v1alpha1.Object)
		stored.SetNamespace(object.GetNamespace())
		stored.SetName(object.GetName())
		var err error
		if l.path[0] == "status" && hasSubresource {
			err = c.Client.Status().Patch(ctx, stored, client.RawPatch(types.JSONPatchType, body))
		} else {
			err = c.Client.Patch(ctx, stored, client.RawPatch(types.JSONPatchType, body))
		}
		if !apierrors.IsInvalid(err) {
			return suite.Must(stored, err)
		}
	}
	return nil
}

// newSubject stores a valid object of a kind, whose policy or profile is that of the tenant's Service.
func newSubject(ctx context.Context, definition apiextensionsv1.CustomResourceDefinition, name string) *unstructured.Unstructured {
	var spec any
	Expect(yaml.Unmarshal([]byte(subjects[definition.Spec.Names.Kind]["spec"][0]), &spec)).To(Succeed())
	object := &unstructured.Unstructured{Object: map[string]any{"spec": spec}}
	object.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(definition.Spec.Names.Kind))
	if object.SetName(name); definition.Spec.Scope == apiextensionsv1.NamespaceScoped {
		object.SetNamespace(ns)
	}
	createForSpec(ctx, object)
	return object
}

// neighbour returns a check that another namespace's next policy is applied, and that its mirror follows an endpoint.
func neighbour(ctx context.Context) (check func(after string)) {
	app := suite.Must(scenario.Deploy(ctx, c.Cluster, scenario.Spec{Endpoints: []*build.EndpointBuilder{build.Endpoint("10.245.0.1").NodeName("a1")}}))
	DeferCleanup(app.Delete)
	round := 0
	return func(after string) {
		GinkgoHelper()
		round++
		zone, address := []string{"a", "b"}[round%2], fmt.Sprintf("10.245.%d.%d", round/250+1, round%250+1)
		Expect(app.Govern(ctx, app.NewPolicy().Keys(build.Zone+"="+zone, build.Any).TrafficDistribution(v1alpha1.TrafficDistributionUnchanged))).To(Succeed())
		app.Slice.Endpoints = append(app.Slice.Endpoints[:0], build.Endpoint(address).NodeName(zone+"1").Obj(), build.Endpoint("10.245.0.1").NodeName("c2").Obj())
		Expect(c.Client.Update(ctx, app.Slice)).To(Succeed())
		Eventually(c.Endpoints).WithArguments(ctx, app.Namespace, app.MirrorName, corev1.IPv4Protocol).WithPolling(3*time.Millisecond).Should(ContainElement(
			And(HaveField("Addresses", ConsistOf(address)), HaveField("Hints", HaveValue(HaveField("ForZones", HaveLen(3)))))), "after %.200s", after)
	}
}

var _ = DescribeTable("No extreme that a schema admits keeps another namespace's policy or mirror from following", func(ctx context.Context, loose bool) {
	definitions := []string{string(crd.Policies), string(crd.ClusterPolicies), string(crd.Drains), string(crd.Profiles)}
	if loose {
		definitions = released()
		loosen(ctx)
	}
	Expect(c.LabelNamespace(ctx, ns, "k", "v")).To(Succeed())
	deploy(ctx, func(s *build.ServiceBuilder) *build.ServiceBuilder { return s.Label("k", "v") }, "a1", "a1", "b1")
	random, check := rand.New(rand.NewPCG(*seed, 0)), neighbour(ctx)
	admitted, unreadable, kept := 0, 0, 0

	for _, text := range definitions {
		var definition apiextensionsv1.CustomResourceDefinition
		Expect(yaml.Unmarshal([]byte(text), &definition)).To(Succeed())
		version, subject := definition.Spec.Versions[0], newSubject(ctx, definition, "cart")
		hasSubresource := version.Subresources != nil && version.Subresources.Status != nil
		leaves := slices.DeleteFunc(leavesOf(*version.Schema.OpenAPIV3Schema), func(l leaf) bool { // The two releases' strings are the same.
			return len(l.path) == 1 || loose && l.schema.Type == "string" && l.schema.Format != "date-time"
		})
		random.Shuffle(len(leaves), func(i, j int) { leaves[i], leaves[j] = leaves[j], leaves[i] })
		for _, l := range leaves {
			before, copied := admitted, false
			for _, value := range l.extremes(random) {
				stored := store(ctx, subject, hasSubresource, l, value)
				if stored == nil {
					continue
				}
				if admitted++; admitted%*lookEvery == 0 {
					check(fmt.Sprint(subject.GetKind(), l.path, value))
				}
				if fault := stored.GetUnreadable(); !strings.HasPrefix(fault.Spec, l.path[0]) && !strings.HasPrefix(fault.Status, l.path[0]) {
					continue
				}
				Expect(loose || strings.HasSuffix(value, ".00000000000001")).To(BeTrue(), "the schema should refuse %s for %v", value, l.path)
				// One for each field stays for the restart. The manager clears a status that it writes itself.
				if unreadable++; !copied && (l.path[0] == "spec" || !hasSubresource) {
					kept, copied = kept+1, true
					Expect(store(ctx, newSubject(ctx, definition, fmt.Sprint("kept-", kept)), hasSubresource, l, value)).NotTo(BeNil())
				}
			}
			Expect(admitted).To(BeNumerically(">", before), "no value of %s %v was admitted, so it was not tried", subject.GetKind(), l.path)
		}
		Expect(c.Client.Delete(ctx, subject)).To(Succeed())
	}

	Eventually(manager.Metric).WithArguments(ctx, "toporoute_invalid_objects").Should(BeEquivalentTo(kept), "every kind's watch has gone on")
	check("them all")
	restart(ctx)
	check("a restart")
	Expect(manager.Metric(ctx, "toporoute_invalid_objects")).To(BeEquivalentTo(kept))
	Expect(kept).NotTo(BeZero())
	Expect(manager.Metric(ctx, "controller_runtime_reconcile_panics_total")).To(BeZero())
	AddReportEntry(fmt.Sprintf("%d extremes were stored, of which %d cannot be decoded", admitted, unreadable))
},
	Entry("today", false),
	Entry("in the last release", true),
)
