package leader

import (
	"errors"
	"net/http"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/cluster"

	"toporoute.io/toporoute/api/v1alpha1"
)

// WriteTimeout frees a worker from an API server that hangs.
const WriteTimeout = 15 * time.Second

// ErrNotLeader refuses a write by a replica that has not renewed its lease recently.
var ErrNotLeader = errors.New("this replica does not hold the leader's lease")

// NewWriter returns a client that reads from the cluster's cache, and writes only while lease is held.
// With a nil lease it always writes.
func NewWriter(c cluster.Cluster, lease *Lease) (client.Client, error) {
	httpClient := *c.GetHTTPClient()
	if lease != nil {
		httpClient.Transport = &gate{lease: lease, next: httpClient.Transport}
	}
	return client.New(c.GetConfig(), client.Options{
		HTTPClient: &httpClient,
		Scheme:     c.GetScheme(),
		Mapper:     c.GetRESTMapper(),
		Cache:      &client.CacheOptions{Reader: c.GetCache()},
		FieldOwner: v1alpha1.FieldManager,
	})
}

// gate is ours because client-go's election does not fence: a frozen leader that wakes would write before it learns that
// it has lost. It sits in the transport, so that it covers every kind of write and each of client-go's own retries.
type gate struct {
	lease *Lease
	next  http.RoundTripper
}

func (g *gate) RoundTrip(request *http.Request) (*http.Response, error) {
	if !isWrite(request) {
		return g.next.RoundTrip(request)
	}
	g.lease.writes.Add(1)
	if g.lease.Held() {
		defer g.lease.writes.Add(-1)
		response, err := g.next.RoundTrip(request)
		if err != nil && !g.lease.Held() { // As when a frozen leader wakes: the failure is not its to report.
			err = errors.Join(ErrNotLeader, err)
		}
		return response, err
	}
	g.lease.writes.Add(-1)

	if request.Body != nil {
		_ = request.Body.Close()
	}
	if g.lease.resigned.Load() {
		// The controllers are about to be stopped. Failing now would have them report a fault on every rollout.
		<-request.Context().Done()
		return nil, errors.Join(ErrNotLeader, request.Context().Err())
	}
	return nil, ErrNotLeader
}

func isWrite(request *http.Request) bool {
	return request.Method != http.MethodGet && !request.URL.Query().Has("dryRun")
}
