package plan

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/addresses"
	"toporoute.io/toporoute/internal/plugin/view"
	"toporoute.io/toporoute/internal/plugin/words"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/routing"
)

// Needs counts the Services that the operator would create, and their cluster IPs. A headless one has none, and a dual-stack one two.
type Needs struct {
	NewServices   int `json:"newServices,omitempty"`
	NewClusterIPs int `json:"newClusterIPs,omitempty"`
}

func (n *Needs) add(more Needs) {
	n.NewServices, n.NewClusterIPs = n.NewServices+more.NewServices, n.NewClusterIPs+more.NewClusterIPs
}

func (n Needs) String() string {
	return words.Count(n.NewServices, "new Service") + " and " + words.Count(n.NewClusterIPs, "cluster IP")
}

// addressChange is what one Service's mirrors would take and give back.
type addressChange struct {
	Needs
	taken, freed addresses.Count
}

func addressChangeOf(d *routing.Desired) addressChange {
	c := addressChange{taken: addresses.Count{}, freed: addresses.Count{}}
	for _, m := range d.Mirrors() {
		switch stored, wanted := m.Service.Stored, m.Service.Wanted; {
		case wanted == nil:
			c.freed.Add(stored, 1)
		case stored == nil:
			c.add(Needs{1, len(addresses.FamiliesOf(wanted))})
			c.taken.Add(wanted, 1)
		}
	}
	return c
}

// Addresses sets the whole plan's Needs beside the cluster's Service ranges.
type Addresses struct {
	Needs
	Ranges []Range `json:"ranges,omitempty"`
}

// Range is the Service addresses of one family.
type Range struct {
	Family corev1.IPFamily `json:"family"`
	Needed int             `json:"needed"`
	// Used leaves out the addresses that the plan gives back. Size and Reserve are set if the range is known.
	Used    int `json:"used"`
	Size    int `json:"size,omitempty"`
	Reserve int `json:"reserve,omitempty"`
	// Room is how many the operator may take. If it is set beside Unknown, there may be less.
	Room *int `json:"room,omitempty"`
	// Unknown is why the range is not known, or more than Used may be in use.
	Unknown string `json:"unknown,omitempty"`
}

func (r Range) isShort() bool { return r.Room != nil && r.Needed > *r.Room }

func (r Range) String() string {
	if r.Room == nil {
		return fmt.Sprintf("Whether the %s range has room is not known, since %s.", r.Family, r.Unknown)
	}
	text := fmt.Sprintf("The %s range has room for %s: it holds %s, %s in use, and the operator leaves %s free.",
		r.Family, words.Number(*r.Room), words.Number(r.Size), words.Number(r.Used), words.Number(r.Reserve))
	if r.Unknown != "" {
		text += " More may be in use, since " + r.Unknown + "."
	}
	return text
}

// Summary says it in sentences.
func (a *Addresses) Summary() string {
	sentences := []string{"The plan needs " + a.Needs.String() + "."}
	for _, r := range a.Ranges {
		sentences = append(sentences, r.String())
	}
	return strings.Join(sentences, " ")
}

// addressesOf returns nil if no Service would be created. It asks for the ranges only if one needs an address.
func addressesOf(changes []addressChange, read func() view.Ranges, notes *policy.Notes) *Addresses {
	a, taken, freed := &Addresses{}, addresses.Count{}, addresses.Count{}
	for _, c := range changes {
		a.add(c.Needs)
		for family, count := range c.taken {
			taken[family] += count
		}
		for family, count := range c.freed {
			freed[family] += count
		}
	}
	if a.NewServices == 0 {
		return nil
	}
	var ranges view.Ranges
	if len(taken) > 0 && read != nil {
		ranges = read()
	}
	sizes := addresses.Size(ranges.CIDRs)
	for _, family := range slices.Sorted(maps.Keys(taken)) {
		r := Range{Family: family, Needed: taken[family], Used: max(0, ranges.Used[family]-freed[family]), Size: sizes[family]}
		if _, known := sizes[family]; !known {
			r.Unknown = cmp.Or(ranges.Unread, errNoRange).Error()
		} else if r.Reserve, r.Room = addresses.Reserve(r.Size), new(addresses.Room(r.Size, r.Used)); ranges.Uncounted != nil {
			r.Unknown = ranges.Uncounted.Error()
		}
		if a.Ranges = append(a.Ranges, r); r.isShort() {
			notes.Addf(v1alpha1.ReasonNoServiceAddress, "the %s range is short of at least %s, so some Services would not be made, and calls to their names would fail: "+
				"add a ServiceCIDR, govern fewer Services, write a wider domainKey, or use mode InPlace", family, words.Count(r.Needed-*r.Room, "cluster IP"))
		}
	}
	return a
}

var errNoRange = errors.New("no ServiceCIDR has that family")

// lacksRoom reports whether some of a Service's mirrors may get no address. Which ones do depends on the order that the operator works in.
func (a *Addresses) lacksRoom(c addressChange) bool {
	return a != nil && slices.ContainsFunc(a.Ranges, func(r Range) bool { return r.isShort() && c.taken[r.Family] > 0 })
}
