package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/network"
	"toporoute.io/toporoute/test/oracle"
	"toporoute.io/toporoute/test/scenario"
)

const connectionsPerNode = 100

// route is where one node's connections to a Service go.
type route struct {
	node *corev1.Node
	// addresses is sorted, and empty if nothing answers.
	addresses []string
	// proxy and counts are set only for real traffic.
	proxy  network.ProxyMode
	counts network.Landings
}

// observation is every node's route to one Service, with the pods at that moment.
type observation struct {
	service string
	routes  []route
	pods    []*corev1.Pod
}

// showRoutes waits until the routes to a Service follow keys, and prints them. It fails if they never do.
func (d *demo) showRoutes(ctx context.Context, name string, keys ...string) error {
	var seen observation
	err := scenario.Await(ctx, func(ctx context.Context) (err error) {
		if seen, err = d.observe(ctx, name); err != nil {
			return err
		}
		return seen.follows(keys, d.cluster.Binaries.NodeHints())
	})
	if err == nil {
		d.print(seen)
	}
	return err
}

func (d *demo) observe(ctx context.Context, name string) (observation, error) {
	called := build.Service(namespace, name).Obj()
	nodes, nodesErr := d.cluster.StoredNodes(ctx)
	pods, podsErr := d.cluster.Pods(ctx, namespace, service)
	hinted, hintedErr := d.cluster.Endpoints(ctx, namespace, name, corev1.IPv4Protocol)
	if err := cmp.Or(nodesErr, podsErr, hintedErr, d.cluster.Refresh(ctx, called)); err != nil {
		return observation{}, err
	}
	seen := observation{service: name, pods: pods}
	for _, node := range nodes {
		if d.network == nil {
			seen.routes = append(seen.routes, route{node: node, addresses: scenario.Route(called, hinted, node)})
		} else if measured, hasProxy := d.measureRoute(ctx, called, node); hasProxy {
			seen.routes = append(seen.routes, measured)
		}
	}
	return seen, nil
}

func (d *demo) measureRoute(ctx context.Context, called *corev1.Service, node *corev1.Node) (measured route, hasProxy bool) {
	from := d.network.Node(node.Name)
	if from == nil {
		return route{}, false
	}
	measured = route{node: node, proxy: from.Mode}
	if counts, err := from.Probe(ctx, network.ClusterIP(called), connectionsPerNode); err == nil {
		measured.counts, measured.addresses = counts, counts.Addresses()
	}
	return measured, true
}

// follows checks the routes against the routing rule, or against the zone plan on a cluster with no node hints.
func (o observation) follows(keys []string, nodeHints bool) error {
	view := oracle.Cluster{Endpoints: build.EndpointsOf(corev1.IPv4Protocol, o.pods...)}
	for _, r := range o.routes {
		view.Nodes = append(view.Nodes, r.node)
	}
	for _, r := range o.routes {
		if wanted := view.WantedWith(nodeHints, keys, r.node); !slices.Equal(r.addresses, wanted) {
			return fmt.Errorf("%s reaches %v from %s, but should reach %v", o.service, r.addresses, r.node.Name, wanted)
		}
	}
	return nil
}

func (o observation) sameAs(other observation) bool {
	return o.service == other.service && slices.EqualFunc(o.routes, other.routes, func(a, b route) bool {
		return a.node.ResourceVersion == b.node.ResourceVersion && slices.Equal(a.addresses, b.addresses)
	})
}

func (d *demo) print(o observation) {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	if d.network == nil {
		fmt.Fprintf(table, "NODE\tZONE\tRACK\tHINTS SEND CALLS TO %s TO\n", o.service)
	} else {
		fmt.Fprintf(table, "NODE\tZONE\tRACK\tPROXY\t%d CONNECTIONS TO %s LANDED ON\n", connectionsPerNode, o.service)
	}
	for _, r := range o.routes {
		cells := []string{r.node.Name, r.node.Labels[build.Zone], r.node.Labels[build.Rack]}
		if r.proxy != "" {
			cells = append(cells, string(r.proxy))
		}
		fmt.Fprintln(table, strings.Join(append(cells, o.describe(r)), "\t"))
	}
	_ = table.Flush() // a strings.Builder never fails
	d.say("", indent(text.String()))
}

func (o observation) describe(r route) string {
	var pods []string
	for _, address := range r.addresses {
		name := address
		if i := slices.IndexFunc(o.pods, func(pod *corev1.Pod) bool { return pod.Status.PodIP == address }); i >= 0 {
			name = o.pods[i].Name
		}
		if r.counts != nil {
			name += fmt.Sprintf(" (%d)", r.counts[address])
		}
		pods = append(pods, name)
	}
	slices.Sort(pods)
	return cmp.Or(strings.Join(pods, ", "), "no answer")
}
