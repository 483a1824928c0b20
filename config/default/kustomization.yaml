apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- ../crd
- ../rbac
- ../flowcontrol
- ../webhook
- ../manager
labels:
- pairs:
    app.kubernetes.io/name: toporoute
patches:
# Otherwise AKS rewrites each namespaceSelector, which makes every later server-side apply conflict.
- target: {kind: MutatingWebhookConfiguration|ValidatingWebhookConfiguration}
  patch: |-
    apiVersion: v1
    kind: Any
    metadata:
      name: any
      annotations:
        admissions.enforcer/disabled: "true"
# A manager with --webhook-url swaps each webhook's service for a url, and the API server refuses both together.
# Saying "url: null" lets these manifests be applied again over that.
# Spelling out each rule's scope, which would be defaulted, keeps a server-side apply from conflicting with a client-side one.
- target: {kind: MutatingWebhookConfiguration}
  patch: |-
    - {op: add, path: /webhooks/0/clientConfig/url, value: null}
    - {op: add, path: /webhooks/0/rules/0/scope, value: Namespaced}
    - {op: add, path: /webhooks/1/clientConfig/url, value: null}
    - {op: add, path: /webhooks/1/rules/0/scope, value: Namespaced}
    - {op: add, path: /webhooks/2/clientConfig/url, value: null}
    - {op: add, path: /webhooks/2/rules/0/scope, value: Namespaced}
- target: {kind: ValidatingWebhookConfiguration}
  patch: |-
    - {op: add, path: /webhooks/0/clientConfig/url, value: null}
    - {op: add, path: /webhooks/0/rules/0/scope, value: Namespaced}
