{{- $name := printf "%s-haproxy" (include "wend.name" .) }}
{{- $labels := include "wend.labels" (list . "haproxy") }}
{{- $settings := dict "haproxy.cfg" (.Files.Get "files/haproxy.cfg") "replicas.cfg" (include "wend.replicas" .) }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}
  labels: {{- $labels | nindent 4 }}
data: {{- toYaml $settings | nindent 2 }}
---
# The address that games call.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "wend.name" . }}
  labels: {{- $labels | nindent 4 }}
spec:
  type: {{ .Values.haproxy.serviceType }}
  selector: {{- $labels | nindent 4 }}
  ports:
    - { name: grpc, port: 7470, appProtocol: kubernetes.io/h2c }
    - { name: http, port: 7471, appProtocol: http }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}
  labels: {{- $labels | nindent 4 }}
spec:
  replicas: {{ .Values.haproxy.replicas }}
  selector:
    matchLabels: {{- $labels | nindent 6 }}
  template:
    metadata:
      labels: {{- $labels | nindent 8 }}
      annotations:
        checksum/settings: {{ toJson $settings | sha256sum | quote }}
    spec:
      {{- include "wend.pod" (list . 99 "haproxy") | nindent 6 }}
      containers:
        - name: haproxy
          image: {{ .Values.haproxy.image | quote }}
          args: [haproxy, -f, /settings/haproxy.cfg, -f, /settings/replicas.cfg]
          ports:
            - { name: grpc, containerPort: 7470 }
            - { name: http, containerPort: 7471 }
          livenessProbe:
            tcpSocket: { port: grpc }
          readinessProbe:
            tcpSocket: { port: grpc }
            periodSeconds: 2
          resources: {{ toJson .Values.haproxy.resources }}
          {{- include "wend.confined" . | nindent 10 }}
          volumeMounts:
            - { name: settings, mountPath: /settings }
      volumes:
        - { name: settings, configMap: { name: {{ $name }} } }
