package manager

import "crypto/tls"

// serving sets a server's certificate, if there is one, and leaves out HTTP/2, whose streams a client can abuse.
func serving(certificate func(*tls.ClientHelloInfo) (*tls.Certificate, error)) []func(*tls.Config) {
	return []func(*tls.Config){func(config *tls.Config) {
		config.GetCertificate = certificate
		config.MinVersion = tls.VersionTLS12
		config.NextProtos = []string{"http/1.1"}
	}}
}
