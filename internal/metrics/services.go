package metrics

import (
	"cmp"
	"iter"
	"slices"

	"github.com/prometheus/client_golang/prometheus"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/assess"
)

var (
	serviceLabels  = []string{"namespace", "service"}
	estimateLabels = []string{"namespace", "service", "basis"}

	serviceReady     = prometheus.NewDesc("toporoute_service_ready", "1 if a governed Service's objects are as planned.", serviceLabels, nil)
	serviceEffective = prometheus.NewDesc("toporoute_service_effective", "1 if a governed Service gets what was asked for it.", serviceLabels, nil)
	serviceCrossZone = prometheus.NewDesc("toporoute_service_cross_zone_ratio", "The share of a Service's traffic that is expected to leave its zone.", estimateLabels, nil)
	serviceOverload  = prometheus.NewDesc("toporoute_service_overload_ratio", "How far a Service's busiest endpoint is expected to be over an even share.", estimateLabels, nil)
)

// Services is a collector of up to four series for each governed Service. It keeps none, so they go when the Service does.
// A figure that is not known has no series.
type Services iter.Seq[*assess.Service]

// Describe implements prometheus.Collector.
func (Services) Describe(descriptions chan<- *prometheus.Desc) {
	for _, d := range []*prometheus.Desc{serviceReady, serviceEffective, serviceCrossZone, serviceOverload} {
		descriptions <- d
	}
}

// Collect implements prometheus.Collector.
func (all Services) Collect(out chan<- prometheus.Metric) {
	for _, s := range slices.Collect(iter.Seq[*assess.Service](all)) { // A slow scrape must not hold the reports' lock.
		if s.Mode == "" {
			continue
		}
		send := func(d *prometheus.Desc, value float64, more ...string) {
			out <- prometheus.MustNewConstMetric(d, prometheus.GaugeValue, value, append([]string{s.Key.Namespace, s.Key.Name}, more...)...)
		}
		send(serviceReady, oneIf(s.NotReady == ""))
		if why := cmp.Or(s.Ineffective, s.Unsteered); why != nil || s.NotReady == "" && !s.Notes.Has(v1alpha1.ReasonAwaitingSamples) {
			send(serviceEffective, oneIf(why == nil))
		}
		a := s.Assessment
		if a.CrossZone != nil {
			send(serviceCrossZone, *a.CrossZone, string(a.Basis))
		}
		if a.Overload != nil {
			send(serviceOverload, *a.Overload, string(a.Basis))
		}
	}
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
