# Calls to checkout-topology are planned from where its callers run. A gateway pod sends three times as much as a worker.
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
      clients:
      - podSelector: {matchLabels: {app: worker}}
      - podSelector: {matchLabels: {app: gateway}}
        # Those namespaces also need the label toporoute.io/count-callers: "true".
        namespaceSelector: {matchLabels: {team: edge}} # Each also needs the label toporoute.io/count-callers=true.
        weight: 3
