package plan

import (
	"cmp"
	"math/bits"
	"slices"
)

// window is how many clients an endpoint chooses among, which keeps the work linear in a huge group.
const window = 64

// ballot lets each endpoint choose among a claim's clients by rendezvous hashing, so that one change moves few choices.
type ballot struct {
	// entries is the clients, and then the first of them again, so that a window can pass the end.
	entries []ballotEntry
	clients int
	scores  [window + MaxHints]uint64
}

type ballotEntry struct{ hash, position uint64 }

// list puts clients on the ballot. It may reorder them.
func (b *ballot) list(clients []client) {
	if len(clients) > window {
		slices.SortFunc(clients, func(a, b client) int { return cmp.Or(cmp.Compare(a.hash, b.hash), cmp.Compare(a.id, b.id)) })
	}
	b.entries, b.clients = b.entries[:0], len(clients)
	for i := range clients {
		b.entries = append(b.entries, ballotEntry{clients[i].hash, uint64(i)})
	}
	if b.clients > window {
		b.entries = append(b.entries, b.entries[:window]...)
	}
}

// favourites names the positions of the count clients that score highest with an endpoint, best first.
func (b *ballot) favourites(endpoint uint64, count int32, chosen *row) {
	running := b.entries
	if b.clients > window {
		first, _ := slices.BinarySearchFunc(running[:b.clients], endpoint, func(e ballotEntry, hash uint64) int { return cmp.Compare(e.hash, hash) })
		running = running[first : first+window]
	}
	b.score(endpoint, running)
	best := (*[MaxHints]uint64)(b.scores[:])
	sortEight(best)
	for from := MaxHints; from < len(running); from += MaxHints {
		next := (*[MaxHints]uint64)(b.scores[from:])
		sortEight(next)
		mergeEight(best, next)
	}
	chosen.used = count
	for i, score := range best {
		chosen.clients[i] = clientID(score)
	}
}

// score gives each entry a score above its position, and pads the scores with zeros.
func (b *ballot) score(endpoint uint64, running []ballotEntry) {
	scores := b.scores[:len(running)]
	for i := range running {
		high, low := bits.Mul64(endpoint^running[i].hash, 0x9e3779b97f4a7c15)
		scores[i] = (high^low|1<<32)>>32<<32 | running[i].position
	}
	*(*[MaxHints]uint64)(b.scores[len(running):]) = [MaxHints]uint64{}
}
