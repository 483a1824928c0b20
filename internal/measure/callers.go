package measure

import (
	"maps"
	"math"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/topology"
)

const (
	// leastOdd is the part of the demand that must move for a sample to be odd, however little noise there is.
	leastOdd = 0.08
	// missingPart is the part of the traffic that, gone from a reply with nothing in its place, makes the reply partial.
	missingPart = 0.2
	// negligible is the part of the traffic that may be left out, to know the rest by node.
	negligible = 0.05
	// From zones back to nodes it takes less than those limits, so that a Service near one does not go to and fro.
	negligibleAgain, fewAgain = 0.02, v1alpha1.MaxProfileCallers * 9 / 10
)

// smoother is a moving average of the rates that were seen at the callers.
type smoother struct {
	noiseLevel
	demand, last demandShares
	// total is the last sample's sum of rates.
	total float64
	// samples counts those since the demand last moved.
	samples int
	// lacking counts the samples in a row that lack many callers.
	lacking int
}

// locate keys rates by node or by zone, not some of each: one zone in a profile has the planner treat it all as known by zone.
// It goes by zone past what a profile can hold, or if more than a little has only a zone.
func (r *Routes) locate(rates map[Origin]float64, wasByZone bool) demandShares {
	located, zoneOnly := demandShares{}, 0.0
	for origin, rate := range rates {
		if r.nodes.Find(origin.Node) != topology.NoNode {
			located[Origin{Node: origin.Node}] += rate
		} else if r.nodes.Zones().Find(origin.Zone) != topology.NoDomain {
			located[Origin{Zone: origin.Zone}] += rate
			zoneOnly += rate
		}
	}
	most, part := v1alpha1.MaxProfileCallers, negligible
	if wasByZone {
		most, part = fewAgain, negligibleAgain
	}
	if len(located) > most || zoneOnly >= part*located.total() {
		return r.byZone(located)
	}
	maps.DeleteFunc(located, func(origin Origin, _ float64) bool { return origin.Node == "" })
	return located
}

// screen tells why a sample is of no use, if it is not. Callers that have left look the same as a scrape that failed.
// So routes are safe ones for StaleIntervals, and then they have left.
func (s *smoother) screen(rates demandShares, unit Unit) Gap {
	missing, alike := 0.0, hasZones(rates) == hasZones(s.demand)
	for origin, share := range s.demand {
		if _, found := rates[origin]; !found && alike {
			missing += share
		}
	}
	switch total := rates.total(); {
	case len(rates) == 0:
		return NoData
	case total < unit.quiet():
		return Quiet
	case missing > missingPart && total < s.total*(1-missingPart):
		if s.lacking++; s.lacking < StaleIntervals {
			return Fewer
		}
	default:
		s.lacking = 0
	}
	return NoGap
}

// observe takes a sample that overloads the routes for a move, however small that is, and however usual such swings are.
func (s *smoother) observe(round *Round, rates demandShares) {
	sample, routes := rates.normalised(), round.Routes
	odd := s.demand != nil && (sample.distance(s.demand) > max(leastOdd, 3*s.noise()) ||
		routes.overload(sample) > max(round.limit()+Margin, routes.overload(s.demand))+Margin)
	if s.last != nil {
		s.add(sample.distance(s.last))
	}
	if s.last = sample; odd {
		s.samples = 0
	}
	s.samples++
	s.demand, s.total = s.demand.towards(sample, 1/float64(min(s.samples, smoothingSamples))), rates.total()
}

// resume goes on from the stored profile, if the first sample bears it out.
func (s *smoother) resume(round *Round, rates demandShares) {
	if round.Profile == nil {
		return
	}
	stored := sharesOf(round.Profile.Spec.Callers)
	if len(stored) > 0 && round.Routes.byZone(rates).normalised().distance(round.Routes.byZone(stored)) <= leastOdd {
		if s.demand, s.samples = stored, longestWait; hasZones(stored) != hasZones(rates) {
			s.demand = rates.normalised()
		}
	}
}

func (s *smoother) estimate(routes *Routes) estimate {
	e := estimate{demand: routes.known(s.demand), ranges: zoneRanges{}, samples: s.samples}
	byZone := routes.byZone(e.demand)
	for _, zone := range routes.zoneOrigins() {
		// Noise is how much of the demand two samples differ by. A zone's part of that is greatest if it sends half.
		part := byZone[zone]
		e.ranges[zone.Zone] = around(part, s.noise()*math.Sqrt(2*plausible*part*(1-part)/float64(min(s.samples, smoothingSamples))))
	}
	return e
}
