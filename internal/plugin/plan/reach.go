package plan

import (
	"slices"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/plugin/view"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/internal/topology"
)

// Reach is the range of what measuring can make of safe routes, by where the callers turn out to be.
type Reach struct {
	// Best is for callers that are spread over the zones as the pods are.
	Best assess.Outcome `json:"best"`
	// Worst is for callers that are all in WorstZone, which has the fewest pods.
	Worst     assess.Outcome `json:"worst"`
	WorstZone string         `json:"worstZone"`
}

// reachOf takes a plan, its routings and their outcome. It is nil unless some routes are wider than the list's for want of a measurement.
func reachOf(cluster *view.Cluster, d *routing.Desired, e assess.Evaluator, routings []assess.Routing, planned assess.Outcome) *Reach {
	zones := cluster.Nodes().Zones()
	if d.Decision.Demand().By != v1alpha1.DemandByMeasured || d.Demand.IsKnown() || planned.WidenedNodes == 0 || zones.Len() < 2 || len(routings) == 0 {
		return nil
	}
	rule, pods, total := routings[0].Rule, make([]float64, zones.Len()), 0.0
	for _, id := range rule.Eligible() {
		if zone := zones.Of(rule.Family.Endpoints[id].Node); zone != topology.NoDomain {
			pods[zone]++
			total++
		}
	}
	worstZone := topology.NoDomain
	for zone := range topology.Domain(zones.Len()) {
		calls := slices.ContainsFunc(zones.Nodes(zone), func(node topology.NodeID) bool { return d.Demand.Senders[node] > 0 })
		if pods[zone] /= max(total, 1); calls && (worstZone == topology.NoDomain || pods[zone] < pods[worstZone]) {
			worstZone = zone
		}
	}
	if total == 0 || worstZone == topology.NoDomain {
		return nil
	}

	// A lone zone needs all of its safe route, so that end takes no second plan.
	e.Demand = cluster.CalledFrom(worstZone, d.Decision.Demand())
	r := &Reach{Worst: e.Worst(routings).Rounded(), WorstZone: zones.Name(worstZone)}
	best := routing.DesireAfresh(view.OnceMeasured(cluster, pods), routing.KeyOf(d.Source.Stored), d.Source.Stored, d.Decision)
	e.Demand = best.Demand
	r.Best = e.Worst(e.Read(best.Called(cluster))).Rounded()
	return r
}
