apiVersion: toporoute.io/v1alpha1
kind: ClusterTopologyRoutingPolicy
metadata: {name: fleet}
spec:
  namespaceSelector:
    matchExpressions:
    - {key: example.com/locality, operator: NotIn, values: [none]}
    - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}
  mode: InPlace
  topologyKeys: [topology.kubernetes.io/zone, "*"]
  spillover: {}
