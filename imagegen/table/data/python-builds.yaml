# Python packages that compile against torch, and the grounds for the warnings about pip and uv steps.
format: 1
date: 2026-12-25
extensions:
  flash-attn:
    aliases: flash-attention
    source_only: true
    needs_nvcc: true
    unless: FLASH_ATTENTION_SKIP_CUDA_BUILD
    source: Dao-AILab/flash-attention:setup.py@00291362
  mamba-ssm:
    aliases: mamba
    source: state-spaces/mamba:pyproject.toml@e9594ce1
  causal-conv1d:
    asks_for_torch: true
    needs_nvcc: true
    unless: CAUSAL_CONV1D_SKIP_CUDA_BUILD
    source: Dao-AILab/causal-conv1d:setup.py@0d2252d1
  torch-scatter:
    aliases: pytorch-scatter
    asks_for_torch: true
    needs_nvcc: true
    reads_arch_list: true
    cuda_if: FORCE_CUDA
    source: rusty1s/pytorch_scatter:setup.py@648dda3c
  detectron2:
    needs_nvcc: true
    reads_arch_list: true
    cuda_if: FORCE_CUDA
    source: facebookresearch/detectron2:setup.py@02b5c4e2
  # On PyPI, `apex` is another project.
  nvidia-apex:
    aliases: apex
    needs_nvcc: true
    cuda_if: APEX_CUDA_EXT
    source: NVIDIA/apex:setup.py@6424da3b

pitfalls:
  torch-replaced:
    reason: what was compiled against one torch may not load with another
    source: Dao-AILab/flash-attention:setup.py@00291362, which has a wheel for each torch and CUDA
  cuda-major:
    reason: torch refuses to build an extension with another major of CUDA than its own
    source: torch/utils/cpp_extension.py in torch 2.13.0
  arch-list:
    reason: torch then asks the GPUs that are present, and fails where there is none
    source: torch/utils/cpp_extension.py in torch 2.13.0
  native:
    reason: that means the GPU of the machine that builds, and a build is given none
    source: CMake 3.25's manual, CUDA_ARCHITECTURES
  torch-backend:
    reason: it chooses by the installed CUDA driver, and a build has none
    source: uv 0.8.22's manual, --torch-backend
