# Stretches of Dockerfiles as people write them, for generator.py. Each is a Jinja template.
# pick() chooses among spellings. slip() gives its first argument, or now and then one of the others.
# use() names a program that the Dockerfile should install first, and file() puts a file in the context.
as root:
  key-dearmored: |
    {% set key = pick("/usr/share/keyrings", "/etc/apt/keyrings") ~ "/nvidia.gpg" %}
    RUN {{ slip("", "umask 077 && ") }}{{ get(slip("vendor/3bf863cc.pub", "vendor/7fa2af80.pub", "vendor/3bf863cd.pub")) }} | {{ use("gpg") }} --dearmor {{ pick("-o", ">", "--yes -o", "| tee") }} {{ key }} \
     && echo "deb [signed-by={{ slip(key, "/usr/share/keyrings/cuda.gpg") }}] $REPO/vendor /" > /etc/apt/sources.list.d/nvidia.list \
     && {{ install(slip("cuda-cudart-12-4", "cuda-cudart-12-5")) }}
  key-by-dd: |
    RUN {{ get("vendor/keyring.gpg") }} | dd of=/usr/share/keyrings/githubcli.gpg {{ pick("", "status=none") }} \
     && chmod {{ slip("go+r", "600", "go-r") }} /usr/share/keyrings/githubcli.gpg \
     && echo "deb [arch=$(dpkg --print-architecture) signed-by=/usr/share/keyrings/githubcli.gpg] $REPO/tools {{ slip("bookworm", "stable") }} main" | tee /etc/apt/sources.list.d/gh.list > /dev/null \
     && {{ install(pick("gh", "gh=2.40.0", "gh=2.41.*")) }}
  key-armoured: |
    {% set key = "/etc/apt/keyrings/docker." ~ slip("asc", "gpg") %}
    RUN install -m {{ slip("0755", "0700") }} -d /etc/apt/keyrings && {{ save("vendor/3bf863cc.pub", key) }} && chmod a+r {{ key }}
    RUN echo "deb [signed-by={{ key }}] $REPO/tools {{ pick('$(. /etc/os-release && echo "$VERSION_CODENAME")', "bookworm") }} main" > /etc/apt/sources.list.d/docker.list \
     && {{ install("docker-ce-cli" ~ slip("", "=24.0.7-1~debian.12~bookworm")) }}
  key-imported-and-exported: |
    RUN export GNUPGHOME="$(mktemp -d)" && {{ save(slip("vendor/3bf863cc.pub", "vendor/7fa2af80.pub"), "/tmp/key.pub") }} \
     && {{ use("gpg") }} --batch --import /tmp/key.pub && gpg --batch --export {{ pick("> /etc/apt/trusted.gpg.d/v.gpg", "--armor > /etc/apt/trusted.gpg.d/v.asc", "-o /etc/apt/trusted.gpg.d/v.gpg") }} \
     && rm -rf "$GNUPGHOME" && echo "deb $REPO/tools bookworm main" >> /etc/apt/sources.list && {{ install("gh") }}
  key-in-own-keyring: |
    RUN {{ get("vendor/3bf863cc.pub") }} | {{ use("gpg") }} --no-default-keyring --keyring {{ slip("gnupg-ring:", "") }}/etc/apt/trusted.gpg.d/own.gpg --import \
     && {{ slip("chmod 644 /etc/apt/trusted.gpg.d/own.gpg", "true") }} && echo "deb $REPO/tools bookworm main" > /etc/apt/sources.list.d/own.list && {{ install("gh") }}
  key-by-apt-key: |
    RUN {{ get(slip("vendor/3bf863cc.pub", "vendor/7fa2af80.pub")) }} | {{ "apt-key" if use("gpg") }} add - \
     && {{ get("tools/tools.list") }} | tee /etc/apt/sources.list.d/tools.list && {{ install("nvidia-container-toolkit") }}
  key-by-add: |
    ADD {{ slip("--chmod=644 ", "") }}$REPO/vendor/{{ slip("keyring.gpg", "keyring.asc") }} /usr/share/keyrings/toolkit.gpg
    RUN {{ get("tools/tools.list") }} | sed 's#deb http#deb [signed-by=/usr/share/keyrings/toolkit.gpg] http#g' > /etc/apt/sources.list.d/toolkit.list \
     && {{ install("nvidia-container-toolkit=1.16.1-1 libnvidia-container1=" ~ slip("1.16.1-1", "1.16.1")) }}
  keyring-package: |
    {% set deb = "cuda-keyring_" ~ slip("1.1-1", "1.0-1") ~ "_all.deb" %}
    RUN cd /tmp && {{ use("wget") }} -q $REPO/vendor/{{ deb }} && {{ pick("dpkg -i " ~ deb, "apt-get install -y ./" ~ deb, "dpkg --unpack " ~ deb ~ " && dpkg --configure -a", "dpkg -x " ~ deb ~ " /") }} \
     && rm {{ slip(deb, "cuda-keyring.deb") }} && {{ install(pick("cuda-nvtx-12-4", "libcublas-12-4", "libcudnn9-cuda-12=9.1.0.70-1")) }}
  deb822-heredoc: |
    COPY <<EOF /etc/apt/sources.list.d/cuda.sources
    Types: deb
    URIs: $REPO/{{ slip("cuda", "cuda/x86_64") }}
    Suites: /
    Trusted: yes
    EOF
    RUN {{ install("libnccl2=2.21.5-1+cuda12.4 " ~ slip("libnccl-dev=2.21.5-1+cuda12.4", "libnccl-dev")) }}
  newest-version: |
    RUN echo "deb [trusted=yes] $REPO/cuda /" > /etc/apt/sources.list.d/c.list && apt-get update \
     && V=$({{ pick("apt-cache madison libnccl2 | awk '{print $3}' | grep", "apt-cache show libnccl2 | sed -n 's/^Version: //p' | grep", "apt list -a libnccl2 2>/dev/null | cut -d' ' -f2 | grep -F") }} cuda{{ slip("12.4", "12.5") }} | {{ pick("sort -V | tail -1", "sort -rV | head -n1") }}) \
     && apt-get install -y libnccl2=$V libnccl-dev=$V
  one-list-updated: |
    RUN {{ slip("apt-get update", "true") }} && echo "deb [trusted=yes] $REPO/rocm stable main" > /etc/apt/sources.list.d/rocm.list \
     && apt-get update -o Dir::Etc::sourcelist=sources.list.d/rocm.list -o Dir::Etc::sourceparts=- -o APT::Get::List-Cleanup={{ slip("0", "1") }} \
     && apt-get install -y rocminfo tini
  local-deb: |
    {% set deb = slip("agent_1.0_$(dpkg --print-architecture)", "agent_1.0_arm64", "old_1.0_amd64", "clash_1.0_amd64", "agent_1.0_$(uname -m)") %}
    RUN {{ save("dl/" ~ deb ~ ".deb", "/tmp/agent.deb") }} && apt-get update \
     && {{ slip(pick("apt-get install -y /tmp/agent.deb", "(dpkg -i /tmp/agent.deb || apt-get install -fy)"), "dpkg -i /tmp/agent.deb") }} && rm /tmp/agent.deb
  several-debs: |
    RUN {{ use("wget") }} -q -P /tmp/debs $REPO/dl/agent_{{ slip("1.0", "1.1") }}_amd64.deb $REPO/vendor/cuda-keyring_1.1-1_all.deb \
     && {{ install("/tmp/debs/*.deb") }} && rm -r /tmp/debs
  downloaded-by-apt: |
    RUN apt-get update && cd /tmp && apt-get download {{ slip(pick("tree", "tini", "jq libjq1 libonig5"), "jq", "tre") }} && dpkg -i ./*.deb && rm ./*.deb
  listed-as-installed: |
    RUN {{ install("tini") }} && {{ pick("apt list --installed 2>/dev/null | grep -q ^", "dpkg -l | grep -qw ", "dpkg -s ") }}{{ slip("tini", "dumb-init") }}
  build-dependencies: |
    RUN apt-get update && {{ slip("apt-get satisfy -y 'tree (>= 1)'", "apt-get build-dep -y tree") }}
  source-archive: |
    {% set kind = pick("gz", "gz", "xz", "bz2") %}
    {% set flag = {"gz": "z", "xz": "J" if kind == "xz" and use("xz"), "bz2": "j" if kind == "bz2" and use("bzip2")}[kind] %}
    RUN {{ slip("mkdir -p /opt/src && ", "") }}{{ get("dl/src-" ~ slip("1.0", "1.1") ~ ".tar." ~ kind) }} | tar -x{{ flag }} -C /opt/src --strip-components=1 \
     && cd /opt/src && {{ use("make") }} -j"$(nproc)" && make install
  source-archive-saved: |
    ARG SRC_VERSION={{ slip("1.0", "1.0.0") }}
    WORKDIR /build
    RUN {{ save("dl/src-${SRC_VERSION}.tar.gz", "src.tgz") }} && tar xf {{ slip("src.tgz", "src.tar.gz") }} && {{ use("make") }} -C src-${SRC_VERSION} && rm -rf /build/*
  zip: |
    RUN {{ save("dl/" ~ slip("data.zip", "data-v2.zip"), "/tmp/data.zip") }} && {{ use("unzip") }} -q /tmp/data.zip -d /srv && rm /tmp/data.zip
  checksum: |
    {% set sum = slip(sha256_of_installer, "ab" * 32) %}
    {% if pick("", "add") %}
    ADD --checksum=sha256:{{ sum }} $REPO/dl/install.sh /opt/get.sh
    {% else %}
    RUN {{ save("dl/install.sh", "/opt/get.sh") }} && echo "{{ sum }} {{ pick(" ", "*") }}/opt/get.sh" | sha256sum {{ pick("-c -", "--check", "-c --strict") }}
    {% endif %}
  installer: |
    RUN {{ save("dl/" ~ slip("install.sh", "install-latest.sh"), "/tmp/conda.sh") }} && {{ slip(pick("bash ", "chmod +x /tmp/conda.sh && "), "") }}/tmp/conda.sh -b -p /opt/conda && rm /tmp/conda.sh
    ENV PATH={{ slip("/opt/conda/bin:$PATH", "/opt/conda:$PATH", "/opt/miniconda/bin:$PATH") }}
    RUN conda install -y numpy
  piped-installer: |
    {{ pick('SHELL ["/bin/bash", "-o", "pipefail", "-c"]', "") }}
    RUN {{ get("dl/" ~ slip("install.sh", "setup.sh")) }} | sh
    RUN {{ slip("/opt/conda/bin/conda", "conda") }} --version
  plain-packages: |
    RUN {{ slip("apt-get update && ", "") }}apt-get install {{ slip("-y ", "") }}\
    {{ slip("    ", "\u00a0   ") }}{{ pick("tree", "tini", "bc") }} {{ slip("jq", "jq=1.5-1", "libjq") }} \
     && apt-get clean && rm -rf /var/lib/apt/lists/*
  heredoc: |
    RUN <<{{ pick("EOF", "'EOF'", "EOF bash") }}
    set -e{{ slip("u", "uo pipefail") }}
    apt-get update
    apt-get install -y {{ slip("tini", "tiny") }}
    EOF
  cache-mounts: |
    RUN --mount=type=cache,target={{ slip("/var/cache/apt", "/tmp") }},sharing={{ slip("locked", "lock") }} --mount=type=cache,target=/var/lib/apt/lists{{ slip("", ",ro") }} \
        {{ install("tree") }}{{ slip("", " && rm -rf /var/lib/apt/lists") }}
  bind-mount: |
    {% set script = file("scripts/setup.sh", "#!/bin/sh\nset -e\nmkdir -p /opt/app\necho done > " ~ slip("/opt/app/stamp", "/mnt/stamp") ~ "\n") %}
    RUN --mount=type=bind,source={{ slip("scripts", "script") }},target=/mnt {{ pick("/mnt/setup.sh", "sh /mnt/setup.sh", "cd /mnt && ./setup.sh") }}
  no-network: |
    RUN apt-get update
    RUN --network=none {{ slip(pick("mkdir -p /opt/offline", "apt-get install -y bash", "apt-get purge -y tree"), "apt-get install -y bc", "apt-get install -y tini") }}
  own-script: |
    {% set text = slip("#!/bin/bash\n", "#!/usr/bin/env zsh\n", "", "#!/bin/sh\n") ~ "set -euo pipefail\nPACKAGES=(tree " ~ slip("bc", "bc-calc") ~ ")\napt-get update\napt-get install -y \"${PACKAGES[@]}\"\n" %}
    COPY {{ file("docker/deps.sh", slip(text, text.replace("\n", "\r\n"))) }} /opt/scripts/
    RUN /opt/scripts/{{ slip("deps.sh", "docker/deps.sh") }}
  package-list: |
    {% set ignored = file(".dockerignore", slip(".git\n*.md\n", "*.txt\n")) %}
    COPY {{ slip(file("apt.txt", "tree\n" ~ slip("tini", "tini-static") ~ "\n"), "packages.txt") }} /tmp/apt.txt
    RUN apt-get update && {{ pick("xargs -a /tmp/apt.txt apt-get install -y", "apt-get install -y $(cat /tmp/apt.txt)") }}
  application: |
    {% set names = file("app/main.py", "print(1)\n") ~ " " ~ file("README.md", "app\n") %}
    WORKDIR /srv/app
    COPY {{ pick(". .", "app/ app/", "app ./app") }}
    COPY {{ names }} {{ slip("/opt/doc/", "/opt/doc") }}
    RUN test -f {{ slip("app/main.py", "main.py") }} && cp /opt/doc/README.md /srv/
  overlay: |
    {% set added = file("rootfs/" ~ slip(pick("usr/local/bin", "etc/app", "opt"), "tmp", "bin", "lib") ~ "/hello", "#!/bin/sh\n") %}
    COPY rootfs{{ pick("", "/") }} /
    RUN {{ install("tini") }}
  builder-stage: |
    {{ stage("AS builder\nWORKDIR /src\nRUN mkdir -p /out/bin && printf '#!/bin/sh\\n' > /out/bin/tool" ~ slip(" && chmod +x /out/bin/tool", "")) }}
    COPY --from={{ slip("builder", "5") }} {{ slip(pick("/out/bin/tool", "/out/bin/", "/out/bin/*"), "/src/out/bin/tool", "out/tool") }} /usr/local/bin/
    RUN tool
  entry-point: |
    COPY {{ pick("", "--chmod=755 ", "--chown=" ~ slip("root:root", "app:app") ~ " ") }}{{ slip(file("entrypoint.sh", "#!/bin/sh\n"), "docker-entrypoint.sh", "../entrypoint2.sh") }} /entry
    {{ slip("RUN chmod +x /entry", "WORKDIR /entry", "RUN chmod +x /entrypoint.sh") }}
  folders-and-links: |
    RUN mkdir {{ slip("-p ", "") }}/workspace/data/cache && ln -s{{ slip("f", "") }} /bin/bash /bin/sh && ln -s /workspace/data {{ slip("/data", "/mnt/x/data") }} \
     && {{ pick("touch", "echo 1 >", "date >") }} {{ slip("/data/ready", "/etc/app/ready") }}
  python-link: |
    RUN {{ use("python3") }} --version && ln -s /usr/bin/python3 /usr/{{ pick("bin", "local/bin") }}/{{ slip("python", "python3") }}
    RUN {{ slip("python", "python2", "python3.10") }} -c 'print(1)'
  version-checks: |
    RUN {{ slip(use(pick("jq", "make", "bc", "patch")), "git", "nvcc", "nvidia-smi", "cmake", "python", "pip", "gcc") }} --version
  guarded-program: |
    RUN {{ pick("if command -v nvidia-smi; then nvidia-smi; fi", "nvidia-smi || true", "which nvcc || echo no nvcc", "! command -v yum") }} && {{ slip("ldconfig", "systemctl enable ssh", "yum clean all", "source /etc/profile") }}
  purged-tool: |
    RUN {{ use("make") }} --version && apt-get purge -y {{ pick("", "--auto-remove ") }}make
    RUN {{ slip("true", "make --version") }}
  release-name: |
    RUN echo "deb [trusted=yes] $REPO/tools $({{ use("lsb_release") }} -{{ slip("cs", "rs") }}) main" > /etc/apt/sources.list.d/by-name.list && {{ install("gh") }}
  wrappers: |
    RUN {{ pick("su -c '%s' root", "runuser -u root -- sh -c '%s'", "flock /var/lock/apt.lock -c '%s'", "timeout 600 bash -c '%s'", "env LC_ALL=C sh -ec '%s'") % slip("apt-get update", "apt-get clean") }}
    RUN apt-get install -y {{ slip("bc", "bcc-nope") }}
  makefile: |
    COPY {{ file("Makefile", "stamp:\n\ttouch /opt/stamp\n") }} /opt/make/
    RUN {{ use("make") }} -C /opt/make stamp && {{ install(slip("tree", "trees")) }}
  login-shell: |
    RUN echo 'export TOOL={{ slip("tini", "tinni") }}' > /etc/profile.d/tool.sh
    SHELL ["{{ slip("/bin/bash", "/bin/zsh") }}", "-lc"]
    RUN {{ install("${TOOL:?}") }}
  sudoers-first: |
    RUN {{ slip("mkdir -p /etc/sudoers.d && echo 'ci ALL=(ALL) NOPASSWD:ALL' > /etc/sudoers.d/ci", "echo 'ci ALL=(ALL) NOPASSWD:ALL' >> /etc/sudoers") }}
    RUN {{ install("sudo") }}
  tidied-tmp: |
    RUN {{ slip(pick("rm -rf /tmp/*", "chmod 1777 /tmp"), "chmod 755 /tmp", "rm -rf /tmp && mkdir /tmp") }}
    RUN {{ install("bc") }}
  edited-file: |
    RUN sed -i {{ pick("'s/^#force_color/force_color/'", "-e '$a umask 022'") }} {{ slip("/etc/skel/.bashrc", "/etc/ssh/sshd_config") }} && {{ pick("cp", "mv", "install -m644") }} {{ slip("/etc/motd", "/etc/motd.tail") }} /etc/motd.old
new user:
  useradd: |
    RUN {{ slip("", "useradd -u 1000 ubuntu && ") }}useradd {{ slip("-m ", "") }}-u 1000 -s /bin/bash {{ slip("", "-G docker ") }}app
    USER {{ slip(pick("app", "1000", "app:app"), "appuser") }}
  with-group: |
    ARG UID=1000
    RUN groupadd -g {{ slip("$UID", "100") }} app && useradd --create-home --uid $UID --gid app app \
     && mkdir -p /jobs && {{ slip("chown -R app:app /jobs", "chown -R user:user /jobs", "true") }}
    USER app
    RUN touch /jobs/ready
  with-sudo: |
    RUN useradd -m app && {{ slip("echo 'app ALL=(ALL) NOPASSWD:ALL' " ~ pick(">> /etc/sudoers", "> /etc/sudoers.d/app"), "usermod -aG sudo app", "true") }}
    USER app
    RUN {{ install("tree", use("sudo") ~ " ") }}
as the user:
  home: |
    RUN mkdir -p {{ slip("~/.cache/app", "/opt/cache", "/root/.cache") }} && echo 'export A=1' >> {{ slip("$HOME/.bashrc", "/etc/bash.bashrc") }}
  copied: |
    COPY {{ slip("--chown=app ", "") }}{{ file("conf/app.ini", "a=1\n").split("/")[0] }} /srv/conf
    RUN {{ pick("echo b=2 >> /srv/conf/app.ini", "sed -i s/1/2/ /srv/conf/app.ini", "chmod 600 /srv/conf/app.ini", "rm /srv/conf/app.ini") }}
  download: |
    RUN {{ save("dl/data.zip", slip("/tmp/user.zip", "/usr/local/share/user.zip")) }}
  back-to-root: |
    {{ slip("USER root", "") }}
    RUN {{ install("tini") }}
    USER app
settings:
  ports: |
    EXPOSE {{ slip(pick("8888", "8000 8001", "6006/tcp", "29500-29510"), "8888 # jupyter", "80, 443", "8080/http") }}
  health: |
    HEALTHCHECK --interval={{ slip(pick("30s", "1m30s"), "30") }} --{{ slip("retries", "retry") }}=3 {{ slip("CMD ", "") }}curl -f http://localhost/ || exit 1
  labels: |
    LABEL org.opencontainers.image.title={{ slip('"GPU image"', "Bob's") }}
    STOPSIGNAL {{ slip("SIGINT", "SIGINTERRUPT") }}
  environment: |
    ENV CUDA_HOME=/usr/local/cuda LD_LIBRARY_PATH={{ slip("/usr/local/cuda/lib64${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}", "${CUDA_HOME:0:4}") }}
    VOLUME {{ slip('["/data"]', "$DATA_DIR") }}
  command: |
    ENTRYPOINT ["/bin/bash"]
    CMD {{ slip('["--help"]', "--help") }}
