---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: trafficdrains.toporoute.io
spec:
  group: toporoute.io
  names:
    kind: TrafficDrain
    listKind: TrafficDrainList
    plural: trafficdrains
    singular: trafficdrain
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.nodes
      name: Nodes
      type: integer
    - jsonPath: .status.movedServices
      name: Moved
      type: integer
    - jsonPath: .status.keptServices
      name: Kept
      type: integer
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Effective")].reason
      name: Effect
      type: string
    - jsonPath: .spec.until
      name: Until
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: TrafficDrain takes new connections off the pods of some nodes,
          for every Service that toporoute steers.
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
            description: spec chooses nodes, and says for how long.
            properties:
              nodeSelector:
                description: nodeSelector selects the nodes whose pods are to get
                  no new connections. A drain of every node is not applied.
                properties:
                  matchExpressions:
                    description: matchExpressions lists requirements that must all
                      hold.
                    items:
                      description: LabelSelectorRequirement relates one label to a
                        set of values.
                      properties:
                        key:
                          description: key is the label to test.
                          maxLength: 317
                          type: string
                          x-kubernetes-validations:
                          - message: write a label key, such as tier or example.com/pool
                            rule: self.matches('^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$')
                              && self.indexOf('/') <= 253
                        operator:
                          description: operator is In, NotIn, Exists or DoesNotExist.
                          enum:
                          - In
                          - NotIn
                          - Exists
                          - DoesNotExist
                          type: string
                        values:
                          description: values is required for In and NotIn, and must
                            be unset otherwise.
                          items:
                            description: LabelValue is the value of a label.
                            maxLength: 63
                            type: string
                            x-kubernetes-validations:
                            - message: 'write a label value: letters, digits, ''-'',
                                ''_'' and ''.'', starting and ending with a letter
                                or digit'
                              rule: self.matches('^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$')
                          maxItems: 64
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - key
                      - operator
                      type: object
                      x-kubernetes-validations:
                      - message: give values with In and NotIn, and none with Exists
                          and DoesNotExist
                        rule: (self.operator in ['In', 'NotIn']) == (has(self.values)
                          && size(self.values) > 0)
                    maxItems: 16
                    type: array
                    x-kubernetes-list-type: atomic
                  matchLabels:
                    additionalProperties:
                      description: LabelValue is the value of a label.
                      maxLength: 63
                      type: string
                      x-kubernetes-validations:
                      - message: 'write a label value: letters, digits, ''-'', ''_''
                          and ''.'', starting and ending with a letter or digit'
                        rule: self.matches('^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$')
                    description: matchLabels lists labels that must all be present
                      with these values.
                    maxProperties: 32
                    type: object
                    x-kubernetes-validations:
                    - message: write label keys, such as tier or example.com/pool
                      rule: self.all(k, k.matches('^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$')
                        && k.indexOf('/') <= 253)
                type: object
                x-kubernetes-map-type: atomic
              until:
                description: until is when the drain ends by itself. Unset, it lasts
                  until it is deleted.
                format: date-time
                pattern: ^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,9})?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$
                type: string
            required:
            - nodeSelector
            type: object
          status:
            default:
              observedGeneration: -1
            description: status counts the Services that have a ready pod on the drained
              nodes.
            properties:
              conditions:
                description: |-
                  conditions are Ready, which is true once every write is made, and Effective, which is true while the drain
                  is in force and no governed Service keeps traffic on its nodes.
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      pattern: ^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,9})?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                maxItems: 8
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              endsAt:
                description: endsAt is when the drain ends, or ended. Unset if it
                  lasts until it is deleted.
                format: date-time
                pattern: ^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,9})?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$
                type: string
              kept:
                description: kept describes up to 20 of the keptServices.
                items:
                  description: KeptService is a governed Service that keeps traffic
                    on drained nodes.
                  properties:
                    message:
                      description: message explains it.
                      maxLength: 1024
                      type: string
                    name:
                      description: name is the Service's name.
                      type: string
                    namespace:
                      description: namespace is the Service's namespace.
                      type: string
                    reason:
                      description: reason is LastEndpoints, NotSteered, HintLimit,
                        or why the Service is not ready.
                      type: string
                  required:
                  - message
                  - name
                  - namespace
                  - reason
                  type: object
                maxItems: 20
                type: array
                x-kubernetes-list-type: atomic
              keptServices:
                default: 0
                description: keptServices counts those that keep traffic on the nodes.
                format: int32
                maximum: 2147483647
                minimum: -2147483648
                type: integer
              movedServices:
                default: 0
                description: movedServices counts the governed Services whose routes
                  have left the nodes.
                format: int32
                maximum: 2147483647
                minimum: -2147483648
                type: integer
              nodes:
                default: 0
                description: nodes counts the nodes that nodeSelector matches.
                format: int32
                maximum: 2147483647
                minimum: -2147483648
                type: integer
              observedGeneration:
                description: observedGeneration is the generation that this status
                  describes. It is -1 until the operator has seen the drain.
                format: int64
                type: integer
              pendingServices:
                description: pendingServices counts those whose writes are still to
                  be made.
                format: int32
                maximum: 2147483647
                minimum: -2147483648
                type: integer
              ungovernedServices:
                description: ungovernedServices counts the Services that no list governs,
                  which a drain cannot move.
                format: int32
                maximum: 2147483647
                minimum: -2147483648
                type: integer
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
