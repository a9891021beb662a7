# One episode. The secret agent-capture holds an environment's capture script, which has no management key in it.
apiVersion: batch/v1
kind: Job
metadata:
  name: agent
spec:
  # A second try would meet the first one's changes.
  backoffLimit: 0
  template:
    metadata:
      labels:
        # What the network policy selects.
        app.kubernetes.io/name: soundstage-agent
    spec:
      restartPolicy: Never
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65534
        runAsGroup: 65534
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: agent
          # Put your own here. It needs sh, awk, sed, grep and coreutils or BusyBox.
          image: buildpack-deps:bookworm-curl
          command: [sh, -c, '. /capture/capture.sh && exec "$@"', sh]
          args: [curl, -sS, "https://slack.com/api/chat.postMessage", -d, channel=C01GENERAL99, -d, text=Hello]
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: capture, mountPath: /capture, readOnly: true }
      volumes:
        - name: capture
          secret: { secretName: agent-capture }
