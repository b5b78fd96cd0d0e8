matrix:
  cuda: [">=12.4,<12.9"]
  torch: [none, "2.6"]
  ubuntu: ["24.04"]
  flavor: [runtime]
base: ubuntu
