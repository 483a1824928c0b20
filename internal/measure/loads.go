package measure

import (
	"cmp"
	"math"
	"slices"

	"toporoute.io/toporoute/api/v1alpha1"
)

const (
	// smoothingSamples is how many samples a moving average spans, once there are that many.
	smoothingSamples = 10
	// Noise is a standard deviation, as a part of the value. It is taken to be firstNoise until samples show it.
	firstNoise, leastNoise, mostNoise = 0.06, 0.03, 0.4
	// firstNoiseSamples is how many samples that guess counts for.
	firstNoiseSamples = 3
)

// noiseLevel is a moving estimate of noise. A sample counts for a bounded amount, so that a real change is not learnt as noise.
type noiseLevel struct {
	variance float64
	samples  int
}

func (n *noiseLevel) noise() float64 {
	if n.samples == 0 {
		return firstNoise
	}
	return max(math.Sqrt(n.variance), leastNoise)
}

func (n *noiseLevel) add(deviation float64) {
	before := n.noise()
	n.samples++
	n.variance = square(before) + (square(min(deviation, 2.5*before, mostNoise))-square(before))/float64(min(n.samples+firstNoiseSamples, 2*smoothingSamples))
}

// relativeLoads is by the pod's name. Their mean is 1.
type relativeLoads map[string]float64

func relative(loads []podLoad) relativeLoads {
	result, mean := make(relativeLoads, len(loads)), meanOf(loads)
	for _, pod := range loads {
		if result[pod.name] = 1; mean > 0 {
			result[pod.name] = pod.load / mean
		}
	}
	return result
}

// listed gives the busiest pods that a profile can hold, busiest first.
func (l relativeLoads) listed() []v1alpha1.PodLoad {
	pods := make([]v1alpha1.PodLoad, 0, len(l))
	for name, load := range l {
		pods = append(pods, v1alpha1.PodLoad{Name: name, LoadPercent: percent(load)})
	}
	slices.SortFunc(pods, func(a, b v1alpha1.PodLoad) int {
		return cmp.Or(cmp.Compare(b.LoadPercent, a.LoadPercent), cmp.Compare(a.Name, b.Name))
	})
	return pods[:min(len(pods), v1alpha1.MaxProfilePods)]
}

func percent(ratio float64) int32 { return int32(math.Round(100 * ratio)) }

// loadHistory is each pod's load since the routes or the demand last changed.
type loadHistory struct {
	noiseLevel
	smoothed relativeLoads
	// last is the last sample under the same routes.
	last    relativeLoads
	samples int
}

func (h *loadHistory) restart() { h.smoothed, h.samples = nil, 0 }

// compare learns the noise from a sample and the one before, group by group.
func (h *loadHistory) compare(s *sample) {
	current, sum, groups := relativeLoads{}, 0.0, 0
	for _, g := range s.groups {
		var now, before, pods float64
		for _, pod := range g.pods {
			current[pod.name] = pod.load / s.mean
			if last, found := h.last[pod.name]; found {
				now, before, pods = now+current[pod.name], before+last, pods+1
			}
		}
		if pods > 0 {
			sum, groups = sum+min(pods, mostAlike)*square((now-before)/max((now+before)/2, pods/2)), groups+1
		}
	}
	if h.last = current; groups > 1 {
		h.noiseLevel.add(math.Sqrt(sum / float64(2*(groups-1))))
	}
}

func (h *loadHistory) add(loads []podLoad) {
	h.samples++
	smoothed := relative(loads)
	for name, load := range smoothed {
		if before, found := h.smoothed[name]; found {
			smoothed[name] = before + (load-before)/float64(min(h.samples, smoothingSamples))
		}
	}
	h.smoothed = smoothed
}

// uncertainty is the noise that is left in a smoothed load.
func (h *loadHistory) uncertainty() float64 {
	return h.noise() / math.Sqrt(float64(min(max(h.samples, 1), smoothingSamples)))
}

// bias is the variance of the smoothed loads around some predicted ones, past what noise may well leave.
func (h *loadHistory) bias(predicted relativeLoads) (variance float64) {
	for name, load := range h.smoothed {
		variance += square((load-predicted[name])/max(predicted[name], 0.5)) / float64(len(h.smoothed))
	}
	return min(max(0, variance-square(1.5*h.uncertainty())), square(unevenLoad))
}

// isRough reports whether the smoothed loads are of too few samples, for their noise, to be shown.
func (h *loadHistory) isRough() bool {
	return h.samples < firstWait || h.samples < smoothingSamples && h.uncertainty() > Margin
}
