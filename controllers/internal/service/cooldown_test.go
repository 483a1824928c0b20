package service

import (
	"testing"
	"time"

	"toporoute.io/toporoute/internal/mirror"
)

func TestOnlyASyncThatUpdatedSeveralSlicesCoolsDown(t *testing.T) {
	for _, c := range []struct {
		planned, updated int
		failure          error
		want             time.Duration
	}{
		{0, 0, nil, 0}, {1, 1, nil, 0}, {2, 2, nil, 50 * time.Millisecond}, {500, 500, nil, 1500 * time.Millisecond},
		{2, 0, nil, 0},
		{2, 1, errNotStored, 0}, // The queue's backoff spaces these.
	} {
		changes := []mirror.SliceChange{{Wanted: sentSlice()}, {Stored: sentSlice()}}
		for range c.planned {
			changes = append(changes, mirror.SliceChange{Stored: sentSlice(), Wanted: sentSlice()})
		}
		result := writeResult{failure: c.failure}
		result.mirrorSlices.updated = c.updated
		if got := cooldown(changes, result); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
