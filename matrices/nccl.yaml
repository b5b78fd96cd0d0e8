# For comparing NCCL releases on a cluster. NVIDIA's images hold NCCL, so these lift the hold and restore it.
image: nccl
matrix:
  cuda: ["12.6", "12.9"]
  ubuntu: ["22.04"]
  cudnn: [none]
  nccl: [auto]
  flavor: [devel]
  include:
    - {cuda: "12.6", ubuntu: "22.04", cudnn: none, nccl: "2.24", flavor: devel}
    - {cuda: "12.9", ubuntu: "22.04", cudnn: none, nccl: 2.27.6, flavor: devel}
packages: [build-essential, git, libopenmpi-dev, openmpi-bin]
ci: false  # this repository builds only cuda.yaml
