package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/network"
	"toporoute.io/toporoute/test/oracle"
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

// survey is every node's route to one Service, with the pods at that moment.
type survey struct {
	service string
	routes  []route
	pods    []*corev1.Pod
}

// showRoutes waits until the routes to a Service follow keys, and prints them. It fails if they never do.
func (d *demo) showRoutes(ctx context.Context, name string, keys ...string) error {
	var seen survey
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(100 * time.Millisecond) {
		var err error
		if seen, err = d.survey(ctx, name); err == nil {
			err = seen.follows(keys, d.cluster.Binaries.NodeHints())
		}
		if err == nil {
			break
		}
		if ctx.Err() != nil || time.Now().After(deadline) {
			return cmp.Or(ctx.Err(), err)
		}
	}
	d.print(seen)
	return nil
}

func (d *demo) survey(ctx context.Context, name string) (survey, error) {
	called := build.Service(namespace, name).Obj()
	nodes, nodesErr := d.cluster.StoredNodes(ctx)
	pods, podsErr := d.cluster.Pods(ctx, namespace, service)
	hinted, hintedErr := d.cluster.Endpoints(ctx, namespace, name, corev1.IPv4Protocol)
	if err := cmp.Or(nodesErr, podsErr, hintedErr, d.cluster.Refresh(ctx, called)); err != nil {
		return survey{}, err
	}
	seen := survey{service: name, pods: pods}
	for _, node := range nodes {
		if d.network == nil {
			seen.routes = append(seen.routes, route{node: node, addresses: readRoute(oracle.Cluster{Endpoints: hinted}, called, node)})
		} else if measured, hasProxy := d.measureRoute(ctx, called, node); hasProxy {
			seen.routes = append(seen.routes, measured)
		}
	}
	return seen, nil
}

// readRoute is what kube-proxy would make of the stored slices.
func readRoute(hinted oracle.Cluster, called *corev1.Service, node *corev1.Node) []string {
	if policy := called.Spec.InternalTrafficPolicy; policy == nil || *policy != corev1.ServiceInternalTrafficPolicyLocal {
		return hinted.Route(node)
	}
	local := slices.DeleteFunc(slices.Clone(hinted.Endpoints), func(e discoveryv1.Endpoint) bool {
		return e.NodeName == nil || *e.NodeName != node.Name
	})
	return oracle.Cluster{Endpoints: local}.Matching(build.Any, node)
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
func (s survey) follows(keys []string, nodeHints bool) error {
	truth := oracle.Cluster{Endpoints: build.EndpointsOf(corev1.IPv4Protocol, s.pods...)}
	for _, r := range s.routes {
		truth.Nodes = append(truth.Nodes, r.node)
	}
	for _, r := range s.routes {
		if wanted := truth.WantedWith(nodeHints, keys, r.node); !slices.Equal(r.addresses, wanted) {
			return fmt.Errorf("%s reaches %v from %s, but should reach %v", s.service, r.addresses, r.node.Name, wanted)
		}
	}
	return nil
}

func (s survey) sameAs(other survey) bool {
	return s.service == other.service && slices.EqualFunc(s.routes, other.routes, func(a, b route) bool {
		return a.node.ResourceVersion == b.node.ResourceVersion && slices.Equal(a.addresses, b.addresses)
	})
}

func (d *demo) print(s survey) {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	if d.network == nil {
		fmt.Fprintf(table, "NODE\tZONE\tRACK\tHINTS SEND CALLS TO %s TO\n", s.service)
	} else {
		fmt.Fprintf(table, "NODE\tZONE\tRACK\tPROXY\t%d CONNECTIONS TO %s LANDED ON\n", connectionsPerNode, s.service)
	}
	for _, r := range s.routes {
		cells := []string{r.node.Name, r.node.Labels[build.Zone], r.node.Labels[build.Rack]}
		if r.proxy != "" {
			cells = append(cells, string(r.proxy))
		}
		fmt.Fprintln(table, strings.Join(append(cells, s.describe(r)), "\t"))
	}
	_ = table.Flush() // a strings.Builder never fails
	d.say("", indent(text.String()))
}

func (s survey) describe(r route) string {
	var pods []string
	for _, address := range r.addresses {
		name := address
		if i := slices.IndexFunc(s.pods, func(pod *corev1.Pod) bool { return pod.Status.PodIP == address }); i >= 0 {
			name = s.pods[i].Name
		}
		if r.counts != nil {
			name += fmt.Sprintf(" (%d)", r.counts[address])
		}
		pods = append(pods, name)
	}
	slices.Sort(pods)
	return cmp.Or(strings.Join(pods, ", "), "no answer")
}
