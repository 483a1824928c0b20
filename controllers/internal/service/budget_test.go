package service

import (
	"fmt"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/controllers/internal/fair"
	"toporoute.io/toporoute/internal/transition"
)

// asker is a Service that wants a rewrite of three slices, and asks again when it is told to.
type asker struct {
	namespace, name string
	need            transition.Need
	at              time.Duration
	// again means that it wants another as soon as it has had one.
	again bool
}

// serve returns the askers as they were served, up to a time.
func serve(b *budget, until time.Duration, askers []asker) (served []asker) {
	for start := time.Unix(1e9, 0); len(askers) > 0; {
		slices.SortStableFunc(askers, func(x, y asker) int { return int(x.at - y.at) })
		next := &askers[0]
		if next.at > until {
			break
		}
		wait := b.take(types.NamespacedName{Namespace: next.namespace, Name: next.name}, 3, func() fair.Rank { return fair.Rank(next.need) }, start.Add(next.at))
		if wait == 0 {
			served = append(served, *next)
		}
		if next.at += max(wait, time.Millisecond); wait == 0 && !next.again {
			askers = askers[1:]
		}
	}
	return served
}

func crowd(need transition.Need, again bool) (askers []asker) {
	for i := range 60 {
		askers = append(askers, asker{name: fmt.Sprint("bulk-", i), need: need, again: again})
	}
	return askers
}

func timeOf(served []asker, name string) time.Duration {
	return served[slices.IndexFunc(served, func(a asker) bool { return a.name == name })].at
}

func TestTheBudgetIsKeptAndUsedInFull(t *testing.T) {
	g, b := NewWithT(t), newControllerBudget(5)
	served := serve(b, time.Hour, crowd(transition.FewNodes, false))
	for i, a := range served {
		g.Expect(3 * float64(i+1)).To(BeNumerically("<=", 10+5*a.at.Seconds()+1e-6))
	}
	g.Expect(served[59].at).To(BeNumerically("~", 34*time.Second, 100*time.Millisecond))
	g.Expect(b.requests).To(BeEmpty())
	g.Expect(serve(newControllerBudget(0), 0, crowd(transition.FewNodes, false))).To(HaveLen(60))
}

func TestAShortRouteGoesBeforeThoseThatWait(t *testing.T) {
	served := serve(newControllerBudget(5), time.Hour, append(crowd(transition.ManyNodes, false), asker{name: "short", need: transition.ShortRoute, at: 2 * time.Second}))
	NewWithT(t).Expect(timeOf(served, "short")).To(BeNumerically("<=", 2600*time.Millisecond))
}

func TestNoCrowdKeepsAnotherNamespaceOrASmallerChangeWaiting(t *testing.T) {
	for _, large := range []transition.Need{transition.FewNodes, transition.ManyNodes, transition.ShortRoute, transition.Drain} {
		served := serve(newControllerBudget(5), 3*time.Minute, append(crowd(large, true), asker{namespace: "other", name: "small", at: 10 * time.Second}))
		NewWithT(t).Expect(timeOf(served, "small")).To(BeNumerically("<=", 10*time.Second+4*600*time.Millisecond+time.Second), "four turns, beside a need of %d", large)
		NewWithT(t).Expect(len(served)).To(BeNumerically(">=", 295), "no token goes unused")
	}
}

func TestBulkWorkLetsALaterChangePassAndAsksRarely(t *testing.T) {
	g, b, start := NewWithT(t), newControllerBudget(5), time.Unix(1e9, 0)
	askers := []asker{{name: "team", need: transition.ManyNodes, at: 3 * time.Minute}}
	for i := range 400 {
		askers = append(askers, asker{name: fmt.Sprint("bulk-", i)})
	}
	served := serve(b, time.Hour, askers)
	g.Expect(served).To(HaveLen(401))
	g.Expect(served).To(ContainElement(Satisfy(func(a asker) bool { return a.name == "team" && a.at < 3*time.Minute+time.Second })))
	g.Expect(served[400].at).To(BeNumerically("~", 401*3*time.Second/5, 5*time.Second), "no token goes unused")

	var wait time.Duration
	for i := range 400 {
		wait = b.take(types.NamespacedName{Name: fmt.Sprint(i)}, 3, func() fair.Rank { return 0 }, start.Add(time.Hour+time.Duration(i)))
	}
	g.Expect(wait).To(Equal(longestBudgetWait))
}
