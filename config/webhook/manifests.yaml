---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: toporoute
webhooks:
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: toporoute-webhook
      namespace: toporoute-system
      path: /mutate-binding
  failurePolicy: Ignore
  name: annotate-binding.toporoute.io
  namespaceSelector:
    matchLabels:
      toporoute.io/pod-domains: "true"
  rules:
  - apiGroups:
    - ""
    apiVersions:
    - v1
    operations:
    - CREATE
    resources:
    - pods/binding
    - bindings
  sideEffects: None
  timeoutSeconds: 3
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: toporoute-webhook
      namespace: toporoute-system
      path: /mutate-service
  failurePolicy: Ignore
  name: default-service.toporoute.io
  rules:
  - apiGroups:
    - ""
    apiVersions:
    - v1
    operations:
    - CREATE
    - UPDATE
    resources:
    - services
  sideEffects: None
  timeoutSeconds: 3
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: toporoute-webhook
      namespace: toporoute-system
      path: /mutate-endpointslice
  failurePolicy: Ignore
  name: hint-endpointslice.toporoute.io
  namespaceSelector:
    matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: NotIn
      values:
      - toporoute-system
  objectSelector:
    matchLabels:
      endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
      toporoute.io/in-place: "true"
  rules:
  - apiGroups:
    - discovery.k8s.io
    apiVersions:
    - v1
    operations:
    - CREATE
    - UPDATE
    resources:
    - endpointslices
  sideEffects: None
  timeoutSeconds: 1
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: toporoute
webhooks:
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: toporoute-webhook
      namespace: toporoute-system
      path: /validate-service
  failurePolicy: Ignore
  name: validate-service.toporoute.io
  rules:
  - apiGroups:
    - ""
    apiVersions:
    - v1
    operations:
    - CREATE
    - UPDATE
    resources:
    - services
  sideEffects: None
  timeoutSeconds: 3
