package measure

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A Kalman filter, with one observation at a time, so that no matrix is inverted.
//
// State: the load that each zone's calls cause, and last the load of one idle pod, all in the reading's unit.
// Observation: a pod's load, which is the idle load and its part of each zone's.
// Cost: zones² for each observation.
//
// Its covariance is why it is here. While routes stand, idle load cannot be told from calls, nor one zone from another
// with the same route. The filter knows what it does not know, so the first new routes teach it that, and are not taken for a
// change in demand.

// How far each unknown is expected to move in one sample, as a standard deviation.
const (
	// volumeDrift moves all zones together, and is a part of each zone's load.
	volumeDrift = 0.1
	// zoneDrift moves one zone, and is a part of all the calls' load.
	zoneDrift = 0.002
	// idleDrift is a part of the mean pod's load.
	idleDrift = 0.005
)

type filter struct {
	state []float64
	// covariance is row by row.
	covariance []float64
}

// observation says that weights · state is value, give or take.
type observation struct {
	weights         []float64
	value, variance float64
}

// newFilter starts from a guess, which for the zones counts for nothing until they are given a variance.
func newFilter(zones []float64, idle, idleDeviation float64) *filter {
	f := &filter{state: append(slices.Clone(zones), idle), covariance: make([]float64, (len(zones)+1)*(len(zones)+1))}
	f.forget(len(zones), idleDeviation)
	return f
}

func (f *filter) zones() []float64 { return f.state[:len(f.state)-1] }

func (f *filter) idle() float64 { return f.state[len(f.state)-1] }

func (f *filter) row(i int) []float64 { return f.covariance[i*len(f.state):][:len(f.state)] }

// idlePart is the part of some pods' load that no call causes.
func (f *filter) idlePart(pods int) float64 {
	idle := f.idle() * float64(pods)
	if idle == 0 {
		return 0
	}
	return idle / (idle + floats.Sum(f.zones()))
}

func (f *filter) clone() *filter { return &filter{slices.Clone(f.state), slices.Clone(f.covariance)} }

// forget lets one unknown change by about so much.
func (f *filter) forget(i int, by float64) { f.row(i)[i] += square(by) }

// forgetZones keeps what is known of the idle load.
func (f *filter) forgetZones(by float64) {
	for zone := range f.zones() {
		f.forget(zone, by)
	}
}

// rescale lets all zones' load change together, by about a part of itself.
func (f *filter) rescale(by float64) {
	zones := f.zones()
	for i, load := range zones {
		floats.AddScaled(f.row(i)[:len(zones)], square(by)*load, zones)
	}
}

// age allows for the time between two samples.
func (f *filter) age(meanLoad float64) {
	f.rescale(volumeDrift)
	f.forgetZones(zoneDrift * floats.Sum(f.zones()))
	f.forget(len(f.state)-1, idleDrift*meanLoad)
}

// update takes in a sample. It returns how unlikely that was, as a sum of squared standard deviations.
func (f *filter) update(observations []observation) (cost float64) {
	for _, o := range observations {
		cost += f.observe(o)
	}
	return cost + f.clamp()
}

func (f *filter) observe(o observation) (cost float64) {
	var buffer [MaxZones + 1]float64
	gain := buffer[:len(f.state)]
	for i := range gain {
		gain[i] = floats.Dot(f.row(i), o.weights)
	}
	innovation, variance := o.value-floats.Dot(o.weights, f.state), floats.Dot(o.weights, gain)+o.variance
	if variance <= 0 {
		return 0
	}
	floats.AddScaled(f.state, innovation/variance, gain)
	for i := range gain {
		floats.AddScaled(f.row(i), -gain[i]/variance, gain)
	}
	return square(innovation) / variance
}

// pin takes one unknown to have a value, and returns how unlikely that is.
func (f *filter) pin(i int, value float64) (cost float64) {
	o := observation{weights: make([]float64, len(f.state)), value: value}
	o.weights[i] = 1
	cost = f.observe(o)
	f.state[i] = value
	return cost
}

// clamp moves to the likeliest state with no negative load. It leaves the covariance, so that a zone at zero can rise again.
func (f *filter) clamp() (cost float64) {
	if floats.Min(f.state) >= 0 {
		return 0
	}
	pinned := f.clone()
	for range f.state {
		if lowest := floats.MinIdx(pinned.state); pinned.state[lowest] < 0 {
			cost += pinned.pin(lowest, 0)
		}
	}
	for i, load := range pinned.state {
		f.state[i] = max(0, load)
	}
	return cost
}

// idleSteps is how many idle loads widen tries on each side of the likeliest.
const idleSteps = 6

// widen has each zone's range take in every part of the calls that costs less than budget.
// A part is not linear in the idle load, which may be little known, so it goes through that in steps.
func (f *filter) widen(ranges []interval, budget, meanLoad float64) {
	last, idles := len(f.state)-1, f.idles(budget, meanLoad)
	for step := -idleSteps; step <= idleSteps; step++ {
		idle := f.idle() + (idles.most-f.idle())*float64(max(step, 0))/idleSteps + (f.idle()-idles.least)*float64(min(step, 0))/idleSteps
		given := f.clone()
		left := budget - given.pin(last, idle)
		if left -= given.clamp(); left < 0 {
			continue
		}
		for zone := range ranges {
			part, deviation := given.part(zone)
			ranges[zone] = ranges[zone].union(around(part, math.Sqrt(left)*deviation))
		}
	}
}

// idles is the idle loads that cost less than budget.
func (f *filter) idles(budget, meanLoad float64) interval {
	reach := math.Sqrt(budget * max(0, f.covariance[len(f.covariance)-1]))
	return interval{max(0, f.idle()-reach), max(f.idle(), min(allIdle*meanLoad, f.idle()+reach))}
}

// part returns a zone's part of the calls, and its standard deviation.
func (f *filter) part(zone int) (part, deviation float64) {
	total := floats.Sum(f.zones())
	if total == 0 {
		return 0, math.Inf(1)
	}
	part = f.state[zone] / total
	gradient := slices.Repeat([]float64{-part / total}, len(f.zones()))
	gradient[zone] += 1 / total
	variance := 0.0
	for i, slope := range gradient {
		variance += slope * floats.Dot(f.row(i)[:len(gradient)], gradient)
	}
	return part, math.Sqrt(max(0, variance))
}

func square(x float64) float64 { return x * x }
