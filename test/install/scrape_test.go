package install

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/cert"
	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"
	"sigs.k8s.io/yaml"

	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/suite"
)

// monitored is the objects of an install with monitoring, by kind and name.
type monitored map[string]*kyaml.RNode

// installScraper builds config/default with some components, and applies the account that its ServiceMonitor uses.
func installScraper(ctx context.Context, components string) monitored {
	GinkgoHelper()
	objects := objectsOf(suite.Must(c.Kubectl(ctx, "kustomize", kustomization("resources: [CONFIG/default]\ncomponents: ["+components+"]"))))
	for _, kind := range []string{"ServiceAccount", "ClusterRoleBinding"} {
		suite.Must(c.KubectlWithInput(ctx, objects[kind+"/toporoute-scraper"].MustString(), "apply", "-f", "-"))
	}
	return objects
}

// scraper is a client as the Prometheus Operator would configure it. It keeps its copy of the CAs.
type scraper struct {
	tls   *tls.Config
	token string
}

func (m monitored) scraper(ctx context.Context) scraper {
	GinkgoHelper()
	var monitor struct {
		Spec struct {
			Endpoints []struct {
				Authorization struct{ Credentials corev1.SecretKeySelector }
				TLSConfig     struct {
					CA                 struct{ Secret corev1.SecretKeySelector }
					ServerName         string
					InsecureSkipVerify bool
				}
			}
		}
	}
	Expect(yaml.Unmarshal([]byte(m["ServiceMonitor/toporoute"].MustString()), &monitor)).To(Succeed())
	Expect(monitor.Spec.Endpoints).To(HaveLen(1))
	settings, credentials := monitor.Spec.Endpoints[0].TLSConfig, monitor.Spec.Endpoints[0].Authorization.Credentials
	secret := suite.Must(c.Clientset.CoreV1().Secrets(cluster.ManagerNamespace).Get(ctx, settings.CA.Secret.Name, metav1.GetOptions{}))
	cas := secret.Data[settings.CA.Secret.Key]
	Expect(string(cas)).NotTo(ContainSubstring("PRIVATE KEY"))
	account := m["Secret/"+credentials.Name].GetAnnotations()[corev1.ServiceAccountNameKey]
	return scraper{
		tls:   &tls.Config{RootCAs: suite.Must(cert.NewPoolFromBytes(cas)), ServerName: settings.ServerName, InsecureSkipVerify: settings.InsecureSkipVerify},
		token: suite.Must(c.ServiceAccountConfig(ctx, cluster.ManagerNamespace, account)).BearerToken,
	}
}

// scrape returns the name of the CA that signed for a replica. It opens a new connection, since an old one would hide a bad certificate.
func (s scraper) scrape(ctx context.Context, manager *cluster.Manager) (issuer string, err error) {
	request := suite.Must(http.NewRequestWithContext(ctx, http.MethodGet, manager.MetricsURL+"/metrics", http.NoBody))
	request.Header.Set("Authorization", "Bearer "+s.token)
	response, err := (&http.Transport{TLSClientConfig: s.tls, DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return "", errors.New(response.Status)
	}
	return response.TLS.PeerCertificates[0].Issuer.CommonName, nil
}

// issueFiles returns a new CA's certificate for some names, as a TLS Secret holds it and as mounted in a directory.
func issueFiles(names ...string) (data map[string][]byte, directory string) {
	GinkgoHelper()
	chain, key, err := cert.GenerateSelfSignedCertKey(cluster.Loopback, nil, names)
	Expect(err).NotTo(HaveOccurred())
	data = map[string][]byte{"tls.crt": chain, "tls.key": key, "ca.crt": suite.Must(cert.EncodeCertificates(suite.Must(cert.ParseCertsPEM(chain))[1]))}
	directory = GinkgoT().TempDir()
	for name, content := range data {
		Expect(os.WriteFile(filepath.Join(directory, name), content, 0o600)).To(Succeed())
	}
	return data, directory
}

var _ = Describe("A scraper that is set up as the ServiceMonitor says", func() {
	const monitoring, certManager = "CONFIG/components/monitoring", "CONFIG/components/cert-manager"
	unknownCA := MatchError(func(err error) bool { return errors.As(err, &x509.UnknownAuthorityError{}) }, "an unknown authority")

	BeforeEach(func() { DeferCleanup(reset) })

	It("verifies each replica through a rotation of the CA, even if it never reads the Secret again", func(ctx context.Context) {
		install := installScraper(ctx, monitoring)
		replicas := startTogether(ctx, 2, "--webhook-ca-lifetime=20s")
		stale := install.scraper(ctx)
		first := suite.Must(stale.scrape(ctx, replicas[0]))
		Eventually(func() (issuers []string) {
			for _, replica := range replicas {
				issuers = append(issuers, suite.Must(stale.scrape(ctx, replica)), suite.Must(install.scraper(ctx).scrape(ctx, replica)))
			}
			return issuers
		}).WithPolling(250 * time.Millisecond).ShouldNot(ContainElement(first))

		By("needing the new Secret once the old one is deleted")
		Expect(c.Client.Delete(ctx, caSecret())).To(Succeed())
		Eventually(func() error {
			_, err := stale.scrape(ctx, replicas[0])
			return err
		}).Should(unknownCA)
		suite.Must(install.scraper(ctx).scrape(ctx, replicas[0]))
	})

	DescribeTable("verifies cert-manager's certificate", func(ctx context.Context, components string) {
		install := installScraper(ctx, components)
		var certificate struct {
			Spec struct {
				SecretName string
				DNSNames   []string
			}
		}
		Expect(yaml.Unmarshal([]byte(install["Certificate/toporoute-webhook"].MustString()), &certificate)).To(Succeed())
		Expect(install).NotTo(HaveKey(HavePrefix("Secret/toporoute-webhook")), "cert-manager makes it")
		data, directory := issueFiles(certificate.Spec.DNSNames...)
		secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: cluster.ManagerNamespace, Name: certificate.Spec.SecretName}, Data: data}
		Expect(c.Create(ctx, secret)).To(Succeed())
		DeferCleanup(func(ctx context.Context) error { return c.Client.Delete(ctx, secret) })

		manager := suite.StartManager(ctx, c, cluster.ManagerOptions{Flags: []string{"--webhook-cert-path=" + directory}})
		suite.Must(install.scraper(ctx).scrape(ctx, manager))
	},
		Entry("with its component first", certManager+", "+monitoring),
		Entry("with its component last", monitoring+", "+certManager),
	)

	It("refuses the right name from another CA, which --metrics-cert-path serves to whoever trusts that", func(ctx context.Context) {
		install := installScraper(ctx, monitoring)
		data, directory := issueFiles("toporoute-metrics")
		manager := suite.StartManager(ctx, c, cluster.ManagerOptions{Flags: []string{"--metrics-cert-path=" + directory}})
		s := install.scraper(ctx)
		Expect(s.scrape(ctx, manager)).Error().To(unknownCA)

		s.tls.RootCAs = suite.Must(cert.NewPoolFromBytes(data["ca.crt"]))
		suite.Must(s.scrape(ctx, manager))
	})
})

var _ = It("serves metrics unverified while it cannot read its CA", func(ctx context.Context) {
	DeferCleanup(reset)
	suite.Must(c.Kubectl(ctx, "delete", "rolebinding/toporoute-certificates", "--namespace", cluster.ManagerNamespace))
	manager := suite.StartManager(ctx, c, cluster.ManagerOptions{NoWait: true})
	Eventually(manager.Logs).Should(ContainSubstring("Cannot publish the webhook certificate"))
	Eventually(manager.Metrics).WithArguments(ctx).Should(HaveKey("rest_client_requests_total"))
})
