package faults_test

import (
	"context"
	"net/http"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"toporoute.io/toporoute/test/cluster"
)

var _ = Describe("A manager with --leader-elect=false", Label(waiting), func() {
	DescribeTable("works, and says once that it must be alone, when calls for the Lease", func(ctx context.Context, calls filter, serve effect) {
		p := newProxy(ctx, shared.Cluster)
		p.inject(all(on("leases"), calls), serve)
		manager := shared.startBehind(ctx, p, cluster.ManagerOptions{})
		Expect(cart.addPod(ctx)).To(Succeed())
		settle(ctx, cart)
		Expect(strings.Count(manager.Logs(), "must be the cluster's only manager")).To(Equal(1))
		Expect(manager.seen(on("leases"), writes)).To(BeEmpty(), "an elected manager would have to wait")
		Expect(manager.Metric(ctx, "rest_client_requests_total", "method=GET", "code=403")).
			To(BeNumerically("<=", 1), "only the record of drains is read, once; ToporouteReadsRefused fires on repeats")
	},
		Entry("are forbidden", filter(everything), refuse(http.StatusForbidden)),
		Entry("are forbidden to write", filter(writes), refuse(http.StatusForbidden)),
		Entry("hang", filter(everything), effect(hang)),
	)
})
