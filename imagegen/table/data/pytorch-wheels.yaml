# PyTorch's builds: the index of each, and the torchvision and torchaudio that go with it.
format: 1
date: 2026-12-25
wheels: |
  torch, stack, for, index, torchvision, torchaudio, evidence, source
  2.0.0, cuda, 11.8, cu118, 0.15.1, 2.0.1, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.0.1, cuda, 11.8, cu118, 0.15.2, 2.0.2, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.1.0, cuda, 11.8, cu118, 0.16.0, 2.1.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.1.0, cuda, 12.1, cu121, 0.16.0, 2.1.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.1.1, cuda, 11.8, cu118, 0.16.1, 2.1.1, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.1.1, cuda, 12.1, cu121, 0.16.1, 2.1.1, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.1.2, cuda, 11.8, cu118, 0.16.2, 2.1.2, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.1.2, cuda, 12.1, cu121, 0.16.2, 2.1.2, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.2.0, cuda, 11.8, cu118, 0.17.0, 2.2.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.2.0, cuda, 12.1, cu121, 0.17.0, 2.2.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.2.1, cuda, 11.8, cu118, 0.17.1, 2.2.1, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.2.1, cuda, 12.1, cu121, 0.17.1, 2.2.1, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.2.2, cuda, 11.8, cu118, 0.17.2, 2.2.2, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.2.2, cuda, 12.1, cu121, 0.17.2, 2.2.2, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.3.0, cuda, 11.8, cu118, 0.18.0, 2.3.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.3.0, cuda, 12.1, cu121, 0.18.0, 2.3.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.3.0, rocm, 6.0, rocm6.0, 0.18.0, 2.3.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.3.1, cuda, 11.8, cu118, 0.18.1, 2.3.1, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.3.1, cuda, 12.1, cu121, 0.18.1, 2.3.1, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.3.1, rocm, 6.0, rocm6.0, 0.18.1, 2.3.1, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.4.0, cuda, 11.8, cu118, 0.19.0, 2.4.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.4.0, cuda, 12.1, cu121, 0.19.0, 2.4.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.4.0, cuda, 12.4, cu124, 0.19.0, 2.4.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.4.0, rocm, 6.0, rocm6.0, 0.19.0, 2.4.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.4.0, rocm, 6.1, rocm6.1, 0.19.0, 2.4.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.4.1, cuda, 11.8, cu118, 0.19.1, 2.4.1, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.4.1, cuda, 12.1, cu121, 0.19.1, 2.4.1, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.4.1, cuda, 12.4, cu124, 0.19.1, 2.4.1, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.4.1, rocm, 6.0, rocm6.0, 0.19.1, 2.4.1, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.4.1, rocm, 6.1, rocm6.1, 0.19.1, 2.4.1, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.5.0, cuda, 11.8, cu118, 0.20.0, 2.5.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.5.0, cuda, 12.1, cu121, 0.20.0, 2.5.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.5.0, cuda, 12.4, cu124, 0.20.0, 2.5.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.5.0, rocm, 6.1, rocm6.1, 0.20.0, 2.5.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.5.0, rocm, 6.2, rocm6.2, 0.20.0, 2.5.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.5.1, cuda, 11.8, cu118, 0.20.1, 2.5.1, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.5.1, cuda, 12.1, cu121, 0.20.1, 2.5.1, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.5.1, cuda, 12.4, cu124, 0.20.1, 2.5.1, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.5.1, rocm, 6.1, rocm6.1, 0.20.1, 2.5.1, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.5.1, rocm, 6.2, rocm6.2, 0.20.1, 2.5.1, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.6.0, cuda, 11.8, cu118, 0.21.0, 2.6.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.6.0, cuda, 12.4, cu124, 0.21.0, 2.6.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.6.0, cuda, 12.6, cu126, 0.21.0, 2.6.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.6.0, rocm, 6.1, rocm6.1, 0.21.0, 2.6.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.6.0, rocm, 6.2, rocm6.2.4, 0.21.0, 2.6.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.7.0, cuda, 11.8, cu118, 0.22.0, 2.7.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.7.0, cuda, 12.6, cu126, 0.22.0, 2.7.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.7.0, cuda, 12.8, cu128, 0.22.0, 2.7.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.7.0, rocm, 6.2, rocm6.2.4, 0.22.0, 2.7.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.7.0, rocm, 6.3, rocm6.3, 0.22.0, 2.7.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.7.1, cuda, 11.8, cu118, 0.22.1, 2.7.1, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.7.1, cuda, 12.6, cu126, 0.22.1, 2.7.1, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.7.1, cuda, 12.8, cu128, 0.22.1, 2.7.1, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.7.1, rocm, 6.2, rocm6.2.4, 0.22.1, 2.7.1, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.7.1, rocm, 6.3, rocm6.3, 0.22.1, 2.7.1, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.8.0, cuda, 12.6, cu126, 0.23.0, 2.8.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.8.0, cuda, 12.8, cu128, 0.23.0, 2.8.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.8.0, cuda, 12.9, cu129, 0.23.0, 2.8.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.8.0, rocm, 6.3, rocm6.3, 0.23.0, 2.8.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.8.0, rocm, 6.4, rocm6.4, 0.23.0, 2.8.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.9.0, cuda, 12.6, cu126, 0.24.0, 2.9.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.9.0, cuda, 12.8, cu128, 0.24.0, 2.9.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.9.0, cuda, 13.0, cu130, 0.24.0, 2.9.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.9.0, rocm, 6.3, rocm6.3, 0.24.0, 2.9.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.9.0, rocm, 6.4, rocm6.4, 0.24.0, 2.9.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.9.1, cuda, 12.6, cu126, 0.24.1, 2.9.1, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.9.1, cuda, 12.8, cu128, 0.24.1, 2.9.1, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.9.1, cuda, 13.0, cu130, 0.24.1, 2.9.1, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.9.1, rocm, 6.3, rocm6.3, 0.24.1, 2.9.1, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.9.1, rocm, 6.4, rocm6.4, 0.24.1, 2.9.1, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.10.0, cuda, 12.6, cu126, 0.25.0, 2.10.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.10.0, cuda, 12.8, cu128, 0.25.0, 2.10.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.10.0, cuda, 13.0, cu130, 0.25.0, 2.10.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.10.0, rocm, 7.0, rocm7.0, 0.25.0, 2.10.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.10.0, rocm, 7.1, rocm7.1, 0.25.0, 2.10.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.11.0, cuda, 12.6, cu126, 0.26.0, 2.11.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.11.0, cuda, 12.8, cu128, 0.26.0, 2.11.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.11.0, cuda, 12.9, cu129, 0.26.0, 2.11.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.11.0, cuda, 13.0, cu130, 0.26.0, 2.11.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.11.0, rocm, 7.1, rocm7.1, 0.26.0, 2.11.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.11.0, rocm, 7.2, rocm7.2, 0.26.0, 2.11.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; replicate/cog:pkg/config/torch_compatibility.json@6110c912
  2.12.0, cuda, 12.6, cu126, 0.27.0, , listing, cyyever/pytorch:RELEASE.md@c7bdc626; torchvision's requirements on PyPI
  2.12.0, cuda, 13.0, cu130, 0.27.0, , listing, cyyever/pytorch:RELEASE.md@c7bdc626; torchvision's requirements on PyPI
  2.12.0, cuda, 13.2, cu132, 0.27.0, , listing, cyyever/pytorch:RELEASE.md@c7bdc626; torchvision's requirements on PyPI
  2.12.0, rocm, 7.1, rocm7.1, 0.27.0, , listing, cyyever/pytorch:RELEASE.md@c7bdc626; pytorch/test-infra:tools/scripts/generate_binary_build_matrix.py@a0027c56; torchvision's requirements on PyPI
  2.12.0, rocm, 7.2, rocm7.2, 0.27.0, , listing, cyyever/pytorch:RELEASE.md@c7bdc626; pytorch/test-infra:tools/scripts/generate_binary_build_matrix.py@a0027c56; torchvision's requirements on PyPI
  2.12.1, cuda, 12.6, cu126, 0.27.1, 2.11.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; pytorch/test-infra:release/release_versions.sh@61a77570
  2.12.1, cuda, 13.0, cu130, 0.27.1, 2.11.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; pytorch/test-infra:release/release_versions.sh@61a77570
  2.12.1, cuda, 13.2, cu132, 0.27.1, 2.11.1, listing, cyyever/pytorch:RELEASE.md@c7bdc626; pytorch/test-infra:release/release_versions.sh@61a77570; torchaudio 2.11.0 is not there (https://github.com/pytorch/pytorch/issues/193651) and a public file names 2.11.1+cu132
  2.12.1, rocm, 7.1, rocm7.1, 0.27.1, 2.11.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; pytorch/test-infra:release/release_versions.sh@61a77570
  2.12.1, rocm, 7.2, rocm7.2, 0.27.1, 2.11.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; pytorch/test-infra:release/release_versions.sh@61a77570
  2.13.0, cuda, 12.6, cu126, 0.28.0, 2.11.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; torchvision's requirements on PyPI; https://github.com/pytorch/audio/pull/4212
  2.13.0, cuda, 13.0, cu130, 0.28.0, 2.11.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; torchvision's requirements on PyPI; https://github.com/pytorch/audio/pull/4212
  2.13.0, cuda, 13.2, cu132, 0.28.0, 2.11.1, listing, cyyever/pytorch:RELEASE.md@c7bdc626; torchvision's requirements on PyPI; torchaudio 2.11.0 is not there (https://github.com/pytorch/pytorch/issues/193651) and a public file names 2.11.1+cu132
  2.13.0, rocm, 7.1, rocm7.1, 0.28.0, 2.11.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; pytorch/test-infra:tools/scripts/generate_binary_build_matrix.py@d499353b; torchvision's requirements on PyPI; https://github.com/pytorch/audio/pull/4212
  2.13.0, rocm, 7.2, rocm7.2, 0.28.0, 2.11.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; pytorch/test-infra:tools/scripts/generate_binary_build_matrix.py@d499353b; torchvision's requirements on PyPI; https://github.com/pytorch/audio/pull/4212
  2.14.0, cuda, 12.6, cu126, 0.29.0, 2.11.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; torchvision's requirements on PyPI; https://github.com/pytorch/audio/pull/4212
  2.14.0, cuda, 13.0, cu130, 0.29.0, 2.11.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; torchvision's requirements on PyPI; https://github.com/pytorch/audio/pull/4212
  2.14.0, cuda, 13.2, cu132, 0.29.0, 2.11.1, listing, cyyever/pytorch:RELEASE.md@c7bdc626; torchvision's requirements on PyPI; torchaudio 2.11.0 is not there (https://github.com/pytorch/pytorch/issues/193651) and a public file names 2.11.1+cu132
  2.14.0, rocm, 7.2, rocm7.2, 0.29.0, 2.11.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; pytorch/test-infra:tools/scripts/generate_binary_build_matrix.py@c840391a; torchvision's requirements on PyPI; https://github.com/pytorch/audio/pull/4212
  2.14.0, rocm, 7.14, rocm7.14, 0.29.0, 2.11.0, listing, cyyever/pytorch:RELEASE.md@c7bdc626; pytorch/test-infra:tools/scripts/generate_binary_build_matrix.py@c840391a; torchvision's requirements on PyPI; https://github.com/pytorch/audio/pull/4212
  2.15.0, cuda, 13.2, cu132, , , weak, a public file of unknown origin
complete: |
  subject, seen, through, source
  torch, , 2.7.1, PyTorch's index as copied in replicate/cog@6110c912
