package spillover

import (
	"math"
	"math/bits"
)

// A segment tree of maxima.
//
// Input: a list of n values that change one at a time.
// Output: the largest value in a range, and the first value from a position on that is large enough.
// Cost: O(n) to fill, and O(log n) for each change or query.

// segmentTree has its root at 1, and the children of i at 2i and 2i+1. Its second half is the values, and at least one pad.
type segmentTree []int64

const pad = math.MinInt64

func newSegmentTree(size int) segmentTree { return make(segmentTree, 2<<bits.Len(uint(size))) }

func (t segmentTree) leaf(position int) int { return len(t)/2 + position }

// fill sets the first size values.
func (t segmentTree) fill(size int, value func(position int) int64) {
	for position := range len(t) / 2 {
		if t[t.leaf(position)] = pad; position < size {
			t[t.leaf(position)] = value(position)
		}
	}
	for i := t.leaf(0) - 1; i > 0; i-- {
		t[i] = max(t[2*i], t[2*i+1])
	}
}

func (t segmentTree) get(position int) int64 { return t[t.leaf(position)] }

func (t segmentTree) set(position int, value int64) {
	for i := t.leaf(position); i > 0 && t[i] != value; i /= 2 {
		t[i] = value
		value = max(value, t[i^1]) // i^1 is the sibling.
	}
}

// maxIn returns the largest value from one position up to another, or pad if there are none.
func (t segmentTree) maxIn(from, to int) int64 {
	largest := int64(pad)
	for low, high := t.leaf(from), t.leaf(to); low < high; low, high = (low+1)/2, high/2 {
		largest = max(largest, t[low], t[high-1])
	}
	return largest
}

// firstAtLeast returns the first position from one up to another whose value is at least minimum, or else to.
func (t segmentTree) firstAtLeast(from, to int, minimum int64) int {
	i := t.leaf(from)
	for ; t[i] < minimum; i++ {
		// Climb until there is a subtree to the right.
		for i%2 == 1 {
			i /= 2
		}
		if i == 0 {
			return to
		}
	}
	for i < t.leaf(0) {
		if i *= 2; t[i] < minimum {
			i++
		}
	}
	return min(i-t.leaf(0), to)
}
