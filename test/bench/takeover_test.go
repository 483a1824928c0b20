package bench

import (
	"time"

	"toporoute.io/toporoute/test/cluster"
)

// measureTakeovers ends a leader in each way, and times a change from then until the standby has mirrored it.
func (env *environment) measureTakeovers(nodes int) {
	ways := []struct {
		name         string
		end          func(*cluster.Manager) error
		limitSeconds float64
	}{
		{"SIGTERM", (*cluster.Manager).Stop, 3},
		{"SIGKILL", func(leader *cluster.Manager) error { leader.Kill(); return nil }, 20},
		{"SIGSTOP", (*cluster.Manager).Freeze, 20},
	}
	if *scale < 1 {
		ways = ways[:1] // The others wait for a whole lease at any scale.
	}
	env.resize(clusterSize{nodes: nodes, endpointsEach: smallCluster().endpointsEach})
	watched := env.newTimedService()
	env.stopManager()
	defer env.stopManager()
	env.manager = env.startCandidate()
	env.until("a leader", func() bool { return env.metrics().Sum(reconciles) > 0 })
	for _, way := range ways {
		var took []float64
		for range *repeat {
			leader := env.manager
			env.manager = env.startCandidate()
			began := time.Now()
			env.must(way.end(leader))
			took = append(took, watched.change().mirrored.Sub(began).Seconds())
			leader.Kill()
		}
		report(figure{name: "Takeover after " + way.name, unit: "s", ours: median(took...), target: target{limit: &way.limitSeconds}})
	}
	env.must(watched.remove())
	env.settle()
	env.stopManager()
	env.must(env.delete(cluster.ManagerLease()))
}

func (env *environment) startCandidate() *cluster.Manager {
	manager, err := env.StartManager(env.ctx(), cluster.ManagerOptions{LeaderElect: true, InsecureMetrics: true})
	env.must(err)
	return manager
}
