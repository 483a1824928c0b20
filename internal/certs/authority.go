// Package certs gives the webhook server a certificate, and keeps the webhook configurations trusting it.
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

// The keys of the Secret.
const (
	keyCertificate = "ca.crt"
	keyPrivateKey  = "ca.key"
	keyPrevious    = "previous.crt"
)

// authority is the content of the Secret: the CA, and older ones that some replica may still be using.
type authority struct {
	ca       tls.Certificate
	previous []*x509.Certificate
}

// newAuthority makes a CA. Its bundle keeps the first few of trusted that are still valid.
func newAuthority(now time.Time, lifetime time.Duration, trusted []*x509.Certificate) (*authority, error) {
	ca, err := sign(&x509.Certificate{
		Subject:               pkix.Name{CommonName: fmt.Sprintf("toporoute-ca@%d", now.UnixNano())},
		NotBefore:             now.Add(-backdate),
		NotAfter:              now.Add(lifetime),
		KeyUsage:              x509.KeyUsageCertSign,
		BasicConstraintsValid: true,
		IsCA:                  true,
		MaxPathLenZero:        true,
	}, nil)
	if err != nil {
		return nil, fmt.Errorf("making a CA: %w", err)
	}
	made := &authority{ca: *ca}
	for _, old := range trusted {
		if len(made.previous) < maxPrevious && now.Before(old.NotAfter) && !made.trusts(old) {
			made.previous = append(made.previous, old)
		}
	}
	return made, nil
}

func decodeAuthority(data map[string][]byte) (*authority, error) {
	ca, err := tls.X509KeyPair(data[keyCertificate], data[keyPrivateKey])
	if err != nil {
		return nil, err
	}
	if !ca.Leaf.IsCA || ca.Leaf.KeyUsage&x509.KeyUsageCertSign == 0 {
		return nil, errors.New("the certificate may not sign others")
	}
	return &authority{ca: ca, previous: decodeCertificates(data[keyPrevious])}, nil
}

func (a *authority) encode() (map[string][]byte, error) {
	key, err := keyutil.MarshalPrivateKeyToPEM(a.ca.PrivateKey)
	if err != nil {
		return nil, fmt.Errorf("encoding the CA's key: %w", err)
	}
	data := map[string][]byte{keyCertificate: encodeCertificates(a.ca.Leaf), keyPrivateKey: key}
	if len(a.previous) > 0 {
		data[keyPrevious] = encodeCertificates(a.previous...)
	}
	return data, nil
}

// bundle is what the API server should trust.
func (a *authority) bundle() []byte {
	return append(encodeCertificates(a.ca.Leaf), encodeCertificates(a.previous...)...)
}

func (a *authority) trusts(ca *x509.Certificate) bool {
	return a.ca.Leaf.Equal(ca) || slices.ContainsFunc(a.previous, ca.Equal)
}

// due reports whether the CA has lived two thirds of its own lifetime, or of the configured one if that is shorter.
func (a *authority) due(now time.Time, lifetime time.Duration) bool {
	issued := a.ca.Leaf.NotBefore.Add(backdate)
	return now.Sub(issued) >= min(lifetime, a.ca.Leaf.NotAfter.Sub(issued))/3*2 || !now.Before(a.ca.Leaf.NotAfter)
}

// issue makes a serving certificate for a DNS name or an IP address.
func issue(ca *tls.Certificate, host string, now time.Time, lifetime time.Duration) (*tls.Certificate, error) {
	template := &x509.Certificate{
		Subject:     pkix.Name{CommonName: "toporoute-webhook"},
		NotBefore:   now.Add(-backdate),
		NotAfter:    now.Add(lifetime),
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	if ip := net.ParseIP(host); ip != nil {
		template.IPAddresses = []net.IP{ip}
	} else {
		template.DNSNames = []string{host}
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
