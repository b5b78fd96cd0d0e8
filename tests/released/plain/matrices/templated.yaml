# Its axes and its template's blocks have names that a later release may want for itself.
image: acme/templated
matrix:
  cuda: ["12.6", "12.8"]
  ubuntu: [jammy]
  arch: [amd64, arm64]
  user: [ada, grace]
  date: ["2024"]
  exclude:
    - {cuda: "12.6", arch: arm64}
  include:
    - {cuda: "12.8", pip: wheel}
gpu_archs: "8.0;9.0+PTX"
gcc: 12
template: dockerfiles/app.Dockerfile.j2
tags: ["{{ tag }}", "{{ date }}-{{ cuda }}-{{ user }}"]
optional: [{arch: arm64}]
presets:
  smoke: {only: [{user: ada}]}
tests:
  nvcc: nvcc --version
ci:
  install: git+ssh://git@example.com/acme/imagegen@1234567
  runs_on: {amd64: [self-hosted], arm64: [self-hosted, arm]}
