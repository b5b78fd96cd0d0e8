# NVIDIA's own cuDNN images with a few tools added, for both architectures.
image: cuda
matrix:
  cuda: ["12.4", "12.6", "12.8", "13.0"]
  ubuntu: ["22.04", "24.04"]  # CUDA 12.4 has no 24.04: that pair is dropped, with its reason
  flavor: [runtime, devel]
  arch: [amd64, arm64]
packages: [git, curl]
presets:
  smoke:
    only: [{cuda: "12.8", ubuntu: "24.04", flavor: runtime, arch: amd64}]
ci:
  install: .
