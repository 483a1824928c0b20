# A CA of its own stands between the self-signed issuer and the leaf, so that renewing the leaf leaves the caBundle alone.
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: toporoute-self-signed
  namespace: toporoute-system
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: toporoute-ca
  namespace: toporoute-system
spec:
  isCA: true
  commonName: toporoute-ca
  secretName: toporoute-ca
  duration: 87600h
  privateKey:
    algorithm: ECDSA
    # With the same key, leaves from before and after a renewal verify against either CA certificate.
    rotationPolicy: Never
  issuerRef:
    kind: Issuer
    name: toporoute-self-signed
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: toporoute-ca
  namespace: toporoute-system
spec:
  ca:
    secretName: toporoute-ca
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: toporoute-webhook
  namespace: toporoute-system
spec:
  dnsNames: [toporoute-webhook.toporoute-system.svc, toporoute-metrics]
  secretName: toporoute-webhook-tls
  usages: [digital signature, server auth]
  privateKey:
    algorithm: ECDSA
    rotationPolicy: Always
  issuerRef:
    kind: Issuer
    name: toporoute-ca
