package network_test

import (
	"context"
	"net"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/network"
	"toporoute.io/toporoute/test/suite"
)

func TestMain(m *testing.M) {
	network.Isolate(context.Background())
	m.Run()
}

func TestNetwork(t *testing.T) { suite.Run(t, "Network", network.Available) }

// Other suites assert that no connection fails or strays, which proves nothing unless the harness can see one.
var _ = Describe("The test network", Ordered, func() {
	var (
		n        *network.Network
		service  *corev1.Service
		one, two *corev1.Pod
	)

	BeforeAll(func(ctx context.Context) {
		n = suite.StartNetwork(ctx, cluster.Options{DualStack: network.IPv6() == nil})
		for _, mode := range []network.ProxyMode{network.IPTables, network.NFTables} {
			Expect(n.AddNode(ctx, build.Node(string(mode)).Obj(), mode)).Error().NotTo(HaveOccurred())
		}
		service = build.Service("default", "cart").Type(corev1.ServiceTypeNodePort).Port("dns", corev1.ProtocolUDP, 53, 53).Obj()
		service.Spec.IPFamilyPolicy = new(corev1.IPFamilyPolicyPreferDualStack)
		one = build.Pod("default", "one").App("cart").On("iptables").Obj()
		two = build.Pod("default", "two").App("cart").On("nftables").Obj()
		Expect(n.Create(ctx, service, one, two)).To(Succeed())
		Expect(n.WaitForProxies(ctx)).To(Succeed())
	})

	It("has no route out", func(ctx context.Context) {
		Expect(cluster.Output(n.Command(ctx, "ip", "route", "show", "default"))).To(BeEmpty())
		Expect(net.InterfaceByName("eth0")).Error().To(HaveOccurred())
	})

	It("reaches every pod by each address, protocol and family", func(ctx context.Context) {
		for _, node := range n.Nodes() {
			for _, target := range []network.Target{network.ClusterIP(service), network.NodePort(service)} {
				for i, family := range service.Spec.IPFamilies {
					for _, port := range service.Spec.Ports {
						Eventually(node.Probe).WithArguments(ctx, target.Family(family).Port(port.Name), 40).
							Should(WithTransform(network.Landings.Addresses, ConsistOf(one.Status.PodIPs[i].IP, two.Status.PodIPs[i].IP)))
					}
				}
			}
		}
	})

	It("counts the connections that fail or land wrongly", func(ctx context.Context) {
		n.Silence(one.Status.PodIP)
		stream := network.StartStream(ctx, network.ClusterIP(service), func(*network.Node, string) bool { return false }, n.Nodes()...)
		Eventually(stream.Tally).Should(HaveField("Total", BeNumerically(">", 60)))
		tally := stream.Stop()
		Expect(tally.Failed).To(BeNumerically(">", 0))
		Expect(tally.Wrong).To(And(BeNumerically(">", 0), Equal(tally.Total-tally.Failed)))
		Expect(tally.Problems).To(And(HaveLen(10), HaveEach(Or(ContainSubstring(" calling "), HaveSuffix("landed on "+two.Status.PodIP)))))
	})
})
