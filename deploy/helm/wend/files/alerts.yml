groups:
  - name: wend
    rules:
      - alert: WendDown
        expr: up{job="wend"} == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} does not answer."

      - alert: WendMissing
        expr: absent(up{job="wend"})
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Prometheus knows of no Wend server.

      - alert: WendNotReady
        expr: wend_ready == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} is cut off from its store, or is slow to start."

      - alert: WendStoreFailing
        expr: increase(wend_store_failures_total[5m]) > 0
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot store edits. Its log has the cause."

      - alert: WendShedding
        expr: |
          sum by (instance) (rate(wend_shed_total[5m]))
            / (sum by (instance) (rate(wend_shed_total[5m]) + rate(wend_queue_seconds_count[5m])))
            > 0.01
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} sheds over 1% of requests. Add cores or replicas."

      - alert: WendSlowTicks
        expr: histogram_quantile(0.99, sum by (instance, le) (rate(wend_tick_seconds_bucket[5m]))) > 0.1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "Over 1% of ticks on {{ $labels.instance }} take 100 ms. Its log names their worlds."

      - alert: WendStoreSlow
        expr: |
          histogram_quantile(0.99, sum by (instance, le) (rate(wend_store_write_seconds_bucket[5m])))
            > 0.05
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "Over 1% of changes on {{ $labels.instance }} take 50 ms to store."

      - alert: WendMemoryNearLimit
        expr: process_resident_memory_bytes / wend_memory_limit_bytes > 0.9
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} is near --max_memory_mb, past which worlds cannot grow."

      - alert: WendIndexesEvicted
        expr: increase(wend_index_evictions_total[10m]) > 10
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} keeps dropping indexes. Raise --index_memory_mb."
