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
	"toporoute.io/toporoute/test/scenario"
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

	// mu is held across a change, so that no connection is validated between the change and its record.
	mu      sync.RWMutex
	history []snapshot
	// keepSince, if set, stops later snapshots from expiring.
	keepSince time.Time
}

type endingPod struct {
	pod   *corev1.Pod
	since time.Time
}

// snapshot is the pods from one change until the next.
type snapshot struct {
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
	oldest := r.Pods[slices.IndexFunc(r.Pods, build.IsReady)]
	Expect(r.Cluster.TerminatePod(ctx, oldest)).To(Succeed())
	r.record()
	r.mu.Unlock()

	r.ending = append(r.ending, endingPod{oldest, time.Now()})
	for ; time.Since(r.ending[0].since) >= drain; r.ending = r.ending[1:] {
		r.network.Silence(r.ending[0].pod.Status.PodIP)
		Expect(r.Remove(ctx, r.ending[0].pod)).To(Succeed())
	}
}

func (r *rollout) record() {
	view := oracle.Cluster{Nodes: r.Nodes, Endpoints: build.EndpointsOf(corev1.IPv4Protocol, r.Pods...)}
	r.history = append(r.history, snapshot{time.Now(), view})
}

func (r *rollout) node(client *network.Node) *corev1.Node {
	return r.Nodes[slices.IndexFunc(r.Nodes, func(n *corev1.Node) bool { return n.Name == client.Name })]
}

// awaitLandings waits until each client node's connections follow a list, for the pods as they are now.
func (r *rollout) awaitLandings(ctx context.Context, target network.Target, keys []string) {
	view := r.history[len(r.history)-1].view
	for _, from := range r.network.Nodes() {
		Expect(scenario.AwaitLandings(ctx, from, target, view.Wanted(keys, r.node(from))...)).To(Succeed())
	}
}

// stopExpiring takes the clock out of the validators, for a caller that awaits the landings after each step.
func (r *rollout) stopExpiring() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.keepSince = time.Now().Add(-allowance)
}

// validator accepts a pod that a list has given to the node at some time within the allowance, or since keepSince.
func (r *rollout) validator(keys []string) network.Validator {
	return func(from *network.Node, pod string) bool {
		earliest := time.Now().Add(-allowance)
		node := r.node(from)
		r.mu.RLock()
		defer r.mu.RUnlock()
		if !r.keepSince.IsZero() {
			earliest = r.keepSince
		}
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
