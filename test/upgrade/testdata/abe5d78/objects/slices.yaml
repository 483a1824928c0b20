addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.10], conditions: {ready: true, serving: true, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: callers-a2-0, namespace: shop, uid: bb39f1aa-9c31-46e5-8c34-7f97fc82c0e6}, zone: a}
  - {addresses: [10.244.0.11], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: callers-b2-0, namespace: shop, uid: 01c3952c-2824-4af5-95d8-b166ac2eced1}, zone: b}
  - {addresses: [10.244.0.9], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-2, targetRef: {kind: Pod, name: callers-a1-2, namespace: shop, uid: 433ab21c-eafb-443a-b050-0eb76b9d7820}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:37:00Z"
  creationTimestamp: "2026-12-26T08:37:00Z"
  generateName: callers-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: callers
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"bb512ecd-5c26-41b7-bdcf-2c257b47de60"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:00Z"}
  name: callers-c7542
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: callers, uid: bb512ecd-5c26-41b7-bdcf-2c257b47de60}
  uid: 68ae3f52-cc4d-4e2f-a3cf-4b83cd5b8fa4
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-b2-0, namespace: shop, uid: 11538f55-ccda-4364-9128-02dd73e49c44}, zone: b}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-1, targetRef: {kind: Pod, name: web-b1-1, namespace: shop, uid: 2ab9f143-a0dd-4160-b64f-692416513530}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-a2-1, namespace: shop, uid: 0a41b369-f17e-4bdd-8765-962dc58c4ab9}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-b1-0, namespace: shop, uid: 042403f9-1591-4e0c-b3d5-26aafc55b955}, zone: b}
  - {addresses: [10.244.0.7], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-a2-0, namespace: shop, uid: cc5352b1-ecc0-4454-81d1-d6d599c09b16}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:37:02Z"
  creationTimestamp: "2026-12-26T08:37:02Z"
  generateName: exempt-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: exempt
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"e4bb9f70-aa09-44e0-becb-763d5809b874"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:02Z"}
  name: exempt-tc2ng
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: exempt, uid: e4bb9f70-aa09-44e0-becb-763d5809b874}
  uid: 3a5bf437-5ae2-4228-8233-77330197587c
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-a1-0, namespace: shop, uid: 1410161d-6d35-4d31-8b37-0a1abcb224f0}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-1, targetRef: {kind: Pod, name: web-a1-1, namespace: shop, uid: b11715f9-2b02-41cc-b3f1-141eb0b2aad7}, zone: a}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, nodeName: a3-0, targetRef: {kind: Pod, name: web-a3-0, namespace: shop, uid: b1070e05-1951-4b87-ad00-08c9c76bc5f4}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:37:02Z"
  creationTimestamp: "2026-12-26T08:37:02Z"
  generateName: exempt-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: exempt
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"e4bb9f70-aa09-44e0-becb-763d5809b874"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:02Z"}
  name: exempt-tljgv
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: exempt, uid: e4bb9f70-aa09-44e0-becb-763d5809b874}
  uid: ff9d4f9c-5172-428c-9611-ea2c42de933f
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-a2-1, namespace: shop, uid: 0a41b369-f17e-4bdd-8765-962dc58c4ab9}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-1, targetRef: {kind: Pod, name: web-a1-1, namespace: shop, uid: b11715f9-2b02-41cc-b3f1-141eb0b2aad7}, zone: a}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, nodeName: a3-0, targetRef: {kind: Pod, name: web-a3-0, namespace: shop, uid: b1070e05-1951-4b87-ad00-08c9c76bc5f4}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-1, targetRef: {kind: Pod, name: web-b1-1, namespace: shop, uid: 2ab9f143-a0dd-4160-b64f-692416513530}, zone: b}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-b2-0, namespace: shop, uid: 11538f55-ccda-4364-9128-02dd73e49c44}, zone: b}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:37:02Z"
  creationTimestamp: "2026-12-26T08:37:02Z"
  generateName: headless-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: headless
    service.kubernetes.io/headless: ""
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:service.kubernetes.io/headless': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"bf7379ec-b246-4cea-b22e-a9c650b60b2e"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:02Z"}
  name: headless-prjk2
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: headless, uid: bf7379ec-b246-4cea-b22e-a9c650b60b2e}
  uid: 60b6467a-6635-4015-abe7-be00457cc70b
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-b1-0, namespace: shop, uid: 042403f9-1591-4e0c-b3d5-26aafc55b955}, zone: b}
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-a1-0, namespace: shop, uid: 1410161d-6d35-4d31-8b37-0a1abcb224f0}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-a2-0, namespace: shop, uid: cc5352b1-ecc0-4454-81d1-d6d599c09b16}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:37:02Z"
  creationTimestamp: "2026-12-26T08:37:02Z"
  generateName: headless-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: headless
    service.kubernetes.io/headless: ""
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:service.kubernetes.io/headless': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"bf7379ec-b246-4cea-b22e-a9c650b60b2e"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:02Z"}
  name: headless-qv47q
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: headless, uid: bf7379ec-b246-4cea-b22e-a9c650b60b2e}
  uid: 0748b9d7-2a49-436f-85af-d70ca9637201
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv6
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: ['fd00:244::6'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-b2-0, namespace: shop, uid: 11538f55-ccda-4364-9128-02dd73e49c44}, zone: b}
  - {addresses: ['fd00:244::2'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-5}, {name: a1-6}, {name: a1-7}, {name: a1-8}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-a1-1, namespace: shop, uid: b11715f9-2b02-41cc-b3f1-141eb0b2aad7}, zone: a}
  - {addresses: ['fd00:244::1'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-6}, {name: a1-7}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-a1-0, namespace: shop, uid: 1410161d-6d35-4d31-8b37-0a1abcb224f0}, zone: a}
  - {addresses: ['fd00:244::3'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-a3-0, namespace: shop, uid: b1070e05-1951-4b87-ad00-08c9c76bc5f4}, zone: a}
  - {addresses: ['fd00:244::7'], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-a2-0, namespace: shop, uid: cc5352b1-ecc0-4454-81d1-d6d599c09b16}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:00Z"
  generateName: in-place-
  generation: 3
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: in-place
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/in-place': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"4091639f-87d8-4852-9c0c-dd8cb2ca145f"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:02Z"}
  name: in-place-fg2p6
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: in-place, uid: 4091639f-87d8-4852-9c0c-dd8cb2ca145f}
  uid: 0f0deca8-e886-4107-94e4-b88b97fb8171
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-a2-1, namespace: shop, uid: 0a41b369-f17e-4bdd-8765-962dc58c4ab9}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-b2-0, namespace: shop, uid: 11538f55-ccda-4364-9128-02dd73e49c44}, zone: b}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-b1-1, namespace: shop, uid: 2ab9f143-a0dd-4160-b64f-692416513530}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:00Z"
  generateName: in-place-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: in-place
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/in-place': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"4091639f-87d8-4852-9c0c-dd8cb2ca145f"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: in-place-mfs7d
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: in-place, uid: 4091639f-87d8-4852-9c0c-dd8cb2ca145f}
  uid: 83d3937d-7c5e-4f32-88c3-40189318d38b
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-6}, {name: a1-7}, {name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-b2-0, namespace: shop, uid: 11538f55-ccda-4364-9128-02dd73e49c44}, zone: b}
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-7}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-a1-0, namespace: shop, uid: 1410161d-6d35-4d31-8b37-0a1abcb224f0}, zone: a}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-a2-1, namespace: shop, uid: 0a41b369-f17e-4bdd-8765-962dc58c4ab9}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:00Z"
  generateName: in-place-spillover-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: in-place-spillover
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/in-place': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"51bdd7a2-8f31-4d0e-851e-7f74c2cd9d8f"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: in-place-spillover-4jb4f
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: in-place-spillover, uid: 51bdd7a2-8f31-4d0e-851e-7f74c2cd9d8f}
  uid: 1e39e5b8-0412-4c4c-9b20-80a54e6c8f56
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-6}, {name: a1-7}, {name: a1-8}, {name: a3-0}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-a3-0, namespace: shop, uid: b1070e05-1951-4b87-ad00-08c9c76bc5f4}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-7}, {name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-b1-0, namespace: shop, uid: 042403f9-1591-4e0c-b3d5-26aafc55b955}, zone: b}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-7}, {name: b1-0}, {name: b1-1}], forZones: [{name: a}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-b1-1, namespace: shop, uid: 2ab9f143-a0dd-4160-b64f-692416513530}, zone: b}
  - {addresses: [10.244.0.7], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-a2-0, namespace: shop, uid: cc5352b1-ecc0-4454-81d1-d6d599c09b16}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-7}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-a1-1, namespace: shop, uid: b11715f9-2b02-41cc-b3f1-141eb0b2aad7}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:00Z"
  generateName: in-place-spillover-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: in-place-spillover
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/in-place': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"51bdd7a2-8f31-4d0e-851e-7f74c2cd9d8f"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: in-place-spillover-ckzdg
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: in-place-spillover, uid: 51bdd7a2-8f31-4d0e-851e-7f74c2cd9d8f}
  uid: 8348103e-2802-4a8e-a637-9035506899d1
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-5}, {name: a1-7}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-a1-1, namespace: shop, uid: b11715f9-2b02-41cc-b3f1-141eb0b2aad7}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-b1-0, namespace: shop, uid: 042403f9-1591-4e0c-b3d5-26aafc55b955}, zone: b}
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-6}, {name: a1-7}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-a1-0, namespace: shop, uid: 1410161d-6d35-4d31-8b37-0a1abcb224f0}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-a2-0, namespace: shop, uid: cc5352b1-ecc0-4454-81d1-d6d599c09b16}, zone: a}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-a3-0, namespace: shop, uid: b1070e05-1951-4b87-ad00-08c9c76bc5f4}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:00Z"
  generateName: in-place-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: in-place
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/in-place': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"4091639f-87d8-4852-9c0c-dd8cb2ca145f"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: in-place-t9vx4
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: in-place, uid: 4091639f-87d8-4852-9c0c-dd8cb2ca145f}
  uid: 65f44219-128c-4411-b9c9-4d975475b3c8
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv6
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: ['fd00:244::8'], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-a2-1, namespace: shop, uid: 0a41b369-f17e-4bdd-8765-962dc58c4ab9}, zone: a}
  - {addresses: ['fd00:244::4'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-b1-0, namespace: shop, uid: 042403f9-1591-4e0c-b3d5-26aafc55b955}, zone: b}
  - {addresses: ['fd00:244::5'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-b1-1, namespace: shop, uid: 2ab9f143-a0dd-4160-b64f-692416513530}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:00Z"
  generateName: in-place-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: in-place
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/in-place': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"4091639f-87d8-4852-9c0c-dd8cb2ca145f"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: in-place-vb7ff
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: in-place, uid: 4091639f-87d8-4852-9c0c-dd8cb2ca145f}
  uid: f7cf95c7-ff7f-49d7-920a-ff1379808416
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-6}, {name: a1-7}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-a1-0, namespace: shop, uid: 1410161d-6d35-4d31-8b37-0a1abcb224f0}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-5}, {name: a1-7}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-a1-1, namespace: shop, uid: b11715f9-2b02-41cc-b3f1-141eb0b2aad7}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:01Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: invalid-annotation-topology
    toporoute.io/mirror-of: invalid-annotation
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"bbd74d30-9555-48af-bff7-2652fd79abc2"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: invalid-annotation-topology-ipv4-0
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: invalid-annotation-topology, uid: bbd74d30-9555-48af-bff7-2652fd79abc2}
  uid: f914540e-bfc7-4271-9475-c7ebd9b91e73
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-a3-0, namespace: shop, uid: b1070e05-1951-4b87-ad00-08c9c76bc5f4}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-b1-1, namespace: shop, uid: 2ab9f143-a0dd-4160-b64f-692416513530}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-a2-1, namespace: shop, uid: 0a41b369-f17e-4bdd-8765-962dc58c4ab9}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:01Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: invalid-annotation-topology
    toporoute.io/mirror-of: invalid-annotation
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"bbd74d30-9555-48af-bff7-2652fd79abc2"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: invalid-annotation-topology-ipv4-1
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: invalid-annotation-topology, uid: bbd74d30-9555-48af-bff7-2652fd79abc2}
  uid: fa1b3ccc-0a04-44e2-8be0-8c153c05f1fa
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-b1-0, namespace: shop, uid: 042403f9-1591-4e0c-b3d5-26aafc55b955}, zone: b}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-b2-0, namespace: shop, uid: 11538f55-ccda-4364-9128-02dd73e49c44}, zone: b}
  - {addresses: [10.244.0.7], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-a2-0, namespace: shop, uid: cc5352b1-ecc0-4454-81d1-d6d599c09b16}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:02Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: invalid-annotation-topology
    toporoute.io/mirror-of: invalid-annotation
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"bbd74d30-9555-48af-bff7-2652fd79abc2"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:02Z"}
  name: invalid-annotation-topology-ipv4-2
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: invalid-annotation-topology, uid: bbd74d30-9555-48af-bff7-2652fd79abc2}
  uid: 5d2d2567-175e-4c4b-9d12-c05d3949baa4
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-a1-1, namespace: shop, uid: b11715f9-2b02-41cc-b3f1-141eb0b2aad7}, zone: a}
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-a1-0, namespace: shop, uid: 1410161d-6d35-4d31-8b37-0a1abcb224f0}, zone: a}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-a2-1, namespace: shop, uid: 0a41b369-f17e-4bdd-8765-962dc58c4ab9}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-b1-1, namespace: shop, uid: 2ab9f143-a0dd-4160-b64f-692416513530}, zone: b}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-a3-0, namespace: shop, uid: b1070e05-1951-4b87-ad00-08c9c76bc5f4}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:00Z"
  generateName: invalid-annotation-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: invalid-annotation
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"46349a1c-5443-463a-9c94-f566351884b6"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: invalid-annotation-xb7kk
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: invalid-annotation, uid: 46349a1c-5443-463a-9c94-f566351884b6}
  uid: 912a16d8-162d-4517-8983-5e4fe429b15b
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-b1-0, namespace: shop, uid: 042403f9-1591-4e0c-b3d5-26aafc55b955}, zone: b}
  - {addresses: [10.244.0.7], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-a2-0, namespace: shop, uid: cc5352b1-ecc0-4454-81d1-d6d599c09b16}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-b2-0, namespace: shop, uid: 11538f55-ccda-4364-9128-02dd73e49c44}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:00Z"
  generateName: invalid-annotation-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: invalid-annotation
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"46349a1c-5443-463a-9c94-f566351884b6"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: invalid-annotation-zgzhv
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: invalid-annotation, uid: 46349a1c-5443-463a-9c94-f566351884b6}
  uid: 32c37ab6-019c-469f-bd26-f015ef898d12
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-b1-1, namespace: shop, uid: 2ab9f143-a0dd-4160-b64f-692416513530}, zone: b}
  - {addresses: [10.244.0.7], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-a2-0, namespace: shop, uid: cc5352b1-ecc0-4454-81d1-d6d599c09b16}, zone: a}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-a3-0, namespace: shop, uid: b1070e05-1951-4b87-ad00-08c9c76bc5f4}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:37:02Z"
  creationTimestamp: "2026-12-26T08:37:02Z"
  generateName: local-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: local
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"b3f76401-e69e-44be-8276-28450227756c"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:02Z"}
  name: local-gxmjf
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: local, uid: b3f76401-e69e-44be-8276-28450227756c}
  uid: 0ac258dc-b1b0-48dc-8479-9fa29031156e
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-a2-1, namespace: shop, uid: 0a41b369-f17e-4bdd-8765-962dc58c4ab9}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-b2-0, namespace: shop, uid: 11538f55-ccda-4364-9128-02dd73e49c44}, zone: b}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-a1-1, namespace: shop, uid: b11715f9-2b02-41cc-b3f1-141eb0b2aad7}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-b1-0, namespace: shop, uid: 042403f9-1591-4e0c-b3d5-26aafc55b955}, zone: b}
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-a1-0, namespace: shop, uid: 1410161d-6d35-4d31-8b37-0a1abcb224f0}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:37:02Z"
  creationTimestamp: "2026-12-26T08:37:02Z"
  generateName: local-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: local
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"b3f76401-e69e-44be-8276-28450227756c"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:02Z"}
  name: local-kd4ds
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: local, uid: b3f76401-e69e-44be-8276-28450227756c}
  uid: 5eff2da0-f085-4b2d-8ab5-5dd0b5575fcf
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-b1-0, namespace: shop, uid: 042403f9-1591-4e0c-b3d5-26aafc55b955}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-a2-1, namespace: shop, uid: 0a41b369-f17e-4bdd-8765-962dc58c4ab9}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-a2-0, namespace: shop, uid: cc5352b1-ecc0-4454-81d1-d6d599c09b16}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:36:59Z"
  generateName: mirror-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"6de7765c-626b-400d-ab98-96e322fd561e"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: mirror-24pns
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: mirror, uid: 6de7765c-626b-400d-ab98-96e322fd561e}
  uid: 42a35782-261a-40d6-bbd4-d3d17e411f77
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv6
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: ['fd00:244::3'], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-a3-0, namespace: shop, uid: b1070e05-1951-4b87-ad00-08c9c76bc5f4}, zone: a}
  - {addresses: ['fd00:244::8'], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-a2-1, namespace: shop, uid: 0a41b369-f17e-4bdd-8765-962dc58c4ab9}, zone: a}
  - {addresses: ['fd00:244::1'], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-a1-0, namespace: shop, uid: 1410161d-6d35-4d31-8b37-0a1abcb224f0}, zone: a}
  - {addresses: ['fd00:244::4'], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-b1-0, namespace: shop, uid: 042403f9-1591-4e0c-b3d5-26aafc55b955}, zone: b}
  - {addresses: ['fd00:244::5'], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-b1-1, namespace: shop, uid: 2ab9f143-a0dd-4160-b64f-692416513530}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:36:59Z"
  generateName: mirror-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"6de7765c-626b-400d-ab98-96e322fd561e"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: mirror-fdlhd
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: mirror, uid: 6de7765c-626b-400d-ab98-96e322fd561e}
  uid: 243121a2-8b9f-40f5-8980-205808fbcac3
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-a3-0, namespace: shop, uid: b1070e05-1951-4b87-ad00-08c9c76bc5f4}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-b2-0, namespace: shop, uid: 11538f55-ccda-4364-9128-02dd73e49c44}, zone: b}
  - {addresses: [10.244.0.7], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-a2-0, namespace: shop, uid: cc5352b1-ecc0-4454-81d1-d6d599c09b16}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:36:59Z"
  generateName: mirror-host-only-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: mirror-host-only
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"39717388-24a3-472b-a3d3-c0626cd52c57"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: mirror-host-only-ptglz
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: mirror-host-only, uid: 39717388-24a3-472b-a3d3-c0626cd52c57}
  uid: 4ded1b6d-8ef8-48a0-b607-e2ef8b2ea503
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, nodeName: a3-0, targetRef: {kind: Pod, name: web-a3-0, namespace: shop, uid: b1070e05-1951-4b87-ad00-08c9c76bc5f4}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-b2-0, namespace: shop, uid: 11538f55-ccda-4364-9128-02dd73e49c44}, zone: b}
  - {addresses: [10.244.0.7], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-a2-0, namespace: shop, uid: cc5352b1-ecc0-4454-81d1-d6d599c09b16}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:01Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-host-only-topology
    toporoute.io/mirror-of: mirror-host-only
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"14327b57-d3d4-4f17-aff9-e2f07b35668f"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: mirror-host-only-topology-ipv4-0
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-host-only-topology, uid: 14327b57-d3d4-4f17-aff9-e2f07b35668f}
  uid: b1d80ab8-786d-4c31-b9e6-8eaa932c74e6
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-a1-0, namespace: shop, uid: 1410161d-6d35-4d31-8b37-0a1abcb224f0}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-1, targetRef: {kind: Pod, name: web-a1-1, namespace: shop, uid: b11715f9-2b02-41cc-b3f1-141eb0b2aad7}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-b1-0, namespace: shop, uid: 042403f9-1591-4e0c-b3d5-26aafc55b955}, zone: b}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-1, targetRef: {kind: Pod, name: web-b1-1, namespace: shop, uid: 2ab9f143-a0dd-4160-b64f-692416513530}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-a2-1, namespace: shop, uid: 0a41b369-f17e-4bdd-8765-962dc58c4ab9}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:01Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-host-only-topology
    toporoute.io/mirror-of: mirror-host-only
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"14327b57-d3d4-4f17-aff9-e2f07b35668f"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: mirror-host-only-topology-ipv4-1
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-host-only-topology, uid: 14327b57-d3d4-4f17-aff9-e2f07b35668f}
  uid: a62674ae-33e5-4596-ae37-ccc777e7a8e2
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-a2-1, namespace: shop, uid: 0a41b369-f17e-4bdd-8765-962dc58c4ab9}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-1}], forZones: [{name: a}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-a1-1, namespace: shop, uid: b11715f9-2b02-41cc-b3f1-141eb0b2aad7}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}], forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-b1-0, namespace: shop, uid: 042403f9-1591-4e0c-b3d5-26aafc55b955}, zone: b}
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}], forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-a1-0, namespace: shop, uid: 1410161d-6d35-4d31-8b37-0a1abcb224f0}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-1}], forZones: [{name: b}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-b1-1, namespace: shop, uid: 2ab9f143-a0dd-4160-b64f-692416513530}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:36:59Z"
  generateName: mirror-host-only-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: mirror-host-only
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"39717388-24a3-472b-a3d3-c0626cd52c57"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: mirror-host-only-xkpwt
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: mirror-host-only, uid: 39717388-24a3-472b-a3d3-c0626cd52c57}
  uid: 2dadbb5f-6a8b-4453-a38e-bc6ec8ea0c77
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv6
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: ['fd00:244::7'], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-a2-0, namespace: shop, uid: cc5352b1-ecc0-4454-81d1-d6d599c09b16}, zone: a}
  - {addresses: ['fd00:244::2'], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-a1-1, namespace: shop, uid: b11715f9-2b02-41cc-b3f1-141eb0b2aad7}, zone: a}
  - {addresses: ['fd00:244::6'], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-b2-0, namespace: shop, uid: 11538f55-ccda-4364-9128-02dd73e49c44}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:00Z"
  generateName: mirror-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"6de7765c-626b-400d-ab98-96e322fd561e"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: mirror-jv9bc
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: mirror, uid: 6de7765c-626b-400d-ab98-96e322fd561e}
  uid: ade50834-1dc6-4c2a-bcbe-99cb01d27a0e
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-a3-0, namespace: shop, uid: b1070e05-1951-4b87-ad00-08c9c76bc5f4}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-b1-1, namespace: shop, uid: 2ab9f143-a0dd-4160-b64f-692416513530}, zone: b}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-a1-1, namespace: shop, uid: b11715f9-2b02-41cc-b3f1-141eb0b2aad7}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-b2-0, namespace: shop, uid: 11538f55-ccda-4364-9128-02dd73e49c44}, zone: b}
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-a1-0, namespace: shop, uid: 1410161d-6d35-4d31-8b37-0a1abcb224f0}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:36:59Z"
  generateName: mirror-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"6de7765c-626b-400d-ab98-96e322fd561e"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: mirror-qx4q2
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: mirror, uid: 6de7765c-626b-400d-ab98-96e322fd561e}
  uid: faab5633-4888-4ebf-865d-d9f5d97e5f81
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, nodeName: a3-0, targetRef: {kind: Pod, name: web-a3-0, namespace: shop, uid: b1070e05-1951-4b87-ad00-08c9c76bc5f4}, zone: a}
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-a1-0, namespace: shop, uid: 1410161d-6d35-4d31-8b37-0a1abcb224f0}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-b1-0, namespace: shop, uid: 042403f9-1591-4e0c-b3d5-26aafc55b955}, zone: b}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:36:59Z"
  creationTimestamp: "2026-12-26T08:36:59Z"
  generateName: mirror-spillover-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: mirror-spillover
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"97c9fc83-19e9-4876-bda5-56c86bbf66dc"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:36:59Z"}
  name: mirror-spillover-87ks7
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: mirror-spillover, uid: 97c9fc83-19e9-4876-bda5-56c86bbf66dc}
  uid: c9c952b1-7634-4456-a3b5-03d137914f01
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-a2-1, namespace: shop, uid: 0a41b369-f17e-4bdd-8765-962dc58c4ab9}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-a2-0, namespace: shop, uid: cc5352b1-ecc0-4454-81d1-d6d599c09b16}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-1, targetRef: {kind: Pod, name: web-a1-1, namespace: shop, uid: b11715f9-2b02-41cc-b3f1-141eb0b2aad7}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:36:59Z"
  creationTimestamp: "2026-12-26T08:37:00Z"
  generateName: mirror-spillover-clients-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: mirror-spillover-clients
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"90b6b278-3b13-455b-85b9-e027c7ed0ff7"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:00Z"}
  name: mirror-spillover-clients-7vgfg
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: mirror-spillover-clients, uid: 90b6b278-3b13-455b-85b9-e027c7ed0ff7}
  uid: 652bcbb9-1370-489d-9d8e-60fcf38e6909
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-a1-0, namespace: shop, uid: 1410161d-6d35-4d31-8b37-0a1abcb224f0}, zone: a}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, nodeName: a3-0, targetRef: {kind: Pod, name: web-a3-0, namespace: shop, uid: b1070e05-1951-4b87-ad00-08c9c76bc5f4}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-b1-0, namespace: shop, uid: 042403f9-1591-4e0c-b3d5-26aafc55b955}, zone: b}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-b2-0, namespace: shop, uid: 11538f55-ccda-4364-9128-02dd73e49c44}, zone: b}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-1, targetRef: {kind: Pod, name: web-b1-1, namespace: shop, uid: 2ab9f143-a0dd-4160-b64f-692416513530}, zone: b}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:36:59Z"
  creationTimestamp: "2026-12-26T08:37:00Z"
  generateName: mirror-spillover-clients-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: mirror-spillover-clients
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"90b6b278-3b13-455b-85b9-e027c7ed0ff7"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:00Z"}
  name: mirror-spillover-clients-glhfp
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: mirror-spillover-clients, uid: 90b6b278-3b13-455b-85b9-e027c7ed0ff7}
  uid: 8320c9c5-88d0-45c3-a0fb-ddc79c5caf54
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-6}, {name: a1-7}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-a1-0, namespace: shop, uid: 1410161d-6d35-4d31-8b37-0a1abcb224f0}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-5}, {name: a1-7}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-a1-1, namespace: shop, uid: b11715f9-2b02-41cc-b3f1-141eb0b2aad7}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:01Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-spillover-clients-topology
    toporoute.io/mirror-of: mirror-spillover-clients
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"33818de5-a386-49e1-896e-65b131dd6a3e"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: mirror-spillover-clients-topology-ipv4-0
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-spillover-clients-topology, uid: 33818de5-a386-49e1-896e-65b131dd6a3e}
  uid: 2032bdad-cdb2-4a94-be38-b2e432f4c232
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.7], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-a2-0, namespace: shop, uid: cc5352b1-ecc0-4454-81d1-d6d599c09b16}, zone: a}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-a2-1, namespace: shop, uid: 0a41b369-f17e-4bdd-8765-962dc58c4ab9}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:01Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-spillover-clients-topology
    toporoute.io/mirror-of: mirror-spillover-clients
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"33818de5-a386-49e1-896e-65b131dd6a3e"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: mirror-spillover-clients-topology-ipv4-1
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-spillover-clients-topology, uid: 33818de5-a386-49e1-896e-65b131dd6a3e}
  uid: df8dcff7-6298-43ba-a075-a3c02acff5ca
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-2}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-a3-0, namespace: shop, uid: b1070e05-1951-4b87-ad00-08c9c76bc5f4}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-b1-0, namespace: shop, uid: 042403f9-1591-4e0c-b3d5-26aafc55b955}, zone: b}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-b1-1, namespace: shop, uid: 2ab9f143-a0dd-4160-b64f-692416513530}, zone: b}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-b2-0, namespace: shop, uid: 11538f55-ccda-4364-9128-02dd73e49c44}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:01Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-spillover-clients-topology
    toporoute.io/mirror-of: mirror-spillover-clients
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"33818de5-a386-49e1-896e-65b131dd6a3e"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: mirror-spillover-clients-topology-ipv4-2
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-spillover-clients-topology, uid: 33818de5-a386-49e1-896e-65b131dd6a3e}
  uid: 80ac2ba2-1038-4d73-8af2-bc85f9be507e
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-1, targetRef: {kind: Pod, name: web-b1-1, namespace: shop, uid: 2ab9f143-a0dd-4160-b64f-692416513530}, zone: b}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-b2-0, namespace: shop, uid: 11538f55-ccda-4364-9128-02dd73e49c44}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-a2-1, namespace: shop, uid: 0a41b369-f17e-4bdd-8765-962dc58c4ab9}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-1, targetRef: {kind: Pod, name: web-a1-1, namespace: shop, uid: b11715f9-2b02-41cc-b3f1-141eb0b2aad7}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-a2-0, namespace: shop, uid: cc5352b1-ecc0-4454-81d1-d6d599c09b16}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:36:59Z"
  creationTimestamp: "2026-12-26T08:36:59Z"
  generateName: mirror-spillover-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: mirror-spillover
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"97c9fc83-19e9-4876-bda5-56c86bbf66dc"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:36:59Z"}
  name: mirror-spillover-fdjvw
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: mirror-spillover, uid: 97c9fc83-19e9-4876-bda5-56c86bbf66dc}
  uid: 0a6b09a3-3dc7-4ac8-b287-eede468ca1f8
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-2}, {name: a1-3}, {name: a1-6}], forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-a1-0, namespace: shop, uid: 1410161d-6d35-4d31-8b37-0a1abcb224f0}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-1}, {name: a1-4}, {name: a1-5}, {name: a1-6}], forZones: [{name: a}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-a1-1, namespace: shop, uid: b11715f9-2b02-41cc-b3f1-141eb0b2aad7}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:01Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-spillover-topology
    toporoute.io/mirror-of: mirror-spillover
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"428c5bde-02e0-47b0-92cc-fadb669b7c6e"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: mirror-spillover-topology-ipv4-0
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-spillover-topology, uid: 428c5bde-02e0-47b0-92cc-fadb669b7c6e}
  uid: 98a14971-e8a4-4605-81b5-35c7747b911f
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-6}, {name: a1-7}, {name: a1-8}, {name: a3-0}], forZones: [{name: a}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-a3-0, namespace: shop, uid: b1070e05-1951-4b87-ad00-08c9c76bc5f4}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-9}, {name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-b1-0, namespace: shop, uid: 042403f9-1591-4e0c-b3d5-26aafc55b955}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:01Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-spillover-topology
    toporoute.io/mirror-of: mirror-spillover
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"428c5bde-02e0-47b0-92cc-fadb669b7c6e"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: mirror-spillover-topology-ipv4-1
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-spillover-topology, uid: 428c5bde-02e0-47b0-92cc-fadb669b7c6e}
  uid: 2da43c8d-648a-444c-82d0-52bedb06c788
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a2-1}, {name: b1-0}, {name: b1-1}], forZones: [{name: a}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-b1-1, namespace: shop, uid: 2ab9f143-a0dd-4160-b64f-692416513530}, zone: b}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a2-0}, {name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-b2-0, namespace: shop, uid: 11538f55-ccda-4364-9128-02dd73e49c44}, zone: b}
  - {addresses: [10.244.0.7], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-a2-0, namespace: shop, uid: cc5352b1-ecc0-4454-81d1-d6d599c09b16}, zone: a}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-a2-1, namespace: shop, uid: 0a41b369-f17e-4bdd-8765-962dc58c4ab9}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:01Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-spillover-topology
    toporoute.io/mirror-of: mirror-spillover
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"428c5bde-02e0-47b0-92cc-fadb669b7c6e"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: mirror-spillover-topology-ipv4-2
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-spillover-topology, uid: 428c5bde-02e0-47b0-92cc-fadb669b7c6e}
  uid: 2fa9c041-dbdd-4a75-8125-7b129f9cb150
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-6}, {name: a1-7}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-a1-0, namespace: shop, uid: 1410161d-6d35-4d31-8b37-0a1abcb224f0}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-5}, {name: a1-7}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-a1-1, namespace: shop, uid: b11715f9-2b02-41cc-b3f1-141eb0b2aad7}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:01Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-topology
    toporoute.io/mirror-of: mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"45b792c7-7c0f-4495-9818-b072146588f5"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: mirror-topology-ipv4-0
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-topology, uid: 45b792c7-7c0f-4495-9818-b072146588f5}
  uid: af36322f-28e5-493e-8987-1c3b88983923
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-b1-0, namespace: shop, uid: 042403f9-1591-4e0c-b3d5-26aafc55b955}, zone: b}
  - {addresses: [10.244.0.7], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-a2-0, namespace: shop, uid: cc5352b1-ecc0-4454-81d1-d6d599c09b16}, zone: a}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-a2-1, namespace: shop, uid: 0a41b369-f17e-4bdd-8765-962dc58c4ab9}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:01Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-topology
    toporoute.io/mirror-of: mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"45b792c7-7c0f-4495-9818-b072146588f5"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: mirror-topology-ipv4-1
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-topology, uid: 45b792c7-7c0f-4495-9818-b072146588f5}
  uid: b4b9bd51-2b4a-4d66-a2bb-2e151c25ae4f
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-a3-0, namespace: shop, uid: b1070e05-1951-4b87-ad00-08c9c76bc5f4}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-b1-1, namespace: shop, uid: 2ab9f143-a0dd-4160-b64f-692416513530}, zone: b}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-b2-0, namespace: shop, uid: 11538f55-ccda-4364-9128-02dd73e49c44}, zone: b}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:01Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-topology
    toporoute.io/mirror-of: mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"45b792c7-7c0f-4495-9818-b072146588f5"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: mirror-topology-ipv4-2
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-topology, uid: 45b792c7-7c0f-4495-9818-b072146588f5}
  uid: 2cfffaf1-7790-491f-a51b-8b64275ef597
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv6
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: ['fd00:244::1'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-6}, {name: a1-7}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-a1-0, namespace: shop, uid: 1410161d-6d35-4d31-8b37-0a1abcb224f0}, zone: a}
  - {addresses: ['fd00:244::2'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-5}, {name: a1-6}, {name: a1-7}, {name: a1-8}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-a1-1, namespace: shop, uid: b11715f9-2b02-41cc-b3f1-141eb0b2aad7}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:01Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-topology
    toporoute.io/mirror-of: mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"45b792c7-7c0f-4495-9818-b072146588f5"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: mirror-topology-ipv6-0
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-topology, uid: 45b792c7-7c0f-4495-9818-b072146588f5}
  uid: 9a5e9118-6f1a-4eb0-a637-b6ab26b46489
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv6
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: ['fd00:244::3'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-a3-0, namespace: shop, uid: b1070e05-1951-4b87-ad00-08c9c76bc5f4}, zone: a}
  - {addresses: ['fd00:244::4'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-b1-0, namespace: shop, uid: 042403f9-1591-4e0c-b3d5-26aafc55b955}, zone: b}
  - {addresses: ['fd00:244::5'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-b1-1, namespace: shop, uid: 2ab9f143-a0dd-4160-b64f-692416513530}, zone: b}
  - {addresses: ['fd00:244::8'], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-a2-1, namespace: shop, uid: 0a41b369-f17e-4bdd-8765-962dc58c4ab9}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:01Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-topology
    toporoute.io/mirror-of: mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"45b792c7-7c0f-4495-9818-b072146588f5"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: mirror-topology-ipv6-1
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-topology, uid: 45b792c7-7c0f-4495-9818-b072146588f5}
  uid: ba1f60bc-a825-48c5-ae71-e4c29858aabb
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv6
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: ['fd00:244::6'], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-b2-0, namespace: shop, uid: 11538f55-ccda-4364-9128-02dd73e49c44}, zone: b}
  - {addresses: ['fd00:244::7'], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-a2-0, namespace: shop, uid: cc5352b1-ecc0-4454-81d1-d6d599c09b16}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:01Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: mirror-topology
    toporoute.io/mirror-of: mirror
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"45b792c7-7c0f-4495-9818-b072146588f5"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: mirror-topology-ipv6-2
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-topology, uid: 45b792c7-7c0f-4495-9818-b072146588f5}
  uid: a614bad7-70e0-4400-9728-8a50287fced0
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-b1-0, namespace: shop, uid: 042403f9-1591-4e0c-b3d5-26aafc55b955}, zone: b}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-1, targetRef: {kind: Pod, name: web-a1-1, namespace: shop, uid: b11715f9-2b02-41cc-b3f1-141eb0b2aad7}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-a2-0, namespace: shop, uid: cc5352b1-ecc0-4454-81d1-d6d599c09b16}, zone: a}
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-a1-0, namespace: shop, uid: 1410161d-6d35-4d31-8b37-0a1abcb224f0}, zone: a}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, nodeName: a3-0, targetRef: {kind: Pod, name: web-a3-0, namespace: shop, uid: b1070e05-1951-4b87-ad00-08c9c76bc5f4}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:37:00Z"
  creationTimestamp: "2026-12-26T08:37:00Z"
  generateName: name-taken-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: name-taken
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"33985c00-525b-4efd-b5d9-14ad401f67c9"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:00Z"}
  name: name-taken-g2xm5
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: name-taken, uid: 33985c00-525b-4efd-b5d9-14ad401f67c9}
  uid: fedeb80a-7c50-4436-add0-91a461864e8c
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-1, targetRef: {kind: Pod, name: web-b1-1, namespace: shop, uid: 2ab9f143-a0dd-4160-b64f-692416513530}, zone: b}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-b2-0, namespace: shop, uid: 11538f55-ccda-4364-9128-02dd73e49c44}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-a2-1, namespace: shop, uid: 0a41b369-f17e-4bdd-8765-962dc58c4ab9}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:37:00Z"
  creationTimestamp: "2026-12-26T08:37:00Z"
  generateName: name-taken-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: name-taken
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"33985c00-525b-4efd-b5d9-14ad401f67c9"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:00Z"}
  name: name-taken-j5682
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: name-taken, uid: 33985c00-525b-4efd-b5d9-14ad401f67c9}
  uid: 66686f1f-e92d-4c22-a4f1-fa2d26f4b929
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-a1-1, namespace: shop, uid: b11715f9-2b02-41cc-b3f1-141eb0b2aad7}, zone: a}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-a3-0, namespace: shop, uid: b1070e05-1951-4b87-ad00-08c9c76bc5f4}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-b1-0, namespace: shop, uid: 042403f9-1591-4e0c-b3d5-26aafc55b955}, zone: b}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-b1-1, namespace: shop, uid: 2ab9f143-a0dd-4160-b64f-692416513530}, zone: b}
  - {addresses: [10.244.0.7], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-a2-0, namespace: shop, uid: cc5352b1-ecc0-4454-81d1-d6d599c09b16}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:00Z"
  generateName: native-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: native
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"53561f5d-8d40-487a-bb06-ab7601d1c382"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: native-2vkzf
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: native, uid: 53561f5d-8d40-487a-bb06-ab7601d1c382}
  uid: 4bf7fdcd-d9a3-41e9-bc8f-d55f8ae87223
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-b2-0, namespace: shop, uid: 11538f55-ccda-4364-9128-02dd73e49c44}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-a2-1, namespace: shop, uid: 0a41b369-f17e-4bdd-8765-962dc58c4ab9}, zone: a}
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-a1-0, namespace: shop, uid: 1410161d-6d35-4d31-8b37-0a1abcb224f0}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:00Z"
  generateName: native-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: native
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"53561f5d-8d40-487a-bb06-ab7601d1c382"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: native-4wssv
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: native, uid: 53561f5d-8d40-487a-bb06-ab7601d1c382}
  uid: 4bce095f-6ca1-4c15-b305-81f3746779bb
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-a2-1, namespace: shop, uid: 0a41b369-f17e-4bdd-8765-962dc58c4ab9}, zone: a}
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}], forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-a1-0, namespace: shop, uid: 1410161d-6d35-4d31-8b37-0a1abcb224f0}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-1}], forZones: [{name: a}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-a1-1, namespace: shop, uid: b11715f9-2b02-41cc-b3f1-141eb0b2aad7}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-b2-0, namespace: shop, uid: 11538f55-ccda-4364-9128-02dd73e49c44}, zone: b}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-a3-0, namespace: shop, uid: b1070e05-1951-4b87-ad00-08c9c76bc5f4}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:37:00Z"
  creationTimestamp: "2026-12-26T08:37:00Z"
  generateName: native-own-value-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: native-own-value
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"43f0f0f2-eddc-455e-8bc8-147fb012aa5d"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:00Z"}
  name: native-own-value-48zrk
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: native-own-value, uid: 43f0f0f2-eddc-455e-8bc8-147fb012aa5d}
  uid: 08d69063-0d51-41bf-8131-2495ebdf6181
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}], forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-b1-0, namespace: shop, uid: 042403f9-1591-4e0c-b3d5-26aafc55b955}, zone: b}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-1}], forZones: [{name: b}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-b1-1, namespace: shop, uid: 2ab9f143-a0dd-4160-b64f-692416513530}, zone: b}
  - {addresses: [10.244.0.7], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-a2-0, namespace: shop, uid: cc5352b1-ecc0-4454-81d1-d6d599c09b16}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:37:00Z"
  creationTimestamp: "2026-12-26T08:37:00Z"
  generateName: native-own-value-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: native-own-value
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"43f0f0f2-eddc-455e-8bc8-147fb012aa5d"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:00Z"}
  name: native-own-value-h9fnp
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: native-own-value, uid: 43f0f0f2-eddc-455e-8bc8-147fb012aa5d}
  uid: 238bd818-32d4-4253-8743-7f3c88c59a16
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-b1-0, namespace: shop, uid: 042403f9-1591-4e0c-b3d5-26aafc55b955}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-a2-1, namespace: shop, uid: 0a41b369-f17e-4bdd-8765-962dc58c4ab9}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-b1-1, namespace: shop, uid: 2ab9f143-a0dd-4160-b64f-692416513530}, zone: b}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-1}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-a1-1, namespace: shop, uid: b11715f9-2b02-41cc-b3f1-141eb0b2aad7}, zone: a}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-a3-0, namespace: shop, uid: b1070e05-1951-4b87-ad00-08c9c76bc5f4}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:37:02Z"
  creationTimestamp: "2026-12-26T08:37:02Z"
  generateName: no-policy-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: no-policy
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/in-place': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"8e1c1af5-5502-4568-a230-0c6ba21bec44"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:02Z"}
  name: no-policy-bkmwd
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: no-policy, uid: 8e1c1af5-5502-4568-a230-0c6ba21bec44}
  uid: ac62291f-8eef-4986-8cbc-25b081d2b5af
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-b2-0, namespace: shop, uid: 11538f55-ccda-4364-9128-02dd73e49c44}, zone: b}
  - {addresses: [10.244.0.7], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-a2-0, namespace: shop, uid: cc5352b1-ecc0-4454-81d1-d6d599c09b16}, zone: a}
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-a1-0, namespace: shop, uid: 1410161d-6d35-4d31-8b37-0a1abcb224f0}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:37:02Z"
  creationTimestamp: "2026-12-26T08:37:02Z"
  generateName: no-policy-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: no-policy
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/in-place': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"8e1c1af5-5502-4568-a230-0c6ba21bec44"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:02Z"}
  name: no-policy-brprr
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: no-policy, uid: 8e1c1af5-5502-4568-a230-0c6ba21bec44}
  uid: c19c4d28-1281-4ee0-8583-fa38e7a2b14b
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}], forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-a1-0, namespace: shop, uid: 1410161d-6d35-4d31-8b37-0a1abcb224f0}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-1}], forZones: [{name: b}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-b1-1, namespace: shop, uid: 2ab9f143-a0dd-4160-b64f-692416513530}, zone: b}
  - {addresses: [10.244.0.7], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-a2-0, namespace: shop, uid: cc5352b1-ecc0-4454-81d1-d6d599c09b16}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-b2-0, namespace: shop, uid: 11538f55-ccda-4364-9128-02dd73e49c44}, zone: b}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-a3-0, namespace: shop, uid: b1070e05-1951-4b87-ad00-08c9c76bc5f4}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:37:01Z"
  creationTimestamp: "2026-12-26T08:37:01Z"
  generateName: override-keys-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: override-keys
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"05b3d02d-f5c0-4b29-91d0-4f9e7d2830f8"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: override-keys-jrnks
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: override-keys, uid: 05b3d02d-f5c0-4b29-91d0-4f9e7d2830f8}
  uid: ad400e02-5421-4be3-8e55-a72d16a0866e
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-a2-1, namespace: shop, uid: 0a41b369-f17e-4bdd-8765-962dc58c4ab9}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-1}], forZones: [{name: a}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-a1-1, namespace: shop, uid: b11715f9-2b02-41cc-b3f1-141eb0b2aad7}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}], forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-b1-0, namespace: shop, uid: 042403f9-1591-4e0c-b3d5-26aafc55b955}, zone: b}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:37:01Z"
  creationTimestamp: "2026-12-26T08:37:02Z"
  generateName: override-keys-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: override-keys
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"05b3d02d-f5c0-4b29-91d0-4f9e7d2830f8"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:02Z"}
  name: override-keys-ltb7z
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: override-keys, uid: 05b3d02d-f5c0-4b29-91d0-4f9e7d2830f8}
  uid: 21f5240f-5064-4e0a-bd08-9f2d2ead7f7c
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-a1-0, namespace: shop, uid: 1410161d-6d35-4d31-8b37-0a1abcb224f0}, zone: a}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-a3-0, namespace: shop, uid: b1070e05-1951-4b87-ad00-08c9c76bc5f4}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-b1-1, namespace: shop, uid: 2ab9f143-a0dd-4160-b64f-692416513530}, zone: b}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-b2-0, namespace: shop, uid: 11538f55-ccda-4364-9128-02dd73e49c44}, zone: b}
  - {addresses: [10.244.0.7], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-a2-0, namespace: shop, uid: cc5352b1-ecc0-4454-81d1-d6d599c09b16}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:02Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: override-keys-topology
    toporoute.io/mirror-of: override-keys
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"e75eb63a-460e-4f88-8d7b-16e05dd02a02"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:02Z"}
  name: override-keys-topology-ipv4-0
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: override-keys-topology, uid: e75eb63a-460e-4f88-8d7b-16e05dd02a02}
  uid: 37dc2040-b403-4df9-922e-0c2cabff323a
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-1}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-a1-1, namespace: shop, uid: b11715f9-2b02-41cc-b3f1-141eb0b2aad7}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-b1-0, namespace: shop, uid: 042403f9-1591-4e0c-b3d5-26aafc55b955}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-a2-1, namespace: shop, uid: 0a41b369-f17e-4bdd-8765-962dc58c4ab9}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:02Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: override-keys-topology
    toporoute.io/mirror-of: override-keys
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"e75eb63a-460e-4f88-8d7b-16e05dd02a02"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:02Z"}
  name: override-keys-topology-ipv4-1
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: override-keys-topology, uid: e75eb63a-460e-4f88-8d7b-16e05dd02a02}
  uid: acd5c46f-9ed8-496b-b9cb-d304c8008f44
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-b2-0, namespace: shop, uid: 11538f55-ccda-4364-9128-02dd73e49c44}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-a2-1, namespace: shop, uid: 0a41b369-f17e-4bdd-8765-962dc58c4ab9}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-b1-1, namespace: shop, uid: 2ab9f143-a0dd-4160-b64f-692416513530}, zone: b}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:37:01Z"
  creationTimestamp: "2026-12-26T08:37:02Z"
  generateName: override-mode-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: override-mode
    tier: web
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}, 'f:toporoute.io/in-place': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"12ad45a7-ec9a-46b7-a89c-ad31300f73e4"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:02Z"}
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:endpoints': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:02Z"}
  name: override-mode-km4t9
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: override-mode, uid: 12ad45a7-ec9a-46b7-a89c-ad31300f73e4}
  uid: 57a6bd6d-7ca0-4890-98ce-4136dc9a72aa
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-b1-0, namespace: shop, uid: 042403f9-1591-4e0c-b3d5-26aafc55b955}, zone: b}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-a3-0, namespace: shop, uid: b1070e05-1951-4b87-ad00-08c9c76bc5f4}, zone: a}
  - {addresses: [10.244.0.7], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-a2-0, namespace: shop, uid: cc5352b1-ecc0-4454-81d1-d6d599c09b16}, zone: a}
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-6}, {name: a1-7}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-a1-0, namespace: shop, uid: 1410161d-6d35-4d31-8b37-0a1abcb224f0}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-5}, {name: a1-7}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-a1-1, namespace: shop, uid: b11715f9-2b02-41cc-b3f1-141eb0b2aad7}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:37:01Z"
  creationTimestamp: "2026-12-26T08:37:02Z"
  generateName: override-mode-
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: override-mode
    tier: web
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}, 'f:toporoute.io/in-place': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"12ad45a7-ec9a-46b7-a89c-ad31300f73e4"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:02Z"}
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:endpoints': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:02Z"}
  name: override-mode-twpjr
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: override-mode, uid: 12ad45a7-ec9a-46b7-a89c-ad31300f73e4}
  uid: 678dbc5d-53de-4b5f-882d-883979f4591c
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.245.0.2], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:00Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: example.com
    kubernetes.io/service-name: partial-port
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}}, 'f:ports': {}}, manager: t.test, operation: Update, time: "2026-12-26T08:37:00Z"}
  name: partial-port-1
  namespace: shop
  uid: d4f0b251-b50c-4c8a-9462-8f29c92cb63c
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
  creationTimestamp: "2026-12-26T08:37:00Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: example.com
    kubernetes.io/service-name: partial-port
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}}, 'f:ports': {}}, manager: t.test, operation: Update, time: "2026-12-26T08:37:00Z"}
  name: partial-port-2
  namespace: shop
  uid: 4d43fb9e-069a-4c7f-b16e-6844d72a9284
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.245.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}, {name: c}]}, nodeName: a1-0}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:00Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: partial-port-topology
    toporoute.io/mirror-of: partial-port
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"4c830974-1cd4-49f3-abc3-6ea6d44a7143"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:00Z"}
  name: partial-port-topology-ipv4-0
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: partial-port-topology, uid: 4c830974-1cd4-49f3-abc3-6ea6d44a7143}
  uid: 4f9aaa77-cff3-42e4-8440-c6fe8edc4338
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
  creationTimestamp: "2026-12-26T08:37:01Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: partial-port-topology
    toporoute.io/mirror-of: partial-port
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"4c830974-1cd4-49f3-abc3-6ea6d44a7143"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: partial-port-topology-ipv4-1
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: partial-port-topology, uid: 4c830974-1cd4-49f3-abc3-6ea6d44a7143}
  uid: 85a3cd30-4d9a-4dd1-b37e-672b9eec346b
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-1, targetRef: {kind: Pod, name: web-a1-1, namespace: shop, uid: b11715f9-2b02-41cc-b3f1-141eb0b2aad7}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-b1-0, namespace: shop, uid: 042403f9-1591-4e0c-b3d5-26aafc55b955}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-a2-1, namespace: shop, uid: 0a41b369-f17e-4bdd-8765-962dc58c4ab9}, zone: a}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-1, targetRef: {kind: Pod, name: web-b1-1, namespace: shop, uid: 2ab9f143-a0dd-4160-b64f-692416513530}, zone: b}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, nodeName: a3-0, targetRef: {kind: Pod, name: web-a3-0, namespace: shop, uid: b1070e05-1951-4b87-ad00-08c9c76bc5f4}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:00Z"
  generateName: retained-
  generation: 3
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: retained
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"ead8fd97-3912-4fe0-bb60-9a2b57d6a2d2"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:02Z"}
  name: retained-969p4
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: retained, uid: ead8fd97-3912-4fe0-bb60-9a2b57d6a2d2}
  uid: 16de01c2-147d-4f4a-a4c7-bc37973d5c39
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-b2-0, namespace: shop, uid: 11538f55-ccda-4364-9128-02dd73e49c44}, zone: b}
  - {addresses: [10.244.0.7], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-a2-0, namespace: shop, uid: cc5352b1-ecc0-4454-81d1-d6d599c09b16}, zone: a}
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-a1-0, namespace: shop, uid: 1410161d-6d35-4d31-8b37-0a1abcb224f0}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:00Z"
  generateName: retained-
  generation: 3
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: retained
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"ead8fd97-3912-4fe0-bb60-9a2b57d6a2d2"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:02Z"}
  name: retained-j9zkj
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: retained, uid: ead8fd97-3912-4fe0-bb60-9a2b57d6a2d2}
  uid: 32f418b2-f63b-4594-9c36-b1edf8bb620b
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0, targetRef: {kind: Pod, name: web-a1-0, namespace: shop, uid: 1410161d-6d35-4d31-8b37-0a1abcb224f0}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-1, targetRef: {kind: Pod, name: web-a1-1, namespace: shop, uid: b11715f9-2b02-41cc-b3f1-141eb0b2aad7}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:01Z"
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: retained-topology
    toporoute.io/mirror-of: retained
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"5c557794-379c-42eb-baee-18691e7cc3d6"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:02Z"}
  name: retained-topology-ipv4-0
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: retained-topology, uid: 5c557794-379c-42eb-baee-18691e7cc3d6}
  uid: e8964af9-f3e2-47c6-9508-494fd793b1e4
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, nodeName: a3-0, targetRef: {kind: Pod, name: web-a3-0, namespace: shop, uid: b1070e05-1951-4b87-ad00-08c9c76bc5f4}, zone: a}
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-0, targetRef: {kind: Pod, name: web-b1-0, namespace: shop, uid: 042403f9-1591-4e0c-b3d5-26aafc55b955}, zone: b}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, nodeName: b1-1, targetRef: {kind: Pod, name: web-b1-1, namespace: shop, uid: 2ab9f143-a0dd-4160-b64f-692416513530}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-a2-1, namespace: shop, uid: 0a41b369-f17e-4bdd-8765-962dc58c4ab9}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:01Z"
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: retained-topology
    toporoute.io/mirror-of: retained
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"5c557794-379c-42eb-baee-18691e7cc3d6"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:02Z"}
  name: retained-topology-ipv4-1
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: retained-topology, uid: 5c557794-379c-42eb-baee-18691e7cc3d6}
  uid: ddf3b79e-5225-42b1-8fd3-454bcf1566fb
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, nodeName: b2-0, targetRef: {kind: Pod, name: web-b2-0, namespace: shop, uid: 11538f55-ccda-4364-9128-02dd73e49c44}, zone: b}
  - {addresses: [10.244.0.7], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-a2-0, namespace: shop, uid: cc5352b1-ecc0-4454-81d1-d6d599c09b16}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:02Z"
  generation: 2
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: retained-topology
    toporoute.io/mirror-of: retained
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"5c557794-379c-42eb-baee-18691e7cc3d6"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:02Z"}
  name: retained-topology-ipv4-2
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: retained-topology, uid: 5c557794-379c-42eb-baee-18691e7cc3d6}
  uid: eb0835ff-115f-44b4-b5bb-bbd4c7f808ee
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-6}, {name: a1-7}, {name: a1-8}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-a1-0, namespace: shop, uid: 1410161d-6d35-4d31-8b37-0a1abcb224f0}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a1-0}, {name: a1-1}, {name: a1-2}, {name: a1-3}, {name: a1-4}, {name: a1-5}, {name: a1-7}, {name: a1-9}], forZones: [{name: a}, {name: c}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-a1-1, namespace: shop, uid: b11715f9-2b02-41cc-b3f1-141eb0b2aad7}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:01Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology
    toporoute.io/mirror-of: selected-with-a-name-so-long-that-its-mirror-needs-a-hash
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"971d4eaf-c519-414c-ab8d-2403beabad72"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology-ipv4-0
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology, uid: 971d4eaf-c519-414c-ab8d-2403beabad72}
  uid: b75c7f47-567b-4bad-ac9a-b75ba546d24d
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-b1-0, namespace: shop, uid: 042403f9-1591-4e0c-b3d5-26aafc55b955}, zone: b}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b1-0}, {name: b1-1}], forZones: [{name: b}, {name: c}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-b1-1, namespace: shop, uid: 2ab9f143-a0dd-4160-b64f-692416513530}, zone: b}
  - {addresses: [10.244.0.7], conditions: {ready: false, serving: false, terminating: false}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-0, targetRef: {kind: Pod, name: web-a2-0, namespace: shop, uid: cc5352b1-ecc0-4454-81d1-d6d599c09b16}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:01Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology
    toporoute.io/mirror-of: selected-with-a-name-so-long-that-its-mirror-needs-a-hash
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"971d4eaf-c519-414c-ab8d-2403beabad72"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology-ipv4-1
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology, uid: 971d4eaf-c519-414c-ab8d-2403beabad72}
  uid: 2ef245d1-8725-4e85-b9f9-0ce06837ff8d
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: a3-0}], forZones: [{name: a}, {name: c}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-a3-0, namespace: shop, uid: b1070e05-1951-4b87-ad00-08c9c76bc5f4}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forNodes: [{name: b2-0}], forZones: [{name: b}, {name: c}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-b2-0, namespace: shop, uid: 11538f55-ccda-4364-9128-02dd73e49c44}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: true, terminating: true}, hints: {forNodes: [{name: none.toporoute.invalid}], forZones: [{name: none.toporoute.invalid}]}, nodeName: a2-1, targetRef: {kind: Pod, name: web-a2-1, namespace: shop, uid: 0a41b369-f17e-4bdd-8765-962dc58c4ab9}, zone: a}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:02Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: toporoute.io
    kubernetes.io/service-name: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology
    toporoute.io/mirror-of: selected-with-a-name-so-long-that-its-mirror-needs-a-hash
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"971d4eaf-c519-414c-ab8d-2403beabad72"}': {}}}, 'f:ports': {}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:02Z"}
  name: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology-ipv4-2
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology, uid: 971d4eaf-c519-414c-ab8d-2403beabad72}
  uid: 215ab1bc-ee62-4920-9099-7156feddbe03
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.4], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-0, targetRef: {kind: Pod, name: web-b1-0, namespace: shop, uid: 042403f9-1591-4e0c-b3d5-26aafc55b955}, zone: b}
  - {addresses: [10.244.0.5], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b1-1, targetRef: {kind: Pod, name: web-b1-1, namespace: shop, uid: 2ab9f143-a0dd-4160-b64f-692416513530}, zone: b}
  - {addresses: [10.244.0.7], conditions: {ready: false, serving: false, terminating: false}, nodeName: a2-0, targetRef: {kind: Pod, name: web-a2-0, namespace: shop, uid: cc5352b1-ecc0-4454-81d1-d6d599c09b16}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:37:01Z"
  creationTimestamp: "2026-12-26T08:37:01Z"
  generateName: selected-with-a-name-so-long-that-its-mirror-needs-a-hash-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: selected-with-a-name-so-long-that-its-mirror-needs-a-hash
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"3696f45f-4d61-4e80-b07f-8d7e23407a50"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: selected-with-a-name-so-long-that-its-mirror-needs-a-hash-4xp26
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: selected-with-a-name-so-long-that-its-mirror-needs-a-hash, uid: 3696f45f-4d61-4e80-b07f-8d7e23407a50}
  uid: dc61db20-55d3-4e11-8099-3c46577c4aca
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.244.0.1], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-0, targetRef: {kind: Pod, name: web-a1-0, namespace: shop, uid: 1410161d-6d35-4d31-8b37-0a1abcb224f0}, zone: a}
  - {addresses: [10.244.0.2], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a1-1, targetRef: {kind: Pod, name: web-a1-1, namespace: shop, uid: b11715f9-2b02-41cc-b3f1-141eb0b2aad7}, zone: a}
  - {addresses: [10.244.0.3], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: a}]}, nodeName: a3-0, targetRef: {kind: Pod, name: web-a3-0, namespace: shop, uid: b1070e05-1951-4b87-ad00-08c9c76bc5f4}, zone: a}
  - {addresses: [10.244.0.6], conditions: {ready: true, serving: true, terminating: false}, hints: {forZones: [{name: b}]}, nodeName: b2-0, targetRef: {kind: Pod, name: web-b2-0, namespace: shop, uid: 11538f55-ccda-4364-9128-02dd73e49c44}, zone: b}
  - {addresses: [10.244.0.8], conditions: {ready: false, serving: true, terminating: true}, nodeName: a2-1, targetRef: {kind: Pod, name: web-a2-1, namespace: shop, uid: 0a41b369-f17e-4bdd-8765-962dc58c4ab9}, zone: a}
kind: EndpointSlice
metadata:
  annotations:
    endpoints.kubernetes.io/last-change-trigger-time: "2026-12-26T08:37:01Z"
  creationTimestamp: "2026-12-26T08:37:01Z"
  generateName: selected-with-a-name-so-long-that-its-mirror-needs-a-hash-
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    kubernetes.io/service-name: selected-with-a-name-so-long-that-its-mirror-needs-a-hash
    tier: web
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:annotations': {.: {}, 'f:endpoints.kubernetes.io/last-change-trigger-time': {}}, 'f:generateName': {}, 'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}, 'f:tier': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"3696f45f-4d61-4e80-b07f-8d7e23407a50"}': {}}}, 'f:ports': {}}, manager: kube-controller-manager, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: selected-with-a-name-so-long-that-its-mirror-needs-a-hash-l9d2x
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, blockOwnerDeletion: true, controller: true, kind: Service, name: selected-with-a-name-so-long-that-its-mirror-needs-a-hash, uid: 3696f45f-4d61-4e80-b07f-8d7e23407a50}
  uid: c86dd9c9-e1ab-418f-bd44-c95251a8a20d
ports:
  - {name: http, port: 8080, protocol: TCP}
---
addressType: IPv4
apiVersion: discovery.k8s.io/v1
endpoints:
  - {addresses: [10.245.0.1], conditions: {ready: true, serving: true, terminating: false}, nodeName: a1-0}
kind: EndpointSlice
metadata:
  creationTimestamp: "2026-12-26T08:37:00Z"
  generation: 1
  labels:
    endpointslice.kubernetes.io/managed-by: example.com
    kubernetes.io/service-name: treated-as-native
  managedFields:
    - {apiVersion: discovery.k8s.io/v1, fieldsType: FieldsV1, fieldsV1: {'f:addressType': {}, 'f:endpoints': {}, 'f:metadata': {'f:labels': {.: {}, 'f:endpointslice.kubernetes.io/managed-by': {}, 'f:kubernetes.io/service-name': {}}}, 'f:ports': {}}, manager: t.test, operation: Update, time: "2026-12-26T08:37:00Z"}
  name: treated-as-native-1
  namespace: shop
  uid: 6dd1becd-efaf-4b7a-898b-4d2ce49ccd8b
ports:
  - {name: http, port: 8080, protocol: TCP}
