package webhooks

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand"
	"net/http"
	"net/http/httptest"
	"testing"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-logr/logr"
	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admission/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/api/apitesting/fuzzer"
	metafuzzer "k8s.io/apimachinery/pkg/apis/meta/fuzzer"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"toporoute.io/toporoute/test/build"
)

func TestAReviewReadsAsKubernetesOwnDecoderReadsIt(t *testing.T) {
	for seed := range int64(100) {
		readsAlike(t, seed, &corev1.Service{}, &corev1.Service{})
		readsAlike(t, seed, &discoveryv1.EndpointSlice{}, &discoveryv1.EndpointSlice{})
	}
}

func readsAlike[T object](t *testing.T, seed int64, sent, want T) {
	t.Helper()
	g := NewWithT(t)
	fuzzer.FuzzerFor(metafuzzer.Funcs, rand.NewSource(seed), scheme.Codecs).NilChance(0.2).Fill(sent)
	sent.SetManagedFields([]metav1.ManagedFieldsEntry{{Manager: "kubectl", Time: new(metav1.Unix(seed, 0)), FieldsV1: metav1.NewFieldsV1(`{"f:spec":{}}`)}})
	raw, err := json.Marshal(sent)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(utiljson.Unmarshal(raw, want)).To(Succeed())
	body, err := json.Marshal(admissionv1.AdmissionReview{Request: &admissionv1.AdmissionRequest{
		UID: "1", Namespace: sent.GetNamespace(), Object: runtime.RawExtension{Raw: raw}, Options: runtime.RawExtension{Raw: []byte(`{"fieldManager":"helm"}`)},
	}})
	g.Expect(err).NotTo(HaveOccurred())

	var got request[T]
	g.Expect(got.read(httptest.NewRecorder(), httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/", bytes.NewReader(body)))).To(Succeed())
	g.Expect(got.Object).To(Equal(want), "seed %d", seed)
	g.Expect(got.OldObject).To(BeNil())
	g.Expect([]string{string(got.UID), got.Options.FieldManager}).To(Equal([]string{"1", "helm"}))
}

// BenchmarkReview reads and answers an update of a full slice, with our reader and with controller-runtime's.
func BenchmarkReview(b *testing.B) {
	slice := build.Slice("shop", "cart-1", "cart")
	for i := range 100 {
		slice.Endpoints(build.Endpoint(fmt.Sprint("10.244.0.", i)).Pod("shop", fmt.Sprint("cart-", i)).NodeName(fmt.Sprint("node-", i)).Zone("a").ForZones("a"))
	}
	object := runtime.RawExtension{Object: slice.Obj()}
	body, err := json.Marshal(admissionv1.AdmissionReview{Request: &admissionv1.AdmissionRequest{UID: "1", Object: object, OldObject: object}})
	NewWithT(b).Expect(err).NotTo(HaveOccurred())
	log.SetLogger(logr.Discard())
	for name, handler := range map[string]http.Handler{
		"ours": http.HandlerFunc(func(w http.ResponseWriter, call *http.Request) {
			var r request[*discoveryv1.EndpointSlice]
			if err := errors.Join(r.read(w, call), answer(w, r.UID, admission.Allowed(""))); err != nil {
				b.Fatal(err)
			}
		}),
		"admission.Webhook": &admission.Webhook{Handler: admission.HandlerFunc(func(_ context.Context, r admission.Request) admission.Response {
			var stored, sent discoveryv1.EndpointSlice
			if err := errors.Join(jsonv2.Unmarshal(r.OldObject.Raw, &stored), jsonv2.Unmarshal(r.Object.Raw, &sent)); err != nil {
				b.Fatal(err)
			}
			return admission.Allowed("")
		})},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				call, reply := httptest.NewRequestWithContext(b.Context(), http.MethodPost, "/", bytes.NewReader(body)), httptest.NewRecorder()
				call.Header.Set("Content-Type", "application/json")
				if handler.ServeHTTP(reply, call); !bytes.Contains(reply.Body.Bytes(), []byte(`"allowed":true`)) {
					b.Fatal(reply.Body)
				}
			}
		})
	}
}
