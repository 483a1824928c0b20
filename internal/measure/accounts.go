package measure

import (
	"cmp"
	"slices"
)

// Multiple hypothesis tracking, by a beam search over filters.
//
// The same loads can have several causes: callers have moved, a zone's pods spend less on a call, or old connections have not yet
// followed the routes. To take one for another sends more calls to pods that are failing. So each cause that fits is kept as an account
// with a filter of its own, until other routes tell them apart, and routes are narrowed only as far as all accounts allow.
//
// Cost: for each sample, one update for each account that is kept, and one for each model.

// Costs are sums of squared standard deviations, so a difference of 9 is three standard deviations.
const (
	// plausible is how much more than the best an account, or a demand within it, may cost and still have to be allowed for.
	plausible = 10
	// likely is that for one to send routes back to safe ones, if it has a zone failing, or a move that overloads them.
	likely = 4
	// These are charged for callers that move, for another lag, and for another call cost, which is rarer than either.
	// A call cost that is so from the first sample on is less of a surprise.
	moveCost, lagCost, oddCost, firstOddCost = 16, 14, 22, 12
	// freshCost is charged besides a move, if the idle load has changed too.
	freshCost = 6
	// rent is charged in each sample to all but the best, so that a doubt that no sample settles ends in time.
	// oddRent is charged to those with a call cost, so that they last only while samples bear them out.
	rent, oddRent = 0.2, 0.1
	// moveSize is how far a move may change a zone's load, as a part of all pods'.
	moveSize = 0.4
	// perModel accounts are kept of each model: the best, and one that may be noticing a small move.
	perModel = 2
)

// reopenRates is the parts of all connections that may be made anew in one interval.
var reopenRates = [...]float64{1, 0.5, 0.25, 0.1, 0}

// callCosts is what a call may cost one zone's pods, against the others'.
var callCosts = []float64{0.05, 0.2, 0.35, 0.5, 0.7, 1.4, 2, 3}

// model is how calls turn into load. In the zero model they do so at once, and alike in every zone.
type model struct {
	// lag is a position in reopenRates.
	lag int
	// callCost, if it is set, is that of the pods in zone.
	callCost float64
	zone     int
}

func modelsFor(zones int) (models []model) {
	for lag := range reopenRates {
		models = append(models, model{lag: lag})
	}
	for zone := range zones {
		for _, cost := range callCosts {
			models = append(models, model{callCost: cost, zone: zone})
		}
	}
	return models
}

// account is one history of the demand and the model.
type account struct {
	model
	filter *filter
	// cost is how much more it costs than the best.
	cost float64
	// samples counts those since the demand last moved.
	samples int
}

func (a account) lags() bool { return a.lag > 0 }

// accounts is in order of cost.
type accounts []account

// next takes in a sample. fresh is a filter that knows nothing, as after a release that changes what pods do when idle.
func (all accounts) next(s *sample, fresh *filter) (next accounts) {
	observed := map[model][]observation{}
	try := func(a account, f *filter, charge float64) {
		if observed[a.model] == nil {
			observed[a.model] = s.observations(a.model)
		}
		if a.callCost > 0 {
			charge += oddRent
		}
		a.filter, a.cost, a.samples = f, a.cost+charge+f.update(observed[a.model]), a.samples+1
		next = append(next, a)
	}
	best := all[0]
	for _, m := range modelsFor(len(best.filter.zones())) {
		charge := float64(oddCost)
		switch {
		case m == best.model, m.lag > 0 && !s.mayLag:
			continue
		case m.callCost == 0:
			charge = lagCost
		case s.isFirst:
			charge = firstOddCost
		}
		try(account{model: m, samples: best.samples}, best.filter.clone(), charge)
	}
	for i, a := range all {
		if !slices.ContainsFunc(all[:i], func(other account) bool { return other.model == a.model }) {
			moved := a.filter.clone()
			moved.forgetZones(moveSize * s.total)
			try(account{model: a.model, cost: a.cost}, moved, moveCost)
		}
		try(a, a.filter, min(float64(i), 1)*rent)
	}
	try(account{}, fresh, moveCost+freshCost)
	return next.pruned()
}

// pruned drops the accounts that cost more than it would to take them up again. Those with no call cost get more room, being the way back.
func (all accounts) pruned() accounts {
	slices.SortStableFunc(all, func(a, b account) int { return cmp.Compare(a.cost, b.cost) })
	least, count := all[0].cost, map[model]int{}
	var kept accounts
	for _, a := range all {
		a.cost -= least
		if count[a.model]++; len(kept) == 0 || count[a.model] <= perModel && (a.cost < oddCost || a.callCost == 0 && a.cost < oddCost+plausible) {
			kept = append(kept, a)
		}
	}
	return kept
}

// any reports whether some account under a cost has a property.
func (all accounts) any(cost float64, has func(account) bool) bool {
	return slices.ContainsFunc(all, func(a account) bool { return a.cost < cost && has(a) })
}

// ranges gives each zone's part of the calls, under any plausible account.
func (all accounts) ranges(meanLoad float64) []interval {
	ranges := slices.Repeat([]interval{nothing}, len(all[0].filter.zones()))
	for _, a := range all {
		if a.cost < plausible {
			a.filter.widen(ranges, plausible-a.cost, meanLoad)
		}
	}
	return ranges
}
