package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// TrafficDrainSpec chooses nodes, and says for how long.
type TrafficDrainSpec struct {
	// nodeSelector selects the nodes whose pods are to get no new connections. A drain of every node is not applied.
	// +required
	NodeSelector LabelSelector `json:"nodeSelector"`

	// until is when the drain ends by itself. Unset, it lasts until it is deleted.
	// +optional
	Until *metav1.Time `json:"until,omitempty"`
}

// TrafficDrainStatus counts the Services that have a ready pod on the drained nodes.
type TrafficDrainStatus struct {
	// observedGeneration is the generation that this status describes. It is -1 until the operator has seen the drain.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// conditions are Ready, which is true once every write is made, and Effective, which is true while the drain
	// is in force and no governed Service keeps traffic on its nodes.
	// +optional
	// +listType=map
	// +listMapKey=type
	// +kubebuilder:validation:MaxItems=8
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// nodes counts the nodes that nodeSelector matches.
	// +optional
	// +kubebuilder:default=0
	Nodes int32 `json:"nodes"`

	// endsAt is when the drain ends, or ended. Unset if it lasts until it is deleted.
	// +optional
	EndsAt *metav1.Time `json:"endsAt,omitempty"`

	// movedServices counts the governed Services whose routes have left the nodes.
	// +optional
	// +kubebuilder:default=0
	MovedServices int32 `json:"movedServices"`

	// pendingServices counts those whose writes are still to be made.
	// +optional
	PendingServices int32 `json:"pendingServices,omitempty"`

	// keptServices counts those that keep traffic on the nodes.
	// +optional
	// +kubebuilder:default=0
	KeptServices int32 `json:"keptServices"`

	// ungovernedServices counts the Services that no list governs, which a drain cannot move.
	// +optional
	UngovernedServices int32 `json:"ungovernedServices,omitempty"`

	// kept describes up to 20 of the keptServices.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=20
	Kept []KeptService `json:"kept,omitempty"`
}

// KeptService is a governed Service that keeps traffic on drained nodes.
type KeptService struct {
	// namespace is the Service's namespace.
	// +required
	Namespace string `json:"namespace"`

	// name is the Service's name.
	// +required
	Name string `json:"name"`

	// reason is LastEndpoints, NotSteered, HintLimit, or why the Service is not ready.
	// +required
	Reason Reason `json:"reason"`

	// message explains it.
	// +required
	// +kubebuilder:validation:MaxLength=1024
	Message string `json:"message"`
}

// TrafficDrain takes new connections off the pods of some nodes, for every Service that toporoute steers.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:scope=Cluster
// +kubebuilder:printcolumn:name="Nodes",type=integer,JSONPath=`.status.nodes`
// +kubebuilder:printcolumn:name="Moved",type=integer,JSONPath=`.status.movedServices`
// +kubebuilder:printcolumn:name="Kept",type=integer,JSONPath=`.status.keptServices`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Effect",type=string,JSONPath=`.status.conditions[?(@.type=="Effective")].reason`
// +kubebuilder:printcolumn:name="Until",type=string,JSONPath=`.spec.until`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type TrafficDrain struct {
	metav1.TypeMeta `json:",inline"`
	// +optional
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// spec chooses nodes, and says for how long.
	// +required
	Spec TrafficDrainSpec `json:"spec"`

	// status counts the Services that have a ready pod on the drained nodes.
	// +optional
	// +kubebuilder:default={"observedGeneration":-1}
	Status TrafficDrainStatus `json:"status,omitzero"`

	Unreadable Unreadable `json:"-"`
}

// TrafficDrainList is a list of drains.
// +kubebuilder:object:root=true
type TrafficDrainList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []TrafficDrain `json:"items"`
}
