// Package spillover plans hints that keep each endpoint's expected load within a limit, and as much traffic near its
// callers as that allows.
//
// # The problem
//
// A caller is a zone or a node, and has a demand. A proxy splits a caller's traffic evenly over the endpoints that name
// it, so naming a caller on n endpoints cuts its demand into n equal pieces. A caller that no hint names takes its
// fallback route: a node uses its zone's endpoints, and a zone uses all. An endpoint has room for a load up to the
// limit, and for 8 names. So this is bin packing with splittable items and a cardinality constraint, where an item
// prefers the bins that match it under an earlier key. That is NP-hard, and the stages below are heuristics with
// bounded work. They use integers only, and the same input always gives the same hints.
//
// minEndpoints is a floor on the number of pieces, which every stage keeps to. Both it and the limit give way to upTo.
//
// # Two layers
//
// Zone hints are planned first and must hold the limit alone, because older proxies and new nodes see nothing else.
// Node hints then refine them (spillover.go). The same stages plan both layers (layer.go).
//
// # Safe routes
//
// A guess, or named callers, are planned for as they are, by the stages below. Any other demand starts from routes that hold
// the limit whoever calls (safe.go). Zones' routes are then shortened as far as a measured demand and its ranges allow (narrow.go).
// Both only choose each route's size, and fill.go its endpoints. A demand that is measured by node is refined by the stages below,
// among only the nodes that send or that upTo confines (bynode.go).
//
// # The stages of a layer
//
// solve.go runs them in this order, and skips the costly ones once a plan is close to an upper bound (score.go).
//
//  1. Feasibility check (load.go). Plan as package plan does. If no endpoint is over the limit, that plan stands.
//  2. Local repair (repair.go), for nodes. Move only the callers of overloaded endpoints, so that few hints change.
//  3. First-fit decreasing (pack.go). Start afresh: key by key, and heaviest caller first, cut each demand into the
//     fewest pieces that fit. Consistent hashing (ring.go) says where a caller starts to look, so that one change
//     moves few hints, and a segment tree (segmenttree.go) finds the next endpoint with room.
//  4. Fixed-point iteration and bisection (reserve.go). Callers that stage 3 leaves unnamed load their fallback routes,
//     which takes room from the others. Guess that load, reserve room for it, pack, and correct the guess.
//  5. Limited discrepancy search with branch and bound (search.go, assign.go), for up to 64 endpoints and 12 callers.
//     With so few, one greedy choice can be far from the best, so try other numbers of pieces.
//  6. Load spreading (spread.go). Packing fills few endpoints and leaves others idle, so name each caller on more
//     of the endpoints that it wants, where there is room.
//
// Of two plans, the better is the one nearer the limit, and then the one that keeps more under the earliest key.
//
// # Ports
//
// Hints are the same for all ports, but a proxy applies them to each port apart, and counts an address once for each
// port number. Where ports differ, each gets a layer of its own to judge by (ports.go), and a last stage widens the
// routes that pass the limit or the floor on any of them (widen.go). Where they do not, none of this runs.
//
// # Standing hints
//
// A demand that counts single pods moves all through their rollout, and a fresh plan for a large Service differs in many
// slices after one pod's change. So for those two the stored hints are part of the input (standing.go). They are compared
// with a fresh plan, which for named callers leaves a quarter of the limit as headroom:
//
//  1. If that is the strict plan, it is used. It does not depend on the demand.
//  2. Otherwise the stored hints stand if they cover every ready endpoint, keep to the floor and to upTo, and hold the
//     limit or come as near as a fresh plan, unless clearly more could stay near (the margins in score.go).
//  3. Otherwise a large Service's are repaired (repair.go), if the result would stand.
//  4. Otherwise the plan with headroom replaces them if it costs little locality, and else the plan without.
//
// Routes that start from safe ones must hold for more than one demand, so they skip step 2: a repair leaves them as they are if they do.
// With no stored hints the plan is the one without headroom, but a large Service's narrowed routes always have a little (narrow.go).
// Planning again from any result changes nothing.
//
// # An example
//
// Zones a, b and c have two endpoints each. Zones a and b each send half of the demand, and the limit is 20% over an
// even share of 1/6, which is 1/5. Without spillover each endpoint of a and b carries 1/4, so stage 1 fails. Stage 3 cuts
// a's demand into three pieces of 1/6: two stay in a, and one goes to an endpoint of c. Zone b takes c's other endpoint.
// Every endpoint carries 1/6, and two thirds of the traffic stays in its zone. The files in ../testdata/spillover are
// more examples, with their hints and routes.
package spillover
