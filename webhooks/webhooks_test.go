package webhooks_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"github.com/prometheus/client_golang/prometheus"
	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	admissionv1 "k8s.io/api/admission/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/webhooks"
)

// These tests send what no API server of today would: fields from the future, and rubbish.
const (
	service = `{"metadata":{"name":"cart","future":1,"annotations":{"a/b~":"\u001b"}},"spec":{"selector":{"app":"cart"},"future":{"x":[1]}}}`
	slice   = `{"metadata":{"name":"cart-1","annotations":{"endpoints.kubernetes.io/last-change-trigger-time":"new"},"labels":{` +
		`"kubernetes.io/service-name":"cart","toporoute.io/in-place":"true","endpointslice.kubernetes.io/managed-by":"endpointslice-controller.k8s.io"}},` +
		`"future":1,"addressType":"IPv4","endpoints":[{"addresses":["10.0.0.1"],"nodeName":"a1","future":2}]}`
)

var objects = map[string]string{"/mutate-service": service, "/validate-service": service, "/mutate-endpointslice": slice}

type view struct {
	routing.Cluster
	synced bool
}

func (v view) Synced() bool { return v.synced }

func (view) ReadPodAnnotations(context.Context, types.NamespacedName) (map[string]string, error) {
	return nil, errors.New("forbidden")
}

func shop() routing.Cluster {
	return routing.NewSnapshot(routing.Objects{
		Nodes:    []*corev1.Node{build.Node("a1").Zone("a").Obj()},
		Services: []*corev1.Service{build.Service("shop", "cart").Obj()},
		Policies: []*v1alpha1.TopologyRoutingPolicy{build.Policy("shop", "p").SelectAll().Mode(v1alpha1.ModeInPlace).Obj()},
		Features: policy.AllFeatures,
	})
}

// admit returns the object as the API server would have it after the webhook, and the outcome that was counted.
func admit(t *testing.T, cluster webhooks.Cluster, path, object, old string) (admitted, outcome string) {
	t.Helper()
	g, server, registry := NewWithT(t), webhook.NewServer(webhook.Options{}), prometheus.NewRegistry()
	g.Expect(webhooks.Register(server, cluster, registry)).To(Succeed())
	review := admissionv1.AdmissionReview{Request: &admissionv1.AdmissionRequest{Namespace: "shop", Object: runtime.RawExtension{Raw: []byte(object)}}}
	if old != "" {
		review.Request.OldObject.Raw = []byte(old)
	}
	body, err := json.Marshal(review)
	g.Expect(err).NotTo(HaveOccurred())
	request, recorder := httptest.NewRequestWithContext(t.Context(), http.MethodPost, path, bytes.NewReader(body)), httptest.NewRecorder()
	request.Header.Set("Content-Type", "application/json")
	server.WebhookMux().ServeHTTP(recorder, request)
	g.Expect(json.Unmarshal(recorder.Body.Bytes(), &review)).To(Succeed())
	g.Expect(review.Response.Allowed).To(BeTrue())

	families, err := registry.Gather()
	g.Expect(err).NotTo(HaveOccurred())
	for _, series := range families[0].GetMetric() {
		if series.GetCounter().GetValue() > 0 {
			outcome = series.GetLabel()[0].GetValue()
		}
	}
	if review.Response.Patch == nil {
		return object, outcome
	}
	patch, err := jsonpatch.DecodePatch(review.Response.Patch)
	g.Expect(err).NotTo(HaveOccurred())
	patched, err := patch.Apply([]byte(object))
	g.Expect(err).NotTo(HaveOccurred())
	return string(patched), outcome
}

func TestOurOwnTroubleAdmitsTheObjectUnchanged(t *testing.T) {
	for path, object := range objects {
		for want, c := range map[string]struct {
			cluster view
			object  string
		}{
			"not_synced": {view{shop(), false}, object},
			"panic":      {view{nil, true}, object},
			"error":      {view{shop(), true}, `{"metadata":7}`},
		} {
			admitted, outcome := admit(t, c.cluster, path, c.object, "")
			NewWithT(t).Expect([]string{admitted, outcome}).To(Equal([]string{c.object, want}), path)
		}
	}
}

func TestFieldsThatWeDoNotKnowSurvive(t *testing.T) {
	admitted, _ := admit(t, view{shop(), true}, "/mutate-service", service, "")
	NewWithT(t).Expect(admitted).To(MatchJSON(`{
		"metadata": {"name": "cart", "future": 1, "labels": {"toporoute.io/in-place": "true"}, "annotations": {
			"a/b~": "\u001b", "service.kubernetes.io/topology-mode": "toporoute.io/hints", "toporoute.io/policy": "p",
			"toporoute.io/defaulted-traffic-distribution": "PreferSameZone", "toporoute.io/effective-mode": "InPlace",
			"toporoute.io/effective-topology-keys": "topology.kubernetes.io/zone,*"}},
		"spec": {"selector": {"app": "cart"}, "future": {"x": [1]}, "trafficDistribution": "PreferSameZone"}}`))

	admitted, _ = admit(t, view{shop(), true}, "/mutate-endpointslice", slice, "")
	NewWithT(t).Expect(admitted).To(MatchJSON(strings.Replace(slice, `"future":2`, `"future":2,"hints":{"forZones":[{"name":"a"}]}`, 1)))
}

func TestAWriteThatChangesNoEndpointStoresNothingWhateverThisReplicaWouldPlan(t *testing.T) {
	old := strings.NewReplacer(`"future":2`, `"future":2,"hints":{"forZones":[{"name":"newer-plan"}]}`, `:"new"`, `:"old"`).Replace(slice)
	admitted, _ := admit(t, view{shop(), true}, "/mutate-endpointslice", slice, old)
	NewWithT(t).Expect(admitted).To(MatchJSON(old))
}

func TestABindingIsAnsweredOnlyForANamespaceThatAsked(t *testing.T) {
	const binding = `{"metadata":{"name":"web"},"target":{"name":"a1"}}`
	nodes := []*corev1.Node{build.Node("a1").Unlabelled().Label("site", "lyon").Obj(), build.Node("b1").Unlabelled().Label("rack", "r1").Obj()}
	answer := func(objects routing.Objects) string {
		objects.Nodes = nodes
		admitted, _ := admit(t, view{routing.NewSnapshot(objects), true}, "/mutate-binding", binding, "")
		return admitted
	}
	g, asking := NewWithT(t), build.Namespace("shop")
	asking.Labels = map[string]string{v1alpha1.LabelPodDomains: "true"}
	g.Expect(answer(routing.Objects{Namespaces: []*corev1.Namespace{build.Namespace("shop")}})).To(Equal(binding))
	g.Expect(answer(routing.Objects{})).To(Equal(binding), "an unknown namespace has not asked")
	g.Expect(answer(routing.Objects{Namespaces: []*corev1.Namespace{asking}})).To(MatchJSON(
		`{"metadata":{"name":"web","annotations":{"domain.toporoute.io/site":"lyon","domain.toporoute.io/rack":""}},"target":{"name":"a1"}}`),
		"a pod that cannot be read may have come with any node's label")
}
