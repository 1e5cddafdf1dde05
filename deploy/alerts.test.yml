rule_files: [alerts.yml]
tests:
  - interval: 1m
    input_series:
      - { series: 'up{job="shotline"}', values: 1 1 0 0 0 }
      - { series: shotline_loop_age_seconds, values: 0 0 0 60 120 }
      - { series: 'shotline_alarm{name="low_disk"}', values: _ _ _ 1 1 }
      - { series: 'shotline_alarm{name="drift", source="rover"}', values: _ _ 1 1 1 }
      - { series: shotline_missing_frames_total, values: 0 0 0 3 3 }
      - { series: 'shotline_results_total{type="rejected"}', values: 5 5 5 6 6 }
    promql_expr_test:
      - { expr: ALERTS, eval_time: 1m, exp_samples: [] }
    alert_rule_test:
      - alertname: ShotlineDown
        eval_time: 4m
        exp_alerts: [{ exp_labels: { severity: critical, job: shotline } }]
      - alertname: ShotlineStalled
        eval_time: 4m
        exp_alerts: [{ exp_labels: { severity: critical } }]
      - alertname: ShotlineDiskFull
        eval_time: 4m
        exp_alerts: [{ exp_labels: { severity: critical, name: low_disk } }]
      - alertname: ShotlineAlarm
        eval_time: 4m
        exp_alerts: [{ exp_labels: { severity: warning, name: drift, source: rover } }]
      - alertname: ShotlineLosingFrames
        eval_time: 4m
        exp_alerts: [{ exp_labels: { severity: warning } }]
      - alertname: ShotlineRejectingFrames
        eval_time: 4m
        exp_alerts: [{ exp_labels: { severity: warning, type: rejected } }]
