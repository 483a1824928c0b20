package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ClusterTopologyRoutingPolicySpec chooses Services in many namespaces, and says what "near" means for them.
type ClusterTopologyRoutingPolicySpec struct {
	// namespaceSelector selects namespaces by label. {} selects all of them. The operator's own is never selected.
	// +required
	NamespaceSelector LabelSelector `json:"namespaceSelector"`

	// serviceSelector selects those namespaces' Services by label. Unset selects all of them, but never default/kubernetes.
	// +optional
	ServiceSelector *LabelSelector `json:"serviceSelector,omitempty"`

	// priority decides between cluster policies for one Service: the higher wins. Unset means 0. Of equals, the older wins;
	// then the first by name. A TopologyRoutingPolicy beats them all, whatever its priority.
	// +optional
	Priority int32 `json:"priority,omitempty"`

	// mode says how Services are steered. No default suits a whole cluster. Mirror makes a Service <service>-topology
	// for clients to call. InPlace steers the Service's own address through a webhook. Native only sets trafficDistribution.
	// PerDomain makes a Service <service>-topology-<value> for each value of domainKey.
	// +required
	// +kubebuilder:validation:Enum=Mirror;InPlace;Native;PerDomain
	Mode Mode `json:"mode"`

	RoutingSpec `json:",inline"`
}

// ClusterTopologyRoutingPolicy governs the Services of many namespaces, except those that have a policy of their own.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:scope=Cluster,shortName=ctrp
// +kubebuilder:printcolumn:name="Keys",type=string,JSONPath=`.spec.topologyKeys`
// +kubebuilder:printcolumn:name="Mode",type=string,JSONPath=`.spec.mode`
// +kubebuilder:printcolumn:name="Namespaces",type=integer,JSONPath=`.status.governedNamespaces`
// +kubebuilder:printcolumn:name="Services",type=integer,JSONPath=`.status.governedServices`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Effective",type=string,JSONPath=`.status.conditions[?(@.type=="Effective")].status`
// +kubebuilder:printcolumn:name="Exact",type=string,JSONPath=`.status.conditions[?(@.type=="Exact")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,priority=1,JSONPath=`.status.conditions[?(@.type=="Exact")].reason`
// +kubebuilder:printcolumn:name="Effect",type=string,priority=1,JSONPath=`.status.conditions[?(@.type=="Effective")].reason`
// +kubebuilder:printcolumn:name="Priority",type=integer,priority=1,JSONPath=`.spec.priority`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type ClusterTopologyRoutingPolicy struct {
	metav1.TypeMeta `json:",inline"`
	// +optional
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// spec chooses Services, and says what "near" means for them.
	// +required
	Spec ClusterTopologyRoutingPolicySpec `json:"spec"`

	// status reports what proxies do with the hints that are stored.
	// +optional
	// +kubebuilder:default={"observedGeneration":-1}
	Status TopologyRoutingPolicyStatus `json:"status,omitzero"`

	Unreadable Unreadable `json:"-"`
}

// ClusterTopologyRoutingPolicyList is a list of cluster policies.
// +kubebuilder:object:root=true
type ClusterTopologyRoutingPolicyList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []ClusterTopologyRoutingPolicy `json:"items"`
}
