apiVersion: toporoute.io/v1alpha1
kind: TrafficProfile
metadata:
  annotations:
    toporoute.io/measured-spec: 5819b627473e0d1d
  creationTimestamp: "2027-01-01T01:34:37Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:toporoute.io/measured-spec': {}}}, 'f:spec': {.: {}, 'f:callers': {}}, 'f:status': {.: {}, 'f:idlePercent': {}, 'f:lastChangeTime': {}, 'f:overloadPercent': {}, 'f:pods': {}, 'f:source': {}}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:37Z"}
  name: measured
  namespace: fleet
  uid: 02c97307-d3ae-43ea-8497-6beb48c5f1e9
spec:
  callers:
    - {weight: 66668, zone: a}
    - {weight: 16666, zone: b}
    - {weight: 16666, zone: c}
status:
  idlePercent: 15
  lastChangeTime: "2027-01-01T01:34:37Z"
  overloadPercent: 0
  pods:
    - {loadPercent: 100, name: measured-1}
    - {loadPercent: 100, name: measured-2}
    - {loadPercent: 100, name: measured-3}
    - {loadPercent: 100, name: measured-4}
    - {loadPercent: 100, name: measured-5}
    - {loadPercent: 100, name: measured-6}
  source: PodCPU
---
apiVersion: toporoute.io/v1alpha1
kind: TrafficProfile
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  managedFields:
    - {apiVersion: toporoute.io/v1alpha1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {.: {}, 'f:bytesPerSecond': {}, 'f:callers': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: profiled
  namespace: fleet
  uid: 3b874a23-e239-4778-b012-5e54307454e1
spec:
  bytesPerSecond: 5000000
  callers:
    - {weight: 70, zone: a}
    - {node: b1-0, weight: 30}
