# NVIDIA's stack: how its images are named and layered, and how its packages depend on each other.
# The dependencies are reconstructed from NVIDIA's recipes and from apt errors in public bug reports.
format: 1
date: 2026-12-25
stacks:
  cuda:
    title: CUDA
    vendor: NVIDIA
    template: cuda.Dockerfile.j2
    flavors: base runtime devel
    architectures: amd64 arm64
    image: nvidia/cuda:{version}-{variant}-ubuntu{ubuntu}
    wheel_index: cu{major}{minor}
    # Of the programs that Ubuntu's image lacks. nvcc's package depends on build-essential.
    programs:
      base: gpg
      runtime: gpg
      devel: c++ cc g++ gcc gpg ld make nvcc patch xz
    pypi: cuda-toolkit
    withdrawn:
      versions: 11.2.0 11.2.1 11.3.0 11.4.0 11.4.1 11.4.2 11.5.0 11.5.1 11.6.0 11.7.0
      source: >-
        end-of-life in abyss-solutions/nvidia_container_images:dist/@9257ca04, and in none of its tag lists
        nor in replicate/cog:pkg/config/cuda_compatibility.json@6110c912
    source: >-
      abyss-solutions/nvidia_container_images:dist/@9257ca04;
      NVIDIA/apt-packaging-cuda-keyring:debian/templates/@1f6469f; NVIDIA/cuda-repo-management:README.md@2944b7a

    repository:
      url: https://developer.download.nvidia.com/compute/cuda/repos/ubuntu{distro}/{directory}
      suite: /
      origin: NVIDIA
      label: NVIDIA CUDA
      key: https://developer.download.nvidia.com/compute/cuda/repos/ubuntu{distro}/{directory}/{key}.pub
      pin: release l=NVIDIA CUDA
      keyring_debs: cuda-keyring_1.0-1_all.deb cuda-keyring_1.1-1_all.deb
      keyring_files: &keyring
        /usr/share/keyrings/cuda-archive-keyring.gpg: "{key_file}"
        /etc/apt/sources.list.d/cuda-ubuntu{distro}-{directory}.list: |
          deb [signed-by=/usr/share/keyrings/cuda-archive-keyring.gpg] {repository}/ /
        /etc/apt/preferences.d/cuda-repository-pin-600: &pin |
          Package: nsight-compute nsight-systems
          Pin: origin *ubuntu.com*
          Pin-Priority: -1

          Package: *
          Pin: release l=NVIDIA CUDA
          Pin-Priority: 600
      downloads:
        cuda-archive-keyring.gpg: "{key_file}"
        cuda-ubuntu{distro}.pin: *pin

    # The first entry that applies gives a variable its value.
    variables:
      - {name: directory, value: sbsa, when: {arch: arm64}}
      - {name: directory, value: x86_64}
      - {name: key, value: 60DF8A40, when: {ubuntu: ">=26.04"}}  # weak: only third parties name it
      - {name: key, value: 3bf863cc}
      - {name: setup, value: keyring, when: {ubuntu: "22.04"}}
      - {name: setup, value: keyring, when: {cuda: ">=13.2"}}
      - {name: setup, value: apt-key}
      - {name: loader, value: "/usr/local/nvidia/lib:/usr/local/nvidia/lib64", when: {cuda: "<12.8.1"}}
      - {name: loader, value: /usr/local/cuda/lib64, when: {cuda: "<13"}}
      - {name: loader, value: "/usr/local/nvidia/lib:/usr/local/nvidia/lib64:/usr/local/cuda/lib64"}
      - {name: programs, value: /usr/local/cuda/bin, when: {cuda: ">=12.8.1,<13"}}
      - {name: programs, value: "/usr/local/nvidia/bin:/usr/local/cuda/bin"}
      - {name: toolkit, value: "{major}-{minor}"}

    # Which variables of an image's ENV give each version in a release's `contents`.
    learn:
      cudart: NV_CUDA_CUDART_VERSION
      nvtx: NV_NVTX_VERSION
      npp: NV_LIBNPP_VERSION NV_LIBNPP_PACKAGE
      cusparse: NV_LIBCUSPARSE_VERSION
      cublas: NV_LIBCUBLAS_VERSION NV_LIBCUBLAS_PACKAGE
      nvml: NV_NVML_DEV_VERSION
      nsight: NV_CUDA_NSIGHT_COMPUTE_VERSION
      nvprof: NV_NVPROF_VERSION
      nccl: NV_LIBNCCL_PACKAGE NCCL_VERSION
      cudnn: NV_CUDNN_PACKAGE NV_CUDNN_VERSION

    layers:
      - {flavor: base, role: image, when: {setup: keyring}, files: *keyring}
      - flavor: base
        role: image
        when: {setup: apt-key}
        files:
          /etc/apt/trusted.gpg: "{key_file}"
          /etc/apt/sources.list.d/cuda.list: |
            deb {repository} /
      - flavor: base
        role: image
        packages: [ca-certificates, gnupg2]
        env:
          NVARCH: "{directory}"
          NVIDIA_REQUIRE_CUDA: cuda>={major}.{minor}  # the real value goes on to list older drivers
          NV_CUDA_CUDART_VERSION: "{cudart}"
      - {flavor: base, role: image, when: {cuda: ">=12.5.1"}, packages: ["cuda-compat-{toolkit}"]}
      - flavor: base
        role: image
        when: {cuda: "<12.5.1", arch: amd64}
        packages: ["cuda-compat-{toolkit}"]
        env: {NV_CUDA_COMPAT_PACKAGE: "cuda-compat-{toolkit}"}
      - {flavor: base, role: ubuntu, env: {NVIDIA_REQUIRE_CUDA: "cuda>={major}.0"}}
      - flavor: base
        packages: ["cuda-cudart-{toolkit}={cudart}"]
        env:
          CUDA_VERSION: "{version}"
          PATH: "{programs}:${PATH}"
          LD_LIBRARY_PATH: "{loader}"
          NVIDIA_VISIBLE_DEVICES: all
          NVIDIA_DRIVER_CAPABILITIES: compute,utility
      - {flavor: base, role: ubuntu, env: {LD_LIBRARY_PATH: "/usr/local/nvidia/lib:/usr/local/nvidia/lib64:/usr/local/cuda/lib64"}}

      - flavor: runtime
        packages:
          - "cuda-libraries-{toolkit}={version}-1; Depends: libcublas-{toolkit} (>= {cublas})"
          - cuda-nvtx-{toolkit}={nvtx}
          - libcublas-{toolkit}={cublas}; held
          - libcusparse-{toolkit}={cusparse}
          - libnpp-{toolkit}={npp}
      - flavor: runtime
        role: image
        env:
          NVIDIA_PRODUCT_NAME: CUDA
          NV_CUDA_LIB_VERSION: "{version}-1"
          NV_NVTX_VERSION: "{nvtx}"
          NV_LIBNPP_VERSION: "{npp}"
          NV_LIBNPP_PACKAGE: libnpp-{toolkit}={npp}
          NV_LIBCUSPARSE_VERSION: "{cusparse}"
          NV_LIBCUBLAS_PACKAGE_NAME: libcublas-{toolkit}
          NV_LIBCUBLAS_VERSION: "{cublas}"
          NV_LIBCUBLAS_PACKAGE: libcublas-{toolkit}={cublas}

      - flavor: devel
        packages:
          - cuda-command-line-tools-{toolkit}={version}-1
          - cuda-cudart-dev-{toolkit}={cudart}
          - "cuda-libraries-dev-{toolkit}={version}-1; Depends: libcublas-dev-{toolkit} (>= {cublas})"
          - cuda-minimal-build-{toolkit}={version}-1
          - cuda-nvml-dev-{toolkit}={nvml}
          - "libcublas-dev-{toolkit}={cublas}; held; Depends: libcublas-{toolkit} (>= {cublas})"
          - libcusparse-dev-{toolkit}={cusparse}
          - libnpp-dev-{toolkit}={npp}
        env: {LIBRARY_PATH: /usr/local/cuda/lib64/stubs}
      - flavor: devel
        role: image
        env:
          NV_CUDA_CUDART_DEV_VERSION: "{cudart}"
          NV_NVML_DEV_VERSION: "{nvml}"
          NV_LIBCUSPARSE_DEV_VERSION: "{cusparse}"
          NV_LIBNPP_DEV_VERSION: "{npp}"
          NV_LIBNPP_DEV_PACKAGE: libnpp-dev-{toolkit}={npp}
          NV_LIBCUBLAS_DEV_VERSION: "{cublas}"
          NV_LIBCUBLAS_DEV_PACKAGE_NAME: libcublas-dev-{toolkit}
          NV_LIBCUBLAS_DEV_PACKAGE: libcublas-dev-{toolkit}={cublas}
      - flavor: devel
        role: image
        when: {nsight: "*"}
        packages: ["cuda-nsight-compute-{toolkit}={nsight}"]
        env:
          NV_CUDA_NSIGHT_COMPUTE_VERSION: "{nsight}"
          NV_CUDA_NSIGHT_COMPUTE_DEV_PACKAGE: cuda-nsight-compute-{toolkit}={nsight}
      - flavor: devel
        role: image
        when: {nvprof: "*", arch: amd64}
        packages: ["cuda-nvprof-{toolkit}={nvprof}"]
        env: {NV_NVPROF_VERSION: "{nvprof}", NV_NVPROF_DEV_PACKAGE: "cuda-nvprof-{toolkit}={nvprof}"}

    libraries:
      cudnn:
        title: cuDNN
        default: auto
        fits: major
        digits: 4
        image_tag: cudnn
        pypi: nvidia-cudnn-cu{major}
        indexed: ['libcudnn\d+=.*\+cuda(\d+\.\d+)', 'libcudnn\d+-cuda-(\d+)=.*']
        source: >-
          https://github.com/coreweave/nccl-tests/pull/63; https://github.com/NVIDIA/JAX-Toolbox/pull/1411;
          https://github.com/NVIDIA-ISAAC-ROS/isaac_ros_common/issues/210;
          anduril/jetpack-nixos:sourceinfo/r36.5-debs.json@4d857d6d
        variables:
          - {name: composed, value: "{lib}-1+cuda{major}.{minor}", when: {lib: "8"}}
          - {name: composed, value: "{lib}-1"}
          - {name: runtime, value: libcudnn8, when: {lib: "8"}}
          - {name: runtime, value: "libcudnn{lib_major}-cuda-{major}"}
          - {name: dev, value: libcudnn8-dev, when: {lib: "8"}}
          - {name: dev, value: "libcudnn{lib_major}-dev-cuda-{major}"}
          - {name: headers, value: "libcudnn{lib_major}-headers-cuda-{major}"}
          - {name: static, value: "libcudnn{lib_major}-static-cuda-{major}"}
          - {name: shown, value: "{lib}", when: {cuda: "<12.4"}}
          - {name: shown, value: "{lib}-1"}
          # The CUDA release that a build's meta package is named after: reconstructed from the images
          # that ship the build, and from the names in Jetson's index and in apt errors.
          - {name: meta, value: 11-8, when: {major: "11"}}
          - {name: meta, value: 12-3, when: {major: "12", lib: "9.0"}}
          - {name: meta, value: 12-4, when: {major: "12", lib: "9.1"}}
          - {name: meta, value: 12-5, when: {major: "12", lib: "9.2"}}
          - {name: meta, value: 12-6, when: {major: "12", lib: ">=9.3,<=9.5"}}
          - {name: meta, value: 12-8, when: {major: "12", lib: ">=9.7,<=9.8"}}
          - {name: meta, value: 12-9, when: {major: "12", lib: ">=9.9"}}
          - {name: meta, value: 13-0, when: {major: "13", lib: ">=9.12,<=9.14"}}
          - {name: meta, value: 13-2, when: {major: "13", lib: "9.20"}}
        layers:
          - {flavor: runtime, when: {lib: "8"}, packages: ["{runtime}; held"]}
          - flavor: runtime
            packages: ["{runtime}; held; Provides: libcudnn{lib_major}"]
            env: {NV_CUDNN_VERSION: "{shown}", NV_CUDNN_PACKAGE_NAME: "{runtime}", NV_CUDNN_PACKAGE: "{runtime}={deb}"}
          - flavor: devel
            when: {lib: ">=9.10"}
            packages: ["{dev}; Depends: {runtime} (= {deb}), {headers} (= {deb})", "{headers}"]
          - {flavor: devel, when: {cuda: ">=13"}, env: {NV_CUDNN_PACKAGE_DEV_HEADERS: "{headers}={deb}"}}
          - flavor: devel
            packages: ["{dev}; Depends: {runtime} (= {deb})"]
            env: {NV_CUDNN_PACKAGE_DEV: "{dev}={deb}"}
          - when: {lib: "9"}
            packages:
              - "{static}; Depends: {dev} (= {deb})"
              - "cudnn9-cuda-{meta}; Depends: {runtime} (= {deb}), {dev} (= {deb}), {static} (= {deb})"
              - "cudnn9-cuda-{major}; Depends: cudnn9-cuda-{meta} (>= {lib})"
              - "cudnn9-cuda-{major}; Depends: {runtime} (= {deb}), {dev} (= {deb}), {static} (= {deb})"

      nccl:
        title: NCCL
        default: auto
        fits: minor
        digits: 3
        pypi: nvidia-nccl-cu{major}
        indexed: ['libnccl2=.*\+cuda(\d+\.\d+)']
        source: https://github.com/bghira/SimpleTuner/issues/47
        variables:
          - {name: composed, value: "{lib}-1+cuda{major}.{minor}"}
        layers:
          - flavor: runtime
            packages: [libnccl2; held]
            env:
              NCCL_VERSION: "{lib}-1"
              NV_LIBNCCL_PACKAGE: libnccl2={deb}
              NV_LIBNCCL_PACKAGE_NAME: libnccl2
              NV_LIBNCCL_PACKAGE_VERSION: "{lib}-1"
          - flavor: devel
            packages: ["libnccl-dev; held; Depends: libnccl2 (= {deb})"]
            env:
              NV_LIBNCCL_DEV_PACKAGE: libnccl-dev={deb}
              NV_LIBNCCL_DEV_PACKAGE_NAME: libnccl-dev
              NV_LIBNCCL_DEV_PACKAGE_VERSION: "{lib}-1"

      tensorrt:
        title: TensorRT
        default: none
        fits: major
        digits: 4
        indexed: ['libnvinfer\d+=.*\+cuda(\d+\.\d+)']
        # The chain has dozens of packages and changes with each release, so a priority pin covers them all.
        family: tensorrt* libnvinfer* libnvonnxparsers* libnvparsers* python3-libnvinfer*
        source: https://github.com/NVIDIA/TensorRT/issues/4545; https://github.com/NVIDIA/TensorRT/issues/1741
        variables:
          - {name: composed, value: "{lib}-1+cuda{major}.*"}
          - {name: core, value: "libnvinfer{lib_major}"}
          - {name: plugin, value: "libnvinfer-plugin{lib_major}"}
        layers:
          - {flavor: runtime, packages: ["{core}", "{plugin}; Depends: {core} (= {deb})"]}
          - {flavor: devel, packages: ["tensorrt; Depends: {core} (= {deb}), {plugin} (= {deb})"]}
