package explain

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/demand"
	"toporoute.io/toporoute/internal/topology"
)

// ZoneShare is the share of all traffic that one zone sends. Zone is empty for the nodes that have none.
type ZoneShare struct {
	Zone  string  `json:"zone,omitempty"`
	Share float64 `json:"share"`
	// Least and Most are how far it may be from that, where the operator measured it.
	Least *float64 `json:"least,omitempty"`
	Most  *float64 `json:"most,omitempty"`
}

// zoneShares lists every zone, even one that sends nothing. It is nil if no node has a zone.
func zoneShares(e demand.Estimate) []ZoneShare {
	zones, total := e.Nodes.Zones(), e.Weights.Total()
	if zones.Len() == 0 || total == 0 {
		return nil
	}
	sums := make([]int64, zones.Len()+1)
	for node, weight := range e.Weights {
		sums[zones.Of(topology.NodeID(node))-topology.NoDomain] += weight
	}
	var shares []ZoneShare
	for i, sum := range sums {
		if zone := topology.Domain(i) + topology.NoDomain; zone != topology.NoDomain || sum > 0 {
			share := ZoneShare{Zone: zones.Name(zone), Share: assess.Round(float64(sum) / float64(total))}
			if r, found := ptr.Deref(e.Evidence, topology.Evidence{}).Ranges[share.Zone]; found && e.IsKnown() {
				share.Least, share.Most = new(float64(r.Least)/topology.WholeDemand), new(float64(r.Most)/topology.WholeDemand)
			}
			shares = append(shares, share)
		}
	}
	slices.SortStableFunc(shares, func(a, b ZoneShare) int { return cmp.Compare(b.Share, a.Share) })
	return shares
}

// Measured is what the operator last wrote of a Service's load. It writes only when that changes by more than noise.
type Measured struct {
	Source         v1alpha1.MeasurementSource `json:"source,omitempty"`
	LastChangeTime metav1.Time                `json:"lastChangeTime,omitzero"`
	// WorstOverload is the busiest pod's, and Idle the part of the pods' load that no call causes. They are set where pods' load is read.
	WorstOverload *float64                 `json:"worstOverload,omitempty"`
	Idle          *float64                 `json:"idle,omitempty"`
	Unexplained   v1alpha1.UnexplainedLoad `json:"unexplained,omitempty"`
	// OddZone is the zone of an Unexplained that is about one. TrialZone has another route than its safe one, to learn what it sends.
	OddZone   string `json:"oddZone,omitempty"`
	TrialZone string `json:"trialZone,omitempty"`
	// ListedPods counts the pods that the profile has a load for, which are the busiest. Some may be gone.
	ListedPods int `json:"listedPods"`
}

// addMeasurement sets each pod's measured load beside its expected load. status may be nil.
func (r *Report) addMeasurement(status *v1alpha1.TrafficProfileStatus) {
	if status == nil {
		return
	}
	r.Measured = &Measured{
		Source: status.Source, LastChangeTime: status.LastChangeTime, Unexplained: status.Unexplained, ListedPods: len(status.Pods),
		WorstOverload: fraction(status.OverloadPercent), Idle: fraction(status.IdlePercent), OddZone: status.OddZone, TrialZone: status.TrialZone,
	}
	overloads := make(map[string]float64, len(status.Pods))
	for _, pod := range status.Pods {
		overloads[pod.Name] = assess.Round(float64(pod.LoadPercent)/100 - 1)
	}
	for _, family := range r.Families {
		for i := range family.Endpoints {
			e := &family.Endpoints[i]
			if overload, listed := overloads[e.Pod]; listed && e.Ready && e.Pod != "" {
				e.MeasuredOverload, e.OverloadWithIdle = &overload, new(assess.Round(e.Overload*(1-ptr.Deref(r.Measured.Idle, 0))))
			}
		}
	}
}

func fraction(percent *int32) *float64 {
	if percent == nil {
		return nil
	}
	return new(float64(*percent) / 100)
}
