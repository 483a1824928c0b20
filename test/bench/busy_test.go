package bench

import (
	"fmt"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/api/v1alpha1"
)

// BenchmarkBusyChange is Change beside 2,000 Services of 25 pods that are measured and placed, on 5,000 nodes.
// A stand-in for Prometheus has a series for each of 50,000 callers. It is read every 30 s, as by default, and a list has 600 changes, which take longer.
// The first list also meets a new leader's first samples.
func BenchmarkBusyChange(b *testing.B) {
	env := ownCluster(b, func() *environment { return openEnvironment(b, podOptions()) })
	f := placedFleet{fleet: fleet{nodes: scaled(5000), namespaces: scaled(100), services: scaled(2000)}}
	env.must(env.InstallWithPlacement(env.ctx()))
	env.seedPlaced(f)
	env.inParallel(0, f.namespaces, func(i int) error { // So the manager writes its own.
		return env.Client.DeleteAllOf(env.ctx(), &v1alpha1.TrafficProfile{}, client.InNamespace(f.namespaceOf(i)))
	})
	s := env.startSources(f.fleet, f.sharingNode)
	prometheus := []string{"--prometheus-url=" + s.prometheus.URL, "--prometheus-query=calls"}
	env.flags = append([]string{fmt.Sprint("--measure-interval=", measureInterval())}, prometheus...)
	env.startPlacing(f)
	env.learn(f.fleet)

	env.flags = prometheus
	env.startPlacing(f)
	for _, under := range []list{safeZoneList, safeRackList} {
		queries := s.queries.Load()
		if env.measureChanges(scaled(250), 2*changesTimed, under); *scale == 1 && s.queries.Load() == queries { // A small run is over within an interval.
			b.Errorf("nothing was measured beside %s", under.name)
		}
	}
	if s.queries.Load() == 0 {
		b.Error("nothing was measured")
	}
}
