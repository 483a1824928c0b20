apiVersion: toporoute.io/v1alpha1
kind: ClusterTopologyRoutingPolicy
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:namespaceSelector': {}, 'f:onRelease': {}, 'f:serviceSelector': {}, 'f:topologyKeys': {}, 'f:trafficDistribution': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:34Z"}
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {.: {}, 'k:{"type":"Accepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Effective"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Exact"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Stalled"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:exactServices': {}, 'f:governedNamespaces': {}, 'f:governedServices': {}, 'f:observedGeneration': {}, 'f:readyServices': {}, 'f:services': {}}}, manager: toporoute, operation: Update, subresource: status, time: "2027-01-01T01:34:35Z"}
  name: cluster-domains
  uid: 4961a622-8501-40ae-8158-5693ba000874
spec:
  mode: PerDomain
  namespaceSelector:
    matchLabels:
      governed: "true"
  onRelease: Delete
  serviceSelector:
    matchLabels:
      policy: cluster-domains
  topologyKeys:
    - topology.kubernetes.io/zone
    - '*'
  trafficDistribution: Nearest
status:
  conditions:
    - {lastTransitionTime: "2027-01-01T01:34:34Z", message: The spec is valid., observedGeneration: 1, reason: Accepted, status: "True", type: Accepted}
    - {lastTransitionTime: "2027-01-01T01:34:35Z", message: Everything is written., observedGeneration: 1, reason: Synced, status: "True", type: Ready}
    - {lastTransitionTime: "2027-01-01T01:34:35Z", message: Every node uses exactly the endpoints that the list asks for., observedGeneration: 1, reason: Exact, status: "True", type: Exact}
    - {lastTransitionTime: "2027-01-01T01:34:35Z", message: Every governed Service gets what the policy asks., observedGeneration: 1, reason: Effective, status: "True", type: Effective}
    - {lastTransitionTime: "2027-01-01T01:34:34Z", message: Nothing waits for a person., observedGeneration: 1, reason: Synced, status: "False", type: Stalled}
  exactServices: 1
  governedNamespaces: 1
  governedServices: 1
  observedGeneration: 1
  readyServices: 1
  services:
    - {call: cluster-domains-topology-*, domains: 3, mode: PerDomain, name: cluster-domains, namespace: fleet}
---
apiVersion: toporoute.io/v1alpha1
kind: ClusterTopologyRoutingPolicy
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {.: {}, 'k:{"type":"Accepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Effective"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Exact"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Stalled"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:governedNamespaces': {}, 'f:governedServices': {}, 'f:observedGeneration': {}, 'f:readyServices': {}, 'f:services': {}}}, manager: toporoute, operation: Update, subresource: status, time: "2027-01-01T01:34:34Z"}
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:namespaceSelector': {}, 'f:onRelease': {}, 'f:serviceSelector': {}, 'f:spillover': {.: {}, 'f:demand': {.: {}, 'f:by': {}}, 'f:maxOverloadPercent': {}, 'f:minEndpoints': {}}, 'f:topologyKeys': {}, 'f:trafficDistribution': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: cluster-in-place
  uid: 35f1f10e-a3a2-493c-a81e-3aa0833e3f35
spec:
  mode: InPlace
  namespaceSelector:
    matchLabels:
      governed: "true"
  onRelease: Delete
  serviceSelector:
    matchLabels:
      policy: cluster-in-place
  spillover:
    demand:
      by: Nodes
    maxOverloadPercent: 20
    minEndpoints: 1
  topologyKeys:
    - topology.kubernetes.io/zone
    - '*'
  trafficDistribution: Nearest
status:
  conditions:
    - {lastTransitionTime: "2027-01-01T01:34:34Z", message: The spec is valid., observedGeneration: 1, reason: Accepted, status: "True", type: Accepted}
    - {lastTransitionTime: "2027-01-01T01:34:34Z", message: Everything is written., observedGeneration: 1, reason: Synced, status: "True", type: Ready}
    - {lastTransitionTime: "2027-01-01T01:34:34Z", message: 'Service fleet/cluster-in-place: strict locality would put endpoint 10.244.0.13 59% over an even share, and the limit is 20%: 11 of 18 nodes are narrowed and 3 widened; node a2-0 wants topology.kubernetes.io/zone=a (2 ready) and is widened (uses 1)', observedGeneration: 1, reason: Spilled, status: "False", type: Exact}
    - {lastTransitionTime: "2027-01-01T01:34:34Z", message: Every governed Service gets what the policy asks., observedGeneration: 1, reason: Effective, status: "True", type: Effective}
    - {lastTransitionTime: "2027-01-01T01:34:34Z", message: Nothing waits for a person., observedGeneration: 1, reason: Synced, status: "False", type: Stalled}
  exactServices: 0
  governedNamespaces: 1
  governedServices: 1
  observedGeneration: 1
  readyServices: 1
  services:
    - {call: cluster-in-place, demandBasis: Guessed, localityPercent: 76, message: 'strict locality would put endpoint 10.244.0.13 59% over an even share, and the limit is 20%: 11 of 18 nodes are narrowed and 3 widened; node a2-0 wants topology.kubernetes.io/zone=a (2 ready) and is widened (uses 1)', mode: InPlace, name: cluster-in-place, namespace: fleet, narrowedNodes: 11, reason: Spilled, spilledPercent: 18, widenedNodes: 3, worstCaseOverloadPercent: 300, worstOverloadPercent: 18}
---
apiVersion: toporoute.io/v1alpha1
kind: ClusterTopologyRoutingPolicy
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:namespaceSelector': {}, 'f:onRelease': {}, 'f:priority': {}, 'f:serviceSelector': {}, 'f:topologyKeys': {}, 'f:trafficDistribution': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:34Z"}
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {.: {}, 'k:{"type":"Accepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Effective"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Exact"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Stalled"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:governedNamespaces': {}, 'f:governedServices': {}, 'f:observedGeneration': {}, 'f:readyServices': {}, 'f:services': {}}}, manager: toporoute, operation: Update, subresource: status, time: "2027-01-01T01:34:35Z"}
  name: cluster-mirror
  uid: 24b2d3b0-7cc5-4c73-bb82-50433ef63aab
spec:
  mode: Mirror
  namespaceSelector:
    matchLabels:
      governed: "true"
  onRelease: Delete
  priority: 10
  serviceSelector:
    matchLabels:
      policy: cluster-mirror
  topologyKeys:
    - example.com/rack
    - topology.kubernetes.io/zone
    - '*'
  trafficDistribution: Nearest
status:
  conditions:
    - {lastTransitionTime: "2027-01-01T01:34:34Z", message: The spec is valid., observedGeneration: 1, reason: Accepted, status: "True", type: Accepted}
    - {lastTransitionTime: "2027-01-01T01:34:35Z", message: Everything is written., observedGeneration: 1, reason: Synced, status: "True", type: Ready}
    - {lastTransitionTime: "2027-01-01T01:34:35Z", message: 'Service fleet/cluster-mirror: an endpoint''s hints can name at most 8 nodes and 8 zones (use mode PerDomain with domainKey example.com/rack, add pods, or make example.com/rack the nodes'' zone label): 0 of 18 nodes are narrowed and 2 widened; node a1-3 wants example.com/rack=a1 (1 ready) and is widened (uses 2)', observedGeneration: 1, reason: HintLimit, status: "False", type: Exact}
    - {lastTransitionTime: "2027-01-01T01:34:35Z", message: Every governed Service gets what the policy asks., observedGeneration: 1, reason: Effective, status: "True", type: Effective}
    - {lastTransitionTime: "2027-01-01T01:34:34Z", message: Nothing waits for a person., observedGeneration: 1, reason: Synced, status: "False", type: Stalled}
  exactServices: 0
  governedNamespaces: 1
  governedServices: 1
  observedGeneration: 1
  readyServices: 1
  services:
    - {call: cluster-mirror-topology, message: 'an endpoint''s hints can name at most 8 nodes and 8 zones (use mode PerDomain with domainKey example.com/rack, add pods, or make example.com/rack the nodes'' zone label): 0 of 18 nodes are narrowed and 2 widened; node a1-3 wants example.com/rack=a1 (1 ready) and is widened (uses 2)', mode: Mirror, name: cluster-mirror, namespace: fleet, reason: HintLimit, widenedNodes: 2}
---
apiVersion: toporoute.io/v1alpha1
kind: ClusterTopologyRoutingPolicy
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {.: {}, 'k:{"type":"Accepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Effective"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Exact"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Stalled"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:exactServices': {}, 'f:governedNamespaces': {}, 'f:governedServices': {}, 'f:observedGeneration': {}, 'f:readyServices': {}, 'f:services': {}}}, manager: toporoute, operation: Update, subresource: status, time: "2027-01-01T01:34:34Z"}
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:namespaceSelector': {}, 'f:onRelease': {}, 'f:serviceSelector': {}, 'f:topologyKeys': {}, 'f:trafficDistribution': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: cluster-native
  uid: 06a8f096-d1a5-422d-846c-837f92e6649e
spec:
  mode: Native
  namespaceSelector:
    matchLabels:
      governed: "true"
  onRelease: Delete
  serviceSelector:
    matchLabels:
      policy: cluster-native
  topologyKeys:
    - topology.kubernetes.io/zone
    - '*'
  trafficDistribution: PreferClose
status:
  conditions:
    - {lastTransitionTime: "2027-01-01T01:34:34Z", message: The spec is valid., observedGeneration: 1, reason: Accepted, status: "True", type: Accepted}
    - {lastTransitionTime: "2027-01-01T01:34:34Z", message: Everything is written., observedGeneration: 1, reason: Synced, status: "True", type: Ready}
    - {lastTransitionTime: "2027-01-01T01:34:34Z", message: Every node uses exactly the endpoints that the list asks for., observedGeneration: 1, reason: Exact, status: "True", type: Exact}
    - {lastTransitionTime: "2027-01-01T01:34:34Z", message: Every governed Service gets what the policy asks., observedGeneration: 1, reason: Effective, status: "True", type: Effective}
    - {lastTransitionTime: "2027-01-01T01:34:34Z", message: Nothing waits for a person., observedGeneration: 1, reason: Synced, status: "False", type: Stalled}
  exactServices: 1
  governedNamespaces: 1
  governedServices: 1
  observedGeneration: 1
  readyServices: 1
  services:
    - {call: cluster-native, message: 'it keeps traffic on drained nodes, such as a1-9, since in Native mode only Kubernetes'' own hints apply: use mode Mirror', mode: Native, name: cluster-native, namespace: fleet, reason: TrafficKept}
