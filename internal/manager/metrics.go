package manager

import (
	"crypto/tls"
	"fmt"
	"path/filepath"

	"k8s.io/client-go/util/cert"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
)

func (o *options) metricsOptions() (metricsserver.Options, error) {
	metrics := metricsserver.Options{BindAddress: o.metricsAddress}
	if o.metricsAddress == off || !o.metricsSecure {
		return metrics, nil
	}
	metrics.SecureServing = true
	metrics.FilterProvider = guardMetrics
	if o.metricsCertPath == "" {
		return withSelfSignedCertificate(metrics)
	}
	// The server would quietly fall back to a self-signed certificate.
	if _, err := tls.LoadX509KeyPair(filepath.Join(o.metricsCertPath, "tls.crt"), filepath.Join(o.metricsCertPath, "tls.key")); err != nil {
		return metrics, fmt.Errorf("--metrics-cert-path: %w", err)
	}
	metrics.CertDir = o.metricsCertPath
	metrics.TLSOpts = serving(nil)
	return metrics, nil
}

// withSelfSignedCertificate keeps the server from looking for a key under the shared temporary directory.
func withSelfSignedCertificate(metrics metricsserver.Options) (metricsserver.Options, error) {
	certificate, key, err := cert.GenerateSelfSignedCertKey("localhost", nil, nil)
	if err != nil {
		return metrics, fmt.Errorf("making the metrics certificate: %w", err)
	}
	pair, err := tls.X509KeyPair(certificate, key)
	metrics.TLSOpts = serving(func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return &pair, nil })
	return metrics, err
}
