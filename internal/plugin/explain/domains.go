package explain

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/internal/topology"
)

// Domain is the Service of one value of a node label, as it is stored.
type Domain struct {
	Key            string `json:"key"`
	Value          string `json:"value"`
	Service        string `json:"service"`
	Nodes          int    `json:"nodes"`
	ReadyEndpoints int    `json:"readyEndpoints"`
}

// isSteerable is false for a Service that gives every caller the same, through DNS.
func isSteerable(service *corev1.Service) bool {
	return policy.CanBeMirrored(service) || mirror.DomainOf(service).Keys != ""
}

func (r *Report) addDomains(d *routing.Desired, nodes *topology.Index, only topology.NodeID) {
	for _, m := range d.Domains {
		if m.Service.Stored == nil {
			continue
		}
		stored := mirror.DomainOf(m.Service.Stored)
		domains := nodes.Domains(stored.Key())
		callers := domains.Nodes(domains.Find(stored.Value))
		if only != topology.NoNode && !slices.Contains(callers, only) {
			continue
		}
		domain := Domain{Key: stored.Key(), Value: stored.Value, Service: m.Name, Nodes: len(callers)}
		for _, change := range m.Slices {
			for i := 0; change.Stored != nil && i < len(change.Stored.Endpoints); i++ {
				if topology.IsReady(&change.Stored.Endpoints[i]) {
					domain.ReadyEndpoints++
				}
			}
		}
		r.Domains = append(r.Domains, domain)
	}
}

func (r *Report) addDrains(cluster routing.Cluster, source *corev1.Service) {
	nodes := cluster.Nodes()
	used := routing.DrainedNodes(nodes, cluster.Slices(routing.KeyOf(source)))
	for _, drain := range nodes.Drains() {
		if drain.Inactive == "" && slices.ContainsFunc(drain.Nodes, func(node topology.NodeID) bool { return used.Has(nodes.Name(node)) }) {
			r.Drains = append(r.Drains, drain.Name)
		}
	}
}
