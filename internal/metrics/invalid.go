package metrics

import (
	"github.com/prometheus/client_golang/prometheus"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/store"
)

var (
	invalidObjects = prometheus.NewDesc("toporoute_invalid_objects", "Stored objects of ours that cannot be decoded.", []string{"kind"}, nil)
	objectInvalid  = prometheus.NewDesc("toporoute_object_invalid", "1 for each such object.", []string{"kind", "namespace", "name"}, nil)
)

// Invalid is a collector of the objects that cannot be decoded.
type Invalid func() []*store.Own

// Describe implements prometheus.Collector.
func (Invalid) Describe(descriptions chan<- *prometheus.Desc) {
	descriptions <- invalidObjects
	descriptions <- objectInvalid
}

// Collect implements prometheus.Collector.
func (list Invalid) Collect(out chan<- prometheus.Metric) {
	counts := map[string]float64{v1alpha1.PolicyKind: 0, v1alpha1.ClusterPolicyKind: 0, v1alpha1.ProfileKind: 0, v1alpha1.DrainKind: 0}
	for _, object := range list() {
		counts[object.Kind]++
		out <- prometheus.MustNewConstMetric(objectInvalid, prometheus.GaugeValue, 1, object.Kind, object.GetNamespace(), object.GetName())
	}
	for kind, count := range counts {
		out <- prometheus.MustNewConstMetric(invalidObjects, prometheus.GaugeValue, count, kind)
	}
}
