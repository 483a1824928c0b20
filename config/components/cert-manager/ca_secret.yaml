# This stands for the manager's own Secret, and is never applied. Renaming it points the ServiceMonitor at cert-manager's.
# A patch would do that only if the monitoring component came first.
apiVersion: v1
kind: Secret
metadata:
  name: toporoute-webhook-ca
  namespace: toporoute-system
  annotations:
    config.kubernetes.io/local-config: "true"
