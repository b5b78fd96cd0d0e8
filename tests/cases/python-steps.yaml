# More pip and uv steps, with verdicts recorded from real builds by `python -m tests.judge.lab run`.
# `said` is the first error printed.
- name: pip-cannot-uninstall-what-apt-installed
  base: py:1
  steps: |
    RUN apt-get update && apt-get install -y --no-install-recommends python3-ipy && rm -rf /var/lib/apt/lists/*
    ENV PIP_BREAK_SYSTEM_PACKAGES=1
    RUN pip install --upgrade pip
    RUN python3 -m pip uninstall -y ipy
  verdict: fail
  said: 'error: uninstall-distutils-installed-package'
- name: debians-pip-leaves-what-apt-installed
  base: py:1
  steps: |
    RUN apt-get update && apt-get install -y --no-install-recommends python3-ipy && rm -rf /var/lib/apt/lists/*
    ENV PIP_BREAK_SYSTEM_PACKAGES=1
    RUN pip uninstall -y ipy
  verdict: ok
- name: pip-replaces-apts-package-that-has-a-record
  base: py:1
  steps: |
    RUN apt-get update && apt-get install -y --no-install-recommends python3-blinker && rm -rf /var/lib/apt/lists/*
    ENV PIP_BREAK_SYSTEM_PACKAGES=1
    RUN pip install --upgrade pip
    RUN python3 -m pip install flask
  verdict: ok
- name: git-url-without-git
  base: slim-py:1
  steps: |
    RUN pip install --break-system-packages git+$REPO/x.git
  verdict: fail
  said: 'ERROR: Error [Errno 2] No such file or directory: ''git'' while executing command git version'
- name: apts-egg-info-folder-is-passed-over
  base: slim-py:1
  steps: |
    RUN pip install --break-system-packages --ignore-installed pip
    RUN pip uninstall --break-system-packages -y wheel
  verdict: ok
- name: apts-egg-info-folder-is-no-obstacle
  base: slim-py:1
  steps: |
    RUN pip install --break-system-packages --ignore-installed pip
    RUN pip install --break-system-packages -U setuptools wheel
  verdict: ok
- name: debians-pip-leaves-apts-packages
  base: slim-py:1
  steps: |
    RUN pip install --break-system-packages -U setuptools wheel pip
  verdict: ok
- name: upstream-pip-over-a-package-without-record
  base: slim-py:1
  steps: |
    RUN pip install --break-system-packages --ignore-installed pip
    RUN cd /usr/lib/python3/dist-packages && mkdir blinker-1.7.0.dist-info && printf 'Metadata-Version: 2.1\nName: blinker\nVersion: 1.7.0\n' > blinker-1.7.0.dist-info/METADATA
    RUN pip install --break-system-packages flask
  verdict: fail
  said: 'error: uninstall-no-record-file'
- name: upstream-pip-over-a-distutils-package
  base: slim-py:1
  steps: |
    RUN pip install --break-system-packages --ignore-installed pip
    RUN printf 'Metadata-Version: 1.1\nName: blinker\nVersion: 1.4\n' > /usr/lib/python3/dist-packages/blinker-1.4.egg-info
    RUN pip install --break-system-packages flask
  verdict: fail
  said: 'error: uninstall-distutils-installed-package'
- name: debians-pip-over-a-distutils-package
  base: slim-py:1
  steps: |
    RUN printf 'Metadata-Version: 1.1\nName: blinker\nVersion: 1.4\n' > /usr/lib/python3/dist-packages/blinker-1.4.egg-info
    RUN pip install --break-system-packages flask
  verdict: ok
- name: user-falls-back-on-home
  base: slim-py:1
  steps: |
    RUN useradd -m app
    USER app
    RUN pip install --break-system-packages flask && ~/.local/bin/flask
  verdict: ok
- name: users-script-is-off-the-path
  base: slim-py:1
  steps: |
    RUN useradd -m app
    USER app
    RUN pip install --break-system-packages flask && flask
  verdict: fail
  said: '/bin/sh: 1: flask: not found'
- name: prefix-and-target
  base: slim-py:1
  steps: |
    RUN pip install --prefix /install flask && pip install --target /t requests && test -d /install/local/lib/python3.11/dist-packages
  verdict: ok
- name: pip-config-set
  base: slim-py:1
  steps: |
    RUN pip config set global.break-system-packages true && pip config set global.extra-index-url $REPO/whl/cu124
    RUN pip install torch==2.4.0
  verdict: ok
- name: cache-purge-with-no-cache
  base: slim-py:1
  steps: |
    ENV PIP_NO_CACHE_DIR=1
    RUN pip cache purge
  verdict: fail
  said: 'ERROR: pip cache commands can not function since cache is disabled.'
- name: roots-venv-and-another-user
  base: slim-py:1
  steps: |
    RUN python3 -m venv /opt/venv
    ENV PATH=/opt/venv/bin:$PATH
    RUN useradd -m app
    USER app
    RUN pip install numpy
  verdict: fail
  said: 'ERROR: Could not install packages due to an OSError: [Errno 13] Permission denied: ''/opt/venv/lib/python3.11/site-packages/numpy.py'''
- name: user-flag-in-a-venv
  base: slim-py:1
  steps: |
    RUN python3 -m venv /opt/venv
    ENV PATH=/opt/venv/bin:$PATH
    RUN pip install --user numpy
  verdict: fail
  said: 'ERROR: Can not perform a ''--user'' install. User site-packages are not visible in this virtualenv.'
- name: uninstall-cannot-ask
  base: slim-py:1
  steps: |
    RUN python3 -m venv /opt/venv
    ENV PATH=/opt/venv/bin:$PATH
    RUN pip install flask && pip uninstall flask
  verdict: fail
  said: 'ERROR: Exception:'
- name: uninstalled-script-is-gone
  base: slim-py:1
  steps: |
    RUN python3 -m venv /opt/venv
    ENV PATH=/opt/venv/bin:$PATH
    RUN pip install flask && pip uninstall -y flask && flask
  verdict: fail
  said: '/bin/sh: 1: flask: not found'
- name: upgraded-pip-takes-a-newer-flag
  base: slim-py:1
  steps: |
    RUN python3 -m venv /opt/venv
    ENV PATH=/opt/venv/bin:$PATH
    RUN pip install -U pip && pip install --resume-retries 5 --no-cache 'vllm[audio]' --pre flashinfer-python
  verdict: ok
- name: no-network
  base: slim-py:1
  steps: |
    RUN python3 -m venv /opt/venv
    ENV PATH=/opt/venv/bin:$PATH
    RUN --network=none pip install --retries 0 numpy
  verdict: fail
  said: 'ERROR: Could not find a version that satisfies the requirement numpy (from versions: none)'
- name: downloaded-wheels-install-with-no-index
  base: slim-py:1
  steps: |
    RUN python3 -m venv /opt/venv
    ENV PATH=/opt/venv/bin:$PATH
    RUN pip download -d /w flask && pip install --no-index -f /w flask
  verdict: ok
- name: build-requirements-from-torchs-index
  base: slim-py:1
  steps: |
    RUN python3 -m venv /opt/venv
    ENV PATH=/opt/venv/bin:$PATH
    COPY pyproject.toml /app/
    RUN pip install /app --index-url $REPO/whl/cu124
  files:
    pyproject.toml: |
      [build-system]
      requires = ["setuptools"]
      [project]
      name = "trainer"
      version = "1.0"
      dependencies = ["torch"]
  verdict: fail
  said: 'error: subprocess-exited-with-error'
- name: venv-in-a-stage-without-python
  dockerfile: |
    ARG REGISTRY
    FROM $REGISTRY/slim-py:1 AS builder
    ARG REPO
    RUN python3 -m venv /opt/venv
    FROM $REGISTRY/slim:1
    COPY --from=builder /opt/venv /opt/venv
    RUN /opt/venv/bin/pip install numpy
  verdict: fail
  said: '/bin/sh: 1: /opt/venv/bin/pip: not found'
- name: uv-venv-has-no-pip
  base: slim-py:1
  steps: |
    RUN pip install --break-system-packages uv==0.8.22
    RUN uv venv /opt/venv && /opt/venv/bin/python -m pip install numpy
  verdict: fail
  said: '/opt/venv/bin/python: No module named pip'
- name: uv-system-is-externally-managed
  base: slim-py:1
  steps: |
    RUN pip install --break-system-packages uv==0.8.22
    RUN uv pip install --system numpy
  verdict: fail
  said: 'error: The interpreter at /usr is externally managed, and indicates the following:'
- name: uv-index-url-beside-the-default-index
  base: slim-py:1
  steps: |
    RUN pip install --break-system-packages uv==0.8.22
    RUN uv venv && uv pip install torch==2.8.0 --index-url $REPO/whl/cu124
  verdict: ok
- name: uv-index-url-in-a-file
  base: slim-py:1
  steps: |
    RUN pip install --break-system-packages uv==0.8.22
    RUN uv venv && printf -- "--index-url $REPO/whl/cu124\ntorch==2.8.0\n" > r.txt && uv pip install -r r.txt
  verdict: ok
- name: uv-has-no-ignore-installed
  base: slim-py:1
  steps: |
    RUN pip install --break-system-packages uv==0.8.22
    RUN uv venv && uv pip install --ignore-installed numpy
  verdict: fail
  said: 'error: unexpected argument ''--ignore-installed'' found'
- name: uv-sync-without-its-lock
  base: slim-py:1
  steps: |
    RUN pip install --break-system-packages uv==0.8.22
    WORKDIR /app
    RUN printf '[project]\nname = "app"\nversion = "1"\n' > pyproject.toml && uv sync --frozen
  verdict: fail
  said: 'error: Unable to find lockfile at `uv.lock`. To create a lockfile, run `uv lock` or `uv sync`.'
- name: uv-lock-has-no-file-for-this-glibc
  base: slim-py:1
  steps: |
    RUN pip install --break-system-packages uv==0.8.22
    WORKDIR /app
    COPY pyproject.toml uv.lock ./
    RUN uv sync --frozen
  files:
    pyproject.toml: |
      [project]
      name = "app"
      version = "1"
      requires-python = ">=3.11"
      dependencies = ["nixl"]
    uv.lock: |
      version = 1
      revision = 3
      requires-python = ">=3.11"

      [[package]]
      name = "app"
      version = "1"
      source = { virtual = "." }
      dependencies = [{ name = "nixl" }]

      [package.metadata]
      requires-dist = [{ name = "nixl" }]

      [[package]]
      name = "nixl"
      version = "0.7.0"
      source = { registry = "http://127.0.0.1/simple" }
      wheels = [{ url = "http://127.0.0.1/simple/nixl/nixl-0.7.0-cp311-cp311-manylinux_2_39_x86_64.whl" }]
  verdict: fail
  said: 'error: Distribution `nixl==0.7.0 @ registry+http://127.0.0.1/simple` can''t be installed because it doesn''t have a source distribution or wheel for the current platform'
