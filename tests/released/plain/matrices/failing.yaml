dockerfile: docker/Dockerfile
matrix:
  cuda: [12.4.1]
  PACKAGE: [libnccl2=2.20.5-1+cuda12.4]
