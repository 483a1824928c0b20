package faults_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"text/tabwriter"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/network"
	"toporoute.io/toporoute/test/suite"
)

var (
	soakLength = flag.Duration("soak", 12*time.Second, "How long the soak injects faults, once it has killed a first leader.")
	seed       = flag.Uint64("seed", 1, "Seeds the pods' changes, and the soak's faults.")
)

// outages are the faults in which no replica can reach the API server, so that nothing can write a mirror. Only they may fail a connection.
var outages = []string{"API server restarted", "API server answers 429", "API server answers 500", "cut off, and etcd compacted"}

// soak is two replicas, two Services in an endless rollout, and traffic to them.
type soak struct {
	*testCluster
	random   *rand.Rand
	replicas []*replica
	// rolling is held for each step of the rollouts, and by whoever needs them to pause.
	rolling           sync.Mutex
	mirrored, inPlace *rollout
	unrelated         *app
	// streams go to the source Service, to its mirror, and to the InPlace Service.
	streams []stream
}

// stream is traffic to one Service of a rollout, and the list that it must follow.
type stream struct {
	*network.Stream
	rollout *rollout
	target  network.Target
	keys    []string
}

// soakFault is one fault of the soak. It is over when run returns.
type soakFault struct {
	name string
	// lasts is about how long it takes, so that a short soak can leave it out.
	lasts time.Duration
	run   func(context.Context, *soak)
}

var leaderKilled = soakFault{"leader killed", 17 * time.Second, func(ctx context.Context, s *soak) { s.leader(ctx).Kill() }}

var soakFaults = []soakFault{
	{"leader stopped", 2 * time.Second, func(ctx context.Context, s *soak) { Expect(s.leader(ctx).Stop()).To(Succeed()) }},
	leaderKilled,
	{"leader dies between writes", 17 * time.Second, func(ctx context.Context, s *soak) {
		r := s.leader(ctx)
		r.inject(routingWrites(s.mirrored.app), killAfter(1+s.random.Int32N(3), r.Kill))
		Eventually(r.Done()).Should(BeClosed())
	}},
	{"leader frozen and resumed", 27 * time.Second, func(ctx context.Context, s *soak) {
		// At worst every webhook connection goes to it while it counts as ready, so the standby is one that has had none.
		r := s.leader(ctx)
		Expect(s.replicas[1-slices.Index(s.replicas, r)].Stop()).To(Succeed())
		standby := s.start(ctx, cluster.ManagerOptions{LeaderElect: true, NoWait: true})
		s.replicas = []*replica{standby}
		Expect(standby.Until(ctx, standby.Ready)).To(Succeed())
		Expect(r.Freeze()).To(Succeed())
		r.awaitUnready(ctx)
		standby.SetServing(true)
		s.leader(ctx)
		Expect(r.Resume()).To(Succeed())
		Eventually(r.Done()).Should(BeClosed()) // Until then it could take a lease that the next fault frees, and lead unseen.
	}},
	{"API server restarted", 13 * time.Second, func(ctx context.Context, s *soak) {
		s.rolling.Lock()
		defer s.rolling.Unlock()
		Expect(s.RestartAPIServer(ctx)).To(Succeed())
	}},
	onProxies("API server slow", everyCall(slow)),
	onProxies("API server answers 429", everyCall(refuse(http.StatusTooManyRequests))),
	onProxies("API server answers 500", everyCall(refuse(http.StatusInternalServerError))),
	{"cut off, and etcd compacted", 8 * time.Second, func(ctx context.Context, s *soak) {
		s.disrupt(ctx, cutOff, func() { s.compact(ctx) })
	}},
	{"another Service's writes hang", 6 * time.Second, func(ctx context.Context, s *soak) {
		defer churn(ctx, s.unrelated)()
		s.disrupt(ctx, func(_ context.Context, p *apiProxy) func() { return p.inject(routingWrites(s.unrelated), hang).lift }, func() {})
	}},
	{"another source made again", time.Second, func(ctx context.Context, s *soak) { s.unrelated.recreate(ctx) }},
	{"another namespace deleted", time.Second, func(ctx context.Context, s *soak) {
		temporary := s.deploy(ctx, appSpec{name: "temporary", mode: v1alpha1.ModeMirror, size: 3})
		settle(ctx, temporary)
		Expect(s.Client.Delete(ctx, build.Namespace(temporary.Namespace))).To(Succeed())
	}},
}

func onProxies(name string, begin disruption) soakFault {
	return soakFault{name, 8 * time.Second, func(ctx context.Context, s *soak) { s.disrupt(ctx, begin, func() {}) }}
}

// disrupt gives both replicas a disruption for 3 to 7 s, and calls last just before it ends.
func (s *soak) disrupt(ctx context.Context, begin disruption, last func()) {
	for _, r := range s.replicas {
		defer begin(ctx, r.apiProxy)()
	}
	time.Sleep(3*time.Second + time.Duration(s.random.Int64N(int64(4*time.Second))))
	last()
}

// leader replaces the replicas that have exited, as a Deployment would, and waits until one leads.
func (s *soak) leader(ctx context.Context) (found *replica) {
	GinkgoHelper()
	Eventually(func() *replica {
		s.replicas = slices.DeleteFunc(s.replicas, func(r *replica) bool { return !r.Running() })
		for len(s.replicas) < 2 {
			s.replicas = append(s.replicas, s.start(ctx, elected))
		}
		if i := slices.IndexFunc(s.replicas, func(r *replica) bool { return r.leads(ctx) }); i >= 0 {
			found = s.replicas[i]
		}
		return found
	}).WithPolling(250 * time.Millisecond).ShouldNot(BeNil())
	return found
}

// awaitRecovery lets the rollouts take a step under a leader, and then pauses them until all is routed.
func (s *soak) awaitRecovery(ctx context.Context) {
	GinkgoHelper()
	s.leader(ctx)
	s.step(ctx)
	s.rolling.Lock()
	defer s.rolling.Unlock()
	settle(ctx, s.mirrored.app, s.inPlace.app, s.unrelated)
	for _, stream := range s.streams {
		stream.rollout.awaitLandings(ctx, stream.target, stream.keys)
	}
}

func (s *soak) step(ctx context.Context) {
	s.rolling.Lock()
	defer s.rolling.Unlock()
	s.mirrored.step(ctx)
	s.inPlace.step(ctx)
}

// row runs do, and returns a line of the table with the connections made meanwhile.
func (s *soak) row(title string, do func()) (line string, tallies []network.Tally) {
	start := time.Now()
	for _, stream := range s.streams {
		tallies = append(tallies, stream.Tally())
	}
	do()
	line = fmt.Sprintf("%s\t%.0f", title, time.Since(start).Seconds())
	for i, stream := range s.streams {
		now, t := stream.Tally(), &tallies[i]
		*t = network.Tally{Total: now.Total - t.Total, Failed: now.Failed - t.Failed, Wrong: now.Wrong - t.Wrong}
		line += fmt.Sprintf("\t%d / %d / %d", t.Failed, t.Wrong, t.Total)
	}
	return line + "\n", tallies
}

func startSoak(ctx context.Context) *soak {
	n := suite.StartNetwork(ctx, clusterOptions)
	s := &soak{testCluster: &testCluster{Cluster: n.Cluster}, random: rand.New(rand.NewPCG(*seed, 0))}
	Expect(s.Install(ctx)).To(Succeed())
	for i := range 18 {
		node := build.Node(fmt.Sprint("n", i)).Zone(fmt.Sprint("z", i/6)).Rack(fmt.Sprint("r", i/2)).Obj()
		s.nodes = append(s.nodes, node)
		if mode, isClient := map[int]network.ProxyMode{0: network.IPTables, 6: network.NFTables}[i]; isClient {
			suite.Must(n.AddNode(ctx, node, mode))
		} else {
			Expect(s.Create(ctx, node)).To(Succeed())
		}
	}
	s.mirrored = newRollout(n, s.deploy(ctx, appSpec{name: "cart", mode: v1alpha1.ModeMirror}))
	s.inPlace = newRollout(n, s.deploy(ctx, appSpec{name: "search", mode: v1alpha1.ModeInPlace}))
	s.unrelated = s.deploy(ctx, appSpec{name: "orders", mode: v1alpha1.ModeMirror, size: 5})
	Expect(n.WaitForProxies(ctx)).To(Succeed())
	s.leader(ctx)
	settle(ctx, s.mirrored.app, s.inPlace.app, s.unrelated)

	follow := func(r *rollout, service *corev1.Service, keys []string) stream {
		target := network.ClusterIP(service)
		r.awaitLandings(ctx, target, keys)
		traffic := network.StartStream(ctx, target, r.validator(keys), n.Nodes()...)
		DeferCleanup(func() { traffic.Stop() })
		return stream{traffic, r, target, keys}
	}
	s.streams = []stream{
		follow(s.mirrored, s.mirrored.Service, zoneList), // The source is held only to what its trafficDistribution promises.
		follow(s.mirrored, suite.Must(s.mirrored.Called(ctx)), rackList),
		follow(s.inPlace, s.inPlace.Service, rackList),
	}
	return s
}

var _ = It("Routing under real traffic is right again after each of a seeded mix of faults", Label("soak"), func(ctx context.Context) {
	suite.SkipIf(network.Available(cluster.Binaries{}))
	s := startSoak(ctx)
	stopRolling := every(ctx, time.Second, s.step)
	defer stopRolling()

	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "failed / wrong / all connections\tseconds\tsource\tmirror\tInPlace\n")
	defer func() {
		Expect(table.Flush()).To(Succeed())
		figure("soak of %s with seed %d:\n%s", *soakLength, *seed, text.String())
	}()
	failed := map[string]int{}
	inject := func(m soakFault) {
		By(m.name)
		line, tallies := s.row(m.name, func() { m.run(ctx, s); s.awaitRecovery(ctx) })
		fmt.Fprint(table, line)
		for _, t := range tallies {
			if t.Failed > 0 && !slices.Contains(outages, m.name) {
				failed[m.name] += t.Failed
			}
		}
	}
	total, _ := s.row("all faults", func() {
		inject(leaderKilled) // A short soak would have no time for it.
		var order []int
		for end := time.Now().Add(*soakLength); time.Until(end) > 2*time.Second; order = order[1:] {
			if len(order) == 0 {
				order = s.random.Perm(len(soakFaults))
			}
			if m := soakFaults[order[0]]; m.lasts < time.Until(end) {
				inject(m)
			}
		}
	})

	// From here each step waits for the proxies, so that a slow machine cannot fail a connection.
	stopRolling()
	s.awaitRecovery(ctx)
	s.mirrored.stopExpiring()
	s.inPlace.stopExpiring()
	afterwards, tallies := s.row("afterwards", func() {
		for range 3 {
			s.awaitRecovery(ctx)
			for _, stream := range s.streams {
				Eventually(stream.Tally).Should(HaveField("Total", BeNumerically(">", stream.Tally().Total+20)))
			}
		}
	})
	fmt.Fprint(table, total, afterwards)
	Expect(tallies).To(HaveEach(And(HaveField("Total", BeNumerically(">", 50)), HaveField("Failed", 0), HaveField("Wrong", 0))))
	Expect(failed).To(BeEmpty(), "connections that failed while a replica could reach the API server")
})
