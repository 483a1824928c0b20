package bench

import (
	"fmt"
	"strings"
	"time"

	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/mirror"
)

// measureNewPolicy applies one policy to a whole fleet, while another Service's endpoints keep changing.
func (l *lab) measureNewPolicy(f fleet) {
	empty := f
	empty.services, empty.policies = 0, 0
	var took, seeding, writes, peaks, lags []float64
	for range *repeat {
		l.become(empty)
		seeding = append(seeding, l.setServices(f.services).Seconds())
		other := l.newBystander()
		l.restartManager()
		began := time.Now()
		l.setPolicies(1)
		changes := 0
		for ; changes == 0 || l.governed() <= f.services; changes++ {
			lags = append(lags, milliseconds(other.change()))
		}
		took = append(took, l.settle().Sub(began).Seconds())
		writes = append(writes, (l.writes()-float64(len(other.writesTo(appMirror))))/float64(f.services))
		peaks = append(peaks, l.usage(l.manager.Process).peakMiB)
		l.must(l.delete(service(other.slice.Namespace, app).Obj(), other.slice))
		l.settle()
	}
	name := fmt.Sprintf("New policy over %d Services: ", f.services)
	queued := median(each(took, func(seconds float64) float64 { return seconds * 1000 })...)
	report(
		figure{name + "time", "s", median(took...), median(seeding...), "creating those Services and slices", target{}},
		figure{name + "writes for each", "", median(writes...), median(3), "the least: source, mirror, slice", target{}},
		figure{name + "median lag of another Service", "ms", median(lags...), queued, "waiting its turn", target{}},
		figure{name + "p99 lag of another Service", "ms", p99(lags...), queued, "waiting its turn", target{}},
		figure{name + "peak memory", "MiB", median(peaks...), median(each(l.informersOn(f), start.peak)...), "plain informers", memoryTarget()},
	)
}

// bystander is a mirrored Service outside the fleet.
type bystander struct {
	*lab
	*recorder
	slice   *discoveryv1.EndpointSlice
	changes int
}

func (l *lab) newBystander() *bystander {
	namespace := l.newNamespace()
	b := &bystander{lab: l, recorder: l.record(namespace), slice: l.sourceSlice(namespace, app, 0, l.has.endpointsEach)}
	l.create(service(namespace, app).Annotation(v1alpha1.AnnotationTopologyKeys, strings.Join(rackList.keys, ",")).Obj(), b.slice)
	l.settle()
	b.reset()
	return b
}

// change returns how long one endpoint's change took from the source to the mirror.
func (b *bystander) change() time.Duration {
	began := time.Now()
	address, ready := toggle(b.slice, b.changes)
	b.changes++
	b.must(b.Client.Update(b.ctx(), b.slice))
	mirrored := state{mirror.Name(app), address, ready}
	b.until("a change to be mirrored", func() bool { return b.when(mirrored).After(began) })
	time.Sleep(3 * changeGap)
	return b.when(mirrored).Sub(b.when(state{app, address, ready}))
}

// measureZoneLoss deletes one zone's nodes as fast as the API server allows. The source slices stay as they are,
// which is the most work for the manager: it alone must notice.
func (l *lab) measureZoneLoss(f fleet) {
	peer := median(each(l.informersOn(f), start.peak)...)
	f.policies = max(f.policies, l.has.policies) // Taking them away would only cost time.
	l.become(f)
	lost, seen := f.nodes/zones, l.record(fleetNamespace)
	var took, deleting, writes, changed, cpu, peaks []float64
	for range *repeat {
		l.restartManager()
		seen.reset()
		// A restart after an earlier round has written the zone's nodes back.
		before, written, began := l.usage(l.manager.Process), l.writes(), time.Now()
		l.inParallel(0, lost, func(i int) error { return l.deleteNode(i * zones) })
		deleting = append(deleting, time.Since(began).Seconds())
		took = append(took, l.settle().Sub(began).Seconds())
		after := l.usage(l.manager.Process)
		cpu, peaks = append(cpu, after.cpuSeconds-before.cpuSeconds), append(peaks, after.peakMiB)
		writes, changed = append(writes, l.writes()-written), append(changed, float64(seen.servicesWritten()))
		l.stopManager()
		l.inParallel(0, lost, func(i int) error { return l.Create(l.ctx(), node(i*zones)) })
	}
	name := fmt.Sprintf("A zone of %d nodes vanishes: ", lost)
	report(
		figure{name + "time to settle", "s", median(took...), median(deleting...), "deleting the nodes", target{}},
		figure{name + "writes", "", median(writes...), median(changed...), "one for each Service that changed", target{}},
		figure{name: name + "CPU", unit: "s", ours: median(cpu...)},
		figure{name + "peak memory", "MiB", median(peaks...), peer, "plain informers", memoryTarget()},
	)
}
