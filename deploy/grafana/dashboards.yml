apiVersion: 1
providers:
  - name: wend
    type: file
    options:
      path: /etc/grafana/dashboards
