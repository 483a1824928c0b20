package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Bounds of a TrafficProfile.
const (
	MaxProfileCallers = 1000
	MaxCallerWeight   = 1_000_000_000_000
	// MaxProfilePods bounds status.pods.
	MaxProfilePods = 100
)

// Caller is the traffic that one zone or one node sends.
// +kubebuilder:validation:XValidation:rule="has(self.zone) != has(self.node)",message="write either zone or node"
type Caller struct {
	// zone is a value of the node label topology.kubernetes.io/zone.
	// +optional
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	Zone string `json:"zone,omitempty"`

	// node is the name of a node.
	// +optional
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Node string `json:"node,omitempty"`

	// weight is its traffic relative to the other callers', from 0 to 1000000000000.
	// +required
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=1000000000000
	Weight int64 `json:"weight"`
}

// TrafficProfileSpec says where a Service's traffic comes from.
type TrafficProfileSpec struct {
	// callers lists up to 1000 zones or nodes. One that is not listed sends nothing, and one that is listed twice sends the sum.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=1000
	Callers []Caller `json:"callers,omitempty"`

	// bytesPerSecond is all the Service's traffic, both ways. No route depends on it.
	// +optional
	// +kubebuilder:validation:Minimum=0
	BytesPerSecond *int64 `json:"bytesPerSecond,omitempty"`
}

// MeasurementSource is what the operator read to write a profile.
// +kubebuilder:validation:Enum=PrometheusCallers;PrometheusPods;PodCPU
type MeasurementSource string

const (
	// SourcePrometheusCallers is the Prometheus query's rates by calling node or zone.
	SourcePrometheusCallers MeasurementSource = "PrometheusCallers"
	// SourcePrometheusPods is the Prometheus query's rates by called pod.
	SourcePrometheusPods MeasurementSource = "PrometheusPods"
	// SourcePodCPU is the pods' CPU use, from metrics.k8s.io.
	SourcePodCPU MeasurementSource = "PodCPU"
)

// UnexplainedLoad is a way in which the load on pods is not what their routes would give under any demand.
// +kubebuilder:validation:Enum=UnevenPods;HotPod;RoutesNotFollowed;ColdZone;HotZone
type UnexplainedLoad string

const (
	// UnevenPods means that pods with the same callers carry very different loads.
	UnevenPods UnexplainedLoad = "UnevenPods"
	// HotPod means that the busiest pod carries far more than its callers send it.
	HotPod UnexplainedLoad = "HotPod"
	// RoutesNotFollowed means that the routes changed, and the load stayed where it was.
	RoutesNotFollowed UnexplainedLoad = "RoutesNotFollowed"
	// ColdZone means that one zone's pods show at most half of the calls that they are sent, as when they fail fast.
	ColdZone UnexplainedLoad = "ColdZone"
	// HotZone means that they show at least twice as much.
	HotZone UnexplainedLoad = "HotZone"
)

// ZoneRange is how sure the operator is of one zone's part of the calls.
type ZoneRange struct {
	// zone is a value of the node label topology.kubernetes.io/zone.
	// +required
	// +kubebuilder:validation:MaxLength=63
	Zone string `json:"zone"`

	// minWeight is the least that it may be sending, of 100000 in all.
	// +required
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=100000
	MinWeight int32 `json:"minWeight"`

	// maxWeight is the most.
	// +required
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=100000
	MaxWeight int32 `json:"maxWeight"`
}

// PodLoad is the measured load of one of a Service's pods.
type PodLoad struct {
	// name is the pod's name.
	// +required
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name"`

	// loadPercent is its load against the mean of the pods, which is 100. It includes what the pod does when idle.
	// +required
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=2147483647
	LoadPercent int32 `json:"loadPercent"`
}

// TrafficProfileStatus is what the operator measured. It is written only when it changes by more than noise.
type TrafficProfileStatus struct {
	// source is PrometheusCallers, PrometheusPods or PodCPU.
	// +optional
	Source MeasurementSource `json:"source,omitempty"`

	// lastChangeTime is when the operator last wrote the profile. Steady demand leaves it as it is.
	// +optional
	LastChangeTime metav1.Time `json:"lastChangeTime,omitzero"`

	// overloadPercent is how far the busiest pod's load is over the mean. Set where pods' load is read.
	// +optional
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=2147483647
	OverloadPercent *int32 `json:"overloadPercent,omitempty"`

	// idlePercent is the estimated part of the pods' load that no call causes. Set where pods' load is read.
	// +optional
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=100
	IdlePercent *int32 `json:"idlePercent,omitempty"`

	// noisePercent is how much a pod's load varies from one sample to the next. Set where pods' load is read.
	// +optional
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=100
	NoisePercent *int32 `json:"noisePercent,omitempty"`

	// unexplained is set while the routes cannot explain the load: UnevenPods, HotPod, RoutesNotFollowed, ColdZone or HotZone.
	// +optional
	Unexplained UnexplainedLoad `json:"unexplained,omitempty"`

	// oddZone is the zone of ColdZone or HotZone.
	// +optional
	// +kubebuilder:validation:MaxLength=63
	OddZone string `json:"oddZone,omitempty"`

	// ranges says how far each zone's calls may be from spec.callers. Routes are narrowed only as far as is safe for all of that.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=1000
	Ranges []ZoneRange `json:"ranges,omitempty"`

	// trialZone is set while that zone has another route than its safe one, to learn what it sends.
	// +optional
	// +kubebuilder:validation:MaxLength=63
	TrialZone string `json:"trialZone,omitempty"`

	// trialIsShort means that this route is one pod short of all. Otherwise it is wider than the safe one.
	// +optional
	TrialIsShort bool `json:"trialIsShort,omitempty"`

	// pods lists up to 100 pods, busiest first. Set where pods' load is read.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=100
	Pods []PodLoad `json:"pods,omitempty"`

	// invalid says why the operator cannot read this profile. It is the one field that the operator writes in a profile of yours.
	// +optional
	// +kubebuilder:validation:MaxLength=1024
	Invalid string `json:"invalid,omitempty"`
}

// TrafficProfile says where the calls to the Service of the same name come from. A policy with demand.by: Measured plans from it.
// +kubebuilder:object:root=true
// +kubebuilder:printcolumn:name="Source",type=string,JSONPath=`.status.source`
// +kubebuilder:printcolumn:name="Overload%",type=integer,JSONPath=`.status.overloadPercent`
// +kubebuilder:printcolumn:name="Unexplained",type=string,JSONPath=`.status.unexplained`
// +kubebuilder:printcolumn:name="Changed",type=date,JSONPath=`.status.lastChangeTime`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type TrafficProfile struct {
	metav1.TypeMeta `json:",inline"`
	// +optional
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// spec says where the Service's traffic comes from.
	// +required
	Spec TrafficProfileSpec `json:"spec"`

	// status is what the operator measured. It is no subresource, so that one write keeps it in step with spec.
	// It is read only from a profile that the operator wrote.
	// +optional
	Status TrafficProfileStatus `json:"status,omitzero"`

	Unreadable Unreadable `json:"-"`
}

// TrafficProfileList is a list of profiles.
// +kubebuilder:object:root=true
type TrafficProfileList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []TrafficProfile `json:"items"`
}
