on: push

jobs:
  images:
    runs-on: ubuntu-24.04
    strategy:
      matrix:
        cuda: [12.4.1, 12.6.3]
        flavor: [runtime, devel]
    env:
      TORCH: ghcr.io/acme/torch:${{ github.sha }}-${{ matrix.cuda }}-${{ matrix.flavor }}
    steps:
      - uses: actions/checkout@v4
      - run: docker build torch -t "$TORCH" --build-arg BASE=nvidia/cuda:${{ matrix.cuda }}-cudnn-${{ matrix.flavor }}-ubuntu22.04
      - run: docker build server --build-arg BASE="$TORCH"
