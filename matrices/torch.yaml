# PyTorch on each image of mpi.yaml.
image: torch
from: mpi
matrix:
  torch: [2.7.1]
  torch_cuda: [auto]  # 2.7.1 has no wheels for CUDA 12.9, so those for 12.8 serve
