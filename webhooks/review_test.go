package webhooks

import (
	"bytes"
	"encoding/json"
	"math/rand"
	"net/http"
	"net/http/httptest"
	"testing"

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
