package faults_test

import (
	"context"
	"slices"
	"sync"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/network"
	"toporoute.io/toporoute/test/oracle"
)

const (
	// drain is how long a pod keeps answering once it has been told to end.
	drain = 5 * time.Second
	// allowance is how long a connection may still go to a pod that its node has stopped wanting.
	allowance = 2 * time.Second
)

// rollout replaces an app's pods one by one for ever, and remembers which were ready when.
type rollout struct {
	*app
	network *network.Network
	ending  []endingPod

	// mu is held across a change, so that no connection is judged between the change and its record.
	mu      sync.RWMutex
	history []moment
}

type endingPod struct {
	pod   *corev1.Pod
	since time.Time
}

// moment is the pods from one change until the next.
type moment struct {
	from time.Time
	view oracle.Cluster
}

func newRollout(n *network.Network, a *app) *rollout {
	r := &rollout{app: a, network: n}
	r.record()
	return r
}

// step starts a pod, tells the oldest to end, and removes those that have drained.
func (r *rollout) step(ctx context.Context) {
	r.mu.Lock()
	Expect(r.addPod(ctx)).To(Succeed())
	r.record()
	oldest := r.pods[slices.IndexFunc(r.pods, build.IsReady)]
	Expect(r.world.TerminatePod(ctx, oldest)).To(Succeed())
	r.record()
	r.mu.Unlock()

	r.ending = append(r.ending, endingPod{oldest, time.Now()})
	for ; time.Since(r.ending[0].since) >= drain; r.ending = r.ending[1:] {
		r.network.Silence(r.ending[0].pod.Status.PodIP)
		Expect(r.removePod(ctx, r.ending[0].pod)).To(Succeed())
	}
}

func (r *rollout) record() {
	view := oracle.Cluster{Nodes: r.world.nodes, Endpoints: build.EndpointsOf(corev1.IPv4Protocol, r.pods...)}
	r.history = append(r.history, moment{time.Now(), view})
}

// judge accepts a pod that a list has given to the node at some time within the allowance.
func (r *rollout) judge(keys []string) network.Judge {
	return func(from *network.Node, pod string) bool {
		earliest := time.Now().Add(-allowance)
		node := r.world.nodes[slices.IndexFunc(r.world.nodes, func(n *corev1.Node) bool { return n.Name == from.Name })]
		r.mu.RLock()
		defer r.mu.RUnlock()
		for _, m := range slices.Backward(r.history) {
			if slices.Contains(m.view.Wanted(keys, node), pod) {
				return true
			}
			if m.from.Before(earliest) {
				break
			}
		}
		return false
	}
}
