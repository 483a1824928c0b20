{{- /* Generated from config/ by make manifests. Do not edit. */}}
{{- if .Values.monitoring.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  labels:
    {{- include "toporoute.monitoringLabels" . | nindent 4 }}
  name: toporoute
  namespace: {{ .Release.Namespace | quote }}
spec:
  groups:
  - name: toporoute
    rules:
    - alert: ToporouteNoLeader
      annotations:
        description: No policy or node change is followed. Unless a standby is running,
          mirror Services are frozen too, and calls to them fail after a rollout.
        summary: No toporoute replica is leading, or none can be scraped.
      expr: absent(leader_election_master_status{name="toporoute"} == 1)
      for: 2m
      labels:
        severity: critical
    - alert: ToporouteSyncStuck
      annotations:
        description: The leader keeps its lease, so no standby takes over. A mirror
          Service may be frozen while it writes to others.
        summary: One {{ "{{" }} $labels.controller }} sync of toporoute has run for {{ "{{" }} $value
          | humanizeDuration }}.
      expr: workqueue_longest_running_processor_seconds > 120 and on (job, instance)
        leader_election_master_status{name="toporoute"} == 1
      for: 1m
      labels:
        severity: critical
    - alert: ToporouteReadsRefused
      annotations:
        description: That replica no longer sees changes. If it leads, mirror Services
          freeze while policies stay Ready.
        summary: The API server keeps refusing the reads of toporoute at {{ "{{" }} $labels.instance
          }}.
      expr: sum by (job, instance) (rate(rest_client_requests_total{method="GET",
        code="403"}[2m])) > 0 and on (job, instance) leader_election_master_status{name="toporoute"}
      for: 3m
      labels:
        severity: critical
    - alert: ToporouteMirrorsStale
      annotations:
        description: Clients may be sent to pods that are gone. `kubectl toporoute
          doctor` names the Service.
        summary: A Service's slices have differed from their plan for {{ "{{" }} $value |
          humanizeDuration }}.
      expr: max(toporoute_oldest_unsynced_seconds) > 60 and sum(toporoute_slices_differing{mode!="InPlace"})
        > 0
      for: 1m
      labels:
        severity: critical
    - alert: ToporouteWritesFailing
      annotations:
        description: '`kubectl get events -A --field-selector reason=WriteRefused`
          quotes each refusal.'
        summary: The API server keeps refusing toporoute's writes ({{ "{{" }} $labels.cause
          }}).
      expr: sum by (cause) (rate(toporoute_write_errors_total{cause!="stale"}[10m]))
        > 0
      for: 15m
      labels:
        severity: warning
    - alert: ToporouteServicesNotReady
      annotations:
        description: '`kubectl toporoute doctor` names each Service and its fault.'
        summary: '{{ "{{" }} $value }} governed Services are not ready ({{ "{{" }} $labels.reason
          }}).'
      expr: max by (reason) (toporoute_services_not_ready) > 0
      for: 15m
      labels:
        severity: warning
    - alert: ToporouteServicesNotEffective
      annotations:
        description: The Effective condition of each policy says what to write instead.
        summary: '{{ "{{" }} $value }} governed Services do not get what was asked for them.'
      expr: max(toporoute_services_not_effective) > 0
      for: 1h
      labels:
        severity: info
    - alert: ToporouteObjectInvalid
      annotations:
        description: What it governed keeps its last state. `kubectl describe` names
          the field to correct.
        summary: toporoute cannot read {{ "{{" }} $labels.kind }} {{ "{{" }} $labels.name }}.
      expr: max by (kind, namespace, name) (toporoute_object_invalid) > 0
      for: 5m
      labels:
        severity: warning
    - alert: ToporouteLocalityLost
      annotations:
        description: Calls succeed, but travel further. The Exact condition of each
          policy gives the cause.
        summary: '{{ "{{" }} $value | humanizePercentage }} of routes reach further than their
          key lists ask, not counting spillover.'
      expr: (sum(toporoute_nodes{fit="widened"}) - (sum(toporoute_nodes_spilled) or
        vector(0))) / sum(toporoute_nodes) > 0.1
      for: 30m
      labels:
        severity: warning
    - alert: ToporouteOverloadLimitUnmet
      annotations:
        description: Some pods are expected to get more load than their policy allows.
        summary: Spillover cannot keep {{ "{{" }} $value }} Services within their overload
          limit.
      expr: max(toporoute_spillover_services{state="limit_unmet"}) > 0
      for: 30m
      labels:
        severity: warning
    - alert: ToporouteOverloadMeasured
      annotations:
        description: The routes have not mended it. `kubectl toporoute explain` shows
          each pod's load, and the cause if it is known.
        summary: '{{ "{{" }} $value }} Services have a pod that is measured to be over the
          overload limit.'
      expr: max(max_over_time(toporoute_spillover_measured_over_limit_services[5m]))
        > 0
      for: 20m
      labels:
        severity: warning
    - alert: ToporouteZoneOdd
      annotations:
        description: If the zone is failing, run `kubectl toporoute drain topology.kubernetes.io/zone={{ "{{" }}
          $labels.zone }}`.
        summary: The pods of {{ "{{" }} $value }} Services in zone {{ "{{" }} $labels.zone }} show
          far less or far more load than their calls should cause.
      expr: max by (zone) (toporoute_odd_zone_services) > 0
      for: 2m
      labels:
        severity: warning
    - alert: ToporouteSourceSilent
      annotations:
        description: They have safe routes, which keep fewer calls local. The policy's
          status gives the cause, and the leader's log has the source's error.
        summary: No source has usable data for {{ "{{" }} $value }} measured Services.
      expr: max(max_over_time(toporoute_measured_services{state="silent"}[5m])) >
        0
      for: 20m
      labels:
        severity: warning
    - alert: ToporoutePrometheusFailing
      annotations:
        description: Pods' CPU is read in their place, where the cluster has it. The
          leader's log has the error.
        summary: '{{ "{{" }} $value | humanizePercentage }} of toporoute''s queries to Prometheus
          fail.'
      expr: sum(rate(toporoute_measure_requests_total{source="prometheus", outcome="failed"}[5m]))
        / sum(rate(toporoute_measure_requests_total{source="prometheus"}[5m])) > 0.5
      for: 15m
      labels:
        severity: warning
    - alert: ToporouteNoStandby
      annotations:
        description: If it stops, mirror Services freeze until another starts.
        summary: Only one toporoute replica is running.
      expr: count(leader_election_master_status{name="toporoute"}) == 1
      for: 30m
      labels:
        severity: warning
{{- end }}
