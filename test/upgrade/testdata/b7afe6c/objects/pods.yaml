apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  labels:
    app: measured
  name: measured-1
  namespace: fleet
  uid: a8a4e324-4f22-424b-b313-b645d1e16f8d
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
    - {lastProbeTime: null, lastTransitionTime: "2027-01-01T01:34:34Z", status: "True", type: Ready}
  phase: Running
  podIP: 10.244.0.19
  podIPs:
    - {ip: 10.244.0.19}
    - {ip: 'fd00:244::13'}
  qosClass: BestEffort
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  labels:
    app: measured
  name: measured-2
  namespace: fleet
  uid: 0f400de3-3c6a-4fd3-946a-f86ad1857a4f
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
    - {lastProbeTime: null, lastTransitionTime: "2027-01-01T01:34:34Z", status: "True", type: Ready}
  phase: Running
  podIP: 10.244.0.20
  podIPs:
    - {ip: 10.244.0.20}
    - {ip: 'fd00:244::14'}
  qosClass: BestEffort
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  labels:
    app: measured
  name: measured-3
  namespace: fleet
  uid: 82553852-3982-4bf5-8a01-fb78c0d6f44a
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
    - {lastProbeTime: null, lastTransitionTime: "2027-01-01T01:34:34Z", status: "True", type: Ready}
  phase: Running
  podIP: 10.244.0.17
  podIPs:
    - {ip: 10.244.0.17}
    - {ip: 'fd00:244::11'}
  qosClass: BestEffort
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  labels:
    app: measured
  name: measured-4
  namespace: fleet
  uid: 4f195b4a-d449-42e6-8392-54299217a8d4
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
    - {lastProbeTime: null, lastTransitionTime: "2027-01-01T01:34:34Z", status: "True", type: Ready}
  phase: Running
  podIP: 10.244.0.21
  podIPs:
    - {ip: 10.244.0.21}
    - {ip: 'fd00:244::15'}
  qosClass: BestEffort
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  labels:
    app: measured
  name: measured-5
  namespace: fleet
  uid: 045bcc97-c067-4edf-932d-9ce592b34a17
spec:
  containers:
    - {image: never-pulled.invalid/main, imagePullPolicy: Always, name: main, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: c1-0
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
    - {lastProbeTime: null, lastTransitionTime: "2027-01-01T01:34:34Z", status: "True", type: Ready}
  phase: Running
  podIP: 10.244.0.22
  podIPs:
    - {ip: 10.244.0.22}
    - {ip: 'fd00:244::16'}
  qosClass: BestEffort
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  labels:
    app: measured
  name: measured-6
  namespace: fleet
  uid: 74bf197d-a5d5-4980-9602-cf71964d6242
spec:
  containers:
    - {image: never-pulled.invalid/main, imagePullPolicy: Always, name: main, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: c1-0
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
    - {lastProbeTime: null, lastTransitionTime: "2027-01-01T01:34:34Z", status: "True", type: Ready}
  phase: Running
  podIP: 10.244.0.18
  podIPs:
    - {ip: 10.244.0.18}
    - {ip: 'fd00:244::12'}
  qosClass: BestEffort
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  labels:
    app: web
  name: web-1
  namespace: fleet
  uid: 7aae482a-1a99-4c6b-ad89-42d847d3a9f1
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
    - {lastProbeTime: null, lastTransitionTime: "2027-01-01T01:34:34Z", status: "True", type: Ready}
  phase: Running
  podIP: 10.244.0.13
  podIPs:
    - {ip: 10.244.0.13}
    - {ip: 'fd00:244::d'}
  qosClass: BestEffort
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  labels:
    app: web
  name: web-2
  namespace: fleet
  uid: 4d43a0b1-aa23-46c0-8afa-25a079818642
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
    - {lastProbeTime: null, lastTransitionTime: "2027-01-01T01:34:34Z", status: "True", type: Ready}
  phase: Running
  podIP: 10.244.0.14
  podIPs:
    - {ip: 10.244.0.14}
    - {ip: 'fd00:244::e'}
  qosClass: BestEffort
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  labels:
    app: web
  name: web-3
  namespace: fleet
  uid: c5bcd7d2-5c5a-44a2-8584-adc72e610a8d
spec:
  containers:
    - {image: never-pulled.invalid/main, imagePullPolicy: Always, name: main, resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: a1-9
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
    - {lastProbeTime: null, lastTransitionTime: "2027-01-01T01:34:34Z", status: "True", type: Ready}
  phase: Running
  podIP: 10.244.0.15
  podIPs:
    - {ip: 10.244.0.15}
    - {ip: 'fd00:244::f'}
  qosClass: BestEffort
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  labels:
    app: web
  name: web-4
  namespace: fleet
  uid: 7adf5d61-d2ed-4b62-9207-544d3ba924b4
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
    - {lastProbeTime: null, lastTransitionTime: "2027-01-01T01:34:34Z", status: "True", type: Ready}
  phase: Running
  podIP: 10.244.0.16
  podIPs:
    - {ip: 10.244.0.16}
    - {ip: 'fd00:244::10'}
  qosClass: BestEffort
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2027-01-01T01:34:34Z"
  generation: 1
  labels:
    app: web
  name: web-5
  namespace: fleet
  uid: 8f4a17c1-7995-4913-af50-ae9a276f397a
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
    - {lastProbeTime: null, lastTransitionTime: "2027-01-01T01:34:34Z", status: "True", type: Ready}
  phase: Running
  podIP: 10.244.0.12
  podIPs:
    - {ip: 10.244.0.12}
    - {ip: 'fd00:244::c'}
  qosClass: BestEffort
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2027-01-01T01:34:29Z"
  generation: 1
  labels:
    app: callers
  name: callers-1
  namespace: shop
  uid: 177f728a-86a0-489e-b7cb-3ee6ec925bdb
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
    - {lastProbeTime: null, lastTransitionTime: "2027-01-01T01:34:29Z", status: "True", type: Ready}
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
  creationTimestamp: "2027-01-01T01:34:29Z"
  generation: 1
  labels:
    app: callers
  name: callers-2
  namespace: shop
  uid: 5be5e651-0eb7-4403-8b76-4f0edb84568f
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
    - {lastProbeTime: null, lastTransitionTime: "2027-01-01T01:34:29Z", status: "True", type: Ready}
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
  creationTimestamp: "2027-01-01T01:34:29Z"
  generation: 1
  labels:
    app: callers
  name: callers-3
  namespace: shop
  uid: 8605fce9-4a3a-43ac-ada8-6c100e9ffd29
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
    - {lastProbeTime: null, lastTransitionTime: "2027-01-01T01:34:29Z", status: "True", type: Ready}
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
  creationTimestamp: "2027-01-01T01:34:29Z"
  generation: 1
  labels:
    app: web
  name: web-1
  namespace: shop
  uid: 758c2e2a-ef24-48ab-8e7f-5fb739d17061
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
    - {lastProbeTime: null, lastTransitionTime: "2027-01-01T01:34:29Z", status: "True", type: Ready}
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
  creationTimestamp: "2027-01-01T01:34:29Z"
  generation: 1
  labels:
    app: web
  name: web-2
  namespace: shop
  uid: 9e2d7f78-30e2-4263-8327-27cd7dd5779a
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
    - {lastProbeTime: null, lastTransitionTime: "2027-01-01T01:34:29Z", status: "True", type: Ready}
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
  creationTimestamp: "2027-01-01T01:34:29Z"
  deletionGracePeriodSeconds: 3600
  deletionTimestamp: "2027-01-01T02:34:29Z"
  generation: 2
  labels:
    app: web
  name: web-3
  namespace: shop
  uid: 266fa27c-c164-4bcd-8226-f08e2d30bb9e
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
    - {lastProbeTime: null, lastTransitionTime: "2027-01-01T01:34:29Z", status: "True", type: Ready}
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
  creationTimestamp: "2027-01-01T01:34:29Z"
  generation: 1
  labels:
    app: web
  name: web-4
  namespace: shop
  uid: cc052126-2e09-4139-b18a-6542e03337b0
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
    - {lastProbeTime: null, lastTransitionTime: "2027-01-01T01:34:29Z", status: "True", type: Ready}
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
  creationTimestamp: "2027-01-01T01:34:29Z"
  generation: 1
  labels:
    app: web
  name: web-5
  namespace: shop
  uid: 009b571a-a572-46d5-b2d9-86db73653816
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
    - {lastProbeTime: null, lastTransitionTime: "2027-01-01T01:34:29Z", status: "True", type: Ready}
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
  creationTimestamp: "2027-01-01T01:34:29Z"
  generation: 1
  labels:
    app: web
  name: web-6
  namespace: shop
  uid: 1e7bc680-66ee-46ea-b6c3-ce64a98ddd02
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
    - {lastProbeTime: null, lastTransitionTime: "2027-01-01T01:34:29Z", status: "True", type: Ready}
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
  creationTimestamp: "2027-01-01T01:34:29Z"
  generation: 1
  labels:
    app: web
  name: web-7
  namespace: shop
  uid: 688d6959-0017-49f0-8f10-11b579944e7a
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
    - {lastProbeTime: null, lastTransitionTime: "2027-01-01T01:34:29Z", status: "True", type: Ready}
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
  creationTimestamp: "2027-01-01T01:34:29Z"
  generation: 1
  labels:
    app: web
  name: web-8
  namespace: shop
  uid: 6c47672b-4d97-405b-b2c3-08d7d5a967a9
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
    - {lastProbeTime: null, lastTransitionTime: "2027-01-01T01:34:29Z", status: "False", type: Ready}
  phase: Running
  podIP: 10.244.0.8
  podIPs:
    - {ip: 10.244.0.8}
    - {ip: 'fd00:244::8'}
  qosClass: BestEffort
