package store

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/test/build"
)

func TestARelistTellsOfExactlyWhatWasMissedOnceAllOfItShows(t *testing.T) {
	service := func(name, version string) *corev1.Service {
		s := build.Service("shop", name).Obj()
		s.ResourceVersion = version
		return s
	}
	describe := func(s *corev1.Service) string {
		if s == nil {
			return "none"
		}
		return s.Name + s.ResourceVersion
	}
	var k *kind[*corev1.Service]
	var heard []string
	k = newKind(apiResource{}, nil, func(before, after *corev1.Service) {
		heard = append(heard, fmt.Sprintf("%s to %s, of %d", describe(before), describe(after), len(k.in(""))))
	}, nil)
	for _, list := range [][]*corev1.Service{
		{service("same", "1"), service("changed", "2"), service("gone", "3")},
		{service("same", "1"), service("changed", "4"), service("new", "5"), service("newer", "6")},
	} {
		heard = nil
		cache := k.empty()
		for _, object := range list {
			k.put(cache, object, true)
		}
		k.set(outcome[objects]{cache: cache})
	}
	slices.Sort(heard)
	want := []string{"changed2 to changed4, of 4", "gone3 to none, of 4", "none to new5, of 4", "none to newer6, of 4"}
	if !slices.Equal(heard, want) {
		t.Errorf("heard %q, want %q", heard, want)
	}
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }

func TestARequiredKindIsTriedAtLeastTwiceASecondThroughALongOutage(t *testing.T) {
	const outage = 10 * time.Minute
	for name, answer := range map[string]roundTripper{
		"connections are refused": func(*http.Request) (*http.Response, error) { return nil, syscall.ECONNREFUSED },
		"every answer is 500": func(*http.Request) (*http.Response, error) {
			return &http.Response{StatusCode: http.StatusInternalServerError, Body: http.NoBody}, nil
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				requests, last, longest := 0, time.Now(), time.Duration(0)
				api := serviceClient(t, func(request *http.Request) (*http.Response, error) {
					requests, last, longest = requests+1, time.Now(), max(longest, time.Since(last))
					return answer(request)
				})
				ctx, cancel := context.WithTimeout(logr.NewContext(t.Context(), logr.Discard()), outage)
				defer cancel()
				newStore(api, api, "", logr.Discard()).services.run(ctx)

				if longest = max(longest, time.Since(last)); longest > time.Second/2 {
					t.Errorf("it waited %s between tries", longest)
				}
				if most := 3 * int(outage.Seconds()); requests > most {
					t.Errorf("it made %d requests, want at most %d", requests, most)
				}
			})
		})
	}
}

// serviceClient is a real client whose requests go to transport, and so to no network.
func serviceClient(t *testing.T, transport roundTripper) client.WithWatch {
	t.Helper()
	mapper := meta.NewDefaultRESTMapper(nil)
	mapper.Add(corev1.SchemeGroupVersion.WithKind("Service"), meta.RESTScopeNamespace)
	api, err := client.NewWithWatch(&rest.Config{Host: "api.invalid", QPS: -1}, client.Options{HTTPClient: &http.Client{Transport: transport}, Mapper: mapper})
	if err != nil {
		t.Fatal(err)
	}
	return api
}
