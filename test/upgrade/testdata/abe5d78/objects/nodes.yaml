apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2026-12-26T08:43:30Z"
  labels:
    example.com/rack: a1
    kubernetes.io/hostname: a1-0
    topology.kubernetes.io/zone: a
  name: a1-0
  uid: b77b3641-3baf-476e-9a8c-65ba2b16df27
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
  creationTimestamp: "2026-12-26T08:43:30Z"
  labels:
    example.com/rack: a1
    kubernetes.io/hostname: a1-1
    topology.kubernetes.io/zone: a
  name: a1-1
  uid: aef1537a-584a-44e1-bd4a-ec98882561d1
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
  creationTimestamp: "2026-12-26T08:43:30Z"
  labels:
    example.com/rack: a1
    kubernetes.io/hostname: a1-2
    topology.kubernetes.io/zone: a
  name: a1-2
  uid: 409a7659-612b-4868-acb9-41780e1e9b87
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
  creationTimestamp: "2026-12-26T08:43:30Z"
  labels:
    example.com/rack: a1
    kubernetes.io/hostname: a1-3
    topology.kubernetes.io/zone: a
  name: a1-3
  uid: 34d9bfb9-4cbe-474c-82ec-b88e5a513e4b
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
  creationTimestamp: "2026-12-26T08:43:30Z"
  labels:
    example.com/rack: a1
    kubernetes.io/hostname: a1-4
    topology.kubernetes.io/zone: a
  name: a1-4
  uid: 52e83588-6757-4871-bfde-747b9eb3b9b8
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
  creationTimestamp: "2026-12-26T08:43:30Z"
  labels:
    example.com/rack: a1
    kubernetes.io/hostname: a1-5
    topology.kubernetes.io/zone: a
  name: a1-5
  uid: 843e900c-99de-426b-8dc5-af729ce618d2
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
  creationTimestamp: "2026-12-26T08:43:30Z"
  labels:
    example.com/rack: a1
    kubernetes.io/hostname: a1-6
    topology.kubernetes.io/zone: a
  name: a1-6
  uid: cb713b0e-9182-41f8-b0dd-3ea33a6df9b5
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
  creationTimestamp: "2026-12-26T08:43:30Z"
  labels:
    example.com/rack: a1
    kubernetes.io/hostname: a1-7
    topology.kubernetes.io/zone: a
  name: a1-7
  uid: 7a110342-9863-4c9e-aeec-2dd9ba8cbbb0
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
  creationTimestamp: "2026-12-26T08:43:30Z"
  labels:
    example.com/rack: a1
    kubernetes.io/hostname: a1-8
    topology.kubernetes.io/zone: a
  name: a1-8
  uid: 298e1360-354d-46fb-b157-649c9aedf52c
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
  creationTimestamp: "2026-12-26T08:43:30Z"
  labels:
    example.com/rack: a1
    kubernetes.io/hostname: a1-9
    topology.kubernetes.io/zone: a
  name: a1-9
  uid: c98262ff-3616-4861-8780-0bf7b341b3a1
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
  creationTimestamp: "2026-12-26T08:43:30Z"
  labels:
    example.com/rack: a2
    kubernetes.io/hostname: a2-0
    topology.kubernetes.io/zone: a
  name: a2-0
  uid: 574bb005-c9b7-4758-b052-0370bff42073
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
  creationTimestamp: "2026-12-26T08:43:30Z"
  labels:
    example.com/rack: a2
    kubernetes.io/hostname: a2-1
    topology.kubernetes.io/zone: a
  name: a2-1
  uid: 7d08e6c4-5de4-44fc-b020-6e857f661c3f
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
  creationTimestamp: "2026-12-26T08:43:30Z"
  labels:
    example.com/rack: a3
    kubernetes.io/hostname: a3-0
    topology.kubernetes.io/zone: a
  name: a3-0
  uid: d0f80c2f-44e1-46cf-aea7-a09e9a78954b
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
  creationTimestamp: "2026-12-26T08:43:30Z"
  labels:
    example.com/rack: b1
    kubernetes.io/hostname: b1-0
    topology.kubernetes.io/zone: b
  name: b1-0
  uid: 0041b168-bb91-499c-a2c7-190d6cf5c699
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
  creationTimestamp: "2026-12-26T08:43:31Z"
  labels:
    example.com/rack: b1
    kubernetes.io/hostname: b1-1
    topology.kubernetes.io/zone: b
  name: b1-1
  uid: fd722444-e06b-4e13-b9f2-613e7651078e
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
  creationTimestamp: "2026-12-26T08:43:31Z"
  labels:
    example.com/rack: b2
    kubernetes.io/hostname: b2-0
    topology.kubernetes.io/zone: b
  name: b2-0
  uid: 6d4f2086-b9ab-481d-b906-1b3bd1d49882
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
  creationTimestamp: "2026-12-26T08:43:30Z"
  labels:
    example.com/rack: c1
    kubernetes.io/hostname: c1-0
    topology.kubernetes.io/zone: c
  name: c1-0
  uid: 5a82fedb-d1a9-4bf4-9e79-3d42fc0bc00c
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
  creationTimestamp: "2026-12-26T08:43:30Z"
  labels:
    kubernetes.io/hostname: control
    node-role.kubernetes.io/control-plane: ""
  name: control
  uid: 131582fa-609a-4939-9acc-d8ef473590b8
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
