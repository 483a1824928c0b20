apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2026-12-26T08:36:59Z"
  labels:
    example.com/rack: a1
    kubernetes.io/hostname: a1-0
    topology.kubernetes.io/zone: a
  name: a1-0
  uid: 6077a581-8b5b-4331-ab4b-f7e9b9c03337
spec: {}
status:
  allocatable:
    cpu: "2"
  capacity:
    cpu: "2"
  conditions:
    - {lastHeartbeatTime: null, lastTransitionTime: null, status: "True", type: Ready}
  daemonEndpoints:
    kubeletEndpoint:
      Port: 0
  nodeInfo:
    architecture: ""
    bootID: ""
    containerRuntimeVersion: ""
    kernelVersion: ""
    kubeProxyVersion: ""
    kubeletVersion: ""
    machineID: ""
    operatingSystem: ""
    osImage: ""
    systemUUID: ""
---
apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2026-12-26T08:36:59Z"
  labels:
    example.com/rack: a1
    kubernetes.io/hostname: a1-1
    topology.kubernetes.io/zone: a
  name: a1-1
  uid: 6768862d-f4b1-40d0-b27b-b2c2ab5e22d9
spec: {}
status:
  allocatable:
    cpu: "4"
  capacity:
    cpu: "4"
  conditions:
    - {lastHeartbeatTime: null, lastTransitionTime: null, status: "True", type: Ready}
  daemonEndpoints:
    kubeletEndpoint:
      Port: 0
  nodeInfo:
    architecture: ""
    bootID: ""
    containerRuntimeVersion: ""
    kernelVersion: ""
    kubeProxyVersion: ""
    kubeletVersion: ""
    machineID: ""
    operatingSystem: ""
    osImage: ""
    systemUUID: ""
---
apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2026-12-26T08:36:59Z"
  labels:
    example.com/rack: a1
    kubernetes.io/hostname: a1-2
    topology.kubernetes.io/zone: a
  name: a1-2
  uid: 6bba4086-abbc-4650-91e7-f6eff760815d
spec: {}
status:
  allocatable:
    cpu: "6"
  capacity:
    cpu: "6"
  conditions:
    - {lastHeartbeatTime: null, lastTransitionTime: null, status: "True", type: Ready}
  daemonEndpoints:
    kubeletEndpoint:
      Port: 0
  nodeInfo:
    architecture: ""
    bootID: ""
    containerRuntimeVersion: ""
    kernelVersion: ""
    kubeProxyVersion: ""
    kubeletVersion: ""
    machineID: ""
    operatingSystem: ""
    osImage: ""
    systemUUID: ""
---
apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2026-12-26T08:36:59Z"
  labels:
    example.com/rack: a1
    kubernetes.io/hostname: a1-3
    topology.kubernetes.io/zone: a
  name: a1-3
  uid: 27c8be2c-c921-4563-8a60-ff5a62f42ff1
spec: {}
status:
  allocatable:
    cpu: "8"
  capacity:
    cpu: "8"
  conditions:
    - {lastHeartbeatTime: null, lastTransitionTime: null, status: "True", type: Ready}
  daemonEndpoints:
    kubeletEndpoint:
      Port: 0
  nodeInfo:
    architecture: ""
    bootID: ""
    containerRuntimeVersion: ""
    kernelVersion: ""
    kubeProxyVersion: ""
    kubeletVersion: ""
    machineID: ""
    operatingSystem: ""
    osImage: ""
    systemUUID: ""
---
apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2026-12-26T08:36:59Z"
  labels:
    example.com/rack: a1
    kubernetes.io/hostname: a1-4
    topology.kubernetes.io/zone: a
  name: a1-4
  uid: 8d88522c-fded-470d-ad9b-c80762cc2ce5
spec: {}
status:
  allocatable:
    cpu: "10"
  capacity:
    cpu: "10"
  conditions:
    - {lastHeartbeatTime: null, lastTransitionTime: null, status: "True", type: Ready}
  daemonEndpoints:
    kubeletEndpoint:
      Port: 0
  nodeInfo:
    architecture: ""
    bootID: ""
    containerRuntimeVersion: ""
    kernelVersion: ""
    kubeProxyVersion: ""
    kubeletVersion: ""
    machineID: ""
    operatingSystem: ""
    osImage: ""
    systemUUID: ""
---
apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2026-12-26T08:36:59Z"
  labels:
    example.com/rack: a1
    kubernetes.io/hostname: a1-5
    topology.kubernetes.io/zone: a
  name: a1-5
  uid: 52ffd56b-0c75-4660-822f-989a307efdd0
spec: {}
status:
  allocatable:
    cpu: "12"
  capacity:
    cpu: "12"
  conditions:
    - {lastHeartbeatTime: null, lastTransitionTime: null, status: "True", type: Ready}
  daemonEndpoints:
    kubeletEndpoint:
      Port: 0
  nodeInfo:
    architecture: ""
    bootID: ""
    containerRuntimeVersion: ""
    kernelVersion: ""
    kubeProxyVersion: ""
    kubeletVersion: ""
    machineID: ""
    operatingSystem: ""
    osImage: ""
    systemUUID: ""
---
apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2026-12-26T08:36:59Z"
  labels:
    example.com/rack: a1
    kubernetes.io/hostname: a1-6
    topology.kubernetes.io/zone: a
  name: a1-6
  uid: 33e4a077-ceb2-4bc2-bc83-bd20f44e14ee
spec: {}
status:
  allocatable:
    cpu: "14"
  capacity:
    cpu: "14"
  conditions:
    - {lastHeartbeatTime: null, lastTransitionTime: null, status: "True", type: Ready}
  daemonEndpoints:
    kubeletEndpoint:
      Port: 0
  nodeInfo:
    architecture: ""
    bootID: ""
    containerRuntimeVersion: ""
    kernelVersion: ""
    kubeProxyVersion: ""
    kubeletVersion: ""
    machineID: ""
    operatingSystem: ""
    osImage: ""
    systemUUID: ""
---
apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2026-12-26T08:36:59Z"
  labels:
    example.com/rack: a1
    kubernetes.io/hostname: a1-7
    topology.kubernetes.io/zone: a
  name: a1-7
  uid: 8392070d-53c9-4004-8d27-8eb05d951735
spec: {}
status:
  allocatable:
    cpu: "16"
  capacity:
    cpu: "16"
  conditions:
    - {lastHeartbeatTime: null, lastTransitionTime: null, status: "True", type: Ready}
  daemonEndpoints:
    kubeletEndpoint:
      Port: 0
  nodeInfo:
    architecture: ""
    bootID: ""
    containerRuntimeVersion: ""
    kernelVersion: ""
    kubeProxyVersion: ""
    kubeletVersion: ""
    machineID: ""
    operatingSystem: ""
    osImage: ""
    systemUUID: ""
---
apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2026-12-26T08:36:59Z"
  labels:
    example.com/rack: a1
    kubernetes.io/hostname: a1-8
    topology.kubernetes.io/zone: a
  name: a1-8
  uid: 454ad2b7-1627-4fe7-91e9-efc7c1a3afff
spec: {}
status:
  allocatable:
    cpu: "18"
  capacity:
    cpu: "18"
  conditions:
    - {lastHeartbeatTime: null, lastTransitionTime: null, status: "True", type: Ready}
  daemonEndpoints:
    kubeletEndpoint:
      Port: 0
  nodeInfo:
    architecture: ""
    bootID: ""
    containerRuntimeVersion: ""
    kernelVersion: ""
    kubeProxyVersion: ""
    kubeletVersion: ""
    machineID: ""
    operatingSystem: ""
    osImage: ""
    systemUUID: ""
---
apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2026-12-26T08:36:59Z"
  labels:
    example.com/rack: a1
    kubernetes.io/hostname: a1-9
    topology.kubernetes.io/zone: a
  name: a1-9
  uid: 6be62759-ebc5-4b8d-aaff-82f0ab213471
spec: {}
status:
  allocatable:
    cpu: "20"
  capacity:
    cpu: "20"
  conditions:
    - {lastHeartbeatTime: null, lastTransitionTime: null, status: "True", type: Ready}
  daemonEndpoints:
    kubeletEndpoint:
      Port: 0
  nodeInfo:
    architecture: ""
    bootID: ""
    containerRuntimeVersion: ""
    kernelVersion: ""
    kubeProxyVersion: ""
    kubeletVersion: ""
    machineID: ""
    operatingSystem: ""
    osImage: ""
    systemUUID: ""
---
apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2026-12-26T08:36:59Z"
  labels:
    example.com/rack: a2
    kubernetes.io/hostname: a2-0
    topology.kubernetes.io/zone: a
  name: a2-0
  uid: 81c54f38-a093-4830-aa80-d984433a7e68
spec: {}
status:
  allocatable:
    cpu: "2"
  capacity:
    cpu: "2"
  conditions:
    - {lastHeartbeatTime: null, lastTransitionTime: null, status: "True", type: Ready}
  daemonEndpoints:
    kubeletEndpoint:
      Port: 0
  nodeInfo:
    architecture: ""
    bootID: ""
    containerRuntimeVersion: ""
    kernelVersion: ""
    kubeProxyVersion: ""
    kubeletVersion: ""
    machineID: ""
    operatingSystem: ""
    osImage: ""
    systemUUID: ""
---
apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2026-12-26T08:36:59Z"
  labels:
    example.com/rack: a2
    kubernetes.io/hostname: a2-1
    topology.kubernetes.io/zone: a
  name: a2-1
  uid: 1b9c7021-e4f1-4e5e-8155-99ee4bd138b5
spec: {}
status:
  allocatable:
    cpu: "4"
  capacity:
    cpu: "4"
  conditions:
    - {lastHeartbeatTime: null, lastTransitionTime: null, status: "True", type: Ready}
  daemonEndpoints:
    kubeletEndpoint:
      Port: 0
  nodeInfo:
    architecture: ""
    bootID: ""
    containerRuntimeVersion: ""
    kernelVersion: ""
    kubeProxyVersion: ""
    kubeletVersion: ""
    machineID: ""
    operatingSystem: ""
    osImage: ""
    systemUUID: ""
---
apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2026-12-26T08:36:59Z"
  labels:
    example.com/rack: a3
    kubernetes.io/hostname: a3-0
    topology.kubernetes.io/zone: a
  name: a3-0
  uid: 22a49319-00ea-4bfa-a82e-5d9fbb2dbca0
spec: {}
status:
  allocatable:
    cpu: "2"
  capacity:
    cpu: "2"
  conditions:
    - {lastHeartbeatTime: null, lastTransitionTime: null, status: "True", type: Ready}
  daemonEndpoints:
    kubeletEndpoint:
      Port: 0
  nodeInfo:
    architecture: ""
    bootID: ""
    containerRuntimeVersion: ""
    kernelVersion: ""
    kubeProxyVersion: ""
    kubeletVersion: ""
    machineID: ""
    operatingSystem: ""
    osImage: ""
    systemUUID: ""
---
apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2026-12-26T08:36:59Z"
  labels:
    example.com/rack: b1
    kubernetes.io/hostname: b1-0
    topology.kubernetes.io/zone: b
  name: b1-0
  uid: 3bec6d23-4f45-41cf-8849-6f3ec6de061c
spec: {}
status:
  allocatable:
    cpu: "2"
  capacity:
    cpu: "2"
  conditions:
    - {lastHeartbeatTime: null, lastTransitionTime: null, status: "True", type: Ready}
  daemonEndpoints:
    kubeletEndpoint:
      Port: 0
  nodeInfo:
    architecture: ""
    bootID: ""
    containerRuntimeVersion: ""
    kernelVersion: ""
    kubeProxyVersion: ""
    kubeletVersion: ""
    machineID: ""
    operatingSystem: ""
    osImage: ""
    systemUUID: ""
---
apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2026-12-26T08:36:59Z"
  labels:
    example.com/rack: b1
    kubernetes.io/hostname: b1-1
    topology.kubernetes.io/zone: b
  name: b1-1
  uid: fb1dbab7-d21e-4e0d-838b-02524d9cd77b
spec: {}
status:
  allocatable:
    cpu: "4"
  capacity:
    cpu: "4"
  conditions:
    - {lastHeartbeatTime: null, lastTransitionTime: null, status: "True", type: Ready}
  daemonEndpoints:
    kubeletEndpoint:
      Port: 0
  nodeInfo:
    architecture: ""
    bootID: ""
    containerRuntimeVersion: ""
    kernelVersion: ""
    kubeProxyVersion: ""
    kubeletVersion: ""
    machineID: ""
    operatingSystem: ""
    osImage: ""
    systemUUID: ""
---
apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2026-12-26T08:36:59Z"
  labels:
    example.com/rack: b2
    kubernetes.io/hostname: b2-0
    topology.kubernetes.io/zone: b
  name: b2-0
  uid: b76c8958-75bd-40f5-a0a4-8b11f253ea7e
spec: {}
status:
  allocatable:
    cpu: "2"
  capacity:
    cpu: "2"
  conditions:
    - {lastHeartbeatTime: null, lastTransitionTime: null, status: "True", type: Ready}
  daemonEndpoints:
    kubeletEndpoint:
      Port: 0
  nodeInfo:
    architecture: ""
    bootID: ""
    containerRuntimeVersion: ""
    kernelVersion: ""
    kubeProxyVersion: ""
    kubeletVersion: ""
    machineID: ""
    operatingSystem: ""
    osImage: ""
    systemUUID: ""
---
apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2026-12-26T08:36:59Z"
  labels:
    example.com/rack: c1
    kubernetes.io/hostname: c1-0
    topology.kubernetes.io/zone: c
  name: c1-0
  uid: a5cdf5a6-2a9c-41a0-be8f-5bfed955cea3
spec: {}
status:
  allocatable:
    cpu: "2"
  capacity:
    cpu: "2"
  conditions:
    - {lastHeartbeatTime: null, lastTransitionTime: null, status: "True", type: Ready}
  daemonEndpoints:
    kubeletEndpoint:
      Port: 0
  nodeInfo:
    architecture: ""
    bootID: ""
    containerRuntimeVersion: ""
    kernelVersion: ""
    kubeProxyVersion: ""
    kubeletVersion: ""
    machineID: ""
    operatingSystem: ""
    osImage: ""
    systemUUID: ""
---
apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2026-12-26T08:36:59Z"
  labels:
    kubernetes.io/hostname: control
    node-role.kubernetes.io/control-plane: ""
  name: control
  uid: 8bf3a178-f505-4155-b6dc-0d8ecd1c6c91
spec: {}
status:
  allocatable:
    cpu: "4"
  capacity:
    cpu: "4"
  conditions:
    - {lastHeartbeatTime: null, lastTransitionTime: null, status: "True", type: Ready}
  daemonEndpoints:
    kubeletEndpoint:
      Port: 0
  nodeInfo:
    architecture: ""
    bootID: ""
    containerRuntimeVersion: ""
    kernelVersion: ""
    kubeProxyVersion: ""
    kubeletVersion: ""
    machineID: ""
    operatingSystem: ""
    osImage: ""
    systemUUID: ""
