# promtool test rules deploy/prometheus/alerts_test.yml
#
# Each alert fires for the instance `ill`, and not for `well`, which is just within its bound.
rule_files: [../helm/wend/files/alerts.yml]

tests:
  - interval: 1m
    input_series:
      - { series: 'up{job="wend",instance="ill"}', values: 1x9 0x20 }
      - { series: 'up{job="wend",instance="well"}', values: 1x19 0 1x10 }
      - { series: 'wend_ready{instance="ill"}', values: 1x17 0x10 }
      - { series: 'wend_ready{instance="well"}', values: 1x18 0x10 }
      - { series: 'wend_store_failures_total{instance="ill"}', values: 0x17 1x10 }
      - { series: 'wend_store_failures_total{instance="well"}', values: 0 3x30 }
      - { series: 'wend_shed_total{instance="ill"}', values: 0+11x30 }
      - { series: 'wend_shed_total{instance="well"}', values: 0+9x30 }
      - { series: 'wend_queue_seconds_count{instance="ill"}', values: 0+990x30 }
      - { series: 'wend_queue_seconds_count{instance="well"}', values: 0+990x30 }
      - { series: 'wend_tick_seconds_bucket{instance="ill",le="0.1"}', values: 0+980x30 }
      - { series: 'wend_tick_seconds_bucket{instance="ill",le="0.25"}', values: 0+1000x30 }
      - { series: 'wend_tick_seconds_bucket{instance="ill",le="+Inf"}', values: 0+1000x30 }
      - { series: 'wend_tick_seconds_bucket{instance="well",le="0.1"}', values: 0+995x30 }
      - { series: 'wend_tick_seconds_bucket{instance="well",le="0.25"}', values: 0+1000x30 }
      - { series: 'wend_tick_seconds_bucket{instance="well",le="+Inf"}', values: 0+1000x30 }
      - { series: 'wend_store_write_seconds_bucket{instance="ill",le="0.05"}', values: 0+980x30 }
      - { series: 'wend_store_write_seconds_bucket{instance="ill",le="0.1"}', values: 0+1000x30 }
      - { series: 'wend_store_write_seconds_bucket{instance="ill",le="+Inf"}', values: 0+1000x30 }
      - { series: 'wend_store_write_seconds_bucket{instance="well",le="0.05"}', values: 0+995x30 }
      - { series: 'wend_store_write_seconds_bucket{instance="well",le="0.1"}', values: 0+1000x30 }
      - { series: 'wend_store_write_seconds_bucket{instance="well",le="+Inf"}', values: 0+1000x30 }
      - { series: 'process_resident_memory_bytes{instance="ill"}', values: 91x30 }
      - { series: 'process_resident_memory_bytes{instance="well"}', values: 89x30 }
      - { series: 'wend_memory_limit_bytes{instance="ill"}', values: 100x30 }
      - { series: 'wend_memory_limit_bytes{instance="well"}', values: 100x30 }
      - { series: 'wend_index_evictions_total{instance="ill"}', values: 0+2x30 }
      - { series: 'wend_index_evictions_total{instance="well"}', values: 0+0.9x30 }
    promql_expr_test:
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - { labels: '{alertname="WendDown",instance="ill"}', value: 1 }
          - { labels: '{alertname="WendNotReady",instance="ill"}', value: 1 }
          - { labels: '{alertname="WendStoreFailing",instance="ill"}', value: 1 }
          - { labels: '{alertname="WendShedding",instance="ill"}', value: 1 }
          - { labels: '{alertname="WendSlowTicks",instance="ill"}', value: 1 }
          - { labels: '{alertname="WendStoreSlow",instance="ill"}', value: 1 }
          - { labels: '{alertname="WendMemoryNearLimit",instance="ill"}', value: 1 }
          - { labels: '{alertname="WendIndexesEvicted",instance="ill"}', value: 1 }
    alert_rule_test:
      - alertname: WendDown
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: critical, job: wend, instance: ill }
            exp_annotations: { summary: ill does not answer. }

  - interval: 1m
    input_series:
      - { series: 'up{job="another"}', values: 1x10 }
    alert_rule_test:
      - { alertname: WendMissing, eval_time: 4m, exp_alerts: [] }
      - alertname: WendMissing
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: critical, job: wend }
            exp_annotations: { summary: Prometheus knows of no Wend server. }
