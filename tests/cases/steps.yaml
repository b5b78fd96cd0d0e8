# `verdict` and `packages` are recorded from real builds against world.yaml, by tests/check/steps.py.
# `codes` are the findings that the check should give.
- name: arg-default-from-env
  base: cuda:12.4.1-base
  steps: |
    ARG SUFFIX=${UNSET:-12-4}
    RUN apt-get update && apt-get install -y cuda-nvtx-$SUFFIX
    RUN apt-get update && apt-get install -y "libnccl2=2.21.5-1+cuda${CUDA_VERSION%.*}"
  verdict: ok
  packages:
    cuda-nvtx-12-4: 12.4.127-1
    libnccl2: 2.21.5-1+cuda12.4
- name: arg-after-env-wins
  base: plain:1
  steps: |
    ENV P=jq
    ARG P=tini
    RUN apt-get update && apt-get install -y $P
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: env-after-arg-wins
  base: plain:1
  steps: |
    ARG P=tini
    ENV P=jq
    RUN apt-get update && apt-get install -y $P
  verdict: ok
  packages:
    jq: 1.6-2
    libjq1: 1.6-2
- name: env-pairs-see-the-old-values
  base: plain:1
  steps: |
    ENV A=jq
    ENV A=tini B=$A
    RUN apt-get update && apt-get install -y $B
  verdict: ok
  packages:
    jq: 1.6-2
    libjq1: 1.6-2
- name: env-in-the-old-form
  base: plain:1
  steps: |
    ENV PACKAGES jq \
      tini
    RUN apt-get update && apt-get install -y $PACKAGES
  verdict: ok
  packages:
    jq: 1.6-2
    libjq1: 1.6-2
    tini: 0.19.0-1
- name: arg-reaches-a-child-stage
  base: plain:1 AS first
  steps: |
    ARG P=tini
    FROM first
    RUN apt-get update && apt-get install -y jq $P
  verdict: ok
  packages:
    jq: 1.6-2
    libjq1: 1.6-2
    tini: 0.19.0-1
- name: platform-argument
  base: plain:1
  steps: |
    ARG TARGETARCH
    RUN [ "$TARGETARCH" = amd64 ] && apt-get update && apt-get install -y jq:$TARGETARCH
  verdict: ok
  packages:
    jq: 1.6-2
    libjq1: 1.6-2
- name: platform-argument-not-declared
  base: plain:1
  steps: |
    RUN if [ "$TARGETARCH" = amd64 ]; then apt-get update && apt-get install -y jq; else apt-get update && apt-get install -y nope; fi
  codes:
  - arg-out-of-scope
  verdict: fail
  packages: {}
- name: comments-inside-a-continuation
  base: plain:1
  steps: |
    RUN apt-get update && apt-get install -y \
      # the parser
      jq \

      tini
  verdict: ok
  packages:
    jq: 1.6-2
    libjq1: 1.6-2
    tini: 0.19.0-1
- name: comment-swallows-the-rest
  base: plain:1
  steps: |
    RUN apt-get update && apt-get install -y jq # tini \
      nope
  verdict: ok
  packages:
    jq: 1.6-2
    libjq1: 1.6-2
- name: exec-form
  base: plain:1
  steps: |
    RUN ["apt-get", "update"]
    RUN ["apt-get", "install", "-y", "tini"]
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: exec-form-expands-nothing
  base: plain:1
  steps: |
    ENV P=tini
    RUN apt-get update
    RUN ["apt-get", "install", "-y", "x$P"]
  codes:
  - package-not-found
  verdict: fail
  packages: {}
- name: missing-and-before-install
  base: plain:1
  steps: |
    RUN apt-get update \
      apt-get install -y jq
  codes:
  - apt-usage
  verdict: fail
  packages: {}
- name: bash-substitution-under-dash
  base: cuda:12.4.1-base
  steps: |
    RUN apt-get update && apt-get install -y cuda-nvtx-${CUDA_VERSION//./-}
  codes:
  - step-fails
  verdict: fail
  packages: {}
- name: bash-substitution-under-bash
  base: cuda:12.4.1-base
  steps: |
    SHELL ["/bin/bash", "-c"]
    RUN v=${CUDA_VERSION%.*} && apt-get update && apt-get install -y cuda-nvtx-${v//./-}
  verdict: ok
  packages:
    cuda-nvtx-12-4: 12.4.127-1
- name: double-brackets-under-dash
  base: plain:1
  steps: |
    RUN if [[ -n x ]]; then apt-get update && apt-get install -y nope; else apt-get update && apt-get install -y tini; fi
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: double-equals-under-dash
  base: plain:1
  steps: |
    RUN if [ a == a ]; then apt-get update && apt-get install -y nope; else apt-get update && apt-get install -y tini; fi
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: source-under-dash
  base: plain:1
  steps: |
    RUN source /etc/os-release && apt-get update && apt-get install -y jq
  codes:
  - step-fails
  verdict: fail
  packages: {}
- name: pipefail-under-dash
  base: plain:1
  steps: |
    RUN set -o pipefail && apt-get update && apt-get install -y jq
  codes:
  - step-fails
  verdict: fail
  packages: {}
- name: braces-under-dash
  base: plain:1
  steps: |
    RUN apt-get update && apt-get install -y {jq,tini}
  codes:
  - package-not-found
  verdict: fail
  packages: {}
- name: arrays-and-braces-under-bash
  base: plain:1
  steps: |
    SHELL ["/bin/bash", "-c"]
    RUN p=(netcat-{openbsd,traditional}) && p+=(tini) && apt-get update && apt-get install -y "${p[@]}"
  verdict: ok
  packages:
    netcat-openbsd: 1.218-4
    netcat-traditional: 1.10-47
    tini: 0.19.0-1
- name: pin-spoiled-by-bash-echo
  base: plain:1
  steps: |
    SHELL ["/bin/bash", "-c"]
    RUN echo "deb [trusted=yes] $REPO/rocm stable main" > /etc/apt/sources.list.d/rocm.list
    RUN echo 'Package: *\nPin: release o=repo.radeon.com\nPin-Priority: 600' > /etc/apt/preferences.d/rocm
    RUN apt-get update && apt-get install -y rocm-hip-runtime
  codes:
  - repository-priority
  verdict: fail
  packages: {}
- name: pipe-hides-the-failure
  base: plain:1
  steps: |
    RUN apt-get update && apt-get install -y nope | tee /tmp/log
  codes:
  - hidden-failure
  verdict: ok
  packages: {}
- name: pipefail-shows-the-failure
  base: plain:1
  steps: |
    SHELL ["/bin/bash", "-o", "pipefail", "-c"]
    RUN apt-get update && apt-get install -y nope | tee /tmp/log
  codes:
  - package-not-found
  verdict: fail
  packages: {}
- name: or-true-hides-the-failure
  base: plain:1
  steps: |
    RUN apt-get update && apt-get install -y nope || true
  codes:
  - hidden-failure
  verdict: ok
  packages: {}
- name: fallback-that-works
  base: plain:1
  steps: |
    RUN apt-get update && apt-get install -y libgl1-mesa-glx || apt-get install -y libgl1
  verdict: ok
  packages:
    libgl1: 1.7.0-1
- name: fallback-that-fails-too
  base: plain:1
  steps: |
    RUN apt-get update && apt-get install -y nope || apt-get install -y neither
  codes:
  - package-not-found
  verdict: fail
  packages: {}
- name: set-e-spares-the-left-of-and
  base: plain:1
  steps: |
    RUN set -e; apt-get update; apt-get install -y nope && echo done; apt-get install -y tini
  codes:
  - hidden-failure
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: heredoc-without-set-e
  base: plain:1
  steps: |
    RUN <<EOF
    apt-get update
    apt-get install -y nope
    apt-get install -y tini
    EOF
  codes:
  - hidden-failure
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: heredoc-with-a-shebang
  base: plain:1
  steps: |
    RUN <<'EOF'
    #!/usr/bin/env bash
    set -euo pipefail
    install() { apt-get install -y "$@"; }
    apt-get update
    for p in {jq,tini}; do install "$p"; done
    EOF
  verdict: ok
  packages:
    jq: 1.6-2
    libjq1: 1.6-2
    tini: 0.19.0-1
- name: heredoc-into-bash
  base: plain:1
  steps: "RUN bash -e <<-EOF\n\tapt-get update\n\tapt-get install -y nope\n\ttrue\nEOF\n"
  codes:
  - package-not-found
  verdict: fail
  packages: {}
- name: heredoc-writes-deb822
  base: plain:1
  steps: |
    RUN cat <<EOF > /etc/apt/sources.list.d/cuda.sources
    Types: deb
    URIs: $REPO/cuda
    Suites: /
    Trusted: yes
    EOF
    RUN apt-get update && apt-get install -y libcublas-12-4
  verdict: ok
  packages:
    libcublas-12-4: 12.4.5.8-1
- name: copy-heredoc-writes-a-pin
  base: cuda:12.4.1-base
  steps: |
    ARG V=2.21.5-1+cuda12.4
    COPY <<EOF /etc/apt/preferences.d/nccl
    Package: libnccl*
    Pin: version $V
    Pin-Priority: 600
    EOF
    RUN apt-get update && apt-get install -y libnccl-dev
  verdict: ok
  packages:
    libnccl-dev: 2.21.5-1+cuda12.4
    libnccl2: 2.21.5-1+cuda12.4
- name: yes-answers-the-prompt
  base: plain:1
  steps: |
    RUN apt-get update && yes | apt-get install jq
  verdict: ok
  packages:
    jq: 1.6-2
    libjq1: 1.6-2
- name: assume-yes-in-apt-conf
  base: plain:1
  steps: |
    RUN echo 'APT::Get::Assume-Yes "true";' > /etc/apt/apt.conf.d/90yes
    RUN apt-get update && apt-get install jq
  verdict: ok
  packages:
    jq: 1.6-2
    libjq1: 1.6-2
- name: one-package-asks-nothing
  base: plain:1
  steps: |
    RUN apt-get update && apt-get install tini
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: list-through-xargs
  base: plain:1
  steps: |
    COPY apt.txt /tmp/
    RUN apt-get update && grep -v '^#' /tmp/apt.txt | xargs apt-get install -y
  files:
    apt.txt: |
      # tools
      jq
      tini
  verdict: ok
  packages:
    jq: 1.6-2
    libjq1: 1.6-2
    tini: 0.19.0-1
- name: list-with-crlf
  base: plain:1
  steps: |
    COPY apt.txt /tmp/
    RUN apt-get update && apt-get install -y $(cat /tmp/apt.txt)
  files:
    apt.txt: "jq\r\ntini\r\n"
  codes:
  - package-not-found
  verdict: fail
  packages: {}
- name: copied-script
  base: plain:1
  steps: |
    COPY --chmod=755 ci /opt/ci
    RUN /opt/ci/install.sh small
  files: &id001
    ci/install.sh: |
      #!/bin/bash
      set -e
      . "$(dirname "$0")/common.sh"
      apt-get update
      case "$1" in
        small) apt-get install -y $SMALL ;;
        *) apt-get install -y nope ;;
      esac
    ci/common.sh: |
      SMALL=tini
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: copied-script-fails
  base: plain:1
  steps: |
    WORKDIR /src
    COPY . .
    RUN bash ci/install.sh large
  files: *id001
  codes:
  - package-not-found
  verdict: fail
  packages: {}
- name: script-on-the-path
  base: plain:1
  steps: |
    COPY --chmod=755 ci/*.sh /usr/local/bin/
    RUN install.sh small
  files: *id001
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: script-in-a-bind-mount
  base: plain:1
  steps: |
    RUN --mount=type=bind,source=ci,target=/ci bash /ci/install.sh small
    RUN test ! -e /ci/install.sh
  files: *id001
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: script-with-crlf
  base: plain:1
  steps: |
    COPY --chmod=755 go.sh /
    RUN /go.sh
  files:
    go.sh: "#!/bin/sh\r\napt-get update\r\n"
  codes:
  - step-fails
  verdict: fail
  packages: {}
- name: dockerignore-hides-a-list
  base: plain:1
  steps: |
    COPY lists /etc/apt/sources.list.d/
    RUN apt-get update && apt-get install -y jq
  files:
    lists/bad.list: |
      garbage
    lists/README: |
      x
    .dockerignore: |
      **/*.list
  verdict: ok
  packages:
    jq: 1.6-2
    libjq1: 1.6-2
- name: malformed-source
  base: plain:1
  steps: |
    COPY lists /etc/apt/sources.list.d/
    RUN apt-get update && apt-get install -y jq
  files:
    lists/bad.list: |
      garbage
  codes:
  - source-malformed
  verdict: fail
  packages: {}
- name: cache-mount-keeps-the-lists
  base: plain:1
  steps: |
    RUN --mount=type=cache,id=a,target=/var/lib/apt apt-get update
    RUN --mount=type=cache,id=a,target=/var/lib/apt apt-get install -y tini
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: lists-stay-in-the-cache-mount
  base: plain:1
  steps: |
    RUN --mount=type=cache,id=b,target=/var/lib/apt apt-get update
    RUN apt-get install -y tini
  codes:
  - no-package-lists
  verdict: fail
  packages: {}
- name: clean-keeps-the-lists
  base: plain:1
  steps: |
    RUN apt-get update && apt-get clean
    RUN apt-get install -y tini
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: source-added-after-the-update
  base: plain:1
  steps: |
    RUN apt-get update && echo "deb [trusted=yes] $REPO/cuda /" >> /etc/apt/sources.list && apt-get install -y libnccl2
  codes:
  - package-not-found
  verdict: fail
  packages: {}
- name: source-removed-by-sed
  base: cuda:12.4.1-base
  steps: |
    RUN sed -i '/cuda/d' /etc/apt/sources.list && apt-get update && apt-get install -y libnccl2
  codes:
  - package-not-found
  verdict: fail
  packages: {}
- name: source-rewritten-by-find
  base: plain:1
  steps: |
    RUN find /etc/apt -name '*.list' -exec sed -i 's|/distro|/rocm|' {} + && apt-get update && apt-get install -y rocminfo
  verdict: ok
  packages:
    rocminfo: 1.0.0.60200-66~22.04
- name: source-from-another-stage
  base: plain:1 AS lists
  steps: |
    RUN echo "deb [trusted=yes] $REPO/cuda /" > /cuda.list
    FROM $REGISTRY/plain:1
    COPY --from=lists /cuda.list /etc/apt/sources.list.d/
    RUN apt-get update && apt-get install -y libcublas-12-4
  verdict: ok
  packages:
    libcublas-12-4: 12.4.5.8-1
- name: stage-that-is-copied-from-fails
  base: plain:1
  steps: |
    RUN apt-get update && apt-get install -y nope
    FROM $REGISTRY/plain:1
    COPY --from=0 /etc/os-release /tmp/
  codes:
  - package-not-found
  verdict: fail
  packages: {}
- name: os-release-and-uname
  base: plain:1
  steps: |
    RUN . /etc/os-release && [ "$ID-$(uname -m)-$(dpkg --print-architecture)" = debian-x86_64-amd64 ] && apt-get update && apt-get install -y tini
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: version-from-madison
  base: cuda:12.4.1-base
  steps: |
    RUN apt-get update && v=$(apt-cache madison libnccl2 | awk '/cuda12.4/ {print $3; exit}') && apt-get install -y libnccl2=$v libnccl-dev=$v
  verdict: ok
  packages:
    libnccl-dev: 2.23.4-1+cuda12.4
    libnccl2: 2.23.4-1+cuda12.4
- name: version-from-dpkg-list
  base: cuda:12.4.1-cudnn-devel
  steps: |
    RUN v=$(dpkg -l | grep libcudnn9-cuda | awk '{print $3}') && apt-get update && apt-get install -y libcudnn9-static-cuda-12=$v
  verdict: ok
  packages:
    libcudnn9-static-cuda-12: 9.1.0.70-1
- name: unhold-all-then-upgrade
  base: cuda:12.4.1-cudnn-devel
  steps: |
    RUN apt-mark unhold $(apt-mark showhold) && apt-get update && apt-get install -y --only-upgrade 'libnccl*'
  codes:
  - cuda-mismatch
  verdict: ok
  packages:
    libnccl-dev: 2.27.7-1+cuda13.0
    libnccl2: 2.27.7-1+cuda13.0
- name: hold-by-selections
  base: cuda:12.4.1-base
  steps: |
    RUN apt-get update && apt-get install -y libnccl2=2.21.5-1+cuda12.4 && echo 'libnccl2 hold' | dpkg --set-selections
    RUN apt-get install -y libnccl-dev
  codes:
  - held-package
  verdict: fail
  packages: {}
- name: hold-of-no-package
  base: plain:1
  steps: |
    RUN apt-mark hold nope
  codes:
  - package-not-found
  verdict: fail
  packages: {}
- name: unhold-of-one-known-and-one-not
  base: cuda:12.4.1-cudnn-devel
  steps: |
    RUN apt-mark unhold libnccl2 nope
  codes:
  - package-not-found
  verdict: fail
  packages: {}
- name: upgrade-leaves-holds
  base: cuda:12.4.1-cudnn-devel
  steps: |
    RUN apt-get update && apt-get upgrade -y
  verdict: ok
  packages: {}
- name: purge-takes-its-dependencies
  base: plain:1
  steps: |
    RUN apt-get update && apt-get install -y jq tini && apt-get purge -y --auto-remove jq
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: install-if-missing
  base: cuda:12.4.1-cudnn-devel
  steps: |
    RUN dpkg -s libnccl2 >/dev/null 2>&1 || { apt-get update && apt-get install -y nope; }
  verdict: ok
  packages: {}
- name: retry-loop
  base: plain:1
  steps: |
    RUN for i in $(seq 3); do apt-get update && apt-get install -y tini && break; sleep 1; done
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: not-root
  base: plain:1
  steps: |
    USER nobody
    RUN apt-get update && apt-get install -y jq
  codes:
  - not-root
  verdict: fail
  packages: {}
- name: no-sudo
  base: plain:1
  steps: |
    RUN sudo apt-get update
  codes:
  - command-not-found
  verdict: fail
  packages: {}
- name: no-lsb-release
  base: plain:1
  steps: |
    RUN echo "deb [trusted=yes] $REPO/rocm $(lsb_release -cs) main" > /etc/apt/sources.list.d/r.list && apt-get update
  codes:
  - command-not-found
  - source-malformed
  verdict: fail
  packages: {}
- name: no-such-folder
  base: plain:1
  steps: |
    RUN echo x > /etc/apt/nowhere/key && apt-get update
  codes:
  - step-fails
  verdict: fail
  packages: {}
- name: deb-through-apt
  base: plain:1
  steps: |
    ADD $REPO/distro/pool/jq_1.6-2_amd64.deb /tmp/jq.deb
    RUN apt-get update && apt-get install -y /tmp/jq.deb
  verdict: ok
  packages:
    jq: 1.6-2
    libjq1: 1.6-2
- name: deb-through-dpkg-lacks-its-dependency
  base: plain:1
  steps: |
    ADD $REPO/distro/pool/jq_1.6-2_amd64.deb /tmp/jq.deb
    RUN dpkg -i /tmp/jq.deb
  codes:
  - unmet-dependency
  verdict: fail
  packages: {}
- name: deb-through-dpkg-then-mended
  base: plain:1
  steps: |
    ADD $REPO/distro/pool/jq_1.6-2_amd64.deb /tmp/jq.deb
    RUN dpkg -i /tmp/jq.deb || { apt-get update && apt-get install -fy; }
  verdict: ok
  packages:
    jq: 1.6-2
    libjq1: 1.6-2
- name: download-that-is-gone
  base: plain:1
  steps: |
    ADD $REPO/distro/pool/gone.deb /tmp/
  codes:
  - download-failed
  verdict: fail
  packages: {}
- name: unsupported-architecture-exits
  base: plain:1
  steps: |
    RUN case "$(uname -m)" in aarch64) ;; *) exit 1 ;; esac
  codes:
  - step-fails
  verdict: fail
  packages: {}
- name: env-and-timeout-wrap-apt
  base: plain:1
  steps: |
    RUN apt-get update && timeout 60 env DEBIAN_FRONTEND=noninteractive sh -c 'apt-get install -y "$@"' - tini
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: script-without-its-x-bit
  base: plain:1
  steps: |
    COPY go.sh /
    RUN /go.sh
  files:
    go.sh: |
      #!/bin/sh
      apt-get update && apt-get install -y tini
  codes:
  - step-fails
  verdict: fail
  packages: {}
- name: script-made-executable
  base: plain:1
  steps: |
    COPY ci /ci
    RUN chmod -R u+x /ci && cp /ci/a/go.sh /usr/local/bin/go && go
  files:
    ci/a/go.sh: |
      #!/bin/sh
      apt-get update && apt-get install -y tini
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: script-written-then-run
  base: plain:1
  steps: |
    RUN printf '#!/bin/sh\napt-get update && apt-get install -y tini\n' > /go && chmod 755 /go && /go
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: crlf-stripped-by-sed
  base: plain:1
  steps: |
    COPY go.sh /
    RUN sed -i 's/\r$//' /go.sh && chmod +x /go.sh && /go.sh
  files:
    go.sh: "#!/bin/sh\r\napt-get update && apt-get install -y tini\r\n"
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: pipestatus-shows-the-failure
  base: plain:1
  steps: |
    SHELL ["/bin/bash", "-c"]
    RUN apt-get update; apt-get install -y nope | tee /tmp/log; exit ${PIPESTATUS[0]}
  codes:
  - package-not-found
  verdict: fail
  packages: {}
- name: status-kept-for-later
  base: plain:1
  steps: |
    RUN apt-get update; apt-get install -y nope; rc=$?; apt-get clean; exit $rc
  codes:
  - package-not-found
  verdict: fail
  packages: {}
- name: background-and-wait
  base: plain:1
  steps: |
    RUN apt-get update; apt-get install -y nope & wait $!
  codes:
  - package-not-found
  verdict: fail
  packages: {}
- name: ampersand-redirect-under-dash
  base: plain:1
  steps: |
    RUN apt-get update; apt-get install -y nope &>/dev/null && echo done
  codes:
  - hidden-failure
  verdict: ok
  packages: {}
- name: yes-under-pipefail
  base: plain:1
  steps: |
    SHELL ["/bin/bash", "-o", "pipefail", "-c"]
    RUN apt-get update && yes | apt-get install jq
  codes:
  - step-fails
  verdict: fail
  packages: {}
- name: reads-proc
  base: plain:1
  steps: |
    RUN n=$(grep -c processor /proc/cpuinfo) && cat /etc/hosts && apt-get update && apt-get install -y tini
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: flattened-stage
  base: cuda:12.4.1-base
  steps: |
    RUN apt-get update && apt-get install -y libnccl2=2.21.5-1+cuda12.4 && apt-mark hold libnccl2
    FROM scratch
    COPY --from=0 / /
    RUN apt-get install -y libnccl-dev
  codes:
  - held-package
  verdict: fail
  packages: {}
- name: simulation-as-a-probe
  base: plain:1
  steps: |
    RUN apt-get update && if apt-get install -s nope; then apt-get install -y nope; fi
  verdict: ok
  packages: {}
- name: apt-cache-as-a-probe
  base: plain:1
  steps: |
    RUN apt-get update && for p in nope tini; do if apt-cache show $p >/dev/null 2>&1; then apt-get install -y $p; fi; done
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: candidate-from-policy
  base: cuda:12.4.1-base
  steps: |
    RUN apt-get update && v=$(apt-cache policy libcublas-12-4 | sed -n 's/ *Candidate: //p') && apt-get install -y libcublas-12-4=$v
  verdict: ok
  packages:
    libcublas-12-4: 12.4.5.8-1
- name: glob-matches-a-file
  base: plain:1
  steps: |
    RUN touch tinsel && apt-get update && apt-get install -y tin*
  codes:
  - package-not-found
  verdict: fail
  packages: {}
- name: command-in-a-variable
  base: plain:1
  steps: |
    ENV APT="apt-get install -y --no-install-recommends"
    RUN apt-get update && DEBIAN_FRONTEND=noninteractive $APT tini
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: assignment-from-a-variable
  base: plain:1
  steps: |
    ENV APT="DEBIAN_FRONTEND=noninteractive apt-get install -y"
    RUN apt-get update && eval "$APT tini"
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: backquoted-comments
  base: plain:1
  steps: |
    RUN apt-get update && apt-get install -y \
      `# tools` tini \
      $(: more) jq
  verdict: ok
  packages:
    jq: 1.6-2
    libjq1: 1.6-2
    tini: 0.19.0-1
- name: quoted-list-is-one-word
  base: plain:1
  steps: |
    ARG P="jq tini"
    RUN apt-get update && apt-get install -y "$P"
  codes:
  - package-not-found
  verdict: fail
  packages: {}
- name: empty-quoted-word
  base: plain:1
  steps: |
    ARG P=
    RUN apt-get update && apt-get install -y tini "$P"
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: read-loop-over-a-list
  base: plain:1
  steps: |
    COPY apt.txt /
    RUN set -e; apt-get update; while read -r p; do case $p in ''|\#*) continue;; esac; apt-get install -y $p </dev/null; done < /apt.txt
  files:
    apt.txt: |-
      # a

      tini
      jq
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: version-comparison
  base: cuda:12.4.1-base
  steps: |
    RUN if dpkg --compare-versions $CUDA_VERSION ge 12.10; then apt-get update && apt-get install -y nope; else apt-get update && apt-get install -y tini; fi
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: version-sort
  base: cuda:12.4.1-base
  steps: |
    RUN if [ "$(printf '%s\n' 12.10 $CUDA_VERSION | sort -V | head -n1)" = 12.10 ]; then apt-get update && apt-get install -y nope; else apt-get update && apt-get install -y tini; fi
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: subshell-keeps-its-variables
  base: plain:1
  steps: |
    RUN p=tini; (p=nope); echo nope | read p; apt-get update && apt-get install -y $p
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: export-does-not-outlive-the-step
  base: plain:1
  steps: |
    RUN export P=nope
    RUN apt-get update && apt-get install -y ${P:-tini}
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: recommends-off-by-option
  base: plain:1
  steps: |
    RUN apt-get -o Acquire::Retries=3 update && apt-get -qq -o Dpkg::Options::=--force-confnew install jq
  verdict: ok
  packages:
    jq: 1.6-2
    libjq1: 1.6-2
- name: apt-instead-of-apt-get
  base: plain:1
  steps: |
    RUN apt update && apt install -y -t stable jq/stable
  verdict: ok
  packages:
    jq: 1.6-2
    libjq1: 1.6-2
- name: hold-then-purge
  base: plain:1
  steps: |
    RUN apt-get update && apt-get install -y tini && apt-mark hold tini && apt-get purge -y tini
  codes:
  - held-package
  verdict: fail
  packages: {}
- name: dpkg-removes-what-is-needed
  base: cuda:12.4.1-cudnn-devel
  steps: |
    RUN dpkg -r libcudnn9-cuda-12
  codes:
  - unmet-dependency
  verdict: fail
  packages: {}
- name: dpkg-removes-a-held-package
  base: cuda:12.4.1-cudnn-devel
  steps: |
    RUN dpkg -r libcublas-12-4
  verdict: ok
  packages: {}
- name: dpkg-purge-by-force-breaks-apt
  base: plain:1
  steps: |
    RUN apt-get update && apt-get install -y jq && dpkg --purge --force-depends libjq1
    RUN apt-get install -y tini
  codes:
  - broken-packages
  verdict: fail
  packages: {}
- name: unhold-by-glob
  base: cuda:12.4.1-cudnn-devel
  steps: |
    RUN apt-mark unhold 'libnccl*' && apt-get remove -y 'libnccl*'
  verdict: ok
  packages: {}
- name: hold-before-it-is-installed
  base: plain:1
  steps: |
    RUN apt-get update && apt-mark hold libjq1 && apt-get install -y jq
  codes:
  - held-package
  verdict: fail
  packages: {}
- name: mark-as-a-user
  base: cuda:12.4.1-cudnn-devel
  steps: |
    USER nobody
    RUN apt-mark unhold libnccl2
  codes:
  - not-root
  verdict: fail
  packages: {}
- name: saved-marks-dance
  base: plain:1
  steps: |
    RUN saved=$(apt-mark showmanual) && apt-get update && apt-get install -y jq tini && apt-mark auto jq tini >/dev/null && apt-mark manual $saved >/dev/null && apt-get purge -y --auto-remove
  verdict: ok
  packages: {}
- name: source-moved-away
  base: plain:1
  steps: |
    RUN mv /etc/apt/sources.list /etc/apt/sources.list.bak && apt-get update && apt-get install -y tini
  codes:
  - no-package-lists
  verdict: fail
  packages: {}
- name: lists-folder-removed
  base: plain:1
  steps: |
    RUN apt-get update && rm -r /var/lib/apt/lists && apt-get update && apt-get install -y tini
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: source-by-symlink
  base: plain:1
  steps: |
    RUN echo "deb [trusted=yes] $REPO/cuda /" > /opt/cuda.list && ln -s /opt/cuda.list /etc/apt/sources.list.d/ && apt-get update && apt-get install -y libcublas-12-4
  verdict: ok
  packages:
    libcublas-12-4: 12.4.5.8-1
- name: pin-file-with-a-wrong-name
  base: plain:1
  steps: |
    RUN echo "deb [trusted=yes] $REPO/rocm stable main" > /etc/apt/sources.list.d/rocm.list && printf 'Package: *\nPin: release o=repo.radeon.com\nPin-Priority: 600\n' > /etc/apt/preferences.d/rocm.txt && apt-get update && apt-get install -y rocm-hip-runtime
  codes:
  - repository-priority
  verdict: fail
  packages: {}
- name: failed-update-behind-a-semicolon
  base: plain:1
  steps: |
    RUN echo "deb [trusted=yes] $REPO/gone stable main" > /etc/apt/sources.list.d/g.list; apt-get update; apt-get install -y tini
  codes:
  - hidden-failure
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: function-in-a-condition-ignores-set-e
  base: plain:1
  steps: |
    RUN set -e; f() { apt-get install -y nope; apt-get install -y tini; }; apt-get update; f || exit 1
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: local-hides-the-status
  base: plain:1
  steps: |
    SHELL ["/bin/bash", "-c"]
    RUN set -e; f() { local v=$(dpkg-query -W nope); apt-get install -y tini; }; apt-get update; f
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: query-of-a-missing-package
  base: cuda:12.4.1-base
  steps: |
    RUN v=$(dpkg-query -W -f='${Version}' libnccl2) && apt-get update && apt-get install -y libnccl-dev=$v
  codes:
  - step-fails
  verdict: fail
  packages: {}
- name: foreign-architecture
  base: plain:1
  steps: |
    RUN dpkg --add-architecture i386 && apt-get update && apt-get install -y tini:i386
  codes:
  - package-not-found
  verdict: fail
  packages: {}
- name: workdir-and-relative-copy
  base: plain:1
  steps: |
    WORKDIR /a
    WORKDIR b
    COPY apt.txt .
    RUN apt-get update && xargs -a ../b/apt.txt apt-get install -y
  files:
    apt.txt: tini jq
  verdict: ok
  packages:
    jq: 1.6-2
    libjq1: 1.6-2
    tini: 0.19.0-1
- name: single-quotes-in-env
  base: plain:1
  steps: |
    ARG P=nope
    ENV Q='$P' R="${P:+tini}"
    RUN apt-get update && apt-get install -y $R
  verdict: ok
  packages:
    tini: 0.19.0-1
- name: trap-keeps-the-status
  base: plain:1
  steps: |
    RUN trap 'echo bye' EXIT; apt-get update && apt-get install -y nope
  codes:
  - package-not-found
  verdict: fail
  packages: {}
- name: path-without-the-system
  base: plain:1
  steps: |
    ENV PATH=/opt/conda/bin
    RUN apt-get update && apt-get install -y jq
  verdict: fail
  packages: {}
  codes:
  - command-not-found
- name: path-without-sbin
  base: plain:1
  steps: |
    ENV PATH=/usr/local/cuda/bin:/usr/bin:/bin
    RUN apt-get update && apt-get install -y jq
  verdict: ok
  packages:
    jq: 1.6-2
    libjq1: 1.6-2
- name: path-extended
  base: plain:1
  steps: |
    ENV PATH="/opt/conda/bin:${PATH}"
    RUN export PATH=/x:$PATH && apt-get update && apt-get install -y jq
  verdict: ok
  packages:
    jq: 1.6-2
    libjq1: 1.6-2
- name: mkdir-of-a-folder-that-exists
  base: plain:1
  steps: |
    RUN mkdir /etc/apt/sources.list.d && apt-get update && apt-get install -y jq
  verdict: fail
  packages: {}
  codes:
  - step-fails
- name: source-written-as-a-user
  base: plain:1
  steps: |
    USER nobody
    RUN echo "deb [trusted=yes] $REPO/cuda /" > /etc/apt/sources.list.d/cuda.list
    USER root
    RUN apt-get update && apt-get install -y libnccl2
  verdict: fail
  packages: {}
  codes:
  - step-fails
- name: lists-removed-as-a-user
  base: plain:1
  steps: |
    RUN apt-get update && apt-get install -y jq
    USER nobody
    RUN rm -rf /var/lib/apt/lists/*
  verdict: fail
  packages: {}
  codes:
  - step-fails
- name: user-who-owns-the-sources
  base: plain:1
  steps: |
    RUN chown -R nobody /etc/apt
    USER nobody
    RUN echo "deb [trusted=yes] $REPO/cuda /" > /etc/apt/sources.list.d/cuda.list
    USER root
    RUN apt-get update && apt-get install -y libnvinfer10
  verdict: ok
  packages:
    libnvinfer10: 10.13.2.6-1+cuda13.0
- name: user-cleans-empty-lists
  base: plain:1
  steps: |
    RUN apt-get update && apt-get install -y jq && rm -rf /var/lib/apt/lists/*
    USER nobody
    RUN rm -rf /var/lib/apt/lists/*
  verdict: ok
  packages:
    jq: 1.6-2
    libjq1: 1.6-2
- name: tmp-removed
  base: plain:1
  steps: |
    RUN rm -rf /tmp
    RUN apt-get update && apt-get install -y jq
  verdict: fail
  packages: {}
  codes:
  - step-fails
- name: tmp-made-again
  base: plain:1
  steps: |
    RUN rm -rf /tmp && mkdir -m 1777 /tmp
    RUN apt-get update && apt-get install -y jq
  verdict: ok
  packages:
    jq: 1.6-2
    libjq1: 1.6-2
- name: misspelt-apt
  base: plain:1
  steps: |
    RUN apt-get update && apt-get-install -y jq
  verdict: fail
  packages: {}
  codes:
  - command-not-found
- name: install-without-apt-get
  base: plain:1
  steps: |
    RUN apt-get update && install -y jq
  verdict: fail
  packages: {}
  codes:
  - step-fails
- name: yum-on-debian
  base: plain:1
  steps: |
    RUN yum install -y jq
  verdict: fail
  packages: {}
  codes:
  - command-not-found
- name: yum-as-a-fallback
  base: plain:1
  steps: |
    RUN (yum install -y jq || (apt-get update && apt-get install -y jq))
  verdict: ok
  packages:
    jq: 1.6-2
    libjq1: 1.6-2
- name: distro-switch
  base: plain:1
  steps: |
    RUN if command -v dnf; then dnf install -y jq; elif [ -f /etc/debian_version ] || [ -x /usr/bin/apt-get ]; then apt-get update && apt-get install -y jq; fi
  verdict: ok
  packages:
    jq: 1.6-2
    libjq1: 1.6-2
- name: run-twice
  base: plain:1
  steps: |
    RUN apt-get update && \
    RUN apt-get install -y jq
  verdict: fail
  packages: {}
  codes:
  - command-not-found
- name: cp-no-clobber
  base: plain:1
  steps: |
    RUN echo "deb [trusted=yes] $REPO/cuda /" > /tmp/c.list && cp -n /tmp/c.list /etc/apt/sources.list.d/
    RUN apt-get update && apt-get install -y libnccl2
  verdict: ok
  packages:
    libnccl2: 2.27.7-1+cuda13.0
- name: wrapper-shadows-apt-get
  base: plain:1
  steps: |
    RUN printf '#!/bin/sh\nexec /usr/bin/apt-get -y "$@"\n' > /usr/local/bin/apt-get && chmod +x /usr/local/bin/apt-get
    RUN apt-get update && apt-get install jq
  verdict: ok
  packages:
    jq: 1.6-2
    libjq1: 1.6-2
- name: env-with-assignment-in-a-variable
  base: plain:1
  steps: |
    ENV APT="DEBIAN_FRONTEND=noninteractive apt-get install -y"
    RUN apt-get update && $APT jq
  verdict: fail
  packages: {}
  codes:
  - command-not-found
- name: copy-from-a-later-stage
  base: plain:1
  steps: |
    COPY --from=late /x /x
    FROM $REGISTRY/plain:1 AS late
    RUN touch /x
    FROM $REGISTRY/plain:1
    COPY --from=0 /x /x
  verdict: fail
  packages: {}
  codes:
  - stage-order
- name: exec-form-single-quotes
  base: plain:1
  steps: |
    RUN ['apt-get', 'update']
  verdict: fail
  packages: {}
  codes:
  - command-not-found
- name: apt-purged-tool
  base: plain:1
  steps: |
    RUN apt-get update && apt-get install -y curl && apt-get purge -y curl && curl -fsSL $REPO/cuda/Release -o /tmp/x
  verdict: fail
  packages: {}
  codes:
  - command-not-found
- name: find-deletes-lists
  base: plain:1
  steps: |
    RUN apt-get update && apt-get install -y tini && find /var/lib/apt/lists -mindepth 1 -delete
    RUN apt-get install -y jq
  verdict: fail
  packages: {}
  codes:
  - no-package-lists
- name: rm-with-long-options
  base: plain:1
  steps: |
    RUN apt-get update && rm -rf --one-file-system /var/lib/apt/lists/*
    RUN apt-get install -y jq
  verdict: fail
  packages: {}
  codes:
  - no-package-lists
- name: cache-mount-over-var-lib-apt
  base: plain:1
  steps: |
    RUN rm -f /etc/apt/apt.conf.d/docker-clean; echo 'Binary::apt::APT::Keep-Downloaded-Packages "true";' > /etc/apt/apt.conf.d/keep-cache
    RUN --mount=type=cache,id=j1,target=/var/cache/apt,sharing=locked --mount=type=cache,id=j2,target=/var/lib/apt,sharing=locked apt-get update && apt-get install -y jq
    RUN apt-get install -y tini
  verdict: fail
  packages: {}
  codes:
  - no-package-lists
- name: overlay-from-a-scratch-stage
  base: plain:1 AS base
  steps: |
    FROM scratch AS settings
    COPY yes /etc/apt/apt.conf.d/90yes
    FROM base
    COPY --from=settings / /
    RUN apt-get update && apt-get install jq
  files:
    'yes': APT::Get::Assume-Yes "true";
  verdict: ok
  packages:
    jq: 1.6-2
    libjq1: 1.6-2
