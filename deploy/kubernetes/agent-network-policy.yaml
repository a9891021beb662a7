# Agents reach the proxy and the cluster's DNS, and nothing else: not the management API, the database or each other.
# A client that ignores the proxy then fails instead of reaching the real host.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: soundstage-agent
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: soundstage-agent
  policyTypes: [Ingress, Egress]
  egress:
    - to:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: soundstage
      ports:
        - { protocol: TCP, port: 8080 }
    - to:
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: kube-system
          podSelector:
            matchLabels:
              k8s-app: kube-dns
      ports:
        - { protocol: UDP, port: 53 }
        - { protocol: TCP, port: 53 }
