package bench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	admissionv1 "k8s.io/api/admission/v1"
	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	flowcontrolv1 "k8s.io/api/flowcontrol/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The load is the same at every scale: other controllers, whose writes wait on a slow webhook. So it holds seats and uses little CPU.
const (
	busyAccounts, busyWorkers = 25, 4
	// meanHold is how long the webhook takes, on average.
	meanHold = 500 * time.Millisecond
	// seats is a twentieth of an API server's default.
	seats = 30
	// lendingTime lets workload-low borrow other levels' idle seats, which the API server shares out every 10 s.
	lendingTime = 20 * time.Second
)

// BenchmarkSaturated changes a Service of 250 pods on 600 nodes under racks, on an API server with 30 seats. Meanwhile 25 ServiceAccounts
// in the priority level `workload-low` each keep four writes waiting on a webhook that takes up to a second.
func BenchmarkSaturated(b *testing.B) {
	options := podOptions()
	options.APIServerFlags = []string{fmt.Sprint("--max-requests-inflight=", seats*2/3), fmt.Sprint("--max-mutating-requests-inflight=", seats/3)}
	env := ownCluster(b, func() *environment { return openEnvironment(b, options) })
	env.setNodes(scaled(600))
	env.ensureManager()
	w := env.newWorkload(scaled(250))
	w.govern(rackList)

	defer env.saturate()()
	time.Sleep(time.Duration(*scale * float64(lendingTime)))
	w.measureSaturated("with the FlowSchemas", scaled(changesTimed), times(2))
	env.must(env.Client.DeleteAllOf(env.ctx(), &flowcontrolv1.FlowSchema{}, client.MatchingLabels{"app.kubernetes.io/name": "toporoute"}))
	w.measureSaturated("without them", scaled(changesTimed/3), target{})
}

func (w *workload) measureSaturated(how string, changes int, lag target) {
	var builtIn, ours []response
	var queued []float64
	began, cpu := time.Now(), w.usage(w.APIServer).cpuSeconds
	for i := range changes / 2 {
		for _, ready := range []bool{false, true} {
			source, mirrored := w.change(w.app.Pods[pick(len(w.app.Pods), fmt.Sprint(i))], ready)
			builtIn, ours = append(builtIn, source), append(ours, mirrored)
		}
		if i%5 == 0 { // A scrape is work for the API server too.
			queued = append(queued, w.queuedLow())
		}
	}
	const peer = "pod → source slice"
	name := "A saturated API server, " + how + ": "
	oursMS, peerMS, waiting := each(ours, response.milliseconds), each(builtIn, response.milliseconds), mean(queued...)
	report(
		figure{name + "median", "ms", median(oursMS...), median(peerMS...), peer, lag},
		figure{name + "p99", "ms", p99(oursMS...), p99(peerMS...), peer, lag},
		figure{name: name + "requests queued in workload-low", ours: waiting},
		figure{name: name + "its CPU", unit: "cores", ours: median((w.usage(w.APIServer).cpuSeconds - cpu) / time.Since(began).Seconds())},
	)
	if waiting.low == 0 {
		w.b.Error("the API server was not saturated throughout")
	}
}

func (env *environment) queuedLow() float64 {
	m, err := env.APIServerMetrics(env.ctx())
	env.must(err)
	return m.Sum("apiserver_flowcontrol_current_inqueue_requests", "priority_level=workload-low")
}

// saturate returns once requests queue in workload-low, and keeps them so until stop.
func (env *environment) saturate() (stop func()) {
	env.slowConfigMaps()
	ctx, cancel := context.WithCancel(env.ctx())
	env.b.Cleanup(cancel)
	var load errgroup.Group
	for account := range busyAccounts {
		config := rest.CopyConfig(env.Config)
		config.Impersonate.UserName = fmt.Sprintf("system:serviceaccount:%s:busy-%d", bulkNamespace, account)
		api, err := kubernetes.NewForConfig(config)
		env.must(err)
		for range busyWorkers {
			load.Go(func() error { return keepWriting(ctx, api) })
		}
	}
	env.until("requests to queue", func() bool { return env.queuedLow() > busyAccounts*busyWorkers/2 })
	return func() {
		cancel()
		env.must(load.Wait())
	}
}

func keepWriting(ctx context.Context, api kubernetes.Interface) error {
	object, options := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "busy"}}, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}}
	for ctx.Err() == nil {
		_, err := api.CoreV1().ConfigMaps(bulkNamespace).Create(ctx, object, options)
		if err != nil && !errors.Is(err, context.Canceled) && !apierrors.IsTooManyRequests(err) {
			return err
		}
	}
	return nil
}

// slowConfigMaps lets the busy accounts create ConfigMaps, behind a slow webhook.
func (env *environment) slowConfigMaps() {
	server := httptest.NewTLSServer(http.HandlerFunc(admitSlowly))
	env.b.Cleanup(server.Close)
	ca, err := cert.EncodeCertificates(server.Certificate())
	env.must(err)
	for _, args := range [][]string{{"role", "--verb=create", "--resource=configmaps"}, {"rolebinding", "--role=busy", "--group=system:serviceaccounts"}} {
		_, err := env.Kubectl(env.ctx(), append([]string{"create", args[0], "busy", "--namespace", bulkNamespace}, args[1:]...)...)
		env.must(err)
	}
	env.create(&registrationv1.ValidatingWebhookConfiguration{
		ObjectMeta: metav1.ObjectMeta{Name: "slow"},
		Webhooks: []registrationv1.ValidatingWebhook{{
			Name: "slow.example.com", AdmissionReviewVersions: []string{"v1"}, SideEffects: new(registrationv1.SideEffectClassNone),
			ClientConfig: registrationv1.WebhookClientConfig{URL: &server.URL, CABundle: ca},
			Rules: []registrationv1.RuleWithOperations{{
				Operations: []registrationv1.OperationType{registrationv1.Create},
				Rule:       registrationv1.Rule{APIGroups: []string{""}, APIVersions: []string{"v1"}, Resources: []string{"configmaps"}},
			}},
		}},
	})
}

// admitSlowly varies its delay, or the seats would all come free together.
func admitSlowly(w http.ResponseWriter, request *http.Request) {
	var review admissionv1.AdmissionReview
	if err := json.NewDecoder(request.Body).Decode(&review); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	select {
	case <-time.After(rand.N(2 * meanHold)):
	case <-request.Context().Done():
	}
	writeJSON(w, admissionv1.AdmissionReview{TypeMeta: review.TypeMeta, Response: &admissionv1.AdmissionResponse{UID: review.Request.UID, Allowed: true}})
}
