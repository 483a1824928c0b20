// Package fair shares workers and budgets between namespaces, so that none can keep another waiting.
//
// Work has a rank. Within a rank, namespaces take turns, and each namespace's own work goes in order of arrival.
// A higher rank goes first, but gives every fourth turn to those below it. Each step costs constant time, but for taking a key out of the middle.
package fair

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/types"
)

// inARow is how many turns a rank takes while a lower one waits.
const inARow = 3

// Rank is from zero up. A higher one is more urgent.
type Rank int

// Order is a set of waiting keys. The zero Order is empty. It is not safe for concurrent use.
type Order struct {
	ranks  []rank
	rankOf map[types.NamespacedName]Rank
}

type rank struct {
	// turns lists the namespaces that wait, and names each one's keys.
	turns []string
	names map[string][]string
	// streak counts its turns since a lower rank last had one, or had no need of one.
	streak int
}

// Len counts the keys.
func (o *Order) Len() int { return len(o.rankOf) }

// LenIn counts those of one namespace.
func (o *Order) LenIn(namespace string) (count int) {
	for _, r := range o.ranks {
		count += len(r.names[namespace])
	}
	return count
}

// Put has a key wait at a rank. One that waits there already keeps its place.
func (o *Order) Put(key types.NamespacedName, at Rank) {
	if was, waits := o.rankOf[key]; waits && was == at {
		return
	}
	o.Remove(key)
	for len(o.ranks) <= int(at) {
		o.ranks = append(o.ranks, rank{names: map[string][]string{}})
	}
	if o.rankOf == nil {
		o.rankOf = map[types.NamespacedName]Rank{}
	}
	r := &o.ranks[at]
	if len(r.names[key.Namespace]) == 0 {
		r.turns = append(r.turns, key.Namespace)
	}
	r.names[key.Namespace], o.rankOf[key] = append(r.names[key.Namespace], key.Name), at
}

// Remove takes a key out, if it waits. That is no turn.
func (o *Order) Remove(key types.NamespacedName) {
	at, waits := o.rankOf[key]
	if !waits {
		return
	}
	delete(o.rankOf, key)
	r := &o.ranks[at]
	if r.names[key.Namespace] = without(r.names[key.Namespace], key.Name); len(r.names[key.Namespace]) == 0 {
		delete(r.names, key.Namespace)
		r.turns = without(r.turns, key.Namespace)
	}
}

// without leaves its argument's elements as they are, since a clone shares them.
func without(list []string, item string) []string {
	i := slices.Index(list, item)
	if i == 0 {
		return list[1:]
	}
	return slices.Concat(list[:i], list[i+1:])
}

// Next returns the key whose turn it is, passing over the namespaces that are held. It is false if there is none.
func (o *Order) Next(held func(namespace string) bool) (next types.NamespacedName, found bool) {
	for _, r := range slices.Backward(o.ranks) {
		i := slices.IndexFunc(r.turns, func(namespace string) bool { return held == nil || !held(namespace) })
		if i < 0 {
			continue
		}
		if next, found = (types.NamespacedName{Namespace: r.turns[i], Name: r.names[r.turns[i]][0]}), true; r.streak < inARow {
			break
		}
	}
	return next, found
}

// Serve takes a waiting key out, and counts that as a turn of its namespace and its rank.
func (o *Order) Serve(key types.NamespacedName) {
	at := o.rankOf[key]
	o.Remove(key)
	r := &o.ranks[at]
	if len(r.names[key.Namespace]) > 0 {
		r.turns = append(without(r.turns, key.Namespace), key.Namespace)
	}
	if r.streak++; !slices.ContainsFunc(o.ranks[:at], func(lower rank) bool { return len(lower.turns) > 0 }) {
		r.streak = 0
	}
	for higher := int(at) + 1; higher < len(o.ranks); higher++ {
		o.ranks[higher].streak = 0
	}
}

// All yields the keys as they would be served if no other came.
func (o *Order) All(yield func(types.NamespacedName) bool) {
	rest := Order{ranks: slices.Clone(o.ranks), rankOf: maps.Clone(o.rankOf)}
	for i, r := range rest.ranks {
		rest.ranks[i].turns, rest.ranks[i].names = slices.Clone(r.turns), maps.Clone(r.names)
	}
	for key, found := rest.Next(nil); found && yield(key); key, found = rest.Next(nil) {
		rest.Serve(key)
	}
}
