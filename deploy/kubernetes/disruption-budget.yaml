apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: soundstage
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: soundstage
