# Steers every Service in the namespaces that have this label, unless a team has a policy of its own for it.
apiVersion: toporoute.io/v1alpha1
kind: ClusterTopologyRoutingPolicy
metadata:
  name: fleet
spec:
  namespaceSelector:
    matchLabels:
      example.com/locality: zone
  mode: InPlace
  topologyKeys: [topology.kubernetes.io/zone, "*"]
  spillover: {}
