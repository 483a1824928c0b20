package store

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-logr/logr"
	"github.com/go-logr/logr/funcr"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/demand"
	"toporoute.io/toporoute/test/build"
)

// podServer answers a real client's lists and watches of Pods, with faults and on a clock that no API server offers.
type podServer struct {
	store  *Store
	events chan metav1.WatchEvent

	mu sync.Mutex
	// onList and onWatch replace the answer, unless they return neither a response nor an error.
	onList, onWatch roundTripper
	pods            int
	lists, watches  int
	reloads         int
	log             []string
}

func answer(code int, body any) (*http.Response, error) {
	text, err := json.Marshal(body)
	return &http.Response{StatusCode: code, Header: http.Header{"Content-Type": {"application/json"}}, Body: io.NopCloser(bytes.NewReader(text))}, err
}

func refuse(code int) roundTripper {
	return func(*http.Request) (*http.Response, error) {
		return &http.Response{StatusCode: code, Body: http.NoBody}, nil
	}
}

func hang(request *http.Request) (*http.Response, error) {
	<-request.Context().Done()
	return nil, request.Context().Err()
}

func unreachable(*http.Request) (*http.Response, error) { return nil, syscall.ECONNREFUSED }

func webPod(i int) *corev1.Pod {
	pod := build.Pod("shop", fmt.Sprint("web-", i)).App("web").On("a1").Obj()
	pod.APIVersion, pod.Kind, pod.ResourceVersion = "v1", "Pod", "1"
	return pod
}

func (p *podServer) roundTrip(request *http.Request) (*http.Response, error) {
	query := request.URL.Query()
	p.mu.Lock()
	fault, pods := p.onList, p.pods
	if query.Has("watch") {
		fault, p.watches = p.onWatch, p.watches+1
	} else {
		p.lists++
	}
	p.mu.Unlock()
	if fault != nil {
		if response, err := fault(request); response != nil || err != nil {
			return response, err
		}
	}
	if query.Has("watch") {
		return p.watch(request)
	}
	first, _ := strconv.Atoi(query.Get("continue"))
	page := corev1.PodList{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "PodList"}, ListMeta: metav1.ListMeta{ResourceVersion: "1"}}
	for i := first; i < min(first+pageSize, pods); i++ {
		page.Items = append(page.Items, *webPod(i))
	}
	if first+pageSize < pods {
		page.Continue = strconv.Itoa(first + pageSize)
	}
	return answer(http.StatusOK, page)
}

func (p *podServer) watch(request *http.Request) (*http.Response, error) {
	seconds, _ := strconv.Atoi(request.URL.Query().Get("timeoutSeconds"))
	ctx, cancel := context.WithTimeout(request.Context(), time.Duration(seconds)*time.Second)
	body, out := io.Pipe()
	go func() {
		defer cancel()
		defer out.Close()
		for {
			select {
			case <-ctx.Done():
				return
			case event := <-p.events:
				_ = json.NewEncoder(out).Encode(event)
			}
		}
	}()
	response, err := answer(http.StatusOK, nil)
	response.Body = body
	return response, err
}

func (p *podServer) send(kind watch.EventType, object any) {
	event := metav1.WatchEvent{Type: string(kind)}
	event.Object.Raw, _ = json.Marshal(object)
	p.events <- event
	synctest.Wait()
}

// after makes a change, lets time pass, and leaves the store at rest.
func (p *podServer) after(change func(), wait time.Duration) {
	p.mu.Lock()
	change()
	p.mu.Unlock()
	time.Sleep(wait)
	synctest.Wait()
}

// state is the number of pods that the store has, or its error.
func (p *podServer) state() string {
	index, err := p.store.Pods()
	if err != nil {
		return err.Error()
	}
	count := 0
	index.Select("shop", labels.Everything(), func(string, string) { count++ })
	return strconv.Itoa(count)
}

func (p *podServer) expect(t *testing.T, state string, reloads int) {
	t.Helper()
	if got := p.state(); got != state || p.reloads != reloads {
		t.Fatalf("the store has %q after %d reloads, want %q after %d; it logged %q", got, p.reloads, state, reloads, p.log)
	}
}

func selectingWeb() *v1alpha1.TopologyRoutingPolicy {
	return build.Policy("shop", "nearby").Services("cart").Spillover(v1alpha1.Spillover{Demand: &v1alpha1.Demand{
		By: v1alpha1.DemandByClients, Clients: []v1alpha1.Client{{PodSelector: *build.Selector(build.AppLabel, "web")}},
	}}).Obj()
}

// onPodServer runs a test with 500 pods, which no policy asks for until start is called.
func onPodServer(t *testing.T, name string, test func(t *testing.T, p *podServer, start func())) {
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			p := &podServer{events: make(chan metav1.WatchEvent), pods: 500}
			api, err := client.NewWithWatch(&rest.Config{Host: "api.invalid", QPS: -1},
				client.Options{HTTPClient: &http.Client{Transport: expectedRefusals{roundTripper(p.roundTrip)}}, Mapper: fixedMapper()})
			if err != nil {
				t.Fatal(err)
			}
			p.store = newStore(api, api, "", logr.Discard())
			for _, unwant := range []func(bool){p.store.profiles.want, p.store.clusterPolicies.want, p.store.drains.want, p.store.namespaces.want, p.store.serviceCIDRs.want} {
				unwant(false)
			}
			p.store.ReloadEvents.Subscribe(func(Event[demand.Kind]) { p.reloads++ })
			go p.store.pods.run(logr.NewContext(t.Context(), funcr.New(func(_, line string) { p.log = append(p.log, line) }, funcr.Options{})))
			test(t, p, func() { p.store.policyChanged(nil, selectingWeb()) })
		})
	})
}

const (
	forbidden = "the operator may not list and watch Pods"
	failing   = "the API server fails to list and watch Pods for the operator"
)

func TestAKindThatCannotBeReadFailsOnceAndRecovers(t *testing.T) {
	laterPages := func(request *http.Request) (*http.Response, error) {
		if request.URL.Query().Get("continue") == "" {
			return nil, nil
		}
		return refuse(http.StatusGone)(request)
	}
	for name, fault := range map[string]struct {
		list, watch roundTripper
		within      time.Duration
		want        string
	}{
		"the list is forbidden":    {list: refuse(http.StatusForbidden), want: forbidden},
		"the watch is forbidden":   {watch: refuse(http.StatusForbidden), want: forbidden},
		"the list fails":           {list: refuse(http.StatusInternalServerError), within: 6 * time.Second, want: failing},
		"a continue token expires": {list: laterPages, within: 6 * time.Second, want: failing},
		"the list hangs":           {list: hang, within: 30 * time.Second, want: failing},
		"the watch never opens":    {watch: hang, within: 30 * time.Second, want: failing},
	} {
		onPodServer(t, name, func(t *testing.T, p *podServer, start func()) {
			p.onList, p.onWatch = fault.list, fault.watch
			p.after(start, fault.within)
			p.expect(t, fault.want, 1)
			p.after(func() { p.lists = 0 }, 5*time.Minute)
			p.expect(t, fault.want, 1)
			if len(p.log) != 1 || p.lists > 200 || !p.store.pods.settled() {
				t.Errorf("it read %d pages in 5 minutes, and logged %q", p.lists, p.log)
			}
			p.after(func() { p.onList, p.onWatch = nil, nil }, answerTimeout)
			p.expect(t, "500", 2)
		})
	}
}

func TestAFilledKind(t *testing.T) {
	filled := func(name string, test func(*testing.T, *podServer)) {
		onPodServer(t, name, func(t *testing.T, p *podServer, start func()) {
			p.after(start, 0)
			p.expect(t, "500", 1)
			test(t, p)
		})
	}
	for name, fault := range map[string]roundTripper{"is down": unreachable, "hangs": hang, "fails": refuse(http.StatusServiceUnavailable)} {
		filled("stands while the API server "+name, func(t *testing.T, p *podServer) {
			p.after(func() { p.onList, p.onWatch, p.lists = fault, fault, 0 }, 10*time.Minute)
			p.after(func() { p.onWatch = refuse(http.StatusForbidden) }, 4*time.Second) // It has not read its roles yet.
			p.after(func() { p.onList, p.onWatch = nil, nil }, time.Minute)
			p.send(watch.Deleted, webPod(0))
			p.expect(t, "499", 1)
			if len(p.log) != 3 || p.lists > 0 {
				t.Errorf("it read %d pages, and logged %q", p.lists, p.log)
			}
		})
	}
	filled("is dropped soon after the permission is", func(t *testing.T, p *podServer) {
		p.after(func() { p.onList, p.onWatch = refuse(http.StatusForbidden), refuse(http.StatusForbidden) }, 25*time.Second)
		p.expect(t, forbidden, 2)
	})
	filled("is listed again when its version has expired", func(t *testing.T, p *podServer) {
		p.after(func() { p.pods = 300 }, 0)
		p.send(watch.Error, metav1.Status{
			TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}, Status: metav1.StatusFailure, Code: http.StatusGone, Reason: metav1.StatusReasonExpired,
		})
		p.expect(t, "500", 1)
		p.after(func() {}, retryPeriod)
		p.expect(t, "300", 2)
	})
	filled("is listed again when its watch cannot get past an event", func(t *testing.T, p *podServer) {
		garbled := func(*http.Request) (*http.Response, error) {
			return answer(http.StatusOK, map[string]any{"type": "ADDED", "object": map[string]any{"apiVersion": "v1", "kind": "Pod", "spec": 1}})
		}
		p.after(func() { p.pods, p.onWatch = 300, garbled }, 10*time.Second+patience*retryPeriod)
		p.expect(t, "300", 2)
	})

	filled("is freed when the last policy that needs it goes", func(t *testing.T, p *podServer) {
		other := selectingWeb()
		other.Name = "other"
		p.after(func() { p.store.policyChanged(nil, other); p.store.policyChanged(selectingWeb(), nil) }, time.Minute)
		p.expect(t, "500", 1)
		plain := other.DeepCopy()
		plain.Spec.Spillover, plain.Generation = nil, 2
		p.after(func() { p.store.policyChanged(other, plain); p.lists, p.watches = 0, 0 }, time.Minute)
		if _, err := p.store.Pods(); !errors.Is(err, demand.ErrLoading) || p.lists+p.watches > 0 || !p.store.pods.settled() {
			t.Errorf("got %v after %d requests", err, p.lists+p.watches)
		}
	})
	filled("tells only of what demand can see", func(t *testing.T, p *podServer) {
		var heard []string
		p.store.PodEvents.Subscribe(func(e Event[Pod]) {
			heard = append(heard, fmt.Sprint(cmp.Or(e.Old, &Pod{}).Labels, ">", cmp.Or(e.New, &Pod{}).Labels))
		})
		pod := webPod(0)
		for _, change := range []func(){
			func() { pod.Annotations = map[string]string{"note": "new"} },
			func() { pod.Labels[build.AppLabel] = "other" },
			func() { pod.Status.Conditions = nil },
			func() { pod.Labels[build.AppLabel] = "unready" },
		} {
			change()
			p.send(watch.Modified, pod)
		}
		p.send(watch.Bookmark, webPod(1000))
		p.send(watch.Deleted, pod)
		if want := []string{"app=web>app=other", "app=other>"}; !slices.Equal(heard, want) {
			t.Errorf("heard %q, want %q", heard, want)
		}
	})
}

func TestOnlyTheStartWaitsForPods(t *testing.T) {
	onPodServer(t, "a policy is there at the start", func(t *testing.T, p *podServer, start func()) {
		p.onList = hang
		if p.after(start, time.Second); p.store.latchSynced(true) {
			t.Error("synced while Pods are loading")
		}
		if p.after(func() {}, time.Minute); !p.store.latchSynced(true) {
			t.Error("not synced after Pods have failed")
		}
	})
	onPodServer(t, "a policy comes later", func(t *testing.T, p *podServer, start func()) {
		p.onList = hang
		before := p.store.latchSynced(true)
		if p.after(start, time.Second); !before || !p.store.latchSynced(true) {
			t.Error("not synced throughout")
		}
		p.expect(t, demand.ErrLoading.Error(), 0)
	})
}
