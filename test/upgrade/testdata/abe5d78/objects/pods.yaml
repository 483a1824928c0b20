apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2026-12-26T08:36:59Z"
  generation: 1
  labels:
    app: callers
  name: callers-a1-2
  namespace: shop
  uid: 433ab21c-eafb-443a-b050-0eb76b9d7820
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
  terminationGracePeriodSeconds: 30
  tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
status:
  conditions:
    - {lastProbeTime: null, lastTransitionTime: "2026-12-26T08:36:59Z", status: "True", type: Ready}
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
  creationTimestamp: "2026-12-26T08:36:59Z"
  generation: 1
  labels:
    app: callers
  name: callers-a2-0
  namespace: shop
  uid: bb39f1aa-9c31-46e5-8c34-7f97fc82c0e6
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
  terminationGracePeriodSeconds: 30
  tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
status:
  conditions:
    - {lastProbeTime: null, lastTransitionTime: "2026-12-26T08:36:59Z", status: "True", type: Ready}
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
  creationTimestamp: "2026-12-26T08:36:59Z"
  generation: 1
  labels:
    app: callers
  name: callers-b2-0
  namespace: shop
  uid: 01c3952c-2824-4af5-95d8-b166ac2eced1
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
  terminationGracePeriodSeconds: 30
  tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
status:
  conditions:
    - {lastProbeTime: null, lastTransitionTime: "2026-12-26T08:36:59Z", status: "True", type: Ready}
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
  creationTimestamp: "2026-12-26T08:36:59Z"
  generation: 1
  labels:
    app: web
  name: web-a1-0
  namespace: shop
  uid: 1410161d-6d35-4d31-8b37-0a1abcb224f0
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
  terminationGracePeriodSeconds: 30
  tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
status:
  conditions:
    - {lastProbeTime: null, lastTransitionTime: "2026-12-26T08:36:59Z", status: "True", type: Ready}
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
  creationTimestamp: "2026-12-26T08:36:59Z"
  generation: 1
  labels:
    app: web
  name: web-a1-1
  namespace: shop
  uid: b11715f9-2b02-41cc-b3f1-141eb0b2aad7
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
  terminationGracePeriodSeconds: 30
  tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
status:
  conditions:
    - {lastProbeTime: null, lastTransitionTime: "2026-12-26T08:36:59Z", status: "True", type: Ready}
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
  creationTimestamp: "2026-12-26T08:36:59Z"
  generation: 1
  labels:
    app: web
  name: web-a2-0
  namespace: shop
  uid: cc5352b1-ecc0-4454-81d1-d6d599c09b16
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
  terminationGracePeriodSeconds: 30
  tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
status:
  conditions:
    - {lastProbeTime: null, lastTransitionTime: "2026-12-26T08:36:59Z", status: "False", type: Ready}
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
  creationTimestamp: "2026-12-26T08:36:59Z"
  deletionGracePeriodSeconds: 3600
  deletionTimestamp: "2026-12-26T09:36:59Z"
  generation: 2
  labels:
    app: web
  name: web-a2-1
  namespace: shop
  uid: 0a41b369-f17e-4bdd-8765-962dc58c4ab9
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
  terminationGracePeriodSeconds: 30
  tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
status:
  conditions:
    - {lastProbeTime: null, lastTransitionTime: "2026-12-26T08:36:59Z", status: "True", type: Ready}
  phase: Running
  podIP: 10.244.0.8
  podIPs:
    - {ip: 10.244.0.8}
    - {ip: 'fd00:244::8'}
  qosClass: BestEffort
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2026-12-26T08:36:59Z"
  generation: 1
  labels:
    app: web
  name: web-a3-0
  namespace: shop
  uid: b1070e05-1951-4b87-ad00-08c9c76bc5f4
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
  terminationGracePeriodSeconds: 30
  tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
status:
  conditions:
    - {lastProbeTime: null, lastTransitionTime: "2026-12-26T08:36:59Z", status: "True", type: Ready}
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
  creationTimestamp: "2026-12-26T08:36:59Z"
  generation: 1
  labels:
    app: web
  name: web-b1-0
  namespace: shop
  uid: 042403f9-1591-4e0c-b3d5-26aafc55b955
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
  terminationGracePeriodSeconds: 30
  tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
status:
  conditions:
    - {lastProbeTime: null, lastTransitionTime: "2026-12-26T08:36:59Z", status: "True", type: Ready}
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
  creationTimestamp: "2026-12-26T08:36:59Z"
  generation: 1
  labels:
    app: web
  name: web-b1-1
  namespace: shop
  uid: 2ab9f143-a0dd-4160-b64f-692416513530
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
  terminationGracePeriodSeconds: 30
  tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
status:
  conditions:
    - {lastProbeTime: null, lastTransitionTime: "2026-12-26T08:36:59Z", status: "True", type: Ready}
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
  creationTimestamp: "2026-12-26T08:36:59Z"
  generation: 1
  labels:
    app: web
  name: web-b2-0
  namespace: shop
  uid: 11538f55-ccda-4364-9128-02dd73e49c44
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
  terminationGracePeriodSeconds: 30
  tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
status:
  conditions:
    - {lastProbeTime: null, lastTransitionTime: "2026-12-26T08:36:59Z", status: "True", type: Ready}
  phase: Running
  podIP: 10.244.0.6
  podIPs:
    - {ip: 10.244.0.6}
    - {ip: 'fd00:244::6'}
  qosClass: BestEffort
