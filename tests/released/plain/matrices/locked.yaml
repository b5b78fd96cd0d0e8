image: ghcr.io/acme/locked
matrix:
  cuda: [12.4.1]
  ubuntu: [22.04]
  cudnn: [none]
  nccl: [auto, 2.20.5]
  flavor: [devel]
packages: [git, libcudnn9-cuda-12=9.1.*]
tags: ["{{ tag }}", "nccl{{ nccl }}"]
labels: {org.example.team: vision}
