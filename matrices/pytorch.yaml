# PyTorch from its own index, in a virtual environment. Pairs that PyTorch does not build are dropped.
image: pytorch
matrix:
  cuda: ["12.6", "12.8", "13.0"]
  torch: ["2.8", "2.9"]
  ubuntu: ["24.04"]
  cudnn: [none]  # the wheels bring their own
  flavor: [devel]
gpu_archs: "8.0;9.0+PTX"  # for extensions that are compiled in the image
packages: [git, python3-dev]
ci: false  # this repository builds only cuda.yaml
