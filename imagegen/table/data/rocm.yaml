# AMD's stack. Each release has a repository of its own, so its packages need no version.
format: 1
date: 2026-12-25
stacks:
  rocm:
    title: ROCm
    vendor: AMD
    template: rocm.Dockerfile.j2
    flavors: runtime devel
    architectures: amd64
    image: rocm/dev-ubuntu-{ubuntu}:{number}{suffix}
    wheel_index: rocm{major}.{minor}
    source: >-
      ROCm/ROCm-docker:dev/@c0dbf1d; ROCm/rocm-install-on-linux:docs/install/native-install/ubuntu.rst@f297bde3;
      https://rocm.docs.amd.com/projects/install-on-linux/en/docs-6.4.0/reference/package-manager-integration.html

    repository:
      url: https://repo.radeon.com/rocm/apt/{number}
      suite: "{codename} main"
      origin: repo.radeon.com
      label: repo.radeon.com
      key: https://repo.radeon.com/rocm/rocm.gpg.key
      pin: release o=repo.radeon.com
      listing: https://repo.radeon.com/rocm/apt/
      contents: rccl

    variables:
      - {name: number, value: "{version}", when: {rocm: ">=7.14"}}
      - {name: number, value: "{short}"}
      - {name: suffix, value: -full, when: {rocm: ">=7.14"}}
      - {name: suffix, value: -complete, when: {flavor: devel}}
      - {name: suffix, value: ""}

    layers:
      - flavor: runtime
        role: image
        packages: [build-essential, ca-certificates, curl, gnupg, libnuma-dev, python3-dev, python3-pip, rocm-dev, sudo]
        files:
          /etc/apt/trusted.gpg: "{key_file}"
          /etc/apt/sources.list.d/rocm.list: |
            deb [arch=amd64] {repository}/ {codename} main
          /etc/apt/preferences.d/rocm-pin-600: |
            Package: *
            Pin: release o=repo.radeon.com
            Pin-Priority: 600
      - {flavor: runtime, role: ubuntu, packages: [rocm-hip-runtime]}
      - {flavor: runtime, role: added, when: {flavor: runtime}, packages: [rccl]}
      - {flavor: runtime, role: added, env: {ROCM_PATH: /opt/rocm, PATH: "/opt/rocm/bin:${PATH}"}}
      - {flavor: devel, packages: [rccl, rccl-dev, rocm-dev, rocm-libs]}

rules:
  rocm-package-names:
    require: {rocm: "<7.14"}
    severity: warning
    reason: later releases have another repository and packages named amdrocm*, which the template does not know
    source: https://rocm.docs.amd.com/projects/HIP/en/7.13.0-preview/install/install.html
