# Ubuntu releases. `packages` are names known to be in the release's archive, in whatever version.
# `pip` is the version of python3-pip, by pypa/pip#9077, 22.04's own Commands file and pypa/get-pip#226.
# `old_pip` marks a pip that cannot see manylinux_2_28 wheels: https://github.com/pypa/pip/issues/9077.
# `lacks` are common programs that the image does not have, by its list of packages: for 18.04 and 20.04 in
# tianon/docker-brew-ubuntu-core@570d5970, for 22.04 in isdaniel/lowerdir@e7bcbc6b, and for 24.04 in a minimal
# system of gertkelucas574-debug/debootstrap_ubuntu@c37777ff. `user` has the id 1000: jupyterhub/repo2docker#1346.
format: 1
date: 2026-12-25
ubuntu:
  "18.04":
    codename: bionic
    apt: 1.6.14
    gcc: 7
    python: "3.6"
    lacks: &lacks >-
      add-apt-repository apt-add-repository c++ cc ccache cmake conda curl g++ gcc git git-lfs gpg jq ld
      locale-gen lsb_release make mamba micromamba ninja npm nvcc nvidia-smi patch pip pip3 pkg-config python
      python3 rsync ssh sudo systemctl unzip uv wget xz zip zstd
    old_pip: true
    packages: >-
      build-essential ca-certificates cmake curl g++ gcc gcc-7 git git-lfs gnupg gnupg2 libnuma-dev locales
      lsb-release make openssh-client pkg-config python3 python3-dev rsync software-properties-common sudo
      tzdata unzip vim wget xz-utils zip
    source: Debian's distro-info-data 0.58; googlecolab/backend-info:apt-list.txt@9d4eeb8
  "20.04":
    codename: focal
    apt: 2.0.9
    gcc: 9
    python: "3.8"
    pip: 20.0.2
    lacks: *lacks
    old_pip: true
    packages: >-
      build-essential ca-certificates cmake curl g++ g++-9 gcc gcc-9 git git-lfs gnupg gnupg2 libnuma-dev
      locales lsb-release make openssh-client pkg-config python3 python3-dev python3-pip python3-venv rsync
      software-properties-common sudo tzdata unzip vim wget xz-utils zip
    source: >-
      Debian's distro-info-data 0.58; googlecolab/backend-info:apt-list.txt@ecb784c;
      NVIDIA/TensorRT:docker/ubuntu-20.04.Dockerfile@b8db91e1; levuloihust99/JIDSF:Dockerfile
  "22.04":
    codename: jammy
    apt: 2.4.14
    gcc: 11
    python: "3.10"
    pip: 22.0.2
    lacks: *lacks
    unreleased:
      "3.11": "3.11.0rc1, on which torchvision crashes with torch 2.11 or later (source: EPFLiGHT/mmore#321)"
    packages: >-
      build-essential ca-certificates ccache cmake curl g++ g++-9 g++-10 g++-11 g++-12 gcc gcc-9 gcc-10 gcc-11
      gcc-12 git gnupg gnupg2 jq libnuma-dev libopenmpi-dev libssl-dev locales lsb-release make ninja-build
      openmpi-bin openssh-client patchelf pkg-config python3 python3-dev python3-pip python3-venv rsync
      software-properties-common sudo tzdata unzip vim wget xz-utils zip
    source: >-
      Debian's distro-info-data 0.58; googlecolab/backend-info:apt-list.txt@a724079;
      actions/runner-images:images/ubuntu/toolsets/toolset-2204.json@7576f3ba;
      NVIDIA/TensorRT:docker/ubuntu-22.04.Dockerfile@a892d222;
      python3-venv and ninja-build from public Dockerfiles of unknown origin
  "24.04":
    codename: noble
    apt: "2.7"
    gcc: 13
    python: "3.12"
    pip: "24.0"
    lacks: *lacks
    user: ubuntu
    deb822: true
    packages: >-
      build-essential ca-certificates ccache cmake curl g++ g++-12 g++-13 g++-14 gcc gcc-12 gcc-13 gcc-14 git
      gnupg2 jq libopenmpi-dev libssl-dev locales make ninja-build openmpi-bin openssh-client patchelf
      pkg-config python3 python3-dev python3-pip python3-venv rsync software-properties-common sudo tzdata
      unzip wget xz-utils zip
    source: >-
      Debian's distro-info-data 0.58; actions/runner-images:images/ubuntu/toolsets/toolset-2404.json@094c3c95;
      NVIDIA/TensorRT:docker/ubuntu-24.04.Dockerfile@a892d222;
      cmake and ninja-build from public Dockerfiles of unknown origin
  "26.04":
    codename: resolute
    apt: "3"
    gcc: 15
    python: "3.14"
    deb822: true
    packages: >-
      build-essential ccache curl g++ g++-13 g++-14 g++-15 gcc gcc-13 gcc-14 gcc-15 git gnupg2 jq
      libopenmpi-dev libssl-dev locales make openmpi-bin openssh-client patchelf pkg-config python3
      python3-dev python3-pip python3-venv rsync sudo tzdata unzip wget xz-utils zip
    source: >-
      Debian's distro-info-data 0.58; actions/runner-images:images/ubuntu/toolsets/toolset-2604.json@caa1d388;
      NVIDIA/TensorRT:docker/ubuntu-26.04.Dockerfile@a892d222
