{{/* The start of every name. It leaves room for a suffix within a label's 63 characters. */}}
{{- define "wend.name" -}}
{{- ternary .Release.Name (printf "%s-wend" .Release.Name) (contains "wend" .Release.Name) | trunc 44 | trimSuffix "-" -}}
{{- end }}

{{- define "wend.secret" -}}
{{- .Values.existingSecret | default (include "wend.name" .) -}}
{{- end }}

{{/* Takes a list of the root context and a component. */}}
{{- define "wend.labels" -}}
app.kubernetes.io/name: wend
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{/* What every pod's spec has. Takes a list of the root context, a user id and a component. */}}
{{- define "wend.pod" -}}
automountServiceAccountToken: false
enableServiceLinks: false
imagePullSecrets: {{ toJson (first .).Values.imagePullSecrets }}
securityContext:
  runAsNonRoot: true
  runAsUser: {{ index . 1 }}
  runAsGroup: {{ index . 1 }}
  fsGroup: {{ index . 1 }}
  seccompProfile: { type: RuntimeDefault }
topologySpreadConstraints:
  - maxSkew: 1
    topologyKey: kubernetes.io/hostname
    whenUnsatisfiable: ScheduleAnyway
    labelSelector:
      matchLabels: {{- include "wend.labels" . | nindent 8 }}
{{- end }}

{{- define "wend.confined" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
{{- end }}

{{/* Takes a list of the root context, a variable's name and a key of the Secret. */}}
{{- define "wend.secretVariable" -}}
- name: {{ index . 1 }}
  valueFrom:
    secretKeyRef: { name: {{ include "wend.secret" (first .) }}, key: {{ last . }} }
{{- end }}

{{/* files/replicas.cfg, with each line for wend-0 repeated for this release's pods. */}}
{{- define "wend.replicas" -}}
{{- $service := printf "%s-server" (include "wend.name" .) -}}
{{- $domain := printf "%s.%s.svc.%s" $service .Release.Namespace .Values.clusterDomain -}}
{{- range $line := .Files.Get "files/replicas.cfg" | trim | splitList "\n" }}
{{- if hasPrefix "  server wend-0 " $line }}
{{- range until (int $.Values.replicas) }}
{{- $line | replace "wend-0" (printf "wend-%d" .) | replace (printf "wend-%d.example" .) (printf "%s-%d.%s" $service . $domain) | println }}
{{- end }}
{{- else if not (hasPrefix "  server " $line) }}
{{- println $line }}
{{- end }}
{{- end }}
{{- end }}
