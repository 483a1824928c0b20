# Calls to search-topology stay as near as they can while no pod gets 50% more than an even share, whoever calls.
# They grow more local as the manager measures where they come from.
apiVersion: toporoute.io/v1alpha1
kind: TopologyRoutingPolicy
metadata:
  name: spillover
  namespace: shop
spec:
  serviceNames: [search]
  topologyKeys: [topology.kubernetes.io/zone, "*"]
  spillover: {}
