package v1alpha1

// Condition types of both kinds of policy.
const (
	// ConditionAccepted is true when the operator can act on the spec.
	// Reasons: Accepted, InvalidSpec.
	ConditionAccepted = "Accepted"
	// ConditionReady is true when everything the policy governs is written, at this generation.
	// Reasons: Synced, NoServices, InvalidSpec, Pending, Converging, WriteRefused, NameTaken, TooManyDomains, TooLarge,
	// NoServiceAddress, ForeignSlices, NamespacesUnknown.
	ConditionReady = "Ready"
	// ConditionExact is true when the stored hints give every node exactly the endpoints that it should have.
	// Reasons: Exact, NoServices, InvalidSpec, Pending, HintLimit, NodeHintsUnsupported, PartialPort, NativeOnly,
	// Overridden, Spilled, DomainsCrossed. While Ready is false it may be Unknown, with Ready's reason.
	ConditionExact = "Exact"
	// ConditionEffective is true when the policy governs some Service, and does for each what it asks.
	// Reasons: Effective, InvalidSpec, NamespacesUnknown, NoServices, Conflict, KeyNotFound, EndpointsUnplaced, NotSteered,
	// TooManyDomains, TooLarge, TreatedAsNative, TrafficDistributionRefused, SpilloverAdjusted, DemandFallback, OverloadLimitUnmet, OverloadMeasured.
	// While Ready is false it may be Unknown, with Ready's reason.
	ConditionEffective = "Effective"
	// ConditionStalled is true while only a person can make Ready true. Its reason is that of Ready, or of another such fault.
	ConditionStalled = "Stalled"
)

// Reason is the machine-readable cause in a condition, a Service's status or an Event.
type Reason string

// Reasons that report no fault.
const (
	ReasonAccepted   Reason = "Accepted"
	ReasonSynced     Reason = "Synced"
	ReasonExact      Reason = "Exact"
	ReasonEffective  Reason = "Effective"
	ReasonNoServices Reason = "NoServices"
)

// Reasons for which a policy is not Ready.
const (
	// ReasonInvalidSpec means that the API server stored the object, and the operator cannot use it as it is written.
	ReasonInvalidSpec Reason = "InvalidSpec"
	// ReasonPending means that a Service has not been synced at this generation yet.
	ReasonPending Reason = "Pending"
	// ReasonConverging means that a Service's stored hints, or what makes Kubernetes write them, are not the plan yet.
	ReasonConverging Reason = "Converging"
	// ReasonWriteRefused means that a write failed, and is being retried.
	ReasonWriteRefused Reason = "WriteRefused"
	// ReasonNameTaken means that a Service that is not ours has the mirror's name.
	ReasonNameTaken Reason = "NameTaken"
	// ReasonTooManyDomains means that domainKey has more than MaxDomains values, so no further Service is made.
	ReasonTooManyDomains Reason = "TooManyDomains"
	// ReasonTooLarge means that a Service's domains, endpoints and ports multiply out to more than a limit.
	ReasonTooLarge Reason = "TooLarge"
	// ReasonNoServiceAddress means that a Service of ours is not made, since it would take one of the cluster's last Service addresses.
	ReasonNoServiceAddress Reason = "NoServiceAddress"
	// ReasonForeignSlices means that slices that are not ours add endpoints to the Service that clients call.
	ReasonForeignSlices Reason = "ForeignSlices"
	// ReasonNamespacesUnknown means that a cluster policy selects namespaces by labels that cannot be read.
	ReasonNamespacesUnknown Reason = "NamespacesUnknown"
	// ReasonPolicyUnknown means that it cannot be told whether a Service's cluster policy still applies, so it is not released.
	ReasonPolicyUnknown Reason = "PolicyUnknown"
)

// Reasons for which a policy is not Effective, besides some of those below.
const (
	// ReasonKeyNotFound means that no node has one of the list's keys, or the value that it names.
	ReasonKeyNotFound Reason = "KeyNotFound"
	// ReasonEndpointsUnplaced means that it is not known where ready endpoints are, or that no key applies to any.
	ReasonEndpointsUnplaced Reason = "EndpointsUnplaced"
	// ReasonNotSteered means that a Service in Native mode is left with no trafficDistribution.
	ReasonNotSteered Reason = "NotSteered"
	// ReasonTrafficDistributionRefused means that the cluster does not take the policy's trafficDistribution.
	ReasonTrafficDistributionRefused Reason = "TrafficDistributionRefused"
)

// Reasons for which routing is not exactly what the list asks for.
const (
	// ReasonHintLimit means that more nodes or zones want an endpoint than its 8 hints can name.
	ReasonHintLimit Reason = "HintLimit"
	// ReasonNodeHintsUnsupported means that the API server drops node hints, so only the zone plan applies.
	ReasonNodeHintsUnsupported Reason = "NodeHintsUnsupported"
	// ReasonPartialPort means that only some endpoints serve a port.
	ReasonPartialPort Reason = "PartialPort"
	// ReasonNativeOnly means that trafficDistribution alone cannot express the list.
	ReasonNativeOnly Reason = "NativeOnly"
	// ReasonOverridden means that a setting of the Service overrides or bypasses hints.
	ReasonOverridden Reason = "Overridden"
	// ReasonSpilled means that spillover sends some traffic past its nearest endpoints.
	ReasonSpilled Reason = "Spilled"
	// ReasonDomainsCrossed means that a domain's Service cannot give each of its nodes what it wants, since other keys cut across domains.
	ReasonDomainsCrossed Reason = "DomainsCrossed"
)

// Reasons that concern one Service, and leave Ready and Exact alone.
const (
	// ReasonInvalidAnnotation means that a toporoute.io annotation is ignored because its value is invalid.
	ReasonInvalidAnnotation Reason = "InvalidAnnotation"
	// ReasonSkipped means that the Service is headless, ExternalName, a mirror or exempt.
	ReasonSkipped Reason = "Skipped"
	// ReasonConflict means that another policy governs the Service.
	ReasonConflict Reason = "Conflict"
	// ReasonTie means that only age or name decides which policy governs the Service, so a restore can change it.
	ReasonTie Reason = "Tie"
	// ReasonMirrorKept means that a Service with a list of its own stays in Mirror mode under a cluster policy of another.
	ReasonMirrorKept Reason = "MirrorKept"
	// ReasonServiceNotFound means that a name in serviceNames matches no Service.
	ReasonServiceNotFound Reason = "ServiceNotFound"
	// ReasonTreatedAsNative means that InPlace cannot steer the Service.
	ReasonTreatedAsNative Reason = "TreatedAsNative"
	// ReasonOverloadLimitUnmet means that no plan was found within spillover's limit and upTo.
	ReasonOverloadLimitUnmet Reason = "OverloadLimitUnmet"
	// ReasonLoadUnexplained means that the routes cannot explain the measured load, so they are safe ones.
	ReasonLoadUnexplained Reason = "LoadUnexplained"
	// ReasonOverloadMeasured means that a pod's measured load is well over spillover's limit.
	ReasonOverloadMeasured Reason = "OverloadMeasured"
	// ReasonDemandFallback means that spillover's demand could not be read as asked.
	ReasonDemandFallback Reason = "DemandFallback"
	// ReasonAwaitingSamples means that routes are safe ones until the Service's load has first been read.
	ReasonAwaitingSamples Reason = "AwaitingSamples"
	// ReasonSafeRoutes means that they are for a cause that nobody need mend, such as too little load to measure.
	ReasonSafeRoutes Reason = "SafeRoutes"
	// ReasonOwnProfile means that demand is from a TrafficProfile that the operator did not write, and so is not measured.
	ReasonOwnProfile Reason = "OwnProfile"
	// ReasonOddZone is an Event's, for a zone whose pods' load is odd in several Services at once.
	ReasonOddZone Reason = "OddZone"
	// ReasonSpilloverAdjusted means that a Service's annotations change how the policy's spillover applies.
	ReasonSpilloverAdjusted Reason = "SpilloverAdjusted"
	// ReasonNameShortened means that the Service's name is cut in some domain's, which callers then cannot work out.
	ReasonNameShortened Reason = "NameShortened"
	// ReasonTrafficKept means that a Service keeps traffic on drained nodes. A TrafficDrain with such a Service is not Effective.
	ReasonTrafficKept Reason = "TrafficKept"
)

// Reasons of a TrafficDrain.
const (
	// ReasonEnded means that its time is up.
	ReasonEnded Reason = "Ended"
	// ReasonNoNodes means that it matches no node.
	ReasonNoNodes Reason = "NoNodes"
	// ReasonAllNodes means that it matches every node, and so is not applied.
	ReasonAllNodes Reason = "AllNodes"
	// ReasonLastEndpoints means that drains would leave a Service, or one of its ports or domains, with no ready endpoint.
	ReasonLastEndpoints Reason = "LastEndpoints"
)
