package store

import (
	"slices"
	"testing"

	"github.com/go-logr/logr"

	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/test/build"
)

func TestAServiceThatMovesBetweenPoliciesIsNeverWithoutOne(t *testing.T) {
	s, cart := newStore(nil, nil, "toporoute-system", logr.Discard()), build.Service("shop", "cart").Obj()
	put := func(cache *objects, name, service, version string) (publish func()) {
		p := build.Policy("shop", name).Services(service).Obj()
		p.ResourceVersion, p.Generation = version, int64(version[0])
		return s.policies.put(cache, p, true)
	}
	list := func(ofA, ofB, version string) {
		cache := s.policies.empty()
		put(cache, "a", ofA, version)
		put(cache, "b", ofB, version)
		put(cache, "c", "other", "1")
		s.policies.set(outcome[objects]{cache: cache})
	}
	list("cart", "none", "1")
	untouched := s.Policies("shop").Get("c")
	var seen []string
	s.SpecEvents.Subscribe(func(Event[policy.Policy]) {
		if p := s.Policies("shop").Governing(cart); p != nil {
			seen = append(seen, p.Name)
		}
	})

	put(s.policies.cache(), "b", "cart", "2")()
	put(s.policies.cache(), "a", "none", "2")()
	if s.Policies("shop").Get("c") != untouched {
		t.Error("a policy was compiled again for a change to another")
	}
	list("cart", "none", "3") // A list tells of its changes in no order.
	list("none", "cart", "4")
	if want := []string{"a", "b", "a", "a", "b", "b"}; !slices.Equal(seen, want) {
		t.Errorf("after each event it was under %q, want %q", seen, want)
	}
}
