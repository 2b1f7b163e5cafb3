# Build it from the Dockerfile, and push it where the cluster can pull from.
image: wend:0.1.0
imagePullSecrets: []

replicas: 3

# A server's threads and memory limits follow its container's limits.
resources:
  requests: { cpu: 2, memory: 4Gi }
  limits: { cpu: 2, memory: 4Gi }

# More flags of wend-server, such as `max_agents: 5000` or `worlds_dir: /maps`.
flags: {}
volumes: []
volumeMounts: []

# A Secret with the key `token`, and with `valkey-password` (letters and digits) or, if
# valkey.enabled is false, `store-url` (redis://:PASSWORD@HOST:6379/0). If this is empty the chart
# makes one and keeps it across upgrades, which a tool that only runs `helm template` cannot do.
existingSecret: ""

clusterDomain: cluster.local

haproxy:
  image: haproxy:2.8
  replicas: 2
  serviceType: ClusterIP
  resources:
    requests: { cpu: 500m, memory: 512Mi }
    limits: { memory: 512Mi }

valkey:
  enabled: true
  image: valkey/valkey:8.0
  # Past this the store refuses changes. Keep it under half of the limit, for rewrites of its file.
  maxMemory: 900mb
  storage: 8Gi
  storageClassName: ""
  resources:
    requests: { cpu: 500m, memory: 2Gi }
    limits: { memory: 2Gi }

# A ServiceMonitor and alert rules for the Prometheus Operator, whose resource types must be
# installed, and a ConfigMap with the dashboard for Grafana's sidecar.
monitoring:
  enabled: false
  labels: {}
