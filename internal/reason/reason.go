// Package reason has one table of the reasons that the operator gives, and of what follows from each.
// Conditions, Events, the plugin's gates and docs/reference/reasons.md all read it.
package reason

import (
	"cmp"
	"slices"

	"toporoute.io/toporoute/api/v1alpha1"
)

// Severity is how much a reason should worry a user.
type Severity int8

const (
	// Info tells of what was asked for, or of what nobody need mend. It passes the plugin's gates.
	Info Severity = iota - 1
	// Warning means that something does less than it seems to.
	Warning
	// Error means that something is not written, or that a pod is overloaded.
	Error
)

// Subject is what a reason is about.
type Subject int8

// The subjects. Only a Service's reasons are ranked.
const (
	Service Subject = iota + 1
	Policy
	Drain
	Zone
)

// Conditions is a set of condition types.
type Conditions uint8

// The conditions that a reason can make false.
const (
	Accepted Conditions = 1 << iota
	Ready
	Exact
	Effective
)

// Event says when a reason gets a Warning Event.
type Event int8

const (
	// Never leaves it to the status.
	Never Event = iota
	// Always is whenever a leader first sees it.
	Always
	// WhenNew is when it arises, but not again after a restart.
	WhenNew
	// WhenNewInNamespace is WhenNew, but for a cluster policy, whose mistake would make an Event for every Service.
	WhenNewInNamespace
)

// Row is what follows from one reason.
type Row struct {
	Reason   v1alpha1.Reason
	Subject  Subject
	Severity Severity
	// Falsifies is the conditions that it makes false. Where that depends on more, the Meaning says so.
	Falsifies Conditions
	Event     Event
	// Stalls means that only a person can ever mend it, so Stalled is true.
	Stalls bool
	// Unsteerable marks what may come of a Service that cannot be steered. A policy that merely selects one is not faulted for it.
	Unsteerable bool
	// Meaning says what happens and what to do, in Markdown.
	Meaning string
}

// MakesFalse reports whether the reason makes a condition false.
func (r Row) MakesFalse(condition Conditions) bool { return r.Falsifies&condition != 0 }

var ranks = func() map[v1alpha1.Reason]int {
	ranks := map[v1alpha1.Reason]int{}
	for i, row := range table {
		ranks[row.Reason] = i + 1
	}
	return ranks
}()

// All returns the table, in which a Service's worst reason is first.
func All() []Row { return slices.Clone(table) }

// Of returns a reason's row. One that only the plugin gives is a Warning with no Subject.
func Of(reason v1alpha1.Reason) Row {
	if rank := ranks[reason]; rank > 0 {
		return table[rank-1]
	}
	return Row{Reason: reason}
}

// WorstFirst orders the reasons that a Service can have. No reason comes last.
func WorstFirst(a, b v1alpha1.Reason) int {
	last := len(table) + 1
	return cmp.Or(ranks[a], last) - cmp.Or(ranks[b], last)
}
