package policy

// This file is the one statement of which policy governs a Service. The Service's annotations are laid over the winner, in Decide.

import (
	"cmp"
	"fmt"
)

// ground is what decides between two policies. An earlier one goes first.
type ground uint8

// The grounds. A restore can change a policy's age, so the last two are ties.
const (
	byKind ground = iota
	byPriority
	byNaming
	byAge
	byName
)

// compare is negative if a has precedence over b on a Service that both match.
func compare(a, b *Policy, service string) (order int, why ground) {
	orders := [...]int{
		byKind:     falseFirst(a.IsCluster(), b.IsCluster()),
		byPriority: cmp.Compare(b.Priority, a.Priority),
		byNaming:   falseFirst(!a.Names(service), !b.Names(service)),
		byAge:      cmp.Or(falseFirst(a.Created.IsZero(), b.Created.IsZero()), a.Created.Compare(b.Created)), // One that is about to be made is the newest.
		byName:     cmp.Compare(a.Name, b.Name),
	}
	for why < byName && orders[why] == 0 {
		why++
	}
	return orders[why], why
}

func precedenceOn(service string) func(a, b *Policy) int {
	return func(a, b *Policy) int {
		order, _ := compare(a, b, service)
		return order
	}
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// Ties reports whether only age or name puts p before a later policy that matches the same Service.
func (p *Policy) Ties(later *Policy, service string) bool {
	_, why := compare(p, later, service)
	return why >= byAge
}

// WhyBefore says why p has precedence over a later policy that matches the same Service.
func (p *Policy) WhyBefore(later *Policy, service string) string {
	_, why := compare(p, later, service)
	return [...]string{
		byKind:     "a namespace's own policy beats a cluster policy",
		byPriority: fmt.Sprintf("its priority, %d, is higher", p.Priority),
		byNaming:   "it names the Service, which beats selecting it",
		byAge:      "it is older",
		byName:     "it is as old, and comes first by name",
	}[why]
}

// HowToBeat says what would put a later policy before p.
func (p *Policy) HowToBeat(later *Policy) string {
	if later.IsCluster() != p.IsCluster() {
		return fmt.Sprintf("delete or narrow %s", p)
	}
	return fmt.Sprintf("give %s a priority above %d", later, p.Priority)
}
