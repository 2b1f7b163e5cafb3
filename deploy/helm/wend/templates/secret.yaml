{{- if not .Values.existingSecret }}
{{- if not .Values.valkey.enabled }}
{{- fail "with valkey.enabled=false, set existingSecret to a Secret with the keys token and store-url" }}
{{- end }}
{{- $kept := (lookup "v1" "Secret" .Release.Namespace (include "wend.secret" .)).data | default dict }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ include "wend.secret" . }}
  labels: {{- include "wend.labels" (list . "server") | nindent 4 }}
data:
  {{- range list "token" "valkey-password" }}
  {{ . }}: {{ get $kept . | default (randAlphaNum 40 | b64enc) }}
  {{- end }}
{{- end }}
