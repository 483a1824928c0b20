package measure

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"toporoute.io/toporoute/api/v1alpha1"
)

const (
	// Until routes or a change in volume tell it, idle load is taken to be this part of a pod's, give or take.
	usualIdle, usualIdleDeviation = 0.15, 0.25
	// Past allIdle, the rest is too little to go by.
	allIdle = 0.75
	// otherScale is how many times the mean load may differ from one sample to the next, for what was learnt to apply.
	otherScale = 5
	// biasSamples makes a lasting error count as that many samples' noise, since more samples do not average it out.
	biasSamples = 5
)

// inference works back from the load on pods to the demand of each zone.
type inference struct {
	accounts accounts
	// zones names the filters'.
	zones []Origin
	// mean is the pods' in the last sample.
	mean    float64
	carried carried
	// sinceChange counts the samples since the routes changed.
	sinceChange int
	loads       loadHistory
	// bias is the variance of what the best account lastingly gets wrong of a pod, as when nodes differ in speed.
	bias    float64
	verdict verdict
}

// follow takes in the routes of a round, with or without a sample.
func (x *inference) follow(routes *Routes, changed bool) {
	if !routes.areByZone() {
		*x = inference{}
		return
	}
	if zones := routes.zoneOrigins(); !slices.Equal(zones, x.zones) {
		*x = inference{zones: zones, loads: x.loads}
	}
	if changed {
		x.loads, x.sinceChange = loadHistory{noiseLevel: x.loads.noiseLevel}, 0
	}
	if changed && !x.accounts.any(plausible, account.lags) { // Connections have followed so far.
		x.accounts = slices.DeleteFunc(x.accounts, account.lags)
		x.carried.catchUp()
	}
	x.carried = x.carried.follow(routes)
	for _, a := range x.accounts {
		a.filter.age(x.mean)
	}
}

// fresh returns a filter that knows nothing.
func (x *inference) fresh(s *sample) *filter {
	f := newFilter(slices.Repeat([]float64{(1 - usualIdle) * s.total / float64(len(x.zones))}, len(x.zones)), usualIdle*s.mean, usualIdleDeviation*s.mean)
	f.forgetZones(moveSize * s.total)
	return f
}

// resume goes on from the stored profile at the first sample, so that a new leader or source changes no route.
func (x *inference) resume(round *Round, s *sample) accounts {
	if round.Profile == nil || x.mean > 0 {
		return accounts{{filter: x.fresh(s)}}
	}
	status := &round.Profile.Status
	x.verdict = verdict{status.Unexplained, status.OddZone}
	var all accounts
	for _, m := range modelsFor(len(x.zones)) {
		if x.verdict.cause != "" && x.verdictOf(m) == x.verdict {
			all = append(all, account{model: m, filter: x.fresh(s)})
		}
	}
	stored, ranges := round.Routes.byZone(sharesOf(round.Profile.Spec.Callers)), storedRanges(status.Ranges)
	switch {
	case len(all) > 0:
		return all
	case len(stored) == 0 || len(ranges) == 0:
		return accounts{{filter: x.fresh(s)}}
	}
	idle, calls := storedIdle(round.Profile), make([]float64, len(x.zones))
	for zone, origin := range x.zones {
		calls[zone] = stored[origin] * (1 - idle) * s.total
	}
	f := newFilter(calls, idle*s.mean, usualIdleDeviation*s.mean)
	f.rescale(usualIdleDeviation)
	for zone, origin := range x.zones {
		f.forget(zone, floats.Sum(calls)*(ranges[origin.Zone].most-ranges[origin.Zone].least)/2/math.Sqrt(plausible))
	}
	return accounts{{filter: f, samples: longestWait}}
}

func storedIdle(profile *v1alpha1.TrafficProfile) float64 {
	if profile == nil || profile.Status.IdlePercent == nil {
		return usualIdle
	}
	return min(float64(*profile.Status.IdlePercent)/100, allIdle)
}

func (x *inference) observe(round *Round, loads []podLoad) {
	s := newSample(round.Routes, x.carried, loads)
	if p := round.Profile; x.loads.noiseLevel.samples == 0 && p != nil && p.Status.NoisePercent != nil {
		x.loads.noiseLevel = noiseLevel{square(min(float64(*p.Status.NoisePercent)/100, mostNoise)), 1}
	}
	x.loads.compare(s)
	switch s.noise = math.Sqrt(square(x.loads.noise()) + biasSamples*x.bias); {
	case x.accounts == nil:
		x.accounts = x.resume(round, s)
		s.isFirst = x.accounts[0].samples == 0
	case max(s.mean/x.mean, x.mean/s.mean) > otherScale:
		x.accounts = accounts{{filter: x.fresh(s)}}
	}
	before := x.accounts[0]
	s.mayLag, x.sinceChange = x.sinceChange < firstWait, x.sinceChange+1
	if x.accounts, x.mean = x.accounts.next(s, x.fresh(s)), s.mean; x.accounts[0].samples <= before.samples || x.accounts[0].model != before.model {
		x.loads.restart()
	}
	x.loads.add(loads)
	predicted := x.predict(round.Routes, loads)
	if x.loads.samples >= firstWait {
		x.bias += (x.loads.bias(predicted) - x.bias) / firstWait
	}
	x.judge(round, predicted)
}

// predict returns the loads that the best account gives some pods, against their mean.
func (x *inference) predict(routes *Routes, loads []podLoad) relativeLoads {
	predicted, best := slices.Clone(loads), x.accounts[0]
	for i, pod := range loads {
		predicted[i].load = floats.Dot(best.weights(x.carried[routes.name(pod.endpoint)], routes.zoneOf(pod.endpoint)), best.filter.state)
	}
	return relative(predicted)
}

func (x *inference) demandOf(a account) demandShares {
	demand := demandShares{}
	for zone, load := range a.filter.zones() {
		demand[x.zones[zone]] = load
	}
	return demand.normalised()
}

func (x *inference) estimate(round *Round) estimate {
	best := x.accounts[0]
	e := estimate{samples: best.samples, loads: &x.loads, idle: best.filter.idlePart(len(round.Routes.ready)), verdict: x.verdict}
	alarming := func(a account) bool {
		return x.verdictOf(a.model).zone != "" || a.samples < best.samples && round.Routes.overload(x.demandOf(a)) > round.limit()+2*Margin
	}
	if x.verdict.cause != "" || e.idle >= allIdle || x.accounts.any(likely, alarming) {
		return e
	}
	idles := best.filter.idles(plausible, x.mean)
	e.demand, e.ranges, e.idleSpan = x.demandOf(best), zoneRanges{}, (idles.most-idles.least)/x.mean
	for zone, part := range x.accounts.ranges(x.mean) {
		e.ranges[x.zones[zone].Zone] = part
	}
	return e
}
