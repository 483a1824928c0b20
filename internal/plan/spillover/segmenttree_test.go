package spillover

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestASegmentTreeAgreesWithAScan(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for size := 1; size <= 33; size++ {
		values, tree := make([]int64, size), newSegmentTree(size)
		tree.fill(size, func(position int) int64 { return values[position] })
		for range 200 {
			changed := random.IntN(size)
			values[changed] = random.Int64N(10) - 1
			tree.set(changed, values[changed])

			from := random.IntN(size + 1)
			to, minimum := from+random.IntN(size-from+1), random.Int64N(10)
			largest, first := int64(pad), to
			for i, value := range slices.Backward(values[from:to]) {
				if largest = max(largest, value); value >= minimum {
					first = from + i
				}
			}
			if got := tree.maxIn(from, to); got != largest {
				t.Fatalf("the largest of %v from %d to %d is %d, got %d", values, from, to, largest, got)
			}
			if got := tree.firstAtLeast(from, to, minimum); got != first {
				t.Fatalf("the first of %v from %d to %d that is at least %d is at %d, got %d", values, from, to, minimum, first, got)
			}
		}
	}
}
