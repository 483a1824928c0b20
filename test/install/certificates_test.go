package install

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"os"
	"path/filepath"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/cert"

	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/suite"
)

// startTogether starts replicas without waiting between them.
func startTogether(ctx context.Context, count int, flags ...string) []*cluster.Manager {
	GinkgoHelper()
	var replicas []*cluster.Manager
	for range count {
		replicas = append(replicas, suite.StartManager(ctx, c, cluster.ManagerOptions{LeaderElect: true, NoWait: true, Flags: flags}))
	}
	for _, replica := range replicas {
		Expect(replica.WaitReady(ctx)).To(Succeed())
	}
	expectAdmission(ctx, c)
	return replicas
}

// storedCA returns the CA in the Secret, if it is there with its key.
func storedCA(ctx context.Context) (*x509.Certificate, error) {
	secret, err := fetch(ctx, caSecret())
	if err != nil {
		return nil, err
	}
	pair, err := tls.X509KeyPair(secret.Data["ca.crt"], secret.Data["ca.key"])
	return pair.Leaf, err
}

// trustedEverywhere returns the CAs that all three webhooks trust, by name.
func trustedEverywhere(ctx context.Context) sets.Set[string] {
	var common sets.Set[string]
	for _, hook := range clientConfigs(ctx) {
		names := sets.New[string]()
		bundle, _ := cert.ParseCertsPEM(hook.CABundle) // An empty bundle trusts nothing.
		for _, ca := range bundle {
			names.Insert(ca.Subject.CommonName)
		}
		if common == nil {
			common = names
		}
		common = common.Intersection(names)
	}
	return common
}

var _ = Describe("Self-managed certificates", Ordered, ContinueOnFailure, func() {
	var replicas []*cluster.Manager
	var start *cluster.Recording

	BeforeAll(func(ctx context.Context) {
		DeferCleanup(reset)
		start = c.Record()
		replicas = startTogether(ctx, 3)
	})

	It("has replicas that start together agree on one CA", func(ctx context.Context) {
		ca := suite.Must(storedCA(ctx))
		Expect(sets.List(trustedEverywhere(ctx))).To(ConsistOf(ca.Subject.CommonName))
		for _, replica := range replicas {
			Expect(suite.Must(handshake(ctx, replica)).CheckSignatureFrom(ca)).To(Succeed())
		}
		Expect(suite.Must(start.Requests()).On("secrets").Verb("update").Succeeded()).To(HaveLen(1))
	})

	DescribeTable("heals, with no failed call, a Secret that is", func(ctx context.Context, damage func(context.Context, *corev1.Secret) error) {
		old := suite.Must(storedCA(ctx))
		Expect(damage(ctx, caSecret())).To(Succeed())
		Eventually(func(g Gomega) {
			for _, replica := range replicas {
				suite.Must(handshake(ctx, replica))
			}
			Expect(c.WebhooksAnswer(ctx)).To(Succeed())

			ca, err := storedCA(ctx)
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(ca.Equal(old)).To(BeFalse())
			g.Expect(trustedEverywhere(ctx)).To(HaveKey(ca.Subject.CommonName))
		}).Should(Succeed())
		Consistently(handshake).WithArguments(ctx, replicas[0]).Within(500 * time.Millisecond).ShouldNot(BeNil())
	},
		Entry("deleted", func(ctx context.Context, secret *corev1.Secret) error { return c.Client.Delete(ctx, secret) }),
		Entry("corrupt", func(ctx context.Context, secret *corev1.Secret) error {
			return c.Change(ctx, secret, func() { secret.Data["ca.key"] = []byte("not a key") })
		}),
		Entry("emptied and made immutable", func(ctx context.Context, secret *corev1.Secret) error {
			return c.Change(ctx, secret, func() { secret.Data, secret.Immutable = nil, new(true) })
		}),
	)

	DescribeTable("heals the webhook configurations after", func(ctx context.Context, verb ...string) {
		before := clientConfigs(ctx)
		recording := c.Record()
		suite.Must(c.Kubectl(ctx, append(verb, "-k", config("overlays/external"))...))
		Eventually(func() cluster.Requests {
			return suite.Must(recording.Requests()).By(cluster.ManagerUser).Verb("patch").On("validatingwebhookconfigurations")
		}).ShouldNot(BeEmpty(), "the command should have undone something")
		Eventually(clientConfigs).WithArguments(ctx).Should(Equal(before))
		expectAdmission(ctx, c)
	},
		Entry("kubectl apply", "apply"),
		Entry("kubectl apply --server-side", "apply", "--server-side"),
		Entry("kubectl apply --server-side once more", "apply", "--server-side"),
	)

	It("heals a wiped caBundle", func(ctx context.Context) {
		before := clientConfigs(ctx)
		validating := validatingConfiguration()
		Expect(c.Change(ctx, validating, func() { validating.Webhooks[0].ClientConfig.CABundle = nil })).To(Succeed())
		Eventually(clientConfigs).WithArguments(ctx).Should(Equal(before))
		expectAdmission(ctx, c)
	})

	It("leaves a deleted configuration deleted, and takes it up when it is installed again", func(ctx context.Context) {
		before := clientConfigs(ctx)
		Expect(c.Client.Delete(ctx, validatingConfiguration())).To(Succeed())
		Eventually(replicas[0].Logs).Should(ContainSubstring("webhook configuration is not installed"))
		Expect(c.Refresh(ctx, validatingConfiguration())).To(MatchError(ContainSubstring("not found")))

		suite.Must(c.Kubectl(ctx, "apply", "-k", config("overlays/external")))
		Eventually(clientConfigs).WithArguments(ctx).Should(Equal(before))
		expectAdmission(ctx, c)
	})

	It("was never refused by RBAC in all of this", func() {
		Expect(suite.Must(start.Requests()).By(cluster.ManagerUser).Where(func(r cluster.Request) bool { return r.Code == 403 })).To(BeEmpty())
	})
})

var _ = It("rotates the leaves and the CA with no failed call", func(ctx context.Context) {
	DeferCleanup(reset)
	replicas := startTogether(ctx, 2, "--webhook-ca-lifetime=16s", "--webhook-cert-lifetime=8s")
	first := suite.Must(storedCA(ctx)).Subject.CommonName

	firstLeaves, trustedBefore, lastLook := sets.New[string](), sets.New(first), time.Now()
	Eventually(func(g Gomega) {
		Expect(c.WebhooksAnswer(ctx)).To(Succeed())
		look := time.Now()
		trusted, issuers := trustedEverywhere(ctx), sets.New[string]()
		for _, replica := range replicas {
			leaf := suite.Must(handshake(ctx, replica))
			if time.Since(lastLook) < time.Second { // After a longer stall, the whole wait may have passed unseen.
				Expect(trustedBefore).To(HaveKey(leaf.Issuer.CommonName), "a CA signed as soon as it was published")
			}
			issuers.Insert(leaf.Issuer.CommonName)
			if leaf.Issuer.CommonName == first {
				firstLeaves.Insert(leaf.SerialNumber.String())
			}
		}
		trustedBefore, lastLook = trusted, look
		g.Expect(issuers.Union(trusted)).To(And(HaveLen(1), Not(HaveKey(first))))
	}).WithPolling(100 * time.Millisecond).Should(Succeed())
	Expect(len(firstLeaves)).To(BeNumerically(">", len(replicas)), "the leaves should have been renewed under the first CA too")
})

var _ = It("reloads a mounted certificate when it changes, and publishes its CA", func(ctx context.Context) {
	DeferCleanup(reset)
	directory := GinkgoT().TempDir()
	first := mountCertificate(directory)
	recording := c.Record()
	manager := suite.StartManager(ctx, c, cluster.ManagerOptions{Flags: []string{"--webhook-cert-path=" + directory}})
	Expect(suite.Must(handshake(ctx, manager)).Raw).To(Equal(first.Raw))
	expectAdmission(ctx, c)

	second := mountCertificate(directory)
	Eventually(handshake).WithArguments(ctx, manager).Should(HaveField("Raw", second.Raw))
	expectAdmission(ctx, c)
	Expect(suite.Must(recording.Requests()).By(cluster.ManagerUser).On("secrets")).To(BeEmpty())
})

// mountCertificate writes a new certificate for loopback as a kubelet updates a Secret volume: by swapping a link.
func mountCertificate(directory string) *x509.Certificate {
	GinkgoHelper()
	chain, key, err := cert.GenerateSelfSignedCertKey(cluster.Loopback, nil, nil)
	Expect(err).NotTo(HaveOccurred())
	parsed := suite.Must(cert.ParseCertsPEM(chain))
	data, link := suite.Must(os.MkdirTemp(directory, "..version")), filepath.Join(directory, "..data")
	old, err := os.Readlink(link)
	firstMount := err != nil
	for name, content := range map[string][]byte{"tls.crt": chain, "tls.key": key, "ca.crt": suite.Must(cert.EncodeCertificates(parsed[1]))} {
		Expect(os.WriteFile(filepath.Join(data, name), content, 0o600)).To(Succeed())
		if firstMount {
			Expect(os.Symlink(filepath.Join("..data", name), filepath.Join(directory, name))).To(Succeed())
		}
	}
	Expect(os.Symlink(data, link+".new")).To(Succeed())
	Expect(os.Rename(link+".new", link)).To(Succeed())
	if !firstMount {
		Expect(os.RemoveAll(old)).To(Succeed())
	}
	return parsed[0]
}
