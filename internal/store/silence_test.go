package store

import (
	"io"
	"net/http"
	"strconv"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"

	"toporoute.io/toporoute/internal/watchdog"
)

// mute opens a watch that sends nothing, and ignores timeoutSeconds.
func mute(request *http.Request) (*http.Response, error) {
	body, out := io.Pipe()
	go func() {
		<-request.Context().Done()
		out.CloseWithError(request.Context().Err())
	}()
	response, err := answer(http.StatusOK, nil)
	response.Body = body
	return response, err
}

// once applies a fault to the first request that has a query parameter.
func once(parameter string, fault roundTripper) roundTripper {
	var done atomic.Bool
	return func(request *http.Request) (*http.Response, error) {
		if request.URL.Query().Has(parameter) && !done.Swap(true) {
			return fault(request)
		}
		return nil, nil
	}
}

func expired(*http.Request) (*http.Response, error) {
	return answer(http.StatusGone, metav1.Status{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}, Status: metav1.StatusFailure, Code: http.StatusGone, Reason: metav1.StatusReasonExpired,
	})
}

// require follows Pods on p as a required kind, and returns a count of its cache.
func (p *podServer) require(t *testing.T) (count func() int) {
	resource := p.store.pods.resource
	resource.required = true
	pods := newKind(resource, nil, func(_, _ *corev1.Pod) {}, nil)
	go pods.run(t.Context())
	return func() int { return len(pods.all()) }
}

func TestACacheOfEitherSortIsWholeAndCurrentAfter(t *testing.T) {
	const pods, pages = 1000, 1000 / pageSize
	for name, fault := range map[string]struct {
		parameter string
		serve     roundTripper
		within    time.Duration
		// wasted is the most pages that the fault may cost.
		wasted int
	}{
		"no fault":                     {"never", hang, 0, 0},
		"a continue token has expired": {"continue", expired, retryPeriod, 2},
		"a page is never answered":     {"continue", hang, watchdog.PageTimeout + time.Second, 2},
		"a watch is never answered":    {"watch", hang, watchdog.AnswerTimeout, 1},
		"a watch is silent":            {"watch", mute, watchdog.Silence, 0},
	} {
		for _, sort := range []string{"required", "optional"} {
			onPodServer(t, name+"/"+sort, func(t *testing.T, p *podServer, start func()) {
				p.pods, p.onList, p.onWatch = pods, once(fault.parameter, fault.serve), once(fault.parameter, fault.serve)
				count := p.count
				if sort == "required" {
					count = p.require(t)
				} else {
					start()
				}
				p.after(func() {}, fault.within)
				deleted := metav1.WatchEvent{Type: string(watch.Deleted)}
				deleted.Object.Object = webPod(0)
				select {
				case p.events <- deleted:
				default:
					t.Fatalf("no watch is open after %s", fault.within)
				}
				if synctest.Wait(); count() != pods-1 {
					t.Errorf("it holds %d objects, want %d", count(), pods-1)
				}
				if p.after(func() {}, time.Hour); p.lists > pages+fault.wasted {
					t.Errorf("it read %d pages in an hour, of a list of %d", p.lists, pages)
				}
			})
		}
	}
}

func (p *podServer) count() int {
	count, _ := strconv.Atoi(p.state())
	return count
}
