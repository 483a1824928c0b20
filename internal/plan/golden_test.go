package plan_test

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"text/tabwriter"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/yaml"

	"toporoute.io/toporoute/internal/plan"
	"toporoute.io/toporoute/internal/plan/spillover"
	"toporoute.io/toporoute/internal/topology"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/oracle"
	"toporoute.io/toporoute/test/random"
)

var update = flag.Bool("update", false, "rewrite the results in testdata from the planner's output")

// resultMarker divides a golden file. Above it is a goldenCase in YAML, and below it what the planner makes of that.
const resultMarker = "\n--- result\n"

// TestGoldenPlans pins the released planner's hints. A planner that gives others is allowed, but upgrading to it
// rewrites users' slices, so that must never be a side effect. To add a case, write the top of a file and run with -update.
func TestGoldenPlans(t *testing.T) {
	files, err := filepath.Glob("testdata/*/*.txt")
	NewWithT(t).Expect(files, err).NotTo(BeEmpty())
	for _, file := range files {
		t.Run(strings.TrimPrefix(file, "testdata/"), func(t *testing.T) {
			g := NewWithT(t)
			content, err := os.ReadFile(file)
			g.Expect(err).NotTo(HaveOccurred())
			input, want, _ := strings.Cut(string(content), resultMarker)
			var c goldenCase
			g.Expect(yaml.UnmarshalStrict([]byte(input), &c)).To(Succeed())
			got := c.result()
			if *update {
				g.Expect(os.WriteFile(file, []byte(input+resultMarker+got), 0o644)).To(Succeed())
				return
			}
			g.Expect(strings.Split(got, "\n")).To(BeComparableTo(strings.Split(want, "\n")), "for this input:\n%s", input)
		})
	}
}

type goldenCase struct {
	// Keys and labels may be host, rack, zone and region for short.
	Keys          []string
	ZoneHintsOnly bool
	Spillover     *struct {
		MaxOverloadPercent, MinEndpoints int
		UpTo                             string
	}
	Nodes []nodeSet
	// UnknownNodes has the zone of each pod whose node does not exist.
	UnknownNodes []string
}

// nodeSet is nodes with the same labels, called Name-1, Name-2 and so on. Its pods are dealt round them.
type nodeSet struct {
	Name   string
	Count  int
	Labels map[string]string
	// Demand is each node's, and 1 if unset.
	Demand                     *int64
	Pods, Unready, Terminating int
}

func fullKey(key string) string {
	return cmp.Or(map[string]string{"host": build.Host, "rack": build.Rack, "zone": build.Zone, "region": build.Region}[key], key)
}

const addressPrefix = "10.0.0."

func (c *goldenCase) cluster() (cluster oracle.Cluster, demand map[string]int64) {
	demand = map[string]int64{}
	next := func() *build.EndpointBuilder {
		return build.Endpoint(fmt.Sprint(addressPrefix, len(cluster.Endpoints)+1))
	}
	for _, set := range c.Nodes {
		nodes := make([]*corev1.Node, max(1, set.Count))
		for i := range nodes {
			node := build.Node(fmt.Sprint(set.Name, "-", i+1))
			for key, value := range set.Labels {
				node.Label(fullKey(key), value)
			}
			nodes[i] = node.Obj()
			demand[nodes[i].Name] = ptr.Deref(set.Demand, 1)
		}
		for i := range set.Pods + set.Unready + set.Terminating {
			endpoint := next().On(nodes[i%len(nodes)]).Ready(i < set.Pods)
			if i >= set.Pods+set.Unready {
				endpoint.Terminating()
			}
			cluster.Endpoints = append(cluster.Endpoints, endpoint.Obj())
		}
		cluster.Nodes = append(cluster.Nodes, nodes...)
	}
	for _, zone := range c.UnknownNodes {
		cluster.Endpoints = append(cluster.Endpoints, next().NodeName("unknown").Zone(zone).Obj())
	}
	return cluster, demand
}

func (c *goldenCase) hints(cluster oracle.Cluster, demand map[string]int64) []*discoveryv1.EndpointHints {
	var keys []string
	for _, key := range c.Keys {
		keys = append(keys, fullKey(key))
	}
	nodes := topology.NewIndex(cluster.Nodes)
	rule := topology.NewRule(nodes, keys, topology.Collect(nodes, random.Slices(cluster.Endpoints, 100))[0])
	options := plan.Options{NodeHints: !c.ZoneHintsOnly}
	if c.Spillover == nil {
		return plan.Hints(rule, options)
	}
	return spillover.Hints(rule, options, &spillover.Limit{
		MaxOverloadPercent: c.Spillover.MaxOverloadPercent, MinEndpoints: max(1, c.Spillover.MinEndpoints),
		UpTo:   topology.Level(slices.Index(c.Keys, cmp.Or(c.Spillover.UpTo, build.Any))),
		Demand: nodes.Weigh(func(_ topology.NodeID, node *topology.Node) int64 { return demand[node.Name] }),
	})
}

// result lists the hints, and the routes and loads that the oracle reads from them.
func (c *goldenCase) result() string {
	cluster, demand := c.cluster()
	for i, hints := range c.hints(cluster, demand) {
		cluster.Endpoints[i].Hints = hints
	}
	var out strings.Builder
	w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	printHints(w, cluster, demand)
	printRoutes(w, cluster)
	_ = w.Flush()
	return out.String()
}

func printHints(w *tabwriter.Writer, cluster oracle.Cluster, demand map[string]int64) {
	load, total, ready := map[string]float64{}, 0.0, cluster.Matching(build.Any, cluster.Nodes[0])
	for _, node := range cluster.Nodes {
		route := cluster.Route(node)
		for _, address := range route {
			load[address] += float64(demand[node.Name]) / float64(len(route))
		}
		total += float64(demand[node.Name])
	}
	fmt.Fprintln(w, "POD\tON\tLOAD OVER EVEN\tFOR ZONES\tFOR NODES")
	for _, e := range cluster.Endpoints {
		address, share := e.Addresses[0], "not ready"
		if slices.Contains(ready, address) {
			share = fmt.Sprintf("%.2f", load[address]/total*float64(len(ready))+1e-9) // Ties round the same way on any processor.
		}
		var zones, nodes []string
		hints := ptr.Deref(e.Hints, discoveryv1.EndpointHints{})
		for _, zone := range hints.ForZones {
			zones = append(zones, zone.Name)
		}
		for _, node := range hints.ForNodes {
			nodes = append(nodes, node.Name)
		}
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\t%s\n", strings.TrimPrefix(address, addressPrefix), *e.NodeName, share, words(zones), words(nodes))
	}
}

// printRoutes gives one line to each run of nodes with the same routes.
func printRoutes(w *tabwriter.Writer, cluster oracle.Cluster) {
	routes := func(node *corev1.Node) string {
		return podNumbers(cluster, cluster.Route(node)) + "\t" + podNumbers(cluster, cluster.ZoneRoute(node))
	}
	fmt.Fprintln(w, "\nNODES\tUSE PODS\tBY ZONE HINTS ALONE")
	for rest := cluster.Nodes; len(rest) > 0; {
		name, route, size := rest[0].Name, routes(rest[0]), 1
		for ; size < len(rest) && routes(rest[size]) == route; size++ {
			name = rest[0].Name + " to " + rest[size].Name
		}
		fmt.Fprintf(w, "%s\t%s\n", name, route)
		rest = rest[size:]
	}
}

// podNumbers writes a route like "1-4 7".
func podNumbers(cluster oracle.Cluster, route []string) string {
	has := func(number int) bool { return slices.Contains(route, fmt.Sprint(addressPrefix, number)) }
	var runs []string
	for number := 1; number <= len(cluster.Endpoints); number++ {
		switch {
		case has(number) && !has(number-1):
			runs = append(runs, fmt.Sprint(number))
		case has(number) && !has(number+1):
			runs[len(runs)-1] += fmt.Sprint("-", number)
		}
	}
	return words(runs)
}

func words(all []string) string { return cmp.Or(strings.Join(all, " "), "-") }
