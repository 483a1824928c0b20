package demand

import (
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/topology"
)

// byClients weighs each node by the callers on it: the pods that clients selects, and the ready endpoints of clientServices.
// Those count on any node, a worker or not, unless a nodeSelector leaves it out. No note names a pod or another namespace.
type byClients struct {
	namespace string
	services  []string
	clients   []*policy.Client
}

// clientPod is one selected pod.
type clientPod struct {
	node   topology.NodeID
	weight int64
}

func (c byClients) dependencies() []Dependency {
	var all []Dependency
	for _, name := range c.services {
		all = append(all, OnEndpoints(types.NamespacedName{Namespace: c.namespace, Name: name}))
	}
	for _, client := range c.clients {
		if client.Namespaces == nil {
			all = append(all, Dependency{Kind: Pods, Client: client, Namespace: c.namespace})
		} else {
			all = append(all, Dependency{Kind: Pods, Client: client}, Dependency{Kind: Namespaces, Client: client})
		}
	}
	return all
}

func (c byClients) weigh(in input, e *Estimate) {
	pods, unmatched, err := c.selectPods(in)
	if err != nil {
		e.cannotRead(err) // To count only the rest would pass off a part of the callers as all.
		return
	}
	weights, absent := c.countEndpoints(in, pods)
	count := len(pods) + int(weights.Total())
	for _, pod := range pods {
		weights[pod.node] += pod.weight
	}
	switch {
	case absent != "":
		e.fallBack("the client Service %s does not exist", absent)
	case count == 0 && len(c.clients) == 0:
		e.fallBack("demand.clientServices have no ready endpoint on a sending node")
	case count == 0:
		e.fallBack("demand.clients selects no ready pod on a sending node%s", consentRule(c.clients...))
	case len(unmatched) > 0: // Its pods may be calling under other labels.
		e.fallBack("demand.clients[%d] selects no ready pod on a sending node%s", unmatched[0], consentRule(c.clients[unmatched[0]]))
	default:
		e.Weights, e.Basis, e.ClientPods, e.Description = weights, v1alpha1.BasisClients, count, "demand by client pods on"
	}
}

// consentRule depends on the spec alone, so it tells nothing of other namespaces.
func consentRule(clients ...*policy.Client) string {
	for _, client := range clients {
		if _, needed := client.Namespaces.(policy.Consenting); needed {
			return " (another namespace's pods count only if it has the label " + v1alpha1.LabelCountCallers + "=true)"
		}
	}
	return ""
}

func (in input) sends(node topology.NodeID) bool {
	return node != topology.NoNode && (in.selected == nil || in.selected[node] > 0)
}

// selectPods also returns the positions of the clients that select none.
func (c byClients) selectPods(in input) (pods map[types.NamespacedName]clientPod, unmatched []int, err error) {
	if len(c.clients) == 0 {
		return nil, nil, nil
	}
	index, err := in.cluster.Pods()
	if err != nil {
		return nil, nil, err
	}
	pods = map[types.NamespacedName]clientPod{}
	for i, client := range c.clients {
		namespaces, matched := []string{c.namespace}, false
		if client.Namespaces != nil {
			if namespaces, err = in.cluster.Namespaces(client.Namespaces); err != nil {
				return nil, nil, err
			}
		}
		for _, namespace := range namespaces {
			index.Select(namespace, client.Pods, func(name, nodeName string) {
				if key, node := (types.NamespacedName{Namespace: namespace, Name: name}), in.nodes.Find(nodeName); in.sends(node) {
					pods[key], matched = clientPod{node, max(pods[key].weight, client.Weight)}, true
				}
			})
		}
		if !matched {
			unmatched = append(unmatched, i)
		}
	}
	return pods, unmatched, nil
}

// countEndpoints counts, on each node, the ready endpoints of clientServices that are not among some pods, or names a Service that does not exist.
func (c byClients) countEndpoints(in input, counted map[types.NamespacedName]clientPod) (_ topology.Demand, absent string) {
	var all []*discoveryv1.EndpointSlice
	for _, name := range c.services {
		key := types.NamespacedName{Namespace: c.namespace, Name: name}
		if in.cluster.Service(key) == nil {
			return make(topology.Demand, in.nodes.Len()), name
		}
		all = append(all, in.cluster.Slices(key)...)
	}
	// A pod in two Services, or with two families, counts once.
	weights := make(topology.Demand, in.nodes.Len())
	for _, family := range topology.Collect(in.nodes, all) {
		counts := make(topology.Demand, in.nodes.Len())
		for _, endpoint := range family.Endpoints {
			if _, found := counted[endpoint.Pod()]; !found && endpoint.Ready() && in.sends(endpoint.Node) {
				counts[endpoint.Node]++
				weights[endpoint.Node] = max(weights[endpoint.Node], counts[endpoint.Node])
			}
		}
	}
	return weights, ""
}
