package measure_test

import (
	"math"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/measure"
	"toporoute.io/toporoute/internal/topology"
	"toporoute.io/toporoute/test/survey"
)

// skewed has three pods in each zone, and a demand of 60/20/20.
func skewed(seed int) *survey.Loop {
	return survey.NewLoop(survey.Zoned([]int{1, 1, 1}, []int{3, 3, 3}), topology.Demand{6, 2, 2}, limit, seed)
}

// settled is skewed once it has found that demand, with nothing counted yet.
func settled(seed int, sources func(*survey.Loop, *measure.Round)) *survey.Loop {
	l := skewed(seed)
	l.Sources = sources
	l.Run(20)
	l.Replans, l.Writes = 0, 0
	return l
}

// withCPU is survey.PodCPU with a change to each reading.
func withCPU(change func(*survey.Loop, *measure.Reading)) func(*survey.Loop, *measure.Round) {
	return func(l *survey.Loop, round *measure.Round) {
		reading := l.ReadPods()
		change(l, reading)
		round.PodCPU = func() *measure.Reading { return reading }
	}
}

// withCallers is survey.CallersByNode with a change to each reading.
func withCallers(change func(map[measure.Origin]float64)) func(*survey.Loop, *measure.Round) {
	return func(l *survey.Loop, round *measure.Round) {
		round.Prometheus = l.ReadCallers()
		change(round.Prometheus.Callers[survey.Cart])
	}
}

func scale(reading *measure.Reading, pod types.NamespacedName, by float64) {
	sample := reading.Pods[pod]
	sample.Rate *= by
	reading.Pods[pod] = sample
}

var firstNode = measure.Origin{Node: "node-0000"}

func TestPodsCPUTellsTheDemandAndTheIdleLoad(t *testing.T) {
	for seed := range 20 {
		g, l := NewWithT(t), settled(seed, survey.PodCPU)
		g.Expect(zoneShares(l.Profile)["zone-0"]).To(BeNumerically("~", 0.6, 0.06))
		g.Expect(l.Traffic().WorstOverload).To(BeNumerically("<=", 0.2+measure.Margin))
		g.Expect(l.Traffic().KeptAt[0]).To(BeNumerically(">", 0.55), "no routes as long as the plain list's keep over 0.6")
		status := l.Profile.Status
		g.Expect(status.Source).To(Equal(v1alpha1.SourcePodCPU))
		g.Expect(status.Pods).To(HaveLen(9))
		g.Expect(float64(*status.OverloadPercent)).To(BeNumerically("~", 75*l.Traffic().WorstOverload, 10), "a quarter of the load is idle")
		g.Expect(l.Profile.Spec.BytesPerSecond).To(BeNil())
	}
}

func TestAProfileStandsUntilItIsStale(t *testing.T) {
	frozen := time.Time{}
	for name, c := range map[string]struct {
		before, after func(*survey.Loop, *measure.Round)
		gap           measure.Gap
	}{
		"no answer":                      {survey.PodCPU, func(*survey.Loop, *measure.Round) {}, measure.Failed},
		"empty":                          {survey.PodCPU, withCPU(func(_ *survey.Loop, r *measure.Reading) { clear(r.Pods) }), measure.NoData},
		"no callers, and routes by node": {survey.CallersByNode, withCallers(func(r map[measure.Origin]float64) { clear(r) }), measure.NoZones},
		"few pods": {survey.PodCPU, withCPU(func(l *survey.Loop, r *measure.Reading) {
			for e := range 5 {
				delete(r.Pods, l.Pod(e))
			}
		}), measure.Partial},
		"quiet": {survey.PodCPU, withCPU(func(_ *survey.Loop, r *measure.Reading) {
			for pod := range r.Pods {
				scale(r, pod, 0.01)
			}
		}), measure.Quiet},
		"the same sample again": {survey.PodCPU, withCPU(func(l *survey.Loop, r *measure.Reading) {
			if frozen.IsZero() {
				frozen = l.Now.Add(-survey.Interval)
			}
			for pod, sample := range r.Pods {
				r.Pods[pod] = measure.PodSample{Rate: sample.Rate, Start: frozen.Add(-survey.Interval), End: frozen}
			}
		}), measure.NoData},
	} {
		g, l := NewWithT(t), settled(1, c.before)
		l.Sources = c.after
		g.Expect(l.Run(measure.StaleIntervals-1)).To(Equal(measure.Result{Gap: c.gap}), name)
		g.Expect(l.Writes).To(BeZero(), name)
		g.Expect(l.Run(1)).To(Equal(measure.Result{Gap: c.gap, Stale: true}), name)

		l.Sources = c.before
		l.Run(10)
		g.Expect(l.Traffic().WorstOverload).To(BeNumerically("<=", 0.2+measure.Margin), "%s, and then data again", name)
	}
}

func TestCallersThatLeaveGiveSafeRoutesAndAreThenBelieved(t *testing.T) {
	g, l := NewWithT(t), settled(1, func(l *survey.Loop, round *measure.Round) {
		survey.CallersByNode(l, round)
		survey.PodCPU(l, round)
	})
	l.Truth[0] = 0
	for range measure.StaleIntervals - 1 {
		g.Expect(l.Run(1)).To(Equal(measure.Result{Gap: measure.Fewer, Stale: true}))
	}
	g.Expect(l.Hints).To(Equal(survey.Safe(limit)(l.Cluster)))
	l.Run(8)
	g.Expect(l.Profile.Status.Source).To(Equal(v1alpha1.SourcePrometheusCallers))
	g.Expect(l.Profile.Spec.Callers).To(HaveLen(2))
}

func TestAServiceNearTheLimitOfZoneOnlyCallersStaysByZone(t *testing.T) {
	part := 0.07
	l := settled(1, withCallers(func(r map[measure.Origin]float64) { r[measure.Origin{Zone: "zone-1"}] = 1000 * part }))
	part = 0.04
	l.Run(10)
	NewWithT(t).Expect(l.Profile.Spec.Callers).To(HaveEach(HaveField("Node", "")))
}

func TestAServicesFirstPodsWarmUp(t *testing.T) {
	l := skewed(1)
	l.Tracker = measure.Tracker{}
	l.Tracker.Step(&measure.Round{Now: l.Now, Interval: survey.Interval})
	NewWithT(t).Expect(l.Run(4)).To(Equal(measure.Result{Gap: measure.Unsettled}))
	NewWithT(t).Expect(l.Run(1).Gap).To(Equal(measure.NoGap))
}

func TestAPodOfAnotherNamespaceIsNotMeasured(t *testing.T) {
	l := skewed(1)
	l.Cluster.Endpoints[0].TargetRef.Namespace = "other"
	l.Rule = l.Cluster.Rule()
	l.Truth = topology.Demand{1, 1, 1}
	l.Run(3)
	NewWithT(t).Expect(l.Profile.Status.Pods).To(And(HaveLen(8), Not(ContainElement(HaveField("Name", l.Pod(0).Name)))))
}

func TestOneRoundAfterALongPauseMakesNothingStale(t *testing.T) {
	l := settled(1, survey.PodCPU)
	l.Now, l.Sources = l.Now.Add(time.Hour), func(*survey.Loop, *measure.Round) {}
	NewWithT(t).Expect(l.Run(1).Stale).To(BeFalse())
}

func TestOneAbsurdSampleOnlyWidensTheRoutesForAWhile(t *testing.T) {
	for seed := range 10 {
		for name, c := range map[string]struct {
			usual, absurd func(*survey.Loop, *measure.Round)
		}{
			"a caller": {survey.CallersByNode, withCallers(func(r map[measure.Origin]float64) { r[firstNode] = measure.MaxRate })},
			"a pod":    {survey.PodCPU, withCPU(func(l *survey.Loop, r *measure.Reading) { scale(r, l.Pod(seed%9), 1e12) })},
			"a zone": {survey.PodCPU, withCPU(func(l *survey.Loop, r *measure.Reading) {
				for e := range 3 {
					scale(r, l.Pod(e), 1e12)
				}
			})},
			"every pod": {survey.PodCPU, withCPU(func(_ *survey.Loop, r *measure.Reading) {
				for pod := range r.Pods {
					scale(r, pod, 1e12)
				}
			})},
		} {
			g, l := NewWithT(t), settled(seed, c.usual)
			var r survey.Record
			l.Sources = c.absurd
			r.Run(l, 1)
			l.Sources = c.usual
			r.Run(l, 30)
			g.Expect(r.OverMargin).To(BeZero(), "%s, seed %d", name, seed)
			g.Expect(l.Profile.Status.Unexplained).To(BeEmpty(), "%s, seed %d", name, seed)
			g.Expect(l.Traffic().KeptAt[0]).To(BeNumerically(">", 0.5), "%s, seed %d", name, seed)
		}
	}
}

func TestAHotPodIsNamedAndGivesSafeRoutes(t *testing.T) {
	for seed := range 18 {
		g, l := NewWithT(t), settled(seed, survey.PodCPU)
		l.Sources = withCPU(func(l *survey.Loop, r *measure.Reading) { scale(r, l.Pod(seed%9), 3) })
		l.Run(30)
		g.Expect(l.Profile.Status.Unexplained).To(BeElementOf(v1alpha1.HotPod, v1alpha1.UnevenPods), "seed %d", seed)
		g.Expect(l.Profile.Status.Pods[0].Name).To(Equal(l.Pod(seed % 9).Name))
		g.Expect(l.Replans).To(Equal(1), "seed %d", seed)
		g.Expect(l.Hints).To(Equal(survey.Safe(limit)(l.Cluster)), "seed %d", seed)

		l.Sources = survey.PodCPU
		l.Run(30)
		g.Expect(l.Profile.Status.Unexplained).To(BeEmpty(), "seed %d, once it has cooled", seed)
	}
}

func TestAFewLongLivedConnectionsGiveNoDemand(t *testing.T) {
	g, l := NewWithT(t), skewed(1)
	l.Reopen, l.Carried = 0, []float64{0.4, 0, 0.2, 0, 0.2, 0, 0, 0, 0.2}
	l.Run(30)
	g.Expect(l.Profile.Status.Unexplained).To(Equal(v1alpha1.UnevenPods))
	g.Expect(l.Profile.Spec.Callers).To(BeEmpty())
	g.Expect(l.Replans).To(BeZero())
}

func TestARolloutOfPodsThatStartHotMovesNoDemand(t *testing.T) {
	for seed := range 10 {
		g, l := NewWithT(t), survey.NewLoop(survey.Zoned([]int{1, 1, 1}, []int{1, 1, 1}), topology.Demand{1, 1, 1}, limit, seed)
		l.Run(20)
		started := map[types.NamespacedName]time.Time{}
		l.Sources = withCPU(func(l *survey.Loop, r *measure.Reading) {
			for pod, at := range started {
				if l.Now.Sub(at) <= 4*survey.Interval {
					scale(r, pod, 3)
				}
			}
		})
		for zone := range 3 {
			l.Cluster.AddPod(l.Cluster.Nodes[zone])
			l.Cluster.Endpoints = l.Cluster.Endpoints[1:]
			l.Replan()
			started[l.Pod(2)] = l.Now
			for range 7 {
				l.Run(1)
				g.Expect(l.Profile.Spec.Callers).To(And(HaveLen(3), HaveEach(HaveField("Weight", BeNumerically("~", 33_333, 5000)))), "seed %d", seed)
			}
		}
	}
}

func TestSamplesFromBeforeTheRoutesChangedArePassedOver(t *testing.T) {
	g, l := NewWithT(t), skewed(1)
	old := l.ReadPods()
	for l.Replans == 0 {
		l.Run(1)
	}
	l.Sources = func(l *survey.Loop, round *measure.Round) {
		for pod, sample := range old.Pods {
			old.Pods[pod] = measure.PodSample{Rate: sample.Rate, Start: l.Now.Add(-time.Hour), End: l.Now}
		}
		round.PodCPU = func() *measure.Reading { return old }
	}
	g.Expect(l.Run(measure.StaleIntervals - 1)).To(Equal(measure.Result{Gap: measure.Unsettled}))
	g.Expect(l.Replans).To(Equal(1))
	g.Expect(l.Run(1).Stale).To(BeTrue())
}

func TestRisingAndFallingTrafficMovesNoMoreRoutesThanSteadyTraffic(t *testing.T) {
	replans := 0
	for seed := range 20 {
		l := settled(seed, survey.PodCPU)
		for step := range 200 {
			l.Cores = 0.3 * math.Pow(3, math.Sin(float64(step)/200*2*math.Pi))
			l.Run(1)
		}
		replans += l.Replans
	}
	NewWithT(t).Expect(replans).To(BeNumerically("<=", 20), "one in 200 samples")
}

func TestPrometheusComesFirstAndCPUTakesOverWithinTheLimit(t *testing.T) {
	g, asked := NewWithT(t), 0
	both := func(l *survey.Loop, round *measure.Round) {
		round.Prometheus, round.PodCPU = l.ReadCallers(), func() *measure.Reading {
			asked++
			return l.ReadPods()
		}
	}
	l := settled(1, both)
	g.Expect(l.Profile.Status.Source).To(Equal(v1alpha1.SourcePrometheusCallers))
	g.Expect(asked).To(BeZero())

	l.Sources = survey.PodCPU
	l.Run(3)
	g.Expect(l.Writes).To(BeZero(), "a short silence is waited out")
	var r survey.Record
	r.Run(l, 12)
	g.Expect(l.Profile.Status.Source).To(Equal(v1alpha1.SourcePodCPU))

	l.Sources = both
	r.Run(l, 3)
	g.Expect(l.Profile.Status.Source).To(Equal(v1alpha1.SourcePrometheusCallers))
	g.Expect(l.Profile.Status.OverloadPercent).To(BeNil())
	g.Expect(r.OverMargin).To(BeZero())
}

func TestBytesGiveTheVolume(t *testing.T) {
	g := NewWithT(t)
	l := skewed(1)
	l.Truth = topology.Demand{6000, 2000, 2000}
	l.Sources = func(l *survey.Loop, round *measure.Round) {
		round.Prometheus = l.ReadCallers()
		round.Prometheus.Unit = measure.Bytes
	}
	l.Run(20)
	g.Expect(*l.Profile.Spec.BytesPerSecond).To(BeNumerically("~", 1e6, 1e5))
	l.Truth, l.Replans = topology.Demand{60000, 20000, 20000}, 0
	l.Run(30)
	g.Expect(*l.Profile.Spec.BytesPerSecond).To(BeNumerically("~", 1e7, 2.5e6))
	g.Expect(l.Replans).To(BeZero())
}

func TestMoreCallingNodesThanAProfileHoldsGoByZone(t *testing.T) {
	cluster := survey.Zoned([]int{900, 200, 200}, []int{3, 3, 3})
	l := survey.NewLoop(cluster, slices.Repeat(topology.Demand{1}, 1300), limit, 1)
	l.Sources = survey.CallersByNode
	l.Run(3)
	NewWithT(t).Expect(zoneShares(l.Profile)).To(And(HaveLen(3), HaveKeyWithValue("zone-0", BeNumerically("~", 9.0/13, 0.01))))
}

func TestLoadThatCannotTellZonesApartGivesNoDemand(t *testing.T) {
	g := NewWithT(t)
	l := survey.NewLoop(survey.Zoned([]int{1, 1, 1}, []int{1, 0, 0}), topology.Demand{0, 1, 5}, limit, 1)
	g.Expect(l.Run(1)).To(Equal(measure.Result{Gap: measure.OnePod, Stale: true}))
	l = survey.NewLoop(survey.Zoned([]int{1, 1, 1}, []int{2, 0, 0}), topology.Demand{0, 1, 5}, limit, 1)
	l.Run(10)
	g.Expect(l.Profile.Spec.Callers).To(BeEmpty())

	cluster := survey.Zoned([]int{3}, []int{3})
	for _, node := range cluster.Nodes {
		delete(node.Labels, corev1.LabelTopologyZone)
	}
	l = survey.NewLoop(cluster, topology.Demand{1, 1, 1}, limit, 1)
	g.Expect(l.Run(1)).To(Equal(measure.Result{Gap: measure.NoZones, Stale: true}))
}

func TestAnyReadingGivesAValidProfile(t *testing.T) {
	g := NewWithT(t)
	for seed := range 100 {
		l := survey.Called.Loop(limit, seed)
		l.Sources = withCPU(func(l *survey.Loop, r *measure.Reading) {
			for e := range l.Carried {
				scale(r, l.Pod(e), []float64{0, 1e-9, 1, 1, 1, 1, 1e12}[l.Random.IntN(7)])
			}
		})
		for range 30 {
			if l.Run(1); l.Profile == nil {
				continue
			}
			g.Expect(l.Profile.Spec.Callers).To(Or(BeEmpty(), HaveEach(HaveField("Weight", BeNumerically("~", 50_000, 50_000)))), "seed %d", seed)
			g.Expect(l.Profile.Status.IdlePercent).To(Or(BeNil(), HaveValue(BeNumerically("~", 50, 50))), "seed %d", seed)
		}
		l.Sources = survey.PodCPU
		l.Run(60)
		g.Expect(l.Traffic().WorstOverload).To(BeNumerically("<=", 0.4), "seed %d, after the source has recovered", seed)
	}
}

func TestASourceThatSamplesOnceAMinuteIsNotTakenForSilent(t *testing.T) {
	l, drained := settled(1, survey.PodCPU), types.NamespacedName{Namespace: "shop", Name: "drained"}
	var reading *measure.Reading
	for round := range 4 * measure.StaleIntervals {
		l.Sources = func(l *survey.Loop, facts *measure.Round) {
			if round%2 == 0 {
				reading = l.ReadPods()
				reading.Pods[drained] = measure.PodSample{Rate: 0.4}
			}
			facts.PodCPU, facts.Drained = func() *measure.Reading { return reading }, []types.NamespacedName{drained}
		}
		NewWithT(t).Expect(l.Run(1).Gap).To(Equal(measure.Draining))
	}
}
