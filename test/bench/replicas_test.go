package bench

import (
	"net"
	"net/url"

	"toporoute.io/toporoute/test/cluster"
)

// pair is an elected leader and its standby.
type pair struct {
	leader, standby *cluster.Manager
	// link carries the leader's requests to the API server. Closing it cuts the leader off.
	link *cluster.Forwarder
}

// withPair replaces the manager with a pair while do runs. The environment's manager is then the leader.
func (env *environment) withPair(do func(pair)) {
	env.stopManager()
	p := pair{link: env.linkToAPIServer()}
	defer p.link.Close()
	p.leader = env.startCandidate("https://" + p.link.Address())
	env.manager = p.leader
	env.until("a leader", env.leads)
	p.standby = env.startCandidate("")
	env.settle()
	do(p)
	p.standby.Kill()
	p.leader.Kill()
	env.manager = nil
	env.must(env.delete(cluster.ManagerLease()))
}

func (env *environment) linkToAPIServer() *cluster.Forwarder {
	server, err := url.Parse(env.Config.Host)
	env.must(err)
	listener, err := new(net.ListenConfig).Listen(env.ctx(), "tcp", net.JoinHostPort(cluster.Loopback, "0"))
	env.must(err)
	return cluster.Forward(env.ctx(), listener, func() []string { return []string{server.Host} })
}

// startCandidate starts a replica that stands for election. An empty server means the API server itself.
func (env *environment) startCandidate(server string) *cluster.Manager {
	manager, err := env.StartManager(env.ctx(), cluster.ManagerOptions{LeaderElect: true, InsecureMetrics: true, Server: server, Flags: env.budgetFlags()})
	env.must(err)
	return manager
}

// leads reports whether the environment's manager holds the lease, and has begun a leader's work.
func (env *environment) leads() bool {
	m := env.metrics()
	return m.Sum("leader_election_master_status") == 1 && m.Sum(reconciles, "controller=service") > 0
}

// repairs counts the writes that a replica has made as a standby.
func (env *environment) repairs(by *cluster.Manager) float64 {
	count, err := by.Metric(env.ctx(), "toporoute_standby_writes_total")
	env.must(err)
	return count
}
