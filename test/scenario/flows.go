package scenario

import (
	"context"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/network"
)

// Demand is how many connections each node makes in one round, by the node's name.
type Demand map[string]int

// Total is the number of connections in a round.
func (d Demand) Total() (total int) {
	for _, connections := range d {
		total += connections
	}
	return total
}

// Flow is the way from a node, by name, to a pod, by address.
type Flow struct{ Node, Pod string }

// Flows is how many connections took each way, or are expected to.
type Flows map[Flow]float64

// Send makes at least total real connections, in whole rounds, so that the nodes' shares are exact on a machine of any speed.
func (d Demand) Send(ctx context.Context, from *network.Network, target network.Target, total int) (Flows, error) {
	flows := Flows{}
	for sent := 0; sent < total; sent += d.Total() {
		for name, connections := range d {
			for range connections {
				pod, err := from.Node(name).Call(ctx, target, network.CallTimeout)
				if err != nil {
					return flows, err
				}
				flows[Flow{name, pod}]++
			}
		}
	}
	return flows, nil
}

// Spread is the mean outcome of total connections, if each node chooses evenly among the addresses of its route.
func (d Demand) Spread(routes map[string][]string, total float64) Flows {
	flows := Flows{}
	for name, connections := range d {
		for _, pod := range routes[name] {
			flows[Flow{name, pod}] = total * float64(connections) / float64(d.Total()*len(routes[name]))
		}
	}
	return flows
}

// ReportCPU does what metrics-server would for pods that took some connections from start until now. Those take 0.4 cores of
// the mean pod, and each idles at 0.05. The failing pods spend a fifth as much on a call. It needs InstallPodMetrics.
func (w *Workload) ReportCPU(ctx context.Context, flows Flows, start time.Time, failing ...*corev1.Pod) error {
	byPod, end := flows.ByPod(), time.Now()
	for _, pod := range w.Pods {
		busy := 0.4 * byPod[pod.Status.PodIP] * float64(len(w.Pods)) / flows.Total()
		if slices.Contains(failing, pod) {
			busy /= 5
		}
		if err := w.Cluster.SetPodCPU(ctx, w.Namespace, pod.Name, cluster.CPUSample{Cores: 0.05 + busy, End: end, Window: end.Sub(start)}); err != nil {
			return err
		}
	}
	return nil
}

// Total is the number of connections.
func (f Flows) Total() (total float64) {
	for _, connections := range f {
		total += connections
	}
	return total
}

// ByPod adds up the connections by address.
func (f Flows) ByPod() map[string]float64 {
	byPod := map[string]float64{}
	for flow, connections := range f {
		byPod[flow.Pod] += connections
	}
	return byPod
}

// SameWays reports whether both have connections on the same ways, whatever their numbers.
func (f Flows) SameWays(other Flows) bool {
	return maps.EqualFunc(f, other, func(_, _ float64) bool { return true })
}

// OverloadPercent is how far the busiest pod is over an even share among that many pods. There must be a connection.
func (f Flows) OverloadPercent(pods int) float64 {
	return 100 * (slices.Max(slices.Collect(maps.Values(f.ByPod())))*float64(pods)/f.Total() - 1)
}

// InZonePercent is the share of connections that stayed in their node's zone.
func (f Flows) InZonePercent(nodes []*corev1.Node, pods []*corev1.Pod) float64 {
	nodeZones, podZones := map[string]string{}, map[string]string{}
	for _, node := range nodes {
		nodeZones[node.Name] = node.Labels[build.Zone]
	}
	for _, pod := range pods {
		podZones[pod.Status.PodIP] = nodeZones[pod.Spec.NodeName]
	}
	inZone := 0.0
	for flow, connections := range f {
		if zone := nodeZones[flow.Node]; zone != "" && zone == podZones[flow.Pod] {
			inZone += connections
		}
	}
	return 100 * inZone / f.Total()
}
