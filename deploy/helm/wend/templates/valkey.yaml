{{- if .Values.valkey.enabled }}
{{- $name := printf "%s-valkey" (include "wend.name" .) }}
{{- $labels := include "wend.labels" (list . "valkey") }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}
  labels: {{- $labels | nindent 4 }}
data: {{- (.Files.Glob "files/valkey.conf").AsConfig | nindent 2 }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  labels: {{- $labels | nindent 4 }}
spec:
  selector: {{- $labels | nindent 4 }}
  ports:
    - { name: valkey, port: 6379 }
---
# One pod and no failover: a follower that took over could lack acknowledged writes.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ $name }}
  labels: {{- $labels | nindent 4 }}
spec:
  serviceName: {{ $name }}
  replicas: 1
  selector:
    matchLabels: {{- $labels | nindent 6 }}
  template:
    metadata:
      labels: {{- $labels | nindent 8 }}
      annotations:
        checksum/settings: {{ .Files.Get "files/valkey.conf" | sha256sum | quote }}
    spec:
      {{- include "wend.pod" (list . 999 "valkey") | nindent 6 }}
      containers:
        - name: valkey
          image: {{ .Values.valkey.image | quote }}
          command: [valkey-server, /settings/valkey.conf]
          args: [--dir, /data, --requirepass, $(VALKEY_PASSWORD), --maxmemory, {{ .Values.valkey.maxMemory }}]
          env: {{- include "wend.secretVariable" (list . "VALKEY_PASSWORD" "valkey-password") | nindent 12 }}
          ports:
            - { name: valkey, containerPort: 6379 }
          livenessProbe:
            tcpSocket: { port: valkey }
          readinessProbe:
            tcpSocket: { port: valkey }
            periodSeconds: 2
          resources: {{ toJson .Values.valkey.resources }}
          {{- include "wend.confined" . | nindent 10 }}
          volumeMounts:
            - { name: settings, mountPath: /settings }
            - { name: data, mountPath: /data }
      volumes:
        - { name: settings, configMap: { name: {{ $name }} } }
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        {{- with .Values.valkey.storageClassName }}
        storageClassName: {{ . }}
        {{- end }}
        resources:
          requests: { storage: {{ .Values.valkey.storage }} }
{{- end }}
