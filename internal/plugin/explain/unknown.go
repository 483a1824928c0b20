package explain

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/plugin/view"
	"toporoute.io/toporoute/internal/plugin/words"
	"toporoute.io/toporoute/internal/topology"
)

// noteZones names the nodes and the endpoints that keep a part of the traffic out of the share that crosses zones.
func (r *Report) noteZones(nodes *topology.Index) {
	if nodes.Zones().Len() == 0 {
		if nodes.Domains(corev1.LabelFailureDomainBetaZone).Len() > 0 && len(r.Families) > 0 {
			r.Notes.Addf(view.ReasonZoneUnknown, "the nodes have only the older label %s, which proxies do not read: give them %s", corev1.LabelFailureDomainBetaZone, corev1.LabelTopologyZone)
		}
		return
	}
	unplaced := sets.New[string]()
	unknown := false
	for i := range r.Families {
		f := &r.Families[i]
		unknown = unknown || f.ZoneUnknown > 0
		for _, e := range f.Endpoints {
			if e.Ready && e.Zone == "" && nodes.Find(e.Node) == topology.NoNode {
				unplaced.Insert(e.Address)
			}
		}
	}
	if len(unplaced) > 0 {
		r.Notes.Addf(view.ReasonZoneUnknown, "neither a zone nor a known node is given for %s: %s", words.Count(len(unplaced), "ready endpoint"), words.Some(sets.List(unplaced), 3))
	}
	// If the zone is a key, the nodes that lack it have a note already.
	if lacking := assess.NodesLacking(nodes, corev1.LabelTopologyZone); unknown && len(lacking) > 0 && !slices.Contains(r.Keys, corev1.LabelTopologyZone) {
		r.Notes.Addf(view.ReasonZoneUnknown, "%s is missing on %s: %s", corev1.LabelTopologyZone, words.Count(len(lacking), "node"), words.Some(lacking, 3))
	}
}
