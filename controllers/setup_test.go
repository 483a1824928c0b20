package controllers

import (
	"slices"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"toporoute.io/toporoute/controllers/internal/fair"
)

func TestASyncThatKeepsFailingIsRetriedEverMoreSlowlyUpToFiveSeconds(t *testing.T) {
	limiter := options(fair.NewLanes(1)).RateLimiter
	var waits []int64
	for range 9 {
		waits = append(waits, limiter.When(reconcile.Request{}).Milliseconds())
	}
	if want := []int64{50, 100, 200, 400, 800, 1600, 3200, 5000, 5000}; !slices.Equal(waits, want) {
		t.Errorf("it waits %v ms, want %v", waits, want)
	}
}
