apiVersion: v1
kind: Service
metadata:
  name: soundstage
  labels:
    app.kubernetes.io/name: soundstage
spec:
  # Any node serves any environment, so no session affinity is needed.
  selector:
    app.kubernetes.io/name: soundstage
  ports:
    - { name: api, port: 8000, targetPort: api, appProtocol: http }
    # A service mesh must pass CONNECT through as it is.
    - { name: proxy, port: 8080, targetPort: proxy, appProtocol: tcp }
