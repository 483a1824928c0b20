package install

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"syscall"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

func managerConfig(ctx context.Context) *rest.Config {
	return suite.Must(c.ServiceAccountConfig(ctx, cluster.ManagerNamespace, cluster.ManagerServiceAccount))
}

func leaseHolder(ctx context.Context) string {
	held, err := fetch(ctx, cluster.ManagerLease())
	Expect(client.IgnoreNotFound(err)).To(Succeed()) // A missing lease has no holder.
	return ptr.Deref(held.Spec.HolderIdentity, "")
}

// expectMirror governs a new Service, and waits until the policy is ready and the mirror exists.
func expectMirror(ctx context.Context) (namespace string) {
	GinkgoHelper()
	node := build.Node("a1").Zone("a").Obj()
	Expect(client.IgnoreAlreadyExists(c.Create(ctx, node))).To(Succeed())
	app := suite.Must(scenario.Deploy(ctx, c, scenario.Spec{Mode: v1alpha1.ModeMirror, Endpoints: []*build.EndpointBuilder{build.Endpoint("10.244.0.1").On(node)}}))
	suite.Must(scenario.AwaitCondition(ctx, c, app.Policy, v1alpha1.ConditionEffective, metav1.ConditionTrue))
	return suite.Must(app.Called(ctx)).Namespace
}

var _ = Describe("The manager", func() {
	DescribeTable("exits at once, naming the flags, given", func(ctx context.Context, flags func(dir string) []string, want string) {
		dir := GinkgoT().TempDir()
		mountCertificate(dir)
		_, err := cluster.Output(c.Command(ctx, suite.Must(cluster.ManagerBinary(ctx)), flags(dir)...))
		Expect(err).To(MatchError(And(ContainSubstring("exit status 1"), ContainSubstring("toporoute: "+want))))
	},
		Entry("a plain HTTP URL", func(string) []string { return []string{"--webhook-url=http://127.0.0.1"} }, "--webhook-url must be https"),
		Entry("a missing kubeconfig", func(dir string) []string { return []string{"--kubeconfig=" + dir + "/none"} }, "--kubeconfig"),
		Entry("an empty kubeconfig", func(string) []string { return []string{"--kubeconfig=" + os.DevNull} }, "no cluster to connect to: set --kubeconfig"),
		Entry("no webhook certificate", func(dir string) []string { return []string{"--webhook-cert-path=" + dir + "/none"} }, "--webhook-cert-path"),
		Entry("no metrics certificate", func(dir string) []string {
			return []string{"--metrics-bind-address=127.0.0.1:0", "--metrics-cert-path=" + dir + "/none"}
		}, "--metrics-cert-path"),
		Entry("a certificate for another host", func(dir string) []string {
			return []string{"--webhook-cert-path=" + dir, "--webhook-url=https://127.0.0.2"}
		}, "--webhook-cert-path with --webhook-url"),
	)

	It("has each of its flags in the manual", func(ctx context.Context) {
		var flags []string
		for line := range strings.Lines(suite.Must(cluster.Output(c.Command(ctx, suite.Must(cluster.ManagerBinary(ctx)), "--help")))) {
			if strings.HasPrefix(line, "  -") {
				flags = append(flags, "`-"+strings.Fields(line)[0]+"`")
			}
		}
		Expect(flags).To(And(ContainElement("`--webhook-url`"), HaveEach(Satisfy(func(flag string) bool { return strings.Contains(manual("docs/reference/manager-flags.md"), flag) }))))
	})
})

var _ = Describe("A running manager", func() {
	BeforeEach(func() { DeferCleanup(reset) })

	It("runs without webhooks outside a cluster when it has no URL, and says so", func(ctx context.Context) {
		recording := c.Record()
		binary, kubeconfig := suite.Must(cluster.ManagerBinary(ctx)), suite.Must(c.WriteKubeconfig(managerConfig(ctx)))
		metrics := suite.Must(cluster.FreeAddress(ctx))
		manager := suite.Must(c.StartProcess("manager", c.Command(context.WithoutCancel(ctx), binary, "--kubeconfig="+kubeconfig, "--metrics-bind-address="+metrics)))
		DeferCleanup(manager.Kill)
		expectMirror(ctx)
		Expect(call(ctx, "https://"+metrics+"/metrics", c.Config.BearerToken).Status).To(Equal(http.StatusOK))
		Expect(manager.Logs()).To(ContainSubstring("webhooks are off"))
		Expect(manager.Stop()).To(Succeed())
		requests := suite.Must(recording.Requests()).By(cluster.ManagerUser)
		Expect(requests.On("secrets")).To(BeEmpty())
		Expect(requests.On("mutatingwebhookconfigurations")).To(HaveEach(HaveField("Verb", BeElementOf("list", "watch"))), "only to see whether placement is installed")
	})

	It("is alive but not ready until its caches have synced", func(ctx context.Context) {
		revoke(ctx, "nodes")
		manager := suite.StartManager(ctx, c, cluster.ManagerOptions{NoWait: true})
		Eventually(manager.Logs).Should(ContainSubstring("nodes is forbidden"))
		Eventually(cluster.Healthy).WithArguments(ctx, manager.ProbeURL+"/healthz").Should(Succeed())
		Consistently(manager.Ready).WithArguments(ctx).ShouldNot(Succeed())
		Expect(suite.Must(manager.Metrics(ctx)).Sum("rest_client_requests_total", "method=GET", "code=403")).
			To(BeNumerically(">", 1), "ToporouteReadsRefused goes by this")

		suite.Must(c.Kubectl(ctx, "apply", "-k", config("rbac"))) // A whole install would race the manager for the webhooks' URL.
		Expect(manager.WaitReady(ctx)).To(Succeed())
		suite.Must(handshake(ctx, manager))
	})

	It("on SIGTERM turns unready and hands over the lease, while its webhooks still answer", func(ctx context.Context) {
		options := cluster.ManagerOptions{LeaderElect: true, Flags: []string{"--shutdown-delay=5s"}}
		old := suite.StartManager(ctx, c, options)
		Eventually(leaseHolder).WithArguments(ctx).ShouldNot(BeEmpty())
		oldHolder := leaseHolder(ctx)
		suite.StartManager(ctx, c, options).SetServing(false)
		expectAdmission(ctx, c)

		Expect(old.Signal(syscall.SIGTERM)).To(Succeed())
		Eventually(old.Ready).WithArguments(ctx).Should(MatchError(ContainSubstring("[-]shutdown")))
		Eventually(leaseHolder).WithArguments(ctx).ShouldNot(Equal(oldHolder))
		Expect(c.WebhooksAnswer(ctx)).To(Succeed())
		Expect(call(ctx, "https://"+old.WebhookAddress+"/validate-service", "").Close).To(BeTrue(), "callers should be told to reconnect")
		Eventually(leaseHolder).WithArguments(ctx).ShouldNot(BeElementOf(oldHolder, ""))

		namespace := expectMirror(ctx)
		Expect(old.Wait(ctx)).To(Succeed())
		Expect(old.Logs()).NotTo(ContainSubstring("Reconciler error"))
		// The API server's address repair can warn about any new Service, so only our own events count.
		Expect(c.Kubectl(ctx, "get", "events", "--namespace", namespace, "--field-selector=type=Warning,reportingComponent=toporoute")).To(BeEmpty())
	})

	It("points the webhooks at the leader when replicas have different URLs", func(ctx context.Context) {
		start := func(path string) (*cluster.Manager, string) {
			base := suite.Must(c.WebhookURL(ctx)) + path
			return suite.StartManager(ctx, c, cluster.ManagerOptions{LeaderElect: true, WebhookURL: base + "/"}), base
		}
		pointsAt := func(base string) OmegaMatcher { return HaveEach(HaveField("URL", HaveValue(HavePrefix(base+"/")))) }
		first, firstURL := start("/one")
		Eventually(leaseHolder).WithArguments(ctx).ShouldNot(BeEmpty())
		_, secondURL := start("/hooks/two")
		Consistently(clientConfigs).WithArguments(ctx).Should(pointsAt(firstURL))

		Expect(first.Stop()).To(Succeed())
		Eventually(clientConfigs).WithArguments(ctx).Should(pointsAt(secondURL))
		expectAdmission(ctx, c)
	})

	It("works through a kubeconfig's proxy-url, and after a restart writes nothing but its lease", func(ctx context.Context) {
		proxy := cluster.Forward(ctx, connectListener{suite.Must(new(net.ListenConfig).Listen(ctx, "tcp", cluster.Loopback+":0"))},
			func() []string { return []string{strings.TrimPrefix(c.Config.Host, "https://")} })
		DeferCleanup(proxy.Close)
		proxied := managerConfig(ctx)
		proxied.Host = "https://" + suite.Must(cluster.FreeAddress(ctx)) // Only the proxy knows better.
		proxied.Proxy = http.ProxyURL(&url.URL{Scheme: "http", Host: proxy.Address()})
		options := cluster.ManagerOptions{LeaderElect: true, Kubeconfig: suite.Must(c.WriteKubeconfig(proxied))}
		manager := suite.StartManager(ctx, c, options)
		expectAdmission(ctx, c)
		expectMirror(ctx)
		Expect(manager.Stop()).To(Succeed())

		recording := c.Record()
		writes := func() cluster.Requests { return suite.Must(recording.Requests()).By(cluster.ManagerUser).Writes() }
		suite.StartManager(ctx, c, options)
		Eventually(func() int { return len(writes()) }).Should(BeNumerically(">=", 3))
		Expect(writes()).To(HaveEach(HaveField("Resource", "leases")))
	})
})

// connectListener accepts each connection's CONNECT request, whatever host it names.
type connectListener struct{ net.Listener }

func (l connectListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	if request, err := http.ReadRequest(bufio.NewReader(conn)); err == nil && request.Method == http.MethodConnect {
		_, _ = io.WriteString(conn, "HTTP/1.1 200 OK\r\n\r\n") // A failure shows on the next use.
	}
	return conn, nil
}

// answer is what matters of an HTTP response.
type answer struct {
	Status int
	Close  bool
}

// call makes a GET request to one of our own processes, without checking its certificate.
func call(ctx context.Context, address, token string) answer {
	GinkgoHelper()
	httpClient := suite.Must(rest.HTTPClientFor(&rest.Config{BearerToken: token, TLSClientConfig: rest.TLSClientConfig{Insecure: true}}))
	response, err := httpClient.Do(suite.Must(http.NewRequestWithContext(ctx, http.MethodGet, address, http.NoBody)))
	Expect(err).NotTo(HaveOccurred())
	defer response.Body.Close()
	return answer{Status: response.StatusCode, Close: response.Close}
}
