# The first of a family of three: mpi, then torch, then trainer. docs/families.md walks through them.
image: mpi
matrix:
  cuda: ["12.8", "12.9"]
  ubuntu: ["24.04"]
  cudnn: [none]  # PyTorch's wheels bring their own
  flavor: [runtime]  # has NCCL
packages: [openmpi-bin]
builder:
  packages: [build-essential, libopenmpi-dev]
  run:
    - |
      cat > /tmp/ranks.c <<'END'
      #include <mpi.h>
      #include <stdio.h>
      int main(int argc, char **argv) {
          int rank, size;
          MPI_Init(&argc, &argv);
          MPI_Comm_rank(MPI_COMM_WORLD, &rank);
          MPI_Comm_size(MPI_COMM_WORLD, &size);
          printf("rank %d of %d on CUDA {{ cuda }}\n", rank, size);
          return MPI_Finalize();
      }
      END
      mkdir -p /opt/ranks/bin
      mpicc -O2 -o /opt/ranks/bin/ranks /tmp/ranks.c
  copy: [/opt/ranks]
env:
  PATH: /opt/ranks/bin:$PATH
tests:
  ranks: mpirun --allow-run-as-root --oversubscribe -n 2 ranks
ci: false  # this repository builds only cuda.yaml
