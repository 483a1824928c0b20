package topology

import "math/bits"

// hashTable offers the numbers of the texts that may have a hash. The caller keeps the texts, and compares them.
// With Go maps in its place, reading a Service's endpoints takes twice as long as planning them by zone.
type hashTable[ID ~int32] struct {
	// An entry is in the cell that its hash's top bits name, or the next free one.
	// It holds ID + 1 under idMask, and more of the hash above that.
	cells  []uint32
	idMask uint32
	shift  uint8
}

// newHashTable has room for IDs below count.
func newHashTable[ID ~int32](count int) hashTable[ID] {
	size := bits.Len(uint(2 * count))
	return hashTable[ID]{cells: make([]uint32, 1<<size), idMask: 1<<size - 1, shift: uint8(64 - size)}
}

// first returns the first ID that may have a hash, and its cell. If there is none it returns -1, and the cell for put.
func (t *hashTable[ID]) first(hash uint64) (id ID, cell uint32) {
	return t.next(hash, uint32(hash>>t.shift)-1)
}

// next is first for the cells after one.
func (t *hashTable[ID]) next(hash uint64, cell uint32) (ID, uint32) {
	for {
		cell = (cell + 1) & t.idMask
		if entry := t.cells[cell]; entry == 0 || entry^uint32(hash) <= t.idMask {
			return ID(entry&t.idMask) - 1, cell
		}
	}
}

func (t *hashTable[ID]) put(cell uint32, hash uint64, id ID) {
	t.cells[cell] = uint32(hash)&^t.idMask | uint32(id+1)
}

// ids lists all count IDs, very nearly in the order of their hashes.
func (t *hashTable[ID]) ids(count int) []ID {
	ids, next := make([]ID, count+1), uint32(0)
	for _, entry := range t.cells {
		ids[next] = ID(entry&t.idMask) - 1
		next += min(entry, 1)
	}
	return ids[:count]
}
