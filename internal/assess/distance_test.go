package assess

import (
	"fmt"
	"testing"

	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/internal/proxy"
	"toporoute.io/toporoute/internal/topology"
	"toporoute.io/toporoute/test/random"
)

// crossing returns a cluster whose keys cross. Two zones have hints, and the third uses every endpoint.
func crossing(size, domains int) (*topology.Rule, *proxy.Routes) {
	c := random.Crossing(size, size, domains)
	for i := range c.Endpoints {
		c.Endpoints[i].Hints = &discoveryv1.EndpointHints{ForZones: []discoveryv1.ForZone{{Name: fmt.Sprint("z", i%2)}}}
	}
	nodes := topology.NewIndex(c.Nodes)
	family := topology.Collect(nodes, random.Slices(c.Endpoints, 100))[0]
	return topology.NewRule(nodes, c.Keys, family), proxy.Read(nodes, family, family.StoredHints(), proxy.AllHints)
}

func countOneByOne(rule *topology.Rule, node topology.NodeID, route proxy.Route) (counts distances) {
	for _, e := range route.Endpoints {
		counts[rule.Distance(node, e)]++
	}
	return counts
}

func TestDistancesUnderCrossingKeysAreExactAndKeepFewSets(t *testing.T) {
	for _, domains := range []int{2, 10, 60, 300} {
		rule, routes := crossing(300, domains)
		counter := newDistanceCounter(rule)
		for node := range topology.NodeID(rule.Nodes.Len()) {
			if got, want := counter.count(node, routes.From(node)), countOneByOne(rule, node, routes.From(node)); got != want {
				t.Fatalf("%d domains, node %d: got %v, want %v", domains, node, got, want)
			}
		}
		if words, most := len(counter.groups)*len(counter.unmatched), len(rule.Keys)*len(rule.Eligible()); words > most {
			t.Errorf("%d domains: the sets hold %d words, more than one for each key and endpoint (%d)", domains, words, most)
		}
	}
}

// BenchmarkDistancesUnderCrossingKeys has 5,000 nodes and endpoints, and counting one by one for its peer.
func BenchmarkDistancesUnderCrossingKeys(b *testing.B) {
	size := 5000
	if testing.Short() {
		size = 200
	}
	for _, domains := range []int{2, 10, 100} {
		rule, routes := crossing(size, domains)
		b.Run(fmt.Sprintf("domains=%d/sets", domains), func(b *testing.B) {
			for b.Loop() {
				counter := newDistanceCounter(rule)
				for node := range topology.NodeID(rule.Nodes.Len()) {
					counter.count(node, routes.From(node))
				}
			}
		})
		b.Run(fmt.Sprintf("domains=%d/one-by-one", domains), func(b *testing.B) {
			for b.Loop() {
				for node := range topology.NodeID(rule.Nodes.Len()) {
					countOneByOne(rule, node, routes.From(node))
				}
			}
		})
	}
}
