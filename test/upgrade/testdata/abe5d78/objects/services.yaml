apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:31Z"}
  name: callers
  namespace: shop
  uid: 94a100f4-1b78-45e4-8164-e017e9344ca4
spec:
  clusterIP: 10.96.25.220
  clusterIPs:
    - 10.96.25.220
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  selector:
    app: callers
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    toporoute.io/mode: None
  creationTimestamp: "2026-12-26T08:43:35Z"
  labels:
    tier: web
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:toporoute.io/mode': {}}, 'f:labels': {.: {}, 'f:tier': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:35Z"}
  name: exempt
  namespace: shop
  uid: bb239662-a57d-43c2-9962-a34a63007574
spec:
  clusterIP: 10.96.127.231
  clusterIPs:
    - 10.96.127.231
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  selector:
    app: web
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-26T08:43:35Z"
  labels:
    tier: web
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {.: {}, 'f:tier': {}}}, 'f:spec': {'f:clusterIP': {}, 'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:35Z"}
  name: headless
  namespace: shop
  uid: d902393c-6e72-4d68-84c8-8b370365488b
spec:
  clusterIP: None
  clusterIPs:
    - None
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  selector:
    app: web
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    service.kubernetes.io/topology-mode: toporoute.io/hints
    toporoute.io/defaulted-traffic-distribution: PreferSameZone
    toporoute.io/effective-mode: InPlace
    toporoute.io/effective-topology-keys: example.com/rack,topology.kubernetes.io/zone,*
    toporoute.io/policy: in-place
  creationTimestamp: "2026-12-26T08:43:31Z"
  labels:
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:31Z"}
  name: in-place
  namespace: shop
  uid: a17c31e9-1ba0-4716-aa08-cc3ea0b0eb1c
spec:
  clusterIP: 10.96.15.144
  clusterIPs:
    - 10.96.15.144
    - fd00:96::e4a2
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
    - IPv6
  ipFamilyPolicy: RequireDualStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  selector:
    app: web
  sessionAffinity: None
  trafficDistribution: PreferSameZone
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    service.kubernetes.io/topology-mode: toporoute.io/hints
    toporoute.io/effective-mode: InPlace
    toporoute.io/effective-topology-keys: example.com/rack,topology.kubernetes.io/zone,*
    toporoute.io/policy: in-place-spillover
  creationTimestamp: "2026-12-26T08:43:31Z"
  labels:
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:31Z"}
  name: in-place-spillover
  namespace: shop
  uid: 505a18c6-95b7-40cd-abb5-02e97370b166
spec:
  clusterIP: 10.96.63.141
  clusterIPs:
    - 10.96.63.141
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  selector:
    app: web
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    toporoute.io/defaulted-traffic-distribution: PreferSameZone
    toporoute.io/effective-mode: Mirror
    toporoute.io/effective-topology-keys: example.com/rack,topology.kubernetes.io/zone,*
    toporoute.io/mode: Sideways
    toporoute.io/policy: selector
  creationTimestamp: "2026-12-26T08:43:31Z"
  labels:
    tier: web
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:toporoute.io/mode': {}}, 'f:labels': {.: {}, 'f:tier': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:31Z"}
  name: invalid-annotation
  namespace: shop
  uid: 0098e4ab-66b6-49e9-a3f8-83e68006a63a
spec:
  clusterIP: 10.96.210.170
  clusterIPs:
    - 10.96.210.170
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  selector:
    app: web
  sessionAffinity: None
  trafficDistribution: PreferSameZone
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    service.kubernetes.io/topology-mode: toporoute.io/hints
  creationTimestamp: "2026-12-26T08:43:34Z"
  labels:
    toporoute.io/mirror-of: invalid-annotation
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"0098e4ab-66b6-49e9-a3f8-83e68006a63a"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: invalid-annotation-topology
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: invalid-annotation, uid: 0098e4ab-66b6-49e9-a3f8-83e68006a63a}
  uid: c8887565-c791-4ae4-9244-5cd25b0898dd
spec:
  clusterIP: 10.96.172.90
  clusterIPs:
    - 10.96.172.90
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    toporoute.io/defaulted-traffic-distribution: PreferSameZone
    toporoute.io/effective-mode: Native
    toporoute.io/effective-topology-keys: example.com/rack,topology.kubernetes.io/zone,*
    toporoute.io/mode: Native
    toporoute.io/policy: selector
  creationTimestamp: "2026-12-26T08:43:35Z"
  labels:
    tier: web
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:toporoute.io/mode': {}}, 'f:labels': {.: {}, 'f:tier': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:35Z"}
  name: local
  namespace: shop
  uid: eaa0afb3-ec54-4896-ac7b-4bc7cad267c1
spec:
  clusterIP: 10.96.45.156
  clusterIPs:
    - 10.96.45.156
  internalTrafficPolicy: Local
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  selector:
    app: web
  sessionAffinity: None
  trafficDistribution: PreferSameZone
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    toporoute.io/defaulted-traffic-distribution: PreferSameZone
    toporoute.io/effective-mode: Mirror
    toporoute.io/effective-topology-keys: example.com/rack,topology.kubernetes.io/zone,*
    toporoute.io/policy: mirror
  creationTimestamp: "2026-12-26T08:43:31Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:31Z"}
  name: mirror
  namespace: shop
  uid: ca41f5ac-6565-4f7f-a624-6f65c141a270
spec:
  clusterIP: 10.96.78.52
  clusterIPs:
    - 10.96.78.52
    - fd00:96::36cb
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
    - IPv6
  ipFamilyPolicy: RequireDualStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  selector:
    app: web
  sessionAffinity: None
  trafficDistribution: PreferSameZone
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    toporoute.io/defaulted-traffic-distribution: PreferSameNode
    toporoute.io/effective-mode: Mirror
    toporoute.io/effective-topology-keys: kubernetes.io/hostname
    toporoute.io/policy: mirror-host-only
  creationTimestamp: "2026-12-26T08:43:31Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:31Z"}
  name: mirror-host-only
  namespace: shop
  uid: c52d3a3f-44ed-48f1-a614-9b112c8a5381
spec:
  clusterIP: 10.96.136.157
  clusterIPs:
    - 10.96.136.157
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  selector:
    app: web
  sessionAffinity: None
  trafficDistribution: PreferSameNode
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    service.kubernetes.io/topology-mode: toporoute.io/hints
  creationTimestamp: "2026-12-26T08:43:33Z"
  labels:
    toporoute.io/mirror-of: mirror-host-only
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"c52d3a3f-44ed-48f1-a614-9b112c8a5381"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:33Z"}
  name: mirror-host-only-topology
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-host-only, uid: c52d3a3f-44ed-48f1-a614-9b112c8a5381}
  uid: 045701fb-b127-4d34-88e2-fa4dc5078801
spec:
  clusterIP: 10.96.200.174
  clusterIPs:
    - 10.96.200.174
  internalTrafficPolicy: Local
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    toporoute.io/effective-mode: Mirror
    toporoute.io/effective-topology-keys: example.com/rack,topology.kubernetes.io/zone,*
    toporoute.io/policy: mirror-spillover
  creationTimestamp: "2026-12-26T08:43:31Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:31Z"}
  name: mirror-spillover
  namespace: shop
  uid: da1a504d-12e2-4f4e-8a3d-6907e937081e
spec:
  clusterIP: 10.96.178.68
  clusterIPs:
    - 10.96.178.68
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  selector:
    app: web
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    toporoute.io/effective-mode: Mirror
    toporoute.io/effective-topology-keys: example.com/rack,topology.kubernetes.io/zone,*
    toporoute.io/policy: mirror-spillover-clients
  creationTimestamp: "2026-12-26T08:43:31Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:31Z"}
  name: mirror-spillover-clients
  namespace: shop
  uid: 5dc17cfa-8e05-43f1-a7bd-a619b9e60627
spec:
  clusterIP: 10.96.117.253
  clusterIPs:
    - 10.96.117.253
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  selector:
    app: web
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    service.kubernetes.io/topology-mode: toporoute.io/hints
  creationTimestamp: "2026-12-26T08:43:34Z"
  labels:
    toporoute.io/mirror-of: mirror-spillover-clients
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"5dc17cfa-8e05-43f1-a7bd-a619b9e60627"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: mirror-spillover-clients-topology
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-spillover-clients, uid: 5dc17cfa-8e05-43f1-a7bd-a619b9e60627}
  uid: 385350ff-0edb-4648-9d5d-137a63ebdbfa
spec:
  clusterIP: 10.96.190.105
  clusterIPs:
    - 10.96.190.105
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    service.kubernetes.io/topology-mode: toporoute.io/hints
  creationTimestamp: "2026-12-26T08:43:34Z"
  labels:
    toporoute.io/mirror-of: mirror-spillover
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"da1a504d-12e2-4f4e-8a3d-6907e937081e"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: mirror-spillover-topology
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-spillover, uid: da1a504d-12e2-4f4e-8a3d-6907e937081e}
  uid: 79af9520-9032-4fd8-b598-53362da4cd79
spec:
  clusterIP: 10.96.203.76
  clusterIPs:
    - 10.96.203.76
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    service.kubernetes.io/topology-mode: toporoute.io/hints
  creationTimestamp: "2026-12-26T08:43:33Z"
  labels:
    toporoute.io/mirror-of: mirror
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"ca41f5ac-6565-4f7f-a624-6f65c141a270"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:33Z"}
  name: mirror-topology
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror, uid: ca41f5ac-6565-4f7f-a624-6f65c141a270}
  uid: 1607c2ea-e22a-4fcb-91eb-450e442bde5f
spec:
  clusterIP: 10.96.194.164
  clusterIPs:
    - 10.96.194.164
    - fd00:96::9918
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
    - IPv6
  ipFamilyPolicy: RequireDualStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    toporoute.io/effective-mode: Mirror
    toporoute.io/effective-topology-keys: example.com/rack,topology.kubernetes.io/zone,*
    toporoute.io/policy: name-taken
  creationTimestamp: "2026-12-26T08:43:31Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:31Z"}
  name: name-taken
  namespace: shop
  uid: d876234e-7703-40d5-b0a2-8f255b41bcde
spec:
  clusterIP: 10.96.243.126
  clusterIPs:
    - 10.96.243.126
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  selector:
    app: web
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:31Z"}
  name: name-taken-topology
  namespace: shop
  uid: 6b4dd894-7615-4591-8438-37b1f60e075d
spec:
  clusterIP: 10.96.25.173
  clusterIPs:
    - 10.96.25.173
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    toporoute.io/defaulted-traffic-distribution: PreferSameZone
    toporoute.io/effective-mode: Native
    toporoute.io/effective-topology-keys: topology.kubernetes.io/zone,*
    toporoute.io/policy: native
  creationTimestamp: "2026-12-26T08:43:31Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:31Z"}
  name: native
  namespace: shop
  uid: 7cf9bdef-9978-4144-941f-d5bda6e1be9b
spec:
  clusterIP: 10.96.106.217
  clusterIPs:
    - 10.96.106.217
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  selector:
    app: web
  sessionAffinity: None
  trafficDistribution: PreferSameZone
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    toporoute.io/effective-mode: Native
    toporoute.io/effective-topology-keys: topology.kubernetes.io/zone,*
    toporoute.io/policy: native
  creationTimestamp: "2026-12-26T08:43:31Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:trafficDistribution': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:31Z"}
  name: native-own-value
  namespace: shop
  uid: 55ae7bda-1073-483a-8d7a-ee93f8dfbfa7
spec:
  clusterIP: 10.96.252.112
  clusterIPs:
    - 10.96.252.112
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  selector:
    app: web
  sessionAffinity: None
  trafficDistribution: PreferSameNode
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    service.kubernetes.io/topology-mode: toporoute.io/hints
    toporoute.io/defaulted-traffic-distribution: PreferSameNode
    toporoute.io/effective-mode: InPlace
    toporoute.io/effective-topology-keys: kubernetes.io/hostname,topology.kubernetes.io/zone,*
    toporoute.io/mode: InPlace
    toporoute.io/topology-keys: kubernetes.io/hostname,topology.kubernetes.io/zone,*
  creationTimestamp: "2026-12-26T08:43:35Z"
  labels:
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:toporoute.io/mode': {}, 'f:toporoute.io/topology-keys': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:35Z"}
  name: no-policy
  namespace: shop
  uid: 08b092e6-c06b-425e-b035-1407c36e0f99
spec:
  clusterIP: 10.96.139.198
  clusterIPs:
    - 10.96.139.198
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  selector:
    app: web
  sessionAffinity: None
  trafficDistribution: PreferSameNode
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    toporoute.io/defaulted-traffic-distribution: PreferSameNode
    toporoute.io/effective-mode: Mirror
    toporoute.io/effective-topology-keys: kubernetes.io/hostname,topology.kubernetes.io/zone,*
    toporoute.io/policy: selector
    toporoute.io/topology-keys: kubernetes.io/hostname,topology.kubernetes.io/zone,*
  creationTimestamp: "2026-12-26T08:43:34Z"
  labels:
    tier: web
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:toporoute.io/topology-keys': {}}, 'f:labels': {.: {}, 'f:tier': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: override-keys
  namespace: shop
  uid: 63c01008-7f15-4951-af85-87fed8b75849
spec:
  clusterIP: 10.96.17.231
  clusterIPs:
    - 10.96.17.231
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  selector:
    app: web
  sessionAffinity: None
  trafficDistribution: PreferSameNode
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    service.kubernetes.io/topology-mode: toporoute.io/hints
  creationTimestamp: "2026-12-26T08:43:34Z"
  labels:
    toporoute.io/mirror-of: override-keys
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"63c01008-7f15-4951-af85-87fed8b75849"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: override-keys-topology
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: override-keys, uid: 63c01008-7f15-4951-af85-87fed8b75849}
  uid: 2b05a144-7d50-4419-8b0d-8d08d77050a8
spec:
  clusterIP: 10.96.43.205
  clusterIPs:
    - 10.96.43.205
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    service.kubernetes.io/topology-mode: toporoute.io/hints
    toporoute.io/defaulted-traffic-distribution: PreferSameZone
    toporoute.io/effective-mode: InPlace
    toporoute.io/effective-topology-keys: example.com/rack,topology.kubernetes.io/zone,*
    toporoute.io/mode: InPlace
    toporoute.io/policy: selector
  creationTimestamp: "2026-12-26T08:43:34Z"
  labels:
    tier: web
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:toporoute.io/mode': {}}, 'f:labels': {.: {}, 'f:tier': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: override-mode
  namespace: shop
  uid: 9aadde08-f70c-466d-8edc-ecf722d59a75
spec:
  clusterIP: 10.96.20.65
  clusterIPs:
    - 10.96.20.65
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  selector:
    app: web
  sessionAffinity: None
  trafficDistribution: PreferSameZone
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    toporoute.io/defaulted-traffic-distribution: PreferSameZone
    toporoute.io/effective-mode: Mirror
    toporoute.io/effective-topology-keys: example.com/rack,topology.kubernetes.io/zone,*
    toporoute.io/policy: mirror
  creationTimestamp: "2026-12-26T08:43:31Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}, 'k:{"port":81,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:31Z"}
  name: partial-port
  namespace: shop
  uid: 44264123-c2c7-4319-ac5e-d9d3cf5a9df8
spec:
  clusterIP: 10.96.74.74
  clusterIPs:
    - 10.96.74.74
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
    - {name: admin, port: 81, protocol: TCP, targetPort: 8081}
  sessionAffinity: None
  trafficDistribution: PreferSameZone
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    service.kubernetes.io/topology-mode: toporoute.io/hints
  creationTimestamp: "2026-12-26T08:43:33Z"
  labels:
    toporoute.io/mirror-of: partial-port
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"44264123-c2c7-4319-ac5e-d9d3cf5a9df8"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}, 'k:{"port":81,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:33Z"}
  name: partial-port-topology
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: partial-port, uid: 44264123-c2c7-4319-ac5e-d9d3cf5a9df8}
  uid: 906fd851-d2af-46d5-ae7c-16d3ef15e8a5
spec:
  clusterIP: 10.96.250.156
  clusterIPs:
    - 10.96.250.156
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
    - {name: admin, port: 81, protocol: TCP, targetPort: 8081}
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:31Z"}
  name: retained
  namespace: shop
  uid: 7b9873bf-3d1e-40b9-8fd3-6f072d10c59f
spec:
  clusterIP: 10.96.224.15
  clusterIPs:
    - 10.96.224.15
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  selector:
    app: web
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    toporoute.io/on-release: Retain
  creationTimestamp: "2026-12-26T08:43:34Z"
  labels:
    toporoute.io/mirror-of: retained
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:toporoute.io/on-release': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"7b9873bf-3d1e-40b9-8fd3-6f072d10c59f"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: retained-topology
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: retained, uid: 7b9873bf-3d1e-40b9-8fd3-6f072d10c59f}
  uid: 75031d4e-0767-4913-bee5-47ec5c091652
spec:
  clusterIP: 10.96.46.12
  clusterIPs:
    - 10.96.46.12
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    service.kubernetes.io/topology-mode: toporoute.io/hints
  creationTimestamp: "2026-12-26T08:43:34Z"
  labels:
    toporoute.io/mirror-of: selected-with-a-name-so-long-that-its-mirror-needs-a-hash
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"f06f4389-8d6a-4ce7-9a5a-9e38519d911e"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: selected-with-a-name-so-long-that-its-mirror-needs-a-hash, uid: f06f4389-8d6a-4ce7-9a5a-9e38519d911e}
  uid: 177cbd2a-6f83-47d4-b737-f401013135d8
spec:
  clusterIP: 10.96.199.219
  clusterIPs:
    - 10.96.199.219
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    toporoute.io/defaulted-traffic-distribution: PreferSameZone
    toporoute.io/effective-mode: Mirror
    toporoute.io/effective-topology-keys: example.com/rack,topology.kubernetes.io/zone,*
    toporoute.io/policy: selector
  creationTimestamp: "2026-12-26T08:43:34Z"
  labels:
    tier: web
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {.: {}, 'f:tier': {}}}, 'f:spec': {'f:externalTrafficPolicy': {}, 'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:34Z"}
  name: selected-with-a-name-so-long-that-its-mirror-needs-a-hash
  namespace: shop
  uid: f06f4389-8d6a-4ce7-9a5a-9e38519d911e
spec:
  clusterIP: 10.96.45.141
  clusterIPs:
    - 10.96.45.141
  externalTrafficPolicy: Cluster
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, nodePort: 30646, port: 80, protocol: TCP, targetPort: 8080}
  selector:
    app: web
  sessionAffinity: None
  trafficDistribution: PreferSameZone
  type: NodePort
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    toporoute.io/defaulted-traffic-distribution: PreferSameZone
    toporoute.io/effective-mode: InPlace
    toporoute.io/effective-topology-keys: example.com/rack,topology.kubernetes.io/zone,*
    toporoute.io/policy: in-place
  creationTimestamp: "2026-12-26T08:43:31Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2026-12-26T08:43:31Z"}
  name: treated-as-native
  namespace: shop
  uid: eb3c679f-8534-4734-aa3e-c8d78fa46fee
spec:
  clusterIP: 10.96.254.249
  clusterIPs:
    - 10.96.254.249
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  sessionAffinity: None
  trafficDistribution: PreferSameZone
  type: ClusterIP
status:
  loadBalancer: {}
