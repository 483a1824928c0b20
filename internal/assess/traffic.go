package assess

import (
	"slices"

	"toporoute.io/toporoute/internal/proxy"
	"toporoute.io/toporoute/internal/topology"
)

// Traffic is where a demand is expected to land. It is an estimate from routes, not a measurement.
type Traffic struct {
	// KeptAt is the share of the demand that lands at each level of the list and no earlier one.
	KeptAt []float64
	// Spilled is the share that lands past the first key that its node matches.
	Spilled float64
	// Unanswered is the share from nodes with no route.
	Unanswered float64
	// Load is the share that each endpoint gets, by EndpointID.
	Load []float64
	// WorstOverload is the busiest ready endpoint's load over an even share, minus one.
	WorstOverload float64
}

// worstCase is the busiest endpoint's overload if all calls came from the one node, of those that may call, where that hurts most.
// weights is by class, and senders by node.
func (r Routing) worstCase(weights, senders topology.Demand) (overload float64) {
	sending := weights
	if slices.Contains(weights, 0) {
		sending = r.Classes.Sum(senders)
	}
	for i, class := range r.Classes.All {
		if size := len(r.Routes.From(class.Node).Endpoints); size > 0 && (weights[i] > 0 || sending[i] > 0) {
			overload = max(overload, float64(len(r.Rule.Eligible()))/float64(size)-1)
		}
	}
	return overload
}

// roundingError is well above what summing shares in floating point loses, and well below any real difference.
const roundingError = 1e-9

// Over reports whether an overload that is worked out from routes passes a limit. Exactly at the limit is within it.
func Over(overload float64, maxOverloadPercent int) bool {
	return overload > float64(maxOverloadPercent)/100+roundingError
}

// Within reports whether no endpoint is Over a limit.
func (t Traffic) Within(maxOverloadPercent int) bool {
	return !Over(t.WorstOverload, maxOverloadPercent)
}

// Estimate sends a demand along routes.
func Estimate(rule *topology.Rule, routes *proxy.Routes, weights topology.Demand) Traffic {
	classes := rule.ClassesBeside(routes.Callers())
	return Routing{Rule: rule, Routes: routes, Classes: classes}.estimate(classes.Sum(weights))
}

// estimate takes weights by class.
func (r Routing) estimate(weights topology.Demand) Traffic {
	rule := r.Rule
	t := Traffic{KeptAt: make([]float64, rule.Levels()), Load: make([]float64, len(rule.Family.Endpoints))}
	total := float64(weights.Total())
	counter := newDistanceCounter(rule)
	// Nodes with the same shared route are summed first, so that a zone's endpoints are visited once.
	type flow struct {
		endpoints []topology.EndpointID
		each      float64
	}
	var flows []flow
	for i, weight := range weights {
		if weight == 0 {
			continue
		}
		node := r.Classes.All[i].Node
		route := r.Routes.From(node)
		if len(route.Endpoints) == 0 {
			t.Unanswered += float64(weight) / total
			continue
		}
		each := float64(weight) / total / float64(len(route.Endpoints))
		if route.Shared() {
			flows = append(flows, make([]flow, max(0, int(route.ID)+1-len(flows)))...)
			flows[route.ID] = flow{route.Endpoints, flows[route.ID].each + each}
		} else {
			t.send(route.Endpoints, each)
		}
		wanted, _ := rule.Wanted(node, 0)
		counts := counter.count(node, route)
		for l := range rule.Levels() {
			t.KeptAt[l] += each * float64(counts[l])
			if l > wanted.Level {
				t.Spilled += each * float64(counts[l])
			}
		}
	}
	for _, f := range flows {
		t.send(f.endpoints, f.each)
	}
	if overload := slices.Max(append(t.Load, 0))*float64(len(rule.Eligible())) - 1; overload > roundingError {
		t.WorstOverload = overload
	}
	return t
}

func (t *Traffic) send(endpoints []topology.EndpointID, each float64) {
	for _, e := range endpoints {
		t.Load[e] += each
	}
}

// busiest returns the address with the most load, and of equals the first, so that a message does not flap.
func (t Traffic) busiest(family *topology.Family) (address string) {
	most := slices.Max(append(t.Load, 0))
	for i, load := range t.Load {
		if candidate := family.Endpoints[i].Name(); load > most-roundingError && (address == "" || candidate < address) {
			address = candidate
		}
	}
	return address
}
