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
	shape   *shape
	entries []*entry
	dirty   bool
	// committed sums the whole sizes of the kins that have an entry here.
	committed int
}

// kin is entries that belong in one slice, so that one change is one write: those of a group whose hints
// change together, or else those of one source slice.
type kin struct {
	shape       *shape
	group       topology.Group
	sourceSlice string
}

// household is where a kin's entries are.
type household struct {
	size     int
	placed   map[*bin]int
	unplaced []*entry
}

// pack puts a family's entries into the stored slices, and into new ones where they must.
func pack(family *Planned, stored []*discoveryv1.EndpointSlice) []*bin {
	known := shapes{}
	entries := entriesOf(family.Family, known)
	var bins []*bin
	kept := 0
	for _, slice := range stored {
		if slice.AddressType == family.AddressType {
			b := &bin{stored: slice, shape: known.of(slice.Ports)}
			b.keep(family, entries)
			bins, kept = append(bins, b), kept+len(b.entries)
		}
	}
	if kept == len(entries) {
		return bins
	}
	households := householdsOf(family, entries)
	for _, k := range slices.SortedFunc(maps.Keys(households), compareKin) {
		h := households[k]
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
		for e != nil && (e.shape != b.shape || e.bin != nil) {
			e = e.next
		}
		if e == nil {
			entries[id].former = b
			continue
		}
		e.bin, b.entries = b, append(b.entries, e)
		b.dirty = b.dirty || !sameEndpoint(listed, e.Source) || !SameHints(listed.Hints, family.HintsOf(id))
	}
	b.dirty = b.dirty || len(b.entries) < len(b.stored.Endpoints)
}

func householdsOf(family *Planned, entries []entry) map[kin]*household {
	households := map[kin]*household{}
	for i := range entries {
		e := &entries[i]
		k := kin{shape: e.shape, sourceSlice: e.Slice.Name}
		if family.Coupling != nil {
			if group, coupled := family.Coupling(e.id); coupled {
				k = kin{shape: e.shape, group: group}
			}
		}
		h := households[k]
		if h == nil {
			h = &household{placed: map[*bin]int{}}
			households[k] = h
		}
		if h.size++; e.bin == nil {
			h.unplaced = append(h.unplaced, e)
		} else {
			h.placed[e.bin]++
		}
	}
	for k, h := range households {
		for b := range h.placed {
			b.committed += h.size
		}
		if len(h.unplaced) == 0 {
			delete(households, k)
		}
	}
	return households
}

func compareKin(a, b kin) int {
	return cmp.Or(cmp.Compare(a.shape.key, b.shape.key), cmp.Compare(a.sourceSlice, b.sourceSlice),
		cmp.Compare(a.group.Level, b.group.Level), cmp.Compare(a.group.Domain, b.group.Domain))
}

// choose returns the best slice for a kin's next entries, or nil if they need a new one.
func (h *household) choose(k kin, bins []*bin) *bin {
	var home, shared, spare *bin
	for _, b := range bins {
		switch {
		case len(b.entries) == 0:
			if spare == nil || b == h.unplaced[0].former {
				spare = b
			}
		case b.shape != k.shape || len(b.entries) >= MaxSliceEndpoints:
		case h.placed[b] > h.placed[home]:
			home = b
		case k.sourceSlice == "" && b.committed+h.size <= packedEndpoints && (shared == nil || b.dirty && !shared.dirty):
			shared = b
		}
	}
	if home == nil && spare != nil && spare == h.unplaced[0].former {
		return spare
	}
	return cmp.Or(home, shared, spare)
}

func (h *household) fill(k kin, b *bin) {
	count := min(len(h.unplaced), MaxSliceEndpoints-len(b.entries))
	if h.placed[b] == 0 {
		b.committed += h.size
	}
	h.placed[b] += count
	b.shape, b.dirty = k.shape, true
	b.entries, h.unplaced = append(b.entries, h.unplaced[:count]...), h.unplaced[count:]
}
