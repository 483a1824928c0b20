apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2027-01-01T01:34:29Z"
  labels:
    example.com/rack: a1
    kubernetes.io/hostname: a1-0
    topology.kubernetes.io/zone: a
  name: a1-0
  uid: c1bc5acb-7fda-4a3b-9a71-52a71f041fb9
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
  creationTimestamp: "2027-01-01T01:34:29Z"
  labels:
    example.com/rack: a1
    kubernetes.io/hostname: a1-1
    topology.kubernetes.io/zone: a
  name: a1-1
  uid: 70456acf-1186-4ab0-ae3d-c3afe3bd14be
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
  creationTimestamp: "2027-01-01T01:34:29Z"
  labels:
    example.com/rack: a1
    kubernetes.io/hostname: a1-2
    topology.kubernetes.io/zone: a
  name: a1-2
  uid: 0db280ad-8abe-490e-9e97-803387850cc2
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
  creationTimestamp: "2027-01-01T01:34:29Z"
  labels:
    example.com/rack: a1
    kubernetes.io/hostname: a1-3
    topology.kubernetes.io/zone: a
  name: a1-3
  uid: 5d04bb30-8e22-4ef1-b76c-3616c03940bd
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
  creationTimestamp: "2027-01-01T01:34:29Z"
  labels:
    example.com/rack: a1
    kubernetes.io/hostname: a1-4
    topology.kubernetes.io/zone: a
  name: a1-4
  uid: 8ab2b17b-92bc-41c6-8682-b634d741f2ed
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
  creationTimestamp: "2027-01-01T01:34:29Z"
  labels:
    example.com/rack: a1
    kubernetes.io/hostname: a1-5
    topology.kubernetes.io/zone: a
  name: a1-5
  uid: fade8925-7bfd-4703-bbde-f15d9de767c5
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
  creationTimestamp: "2027-01-01T01:34:29Z"
  labels:
    example.com/rack: a1
    kubernetes.io/hostname: a1-6
    topology.kubernetes.io/zone: a
  name: a1-6
  uid: 094fcaaa-c04e-4e36-a806-6942f4c09e14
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
  creationTimestamp: "2027-01-01T01:34:29Z"
  labels:
    example.com/rack: a1
    kubernetes.io/hostname: a1-7
    topology.kubernetes.io/zone: a
  name: a1-7
  uid: da628904-e71b-4136-9a0e-33ffede62823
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
  creationTimestamp: "2027-01-01T01:34:29Z"
  labels:
    example.com/rack: a1
    kubernetes.io/hostname: a1-8
    topology.kubernetes.io/zone: a
  name: a1-8
  uid: cae0df33-f4da-4c1a-97f7-d1e36205cfbc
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
  creationTimestamp: "2027-01-01T01:34:29Z"
  labels:
    example.com/rack: a1
    kubernetes.io/hostname: a1-9
    topology.kubernetes.io/zone: a
  name: a1-9
  uid: 05740dc1-3fcd-483b-a6a2-904c440418e1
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
  creationTimestamp: "2027-01-01T01:34:29Z"
  labels:
    example.com/rack: a2
    kubernetes.io/hostname: a2-0
    topology.kubernetes.io/zone: a
  name: a2-0
  uid: fc9e5eb5-7e51-478d-abb2-8a11333f802b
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
  creationTimestamp: "2027-01-01T01:34:29Z"
  labels:
    example.com/rack: a2
    kubernetes.io/hostname: a2-1
    topology.kubernetes.io/zone: a
  name: a2-1
  uid: eb56ddad-2c9c-4a40-aab5-7f619cf33c29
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
  creationTimestamp: "2027-01-01T01:34:29Z"
  labels:
    example.com/rack: a3
    kubernetes.io/hostname: a3-0
    topology.kubernetes.io/zone: a
  name: a3-0
  uid: 86eba276-cfac-4e50-acc6-d38d51030bfa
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
  creationTimestamp: "2027-01-01T01:34:29Z"
  labels:
    example.com/rack: b1
    kubernetes.io/hostname: b1-0
    topology.kubernetes.io/zone: b
  name: b1-0
  uid: afccbd25-c722-454f-89f6-a92214b717e1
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
  creationTimestamp: "2027-01-01T01:34:29Z"
  labels:
    example.com/rack: b1
    kubernetes.io/hostname: b1-1
    topology.kubernetes.io/zone: b
  name: b1-1
  uid: 9549bbac-b027-4be2-b903-31279cc0dbac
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
  creationTimestamp: "2027-01-01T01:34:29Z"
  labels:
    example.com/rack: b2
    kubernetes.io/hostname: b2-0
    topology.kubernetes.io/zone: b
  name: b2-0
  uid: 020e71c9-c1dd-40d6-90bc-eaef9f6d00d6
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
  creationTimestamp: "2027-01-01T01:34:29Z"
  labels:
    example.com/rack: c1
    kubernetes.io/hostname: c1-0
    topology.kubernetes.io/zone: c
  name: c1-0
  uid: 4eb7756e-b584-474d-bf36-fd9ca3bdbd1e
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
  creationTimestamp: "2027-01-01T01:34:29Z"
  labels:
    kubernetes.io/hostname: control
    node-role.kubernetes.io/control-plane: ""
  name: control
  uid: c9dcfe0b-c9b1-4557-b098-df62122d99bd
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
