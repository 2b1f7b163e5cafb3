{{- if .Values.monitoring.enabled }}
{{- $server := include "wend.labels" (list . "server") }}
{{- $labels := merge (fromYaml $server) .Values.monitoring.labels | toYaml }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "wend.name" . }}
  labels: {{- $labels | nindent 4 }}
spec:
  jobLabel: app.kubernetes.io/name # The alerts expect job="wend".
  selector:
    matchLabels: {{- $server | nindent 6 }}
  endpoints:
    - { port: http, path: /metrics, interval: 15s }
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ include "wend.name" . }}
  labels: {{- $labels | nindent 4 }}
spec: {{- .Files.Get "files/alerts.yml" | nindent 2 }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "wend.name" . }}-dashboard
  labels:
    {{- $labels | nindent 4 }}
    grafana_dashboard: "1"
data:
  wend.json: {{ .Files.Get "files/dashboard.json" | quote }}
{{- end }}
