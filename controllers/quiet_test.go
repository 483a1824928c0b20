package controllers

import (
	"testing"
	"testing/synctest"
	"time"

	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/mirror"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/topology"
	"toporoute.io/toporoute/test/build"
)

var cartKey = types.NamespacedName{Namespace: "shop", Name: "cart"}

func sentSlice() *discoveryv1.EndpointSlice {
	slice := build.Slice("shop", "cart-topology-ipv4-0", "cart-topology").ManagedBy(v1alpha1.ManagedBy).Label(v1alpha1.LabelMirrorOf, "cart").
		Endpoints(build.Endpoint("10.244.0.1").ForZones("a").ForNodes("a1")).Obj()
	slice.ManagedFields = []metav1.ManagedFieldsEntry{{Manager: v1alpha1.FieldManager}}
	return slice
}

func TestOnlyASliceStoredAsSentIsAnEcho(t *testing.T) {
	for name, alter := range map[string]func(*discoveryv1.EndpointSlice){
		"node hints dropped": func(s *discoveryv1.EndpointSlice) { s.Endpoints[0].Hints.ForNodes = nil },
		"not ready":          func(s *discoveryv1.EndpointSlice) { s.Endpoints[0].Conditions.Ready = new(false) },
		"emptied":            func(s *discoveryv1.EndpointSlice) { s.Endpoints = nil },
		"another port":       func(s *discoveryv1.EndpointSlice) { s.Ports[0].Port = new(int32(1)) },
		"relabelled":         func(s *discoveryv1.EndpointSlice) { s.Labels[discoveryv1.LabelServiceName] = "other" },
		"adopted":            func(s *discoveryv1.EndpointSlice) { s.OwnerReferences = []metav1.OwnerReference{{Name: "other"}} },
		"made by another":    func(s *discoveryv1.EndpointSlice) { s.ManagedFields[0].Manager = "kubectl" },
	} {
		e, stored := newEchoes(), sentSlice()
		e.expect(cartKey, []mirror.SliceChange{{Wanted: sentSlice()}})
		if alter(stored); e.heard(stored) {
			t.Errorf("%s: taken for an echo", name)
		}
	}
}

func TestAnEchoIsHeardOnceAndOnlyUntilTheNextSync(t *testing.T) {
	e := newEchoes()
	e.expect(cartKey, []mirror.SliceChange{{Wanted: sentSlice()}})
	if first, second := e.heard(sentSlice()), e.heard(sentSlice()); !first || second || len(e.bySource) > 0 {
		t.Errorf("heard %t and then %t, and still holds %d", first, second, len(e.bySource))
	}
	e.expect(cartKey, []mirror.SliceChange{{Wanted: sentSlice()}})
	if e.forget(cartKey); e.heard(sentSlice()) {
		t.Error("heard after it was forgotten")
	}
}

func TestALoneUpdateIsFollowedByNoRestAndManyByABoundedOne(t *testing.T) {
	for updates, want := range map[int]time.Duration{0: 0, 1: 0, 2: 50 * time.Millisecond, 500: longestRest} {
		changes := []mirror.SliceChange{{Wanted: sentSlice()}, {Stored: sentSlice()}}
		for range updates {
			changes = append(changes, mirror.SliceChange{Stored: sentSlice(), Wanted: sentSlice()})
		}
		if got := restAfter(changes); got != want {
			t.Errorf("after %d updates: got %s, want %s", updates, got, want)
		}
	}
}

func TestARefusedSyncIsLeftToTheBackoffNotToARest(t *testing.T) {
	update := mirror.SliceChange{Stored: sentSlice(), Wanted: sentSlice()}
	for _, failure := range []error{nil, errNotStored} {
		var m memory
		if m.rest(time.Now(), []mirror.SliceChange{update, update}, outcome{failure: failure, mirrorSlices: map[mirror.Verb]int{mirror.Update: 1}}); m.restUntil.IsZero() != (failure != nil) {
			t.Errorf("after %v it rests until %s", failure, m.restUntil)
		}
		if m.rest(time.Now(), []mirror.SliceChange{update, update}, outcome{}); !m.restUntil.IsZero() {
			t.Error("it rests after writing nothing")
		}
	}
}

func TestDriftingFiguresArePacedAndVerdictsAreNot(t *testing.T) {
	status := func(verdict metav1.ConditionStatus) *v1alpha1.TopologyRoutingPolicyStatus {
		return &v1alpha1.TopologyRoutingPolicyStatus{Conditions: []metav1.Condition{{Type: v1alpha1.ConditionReady, Status: verdict}}}
	}
	var d drift
	ready, now := status(metav1.ConditionTrue), time.Unix(1e9, 0)
	for i := range driftBurst {
		if wait := d.wait(cartKey, ready, ready, now); wait != 0 {
			t.Fatalf("write %d waits %s", i, wait)
		}
	}
	if wait := d.wait(cartKey, ready, ready, now); wait != driftGap {
		t.Errorf("past the burst, a figure waits %s", wait)
	}
	if wait := d.wait(cartKey, ready, status(metav1.ConditionFalse), now); wait != 0 {
		t.Errorf("a new verdict waits %s", wait)
	}
	if wait := d.wait(cartKey, ready, ready, now.Add(driftGap)); wait != 0 {
		t.Errorf("after the gap, a figure waits %s", wait)
	}
}

func TestABurstOfNodeChangesIsOnePassAndAnEndlessOneCannotStarveIt(t *testing.T) {
	for burst, want := range map[time.Duration]int{time.Second: 1, 12 * time.Second: 3} {
		synctest.Test(t, func(t *testing.T) {
			passes := make(chan types.NamespacedName, 100)
			n := newInterests(func(key types.NamespacedName) { passes <- key })
			n.declare(cartKey, &policy.Decision{Mode: v1alpha1.ModeMirror, Keys: policy.Keys{build.Zone, build.Any}})
			for end := time.Now().Add(burst); time.Now().Before(end); time.Sleep(30 * time.Millisecond) {
				n.nodeChanged(&topology.Node{}, nil)
			}
			if time.Sleep(gatherLull); len(passes) != want {
				t.Errorf("a burst of %s made %d passes, want %d", burst, len(passes), want)
			}
		})
	}
}
