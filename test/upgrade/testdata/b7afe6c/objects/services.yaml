apiVersion: v1
kind: Service
metadata:
  annotations:
    toporoute.io/cluster-policy: cluster-domains
    toporoute.io/defaulted-traffic-distribution: PreferSameZone
    toporoute.io/effective-domain-key: topology.kubernetes.io/zone
    toporoute.io/effective-mode: PerDomain
    toporoute.io/effective-topology-keys: topology.kubernetes.io/zone,*
  creationTimestamp: "2027-01-01T01:34:34Z"
  labels:
    policy: cluster-domains
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {.: {}, 'f:policy': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: cluster-domains
  namespace: fleet
  uid: 36102013-5f54-4117-8e8b-94186b3e72a8
spec:
  clusterIP: 10.96.39.96
  clusterIPs:
    - 10.96.39.96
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
    toporoute.io/domain-keys: topology.kubernetes.io/zone,*
  creationTimestamp: "2027-01-01T01:34:34Z"
  labels:
    toporoute.io/domain: a
    toporoute.io/mirror-of: cluster-domains
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}, 'f:toporoute.io/domain-keys': {}}, 'f:labels': {.: {}, 'f:toporoute.io/domain': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"36102013-5f54-4117-8e8b-94186b3e72a8"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: cluster-domains-topology-a
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: cluster-domains, uid: 36102013-5f54-4117-8e8b-94186b3e72a8}
  uid: f214269e-99d1-40b6-b988-1115148d3aff
spec:
  clusterIP: 10.96.250.223
  clusterIPs:
    - 10.96.250.223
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
    toporoute.io/domain-keys: topology.kubernetes.io/zone,*
  creationTimestamp: "2027-01-01T01:34:34Z"
  labels:
    toporoute.io/domain: b
    toporoute.io/mirror-of: cluster-domains
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}, 'f:toporoute.io/domain-keys': {}}, 'f:labels': {.: {}, 'f:toporoute.io/domain': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"36102013-5f54-4117-8e8b-94186b3e72a8"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: cluster-domains-topology-b
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: cluster-domains, uid: 36102013-5f54-4117-8e8b-94186b3e72a8}
  uid: 49865951-26ec-4a36-b1b3-db6b91391a97
spec:
  clusterIP: 10.96.139.105
  clusterIPs:
    - 10.96.139.105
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
    toporoute.io/domain-keys: topology.kubernetes.io/zone,*
  creationTimestamp: "2027-01-01T01:34:34Z"
  labels:
    toporoute.io/domain: c
    toporoute.io/mirror-of: cluster-domains
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}, 'f:toporoute.io/domain-keys': {}}, 'f:labels': {.: {}, 'f:toporoute.io/domain': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"36102013-5f54-4117-8e8b-94186b3e72a8"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: cluster-domains-topology-c
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: cluster-domains, uid: 36102013-5f54-4117-8e8b-94186b3e72a8}
  uid: 4fbd8978-9fe5-4f8e-a82d-85cb2766bb1c
spec:
  clusterIP: 10.96.246.53
  clusterIPs:
    - 10.96.246.53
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
    toporoute.io/cluster-policy: cluster-in-place
    toporoute.io/effective-mode: InPlace
    toporoute.io/effective-topology-keys: topology.kubernetes.io/zone,*
  creationTimestamp: "2027-01-01T01:34:34Z"
  labels:
    policy: cluster-in-place
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {.: {}, 'f:policy': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: cluster-in-place
  namespace: fleet
  uid: 6d54648f-24a2-4872-9cc2-b7c6aa987ecc
spec:
  clusterIP: 10.96.120.233
  clusterIPs:
    - 10.96.120.233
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
    toporoute.io/cluster-policy: cluster-mirror
    toporoute.io/defaulted-traffic-distribution: PreferSameZone
    toporoute.io/effective-mode: Mirror
    toporoute.io/effective-topology-keys: example.com/rack,topology.kubernetes.io/zone,*
  creationTimestamp: "2027-01-01T01:34:34Z"
  labels:
    policy: cluster-mirror
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {.: {}, 'f:policy': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: cluster-mirror
  namespace: fleet
  uid: 161918bc-05d3-41c8-a000-e2f43649311f
spec:
  clusterIP: 10.96.145.87
  clusterIPs:
    - 10.96.145.87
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
  creationTimestamp: "2027-01-01T01:34:34Z"
  labels:
    toporoute.io/mirror-of: cluster-mirror
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"161918bc-05d3-41c8-a000-e2f43649311f"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: cluster-mirror-topology
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: cluster-mirror, uid: 161918bc-05d3-41c8-a000-e2f43649311f}
  uid: bf141557-0297-42b7-8568-c91dabe9fb7a
spec:
  clusterIP: 10.96.138.76
  clusterIPs:
    - 10.96.138.76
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
    toporoute.io/cluster-policy: cluster-native
    toporoute.io/defaulted-traffic-distribution: PreferClose
    toporoute.io/effective-mode: Native
    toporoute.io/effective-topology-keys: topology.kubernetes.io/zone,*
  creationTimestamp: "2027-01-01T01:34:34Z"
  labels:
    policy: cluster-native
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {.: {}, 'f:policy': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: cluster-native
  namespace: fleet
  uid: 598186c5-b0f7-4978-8a9c-855e36c98c9d
spec:
  clusterIP: 10.96.98.26
  clusterIPs:
    - 10.96.98.26
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  selector:
    app: web
  sessionAffinity: None
  trafficDistribution: PreferClose
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    toporoute.io/defaulted-traffic-distribution: PreferSameZone
    toporoute.io/effective-domain-key: topology.kubernetes.io/zone
    toporoute.io/effective-mode: PerDomain
    toporoute.io/effective-topology-keys: example.com/rack,topology.kubernetes.io/zone
    toporoute.io/policy: domains
  creationTimestamp: "2027-01-01T01:34:34Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: domains
  namespace: fleet
  uid: 776219ab-525e-458e-bd67-ee87dd70cd5c
spec:
  clusterIP: 10.96.87.68
  clusterIPs:
    - 10.96.87.68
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
    toporoute.io/effective-domain-key: topology.kubernetes.io/zone
    toporoute.io/effective-mode: PerDomain
    toporoute.io/effective-topology-keys: example.com/rack,topology.kubernetes.io/zone
    toporoute.io/policy: domains
  creationTimestamp: "2027-01-01T01:34:34Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:clusterIP': {}, 'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: domains-headless
  namespace: fleet
  uid: 5e1eee6b-3aae-42af-9660-6e4952e6d63e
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
    toporoute.io/domain-keys: topology.kubernetes.io/zone
  creationTimestamp: "2027-01-01T01:34:34Z"
  labels:
    toporoute.io/domain: a
    toporoute.io/mirror-of: domains-headless
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}, 'f:toporoute.io/domain-keys': {}}, 'f:labels': {.: {}, 'f:toporoute.io/domain': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"5e1eee6b-3aae-42af-9660-6e4952e6d63e"}': {}}}, 'f:spec': {'f:clusterIP': {}, 'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: domains-headless-topology-a
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: domains-headless, uid: 5e1eee6b-3aae-42af-9660-6e4952e6d63e}
  uid: 3203d648-1707-4561-be7e-ec593a6e2c5b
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
    toporoute.io/domain-keys: topology.kubernetes.io/zone
  creationTimestamp: "2027-01-01T01:34:34Z"
  labels:
    toporoute.io/domain: b
    toporoute.io/mirror-of: domains-headless
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}, 'f:toporoute.io/domain-keys': {}}, 'f:labels': {.: {}, 'f:toporoute.io/domain': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"5e1eee6b-3aae-42af-9660-6e4952e6d63e"}': {}}}, 'f:spec': {'f:clusterIP': {}, 'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: domains-headless-topology-b
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: domains-headless, uid: 5e1eee6b-3aae-42af-9660-6e4952e6d63e}
  uid: 4a64cf08-11eb-4d78-a6c6-20621d52a3f5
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
    toporoute.io/domain-keys: topology.kubernetes.io/zone
  creationTimestamp: "2027-01-01T01:34:34Z"
  labels:
    toporoute.io/domain: c
    toporoute.io/mirror-of: domains-headless
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}, 'f:toporoute.io/domain-keys': {}}, 'f:labels': {.: {}, 'f:toporoute.io/domain': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"5e1eee6b-3aae-42af-9660-6e4952e6d63e"}': {}}}, 'f:spec': {'f:clusterIP': {}, 'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: domains-headless-topology-c
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: domains-headless, uid: 5e1eee6b-3aae-42af-9660-6e4952e6d63e}
  uid: 170f5d8b-77c7-49a0-af8b-6bdaed567a9b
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
    toporoute.io/domain-key: topology.kubernetes.io/zone
    toporoute.io/effective-domain-key: topology.kubernetes.io/zone
    toporoute.io/effective-mode: PerDomain
    toporoute.io/effective-topology-keys: topology.kubernetes.io/zone,example.com/rack
    toporoute.io/mode: PerDomain
    toporoute.io/topology-keys: topology.kubernetes.io/zone,example.com/rack
  creationTimestamp: "2027-01-01T01:34:34Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:toporoute.io/domain-key': {}, 'f:toporoute.io/mode': {}, 'f:toporoute.io/topology-keys': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: domains-own
  namespace: fleet
  uid: 756183ce-0bf2-4c56-8431-b253420bdf54
spec:
  clusterIP: 10.96.171.104
  clusterIPs:
    - 10.96.171.104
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
    toporoute.io/domain-keys: topology.kubernetes.io/zone,example.com/rack
  creationTimestamp: "2027-01-01T01:34:34Z"
  labels:
    toporoute.io/domain: a
    toporoute.io/mirror-of: domains-own
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}, 'f:toporoute.io/domain-keys': {}}, 'f:labels': {.: {}, 'f:toporoute.io/domain': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"756183ce-0bf2-4c56-8431-b253420bdf54"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: domains-own-topology-a
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: domains-own, uid: 756183ce-0bf2-4c56-8431-b253420bdf54}
  uid: b62298ba-93c9-45ad-8428-c4349f9b831f
spec:
  clusterIP: 10.96.37.105
  clusterIPs:
    - 10.96.37.105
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
    toporoute.io/domain-keys: topology.kubernetes.io/zone,example.com/rack
  creationTimestamp: "2027-01-01T01:34:34Z"
  labels:
    toporoute.io/domain: b
    toporoute.io/mirror-of: domains-own
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}, 'f:toporoute.io/domain-keys': {}}, 'f:labels': {.: {}, 'f:toporoute.io/domain': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"756183ce-0bf2-4c56-8431-b253420bdf54"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: domains-own-topology-b
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: domains-own, uid: 756183ce-0bf2-4c56-8431-b253420bdf54}
  uid: f6125c73-874e-4020-b31d-c7e1385d8b04
spec:
  clusterIP: 10.96.37.238
  clusterIPs:
    - 10.96.37.238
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
    toporoute.io/domain-keys: topology.kubernetes.io/zone,example.com/rack
  creationTimestamp: "2027-01-01T01:34:34Z"
  labels:
    toporoute.io/domain: c
    toporoute.io/mirror-of: domains-own
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}, 'f:toporoute.io/domain-keys': {}}, 'f:labels': {.: {}, 'f:toporoute.io/domain': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"756183ce-0bf2-4c56-8431-b253420bdf54"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: domains-own-topology-c
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: domains-own, uid: 756183ce-0bf2-4c56-8431-b253420bdf54}
  uid: 4f32471b-1303-4260-8c7e-7b27a050ec6f
spec:
  clusterIP: 10.96.112.63
  clusterIPs:
    - 10.96.112.63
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
  creationTimestamp: "2027-01-01T01:34:34Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: domains-retained
  namespace: fleet
  uid: e4f6eb33-4aac-4bd1-9692-44ca01286c7c
spec:
  clusterIP: 10.96.58.200
  clusterIPs:
    - 10.96.58.200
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
    toporoute.io/domain-keys: topology.kubernetes.io/zone
    toporoute.io/on-release: Retain
  creationTimestamp: "2027-01-01T01:34:34Z"
  labels:
    toporoute.io/domain: a
    toporoute.io/mirror-of: domains-retained
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}, 'f:toporoute.io/domain-keys': {}, 'f:toporoute.io/on-release': {}}, 'f:labels': {.: {}, 'f:toporoute.io/domain': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"e4f6eb33-4aac-4bd1-9692-44ca01286c7c"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: domains-retained-topology-a
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: domains-retained, uid: e4f6eb33-4aac-4bd1-9692-44ca01286c7c}
  uid: 979934ec-1e19-414d-9707-05f6f9a831ee
spec:
  clusterIP: 10.96.6.38
  clusterIPs:
    - 10.96.6.38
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
    toporoute.io/domain-keys: topology.kubernetes.io/zone
    toporoute.io/on-release: Retain
  creationTimestamp: "2027-01-01T01:34:34Z"
  labels:
    toporoute.io/domain: b
    toporoute.io/mirror-of: domains-retained
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}, 'f:toporoute.io/domain-keys': {}, 'f:toporoute.io/on-release': {}}, 'f:labels': {.: {}, 'f:toporoute.io/domain': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"e4f6eb33-4aac-4bd1-9692-44ca01286c7c"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: domains-retained-topology-b
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: domains-retained, uid: e4f6eb33-4aac-4bd1-9692-44ca01286c7c}
  uid: ca4dc992-e5ed-4ecd-86b5-466280d76c0c
spec:
  clusterIP: 10.96.230.82
  clusterIPs:
    - 10.96.230.82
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
    toporoute.io/domain-keys: topology.kubernetes.io/zone
    toporoute.io/on-release: Retain
  creationTimestamp: "2027-01-01T01:34:34Z"
  labels:
    toporoute.io/domain: c
    toporoute.io/mirror-of: domains-retained
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}, 'f:toporoute.io/domain-keys': {}, 'f:toporoute.io/on-release': {}}, 'f:labels': {.: {}, 'f:toporoute.io/domain': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"e4f6eb33-4aac-4bd1-9692-44ca01286c7c"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: domains-retained-topology-c
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: domains-retained, uid: e4f6eb33-4aac-4bd1-9692-44ca01286c7c}
  uid: 59dd10ca-cf79-466b-a58d-71ed0043a7ad
spec:
  clusterIP: 10.96.55.53
  clusterIPs:
    - 10.96.55.53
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
    toporoute.io/domain-keys: topology.kubernetes.io/zone
  creationTimestamp: "2027-01-01T01:34:34Z"
  labels:
    toporoute.io/domain: a
    toporoute.io/mirror-of: domains
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}, 'f:toporoute.io/domain-keys': {}}, 'f:labels': {.: {}, 'f:toporoute.io/domain': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"776219ab-525e-458e-bd67-ee87dd70cd5c"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: domains-topology-a
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: domains, uid: 776219ab-525e-458e-bd67-ee87dd70cd5c}
  uid: 1654877b-5b8f-460c-9121-f08b7ff39ffa
spec:
  clusterIP: 10.96.23.138
  clusterIPs:
    - 10.96.23.138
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
    toporoute.io/domain-keys: topology.kubernetes.io/zone
  creationTimestamp: "2027-01-01T01:34:34Z"
  labels:
    toporoute.io/domain: b
    toporoute.io/mirror-of: domains
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}, 'f:toporoute.io/domain-keys': {}}, 'f:labels': {.: {}, 'f:toporoute.io/domain': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"776219ab-525e-458e-bd67-ee87dd70cd5c"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: domains-topology-b
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: domains, uid: 776219ab-525e-458e-bd67-ee87dd70cd5c}
  uid: daeba970-1aa4-4a30-8147-ba73a29cd2e2
spec:
  clusterIP: 10.96.117.5
  clusterIPs:
    - 10.96.117.5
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
    toporoute.io/domain-keys: topology.kubernetes.io/zone
  creationTimestamp: "2027-01-01T01:34:34Z"
  labels:
    toporoute.io/domain: c
    toporoute.io/mirror-of: domains
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}, 'f:toporoute.io/domain-keys': {}}, 'f:labels': {.: {}, 'f:toporoute.io/domain': {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"776219ab-525e-458e-bd67-ee87dd70cd5c"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: domains-topology-c
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: domains, uid: 776219ab-525e-458e-bd67-ee87dd70cd5c}
  uid: 990f7a30-6545-4a70-9364-2269a1902429
spec:
  clusterIP: 10.96.250.149
  clusterIPs:
    - 10.96.250.149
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
    toporoute.io/effective-mode: Mirror
    toporoute.io/effective-topology-keys: topology.kubernetes.io/zone,*
    toporoute.io/policy: measured
  creationTimestamp: "2027-01-01T01:34:34Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: measured
  namespace: fleet
  uid: 78acacd7-f070-4bd0-a805-d02cb3db7eba
spec:
  clusterIP: 10.96.208.175
  clusterIPs:
    - 10.96.208.175
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, port: 80, protocol: TCP, targetPort: 8080}
  selector:
    app: measured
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
  creationTimestamp: "2027-01-01T01:34:34Z"
  labels:
    toporoute.io/mirror-of: measured
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"78acacd7-f070-4bd0-a805-d02cb3db7eba"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: measured-topology
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: measured, uid: 78acacd7-f070-4bd0-a805-d02cb3db7eba}
  uid: c0bce520-11e7-493d-8dec-7fed4d0c8c11
spec:
  clusterIP: 10.96.217.82
  clusterIPs:
    - 10.96.217.82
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
    toporoute.io/effective-mode: Mirror
    toporoute.io/effective-topology-keys: topology.kubernetes.io/zone,*
    toporoute.io/policy: pod-clients
  creationTimestamp: "2027-01-01T01:34:34Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: pod-clients
  namespace: fleet
  uid: 3e0e68a7-2e61-4ede-8fc3-2461bb44b673
spec:
  clusterIP: 10.96.191.1
  clusterIPs:
    - 10.96.191.1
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
  creationTimestamp: "2027-01-01T01:34:34Z"
  labels:
    toporoute.io/mirror-of: pod-clients
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"3e0e68a7-2e61-4ede-8fc3-2461bb44b673"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: pod-clients-topology
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: pod-clients, uid: 3e0e68a7-2e61-4ede-8fc3-2461bb44b673}
  uid: 8a09ce4f-62c4-4277-854b-63bab2ab79d4
spec:
  clusterIP: 10.96.221.166
  clusterIPs:
    - 10.96.221.166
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
    toporoute.io/effective-mode: Mirror
    toporoute.io/effective-topology-keys: topology.kubernetes.io/zone,*
    toporoute.io/policy: measured
  creationTimestamp: "2027-01-01T01:34:34Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: profiled
  namespace: fleet
  uid: 32a37eb9-5fec-45a1-80f8-b22611d2cc08
spec:
  clusterIP: 10.96.237.118
  clusterIPs:
    - 10.96.237.118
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
  creationTimestamp: "2027-01-01T01:34:34Z"
  labels:
    toporoute.io/mirror-of: profiled
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"32a37eb9-5fec-45a1-80f8-b22611d2cc08"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: profiled-topology
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: profiled, uid: 32a37eb9-5fec-45a1-80f8-b22611d2cc08}
  uid: 97ca15a7-276e-49c5-b9f0-617ffb2b0140
spec:
  clusterIP: 10.96.114.55
  clusterIPs:
    - 10.96.114.55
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
    toporoute.io/effective-mode: Mirror
    toporoute.io/effective-topology-keys: topology.kubernetes.io/zone=b,topology.kubernetes.io/zone=a,*
    toporoute.io/policy: standby
  creationTimestamp: "2027-01-01T01:34:34Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: standby
  namespace: fleet
  uid: 96181d1d-0e64-40ef-95d2-f5c61bf3a4a3
spec:
  clusterIP: 10.96.168.180
  clusterIPs:
    - 10.96.168.180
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
  creationTimestamp: "2027-01-01T01:34:34Z"
  labels:
    toporoute.io/mirror-of: standby
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"96181d1d-0e64-40ef-95d2-f5c61bf3a4a3"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:34Z"}
  name: standby-topology
  namespace: fleet
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: standby, uid: 96181d1d-0e64-40ef-95d2-f5c61bf3a4a3}
  uid: 5f55d306-3226-4081-a02d-581f0f043318
spec:
  clusterIP: 10.96.178.43
  clusterIPs:
    - 10.96.178.43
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
  creationTimestamp: "2027-01-01T01:34:30Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:30Z"}
  name: callers
  namespace: shop
  uid: 31dfc5dc-2db2-494b-b019-53c65bbf712c
spec:
  clusterIP: 10.96.173.150
  clusterIPs:
    - 10.96.173.150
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
  creationTimestamp: "2027-01-01T01:34:32Z"
  labels:
    tier: web
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:toporoute.io/mode': {}}, 'f:labels': {.: {}, 'f:tier': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: exempt
  namespace: shop
  uid: a36e20f5-58c6-4349-b631-362ec22325e4
spec:
  clusterIP: 10.96.79.191
  clusterIPs:
    - 10.96.79.191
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
  creationTimestamp: "2027-01-01T01:34:33Z"
  labels:
    tier: web
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {.: {}, 'f:tier': {}}}, 'f:spec': {'f:clusterIP': {}, 'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:33Z"}
  name: headless
  namespace: shop
  uid: 948ffe29-e8c2-4b51-ae7e-d1958043db23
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
  creationTimestamp: "2027-01-01T01:34:30Z"
  labels:
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:30Z"}
  name: in-place
  namespace: shop
  uid: 80597a68-ae4b-445d-a87b-3d01bf6623ad
spec:
  clusterIP: 10.96.27.59
  clusterIPs:
    - 10.96.27.59
    - fd00:96::ac3d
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
  creationTimestamp: "2027-01-01T01:34:30Z"
  labels:
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:30Z"}
  name: in-place-spillover
  namespace: shop
  uid: bcc408ce-bcf0-4ffd-ab57-5bedf854e0a1
spec:
  clusterIP: 10.96.194.136
  clusterIPs:
    - 10.96.194.136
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
  creationTimestamp: "2027-01-01T01:34:30Z"
  labels:
    tier: web
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:toporoute.io/mode': {}}, 'f:labels': {.: {}, 'f:tier': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:30Z"}
  name: invalid-annotation
  namespace: shop
  uid: a2060eb3-248b-4635-b4b4-d0eba0df4d84
spec:
  clusterIP: 10.96.145.94
  clusterIPs:
    - 10.96.145.94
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
  creationTimestamp: "2027-01-01T01:34:32Z"
  labels:
    toporoute.io/mirror-of: invalid-annotation
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"a2060eb3-248b-4635-b4b4-d0eba0df4d84"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: invalid-annotation-topology
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: invalid-annotation, uid: a2060eb3-248b-4635-b4b4-d0eba0df4d84}
  uid: 5ac1d1c0-ee90-4f92-a01a-0a0de3f690ed
spec:
  clusterIP: 10.96.121.101
  clusterIPs:
    - 10.96.121.101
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
  creationTimestamp: "2027-01-01T01:34:33Z"
  labels:
    tier: web
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:toporoute.io/mode': {}}, 'f:labels': {.: {}, 'f:tier': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:33Z"}
  name: local
  namespace: shop
  uid: ea2ac91d-7ea4-4fec-9526-131d990c9544
spec:
  clusterIP: 10.96.65.79
  clusterIPs:
    - 10.96.65.79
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
  creationTimestamp: "2027-01-01T01:34:29Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:29Z"}
  name: mirror
  namespace: shop
  uid: 8a96950c-1d6a-4a9a-91d2-4b4ef5450acd
spec:
  clusterIP: 10.96.41.202
  clusterIPs:
    - 10.96.41.202
    - fd00:96::2c8e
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
  creationTimestamp: "2027-01-01T01:34:30Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:30Z"}
  name: mirror-host-only
  namespace: shop
  uid: e4cfe2b3-f5da-40f0-8012-a0c12c98fd0a
spec:
  clusterIP: 10.96.98.84
  clusterIPs:
    - 10.96.98.84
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
  creationTimestamp: "2027-01-01T01:34:32Z"
  labels:
    toporoute.io/mirror-of: mirror-host-only
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"e4cfe2b3-f5da-40f0-8012-a0c12c98fd0a"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: mirror-host-only-topology
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-host-only, uid: e4cfe2b3-f5da-40f0-8012-a0c12c98fd0a}
  uid: c9b2dc63-17e8-4ff1-99e1-53bdb86d0b32
spec:
  clusterIP: 10.96.224.158
  clusterIPs:
    - 10.96.224.158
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
  creationTimestamp: "2027-01-01T01:34:30Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:30Z"}
  name: mirror-spillover
  namespace: shop
  uid: 1129087c-8fd9-4a6c-be43-4c6d17682748
spec:
  clusterIP: 10.96.215.235
  clusterIPs:
    - 10.96.215.235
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
  creationTimestamp: "2027-01-01T01:34:30Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:30Z"}
  name: mirror-spillover-clients
  namespace: shop
  uid: 38df57f7-5ef3-4fe0-a34b-0de30ee8a093
spec:
  clusterIP: 10.96.233.180
  clusterIPs:
    - 10.96.233.180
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
  creationTimestamp: "2027-01-01T01:34:32Z"
  labels:
    toporoute.io/mirror-of: mirror-spillover-clients
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"38df57f7-5ef3-4fe0-a34b-0de30ee8a093"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: mirror-spillover-clients-topology
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-spillover-clients, uid: 38df57f7-5ef3-4fe0-a34b-0de30ee8a093}
  uid: caf984db-31fb-423e-8936-d3ea680883ca
spec:
  clusterIP: 10.96.99.206
  clusterIPs:
    - 10.96.99.206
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
  creationTimestamp: "2027-01-01T01:34:32Z"
  labels:
    toporoute.io/mirror-of: mirror-spillover
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"1129087c-8fd9-4a6c-be43-4c6d17682748"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: mirror-spillover-topology
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror-spillover, uid: 1129087c-8fd9-4a6c-be43-4c6d17682748}
  uid: 87520b4e-bff8-42af-9aa9-dfc4df37a3a4
spec:
  clusterIP: 10.96.221.32
  clusterIPs:
    - 10.96.221.32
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
  creationTimestamp: "2027-01-01T01:34:32Z"
  labels:
    toporoute.io/mirror-of: mirror
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"8a96950c-1d6a-4a9a-91d2-4b4ef5450acd"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: mirror-topology
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: mirror, uid: 8a96950c-1d6a-4a9a-91d2-4b4ef5450acd}
  uid: 66e15ce9-2803-4585-bb75-515b6beb4227
spec:
  clusterIP: 10.96.14.123
  clusterIPs:
    - 10.96.14.123
    - fd00:96::5464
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
  creationTimestamp: "2027-01-01T01:34:30Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:30Z"}
  name: name-taken
  namespace: shop
  uid: 3f64ba1e-d364-40e6-9b3d-0dbad67d724d
spec:
  clusterIP: 10.96.44.125
  clusterIPs:
    - 10.96.44.125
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
  creationTimestamp: "2027-01-01T01:34:30Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:30Z"}
  name: name-taken-topology
  namespace: shop
  uid: 0af11537-1ab2-482b-b5ba-82d0f15c4d3f
spec:
  clusterIP: 10.96.46.199
  clusterIPs:
    - 10.96.46.199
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
  creationTimestamp: "2027-01-01T01:34:30Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:30Z"}
  name: native
  namespace: shop
  uid: 43e42a0d-84c9-47bb-ac91-8c1964658813
spec:
  clusterIP: 10.96.157.96
  clusterIPs:
    - 10.96.157.96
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
  creationTimestamp: "2027-01-01T01:34:30Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:trafficDistribution': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:30Z"}
  name: native-own-value
  namespace: shop
  uid: 66ce40e6-134a-462a-9cc4-cae1e2c091a5
spec:
  clusterIP: 10.96.241.94
  clusterIPs:
    - 10.96.241.94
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
  creationTimestamp: "2027-01-01T01:34:33Z"
  labels:
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:toporoute.io/mode': {}, 'f:toporoute.io/topology-keys': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:33Z"}
  name: no-policy
  namespace: shop
  uid: 7f5a4855-e614-4f71-83d8-2a28ffc9553b
spec:
  clusterIP: 10.96.250.252
  clusterIPs:
    - 10.96.250.252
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
  creationTimestamp: "2027-01-01T01:34:32Z"
  labels:
    tier: web
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:toporoute.io/topology-keys': {}}, 'f:labels': {.: {}, 'f:tier': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: override-keys
  namespace: shop
  uid: 16354431-ed2d-43ab-bc82-8f153a75770f
spec:
  clusterIP: 10.96.209.99
  clusterIPs:
    - 10.96.209.99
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
  creationTimestamp: "2027-01-01T01:34:32Z"
  labels:
    toporoute.io/mirror-of: override-keys
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"16354431-ed2d-43ab-bc82-8f153a75770f"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: override-keys-topology
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: override-keys, uid: 16354431-ed2d-43ab-bc82-8f153a75770f}
  uid: 964668ea-90e1-444c-90ab-6e8d25d5ffc7
spec:
  clusterIP: 10.96.24.118
  clusterIPs:
    - 10.96.24.118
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
  creationTimestamp: "2027-01-01T01:34:32Z"
  labels:
    tier: web
    toporoute.io/in-place: "true"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:toporoute.io/mode': {}}, 'f:labels': {.: {}, 'f:tier': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: override-mode
  namespace: shop
  uid: af29717a-275f-4e39-b850-64594b1722fc
spec:
  clusterIP: 10.96.1.129
  clusterIPs:
    - 10.96.1.129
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
  creationTimestamp: "2027-01-01T01:34:30Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}, 'k:{"port":81,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:30Z"}
  name: partial-port
  namespace: shop
  uid: 0d5dcd95-231f-486b-b7e3-d3207a741e21
spec:
  clusterIP: 10.96.122.51
  clusterIPs:
    - 10.96.122.51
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
  creationTimestamp: "2027-01-01T01:34:32Z"
  labels:
    toporoute.io/mirror-of: partial-port
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"0d5dcd95-231f-486b-b7e3-d3207a741e21"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}, 'k:{"port":81,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: partial-port-topology
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: partial-port, uid: 0d5dcd95-231f-486b-b7e3-d3207a741e21}
  uid: 78876b78-583c-49d3-b785-32a8b1dcf0f3
spec:
  clusterIP: 10.96.202.195
  clusterIPs:
    - 10.96.202.195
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
  creationTimestamp: "2027-01-01T01:34:30Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:30Z"}
  name: retained
  namespace: shop
  uid: e906af67-a59a-48a3-a9b6-55fdcc3f06a5
spec:
  clusterIP: 10.96.12.30
  clusterIPs:
    - 10.96.12.30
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
  creationTimestamp: "2027-01-01T01:34:32Z"
  labels:
    toporoute.io/mirror-of: retained
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:toporoute.io/on-release': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"e906af67-a59a-48a3-a9b6-55fdcc3f06a5"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: retained-topology
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: retained, uid: e906af67-a59a-48a3-a9b6-55fdcc3f06a5}
  uid: f1c7dbe6-ff9e-4b00-8046-ccfde032b0e1
spec:
  clusterIP: 10.96.66.96
  clusterIPs:
    - 10.96.66.96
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
  creationTimestamp: "2027-01-01T01:34:32Z"
  labels:
    toporoute.io/mirror-of: selected-with-a-name-so-long-that-its-mirror-needs-a-hash
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:service.kubernetes.io/topology-mode': {}}, 'f:labels': {.: {}, 'f:toporoute.io/mirror-of': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"54949bb4-9c32-44b5-998e-31e5c0d3f63c"}': {}}}, 'f:spec': {'f:internalTrafficPolicy': {}, 'f:ipFamilies': {}, 'f:ipFamilyPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: toporoute, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: selected-with-a-name-so-long-that-its-mirror--b8030fd0-topology
  namespace: shop
  ownerReferences:
    - {apiVersion: v1, controller: true, kind: Service, name: selected-with-a-name-so-long-that-its-mirror-needs-a-hash, uid: 54949bb4-9c32-44b5-998e-31e5c0d3f63c}
  uid: 1597618a-bb67-44e3-a45f-6a96997c9c10
spec:
  clusterIP: 10.96.29.120
  clusterIPs:
    - 10.96.29.120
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
  creationTimestamp: "2027-01-01T01:34:32Z"
  labels:
    tier: web
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:metadata': {'f:labels': {.: {}, 'f:tier': {}}}, 'f:spec': {'f:externalTrafficPolicy': {}, 'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:selector': {}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:32Z"}
  name: selected-with-a-name-so-long-that-its-mirror-needs-a-hash
  namespace: shop
  uid: 54949bb4-9c32-44b5-998e-31e5c0d3f63c
spec:
  clusterIP: 10.96.8.176
  clusterIPs:
    - 10.96.8.176
  externalTrafficPolicy: Cluster
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - {name: http, nodePort: 30812, port: 80, protocol: TCP, targetPort: 8080}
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
  creationTimestamp: "2027-01-01T01:34:30Z"
  managedFields:
    - {apiVersion: v1, fieldsType: FieldsV1, fieldsV1: {'f:spec': {'f:internalTrafficPolicy': {}, 'f:ports': {.: {}, 'k:{"port":80,"protocol":"TCP"}': {.: {}, 'f:name': {}, 'f:port': {}, 'f:protocol': {}, 'f:targetPort': {}}}, 'f:sessionAffinity': {}, 'f:type': {}}}, manager: upgrade.test, operation: Update, time: "2027-01-01T01:34:30Z"}
  name: treated-as-native
  namespace: shop
  uid: 2a9c0fd7-fcdc-445c-bb2d-b9303a17be18
spec:
  clusterIP: 10.96.5.133
  clusterIPs:
    - 10.96.5.133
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
