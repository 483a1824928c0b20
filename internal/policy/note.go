package policy

import (
	"fmt"
	"slices"

	"toporoute.io/toporoute/api/v1alpha1"
)

// Note is something that a user should know about a Service.
type Note struct {
	Reason  v1alpha1.Reason `json:"reason"`
	Message string          `json:"message"`
}

// Notes is a list of them.
type Notes []Note

// Addf appends a note.
func (n *Notes) Addf(reason v1alpha1.Reason, format string, args ...any) {
	*n = append(*n, Note{Reason: reason, Message: fmt.Sprintf(format, args...)})
}

// Has reports whether any note has this reason.
func (n *Notes) Has(reason v1alpha1.Reason) bool {
	return slices.ContainsFunc(*n, func(note Note) bool { return note.Reason == reason })
}
