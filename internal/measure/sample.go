package measure

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// mostAlike bounds what a group's size does for its mean, since callers' own ups and downs reach all its pods together.
const mostAlike = 8

// carried is, by a pod's name, the part of each zone's connections that it has under each of reopenRates.
type carried map[string]*[len(reopenRates)][]float64

// follow returns what pods carry an interval later. The connections of a pod that has gone are made anew.
func (c carried) follow(routes *Routes) carried {
	next, kept := make(carried, len(routes.ready)), [len(reopenRates)][]float64{}
	for lag, rate := range reopenRates {
		kept[lag] = make([]float64, len(routes.ofZone))
		for _, e := range routes.ready {
			if before := c[routes.name(e)]; before != nil {
				floats.AddScaled(kept[lag], 1-rate, before[lag])
			}
		}
	}
	for _, e := range routes.ready {
		before, now := c[routes.name(e)], &[len(reopenRates)][]float64{}
		for lag, rate := range reopenRates {
			now[lag] = make([]float64, len(routes.ofZone))
			for zone, parts := range routes.ofZone {
				now[lag][zone] = (1 - kept[lag][zone]) * parts[e]
			}
			if before != nil {
				floats.AddScaled(now[lag], 1-rate, before[lag])
			}
		}
		next[routes.name(e)] = now
	}
	return next
}

// catchUp has the connections be where the routes send them, at every rate.
func (c carried) catchUp() {
	for _, parts := range c {
		for lag := range parts {
			parts[lag] = parts[0]
		}
	}
}

// group is the pods of one zone that have the same callers.
type group struct {
	zone int
	pods []podLoad
	// carried is the mean of theirs.
	carried [len(reopenRates)][]float64
}

// size is how many samples of one pod the group's mean is worth.
func (g *group) size() float64 { return float64(min(len(g.pods), mostAlike)) }

// sample is one interval's load on pods.
type sample struct {
	groups []*group
	// mean is a pod's load, and total that of all ready pods.
	mean, total float64
	noise       float64
	// isFirst means that nothing was known before it, and mayLag that the routes have just changed.
	isFirst, mayLag bool
}

func newSample(routes *Routes, c carried, loads []podLoad) *sample {
	s := &sample{mean: meanOf(loads), total: meanOf(loads) * float64(len(routes.ready))}
	for _, pod := range loads {
		zone, own := routes.zoneOf(pod.endpoint), c[routes.name(pod.endpoint)]
		i := slices.IndexFunc(s.groups, func(g *group) bool { return g.zone == zone && routes.sameCallers(g.pods[0].endpoint, pod.endpoint) })
		if i < 0 {
			i, s.groups = len(s.groups), append(s.groups, &group{zone: zone})
			for lag := range reopenRates {
				s.groups[i].carried[lag] = make([]float64, len(routes.ofZone))
			}
		}
		g := s.groups[i]
		g.pods = append(g.pods, pod)
		for lag := range reopenRates {
			floats.Add(g.carried[lag], own[lag])
		}
	}
	for _, g := range s.groups {
		for lag := range reopenRates {
			floats.Scale(1/float64(len(g.pods)), g.carried[lag])
		}
	}
	return s
}

// weights is what a unit of each zone's calls, and last of idle load, puts on a pod of a zone.
func (m model) weights(carried *[len(reopenRates)][]float64, zone int) []float64 {
	weights := append(slices.Clip(carried[m.lag]), 1)
	if m.callCost > 0 && m.zone == zone {
		floats.Scale(m.callCost, weights[:len(weights)-1])
	}
	return weights
}

func (s *sample) observations(m model) []observation {
	observations := make([]observation, len(s.groups))
	for i, g := range s.groups {
		load := meanOf(g.pods)
		observations[i] = observation{m.weights(&g.carried, g.zone), load, square(s.noise*max(load, s.mean/2)) / g.size()}
	}
	return observations
}
