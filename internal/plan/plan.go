// Package plan turns the endpoints that each node wants into EndpointSlice hints.
//
// A plan depends only on the rule and the options: never on earlier hints, input order, a clock or chance.
// It uses integer arithmetic, so replicas on different processors agree.
package plan

import (
	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/internal/topology"
)

// MaxHints is the most zones, and the most nodes, that the API server lets one endpoint name.
const MaxHints = 8

// Options says what a plan may use and must hold to.
type Options struct {
	// NodeHints is whether the API server stores node hints. Without them only the zone plan is made.
	NodeHints bool
	// Spillover is nil for strict locality.
	Spillover *Spillover
}

// Spillover bounds the expected load on each endpoint.
type Spillover struct {
	MaxOverloadPercent int
	MinEndpoints       int
	// UpTo is the last level that spill may reach.
	UpTo topology.Level
	// Demand has a total above zero, unless the cluster has no nodes.
	Demand topology.Demand
}

// Hints plans one family, and returns each endpoint's hints by EndpointID. The hints share memory: treat them as read-only.
func Hints(rule *topology.Rule, options Options) []*discoveryv1.EndpointHints {
	var result layout
	if options.Spillover != nil {
		result = spill(rule, options.Spillover, options.NodeHints)
	} else {
		result = strict(rule, options.NodeHints)
	}
	defer scratchRows.giveBack(result.zones)
	defer scratchRows.giveBack(result.nodes)
	return result.render(rule)
}

// layout is a plan before it is spelt out: the zones and the nodes that each endpoint names. Either may be nil.
type layout struct {
	zones, nodes table
}

// strict follows the rule as closely as the cap allows, whatever the load.
func strict(rule *topology.Rule, nodeHints bool) layout {
	result := layout{zones: planZones(rule)}
	if nodeHints {
		result.nodes = planNodes(rule, routesOfStrict(rule, result.zones))
	}
	return result
}
