# For `make test-alerts`. Each case lists every alert that fires.
rule_files: [../../../bin/alerts.yaml]
evaluation_interval: 1m
tests:
- name: a healthy pair, with stale writes, beside another program in trouble
  interval: 1m
  input_series:
  - &leader {series: 'leader_election_master_status{job="ours", instance="a", name="toporoute"}', values: 1x40}
  - &standby {series: 'leader_election_master_status{job="ours", instance="b", name="toporoute"}', values: 0x40}
  - {series: 'workqueue_longest_running_processor_seconds{job="ours", instance="a", controller="service"}', values: 15x40}
  - {series: 'rest_client_requests_total{job="ours", instance="a", method="GET", code="200"}', values: 0+60x40}
  - {series: 'toporoute_write_errors_total{cause="stale"}', values: 0+60x40}
  - {series: 'toporoute_nodes{fit="exact"}', values: 95x40}
  - {series: 'toporoute_nodes{fit="widened"}', values: 5x40}
  - {series: 'leader_election_master_status{job="other", instance="c", name="other"}', values: 1x40}
  - {series: 'workqueue_longest_running_processor_seconds{job="other", instance="c", controller="service"}', values: 0+60x40}
  - {series: 'rest_client_requests_total{job="other", instance="c", method="GET", code="403"}', values: 0+60x40}
  promql_expr_test:
  - {expr: &firing 'group by (alertname) (ALERTS{alertstate="firing"})', eval_time: 35m}

- name: an object that cannot be read
  interval: 1m
  input_series:
  - *leader
  - *standby
  - {series: 'toporoute_object_invalid{kind="TrafficDrain", name="zone-c"}', values: 1x40}
  promql_expr_test:
  - {expr: *firing, eval_time: 4m}
  - {expr: *firing, eval_time: 5m, exp_samples: [{labels: '{alertname="ToporouteObjectInvalid"}', value: 1}]}

- name: a lone standby
  interval: 1m
  input_series: [*standby]
  promql_expr_test:
  - {expr: *firing, eval_time: 1m}
  - {expr: *firing, eval_time: 2m, exp_samples: [&noLeader {labels: '{alertname="ToporouteNoLeader"}', value: 1}]}
  - {expr: *firing, eval_time: 30m, exp_samples: [*noLeader, {labels: '{alertname="ToporouteNoStandby"}', value: 1}]}

- name: a leader that renews its lease while a sync hangs
  interval: 1m
  input_series:
  - *leader
  - *standby
  - {series: 'workqueue_longest_running_processor_seconds{job="ours", instance="a", controller="service"}', values: 1+60x40}
  promql_expr_test:
  - {expr: *firing, eval_time: 2m}
  - {expr: *firing, eval_time: 3m, exp_samples: [{labels: '{alertname="ToporouteSyncStuck"}', value: 1}]}

- name: reads that are refused once, and then for good
  interval: 1m
  input_series:
  - *leader
  - *standby
  - {series: 'rest_client_requests_total{job="ours", instance="a", method="GET", code="403"}', values: 0 1x9 31+30x20}
  promql_expr_test:
  - {expr: *firing, eval_time: 4m}
  - {expr: *firing, eval_time: 14m, exp_samples: [{labels: '{alertname="ToporouteReadsRefused"}', value: 1}]}

- name: a mirror whose writes are refused
  interval: 1m
  input_series:
  - *leader
  - *standby
  - &unsynced {series: toporoute_oldest_unsynced_seconds, values: 1+60x40}
  - {series: 'toporoute_slices_differing{mode="Mirror"}', values: 1x40}
  - {series: 'toporoute_services_not_ready{reason="WriteRefused"}', values: 1x40}
  - {series: 'toporoute_write_errors_total{cause="forbidden"}', values: 0+12x40}
  promql_expr_test:
  - {expr: *firing, eval_time: 2m, exp_samples: [&stale {labels: '{alertname="ToporouteMirrorsStale"}', value: 1}]}
  - expr: *firing
    eval_time: 16m
    exp_samples:
    - *stale
    - &notReady {labels: '{alertname="ToporouteServicesNotReady"}', value: 1}
    - {labels: '{alertname="ToporouteWritesFailing"}', value: 1}

- name: InPlace hints that do not hold, which costs only locality
  interval: 1m
  input_series:
  - *leader
  - *standby
  - *unsynced
  - {series: 'toporoute_slices_differing{mode="InPlace"}', values: 1x40}
  - {series: 'toporoute_services_not_ready{reason="Converging"}', values: 1x40}
  promql_expr_test:
  - {expr: *firing, eval_time: 16m, exp_samples: [*notReady]}

- name: too few pods
  interval: 1m
  input_series:
  - *leader
  - *standby
  - {series: 'toporoute_nodes{fit="exact"}', values: 80x40}
  - {series: 'toporoute_nodes{fit="widened"}', values: 20x40}
  - {series: 'toporoute_spillover_services{state="limit_unmet"}', values: 1x40}
  promql_expr_test:
  - {expr: *firing, eval_time: 29m}
  - expr: *firing
    eval_time: 30m
    exp_samples:
    - {labels: '{alertname="ToporouteLocalityLost"}', value: 1}
    - {labels: '{alertname="ToporouteOverloadLimitUnmet"}', value: 1}

- name: spill that was asked for, beside a little that was not
  interval: 1m
  input_series:
  - *leader
  - *standby
  - {series: 'toporoute_nodes{fit="exact"}', values: 60x40}
  - {series: 'toporoute_nodes{fit="widened"}', values: 40x40}
  - {series: toporoute_nodes_spilled, values: 35x40}
  promql_expr_test:
  - {expr: *firing, eval_time: 35m}

- name: a policy that does nothing for an hour
  interval: 1m
  input_series:
  - {series: 'leader_election_master_status{name="toporoute", instance="a"}', values: 1x70}
  - {series: 'leader_election_master_status{name="toporoute", instance="b"}', values: 0x70}
  - {series: toporoute_services_not_effective, values: 2x70}
  promql_expr_test:
  - {expr: *firing, eval_time: 59m}
  - expr: *firing
    eval_time: 60m
    exp_samples:
    - {labels: '{alertname="ToporouteServicesNotEffective"}', value: 1}

- name: an overload that the routes mend, quiet Services, a user's profile, a lost query, and no metrics API
  interval: 1m
  input_series:
  - *leader
  - *standby
  - {series: toporoute_spillover_measured_over_limit_services, values: 1x14 0x25}
  - {series: 'toporoute_measured_services{state="silent"}', values: 1x9 0x30}
  - {series: 'toporoute_measured_services{state="quiet"}', values: 3x40}
  - {series: 'toporoute_measured_services{state="external"}', values: 1x40}
  - {series: 'toporoute_measure_requests_total{source="prometheus", outcome="ok"}', values: 0+2x40}
  - {series: 'toporoute_measure_requests_total{source="prometheus", outcome="failed"}', values: 0+1x40}
  - {series: 'toporoute_measure_requests_total{source="pod_metrics", outcome="failed"}', values: 0+20x40}
  promql_expr_test:
  - {expr: *firing, eval_time: 20m}
  - {expr: *firing, eval_time: 35m}

- name: an overload and a silence that last through a change of leader, and then end
  interval: 1m
  input_series:
  - *leader
  - *standby
  - {series: 'toporoute_spillover_measured_over_limit_services{instance="a"}', values: 1x9 0x30}
  - {series: 'toporoute_spillover_measured_over_limit_services{instance="b"}', values: 0x12 1x16 0x10}
  - {series: 'toporoute_measured_services{instance="a", state="silent"}', values: 2x9 0x30}
  - {series: 'toporoute_measured_services{instance="b", state="silent"}', values: 0x12 2x16 0x10}
  promql_expr_test:
  - {expr: *firing, eval_time: 19m}
  - expr: *firing
    eval_time: 20m
    exp_samples:
    - {labels: '{alertname="ToporouteOverloadMeasured"}', value: 1}
    - {labels: '{alertname="ToporouteSourceSilent"}', value: 1}
  - {expr: *firing, eval_time: 36m}

- name: a zone that is odd for a moment, and one that stays so, as both replicas see it
  interval: 1m
  input_series:
  - *leader
  - *standby
  - {series: 'toporoute_odd_zone_services{instance="a", zone="a"}', values: 2 2 stale}
  - {series: 'toporoute_odd_zone_services{instance="a", zone="b"}', values: _x5 3x9 stale}
  - {series: 'toporoute_odd_zone_services{instance="b", zone="b"}', values: _x5 3x9 stale}
  promql_expr_test:
  - {expr: *firing, eval_time: 2m}
  - {expr: *firing, eval_time: 6m}
  - {expr: *firing, eval_time: 7m, exp_samples: [{labels: '{alertname="ToporouteZoneOdd"}', value: 1}]}
  - {expr: *firing, eval_time: 15m}
  alert_rule_test:
  - alertname: ToporouteZoneOdd
    eval_time: 7m
    exp_alerts:
    - exp_labels: {severity: warning, zone: b}
      exp_annotations:
        summary: The pods of 3 Services in zone b show far less or far more load than their calls should cause.
        description: If the zone is failing, run `kubectl toporoute drain topology.kubernetes.io/zone=b`.

- name: a Prometheus that is down while pods' CPU stands in
  interval: 1m
  input_series:
  - *leader
  - *standby
  - {series: 'toporoute_measured_services{state="measured"}', values: 2x40}
  - {series: 'toporoute_measure_requests_total{source="prometheus", outcome="ok"}', values: 9x40}
  - {series: 'toporoute_measure_requests_total{source="prometheus", outcome="failed"}', values: 0+2x40}
  - {series: 'toporoute_measure_requests_total{source="pod_metrics", outcome="ok"}', values: 0+20x40}
  promql_expr_test:
  - {expr: *firing, eval_time: 15m}
  - {expr: *firing, eval_time: 16m, exp_samples: [{labels: '{alertname="ToporoutePrometheusFailing"}', value: 1}]}
