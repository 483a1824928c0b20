---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: trafficprofiles.toporoute.io
spec:
  group: toporoute.io
  names:
    kind: TrafficProfile
    listKind: TrafficProfileList
    plural: trafficprofiles
    singular: trafficprofile
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.source
      name: Source
      type: string
    - jsonPath: .status.overloadPercent
      name: Overload%
      type: integer
    - jsonPath: .status.unexplained
      name: Unexplained
      type: string
    - jsonPath: .status.lastChangeTime
      name: Changed
      type: date
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: 'TrafficProfile says where the calls to the Service of the same
          name come from. A policy with demand.by: Measured plans from it.'
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: spec says where the Service's traffic comes from.
            properties:
              bytesPerSecond:
                description: bytesPerSecond is all the Service's traffic, both ways.
                  No route depends on it.
                format: int64
                minimum: 0
                type: integer
              callers:
                description: callers lists up to 1000 zones or nodes. One that is
                  not listed sends nothing, and one that is listed twice sends the
                  sum.
                items:
                  description: Caller is the traffic that one zone or one node sends.
                  properties:
                    node:
                      description: node is the name of a node.
                      maxLength: 253
                      minLength: 1
                      type: string
                    weight:
                      description: weight is its traffic relative to the other callers',
                        from 0 to 1000000000000.
                      format: int64
                      maximum: 1000000000000
                      minimum: 0
                      type: integer
                    zone:
                      description: zone is a value of the node label topology.kubernetes.io/zone.
                      maxLength: 63
                      minLength: 1
                      type: string
                  required:
                  - weight
                  type: object
                  x-kubernetes-validations:
                  - message: write either zone or node
                    rule: has(self.zone) != has(self.node)
                maxItems: 1000
                type: array
                x-kubernetes-list-type: atomic
            type: object
          status:
            description: |-
              status is what the operator measured. It is no subresource, so that one write keeps it in step with spec.
              It is read only from a profile that the operator wrote.
            properties:
              idlePercent:
                description: idlePercent is the estimated part of the pods' load that
                  no call causes. Set where pods' load is read.
                format: int32
                maximum: 100
                minimum: 0
                type: integer
              invalid:
                description: invalid says why the operator cannot read this profile.
                  It is the one field that the operator writes in a profile of yours.
                maxLength: 1024
                type: string
              lastChangeTime:
                description: lastChangeTime is when the operator last wrote the profile.
                  Steady demand leaves it as it is.
                format: date-time
                pattern: ^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,9})?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$
                type: string
              noisePercent:
                description: noisePercent is how much a pod's load varies from one
                  sample to the next. Set where pods' load is read.
                format: int32
                maximum: 100
                minimum: 0
                type: integer
              oddZone:
                description: oddZone is the zone of ColdZone or HotZone.
                maxLength: 63
                type: string
              overloadPercent:
                description: overloadPercent is how far the busiest pod's load is
                  over the mean. Set where pods' load is read.
                format: int32
                maximum: 2147483647
                minimum: 0
                type: integer
              pods:
                description: pods lists up to 100 pods, busiest first. Set where pods'
                  load is read.
                items:
                  description: PodLoad is the measured load of one of a Service's
                    pods.
                  properties:
                    loadPercent:
                      description: loadPercent is its load against the mean of the
                        pods, which is 100. It includes what the pod does when idle.
                      format: int32
                      maximum: 2147483647
                      minimum: 0
                      type: integer
                    name:
                      description: name is the pod's name.
                      maxLength: 253
                      type: string
                  required:
                  - loadPercent
                  - name
                  type: object
                maxItems: 100
                type: array
                x-kubernetes-list-type: atomic
              ranges:
                description: ranges says how far each zone's calls may be from spec.callers.
                  Routes are narrowed only as far as is safe for all of that.
                items:
                  description: ZoneRange is how sure the operator is of one zone's
                    part of the calls.
                  properties:
                    maxWeight:
                      description: maxWeight is the most.
                      format: int32
                      maximum: 100000
                      minimum: 0
                      type: integer
                    minWeight:
                      description: minWeight is the least that it may be sending,
                        of 100000 in all.
                      format: int32
                      maximum: 100000
                      minimum: 0
                      type: integer
                    zone:
                      description: zone is a value of the node label topology.kubernetes.io/zone.
                      maxLength: 63
                      type: string
                  required:
                  - maxWeight
                  - minWeight
                  - zone
                  type: object
                maxItems: 1000
                type: array
                x-kubernetes-list-type: atomic
              source:
                description: source is PrometheusCallers, PrometheusPods or PodCPU.
                enum:
                - PrometheusCallers
                - PrometheusPods
                - PodCPU
                type: string
              trialIsShort:
                description: trialIsShort means that this route is one pod short of
                  all. Otherwise it is wider than the safe one.
                type: boolean
              trialZone:
                description: trialZone is set while that zone has another route than
                  its safe one, to learn what it sends.
                maxLength: 63
                type: string
              unexplained:
                description: 'unexplained is set while the routes cannot explain the
                  load: UnevenPods, HotPod, RoutesNotFollowed, ColdZone or HotZone.'
                enum:
                - UnevenPods
                - HotPod
                - RoutesNotFollowed
                - ColdZone
                - HotZone
                type: string
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources: {}
