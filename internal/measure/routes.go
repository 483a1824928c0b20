package measure

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/internal/proxy"
	"toporoute.io/toporoute/internal/topology"
)

// Routes is how the stored hints spread each caller's traffic over a Service's ready endpoints.
// Where families or ports differ it describes the first, since a pod's load is not known by either.
type Routes struct {
	nodes  *topology.Index
	byNode *proxy.Routes
	family *topology.Family
	ready  []topology.EndpointID
	// ofZone is by zone and then by EndpointID: the part of the zone's calls that lands there, if its senders send alike.
	ofZone [][]float64
	// splitsZones is whether some sender has a route of its own.
	splitsZones bool
}

// NewRoutes reads the slices of the Service that clients call. It returns nil if they have no ready endpoint.
func NewRoutes(nodes *topology.Index, senders topology.Demand, all []*discoveryv1.EndpointSlice) *Routes {
	families := topology.Collect(nodes, all)
	if len(families) == 0 {
		return nil
	}
	family := families[0]
	r := &Routes{nodes: nodes, family: family, byNode: proxy.Read(nodes, family, family.StoredHints(), proxy.AllHints)}
	for e := range topology.EndpointID(len(family.Endpoints)) {
		if family.Endpoints[e].Eligible() {
			r.ready = append(r.ready, e)
		}
	}
	if len(r.ready) == 0 {
		return nil
	}
	classes := nodes.Classes(r.byNode.Callers())
	sending, byZone := classes.Sum(senders), make([][]int, nodes.Zones().Len())
	for i, class := range classes.All {
		if zone := nodes.Zones().Of(class.Node); zone != topology.NoDomain {
			byZone[zone] = append(byZone[zone], i)
		}
	}
	for _, inZone := range byZone {
		if !slices.ContainsFunc(inZone, func(i int) bool { return sending[i] > 0 }) { // All its nodes count, as when a profile is read back.
			for _, i := range inZone {
				sending[i] = int64(classes.All[i].Size)
			}
		}
		r.ofZone = append(r.ofZone, r.spread(classes, sending, inZone))
	}
	return r
}

func (r *Routes) origin(zone int) Origin {
	return Origin{Zone: r.nodes.Zones().Name(topology.Domain(zone))}
}

// pod is empty for one in another namespace. A slice may name any pod, and its load is not for this namespace to see.
func (r *Routes) pod(e topology.EndpointID) types.NamespacedName {
	if endpoint := &r.family.Endpoints[e]; endpoint.Pod().Namespace == endpoint.Slice.Namespace {
		return endpoint.Pod()
	}
	return types.NamespacedName{}
}

// spread shares one unit of traffic among some classes, by how many senders each has.
func (r *Routes) spread(classes *topology.Classes, sending topology.Demand, from []int) []float64 {
	loads, total := make([]float64, len(r.family.Endpoints)), 0.0
	for _, i := range from {
		total += float64(sending[i])
	}
	for _, i := range from {
		if route := r.byNode.From(classes.All[i].Node); sending[i] > 0 {
			r.splitsZones = r.splitsZones || !route.Shared()
			send(loads, route, float64(sending[i])/total)
		}
	}
	return loads
}

func send(loads []float64, route proxy.Route, amount float64) {
	for _, e := range route.Endpoints {
		loads[e] += amount / float64(len(route.Endpoints))
	}
}

// overload is how far a demand would put the busiest endpoint over an even share.
func (r *Routes) overload(demand demandShares) float64 {
	loads := make([]float64, len(r.family.Endpoints))
	for origin, share := range demand {
		if node := r.nodes.Find(origin.Node); node != topology.NoNode {
			send(loads, r.byNode.From(node), share)
		} else if zone := r.nodes.Zones().Find(origin.Zone); zone != topology.NoDomain {
			for e, part := range r.ofZone[zone] {
				loads[e] += share * part
			}
		}
	}
	return slices.Max(loads)*float64(len(r.ready)) - 1
}

// known leaves out the callers that the cluster no longer has.
func (r *Routes) known(demand demandShares) demandShares {
	kept := demandShares{}
	for origin, share := range demand {
		if r.nodes.Find(origin.Node) != topology.NoNode || r.nodes.Zones().Find(origin.Zone) != topology.NoDomain {
			kept[origin] = share
		}
	}
	return kept.normalised()
}

// destinations is where each zone's calls land, by the zone's name and then by address. It keeps no slice or node index alive.
type destinations map[string]shares[uint64]

func (r *Routes) destinations() destinations {
	all := make(destinations, len(r.ofZone))
	for zone, parts := range r.ofZone {
		to := shares[uint64]{}
		for _, e := range r.ready {
			if parts[e] > 0 {
				to[r.family.Endpoints[e].Hash] = parts[e]
			}
		}
		all[r.origin(zone).Zone] = to
	}
	return all
}

// distance is the most of one zone's calls that land elsewhere than they did.
func (d destinations) distance(earlier destinations) (most float64) {
	for zone, to := range d {
		if from, found := earlier[zone]; found {
			most = max(most, to.distance(from))
		}
	}
	return most
}

// areByZone reports whether pods' load can be worked back to demand by zone.
func (r *Routes) areByZone() bool {
	return len(r.ofZone) > 1 && len(r.ofZone) <= MaxZones && !r.splitsZones
}

// tell reports whether zones' routes differ. If not, pods' load says nothing of them.
func (r *Routes) tell() bool {
	return slices.ContainsFunc(r.ofZone, func(parts []float64) bool { return !floats.EqualApprox(parts, r.ofZone[0], 1e-9) })
}

// withOwnPods names the zones that have every pod, though a list gives them fewer, and not the same as all others.
func (r *Routes) withOwnPods(keys []string, minimum int) (names []string) {
	rule := topology.NewRule(r.nodes, keys, r.family).WithMinimum(minimum, topology.Level(len(keys)-1))
	if rule.WantAlike() || slices.ContainsFunc(r.ready, func(e topology.EndpointID) bool { return r.ofZone[0][e] == 0 }) {
		return nil
	}
	for zone := range r.ofZone {
		if group, _ := rule.WantedByZone(topology.Domain(zone), 0); len(rule.Members(group)) < len(r.ready) {
			names = append(names, r.origin(zone).Zone)
		}
	}
	return names
}

func (r *Routes) name(e topology.EndpointID) string { return r.family.Endpoints[e].Name() }

// zoneOf is negative for a pod with no known zone.
func (r *Routes) zoneOf(e topology.EndpointID) int {
	return int(r.nodes.Zones().Of(r.family.Endpoints[e].Node))
}

func (r *Routes) sameCallers(a, b topology.EndpointID) bool {
	return !slices.ContainsFunc(r.ofZone, func(parts []float64) bool { return parts[a] != parts[b] })
}

func (r *Routes) zoneOrigins() []Origin {
	origins := make([]Origin, len(r.ofZone))
	for zone := range origins {
		origins[zone] = r.origin(zone)
	}
	return origins
}

// byZone adds each node's demand to its zone's. One with no zone stays as it is.
func (r *Routes) byZone(demand demandShares) demandShares {
	folded := demandShares{}
	for origin, share := range demand {
		if zone := r.nodes.Zones().Of(r.nodes.Find(origin.Node)); zone != topology.NoDomain {
			origin = r.origin(int(zone))
		}
		folded[origin] += share
	}
	return folded
}
