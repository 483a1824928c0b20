package manager

import (
	"crypto/tls"
	"fmt"
	"path/filepath"

	"k8s.io/client-go/util/cert"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"toporoute.io/toporoute/internal/certs"
)

// metricsOptions takes the webhooks' source of certificates, which is nil when they are off.
func (o *options) metricsOptions(source certs.Source) (metricsserver.Options, error) {
	metrics := metricsserver.Options{BindAddress: o.metricsAddress}
	if o.metricsAddress == off || !o.metricsSecure {
		return metrics, nil
	}
	metrics.SecureServing = true
	metrics.FilterProvider = guardMetrics
	if o.metricsCertPath == "" {
		return withCertificateOf(source, metrics)
	}
	// The server would quietly fall back to a self-signed certificate.
	if _, err := tls.LoadX509KeyPair(filepath.Join(o.metricsCertPath, "tls.crt"), filepath.Join(o.metricsCertPath, "tls.key")); err != nil {
		return metrics, fmt.Errorf("--metrics-cert-path: %w", err)
	}
	metrics.CertDir = o.metricsCertPath
	metrics.TLSOpts = serving(nil)
	return metrics, nil
}

// withCertificateOf serves a self-signed certificate while source has none, so that a replica that cannot reach its CA can still be scraped unverified.
// The server's own fallback would look for a key under the shared temporary directory.
func withCertificateOf(source certs.Source, metrics metricsserver.Options) (metricsserver.Options, error) {
	certificate, key, err := cert.GenerateSelfSignedCertKey("localhost", nil, nil)
	if err != nil {
		return metrics, fmt.Errorf("making the metrics certificate: %w", err)
	}
	pair, err := tls.X509KeyPair(certificate, key)
	metrics.TLSOpts = serving(func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
		if source != nil {
			if signed, err := source.GetCertificate(hello); err == nil {
				return signed, nil
			}
		}
		return &pair, nil
	})
	return metrics, err
}
