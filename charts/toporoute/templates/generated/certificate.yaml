{{- /* Generated from config/ by make manifests. Do not edit. */}}
{{- if .Values.certManager.enabled }}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  labels:
    {{- include "toporoute.labels" . | nindent 4 }}
  name: toporoute-ca
  namespace: {{ .Release.Namespace | quote }}
spec:
  commonName: toporoute-ca
  duration: 87600h
  isCA: true
  issuerRef:
    kind: Issuer
    name: toporoute-self-signed
  privateKey:
    algorithm: ECDSA
    rotationPolicy: Never
  secretName: toporoute-ca
{{- end }}
{{- if .Values.certManager.enabled }}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  labels:
    {{- include "toporoute.labels" . | nindent 4 }}
  name: toporoute-webhook
  namespace: {{ .Release.Namespace | quote }}
spec:
  dnsNames:
  - toporoute-webhook.{{ .Release.Namespace }}.svc
  - toporoute-metrics
  issuerRef:
    kind: Issuer
    name: toporoute-ca
  privateKey:
    algorithm: ECDSA
    rotationPolicy: Always
  secretName: toporoute-webhook-tls
  usages:
  - digital signature
  - server auth
{{- end }}
