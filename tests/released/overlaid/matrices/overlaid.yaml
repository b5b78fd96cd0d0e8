matrix:
  cuda: [latest]
  ubuntu: ["22.04"]
  nccl: [auto, "2.41"]
  mpi: ["4.1", "5.0"]
  exclude:
    - {nccl: auto, mpi: "5.0"}
