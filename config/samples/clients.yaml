# Calls to checkout-topology are planned from where its callers run, in place of measured load. A gateway pod sends three times as much as another.
apiVersion: toporoute.io/v1alpha1
kind: TopologyRoutingPolicy
metadata:
  name: clients
  namespace: shop
spec:
  serviceNames: [checkout]
  topologyKeys: [topology.kubernetes.io/zone, "*"]
  spillover:
    maxOverloadPercent: 20
    demand:
      by: Clients
      clientServices: [frontend]
      clients:
      - podSelector: {matchLabels: {app: worker}}
      - podSelector: {matchLabels: {app: gateway}}
        namespaceSelector: {matchLabels: {team: edge}} # Each also needs the label toporoute.io/count-callers=true.
        weight: 3
