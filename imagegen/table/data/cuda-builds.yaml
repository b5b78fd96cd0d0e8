# Builds of cuDNN, NCCL and TensorRT, and the repositories in which each was seen.
# This is not a whole index: a build that is missing here may still exist.
format: 1
date: 2026-12-25
builds: |
  library, deb, for, seen, evidence, source
  cudnn, 8.6.0.163-1+cuda11.8, 11.8, 18.04/amd64, recipe, abyss-solutions/nvidia_container_images:dist/end-of-life/11.8.0/ubuntu1804/runtime/cudnn8/Dockerfile@9257ca04
  cudnn, 8.7.0.84-1+cuda11.8, 11.8, 20.04/amd64 22.04/amd64, listing, googlecolab/backend-info:apt-list.txt@ecb784c
  cudnn, 8.8.0.121-1+cuda12.0, 12.0, 18.04/amd64 20.04/amd64 20.04/arm64 22.04/amd64 22.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/12.0.1/ubuntu2204/runtime/cudnn8/Dockerfile@9257ca04
  cudnn, 8.8.1.3-1+cuda12.0, 12.0, 20.04/amd64, listing, googlecolab/backend-info:apt-list.txt@f1cec31
  cudnn, 8.9.0.131-1+cuda11.8, 11.8, 20.04/amd64 22.04/amd64, listing, googlecolab/backend-info:apt-list.txt@f0d3d21
  cudnn, 8.9.0.131-1+cuda12.1, 12.1, 20.04/amd64 20.04/arm64 22.04/amd64 22.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/12.1.1/ubuntu2204/runtime/cudnn8/Dockerfile@9257ca04
  cudnn, 8.9.1.23-1+cuda12.1, 12.1, 20.04/amd64, listing, googlecolab/backend-info:apt-list.txt@814f4f2
  cudnn, 8.9.2.26-1+cuda12.1, 12.1, 20.04/amd64, listing, googlecolab/backend-info:apt-list.txt@1f8c44a
  cudnn, 8.9.3.28-1+cuda12.1, 12.1, 20.04/amd64 22.04/amd64, listing, googlecolab/backend-info:apt-list.txt@f0d3d21
  cudnn, 8.9.4.25-1+cuda12.2, 12.2, 20.04/amd64 22.04/amd64, listing, googlecolab/backend-info:apt-list.txt@a2391ca
  cudnn, 8.9.5.29-1+cuda12.2, 12.2, 20.04/amd64 22.04/amd64, listing, googlecolab/backend-info:apt-list.txt@0042aa2
  cudnn, 8.9.5.30-1+cuda12.2, 12.2, 22.04/amd64, listing, googlecolab/backend-info:apt-list.txt@b49ffa3
  cudnn, 8.9.6.50-1+cuda11.8, 11.8, 20.04/amd64 20.04/arm64 22.04/amd64 22.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/11.8.0/ubuntu2204/runtime/cudnn8/Dockerfile@9257ca04
  cudnn, 8.9.6.50-1+cuda12.2, 12.2, 20.04/amd64 20.04/arm64 22.04/amd64 22.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/12.2.2/ubuntu2204/runtime/cudnn8/Dockerfile@9257ca04
  cudnn, 8.9.7.29-1+cuda12.2, 12.2, 22.04/amd64, listing, googlecolab/backend-info:apt-list.txt@bdba136
  cudnn, 9.0.0.312-1, 11, , tarball, nixos-cuda/cuda-legacy:pkgs/development/cuda-modules/_cuda/manifests/cudnn/redistrib_9.0.0.json@9856d70a
  cudnn, 9.0.0.312-1, 12, 20.04/amd64 20.04/arm64 22.04/amd64 22.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/12.3.2/ubuntu2204/runtime/cudnn9/Dockerfile@9257ca04
  cudnn, 9.1.0.70-1, 11, , tarball, nixos-cuda/cuda-legacy:pkgs/development/cuda-modules/_cuda/manifests/cudnn/redistrib_9.1.0.json@9856d70a
  cudnn, 9.1.0.70-1, 12, 20.04/amd64 20.04/arm64 22.04/amd64 22.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/12.4.1/ubuntu2204/runtime/cudnn/Dockerfile@9257ca04
  cudnn, 9.1.1.17-1, 11, , tarball, nixos-cuda/cuda-legacy:pkgs/development/cuda-modules/_cuda/manifests/cudnn/redistrib_9.1.1.json@9856d70a
  cudnn, 9.1.1.17-1, 12, , pin, https://github.com/pytorch/xla/pull/8219
  cudnn, 9.2.0.82-1, 11, , tarball, nixos-cuda/cuda-legacy:pkgs/development/cuda-modules/_cuda/manifests/cudnn/redistrib_9.2.0.json@9856d70a
  cudnn, 9.2.0.82-1, 12, , tarball, nixos-cuda/cuda-legacy:pkgs/development/cuda-modules/_cuda/manifests/cudnn/redistrib_9.2.0.json@9856d70a
  cudnn, 9.2.1.18-1, 11, , tarball, nixos-cuda/cuda-legacy:pkgs/development/cuda-modules/_cuda/manifests/cudnn/redistrib_9.2.1.json@9856d70a
  cudnn, 9.2.1.18-1, 12, 20.04/amd64 20.04/arm64 22.04/amd64 22.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/12.5.1/ubuntu2204/runtime/cudnn/Dockerfile@9257ca04
  cudnn, 9.3.0.75-1, 11, , tarball, nixos-cuda/cuda-legacy:pkgs/development/cuda-modules/_cuda/manifests/cudnn/redistrib_9.3.0.json@9856d70a
  cudnn, 9.3.0.75-1, 12, 20.04/amd64 20.04/arm64 22.04/amd64 22.04/arm64 24.04/amd64 24.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/end-of-life/12.6.1/ubuntu2404/runtime/cudnn/Dockerfile@9257ca04
  cudnn, 9.4.0.58-1, 11, , tarball, nixos-cuda/cuda-legacy:pkgs/development/cuda-modules/_cuda/manifests/cudnn/redistrib_9.4.0.json@9856d70a
  cudnn, 9.4.0.58-1, 12, , tarball, nixos-cuda/cuda-legacy:pkgs/development/cuda-modules/_cuda/manifests/cudnn/redistrib_9.4.0.json@9856d70a
  cudnn, 9.5.0.50-1, 11, , tarball, nixos-cuda/cuda-legacy:pkgs/development/cuda-modules/_cuda/manifests/cudnn/redistrib_9.5.0.json@9856d70a
  cudnn, 9.5.0.50-1, 12, 20.04/amd64 20.04/arm64 22.04/amd64 22.04/arm64 24.04/amd64 24.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/end-of-life/12.6.2/ubuntu2404/runtime/cudnn/Dockerfile@9257ca04
  cudnn, 9.5.1.17-1, 11, , tarball, nixos-cuda/cuda-legacy:pkgs/development/cuda-modules/_cuda/manifests/cudnn/redistrib_9.5.1.json@9856d70a
  cudnn, 9.5.1.17-1, 12, 20.04/amd64 20.04/arm64 22.04/amd64 22.04/arm64 24.04/amd64 24.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/12.6.3/ubuntu2404/runtime/cudnn/Dockerfile@9257ca04
  cudnn, 9.6.0.74-1, 11, , tarball, nixos-cuda/cuda-legacy:pkgs/development/cuda-modules/_cuda/manifests/cudnn/redistrib_9.6.0.json@9856d70a
  cudnn, 9.6.0.74-1, 12, , tarball, nixos-cuda/cuda-legacy:pkgs/development/cuda-modules/_cuda/manifests/cudnn/redistrib_9.6.0.json@9856d70a
  cudnn, 9.7.0.66-1, 11, , tarball, nixos-cuda/cuda-legacy:pkgs/development/cuda-modules/_cuda/manifests/cudnn/redistrib_9.7.0.json@9856d70a
  cudnn, 9.7.0.66-1, 12, 20.04/amd64 20.04/arm64 22.04/amd64 22.04/arm64 24.04/amd64 24.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/end-of-life/12.8.0/ubuntu2404/runtime/cudnn/Dockerfile@9257ca04
  cudnn, 9.7.1.26-1, 11, , tarball, nixos-cuda/cuda-legacy:pkgs/development/cuda-modules/_cuda/manifests/cudnn/redistrib_9.7.1.json@9856d70a
  cudnn, 9.7.1.26-1, 12, 22.04/amd64, listing, googlecolab/backend-info:apt-list.txt@f33464c
  cudnn, 9.8.0.87-1, 11, , tarball, nixos-cuda/cuda-legacy:pkgs/development/cuda-modules/_cuda/manifests/cudnn/redistrib_9.8.0.json@9856d70a
  cudnn, 9.8.0.87-1, 12, 20.04/amd64 20.04/arm64 22.04/amd64 22.04/arm64 24.04/amd64 24.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/12.8.1/ubuntu2404/runtime/cudnn/Dockerfile@9257ca04
  cudnn, 9.9.0.52-1, 11, , tarball, nixos-cuda/cuda-legacy:pkgs/development/cuda-modules/_cuda/manifests/cudnn/redistrib_9.9.0.json@9856d70a
  cudnn, 9.9.0.52-1, 12, 20.04/amd64 20.04/arm64 22.04/amd64 22.04/arm64 24.04/amd64 24.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/end-of-life/12.9.0/ubuntu2404/runtime/cudnn/Dockerfile@9257ca04
  cudnn, 9.10.0.56-1, 11, , tarball, nixos-cuda/cuda-legacy:pkgs/development/cuda-modules/_cuda/manifests/cudnn/redistrib_9.10.0.json@9856d70a
  cudnn, 9.10.0.56-1, 12, 22.04/amd64, listing, googlecolab/backend-info:apt-list.txt@1039292
  cudnn, 9.10.1.4-1, 11, , tarball, nixos-cuda/cuda-legacy:pkgs/development/cuda-modules/_cuda/manifests/cudnn/redistrib_9.10.1.json@9856d70a
  cudnn, 9.10.1.4-1, 12, 22.04/amd64 24.04/amd64, listing, googlecolab/backend-info:apt-list.txt@f330549
  cudnn, 9.10.2.21-1, 11, , tarball, nixos-cuda/cuda-legacy:pkgs/development/cuda-modules/_cuda/manifests/cudnn/redistrib_9.10.2.json@9856d70a
  cudnn, 9.10.2.21-1, 12, 20.04/amd64 20.04/arm64 22.04/amd64 22.04/arm64 24.04/amd64 24.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/12.9.1/ubuntu2404/runtime/cudnn/Dockerfile@9257ca04
  cudnn, 9.11.0.98-1, 12, 22.04/amd64, listing, googlecolab/backend-info:apt-list.txt@3a36d74
  cudnn, 9.11.1.4-1, 12, , tarball, nixos-cuda/cuda-legacy:pkgs/development/cuda-modules/_cuda/manifests/cudnn/redistrib_9.11.1.json@9856d70a
  cudnn, 9.12.0.46-1, 12, 22.04/amd64, listing, googlecolab/backend-info:apt-list.txt@2d8d9c4
  cudnn, 9.12.0.46-1, 13, 22.04/amd64 22.04/arm64 24.04/amd64 24.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/end-of-life/13.0.0/ubuntu2404/runtime/cudnn/Dockerfile@9257ca04
  cudnn, 9.13.0.50-1, 12, 22.04/amd64, listing, googlecolab/backend-info:apt-list.txt@4897937
  cudnn, 9.13.0.50-1, 13, 22.04/amd64 22.04/arm64 24.04/amd64 24.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/end-of-life/13.0.1/ubuntu2404/runtime/cudnn/Dockerfile@9257ca04
  cudnn, 9.13.1.26-1, 12, 22.04/amd64, listing, googlecolab/backend-info:apt-list.txt@95afcac
  cudnn, 9.13.1.26-1, 13, , tarball, nixos-cuda/cuda-legacy:pkgs/development/cuda-modules/_cuda/manifests/cudnn/redistrib_9.13.1.json@9856d70a
  cudnn, 9.14.0.64-1, 12, 22.04/amd64, listing, googlecolab/backend-info:apt-list.txt@6d090aa
  cudnn, 9.14.0.64-1, 13, 22.04/amd64 22.04/arm64 24.04/amd64 24.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/13.0.2/ubuntu2404/runtime/cudnn/Dockerfile@9257ca04
  cudnn, 9.15.0.57-1, 12, 22.04/amd64, listing, googlecolab/backend-info:apt-list.txt@ec3fd23
  cudnn, 9.15.1.9-1, 12, 22.04/amd64, pin, coreweave/nccl-tests:Dockerfile.ubuntu22@d70ae26
  cudnn, 9.15.1.9-1, 13, 22.04/amd64, pin, coreweave/nccl-tests:Dockerfile.ubuntu22@d70ae26
  cudnn, 9.16.0.29-1, 12, 22.04/amd64, listing, googlecolab/backend-info:apt-list.txt@ce8f088
  cudnn, 9.17.0.29-1, 12, 22.04/amd64, listing, googlecolab/backend-info:apt-list.txt@73a5b3d
  cudnn, 9.17.0.29-1, 13, , weak, a public file of unknown origin
  cudnn, 9.17.1.4-1, 13, , weak, a public file of unknown origin
  cudnn, 9.19.0.56-1, 12, 22.04/amd64, listing, googlecolab/backend-info:apt-list-gpu.txt@66982a1
  cudnn, 9.20.0.48-1, 12, 22.04/amd64, listing, googlecolab/backend-info:apt-list-gpu.txt@b2c1edf
  cudnn, 9.20.0.48-1, 13, 22.04/amd64 24.04/amd64, pin, coreweave/nccl-tests:Dockerfile@7112046
  cudnn, 9.21.1.3-1, 12, 22.04/amd64, listing, googlecolab/backend-info:apt-list-gpu.txt@ffcbad6
  cudnn, 9.21.1.3-1, 13, , weak, a public file of unknown origin
  cudnn, 9.22.0.52-1, 12, 22.04/amd64, listing, googlecolab/backend-info:apt-list-gpu.txt@e273285
  cudnn, 9.23.0.39-1, 12, 22.04/amd64, listing, googlecolab/backend-info:apt-list-gpu.txt@3d46341
  cudnn, 9.24.0.43-1, 13, 24.04/amd64, weak, a public file of unknown origin
  cudnn, 9.25.0.15-1, 12, 22.04/amd64, listing, googlecolab/backend-info:apt-list-gpu.txt@a724079
  cudnn, 9.27.0.42-1, 13, 24.04/amd64, weak, a public file of unknown origin
  nccl, 2.15.1-1+cuda11.8, 11.8, 18.04/amd64, listing, googlecolab/backend-info:apt-list.txt@b031fdf
  nccl, 2.15.5-1+cuda11.8, 11.8, 18.04/amd64 22.04/amd64 22.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/11.8.0/ubuntu2204/runtime/Dockerfile@9257ca04
  nccl, 2.16.2-1+cuda11.8, 11.8, 20.04/amd64 20.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/11.8.0/ubuntu2004/runtime/Dockerfile@9257ca04
  nccl, 2.16.2-1+cuda12.0, 12.0, 20.04/amd64 22.04/amd64, listing, googlecolab/backend-info:apt-list.txt@8669a6b
  nccl, 2.16.5-1+cuda11.8, 11.8, 20.04/amd64, pin, coreweave/nccl-tests:.github/workflows/ubuntu-20.yml@93ef7e4
  nccl, 2.16.5-1+cuda12.0, 12.0, 20.04/amd64 22.04/amd64 22.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/12.0.1/ubuntu2204/runtime/Dockerfile@9257ca04
  nccl, 2.17.1-1+cuda12.0, 12.0, 20.04/amd64 20.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/end-of-life/12.0.0/ubuntu2004/runtime/Dockerfile@9257ca04
  nccl, 2.17.1-1+cuda12.1, 12.1, 20.04/amd64 20.04/arm64 22.04/amd64 22.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/12.1.1/ubuntu2204/runtime/Dockerfile@9257ca04
  nccl, 2.18.1-1+cuda12.0, 12.0, 20.04/amd64, pin, coreweave/nccl-tests:.github/workflows/ubuntu-20.yml@47b8bcd
  nccl, 2.18.1-1+cuda12.1, 12.1, 20.04/amd64, listing, googlecolab/backend-info:apt-list.txt@ecb784c
  nccl, 2.18.3-1+cuda12.0, 12.0, 20.04/amd64, pin, coreweave/nccl-tests:.github/workflows/ubuntu-20.yml@cb75b71
  nccl, 2.18.3-1+cuda12.1, 12.1, 20.04/amd64 22.04/amd64, listing, googlecolab/backend-info:apt-list.txt@62cb0d1
  nccl, 2.18.3-1+cuda12.2, 12.2, 20.04/amd64 22.04/amd64, listing, googlecolab/backend-info:apt-list.txt@f0d3d21
  nccl, 2.18.5-1+cuda12.0, 12.0, 20.04/amd64 22.04/amd64, pin, coreweave/nccl-tests:.github/workflows/ubuntu-20.yml@47644c6
  nccl, 2.18.5-1+cuda12.2, 12.2, 20.04/amd64 22.04/amd64, listing, googlecolab/backend-info:apt-list.txt@e85a45d
  nccl, 2.19.3-1+cuda12.0, 12.0, 20.04/amd64 20.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/12.0.1/ubuntu2004/runtime/Dockerfile@9257ca04
  nccl, 2.19.3-1+cuda12.2, 12.2, 20.04/amd64 20.04/arm64 22.04/amd64 22.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/12.2.2/ubuntu2204/runtime/Dockerfile@9257ca04
  nccl, 2.19.3-1+cuda12.3, 12.3, 20.04/amd64 20.04/arm64 22.04/amd64 22.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/end-of-life/12.3.1/ubuntu2204/runtime/Dockerfile@9257ca04
  nccl, 2.20.3-1+cuda12.2, 12.2, 20.04/amd64, pin, coreweave/nccl-tests:.github/workflows/ubuntu-20.yml@868dc3d
  nccl, 2.20.3-1+cuda12.3, 12.3, 20.04/amd64 20.04/arm64 22.04/amd64 22.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/12.3.2/ubuntu2204/runtime/Dockerfile@9257ca04
  nccl, 2.20.5-1+cuda12.4, 12.4, 20.04/amd64 20.04/arm64 22.04/amd64 22.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/end-of-life/12.4.0/ubuntu2204/runtime/Dockerfile@9257ca04
  nccl, 2.21.5-1+cuda12.2, 12.2, 20.04/amd64, pin, coreweave/nccl-tests:.github/workflows/ubuntu-20.yml@591086e
  nccl, 2.21.5-1+cuda12.4, 12.4, 20.04/amd64 20.04/arm64 22.04/amd64 22.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/12.4.1/ubuntu2204/runtime/Dockerfile@9257ca04
  nccl, 2.21.5-1+cuda12.5, 12.5, 20.04/amd64 20.04/arm64 22.04/amd64 22.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/end-of-life/12.5.0/ubuntu2204/runtime/Dockerfile@9257ca04
  nccl, 2.22.3-1+cuda12.5, 12.5, 20.04/amd64 20.04/arm64 22.04/amd64 22.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/12.5.1/ubuntu2204/runtime/Dockerfile@9257ca04
  nccl, 2.22.3-1+cuda12.6, 12.6, 20.04/amd64 20.04/arm64 22.04/amd64 22.04/arm64 24.04/amd64, recipe, abyss-solutions/nvidia_container_images:dist/end-of-life/12.6.1/ubuntu2404/runtime/Dockerfile@9257ca04
  nccl, 2.23.4-1+cuda12.2, 12.2, 22.04/amd64, pin, coreweave/nccl-tests:.github/workflows/ubuntu-22.yml@591086e
  nccl, 2.23.4-1+cuda12.4, 12.4, 20.04/amd64 22.04/amd64, pin, coreweave/nccl-tests:.github/workflows/ubuntu-22.yml@591086e
  nccl, 2.23.4-1+cuda12.6, 12.6, 20.04/amd64 20.04/arm64 22.04/amd64 22.04/arm64 24.04/amd64 24.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/12.6.3/ubuntu2404/runtime/Dockerfile@9257ca04
  nccl, 2.24.3-1+cuda12.6, 12.6, 22.04/amd64, listing, googlecolab/backend-info:apt-list.txt@58ac7c3
  nccl, 2.25.1-1+cuda12.2, 12.2, 22.04/amd64, weak, a public file of unknown origin
  nccl, 2.25.1-1+cuda12.4, 12.4, 22.04/amd64, weak, a public file of unknown origin
  nccl, 2.25.1-1+cuda12.8, 12.8, 20.04/amd64 20.04/arm64 22.04/amd64 22.04/arm64 24.04/amd64 24.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/12.8.1/ubuntu2404/runtime/Dockerfile@9257ca04
  nccl, 2.26.2-1+cuda12.4, 12.4, , weak, a public file of unknown origin
  nccl, 2.26.2-1+cuda12.8, 12.8, 22.04/amd64, listing, googlecolab/backend-info:apt-list.txt@16d3949
  nccl, 2.26.5-1+cuda12.9, 12.9, 20.04/amd64 20.04/arm64 22.04/amd64 22.04/arm64 24.04/amd64 24.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/end-of-life/12.9.0/ubuntu2404/runtime/Dockerfile@9257ca04
  nccl, 2.27.3-1+cuda12.9, 12.9, 20.04/amd64 20.04/arm64 22.04/amd64 22.04/arm64 24.04/amd64 24.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/12.9.1/ubuntu2404/runtime/Dockerfile@9257ca04
  nccl, 2.27.5-1+cuda12.9, 12.9, 22.04/amd64, listing, googlecolab/backend-info:apt-list.txt@a8e96b1
  nccl, 2.27.6-1+cuda12.9, 12.9, 22.04/amd64, listing, googlecolab/backend-info:apt-list.txt@0f7b68e
  nccl, 2.27.7-1+cuda12.4, 12.4, , weak, a public file of unknown origin
  nccl, 2.27.7-1+cuda12.9, 12.9, , weak, a public file of unknown origin
  nccl, 2.27.7-1+cuda13.0, 13.0, 22.04/amd64 22.04/arm64 24.04/amd64 24.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/end-of-life/13.0.0/ubuntu2404/runtime/Dockerfile@9257ca04
  nccl, 2.28.3-1+cuda12.9, 12.9, 24.04/amd64, weak, a public file of unknown origin
  nccl, 2.28.3-1+cuda13.0, 13.0, 22.04/amd64 22.04/arm64 24.04/amd64 24.04/arm64, recipe, abyss-solutions/nvidia_container_images:dist/13.0.2/ubuntu2404/runtime/Dockerfile@9257ca04
  nccl, 2.28.7-1+cuda13.0, 13.0, 22.04/amd64, listing, googlecolab/backend-info:apt-list.txt@ce8f088
  nccl, 2.28.9-1+cuda12.9, 12.9, , weak, a public file of unknown origin
  nccl, 2.28.9-1+cuda13.0, 13.0, 22.04/amd64, listing, googlecolab/backend-info:apt-list.txt@73a5b3d
  nccl, 2.29.2-1+cuda12.9, 12.9, , weak, a public file of unknown origin
  nccl, 2.29.2-1+cuda13.1, 13.1, , weak, a public file of unknown origin
  nccl, 2.29.3-1+cuda12.9, 12.9, , weak, a public file of unknown origin
  nccl, 2.29.3-1+cuda13.1, 13.1, 22.04/amd64, listing, googlecolab/backend-info:apt-list-gpu.txt@66982a1
  nccl, 2.29.7-1+cuda12.9, 12.9, , weak, a public file of unknown origin
  nccl, 2.29.7-1+cuda13.2, 13.2, 22.04/amd64, listing, googlecolab/backend-info:apt-list-gpu.txt@b2c1edf
  nccl, 2.30.4-1+cuda12.9, 12.9, , weak, a public file of unknown origin
  nccl, 2.30.4-1+cuda13.2, 13.2, 22.04/amd64, listing, googlecolab/backend-info:apt-list-gpu.txt@3d46341
  nccl, 2.30.7-1+cuda12.9, 12.9, , weak, a public file of unknown origin
  nccl, 2.30.7-1+cuda13.3, 13.3, 22.04/amd64 24.04/amd64, listing, googlecolab/backend-info:apt-list-gpu.txt@35aa05a
  nccl, 2.31.2-1+cuda12.9, 12.9, 22.04/amd64, weak, a public file of unknown origin
  nccl, 2.31.2-1+cuda13.3, 13.3, 22.04/amd64, listing, googlecolab/backend-info:apt-list-gpu.txt@a724079
  nccl, 2.32.3-1+cuda12.9, 12.9, , weak, a public file of unknown origin
  nccl, 2.32.3-1+cuda13.4, 13.4, , weak, a public file of unknown origin
  nccl, 2.32.6-1+cuda12.9, 12.9, , weak, a public file of unknown origin
  nccl, 2.32.6-1+cuda13.2, 13.2, , weak, a public file of unknown origin
  nccl, 2.32.6-1+cuda13.5, 13.5, , weak, a public file of unknown origin
  tensorrt, 8.6.0.12-1+cuda11.8, 11.8, , listing, https://github.com/NVIDIA/TensorRT/issues/1741
  tensorrt, 8.6.1.6-1+cuda12.0, 12.0, , listing, https://github.com/NVIDIA/TensorRT/issues/1741
  tensorrt, 10.0.1.6-1+cuda12.4, 12.4, 22.04/arm64, pin, NVIDIA/TensorRT:docker/ubuntu-22.04-aarch64.Dockerfile@d3107c88
  tensorrt, 10.1.0.27-1+cuda12.4, 12.4, 22.04/arm64, pin, NVIDIA/TensorRT:docker/ubuntu-22.04-aarch64.Dockerfile@21f31ba7
  tensorrt, 10.2.0.19-1+cuda12.5, 12.5, 22.04/arm64, pin, NVIDIA/TensorRT:docker/ubuntu-22.04-aarch64.Dockerfile@2332a719
  tensorrt, 10.3.0.26-1+cuda12.5, 12.5, 22.04/arm64, pin, NVIDIA/TensorRT:docker/ubuntu-22.04-aarch64.Dockerfile@84dd6ed1
  tensorrt, 10.4.0.26-1+cuda12.6, 12.6, 22.04/arm64, pin, NVIDIA/TensorRT:docker/ubuntu-22.04-aarch64.Dockerfile@c664ce22
  tensorrt, 10.5.0.18-1+cuda12.6, 12.6, 22.04/arm64, pin, NVIDIA/TensorRT:docker/ubuntu-22.04-aarch64.Dockerfile@c8a50438
  tensorrt, 10.6.0.26-1+cuda12.6, 12.6, 22.04/arm64, pin, NVIDIA/TensorRT:docker/ubuntu-22.04-aarch64.Dockerfile@c468d677
  tensorrt, 10.7.0.23-1+cuda12.6, 12.6, 22.04/arm64, pin, NVIDIA/TensorRT:docker/ubuntu-22.04-aarch64.Dockerfile@17003e43
  tensorrt, 10.8.0.43-1+cuda12.8, 12.8, 22.04/arm64, pin, NVIDIA/TensorRT:docker/ubuntu-22.04-aarch64.Dockerfile@a180e081
  tensorrt, 10.9.0.34-1+cuda12.8, 12.8, 22.04/arm64, pin, NVIDIA/TensorRT:docker/ubuntu-22.04-aarch64.Dockerfile@8c6d69dd
  tensorrt, 10.10.0.31-1+cuda12.9, 12.9, , tarball, NVIDIA/TensorRT:docker/ubuntu-22.04.Dockerfile@665cfbe8
  tensorrt, 10.11.0.33-1+cuda12.9, 12.9, , tarball, NVIDIA/TensorRT:docker/ubuntu-22.04.Dockerfile@9255eb39
  tensorrt, 10.12.0.36-1+cuda12.9, 12.9, , tarball, NVIDIA/TensorRT:docker/ubuntu-22.04.Dockerfile@6d178ce8
  tensorrt, 10.13.0.35-1+cuda12.9, 12.9, , tarball, NVIDIA/TensorRT:docker/ubuntu-22.04.Dockerfile@b8db91e1
  tensorrt, 10.13.2.6-1+cuda12.9, 12.9, , listing, https://github.com/NVIDIA/TensorRT/issues/4545
  tensorrt, 10.13.2.6-1+cuda13.0, 13.0, , listing, https://github.com/NVIDIA/TensorRT/issues/4545
  tensorrt, 10.13.3.9-1+cuda13.0, 13.0, , tarball, NVIDIA/TensorRT:docker/ubuntu-22.04.Dockerfile@94e2b9ef
  tensorrt, 10.14.1.48-1+cuda12.9, 12.9, , weak, a public file of unknown origin
  tensorrt, 10.14.1.48-1+cuda13.0, 13.0, , tarball, NVIDIA/TensorRT:docker/ubuntu-22.04.Dockerfile@3b4ddc1d
  tensorrt, 10.15.1.29-1+cuda13.1, 13.1, , tarball, NVIDIA/TensorRT:docker/ubuntu-22.04.Dockerfile@9973b2f4
  tensorrt, 10.16.0.72-1+cuda13.2, 13.2, , tarball, NVIDIA/TensorRT:docker/ubuntu-22.04.Dockerfile@52399f55
  tensorrt, 10.16.1.11-1+cuda13.2, 13.2, , tarball, NVIDIA/TensorRT:docker/ubuntu-22.04.Dockerfile@5302b288
  tensorrt, 11.0.0.114-1+cuda13.2, 13.2, , tarball, NVIDIA/TensorRT:docker/ubuntu-22.04.Dockerfile@771d8efd
  tensorrt, 11.1.0.106-1+cuda13.3, 13.3, , tarball, NVIDIA/TensorRT:docker/ubuntu-22.04.Dockerfile@82d1dca8
