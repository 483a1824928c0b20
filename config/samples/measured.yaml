# Each Service is planned from its TrafficProfile. The manager measures and writes one for stock; profile.yaml has the one for prices.
apiVersion: toporoute.io/v1alpha1
kind: TopologyRoutingPolicy
metadata:
  name: measured
  namespace: shop
spec:
  serviceNames: [stock, prices]
  topologyKeys: [topology.kubernetes.io/zone, "*"]
  spillover:
    maxOverloadPercent: 20
    minEndpoints: 2
