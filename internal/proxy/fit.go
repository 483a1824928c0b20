package proxy

import (
	"fmt"
	"slices"

	"toporoute.io/toporoute/internal/topology"
)

// Fit compares a node's route with the endpoints that it wants. A greater Fit is worse.
type Fit int8

const (
	// Exact is the wanted endpoints, all of them and no others.
	Exact Fit = iota
	// Narrowed is only some of them.
	Narrowed
	// Widened includes an endpoint that is not wanted.
	Widened
)

var fitNames = []string{Exact: "exact", Narrowed: "narrowed", Widened: "widened"}

func (f Fit) String() string { return fitNames[f] }

// MarshalText gives the name.
func (f Fit) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText reads a name.
func (f *Fit) UnmarshalText(text []byte) error {
	i := slices.Index(fitNames, string(text))
	if i < 0 {
		return fmt.Errorf("the fit %q is none of %q", text, fitNames)
	}
	*f = Fit(i)
	return nil
}

// Fits judges every node's route, by NodeID. Where a rule offers no ready endpoint, any route is exact.
func Fits(rule *topology.Rule, routes *Routes) []Fit {
	// The nodes that share a route and want the same group are judged once.
	type sharedKey struct {
		zone   topology.Domain
		wanted topology.Group
	}
	judged := map[sharedKey]Fit{}
	fits := make([]Fit, rule.Nodes.Len())
	for node := range topology.NodeID(len(fits)) {
		route := routes.From(node)
		group, found := rule.Wanted(node, 0)
		switch {
		case !found && (len(route.Endpoints) == 0 || !rule.Family.Endpoints[route.Endpoints[0]].Ready()):
			fits[node] = Exact
		case !found || len(route.Endpoints) > len(rule.Members(group)):
			fits[node] = Widened
		case route.shared():
			key := sharedKey{route.Zone, group}
			fit, known := judged[key]
			if !known {
				fit = judge(rule, group, route)
				judged[key] = fit
			}
			fits[node] = fit
		default:
			fits[node] = judge(rule, group, route)
		}
	}
	return fits
}

func judge(rule *topology.Rule, wanted topology.Group, route Route) Fit {
	switch {
	case !rule.ContainsAll(wanted, route.Endpoints):
		return Widened
	case len(route.Endpoints) < len(rule.Members(wanted)):
		return Narrowed
	default:
		return Exact
	}
}
