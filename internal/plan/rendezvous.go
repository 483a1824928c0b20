package plan

import (
	"cmp"
	"math/bits"
	"slices"
)

// Rendezvous (highest random weight) hashing.
//
// Input: a claim's requests, an endpoint's hash and a count.
// Output: the requests that score highest with that endpoint. One endpoint or caller more changes few of these choices.
// Cost: for each endpoint, count passes over at most window scores.

// window is how many requests an endpoint chooses among: those that follow it in the order of hashes.
// It keeps the work linear in a huge group.
const window = 64

type rendezvous struct {
	requests []Request
	// positions is the requests that the current endpoint chooses among, in rising order, and scores is theirs.
	positions []int
	scores    []uint32
}

// newRendezvous may reorder requests.
func newRendezvous(requests []Request) *rendezvous {
	if len(requests) > window {
		slices.SortFunc(requests, compareHashes)
	}
	return &rendezvous{requests: requests}
}

// choose returns a row of the positions of an endpoint's count best requests, best first. A tie goes to the later one.
func (r *rendezvous) choose(endpoint uint64, count int) (chosen Row) {
	r.positions, r.scores = r.positions[:0], r.scores[:0]
	if size := len(r.requests); size <= window {
		r.score(endpoint, 0, size)
	} else {
		first, _ := slices.BinarySearchFunc(r.requests, endpoint, func(r Request, hash uint64) int { return cmp.Compare(r.Hash, hash) })
		r.score(endpoint, 0, first+window-size) // The part of the window that wraps round the end.
		r.score(endpoint, first, min(first+window, size))
	}
	for range count {
		top, best := slices.Max(r.scores), len(r.scores)-1
		for r.scores[best] != top {
			best--
		}
		chosen.Add(CallerID(r.positions[best]))
		r.scores[best] = 0
	}
	return chosen
}

// score adds the requests in a range of positions, each with a score above zero.
func (r *rendezvous) score(endpoint uint64, from, to int) {
	for i := from; i < to; i++ {
		high, low := bits.Mul64(endpoint^r.requests[i].Hash, HashMultiplier)
		r.positions, r.scores = append(r.positions, i), append(r.scores, uint32((high^low)>>32)|1)
	}
}

// HashMultiplier is the constant of Fibonacci hashing: 2^64 over the golden ratio.
const HashMultiplier = 0x9e3779b97f4a7c15
