# Without these the manager is in workload-low, by the built-in schema service-accounts, whose precedence is 9000.
# They come just before that one, so that an administrator's own schema still wins.
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata:
  name: toporoute-leader-election
spec:
  matchingPrecedence: 8800
  priorityLevelConfiguration:
    name: leader-election
  distinguisherMethod:
    type: ByUser
  rules:
  - subjects:
    - kind: ServiceAccount
      serviceAccount: {name: toporoute-manager, namespace: toporoute-system}
    resourceRules:
    - apiGroups: [coordination.k8s.io]
      resources: [leases]
      verbs: [get, create, update]
      namespaces: ["*"]
---
# Whoever can reach the metrics port can cause these requests, so they must not take the built-in controllers' seats.
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata:
  name: toporoute-token-reviews
spec:
  matchingPrecedence: 8800
  priorityLevelConfiguration:
    name: workload-low
  distinguisherMethod:
    type: ByUser
  rules:
  - subjects:
    - kind: ServiceAccount
      serviceAccount: {name: toporoute-manager, namespace: toporoute-system}
    resourceRules:
    - apiGroups: [authentication.k8s.io, authorization.k8s.io]
      resources: [tokenreviews, subjectaccessreviews]
      verbs: [create]
      namespaces: ["*"] # Left out, it would make a server-side apply conflict with a client-side one.
      clusterScope: true
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata:
  name: toporoute-manager
spec:
  matchingPrecedence: 8900
  priorityLevelConfiguration:
    name: workload-high
  # As for the built-in controllers, the writes for one tenant queue apart from those for another.
  distinguisherMethod:
    type: ByNamespace
  rules:
  - subjects:
    - kind: ServiceAccount
      serviceAccount: {name: toporoute-manager, namespace: toporoute-system}
    resourceRules:
    - apiGroups: ["*"]
      resources: ["*"]
      verbs: ["*"]
      namespaces: ["*"]
      clusterScope: true
    nonResourceRules:
    - nonResourceURLs: ["*"]
      verbs: ["*"]
