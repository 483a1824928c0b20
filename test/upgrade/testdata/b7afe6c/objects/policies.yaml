apiVersion: toporoute.io/v1alpha1
kind: TopologyRoutingPolicy
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {.: {}, 'k:{"type":"Accepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Effective"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Exact"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Stalled"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:governedServices': {}, 'f:observedGeneration': {}, 'f:readyServices': {}, 'f:services': {}}}, manager: toporoute, operation: Update, subresource: status, time: "2027-01-01T01:34:34Z"}
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:domainKey': {}, 'f:mode': {}, 'f:onRelease': {}, 'f:serviceNames': {.: {}, 'v:"domains"': {}, 'v:"domains-headless"': {}}, 'f:topologyKeys': {}, 'f:trafficDistribution': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: domains
  namespace: fleet
  uid: 6c90428f-1c9d-47d2-9fb2-0e7848aca1ce
spec:
  domainKey: topology.kubernetes.io/zone
  mode: PerDomain
  onRelease: Delete
  serviceNames:
    - domains
    - domains-headless
  topologyKeys:
    - example.com/rack
    - topology.kubernetes.io/zone
  trafficDistribution: Nearest
status:
  conditions:
    - {lastTransitionTime: "2027-01-01T01:34:34Z", message: The spec is valid., observedGeneration: 1, reason: Accepted, status: "True", type: Accepted}
    - {lastTransitionTime: "2027-01-01T01:34:34Z", message: Everything is written., observedGeneration: 1, reason: Synced, status: "True", type: Ready}
    - {lastTransitionTime: "2027-01-01T01:34:34Z", message: 'Service domains (the first of 2): an endpoint''s hints can name at most 8 nodes and 8 zones (use mode PerDomain with domainKey example.com/rack, add pods, or make example.com/rack the nodes'' zone label): 0 of 18 nodes are narrowed and 2 widened; node a1-3 wants example.com/rack=a1 (1 ready) and is widened (uses 2)', observedGeneration: 1, reason: HintLimit, status: "False", type: Exact}
    - {lastTransitionTime: "2027-01-01T01:34:34Z", message: Every governed Service gets what the policy asks., observedGeneration: 1, reason: Effective, status: "True", type: Effective}
    - {lastTransitionTime: "2027-01-01T01:34:34Z", message: Nothing waits for a person., observedGeneration: 1, reason: Synced, status: "False", type: Stalled}
  exactServices: 0
  governedServices: 2
  observedGeneration: 1
  readyServices: 2
  services:
    - {call: domains-topology-*, domains: 3, message: 'an endpoint''s hints can name at most 8 nodes and 8 zones (use mode PerDomain with domainKey example.com/rack, add pods, or make example.com/rack the nodes'' zone label): 0 of 18 nodes are narrowed and 2 widened; node a1-3 wants example.com/rack=a1 (1 ready) and is widened (uses 2)', mode: PerDomain, name: domains, reason: HintLimit, widenedNodes: 2}
    - {call: domains-headless-topology-*, domains: 3, message: 'DNS ignores hints, so a headless Service gives all of a domain''s nodes the same endpoints: make the first key the domainKey: 0 of 18 nodes are narrowed and 15 widened; node a1-0 wants example.com/rack=a1 (1 ready) and is widened (uses 2)', mode: PerDomain, name: domains-headless, reason: Overridden, widenedNodes: 15}
---
apiVersion: toporoute.io/v1alpha1
kind: TopologyRoutingPolicy
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:onRelease': {}, 'f:serviceNames': {.: {}, 'v:"measured"': {}, 'v:"profiled"': {}}, 'f:spillover': {.: {}, 'f:demand': {.: {}, 'f:by': {}}, 'f:maxOverloadPercent': {}, 'f:minEndpoints': {}}, 'f:topologyKeys': {}, 'f:trafficDistribution': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:34Z"}
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {.: {}, 'k:{"type":"Accepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Effective"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Exact"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Stalled"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:governedServices': {}, 'f:observedGeneration': {}, 'f:readyServices': {}, 'f:services': {}}}, manager: toporoute, operation: Update, subresource: status, time: "2027-01-01T01:34:37Z"}
  name: measured
  namespace: fleet
  uid: 5a69c94d-b2d3-4d0c-a8d4-7c2cb97f20b7
spec:
  mode: Mirror
  onRelease: Delete
  serviceNames:
    - measured
    - profiled
  spillover:
    demand:
      by: Measured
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
    - {lastTransitionTime: "2027-01-01T01:34:34Z", message: 'Service measured (the first of 2): strict locality would put endpoint 10.244.0.19 100% over an even share, and the limit is 20%: 4 of 18 nodes are narrowed and 13 widened; node a1-0 wants topology.kubernetes.io/zone=a (2 ready) and is widened (uses 4)', observedGeneration: 1, reason: Spilled, status: "False", type: Exact}
    - {lastTransitionTime: "2027-01-01T01:34:37Z", message: Every governed Service gets what the policy asks., observedGeneration: 1, reason: Effective, status: "True", type: Effective}
    - {lastTransitionTime: "2027-01-01T01:34:34Z", message: Nothing waits for a person., observedGeneration: 1, reason: Synced, status: "False", type: Stalled}
  exactServices: 0
  governedServices: 2
  observedGeneration: 1
  readyServices: 2
  services:
    - {call: measured-topology, demandBasis: Measured, localityPercent: 67, measuredOverloadPercent: 0, message: 'strict locality would put endpoint 10.244.0.19 100% over an even share, and the limit is 20%: 4 of 18 nodes are narrowed and 13 widened; node a1-0 wants topology.kubernetes.io/zone=a (2 ready) and is widened (uses 4)', mode: Mirror, name: measured, narrowedNodes: 4, reason: Spilled, spilledPercent: 33, widenedNodes: 13, worstCaseOverloadPercent: 500, worstOverloadPercent: 0}
    - {call: profiled-topology, demandBasis: Measured, localityPercent: 77, message: 'strict locality would put endpoint 10.244.0.13 40% over an even share, and the limit is 20%: 3 of 18 nodes are narrowed and 13 widened; node a1-0 wants topology.kubernetes.io/zone=a (2 ready) and is widened (uses 3)', mode: Mirror, name: profiled, narrowedNodes: 3, reason: Spilled, spilledPercent: 23, widenedNodes: 13, worstCaseOverloadPercent: 300, worstOverloadPercent: 20}
---
apiVersion: toporoute.io/v1alpha1
kind: TopologyRoutingPolicy
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {.: {}, 'k:{"type":"Accepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Effective"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Exact"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Stalled"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:exactServices': {}, 'f:governedServices': {}, 'f:observedGeneration': {}, 'f:readyServices': {}, 'f:services': {}}}, manager: toporoute, operation: Update, subresource: status, time: "2027-01-01T01:34:34Z"}
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:onRelease': {}, 'f:serviceNames': {.: {}, 'v:"pod-clients"': {}}, 'f:spillover': {.: {}, 'f:demand': {.: {}, 'f:by': {}, 'f:clients': {}}, 'f:maxOverloadPercent': {}, 'f:minEndpoints': {}}, 'f:topologyKeys': {}, 'f:trafficDistribution': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: pod-clients
  namespace: fleet
  uid: 22790783-b83f-4b02-93d2-100c3689cfd3
spec:
  mode: Mirror
  onRelease: Delete
  serviceNames:
    - pod-clients
  spillover:
    demand:
      by: Clients
      clients:
        - {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: shop}}, podSelector: {matchLabels: {app: callers}}, weight: 3}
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
    - {lastTransitionTime: "2027-01-01T01:34:34Z", message: 'Service pod-clients: strict locality would put endpoint 10.244.0.13 33% over an even share, and the limit is 20%: 0 of 18 nodes are narrowed and 14 widened; node a1-0 wants topology.kubernetes.io/zone=a (2 ready) and is widened (uses 4)', observedGeneration: 1, reason: Spilled, status: "False", type: Exact}
    - {lastTransitionTime: "2027-01-01T01:34:34Z", message: Every governed Service gets what the policy asks., observedGeneration: 1, reason: Effective, status: "True", type: Effective}
    - {lastTransitionTime: "2027-01-01T01:34:34Z", message: Nothing waits for a person., observedGeneration: 1, reason: Synced, status: "False", type: Stalled}
  exactServices: 0
  governedServices: 1
  observedGeneration: 1
  readyServices: 1
  services:
    - {call: pod-clients-topology, clientPods: 3, demandBasis: Clients, localityPercent: 89, message: 'strict locality would put endpoint 10.244.0.13 33% over an even share, and the limit is 20%: 0 of 18 nodes are narrowed and 14 widened; node a1-0 wants topology.kubernetes.io/zone=a (2 ready) and is widened (uses 4)', mode: Mirror, name: pod-clients, reason: Spilled, spilledPercent: 11, widenedNodes: 14, worstCaseOverloadPercent: 100, worstOverloadPercent: 11}
---
apiVersion: toporoute.io/v1alpha1
kind: TopologyRoutingPolicy
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {.: {}, 'k:{"type":"Accepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Effective"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Exact"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Stalled"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:exactServices': {}, 'f:governedServices': {}, 'f:observedGeneration': {}, 'f:readyServices': {}, 'f:services': {}}}, manager: toporoute, operation: Update, subresource: status, time: "2027-01-01T01:34:34Z"}
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:onRelease': {}, 'f:priority': {}, 'f:serviceNames': {.: {}, 'v:"standby"': {}}, 'f:topologyKeys': {}, 'f:trafficDistribution': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: standby
  namespace: fleet
  uid: 2055a056-4b84-4c4a-beb7-32b9909dbeb4
spec:
  mode: Mirror
  onRelease: Delete
  priority: -5
  serviceNames:
    - standby
  topologyKeys:
    - topology.kubernetes.io/zone=b
    - topology.kubernetes.io/zone=a
    - '*'
  trafficDistribution: Nearest
status:
  conditions:
    - {lastTransitionTime: "2027-01-01T01:34:34Z", message: The spec is valid., observedGeneration: 1, reason: Accepted, status: "True", type: Accepted}
    - {lastTransitionTime: "2027-01-01T01:34:34Z", message: Everything is written., observedGeneration: 1, reason: Synced, status: "True", type: Ready}
    - {lastTransitionTime: "2027-01-01T01:34:34Z", message: Every node uses exactly the endpoints that the list asks for., observedGeneration: 1, reason: Exact, status: "True", type: Exact}
    - {lastTransitionTime: "2027-01-01T01:34:34Z", message: Every governed Service gets what the policy asks., observedGeneration: 1, reason: Effective, status: "True", type: Effective}
    - {lastTransitionTime: "2027-01-01T01:34:34Z", message: Nothing waits for a person., observedGeneration: 1, reason: Synced, status: "False", type: Stalled}
  exactServices: 1
  governedServices: 1
  observedGeneration: 1
  readyServices: 1
  services:
    - {call: standby-topology, mode: Mirror, name: standby}
---
apiVersion: toporoute.io/v1alpha1
kind: TopologyRoutingPolicy
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {.: {}, 'k:{"type":"Accepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Effective"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Exact"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Stalled"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:exactServices': {}, 'f:governedServices': {}, 'f:ineffectiveServices': {}, 'f:observedGeneration': {}, 'f:readyServices': {}, 'f:services': {}}}, manager: toporoute, operation: Update, subresource: status, time: "2027-01-01T01:34:32Z"}
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:onRelease': {}, 'f:serviceNames': {.: {}, 'v:"in-place"': {}, 'v:"treated-as-native"': {}}, 'f:topologyKeys': {}, 'f:trafficDistribution': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: in-place
  namespace: shop
  uid: 1595c71c-dedc-4471-a788-63732585f044
spec:
  mode: InPlace
  onRelease: Delete
  serviceNames:
    - in-place
    - treated-as-native
  topologyKeys:
    - example.com/rack
    - topology.kubernetes.io/zone
    - '*'
  trafficDistribution: Nearest
status:
  conditions:
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: The spec is valid., observedGeneration: 1, reason: Accepted, status: "True", type: Accepted}
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: Everything is written., observedGeneration: 1, reason: Synced, status: "True", type: Ready}
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: 'Service in-place: an endpoint''s hints can name at most 8 nodes and 8 zones (use mode PerDomain with domainKey example.com/rack, add pods, or make example.com/rack the nodes'' zone label): 6 of 18 nodes are narrowed and 0 widened; node a1-0 wants example.com/rack=a1 (2 ready) and is narrowed (uses 1)', observedGeneration: 1, reason: HintLimit, status: "False", type: Exact}
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: 'Service treated-as-native: InPlace is treated as Native: the Service has no selector, so the built-in controller writes none of its slices; use Mirror', observedGeneration: 1, reason: TreatedAsNative, status: "False", type: Effective}
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: Nothing waits for a person., observedGeneration: 1, reason: Synced, status: "False", type: Stalled}
  exactServices: 1
  governedServices: 2
  ineffectiveServices: 1
  observedGeneration: 1
  readyServices: 2
  services:
    - {call: treated-as-native, message: 'InPlace is treated as Native: the Service has no selector, so the built-in controller writes none of its slices; use Mirror. Kubernetes gives no hints to a Service with no selector: use mode Mirror, or exempt it with toporoute.io/mode: None', mode: Native, name: treated-as-native, reason: TreatedAsNative}
    - {call: in-place, message: 'an endpoint''s hints can name at most 8 nodes and 8 zones (use mode PerDomain with domainKey example.com/rack, add pods, or make example.com/rack the nodes'' zone label): 6 of 18 nodes are narrowed and 0 widened; node a1-0 wants example.com/rack=a1 (2 ready) and is narrowed (uses 1)', mode: InPlace, name: in-place, narrowedNodes: 6, reason: HintLimit}
---
apiVersion: toporoute.io/v1alpha1
kind: TopologyRoutingPolicy
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {.: {}, 'k:{"type":"Accepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Effective"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Exact"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Stalled"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:governedServices': {}, 'f:observedGeneration': {}, 'f:readyServices': {}, 'f:services': {}}}, manager: toporoute, operation: Update, subresource: status, time: "2027-01-01T01:34:32Z"}
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:onRelease': {}, 'f:serviceNames': {.: {}, 'v:"in-place-spillover"': {}}, 'f:spillover': {.: {}, 'f:demand': {.: {}, 'f:by': {}, 'f:nodeSelector': {}}, 'f:maxOverloadPercent': {}, 'f:minEndpoints': {}}, 'f:topologyKeys': {}, 'f:trafficDistribution': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: in-place-spillover
  namespace: shop
  uid: 1de4c982-fecb-4a52-871c-dbdfcdf88c20
spec:
  mode: InPlace
  onRelease: Delete
  serviceNames:
    - in-place-spillover
  spillover:
    demand:
      by: CPU
      nodeSelector:
        matchExpressions:
          - {key: topology.kubernetes.io/zone, operator: In, values: [a, b]}
    maxOverloadPercent: 50
    minEndpoints: 1
  topologyKeys:
    - example.com/rack
    - topology.kubernetes.io/zone
    - '*'
  trafficDistribution: Nearest
status:
  conditions:
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: The spec is valid., observedGeneration: 1, reason: Accepted, status: "True", type: Accepted}
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: Everything is written., observedGeneration: 1, reason: Synced, status: "True", type: Ready}
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: 'Service in-place-spillover: strict locality would put endpoint 10.244.0.4 214% over an even share, and the limit is 50%: 0 of 18 nodes are narrowed and 11 widened; node a1-0 wants example.com/rack=a1 (2 ready) and is widened (uses 4)', observedGeneration: 1, reason: Spilled, status: "False", type: Exact}
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: Every governed Service gets what the policy asks., observedGeneration: 1, reason: Effective, status: "True", type: Effective}
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: Nothing waits for a person., observedGeneration: 1, reason: Synced, status: "False", type: Stalled}
  exactServices: 0
  governedServices: 1
  observedGeneration: 1
  readyServices: 1
  services:
    - {call: in-place-spillover, demandBasis: Guessed, localityPercent: 54, message: 'strict locality would put endpoint 10.244.0.4 214% over an even share, and the limit is 50%: 0 of 18 nodes are narrowed and 11 widened; node a1-0 wants example.com/rack=a1 (2 ready) and is widened (uses 4)', mode: InPlace, name: in-place-spillover, reason: Spilled, spilledPercent: 42, widenedNodes: 11, worstCaseOverloadPercent: 500, worstOverloadPercent: 46}
---
apiVersion: toporoute.io/v1alpha1
kind: TopologyRoutingPolicy
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:onRelease': {}, 'f:serviceNames': {.: {}, 'v:"mirror"': {}, 'v:"missing"': {}, 'v:"partial-port"': {}}, 'f:topologyKeys': {}, 'f:trafficDistribution': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:32Z"}
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {.: {}, 'k:{"type":"Accepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Effective"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Exact"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Stalled"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:exactServices': {}, 'f:governedServices': {}, 'f:observedGeneration': {}, 'f:readyServices': {}, 'f:services': {}}}, manager: toporoute, operation: Update, subresource: status, time: "2027-01-01T01:34:33Z"}
  name: mirror
  namespace: shop
  uid: 6bc61cbf-e582-4f80-aa9a-d6599edafa51
spec:
  mode: Mirror
  onRelease: Delete
  serviceNames:
    - mirror
    - partial-port
    - missing
  topologyKeys:
    - example.com/rack
    - topology.kubernetes.io/zone
    - '*'
  trafficDistribution: Nearest
status:
  conditions:
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: The spec is valid., observedGeneration: 1, reason: Accepted, status: "True", type: Accepted}
    - {lastTransitionTime: "2027-01-01T01:34:33Z", message: Everything is written., observedGeneration: 1, reason: Synced, status: "True", type: Ready}
    - {lastTransitionTime: "2027-01-01T01:34:33Z", message: 'Service mirror: an endpoint''s hints can name at most 8 nodes and 8 zones (use mode PerDomain with domainKey example.com/rack, add pods, or make example.com/rack the nodes'' zone label): 6 of 18 nodes are narrowed and 0 widened; node a1-0 wants example.com/rack=a1 (2 ready) and is narrowed (uses 1)', observedGeneration: 1, reason: HintLimit, status: "False", type: Exact}
    - {lastTransitionTime: "2027-01-01T01:34:33Z", message: Every governed Service gets what the policy asks., observedGeneration: 1, reason: Effective, status: "True", type: Effective}
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: Nothing waits for a person., observedGeneration: 1, reason: Synced, status: "False", type: Stalled}
  exactServices: 1
  governedServices: 2
  observedGeneration: 1
  readyServices: 2
  services:
    - {message: there is no such Service in this namespace, name: missing, reason: ServiceNotFound}
    - {call: mirror-topology, message: 'an endpoint''s hints can name at most 8 nodes and 8 zones (use mode PerDomain with domainKey example.com/rack, add pods, or make example.com/rack the nodes'' zone label): 6 of 18 nodes are narrowed and 0 widened; node a1-0 wants example.com/rack=a1 (2 ready) and is narrowed (uses 1)', mode: Mirror, name: mirror, narrowedNodes: 6, reason: HintLimit}
    - {call: partial-port-topology, mode: Mirror, name: partial-port}
---
apiVersion: toporoute.io/v1alpha1
kind: TopologyRoutingPolicy
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:onRelease': {}, 'f:serviceNames': {.: {}, 'v:"mirror-host-only"': {}}, 'f:topologyKeys': {}, 'f:trafficDistribution': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:32Z"}
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {.: {}, 'k:{"type":"Accepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Effective"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Exact"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Stalled"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:exactServices': {}, 'f:governedServices': {}, 'f:observedGeneration': {}, 'f:readyServices': {}, 'f:services': {}}}, manager: toporoute, operation: Update, subresource: status, time: "2027-01-01T01:34:33Z"}
  name: mirror-host-only
  namespace: shop
  uid: 8cd9c905-086a-4b55-ae6c-fc8b3cc65414
spec:
  mode: Mirror
  onRelease: Delete
  serviceNames:
    - mirror-host-only
  topologyKeys:
    - kubernetes.io/hostname
  trafficDistribution: Nearest
status:
  conditions:
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: The spec is valid., observedGeneration: 1, reason: Accepted, status: "True", type: Accepted}
    - {lastTransitionTime: "2027-01-01T01:34:33Z", message: Everything is written., observedGeneration: 1, reason: Synced, status: "True", type: Ready}
    - {lastTransitionTime: "2027-01-01T01:34:33Z", message: Every node uses exactly the endpoints that the list asks for., observedGeneration: 1, reason: Exact, status: "True", type: Exact}
    - {lastTransitionTime: "2027-01-01T01:34:33Z", message: Every governed Service gets what the policy asks., observedGeneration: 1, reason: Effective, status: "True", type: Effective}
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: Nothing waits for a person., observedGeneration: 1, reason: Synced, status: "False", type: Stalled}
  exactServices: 1
  governedServices: 1
  observedGeneration: 1
  readyServices: 1
  services:
    - {call: mirror-host-only-topology, mode: Mirror, name: mirror-host-only}
---
apiVersion: toporoute.io/v1alpha1
kind: TopologyRoutingPolicy
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {.: {}, 'k:{"type":"Accepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Effective"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Exact"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Stalled"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:governedServices': {}, 'f:observedGeneration': {}, 'f:readyServices': {}, 'f:services': {}}}, manager: toporoute, operation: Update, subresource: status, time: "2027-01-01T01:34:32Z"}
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:onRelease': {}, 'f:serviceNames': {.: {}, 'v:"mirror-spillover"': {}}, 'f:spillover': {.: {}, 'f:maxOverloadPercent': {}, 'f:minEndpoints': {}}, 'f:topologyKeys': {}, 'f:trafficDistribution': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: mirror-spillover
  namespace: shop
  uid: 9a0a5267-927b-4899-9079-fd43c796600a
spec:
  mode: Mirror
  onRelease: Delete
  serviceNames:
    - mirror-spillover
  spillover:
    maxOverloadPercent: 20
    minEndpoints: 1
  topologyKeys:
    - example.com/rack
    - topology.kubernetes.io/zone
    - '*'
  trafficDistribution: Nearest
status:
  conditions:
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: The spec is valid., observedGeneration: 1, reason: Accepted, status: "True", type: Accepted}
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: Everything is written., observedGeneration: 1, reason: Synced, status: "True", type: Ready}
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: 'Service mirror-spillover: strict locality would put endpoint 10.244.0.3 106% over an even share, and the limit is 20%: 7 of 18 nodes are narrowed and 6 widened; node a1-6 wants example.com/rack=a1 (2 ready) and is widened (uses 3)', observedGeneration: 1, reason: Spilled, status: "False", type: Exact}
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: Every governed Service gets what the policy asks., observedGeneration: 1, reason: Effective, status: "True", type: Effective}
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: Nothing waits for a person., observedGeneration: 1, reason: Synced, status: "False", type: Stalled}
  exactServices: 0
  governedServices: 1
  observedGeneration: 1
  readyServices: 1
  services:
    - {call: mirror-spillover-topology, demandBasis: Guessed, localityPercent: 63, message: 'strict locality would put endpoint 10.244.0.3 106% over an even share, and the limit is 20%: 7 of 18 nodes are narrowed and 6 widened; node a1-6 wants example.com/rack=a1 (2 ready) and is widened (uses 3)', mode: Mirror, name: mirror-spillover, narrowedNodes: 7, reason: Spilled, spilledPercent: 31, widenedNodes: 6, worstCaseOverloadPercent: 500, worstOverloadPercent: 18}
---
apiVersion: toporoute.io/v1alpha1
kind: TopologyRoutingPolicy
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:onRelease': {}, 'f:serviceNames': {.: {}, 'v:"mirror-spillover-clients"': {}}, 'f:spillover': {.: {}, 'f:demand': {.: {}, 'f:by': {}, 'f:clientServices': {.: {}, 'v:"callers"': {}}}, 'f:maxOverloadPercent': {}, 'f:minEndpoints': {}, 'f:upTo': {}}, 'f:topologyKeys': {}, 'f:trafficDistribution': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:32Z"}
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {.: {}, 'k:{"type":"Accepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Effective"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Exact"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Stalled"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:governedServices': {}, 'f:observedGeneration': {}, 'f:readyServices': {}, 'f:services': {}}}, manager: toporoute, operation: Update, subresource: status, time: "2027-01-01T01:34:33Z"}
  name: mirror-spillover-clients
  namespace: shop
  uid: ebfa0756-372f-4bb6-860d-fbd4629a9bef
spec:
  mode: Mirror
  onRelease: Delete
  serviceNames:
    - mirror-spillover-clients
  spillover:
    demand:
      by: Clients
      clientServices:
        - callers
    maxOverloadPercent: 50
    minEndpoints: 2
    upTo: topology.kubernetes.io/zone
  topologyKeys:
    - example.com/rack
    - topology.kubernetes.io/zone
    - '*'
  trafficDistribution: Nearest
status:
  conditions:
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: The spec is valid., observedGeneration: 1, reason: Accepted, status: "True", type: Accepted}
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: Everything is written., observedGeneration: 1, reason: Synced, status: "True", type: Ready}
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: 'Service mirror-spillover-clients: strict locality would put endpoint 10.244.0.3 67% over an even share, and the limit is 50%: 0 of 18 nodes are narrowed and 5 widened; node a1-2 wants example.com/rack=a1 (2 ready) and is widened (uses 3)', observedGeneration: 1, reason: Spilled, status: "False", type: Exact}
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: Every governed Service gets what the policy asks., observedGeneration: 1, reason: Effective, status: "True", type: Effective}
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: Nothing waits for a person., observedGeneration: 1, reason: Synced, status: "False", type: Stalled}
  exactServices: 0
  governedServices: 1
  observedGeneration: 1
  readyServices: 1
  services:
    - {call: mirror-spillover-clients-topology, clientPods: 3, demandBasis: Clients, localityPercent: 33, message: 'strict locality would put endpoint 10.244.0.3 67% over an even share, and the limit is 50%: 0 of 18 nodes are narrowed and 5 widened; node a1-2 wants example.com/rack=a1 (2 ready) and is widened (uses 3)', mode: Mirror, name: mirror-spillover-clients, reason: Spilled, spilledPercent: 33, widenedNodes: 5, worstCaseOverloadPercent: 200, worstOverloadPercent: 33}
---
apiVersion: toporoute.io/v1alpha1
kind: TopologyRoutingPolicy
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {.: {}, 'k:{"type":"Accepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Effective"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Exact"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Stalled"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:governedServices': {}, 'f:observedGeneration': {}, 'f:services': {}}}, manager: toporoute, operation: Update, subresource: status, time: "2027-01-01T01:34:32Z"}
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:onRelease': {}, 'f:serviceNames': {.: {}, 'v:"name-taken"': {}}, 'f:topologyKeys': {}, 'f:trafficDistribution': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: name-taken
  namespace: shop
  uid: 79888aa3-62e3-44ef-b443-f81367a128a3
spec:
  mode: Mirror
  onRelease: Delete
  serviceNames:
    - name-taken
  topologyKeys:
    - example.com/rack
    - topology.kubernetes.io/zone
    - '*'
  trafficDistribution: Unchanged
status:
  conditions:
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: The spec is valid., observedGeneration: 1, reason: Accepted, status: "True", type: Accepted}
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: 'Service name-taken: a Service named name-taken-topology exists and is not ours: rename or delete it, or use mode InPlace', observedGeneration: 1, reason: NameTaken, status: "False", type: Ready}
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: 'Service name-taken: a Service named name-taken-topology exists and is not ours: rename or delete it, or use mode InPlace', observedGeneration: 1, reason: NameTaken, status: Unknown, type: Exact}
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: 'Service name-taken: a Service named name-taken-topology exists and is not ours: rename or delete it, or use mode InPlace', observedGeneration: 1, reason: NameTaken, status: Unknown, type: Effective}
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: 'Service name-taken: a Service named name-taken-topology exists and is not ours: rename or delete it, or use mode InPlace', observedGeneration: 1, reason: NameTaken, status: "True", type: Stalled}
  exactServices: 0
  governedServices: 1
  observedGeneration: 1
  readyServices: 0
  services:
    - {call: name-taken, message: 'a Service named name-taken-topology exists and is not ours: rename or delete it, or use mode InPlace', mode: Mirror, name: name-taken, reason: NameTaken}
---
apiVersion: toporoute.io/v1alpha1
kind: TopologyRoutingPolicy
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:onRelease': {}, 'f:serviceNames': {.: {}, 'v:"native"': {}, 'v:"native-own-value"': {}}, 'f:topologyKeys': {}, 'f:trafficDistribution': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:32Z"}
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {.: {}, 'k:{"type":"Accepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Effective"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Exact"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Stalled"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:exactServices': {}, 'f:governedServices': {}, 'f:observedGeneration': {}, 'f:readyServices': {}, 'f:services': {}}}, manager: toporoute, operation: Update, subresource: status, time: "2027-01-01T01:34:33Z"}
  name: native
  namespace: shop
  uid: 6293a6bb-d3d8-404c-aabd-5c9b79ff2e0c
spec:
  mode: Native
  onRelease: Delete
  serviceNames:
    - native
    - native-own-value
  topologyKeys:
    - topology.kubernetes.io/zone
    - '*'
  trafficDistribution: Nearest
status:
  conditions:
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: The spec is valid., observedGeneration: 1, reason: Accepted, status: "True", type: Accepted}
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: Everything is written., observedGeneration: 1, reason: Synced, status: "True", type: Ready}
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: 'Service native-own-value: only Kubernetes'' own hints apply, and they cannot express the list: 6 of 18 nodes are narrowed and 0 widened; node a1-0 wants topology.kubernetes.io/zone=a (3 ready) and is narrowed (uses 1)', observedGeneration: 1, reason: NativeOnly, status: "False", type: Exact}
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: Every governed Service gets what the policy asks., observedGeneration: 1, reason: Effective, status: "True", type: Effective}
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: Nothing waits for a person., observedGeneration: 1, reason: Synced, status: "False", type: Stalled}
  exactServices: 1
  governedServices: 2
  observedGeneration: 1
  readyServices: 2
  services:
    - {call: native-own-value, message: 'trafficDistribution: PreferSameNode is at odds with the list topology.kubernetes.io/zone,*, and applies. only Kubernetes'' own hints apply, and they cannot express the list: 6 of 18 nodes are narrowed and 0 widened; node a1-0 wants topology.kubernetes.io/zone=a (3 ready) and is narrowed (uses 1)', mode: Native, name: native-own-value, narrowedNodes: 6, reason: Overridden}
    - {call: native, mode: Native, name: native}
---
apiVersion: toporoute.io/v1alpha1
kind: TopologyRoutingPolicy
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:onRelease': {}, 'f:serviceSelector': {}, 'f:topologyKeys': {}, 'f:trafficDistribution': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:32Z"}
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {.: {}, 'k:{"type":"Accepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Effective"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Exact"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Stalled"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:exactServices': {}, 'f:governedServices': {}, 'f:ineffectiveServices': {}, 'f:observedGeneration': {}, 'f:readyServices': {}, 'f:services': {}}}, manager: toporoute, operation: Update, subresource: status, time: "2027-01-01T01:34:33Z"}
  name: selector
  namespace: shop
  uid: ac50fa79-e0a8-4b4f-904e-36d90e4471e0
spec:
  mode: Mirror
  onRelease: Delete
  serviceSelector:
    matchLabels:
      tier: web
  topologyKeys:
    - example.com/rack
    - topology.kubernetes.io/zone
    - '*'
  trafficDistribution: Nearest
status:
  conditions:
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: The spec is valid., observedGeneration: 1, reason: Accepted, status: "True", type: Accepted}
    - {lastTransitionTime: "2027-01-01T01:34:33Z", message: Everything is written., observedGeneration: 1, reason: Synced, status: "True", type: Ready}
    - {lastTransitionTime: "2027-01-01T01:34:33Z", message: 'Service invalid-annotation (the first of 4): an endpoint''s hints can name at most 8 nodes and 8 zones (use mode PerDomain with domainKey example.com/rack, add pods, or make example.com/rack the nodes'' zone label): 4 of 18 nodes are narrowed and 0 widened; node a1-1 wants example.com/rack=a1 (2 ready) and is narrowed (uses 1)', observedGeneration: 1, reason: HintLimit, status: "False", type: Exact}
    - {lastTransitionTime: "2027-01-01T01:34:33Z", message: 'Service local: internalTrafficPolicy: Local steers in place of the list: use mode Mirror, or exempt it with toporoute.io/mode: None', observedGeneration: 1, reason: NotSteered, status: "False", type: Effective}
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: Nothing waits for a person., observedGeneration: 1, reason: Synced, status: "False", type: Stalled}
  exactServices: 1
  governedServices: 5
  ineffectiveServices: 1
  observedGeneration: 1
  readyServices: 5
  services:
    - {call: invalid-annotation-topology, message: 'toporoute.io/mode: "Sideways": write Mirror, InPlace, Native, PerDomain or None; example.com/rack,topology.kubernetes.io/zone,* stays in force, in Mirror mode. an endpoint''s hints can name at most 8 nodes and 8 zones (use mode PerDomain with domainKey example.com/rack, add pods, or make example.com/rack the nodes'' zone label): 4 of 18 nodes are narrowed and 0 widened; node a1-1 wants example.com/rack=a1 (2 ready) and is narrowed (uses 1). policy selector beats policy selector-outranked only because it is as old, and comes first by name, which a restore can change: give one of them a higher priority', mode: Mirror, name: invalid-annotation, narrowedNodes: 4, reason: InvalidAnnotation}
    - {call: local, message: 'internalTrafficPolicy: Local steers in place of the list: use mode Mirror, or exempt it with toporoute.io/mode: None. internalTrafficPolicy: Local overrides all hints. internalTrafficPolicy: Local is in force: 15 of 18 nodes are narrowed and 1 widened; node a2-1 wants topology.kubernetes.io/zone=a (3 ready) and is widened (uses 1). policy selector beats policy selector-outranked only because it is as old, and comes first by name, which a restore can change: give one of them a higher priority', mode: Native, name: local, narrowedNodes: 15, reason: NotSteered, widenedNodes: 1}
    - {call: override-mode, message: 'an endpoint''s hints can name at most 8 nodes and 8 zones (use mode PerDomain with domainKey example.com/rack, add pods, or make example.com/rack the nodes'' zone label): 4 of 18 nodes are narrowed and 0 widened; node a1-1 wants example.com/rack=a1 (2 ready) and is narrowed (uses 1). policy selector beats policy selector-outranked only because it is as old, and comes first by name, which a restore can change: give one of them a higher priority', mode: InPlace, name: override-mode, narrowedNodes: 4, reason: HintLimit}
    - {call: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology, message: 'an endpoint''s hints can name at most 8 nodes and 8 zones (use mode PerDomain with domainKey example.com/rack, add pods, or make example.com/rack the nodes'' zone label): 4 of 18 nodes are narrowed and 0 widened; node a1-1 wants example.com/rack=a1 (2 ready) and is narrowed (uses 1). policy selector beats policy selector-outranked only because it is as old, and comes first by name, which a restore can change: give one of them a higher priority', mode: Mirror, name: selected-with-a-name-so-long-that-its-mirror-needs-a-hash, narrowedNodes: 4, reason: HintLimit}
    - {call: override-keys-topology, message: 'policy selector beats policy selector-outranked only because it is as old, and comes first by name, which a restore can change: give one of them a higher priority', mode: Mirror, name: override-keys, reason: Tie}
    - {message: 'not governed: it is exempt, by toporoute.io/mode: None', name: exempt, reason: Skipped}
    - {message: 'not governed: clients of a headless Service choose a pod from DNS, which ignores hints; only PerDomain mode can steer them', name: headless, reason: Skipped}
---
apiVersion: toporoute.io/v1alpha1
kind: TopologyRoutingPolicy
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:onRelease': {}, 'f:serviceSelector': {}, 'f:topologyKeys': {}, 'f:trafficDistribution': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:32Z"}
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {.: {}, 'k:{"type":"Accepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Effective"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Exact"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Stalled"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:observedGeneration': {}, 'f:overriddenServices': {}, 'f:services': {}}}, manager: toporoute, operation: Update, subresource: status, time: "2027-01-01T01:34:33Z"}
  name: selector-outranked
  namespace: shop
  uid: 696740cf-8aeb-4ffa-a1e3-8a2a49c0d502
spec:
  mode: Mirror
  onRelease: Delete
  serviceSelector:
    matchLabels:
      tier: web
  topologyKeys:
    - topology.kubernetes.io/zone
    - '*'
  trafficDistribution: Nearest
status:
  conditions:
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: The spec is valid., observedGeneration: 1, reason: Accepted, status: "True", type: Accepted}
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: 'No Service is governed. Service exempt (the first of 7): policy selector has precedence: it is as old, and comes first by name', observedGeneration: 1, reason: NoServices, status: "True", type: Ready}
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: 'No Service is governed. Service exempt (the first of 7): policy selector has precedence: it is as old, and comes first by name', observedGeneration: 1, reason: NoServices, status: "True", type: Exact}
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: 'No Service is governed. Service exempt (the first of 7): policy selector has precedence: it is as old, and comes first by name; give policy selector-outranked a priority above 0', observedGeneration: 1, reason: Conflict, status: "False", type: Effective}
    - {lastTransitionTime: "2027-01-01T01:34:32Z", message: Nothing waits for a person., observedGeneration: 1, reason: NoServices, status: "False", type: Stalled}
  exactServices: 0
  governedServices: 0
  observedGeneration: 1
  overriddenServices: 7
  readyServices: 0
  services:
    - {message: 'policy selector has precedence: it is as old, and comes first by name', name: exempt, reason: Conflict}
    - {message: 'policy selector has precedence: it is as old, and comes first by name', name: headless, reason: Conflict}
    - {message: 'policy selector has precedence: it is as old, and comes first by name', name: invalid-annotation, reason: Conflict}
    - {message: 'policy selector has precedence: it is as old, and comes first by name', name: local, reason: Conflict}
    - {message: 'policy selector has precedence: it is as old, and comes first by name', name: override-keys, reason: Conflict}
    - {message: 'policy selector has precedence: it is as old, and comes first by name', name: override-mode, reason: Conflict}
    - {message: 'policy selector has precedence: it is as old, and comes first by name', name: selected-with-a-name-so-long-that-its-mirror-needs-a-hash, reason: Conflict}
