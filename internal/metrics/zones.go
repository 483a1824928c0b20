package metrics

import (
	"github.com/prometheus/client_golang/prometheus"

	"toporoute.io/toporoute/internal/demand"
)

var oddZone = prometheus.NewDesc("toporoute_odd_zone_services", "The Services in which a zone's pods' load is odd, if there are several.", []string{"zone"}, nil)

// OddZones is a collector with a series for each such zone.
type OddZones func() []demand.OddZone

// Describe implements prometheus.Collector.
func (OddZones) Describe(descriptions chan<- *prometheus.Desc) { descriptions <- oddZone }

// Collect implements prometheus.Collector.
func (list OddZones) Collect(out chan<- prometheus.Metric) {
	for _, zone := range list() {
		out <- prometheus.MustNewConstMetric(oddZone, prometheus.GaugeValue, float64(len(zone.Cold)+len(zone.Hot)), zone.Name)
	}
}
