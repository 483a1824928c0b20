package mirror

import (
	"cmp"
	"maps"
	"slices"

	discoveryv1 "k8s.io/api/discovery/v1"

	"toporoute.io/toporoute/internal/topology"
)

const (
	// MaxSliceEndpoints is the most endpoints in a mirror slice, as in the built-in controller's by default.
	MaxSliceEndpoints = 100
	// packedEndpoints is how full coupled groups pack a slice at first. An endpoint that names eight nodes is three times
	// the size of one that names none, so this many weigh about as much as a full slice of the built-in controller's.
	packedEndpoints = 32
)

// bin is a mirror slice being filled.
type bin struct {
	stored  *discoveryv1.EndpointSlice
	portSet *portSet
	entries []*entry
	dirty   bool
	// reserved sums the whole sizes of the groups that have an entry here.
	reserved int
}

// groupKey names the entries that belong in one slice, so that one change is one write: those of a group whose hints
// change together, or else those of one source slice.
type groupKey struct {
	portSet     *portSet
	group       topology.Group
	sourceSlice string
}

// placement is where a group's entries are.
type placement struct {
	size     int
	placed   map[*bin]int
	unplaced []*entry
}

// pack is greedy bin packing. It takes a family's entries and the stored slices, and returns the slices to have:
// entries stay where they are, and new ones join their group, or else the first slice with room. It costs a pass over
// the entries, and one over the slices for each group that has a new entry.
func pack(family *Planned, stored []*discoveryv1.EndpointSlice) []*bin {
	known := portSets{}
	entries := entriesOf(family.Family, known)
	var bins []*bin
	kept := 0
	for _, slice := range stored {
		if slice.AddressType == family.AddressType {
			b := &bin{stored: slice, portSet: known.of(slice.Ports)}
			b.keep(family, entries)
			bins, kept = append(bins, b), kept+len(b.entries)
		}
	}
	if kept == len(entries) {
		return bins
	}
	placements := placementsOf(family, entries)
	for _, k := range slices.SortedFunc(maps.Keys(placements), compareGroupKeys) {
		h := placements[k]
		slices.SortFunc(h.unplaced, func(a, b *entry) int { return cmp.Compare(a.Address(), b.Address()) })
		for len(h.unplaced) > 0 {
			b := h.choose(k, bins)
			if b == nil {
				b = &bin{}
				bins = append(bins, b)
			}
			h.fill(k, b)
		}
	}
	return bins
}

// keep takes the entries that the stored slice lists and no earlier one has taken.
func (b *bin) keep(family *Planned, entries []entry) {
	b.entries = make([]*entry, 0, len(b.stored.Endpoints))
	for i := range b.stored.Endpoints {
		listed := &b.stored.Endpoints[i]
		if len(listed.Addresses) == 0 {
			continue
		}
		id, found := family.Find(listed.Addresses[0])
		if !found {
			continue
		}
		e := &entries[id]
		for e != nil && (e.portSet != b.portSet || e.bin != nil) {
			e = e.next
		}
		if e == nil {
			entries[id].formerBin = b
			continue
		}
		e.bin, b.entries = b, append(b.entries, e)
		b.dirty = b.dirty || !sameEndpoint(listed, e.Source) || !SameHints(listed.Hints, family.HintsOf(id))
	}
	b.dirty = b.dirty || len(b.entries) < len(b.stored.Endpoints)
}

func placementsOf(family *Planned, entries []entry) map[groupKey]*placement {
	placements := map[groupKey]*placement{}
	for i := range entries {
		e := &entries[i]
		k := groupKey{portSet: e.portSet, sourceSlice: e.Slice.Name}
		if family.Coupling != nil {
			if group, coupled := family.Coupling(e.id); coupled {
				k = groupKey{portSet: e.portSet, group: group}
			}
		}
		h := placements[k]
		if h == nil {
			h = &placement{placed: map[*bin]int{}}
			placements[k] = h
		}
		if h.size++; e.bin == nil {
			h.unplaced = append(h.unplaced, e)
		} else {
			h.placed[e.bin]++
		}
	}
	for k, h := range placements {
		for b := range h.placed {
			b.reserved += h.size
		}
		if len(h.unplaced) == 0 {
			delete(placements, k)
		}
	}
	return placements
}

func compareGroupKeys(a, b groupKey) int {
	return cmp.Or(cmp.Compare(a.portSet.key, b.portSet.key), cmp.Compare(a.sourceSlice, b.sourceSlice),
		cmp.Compare(a.group.Level, b.group.Level), cmp.Compare(a.group.Domain, b.group.Domain))
}

// choose returns the best slice for a group's next entries, or nil if they need a new one.
func (h *placement) choose(k groupKey, bins []*bin) *bin {
	var own, shared, empty *bin
	for _, b := range bins {
		switch {
		case len(b.entries) == 0:
			if empty == nil || b == h.unplaced[0].formerBin {
				empty = b
			}
		case b.portSet != k.portSet || len(b.entries) >= MaxSliceEndpoints:
		case h.placed[b] > h.placed[own]:
			own = b
		case k.sourceSlice == "" && b.reserved+h.size <= packedEndpoints && (shared == nil || b.dirty && !shared.dirty):
			shared = b
		}
	}
	if own == nil && empty != nil && empty == h.unplaced[0].formerBin {
		return empty
	}
	return cmp.Or(own, shared, empty)
}

func (h *placement) fill(k groupKey, b *bin) {
	count := min(len(h.unplaced), MaxSliceEndpoints-len(b.entries))
	if h.placed[b] == 0 {
		b.reserved += h.size
	}
	h.placed[b] += count
	b.portSet, b.dirty = k.portSet, true
	b.entries, h.unplaced = append(b.entries, h.unplaced[:count]...), h.unplaced[count:]
}
