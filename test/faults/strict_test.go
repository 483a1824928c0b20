package faults_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/network"
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

const (
	site = "example.com/site"
	// relabelLag is how long a site's Service may still use the pods of a node that has left it.
	relabelLag = 2 * time.Second
	// leaderLife is the time between kills, which lets a standby lead for a while.
	leaderLife = 22 * time.Second
)

// siteLog remembers which sites each node has been in, and judges connections by that.
type siteLog struct {
	// mu is held across a change, so that no connection is judged between the change and its record.
	mu sync.Mutex
	// siteOf is by node, and nodeOf by pod address.
	siteOf, nodeOf map[string]string
	// left is when a node last left a site.
	left map[[2]string]time.Time
	// late counts the connections to a node that had left, and worstLag is the longest since it had.
	late     int
	worstLag time.Duration
}

// allow refuses only a pod whose node has never been in the caller's site.
func (l *siteLog) allow(from *network.Node, pod string) bool {
	now := time.Now()
	l.mu.Lock()
	defer l.mu.Unlock()
	own := l.siteOf[from.Name]
	if l.siteOf[l.nodeOf[pod]] == own {
		return true
	}
	left, wasIn := l.left[[2]string{l.nodeOf[pod], own}]
	if wasIn {
		l.late, l.worstLag = l.late+1, max(l.worstLag, now.Sub(left))
	}
	return wasIn
}

// strictSoak is a Service under [site], whose pods and nodes move at random. Each site has a client node, which stays and runs no pod.
type strictSoak struct {
	*soak
	siteLog
	app            *scenario.App
	sites, movable []string
}

func (s *strictSoak) relabel(ctx context.Context) {
	node := s.movable[s.random.IntN(len(s.movable))]
	s.mu.Lock()
	defer s.mu.Unlock()
	from, began := s.siteOf[node], time.Now()
	s.siteOf[node] = s.sites[(slices.Index(s.sites, from)+1+s.random.IntN(len(s.sites)-1))%len(s.sites)]
	Expect(s.LabelNode(ctx, node, site, s.siteOf[node])).To(Succeed())
	s.left[[2]string{node, from}] = began
}

func (s *strictSoak) addPod(ctx context.Context) {
	node := s.movable[s.random.IntN(len(s.movable))]
	address, _ := s.NextPodIPs()
	s.mu.Lock()
	s.nodeOf[address] = node
	s.mu.Unlock()
	Expect(s.app.Start(ctx, s.app.NewPod(node).IPs(address))).To(Succeed())
}

// replacePod keeps the old one answering, so that a Service that still lists it is seen to.
func (s *strictSoak) replacePod(ctx context.Context) {
	s.addPod(ctx)
	Expect(s.app.Remove(ctx, s.app.On(s.movable...)[0])).To(Succeed())
}

func (s *strictSoak) awaitLandings(ctx context.Context, from *network.Node, target network.Target) {
	GinkgoHelper()
	pods := s.app.On(slices.DeleteFunc(slices.Clone(s.movable), func(node string) bool { return s.siteOf[node] != s.siteOf[from.Name] })...)
	if len(pods) == 0 {
		Expect(scenario.AwaitRefusal(ctx, from, target)).To(Succeed())
	} else {
		Expect(scenario.AwaitLandings(ctx, from, target, scenario.Addresses(pods...)...)).To(Succeed())
	}
}

func startStrictSoak(ctx context.Context, n *network.Network) *strictSoak {
	s := &strictSoak{
		soak:    &soak{testCluster: &testCluster{Cluster: n.Cluster}, random: rand.New(rand.NewPCG(*seed, 0))},
		siteLog: siteLog{siteOf: map[string]string{}, nodeOf: map[string]string{}, left: map[[2]string]time.Time{}},
		sites:   []string{"east", "west", "north"},
	}
	Expect(s.Install(ctx)).To(Succeed())
	for i := range 9 {
		name := fmt.Sprint("n", i)
		s.siteOf[name] = s.sites[i%len(s.sites)]
		if node := build.Node(name).Label(site, s.siteOf[name]).Obj(); i < len(s.sites) {
			suite.Must(n.AddNode(ctx, node, []network.ProxyMode{network.IPTables, network.NFTables}[i%2]))
		} else {
			Expect(s.Create(ctx, node)).To(Succeed())
			s.movable = append(s.movable, name)
		}
	}
	// One pod is always ready in a site with no caller, where any fallback would land.
	Expect(s.Create(ctx, build.Node("far").Label(site, "far").Obj())).To(Succeed())
	s.app = suite.Must(scenario.Deploy(ctx, s.Cluster, scenario.Spec{Nodes: []string{"far"}, Mode: v1alpha1.ModePerDomain, Keys: []string{site}}))
	for range 8 {
		s.addPod(ctx)
	}
	Expect(n.WaitForProxies(ctx)).To(Succeed())
	s.leader(ctx)
	return s
}

var _ = It("A strict list keeps connections in their site while nodes are relabelled, pods replaced and leaders killed", Label("soak"), func(ctx context.Context) {
	suite.SkipIf(network.Available(cluster.Binaries{}))
	n := suite.StartNetwork(ctx, clusterOptions)
	s := startStrictSoak(ctx, n)
	targets, streams := map[*network.Node]network.Target{}, []*network.Stream{}
	for _, node := range n.Nodes() {
		targets[node] = network.ClusterIP(suite.Must(s.app.Domain(ctx, s.siteOf[node.Name])))
		s.awaitLandings(ctx, node, targets[node])
	}
	for node, target := range targets {
		traffic := network.StartStream(ctx, target, s.allow, node)
		DeferCleanup(func() { traffic.Stop() })
		streams = append(streams, traffic)
	}

	var steps, kills int
	stop := every(ctx, 500*time.Millisecond, func(ctx context.Context) {
		if steps++; steps%2 == 0 {
			s.relabel(ctx)
		} else {
			s.replacePod(ctx)
		}
	})
	defer stop()
	end := time.Now().Add(*soakLength)
	for time.Sleep(3 * time.Second); time.Until(end) > 0; time.Sleep(min(leaderLife, time.Until(end))) {
		s.leader(ctx).Kill()
		kills++
	}
	stop()
	for node, target := range targets {
		s.awaitLandings(ctx, node, target)
	}

	var all network.Tally
	for _, traffic := range streams {
		tally := traffic.Stop()
		all.Total, all.Failed, all.Wrong = all.Total+tally.Total, all.Failed+tally.Failed, all.Wrong+tally.Wrong
	}
	figure("strict soak of %s with seed %d: %d relabellings, %d kills, %d connections: %d refused, %d outside their site, %d to a node that had left it, at worst %s before",
		*soakLength, *seed, steps/2, kills, all.Total, all.Failed, all.Wrong, s.late, s.worstLag.Round(10*time.Millisecond))
	Expect(all.Wrong).To(BeZero(), "connections to a node that was never in the caller's site")
	Expect(all.Total - all.Failed).To(BeNumerically(">", 100))
	Expect(s.worstLag).To(BeNumerically("<=", relabelLag), "the longest that a node got its old site's connections")
})
