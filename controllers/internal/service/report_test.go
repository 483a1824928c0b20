package service

import (
	"testing"

	. "github.com/onsi/gomega"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/assess"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
)

func TestARetainedMirrorsSlicesAreNotCountedAsInPlace(t *testing.T) {
	update := mirror.SliceChange{Stored: sentSlice(), Wanted: sentSlice()}
	var r assess.Service
	result := writeResult{sourceSlices: 1}
	result.mirrorSlices.created = 1
	countSlices(&r, &routing.Desired{
		Decision:     &policy.Decision{Mode: v1alpha1.ModeInPlace},
		MirrorSlices: []mirror.SliceChange{update, update, {Wanted: sentSlice()}},
		SourceSlices: []mirror.SliceChange{update, update},
	}, result)
	NewWithT(t).Expect([]int{r.MirrorSlicesDiffering, r.InPlaceSlicesDiffering, r.SlicesDesired, r.SlicesActual}).To(Equal([]int{2, 1, 5, 5}))
}
