package assess

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/policy"
	"toporoute.io/toporoute/internal/reason"
)

// Service is what the last sync of a source Service found. It does not change once it is published.
type Service struct {
	Key types.NamespacedName
	UID types.UID
	// Matching names the policies that match the Service, and Governing is the one with precedence.
	Matching  []types.NamespacedName
	Governing policy.Revision
	// Mode is empty for a Service that is not governed, but has a retained mirror or is being released.
	Mode                v1alpha1.Mode
	TrafficDistribution string
	// Call is the name by which callers get its routes.
	Call string
	// Domains counts the Services of PerDomain mode.
	Domains int
	// Notes is worst first, and includes the Assessment's.
	Notes policy.Notes
	// NotReady is why its objects are not as planned, and UnsyncedSince since when.
	NotReady      v1alpha1.Reason
	UnsyncedSince time.Time
	// Refused means that a write failed for a cause that will not pass by itself, such as RBAC or a quota.
	Refused bool
	// Ineffective is why a governed Service does not get what was asked for it, or nil.
	Ineffective *policy.Note
	// Unsteered is why one that a selector merely matches cannot get it. That counts against a policy only if it has no other Service.
	Unsteered *policy.Note

	EndpointsDesired, SlicesDesired, SlicesActual int
	// MirrorSlicesDiffering counts those of a retained mirror too, whatever the Mode.
	MirrorSlicesDiffering, InPlaceSlicesDiffering int

	Assessment Assessment
	// Placement is nil unless its policy asks for that.
	Placement *Placement
	// Measured means that its demand is, and Unprofiled that it has no profile to go by.
	Measured, Unprofiled bool
}

// MeasuringState is empty unless the Service's demand is Measured.
func (s *Service) MeasuringState(m Measuring) MeasuringState {
	switch {
	case !s.Measured:
		return ""
	case s.Unprofiled && m.Cause == "":
		return MeasuringStarting
	}
	return m.State
}

// Conclude orders the Notes, and draws NotReady, Ineffective and Unsteered from them. source may be nil.
func (s *Service) Conclude(decision *policy.Decision, source *corev1.Service) {
	slices.SortStableFunc(s.Notes, func(a, b policy.Note) int { return reason.WorstFirst(a.Reason, b.Reason) })
	if len(s.Notes) > 0 && reason.Of(s.Notes[0].Reason).MakesFalse(reason.Ready) {
		s.NotReady = s.Notes[0].Reason
	}
	isExcused := func(note policy.Note) bool { return isBeyondPolicy(decision, source, note.Reason) }
	if s.Ineffective = whyIneffective(decision, slices.DeleteFunc(slices.Clone(s.Notes), isExcused)); s.Ineffective == nil {
		s.Unsteered = whyIneffective(decision, s.Notes)
	}
}

// Clip fits a message into a status or an Event.
func Clip(message string) string {
	const ellipsis = "..."
	if len(message) <= v1alpha1.MaxMessageLength {
		return message
	}
	return strings.ToValidUTF8(message[:v1alpha1.MaxMessageLength-len(ellipsis)], "") + ellipsis
}
