package bench

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
)

const (
	changesTimed         = 300
	spillingChangesTimed = 40
	// changeGap keeps the built-in controller under its rate limit, so that the peer is at its fastest.
	changeGap = 60 * time.Millisecond
)

// hop is what one controller did about one change: how long until the endpoint's own write and until the last, and how many it made.
type hop struct {
	endpoint, took time.Duration
	writes         int
}

func (h hop) endpointMilliseconds() float64 { return milliseconds(h.endpoint) }
func (h hop) milliseconds() float64         { return milliseconds(h.took) }
func (h hop) count() float64                { return float64(h.writes) }

// changes is fewer with spillover, where each takes many writes.
func (l list) changes() int {
	if l.spills {
		return scaled(spillingChangesTimed)
	}
	return scaled(changesTimed)
}

// measureChanges turns one pod at a time unready and ready again, and follows it to the source and on to the mirror.
func (l *lab) measureChanges(endpoints int, lists ...list) {
	w := l.newWorkload(endpoints)
	defer w.release()
	for _, list := range lists {
		w.govern(list)
		var builtIn, ours []hop
		for i := range list.changes() / 2 {
			for _, ready := range []bool{false, true} {
				source, mirrored := w.change(w.pods[pick(endpoints, fmt.Sprint(i))], ready)
				builtIn, ours = append(builtIn, source), append(ours, mirrored)
			}
		}
		const peer = "pod → source slice"
		name := fmt.Sprintf("One change, %d nodes, %d endpoints, %s: ", l.has.nodes, endpoints, list.name)
		oursMS, peerMS := each(ours, hop.milliseconds), each(builtIn, hop.milliseconds)
		lag, writes := times(1), times(1.2)
		if list.spills {
			// Spill ties racks together, so one change rehints several. The targets are for strict lists.
			lag, writes = target{}, target{}
			report(figure{name + "median for the endpoint itself", "ms", median(each(ours, hop.endpointMilliseconds)...), median(peerMS...), peer, lag})
		}
		report(
			figure{name + "median", "ms", median(oursMS...), median(peerMS...), peer, lag},
			figure{name + "p99", "ms", p99(oursMS...), p99(peerMS...), peer, lag},
			figure{name + "writes", "", mean(each(ours, hop.count)...), mean(each(builtIn, hop.count)...), "built-in controller", writes},
		)
	}
}

func (w *workload) change(pod *corev1.Pod, ready bool) (source, mirrored hop) {
	w.reset()
	w.must(w.SetPodReady(w.ctx(), pod, ready))
	time.Sleep(changeGap)
	w.until("a change to be mirrored", func() bool {
		writes := w.writesTo(appMirror)
		return !w.podWritten(pod.Name).IsZero() && !w.when(state{appMirror, pod.Status.PodIP, ready}).IsZero() &&
			time.Since(writes[len(writes)-1].at) > changeGap/2
	})
	if len(w.writesTo(appMirror)) > 1 {
		w.settle() // More writes may follow, and then a rest that the next change must not meet.
	}
	sourceWrites, mirrorWrites := w.writesTo(app), w.writesTo(appMirror)
	sourced := w.when(state{app, pod.Status.PodIP, ready})
	return hop{took: sourced.Sub(w.podWritten(pod.Name)), writes: len(sourceWrites)}, hop{
		endpoint: w.when(state{appMirror, pod.Status.PodIP, ready}).Sub(sourced), took: mirrorWrites[len(mirrorWrites)-1].at.Sub(sourced), writes: len(mirrorWrites),
	}
}
