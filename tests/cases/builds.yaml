# Verdicts recorded from real builds (Docker 26.1, apt 2.6.1, linux/amd64) in tests/rig/whole_world.py. `said`: the first error printed.
# `may_be_unknown`: only running a program could settle it, so `unknown` is right too.
- name: signed-by-unreadable-key-umask
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/tools:1
    ARG REPO
    RUN umask 077 && curl -fsSL $REPO/vendor/3bf863cc.pub | gpg --dearmor -o /etc/apt/keyrings/nv.gpg
    RUN echo "deb [signed-by=/etc/apt/keyrings/nv.gpg] $REPO/vendor /" > /etc/apt/sources.list.d/nv.list && apt-get update && apt-get install -y cuda-cudart-12-4
  verdict: fail
  said: 'The following signatures couldn''t be verified because the public key is not available: NO_PUBKEY 48E8ED688460B4CD'
- name: cache-mount-on-tmp
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/plain:1
    ARG REPO
    ADD --chmod=644 $REPO/vendor/keyring.gpg /etc/apt/keyrings/nv.gpg
    RUN echo "deb [signed-by=/etc/apt/keyrings/nv.gpg] $REPO/vendor /" > /etc/apt/sources.list.d/nv.list
    RUN --mount=type=cache,id=s3,target=/tmp apt-get update && apt-get install -y cuda-cudart-12-4
  verdict: fail
  said: 'W: GPG error: $REPO/vendor  InRelease: Couldn''t create temporary file /tmp/apt.conf.bzZ5Dz for passing config to apt-key'
- name: key-under-root-home
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/tools:1
    ARG REPO
    RUN curl -fsSL $REPO/vendor/keyring.gpg -o /root/v.gpg \
     && echo "deb [signed-by=/root/v.gpg] $REPO/vendor /" > /etc/apt/sources.list.d/v.list && apt-get update && apt-get install -y cuda-cudart-12-4
  verdict: fail
  said: 'The following signatures couldn''t be verified because the public key is not available: NO_PUBKEY 48E8ED688460B4CD'
- name: copy-of-tmp-changes-mode
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/plain:1
    ARG REPO
    ADD --chmod=644 $REPO/vendor/keyring.gpg /etc/apt/keyrings/v.gpg
    RUN chmod -R 755 /tmp
    RUN echo "deb [signed-by=/etc/apt/keyrings/v.gpg] $REPO/vendor /" > /etc/apt/sources.list.d/v.list && apt-get update && apt-get install -y cuda-cudart-12-4
  verdict: fail
  said: 'W: GPG error: $REPO/vendor  InRelease: Couldn''t create temporary file /tmp/apt.conf.gtFUrP for passing config to apt-key'
- name: sudo-user-not-in-sudoers
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/debian:12
    RUN apt-get update && apt-get install -y --no-install-recommends sudo && useradd -m dev
    USER dev
    RUN sudo apt-get update && sudo apt-get install -y --no-install-recommends jq
  verdict: fail
  said: 'sudo: a terminal is required to read the password; either use the -S option to read from standard input or configure an askpass helper'
- name: conffile-prompt
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/debian:12
    RUN mkdir -p /etc && echo 'dev ALL=(ALL) NOPASSWD:ALL' >> /etc/sudoers
    RUN apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends sudo
  verdict: fail
  said: end of file on stdin at conffile prompt
- name: makefile-runs-apt
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/debian:12
    RUN apt-get update && apt-get install -y --no-install-recommends make
    COPY Makefile /src/
    RUN make -C /src deps
  files:
    Makefile: "deps:\n\tapt-get install -y libgl1-mesa-nope\n"
  verdict: fail
  said: 'E: Unable to locate package libgl1-mesa-nope'
  may_be_unknown: true
- name: cache-mount-tmp-debian
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/debian:12
    RUN --mount=type=cache,id=s9,target=/tmp apt-get update && apt-get install -y --no-install-recommends jq
  verdict: fail
  said: 'W: GPG error: http://mirror.example.org/debian bookworm InRelease: Couldn''t create temporary file /tmp/apt.conf.JqHZul for passing config to apt-key'
- name: bind-mount-context-on-tmp
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/debian:12
    RUN --mount=type=bind,target=/tmp apt-get update && apt-get install -y --no-install-recommends jq
  verdict: fail
  said: 'W: GPG error: http://mirror.example.org/debian bookworm InRelease: Couldn''t create temporary file /tmp/apt.conf.cx8pNn for passing config to apt-key'
- name: copy-rootfs-overlay-with-tmp
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/debian:12
    COPY rootfs/ /
    RUN apt-get update && apt-get install -y --no-install-recommends jq
  files:
    rootfs/tmp/req.txt: |
      x
  verdict: fail
  said: 'W: GPG error: http://mirror.example.org/debian bookworm InRelease: Couldn''t create temporary file /tmp/apt.conf.thrrkp for passing config to apt-key'
- name: copy-stage-tmp-to-tmp
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/debian:12 AS b
    RUN mkdir -p /out/tmp && echo x > /out/tmp/a
    FROM ${REGISTRY}/debian:12
    COPY --from=b /out/ /
    RUN apt-get update
  verdict: fail
  said: 'W: GPG error: http://mirror.example.org/debian bookworm InRelease: Couldn''t create temporary file /tmp/apt.conf.HeBSrT for passing config to apt-key'
- name: ro-cache-mount
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/plain:1
    RUN --mount=type=cache,id=s14,target=/var/lib/apt/lists,ro apt-get update && apt-get install -y jq
  verdict: fail
  said: 'E: List directory /var/lib/apt/lists/partial is missing. - Acquire (30: Read-only file system)'
- name: crlf-run-heredoc
  dockerfile: "ARG REGISTRY\r\nFROM ${REGISTRY}/plain:1\r\nRUN <<EOF\r\nset -e\r\napt-get update\r\napt-get install -y jq\r\nEOF\r\n"
  verdict: fail
  said: Illegal option -
- name: crlf-copy-heredoc
  dockerfile: "ARG REGISTRY\r\nFROM ${REGISTRY}/plain:1\r\nCOPY <<EOF /i.sh\r\napt-get update\r\napt-get install -y jq\r\nEOF\r\nRUN sh -e /i.sh\r\n"
  verdict: fail
  said: 'E: Invalid operation update'
- name: nbsp-indent
  dockerfile: |
    ARG REGISTRY
    # Entraînement
    FROM ${REGISTRY}/plain:1
    LABEL a="José"
    RUN apt-get update && \
      apt-get install -y jq
  verdict: fail
  said: '/bin/sh: 1:   apt-get: not found'
- name: purge-curl-of-base
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/tools:1
    ARG REPO
    RUN apt-get purge -y curl
    RUN curl -fsSLO $REPO/dl/data.zip
  verdict: fail
  said: '/bin/sh: 1: curl: not found'
- name: purge-gnupg-then-dearmor
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/tools:1
    ARG REPO
    RUN apt-get purge -y --auto-remove gnupg gpg
    RUN curl -fsSL $REPO/vendor/3bf863cc.pub | gpg --dearmor -o /etc/apt/keyrings/v.gpg
  verdict: fail
  said: '/bin/sh: 1: gpg: not found'
- name: curl-missing-after-pip-step
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/py:1
    ARG REPO
    RUN pip install --break-system-packages --no-index $REPO/simple/demo/demo-1.0-py3-none-any.whl
    RUN curl -fsSLO $REPO/vendor/cuda-keyring_1.1-1_all.deb && dpkg -i cuda-keyring_1.1-1_all.deb
  verdict: fail
  said: '/bin/sh: 1: curl: not found'
- name: add-apt-repository-missing-after-pip
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/py:1
    ARG REPO
    RUN pip --version
    RUN add-apt-repository -y "deb [trusted=yes] $REPO/cuda /" && apt-get update
  verdict: fail
  said: '/bin/sh: 1: add-apt-repository: not found'
- name: sudo-missing-after-pip
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/py:1
    ARG REPO
    RUN pip install --break-system-packages --no-index $REPO/simple/demo/demo-1.0-py3-none-any.whl
    RUN sudo apt-get update && sudo apt-get install -y --no-install-recommends jq
  verdict: fail
  said: '/bin/sh: 1: sudo: not found'
- name: curl-missing-after-useradd-only
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/plain:1
    ARG REPO
    RUN useradd -m dev
    RUN curl -fsSLO $REPO/dl/data.zip
  verdict: fail
  said: '/bin/sh: 1: curl: not found'
- name: add-apt-repository-contrib
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/debian:12
    RUN apt-get update && apt-get install -y --no-install-recommends software-properties-common
    RUN add-apt-repository -y contrib && apt-get update && apt-get install -y --no-install-recommends nvidia-modprobe
  verdict: ok
- name: update-only-one-list
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/cuda:12.4.1-base
    ARG REPO
    RUN apt-get update
    RUN echo "deb [trusted=yes] $REPO/rocm stable main" > /etc/apt/sources.list.d/r.list && apt-get update -o Dir::Etc::sourcelist="sources.list.d/r.list" -o Dir::Etc::sourceparts="-" -o APT::Get::List-Cleanup="0" && apt-get install -y jq rocminfo=1.0.0.60200-66~22.04
  verdict: ok
- name: curl-output-dir
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/tools:1
    ARG REPO
    RUN curl -fsSL --create-dirs --output-dir /tmp/debs -O $REPO/vendor/cuda-keyring_1.1-1_all.deb && dpkg -i -R /tmp/debs && apt-get update && apt-get install -y cuda-nvtx-12-4
  verdict: ok
- name: dpkg-x-keyring
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/tools:1
    ARG REPO
    RUN curl -fsSLO $REPO/vendor/cuda-keyring_1.1-1_all.deb && dpkg -x cuda-keyring_1.1-1_all.deb / && apt-get update && apt-get install -y cuda-nvtx-12-4
  verdict: ok
- name: add-apt-repository-component-flag
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/debian:12
    RUN apt-get update && apt-get install -y --no-install-recommends software-properties-common
    RUN apt-add-repository -y --component contrib && apt-get update && apt-get install -y --no-install-recommends nvidia-modprobe
  verdict: ok
- name: gdebi-style-su-adds-source
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/plain:1
    ARG REPO
    RUN su -c "echo 'deb [trusted=yes] $REPO/cuda /' > /etc/apt/sources.list.d/c.list" root && apt-get update && apt-get install -y cuda-nvtx-12-4
  verdict: ok
- name: python-script-adds-source
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/py:1
    ARG REPO
    COPY add_repo.py /tmp/
    RUN python3 /tmp/add_repo.py $REPO && apt-get update && apt-get install -y cuda-nvtx-12-4
  files:
    add_repo.py: |
      import sys
      open("/etc/apt/sources.list.d/cuda.list", "w").write(f"deb [trusted=yes] {sys.argv[1]}/cuda /\n")
  verdict: ok
  may_be_unknown: true
- name: makefile-adds-source
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/debian:12
    ARG REPO
    RUN apt-get update && apt-get install -y --no-install-recommends make
    COPY Makefile /src/
    ARG REPO
    RUN make -C /src repo && apt-get update && apt-get install -y cuda-nvtx-12-4
  files:
    Makefile: "repo:\n\techo \"deb [trusted=yes] $(REPO)/cuda /\" > /etc/apt/sources.list.d/cuda.list\n"
  verdict: ok
  may_be_unknown: true
- name: update-by-unmodelled-then-install
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/plain:1
    RUN su -c 'apt-get update' root && apt-get install -y jq
  verdict: ok
- name: unhold-by-su
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/cuda:12.4.1-cudnn-devel
    RUN su -c 'apt-mark unhold libnccl2 libnccl-dev' root && apt-get update && apt-get install -y libnccl2=2.23.4-1+cuda12.4 libnccl-dev=2.23.4-1+cuda12.4
  verdict: ok
- name: flock-wraps-update
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/plain:1
    RUN flock /tmp/apt.lock apt-get update && apt-get install -y jq
  verdict: ok
- name: su-update-own-step
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/plain:1
    RUN su -c 'apt-get update' root
    RUN apt-get install -y jq
  verdict: ok
- name: dpkg-unpack-configure
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/plain:1
    ARG REPO
    ADD $REPO/vendor/cuda-keyring_1.1-1_all.deb /tmp/k.deb
    RUN dpkg --unpack /tmp/k.deb && dpkg --configure -a && apt-get update && apt-get install -y cuda-nvtx-12-4
  verdict: ok
- name: deb-wrong-checksum
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/tools:1
    ARG REPO
    RUN wget -q $REPO/vendor/cuda-keyring_1.1-1_all.deb && echo "d93190d50b98ad4699ff40f4f7af50f16a76dac3bb8da1eaaf366d47898ff8df  cuda-keyring_1.1-1_all.deb" | sha256sum -c - && dpkg -i cuda-keyring_1.1-1_all.deb && apt-get update
  verdict: fail
  said: 'cuda-keyring_1.1-1_all.deb: FAILED'
- name: no-git
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/plain:1
    ARG REPO
    RUN apt-get update && apt-get install -y jq
    RUN git clone $REPO/repo.git /src
  verdict: fail
  said: '/bin/sh: 1: git: not found'
- name: no-make
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/tools:1
    ARG REPO
    RUN curl -fsSL $REPO/dl/src-1.0.tar.gz | tar -xz -C /opt && cd /opt/src-1.0 && make -j"$(nproc)"
  verdict: fail
  said: '/bin/sh: 1: make: not found'
- name: python-is-not-python3
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/py:1
    RUN python -m venv /opt/venv
  verdict: fail
  said: '/bin/sh: 1: python: not found'
- name: pep668-pip
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/py:1
    ARG REPO
    RUN pip3 install --no-cache-dir --no-index $REPO/simple/demo/demo-1.0-py3-none-any.whl
  verdict: fail
  said: 'error: externally-managed-environment'
- name: pip-requirements-not-copied
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/py:1
    WORKDIR /app
    RUN pip install --break-system-packages --no-index -r requirements.txt
  files:
    requirements.txt: ''
  verdict: fail
  said: 'ERROR: Could not open requirements file: [Errno 2] No such file or directory: ''requirements.txt'''
- name: venv-without-python3-venv
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/debian:12
    RUN apt-get update && apt-get install -y --no-install-recommends python3
    RUN python3 -m venv /opt/venv
  verdict: fail
  said: 'Failing command: /opt/venv/bin/python3'
- name: copy-many-to-a-file
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/plain:1
    COPY a.txt b.txt /app
    RUN cat /app/a.txt
  files:
    a.txt: |
      a
    b.txt: |
      b
  verdict: fail
  said: 'cat: /app/a.txt: Not a directory'
- name: user-never-created
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/plain:1
    RUN apt-get update && apt-get install -y jq
    USER trainer
    RUN echo hello
  verdict: fail
  said: Dockerfile:5
- name: useradd-uid-taken
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/plain:1
    RUN useradd -m -u 1000 ubuntu
    RUN useradd -m -u 1000 trainer
  verdict: fail
  said: 'useradd: UID 1000 is not unique'
- name: bash-takes-uid-from-an-arg
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/plain:1
    SHELL ["/bin/bash", "-uc"]
    ARG UID=1000
    RUN groupadd -g $UID app && echo $HOSTNAME $SHELL $TERM
  verdict: ok
- name: cache-mount-rm-of-mount-point
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/plain:1
    RUN --mount=type=cache,id=s2,target=/var/cache/apt apt-get update && apt-get install -y jq && rm -rf /var/lib/apt/lists/* /var/cache/apt
  verdict: fail
  said: 'rm: cannot remove ''/var/cache/apt'': Device or resource busy'
- name: ln-python-twice
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/py:1
    RUN ln -s /usr/bin/python3 /usr/bin/python && ln -s /usr/bin/pip3 /usr/bin/pip
  verdict: fail
  said: 'ln: failed to create symbolic link ''/usr/bin/pip'': File exists'
- name: conda-not-on-path
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/tools:1
    ARG REPO
    RUN wget -q $REPO/dl/install.sh -O /tmp/m.sh && bash /tmp/m.sh -b -p /opt/conda && rm /tmp/m.sh
    RUN conda install -y numpy
  verdict: fail
  said: '/bin/sh: 1: conda: not found'
- name: shell-conda-run
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/plain:1
    SHELL ["conda", "run", "-n", "base", "/bin/bash", "-c"]
    RUN echo hi
  verdict: fail
  said: 'runc run failed: unable to start container process: exec: "conda": executable file not found in $PATH'
- name: expose-and-env-slips
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/plain:1
    EXPOSE 8888 # jupyter
    RUN apt-get update && apt-get install -y jq
  verdict: fail
  said: 'Invalid containerPort: #'
- name: systemctl-in-build
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/plain:1
    RUN apt-get update && apt-get install -y jq && systemctl enable ssh
  verdict: fail
  said: '/bin/sh: 1: systemctl: not found'
- name: nvidia-smi-in-build
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/cuda:12.4.1-base
    RUN nvidia-smi
  verdict: fail
  said: '/bin/sh: 1: nvidia-smi: not found'
- name: purge-python3-that-pip-needs
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/py:1
    RUN apt-get purge -y --auto-remove python3-pip && pip --version
  verdict: fail
  said: '/bin/sh: 1: pip: not found'
- name: workdir-is-a-file
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/plain:1
    COPY a.txt /app
    WORKDIR /app
    RUN apt-get update
  files:
    a.txt: |
      a
  verdict: fail
  said: 'mkdir /app: not a directory'
- name: healthcheck-and-volume
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/plain:1
    VOLUME /var/lib/apt/lists
    HEALTHCHECK --interval=30 CMD true
    RUN apt-get update && apt-get install -y jq
  verdict: fail
  said: 'dockerfile parse error on line 4: time: missing unit in duration "30"'
- name: copy-rootfs-overlay-with-bin
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/debian:12
    COPY rootfs/ /
    RUN apt-get update && apt-get install -y --no-install-recommends jq
  files:
    rootfs/bin/hello: |
      #!/bin/sh
  verdict: fail
  said: 'cannot copy to non-directory: /bin'
- name: bind-mount-then-download-into-it
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/tools:1
    ARG REPO
    RUN --mount=type=bind,target=/src cd /src && curl -fsSLO $REPO/vendor/cuda-keyring_1.1-1_all.deb && dpkg -i cuda-keyring_1.1-1_all.deb
  verdict: fail
  said: 'curl: (23) Failure writing output to destination'
- name: python-version-in-package-name
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/py:1
    RUN apt-get update && PY=$(python3 -c 'import sys; print("%d.%d" % sys.version_info[:2])') && apt-get install -y --no-install-recommends python${PY}-venv
  verdict: ok
  may_be_unknown: true
- name: key-by-python-urllib
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/py:1
    ARG REPO
    RUN python3 -c "import urllib.request as u; u.urlretrieve('$REPO/vendor/cuda-keyring_1.1-1_all.deb', '/tmp/k.deb')" && dpkg -i /tmp/k.deb && apt-get update && apt-get install -y cuda-cudart-12-4
  verdict: ok
  may_be_unknown: true
- name: key-by-apt-helper
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/plain:1
    ARG REPO
    RUN /usr/lib/apt/apt-helper download-file $REPO/vendor/keyring.gpg /tmp/v.gpg && install -m644 /tmp/v.gpg /etc/apt/keyrings/v.gpg \
     && echo "deb [signed-by=/etc/apt/keyrings/v.gpg] $REPO/vendor /" > /etc/apt/sources.list.d/v.list && apt-get update && apt-get install -y cuda-cudart-12-4
  verdict: ok
- name: gpg-no-default-keyring-import
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/tools:1
    ARG REPO
    RUN curl -fsSL $REPO/vendor/3bf863cc.pub | gpg --no-default-keyring --keyring gnupg-ring:/etc/apt/trusted.gpg.d/v.gpg --import && chmod 644 /etc/apt/trusted.gpg.d/v.gpg && echo "deb $REPO/vendor /" > /etc/apt/sources.list.d/v.list && apt-get update && apt-get install -y cuda-cudart-12-4
  verdict: ok
- name: grep-oP-version
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/cuda:12.4.1-base
    RUN apt-get update && V=$(apt-cache show libnccl2 | grep -oP '(?<=^Version: ).*cuda12\.4' | sort -V | tail -1) && apt-get install -y libnccl2=$V libnccl-dev=$V
  verdict: ok
- name: wget-P-and-continue
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/tools:1
    ARG REPO
    RUN wget -nv -c --show-progress --progress=bar:force:noscroll -P /tmp/debs $REPO/dl/agent_1.0_amd64.deb $REPO/vendor/cuda-keyring_1.1-1_all.deb && apt-get update && apt-get install -y /tmp/debs/*.deb && apt-get update && apt-get install -y cuda-nvtx-12-4
  verdict: ok
- name: su-c-and-runuser
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/plain:1
    RUN useradd -m dev && su dev -c 'echo hi > ~/x' && su -c 'apt-get update && apt-get install -y jq' root
  verdict: ok
- name: bash-env-sets-version
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/cuda:12.4.1-base
    RUN echo 'export NCCL=2.21.5-1+cuda12.4' > /etc/build.env
    ENV BASH_ENV=/etc/build.env
    SHELL ["/bin/bash","-c"]
    RUN apt-get update && apt-get install -y libnccl2=$NCCL
  verdict: ok
- name: profile-d-login-shell
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/cuda:12.4.1-base
    RUN echo 'export NCCL=2.21.5-1+cuda12.4' > /etc/profile.d/nccl.sh
    SHELL ["/bin/bash","-lc"]
    RUN apt-get update && apt-get install -y libnccl2=$NCCL
  verdict: ok
- name: wget-two-urls
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/tools:1
    ARG REPO
    RUN wget -q $REPO/dl/agent_1.0_amd64.deb $REPO/vendor/cuda-keyring_1.1-1_all.deb && apt-get update && apt-get install -y ./*.deb
  verdict: ok
- name: dpkg-deb-extract-then-cp
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/tools:1
    ARG REPO
    RUN curl -fsSLO $REPO/vendor/cuda-keyring_1.1-1_all.deb && dpkg-deb -x cuda-keyring_1.1-1_all.deb /tmp/k && cp -r /tmp/k/etc /tmp/k/usr / && apt-get update && apt-get install -y cuda-nvtx-12-4
  verdict: ok
- name: perl-edits-sources
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/debian:12
    RUN perl -pi -e 's/ main$/ main contrib/' /etc/apt/sources.list && apt-get update && apt-get install -y --no-install-recommends nvidia-modprobe
  verdict: ok
  may_be_unknown: true
- name: local-repo-installer-deb
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/tools:1
    ARG REPO
    RUN mkdir -p /tmp/p/DEBIAN /tmp/p/etc/apt/sources.list.d && printf 'Package: site-repo\nVersion: 1\nArchitecture: all\nMaintainer: x\nDescription: x\n' > /tmp/p/DEBIAN/control && echo "deb [trusted=yes] $REPO/cuda /" > /tmp/p/etc/apt/sources.list.d/c.list && dpkg-deb -b /tmp/p /tmp/p.deb && dpkg -i /tmp/p.deb && apt-get update && apt-get install -y cuda-nvtx-12-4
  verdict: ok
  may_be_unknown: true
- name: wget-lowercase-o
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/tools:1
    ARG REPO
    RUN wget -q $REPO/dl/agent_1.0_amd64.deb -o /tmp/agent.deb && apt-get update && apt-get install -y /tmp/agent.deb
  verdict: fail
  said: 'E: read, still have 8 to read but none left'
- name: copy-missing-file
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/plain:1
    COPY requirements.txt /app/
    RUN apt-get update && apt-get install -y jq
  verdict: fail
  said: 'failed to compute cache key: failed to calculate checksum of ref … "/requirements.txt": not found'
- name: copy-from-stage-missing-path
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/plain:1 AS builder
    RUN mkdir /out && echo x > /out/a
    FROM ${REGISTRY}/plain:1
    COPY --from=builder /opt/venv /opt/venv
  verdict: fail
  said: 'failed to compute cache key: failed to calculate checksum of ref … "/opt/venv": not found'
- name: network-none
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/plain:1
    RUN apt-get update
    RUN --network=none apt-get install -y jq
  verdict: fail
  said: 'E: Failed to fetch $REPO/distro/./libjq1_1.6-2.deb  Could not connect to $REGISTRY (127.0.0.1). - connect (111: Connection refused)'
- name: rm-var-lib-dpkg-then-apt
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/plain:1
    RUN apt-get update && apt-get install -y jq && rm -rf /var/lib/apt /var/lib/dpkg /var/lib/cache /var/lib/log
    RUN apt-get update && apt-get install -y tini
  verdict: fail
  said: 'E: Could not open lock file /var/lib/dpkg/lock-frontend - open (2: No such file or directory)'
- name: keyrings-mkdir-m-644
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/tools:1
    ARG REPO
    RUN rmdir /etc/apt/keyrings; mkdir -p -m 0700 /etc/apt/keyrings && curl -fsSL $REPO/vendor/keyring.gpg -o /etc/apt/keyrings/v.gpg \
     && echo "deb [signed-by=/etc/apt/keyrings/v.gpg] $REPO/vendor /" > /etc/apt/sources.list.d/v.list && apt-get update && apt-get install -y cuda-cudart-12-4
  verdict: fail
  said: 'The following signatures couldn''t be verified because the public key is not available: NO_PUBKEY 48E8ED688460B4CD'
- name: python-script-runs-apt
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/py:1
    COPY deps.py /tmp/
    RUN python3 /tmp/deps.py
  files:
    deps.py: |
      import subprocess
      subprocess.check_call(["apt-get", "update"])
      subprocess.check_call(["apt-get", "install", "-y", "libgl1-mesa-nope"])
  verdict: fail
  said: 'E: Unable to locate package libgl1-mesa-nope'
  may_be_unknown: true
- name: deb-src-and-build-dep
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/debian:12
    RUN apt-get update && apt-get build-dep -y jq
  verdict: fail
  said: 'E: You must put some ''deb-src'' URIs in your sources.list'
- name: cache-mount-reused-no-update
  dockerfile: |
    ARG REGISTRY
    FROM ${REGISTRY}/plain:1
    RUN --mount=type=cache,id=s12,target=/var/lib/apt/lists apt-get update
    RUN --mount=type=cache,id=s13,target=/var/lib/apt/lists apt-get install -y jq
  verdict: fail
  said: 'E: Unable to locate package jq'
  may_be_unknown: true
