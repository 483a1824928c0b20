package measure_test

import (
	"fmt"
	"testing"

	. "github.com/onsi/gomega"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/measure"
	"toporoute.io/toporoute/internal/topology"
	"toporoute.io/toporoute/test/build"
	"toporoute.io/toporoute/test/survey"
)

// These run the closed loop on seeded clusters, and judge it by the true demand, which the Tracker never sees.
const clusters, limit = 200, 20

func TestNamedCallersHoldTheLimit(t *testing.T) {
	g := NewWithT(t)
	var named, byZone survey.Outcome
	for seed := range clusters {
		l := survey.Called.Loop(limit, seed)
		named.Add(l.Rule, survey.HintsForClients(l.Rule, l.Truth, limit), l.Truth, limit)
		byZone.Add(l.Rule, survey.HintsForProfile(l.Rule, survey.ByZone(l.Rule.Nodes, l.Truth), limit), l.Truth, limit)
	}
	g.Expect(named.Over(limit)).To(BeZero())
	g.Expect(named.Kept / named.Bound).To(BeNumerically(">=", 0.97))
	g.Expect(byZone.Over(limit)).To(BeZero())
	g.Expect(byZone.Kept/byZone.Bound).To(BeNumerically(">=", 0.84), "exhaustive search keeps 86% on routes no shorter than the plain list's")
}

func TestWithNoSourceSafeRoutesHoldTheLimit(t *testing.T) {
	for _, limit := range []int{20, 50} {
		var zones, racks survey.Record
		for seed := range clusters {
			zones.Add(survey.Called.Loop(limit, seed))
			racks.Add(survey.Racks.Loop(limit, seed))
		}
		NewWithT(t).Expect(zones.OverLimit + racks.OverLimit).To(BeZero())
		NewWithT(t).Expect(zones.Kept()).To(BeNumerically(">=", map[int]float64{20: 0.36, 50: 0.44}[limit]))
	}
}

func TestLoadFindsTheDemandHoldsStillAndFollowsAMove(t *testing.T) {
	for name, sources := range map[string]func(*survey.Loop, *measure.Round){"pods' CPU": survey.PodCPU, "callers": survey.CallersByNode} {
		for limit, ofBound := range map[int]float64{20: 0.80, 50: 0.87} {
			t.Run(fmt.Sprint(name, ", ", limit), func(t *testing.T) {
				t.Parallel()
				g := NewWithT(t)
				var s, plain survey.Story
				for seed := range clusters {
					l := survey.Called.Loop(limit, seed)
					l.Sources = sources
					s.Play(l)
					plain.Play(survey.Called.Loop(limit, seed).Under(survey.Strict))
				}
				g.Expect(s.Learning.OverMargin).To(BeZero())
				g.Expect(s.Learning.TrialsOver).To(BeNumerically("<=", clusters/20))
				g.Expect(s.Learnt.OfBound()).To(BeNumerically(">=", ofBound))
				g.Expect(s.Steady.Replans).To(BeNumerically("<=", clusters/10))
				g.Expect(s.Unexplained).To(BeZero())
				g.Expect(s.Takeover.Replans).To(BeNumerically("<=", clusters/20))
				g.Expect(s.Moved.Worst).To(BeNumerically("<=", plain.Moved.Worst))
				g.Expect(s.Recovered.OverMargin).To(BeZero())
			})
		}
	}
}

func TestUnderRacksPodsLoadNarrowsZones(t *testing.T) {
	var s survey.Story
	for seed := range clusters / 4 {
		s.Play(survey.Racks.Loop(limit, seed))
	}
	NewWithT(t).Expect(s.Learning.OverMargin + s.Recovered.OverMargin).To(BeZero())
	NewWithT(t).Expect(s.Learnt.Kept()).To(BeNumerically(">", 0.2), "no hints keep 11% in the rack")
}

func TestALoneCallerIsWithinTheLimitThroughout(t *testing.T) {
	for seed := range 30 {
		var r survey.Record
		l := survey.NewLoop(survey.Zoned([]int{1, 1, 1}, []int{2, 2, 2}), topology.Demand{1, 0, 0}, 50, seed)
		for zone := range 3 {
			l.PileInto(zone)
			r.Add(l)
			r.Run(l, 25)
		}
		NewWithT(t).Expect(r.OverLimit+r.TrialsOver).To(BeZero(), "seed %d", seed)
	}
}

func TestOneSampleThatShowsAMoveWidensTheRoutes(t *testing.T) {
	for seed := range 30 {
		for _, sources := range []func(*survey.Loop, *measure.Round){survey.PodCPU, survey.CallersByNode} {
			g, l := NewWithT(t), settled(seed, sources)
			l.Truth = topology.Demand{2, 2, 6}
			g.Expect(l.Traffic().WorstOverload).To(BeNumerically(">", 0.3))
			l.Run(1)
			g.Expect(l.Hints).To(Equal(survey.Safe(limit)(l.Cluster)), "seed %d", seed)
			l.Run(25)
			g.Expect(l.Traffic().KeptAt[0]).To(BeNumerically(">", 0.55), "seed %d", seed)
		}
	}
}

func TestADemandThatKeepsMovingIsNarrowedForLessAndLessOften(t *testing.T) {
	l := settled(1, survey.PodCPU)
	for turn := range 30 {
		l.Truth = []topology.Demand{{2, 2, 6}, {6, 2, 2}}[turn%2]
		l.Run(10)
	}
	NewWithT(t).Expect(l.Replans).To(BeNumerically("<=", 10))
}

func TestAZoneThatSpendsLessOnACallIsNotTakenForSpareRoom(t *testing.T) {
	for _, part := range []float64{0.2, 0.5} {
		for _, limit := range []int{20, 50} {
			t.Run(fmt.Sprint(part, ", ", limit), func(t *testing.T) {
				t.Parallel()
				var f survey.Failure
				for seed := range clusters / 2 {
					l := survey.Called.Loop(limit, seed)
					l.Run(20)
					f.Play(l, fmt.Sprint("zone-", seed%3), part)
				}
				NewWithT(t).Expect(f.After.OverMargin).To(BeZero())
				NewWithT(t).Expect(f.Late.Replans).To(BeNumerically("<=", clusters/20))
				NewWithT(t).Expect(f.Named).To(BeNumerically(">=", clusters/2*95/100))
			})
		}
	}
}

func TestAnOddZoneIsNamedUntilItRecovers(t *testing.T) {
	for part, cause := range map[float64]v1alpha1.UnexplainedLoad{0: v1alpha1.ColdZone, 0.2: v1alpha1.ColdZone, 0.4: v1alpha1.ColdZone, 2.5: v1alpha1.HotZone} {
		for seed := range 10 {
			g, l := NewWithT(t), survey.NewLoop(survey.Zoned([]int{1, 1, 1}, []int{3, 3, 3}), topology.Demand{1, 1, 1}, limit, seed)
			var r survey.Record
			l.Run(20 * (seed % 2))
			l.CallCost = survey.CostIn("zone-1", part)
			r.Run(l, 10)
			l.Tracker = measure.Tracker{}
			for range 30 {
				r.Run(l, 1)
				g.Expect(l.Profile.Status).To(And(HaveField("Unexplained", cause), HaveField("OddZone", "zone-1")), "%g, seed %d", part, seed)
			}
			l.CallCost = nil
			r.Run(l, 30)
			g.Expect(r.OverLimit).To(BeZero(), "%g, seed %d", part, seed)
			g.Expect(l.Profile.Status.Unexplained).To(BeEmpty(), "%g, seed %d", part, seed)
			g.Expect(l.Traffic().KeptAt[0]).To(BeNumerically(">", 0.7), "%g, seed %d", part, seed)
		}
	}
}

func TestOtherHardwareInOneZoneIsNoFault(t *testing.T) {
	for seed := range 10 {
		g, l := NewWithT(t), skewed(seed)
		var r survey.Record
		l.CallCost = survey.CostIn("zone-0", []float64{0.75, 1.3}[seed%2])
		r.Run(l, 40)
		g.Expect(l.Profile.Status.Unexplained).To(BeEmpty(), "seed %d", seed)
		g.Expect(r.Worst).To(BeNumerically("<=", 0.3), "seed %d", seed)
		g.Expect(l.Traffic().KeptAt[0]).To(BeNumerically(">", 0.5), "seed %d", seed)
	}
}

func TestServicesOfTwoAndThreePodsEarnTheirLocality(t *testing.T) {
	for _, want := range []struct {
		pods  []int
		limit int
		kept  float64
	}{{[]int{1, 1}, 50, 0.75}, {[]int{1, 1, 0}, 50, 0.45}, {[]int{1, 1, 1}, 50, 0.75}, {[]int{1, 1, 1}, 20, 0.5}} {
		var learning, learnt survey.Record
		for seed := range clusters / 2 {
			l := survey.Small(want.pods, want.limit, seed)
			learning.Run(l, 30)
			learnt.Add(l)
		}
		NewWithT(t).Expect(learning.OverMargin).To(BeZero(), "%v", want)
		NewWithT(t).Expect(learnt.Kept()).To(BeNumerically(">=", want.kept), "%v", want)
	}
}

func TestATrialThatIsOverLastsOneSampleAndIsSeldomRepeated(t *testing.T) {
	var r survey.Record
	l := survey.NewLoop(survey.Zoned([]int{1, 1}, []int{1, 1}), topology.Demand{1, 0}, 50, 1)
	r.Run(l, 50)
	NewWithT(t).Expect(r.TrialsOver).To(Equal(1))
	r.Run(l, survey.Day)
	NewWithT(t).Expect(r.OverLimit).To(BeZero())
	NewWithT(t).Expect(r.TrialsOver).To(BeNumerically("<=", 6), "in a day")
}

func TestANewLeaderEndsATrial(t *testing.T) {
	for _, sources := range []func(*survey.Loop, *measure.Round){survey.PodCPU, func(*survey.Loop, *measure.Round) {}} {
		l := survey.NewLoop(survey.Zoned([]int{1, 1}, []int{1, 1}), topology.Demand{1, 0}, 50, 1)
		l.Run(3)
		NewWithT(t).Expect(l.Profile.Status.TrialZone).To(Equal("zone-0"))
		l.Tracker, l.Sources = measure.Tracker{}, sources
		l.Run(1)
		NewWithT(t).Expect(l.Hints).To(Equal(survey.Safe(50)(l.Cluster)))
	}
}

func TestACallGraphIsSeldomOverTheLimit(t *testing.T) {
	r, odd := survey.NewGraph(50, 0, nil).Run(survey.Day / 8)
	NewWithT(t).Expect(r.OverMargin + r.TrialsOver).To(BeNumerically("<", r.Intervals/100))
	NewWithT(t).Expect(odd).To(BeNumerically("<", r.Intervals/100))
	NewWithT(t).Expect(r.OfBound()).To(BeNumerically(">", 0.7))
}

func TestConnectionsThatNeverReopenAreNotChased(t *testing.T) {
	g, stuck := NewWithT(t), 0
	for seed := range clusters / 4 {
		var r survey.Record
		l := survey.Called.Loop(limit, seed)
		l.Reopen = 0
		r.Run(l, 50)
		g.Expect(r.OverLimit).To(BeZero(), "seed %d", seed)
		g.Expect(r.Replans).To(BeNumerically("<=", 6), "seed %d", seed)
		if l.Profile.Status.Unexplained == v1alpha1.RoutesNotFollowed {
			stuck++
			g.Expect(l.Profile.Spec.Callers).To(BeEmpty(), "seed %d", seed)
			l.Reopen = 1
			l.Run(150)
			g.Expect(l.Profile.Status.Unexplained).To(BeEmpty(), "seed %d, once they reopen", seed)
			g.Expect(l.Profile.Spec.Callers).NotTo(BeEmpty(), "seed %d, once they reopen", seed)
		}
	}
	g.Expect(stuck).To(BeNumerically(">", clusters/8))
}

func TestTheEstimateDoesNotRestOnOneIdleLoadOrNoise(t *testing.T) {
	for name, c := range map[string]struct {
		change  func(*survey.Loop)
		ofBound float64
	}{
		"no idle load":          {func(l *survey.Loop) { l.Idle = 0 }, 0.8},
		"half is idle":          {func(l *survey.Loop) { l.Idle = l.Cores }, 0.75},
		"15% noise":             {func(l *survey.Loop) { l.Noise = 0.15 }, 0.65},
		"connections that last": {func(l *survey.Loop) { l.Reopen = 0.5 }, 0.78},
	} {
		var learning, learnt survey.Record
		for seed := range clusters / 2 {
			l := survey.Called.Loop(limit, seed)
			c.change(l)
			learning.Run(l, 20)
			learnt.Add(l)
		}
		NewWithT(t).Expect(learning.OverMargin).To(BeNumerically("<=", learning.Intervals/200), name)
		NewWithT(t).Expect(learnt.OfBound()).To(BeNumerically(">=", c.ofBound), name)
	}
}

func zoneShares(profile *v1alpha1.TrafficProfile) map[string]float64 {
	shares, total := map[string]float64{}, 0.0
	for _, caller := range profile.Spec.Callers {
		total += float64(caller.Weight)
	}
	for _, caller := range profile.Spec.Callers {
		shares[caller.Zone] += float64(caller.Weight) / total
	}
	return shares
}

func TestNoTrialSendsCallsToAStandby(t *testing.T) {
	for _, limit := range []int{0, 50, 1000} {
		cluster := survey.Zoned([]int{1, 1, 1}, []int{4, 1, 1})
		cluster.Keys = []string{build.Zone + "=zone-0", build.Any}
		l := survey.NewLoop(cluster, topology.Demand{1, 1, 1}, limit, 1)
		l.Run(100)
		NewWithT(t).Expect(l.Replans).To(BeZero(), "limit %d", limit)
	}
}

func TestOneSampleAtTheCallersThatIsOverTheLimitWidensTheRoutes(t *testing.T) {
	t.Run("one more caller", func(t *testing.T) {
		var r survey.Record
		for seed := range 40 {
			cluster := survey.Racks.Draw(seed)
			l := survey.NewLoop(cluster, survey.DrawCallers(cluster.Rule(), survey.Range{Min: 15, Max: 20}, seed), 50, seed)
			l.Sources = survey.CallersByNode
			l.Run(25)
			l.Truth[l.Random.IntN(len(l.Truth))]++
			r.Run(l, 10)
		}
		NewWithT(t).Expect(r.Worst).To(BeNumerically("<=", 0.5+3*measure.Margin))
	})
	t.Run("swings that come as often as noise", func(t *testing.T) {
		var r survey.Record
		l := skewed(1)
		l.Sources = survey.CallersByNode
		for turn := range 50 {
			l.Truth = []topology.Demand{{6, 2, 2}, {2, 6, 2}}[turn%2]
			r.Add(l)
			r.Run(l, 4)
		}
		NewWithT(t).Expect(r.OverMargin).To(BeNumerically("<=", 5))
	})
}

func TestAWideTrialStaysSafeWhenAPodGoes(t *testing.T) {
	var r survey.Record
	l := survey.NewLoop(survey.Zoned([]int{1, 1, 1}, []int{1, 1, 1}), topology.Demand{8, 4, 4}, 50, 1)
	l.Run(3)
	NewWithT(t).Expect(l.Profile.Status.TrialZone).To(Equal("zone-0"))
	l.Cluster.Endpoints, l.Truth = l.Cluster.Endpoints[:2], topology.Demand{1, 0, 0}
	l.Replan()
	r.Add(l)
	NewWithT(t).Expect(r.TrialsOver + r.OverLimit).To(BeZero())
}

func TestNeitherATrialNorNoiseIsReportedAsAnOverload(t *testing.T) {
	noisy, over := skewed(1), 0
	noisy.Noise = 0.2
	for _, l := range []*survey.Loop{survey.NewLoop(survey.Zoned([]int{1, 1, 1}, []int{1, 1, 0}), topology.Demand{9, 1, 0}, 50, 1), noisy} {
		for range 200 {
			if l.Run(1); l.Profile != nil && assess.MeasuredOver(&l.Profile.Status, l.Limit) {
				over++
			}
		}
	}
	NewWithT(t).Expect(over).To(BeZero())
}
