// Package certs gives the webhook and metrics servers a certificate, and keeps the webhook configurations trusting it.
//
// The replicas share a CA through a Secret, and each signs a leaf of its own that never leaves memory.
// A new CA is published beside the old one before anything is signed with it. This is our own code because cert-manager
// must stay optional, and because the serving key must stay out of the Secret and off the disk.
package certs

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"slices"
	"time"

	"k8s.io/client-go/util/keyutil"
)

const (
	// backdate lets an API server whose clock is behind ours accept a new certificate.
	backdate = time.Hour
	// maxPrevious bounds the old CAs in the bundle, however often the Secret is deleted.
	maxPrevious = 4
)

// MetricsName is the name by which a scraper verifies any replica. It has no namespace, so it stays right when the install moves.
const MetricsName = "toporoute-metrics"

// The keys of the Secret.
const (
	// keyCertificate holds the CA, and after it every other that a scraper should trust.
	keyCertificate     = "ca.crt"
	keyPrivateKey      = "ca.key"
	keyPrevious        = "previous.crt"
	keyNextCertificate = "next.crt"
	keyNextPrivateKey  = "next.key"
)

// authority is the content of the Secret: the CA, older ones that some replica may still be using, and the next.
type authority struct {
	ca       tls.Certificate
	previous []*x509.Certificate
	// next is made as soon as ca takes over, since a scraper's copy of the Secret can be long out of date. An earlier release stores none.
	next *tls.Certificate
}

func newCA(begins time.Time, lifetime time.Duration) (*tls.Certificate, error) {
	ca, err := sign(&x509.Certificate{
		Subject:               pkix.Name{CommonName: fmt.Sprintf("toporoute-ca@%d", begins.UnixNano())},
		NotBefore:             begins.Add(-backdate),
		NotAfter:              begins.Add(lifetime),
		KeyUsage:              x509.KeyUsageCertSign,
		BasicConstraintsValid: true,
		IsCA:                  true,
		MaxPathLenZero:        true,
	}, nil)
	if err != nil {
		return nil, fmt.Errorf("making a CA: %w", err)
	}
	return ca, nil
}

// newAuthority makes the CA that will follow ca. Its bundle keeps the first few of trusted that are still valid.
func newAuthority(ca *tls.Certificate, now time.Time, lifetime time.Duration, trusted []*x509.Certificate) (*authority, error) {
	next, err := newCA(renewal(ca.Leaf, lifetime), lifetime)
	if err != nil {
		return nil, err
	}
	made := &authority{ca: *ca, next: next}
	for _, old := range trusted {
		if len(made.previous) < maxPrevious && now.Before(old.NotAfter) && !made.trusts(old) {
			made.previous = append(made.previous, old)
		}
	}
	return made, nil
}

func decodeAuthority(data map[string][]byte) (*authority, error) {
	ca, err := decodeCA(data[keyCertificate], data[keyPrivateKey])
	if err != nil {
		return nil, err
	}
	next, _ := decodeCA(data[keyNextCertificate], data[keyNextPrivateKey]) // One that is missing or corrupt is made again.
	return &authority{ca: *ca, previous: decodeCertificates(data[keyPrevious]), next: next}, nil
}

func decodeCA(certificate, key []byte) (*tls.Certificate, error) {
	ca, err := tls.X509KeyPair(certificate, key)
	if err != nil {
		return nil, err
	}
	if !ca.Leaf.IsCA || ca.Leaf.KeyUsage&x509.KeyUsageCertSign == 0 {
		return nil, errors.New("the certificate may not sign others")
	}
	return &ca, nil
}

func (a *authority) encode() (map[string][]byte, error) {
	key, err := keyutil.MarshalPrivateKeyToPEM(a.ca.PrivateKey)
	nextKey, nextErr := keyutil.MarshalPrivateKeyToPEM(a.next.PrivateKey)
	if err := errors.Join(err, nextErr); err != nil {
		return nil, fmt.Errorf("encoding a CA's key: %w", err)
	}
	next := encodeCertificates(a.next.Leaf)
	data := map[string][]byte{keyCertificate: append(a.bundle(), next...), keyPrivateKey: key, keyNextCertificate: next, keyNextPrivateKey: nextKey}
	if len(a.previous) > 0 {
		data[keyPrevious] = encodeCertificates(a.previous...)
	}
	return data, nil
}

// bundle is what the API server should trust. It leaves out next, or a replica of an earlier release would keep undoing it.
func (a *authority) bundle() []byte {
	return append(encodeCertificates(a.ca.Leaf), encodeCertificates(a.previous...)...)
}

func (a *authority) trusts(ca *x509.Certificate) bool {
	return a.ca.Leaf.Equal(ca) || slices.ContainsFunc(a.previous, ca.Equal)
}

func start(ca *x509.Certificate) time.Time { return ca.NotBefore.Add(backdate) }

// renewal is when a CA has lived two thirds of its own lifetime, or of the configured one if that is shorter.
func renewal(ca *x509.Certificate, lifetime time.Duration) time.Time {
	return start(ca).Add(min(lifetime, ca.NotAfter.Sub(start(ca))) / 3 * 2)
}

func due(ca *x509.Certificate, now time.Time, lifetime time.Duration) bool {
	return !now.Before(renewal(ca, lifetime)) || !now.Before(ca.NotAfter)
}

// issue makes a serving certificate for MetricsName, and for host, which is a DNS name or an IP address.
func issue(ca *tls.Certificate, host string, now time.Time, lifetime time.Duration) (*tls.Certificate, error) {
	template := &x509.Certificate{
		Subject:     pkix.Name{CommonName: "toporoute-webhook"},
		NotBefore:   now.Add(-backdate),
		NotAfter:    now.Add(lifetime),
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
		DNSNames:    []string{MetricsName},
	}
	if ip := net.ParseIP(host); ip != nil {
		template.IPAddresses = []net.IP{ip}
	} else {
		template.DNSNames = append(template.DNSNames, host)
	}
	leaf, err := sign(template, ca)
	if err != nil {
		return nil, fmt.Errorf("issuing a certificate for %s: %w", host, err)
	}
	return leaf, nil
}

// sign makes a key and its certificate, which is self-signed if parent is nil.
func sign(template *x509.Certificate, parent *tls.Certificate) (*tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	if parent == nil {
		parent = &tls.Certificate{Leaf: template, PrivateKey: key}
	}
	der, err := x509.CreateCertificate(rand.Reader, template, parent.Leaf, key.Public(), parent.PrivateKey)
	if err != nil {
		return nil, err
	}
	parsed, err := x509.ParseCertificate(der)
	if err != nil {
		return nil, err
	}
	return &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key, Leaf: parsed}, nil
}

func encodeCertificates(certificates ...*x509.Certificate) []byte {
	var encoded []byte
	for _, certificate := range certificates {
		encoded = append(encoded, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Raw})...)
	}
	return encoded
}

// decodeCertificates skips what it cannot parse, so that one bad entry does not lose the others.
func decodeCertificates(encoded []byte) []*x509.Certificate {
	var certificates []*x509.Certificate
	for block, rest := pem.Decode(encoded); block != nil; block, rest = pem.Decode(rest) {
		if certificate, err := x509.ParseCertificate(block.Bytes); err == nil {
			certificates = append(certificates, certificate)
		}
	}
	return certificates
}
