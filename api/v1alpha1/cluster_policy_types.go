package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// The routing fields and their rules repeat TopologyRoutingPolicySpec's, and a test keeps the two schemas equal.
// To embed them in both would break Go programs that build that type with a literal.

// ClusterTopologyRoutingPolicySpec chooses Services in many namespaces, and says what "near" means for them.
// +kubebuilder:validation:XValidation:rule="!has(self.topologyKeys) || self.topologyKeys != ['kubernetes.io/hostname'] || self.mode in ['Mirror', 'PerDomain']",fieldPath=".topologyKeys",message=`[kubernetes.io/hostname] without "*" refuses traffic, which hints cannot do and only a mirror Service can: write mode: Mirror, or end the list with "*"`
// +kubebuilder:validation:XValidation:rule="!has(self.topologyKeys) || size(self.topologyKeys) == 0 || '*' in self.topologyKeys || self.topologyKeys == ['kubernetes.io/hostname'] || self.mode == 'PerDomain'",fieldPath=".topologyKeys",message=`hints cannot refuse traffic, so end the list with "*", or write mode: PerDomain, which makes a Service for each domain`
// +kubebuilder:validation:XValidation:rule="self.mode != 'PerDomain' || !has(self.topologyKeys) || self.topologyKeys.exists(k, k != '*' && !k.contains('='))",fieldPath=".topologyKeys",message="PerDomain makes a Service for each value of a node label, so the list needs one, such as example.com/site"
// +kubebuilder:validation:XValidation:rule="!has(self.domainKey) || self.mode == 'PerDomain'",fieldPath=".domainKey",message="domainKey applies only in PerDomain mode: write that mode, or remove it"
// +kubebuilder:validation:XValidation:rule="!has(self.domainKey) || !has(self.topologyKeys) || self.topologyKeys.exists(k, k == self.domainKey)",fieldPath=".domainKey",message="write one of topologyKeys, or omit domainKey to take the last plain label"
// +kubebuilder:validation:XValidation:rule="!has(self.spillover) || self.mode != 'PerDomain'",fieldPath=".spillover",message="in PerDomain mode a caller chooses a domain by name, so nothing can spill: write mode: Mirror or InPlace, or remove spillover"
// +kubebuilder:validation:XValidation:rule="!has(self.spillover) || self.mode != 'Native'",fieldPath=".spillover",message="Native mode writes no hints, so it cannot spill: write mode: Mirror or InPlace, or remove spillover"
// +kubebuilder:validation:XValidation:rule="!has(self.spillover) || !has(self.topologyKeys) || '*' in self.topologyKeys",fieldPath=".spillover",message=`a list without "*" has nowhere to spill: end topologyKeys with "*", or remove spillover`
// +kubebuilder:validation:XValidation:rule="!has(self.spillover) || !has(self.spillover.upTo) || !has(self.topologyKeys) || self.spillover.upTo in self.topologyKeys",fieldPath=".spillover.upTo",message="write one of topologyKeys, or omit upTo to allow spill to the last"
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

	// topologyKeys lists node label keys, nearest first. A client node uses the ready endpoints
	// whose nodes share its value of the first key for which there are any; "*" matches every endpoint.
	// A key written label=value matches the endpoints whose nodes have that value, whoever calls.
	// Without "*" a node with no match is refused. That needs PerDomain mode, or Mirror mode for [kubernetes.io/hostname].
	// +required
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:XValidation:rule="size(self) > 0",message=`write at least one key, such as [topology.kubernetes.io/zone, "*"]`
	// +kubebuilder:validation:XValidation:rule="self.all(a, self.exists_one(b, a == b))",message="write each key only once"
	// +kubebuilder:validation:XValidation:rule="!('*' in self) || self[size(self) - 1] == '*'",message=`"*" matches everything, so keys after it would never be used: move "*" to the end`
	TopologyKeys []TopologyKey `json:"topologyKeys"`

	// mode says how Services are steered. No default suits a whole cluster. Mirror makes a Service <service>-topology
	// for clients to call. InPlace steers the Service's own address through a webhook. Native only sets trafficDistribution.
	// PerDomain makes a Service <service>-topology-<value> for each value of domainKey.
	// +required
	// +kubebuilder:validation:Enum=Mirror;InPlace;Native;PerDomain
	Mode Mode `json:"mode"`

	// domainKey is the one of topologyKeys whose values get a Service each, in PerDomain mode. The keys from it on choose
	// that Service's endpoints, and earlier ones are hints inside it. Unset means the last key that is a plain label.
	// +optional
	DomainKey LabelKey `json:"domainKey,omitempty"`

	// trafficDistribution says what a Service's unset spec.trafficDistribution becomes. Nearest, the default, sets
	// the native value nearest to topologyKeys, except with spillover. Unchanged leaves it unset.
	// PreferClose, PreferSameZone and PreferSameNode are set as written, with spillover too, if the cluster takes them.
	// A value that a user set is never changed.
	// +optional
	// +kubebuilder:default=Nearest
	TrafficDistribution TrafficDistributionPolicy `json:"trafficDistribution,omitempty"`

	// onRelease says what becomes of a mirror when its source leaves Mirror or PerDomain mode. Delete, the default, deletes it.
	// Retain keeps it in sync, without hints, until a user deletes it.
	// +optional
	// +kubebuilder:default=Delete
	OnRelease ReleasePolicy `json:"onRelease,omitempty"`

	// spillover gives up as little locality as it must to keep each endpoint's expected load under a limit.
	// Unset, traffic follows topologyKeys however uneven the load. Not for Native or PerDomain mode, or a list without "*".
	// +optional
	Spillover *Spillover `json:"spillover,omitempty"`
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
