package measure_test

import (
	"testing"

	. "github.com/onsi/gomega"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/measure"
	"toporoute.io/toporoute/internal/topology"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/survey"
)

// runDrained takes samples of a settled loop while one zone's pods are drained, and calls check after each.
func runDrained(l *survey.Loop, zone string, samples int, check func(measure.Result)) {
	nodes := topology.NewIndex(l.Cluster.Nodes).WithDrains([]*v1alpha1.TrafficDrain{build.Drain("d", build.Zone, zone)}, l.Now)
	rule := topology.NewRule(nodes, l.Cluster.Keys, topology.Collect(nodes, []*discoveryv1.EndpointSlice{l.Cluster.Slice()})[0])
	var drained []types.NamespacedName
	for _, e := range rule.Family.Endpoints {
		if e.Drained {
			drained = append(drained, e.Pod())
		}
	}
	sources := l.Sources
	l.Sources = func(l *survey.Loop, round *measure.Round) {
		round.Drained = drained
		sources(l, round)
	}
	for range samples {
		l.Rule, l.Hints = rule, survey.HintsForProfile(rule, l.Profile, l.Limit) // The loop's own replans know no drain.
		check(l.Run(1))
	}
	l.Sources = sources
	l.Replan()
}

func TestADrainIsNoShiftInDemand(t *testing.T) {
	for name, c := range map[string]struct {
		sources func(*survey.Loop, *measure.Round)
		reopen  float64
	}{
		"by callers":                   {survey.CallersByNode, 0.1},
		"by CPU":                       {survey.PodCPU, 1},
		"by CPU, as connections close": {survey.PodCPU, 0.1},
	} {
		for seed := range 12 {
			g, l := NewWithT(t), settled(seed, c.sources)
			zone := []string{"zone-0", "zone-1"}[seed%2]
			holds := func(measure.Result) {
				if l.Profile != nil && len(l.Profile.Spec.Callers) > 0 {
					g.Expect(l.Profile.Status.Ranges[0]).To(And(
						HaveField("MinWeight", BeNumerically("<=", 60_000)), HaveField("MaxWeight", BeNumerically(">=", 60_000)),
					), "%s, seed %d", name, seed)
				}
			}
			l.Reopen = c.reopen
			runDrained(l, zone, 60, holds)
			l.Reopen = 1
			for range 20 {
				holds(l.Run(1))
			}
			g.Expect(l.Profile.Spec.Callers).NotTo(BeEmpty(), "%s, seed %d", name, seed)
		}
	}
}

func TestRoutesAreSafeOnesWhileDrainedPodsKeepTheirConnections(t *testing.T) {
	g, l := NewWithT(t), settled(1, survey.PodCPU)
	l.Reopen = 0
	var last measure.Result
	runDrained(l, "zone-0", 10*measure.StaleIntervals, func(result measure.Result) { last = result })
	g.Expect(last).To(Equal(measure.Result{Gap: measure.Draining, Stale: true}))
	g.Expect(l.Profile).To(BeNil())
}
