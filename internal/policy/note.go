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

// NotReadyReasons mean that a Service's objects are not as planned. The worst is first.
var NotReadyReasons = []v1alpha1.Reason{
	v1alpha1.ReasonWriteRefused, v1alpha1.ReasonNameTaken, v1alpha1.ReasonTooManyDomains, v1alpha1.ReasonTooLarge,
	v1alpha1.ReasonNoServiceAddress, v1alpha1.ReasonForeignSlices, v1alpha1.ReasonPolicyUnknown, v1alpha1.ReasonConverging,
}

var bySeverity = slices.Concat(NotReadyReasons, []v1alpha1.Reason{
	v1alpha1.ReasonInvalidAnnotation, v1alpha1.ReasonKeyNotFound, v1alpha1.ReasonTreatedAsNative, v1alpha1.ReasonNotSteered,
	v1alpha1.ReasonEndpointsUnplaced, v1alpha1.ReasonTrafficKept, v1alpha1.ReasonNameShortened, v1alpha1.ReasonOverloadLimitUnmet,
	v1alpha1.ReasonLoadUnexplained, v1alpha1.ReasonOverloadMeasured, v1alpha1.ReasonServiceNotFound,
	v1alpha1.ReasonDemandFallback, v1alpha1.ReasonTrafficDistributionRefused, v1alpha1.ReasonNodeHintsUnsupported, v1alpha1.ReasonHintLimit, v1alpha1.ReasonPartialPort,
	v1alpha1.ReasonDomainsCrossed, v1alpha1.ReasonOverridden, v1alpha1.ReasonNativeOnly,
	v1alpha1.ReasonAwaitingSamples, v1alpha1.ReasonSafeRoutes, v1alpha1.ReasonOwnProfile, v1alpha1.ReasonSpilled, v1alpha1.ReasonSpilloverAdjusted,
	v1alpha1.ReasonTie, v1alpha1.ReasonMirrorKept, v1alpha1.ReasonConflict, v1alpha1.ReasonSkipped, "",
})

// IsReported reports whether a reason is one that the operator gives, and not only the plugin.
func IsReported(reason v1alpha1.Reason) bool { return slices.Contains(bySeverity, reason) }

// WorstFirst orders the reasons that a Service can have. No reason comes last.
func WorstFirst(a, b v1alpha1.Reason) int {
	return slices.Index(bySeverity, a) - slices.Index(bySeverity, b)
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
