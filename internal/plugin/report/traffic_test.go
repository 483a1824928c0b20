package report_test

import (
	"encoding/json"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/measure"
	"toporoute.io/toporoute/internal/plugin/report"
	"toporoute.io/toporoute/test/build"
)

// seen is a reading of cart, by the zones at both ends, such as "ab".
func seen(unit measure.Unit, rates map[string]float64) *measure.Reading {
	callers, landed := map[measure.Origin]float64{}, map[measure.Way]float64{}
	for zones, rate := range rates {
		way := measure.Way{From: measure.Origin{Zone: zones[:1]}, To: measure.Origin{Zone: zones[1:]}}
		callers[way.From], landed[way] = callers[way.From]+rate, rate
	}
	return &measure.Reading{
		Unit: unit, Callers: map[types.NamespacedName]map[measure.Origin]float64{cart: callers}, Landed: map[types.NamespacedName]map[measure.Way]float64{cart: landed},
	}
}

func TestOnlyBytesHaveAPriceAndOnlyBothEndsAMeasuredShare(t *testing.T) {
	g, w := NewWithT(t), newWorld(1, 1)
	w.add("cart", 1, 1)
	w.options.Reading = seen(measure.Calls, map[string]float64{"aa": 4, "ab": 1, "bb": 3, "ba": 2})
	g.Expect(w.cart(t)).To(And(HaveField("Money", BeNil()), HaveField("DemandBasis", v1alpha1.BasisMeasured),
		HaveField("Measured.CrossZone", HaveValue(about(0.3))), HaveField("Now.CrossZone", about(0.5)), HaveField("Gain", about(0.3))))
	g.Expect(w.report(t).Notes).To(noted(report.ReasonNoVolume, "--prometheus-unit=Bytes"))

	// Zone x is not in the cluster.
	w.options.Reading = seen(measure.Bytes, map[string]float64{"aa": 5e5, "bb": 5e5, "xa": 1e6})
	g.Expect(w.cart(t)).To(And(HaveField("Measured", BeNil()), HaveField("Now.ZoneUnknown", about(0.5)), HaveField("Money.Cost", about(26.28))))
}

func TestAPodsBytesCountOnce(t *testing.T) {
	g, w := NewWithT(t), newWorld(1, 1)
	_, slice := w.add("cart", 1, 1)
	for _, name := range []string{"twin", "headless"} {
		service, own := w.add(name)
		if own.Endpoints = slice.Endpoints; name == "headless" {
			service.Spec.ClusterIP = corev1.ClusterIPNone
		}
	}
	w.options.Reading = &measure.Reading{Unit: measure.Bytes, Pods: map[types.NamespacedName]measure.PodSample{
		{Namespace: "shop", Name: "cart-0"}: {Rate: 7.5e5}, {Namespace: "shop", Name: "cart-1"}: {Rate: 2.5e5},
	}}
	g.Expect(w.report(t).Totals.Money.GBPerMonth).To(about(2628))
	g.Expect(w.cart(t)).To(And(HaveField("Volume", &report.Volume{BytesPerSecond: 5e5, Source: report.FromPods}),
		HaveField("Measured.Overload", HaveValue(about(0.5))), HaveField("Notes", noted(report.ReasonSharedPod, "divided"))))
}

func TestABaselineShowsPredictedBesideAchieved(t *testing.T) {
	g, before, after := NewWithT(t), newWorld(1, 1), newWorld(1, 1)
	for _, name := range []string{"cart", "untouched", "gone", "hidden"} {
		if service, _ := before.add(name, 1, 1); name == "hidden" {
			service.Namespace = "secret"
		}
	}
	before.profile("cart", 1e6, 1, 1)
	text, err := json.Marshal(before.report(t))
	g.Expect(err).To(Succeed())
	earlier, err := report.ParseBaseline(text)
	g.Expect(err).To(Succeed())

	for _, name := range []string{"cart", "untouched", "new"} {
		after.add(name, 1, 1)
	}
	after.Policies, after.Gaps.Namespaces = append(after.Policies, build.Policy("shop", "near").Services("cart").Mode(v1alpha1.ModeInPlace).Obj()), []string{"secret"}
	after.options.Reading = seen(measure.Bytes, map[string]float64{"aa": 9e5, "ab": 1e5, "bb": 9e5, "ba": 1e5})
	r := after.report(t)
	r.CompareWith(earlier)
	half, none := report.Figure{CrossZone: 0.5, Basis: report.Computed}, &report.Figure{Basis: report.Computed}
	g.Expect(r.Baseline).To(Equal(&report.Comparison{
		Time: earlier.Time, PredictedSaving: new(26.28), AchievedSaving: new(42.048),
		Services: []report.Achieved{
			{
				Namespace: "shop", Name: "cart", Applied: true, Before: half, Predicted: none, Now: &report.Figure{CrossZone: 0.1, Basis: report.Counted},
				PredictedSaving: new(26.28), AchievedSaving: new(42.048),
			},
			{Namespace: "shop", Name: "untouched", Before: half, Predicted: none, Now: &half},
		},
		Came: []string{"shop/new"}, Went: []string{"shop/gone"}, Unread: []string{"secret/hidden"},
	}))
}
