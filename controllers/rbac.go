package controllers

// What the manager may do. docs/reference/security.md gives the reason for each rule.

// Routing.
// +kubebuilder:rbac:groups="",resources=nodes;namespaces,verbs=list;watch
// +kubebuilder:rbac:groups="",resources=services,verbs=list;watch;create;patch;delete
// +kubebuilder:rbac:groups=discovery.k8s.io,resources=endpointslices,verbs=list;watch;create;update;patch;delete
// +kubebuilder:rbac:groups=toporoute.io,resources=topologyroutingpolicies;clustertopologyroutingpolicies;trafficdrains,verbs=list;watch
// +kubebuilder:rbac:groups=toporoute.io,resources=topologyroutingpolicies/status;clustertopologyroutingpolicies/status;trafficdrains/status,verbs=patch
// +kubebuilder:rbac:groups=networking.k8s.io,resources=servicecidrs,verbs=list;watch
// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch
// +kubebuilder:rbac:urls=/version,verbs=get

// OpenShift asks for this of whoever writes pods' addresses into a slice. Elsewhere it grants nothing.
// +kubebuilder:rbac:groups=discovery.k8s.io,resources=endpointslices/restricted,verbs=create

// Measuring. The rules for demand.clients are in config/rbac/clients_role.yaml, since controller-gen writes only one ClusterRole.
// +kubebuilder:rbac:groups=toporoute.io,resources=trafficprofiles,verbs=list;watch;create;patch;delete
// +kubebuilder:rbac:groups=metrics.k8s.io,resources=pods,verbs=list

// Checking who asks for metrics.
// +kubebuilder:rbac:groups=authentication.k8s.io,resources=tokenreviews,verbs=create
// +kubebuilder:rbac:groups=authorization.k8s.io,resources=subjectaccessreviews,verbs=create

// Certificates. The Secret is created by server-side apply, which is authorised by name.
// +kubebuilder:rbac:groups=admissionregistration.k8s.io,resources=mutatingwebhookconfigurations;validatingwebhookconfigurations,resourceNames=toporoute,verbs=get;list;watch;patch
// +kubebuilder:rbac:namespace=toporoute-system,roleName=toporoute-certificates,groups="",resources=secrets,resourceNames=toporoute-webhook-ca,verbs=get;list;watch;create;update;patch;delete

// Leader election. A plain create carries no name to authorise.
// +kubebuilder:rbac:namespace=toporoute-system,roleName=toporoute-leader-election,groups=coordination.k8s.io,resources=leases,verbs=create
// +kubebuilder:rbac:namespace=toporoute-system,roleName=toporoute-leader-election,groups=coordination.k8s.io,resources=leases,resourceNames=toporoute,verbs=get;update
