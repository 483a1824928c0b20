package reports_test

import (
	"testing"

	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/controllers/internal/reports"
	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/store"
)

func TestOnlyACauseThatComesOrGoesAsksForASync(t *testing.T) {
	s, key, told := reports.NewStore(), types.NamespacedName{Namespace: "shop", Name: "cart"}, false
	s.MeasuringEvents.Subscribe(func(store.Event[types.NamespacedName]) { told = true })
	for _, step := range []struct {
		assess.Measuring
		syncs bool
	}{
		{assess.Measuring{State: assess.MeasuringStarting}, false},
		{assess.Measuring{State: assess.MeasuringMeasured}, false},
		{assess.Measuring{State: assess.MeasuringSilent, Cause: "no answer"}, true},
		{assess.Measuring{State: assess.MeasuringSilent, Cause: "no answer"}, false},
		{assess.Measuring{State: assess.MeasuringMeasured}, true},
	} {
		told = false
		if s.PutMeasuring(key, step.Measuring); told != step.syncs || s.Measuring(key) != step.Measuring {
			t.Errorf("%+v: told is %t, and the store has %+v", step, told, s.Measuring(key))
		}
	}
}
