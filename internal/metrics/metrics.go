// Package metrics defines the operator's Prometheus metrics. No label holds a name that a user chose, so all are bounded.
package metrics

import (
	"errors"

	"github.com/prometheus/client_golang/prometheus"

	"toporoute.io/toporoute/internal/mirror"
)

// Cause is why a write failed.
type Cause string

// The causes of failed writes.
const (
	// CauseStale is a cache that was behind. The write is worked out again.
	CauseStale Cause = "stale"
	// CauseForbidden is RBAC, a quota or an admission policy.
	CauseForbidden Cause = "forbidden"
	// CauseInvalid is an object that the API server rejected, or did not store as it was sent.
	CauseInvalid Cause = "invalid"
	// CauseUnavailable is anything else: a timeout, a server error, a lost lease.
	CauseUnavailable Cause = "unavailable"
)

// Sync counts the reconciler's work.
type Sync struct {
	Duration      prometheus.Histogram
	Errors        prometheus.Counter
	sliceWrites   *prometheus.CounterVec
	serviceWrites *prometheus.CounterVec
	writeErrors   *prometheus.CounterVec
}

// NewSync registers the reconciler's metrics, each series at zero so that its first rise shows.
func NewSync(registry prometheus.Registerer) (*Sync, error) {
	s := &Sync{
		Duration: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name: "toporoute_sync_duration_seconds", Help: "Time to sync one governed Service, writes included.",
			Buckets: prometheus.ExponentialBuckets(0.0005, 2, 16),
		}),
		Errors:        prometheus.NewCounter(prometheus.CounterOpts{Name: "toporoute_sync_errors_total", Help: "Syncs that failed and will be retried."}),
		sliceWrites:   counters("toporoute_slice_writes_total", "EndpointSlices written.", "verb"),
		serviceWrites: counters("toporoute_service_writes_total", "Services written.", "verb"),
		writeErrors:   counters("toporoute_write_errors_total", "Writes of Services and EndpointSlices that failed.", "cause"),
	}
	for _, verb := range []mirror.Verb{mirror.Create, mirror.Update, mirror.Delete} {
		s.SliceWrites(verb)
		s.ServiceWrites(verb)
	}
	for _, cause := range []Cause{CauseStale, CauseForbidden, CauseInvalid, CauseUnavailable} {
		s.WriteErrors(cause)
	}
	return s, register(registry, s.Duration, s.Errors, s.sliceWrites, s.serviceWrites, s.writeErrors)
}

// SliceWrites counts successful writes of slices.
func (s *Sync) SliceWrites(verb mirror.Verb) prometheus.Counter {
	return s.sliceWrites.WithLabelValues(string(verb))
}

// ServiceWrites counts successful writes of Services.
func (s *Sync) ServiceWrites(verb mirror.Verb) prometheus.Counter {
	return s.serviceWrites.WithLabelValues(string(verb))
}

// WriteErrors counts failed writes.
func (s *Sync) WriteErrors(cause Cause) prometheus.Counter {
	return s.writeErrors.WithLabelValues(string(cause))
}

// RegisterSupport adds gauges of what the cluster lets this replica do.
func RegisterSupport(registry prometheus.Registerer, nodeHints, clusterPolicies, drains func() bool) error {
	register := func(name, help string, supported func() bool) error {
		return registry.Register(prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return oneIf(supported()) }))
	}
	return errors.Join(
		register("toporoute_node_hints_supported", "1 if the API server stores node hints, 0 if only the zone plan applies.", nodeHints),
		register("toporoute_cluster_policies_supported", "1 if cluster policies are read, 0 if their CRD or the permission is missing.", clusterPolicies),
		register("toporoute_drains_known", "0 if drains cannot be read, so that those last in force stand.", drains),
	)
}

func counters(name, help string, labels ...string) *prometheus.CounterVec {
	return prometheus.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
}

func register(registry prometheus.Registerer, collectors ...prometheus.Collector) error {
	errs := make([]error, len(collectors))
	for i, collector := range collectors {
		errs[i] = registry.Register(collector)
	}
	return errors.Join(errs...)
}
