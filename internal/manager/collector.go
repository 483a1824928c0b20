package manager

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// leastGCPercent is below Go's 100 because a large heap is nearly all cache, which would otherwise cost twice its size.
	leastGCPercent = 40
	// leastGarbage is what a small heap may gather. At leastGCPercent it would be collected all the time, to save a few megabytes.
	leastGarbage = 36 << 20
	// mostGCPercent bounds the growth of a heap that is no longer as small as when it was last looked at.
	mostGCPercent = 300
)

func gcPercent(live uint64) int {
	return int(min(max(100*leastGarbage/max(live, 1), leastGCPercent), mostGCPercent))
}

// paceCollector sets GOGC for the live heap, now and after each collection. Go has no setting for a least heap.
func paceCollector(was int) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	percent := gcPercent(live[0].Value.Uint64())
	if percent != was {
		debug.SetGCPercent(percent)
	}
	runtime.AddCleanup(new(*int), paceCollector, percent) // A pointer keeps it from sharing a block with something that lives.
}
