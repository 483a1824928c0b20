apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2026-12-26T08:37:00Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: t.test, operation: Update, time: "2026-12-26T08:37:00Z"}
  name: callers
  namespace: shop
  uid: bb512ecd-5c26-41b7-bdcf-2c257b47de60
spec:
  clusterIP: 10.96.80.33
  clusterIPs:
    - 10.96.80.33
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
  creationTimestamp: "2026-12-26T08:37:02Z"
  labels:
    tier: web
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:toporoute.io/mode': {}}, 'f:labels': {.: {}, 'f:tier': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: t.test, operation: Update, time: "2026-12-26T08:37:02Z"}
  name: exempt
  namespace: shop
  uid: e4bb9f70-aa09-44e0-becb-763d5809b874
spec:
  clusterIP: 10.96.39.149
  clusterIPs:
    - 10.96.39.149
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
  creationTimestamp: "2026-12-26T08:37:02Z"
  labels:
    tier: web
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {.: {}, 'f:tier': {}}}, 'f:spec': {'f:clusterIP': {}, 'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: t.test, operation: Update, time: "2026-12-26T08:37:02Z"}
  name: headless
  namespace: shop
  uid: bf7379ec-b246-4cea-b22e-a9c650b60b2e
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
  creationTimestamp: "2026-12-26T08:37:00Z"
  labels:
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: t.test, operation: Update, time: "2026-12-26T08:37:00Z"}
  name: in-place
  namespace: shop
  uid: 4091639f-87d8-4852-9c0c-dd8cb2ca145f
spec:
  clusterIP: 10.96.192.168
  clusterIPs:
    - 10.96.192.168
    - fd00:96::3165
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
  creationTimestamp: "2026-12-26T08:37:00Z"
  labels:
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: t.test, operation: Update, time: "2026-12-26T08:37:00Z"}
  name: in-place-spillover
  namespace: shop
  uid: 51bdd7a2-8f31-4d0e-851e-7f74c2cd9d8f
spec:
  clusterIP: 10.96.114.165
  clusterIPs:
    - 10.96.114.165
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
  creationTimestamp: "2026-12-26T08:37:00Z"
  labels:
    tier: web
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:toporoute.io/mode': {}}, 'f:labels': {.: {}, 'f:tier': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: t.test, operation: Update, time: "2026-12-26T08:37:00Z"}
  name: invalid-annotation
  namespace: shop
  uid: 46349a1c-5443-463a-9c94-f566351884b6
spec:
  clusterIP: 10.96.103.76
  clusterIPs:
    - 10.96.103.76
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
  creationTimestamp: "2026-12-26T08:37:01Z"
  labels:
    toporoute.io/mirror-of: invalid-annotation
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"46349a1c-5443-463a-9c94-f566351884b6"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: invalid-annotation-topology
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: invalid-annotation, uid: 46349a1c-5443-463a-9c94-f566351884b6}
  uid: bbd74d30-9555-48af-bff7-2652fd79abc2
spec:
  clusterIP: 10.96.91.73
  clusterIPs:
    - 10.96.91.73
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
  creationTimestamp: "2026-12-26T08:37:02Z"
  labels:
    tier: web
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:toporoute.io/mode': {}}, 'f:labels': {.: {}, 'f:tier': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: t.test, operation: Update, time: "2026-12-26T08:37:02Z"}
  name: local
  namespace: shop
  uid: b3f76401-e69e-44be-8276-28450227756c
spec:
  clusterIP: 10.96.120.253
  clusterIPs:
    - 10.96.120.253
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
  creationTimestamp: "2026-12-26T08:36:59Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: t.test, operation: Update, time: "2026-12-26T08:36:59Z"}
  name: mirror
  namespace: shop
  uid: 6de7765c-626b-400d-ab98-96e322fd561e
spec:
  clusterIP: 10.96.95.126
  clusterIPs:
    - 10.96.95.126
    - fd00:96::2130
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
  creationTimestamp: "2026-12-26T08:36:59Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: t.test, operation: Update, time: "2026-12-26T08:36:59Z"}
  name: mirror-host-only
  namespace: shop
  uid: 39717388-24a3-472b-a3d3-c0626cd52c57
spec:
  clusterIP: 10.96.50.163
  clusterIPs:
    - 10.96.50.163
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
  creationTimestamp: "2026-12-26T08:37:00Z"
  labels:
    toporoute.io/mirror-of: mirror-host-only
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"39717388-24a3-472b-a3d3-c0626cd52c57"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:00Z"}
  name: mirror-host-only-topology
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-host-only, uid: 39717388-24a3-472b-a3d3-c0626cd52c57}
  uid: 14327b57-d3d4-4f17-aff9-e2f07b35668f
spec:
  clusterIP: 10.96.50.74
  clusterIPs:
    - 10.96.50.74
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
  creationTimestamp: "2026-12-26T08:36:59Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: t.test, operation: Update, time: "2026-12-26T08:36:59Z"}
  name: mirror-spillover
  namespace: shop
  uid: 97c9fc83-19e9-4876-bda5-56c86bbf66dc
spec:
  clusterIP: 10.96.241.52
  clusterIPs:
    - 10.96.241.52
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
  creationTimestamp: "2026-12-26T08:36:59Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: t.test, operation: Update, time: "2026-12-26T08:36:59Z"}
  name: mirror-spillover-clients
  namespace: shop
  uid: 90b6b278-3b13-455b-85b9-e027c7ed0ff7
spec:
  clusterIP: 10.96.20.52
  clusterIPs:
    - 10.96.20.52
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
  creationTimestamp: "2026-12-26T08:37:00Z"
  labels:
    toporoute.io/mirror-of: mirror-spillover-clients
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"90b6b278-3b13-455b-85b9-e027c7ed0ff7"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:00Z"}
  name: mirror-spillover-clients-topology
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-spillover-clients, uid: 90b6b278-3b13-455b-85b9-e027c7ed0ff7}
  uid: 33818de5-a386-49e1-896e-65b131dd6a3e
spec:
  clusterIP: 10.96.2.184
  clusterIPs:
    - 10.96.2.184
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
  creationTimestamp: "2026-12-26T08:37:00Z"
  labels:
    toporoute.io/mirror-of: mirror-spillover
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"97c9fc83-19e9-4876-bda5-56c86bbf66dc"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:00Z"}
  name: mirror-spillover-topology
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-spillover, uid: 97c9fc83-19e9-4876-bda5-56c86bbf66dc}
  uid: 428c5bde-02e0-47b0-92cc-fadb669b7c6e
spec:
  clusterIP: 10.96.244.238
  clusterIPs:
    - 10.96.244.238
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
  creationTimestamp: "2026-12-26T08:37:00Z"
  labels:
    toporoute.io/mirror-of: mirror
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"6de7765c-626b-400d-ab98-96e322fd561e"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:00Z"}
  name: mirror-topology
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror, uid: 6de7765c-626b-400d-ab98-96e322fd561e}
  uid: 45b792c7-7c0f-4495-9818-b072146588f5
spec:
  clusterIP: 10.96.7.224
  clusterIPs:
    - 10.96.7.224
    - fd00:96::c0f4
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
  creationTimestamp: "2026-12-26T08:37:00Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: t.test, operation: Update, time: "2026-12-26T08:37:00Z"}
  name: name-taken
  namespace: shop
  uid: 33985c00-525b-4efd-b5d9-14ad401f67c9
spec:
  clusterIP: 10.96.119.0
  clusterIPs:
    - 10.96.119.0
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
  creationTimestamp: "2026-12-26T08:37:00Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: t.test, operation: Update, time: "2026-12-26T08:37:00Z"}
  name: name-taken-topology
  namespace: shop
  uid: 57c41767-4a89-4b1d-9f94-b2eb0064a7d8
spec:
  clusterIP: 10.96.64.169
  clusterIPs:
    - 10.96.64.169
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
  creationTimestamp: "2026-12-26T08:37:00Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: t.test, operation: Update, time: "2026-12-26T08:37:00Z"}
  name: native
  namespace: shop
  uid: 53561f5d-8d40-487a-bb06-ab7601d1c382
spec:
  clusterIP: 10.96.38.160
  clusterIPs:
    - 10.96.38.160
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
  creationTimestamp: "2026-12-26T08:37:00Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:trafficDistribution': {}, 'f:type': {}}}, manager: t.test, operation: Update, time: "2026-12-26T08:37:00Z"}
  name: native-own-value
  namespace: shop
  uid: 43f0f0f2-eddc-455e-8bc8-147fb012aa5d
spec:
  clusterIP: 10.96.6.37
  clusterIPs:
    - 10.96.6.37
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
  creationTimestamp: "2026-12-26T08:37:02Z"
  labels:
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:toporoute.io/mode': {}, 'f:toporoute.io/topology-keys': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: t.test, operation: Update, time: "2026-12-26T08:37:02Z"}
  name: no-policy
  namespace: shop
  uid: 8e1c1af5-5502-4568-a230-0c6ba21bec44
spec:
  clusterIP: 10.96.154.217
  clusterIPs:
    - 10.96.154.217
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
  creationTimestamp: "2026-12-26T08:37:01Z"
  labels:
    tier: web
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:toporoute.io/topology-keys': {}}, 'f:labels': {.: {}, 'f:tier': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: t.test, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: override-keys
  namespace: shop
  uid: 05b3d02d-f5c0-4b29-91d0-4f9e7d2830f8
spec:
  clusterIP: 10.96.10.102
  clusterIPs:
    - 10.96.10.102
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
  creationTimestamp: "2026-12-26T08:37:01Z"
  labels:
    toporoute.io/mirror-of: override-keys
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"05b3d02d-f5c0-4b29-91d0-4f9e7d2830f8"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: override-keys-topology
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: override-keys, uid: 05b3d02d-f5c0-4b29-91d0-4f9e7d2830f8}
  uid: e75eb63a-460e-4f88-8d7b-16e05dd02a02
spec:
  clusterIP: 10.96.49.29
  clusterIPs:
    - 10.96.49.29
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
  creationTimestamp: "2026-12-26T08:37:01Z"
  labels:
    tier: web
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:toporoute.io/mode': {}}, 'f:labels': {.: {}, 'f:tier': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: t.test, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: override-mode
  namespace: shop
  uid: 12ad45a7-ec9a-46b7-a89c-ad31300f73e4
spec:
  clusterIP: 10.96.9.116
  clusterIPs:
    - 10.96.9.116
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
  creationTimestamp: "2026-12-26T08:37:00Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}, 'k:{"port":81,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: t.test, operation: Update, time: "2026-12-26T08:37:00Z"}
  name: partial-port
  namespace: shop
  uid: 4ac66b52-aa45-4f53-b8ff-d89db3d41ede
spec:
  clusterIP: 10.96.139.234
  clusterIPs:
    - 10.96.139.234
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
  creationTimestamp: "2026-12-26T08:37:00Z"
  labels:
    toporoute.io/mirror-of: partial-port
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"4ac66b52-aa45-4f53-b8ff-d89db3d41ede"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}, 'k:{"port":81,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:00Z"}
  name: partial-port-topology
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: partial-port, uid: 4ac66b52-aa45-4f53-b8ff-d89db3d41ede}
  uid: 4c830974-1cd4-49f3-abc3-6ea6d44a7143
spec:
  clusterIP: 10.96.158.36
  clusterIPs:
    - 10.96.158.36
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
  creationTimestamp: "2026-12-26T08:37:00Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: t.test, operation: Update, time: "2026-12-26T08:37:00Z"}
  name: retained
  namespace: shop
  uid: ead8fd97-3912-4fe0-bb60-9a2b57d6a2d2
spec:
  clusterIP: 10.96.186.33
  clusterIPs:
    - 10.96.186.33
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
  creationTimestamp: "2026-12-26T08:37:01Z"
  labels:
    toporoute.io/mirror-of: retained
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:toporoute.io/on-release': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"ead8fd97-3912-4fe0-bb60-9a2b57d6a2d2"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: retained-topology
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: retained, uid: ead8fd97-3912-4fe0-bb60-9a2b57d6a2d2}
  uid: 5c557794-379c-42eb-baee-18691e7cc3d6
spec:
  clusterIP: 10.96.230.29
  clusterIPs:
    - 10.96.230.29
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
  creationTimestamp: "2026-12-26T08:37:01Z"
  labels:
    toporoute.io/mirror-of: selected-with-a-name-so-long-that-its-mirror-needs-a-hash
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"3696f45f-4d61-4e80-b07f-8d7e23407a50"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: selected-with-a-name-so-long-that-its-mirror-needs-a-hash, uid: 3696f45f-4d61-4e80-b07f-8d7e23407a50}
  uid: 971d4eaf-c519-414c-ab8d-2403beabad72
spec:
  clusterIP: 10.96.27.112
  clusterIPs:
    - 10.96.27.112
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
  creationTimestamp: "2026-12-26T08:37:01Z"
  labels:
    tier: web
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {.: {}, 'f:tier': {}}}, 'f:spec': {'f:externalTrafficPolicy': {}, 'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: t.test, operation: Update, time: "2026-12-26T08:37:01Z"}
  name: selected-with-a-name-so-long-that-its-mirror-needs-a-hash
  namespace: shop
  uid: 3696f45f-4d61-4e80-b07f-8d7e23407a50
spec:
  clusterIP: 10.96.34.82
  clusterIPs:
    - 10.96.34.82
  externalTrafficPolicy: Cluster
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, nodePort: 30195, port: 80, protocol: TCP, targetPort: 8080}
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
  creationTimestamp: "2026-12-26T08:37:00Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: t.test, operation: Update, time: "2026-12-26T08:37:00Z"}
  name: treated-as-native
  namespace: shop
  uid: b7516ee6-71c2-485d-b8e7-779b9f64178d
spec:
  clusterIP: 10.96.154.37
  clusterIPs:
    - 10.96.154.37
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
