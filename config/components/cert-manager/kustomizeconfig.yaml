nameReference:
- kind: Secret
  fieldSpecs:
  - kind: ServiceMonitor
    path: spec/endpoints/tlsConfig/ca/secret/name
