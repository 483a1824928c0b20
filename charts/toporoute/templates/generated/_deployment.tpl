{{- /* Generated from config/ by make manifests. Do not edit. */}}
{{- define "toporoute.baseDeployment" }}
{{- if .Values.certManager.enabled }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    {{- include "toporoute.labels" . | nindent 4 }}
  name: toporoute-manager
  namespace: {{ .Release.Namespace | quote }}
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/component: manager
      app.kubernetes.io/name: toporoute
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
  template:
    metadata:
      labels:
        app.kubernetes.io/component: manager
        app.kubernetes.io/name: toporoute
    spec:
      containers:
      - args:
        - --namespace=$(POD_NAMESPACE)
        - --leader-elect
        - --metrics-bind-address=:8443
        - --health-probe-bind-address=:8081
        - --webhook-port=9443
        - --shutdown-delay=5s
        - --webhook-cert-path=/certs
        env:
        - name: POD_NAMESPACE
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
        - name: GOMEMLIMIT
          valueFrom:
            resourceFieldRef:
              divisor: "1"
              resource: limits.memory
        image: toporoute:dev
        livenessProbe:
          failureThreshold: 6
          httpGet:
            path: /healthz
            port: probes
          periodSeconds: 10
          timeoutSeconds: 5
        name: manager
        ports:
        - containerPort: 9443
          name: webhook
        - containerPort: 8443
          name: metrics
        - containerPort: 8081
          name: probes
        readinessProbe:
          failureThreshold: 2
          httpGet:
            path: /readyz
            port: probes
          periodSeconds: 1
          timeoutSeconds: 1
        resources:
          limits:
            memory: 512Mi
          requests:
            cpu: 100m
            memory: 192Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /certs
          name: certs
          readOnly: true
      nodeSelector:
        kubernetes.io/os: linux
      priorityClassName: toporoute
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: toporoute-manager
      terminationGracePeriodSeconds: 30
      topologySpreadConstraints:
      - labelSelector:
          matchLabels:
            app.kubernetes.io/component: manager
            app.kubernetes.io/name: toporoute
        matchLabelKeys:
        - pod-template-hash
        maxSkew: 1
        nodeTaintsPolicy: Honor
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: DoNotSchedule
      - labelSelector:
          matchLabels:
            app.kubernetes.io/component: manager
            app.kubernetes.io/name: toporoute
        matchLabelKeys:
        - pod-template-hash
        maxSkew: 1
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: ScheduleAnyway
      volumes:
      - name: certs
        secret:
          secretName: toporoute-webhook-tls
{{- else }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    {{- include "toporoute.labels" . | nindent 4 }}
  name: toporoute-manager
  namespace: {{ .Release.Namespace | quote }}
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/component: manager
      app.kubernetes.io/name: toporoute
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
  template:
    metadata:
      labels:
        app.kubernetes.io/component: manager
        app.kubernetes.io/name: toporoute
    spec:
      containers:
      - args:
        - --namespace=$(POD_NAMESPACE)
        - --leader-elect
        - --metrics-bind-address=:8443
        - --health-probe-bind-address=:8081
        - --webhook-port=9443
        - --shutdown-delay=5s
        env:
        - name: POD_NAMESPACE
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
        - name: GOMEMLIMIT
          valueFrom:
            resourceFieldRef:
              divisor: "1"
              resource: limits.memory
        image: toporoute:dev
        livenessProbe:
          failureThreshold: 6
          httpGet:
            path: /healthz
            port: probes
          periodSeconds: 10
          timeoutSeconds: 5
        name: manager
        ports:
        - containerPort: 9443
          name: webhook
        - containerPort: 8443
          name: metrics
        - containerPort: 8081
          name: probes
        readinessProbe:
          failureThreshold: 2
          httpGet:
            path: /readyz
            port: probes
          periodSeconds: 1
          timeoutSeconds: 1
        resources:
          limits:
            memory: 512Mi
          requests:
            cpu: 100m
            memory: 192Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePolicy: FallbackToLogsOnError
      nodeSelector:
        kubernetes.io/os: linux
      priorityClassName: toporoute
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: toporoute-manager
      terminationGracePeriodSeconds: 30
      topologySpreadConstraints:
      - labelSelector:
          matchLabels:
            app.kubernetes.io/component: manager
            app.kubernetes.io/name: toporoute
        matchLabelKeys:
        - pod-template-hash
        maxSkew: 1
        nodeTaintsPolicy: Honor
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: DoNotSchedule
      - labelSelector:
          matchLabels:
            app.kubernetes.io/component: manager
            app.kubernetes.io/name: toporoute
        matchLabelKeys:
        - pod-template-hash
        maxSkew: 1
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: ScheduleAnyway
{{- end }}
{{- end }}
