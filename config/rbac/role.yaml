---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: toporoute-manager
rules:
- nonResourceURLs:
  - /version
  verbs:
  - get
- apiGroups:
  - ""
  resources:
  - namespaces
  - nodes
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - services
  verbs:
  - create
  - delete
  - list
  - patch
  - watch
- apiGroups:
  - admissionregistration.k8s.io
  resourceNames:
  - toporoute
  resources:
  - mutatingwebhookconfigurations
  - validatingwebhookconfigurations
  verbs:
  - get
  - list
  - patch
  - watch
- apiGroups:
  - authentication.k8s.io
  resources:
  - tokenreviews
  verbs:
  - create
- apiGroups:
  - authorization.k8s.io
  resources:
  - subjectaccessreviews
  verbs:
  - create
- apiGroups:
  - discovery.k8s.io
  resources:
  - endpointslices
  verbs:
  - create
  - delete
  - list
  - patch
  - update
  - watch
- apiGroups:
  - discovery.k8s.io
  resources:
  - endpointslices/restricted
  verbs:
  - create
- apiGroups:
  - events.k8s.io
  resources:
  - events
  verbs:
  - create
  - patch
- apiGroups:
  - metrics.k8s.io
  resources:
  - pods
  verbs:
  - list
- apiGroups:
  - networking.k8s.io
  resources:
  - servicecidrs
  verbs:
  - list
  - watch
- apiGroups:
  - toporoute.io
  resources:
  - clustertopologyroutingpolicies
  - topologyroutingpolicies
  - trafficdrains
  verbs:
  - list
  - watch
- apiGroups:
  - toporoute.io
  resources:
  - clustertopologyroutingpolicies/status
  - topologyroutingpolicies/status
  - trafficdrains/status
  verbs:
  - patch
- apiGroups:
  - toporoute.io
  resources:
  - trafficprofiles
  verbs:
  - create
  - delete
  - list
  - patch
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: toporoute-certificates
  namespace: toporoute-system
rules:
- apiGroups:
  - ""
  resourceNames:
  - toporoute-webhook-ca
  resources:
  - secrets
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - update
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: toporoute-leader-election
  namespace: toporoute-system
rules:
- apiGroups:
  - coordination.k8s.io
  resources:
  - leases
  verbs:
  - create
- apiGroups:
  - coordination.k8s.io
  resourceNames:
  - toporoute
  resources:
  - leases
  verbs:
  - get
  - update
