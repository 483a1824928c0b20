package measure

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/internal/topology"
)

const (
	// warmUpIntervals is how long a new pod's load is passed over. Starting, compiling and filling caches are no calls.
	warmUpIntervals = 4
	// realChange is the part of a zone's calls that must land elsewhere for older samples to be of no use.
	// One pod more or fewer among many is less, so a large Service is measured even while it is never at rest.
	realChange = 0.1
	// A sample counts if under one part in straddling is from before such a change.
	straddling = 10
	// MaxZones bounds the filters, whose cost grows with the fourth power. Safe routes cannot name many more.
	MaxZones = 12
)

// podScreen decides which pods' samples tell of the routes that are stored now.
type podScreen struct {
	destinations destinations
	// changed is when the routes last changed for real, or when we began to watch them.
	changed time.Time
	// warm is when each ready pod's load starts to count.
	warm map[types.NamespacedName]time.Time
}

// podLoad is one pod's part of a sample.
type podLoad struct {
	endpoint topology.EndpointID
	name     string
	load     float64
}

// follow takes in the routes of a round, and reports whether they have changed for real.
func (s *podScreen) follow(round *Round) (changed bool) {
	first, current := s.warm == nil, round.Routes.destinations()
	switch changed = current.distance(s.destinations) > realChange; {
	case len(s.warm) == 0:
		s.changed = round.Now
	case changed && round.SlicesChanged.After(s.changed):
		s.changed = round.SlicesChanged
	case changed:
		s.changed = round.Now
	}
	warm := make(map[types.NamespacedName]time.Time, len(round.Routes.ready))
	for _, e := range round.Routes.ready {
		pod := round.Routes.pod(e)
		since, known := s.warm[pod]
		if !known && !first {
			since = round.Now.Add(warmUpIntervals * round.Interval)
		}
		warm[pod] = since
	}
	s.destinations, s.warm = current, warm
	return changed
}

// noPods is follow for a round with no ready pod. The next ones are new, even in the first round that has any.
func (s *podScreen) noPods() { s.warm = map[types.NamespacedName]time.Time{} }

// sample picks the loads that count. end tells one sample of a source from the next, and is set if it has most pods.
func (s *podScreen) sample(round *Round, reading *Reading) (loads []podLoad, end time.Time, gap Gap) {
	routes := round.Routes
	var ends []time.Time
	for _, e := range routes.ready {
		pod := routes.pod(e)
		sample, found := reading.Pods[pod]
		if !found {
			continue
		}
		ends = append(ends, sample.End)
		if !sample.Start.Add(sample.End.Sub(sample.Start)/straddling).Before(s.changed) && !round.Now.Before(s.warm[pod]) {
			loads = append(loads, podLoad{e, pod.Name, sample.Rate})
		}
	}
	switch most := len(routes.ready)/2 + 1; {
	case len(ends) == 0:
		return nil, end, NoData
	case len(ends) < most:
		return nil, end, Partial
	case isDraining(round, reading, loads):
		gap = Draining
	case len(loads) < most:
		gap = Unsettled
	case meanOf(loads) < reading.Unit.quiet():
		gap = Quiet
	}
	slices.SortFunc(ends, time.Time.Compare)
	return loads, ends[len(ends)/2], gap
}

// isDraining reports whether drained pods carry more than idle load: open connections, or calls by a name that is not steered.
// The other pods lack that load, which would read as if its callers had gone.
func isDraining(round *Round, reading *Reading, loads []podLoad) bool {
	const mostLeft = 0.05
	mean, idle := meanOf(loads), storedIdle(round.Profile)
	left := 0.0
	for _, pod := range round.Drained {
		left += max(0, reading.Pods[pod].Rate-idle*mean)
	}
	return len(loads) > 0 && left > mostLeft*(1-idle)*mean*float64(len(round.Routes.ready))
}

func meanOf(loads []podLoad) (mean float64) {
	for _, pod := range loads {
		mean += pod.load / float64(len(loads))
	}
	return mean
}
