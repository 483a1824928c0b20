apiVersion: toporoute.io/v1alpha1
kind: TrafficDrain
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:nodeSelector': {}, 'f:until': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:34Z"}
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {.: {}, 'k:{"type":"Effective"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:endsAt': {}, 'f:nodes': {}, 'f:observedGeneration': {}}}, manager: toporoute, operation: Update, subresource: status, time: "2027-01-01T01:34:35Z"}
  name: ended
  uid: 98c85c85-c857-429e-9139-6a7a8eec3604
spec:
  nodeSelector:
    matchLabels:
      topology.kubernetes.io/zone: b
  until: "2020-06-01T10:00:00Z"
status:
  conditions:
    - {lastTransitionTime: "2027-01-01T01:34:35Z", message: Everything is written., observedGeneration: 1, reason: Synced, status: "True", type: Ready}
    - {lastTransitionTime: "2027-01-01T01:34:35Z", message: 'Nothing is drained: its time is up.', observedGeneration: 1, reason: Ended, status: "False", type: Effective}
  endsAt: "2020-06-01T10:00:00Z"
  keptServices: 0
  movedServices: 0
  nodes: 3
  observedGeneration: 1
---
apiVersion: toporoute.io/v1alpha1
kind: TrafficDrain
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:nodeSelector': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:34Z"}
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {.: {}, 'k:{"type":"Effective"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:kept': {}, 'f:keptServices': {}, 'f:movedServices': {}, 'f:nodes': {}, 'f:observedGeneration': {}, 'f:ungovernedServices': {}}}, manager: toporoute, operation: Update, subresource: status, time: "2027-01-01T01:34:35Z"}
  name: open-ended
  uid: 0773c2d9-5f1b-4e45-bb99-e09e40a05c12
spec:
  nodeSelector:
    matchLabels:
      kubernetes.io/hostname: a1-9
status:
  conditions:
    - {lastTransitionTime: "2027-01-01T01:34:35Z", message: Everything is written., observedGeneration: 1, reason: Synced, status: "True", type: Ready}
    - {lastTransitionTime: "2027-01-01T01:34:35Z", message: 'Service fleet/cluster-native: in Native mode only Kubernetes'' own hints apply: use mode Mirror. It lasts until it is deleted.', observedGeneration: 1, reason: TrafficKept, status: "False", type: Effective}
  kept:
    - {message: 'in Native mode only Kubernetes'' own hints apply: use mode Mirror', name: cluster-native, namespace: fleet, reason: NotSteered}
  keptServices: 1
  movedServices: 9
  nodes: 1
  observedGeneration: 1
  ungovernedServices: 1
---
apiVersion: toporoute.io/v1alpha1
kind: TrafficDrain
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:nodeSelector': {}, 'f:until': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:34Z"}
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:status': {'f:conditions': {.: {}, 'k:{"type":"Effective"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}, 'k:{"type":"Ready"}': {.: {}, 'f:lastTransitionTime': {}, 'f:message': {}, 'f:observedGeneration': {}, 'f:reason': {}, 'f:status': {}, 'f:type': {}}}, 'f:endsAt': {}, 'f:kept': {}, 'f:keptServices': {}, 'f:movedServices': {}, 'f:nodes': {}, 'f:observedGeneration': {}, 'f:ungovernedServices': {}}}, manager: toporoute, operation: Update, subresource: status, time: "2027-01-01T01:34:35Z"}
  name: running
  uid: 8400099c-f5c2-4465-8eb4-8e084bf591db
spec:
  nodeSelector:
    matchLabels:
      kubernetes.io/hostname: a1-9
  until: "2099-06-01T10:00:00Z"
status:
  conditions:
    - {lastTransitionTime: "2027-01-01T01:34:35Z", message: Everything is written., observedGeneration: 1, reason: Synced, status: "True", type: Ready}
    - {lastTransitionTime: "2027-01-01T01:34:35Z", message: 'Service fleet/cluster-native: in Native mode only Kubernetes'' own hints apply: use mode Mirror. It ends at 2099-06-01T10:00:00Z.', observedGeneration: 1, reason: TrafficKept, status: "False", type: Effective}
  endsAt: "2099-06-01T10:00:00Z"
  kept:
    - {message: 'in Native mode only Kubernetes'' own hints apply: use mode Mirror', name: cluster-native, namespace: fleet, reason: NotSteered}
  keptServices: 1
  movedServices: 9
  nodes: 1
  observedGeneration: 1
  ungovernedServices: 1
