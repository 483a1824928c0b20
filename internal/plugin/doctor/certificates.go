package doctor

import (
	"crypto/x509"
	"slices"
	"time"

	"k8s.io/client-go/util/cert"
)

// expiryWarning is far less than the third of its life at which a CA is renewed.
const expiryWarning = 7 * 24 * time.Hour

func (e *examination) checkCertificates() {
	if e.install.err != nil {
		e.unknown(CheckCertificates, e.install.err)
		return
	}
	const fix = "A running manager publishes a new CA by itself, so start it or read its log. With cert-manager, check the Certificate and the CA injector."
	var soonest *x509.Certificate
	var soonestPath string
	for _, path := range webhookPaths {
		h, configured := e.install.hooks[path]
		if !configured {
			continue
		}
		bundle, err := cert.ParseCertsPEM(h.client.CABundle)
		if err != nil {
			e.add(CheckCertificates, e.webhookFault(path), Certain, path+" has no readable caBundle.", fix)
			return
		}
		latest := slices.MaxFunc(bundle, func(a, b *x509.Certificate) int { return a.NotAfter.Compare(b.NotAfter) })
		if soonest == nil || latest.NotAfter.Before(soonest.NotAfter) {
			soonest, soonestPath = latest, path
		}
	}
	if soonest == nil {
		return
	}
	switch left, date := time.Until(soonest.NotAfter), soonest.NotAfter.UTC().Format(time.DateOnly); {
	case left <= 0:
		e.add(CheckCertificates, e.webhookFault(soonestPath), Certain, "The webhooks' CA expired on "+date+".", fix)
	case left < expiryWarning:
		e.add(CheckCertificates, Warning, Certain, "The webhooks' CA expires on "+date+".", fix)
	default:
		e.add(CheckCertificates, OK, Certain, "The webhooks' CA is valid until "+date+".", "")
	}
}
