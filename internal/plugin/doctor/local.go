package doctor

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"toporoute.io/toporoute/internal/plugin/fleet"
	"toporoute.io/toporoute/internal/plugin/summary"
	"toporoute.io/toporoute/internal/plugin/words"
	"toporoute.io/toporoute/internal/proxy"
	"toporoute.io/toporoute/internal/routing"
	"toporoute.io/toporoute/internal/topology"
)

func isExternalLocal(service *corev1.Service) bool {
	return service.Spec.ExternalTrafficPolicy == corev1.ServiceExternalTrafficPolicyLocal
}

// stranded has a finding for each InPlace Service with a Local traffic policy where the stored hints leave out all of a node's own pods.
// kube-proxy ignores hints under such a policy. program applies them first, and so has no endpoint left.
func (c *checker) stranded(program string, reads proxy.Behaviour, local func(*corev1.Service) bool) []summary.Finding {
	var findings []summary.Finding
	for _, g := range c.governed {
		if !fleet.IsStoredInPlace(g.source) || !local(g.source) { // By the label, since an older manager may decide otherwise.
			continue
		}
		key := routing.KeyOf(g.source)
		if nodes := strandedNodes(c.cluster.Nodes(), c.cluster.Slices(key), reads); len(nodes) > 0 {
			findings = append(findings, newFinding(
				CheckOtherProxies, Broken, Likely,
				fmt.Sprintf("%s applies hints before a Local traffic policy, so %s refuses calls on %s whose own pods its hints leave out: %s.",
					program, key, words.Count(len(nodes), "node"), words.Some(nodes, 3)),
				"Use Mirror or Native mode for it. A running manager of the plugin's version takes such hints back.",
			))
		}
	}
	return findings
}

func strandedNodes(nodes *topology.Index, all []*discoveryv1.EndpointSlice, reads proxy.Behaviour) []string {
	names := sets.New[string]()
	for _, family := range topology.PerPort(nodes, all) {
		routes := proxy.Read(nodes, family, family.StoredHints(), reads)
		seen := sets.New(topology.NoNode)
		for _, e := range family.Endpoints {
			if !e.Ready() || seen.Has(e.Node) {
				continue
			}
			seen.Insert(e.Node)
			own := func(id topology.EndpointID) bool { return family.Endpoints[id].Node == e.Node }
			if !slices.ContainsFunc(routes.From(e.Node).Endpoints, own) {
				names.Insert(nodes.Name(e.Node))
			}
		}
	}
	return sets.List(names)
}
