package summary

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"

	"toporoute.io/toporoute/api/v1alpha1"
	"toporoute.io/toporoute/internal/plugin/manifest"
)

// Severity is how bad a Finding is. Each command names its own.
type Severity string

// Check names what doctor looked at.
type Check string

// Confidence is how sure doctor is.
type Confidence string

// Finding is one thing that lint, plan or doctor has found.
type Finding struct {
	// Place is set by lint, and Check by doctor.
	*Place
	Check      Check           `json:"check,omitempty"`
	Severity   Severity        `json:"-"`
	Confidence Confidence      `json:"confidence,omitempty"`
	Reason     v1alpha1.Reason `json:"reason,omitempty"`
	// Subject is the policy or Service of a plan that it is about, if any.
	Subject string `json:"subject,omitempty"`
	Message string `json:"message"`
	Fix     string `json:"fix,omitempty"`
}

// Place is an object in a file.
type Place struct {
	manifest.Position
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
}

// Count counts the findings of one severity.
func Count(findings []Finding, severity Severity) int {
	return len(slices.DeleteFunc(slices.Clone(findings), func(f Finding) bool { return f.Severity != severity }))
}

// printed has the name that scripts know the Severity by: doctor's, plan's or lint's.
type printed struct {
	Status Severity `json:"status,omitempty"`
	Class  Severity `json:"class,omitempty"`
	Level  Severity `json:"severity,omitempty"`
	fields
}

type fields Finding

// MarshalJSON implements json.Marshaler.
func (f Finding) MarshalJSON() ([]byte, error) {
	p := printed{fields: fields(f)}
	switch {
	case f.Check != "":
		p.Status = f.Severity
	case f.Place != nil:
		p.Level = f.Severity
	default:
		p.Class = f.Severity
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // Messages have shares such as <1%.
	err := encoder.Encode(p)
	return text.Bytes(), err
}

// UnmarshalJSON implements json.Unmarshaler.
func (f *Finding) UnmarshalJSON(text []byte) error {
	var p printed
	err := json.Unmarshal(text, &p)
	*f = Finding(p.fields)
	f.Severity = cmp.Or(p.Status, p.Class, p.Level)
	return err
}
