# AMD's complete images, alone and with PyTorch.
image: rocm
matrix:
  rocm: ["6.3", "6.4"]
  torch: [none, "2.8"]
  ubuntu: ["22.04", "24.04"]
  flavor: [devel]
packages: [git]
ci: false  # this repository builds only cuda.yaml
