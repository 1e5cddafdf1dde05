# Prometheus alert rules, for a scrape job named "shotline". Test them: promtool test rules alerts.test.yml
groups:
  - name: shotline
    rules:
      - alert: ShotlineDown
        expr: up{job="shotline"} == 0
        for: 1m
        labels: { severity: critical }
      - alert: ShotlineStalled
        expr: shotline_loop_age_seconds > 30
        labels: { severity: critical }
      - alert: ShotlineDiskFull
        expr: shotline_alarm{name="low_disk"} == 1
        labels: { severity: critical }
      - alert: ShotlineJournalFault
        expr: shotline_alarm{name="journal_fault"} == 1
        labels: { severity: critical }
      - alert: ShotlineAlarm
        expr: shotline_alarm{name!~"low_disk|journal_fault"} == 1
        for: 1m
        labels: { severity: warning }
      - alert: ShotlineLosingFrames
        expr: increase(shotline_missing_frames_total[10m]) > 0
        labels: { severity: warning }
      - alert: ShotlineRejectingFrames
        expr: increase(shotline_results_total{type="rejected"}[10m]) > 0
        labels: { severity: warning }
