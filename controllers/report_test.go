package controllers

import (
	"testing"

	. "github.com/onsi/gomega"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
)

func TestARetainedMirrorsSlicesAreNotCountedAsInPlace(t *testing.T) {
	update := mirror.SliceChange{Stored: sentSlice(), Wanted: sentSlice()}
	var r report
	r.countSlices(&routing.Desired{
		Decision:     &policy.Decision{Mode: v1alpha1.ModeInPlace},
		MirrorSlices: []mirror.SliceChange{update, update, {Wanted: sentSlice()}},
		OwnSlices:    []mirror.SliceChange{update, update},
	}, outcome{mirrorSlices: map[mirror.Verb]int{mirror.Create: 1}, rewritten: 1})
	NewWithT(t).Expect([]int{r.MirrorSlicesDiffering, r.InPlaceSlicesDiffering, r.SlicesDesired, r.SlicesActual}).To(Equal([]int{2, 1, 5, 5}))
}
