package faults_test

import (
	"bytes"
	"context"
	"fmt"
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/suite"
)

// testCluster is a cluster and its nodes.
type testCluster struct {
	*cluster.Cluster
	nodes []*corev1.Node
}

// startCluster starts a cluster whose nodes fill racks of 5, big racks of 20 and zones of 80.
func startCluster(ctx context.Context, options cluster.Options, nodes int) *testCluster {
	GinkgoHelper()
	c := &testCluster{Cluster: suite.StartCluster(ctx, options)}
	for i := range nodes {
		node := build.Node(fmt.Sprint("n", i)).Zone(fmt.Sprint("z", i/80)).Rack(fmt.Sprint("r", i/5)).Label(bigRack, fmt.Sprint("b", i/20)).Obj()
		Expect(c.Create(ctx, node)).To(Succeed())
		c.nodes = append(c.nodes, node)
	}
	return c
}

// restartControllers must follow the making again of a busy Service, which can stall the built-in controller.
// See "A stall in the built-in controller" in docs/reference/faults.md.
func (c *testCluster) restartControllers(ctx context.Context) {
	GinkgoHelper()
	Expect(c.RestartControllers(ctx)).To(Succeed())
}

// compact has etcd forget all history before now.
func (c *testCluster) compact(ctx context.Context) {
	GinkgoHelper()
	marker := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, GenerateName: "compacted-"}}
	Expect(c.Create(ctx, marker)).To(Succeed())
	body := fmt.Appendf(nil, `{"revision": %s, "physical": true}`, marker.ResourceVersion)
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.EtcdURL+"/v3/kv/compaction", bytes.NewReader(body))
	Expect(err).NotTo(HaveOccurred())
	response, err := http.DefaultClient.Do(request)
	Expect(err).NotTo(HaveOccurred())
	defer response.Body.Close()
	Expect(response).To(HaveHTTPStatus(http.StatusOK))
}
