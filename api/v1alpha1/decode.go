package v1alpha1

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	kjson "k8s.io/apimachinery/pkg/util/json"
)

// An API server can store numbers and dates that Go refuses, such as 55.00000000000001 for an integer. One error would fail
// a whole list or end a watch, so each kind decodes what it can, and keeps the error to itself. That holds for every client.

// Unreadable names the first field of each part that could not be decoded. The zero value means that the object is whole.
// +kubebuilder:object:generate=false
type Unreadable struct {
	Spec, Status string
	// LastGood means that a cache has put the last spec that it could read in place of this one.
	LastGood bool
}

// String is empty if the object is whole.
func (u Unreadable) String() string { return cmp.Or(u.Spec, u.Status) }

// Object is any of our four kinds.
// +kubebuilder:object:generate=false
type Object interface {
	metav1.Object
	runtime.Object
	GetUnreadable() Unreadable
}

// parts is what the kinds have in common.
// +kubebuilder:object:generate=false
type parts[Spec, Status any] struct {
	metav1.TypeMeta `json:",inline"`
	Metadata        metav1.ObjectMeta `json:"metadata"`
	Spec            Spec              `json:"spec"`
	Status          Status            `json:"status"`
}

func decode[Spec, Status any](data []byte, kind *metav1.TypeMeta, meta *metav1.ObjectMeta, spec *Spec, status *Status) (u Unreadable, err error) {
	var whole parts[Spec, Status]
	if kjson.Unmarshal(data, &whole) == nil {
		*kind, *meta, *spec, *status = whole.TypeMeta, whole.Metadata, whole.Spec, whole.Status
		return u, nil
	}
	var raw parts[map[string]json.RawMessage, map[string]json.RawMessage]
	if err := kjson.Unmarshal(data, &raw); err != nil {
		return u, err // No API server stores this.
	}
	*kind, *meta = raw.TypeMeta, raw.Metadata
	*spec, u.Spec = decodeFields[Spec]("spec", raw.Spec)
	*status, u.Status = decodeFields[Status]("status", raw.Status)
	return u, nil
}

// decodeFields goes on past a field that fails, which is left zero or partly filled.
func decodeFields[T any](part string, fields map[string]json.RawMessage) (decoded T, fault string) {
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		field, err := json.Marshal(map[string]json.RawMessage{name: fields[name]})
		if err == nil {
			err = kjson.Unmarshal(field, &decoded)
		}
		if err != nil && fault == "" {
			fault = fmt.Sprintf("%s.%.64s cannot be read (%.300v)", part, name, err)
		}
	}
	return decoded, fault
}

// UnmarshalJSON sets Unreadable in place of failing.
func (p *TopologyRoutingPolicy) UnmarshalJSON(data []byte) (err error) {
	p.Unreadable, err = decode(data, &p.TypeMeta, &p.ObjectMeta, &p.Spec, &p.Status)
	return err
}

// GetUnreadable implements Object.
func (p *TopologyRoutingPolicy) GetUnreadable() Unreadable { return p.Unreadable }

// UnmarshalJSON sets Unreadable in place of failing.
func (p *ClusterTopologyRoutingPolicy) UnmarshalJSON(data []byte) (err error) {
	p.Unreadable, err = decode(data, &p.TypeMeta, &p.ObjectMeta, &p.Spec, &p.Status)
	return err
}

// GetUnreadable implements Object.
func (p *ClusterTopologyRoutingPolicy) GetUnreadable() Unreadable { return p.Unreadable }

// UnmarshalJSON sets Unreadable in place of failing.
func (p *TrafficProfile) UnmarshalJSON(data []byte) (err error) {
	p.Unreadable, err = decode(data, &p.TypeMeta, &p.ObjectMeta, &p.Spec, &p.Status)
	return err
}

// GetUnreadable implements Object.
func (p *TrafficProfile) GetUnreadable() Unreadable { return p.Unreadable }

// UnmarshalJSON sets Unreadable in place of failing.
func (d *TrafficDrain) UnmarshalJSON(data []byte) (err error) {
	d.Unreadable, err = decode(data, &d.TypeMeta, &d.ObjectMeta, &d.Spec, &d.Status)
	return err
}

// GetUnreadable implements Object.
func (d *TrafficDrain) GetUnreadable() Unreadable { return d.Unreadable }
