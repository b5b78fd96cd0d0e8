dockerfile: docker/Dockerfile
matrix:
  cuda: ["12.4"]
  torch_cuda: [cu124]
  PACKAGE: [git, libnccl2=2.21.5-1+cuda12.4]
build_args: {NOTE: "${{ matrix.cuda }}"}
