package topology_test

import (
	"math/rand/v2"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/internal/topology"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/survey"
)

func TestClassesOfSharedCellsAreThoseOfSingleNodes(t *testing.T) {
	for seed := range 200 {
		g, r := NewWithT(t), rand.New(rand.NewPCG(uint64(seed), 3))
		c := survey.Racked(20+r.IntN(200), 1+r.IntN(8), []string{build.Rack, build.Host}[seed%2], build.Zone, build.Any)
		for range r.IntN(20) { // Racks then cross zones, and some nodes have no zone or no rack.
			node, other := c.Nodes[r.IntN(len(c.Nodes))], c.Nodes[r.IntN(len(c.Nodes))]
			key := []string{build.Rack, corev1.LabelTopologyZone}[r.IntN(2)]
			node.Labels[key] = []string{"", other.Labels[key]}[r.IntN(2)]
		}
		rule := c.Rule()
		got, want := rule.Classes(), rule.Nodes.Classes(rule.Callers())
		demand := rule.Nodes.Weigh(func(topology.NodeID, *topology.Node) int64 { return r.Int64N(100) })
		g.Expect(got.All).To(Equal(want.All), "seed %d", seed)
		g.Expect(got.Sum(demand)).To(Equal(want.Sum(demand)), "seed %d", seed)
		for node := range topology.NodeID(rule.Nodes.Len()) {
			g.Expect(got.Of(node)).To(Equal(want.Of(node)), "seed %d", seed)
		}
	}
}
