# Six nodes in three zones, two pods in each zone, and callers that all sit in zone a, in another namespace.
apiVersion: v1
kind: Node
metadata:
  name: a1
  labels: {kubernetes.io/hostname: a1, topology.kubernetes.io/zone: a}
---
apiVersion: v1
kind: Node
metadata:
  name: a2
  labels: {kubernetes.io/hostname: a2, topology.kubernetes.io/zone: a}
---
apiVersion: v1
kind: Node
metadata:
  name: b1
  labels: {kubernetes.io/hostname: b1, topology.kubernetes.io/zone: b}
---
apiVersion: v1
kind: Node
metadata:
  name: b2
  labels: {kubernetes.io/hostname: b2, topology.kubernetes.io/zone: b}
---
apiVersion: v1
kind: Node
metadata:
  name: c1
  labels: {kubernetes.io/hostname: c1, topology.kubernetes.io/zone: c}
---
apiVersion: v1
kind: Node
metadata:
  name: c2
  labels: {kubernetes.io/hostname: c2, topology.kubernetes.io/zone: c}
---
apiVersion: v1
kind: Service
metadata: {name: cart, namespace: shop}
spec:
  selector: {app: cart}
  ports: [{port: 80}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: cart-1
  namespace: shop
  labels: {kubernetes.io/service-name: cart}
addressType: IPv4
ports: [{port: 80}]
endpoints:
- {addresses: [10.244.0.1], nodeName: a1, zone: a, targetRef: {kind: Pod, name: cart-1}}
- {addresses: [10.244.0.2], nodeName: a2, zone: a, targetRef: {kind: Pod, name: cart-2}}
- {addresses: [10.244.0.3], nodeName: b1, zone: b, targetRef: {kind: Pod, name: cart-3}}
- {addresses: [10.244.0.4], nodeName: b2, zone: b, targetRef: {kind: Pod, name: cart-4}}
- {addresses: [10.244.0.5], nodeName: c1, zone: c, targetRef: {kind: Pod, name: cart-5}}
- {addresses: [10.244.0.6], nodeName: c2, zone: c, targetRef: {kind: Pod, name: cart-6}}
---
apiVersion: v1
kind: Namespace
metadata:
  name: edge
  labels: {team: edge, toporoute.io/count-callers: "true"}
---
apiVersion: v1
kind: Pod
metadata:
  name: web-1
  namespace: edge
  labels: {app: web}
spec: {nodeName: a1}
status:
  phase: Running
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Pod
metadata:
  name: web-2
  namespace: edge
  labels: {app: web}
spec: {nodeName: a2}
status:
  phase: Running
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Pod
metadata:
  name: web-3
  namespace: edge
  labels: {app: web}
spec: {nodeName: b1}
status:
  phase: Running
  conditions: [{type: Ready, status: "False"}]
