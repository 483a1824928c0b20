addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.13], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: fleet, uid: 7aae482a-1a99-4c6b-ad89-42d847d3a9f1}, zone: a}
  - {addresses: [10.244.0.15], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-9, targetRef: {kind: Pod, name: web-3, namespace: fleet, uid: c5bcd7d2-5c5a-44a2-8584-adc72e610a8d}, zone: a}
  - {addresses: [10.244.0.14], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-2, namespace: fleet, uid: 4d43a0b1-aa23-46c0-8afa-25a079818642}, zone: a}
  - {addresses: [10.244.0.12], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-5, namespace: fleet, uid: 8f4a17c1-7995-4913-af50-ae9a276f397a}, zone: b}
  - {addresses: [10.244.0.16], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-4, namespace: fleet, uid: 7adf5d61-d2ed-4b62-9207-544d3ba924b4}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generateName: cluster-domains-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: cluster-domains
    policy: cluster-domains
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:policy': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"36102013-5f54-4117-8e8b-94186b3e72a8"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:35Z"}
  name: cluster-domains-pfbm4
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: cluster-domains, uid: 36102013-5f54-4117-8e8b-94186b3e72a8}
  uid: 769feeca-0c7f-4e6d-bf23-c360b5f61aa9
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.13], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: fleet, uid: 7aae482a-1a99-4c6b-ad89-42d847d3a9f1}, zone: a}
  - {addresses: [10.244.0.14], conditions: {ready: true, serving: true, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-2, namespace: fleet, uid: 4d43a0b1-aa23-46c0-8afa-25a079818642}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: cluster-domains-topology-a
    toporoute.io/domain: a
    toporoute.io/mirror-of: cluster-domains
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/domain': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"f214269e-99d1-40b6-b988-1115148d3aff"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: cluster-domains-topology-a-ipv4-0
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: cluster-domains-topology-a, uid: f214269e-99d1-40b6-b988-1115148d3aff}
  uid: 8899f358-5efb-4a33-8e75-c8e391aebf96
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.12], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-5, namespace: fleet, uid: 8f4a17c1-7995-4913-af50-ae9a276f397a}, zone: b}
  - {addresses: [10.244.0.16], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-4, namespace: fleet, uid: 7adf5d61-d2ed-4b62-9207-544d3ba924b4}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: cluster-domains-topology-b
    toporoute.io/domain: b
    toporoute.io/mirror-of: cluster-domains
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/domain': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"49865951-26ec-4a36-b1b3-db6b91391a97"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: cluster-domains-topology-b-ipv4-0
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: cluster-domains-topology-b, uid: 49865951-26ec-4a36-b1b3-db6b91391a97}
  uid: 9ea33863-0411-4c7d-9a89-b2a72a654a1f
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.12], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-5, namespace: fleet, uid: 8f4a17c1-7995-4913-af50-ae9a276f397a}, zone: b}
  - {addresses: [10.244.0.13], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: fleet, uid: 7aae482a-1a99-4c6b-ad89-42d847d3a9f1}, zone: a}
  - {addresses: [10.244.0.14], conditions: {ready: true, serving: true, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-2, namespace: fleet, uid: 4d43a0b1-aa23-46c0-8afa-25a079818642}, zone: a}
  - {addresses: [10.244.0.16], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-4, namespace: fleet, uid: 7adf5d61-d2ed-4b62-9207-544d3ba924b4}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: cluster-domains-topology-c
    toporoute.io/domain: c
    toporoute.io/mirror-of: cluster-domains
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/domain': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"4fbd8978-9fe5-4f8e-a82d-85cb2766bb1c"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: cluster-domains-topology-c-ipv4-0
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: cluster-domains-topology-c, uid: 4fbd8978-9fe5-4f8e-a82d-85cb2766bb1c}
  uid: f986965b-297e-4c14-9a97-53313b8ba388
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.13], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: control}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: fleet, uid: 7aae482a-1a99-4c6b-ad89-42d847d3a9f1}, zone: a}
  - {addresses: [10.244.0.15], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a1-9, targetRef: {kind: Pod, name: web-3, namespace: fleet, uid: c5bcd7d2-5c5a-44a2-8584-adc72e610a8d}, zone: a}
  - {addresses: [10.244.0.14], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-5}, {name: a1-6}, {name: a1-7}, {name: a1-8}, {name: a1-9}, {name: control}], forZones: [{name: a}, {name: c}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-2, namespace: fleet, uid: 4d43a0b1-aa23-46c0-8afa-25a079818642}, zone: a}
  - {addresses: [10.244.0.12], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a2-0}, {name: a3-0}, {name: b1-0}, {name: b1-1}, {name: b2-0}, {name: c1-0}, {name: control}], forZones: [{name: a}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-5, namespace: fleet, uid: 8f4a17c1-7995-4913-af50-ae9a276f397a}, zone: b}
  - {addresses: [10.244.0.16], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a2-1}, {name: b1-0}, {name: b1-1}, {name: b2-0}, {name: c1-0}, {name: control}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-4, namespace: fleet, uid: 7adf5d61-d2ed-4b62-9207-544d3ba924b4}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generateName: cluster-in-place-
  generation: 3
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: cluster-in-place
    policy: cluster-in-place
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:policy': {}, 'f:toporoute.io/in-place': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"6d54648f-24a2-4872-9cc2-b7c6aa987ecc"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:34Z"}
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:endpoints': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: cluster-in-place-qswh7
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: cluster-in-place, uid: 6d54648f-24a2-4872-9cc2-b7c6aa987ecc}
  uid: 608b66fd-ede3-4aaa-97be-f9ddb565af89
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.13], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: fleet, uid: 7aae482a-1a99-4c6b-ad89-42d847d3a9f1}, zone: a}
  - {addresses: [10.244.0.12], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-5, namespace: fleet, uid: 8f4a17c1-7995-4913-af50-ae9a276f397a}, zone: b}
  - {addresses: [10.244.0.15], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-9, targetRef: {kind: Pod, name: web-3, namespace: fleet, uid: c5bcd7d2-5c5a-44a2-8584-adc72e610a8d}, zone: a}
  - {addresses: [10.244.0.16], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-4, namespace: fleet, uid: 7adf5d61-d2ed-4b62-9207-544d3ba924b4}, zone: b}
  - {addresses: [10.244.0.14], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-2, namespace: fleet, uid: 4d43a0b1-aa23-46c0-8afa-25a079818642}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generateName: cluster-mirror-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: cluster-mirror
    policy: cluster-mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:policy': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"161918bc-05d3-41c8-a000-e2f43649311f"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:35Z"}
  name: cluster-mirror-pw958
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: cluster-mirror, uid: 161918bc-05d3-41c8-a000-e2f43649311f}
  uid: ece9f88d-fede-4292-a3e5-6937123181f7
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.13], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-1}, {name: a1-2}, {name: a1-4}, {name: a1-5}, {name: a1-7}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: fleet, uid: 7aae482a-1a99-4c6b-ad89-42d847d3a9f1}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: cluster-mirror-topology
    toporoute.io/mirror-of: cluster-mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"bf141557-0297-42b7-8568-c91dabe9fb7a"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: cluster-mirror-topology-ipv4-0
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: cluster-mirror-topology, uid: bf141557-0297-42b7-8568-c91dabe9fb7a}
  uid: 2de873d5-0e4b-423d-850c-68dbc37bd4d0
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.12], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-5, namespace: fleet, uid: 8f4a17c1-7995-4913-af50-ae9a276f397a}, zone: b}
  - {addresses: [10.244.0.14], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a2-0}, {name: a2-1}], forZones: [{name: a}, {name: c}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-2, namespace: fleet, uid: 4d43a0b1-aa23-46c0-8afa-25a079818642}, zone: a}
  - {addresses: [10.244.0.16], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-4, namespace: fleet, uid: 7adf5d61-d2ed-4b62-9207-544d3ba924b4}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: cluster-mirror-topology
    toporoute.io/mirror-of: cluster-mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"bf141557-0297-42b7-8568-c91dabe9fb7a"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: cluster-mirror-topology-ipv4-1
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: cluster-mirror-topology, uid: bf141557-0297-42b7-8568-c91dabe9fb7a}
  uid: 6034c40c-691b-4bdf-b111-4543f8982d50
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.13], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: fleet, uid: 7aae482a-1a99-4c6b-ad89-42d847d3a9f1}, zone: a}
  - {addresses: [10.244.0.15], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-9, targetRef: {kind: Pod, name: web-3, namespace: fleet, uid: c5bcd7d2-5c5a-44a2-8584-adc72e610a8d}, zone: a}
  - {addresses: [10.244.0.12], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-5, namespace: fleet, uid: 8f4a17c1-7995-4913-af50-ae9a276f397a}, zone: b}
  - {addresses: [10.244.0.14], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-2, namespace: fleet, uid: 4d43a0b1-aa23-46c0-8afa-25a079818642}, zone: a}
  - {addresses: [10.244.0.16], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-4, namespace: fleet, uid: 7adf5d61-d2ed-4b62-9207-544d3ba924b4}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generateName: cluster-native-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: cluster-native
    policy: cluster-native
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:policy': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"598186c5-b0f7-4978-8a9c-855e36c98c9d"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: cluster-native-7kmkb
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: cluster-native, uid: 598186c5-b0f7-4978-8a9c-855e36c98c9d}
  uid: 3044ba83-606e-4b9b-8f3a-b73bf72594d9
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.15], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-9, targetRef: {kind: Pod, name: web-3, namespace: fleet, uid: c5bcd7d2-5c5a-44a2-8584-adc72e610a8d}, zone: a}
  - {addresses: [10.244.0.12], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-5, namespace: fleet, uid: 8f4a17c1-7995-4913-af50-ae9a276f397a}, zone: b}
  - {addresses: [10.244.0.14], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-2, namespace: fleet, uid: 4d43a0b1-aa23-46c0-8afa-25a079818642}, zone: a}
  - {addresses: [10.244.0.16], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-4, namespace: fleet, uid: 7adf5d61-d2ed-4b62-9207-544d3ba924b4}, zone: b}
  - {addresses: [10.244.0.13], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: fleet, uid: 7aae482a-1a99-4c6b-ad89-42d847d3a9f1}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generateName: domains-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: domains
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"776219ab-525e-458e-bd67-ee87dd70cd5c"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: domains-5fq7h
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: domains, uid: 776219ab-525e-458e-bd67-ee87dd70cd5c}
  uid: 5f81b45a-5a45-48eb-aca4-269e1b7b14e4
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.15], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-9, targetRef: {kind: Pod, name: web-3, namespace: fleet, uid: c5bcd7d2-5c5a-44a2-8584-adc72e610a8d}, zone: a}
  - {addresses: [10.244.0.12], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-5, namespace: fleet, uid: 8f4a17c1-7995-4913-af50-ae9a276f397a}, zone: b}
  - {addresses: [10.244.0.16], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-4, namespace: fleet, uid: 7adf5d61-d2ed-4b62-9207-544d3ba924b4}, zone: b}
  - {addresses: [10.244.0.13], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: fleet, uid: 7aae482a-1a99-4c6b-ad89-42d847d3a9f1}, zone: a}
  - {addresses: [10.244.0.14], conditions: {ready: true, serving: true, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-2, namespace: fleet, uid: 4d43a0b1-aa23-46c0-8afa-25a079818642}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2027-01-01T01:34:34Z"
  creationTimestamp: "2027-01-01T01:34:34Z"
  generateName: domains-headless-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: domains-headless
    service.kubernetes.io/headless: ""
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:service.kubernetes.io/headless': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"5e1eee6b-3aae-42af-9660-6e4952e6d63e"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: domains-headless-6r2jw
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: domains-headless, uid: 5e1eee6b-3aae-42af-9660-6e4952e6d63e}
  uid: 6849ca30-6e7a-41c0-93d6-57e681ed0f14
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.13], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: fleet, uid: 7aae482a-1a99-4c6b-ad89-42d847d3a9f1}, zone: a}
  - {addresses: [10.244.0.14], conditions: {ready: true, serving: true, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-2, namespace: fleet, uid: 4d43a0b1-aa23-46c0-8afa-25a079818642}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: domains-headless-topology-a
    service.kubernetes.io/headless: ""
    toporoute.io/domain: a
    toporoute.io/mirror-of: domains-headless
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:service.kubernetes.io/headless': {}, 'f:toporoute.io/domain': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"3203d648-1707-4561-be7e-ec593a6e2c5b"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: domains-headless-topology-a-ipv4-0
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: domains-headless-topology-a, uid: 3203d648-1707-4561-be7e-ec593a6e2c5b}
  uid: 37f3d013-f17b-4e4c-b99a-ebf5c33be9e7
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.12], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-5, namespace: fleet, uid: 8f4a17c1-7995-4913-af50-ae9a276f397a}, zone: b}
  - {addresses: [10.244.0.16], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-4, namespace: fleet, uid: 7adf5d61-d2ed-4b62-9207-544d3ba924b4}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: domains-headless-topology-b
    service.kubernetes.io/headless: ""
    toporoute.io/domain: b
    toporoute.io/mirror-of: domains-headless
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:service.kubernetes.io/headless': {}, 'f:toporoute.io/domain': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"4a64cf08-11eb-4d78-a6c6-20621d52a3f5"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: domains-headless-topology-b-ipv4-0
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: domains-headless-topology-b, uid: 4a64cf08-11eb-4d78-a6c6-20621d52a3f5}
  uid: 51512272-7634-44af-a635-daf82b63bbfa
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.12], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-5, namespace: fleet, uid: 8f4a17c1-7995-4913-af50-ae9a276f397a}, zone: b}
  - {addresses: [10.244.0.14], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-2, namespace: fleet, uid: 4d43a0b1-aa23-46c0-8afa-25a079818642}, zone: a}
  - {addresses: [10.244.0.13], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: fleet, uid: 7aae482a-1a99-4c6b-ad89-42d847d3a9f1}, zone: a}
  - {addresses: [10.244.0.16], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-4, namespace: fleet, uid: 7adf5d61-d2ed-4b62-9207-544d3ba924b4}, zone: b}
  - {addresses: [10.244.0.15], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-9, targetRef: {kind: Pod, name: web-3, namespace: fleet, uid: c5bcd7d2-5c5a-44a2-8584-adc72e610a8d}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2027-01-01T01:34:34Z"
  creationTimestamp: "2027-01-01T01:34:34Z"
  generateName: domains-own-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: domains-own
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"756183ce-0bf2-4c56-8431-b253420bdf54"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: domains-own-rk5h2
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: domains-own, uid: 756183ce-0bf2-4c56-8431-b253420bdf54}
  uid: 54f0b844-4917-41c8-98f6-0e0ffc67f411
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.13], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: fleet, uid: 7aae482a-1a99-4c6b-ad89-42d847d3a9f1}, zone: a}
  - {addresses: [10.244.0.14], conditions: {ready: true, serving: true, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-2, namespace: fleet, uid: 4d43a0b1-aa23-46c0-8afa-25a079818642}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: domains-own-topology-a
    toporoute.io/domain: a
    toporoute.io/mirror-of: domains-own
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/domain': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"b62298ba-93c9-45ad-8428-c4349f9b831f"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: domains-own-topology-a-ipv4-0
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: domains-own-topology-a, uid: b62298ba-93c9-45ad-8428-c4349f9b831f}
  uid: 1320c2c9-1425-4453-abe8-85d83d11bfb1
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.12], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-5, namespace: fleet, uid: 8f4a17c1-7995-4913-af50-ae9a276f397a}, zone: b}
  - {addresses: [10.244.0.16], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-4, namespace: fleet, uid: 7adf5d61-d2ed-4b62-9207-544d3ba924b4}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: domains-own-topology-b
    toporoute.io/domain: b
    toporoute.io/mirror-of: domains-own
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/domain': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"f6125c73-874e-4020-b31d-c7e1385d8b04"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: domains-own-topology-b-ipv4-0
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: domains-own-topology-b, uid: f6125c73-874e-4020-b31d-c7e1385d8b04}
  uid: 65caafa8-4443-4d96-8270-608d9deab6c2
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.13], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: fleet, uid: 7aae482a-1a99-4c6b-ad89-42d847d3a9f1}, zone: a}
  - {addresses: [10.244.0.14], conditions: {ready: true, serving: true, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-2, namespace: fleet, uid: 4d43a0b1-aa23-46c0-8afa-25a079818642}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: domains-retained-topology-a
    toporoute.io/domain: a
    toporoute.io/mirror-of: domains-retained
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/domain': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"979934ec-1e19-414d-9707-05f6f9a831ee"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: domains-retained-topology-a-ipv4-0
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: domains-retained-topology-a, uid: 979934ec-1e19-414d-9707-05f6f9a831ee}
  uid: fe57e821-815c-4a89-ac56-cb28b131521a
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.12], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-5, namespace: fleet, uid: 8f4a17c1-7995-4913-af50-ae9a276f397a}, zone: b}
  - {addresses: [10.244.0.16], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-4, namespace: fleet, uid: 7adf5d61-d2ed-4b62-9207-544d3ba924b4}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: domains-retained-topology-b
    toporoute.io/domain: b
    toporoute.io/mirror-of: domains-retained
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/domain': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"ca4dc992-e5ed-4ecd-86b5-466280d76c0c"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: domains-retained-topology-b-ipv4-0
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: domains-retained-topology-b, uid: ca4dc992-e5ed-4ecd-86b5-466280d76c0c}
  uid: 8984b32b-c4fb-407f-ac2d-2f61c3ed7a94
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.13], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: fleet, uid: 7aae482a-1a99-4c6b-ad89-42d847d3a9f1}, zone: a}
  - {addresses: [10.244.0.14], conditions: {ready: true, serving: true, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-2, namespace: fleet, uid: 4d43a0b1-aa23-46c0-8afa-25a079818642}, zone: a}
  - {addresses: [10.244.0.12], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-5, namespace: fleet, uid: 8f4a17c1-7995-4913-af50-ae9a276f397a}, zone: b}
  - {addresses: [10.244.0.15], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-9, targetRef: {kind: Pod, name: web-3, namespace: fleet, uid: c5bcd7d2-5c5a-44a2-8584-adc72e610a8d}, zone: a}
  - {addresses: [10.244.0.16], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-4, namespace: fleet, uid: 7adf5d61-d2ed-4b62-9207-544d3ba924b4}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generateName: domains-retained-
  generation: 3
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: domains-retained
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"e4f6eb33-4aac-4bd1-9692-44ca01286c7c"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: domains-retained-vfzlt
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: domains-retained, uid: e4f6eb33-4aac-4bd1-9692-44ca01286c7c}
  uid: e9e6874c-6576-41c9-867e-627765bc54e9
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.13], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-1}, {name: a1-2}, {name: a1-4}, {name: a1-5}, {name: a1-7}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: fleet, uid: 7aae482a-1a99-4c6b-ad89-42d847d3a9f1}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: domains-topology-a
    toporoute.io/domain: a
    toporoute.io/mirror-of: domains
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/domain': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"1654877b-5b8f-460c-9121-f08b7ff39ffa"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: domains-topology-a-ipv4-0
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: domains-topology-a, uid: 1654877b-5b8f-460c-9121-f08b7ff39ffa}
  uid: 2154cc27-f574-46e9-a092-d9787e22a90f
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.14], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a2-0}, {name: a2-1}], forZones: [{name: a}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-2, namespace: fleet, uid: 4d43a0b1-aa23-46c0-8afa-25a079818642}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: domains-topology-a
    toporoute.io/domain: a
    toporoute.io/mirror-of: domains
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/domain': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"1654877b-5b8f-460c-9121-f08b7ff39ffa"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: domains-topology-a-ipv4-1
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: domains-topology-a, uid: 1654877b-5b8f-460c-9121-f08b7ff39ffa}
  uid: 0bce9c85-9df7-4e94-98b1-b56ff35bc086
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.12], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-5, namespace: fleet, uid: 8f4a17c1-7995-4913-af50-ae9a276f397a}, zone: b}
  - {addresses: [10.244.0.16], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-4, namespace: fleet, uid: 7adf5d61-d2ed-4b62-9207-544d3ba924b4}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: domains-topology-b
    toporoute.io/domain: b
    toporoute.io/mirror-of: domains
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/domain': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"daeba970-1aa4-4a30-8147-ba73a29cd2e2"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: domains-topology-b-ipv4-0
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: domains-topology-b, uid: daeba970-1aa4-4a30-8147-ba73a29cd2e2}
  uid: 0ef744ec-f78f-48ac-bf81-8a02ba992cc7
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.20], conditions: {ready: true, serving: true, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: measured-2, namespace: fleet, uid: 0f400de3-3c6a-4fd3-946a-f86ad1857a4f}, zone: a}
  - {addresses: [10.244.0.22], conditions: {ready: true, serving: true, terminating: false}, nodeName: c1-0, targetRef: {kind: Pod, name: measured-5, namespace: fleet, uid: 045bcc97-c067-4edf-932d-9ce592b34a17}, zone: c}
  - {addresses: [10.244.0.19], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: measured-1, namespace: fleet, uid: a8a4e324-4f22-424b-b313-b645d1e16f8d}, zone: a}
  - {addresses: [10.244.0.21], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: measured-4, namespace: fleet, uid: 4f195b4a-d449-42e6-8392-54299217a8d4}, zone: b}
  - {addresses: [10.244.0.18], conditions: {ready: true, serving: true, terminating: false}, nodeName: c1-0, targetRef: {kind: Pod, name: measured-6, namespace: fleet, uid: 74bf197d-a5d5-4980-9602-cf71964d6242}, zone: c}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2027-01-01T01:34:34Z"
  creationTimestamp: "2027-01-01T01:34:34Z"
  generateName: measured-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: measured
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"78acacd7-f070-4bd0-a805-d02cb3db7eba"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: measured-8scm2
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: measured, uid: 78acacd7-f070-4bd0-a805-d02cb3db7eba}
  uid: fcf3dc84-edbe-487d-9a9c-c84acc154e5b
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.18], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: c}]}, nodeName: c1-0, targetRef: {kind: Pod, name: measured-6, namespace: fleet, uid: 74bf197d-a5d5-4980-9602-cf71964d6242}, zone: c}
  - {addresses: [10.244.0.19], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: measured-1, namespace: fleet, uid: a8a4e324-4f22-424b-b313-b645d1e16f8d}, zone: a}
  - {addresses: [10.244.0.20], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a2-0, targetRef: {kind: Pod, name: measured-2, namespace: fleet, uid: 0f400de3-3c6a-4fd3-946a-f86ad1857a4f}, zone: a}
  - {addresses: [10.244.0.21], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: measured-4, namespace: fleet, uid: 4f195b4a-d449-42e6-8392-54299217a8d4}, zone: b}
  - {addresses: [10.244.0.22], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: c1-0, targetRef: {kind: Pod, name: measured-5, namespace: fleet, uid: 045bcc97-c067-4edf-932d-9ce592b34a17}, zone: c}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: measured-topology
    toporoute.io/mirror-of: measured
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"c0bce520-11e7-493d-8dec-7fed4d0c8c11"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: measured-topology-ipv4-0
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: measured-topology, uid: c0bce520-11e7-493d-8dec-7fed4d0c8c11}
  uid: d81b9cad-f952-43c7-883e-10c395223039
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.17], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: b1-0, targetRef: {kind: Pod, name: measured-3, namespace: fleet, uid: 82553852-3982-4bf5-8a01-fb78c0d6f44a}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: measured-topology
    toporoute.io/mirror-of: measured
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"c0bce520-11e7-493d-8dec-7fed4d0c8c11"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: measured-topology-ipv4-1
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: measured-topology, uid: c0bce520-11e7-493d-8dec-7fed4d0c8c11}
  uid: 26920c20-56c6-456a-9cc9-dcf188080bf2
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.17], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: measured-3, namespace: fleet, uid: 82553852-3982-4bf5-8a01-fb78c0d6f44a}, zone: b}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2027-01-01T01:34:34Z"
  creationTimestamp: "2027-01-01T01:34:34Z"
  generateName: measured-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: measured
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"78acacd7-f070-4bd0-a805-d02cb3db7eba"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: measured-z2nvg
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: measured, uid: 78acacd7-f070-4bd0-a805-d02cb3db7eba}
  uid: 119cf515-b7d0-49d2-a4ac-765b69910a34
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.16], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-4, namespace: fleet, uid: 7adf5d61-d2ed-4b62-9207-544d3ba924b4}, zone: b}
  - {addresses: [10.244.0.13], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: fleet, uid: 7aae482a-1a99-4c6b-ad89-42d847d3a9f1}, zone: a}
  - {addresses: [10.244.0.14], conditions: {ready: true, serving: true, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-2, namespace: fleet, uid: 4d43a0b1-aa23-46c0-8afa-25a079818642}, zone: a}
  - {addresses: [10.244.0.15], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-9, targetRef: {kind: Pod, name: web-3, namespace: fleet, uid: c5bcd7d2-5c5a-44a2-8584-adc72e610a8d}, zone: a}
  - {addresses: [10.244.0.12], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-5, namespace: fleet, uid: 8f4a17c1-7995-4913-af50-ae9a276f397a}, zone: b}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2027-01-01T01:34:34Z"
  creationTimestamp: "2027-01-01T01:34:34Z"
  generateName: pod-clients-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: pod-clients
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"3e0e68a7-2e61-4ede-8fc3-2461bb44b673"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: pod-clients-ftzgh
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: pod-clients, uid: 3e0e68a7-2e61-4ede-8fc3-2461bb44b673}
  uid: df2ea729-4999-4f1a-b6ba-e05624bf5ba5
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.12], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a2-0}, {name: b2-0}], forZones: [{name: a}, {name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-5, namespace: fleet, uid: 8f4a17c1-7995-4913-af50-ae9a276f397a}, zone: b}
  - {addresses: [10.244.0.13], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-2}, {name: a2-0}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: fleet, uid: 7aae482a-1a99-4c6b-ad89-42d847d3a9f1}, zone: a}
  - {addresses: [10.244.0.14], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-2}, {name: a2-0}], forZones: [{name: a}, {name: b}, {name: c}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-2, namespace: fleet, uid: 4d43a0b1-aa23-46c0-8afa-25a079818642}, zone: a}
  - {addresses: [10.244.0.16], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: a}, {name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-4, namespace: fleet, uid: 7adf5d61-d2ed-4b62-9207-544d3ba924b4}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: pod-clients-topology
    toporoute.io/mirror-of: pod-clients
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"8a09ce4f-62c4-4277-854b-63bab2ab79d4"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: pod-clients-topology-ipv4-0
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: pod-clients-topology, uid: 8a09ce4f-62c4-4277-854b-63bab2ab79d4}
  uid: 8a3f31b2-9e17-44c1-8d14-418344cb9a80
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.16], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-4, namespace: fleet, uid: 7adf5d61-d2ed-4b62-9207-544d3ba924b4}, zone: b}
  - {addresses: [10.244.0.15], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-9, targetRef: {kind: Pod, name: web-3, namespace: fleet, uid: c5bcd7d2-5c5a-44a2-8584-adc72e610a8d}, zone: a}
  - {addresses: [10.244.0.12], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-5, namespace: fleet, uid: 8f4a17c1-7995-4913-af50-ae9a276f397a}, zone: b}
  - {addresses: [10.244.0.14], conditions: {ready: true, serving: true, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-2, namespace: fleet, uid: 4d43a0b1-aa23-46c0-8afa-25a079818642}, zone: a}
  - {addresses: [10.244.0.13], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: fleet, uid: 7aae482a-1a99-4c6b-ad89-42d847d3a9f1}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2027-01-01T01:34:34Z"
  creationTimestamp: "2027-01-01T01:34:34Z"
  generateName: profiled-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: profiled
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"32a37eb9-5fec-45a1-80f8-b22611d2cc08"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: profiled-8n7wd
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: profiled, uid: 32a37eb9-5fec-45a1-80f8-b22611d2cc08}
  uid: 51a68d6c-9b8f-44d4-be79-0ef27ff3633f
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.12], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-5, namespace: fleet, uid: 8f4a17c1-7995-4913-af50-ae9a276f397a}, zone: b}
  - {addresses: [10.244.0.13], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: fleet, uid: 7aae482a-1a99-4c6b-ad89-42d847d3a9f1}, zone: a}
  - {addresses: [10.244.0.14], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}, {name: c}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-2, namespace: fleet, uid: 4d43a0b1-aa23-46c0-8afa-25a079818642}, zone: a}
  - {addresses: [10.244.0.16], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-4, namespace: fleet, uid: 7adf5d61-d2ed-4b62-9207-544d3ba924b4}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: profiled-topology
    toporoute.io/mirror-of: profiled
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"97ca15a7-276e-49c5-b9f0-617ffb2b0140"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: profiled-topology-ipv4-0
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: profiled-topology, uid: 97ca15a7-276e-49c5-b9f0-617ffb2b0140}
  uid: 3816fddb-04d6-4acf-aaf9-0231ba5165ef
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.14], conditions: {ready: true, serving: true, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-2, namespace: fleet, uid: 4d43a0b1-aa23-46c0-8afa-25a079818642}, zone: a}
  - {addresses: [10.244.0.16], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-4, namespace: fleet, uid: 7adf5d61-d2ed-4b62-9207-544d3ba924b4}, zone: b}
  - {addresses: [10.244.0.12], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-5, namespace: fleet, uid: 8f4a17c1-7995-4913-af50-ae9a276f397a}, zone: b}
  - {addresses: [10.244.0.15], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-9, targetRef: {kind: Pod, name: web-3, namespace: fleet, uid: c5bcd7d2-5c5a-44a2-8584-adc72e610a8d}, zone: a}
  - {addresses: [10.244.0.13], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: fleet, uid: 7aae482a-1a99-4c6b-ad89-42d847d3a9f1}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2027-01-01T01:34:34Z"
  creationTimestamp: "2027-01-01T01:34:34Z"
  generateName: standby-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: standby
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"96181d1d-0e64-40ef-95d2-f5c61bf3a4a3"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: standby-dqczc
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: standby, uid: 96181d1d-0e64-40ef-95d2-f5c61bf3a4a3}
  uid: 79bc2554-b8f0-4587-88e3-32ec8db85cfe
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.12], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: control}], forZones: [{name: a}, {name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-5, namespace: fleet, uid: 8f4a17c1-7995-4913-af50-ae9a276f397a}, zone: b}
  - {addresses: [10.244.0.13], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: fleet, uid: 7aae482a-1a99-4c6b-ad89-42d847d3a9f1}, zone: a}
  - {addresses: [10.244.0.14], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-2, namespace: fleet, uid: 4d43a0b1-aa23-46c0-8afa-25a079818642}, zone: a}
  - {addresses: [10.244.0.16], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: control}], forZones: [{name: a}, {name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-4, namespace: fleet, uid: 7adf5d61-d2ed-4b62-9207-544d3ba924b4}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: standby-topology
    toporoute.io/mirror-of: standby
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"5f55d306-3226-4081-a02d-581f0f043318"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: standby-topology-ipv4-0
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: standby-topology, uid: 5f55d306-3226-4081-a02d-581f0f043318}
  uid: 55b11c97-5d89-4b74-87d2-7b7ffc303ce3
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.9], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: callers-3, namespace: shop, uid: 8605fce9-4a3a-43ac-ada8-6c100e9ffd29}, zone: b}
  - {addresses: [10.244.0.10], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-2, targetRef: {kind: Pod, name: callers-1, namespace: shop, uid: 177f728a-86a0-489e-b7cb-3ee6ec925bdb}, zone: a}
  - {addresses: [10.244.0.11], conditions: {ready: true, serving: true, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: callers-2, namespace: shop, uid: 5be5e651-0eb7-4403-8b76-4f0edb84568f}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2027-01-01T01:34:30Z"
  creationTimestamp: "2027-01-01T01:34:30Z"
  generateName: callers-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: callers
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"31dfc5dc-2db2-494b-b019-53c65bbf712c"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:30Z"}
  name: callers-29wk5
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: callers, uid: 31dfc5dc-2db2-494b-b019-53c65bbf712c}
  uid: 306658fa-8c2f-472a-9c30-9e43da886433
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 6c47672b-4d97-405b-b2c3-08d7d5a967a9}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: 009b571a-a572-46d5-b2d9-86db73653816}, zone: b}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: cc052126-2e09-4139-b18a-6542e03337b0}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2027-01-01T01:34:32Z"
  creationTimestamp: "2027-01-01T01:34:33Z"
  generateName: exempt-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: exempt
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"a36e20f5-58c6-4349-b631-362ec22325e4"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:33Z"}
  name: exempt-gzvbk
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: exempt, uid: a36e20f5-58c6-4349-b631-362ec22325e4}
  uid: 769996e4-68b1-4d75-9b32-9445f7cce32a
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 9e2d7f78-30e2-4263-8327-27cd7dd5779a}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: 688d6959-0017-49f0-8f10-11b579944e7a}, zone: b}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 758c2e2a-ef24-48ab-8e7f-5fb739d17061}, zone: a}
  - {addresses: [10.244.0.1], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 266fa27c-c164-4bcd-8226-f08e2d30bb9e}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: 1e7bc680-66ee-46ea-b6c3-ce64a98ddd02}, zone: b}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2027-01-01T01:34:32Z"
  creationTimestamp: "2027-01-01T01:34:33Z"
  generateName: exempt-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: exempt
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"a36e20f5-58c6-4349-b631-362ec22325e4"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:33Z"}
  name: exempt-vmgqw
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: exempt, uid: a36e20f5-58c6-4349-b631-362ec22325e4}
  uid: c9de54f3-781e-46d3-aa7f-01cbfebef8dc
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 266fa27c-c164-4bcd-8226-f08e2d30bb9e}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: 1e7bc680-66ee-46ea-b6c3-ce64a98ddd02}, zone: b}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 9e2d7f78-30e2-4263-8327-27cd7dd5779a}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2027-01-01T01:34:33Z"
  creationTimestamp: "2027-01-01T01:34:33Z"
  generateName: headless-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: headless
    service.kubernetes.io/headless: ""
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:service.kubernetes.io/headless': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"948ffe29-e8c2-4b51-ae7e-d1958043db23"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:33Z"}
  name: headless-bct24
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: headless, uid: 948ffe29-e8c2-4b51-ae7e-d1958043db23}
  uid: dd59032c-a06d-429d-b0be-6257557a6925
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: 688d6959-0017-49f0-8f10-11b579944e7a}, zone: b}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: cc052126-2e09-4139-b18a-6542e03337b0}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: 009b571a-a572-46d5-b2d9-86db73653816}, zone: b}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 758c2e2a-ef24-48ab-8e7f-5fb739d17061}, zone: a}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 6c47672b-4d97-405b-b2c3-08d7d5a967a9}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2027-01-01T01:34:33Z"
  creationTimestamp: "2027-01-01T01:34:33Z"
  generateName: headless-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: headless
    service.kubernetes.io/headless: ""
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:service.kubernetes.io/headless': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"948ffe29-e8c2-4b51-ae7e-d1958043db23"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:33Z"}
  name: headless-lgt6w
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: headless, uid: 948ffe29-e8c2-4b51-ae7e-d1958043db23}
  uid: 540d1b6b-a713-4d8c-ab57-f942244f143b
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: 009b571a-a572-46d5-b2d9-86db73653816}, zone: b}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-5}, {name: a1-6}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 758c2e2a-ef24-48ab-8e7f-5fb739d17061}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: 688d6959-0017-49f0-8f10-11b579944e7a}, zone: b}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: cc052126-2e09-4139-b18a-6542e03337b0}, zone: a}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 6c47672b-4d97-405b-b2c3-08d7d5a967a9}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:30Z"
  generateName: in-place-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: in-place
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/in-place': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"80597a68-ae4b-445d-a87b-3d01bf6623ad"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: in-place-894vw
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: in-place, uid: 80597a68-ae4b-445d-a87b-3d01bf6623ad}
  uid: 649b3a7a-f58f-41f6-8bea-6ec31828b6d7
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv6
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: ['fd00:244::3'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-5}, {name: a1-6}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 758c2e2a-ef24-48ab-8e7f-5fb739d17061}, zone: a}
  - {addresses: ['fd00:244::1'], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 266fa27c-c164-4bcd-8226-f08e2d30bb9e}, zone: a}
  - {addresses: ['fd00:244::7'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: 1e7bc680-66ee-46ea-b6c3-ce64a98ddd02}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:30Z"
  generateName: in-place-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: in-place
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/in-place': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"80597a68-ae4b-445d-a87b-3d01bf6623ad"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: in-place-9r94g
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: in-place, uid: 80597a68-ae4b-445d-a87b-3d01bf6623ad}
  uid: 0bfc52d9-ffd1-4ab7-8c66-44924019f55b
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: 1e7bc680-66ee-46ea-b6c3-ce64a98ddd02}, zone: b}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-6}, {name: a1-7}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 9e2d7f78-30e2-4263-8327-27cd7dd5779a}, zone: a}
  - {addresses: [10.244.0.1], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 266fa27c-c164-4bcd-8226-f08e2d30bb9e}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:30Z"
  generateName: in-place-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: in-place
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/in-place': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"80597a68-ae4b-445d-a87b-3d01bf6623ad"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: in-place-h9qhn
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: in-place, uid: 80597a68-ae4b-445d-a87b-3d01bf6623ad}
  uid: 8c79f013-8f98-4613-9fcb-ad8f6f0979aa
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv6
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: ['fd00:244::2'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: 688d6959-0017-49f0-8f10-11b579944e7a}, zone: b}
  - {addresses: ['fd00:244::4'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-6}, {name: a1-7}, {name: a1-8}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 9e2d7f78-30e2-4263-8327-27cd7dd5779a}, zone: a}
  - {addresses: ['fd00:244::6'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: cc052126-2e09-4139-b18a-6542e03337b0}, zone: a}
  - {addresses: ['fd00:244::8'], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 6c47672b-4d97-405b-b2c3-08d7d5a967a9}, zone: a}
  - {addresses: ['fd00:244::5'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: 009b571a-a572-46d5-b2d9-86db73653816}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:30Z"
  generateName: in-place-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: in-place
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/in-place': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"80597a68-ae4b-445d-a87b-3d01bf6623ad"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: in-place-rfw5m
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: in-place, uid: 80597a68-ae4b-445d-a87b-3d01bf6623ad}
  uid: e17bab9d-129b-4067-b07a-89eef6e79619
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-7}, {name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: 009b571a-a572-46d5-b2d9-86db73653816}, zone: b}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-7}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 758c2e2a-ef24-48ab-8e7f-5fb739d17061}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-7}, {name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: 688d6959-0017-49f0-8f10-11b579944e7a}, zone: b}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-6}, {name: a1-7}, {name: a1-8}, {name: a3-0}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: cc052126-2e09-4139-b18a-6542e03337b0}, zone: a}
  - {addresses: [10.244.0.1], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 266fa27c-c164-4bcd-8226-f08e2d30bb9e}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:30Z"
  generateName: in-place-spillover-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: in-place-spillover
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/in-place': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"bcc408ce-bcf0-4ffd-ab57-5bedf854e0a1"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: in-place-spillover-j76rc
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: in-place-spillover, uid: bcc408ce-bcf0-4ffd-ab57-5bedf854e0a1}
  uid: 82b0c3fb-0648-46f6-b0af-29995d92b429
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-6}, {name: a1-7}, {name: b1-0}, {name: b1-1}], forZones: [{name: a}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: 1e7bc680-66ee-46ea-b6c3-ce64a98ddd02}, zone: b}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-7}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 9e2d7f78-30e2-4263-8327-27cd7dd5779a}, zone: a}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 6c47672b-4d97-405b-b2c3-08d7d5a967a9}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:30Z"
  generateName: in-place-spillover-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: in-place-spillover
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/in-place': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"bcc408ce-bcf0-4ffd-ab57-5bedf854e0a1"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: in-place-spillover-jjxvx
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: in-place-spillover, uid: bcc408ce-bcf0-4ffd-ab57-5bedf854e0a1}
  uid: c244b94a-e3bf-492a-950c-48ceb73e7f04
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: cc052126-2e09-4139-b18a-6542e03337b0}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: 1e7bc680-66ee-46ea-b6c3-ce64a98ddd02}, zone: b}
  - {addresses: [10.244.0.1], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 266fa27c-c164-4bcd-8226-f08e2d30bb9e}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:30Z"
  generateName: invalid-annotation-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: invalid-annotation
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"a2060eb3-248b-4635-b4b4-d0eba0df4d84"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:33Z"}
  name: invalid-annotation-8v788
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: invalid-annotation, uid: a2060eb3-248b-4635-b4b4-d0eba0df4d84}
  uid: 418aa18d-592e-4a86-8d05-30ac1d33fb3b
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 9e2d7f78-30e2-4263-8327-27cd7dd5779a}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: 009b571a-a572-46d5-b2d9-86db73653816}, zone: b}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 758c2e2a-ef24-48ab-8e7f-5fb739d17061}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: 688d6959-0017-49f0-8f10-11b579944e7a}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 6c47672b-4d97-405b-b2c3-08d7d5a967a9}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:30Z"
  generateName: invalid-annotation-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: invalid-annotation
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"a2060eb3-248b-4635-b4b4-d0eba0df4d84"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:33Z"}
  name: invalid-annotation-f7p2h
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: invalid-annotation, uid: a2060eb3-248b-4635-b4b4-d0eba0df4d84}
  uid: a519247e-cf1f-42e1-8f09-09d9be480d6f
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-5}, {name: a1-6}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 758c2e2a-ef24-48ab-8e7f-5fb739d17061}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-6}, {name: a1-7}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 9e2d7f78-30e2-4263-8327-27cd7dd5779a}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: invalid-annotation-topology
    toporoute.io/mirror-of: invalid-annotation
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"5ac1d1c0-ee90-4f92-a01a-0a0de3f690ed"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: invalid-annotation-topology-ipv4-0
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: invalid-annotation-topology, uid: 5ac1d1c0-ee90-4f92-a01a-0a0de3f690ed}
  uid: 52814257-e64c-4383-98d9-e9090218ea9c
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 266fa27c-c164-4bcd-8226-f08e2d30bb9e}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: cc052126-2e09-4139-b18a-6542e03337b0}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: 1e7bc680-66ee-46ea-b6c3-ce64a98ddd02}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: invalid-annotation-topology
    toporoute.io/mirror-of: invalid-annotation
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"5ac1d1c0-ee90-4f92-a01a-0a0de3f690ed"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: invalid-annotation-topology-ipv4-1
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: invalid-annotation-topology, uid: 5ac1d1c0-ee90-4f92-a01a-0a0de3f690ed}
  uid: 0a5fe756-f025-44b7-96d8-34a7f5205bb6
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: 688d6959-0017-49f0-8f10-11b579944e7a}, zone: b}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: 009b571a-a572-46d5-b2d9-86db73653816}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 6c47672b-4d97-405b-b2c3-08d7d5a967a9}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: invalid-annotation-topology
    toporoute.io/mirror-of: invalid-annotation
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"5ac1d1c0-ee90-4f92-a01a-0a0de3f690ed"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: invalid-annotation-topology-ipv4-2
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: invalid-annotation-topology, uid: 5ac1d1c0-ee90-4f92-a01a-0a0de3f690ed}
  uid: e015149f-7cb8-47bb-86cd-3f65233f9122
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: 009b571a-a572-46d5-b2d9-86db73653816}, zone: b}
  - {addresses: [10.244.0.1], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 266fa27c-c164-4bcd-8226-f08e2d30bb9e}, zone: a}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 758c2e2a-ef24-48ab-8e7f-5fb739d17061}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 9e2d7f78-30e2-4263-8327-27cd7dd5779a}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: 688d6959-0017-49f0-8f10-11b579944e7a}, zone: b}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2027-01-01T01:34:33Z"
  creationTimestamp: "2027-01-01T01:34:33Z"
  generateName: local-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: local
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"ea2ac91d-7ea4-4fec-9526-131d990c9544"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:33Z"}
  name: local-5c2d2
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: local, uid: ea2ac91d-7ea4-4fec-9526-131d990c9544}
  uid: 6c0c7a17-b762-4d1a-bdaf-29cf6091e0a0
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: cc052126-2e09-4139-b18a-6542e03337b0}, zone: a}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 6c47672b-4d97-405b-b2c3-08d7d5a967a9}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: 1e7bc680-66ee-46ea-b6c3-ce64a98ddd02}, zone: b}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2027-01-01T01:34:33Z"
  creationTimestamp: "2027-01-01T01:34:33Z"
  generateName: local-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: local
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"ea2ac91d-7ea4-4fec-9526-131d990c9544"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:33Z"}
  name: local-jbwc4
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: local, uid: ea2ac91d-7ea4-4fec-9526-131d990c9544}
  uid: 0e77c408-fe7c-474a-95aa-aff201a0f493
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv6
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: ['fd00:244::2'], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: 688d6959-0017-49f0-8f10-11b579944e7a}, zone: b}
  - {addresses: ['fd00:244::8'], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 6c47672b-4d97-405b-b2c3-08d7d5a967a9}, zone: a}
  - {addresses: ['fd00:244::1'], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 266fa27c-c164-4bcd-8226-f08e2d30bb9e}, zone: a}
  - {addresses: ['fd00:244::6'], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: cc052126-2e09-4139-b18a-6542e03337b0}, zone: a}
  - {addresses: ['fd00:244::7'], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: 1e7bc680-66ee-46ea-b6c3-ce64a98ddd02}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:30Z"
  generateName: mirror-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"8a96950c-1d6a-4a9a-91d2-4b4ef5450acd"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: mirror-4jjqd
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: mirror, uid: 8a96950c-1d6a-4a9a-91d2-4b4ef5450acd}
  uid: 1ad8cbf3-0ee4-45c9-865e-2321f4a9574e
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 266fa27c-c164-4bcd-8226-f08e2d30bb9e}, zone: a}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 6c47672b-4d97-405b-b2c3-08d7d5a967a9}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: cc052126-2e09-4139-b18a-6542e03337b0}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: 1e7bc680-66ee-46ea-b6c3-ce64a98ddd02}, zone: b}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 9e2d7f78-30e2-4263-8327-27cd7dd5779a}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:30Z"
  generateName: mirror-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"8a96950c-1d6a-4a9a-91d2-4b4ef5450acd"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: mirror-7flvl
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: mirror, uid: 8a96950c-1d6a-4a9a-91d2-4b4ef5450acd}
  uid: 6fa7d3c9-328e-40b6-88e5-947872cf0b28
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-1}], forZones: [{name: a}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 9e2d7f78-30e2-4263-8327-27cd7dd5779a}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}], forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: 009b571a-a572-46d5-b2d9-86db73653816}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 6c47672b-4d97-405b-b2c3-08d7d5a967a9}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:30Z"
  generateName: mirror-host-only-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: mirror-host-only
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"e4cfe2b3-f5da-40f0-8012-a0c12c98fd0a"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:33Z"}
  name: mirror-host-only-n6zfj
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: mirror-host-only, uid: e4cfe2b3-f5da-40f0-8012-a0c12c98fd0a}
  uid: 77b8e897-3fe7-41f7-a26b-01432f44ef67
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}], forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 758c2e2a-ef24-48ab-8e7f-5fb739d17061}, zone: a}
  - {addresses: [10.244.0.1], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 266fa27c-c164-4bcd-8226-f08e2d30bb9e}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: 688d6959-0017-49f0-8f10-11b579944e7a}, zone: b}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: cc052126-2e09-4139-b18a-6542e03337b0}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-1}], forZones: [{name: b}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: 1e7bc680-66ee-46ea-b6c3-ce64a98ddd02}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:30Z"
  generateName: mirror-host-only-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: mirror-host-only
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"e4cfe2b3-f5da-40f0-8012-a0c12c98fd0a"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:33Z"}
  name: mirror-host-only-qsvb6
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: mirror-host-only, uid: e4cfe2b3-f5da-40f0-8012-a0c12c98fd0a}
  uid: 1228fcef-a4d3-4e02-a719-8160d47086c0
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 9e2d7f78-30e2-4263-8327-27cd7dd5779a}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: 009b571a-a572-46d5-b2d9-86db73653816}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 6c47672b-4d97-405b-b2c3-08d7d5a967a9}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-host-only-topology
    toporoute.io/mirror-of: mirror-host-only
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"c9b2dc63-17e8-4ff1-99e1-53bdb86d0b32"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: mirror-host-only-topology-ipv4-0
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-host-only-topology, uid: c9b2dc63-17e8-4ff1-99e1-53bdb86d0b32}
  uid: d28be058-da64-4e63-8f5e-702661bab56b
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 266fa27c-c164-4bcd-8226-f08e2d30bb9e}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: 688d6959-0017-49f0-8f10-11b579944e7a}, zone: b}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 758c2e2a-ef24-48ab-8e7f-5fb739d17061}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: cc052126-2e09-4139-b18a-6542e03337b0}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: 1e7bc680-66ee-46ea-b6c3-ce64a98ddd02}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-host-only-topology
    toporoute.io/mirror-of: mirror-host-only
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"c9b2dc63-17e8-4ff1-99e1-53bdb86d0b32"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: mirror-host-only-topology-ipv4-1
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-host-only-topology, uid: c9b2dc63-17e8-4ff1-99e1-53bdb86d0b32}
  uid: bdcec193-92fe-4862-96f4-87e4127a460b
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv6
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: ['fd00:244::4'], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 9e2d7f78-30e2-4263-8327-27cd7dd5779a}, zone: a}
  - {addresses: ['fd00:244::5'], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: 009b571a-a572-46d5-b2d9-86db73653816}, zone: b}
  - {addresses: ['fd00:244::3'], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 758c2e2a-ef24-48ab-8e7f-5fb739d17061}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:30Z"
  generateName: mirror-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"8a96950c-1d6a-4a9a-91d2-4b4ef5450acd"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: mirror-mbgqx
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: mirror, uid: 8a96950c-1d6a-4a9a-91d2-4b4ef5450acd}
  uid: 5a0eeb10-40b9-4365-a5d4-eb11fb688774
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: 009b571a-a572-46d5-b2d9-86db73653816}, zone: b}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: 688d6959-0017-49f0-8f10-11b579944e7a}, zone: b}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 758c2e2a-ef24-48ab-8e7f-5fb739d17061}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:30Z"
  generateName: mirror-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"8a96950c-1d6a-4a9a-91d2-4b4ef5450acd"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: mirror-mgtnj
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: mirror, uid: 8a96950c-1d6a-4a9a-91d2-4b4ef5450acd}
  uid: 495b5d3b-e50a-46d7-9da2-66cdc6c03960
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: 1e7bc680-66ee-46ea-b6c3-ce64a98ddd02}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 6c47672b-4d97-405b-b2c3-08d7d5a967a9}, zone: a}
  - {addresses: [10.244.0.1], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 266fa27c-c164-4bcd-8226-f08e2d30bb9e}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2027-01-01T01:34:30Z"
  creationTimestamp: "2027-01-01T01:34:30Z"
  generateName: mirror-spillover-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: mirror-spillover
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"1129087c-8fd9-4a6c-be43-4c6d17682748"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:30Z"}
  name: mirror-spillover-bc7xg
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: mirror-spillover, uid: 1129087c-8fd9-4a6c-be43-4c6d17682748}
  uid: 5c7d85ec-2c62-42f6-a793-b39e79f07b03
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: 009b571a-a572-46d5-b2d9-86db73653816}, zone: b}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 9e2d7f78-30e2-4263-8327-27cd7dd5779a}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: 688d6959-0017-49f0-8f10-11b579944e7a}, zone: b}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2027-01-01T01:34:30Z"
  creationTimestamp: "2027-01-01T01:34:30Z"
  generateName: mirror-spillover-clients-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: mirror-spillover-clients
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"38df57f7-5ef3-4fe0-a34b-0de30ee8a093"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:30Z"}
  name: mirror-spillover-clients-nfgpn
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: mirror-spillover-clients, uid: 38df57f7-5ef3-4fe0-a34b-0de30ee8a093}
  uid: 893ddbcc-56d0-482e-874a-c5d2c1dc9458
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-1}, {name: a1-2}, {name: a1-4}, {name: a1-5}, {name: a1-7}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 758c2e2a-ef24-48ab-8e7f-5fb739d17061}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-1}, {name: a1-2}, {name: a1-4}, {name: a1-5}, {name: a1-7}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 9e2d7f78-30e2-4263-8327-27cd7dd5779a}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-spillover-clients-topology
    toporoute.io/mirror-of: mirror-spillover-clients
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"caf984db-31fb-423e-8936-d3ea680883ca"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: mirror-spillover-clients-topology-ipv4-0
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-spillover-clients-topology, uid: caf984db-31fb-423e-8936-d3ea680883ca}
  uid: 0e579a82-39f8-4f86-8c4b-f0cfb48a6b5d
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: 688d6959-0017-49f0-8f10-11b579944e7a}, zone: b}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: 009b571a-a572-46d5-b2d9-86db73653816}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-spillover-clients-topology
    toporoute.io/mirror-of: mirror-spillover-clients
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"caf984db-31fb-423e-8936-d3ea680883ca"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: mirror-spillover-clients-topology-ipv4-1
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-spillover-clients-topology, uid: caf984db-31fb-423e-8936-d3ea680883ca}
  uid: 1d6be5b3-a989-4ca8-9f3b-b10f08adcfcf
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 266fa27c-c164-4bcd-8226-f08e2d30bb9e}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-2}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: cc052126-2e09-4139-b18a-6542e03337b0}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: 1e7bc680-66ee-46ea-b6c3-ce64a98ddd02}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 6c47672b-4d97-405b-b2c3-08d7d5a967a9}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-spillover-clients-topology
    toporoute.io/mirror-of: mirror-spillover-clients
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"caf984db-31fb-423e-8936-d3ea680883ca"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: mirror-spillover-clients-topology-ipv4-2
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-spillover-clients-topology, uid: caf984db-31fb-423e-8936-d3ea680883ca}
  uid: 7d3d5ef9-4e41-4d60-9f56-19f24eab62e8
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: cc052126-2e09-4139-b18a-6542e03337b0}, zone: a}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 758c2e2a-ef24-48ab-8e7f-5fb739d17061}, zone: a}
  - {addresses: [10.244.0.1], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 266fa27c-c164-4bcd-8226-f08e2d30bb9e}, zone: a}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 6c47672b-4d97-405b-b2c3-08d7d5a967a9}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: 1e7bc680-66ee-46ea-b6c3-ce64a98ddd02}, zone: b}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2027-01-01T01:34:30Z"
  creationTimestamp: "2027-01-01T01:34:30Z"
  generateName: mirror-spillover-clients-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: mirror-spillover-clients
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"38df57f7-5ef3-4fe0-a34b-0de30ee8a093"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:30Z"}
  name: mirror-spillover-clients-z2t8h
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: mirror-spillover-clients, uid: 38df57f7-5ef3-4fe0-a34b-0de30ee8a093}
  uid: ab2e6bae-1582-47d5-8368-f617da884764
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 9e2d7f78-30e2-4263-8327-27cd7dd5779a}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: 009b571a-a572-46d5-b2d9-86db73653816}, zone: b}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 758c2e2a-ef24-48ab-8e7f-5fb739d17061}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: cc052126-2e09-4139-b18a-6542e03337b0}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: 688d6959-0017-49f0-8f10-11b579944e7a}, zone: b}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2027-01-01T01:34:30Z"
  creationTimestamp: "2027-01-01T01:34:30Z"
  generateName: mirror-spillover-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: mirror-spillover
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"1129087c-8fd9-4a6c-be43-4c6d17682748"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:30Z"}
  name: mirror-spillover-sphf4
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: mirror-spillover, uid: 1129087c-8fd9-4a6c-be43-4c6d17682748}
  uid: e972c99e-dc2d-4534-b66c-4bb9ecc2111a
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-3}, {name: a1-4}, {name: a1-5}, {name: a1-6}], forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 758c2e2a-ef24-48ab-8e7f-5fb739d17061}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-1}, {name: a1-2}, {name: a1-6}], forZones: [{name: a}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 9e2d7f78-30e2-4263-8327-27cd7dd5779a}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-spillover-topology
    toporoute.io/mirror-of: mirror-spillover
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"87520b4e-bff8-42af-9aa9-dfc4df37a3a4"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: mirror-spillover-topology-ipv4-0
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-spillover-topology, uid: 87520b4e-bff8-42af-9aa9-dfc4df37a3a4}
  uid: c26e2c5e-e1be-4637-99f8-3ec8f8e7ecbf
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 266fa27c-c164-4bcd-8226-f08e2d30bb9e}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a2-0}, {name: a2-1}, {name: b1-0}, {name: b1-1}], forZones: [{name: a}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: 1e7bc680-66ee-46ea-b6c3-ce64a98ddd02}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 6c47672b-4d97-405b-b2c3-08d7d5a967a9}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-spillover-topology
    toporoute.io/mirror-of: mirror-spillover
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"87520b4e-bff8-42af-9aa9-dfc4df37a3a4"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: mirror-spillover-topology-ipv4-1
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-spillover-topology, uid: 87520b4e-bff8-42af-9aa9-dfc4df37a3a4}
  uid: 68f2f305-c889-4188-993f-864812aefd6d
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-9}, {name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: 688d6959-0017-49f0-8f10-11b579944e7a}, zone: b}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: 009b571a-a572-46d5-b2d9-86db73653816}, zone: b}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-6}, {name: a1-7}, {name: a1-8}, {name: a3-0}], forZones: [{name: a}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: cc052126-2e09-4139-b18a-6542e03337b0}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-spillover-topology
    toporoute.io/mirror-of: mirror-spillover
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"87520b4e-bff8-42af-9aa9-dfc4df37a3a4"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: mirror-spillover-topology-ipv4-2
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-spillover-topology, uid: 87520b4e-bff8-42af-9aa9-dfc4df37a3a4}
  uid: 69230b5a-8393-4b0b-b15b-5e0c6e482e52
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-5}, {name: a1-6}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 758c2e2a-ef24-48ab-8e7f-5fb739d17061}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-6}, {name: a1-7}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 9e2d7f78-30e2-4263-8327-27cd7dd5779a}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-topology
    toporoute.io/mirror-of: mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"66e15ce9-2803-4585-bb75-515b6beb4227"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: mirror-topology-ipv4-0
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-topology, uid: 66e15ce9-2803-4585-bb75-515b6beb4227}
  uid: 9c597c77-1f32-493d-97ea-ff90006e6213
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 266fa27c-c164-4bcd-8226-f08e2d30bb9e}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: cc052126-2e09-4139-b18a-6542e03337b0}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: 1e7bc680-66ee-46ea-b6c3-ce64a98ddd02}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 6c47672b-4d97-405b-b2c3-08d7d5a967a9}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-topology
    toporoute.io/mirror-of: mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"66e15ce9-2803-4585-bb75-515b6beb4227"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: mirror-topology-ipv4-1
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-topology, uid: 66e15ce9-2803-4585-bb75-515b6beb4227}
  uid: fe5fba15-62da-476c-afb3-664881c710e2
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: 688d6959-0017-49f0-8f10-11b579944e7a}, zone: b}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: 009b571a-a572-46d5-b2d9-86db73653816}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-topology
    toporoute.io/mirror-of: mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"66e15ce9-2803-4585-bb75-515b6beb4227"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: mirror-topology-ipv4-2
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-topology, uid: 66e15ce9-2803-4585-bb75-515b6beb4227}
  uid: 677786b9-24ad-4c05-bc94-b778c92bf5f9
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv6
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: ['fd00:244::3'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-5}, {name: a1-6}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 758c2e2a-ef24-48ab-8e7f-5fb739d17061}, zone: a}
  - {addresses: ['fd00:244::4'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-6}, {name: a1-7}, {name: a1-8}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 9e2d7f78-30e2-4263-8327-27cd7dd5779a}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-topology
    toporoute.io/mirror-of: mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"66e15ce9-2803-4585-bb75-515b6beb4227"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: mirror-topology-ipv6-0
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-topology, uid: 66e15ce9-2803-4585-bb75-515b6beb4227}
  uid: 54e9135d-e50b-4c9d-8017-f334abc879b3
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv6
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: ['fd00:244::1'], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 266fa27c-c164-4bcd-8226-f08e2d30bb9e}, zone: a}
  - {addresses: ['fd00:244::2'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: 688d6959-0017-49f0-8f10-11b579944e7a}, zone: b}
  - {addresses: ['fd00:244::6'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: cc052126-2e09-4139-b18a-6542e03337b0}, zone: a}
  - {addresses: ['fd00:244::7'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: 1e7bc680-66ee-46ea-b6c3-ce64a98ddd02}, zone: b}
  - {addresses: ['fd00:244::8'], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 6c47672b-4d97-405b-b2c3-08d7d5a967a9}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-topology
    toporoute.io/mirror-of: mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"66e15ce9-2803-4585-bb75-515b6beb4227"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: mirror-topology-ipv6-1
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-topology, uid: 66e15ce9-2803-4585-bb75-515b6beb4227}
  uid: 762de587-ab00-45fa-870f-26269d6978dd
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv6
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: ['fd00:244::5'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: 009b571a-a572-46d5-b2d9-86db73653816}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-topology
    toporoute.io/mirror-of: mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"66e15ce9-2803-4585-bb75-515b6beb4227"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: mirror-topology-ipv6-2
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-topology, uid: 66e15ce9-2803-4585-bb75-515b6beb4227}
  uid: 5139631a-3aff-4f14-b055-da1b6696a676
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 758c2e2a-ef24-48ab-8e7f-5fb739d17061}, zone: a}
  - {addresses: [10.244.0.1], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 266fa27c-c164-4bcd-8226-f08e2d30bb9e}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: cc052126-2e09-4139-b18a-6542e03337b0}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2027-01-01T01:34:30Z"
  creationTimestamp: "2027-01-01T01:34:30Z"
  generateName: name-taken-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: name-taken
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"3f64ba1e-d364-40e6-9b3d-0dbad67d724d"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:30Z"}
  name: name-taken-6ggcm
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: name-taken, uid: 3f64ba1e-d364-40e6-9b3d-0dbad67d724d}
  uid: 4a3b76b9-9134-4db4-9cf8-87d2852d3270
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: 009b571a-a572-46d5-b2d9-86db73653816}, zone: b}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: 1e7bc680-66ee-46ea-b6c3-ce64a98ddd02}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 6c47672b-4d97-405b-b2c3-08d7d5a967a9}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 9e2d7f78-30e2-4263-8327-27cd7dd5779a}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: 688d6959-0017-49f0-8f10-11b579944e7a}, zone: b}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2027-01-01T01:34:30Z"
  creationTimestamp: "2027-01-01T01:34:30Z"
  generateName: name-taken-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: name-taken
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"3f64ba1e-d364-40e6-9b3d-0dbad67d724d"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:30Z"}
  name: name-taken-q9lqh
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: name-taken, uid: 3f64ba1e-d364-40e6-9b3d-0dbad67d724d}
  uid: b1488bf9-541e-4bbd-ab34-9c767a4af622
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 758c2e2a-ef24-48ab-8e7f-5fb739d17061}, zone: a}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 6c47672b-4d97-405b-b2c3-08d7d5a967a9}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: cc052126-2e09-4139-b18a-6542e03337b0}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: 009b571a-a572-46d5-b2d9-86db73653816}, zone: b}
  - {addresses: [10.244.0.1], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 266fa27c-c164-4bcd-8226-f08e2d30bb9e}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:30Z"
  generateName: native-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: native
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"43e42a0d-84c9-47bb-ac91-8c1964658813"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: native-9ss7f
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: native, uid: 43e42a0d-84c9-47bb-ac91-8c1964658813}
  uid: c5bf8094-3576-47a4-8436-775303d7171d
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: 688d6959-0017-49f0-8f10-11b579944e7a}, zone: b}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: 1e7bc680-66ee-46ea-b6c3-ce64a98ddd02}, zone: b}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 9e2d7f78-30e2-4263-8327-27cd7dd5779a}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:30Z"
  generateName: native-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: native
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"43e42a0d-84c9-47bb-ac91-8c1964658813"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: native-fh4bl
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: native, uid: 43e42a0d-84c9-47bb-ac91-8c1964658813}
  uid: 91ba8940-886a-41d3-89d2-d780895b4dfd
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-1}], forZones: [{name: b}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: 1e7bc680-66ee-46ea-b6c3-ce64a98ddd02}, zone: b}
  - {addresses: [10.244.0.1], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 266fa27c-c164-4bcd-8226-f08e2d30bb9e}, zone: a}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 6c47672b-4d97-405b-b2c3-08d7d5a967a9}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: 688d6959-0017-49f0-8f10-11b579944e7a}, zone: b}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-1}], forZones: [{name: a}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 9e2d7f78-30e2-4263-8327-27cd7dd5779a}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2027-01-01T01:34:30Z"
  creationTimestamp: "2027-01-01T01:34:30Z"
  generateName: native-own-value-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: native-own-value
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"66ce40e6-134a-462a-9cc4-cae1e2c091a5"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:30Z"}
  name: native-own-value-7wxl8
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: native-own-value, uid: 66ce40e6-134a-462a-9cc4-cae1e2c091a5}
  uid: e00cbbc6-885a-4a8b-adc1-4310e6ed841e
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}], forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: 009b571a-a572-46d5-b2d9-86db73653816}, zone: b}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: cc052126-2e09-4139-b18a-6542e03337b0}, zone: a}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}], forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 758c2e2a-ef24-48ab-8e7f-5fb739d17061}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2027-01-01T01:34:30Z"
  creationTimestamp: "2027-01-01T01:34:30Z"
  generateName: native-own-value-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: native-own-value
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"66ce40e6-134a-462a-9cc4-cae1e2c091a5"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:30Z"}
  name: native-own-value-8kjgp
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: native-own-value, uid: 66ce40e6-134a-462a-9cc4-cae1e2c091a5}
  uid: 519afbfb-94e2-4cc9-965b-6d615541f442
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: cc052126-2e09-4139-b18a-6542e03337b0}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: 009b571a-a572-46d5-b2d9-86db73653816}, zone: b}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 758c2e2a-ef24-48ab-8e7f-5fb739d17061}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2027-01-01T01:34:33Z"
  creationTimestamp: "2027-01-01T01:34:33Z"
  generateName: no-policy-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: no-policy
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/in-place': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"7f5a4855-e614-4f71-83d8-2a28ffc9553b"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:33Z"}
  name: no-policy-2rv5j
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: no-policy, uid: 7f5a4855-e614-4f71-83d8-2a28ffc9553b}
  uid: fd7ff89b-3ef0-4929-8ec2-f4bc5bea7524
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: 1e7bc680-66ee-46ea-b6c3-ce64a98ddd02}, zone: b}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: 688d6959-0017-49f0-8f10-11b579944e7a}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 6c47672b-4d97-405b-b2c3-08d7d5a967a9}, zone: a}
  - {addresses: [10.244.0.1], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 266fa27c-c164-4bcd-8226-f08e2d30bb9e}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-1}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 9e2d7f78-30e2-4263-8327-27cd7dd5779a}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2027-01-01T01:34:33Z"
  creationTimestamp: "2027-01-01T01:34:33Z"
  generateName: no-policy-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: no-policy
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/in-place': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"7f5a4855-e614-4f71-83d8-2a28ffc9553b"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:33Z"}
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:endpoints': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:33Z"}
  name: no-policy-l2t67
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: no-policy, uid: 7f5a4855-e614-4f71-83d8-2a28ffc9553b}
  uid: 05474ab5-4226-49ba-a5cc-6073c2ebb855
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}], forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 758c2e2a-ef24-48ab-8e7f-5fb739d17061}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: cc052126-2e09-4139-b18a-6542e03337b0}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: 688d6959-0017-49f0-8f10-11b579944e7a}, zone: b}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2027-01-01T01:34:32Z"
  creationTimestamp: "2027-01-01T01:34:32Z"
  generateName: override-keys-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: override-keys
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"16354431-ed2d-43ab-bc82-8f153a75770f"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: override-keys-8vtq5
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: override-keys, uid: 16354431-ed2d-43ab-bc82-8f153a75770f}
  uid: 9c689a50-e161-485f-9227-4489bfd2ced0
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-1}], forZones: [{name: b}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: 1e7bc680-66ee-46ea-b6c3-ce64a98ddd02}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 6c47672b-4d97-405b-b2c3-08d7d5a967a9}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-1}], forZones: [{name: a}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 9e2d7f78-30e2-4263-8327-27cd7dd5779a}, zone: a}
  - {addresses: [10.244.0.1], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 266fa27c-c164-4bcd-8226-f08e2d30bb9e}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}], forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: 009b571a-a572-46d5-b2d9-86db73653816}, zone: b}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2027-01-01T01:34:32Z"
  creationTimestamp: "2027-01-01T01:34:32Z"
  generateName: override-keys-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: override-keys
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"16354431-ed2d-43ab-bc82-8f153a75770f"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: override-keys-l2zlr
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: override-keys, uid: 16354431-ed2d-43ab-bc82-8f153a75770f}
  uid: 1066069c-51c8-45dc-ad26-fd829041c109
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: 688d6959-0017-49f0-8f10-11b579944e7a}, zone: b}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 758c2e2a-ef24-48ab-8e7f-5fb739d17061}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: cc052126-2e09-4139-b18a-6542e03337b0}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: override-keys-topology
    toporoute.io/mirror-of: override-keys
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"964668ea-90e1-444c-90ab-6e8d25d5ffc7"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: override-keys-topology-ipv4-0
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: override-keys-topology, uid: 964668ea-90e1-444c-90ab-6e8d25d5ffc7}
  uid: 0ed50b26-4e61-4e55-9ce2-51ea6d949d7c
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 266fa27c-c164-4bcd-8226-f08e2d30bb9e}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-1}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 9e2d7f78-30e2-4263-8327-27cd7dd5779a}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: 009b571a-a572-46d5-b2d9-86db73653816}, zone: b}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: 1e7bc680-66ee-46ea-b6c3-ce64a98ddd02}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 6c47672b-4d97-405b-b2c3-08d7d5a967a9}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:33Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: override-keys-topology
    toporoute.io/mirror-of: override-keys
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"964668ea-90e1-444c-90ab-6e8d25d5ffc7"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:33Z"}
  name: override-keys-topology-ipv4-1
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: override-keys-topology, uid: 964668ea-90e1-444c-90ab-6e8d25d5ffc7}
  uid: ecc0edb3-1841-42a3-9cbe-6c10c8ec352c
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 6c47672b-4d97-405b-b2c3-08d7d5a967a9}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: cc052126-2e09-4139-b18a-6542e03337b0}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: 688d6959-0017-49f0-8f10-11b579944e7a}, zone: b}
  - {addresses: [10.244.0.1], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 266fa27c-c164-4bcd-8226-f08e2d30bb9e}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: 1e7bc680-66ee-46ea-b6c3-ce64a98ddd02}, zone: b}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2027-01-01T01:34:32Z"
  creationTimestamp: "2027-01-01T01:34:32Z"
  generateName: override-mode-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: override-mode
    tier: web
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}, 'f:toporoute.io/in-place': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"af29717a-275f-4e39-b850-64594b1722fc"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:32Z"}
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:endpoints': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:33Z"}
  name: override-mode-fc7s8
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: override-mode, uid: af29717a-275f-4e39-b850-64594b1722fc}
  uid: 0f7926a8-6a73-45dc-b310-dc21b0e02927
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: 009b571a-a572-46d5-b2d9-86db73653816}, zone: b}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-5}, {name: a1-6}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 758c2e2a-ef24-48ab-8e7f-5fb739d17061}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-6}, {name: a1-7}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 9e2d7f78-30e2-4263-8327-27cd7dd5779a}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2027-01-01T01:34:32Z"
  creationTimestamp: "2027-01-01T01:34:32Z"
  generateName: override-mode-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: override-mode
    tier: web
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}, 'f:toporoute.io/in-place': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"af29717a-275f-4e39-b850-64594b1722fc"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: override-mode-qvfvf
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: override-mode, uid: af29717a-275f-4e39-b850-64594b1722fc}
  uid: 2f1d1bde-5e1e-4a0c-87a7-0ba75c53fb80
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.245.0.2], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:30Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: example.com
    kubernetes.io/service-name: partial-port
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}}, 'f:ports': {}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:30Z"}
  name: partial-port-1
  namespace: shop
  uid: 3b5c7eeb-7663-486c-bf58-1dcf88b35ced
ports:
  - {name: http, port: 8080, protocol: TCP}
  - {name: admin, port: 8081, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.245.0.3], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:30Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: example.com
    kubernetes.io/service-name: partial-port
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}}, 'f:ports': {}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:30Z"}
  name: partial-port-2
  namespace: shop
  uid: ee214b36-7f06-4c0e-b8d3-83b10a4a3b2f
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.245.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}, {name: c}]}, nodeName: a1-0}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: partial-port-topology
    toporoute.io/mirror-of: partial-port
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"78876b78-583c-49d3-b785-32a8b1dcf0f3"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: partial-port-topology-ipv4-0
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: partial-port-topology, uid: 78876b78-583c-49d3-b785-32a8b1dcf0f3}
  uid: f197760e-3ca5-44aa-9f7f-11707d60df12
ports:
  - {name: admin, port: 8081, protocol: TCP}
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.245.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}, {name: c}]}, nodeName: b1-0}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: partial-port-topology
    toporoute.io/mirror-of: partial-port
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"78876b78-583c-49d3-b785-32a8b1dcf0f3"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: partial-port-topology-ipv4-1
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: partial-port-topology, uid: 78876b78-583c-49d3-b785-32a8b1dcf0f3}
  uid: 7bf01030-93a3-411f-97e8-17805322c30c
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 9e2d7f78-30e2-4263-8327-27cd7dd5779a}, zone: a}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 6c47672b-4d97-405b-b2c3-08d7d5a967a9}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: 1e7bc680-66ee-46ea-b6c3-ce64a98ddd02}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:30Z"
  generateName: retained-
  generation: 3
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: retained
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"e906af67-a59a-48a3-a9b6-55fdcc3f06a5"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: retained-6j8cs
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: retained, uid: e906af67-a59a-48a3-a9b6-55fdcc3f06a5}
  uid: e898f890-8821-4695-aa9e-246021728d34
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: cc052126-2e09-4139-b18a-6542e03337b0}, zone: a}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 758c2e2a-ef24-48ab-8e7f-5fb739d17061}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: 688d6959-0017-49f0-8f10-11b579944e7a}, zone: b}
  - {addresses: [10.244.0.1], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 266fa27c-c164-4bcd-8226-f08e2d30bb9e}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: 009b571a-a572-46d5-b2d9-86db73653816}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:30Z"
  generateName: retained-
  generation: 3
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: retained
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"e906af67-a59a-48a3-a9b6-55fdcc3f06a5"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: retained-lbdpf
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: retained, uid: e906af67-a59a-48a3-a9b6-55fdcc3f06a5}
  uid: 17bfda76-25cb-4fa6-838c-ded85ecab517
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 758c2e2a-ef24-48ab-8e7f-5fb739d17061}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 9e2d7f78-30e2-4263-8327-27cd7dd5779a}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: retained-topology
    toporoute.io/mirror-of: retained
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"f1c7dbe6-ff9e-4b00-8046-ccfde032b0e1"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: retained-topology-ipv4-0
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: retained-topology, uid: f1c7dbe6-ff9e-4b00-8046-ccfde032b0e1}
  uid: 203542cc-d123-4864-8f24-f9c44b6b603e
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: 1e7bc680-66ee-46ea-b6c3-ce64a98ddd02}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 6c47672b-4d97-405b-b2c3-08d7d5a967a9}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: retained-topology
    toporoute.io/mirror-of: retained
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"f1c7dbe6-ff9e-4b00-8046-ccfde032b0e1"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: retained-topology-ipv4-1
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: retained-topology, uid: f1c7dbe6-ff9e-4b00-8046-ccfde032b0e1}
  uid: 33dcecfd-3372-4b8c-adb6-c7e94597d40c
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 266fa27c-c164-4bcd-8226-f08e2d30bb9e}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: 688d6959-0017-49f0-8f10-11b579944e7a}, zone: b}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: 009b571a-a572-46d5-b2d9-86db73653816}, zone: b}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: cc052126-2e09-4139-b18a-6542e03337b0}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: retained-topology
    toporoute.io/mirror-of: retained
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"f1c7dbe6-ff9e-4b00-8046-ccfde032b0e1"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: retained-topology-ipv4-2
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: retained-topology, uid: f1c7dbe6-ff9e-4b00-8046-ccfde032b0e1}
  uid: a0158026-4899-4ed4-8f53-1ee4e99b128d
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-5}, {name: a1-6}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 758c2e2a-ef24-48ab-8e7f-5fb739d17061}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-6}, {name: a1-7}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 9e2d7f78-30e2-4263-8327-27cd7dd5779a}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology
    toporoute.io/mirror-of: selected-with-a-name-so-long-that-its-mirror-needs-a-hash
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"1597618a-bb67-44e3-a45f-6a96997c9c10"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology-ipv4-0
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology, uid: 1597618a-bb67-44e3-a45f-6a96997c9c10}
  uid: 75e6822b-5341-4fce-aacf-b996b9ea4d0a
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 266fa27c-c164-4bcd-8226-f08e2d30bb9e}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: 688d6959-0017-49f0-8f10-11b579944e7a}, zone: b}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: cc052126-2e09-4139-b18a-6542e03337b0}, zone: a}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 6c47672b-4d97-405b-b2c3-08d7d5a967a9}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology
    toporoute.io/mirror-of: selected-with-a-name-so-long-that-its-mirror-needs-a-hash
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"1597618a-bb67-44e3-a45f-6a96997c9c10"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology-ipv4-1
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology, uid: 1597618a-bb67-44e3-a45f-6a96997c9c10}
  uid: 58057dd4-4a58-40f2-8b76-860d6f0a65ec
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: 009b571a-a572-46d5-b2d9-86db73653816}, zone: b}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: 1e7bc680-66ee-46ea-b6c3-ce64a98ddd02}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:32Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology
    toporoute.io/mirror-of: selected-with-a-name-so-long-that-its-mirror-needs-a-hash
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"1597618a-bb67-44e3-a45f-6a96997c9c10"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology-ipv4-2
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology, uid: 1597618a-bb67-44e3-a45f-6a96997c9c10}
  uid: 175c759e-5b49-4bcc-b44f-8f8a5699882c
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: 688d6959-0017-49f0-8f10-11b579944e7a}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 6c47672b-4d97-405b-b2c3-08d7d5a967a9}, zone: a}
  - {addresses: [10.244.0.1], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 266fa27c-c164-4bcd-8226-f08e2d30bb9e}, zone: a}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 758c2e2a-ef24-48ab-8e7f-5fb739d17061}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: cc052126-2e09-4139-b18a-6542e03337b0}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2027-01-01T01:34:32Z"
  creationTimestamp: "2027-01-01T01:34:32Z"
  generateName: selected-with-a-name-so-long-that-its-mirror-needs-a-hash-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: selected-with-a-name-so-long-that-its-mirror-needs-a-hash
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"54949bb4-9c32-44b5-998e-31e5c0d3f63c"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: selected-with-a-name-so-long-that-its-mirror-needs-a-hash-fsl4g
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: selected-with-a-name-so-long-that-its-mirror-needs-a-hash, uid: 54949bb4-9c32-44b5-998e-31e5c0d3f63c}
  uid: 6c02f84b-5810-4ead-99ed-e264091e57c3
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 9e2d7f78-30e2-4263-8327-27cd7dd5779a}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: 009b571a-a572-46d5-b2d9-86db73653816}, zone: b}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: 1e7bc680-66ee-46ea-b6c3-ce64a98ddd02}, zone: b}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2027-01-01T01:34:32Z"
  creationTimestamp: "2027-01-01T01:34:32Z"
  generateName: selected-with-a-name-so-long-that-its-mirror-needs-a-hash-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: selected-with-a-name-so-long-that-its-mirror-needs-a-hash
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"54949bb4-9c32-44b5-998e-31e5c0d3f63c"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: selected-with-a-name-so-long-that-its-mirror-needs-a-hash-jz8j8
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: selected-with-a-name-so-long-that-its-mirror-needs-a-hash, uid: 54949bb4-9c32-44b5-998e-31e5c0d3f63c}
  uid: 8ad5d763-c5db-4609-8a3d-1b74f7879838
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.245.0.1], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0}
kind: EndpointSlice
metadata:
  creationTimestamp: "2027-01-01T01:34:30Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: example.com
    kubernetes.io/service-name: treated-as-native
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}}, 'f:ports': {}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:30Z"}
  name: treated-as-native-1
  namespace: shop
  uid: e369851f-96d6-4f21-ab3f-8de727c5f2ee
ports:
  - {name: http, port: 8080, protocol: TCP}
