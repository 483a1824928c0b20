package v1alpha1

// DemandSource says how much traffic each node is expected to send.
// +kubebuilder:validation:Enum=Nodes;CPU;Clients;Measured
type DemandSource string

const (
	// DemandByNodes expects the same from every node.
	DemandByNodes DemandSource = "Nodes"
	// DemandByCPU expects traffic in proportion to allocatable CPU.
	DemandByCPU DemandSource = "CPU"
	// DemandByClients expects traffic in proportion to the ready pods of clients and clientServices.
	DemandByClients DemandSource = "Clients"
	// DemandByMeasured expects traffic as the Service's TrafficProfile says.
	DemandByMeasured DemandSource = "Measured"
)

// DemandBasis says what a figure rests on.
type DemandBasis string

const (
	// BasisUnknown is no demand at all: the routes hold the limit whoever calls. Figures take every node to send the same.
	BasisUnknown DemandBasis = "Unknown"
	// BasisGuessed is demand by Nodes or CPU, or that of a Service with no limit.
	BasisGuessed DemandBasis = "Guessed"
	// BasisClients is where the named callers run.
	BasisClients DemandBasis = "Clients"
	// BasisMeasured is a TrafficProfile.
	BasisMeasured DemandBasis = "Measured"
)

// DefaultMaxOverloadPercent is the limit of a Spillover that sets none.
const DefaultMaxOverloadPercent = 50

// Spillover bounds the load that locality may put on one endpoint. It holds whoever calls until demand is known.
type Spillover struct {
	// maxOverloadPercent is how far an endpoint's expected load may exceed an even share, from 0 to 1000. Unset means 50.
	// +optional
	// +kubebuilder:default=50
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=1000
	MaxOverloadPercent *int32 `json:"maxOverloadPercent,omitempty"`

	// minEndpoints is the fewest ready endpoints on any route, from 1 to 1000000: a key that matches fewer is skipped, and spill
	// keeps to it too. It never takes a route past upTo. Unset means 1.
	// +optional
	// +kubebuilder:default=1
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000000
	MinEndpoints *int32 `json:"minEndpoints,omitempty"`

	// upTo is the last of topologyKeys that spill may reach. Unset means the last key.
	// +optional
	// +kubebuilder:validation:MinLength=1
	UpTo TopologyKey `json:"upTo,omitempty"`

	// demand says where traffic comes from. Unset means that it is measured.
	// +optional
	Demand *Demand `json:"demand,omitempty"`
}

// Demand estimates how much traffic each node sends.
// +kubebuilder:validation:XValidation:rule="self.by != 'Clients' || (has(self.clientServices) && size(self.clientServices) > 0) || (has(self.clients) && size(self.clients) > 0)",message="by: Clients needs clientServices or clients: name the Services, or select the pods, that make the calls"
// +kubebuilder:validation:XValidation:rule="self.by == 'Clients' || !has(self.clientServices)",message="clientServices is read only with by: Clients: write that, or remove clientServices"
// +kubebuilder:validation:XValidation:rule="self.by == 'Clients' || !has(self.clients)",message="clients is read only with by: Clients: write that, or remove clients"
type Demand struct {
	// by weighs nodes by the Service's TrafficProfile (Measured, the default), or by the ready pods of clients and clientServices
	// that they run (Clients). Nodes and CPU are your word that callers are everywhere: equally, or by allocatable CPU.
	// +optional
	// +kubebuilder:default=Measured
	By DemandSource `json:"by,omitempty"`

	// nodeSelector chooses the nodes that send traffic. {} chooses all. Unset means the Ready nodes outside
	// the control plane, or all nodes if there are none; with Clients, it means wherever the clients run.
	// In a guess, a cordoned node sends nothing unless all are cordoned. With Measured, it leaves out no traffic that a profile lists.
	// +optional
	NodeSelector *LabelSelector `json:"nodeSelector,omitempty"`

	// clientServices names the Services, in the governed Service's namespace, whose ready endpoints make the calls. Only for Clients.
	// +optional
	// +listType=set
	// +kubebuilder:validation:MaxItems=32
	ClientServices []ServiceName `json:"clientServices,omitempty"`

	// clients selects the pods that make the calls. Only for Clients.
	// A pod that several entries or clientServices match counts once, with its highest weight.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=8
	Clients []Client `json:"clients,omitempty"`
}

// Client selects pods that call a Service. Those count that are Ready and not being deleted.
type Client struct {
	// podSelector selects pods by label. {} selects all.
	// +required
	PodSelector LabelSelector `json:"podSelector"`

	// namespaceSelector selects the pods' namespaces by label. {} selects all; unset means the Service's own.
	// In a namespaced policy, another namespace counts only if it has the label toporoute.io/count-callers: "true".
	// +optional
	NamespaceSelector *LabelSelector `json:"namespaceSelector,omitempty"`

	// weight is how much each of these pods sends, from 1 to 1000000, where a pod of clientServices sends 1. Unset means 1.
	// +optional
	// +kubebuilder:default=1
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000000
	Weight *int32 `json:"weight,omitempty"`
}
