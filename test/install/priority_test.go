package install

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	flowcontrolv1 "k8s.io/api/flowcontrol/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/cert"

	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/suite"
)

// levelNames gives each priority level's name by its UID, which is all that a response tells.
func levelNames(ctx context.Context) map[string]string {
	names := map[string]string{}
	for _, level := range suite.Must(c.Clientset.FlowcontrolV1().PriorityLevelConfigurations().List(ctx, metav1.ListOptions{})).Items {
		names[string(level.UID)] = level.Name
	}
	return names
}

// levelsOf returns the priority levels in which the manager's account in a namespace reads its Lease, and Services.
func levelsOf(ctx context.Context, namespace string) (levels []string) {
	account := rest.CopyConfig(c.Config)
	account.Impersonate.UserName = "system:serviceaccount:" + namespace + ":" + cluster.ManagerServiceAccount
	for _, path := range []string{"/apis/coordination.k8s.io/v1/namespaces/" + namespace + "/leases/toporoute", "/api/v1/services"} {
		response, err := suite.Must(rest.HTTPClientFor(account)).Do(suite.Must(http.NewRequestWithContext(ctx, http.MethodGet, account.Host+path, http.NoBody)))
		Expect(err).NotTo(HaveOccurred())
		Expect(response.Body.Close()).To(Succeed())
		levels = append(levels, levelNames(ctx)[response.Header.Get(flowcontrolv1.ResponseHeaderMatchedPriorityLevelConfigurationUID)])
	}
	return levels
}

var _ = Describe("The FlowSchemas", func() {
	raised, unraised := HaveExactElements("leader-election", "workload-high"), HaveExactElements("workload-low", "workload-low")

	BeforeEach(func(ctx context.Context) {
		DeferCleanup(reset)
		Eventually(levelsOf).WithArguments(ctx, cluster.ManagerNamespace).Should(raised)
	})

	It("give a running manager's Lease the level of leader election, and all else but token reviews that of the built-in controllers", func(ctx context.Context) {
		var mutex sync.Mutex
		names, seen := levelNames(ctx), sets.New[string]()
		proxy := httputil.NewSingleHostReverseProxy(suite.Must(url.Parse(c.Config.Host)))
		proxy.Transport = suite.Must(rest.TransportFor(rest.AnonymousClientConfig(c.Config)))
		proxy.ModifyResponse = func(response *http.Response) error {
			what := "other"
			for _, resource := range []string{"leases", "reviews", "endpointslices"} {
				if strings.Contains(response.Request.URL.Path, resource) {
					what = response.Request.Method + " " + resource
				}
			}
			mutex.Lock()
			defer mutex.Unlock()
			seen.Insert(what + ": " + names[response.Header.Get(flowcontrolv1.ResponseHeaderMatchedPriorityLevelConfigurationUID)])
			return nil
		}
		server := httptest.NewTLSServer(proxy)
		DeferCleanup(server.Close)
		proxied := managerConfig(ctx)
		proxied.Host, proxied.CAData = server.URL, suite.Must(cert.EncodeCertificates(server.Certificate()))

		manager := suite.StartManager(ctx, c, cluster.ManagerOptions{LeaderElect: true, Kubeconfig: suite.Must(c.WriteKubeconfig(proxied))})
		expectMirror(ctx)
		suite.Must(manager.Metrics(ctx))
		Expect(manager.Stop()).To(Succeed())

		mutex.Lock()
		defer mutex.Unlock()
		Expect(sets.List(seen)).To(ContainElements("PUT leases: leader-election", "POST endpointslices: workload-high", "other: workload-high", "POST reviews: workload-low"))
		Expect(sets.List(seen)).To(HaveEach(MatchRegexp(`leases: leader-election|(endpointslices|other): workload-high|reviews: workload-low`)))
	})

	It("follow a kustomization to another namespace, applied on either side with no conflict or drift", func(ctx context.Context) {
		moved := kustomization("namespace: moved\nresources: [CONFIG/flowcontrol]")
		for _, how := range []string{"--server-side=false", "--server-side", "--server-side=false"} {
			suite.Must(c.Kubectl(ctx, "apply", how, "--warnings-as-errors", "-k", moved))
			Expect(c.Kubectl(ctx, "diff", how, "-k", moved)).To(BeEmpty())
		}
		Eventually(levelsOf).WithArguments(ctx, "moved").Should(raised)
		Eventually(levelsOf).WithArguments(ctx, cluster.ManagerNamespace).Should(unraised)
	})

	It("follow the chart to another namespace, even with the values of a release that had none", func(ctx context.Context) {
		manifest := suite.Must(findHelm(ctx, cluster.Helm3, c).template(ctx,
			"--namespace=123", "--set=flowSchemas=null", "--show-only=templates/generated/flowschema.yaml"))
		suite.Must(c.KubectlWithInput(ctx, manifest, "apply", "-f", "-"))
		Eventually(levelsOf).WithArguments(ctx, "123").Should(raised)
		Eventually(levelsOf).WithArguments(ctx, cluster.ManagerNamespace).Should(unraised)
	})
})
