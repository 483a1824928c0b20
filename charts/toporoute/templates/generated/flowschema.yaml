{{- /* Generated from config/ by make manifests. Do not edit. */}}
{{- if dig "enabled" true (.Values.flowSchemas | default dict) }}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata:
  labels:
    {{- include "toporoute.labels" . | nindent 4 }}
  name: toporoute-leader-election
spec:
  distinguisherMethod:
    type: ByUser
  matchingPrecedence: 8800
  priorityLevelConfiguration:
    name: leader-election
  rules:
  - resourceRules:
    - apiGroups:
      - coordination.k8s.io
      namespaces:
      - '*'
      resources:
      - leases
      verbs:
      - get
      - create
      - update
    subjects:
    - kind: ServiceAccount
      serviceAccount:
        name: toporoute-manager
        namespace: {{ .Release.Namespace | quote }}
{{- end }}
{{- if dig "enabled" true (.Values.flowSchemas | default dict) }}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata:
  labels:
    {{- include "toporoute.labels" . | nindent 4 }}
  name: toporoute-manager
spec:
  distinguisherMethod:
    type: ByNamespace
  matchingPrecedence: 8900
  priorityLevelConfiguration:
    name: workload-high
  rules:
  - nonResourceRules:
    - nonResourceURLs:
      - '*'
      verbs:
      - '*'
    resourceRules:
    - apiGroups:
      - '*'
      clusterScope: true
      namespaces:
      - '*'
      resources:
      - '*'
      verbs:
      - '*'
    subjects:
    - kind: ServiceAccount
      serviceAccount:
        name: toporoute-manager
        namespace: {{ .Release.Namespace | quote }}
{{- end }}
{{- if dig "enabled" true (.Values.flowSchemas | default dict) }}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata:
  labels:
    {{- include "toporoute.labels" . | nindent 4 }}
  name: toporoute-token-reviews
spec:
  distinguisherMethod:
    type: ByUser
  matchingPrecedence: 8800
  priorityLevelConfiguration:
    name: workload-low
  rules:
  - resourceRules:
    - apiGroups:
      - authentication.k8s.io
      - authorization.k8s.io
      clusterScope: true
      namespaces:
      - '*'
      resources:
      - tokenreviews
      - subjectaccessreviews
      verbs:
      - create
    subjects:
    - kind: ServiceAccount
      serviceAccount:
        name: toporoute-manager
        namespace: {{ .Release.Namespace | quote }}
{{- end }}
