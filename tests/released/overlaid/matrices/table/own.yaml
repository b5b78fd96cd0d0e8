format: 1
axes:
  mpi: {title: Open MPI, label: mpi}
rules:
  torch-2.4-aotriton:
  our-mpi:
    when: {cuda: ">=13"}
    require: {mpi: ">=4.1"}
    reason: older ones do not know this CUDA
    source: reconstructed for tests
