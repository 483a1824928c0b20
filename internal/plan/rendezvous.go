package plan

import (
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

// HashMultiplier is the constant of Fibonacci hashing: 2^64 over the golden ratio.
const HashMultiplier = 0x9e3779b97f4a7c15

// rendezvous is the hashes of a claim's requests, by position.
type rendezvous []uint64

// newRendezvous may reorder requests.
func newRendezvous(requests []Request) rendezvous {
	if len(requests) > window {
		slices.SortFunc(requests, compareHashes)
	}
	r := make(rendezvous, len(requests))
	for i := range requests {
		r[i] = requests[i].Hash
	}
	return r
}

// choose returns a row of the positions of an endpoint's count best requests, best first.
func (r rendezvous) choose(endpoint uint64, count int) (chosen Row) {
	position := 0
	if len(r) > window {
		position, _ = slices.BinarySearch(r, endpoint)
	}
	var buffer [window]uint64
	ranks := buffer[:min(len(r), window)]
	for i := range ranks {
		if position == len(r) {
			position = 0
		}
		// A rank is a score above zero in its high half. Its low half is the position, which breaks ties.
		high, low := bits.Mul64(endpoint^r[position], HashMultiplier)
		ranks[i] = ((high^low)>>32|1)<<32 | uint64(position)
		position++
	}
	for range count {
		best := slices.Max(ranks)
		chosen.Add(CallerID(uint32(best)))
		ranks[slices.Index(ranks, best)] = 0
	}
	return chosen
}
