apiVersion: apps/v1
kind: Deployment
metadata:
  name: toporoute-manager
  namespace: toporoute-system
spec:
  replicas: 2
  strategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: toporoute
      app.kubernetes.io/component: manager
  template:
    metadata:
      labels:
        app.kubernetes.io/name: toporoute
        app.kubernetes.io/component: manager
    spec:
      serviceAccountName: toporoute-manager
      priorityClassName: toporoute
      terminationGracePeriodSeconds: 30
      nodeSelector:
        kubernetes.io/os: linux
      securityContext:
        # The image names the user. OpenShift chooses its own, and refuses a pod that names one.
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
      # Nodes are a hard rule, which a cluster of one node still meets. Zones are a preference, since nodes may have none.
      - topologyKey: kubernetes.io/hostname
        maxSkew: 1
        whenUnsatisfiable: DoNotSchedule
        nodeTaintsPolicy: Honor
        matchLabelKeys: [pod-template-hash]
        labelSelector:
          matchLabels:
            app.kubernetes.io/name: toporoute
            app.kubernetes.io/component: manager
      - topologyKey: topology.kubernetes.io/zone
        maxSkew: 1
        whenUnsatisfiable: ScheduleAnyway
        matchLabelKeys: [pod-template-hash]
        labelSelector:
          matchLabels:
            app.kubernetes.io/name: toporoute
            app.kubernetes.io/component: manager
      containers:
      - name: manager
        # No image is published. Build one, and name it with `make deploy IMG=...` or kustomize's images field.
        image: toporoute:dev
        args:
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
              apiVersion: v1 # Left to its default, it would make a server-side apply conflict.
              fieldPath: metadata.namespace
        - name: GOMEMLIMIT
          valueFrom:
            resourceFieldRef:
              resource: limits.memory
              divisor: "1"
        ports:
        - name: webhook
          containerPort: 9443
        - name: metrics
          containerPort: 8443
        - name: probes
          containerPort: 8081
        readinessProbe:
          httpGet:
            path: /readyz
            port: probes
          # A replica that hangs costs each InPlace write a second, and those add up, so it must leave the Service within 3 s.
          periodSeconds: 1
          timeoutSeconds: 1
          failureThreshold: 2
        livenessProbe:
          httpGet:
            path: /healthz
            port: probes
          periodSeconds: 10
          timeoutSeconds: 5
          failureThreshold: 6
        resources:
          requests:
            cpu: 100m
            memory: 192Mi
          limits:
            memory: 512Mi
        terminationMessagePolicy: FallbackToLogsOnError
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities:
            drop: [ALL]
