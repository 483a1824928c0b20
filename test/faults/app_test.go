package faults_test

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/test/oracle"
	"toporoute.io/toporoute/test/scenario"
	"toporoute.io/toporoute/test/suite"
)

// appSpec describes an app.
type appSpec struct {
	// namespace is a new one if unset.
	namespace, name string
	// mode is "" for a Service with no policy.
	mode v1alpha1.Mode
	// keys is rackList if unset.
	keys []string
	// size is the fewest pods. Unset means 25, which is three slices.
	size int
	// podNodes is the nodes that pods run on. Unset means all.
	podNodes []*corev1.Node
}

// app is an application whose pods change at random. One goroutine at a time may change them.
type app struct {
	*scenario.App
	size     int
	podNodes []*corev1.Node
	random   *rand.Rand
}

// deploy creates an app. Two with the same name, size and podNodes get the same pods and the same changes.
func (c *testCluster) deploy(ctx context.Context, spec appSpec) *app {
	GinkgoHelper()
	var key [32]byte
	copy(key[:], fmt.Sprint(*seed, spec.name))
	a := &app{size: cmp.Or(spec.size, 25), podNodes: spec.podNodes, random: rand.New(rand.NewChaCha8(key))}
	if spec.keys == nil {
		spec.keys = rackList
	}
	if a.podNodes == nil {
		a.podNodes = c.nodes
	}
	nodes := make([]string, a.size)
	for i := range nodes {
		nodes[i] = a.randomNode()
	}
	a.App = suite.Must(scenario.Deploy(ctx, c.Cluster, scenario.Spec{Namespace: spec.namespace, Name: spec.name, Nodes: nodes, Mode: spec.mode, Keys: spec.keys}))
	if a.Nodes = c.nodes; spec.keys[0] == bigRack {
		a.Tolerate = narrowedOrWidened
	}
	return a
}

// deployForSpec is deploy for an app that goes when the spec ends.
func (c *testCluster) deployForSpec(ctx context.Context, spec appSpec) *app {
	GinkgoHelper()
	a := c.deploy(ctx, spec)
	DeferCleanup(a.Delete)
	return a
}

// narrowedOrWidened lets a node of a big rack use only some of its pods, or its zone if the rack has too few to name it.
func narrowedOrWidened(view oracle.Cluster, node *corev1.Node, got, want []string) bool {
	narrowed := !slices.ContainsFunc(got, func(address string) bool { return !slices.Contains(want, address) })
	return narrowed || len(want) <= 2 && slices.Equal(got, view.Wanted(zoneList, node))
}

// settle waits until every app is routed and its policy says so, and returns how long that took.
func settle(ctx context.Context, apps ...*app) time.Duration {
	GinkgoHelper()
	start := time.Now()
	for _, a := range apps {
		Expect(a.AwaitRouted(ctx)).To(Succeed())
	}
	return since(start)
}

// readiness returns the reason of the policy's Ready condition, which is Synced only if that is true.
func (a *app) readiness(ctx context.Context) (v1alpha1.Reason, error) {
	ready, err := a.Cluster.Condition(ctx, a.Policy, v1alpha1.ConditionReady)
	if (ready.Status == metav1.ConditionTrue) != (ready.Reason == string(v1alpha1.ReasonSynced)) {
		err = fmt.Errorf("the Ready condition is %s, with reason %s", ready.Status, ready.Reason)
	}
	return v1alpha1.Reason(ready.Reason), err
}

// switchList moves the policy between two lists whose hints differ in every slice.
func (a *app) switchList(ctx context.Context) {
	GinkgoHelper()
	keys := rackList
	if slices.Equal(a.Keys(), rackList) {
		keys = hostList
	}
	Expect(a.Govern(ctx, a.NewPolicy().Mode(a.Mode()).Keys(keys...))).To(Succeed())
}

func (a *app) recreate(ctx context.Context) {
	GinkgoHelper()
	Expect(a.Cluster.Client.Delete(ctx, a.Service)).To(Succeed())
	Expect(a.Cluster.Create(ctx, a.NewService(a.Name).Obj())).To(Succeed())
}
