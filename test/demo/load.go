package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/network"
	"toporoute.io/toporoute/test/scenario"
)

const (
	// connectionsPerSample leaves 4% of noise in a pod's load, on a machine of any speed.
	connectionsPerSample = 3000
	// chance is how many points a count may read over its routes' overload, since proxies choose at random. It is four standard deviations.
	chance = 20
	// evenWidth is the length of the bar of a pod with an even share.
	evenWidth = 15
)

// loadSample is where some calls went, beside what the stored hints give on average. With no real traffic the two are the same.
type loadSample struct {
	flows, hinted scenario.Flows
	nodes         []*corev1.Node
	pods          []*corev1.Pod
}

func (s loadSample) locality() float64 { return s.flows.InZonePercent(s.nodes, s.pods) }

// load makes one sample's calls, and reports the CPU that they take. It fails if they, or the stored hints, put a pod over the limit.
func (d *demo) load(ctx context.Context, app *scenario.App, demand scenario.Demand) (loadSample, error) {
	if d.network == nil { // Outside the sample, whose load is that of the hints at one moment.
		time.Sleep(measureInterval / 2)
	}
	start := time.Now()
	s, err := d.sampleLoad(ctx, app, demand)
	if err != nil {
		return s, err
	}
	if err := app.ReportCPU(ctx, s.flows, start); err != nil {
		return s, err
	}
	if hinted, counted := s.hinted.OverloadPercent(len(s.pods)), s.flows.OverloadPercent(len(s.pods)); math.Round(hinted) > limit || counted > limit+chance {
		return s, fmt.Errorf("the busiest pod is %.0f%% over an even share, its routes give it %.0f%%, and the limit is %d%%", counted, hinted, limit)
	}
	return s, nil
}

func (d *demo) sampleLoad(ctx context.Context, app *scenario.App, demand scenario.Demand) (loadSample, error) {
	called := app.Mirror()
	nodes, nodesErr := d.cluster.StoredNodes(ctx)
	endpoints, endpointsErr := d.cluster.Endpoints(ctx, namespace, called.Name, corev1.IPv4Protocol)
	if err := cmp.Or(nodesErr, endpointsErr, d.cluster.Refresh(ctx, called)); err != nil {
		return loadSample{}, err
	}
	routes := map[string][]string{}
	for _, node := range nodes {
		routes[node.Name] = scenario.Route(called, endpoints, node)
	}
	s := loadSample{hinted: demand.Spread(routes, connectionsPerSample), nodes: nodes, pods: app.Pods}
	if d.network == nil {
		s.flows = s.hinted
		return s, nil
	}
	// A proxy drops the connections to a Service that it has no rule for yet, and a probe soon gives up on those.
	for name := range demand {
		if err := scenario.Await(ctx, func(ctx context.Context) error {
			_, err := d.network.Node(name).Probe(ctx, network.ClusterIP(called), 1)
			return err
		}); err != nil {
			return s, err
		}
	}
	var err error
	s.flows, err = demand.Send(ctx, d.network, network.ClusterIP(called), connectionsPerSample)
	return s, err
}

func (d *demo) printLoad(s loadSample) {
	zones := map[string]string{}
	for _, node := range s.nodes {
		zones[node.Name] = node.Labels[build.Zone]
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "POD\tCALLED FROM\tLOAD (│ IS THE LIMIT)\tAGAINST AN EVEN SHARE")
	for _, pod := range s.pods {
		from := map[string]bool{}
		for flow := range s.flows {
			if flow.Pod == pod.Status.PodIP {
				from["zone "+zones[flow.Node]] = true
			}
		}
		load := s.flows.ByPod()[pod.Status.PodIP] * float64(len(s.pods)) / s.flows.Total()
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", pod.Name, cmp.Or(strings.Join(slices.Sorted(maps.Keys(from)), ", "), "nowhere"), bar(load), verdict(load))
	}
	_ = table.Flush() // a strings.Builder never fails
	d.say("", indent(text.String()), indent(fmt.Sprintf("%.0f%% of the calls stay in their zone.", s.locality())))
}

// bar draws a load, of which 1 is an even share, with a line at the limit.
func bar(load float64) string {
	const limitWidth = evenWidth * (100 + limit) / 100
	width := int(math.Round(load * evenWidth))
	under := strings.Repeat("█", min(width, limitWidth)) + strings.Repeat("░", max(0, limitWidth-width))
	return fmt.Sprintf("%s│%-*s", under, evenWidth, strings.Repeat("█", max(0, width-limitWidth)))
}

func verdict(load float64) string {
	percent := int(math.Round(100 * (load - 1)))
	if percent > limit {
		return fmt.Sprintf("%+4d%%  OVER THE LIMIT", percent)
	}
	return fmt.Sprintf("%+4d%%", percent)
}
