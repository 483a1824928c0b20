package topology

import "math/bits"

// hashTable finds the number of a text by its hash. The caller keeps the texts, and numbers them from 0 as it adds them.
// With Go maps in its place, reading a Service's endpoints takes longer than planning them by zone.
type hashTable[ID ~int32] struct {
	// cells holds ID + 1, at the cell that the hash's top bits name or the next free one.
	cells  []ID
	hashes []uint64
	shift  int
}

// newHashTable has room for this many texts.
func newHashTable[ID ~int32](texts int) hashTable[ID] {
	size := bits.Len(uint(2 * texts))
	return hashTable[ID]{cells: make([]ID, 1<<size), hashes: make([]uint64, 0, texts), shift: 64 - size}
}

// first returns the first ID with a hash, and its cell. If there is none it returns -1, and the cell for add.
func (t *hashTable[ID]) first(hash uint64) (id ID, cell int) {
	return t.next(hash, int(hash>>t.shift)-1)
}

// next is first for the cells after one, since two texts may have the same hash.
func (t *hashTable[ID]) next(hash uint64, cell int) (ID, int) {
	for {
		cell = (cell + 1) & (len(t.cells) - 1)
		if id := t.cells[cell] - 1; id < 0 || t.hashes[id] == hash {
			return id, cell
		}
	}
}

func (t *hashTable[ID]) add(hash uint64, cell int) {
	t.hashes = append(t.hashes, hash)
	t.cells[cell] = ID(len(t.hashes))
}

// sorted lists every ID by hash, and those of one hash by less. The cells are nearly in that order already.
func (t *hashTable[ID]) sorted(less func(a, b ID) bool) []ID {
	ids, count := make([]ID, len(t.hashes)+1), 0
	for _, cell := range t.cells {
		ids[count] = cell - 1
		count += int(min(cell, 1))
	}
	for i, id := range ids[:count] {
		for hash := t.hashes[id]; i > 0 && (hash < t.hashes[ids[i-1]] || hash == t.hashes[ids[i-1]] && less(id, ids[i-1])); i-- {
			ids[i] = ids[i-1]
		}
		ids[i] = id
	}
	return ids[:count]
}
