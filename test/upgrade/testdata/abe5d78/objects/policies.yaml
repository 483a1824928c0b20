apiVersion: toporoute.io/v1alpha1
kind: TopologyRoutingPolicy
metadata:
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {.: {}, 'f:conditions': {.: {}, 'k:{"type":"Accepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Exact"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:exactServices': {}, 'f:governedServices': {}, 'f:observedGeneration': {}, 'f:readyServices': {}, 'f:services': {}}}, manager: toporoute, operation: Update, subresource: status, time: "2026-12-26T08:43:34Z"}
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:onRelease': {}, 'f:serviceNames': {.: {}, 'v:"in-place"': {}, 'v:"treated-as-native"': {}}, 'f:topologyKeys': {}, 'f:trafficDistribution': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: in-place
  namespace: shop
  uid: 2e8b0bf7-acf3-4044-89a4-885a38fdd457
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
    - {lastTransitionTime: "2026-12-26T08:43:34Z", message: The spec is valid., observedGeneration: 1, reason: Accepted, status: "True", type: Accepted}
    - {lastTransitionTime: "2026-12-26T08:43:34Z", message: Everything is written., observedGeneration: 1, reason: Synced, status: "True", type: Ready}
    - {lastTransitionTime: "2026-12-26T08:43:34Z", message: 'Service in-place: an endpoint''s hints can name at most 8 nodes and 8 zones: 6 of 18 nodes are narrowed and 0 widened; node a1-0 wants example.com/rack=a1 (2 ready) and is narrowed (uses 1)', observedGeneration: 1, reason: HintLimit, status: "False", type: Exact}
  exactServices: 1
  governedServices: 2
  observedGeneration: 1
  readyServices: 2
  services:
    - {call: treated-as-native, message: 'InPlace is treated as Native: the Service has no selector, so the built-in controller writes none of its slices; use Mirror', mode: Native, name: treated-as-native, reason: TreatedAsNative}
    - {call: in-place, message: 'an endpoint''s hints can name at most 8 nodes and 8 zones: 6 of 18 nodes are narrowed and 0 widened; node a1-0 wants example.com/rack=a1 (2 ready) and is narrowed (uses 1)', mode: InPlace, name: in-place, narrowedNodes: 6, reason: HintLimit}
---
apiVersion: toporoute.io/v1alpha1
kind: TopologyRoutingPolicy
metadata:
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {.: {}, 'f:conditions': {.: {}, 'k:{"type":"Accepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Exact"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:exactServices': {}, 'f:governedServices': {}, 'f:observedGeneration': {}, 'f:readyServices': {}, 'f:services': {}}}, manager: toporoute, operation: Update, subresource: status, time: "2026-12-26T08:43:34Z"}
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:onRelease': {}, 'f:serviceNames': {.: {}, 'v:"in-place-spillover"': {}}, 'f:spillover': {.: {}, 'f:demand': {.: {}, 'f:by': {}, 'f:nodeSelector': {}}, 'f:maxOverloadPercent': {}, 'f:minEndpoints': {}}, 'f:topologyKeys': {}, 'f:trafficDistribution': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: in-place-spillover
  namespace: shop
  uid: 58f17ef2-268b-487d-94a6-45fb56569ce9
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
    - {lastTransitionTime: "2026-12-26T08:43:34Z", message: The spec is valid., observedGeneration: 1, reason: Accepted, status: "True", type: Accepted}
    - {lastTransitionTime: "2026-12-26T08:43:34Z", message: Everything is written., observedGeneration: 1, reason: Synced, status: "True", type: Ready}
    - {lastTransitionTime: "2026-12-26T08:43:34Z", message: 'Service in-place-spillover: strict locality would put endpoint 10.244.0.7 214% over an even share, and the limit is 50%: 0 of 18 nodes are narrowed and 11 widened; node a1-0 wants example.com/rack=a1 (2 ready) and is widened (uses 4)', observedGeneration: 1, reason: Spilled, status: "False", type: Exact}
  exactServices: 0
  governedServices: 1
  observedGeneration: 1
  readyServices: 1
  services:
    - {call: in-place-spillover, localityPercent: 54, message: 'strict locality would put endpoint 10.244.0.7 214% over an even share, and the limit is 50%: 0 of 18 nodes are narrowed and 11 widened; node a1-0 wants example.com/rack=a1 (2 ready) and is widened (uses 4)', mode: InPlace, name: in-place-spillover, reason: Spilled, spilledPercent: 42, widenedNodes: 11, worstOverloadPercent: 46}
---
apiVersion: toporoute.io/v1alpha1
kind: TopologyRoutingPolicy
metadata:
  creationTimestamp: "2026-12-26T08:43:33Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:onRelease': {}, 'f:serviceNames': {.: {}, 'v:"mirror"': {}, 'v:"missing"': {}, 'v:"partial-port"': {}}, 'f:topologyKeys': {}, 'f:trafficDistribution': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:33Z"}
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {.: {}, 'f:conditions': {.: {}, 'k:{"type":"Accepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Exact"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:exactServices': {}, 'f:governedServices': {}, 'f:observedGeneration': {}, 'f:readyServices': {}, 'f:services': {}}}, manager: toporoute, operation: Update, subresource: status, time: "2026-12-26T08:43:35Z"}
  name: mirror
  namespace: shop
  uid: 3fa8027b-0bb0-46f8-8b28-7e53b60038af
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
    - {lastTransitionTime: "2026-12-26T08:43:34Z", message: The spec is valid., observedGeneration: 1, reason: Accepted, status: "True", type: Accepted}
    - {lastTransitionTime: "2026-12-26T08:43:34Z", message: Everything is written., observedGeneration: 1, reason: Synced, status: "True", type: Ready}
    - {lastTransitionTime: "2026-12-26T08:43:34Z", message: 'Service mirror: an endpoint''s hints can name at most 8 nodes and 8 zones: 6 of 18 nodes are narrowed and 0 widened; node a1-0 wants example.com/rack=a1 (2 ready) and is narrowed (uses 1)', observedGeneration: 1, reason: HintLimit, status: "False", type: Exact}
  exactServices: 1
  governedServices: 2
  observedGeneration: 1
  readyServices: 2
  services:
    - {message: there is no such Service in this namespace, name: missing, reason: ServiceNotFound}
    - {call: mirror-topology, message: 'an endpoint''s hints can name at most 8 nodes and 8 zones: 6 of 18 nodes are narrowed and 0 widened; node a1-0 wants example.com/rack=a1 (2 ready) and is narrowed (uses 1)', mode: Mirror, name: mirror, narrowedNodes: 6, reason: HintLimit}
    - {call: partial-port-topology, mode: Mirror, name: partial-port}
---
apiVersion: toporoute.io/v1alpha1
kind: TopologyRoutingPolicy
metadata:
  creationTimestamp: "2026-12-26T08:43:33Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:onRelease': {}, 'f:serviceNames': {.: {}, 'v:"mirror-host-only"': {}}, 'f:topologyKeys': {}, 'f:trafficDistribution': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:33Z"}
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {.: {}, 'f:conditions': {.: {}, 'k:{"type":"Accepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Exact"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:exactServices': {}, 'f:governedServices': {}, 'f:observedGeneration': {}, 'f:readyServices': {}, 'f:services': {}}}, manager: toporoute, operation: Update, subresource: status, time: "2026-12-26T08:43:34Z"}
  name: mirror-host-only
  namespace: shop
  uid: 851eac47-dd00-4165-876b-1c32bc9673c1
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
    - {lastTransitionTime: "2026-12-26T08:43:34Z", message: The spec is valid., observedGeneration: 1, reason: Accepted, status: "True", type: Accepted}
    - {lastTransitionTime: "2026-12-26T08:43:34Z", message: Everything is written., observedGeneration: 1, reason: Synced, status: "True", type: Ready}
    - {lastTransitionTime: "2026-12-26T08:43:34Z", message: Every node uses exactly the endpoints that the list asks for., observedGeneration: 1, reason: Exact, status: "True", type: Exact}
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
  creationTimestamp: "2026-12-26T08:43:33Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:onRelease': {}, 'f:serviceNames': {.: {}, 'v:"mirror-spillover"': {}}, 'f:spillover': {.: {}, 'f:maxOverloadPercent': {}, 'f:minEndpoints': {}}, 'f:topologyKeys': {}, 'f:trafficDistribution': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:33Z"}
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {.: {}, 'f:conditions': {.: {}, 'k:{"type":"Accepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Exact"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:exactServices': {}, 'f:governedServices': {}, 'f:observedGeneration': {}, 'f:readyServices': {}, 'f:services': {}}}, manager: toporoute, operation: Update, subresource: status, time: "2026-12-26T08:43:34Z"}
  name: mirror-spillover
  namespace: shop
  uid: 763e07a9-225f-409b-9221-c97926d4cacb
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
    - {lastTransitionTime: "2026-12-26T08:43:34Z", message: The spec is valid., observedGeneration: 1, reason: Accepted, status: "True", type: Accepted}
    - {lastTransitionTime: "2026-12-26T08:43:34Z", message: Everything is written., observedGeneration: 1, reason: Synced, status: "True", type: Ready}
    - {lastTransitionTime: "2026-12-26T08:43:34Z", message: 'Service mirror-spillover: strict locality would put endpoint 10.244.0.3 106% over an even share, and the limit is 20%: 7 of 18 nodes are narrowed and 6 widened; node a1-6 wants example.com/rack=a1 (2 ready) and is widened (uses 3)', observedGeneration: 1, reason: Spilled, status: "False", type: Exact}
  exactServices: 0
  governedServices: 1
  observedGeneration: 1
  readyServices: 1
  services:
    - {call: mirror-spillover-topology, localityPercent: 63, message: 'strict locality would put endpoint 10.244.0.3 106% over an even share, and the limit is 20%: 7 of 18 nodes are narrowed and 6 widened; node a1-6 wants example.com/rack=a1 (2 ready) and is widened (uses 3)', mode: Mirror, name: mirror-spillover, narrowedNodes: 7, reason: Spilled, spilledPercent: 31, widenedNodes: 6, worstOverloadPercent: 18}
---
apiVersion: toporoute.io/v1alpha1
kind: TopologyRoutingPolicy
metadata:
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {.: {}, 'f:conditions': {.: {}, 'k:{"type":"Accepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Exact"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:exactServices': {}, 'f:governedServices': {}, 'f:observedGeneration': {}, 'f:readyServices': {}, 'f:services': {}}}, manager: toporoute, operation: Update, subresource: status, time: "2026-12-26T08:43:34Z"}
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:onRelease': {}, 'f:serviceNames': {.: {}, 'v:"mirror-spillover-clients"': {}}, 'f:spillover': {.: {}, 'f:demand': {.: {}, 'f:by': {}, 'f:clientServices': {.: {}, 'v:"callers"': {}}}, 'f:maxOverloadPercent': {}, 'f:minEndpoints': {}, 'f:upTo': {}}, 'f:topologyKeys': {}, 'f:trafficDistribution': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: mirror-spillover-clients
  namespace: shop
  uid: 9b2d21cc-360c-4a5b-bc6b-c04effbeb8e8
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
    - {lastTransitionTime: "2026-12-26T08:43:34Z", message: The spec is valid., observedGeneration: 1, reason: Accepted, status: "True", type: Accepted}
    - {lastTransitionTime: "2026-12-26T08:43:34Z", message: Everything is written., observedGeneration: 1, reason: Synced, status: "True", type: Ready}
    - {lastTransitionTime: "2026-12-26T08:43:34Z", message: 'Service mirror-spillover-clients: strict locality would put endpoint 10.244.0.3 67% over an even share, and the limit is 50%: 4 of 18 nodes are narrowed and 3 widened; node a1-2 wants example.com/rack=a1 (2 ready) and is widened (uses 3)', observedGeneration: 1, reason: Spilled, status: "False", type: Exact}
  exactServices: 0
  governedServices: 1
  observedGeneration: 1
  readyServices: 1
  services:
    - {call: mirror-spillover-clients-topology, localityPercent: 33, message: 'strict locality would put endpoint 10.244.0.3 67% over an even share, and the limit is 50%: 4 of 18 nodes are narrowed and 3 widened; node a1-2 wants example.com/rack=a1 (2 ready) and is widened (uses 3)', mode: Mirror, name: mirror-spillover-clients, narrowedNodes: 4, reason: Spilled, spilledPercent: 33, widenedNodes: 3, worstOverloadPercent: 33}
---
apiVersion: toporoute.io/v1alpha1
kind: TopologyRoutingPolicy
metadata:
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {.: {}, 'f:conditions': {.: {}, 'k:{"type":"Accepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Exact"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:exactServices': {}, 'f:governedServices': {}, 'f:observedGeneration': {}, 'f:readyServices': {}, 'f:services': {}}}, manager: toporoute, operation: Update, subresource: status, time: "2026-12-26T08:43:34Z"}
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:onRelease': {}, 'f:serviceNames': {.: {}, 'v:"name-taken"': {}}, 'f:topologyKeys': {}, 'f:trafficDistribution': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: name-taken
  namespace: shop
  uid: 712c4384-5f6d-443d-a505-a97c6b83e676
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
    - {lastTransitionTime: "2026-12-26T08:43:34Z", message: The spec is valid., observedGeneration: 1, reason: Accepted, status: "True", type: Accepted}
    - {lastTransitionTime: "2026-12-26T08:43:34Z", message: 'Service name-taken: a Service named name-taken-topology exists and is not ours: rename or delete it, or use mode InPlace', observedGeneration: 1, reason: NameTaken, status: "False", type: Ready}
    - {lastTransitionTime: "2026-12-26T08:43:34Z", message: 'Service name-taken: a Service named name-taken-topology exists and is not ours: rename or delete it, or use mode InPlace', observedGeneration: 1, reason: NameTaken, status: Unknown, type: Exact}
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
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {.: {}, 'f:conditions': {.: {}, 'k:{"type":"Accepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Exact"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:exactServices': {}, 'f:governedServices': {}, 'f:observedGeneration': {}, 'f:readyServices': {}, 'f:services': {}}}, manager: toporoute, operation: Update, subresource: status, time: "2026-12-26T08:43:34Z"}
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:onRelease': {}, 'f:serviceNames': {.: {}, 'v:"native"': {}, 'v:"native-own-value"': {}}, 'f:topologyKeys': {}, 'f:trafficDistribution': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: native
  namespace: shop
  uid: 5f59413d-47ba-48a2-8db5-ae5206f68fe2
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
    - {lastTransitionTime: "2026-12-26T08:43:34Z", message: The spec is valid., observedGeneration: 1, reason: Accepted, status: "True", type: Accepted}
    - {lastTransitionTime: "2026-12-26T08:43:34Z", message: Everything is written., observedGeneration: 1, reason: Synced, status: "True", type: Ready}
    - {lastTransitionTime: "2026-12-26T08:43:34Z", message: 'Service native-own-value: only Kubernetes'' own hints apply, and they cannot express the list: 6 of 18 nodes are narrowed and 0 widened; node a1-0 wants topology.kubernetes.io/zone=a (3 ready) and is narrowed (uses 1)', observedGeneration: 1, reason: NativeOnly, status: "False", type: Exact}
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
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:onRelease': {}, 'f:serviceSelector': {}, 'f:topologyKeys': {}, 'f:trafficDistribution': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:34Z"}
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {.: {}, 'f:conditions': {.: {}, 'k:{"type":"Accepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Exact"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:exactServices': {}, 'f:governedServices': {}, 'f:observedGeneration': {}, 'f:readyServices': {}, 'f:services': {}}}, manager: toporoute, operation: Update, subresource: status, time: "2026-12-26T08:43:35Z"}
  name: selector
  namespace: shop
  uid: 055f9ad4-80af-4295-bb48-91bb1b6349a8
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
    - {lastTransitionTime: "2026-12-26T08:43:34Z", message: The spec is valid., observedGeneration: 1, reason: Accepted, status: "True", type: Accepted}
    - {lastTransitionTime: "2026-12-26T08:43:35Z", message: Everything is written., observedGeneration: 1, reason: Synced, status: "True", type: Ready}
    - {lastTransitionTime: "2026-12-26T08:43:35Z", message: 'Service invalid-annotation (the first of 4): an endpoint''s hints can name at most 8 nodes and 8 zones: 4 of 18 nodes are narrowed and 0 widened; node a1-0 wants example.com/rack=a1 (2 ready) and is narrowed (uses 1)', observedGeneration: 1, reason: HintLimit, status: "False", type: Exact}
  exactServices: 1
  governedServices: 5
  observedGeneration: 1
  readyServices: 5
  services:
    - {call: invalid-annotation-topology, message: 'toporoute.io/mode: "Sideways": write Mirror, InPlace, Native or None; example.com/rack,topology.kubernetes.io/zone,* stays in force, in Mirror mode. an endpoint''s hints can name at most 8 nodes and 8 zones: 4 of 18 nodes are narrowed and 0 widened; node a1-0 wants example.com/rack=a1 (2 ready) and is narrowed (uses 1)', mode: Mirror, name: invalid-annotation, narrowedNodes: 4, reason: InvalidAnnotation}
    - {call: override-mode, message: 'an endpoint''s hints can name at most 8 nodes and 8 zones: 4 of 18 nodes are narrowed and 0 widened; node a1-0 wants example.com/rack=a1 (2 ready) and is narrowed (uses 1)', mode: InPlace, name: override-mode, narrowedNodes: 4, reason: HintLimit}
    - {call: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology, message: 'an endpoint''s hints can name at most 8 nodes and 8 zones: 4 of 18 nodes are narrowed and 0 widened; node a1-0 wants example.com/rack=a1 (2 ready) and is narrowed (uses 1)', mode: Mirror, name: selected-with-a-name-so-long-that-its-mirror-needs-a-hash, narrowedNodes: 4, reason: HintLimit}
    - {call: local, message: 'internalTrafficPolicy: Local overrides all hints. internalTrafficPolicy: Local is in force: 15 of 18 nodes are narrowed and 1 widened; node a2-1 wants topology.kubernetes.io/zone=a (3 ready) and is widened (uses 1)', mode: Native, name: local, narrowedNodes: 15, reason: Overridden, widenedNodes: 1}
    - {message: 'not governed: it is exempt, by toporoute.io/mode: None', name: exempt, reason: Skipped}
    - {message: 'not governed: clients of a headless Service choose a pod from DNS, which ignores hints', name: headless, reason: Skipped}
    - {call: override-keys-topology, mode: Mirror, name: override-keys}
---
apiVersion: toporoute.io/v1alpha1
kind: TopologyRoutingPolicy
metadata:
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:mode': {}, 'f:onRelease': {}, 'f:serviceSelector': {}, 'f:topologyKeys': {}, 'f:trafficDistribution': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:34Z"}
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {.: {}, 'f:conditions': {.: {}, 'k:{"type":"Accepted"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Exact"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:exactServices': {}, 'f:governedServices': {}, 'f:observedGeneration': {}, 'f:readyServices': {}, 'f:services': {}}}, manager: toporoute, operation: Update, subresource: status, time: "2026-12-26T08:43:35Z"}
  name: selector-outranked
  namespace: shop
  uid: 4f8430dd-426e-4b4a-a620-2467406e75ed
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
    - {lastTransitionTime: "2026-12-26T08:43:34Z", message: The spec is valid., observedGeneration: 1, reason: Accepted, status: "True", type: Accepted}
    - {lastTransitionTime: "2026-12-26T08:43:34Z", message: 'No Service is governed. Service exempt (the first of 7): policy selector has precedence: it is as old, and comes first by name', observedGeneration: 1, reason: NoServices, status: "True", type: Ready}
    - {lastTransitionTime: "2026-12-26T08:43:34Z", message: 'No Service is governed. Service exempt (the first of 7): policy selector has precedence: it is as old, and comes first by name', observedGeneration: 1, reason: NoServices, status: "True", type: Exact}
  exactServices: 0
  governedServices: 0
  observedGeneration: 1
  readyServices: 0
  services:
    - {message: 'policy selector has precedence: it is as old, and comes first by name', name: exempt, reason: Conflict}
    - {message: 'policy selector has precedence: it is as old, and comes first by name', name: headless, reason: Conflict}
    - {message: 'policy selector has precedence: it is as old, and comes first by name', name: invalid-annotation, reason: Conflict}
    - {message: 'policy selector has precedence: it is as old, and comes first by name', name: local, reason: Conflict}
    - {message: 'policy selector has precedence: it is as old, and comes first by name', name: override-keys, reason: Conflict}
    - {message: 'policy selector has precedence: it is as old, and comes first by name', name: override-mode, reason: Conflict}
    - {message: 'policy selector has precedence: it is as old, and comes first by name', name: selected-with-a-name-so-long-that-its-mirror-needs-a-hash, reason: Conflict}
