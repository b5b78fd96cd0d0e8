# The same libraries on plain Ubuntu. These keep building after NVIDIA deletes an old image.
image: cuda-on-ubuntu
matrix:
  cuda: ["11.8", "12.8"]
  ubuntu: ["22.04"]
  flavor: [base, runtime, devel]
  arch: [amd64, arm64]
base: ubuntu
ci: false  # this repository builds only cuda.yaml
