# What each CUDA release asks of the GPU, the compiler and the driver.
format: 1
date: 2026-12-25
axes:
  gpu_archs: {title: GPU target, kind: targets}
  gcc: {title: GCC, label: gcc}
  driver: {title: driver}

rules:
  cuda-11.8-targets:
    when: {cuda: "11.8"}
    require: {gpu_archs: "3.5 3.7 5.0 5.2 5.3 6.0 6.1 6.2 7.0 7.2 7.5 8.0 8.6 8.7 8.9 9.0"}
    reason: its nvcc compiles for no other target
    source: ptxas --help in NVIDIA's nvidia-cuda-nvcc wheels of 11.8
  cuda-12.0-targets:
    when: {cuda: ">=12.0,<=12.6"}
    require: {gpu_archs: "5.0 5.2 5.3 6.0 6.1 6.2 7.0 7.2 7.5 8.0 8.6 8.7 8.9 9.0 9.0a"}
    reason: its nvcc compiles for no other target
    source: ptxas --help in NVIDIA's nvidia-cuda-nvcc wheels of 12.0, 12.1, 12.2, 12.3, 12.4, 12.5, 12.6
  cuda-12.8-targets:
    when: {cuda: "12.8"}
    require: {gpu_archs: "5.0 5.2 5.3 6.0 6.1 6.2 7.0 7.2 7.5 8.0 8.6 8.7 8.9 9.0 9.0a 10.0 10.0a 10.1 10.1a 12.0 12.0a"}
    reason: its nvcc compiles for no other target
    source: ptxas --help in NVIDIA's nvidia-cuda-nvcc wheels of 12.8
  cuda-12.9-targets:
    when: {cuda: "12.9"}
    require: {gpu_archs: "5.0 5.2 5.3 6.0 6.1 6.2 7.0 7.2 7.5 8.0 8.6 8.7 8.9 9.0 9.0a 10.0 10.0a 10.0f 10.1 10.1a 10.1f 10.3 10.3a 10.3f 12.0 12.0a 12.0f 12.1 12.1a 12.1f"}
    reason: its nvcc compiles for no other target
    source: ptxas --help in NVIDIA's nvidia-cuda-nvcc wheels of 12.9
  cuda-13.0-targets:
    when: {cuda: ">=13.0,<=13.3"}
    require: {gpu_archs: "7.5 8.0 8.6 8.7 8.8 8.9 9.0 9.0a 10.0 10.0a 10.0f 10.3 10.3a 10.3f 11.0 11.0a 11.0f 12.0 12.0a 12.0f 12.1 12.1a 12.1f"}
    reason: its nvcc compiles for no other target
    source: nvcc --list-gpu-code and ptxas --help in NVIDIA's nvidia-cuda-nvcc wheels of 13.0, 13.1, 13.2, 13.3
  cuda-13.4-targets:
    when: {cuda: ">=13.4,<=13.5"}
    require: {gpu_archs: "7.5 8.0 8.6 8.7 8.8 8.9 9.0 9.0a 10.0 10.0a 10.0f 10.3 10.3a 10.3f 10.7 10.7a 10.7f 11.0 11.0a 11.0f 12.0 12.0a 12.0f 12.1 12.1a 12.1f"}
    reason: its nvcc compiles for no other target
    source: nvcc --list-gpu-code and ptxas --help in NVIDIA's nvidia-cuda-nvcc wheels of 13.4, 13.5

  cuda-11.8-gcc:
    when: {cuda: "11.8"}
    require: {gcc: "<=11"}
    reason: its nvcc refuses a newer host compiler
    source: crt/host_config.h in NVIDIA's nvidia-cuda-nvcc wheels
  cuda-12.0-gcc:
    when: {cuda: ">=12.0,<=12.3"}
    require: {gcc: "<=12"}
    reason: its nvcc refuses a newer host compiler
    source: crt/host_config.h in NVIDIA's nvidia-cuda-nvcc wheels
  cuda-12.4-gcc:
    when: {cuda: ">=12.4,<=12.6"}
    require: {gcc: "<=13"}
    reason: its nvcc refuses a newer host compiler
    source: crt/host_config.h in NVIDIA's nvidia-cuda-nvcc wheels
  cuda-12.8-gcc:
    when: {cuda: ">=12.8,<=12.9"}
    require: {gcc: "<=14"}
    reason: its nvcc refuses a newer host compiler
    source: crt/host_config.h in NVIDIA's nvidia-cuda-nvcc wheels
  cuda-13.0-gcc:
    when: {cuda: ">=13.0,<=13.3"}
    require: {gcc: "<=15"}
    reason: its nvcc refuses a newer host compiler
    source: spack/spack-packages:repos/spack_repo/builtin/build_systems/cuda.py@1e8cf059
  cuda-13.4-gcc:
    when: {cuda: "13.4"}
    require: {gcc: "<=16"}
    severity: warning
    reason: its nvcc is said to refuse a newer host compiler
    source: weak, from a public file of unknown origin

  ubuntu-22.04-gcc:
    when: {ubuntu: "22.04"}
    require: {gcc: "9 10 11 12"}
    severity: warning
    reason: the table knows no other GCC in its archive
    source: actions/runner-images:images/ubuntu/toolsets/toolset-2204.json@7576f3ba
  ubuntu-24.04-gcc:
    when: {ubuntu: "24.04"}
    require: {gcc: "12 13 14"}
    severity: warning
    reason: the table knows no other GCC in its archive
    source: actions/runner-images:images/ubuntu/toolsets/toolset-2404.json@094c3c95
  ubuntu-26.04-gcc:
    when: {ubuntu: "26.04"}
    require: {gcc: "13 14 15"}
    severity: warning
    reason: the table knows no other GCC in its archive
    source: actions/runner-images:images/ubuntu/toolsets/toolset-2604.json@caa1d388

  cuda-11-driver:
    when: {cuda: "11"}
    require: {driver: ">=450.80.02"}
    reason: no older driver runs this major release
    source: astral-sh/uv:crates/uv-torch/src/backend.rs@26a9dd4b
  cuda-12-driver:
    when: {cuda: "12"}
    require: {driver: ">=525.60.13"}
    reason: no older driver runs this major release
    source: astral-sh/uv:crates/uv-torch/src/backend.rs@26a9dd4b
  cuda-13-driver:
    when: {cuda: "13"}
    require: {driver: ">=580"}
    reason: no older driver runs this major release
    source: astral-sh/uv:crates/uv-torch/src/backend.rs@26a9dd4b
  cuda-11.8-full-driver:
    when: {cuda: "11.8"}
    require: {driver: ">=520"}
    severity: note
    reason: older drivers run it in compatibility mode, without PTX or new features
    source: Jimver/cuda-toolkit:src/links/linux-links.ts@3d45d157
  cuda-12.1-full-driver:
    when: {cuda: "12.1"}
    require: {driver: ">=530"}
    severity: note
    reason: older drivers run it in compatibility mode, without PTX or new features
    source: Jimver/cuda-toolkit:src/links/linux-links.ts@3d45d157
  cuda-12.2-full-driver:
    when: {cuda: "12.2"}
    require: {driver: ">=535"}
    severity: note
    reason: older drivers run it in compatibility mode, without PTX or new features
    source: Jimver/cuda-toolkit:src/links/linux-links.ts@3d45d157
  cuda-12.3-full-driver:
    when: {cuda: "12.3"}
    require: {driver: ">=545"}
    severity: note
    reason: older drivers run it in compatibility mode, without PTX or new features
    source: Jimver/cuda-toolkit:src/links/linux-links.ts@3d45d157
  cuda-12.4-full-driver:
    when: {cuda: "12.4"}
    require: {driver: ">=550"}
    severity: note
    reason: older drivers run it in compatibility mode, without PTX or new features
    source: Jimver/cuda-toolkit:src/links/linux-links.ts@3d45d157
  cuda-12.5-full-driver:
    when: {cuda: "12.5"}
    require: {driver: ">=555"}
    severity: note
    reason: older drivers run it in compatibility mode, without PTX or new features
    source: Jimver/cuda-toolkit:src/links/linux-links.ts@3d45d157
  cuda-12.6-full-driver:
    when: {cuda: "12.6"}
    require: {driver: ">=560"}
    severity: note
    reason: older drivers run it in compatibility mode, without PTX or new features
    source: Jimver/cuda-toolkit:src/links/linux-links.ts@3d45d157
  cuda-12.8-full-driver:
    when: {cuda: "12.8"}
    require: {driver: ">=570"}
    severity: note
    reason: older drivers run it in compatibility mode, without PTX or new features
    source: Jimver/cuda-toolkit:src/links/linux-links.ts@3d45d157
  cuda-12.9-full-driver:
    when: {cuda: "12.9"}
    require: {driver: ">=575"}
    severity: note
    reason: older drivers run it in compatibility mode, without PTX or new features
    source: Jimver/cuda-toolkit:src/links/linux-links.ts@3d45d157
  cuda-13.1-full-driver:
    when: {cuda: "13.1"}
    require: {driver: ">=590"}
    severity: note
    reason: older drivers run it in compatibility mode, without PTX or new features
    source: Jimver/cuda-toolkit:src/links/linux-links.ts@3d45d157
  cuda-13.2-full-driver:
    when: {cuda: "13.2"}
    require: {driver: ">=595"}
    severity: note
    reason: older drivers run it in compatibility mode, without PTX or new features
    source: Jimver/cuda-toolkit:src/links/linux-links.ts@3d45d157

  cuda-11-cudnn:
    when: {cuda: "11"}
    require: {cudnn: "<=9.10"}
    reason: NVIDIA's list of each later release's files has none for CUDA 11
    source: nixos-cuda/cuda-legacy:pkgs/development/cuda-modules/_cuda/manifests/cudnn/@9856d70a
  cudnn-9.11-targets:
    when: {cudnn: ">=9.11"}
    require: {gpu_archs: ">=7.5"}
    severity: warning
    reason: it dropped the GPUs before Turing
    source: https://github.com/conda-forge/admin-requests/pull/1687
