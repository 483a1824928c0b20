package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ServiceName is the name of a Service in the policy's namespace.
// +kubebuilder:validation:MaxLength=63
// +kubebuilder:validation:XValidation:rule=`self.matches('^[a-z0-9]([-a-z0-9]*[a-z0-9])?$')`,message="write the bare name of a Service in this namespace, in lower-case letters, digits and '-'"
type ServiceName string

// TopologyRoutingPolicySpec chooses Services, and says what "near" means for them.
// +kubebuilder:validation:XValidation:rule="has(self.serviceNames) || has(self.serviceSelector)",message="set serviceNames, serviceSelector or both; serviceSelector: {} selects every Service in the namespace"
type TopologyRoutingPolicySpec struct {
	// serviceNames lists Services in this namespace to govern. Set it, serviceSelector or both; both give their union.
	// +optional
	// +listType=set
	// +kubebuilder:validation:MaxItems=256
	// +kubebuilder:validation:XValidation:rule="size(self) > 0",message="name at least one Service, or remove serviceNames and set serviceSelector"
	ServiceNames []ServiceName `json:"serviceNames,omitempty"`

	// serviceSelector selects Services in this namespace by label. {} selects all of them; unset selects none.
	// No selector takes default/kubernetes.
	// +optional
	ServiceSelector *LabelSelector `json:"serviceSelector,omitempty"`

	// priority decides between this namespace's policies for one Service: the higher wins. Unset means 0. Of equals,
	// one that names the Service beats one that selects it; then the older wins; then the first by name.
	// +optional
	Priority int32 `json:"priority,omitempty"`

	// mode says how Services are steered. Mirror, the default, makes a Service <service>-topology for clients to call.
	// InPlace steers the Service's own address through a webhook. Native only sets trafficDistribution.
	// PerDomain makes a Service <service>-topology-<value> for each value of domainKey.
	// +optional
	// +kubebuilder:validation:Enum=Mirror;InPlace;Native;PerDomain
	// +kubebuilder:default=Mirror
	Mode Mode `json:"mode,omitempty"`

	RoutingSpec `json:",inline"`
}

// TopologyRoutingPolicy keeps the traffic of Services near its clients, where "near" is an ordered list of node labels.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=trp
// +kubebuilder:printcolumn:name="Keys",type=string,JSONPath=`.spec.topologyKeys`
// +kubebuilder:printcolumn:name="Mode",type=string,JSONPath=`.spec.mode`
// +kubebuilder:printcolumn:name="Services",type=integer,JSONPath=`.status.governedServices`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Effective",type=string,JSONPath=`.status.conditions[?(@.type=="Effective")].status`
// +kubebuilder:printcolumn:name="Exact",type=string,JSONPath=`.status.conditions[?(@.type=="Exact")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,priority=1,JSONPath=`.status.conditions[?(@.type=="Exact")].reason`
// +kubebuilder:printcolumn:name="Effect",type=string,priority=1,JSONPath=`.status.conditions[?(@.type=="Effective")].reason`
// +kubebuilder:printcolumn:name="Priority",type=integer,priority=1,JSONPath=`.spec.priority`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type TopologyRoutingPolicy struct {
	metav1.TypeMeta `json:",inline"`
	// +optional
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// spec chooses Services, and says what "near" means for them.
	// +required
	Spec TopologyRoutingPolicySpec `json:"spec"`

	// status reports what proxies do with the hints that are stored.
	// +optional
	// +kubebuilder:default={"observedGeneration":-1}
	Status TopologyRoutingPolicyStatus `json:"status,omitzero"`

	Unreadable Unreadable `json:"-"`
}

// TopologyRoutingPolicyList is a list of policies.
// +kubebuilder:object:root=true
type TopologyRoutingPolicyList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []TopologyRoutingPolicy `json:"items"`
}
