FROM nvidia/cuda:12.4.1-cudnn-devel-ubuntu22.04

# Every package named here exists, and the step still ends in `exit code: 100`.
RUN major=$(echo "$CUDA_VERSION" | cut -d. -f1) && \
    minor=$(echo "$CUDA_VERSION" | cut -d. -f2) && \
    apt-get -qq update && \
    apt-get -qq install --no-upgrade -y \
      cudnn9-cuda-${major} \
      libcublas-${major}-${minor} && \
    if [ ! -d /opt/nccl-tests ]; then \
      apt-get -qq install --no-upgrade -y "libnccl2=2.*+cuda${major}.${minor}"; \
    fi
