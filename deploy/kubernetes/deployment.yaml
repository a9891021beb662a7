apiVersion: apps/v1
kind: Deployment
metadata:
  name: soundstage
  labels:
    app.kubernetes.io/name: soundstage
spec:
  replicas: 2
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels:
      app.kubernetes.io/name: soundstage
  template:
    metadata:
      labels:
        app.kubernetes.io/name: soundstage
      annotations:
        # /metrics needs the key. Give it to the scrape job as a bearer token.
        prometheus.io/scrape: "true"
        prometheus.io/port: "8000"
        prometheus.io/path: /metrics
    spec:
      # Otherwise the Service would set SOUNDSTAGE_PORT to a URL, and the server reads that as --port.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: soundstage
      containers:
        - name: soundstage
          image: soundstage
          args:
            - serve
            - --host=0.0.0.0
            - --advertise-proxy=soundstage.$(POD_NAMESPACE).svc:8080
            - --ca-dir=/etc/soundstage/ca
            # Add --allow-host for each host that agents may reach, such as a model's.
            - --egress=deny
          env:
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef: { fieldPath: metadata.namespace }
            - name: SOUNDSTAGE_API_KEY
              valueFrom:
                secretKeyRef: { name: soundstage-key, key: key }
            - name: DATABASE_URL
              valueFrom:
                secretKeyRef: { name: soundstage-database, key: url }
          ports:
            - { name: api, containerPort: 8000 }
            - { name: proxy, containerPort: 8080 }
          startupProbe:
            httpGet: { path: /api/platform/health, port: api }
            periodSeconds: 2
            failureThreshold: 90
          # Health does not depend on the database, so an outage there restarts no pod.
          livenessProbe:
            httpGet: { path: /api/platform/health, port: api }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /api/platform/ready, port: api }
            periodSeconds: 5
            timeoutSeconds: 5
          lifecycle:
            # Keeps serving until the Service has stopped sending connections here.
            preStop:
              exec: { command: [sleep, "5"] }
          resources:
            requests: { cpu: "1", memory: 512Mi }
            limits: { memory: 2Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: ca, mountPath: /etc/soundstage/ca, readOnly: true }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: ca
          # 288 is 0440: the key is for the server's group alone.
          secret: { secretName: soundstage-ca, defaultMode: 288 }
        - name: tmp
          emptyDir: { sizeLimit: 1Gi }
