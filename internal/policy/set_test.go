package policy_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/test/build"
)

func TestAnUpdatedSetIsANewOneAndLeavesTheOldAlone(t *testing.T) {
	describe := func(set *policy.Set) (lines []string) {
		for i := range 4 {
			for _, p := range set.Matching(build.Service("shop", fmt.Sprint("s", i)).Obj()) {
				lines = append(lines, fmt.Sprint(i, p.Name, p.Revision, set.Get(p.Name) == p))
			}
		}
		return append(lines, fmt.Sprint(set.Len()))
	}
	random, objects := rand.New(rand.NewPCG(1, 1)), map[string]*v1alpha1.TopologyRoutingPolicy{}
	set := policy.NewSet[policy.Object](nil)
	for step := range 2000 {
		name := fmt.Sprint("p", random.IntN(8))
		b := build.Policy("shop", name).Created(time.Unix(1+random.Int64N(4), 0))
		switch random.IntN(3) {
		case 0:
			delete(objects, name)
		case 1:
			objects[name] = b.SelectAll().Obj()
		default:
			objects[name] = b.Services(fmt.Sprint("s", random.IntN(2)), fmt.Sprint("s", 2+random.IntN(2))).Obj()
		}
		changed := map[string]policy.Object{name: nil}
		if object := objects[name]; object != nil {
			object.UID, object.Generation, changed[name] = types.UID(name), int64(step), object
		}
		all, before := slices.Collect(maps.Values(objects)), describe(set)
		next := set.With(changed)
		if got, want := describe(next), describe(policy.NewSet(all)); !slices.Equal(got, want) || !slices.Equal(describe(set), before) {
			t.Fatalf("step %d: got %q, want %q; the old set went from %q to %q", step, got, want, before, describe(set))
		}
		for other := range objects {
			if other != name && next.Get(other) != set.Get(other) {
				t.Fatalf("step %d: a change to %s compiled %s again", step, name, other)
			}
		}
		set = next
	}
}

func TestAServiceWithNoNameYetMatchesEachSelectorOnce(t *testing.T) {
	set := setOf(build.Policy("shop", "all").SelectAll(), build.Policy("shop", "named").Services("cart"))
	if got := set.Matching(build.Service("shop", "").Obj()); len(got) != 1 {
		t.Errorf("got %v, want only all", got)
	}
}
