package mirror

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
)

// Verb is the write that a Change needs.
type Verb string

// The verbs. Replace is a delete and then a create.
const (
	Keep    Verb = "keep"
	Create  Verb = "create"
	Update  Verb = "update"
	Replace Verb = "replace"
	Delete  Verb = "delete"
)

// Change is an object as it is and as it should be. Either may be nil; they are the same pointer if nothing differs.
// Both share memory with their inputs: copy before changing one.
type Change[T corev1.Service | discoveryv1.EndpointSlice] struct {
	Stored, Wanted *T

	replace bool
}

// The two kinds of Change.
type (
	// ServiceChange is a Change to a Service.
	ServiceChange = Change[corev1.Service]
	// SliceChange is a Change to an EndpointSlice.
	SliceChange = Change[discoveryv1.EndpointSlice]
)

// Verb returns the write that turns Stored into Wanted.
func (c Change[T]) Verb() Verb {
	switch {
	case c.Stored == c.Wanted:
		return Keep
	case c.Stored == nil:
		return Create
	case c.Wanted == nil:
		return Delete
	case c.replace:
		return Replace
	default:
		return Update
	}
}

// Writes lists the changes that need a write, most pressing first. Endpoints are added before any slice goes.
// Hints come last: while they lag a connection goes further, but while an endpoint lags it may fail.
func Writes(changes []SliceChange) []SliceChange {
	var creates, updates, deletes, rehints []SliceChange
	for _, change := range changes {
		switch verb := change.Verb(); {
		case verb == Keep:
		case verb == Create:
			creates = append(creates, change)
		case verb == Delete:
			deletes = append(deletes, change)
		case servesTheSame(change.Stored, change.Wanted):
			rehints = append(rehints, change)
		default:
			updates = append(updates, change)
		}
	}
	return slices.Concat(creates, updates, deletes, rehints)
}
