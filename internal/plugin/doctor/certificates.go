package doctor

import (
	"crypto/x509"
	"slices"
	"time"

	"k8s.io/client-go/util/cert"
)

// expiryWarning is far less than the third of its life at which a CA is renewed.
const expiryWarning = 7 * 24 * time.Hour

func (c *checker) checkCertificates() {
	if c.install.HooksErr != nil {
		c.unknown(CheckCertificates, c.install.HooksErr)
		return
	}
	const fix = "A running manager publishes a new CA by itself, so start it or read its log. With cert-manager, check the Certificate and the CA injector."
	var soonest *x509.Certificate
	var soonestPath string
	for _, path := range webhookPaths {
		h, configured := c.install.Hooks[path]
		if !configured {
			continue
		}
		bundle, err := cert.ParseCertsPEM(h.Client.CABundle)
		if err != nil {
			c.add(CheckCertificates, c.webhookFault(path), Certain, path+" has no readable caBundle.", fix)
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
		c.add(CheckCertificates, c.webhookFault(soonestPath), Certain, "The webhooks' CA expired on "+date+".", fix)
	case left < expiryWarning:
		c.add(CheckCertificates, Warning, Certain, "The webhooks' CA expires on "+date+".", fix)
	default:
		c.add(CheckCertificates, OK, Certain, "The webhooks' CA is valid until "+date+".", "")
	}
}
