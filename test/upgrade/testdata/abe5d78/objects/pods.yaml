apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  generation: 1
  labels:
    app: callers
  name: callers-1
  namespace: shop
  uid: 342a6acd-15ef-4c4c-808d-04ab7fc28aef
spec:
  containers:
    - {image: never-pulled.invalid/main, imagePullPolicy: Always, name: main, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: a1-2
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext: {}
  terminationGracePeriodSeconds: 0
  tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
status:
  conditions:
    - {lastProbeTime: null, lastTransitionTime: "2026-12-26T08:43:31Z", status: "True", type: Ready}
  phase: Running
  podIP: 10.244.0.10
  podIPs:
    - {ip: 10.244.0.10}
    - {ip: 'fd00:244::a'}
  qosClass: BestEffort
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  generation: 1
  labels:
    app: callers
  name: callers-2
  namespace: shop
  uid: 56d24715-4319-494b-8e30-9160c27338bc
spec:
  containers:
    - {image: never-pulled.invalid/main, imagePullPolicy: Always, name: main, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: a2-0
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext: {}
  terminationGracePeriodSeconds: 0
  tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
status:
  conditions:
    - {lastProbeTime: null, lastTransitionTime: "2026-12-26T08:43:31Z", status: "True", type: Ready}
  phase: Running
  podIP: 10.244.0.11
  podIPs:
    - {ip: 10.244.0.11}
    - {ip: 'fd00:244::b'}
  qosClass: BestEffort
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  generation: 1
  labels:
    app: callers
  name: callers-3
  namespace: shop
  uid: a0bfca63-1fad-49d1-bfc8-57516c904ae3
spec:
  containers:
    - {image: never-pulled.invalid/main, imagePullPolicy: Always, name: main, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: b2-0
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext: {}
  terminationGracePeriodSeconds: 0
  tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
status:
  conditions:
    - {lastProbeTime: null, lastTransitionTime: "2026-12-26T08:43:31Z", status: "True", type: Ready}
  phase: Running
  podIP: 10.244.0.9
  podIPs:
    - {ip: 10.244.0.9}
    - {ip: 'fd00:244::9'}
  qosClass: BestEffort
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  generation: 1
  labels:
    app: web
  name: web-1
  namespace: shop
  uid: 746cf4e6-3b41-457b-bad9-500f96e229c0
spec:
  containers:
    - {image: never-pulled.invalid/main, imagePullPolicy: Always, name: main, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: a1-0
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext: {}
  terminationGracePeriodSeconds: 0
  tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
status:
  conditions:
    - {lastProbeTime: null, lastTransitionTime: "2026-12-26T08:43:31Z", status: "True", type: Ready}
  phase: Running
  podIP: 10.244.0.3
  podIPs:
    - {ip: 10.244.0.3}
    - {ip: 'fd00:244::3'}
  qosClass: BestEffort
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  generation: 1
  labels:
    app: web
  name: web-2
  namespace: shop
  uid: 140af695-166c-4ef0-8812-2129298e5032
spec:
  containers:
    - {image: never-pulled.invalid/main, imagePullPolicy: Always, name: main, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: a1-1
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext: {}
  terminationGracePeriodSeconds: 0
  tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
status:
  conditions:
    - {lastProbeTime: null, lastTransitionTime: "2026-12-26T08:43:31Z", status: "True", type: Ready}
  phase: Running
  podIP: 10.244.0.7
  podIPs:
    - {ip: 10.244.0.7}
    - {ip: 'fd00:244::7'}
  qosClass: BestEffort
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  deletionGracePeriodSeconds: 3600
  deletionTimestamp: "2026-12-26T09:43:31Z"
  generation: 2
  labels:
    app: web
  name: web-3
  namespace: shop
  uid: 42f09001-e992-46c9-89fe-bcdda5a46d10
spec:
  containers:
    - {image: never-pulled.invalid/main, imagePullPolicy: Always, name: main, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: a2-1
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext: {}
  terminationGracePeriodSeconds: 0
  tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
status:
  conditions:
    - {lastProbeTime: null, lastTransitionTime: "2026-12-26T08:43:31Z", status: "True", type: Ready}
  phase: Running
  podIP: 10.244.0.2
  podIPs:
    - {ip: 10.244.0.2}
    - {ip: 'fd00:244::2'}
  qosClass: BestEffort
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  generation: 1
  labels:
    app: web
  name: web-4
  namespace: shop
  uid: f0631918-9b19-4cc9-9afd-c638704d51b8
spec:
  containers:
    - {image: never-pulled.invalid/main, imagePullPolicy: Always, name: main, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: a3-0
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext: {}
  terminationGracePeriodSeconds: 0
  tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
status:
  conditions:
    - {lastProbeTime: null, lastTransitionTime: "2026-12-26T08:43:31Z", status: "True", type: Ready}
  phase: Running
  podIP: 10.244.0.4
  podIPs:
    - {ip: 10.244.0.4}
    - {ip: 'fd00:244::4'}
  qosClass: BestEffort
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  generation: 1
  labels:
    app: web
  name: web-5
  namespace: shop
  uid: e3d87aa5-e1c3-451e-97d5-63e96e91290b
spec:
  containers:
    - {image: never-pulled.invalid/main, imagePullPolicy: Always, name: main, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: b1-0
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext: {}
  terminationGracePeriodSeconds: 0
  tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
status:
  conditions:
    - {lastProbeTime: null, lastTransitionTime: "2026-12-26T08:43:31Z", status: "True", type: Ready}
  phase: Running
  podIP: 10.244.0.5
  podIPs:
    - {ip: 10.244.0.5}
    - {ip: 'fd00:244::5'}
  qosClass: BestEffort
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  generation: 1
  labels:
    app: web
  name: web-6
  namespace: shop
  uid: b3f30c46-f3b9-4688-b657-04db1443c67f
spec:
  containers:
    - {image: never-pulled.invalid/main, imagePullPolicy: Always, name: main, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: b1-1
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext: {}
  terminationGracePeriodSeconds: 0
  tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
status:
  conditions:
    - {lastProbeTime: null, lastTransitionTime: "2026-12-26T08:43:31Z", status: "True", type: Ready}
  phase: Running
  podIP: 10.244.0.6
  podIPs:
    - {ip: 10.244.0.6}
    - {ip: 'fd00:244::6'}
  qosClass: BestEffort
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  generation: 1
  labels:
    app: web
  name: web-7
  namespace: shop
  uid: dea9cc2e-5082-46b0-b695-c38daf2f02aa
spec:
  containers:
    - {image: never-pulled.invalid/main, imagePullPolicy: Always, name: main, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: b2-0
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext: {}
  terminationGracePeriodSeconds: 0
  tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
status:
  conditions:
    - {lastProbeTime: null, lastTransitionTime: "2026-12-26T08:43:31Z", status: "True", type: Ready}
  phase: Running
  podIP: 10.244.0.1
  podIPs:
    - {ip: 10.244.0.1}
    - {ip: 'fd00:244::1'}
  qosClass: BestEffort
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2026-12-26T08:43:31Z"
  generation: 1
  labels:
    app: web
  name: web-8
  namespace: shop
  uid: 10fe53f8-8b09-4f68-9944-8b20c9ef181a
spec:
  containers:
    - {image: never-pulled.invalid/main, imagePullPolicy: Always, name: main, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: a2-0
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext: {}
  terminationGracePeriodSeconds: 0
  tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
status:
  conditions:
    - {lastProbeTime: null, lastTransitionTime: "2026-12-26T08:43:31Z", status: "False", type: Ready}
  phase: Running
  podIP: 10.244.0.8
  podIPs:
    - {ip: 10.244.0.8}
    - {ip: 'fd00:244::8'}
  qosClass: BestEffort
