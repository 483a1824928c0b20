# docs/guides/monitor.md says what to do about each alert.
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: toporoute
  namespace: toporoute-system
spec:
  groups:
  - name: toporoute
    rules:
    - alert: ToporouteNoLeader
      expr: absent(leader_election_master_status{name="toporoute"} == 1)
      for: 2m
      labels:
        severity: critical
      annotations:
        summary: No toporoute replica is leading, or none can be scraped.
        description: No policy or node change is followed. Unless a standby is running, mirror Services are frozen too, and calls to them fail after a rollout.
    # Other programs export the metrics of the next two alerts as well, hence each join with our own.
    - alert: ToporouteSyncStuck
      expr: >-
        workqueue_longest_running_processor_seconds > 120
        and on (job, instance) leader_election_master_status{name="toporoute"} == 1
      for: 1m
      labels:
        severity: critical
      annotations:
        summary: One {{ $labels.controller }} sync of toporoute has run for {{ $value | humanizeDuration }}.
        description: The leader keeps its lease, so no standby takes over. A mirror Service may be frozen while it writes to others.
    - alert: ToporouteReadsRefused
      expr: >-
        sum by (job, instance) (rate(rest_client_requests_total{method="GET", code="403"}[2m])) > 0
        and on (job, instance) leader_election_master_status{name="toporoute"}
      for: 3m
      labels:
        severity: critical
      annotations:
        summary: The API server keeps refusing the reads of toporoute at {{ $labels.instance }}.
        description: That replica no longer sees changes. If it leads, mirror Services freeze while policies stay Ready.
    - alert: ToporouteMirrorsStale
      expr: max(toporoute_oldest_unsynced_seconds) > 60 and sum(toporoute_slices_differing{mode!="InPlace"}) > 0
      for: 1m
      labels:
        severity: critical
      annotations:
        summary: A Service's slices have differed from their plan for {{ $value | humanizeDuration }}.
        description: Clients may be sent to pods that are gone. `kubectl toporoute doctor` names the Service.
    - alert: ToporouteWritesFailing
      expr: sum by (cause) (rate(toporoute_write_errors_total{cause!="stale"}[10m])) > 0
      for: 15m
      labels:
        severity: warning
      annotations:
        summary: The API server keeps refusing toporoute's writes ({{ $labels.cause }}).
        description: "`kubectl get events -A --field-selector reason=WriteRefused` quotes each refusal."
    - alert: ToporouteServicesNotReady
      expr: max by (reason) (toporoute_services_not_ready) > 0
      for: 15m
      labels:
        severity: warning
      annotations:
        summary: "{{ $value }} governed Services are not ready ({{ $labels.reason }})."
        description: "`kubectl toporoute doctor` names each Service and its fault."
    - alert: ToporouteServicesNotEffective
      expr: max(toporoute_services_not_effective) > 0
      for: 1h
      labels:
        severity: info
      annotations:
        summary: "{{ $value }} governed Services do not get what was asked for them."
        description: The Effective condition of each policy says what to write instead.
    - alert: ToporouteObjectInvalid
      expr: max by (kind, namespace, name) (toporoute_object_invalid) > 0
      for: 5m
      labels:
        severity: warning
      annotations:
        summary: "toporoute cannot read {{ $labels.kind }} {{ $labels.name }}."
        description: What it governed keeps its last state. `kubectl describe` names the field to correct.
    - alert: ToporouteLocalityLost
      expr: (sum(toporoute_nodes{fit="widened"}) - (sum(toporoute_nodes_spilled) or vector(0))) / sum(toporoute_nodes) > 0.1
      for: 30m
      labels:
        severity: warning
      annotations:
        summary: "{{ $value | humanizePercentage }} of routes reach further than their key lists ask, not counting spillover."
        description: Calls succeed, but travel further. The Exact condition of each policy gives the cause.
    - alert: ToporouteOverloadLimitUnmet
      expr: max(toporoute_spillover_services{state="limit_unmet"}) > 0
      for: 30m
      labels:
        severity: warning
      annotations:
        summary: Spillover cannot keep {{ $value }} Services within their overload limit.
        description: Some pods are expected to get more load than their policy allows.
    # The next two look back 5 minutes, since a new leader's gauges start at zero and would start the wait again.
    - alert: ToporouteOverloadMeasured
      expr: max(max_over_time(toporoute_spillover_measured_over_limit_services[5m])) > 0
      for: 20m
      labels:
        severity: warning
      annotations:
        summary: "{{ $value }} Services have a pod that is measured to be over the overload limit."
        description: The routes have not mended it. `kubectl toporoute explain` shows each pod's load, and the cause if it is known.
    - alert: ToporouteZoneOdd
      expr: max by (zone) (toporoute_odd_zone_services) > 0
      for: 2m
      labels:
        severity: warning
      annotations:
        summary: "The pods of {{ $value }} Services in zone {{ $labels.zone }} show far less or far more load than their calls should cause."
        description: If the zone is failing, run `kubectl toporoute drain topology.kubernetes.io/zone={{ $labels.zone }}`.
    - alert: ToporouteSourceSilent
      expr: max(max_over_time(toporoute_measured_services{state="silent"}[5m])) > 0
      for: 20m
      labels:
        severity: warning
      annotations:
        summary: No source has usable data for {{ $value }} measured Services.
        description: They have safe routes, which keep fewer calls local. The policy's status gives the cause, and the leader's log has the source's error.
    - alert: ToporoutePrometheusFailing
      expr: >-
        sum(rate(toporoute_measure_requests_total{source="prometheus", outcome="failed"}[5m]))
        / sum(rate(toporoute_measure_requests_total{source="prometheus"}[5m])) > 0.5
      for: 15m
      labels:
        severity: warning
      annotations:
        summary: "{{ $value | humanizePercentage }} of toporoute's queries to Prometheus fail."
        description: Pods' CPU is read in their place, where the cluster has it. The leader's log has the error.
    - alert: ToporouteNoStandby
      expr: count(leader_election_master_status{name="toporoute"}) == 1
      for: 30m
      labels:
        severity: warning
      annotations:
        summary: Only one toporoute replica is running.
        description: If it stops, mirror Services freeze until another starts.
