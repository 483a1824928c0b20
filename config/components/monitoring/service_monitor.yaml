apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: toporoute
  namespace: toporoute-system
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: toporoute
      app.kubernetes.io/component: metrics
  endpoints:
  - port: metrics
    scheme: https
    interval: 30s
    # Some metrics have namespace and service labels, which Prometheus would rename to make room for the manager's own.
    honorLabels: true
    authorization:
      credentials:
        name: toporoute-scraper
        key: token
    tlsConfig:
      # Metrics are served with the webhooks' certificate. Prometheus is given this one key, which holds only certificates.
      serverName: toporoute-metrics
      ca:
        secret:
          name: toporoute-webhook-ca
          key: ca.crt
