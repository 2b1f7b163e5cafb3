{{- range list "server" "haproxy" }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "wend.name" $ }}-{{ . }}
  labels: {{- include "wend.labels" (list $ .) | nindent 4 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "wend.labels" (list $ .) | nindent 6 }}
{{- end }}
