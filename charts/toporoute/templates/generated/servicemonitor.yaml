{{- /* Generated from config/ by make manifests. Do not edit. */}}
{{- if .Values.certManager.enabled }}
{{- if .Values.monitoring.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  labels:
    {{- include "toporoute.monitoringLabels" . | nindent 4 }}
  name: toporoute
  namespace: {{ .Release.Namespace | quote }}
spec:
  endpoints:
  - authorization:
      credentials:
        key: token
        name: toporoute-scraper
    honorLabels: true
    interval: 30s
    port: metrics
    scheme: https
    tlsConfig:
      ca:
        secret:
          key: ca.crt
          name: toporoute-webhook-tls
      serverName: toporoute-metrics
  selector:
    matchLabels:
      app.kubernetes.io/component: metrics
      app.kubernetes.io/name: toporoute
{{- end }}
{{- else }}
{{- if .Values.monitoring.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  labels:
    {{- include "toporoute.monitoringLabels" . | nindent 4 }}
  name: toporoute
  namespace: {{ .Release.Namespace | quote }}
spec:
  endpoints:
  - authorization:
      credentials:
        key: token
        name: toporoute-scraper
    honorLabels: true
    interval: 30s
    port: metrics
    scheme: https
    tlsConfig:
      ca:
        secret:
          key: ca.crt
          name: toporoute-webhook-ca
      serverName: toporoute-metrics
  selector:
    matchLabels:
      app.kubernetes.io/component: metrics
      app.kubernetes.io/name: toporoute
{{- end }}
{{- end }}
