addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.10], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-2, targetRef: {kind: Pod, name: callers-1, namespace: shop, uid: 342a6acd-15ef-4c4c-808d-04ab7fc28aef}, zone: a}
  - {addresses: [10.244.0.9], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: callers-3, namespace: shop, uid: a0bfca63-1fad-49d1-bfc8-57516c904ae3}, zone: b}
  - {addresses: [10.244.0.11], conditions: {ready: true, serving: true, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: callers-2, namespace: shop, uid: 56d24715-4319-494b-8e30-9160c27338bc}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:43:31Z"
  creationTimestamp: "2026-12-26T08:43:31Z"
  generateName: callers-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: callers
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"94a100f4-1b78-45e4-8164-e017e9344ca4"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:31Z"}
  name: callers-r7pzr
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: callers, uid: 94a100f4-1b78-45e4-8164-e017e9344ca4}
  uid: 76c72214-03e8-463b-8a85-38b7eeb82ee5
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: f0631918-9b19-4cc9-9afd-c638704d51b8}, zone: a}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 746cf4e6-3b41-457b-bad9-500f96e229c0}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: b3f30c46-f3b9-4688-b657-04db1443c67f}, zone: b}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:43:35Z"
  creationTimestamp: "2026-12-26T08:43:35Z"
  generateName: exempt-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: exempt
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"bb239662-a57d-43c2-9962-a34a63007574"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:35Z"}
  name: exempt-6hx9g
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: exempt, uid: bb239662-a57d-43c2-9962-a34a63007574}
  uid: 134d21c2-406e-411f-b415-5c18375dc94e
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: e3d87aa5-e1c3-451e-97d5-63e96e91290b}, zone: b}
  - {addresses: [10.244.0.2], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 42f09001-e992-46c9-89fe-bcdda5a46d10}, zone: a}
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: dea9cc2e-5082-46b0-b695-c38daf2f02aa}, zone: b}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 140af695-166c-4ef0-8812-2129298e5032}, zone: a}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 10fe53f8-8b09-4f68-9944-8b20c9ef181a}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:43:35Z"
  creationTimestamp: "2026-12-26T08:43:35Z"
  generateName: exempt-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: exempt
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"bb239662-a57d-43c2-9962-a34a63007574"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:35Z"}
  name: exempt-n8jpf
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: exempt, uid: bb239662-a57d-43c2-9962-a34a63007574}
  uid: 92a8f559-4fae-4186-8c55-f5e862d631c1
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 140af695-166c-4ef0-8812-2129298e5032}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 42f09001-e992-46c9-89fe-bcdda5a46d10}, zone: a}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 10fe53f8-8b09-4f68-9944-8b20c9ef181a}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:43:35Z"
  creationTimestamp: "2026-12-26T08:43:35Z"
  generateName: headless-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: headless
    service.kubernetes.io/headless: ""
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:service.kubernetes.io/headless': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"d902393c-6e72-4d68-84c8-8b370365488b"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:35Z"}
  name: headless-9rtvc
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: headless, uid: d902393c-6e72-4d68-84c8-8b370365488b}
  uid: 98684fb0-05bc-449a-bf3c-df9f5e1edc3b
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: f0631918-9b19-4cc9-9afd-c638704d51b8}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: e3d87aa5-e1c3-451e-97d5-63e96e91290b}, zone: b}
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: dea9cc2e-5082-46b0-b695-c38daf2f02aa}, zone: b}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 746cf4e6-3b41-457b-bad9-500f96e229c0}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: b3f30c46-f3b9-4688-b657-04db1443c67f}, zone: b}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:43:35Z"
  creationTimestamp: "2026-12-26T08:43:35Z"
  generateName: headless-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: headless
    service.kubernetes.io/headless: ""
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:service.kubernetes.io/headless': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"d902393c-6e72-4d68-84c8-8b370365488b"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:35Z"}
  name: headless-wdh7m
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: headless, uid: d902393c-6e72-4d68-84c8-8b370365488b}
  uid: 3d59cf1e-7745-45d2-8db7-245a503fd294
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-5}, {name: a1-7}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 140af695-166c-4ef0-8812-2129298e5032}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 42f09001-e992-46c9-89fe-bcdda5a46d10}, zone: a}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 10fe53f8-8b09-4f68-9944-8b20c9ef181a}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  generateName: in-place-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: in-place
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/in-place': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"a17c31e9-1ba0-4716-aa08-cc3ea0b0eb1c"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: in-place-5svcd
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: in-place, uid: a17c31e9-1ba0-4716-aa08-cc3ea0b0eb1c}
  uid: fb7552a4-9022-43bc-99be-3da013bb58df
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv6
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: ['fd00:244::1'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: dea9cc2e-5082-46b0-b695-c38daf2f02aa}, zone: b}
  - {addresses: ['fd00:244::5'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: e3d87aa5-e1c3-451e-97d5-63e96e91290b}, zone: b}
  - {addresses: ['fd00:244::2'], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 42f09001-e992-46c9-89fe-bcdda5a46d10}, zone: a}
  - {addresses: ['fd00:244::3'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-5}, {name: a1-6}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 746cf4e6-3b41-457b-bad9-500f96e229c0}, zone: a}
  - {addresses: ['fd00:244::7'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-1}, {name: a1-2}, {name: a1-5}, {name: a1-6}, {name: a1-7}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 140af695-166c-4ef0-8812-2129298e5032}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  generateName: in-place-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: in-place
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/in-place': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"a17c31e9-1ba0-4716-aa08-cc3ea0b0eb1c"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: in-place-6nwhf
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: in-place, uid: a17c31e9-1ba0-4716-aa08-cc3ea0b0eb1c}
  uid: 5f6962cd-5829-40bc-b80f-9441f8fc54a6
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv6
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: ['fd00:244::4'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: f0631918-9b19-4cc9-9afd-c638704d51b8}, zone: a}
  - {addresses: ['fd00:244::8'], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 10fe53f8-8b09-4f68-9944-8b20c9ef181a}, zone: a}
  - {addresses: ['fd00:244::6'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: b3f30c46-f3b9-4688-b657-04db1443c67f}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  generateName: in-place-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: in-place
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/in-place': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"a17c31e9-1ba0-4716-aa08-cc3ea0b0eb1c"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: in-place-8vbjx
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: in-place, uid: a17c31e9-1ba0-4716-aa08-cc3ea0b0eb1c}
  uid: 601ece2d-43e6-4f78-813f-0f103cd6c64e
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: f0631918-9b19-4cc9-9afd-c638704d51b8}, zone: a}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-5}, {name: a1-6}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 746cf4e6-3b41-457b-bad9-500f96e229c0}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: b3f30c46-f3b9-4688-b657-04db1443c67f}, zone: b}
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: dea9cc2e-5082-46b0-b695-c38daf2f02aa}, zone: b}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: e3d87aa5-e1c3-451e-97d5-63e96e91290b}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  generateName: in-place-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: in-place
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/in-place': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"a17c31e9-1ba0-4716-aa08-cc3ea0b0eb1c"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: in-place-8vj7j
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: in-place, uid: a17c31e9-1ba0-4716-aa08-cc3ea0b0eb1c}
  uid: 0dd24b12-6651-44fc-ae01-5e44743590f3
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-7}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 140af695-166c-4ef0-8812-2129298e5032}, zone: a}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-7}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 746cf4e6-3b41-457b-bad9-500f96e229c0}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 42f09001-e992-46c9-89fe-bcdda5a46d10}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-6}, {name: a1-7}, {name: a1-8}, {name: a3-0}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: f0631918-9b19-4cc9-9afd-c638704d51b8}, zone: a}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 10fe53f8-8b09-4f68-9944-8b20c9ef181a}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  generateName: in-place-spillover-
  generation: 3
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: in-place-spillover
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/in-place': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"505a18c6-95b7-40cd-abb5-02e97370b166"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:35Z"}
  name: in-place-spillover-njk6p
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: in-place-spillover, uid: 505a18c6-95b7-40cd-abb5-02e97370b166}
  uid: 1d375e61-40a6-4a14-bd8e-366f9a8e7ce9
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-7}, {name: b1-0}, {name: b1-1}], forZones: [{name: a}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: e3d87aa5-e1c3-451e-97d5-63e96e91290b}, zone: b}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-6}, {name: a1-7}, {name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: b3f30c46-f3b9-4688-b657-04db1443c67f}, zone: b}
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-7}, {name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: dea9cc2e-5082-46b0-b695-c38daf2f02aa}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  generateName: in-place-spillover-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: in-place-spillover
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/in-place': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"505a18c6-95b7-40cd-abb5-02e97370b166"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: in-place-spillover-x9j8t
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: in-place-spillover, uid: 505a18c6-95b7-40cd-abb5-02e97370b166}
  uid: 95bcaca6-37ca-44c5-adc2-a10d6a881fb7
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-5}, {name: a1-6}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 746cf4e6-3b41-457b-bad9-500f96e229c0}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-5}, {name: a1-7}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 140af695-166c-4ef0-8812-2129298e5032}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: invalid-annotation-topology
    toporoute.io/mirror-of: invalid-annotation
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"c8887565-c791-4ae4-9244-5cd25b0898dd"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: invalid-annotation-topology-ipv4-0
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: invalid-annotation-topology, uid: c8887565-c791-4ae4-9244-5cd25b0898dd}
  uid: cc2a9433-37d8-445c-953f-d037bec3d4f5
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: e3d87aa5-e1c3-451e-97d5-63e96e91290b}, zone: b}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: b3f30c46-f3b9-4688-b657-04db1443c67f}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: invalid-annotation-topology
    toporoute.io/mirror-of: invalid-annotation
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"c8887565-c791-4ae4-9244-5cd25b0898dd"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: invalid-annotation-topology-ipv4-1
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: invalid-annotation-topology, uid: c8887565-c791-4ae4-9244-5cd25b0898dd}
  uid: 204a0760-d91f-488e-8f68-bba35389e803
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: dea9cc2e-5082-46b0-b695-c38daf2f02aa}, zone: b}
  - {addresses: [10.244.0.2], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 42f09001-e992-46c9-89fe-bcdda5a46d10}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: f0631918-9b19-4cc9-9afd-c638704d51b8}, zone: a}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 10fe53f8-8b09-4f68-9944-8b20c9ef181a}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: invalid-annotation-topology
    toporoute.io/mirror-of: invalid-annotation
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"c8887565-c791-4ae4-9244-5cd25b0898dd"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: invalid-annotation-topology-ipv4-2
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: invalid-annotation-topology, uid: c8887565-c791-4ae4-9244-5cd25b0898dd}
  uid: 0a10aea0-8092-4d6d-b3f0-31ec4cbfdb94
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: e3d87aa5-e1c3-451e-97d5-63e96e91290b}, zone: b}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 140af695-166c-4ef0-8812-2129298e5032}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: b3f30c46-f3b9-4688-b657-04db1443c67f}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  generateName: invalid-annotation-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: invalid-annotation
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"0098e4ab-66b6-49e9-a3f8-83e68006a63a"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: invalid-annotation-wl7rh
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: invalid-annotation, uid: 0098e4ab-66b6-49e9-a3f8-83e68006a63a}
  uid: 89679b61-9e19-4c6d-b502-a11f7e2c5c22
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: dea9cc2e-5082-46b0-b695-c38daf2f02aa}, zone: b}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 746cf4e6-3b41-457b-bad9-500f96e229c0}, zone: a}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 10fe53f8-8b09-4f68-9944-8b20c9ef181a}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: f0631918-9b19-4cc9-9afd-c638704d51b8}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 42f09001-e992-46c9-89fe-bcdda5a46d10}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  generateName: invalid-annotation-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: invalid-annotation
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"0098e4ab-66b6-49e9-a3f8-83e68006a63a"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: invalid-annotation-zbqfl
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: invalid-annotation, uid: 0098e4ab-66b6-49e9-a3f8-83e68006a63a}
  uid: 6f50a250-9649-455e-95ef-d7adc7b1a68d
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: f0631918-9b19-4cc9-9afd-c638704d51b8}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 42f09001-e992-46c9-89fe-bcdda5a46d10}, zone: a}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 746cf4e6-3b41-457b-bad9-500f96e229c0}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:43:35Z"
  creationTimestamp: "2026-12-26T08:43:35Z"
  generateName: local-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: local
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"eaa0afb3-ec54-4896-ac7b-4bc7cad267c1"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:35Z"}
  name: local-gtvwz
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: local, uid: eaa0afb3-ec54-4896-ac7b-4bc7cad267c1}
  uid: f626d08c-61a3-4493-84c5-992bdeb1028a
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 10fe53f8-8b09-4f68-9944-8b20c9ef181a}, zone: a}
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: dea9cc2e-5082-46b0-b695-c38daf2f02aa}, zone: b}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 140af695-166c-4ef0-8812-2129298e5032}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: e3d87aa5-e1c3-451e-97d5-63e96e91290b}, zone: b}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: b3f30c46-f3b9-4688-b657-04db1443c67f}, zone: b}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:43:35Z"
  creationTimestamp: "2026-12-26T08:43:35Z"
  generateName: local-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: local
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"eaa0afb3-ec54-4896-ac7b-4bc7cad267c1"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:35Z"}
  name: local-xwhdm
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: local, uid: eaa0afb3-ec54-4896-ac7b-4bc7cad267c1}
  uid: 00281e87-33ab-42bc-b5e1-ff4293ff3c3f
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv6
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: ['fd00:244::3'], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 746cf4e6-3b41-457b-bad9-500f96e229c0}, zone: a}
  - {addresses: ['fd00:244::6'], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: b3f30c46-f3b9-4688-b657-04db1443c67f}, zone: b}
  - {addresses: ['fd00:244::8'], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 10fe53f8-8b09-4f68-9944-8b20c9ef181a}, zone: a}
  - {addresses: ['fd00:244::1'], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: dea9cc2e-5082-46b0-b695-c38daf2f02aa}, zone: b}
  - {addresses: ['fd00:244::2'], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 42f09001-e992-46c9-89fe-bcdda5a46d10}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  generateName: mirror-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"ca41f5ac-6565-4f7f-a624-6f65c141a270"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: mirror-5pvf7
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: mirror, uid: ca41f5ac-6565-4f7f-a624-6f65c141a270}
  uid: 4455e513-8ebb-4bab-a04d-d83d42b0c881
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: dea9cc2e-5082-46b0-b695-c38daf2f02aa}, zone: b}
  - {addresses: [10.244.0.2], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 42f09001-e992-46c9-89fe-bcdda5a46d10}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: b3f30c46-f3b9-4688-b657-04db1443c67f}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 10fe53f8-8b09-4f68-9944-8b20c9ef181a}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: e3d87aa5-e1c3-451e-97d5-63e96e91290b}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  generateName: mirror-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"ca41f5ac-6565-4f7f-a624-6f65c141a270"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: mirror-5r6zq
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: mirror, uid: ca41f5ac-6565-4f7f-a624-6f65c141a270}
  uid: ca8275ca-f6dd-4061-b85d-40153ece7b04
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}], forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 746cf4e6-3b41-457b-bad9-500f96e229c0}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 42f09001-e992-46c9-89fe-bcdda5a46d10}, zone: a}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 10fe53f8-8b09-4f68-9944-8b20c9ef181a}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-1}], forZones: [{name: a}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 140af695-166c-4ef0-8812-2129298e5032}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: f0631918-9b19-4cc9-9afd-c638704d51b8}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  generateName: mirror-host-only-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: mirror-host-only
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"c52d3a3f-44ed-48f1-a614-9b112c8a5381"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: mirror-host-only-6lckz
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: mirror-host-only, uid: c52d3a3f-44ed-48f1-a614-9b112c8a5381}
  uid: 40d00737-fa42-472a-93b2-65fe5220b345
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-1}], forZones: [{name: b}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: b3f30c46-f3b9-4688-b657-04db1443c67f}, zone: b}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}], forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: e3d87aa5-e1c3-451e-97d5-63e96e91290b}, zone: b}
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: dea9cc2e-5082-46b0-b695-c38daf2f02aa}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  generateName: mirror-host-only-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: mirror-host-only
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"c52d3a3f-44ed-48f1-a614-9b112c8a5381"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: mirror-host-only-fqq2z
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: mirror-host-only, uid: c52d3a3f-44ed-48f1-a614-9b112c8a5381}
  uid: be883b48-f2fa-4aac-980e-c78ad7e0da53
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.2], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 42f09001-e992-46c9-89fe-bcdda5a46d10}, zone: a}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 746cf4e6-3b41-457b-bad9-500f96e229c0}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: f0631918-9b19-4cc9-9afd-c638704d51b8}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 140af695-166c-4ef0-8812-2129298e5032}, zone: a}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 10fe53f8-8b09-4f68-9944-8b20c9ef181a}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-host-only-topology
    toporoute.io/mirror-of: mirror-host-only
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"045701fb-b127-4d34-88e2-fa4dc5078801"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: mirror-host-only-topology-ipv4-0
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-host-only-topology, uid: 045701fb-b127-4d34-88e2-fa4dc5078801}
  uid: d13345b4-ef61-41ee-8964-cc52627477d2
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: dea9cc2e-5082-46b0-b695-c38daf2f02aa}, zone: b}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: e3d87aa5-e1c3-451e-97d5-63e96e91290b}, zone: b}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: b3f30c46-f3b9-4688-b657-04db1443c67f}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-host-only-topology
    toporoute.io/mirror-of: mirror-host-only
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"045701fb-b127-4d34-88e2-fa4dc5078801"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: mirror-host-only-topology-ipv4-1
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-host-only-topology, uid: 045701fb-b127-4d34-88e2-fa4dc5078801}
  uid: 2775d983-32ba-4b0a-b65c-497a5ec56cfa
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: f0631918-9b19-4cc9-9afd-c638704d51b8}, zone: a}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 746cf4e6-3b41-457b-bad9-500f96e229c0}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 140af695-166c-4ef0-8812-2129298e5032}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  generateName: mirror-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"ca41f5ac-6565-4f7f-a624-6f65c141a270"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: mirror-lg5kk
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: mirror, uid: ca41f5ac-6565-4f7f-a624-6f65c141a270}
  uid: 2e837d49-5a9f-44af-984f-84078c5db5cb
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: f0631918-9b19-4cc9-9afd-c638704d51b8}, zone: a}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 746cf4e6-3b41-457b-bad9-500f96e229c0}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 42f09001-e992-46c9-89fe-bcdda5a46d10}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:43:31Z"
  creationTimestamp: "2026-12-26T08:43:31Z"
  generateName: mirror-spillover-clients-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: mirror-spillover-clients
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"5dc17cfa-8e05-43f1-a7bd-a619b9e60627"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:31Z"}
  name: mirror-spillover-clients-f9kbg
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: mirror-spillover-clients, uid: 5dc17cfa-8e05-43f1-a7bd-a619b9e60627}
  uid: 9aeac95a-6ef2-46d3-bb59-6b94043e6d4a
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-5}, {name: a1-6}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 746cf4e6-3b41-457b-bad9-500f96e229c0}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-5}, {name: a1-7}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 140af695-166c-4ef0-8812-2129298e5032}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-spillover-clients-topology
    toporoute.io/mirror-of: mirror-spillover-clients
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"385350ff-0edb-4648-9d5d-137a63ebdbfa"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: mirror-spillover-clients-topology-ipv4-0
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-spillover-clients-topology, uid: 385350ff-0edb-4648-9d5d-137a63ebdbfa}
  uid: ca26d940-a478-48fc-bd2f-b30ee1daaf82
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.2], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 42f09001-e992-46c9-89fe-bcdda5a46d10}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-2}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: f0631918-9b19-4cc9-9afd-c638704d51b8}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-spillover-clients-topology
    toporoute.io/mirror-of: mirror-spillover-clients
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"385350ff-0edb-4648-9d5d-137a63ebdbfa"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: mirror-spillover-clients-topology-ipv4-1
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-spillover-clients-topology, uid: 385350ff-0edb-4648-9d5d-137a63ebdbfa}
  uid: 6029a2f3-9ea3-4fad-9737-f2d295b0a5d4
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: dea9cc2e-5082-46b0-b695-c38daf2f02aa}, zone: b}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: e3d87aa5-e1c3-451e-97d5-63e96e91290b}, zone: b}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: b3f30c46-f3b9-4688-b657-04db1443c67f}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 10fe53f8-8b09-4f68-9944-8b20c9ef181a}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-spillover-clients-topology
    toporoute.io/mirror-of: mirror-spillover-clients
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"385350ff-0edb-4648-9d5d-137a63ebdbfa"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: mirror-spillover-clients-topology-ipv4-2
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-spillover-clients-topology, uid: 385350ff-0edb-4648-9d5d-137a63ebdbfa}
  uid: 71dfcbc3-5ade-438c-a0fe-a1d69bf81c46
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 140af695-166c-4ef0-8812-2129298e5032}, zone: a}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 10fe53f8-8b09-4f68-9944-8b20c9ef181a}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: e3d87aa5-e1c3-451e-97d5-63e96e91290b}, zone: b}
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: dea9cc2e-5082-46b0-b695-c38daf2f02aa}, zone: b}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: b3f30c46-f3b9-4688-b657-04db1443c67f}, zone: b}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:43:31Z"
  creationTimestamp: "2026-12-26T08:43:31Z"
  generateName: mirror-spillover-clients-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: mirror-spillover-clients
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"5dc17cfa-8e05-43f1-a7bd-a619b9e60627"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:31Z"}
  name: mirror-spillover-clients-xj9ss
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: mirror-spillover-clients, uid: 5dc17cfa-8e05-43f1-a7bd-a619b9e60627}
  uid: b3694e00-dde2-4236-81cc-2bf1677189b4
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: dea9cc2e-5082-46b0-b695-c38daf2f02aa}, zone: b}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 746cf4e6-3b41-457b-bad9-500f96e229c0}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 140af695-166c-4ef0-8812-2129298e5032}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:43:31Z"
  creationTimestamp: "2026-12-26T08:43:31Z"
  generateName: mirror-spillover-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: mirror-spillover
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"da1a504d-12e2-4f4e-8a3d-6907e937081e"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:31Z"}
  name: mirror-spillover-fmtc9
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: mirror-spillover, uid: da1a504d-12e2-4f4e-8a3d-6907e937081e}
  uid: 8f597902-e850-4ab7-b797-25094ed8a577
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.2], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 42f09001-e992-46c9-89fe-bcdda5a46d10}, zone: a}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 10fe53f8-8b09-4f68-9944-8b20c9ef181a}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: b3f30c46-f3b9-4688-b657-04db1443c67f}, zone: b}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: e3d87aa5-e1c3-451e-97d5-63e96e91290b}, zone: b}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: f0631918-9b19-4cc9-9afd-c638704d51b8}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:43:31Z"
  creationTimestamp: "2026-12-26T08:43:31Z"
  generateName: mirror-spillover-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: mirror-spillover
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"da1a504d-12e2-4f4e-8a3d-6907e937081e"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:31Z"}
  name: mirror-spillover-glwtp
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: mirror-spillover, uid: da1a504d-12e2-4f4e-8a3d-6907e937081e}
  uid: 70e6101d-e42e-42bb-8788-3f115449eb35
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-3}, {name: a1-4}, {name: a1-5}, {name: a1-6}], forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 746cf4e6-3b41-457b-bad9-500f96e229c0}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-1}, {name: a1-2}, {name: a1-6}], forZones: [{name: a}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 140af695-166c-4ef0-8812-2129298e5032}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-spillover-topology
    toporoute.io/mirror-of: mirror-spillover
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"79af9520-9032-4fd8-b598-53362da4cd79"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: mirror-spillover-topology-ipv4-0
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-spillover-topology, uid: 79af9520-9032-4fd8-b598-53362da4cd79}
  uid: faa6aa8a-512f-44ac-bdd9-094180df9686
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-9}, {name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: dea9cc2e-5082-46b0-b695-c38daf2f02aa}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-spillover-topology
    toporoute.io/mirror-of: mirror-spillover
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"79af9520-9032-4fd8-b598-53362da4cd79"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: mirror-spillover-topology-ipv4-1
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-spillover-topology, uid: 79af9520-9032-4fd8-b598-53362da4cd79}
  uid: c3c4eee2-4e06-45ea-9ad3-e649078c0f9a
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.2], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 42f09001-e992-46c9-89fe-bcdda5a46d10}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-6}, {name: a1-7}, {name: a1-8}, {name: a3-0}], forZones: [{name: a}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: f0631918-9b19-4cc9-9afd-c638704d51b8}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a2-1}, {name: b1-0}, {name: b1-1}], forZones: [{name: a}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: e3d87aa5-e1c3-451e-97d5-63e96e91290b}, zone: b}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a2-0}, {name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: b3f30c46-f3b9-4688-b657-04db1443c67f}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 10fe53f8-8b09-4f68-9944-8b20c9ef181a}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-spillover-topology
    toporoute.io/mirror-of: mirror-spillover
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"79af9520-9032-4fd8-b598-53362da4cd79"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: mirror-spillover-topology-ipv4-2
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-spillover-topology, uid: 79af9520-9032-4fd8-b598-53362da4cd79}
  uid: 4dd708c4-0b1c-4f00-b833-8c58a07dc374
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-5}, {name: a1-6}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 746cf4e6-3b41-457b-bad9-500f96e229c0}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-5}, {name: a1-7}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 140af695-166c-4ef0-8812-2129298e5032}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-topology
    toporoute.io/mirror-of: mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"1607c2ea-e22a-4fcb-91eb-450e442bde5f"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: mirror-topology-ipv4-0
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-topology, uid: 1607c2ea-e22a-4fcb-91eb-450e442bde5f}
  uid: aa86718a-8373-4ba6-9e8b-fb57a7b4e80b
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: dea9cc2e-5082-46b0-b695-c38daf2f02aa}, zone: b}
  - {addresses: [10.244.0.2], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 42f09001-e992-46c9-89fe-bcdda5a46d10}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: e3d87aa5-e1c3-451e-97d5-63e96e91290b}, zone: b}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: b3f30c46-f3b9-4688-b657-04db1443c67f}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 10fe53f8-8b09-4f68-9944-8b20c9ef181a}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-topology
    toporoute.io/mirror-of: mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"1607c2ea-e22a-4fcb-91eb-450e442bde5f"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: mirror-topology-ipv4-1
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-topology, uid: 1607c2ea-e22a-4fcb-91eb-450e442bde5f}
  uid: 1fa90742-cf69-4d91-ab58-1b7eb9bd0016
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: f0631918-9b19-4cc9-9afd-c638704d51b8}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-topology
    toporoute.io/mirror-of: mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"1607c2ea-e22a-4fcb-91eb-450e442bde5f"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: mirror-topology-ipv4-2
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-topology, uid: 1607c2ea-e22a-4fcb-91eb-450e442bde5f}
  uid: c049f1e9-f737-4fe6-8d36-a648e6771b54
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv6
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: ['fd00:244::3'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-5}, {name: a1-6}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 746cf4e6-3b41-457b-bad9-500f96e229c0}, zone: a}
  - {addresses: ['fd00:244::7'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-1}, {name: a1-2}, {name: a1-5}, {name: a1-6}, {name: a1-7}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 140af695-166c-4ef0-8812-2129298e5032}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-topology
    toporoute.io/mirror-of: mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"1607c2ea-e22a-4fcb-91eb-450e442bde5f"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: mirror-topology-ipv6-0
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-topology, uid: 1607c2ea-e22a-4fcb-91eb-450e442bde5f}
  uid: 393327f7-bf5a-4c5b-81d6-87a3656767cf
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv6
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: ['fd00:244::1'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: dea9cc2e-5082-46b0-b695-c38daf2f02aa}, zone: b}
  - {addresses: ['fd00:244::2'], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 42f09001-e992-46c9-89fe-bcdda5a46d10}, zone: a}
  - {addresses: ['fd00:244::6'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: b3f30c46-f3b9-4688-b657-04db1443c67f}, zone: b}
  - {addresses: ['fd00:244::8'], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 10fe53f8-8b09-4f68-9944-8b20c9ef181a}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-topology
    toporoute.io/mirror-of: mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"1607c2ea-e22a-4fcb-91eb-450e442bde5f"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: mirror-topology-ipv6-1
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-topology, uid: 1607c2ea-e22a-4fcb-91eb-450e442bde5f}
  uid: 26812952-808c-4b3a-9565-ecd4e18c40c5
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv6
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: ['fd00:244::4'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: f0631918-9b19-4cc9-9afd-c638704d51b8}, zone: a}
  - {addresses: ['fd00:244::5'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: e3d87aa5-e1c3-451e-97d5-63e96e91290b}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-topology
    toporoute.io/mirror-of: mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"1607c2ea-e22a-4fcb-91eb-450e442bde5f"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: mirror-topology-ipv6-2
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-topology, uid: 1607c2ea-e22a-4fcb-91eb-450e442bde5f}
  uid: af26ddae-bac2-4987-b618-2edee2cd8f6b
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv6
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: ['fd00:244::4'], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: f0631918-9b19-4cc9-9afd-c638704d51b8}, zone: a}
  - {addresses: ['fd00:244::5'], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: e3d87aa5-e1c3-451e-97d5-63e96e91290b}, zone: b}
  - {addresses: ['fd00:244::7'], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 140af695-166c-4ef0-8812-2129298e5032}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  generateName: mirror-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"ca41f5ac-6565-4f7f-a624-6f65c141a270"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: mirror-xhw4g
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: mirror, uid: ca41f5ac-6565-4f7f-a624-6f65c141a270}
  uid: 5e1c5188-f8fd-4253-b77b-cd909b9a2bb6
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 746cf4e6-3b41-457b-bad9-500f96e229c0}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: e3d87aa5-e1c3-451e-97d5-63e96e91290b}, zone: b}
  - {addresses: [10.244.0.2], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 42f09001-e992-46c9-89fe-bcdda5a46d10}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:43:31Z"
  creationTimestamp: "2026-12-26T08:43:31Z"
  generateName: name-taken-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: name-taken
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"d876234e-7703-40d5-b0a2-8f255b41bcde"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:31Z"}
  name: name-taken-8zpwr
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: name-taken, uid: d876234e-7703-40d5-b0a2-8f255b41bcde}
  uid: 0d55bcb8-36c2-4a1b-9653-76070e0ac2ed
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 10fe53f8-8b09-4f68-9944-8b20c9ef181a}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: b3f30c46-f3b9-4688-b657-04db1443c67f}, zone: b}
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: dea9cc2e-5082-46b0-b695-c38daf2f02aa}, zone: b}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: f0631918-9b19-4cc9-9afd-c638704d51b8}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 140af695-166c-4ef0-8812-2129298e5032}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:43:31Z"
  creationTimestamp: "2026-12-26T08:43:31Z"
  generateName: name-taken-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: name-taken
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"d876234e-7703-40d5-b0a2-8f255b41bcde"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:31Z"}
  name: name-taken-m6szn
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: name-taken, uid: d876234e-7703-40d5-b0a2-8f255b41bcde}
  uid: 97dd36ed-94d5-4a2e-816f-7223671ff532
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 10fe53f8-8b09-4f68-9944-8b20c9ef181a}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: f0631918-9b19-4cc9-9afd-c638704d51b8}, zone: a}
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: dea9cc2e-5082-46b0-b695-c38daf2f02aa}, zone: b}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}], forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 746cf4e6-3b41-457b-bad9-500f96e229c0}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}], forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: e3d87aa5-e1c3-451e-97d5-63e96e91290b}, zone: b}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:43:31Z"
  creationTimestamp: "2026-12-26T08:43:31Z"
  generateName: native-own-value-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: native-own-value
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"55ae7bda-1073-483a-8d7a-ee93f8dfbfa7"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:31Z"}
  name: native-own-value-n2c94
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: native-own-value, uid: 55ae7bda-1073-483a-8d7a-ee93f8dfbfa7}
  uid: f05b72e2-1e3d-444f-8f15-672825ced0f5
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.2], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 42f09001-e992-46c9-89fe-bcdda5a46d10}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-1}], forZones: [{name: a}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 140af695-166c-4ef0-8812-2129298e5032}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-1}], forZones: [{name: b}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: b3f30c46-f3b9-4688-b657-04db1443c67f}, zone: b}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:43:31Z"
  creationTimestamp: "2026-12-26T08:43:31Z"
  generateName: native-own-value-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: native-own-value
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"55ae7bda-1073-483a-8d7a-ee93f8dfbfa7"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:31Z"}
  name: native-own-value-tzwdn
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: native-own-value, uid: 55ae7bda-1073-483a-8d7a-ee93f8dfbfa7}
  uid: 9a15cc34-2056-44b0-87e5-9453848c11eb
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 746cf4e6-3b41-457b-bad9-500f96e229c0}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 42f09001-e992-46c9-89fe-bcdda5a46d10}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 140af695-166c-4ef0-8812-2129298e5032}, zone: a}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 10fe53f8-8b09-4f68-9944-8b20c9ef181a}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: e3d87aa5-e1c3-451e-97d5-63e96e91290b}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  generateName: native-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: native
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"7cf9bdef-9978-4144-941f-d5bda6e1be9b"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: native-zfblm
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: native, uid: 7cf9bdef-9978-4144-941f-d5bda6e1be9b}
  uid: 8940b762-8d75-4487-a636-db3c15b84cc7
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: dea9cc2e-5082-46b0-b695-c38daf2f02aa}, zone: b}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: b3f30c46-f3b9-4688-b657-04db1443c67f}, zone: b}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: f0631918-9b19-4cc9-9afd-c638704d51b8}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  generateName: native-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: native
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"7cf9bdef-9978-4144-941f-d5bda6e1be9b"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: native-zngj7
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: native, uid: 7cf9bdef-9978-4144-941f-d5bda6e1be9b}
  uid: 2e7bb939-8398-42e4-a8f9-644fb50fbbc2
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: dea9cc2e-5082-46b0-b695-c38daf2f02aa}, zone: b}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: f0631918-9b19-4cc9-9afd-c638704d51b8}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-1}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 140af695-166c-4ef0-8812-2129298e5032}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:43:35Z"
  creationTimestamp: "2026-12-26T08:43:35Z"
  generateName: no-policy-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: no-policy
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/in-place': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"08b092e6-c06b-425e-b035-1407c36e0f99"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:35Z"}
  name: no-policy-6vpp4
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: no-policy, uid: 08b092e6-c06b-425e-b035-1407c36e0f99}
  uid: 67becba0-f647-4778-b161-5320e9e9d17a
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 10fe53f8-8b09-4f68-9944-8b20c9ef181a}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: e3d87aa5-e1c3-451e-97d5-63e96e91290b}, zone: b}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 746cf4e6-3b41-457b-bad9-500f96e229c0}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 42f09001-e992-46c9-89fe-bcdda5a46d10}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: b3f30c46-f3b9-4688-b657-04db1443c67f}, zone: b}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:43:35Z"
  creationTimestamp: "2026-12-26T08:43:35Z"
  generateName: no-policy-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: no-policy
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/in-place': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"08b092e6-c06b-425e-b035-1407c36e0f99"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:35Z"}
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:endpoints': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:35Z"}
  name: no-policy-k4x9n
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: no-policy, uid: 08b092e6-c06b-425e-b035-1407c36e0f99}
  uid: 43ef3d08-f738-4cb7-9fc0-3764d8be047f
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-1}], forZones: [{name: a}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 140af695-166c-4ef0-8812-2129298e5032}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}], forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: e3d87aa5-e1c3-451e-97d5-63e96e91290b}, zone: b}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}], forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 746cf4e6-3b41-457b-bad9-500f96e229c0}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:43:34Z"
  creationTimestamp: "2026-12-26T08:43:34Z"
  generateName: override-keys-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: override-keys
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"63c01008-7f15-4951-af85-87fed8b75849"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: override-keys-cdvcb
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: override-keys, uid: 63c01008-7f15-4951-af85-87fed8b75849}
  uid: 6fd5f696-f293-4a43-94a4-05d1519012b0
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-1}], forZones: [{name: b}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: b3f30c46-f3b9-4688-b657-04db1443c67f}, zone: b}
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: dea9cc2e-5082-46b0-b695-c38daf2f02aa}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 10fe53f8-8b09-4f68-9944-8b20c9ef181a}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 42f09001-e992-46c9-89fe-bcdda5a46d10}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: f0631918-9b19-4cc9-9afd-c638704d51b8}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:43:34Z"
  creationTimestamp: "2026-12-26T08:43:34Z"
  generateName: override-keys-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: override-keys
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"63c01008-7f15-4951-af85-87fed8b75849"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: override-keys-hrkr6
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: override-keys, uid: 63c01008-7f15-4951-af85-87fed8b75849}
  uid: 10fb87ab-a41d-4826-95eb-acc354c542bc
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 746cf4e6-3b41-457b-bad9-500f96e229c0}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: e3d87aa5-e1c3-451e-97d5-63e96e91290b}, zone: b}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-1}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 140af695-166c-4ef0-8812-2129298e5032}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: override-keys-topology
    toporoute.io/mirror-of: override-keys
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"2b05a144-7d50-4419-8b0d-8d08d77050a8"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: override-keys-topology-ipv4-0
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: override-keys-topology, uid: 2b05a144-7d50-4419-8b0d-8d08d77050a8}
  uid: 092ef396-add1-489e-9dea-54f8476ebb25
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: dea9cc2e-5082-46b0-b695-c38daf2f02aa}, zone: b}
  - {addresses: [10.244.0.2], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 42f09001-e992-46c9-89fe-bcdda5a46d10}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: f0631918-9b19-4cc9-9afd-c638704d51b8}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: b3f30c46-f3b9-4688-b657-04db1443c67f}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 10fe53f8-8b09-4f68-9944-8b20c9ef181a}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:35Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: override-keys-topology
    toporoute.io/mirror-of: override-keys
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"2b05a144-7d50-4419-8b0d-8d08d77050a8"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:35Z"}
  name: override-keys-topology-ipv4-1
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: override-keys-topology, uid: 2b05a144-7d50-4419-8b0d-8d08d77050a8}
  uid: 0cb4eb49-2078-4598-8dd8-26d16c1a7849
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 10fe53f8-8b09-4f68-9944-8b20c9ef181a}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: b3f30c46-f3b9-4688-b657-04db1443c67f}, zone: b}
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: dea9cc2e-5082-46b0-b695-c38daf2f02aa}, zone: b}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-5}, {name: a1-6}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 746cf4e6-3b41-457b-bad9-500f96e229c0}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-5}, {name: a1-7}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 140af695-166c-4ef0-8812-2129298e5032}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:43:34Z"
  creationTimestamp: "2026-12-26T08:43:35Z"
  generateName: override-mode-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: override-mode
    tier: web
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}, 'f:toporoute.io/in-place': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"9aadde08-f70c-466d-8edc-ecf722d59a75"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:34Z"}
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:endpoints': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:35Z"}
  name: override-mode-dwvx9
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: override-mode, uid: 9aadde08-f70c-466d-8edc-ecf722d59a75}
  uid: 020c6000-d038-48ec-897a-f8883cc144e5
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: e3d87aa5-e1c3-451e-97d5-63e96e91290b}, zone: b}
  - {addresses: [10.244.0.2], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 42f09001-e992-46c9-89fe-bcdda5a46d10}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: f0631918-9b19-4cc9-9afd-c638704d51b8}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:43:34Z"
  creationTimestamp: "2026-12-26T08:43:35Z"
  generateName: override-mode-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: override-mode
    tier: web
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}, 'f:toporoute.io/in-place': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"9aadde08-f70c-466d-8edc-ecf722d59a75"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:35Z"}
  name: override-mode-grmhf
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: override-mode, uid: 9aadde08-f70c-466d-8edc-ecf722d59a75}
  uid: f4a028b7-95e0-4e81-9113-98e1188f0ff3
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.245.0.2], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: example.com
    kubernetes.io/service-name: partial-port
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}}, 'f:ports': {}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:31Z"}
  name: partial-port-1
  namespace: shop
  uid: e3e79c67-74fa-4aee-9992-44e048bc31f6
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
  creationTimestamp: "2026-12-26T08:43:31Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: example.com
    kubernetes.io/service-name: partial-port
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}}, 'f:ports': {}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:31Z"}
  name: partial-port-2
  namespace: shop
  uid: b64eb976-6344-48de-8448-c5762b52eab4
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.245.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}, {name: c}]}, nodeName: a1-0}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: partial-port-topology
    toporoute.io/mirror-of: partial-port
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"906fd851-d2af-46d5-ae7c-16d3ef15e8a5"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: partial-port-topology-ipv4-0
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: partial-port-topology, uid: 906fd851-d2af-46d5-ae7c-16d3ef15e8a5}
  uid: e7fcc91c-8193-4540-a8e0-0c928d8f5b41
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
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: partial-port-topology
    toporoute.io/mirror-of: partial-port
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"906fd851-d2af-46d5-ae7c-16d3ef15e8a5"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: partial-port-topology-ipv4-1
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: partial-port-topology, uid: 906fd851-d2af-46d5-ae7c-16d3ef15e8a5}
  uid: 60787491-4f00-4677-a99d-03e3b132072d
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 746cf4e6-3b41-457b-bad9-500f96e229c0}, zone: a}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 10fe53f8-8b09-4f68-9944-8b20c9ef181a}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: e3d87aa5-e1c3-451e-97d5-63e96e91290b}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  generateName: retained-
  generation: 3
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: retained
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"7b9873bf-3d1e-40b9-8fd3-6f072d10c59f"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:35Z"}
  name: retained-57fgx
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: retained, uid: 7b9873bf-3d1e-40b9-8fd3-6f072d10c59f}
  uid: 83250b1a-929b-44f7-a0ac-040efc012fec
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 140af695-166c-4ef0-8812-2129298e5032}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 42f09001-e992-46c9-89fe-bcdda5a46d10}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: f0631918-9b19-4cc9-9afd-c638704d51b8}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: b3f30c46-f3b9-4688-b657-04db1443c67f}, zone: b}
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: dea9cc2e-5082-46b0-b695-c38daf2f02aa}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  generateName: retained-
  generation: 3
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: retained
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"7b9873bf-3d1e-40b9-8fd3-6f072d10c59f"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:35Z"}
  name: retained-ckwwq
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: retained, uid: 7b9873bf-3d1e-40b9-8fd3-6f072d10c59f}
  uid: 3e29b3fa-a5e1-403f-808b-8adb3413e4b0
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 746cf4e6-3b41-457b-bad9-500f96e229c0}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 140af695-166c-4ef0-8812-2129298e5032}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: retained-topology
    toporoute.io/mirror-of: retained
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"75031d4e-0767-4913-bee5-47ec5c091652"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:35Z"}
  name: retained-topology-ipv4-0
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: retained-topology, uid: 75031d4e-0767-4913-bee5-47ec5c091652}
  uid: e225a415-a61c-406b-b54b-8c3bc6b6c7e0
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: e3d87aa5-e1c3-451e-97d5-63e96e91290b}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 10fe53f8-8b09-4f68-9944-8b20c9ef181a}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: retained-topology
    toporoute.io/mirror-of: retained
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"75031d4e-0767-4913-bee5-47ec5c091652"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:35Z"}
  name: retained-topology-ipv4-1
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: retained-topology, uid: 75031d4e-0767-4913-bee5-47ec5c091652}
  uid: 5b7f916a-69ff-4986-a86d-563d9d8cd23b
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: dea9cc2e-5082-46b0-b695-c38daf2f02aa}, zone: b}
  - {addresses: [10.244.0.2], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 42f09001-e992-46c9-89fe-bcdda5a46d10}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: f0631918-9b19-4cc9-9afd-c638704d51b8}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: b3f30c46-f3b9-4688-b657-04db1443c67f}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: retained-topology
    toporoute.io/mirror-of: retained
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"75031d4e-0767-4913-bee5-47ec5c091652"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:35Z"}
  name: retained-topology-ipv4-2
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: retained-topology, uid: 75031d4e-0767-4913-bee5-47ec5c091652}
  uid: 34783188-5cba-43b7-ae6b-02cbdd1c9421
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-5}, {name: a1-6}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 746cf4e6-3b41-457b-bad9-500f96e229c0}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-5}, {name: a1-7}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 140af695-166c-4ef0-8812-2129298e5032}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology
    toporoute.io/mirror-of: selected-with-a-name-so-long-that-its-mirror-needs-a-hash
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"177cbd2a-6f83-47d4-b737-f401013135d8"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology-ipv4-0
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology, uid: 177cbd2a-6f83-47d4-b737-f401013135d8}
  uid: 8694b348-2a46-412e-9c9d-b69c7fa13884
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.2], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 42f09001-e992-46c9-89fe-bcdda5a46d10}, zone: a}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 10fe53f8-8b09-4f68-9944-8b20c9ef181a}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:34Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology
    toporoute.io/mirror-of: selected-with-a-name-so-long-that-its-mirror-needs-a-hash
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"177cbd2a-6f83-47d4-b737-f401013135d8"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology-ipv4-1
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology, uid: 177cbd2a-6f83-47d4-b737-f401013135d8}
  uid: 5ad35800-6fe2-4129-bc3a-a3393f20487b
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: dea9cc2e-5082-46b0-b695-c38daf2f02aa}, zone: b}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: f0631918-9b19-4cc9-9afd-c638704d51b8}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: e3d87aa5-e1c3-451e-97d5-63e96e91290b}, zone: b}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: b3f30c46-f3b9-4688-b657-04db1443c67f}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:35Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology
    toporoute.io/mirror-of: selected-with-a-name-so-long-that-its-mirror-needs-a-hash
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"177cbd2a-6f83-47d4-b737-f401013135d8"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:35Z"}
  name: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology-ipv4-2
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology, uid: 177cbd2a-6f83-47d4-b737-f401013135d8}
  uid: 6fe0ea16-2392-45d8-853d-0bcc644a25a9
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-1, namespace: shop, uid: 746cf4e6-3b41-457b-bad9-500f96e229c0}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-3, namespace: shop, uid: 42f09001-e992-46c9-89fe-bcdda5a46d10}, zone: a}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-8, namespace: shop, uid: 10fe53f8-8b09-4f68-9944-8b20c9ef181a}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:43:34Z"
  creationTimestamp: "2026-12-26T08:43:34Z"
  generateName: selected-with-a-name-so-long-that-its-mirror-needs-a-hash-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: selected-with-a-name-so-long-that-its-mirror-needs-a-hash
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"f06f4389-8d6a-4ce7-9a5a-9e38519d911e"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: selected-with-a-name-so-long-that-its-mirror-needs-a-hash-knvk6
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: selected-with-a-name-so-long-that-its-mirror-needs-a-hash, uid: f06f4389-8d6a-4ce7-9a5a-9e38519d911e}
  uid: 2d8db7c2-219c-4ef8-ac98-5541bfb5adcb
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-6, namespace: shop, uid: b3f30c46-f3b9-4688-b657-04db1443c67f}, zone: b}
  - {addresses: [10.244.0.7], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-2, namespace: shop, uid: 140af695-166c-4ef0-8812-2129298e5032}, zone: a}
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-7, namespace: shop, uid: dea9cc2e-5082-46b0-b695-c38daf2f02aa}, zone: b}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-5, namespace: shop, uid: e3d87aa5-e1c3-451e-97d5-63e96e91290b}, zone: b}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-4, namespace: shop, uid: f0631918-9b19-4cc9-9afd-c638704d51b8}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:43:34Z"
  creationTimestamp: "2026-12-26T08:43:34Z"
  generateName: selected-with-a-name-so-long-that-its-mirror-needs-a-hash-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: selected-with-a-name-so-long-that-its-mirror-needs-a-hash
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"f06f4389-8d6a-4ce7-9a5a-9e38519d911e"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: selected-with-a-name-so-long-that-its-mirror-needs-a-hash-v97zd
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: selected-with-a-name-so-long-that-its-mirror-needs-a-hash, uid: f06f4389-8d6a-4ce7-9a5a-9e38519d911e}
  uid: 11aed1d2-5b20-425d-96ac-30349aef08cb
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.245.0.1], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: example.com
    kubernetes.io/service-name: treated-as-native
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}}, 'f:ports': {}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:31Z"}
  name: treated-as-native-1
  namespace: shop
  uid: 038a7125-0cff-4e39-9895-53e489ea0fe3
ports:
  - {name: http, port: 8080, protocol: TCP}
