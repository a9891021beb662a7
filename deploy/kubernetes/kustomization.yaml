# The secrets are not here: docs/deployment.md makes them. agent-job.yaml is an example, applied by itself.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - deployment.yaml
  - service.yaml
  - disruption-budget.yaml
  - agent-network-policy.yaml
images:
  - name: soundstage
    # Where you pushed the image that the Dockerfile builds.
    newName: soundstage
    newTag: latest
