# One server, with Prometheus and Grafana. Every port is on this machine's loopback alone.
#
#   docker compose -f deploy/compose.yaml up -d
#   export WEND_TOKEN=$(docker compose -f deploy/compose.yaml exec wend cat /var/lib/wend/token)
name: wend

x-confined: &confined
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  wend:
    <<: *confined
    build: ..
    ports: ["127.0.0.1:7470:7470", "127.0.0.1:7471:7471"]
    environment:
      WEND_LOG_FORMAT: json
      WEND_WORLDS_DIR: /maps
    volumes: ["wend:/var/lib/wend", "../maps:/maps:ro"]
    read_only: true
    tmpfs: [/tmp]
    mem_limit: 4g # The server's memory limits follow this.
    stop_grace_period: 30s # Longer than a drain.

  prometheus:
    <<: *confined
    image: prom/prometheus:v2.53.0
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - prometheus:/prometheus
      - ./prometheus/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./helm/wend/files/alerts.yml:/etc/prometheus/alerts.yml:ro

  grafana:
    <<: *confined
    image: grafana/grafana:11.1.0
    ports: ["127.0.0.1:3000:3000"]
    environment:
      # Anyone on this machine may look, and there is no account whose password could be guessed.
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_ANONYMOUS_ORG_ROLE: Viewer
      GF_AUTH_BASIC_ENABLED: "false"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/wend.json
    volumes:
      - ./grafana/datasource.yml:/etc/grafana/provisioning/datasources/wend.yml:ro
      - ./grafana/dashboards.yml:/etc/grafana/provisioning/dashboards/wend.yml:ro
      - ./helm/wend/files/dashboard.json:/etc/grafana/dashboards/wend.json:ro

volumes:
  prometheus:
  wend:
