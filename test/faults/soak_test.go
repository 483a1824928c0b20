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
	soakLength = flag.Duration("soak", 12*time.Second, "How long the soak injects faults.")
	seed       = flag.Uint64("seed", 1, "Seeds the pods' changes, and the soak's faults.")
)

// soak is two replicas, two Services in an endless rollout, and traffic to them.
type soak struct {
	*world
	random   *rand.Rand
	replicas []*replica
	// rolling is held for each step of the rollouts, and by whoever needs them to pause.
	rolling           sync.Mutex
	mirrored, inPlace *rollout
	bystander         *app
	// streams go to the source Service, to its mirror, and to the InPlace Service.
	streams []*network.Stream
}

// mishap is one fault of the soak. It is over when run returns.
type mishap struct {
	name string
	// lasts is about how long it takes, so that a short soak can leave it out.
	lasts time.Duration
	run   func(context.Context, *soak)
}

var mishaps = []mishap{
	{"leader stopped", 2 * time.Second, func(ctx context.Context, s *soak) { Expect(s.leader(ctx).Stop()).To(Succeed()) }},
	{"leader killed", 17 * time.Second, func(ctx context.Context, s *soak) { s.leader(ctx).Kill() }},
	{"leader dies between writes", 17 * time.Second, func(ctx context.Context, s *soak) {
		r := s.leader(ctx)
		r.inject(routingWrites(s.mirrored.app), killAfter(1+s.random.Int32N(3), r.Kill))
		Eventually(r.Done()).Should(BeClosed())
	}},
	{"leader frozen and resumed", 17 * time.Second, func(ctx context.Context, s *soak) {
		r := s.leader(ctx)
		s.replicas = slices.DeleteFunc(s.replicas, func(other *replica) bool { return other == r })
		Expect(r.Freeze()).To(Succeed()) // It keeps getting webhook calls.
		s.leader(ctx)
		Expect(r.Resume()).To(Succeed())
	}},
	{"API server restarted", 13 * time.Second, func(ctx context.Context, s *soak) {
		s.rolling.Lock()
		defer s.rolling.Unlock()
		Expect(s.RestartAPIServer(ctx)).To(Succeed())
	}},
	onLinks("API server slow", everyCall(slow)),
	onLinks("API server answers 429", everyCall(refuse(http.StatusTooManyRequests))),
	onLinks("API server answers 500", everyCall(refuse(http.StatusInternalServerError))),
	{"cut off, and etcd compacted", 8 * time.Second, func(ctx context.Context, s *soak) {
		s.suffer(ctx, cutOff, func() { s.compact(ctx) })
	}},
	{"another Service's writes hang", 6 * time.Second, func(ctx context.Context, s *soak) {
		defer churn(ctx, s.bystander)()
		s.suffer(ctx, func(_ context.Context, l *link) func() { return l.inject(routingWrites(s.bystander), hang).lift }, func() {})
	}},
	{"another source made again", time.Second, func(ctx context.Context, s *soak) { s.bystander.recreate(ctx) }},
	{"another namespace deleted", time.Second, func(ctx context.Context, s *soak) {
		doomed := s.deploy(ctx, &app{name: "doomed", mode: v1alpha1.ModeMirror, size: 3})
		settle(ctx, doomed)
		Expect(s.Client.Delete(ctx, build.Namespace(doomed.namespace))).To(Succeed())
	}},
}

func onLinks(name string, begin trouble) mishap {
	return mishap{name, 8 * time.Second, func(ctx context.Context, s *soak) { s.suffer(ctx, begin, func() {}) }}
}

// suffer gives both replicas a trouble for 3 to 7 s, and calls last just before it ends.
func (s *soak) suffer(ctx context.Context, begin trouble, last func()) {
	for _, r := range s.replicas {
		defer begin(ctx, r.link)()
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

// heal waits until the slices are the plan, and the proxies have had time to follow.
func (s *soak) heal(ctx context.Context) {
	GinkgoHelper()
	s.leader(ctx)
	time.Sleep(time.Second)
	s.rolling.Lock()
	defer s.rolling.Unlock()
	settle(ctx, s.mirrored.app, s.inPlace.app, s.bystander)
	time.Sleep(time.Second)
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
	s := &soak{world: &world{Cluster: n.Cluster}, random: rand.New(rand.NewPCG(*seed, 0))}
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
	s.mirrored = newRollout(n, s.deploy(ctx, &app{name: "cart", mode: v1alpha1.ModeMirror}))
	s.inPlace = newRollout(n, s.deploy(ctx, &app{name: "search", mode: v1alpha1.ModeInPlace}))
	s.bystander = s.deploy(ctx, &app{name: "orders", mode: v1alpha1.ModeMirror, size: 5})
	Expect(n.WaitForProxies(ctx)).To(Succeed())
	s.heal(ctx)

	// The source Service is held only to what its trafficDistribution promises.
	judges := []network.Judge{s.mirrored.judge(zoneList), s.mirrored.judge(rackList), s.inPlace.judge(rackList)}
	for i, service := range []*corev1.Service{s.mirrored.service(), s.mirrored.mirror(), s.inPlace.service()} {
		Expect(s.Refresh(ctx, service)).To(Succeed())
		stream := network.StartStream(ctx, network.ClusterIP(service), judges[i], n.Nodes()...)
		DeferCleanup(func() { stream.Stop() })
		s.streams = append(s.streams, stream)
	}
	return s
}

var _ = It("Routing under real traffic is right again after each of a seeded mix of faults", Label("soak"), func(ctx context.Context) {
	suite.SkipIf(network.Available(cluster.Binaries{}))
	s := startSoak(ctx)
	defer every(ctx, time.Second, func(ctx context.Context) {
		s.rolling.Lock()
		defer s.rolling.Unlock()
		s.mirrored.step(ctx)
		s.inPlace.step(ctx)
	})()

	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "failed / wrong / all connections\tseconds\tsource\tmirror\tInPlace\n")
	defer func() {
		Expect(table.Flush()).To(Succeed())
		figure("soak of %s with seed %d:\n%s", *soakLength, *seed, text.String())
	}()
	total, _ := s.row("all faults", func() {
		var deck []int
		for end := time.Now().Add(*soakLength); time.Until(end) > 2*time.Second; deck = deck[1:] {
			if len(deck) == 0 {
				deck = s.random.Perm(len(mishaps))
			}
			if m := mishaps[deck[0]]; m.lasts < time.Until(end) {
				By(m.name)
				line, _ := s.row(m.name, func() { m.run(ctx, s); s.heal(ctx) })
				fmt.Fprint(table, line)
			}
		}
	})
	calm, tallies := s.row("afterwards", func() { time.Sleep(3 * time.Second) })
	fmt.Fprint(table, total, calm)
	Expect(tallies).To(HaveEach(And(HaveField("Total", BeNumerically(">", 50)), HaveField("Failed", 0), HaveField("Wrong", 0))))
})
