{{- $name := printf "%s-server" (include "wend.name" .) }}
{{- $labels := include "wend.labels" (list . "server") }}
# Each pod keeps its name while it is not ready, so that every proxy hashes over the same list.
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  labels: {{- $labels | nindent 4 }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {{- $labels | nindent 4 }}
  ports:
    - { name: grpc, port: 7470 }
    - { name: http, port: 7471 }
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ $name }}
  labels: {{- $labels | nindent 4 }}
spec:
  serviceName: {{ $name }}
  replicas: {{ .Values.replicas }}
  podManagementPolicy: Parallel
  selector:
    matchLabels: {{- $labels | nindent 6 }}
  template:
    metadata:
      labels: {{- $labels | nindent 8 }}
    spec:
      {{- include "wend.pod" (list . 10001 "server") | nindent 6 }}
      terminationGracePeriodSeconds: {{ add 20 (get .Values.flags "drain_seconds" | default 20) }}
      containers:
        - name: wend
          image: {{ .Values.image | quote }}
          args:
            {{- range $flag, $value := merge (dict) .Values.flags (dict "log_format" "json") }}
            {{- /* Helm reads numbers as floats, and would write a million as 1e+06. */}}
            - {{ printf "--%s=%v" $flag (kindIs "float64" $value | ternary (int64 $value) $value) | quote }}
            {{- end }}
          env:
            {{- include "wend.secretVariable" (list . "WEND_TOKEN" "token") | nindent 12 }}
            {{- if .Values.valkey.enabled }}
            {{- include "wend.secretVariable" (list . "VALKEY_PASSWORD" "valkey-password") | nindent 12 }}
            - name: WEND_STORE
              value: redis://:$(VALKEY_PASSWORD)@{{ include "wend.name" . }}-valkey:6379/0
            {{- else }}
            {{- include "wend.secretVariable" (list . "WEND_STORE" "store-url") | nindent 12 }}
            {{- end }}
          ports:
            - { name: grpc, containerPort: 7470 }
            - { name: http, containerPort: 7471 }
          # /healthz answers while the templates load, so a slow start is not taken for a hang.
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 2
            timeoutSeconds: 2
          resources: {{ toJson .Values.resources }}
          {{- include "wend.confined" . | nindent 10 }}
          volumeMounts: {{ toJson .Values.volumeMounts }}
      volumes: {{ toJson .Values.volumes }}
