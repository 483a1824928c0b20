package bench

import (
	"context"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/cluster"
	"toporoute.io/toporoute/test/suite"
)

const (
	// defaultControllerQPS is the controller manager's own default.
	defaultControllerQPS = 20
	// clients is how many requests the benchmarks make at once when they seed: as many as the manager has workers.
	clients  = 8
	patience = 5 * time.Minute
)

// lab is a cluster and its manager, as the running benchmark sees them.
type lab struct {
	*cluster.Cluster
	b       *testing.B
	manager *cluster.Manager
	// webhookPort is called directly, since a forwarder would add the same time to us and to the peer.
	webhookPort int
	// has is what the cluster holds. restarts and informers are the starts measured so far, ours and the peer's.
	has                 fleet
	restarts, informers map[fleet][]start
}

// current outlives a benchmark, because seeding takes longer than measuring.
var current *lab

// podLab has the built-in EndpointSlice controller, at its default rate, and no other to compete for the processor.
func podLab(b *testing.B, nodes int) *lab {
	b.Helper()
	l := openLab(b, cluster.Options{Controllers: []string{"-endpoint", "-garbagecollector"}, ControllerQPS: defaultControllerQPS})
	l.setNodes(nodes)
	l.ensureManager()
	return l
}

// fleetLab has no pods and no controller manager: the benchmarks write the source slices.
func fleetLab(b *testing.B) *lab {
	b.Helper()
	return openLab(b, cluster.Options{NoControllers: true})
}

func openLab(b *testing.B, options cluster.Options) *lab {
	b.Helper()
	suite.Require(b, suite.Controllers, procFiles)
	if b.N > 1 {
		b.Fatal("these benchmarks take their own samples: run them with -benchtime 1x")
	}
	if current != nil && current.Options.NoControllers == options.NoControllers && !current.b.Failed() {
		current.b = b
		return current
	}
	l := &lab{b: b, restarts: map[fleet][]start{}, informers: map[fleet][]start{}}
	l.must(closeLab())
	options.NoAudit, options.EtcdFlags = true, []string{"--quota-backend-bytes=8589934592"}
	var err error
	l.Cluster, err = cluster.Start(b.Context(), options)
	l.must(err)
	current = l
	l.webhookPort, err = cluster.FreePort(b.Context())
	l.must(err)
	l.must(l.Install(b.Context()))
	l.create(build.Namespace(fleetNamespace))
	return l
}

func closeLab() error {
	if current == nil {
		return nil
	}
	defer func() { current = nil }()
	return current.Stop()
}

func (l *lab) ctx() context.Context { return l.b.Context() }

func (l *lab) must(err error) {
	l.b.Helper()
	if err != nil {
		l.b.Fatal(err)
	}
}

func (l *lab) create(objects ...client.Object) {
	l.b.Helper()
	l.must(l.Create(l.ctx(), objects...))
}

func (l *lab) newNamespace() string {
	name, err := l.NewNamespace(l.ctx())
	l.must(err)
	return name
}

// inParallel calls do for each number from first up to end.
func (l *lab) inParallel(first, end int, do func(i int) error) {
	l.b.Helper()
	l.must(inParallel(first, end, do))
}

func inParallel(first, end int, do func(i int) error) error {
	var group errgroup.Group
	group.SetLimit(clients)
	for i := first; i < end; i++ {
		group.Go(func() error { return do(i) })
	}
	return group.Wait()
}

// until polls less often as time passes, so that it costs little and is late by 2% at most after the first second.
func (l *lab) until(what string, done func() bool) {
	l.b.Helper()
	for started := time.Now(); !done(); time.Sleep(max(20*time.Millisecond, time.Since(started)/50)) {
		if l.manager != nil && !l.manager.Running() {
			l.b.Fatalf("the manager ended while waiting for %s:\n%s", what, l.manager.Tail(20))
		}
		if time.Since(started) > patience {
			l.b.Fatalf("waited %s for %s", patience, what)
		}
	}
}

// setNodes stops the manager if there is anything to do, or it would follow every step.
func (l *lab) setNodes(count int) {
	if count == l.has.nodes {
		return
	}
	l.stopManager()
	l.inParallel(l.has.nodes, count, func(i int) error { return l.Create(l.ctx(), node(i)) })
	l.inParallel(count, l.has.nodes, l.deleteNode)
	l.has.nodes = count
}

func (l *lab) deleteNode(i int) error {
	return l.Client.Delete(l.ctx(), &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: nodeName(i)}})
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
