# Has cert-manager issue the certificate of the webhooks and metrics, and inject its CA. The manager then needs no access to any Secret.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
- certificates.yaml
- ca_secret.yaml
configurations:
- kustomizeconfig.yaml
labels:
- pairs:
    app.kubernetes.io/name: toporoute
patches:
- target: {kind: MutatingWebhookConfiguration|ValidatingWebhookConfiguration, name: toporoute}
  patch: |-
    - op: add
      path: /metadata/annotations/cert-manager.io~1inject-ca-from
      value: toporoute-system/toporoute-webhook
- target: {kind: Deployment, name: toporoute-manager}
  patch: |-
    - op: add
      path: /spec/template/spec/containers/0/args/-
      value: --webhook-cert-path=/certs
    - op: add
      path: /spec/template/spec/containers/0/volumeMounts
      value: [{name: certs, mountPath: /certs, readOnly: true}]
    - op: add
      path: /spec/template/spec/volumes
      value: [{name: certs, secret: {secretName: toporoute-webhook-tls}}]
- target: {kind: Secret, name: toporoute-webhook-ca}
  patch: |-
    - {op: replace, path: /metadata/name, value: toporoute-webhook-tls}
- target: {kind: Role|RoleBinding, name: toporoute-certificates}
  patch: |-
    $patch: delete
    apiVersion: v1
    kind: Any
    metadata: {name: any}
