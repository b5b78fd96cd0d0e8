# Programs, files, owners and users. `verdict` is recorded from real builds in the world of
# tests/rig/whole_world.py, and `code` is the finding that the check should give.
- name: uncommon-missing
  base: slim:1
  steps: |
    RUN apt-get update && apt-get install -y --no-install-recommends jq
    RUN tree /
  verdict: fail
  code: command-not-found
- name: uncommon-present
  base: slim:1
  steps: |
    RUN apt-get update && apt-get install -y --no-install-recommends xz-utils bc
    RUN xzcat --version && lzma --version && lzcat --help && echo 1 | bc
  verdict: ok
- name: uncommon-missing-flat
  base: plain:1
  steps: |
    RUN apt-get update && apt-get install -y jq
    RUN frobnicate
  verdict: fail
  code: command-not-found
- name: typo-after-make
  base: slim:1
  steps: |
    RUN apt-get update && apt-get install -y --no-install-recommends make
    RUN mkae --version
  verdict: fail
  code: command-not-found
- name: conffile-forced
  base: slim:1
  steps: |
    RUN echo '# x' > /etc/sudoers
    RUN apt-get update && apt-get install -y -o Dpkg::Options::=--force-confold --no-install-recommends sudo
  verdict: ok
- name: conffile-yes
  base: slim:1
  steps: |
    RUN echo '# x' > /etc/sudoers
    RUN apt-get update && yes | apt-get install --no-install-recommends sudo
  verdict: ok
- name: conffile-copied
  base: slim:1
  steps: |
    COPY etc/ /etc/
    RUN apt-get update && apt-get install -y --no-install-recommends wget
  files:
    etc/wgetrc: |
      tries = 3
  verdict: fail
  code: conffile-prompt
- name: conffile-drop-in
  base: slim:1
  steps: |
    RUN mkdir /etc/sudoers.d && echo 'a ALL=(ALL) ALL' > /etc/sudoers.d/a
    RUN apt-get update && apt-get install -y --no-install-recommends sudo
  verdict: ok
- name: clash-dpkg
  base: slim-tools:1
  steps: |
    RUN curl -fsSLO $REPO/dl/clash_1.0_amd64.deb && dpkg -i clash_1.0_amd64.deb
  verdict: fail
  code: file-conflict
- name: clash-forced
  base: slim-tools:1
  steps: |
    RUN curl -fsSLO $REPO/dl/clash_1.0_amd64.deb && dpkg -i --force-overwrite clash_1.0_amd64.deb
  verdict: ok
- name: clash-apt
  base: slim-tools:1
  steps: |
    RUN curl -fsSLO $REPO/dl/clash_1.0_amd64.deb && apt-get install -y ./clash_1.0_amd64.deb
  verdict: fail
  code: file-conflict
- name: agent-runs
  base: slim-tools:1
  steps: |
    RUN curl -fsSLO $REPO/dl/agent_1.0_amd64.deb && apt-get update && apt-get install -y ./agent_1.0_amd64.deb && test -f /usr/bin/agent && apt-get purge -y agent && agent
  verdict: fail
  code: command-not-found
- name: tar-xz
  base: slim-tools:1
  steps: |
    RUN curl -fsSLO $REPO/dl/src-1.0.tar.xz && tar xf src-1.0.tar.xz
  verdict: fail
  code: command-not-found
- name: tar-xz-pipe
  base: slim-tools:1
  steps: |
    RUN curl -fsSL $REPO/dl/src-1.0.tar.xz | tar -xJ -C /opt
  verdict: fail
  code: command-not-found
- name: tar-xz-pipe-no-flag
  base: slim-tools:1
  steps: |
    RUN curl -fsSL $REPO/dl/src-1.0.tar.gz | tar -x -C /opt
  verdict: fail
  code: step-fails
- name: tar-wrong-flag
  base: slim-tools:1
  steps: |
    RUN curl -fsSLO $REPO/dl/src-1.0.tar.xz && tar xzf src-1.0.tar.xz
  verdict: fail
  code: step-fails
- name: tar-bz2
  base: slim-tools:1
  steps: |
    RUN wget -q $REPO/dl/src-1.0.tar.bz2 -O /tmp/s.tar && tar xf /tmp/s.tar -C /opt
  verdict: fail
  code: command-not-found
- name: tar-no-folder
  base: slim-tools:1
  steps: |
    RUN curl -fsSL $REPO/dl/src-1.0.tar.gz | tar -xz -C /src
  verdict: fail
  code: step-fails
- name: tar-in-root-then-make
  base: slim-tools:1
  steps: |
    RUN curl -fsSL $REPO/dl/src-1.0.tar.gz | tar xz && cd src-1.0 && make
  verdict: fail
  code: command-not-found
- name: tar-wrong-cd
  base: slim-tools:1
  steps: |
    WORKDIR /opt
    RUN curl -fsSL $REPO/dl/src-1.0.tar.gz | tar xz && cd src-2.0
  verdict: fail
  code: step-fails
- name: tar-as-user
  base: slim-tools:1
  steps: |
    RUN useradd -m a
    USER a
    RUN curl -fsSL $REPO/dl/src-1.0.tar.gz | tar xz -C /opt
  verdict: fail
  code: step-fails
- name: tar-as-user-usr-local
  base: slim-tools:1
  steps: |
    RUN useradd -m a
    USER a
    RUN curl -fsSL $REPO/dl/src-1.0.tar.gz | tar xz -C /usr/local
  verdict: fail
  code: step-fails
- name: no-curl-into-tar
  base: slim:1
  steps: |
    RUN curl -fsSL $REPO/dl/src-1.0.tar.gz | tar xz -C /opt
  verdict: fail
  code: command-not-found
- name: no-unzip
  base: slim-tools:1
  steps: |
    RUN wget -q $REPO/dl/data.zip && unzip data.zip
  verdict: fail
  code: command-not-found
- name: user-mkdir-root
  base: slim:1
  steps: |
    RUN useradd -m a
    USER a
    RUN mkdir -p /app/x
  verdict: fail
  code: step-fails
- name: user-home
  base: slim:1
  steps: |
    RUN useradd -m a
    USER a
    RUN mkdir -p ~/x /tmp/y && echo 1 >> ~/.bashrc && touch /var/tmp/z
  verdict: ok
- name: user-no-home
  base: slim:1
  steps: |
    RUN useradd a
    USER a
    RUN mkdir -p ~/x
  verdict: fail
  code: step-fails
- name: user-workdir-before
  base: slim:1
  steps: |
    RUN useradd -m a
    WORKDIR /app
    USER a
    RUN touch x
  verdict: fail
  code: step-fails
- name: user-workdir-after
  base: slim:1
  steps: |
    RUN useradd -m a
    USER a
    WORKDIR /app
    RUN touch x
  verdict: ok
- name: user-chown
  base: slim:1
  steps: |
    RUN useradd -m a && mkdir -p /app/d && chown -R a:a /app
    USER a
    RUN touch /app/d/x && chmod 700 /app
  verdict: ok
- name: user-chown-not-deep
  base: slim:1
  steps: |
    RUN useradd -m a && mkdir -p /app/d && chown a /app
    USER a
    RUN touch /app/d/x
  verdict: fail
  code: step-fails
- name: user-group-write
  base: slim:1
  steps: |
    RUN groupadd g && useradd -m -G g a && mkdir /app && chgrp g /app && chmod g+w /app
    USER a
    RUN touch /app/x
  verdict: ok
- name: user-numeric-gid0
  base: slim:1
  steps: |
    RUN mkdir /app && chmod 775 /app
    USER 1234
    RUN touch /app/x
  verdict: ok
- name: user-chmod-copied
  base: slim:1
  steps: |
    RUN useradd -m a
    USER a
    COPY s.sh /home/a/
    RUN chmod +x /home/a/s.sh
  files:
    s.sh: |
      echo
  verdict: fail
  code: step-fails
- name: chown-unknown
  base: slim:1
  steps: |
    RUN mkdir /app && chown -R app:app /app
  verdict: fail
  code: unknown-user
- name: chown-www
  base: slim:1
  steps: |
    RUN mkdir /app && chown -R www-data:www-data /app && chown 1000:1000 /app
  verdict: ok
- name: group-missing
  base: slim:1
  steps: |
    RUN useradd -m -u 1000 -g 1000 a
  verdict: fail
  code: step-fails
- name: group-first
  base: slim:1
  steps: |
    RUN groupadd -g 1000 a && useradd -m -u 1000 -g 1000 -G video,sudo a && id a && test $(id -u a) = 1000
  verdict: ok
- name: group-same-name
  base: slim:1
  steps: |
    RUN groupadd a && useradd -m a
  verdict: fail
  code: account-exists
- name: group-docker
  base: slim:1
  steps: |
    RUN useradd -m a && usermod -aG docker a
  verdict: fail
  code: unknown-user
- name: gid-taken
  base: slim:1
  steps: |
    RUN groupadd -g 100 a
  verdict: fail
  code: account-exists
- name: uid-auto-then-taken
  base: slim:1
  steps: |
    RUN useradd a && useradd -u 1000 b
  verdict: fail
  code: account-exists
- name: uid-freed
  base: slim:1
  steps: |
    RUN useradd -m -u 1000 ubuntu
    RUN userdel -r ubuntu && groupadd -g 1000 b && useradd -u 1000 -g b b
  verdict: ok
- name: uid-guard
  base: slim:1
  steps: |
    RUN useradd -m -u 1000 ubuntu
    RUN if getent passwd 1000; then userdel $(getent passwd 1000 | cut -d: -f1); fi && useradd -u 1000 b
  verdict: ok
- name: uid-renamed
  base: slim:1
  steps: |
    RUN useradd -m -u 1000 ubuntu
    RUN usermod -l b -d /home/b -m ubuntu && groupmod -n b ubuntu
    USER b
    RUN touch ~/x
  verdict: ok
- name: adduser
  base: slim:1
  steps: |
    RUN adduser --disabled-password --gecos '' a && adduser a video
    USER a
    RUN touch ~/x
  verdict: ok
- name: sudo-nopasswd
  base: slim:1
  steps: |
    RUN apt-get update && apt-get install -y --no-install-recommends sudo && useradd -m -G sudo a && echo '%sudo ALL=(ALL) NOPASSWD:ALL' >> /etc/sudoers
    USER a
    RUN sudo mkdir /app && sudo chown a /app && touch /app/x
  verdict: ok
- name: sudo-group-password
  base: slim:1
  steps: |
    RUN apt-get update && apt-get install -y --no-install-recommends sudo && useradd -m -G sudo a
    USER a
    RUN sudo true
  verdict: fail
  code: sudo-password
- name: sudo-chpasswd
  base: slim:1
  steps: |
    RUN apt-get update && apt-get install -y --no-install-recommends sudo && useradd -m -G sudo a && echo a:a | chpasswd
    USER a
    RUN sudo true
  verdict: fail
  code: sudo-password
- name: sudo-empty-password
  base: slim:1
  steps: |
    RUN apt-get update && apt-get install -y --no-install-recommends sudo && useradd -m -G sudo a && passwd -d a
    USER a
    RUN sudo true
  verdict: ok
- name: sudo-drop-in
  base: slim:1
  steps: |
    RUN apt-get update && apt-get install -y --no-install-recommends sudo && useradd -m a && echo 'a ALL=(root) NOPASSWD:ALL' > /etc/sudoers.d/a && chmod 0440 /etc/sudoers.d/a
    USER a
    RUN sudo apt-get update
  verdict: ok
- name: sudo-redirect
  base: slim:1
  steps: |
    RUN apt-get update && apt-get install -y --no-install-recommends sudo && useradd -m a && echo 'a ALL=(root) NOPASSWD:ALL' > /etc/sudoers.d/a
    USER a
    RUN sudo echo x > /etc/motd2
  verdict: fail
  code: step-fails
- name: su-writes-root
  base: slim:1
  steps: |
    RUN useradd -m a && su a -c 'touch /opt/x'
  verdict: fail
  code: step-fails
- name: su-nologin
  base: slim:1
  steps: |
    RUN su www-data -c true
  verdict: fail
  code: step-fails
- name: runuser
  base: slim:1
  steps: |
    RUN useradd -m a && runuser -u a -- mkdir /home/a/x && runuser -l a -c 'touch y' && test -f /home/a/y
  verdict: ok
- name: mkdir-parent
  base: slim:1
  steps: |
    RUN mkdir /opt/a/b
  verdict: fail
  code: step-fails
- name: mkdir-exists
  base: slim:1
  steps: |
    WORKDIR /app
    RUN mkdir /app
  verdict: fail
  code: step-fails
- name: mkdir-run-sshd
  base: slim:1
  steps: |
    RUN apt-get update && apt-get install -y --no-install-recommends jq && mkdir /var/run/sshd /usr/local/x
  verdict: ok
- name: ln-dir
  base: slim:1
  steps: |
    RUN mkdir /opt/v1 && ln -s /opt/v1 /opt/cur && ln -sfn /opt/v1 /opt/cur && ln -s /bin/true /usr/local/bin/ && /usr/local/bin/true
  verdict: ok
- name: ln-sh
  base: slim:1
  steps: |
    RUN ln -s /bin/bash /bin/sh
  verdict: fail
  code: step-fails
- name: ln-dangling-python
  base: slim-py:1
  steps: |
    RUN ln -s /usr/bin/python3.9 /usr/bin/python && python -V
  verdict: fail
  code: command-not-found
- name: ln-python
  base: slim-py:1
  steps: |
    RUN ln -s /usr/bin/python3 /usr/bin/python && python -V
  verdict: ok
- name: alternatives
  base: slim-py:1
  steps: |
    RUN update-alternatives --install /usr/bin/python python /usr/bin/python3.11 1 && python -V
  verdict: ok
- name: alternatives-missing
  base: slim-py:1
  steps: |
    RUN update-alternatives --install /usr/bin/python python /usr/bin/python3.10 1
  verdict: fail
  code: step-fails
- name: shebang-missing
  base: slim:1
  steps: |
    COPY s.py /
    RUN /s.py
  files:
    s.py: |
      #!/usr/bin/env python3
      print(1)
  verdict: fail
  code: command-not-found
- name: shebang-zsh
  base: slim:1
  steps: |
    COPY s /
    RUN /s
  files:
    s: |
      #!/bin/zsh
      echo
  verdict: fail
  code: command-not-found
- name: shell-zsh
  base: slim:1
  steps: |
    SHELL ["/bin/zsh", "-c"]
    RUN echo
  verdict: fail
  code: command-not-found
- name: exec-missing
  base: slim:1
  steps: |
    RUN ["git", "--version"]
  verdict: fail
  code: command-not-found
- name: optional
  base: slim:1
  steps: |
    RUN nvidia-smi || true
    RUN if command -v git; then git --version; fi; which conda || echo no
  verdict: ok
- name: installer-path
  base: slim-tools:1
  steps: |
    RUN curl -fsSL $REPO/dl/install.sh | sh
    ENV PATH=/opt/conda/bin:$PATH
    RUN conda --version
  verdict: ok
- name: installer-then-git
  base: slim-tools:1
  steps: |
    RUN curl -fsSL $REPO/dl/install.sh | sh
    RUN git --version
  verdict: fail
  code: command-not-found
- name: cp-dir-no-r
  base: slim:1
  steps: |
    RUN mkdir /a && cp /a /b
  verdict: fail
  code: step-fails
- name: cp-r-slash
  base: slim:1
  steps: |
    RUN mkdir /a && touch /a/f && cp -r /a /b/ && cat /b/f && cp -r /a/. /opt/ && cat /opt/f
  verdict: ok
- name: rm-dir
  base: slim:1
  steps: |
    RUN mkdir /a && rm /a
  verdict: fail
  code: step-fails
- name: ro-bind
  base: slim:1
  steps: |
    RUN --mount=type=bind,target=/s mkdir /s/build
  verdict: fail
  code: step-fails
- name: rw-bind
  base: slim:1
  steps: |
    RUN --mount=type=bind,target=/s,rw mkdir /s/build
  verdict: ok
- name: cache-as-user
  base: slim:1
  steps: |
    RUN useradd -m a
    USER a
    RUN --mount=type=cache,id=l1,target=/home/a/.cache touch /home/a/.cache/x
  verdict: fail
  code: step-fails
- name: cache-uid
  base: slim:1
  steps: |
    RUN useradd -m a
    USER a
    RUN --mount=type=cache,id=l2,uid=1000,target=/home/a/.cache touch /home/a/.cache/x
  verdict: ok
- name: tmpfs-tmp
  base: slim:1
  steps: |
    RUN --mount=type=tmpfs,target=/tmp apt-get update
  verdict: ok
- name: copy-to-tmp
  base: slim:1
  steps: |
    COPY d/ /tmp/
    RUN apt-get update
  files:
    d/x: x
  verdict: ok
- name: tmp-remade
  base: slim:1
  steps: |
    RUN rm -rf /tmp && mkdir /tmp
    RUN apt-get update
  verdict: fail
  code: step-fails
- name: tmp-chmod-back
  base: slim:1
  steps: |
    COPY r/ /
    RUN chmod 1777 /tmp && apt-get update
  files:
    r/tmp/x: x
  verdict: ok
- name: tmp-755-trusted
  base: plain:1
  steps: |
    RUN chmod 755 /tmp && apt-get update && apt-get install -y jq
  verdict: ok
- name: scratch-run
  dockerfile: |
    FROM scratch
    RUN echo
  verdict: fail
  code: command-not-found
- name: make-target-without-apt
  base: slim:1
  steps: |
    RUN apt-get update && apt-get install -y --no-install-recommends make
    COPY Makefile /
    RUN make build && apt-get install -y nope
  files:
    Makefile: "deps:\n\tapt-get install -y jq\nbuild:\n\techo hi\n"
  verdict: fail
  code: package-not-found
- name: make-installs-program
  base: slim:1
  steps: |
    RUN apt-get update && apt-get install -y --no-install-recommends make
    COPY Makefile /
    RUN make install && curl
  files:
    Makefile: "install:\n\tcp /bin/true /usr/local/bin/curl\n"
  verdict: ok
- name: source-activate-in-dash
  base: slim:1
  steps: |
    RUN source /etc/profile
  verdict: fail
  code: step-fails
- name: user-python-then-root-curl
  base: slim-py:1
  steps: |
    RUN useradd -m a
    USER a
    RUN perl -e 'print 1'
    USER root
    RUN curl -V
  verdict: fail
  code: command-not-found
- name: exported-function
  base: slim:1
  steps: |
    SHELL ["/bin/bash", "-c"]
    RUN f() { echo $1; }; export -f f; echo a | xargs bash -c 'f $0'
  verdict: ok
- name: function-not-exported
  base: slim:1
  steps: |
    SHELL ["/bin/bash", "-c"]
    RUN f() { echo $1; }; bash -c 'f a'
  verdict: fail
  code: command-not-found
- name: tilde-on-path
  base: slim:1
  steps: |
    RUN mkdir ~/bin && cp /bin/true ~/bin/t
    ENV PATH=~/bin:$PATH
    SHELL ["/bin/bash", "-c"]
    RUN t
  verdict: ok
- name: workdir-removed
  base: slim:1
  steps: |
    WORKDIR /src
    RUN rm -rf /src
    RUN touch a && mkdir b
  verdict: ok
- name: sed-backup
  base: slim:1
  steps: |
    RUN echo a > /opt/f && sed -i.bak 'h;G' /opt/f && rm /opt/f.bak
  verdict: ok
- name: gzip-beside
  base: slim:1
  steps: |
    RUN echo a > /opt/f && gzip /opt/f && mv /opt/f.gz /tmp && gunzip /tmp/f.gz && cat /tmp/f
  verdict: ok
- name: programs-from-a-stage
  dockerfile: |
    ARG REGISTRY
    FROM $REGISTRY/slim:1 AS b
    RUN apt-get update && apt-get install -y --no-install-recommends tree
    FROM $REGISTRY/slim:1
    COPY --from=b /usr/bin /usr/bin
    RUN tree /opt
  verdict: ok
- name: mount-parent-gone
  base: slim:1
  steps: |
    RUN --mount=type=cache,id=l9,target=/root/.cache/pip true
    RUN mkdir /root/.cache
  verdict: ok
- name: purge-then-mkdir
  base: slim-py:1
  steps: |
    RUN apt-get purge -y python3-pip && mkdir /usr/lib/python3/dist-packages/pip
  verdict: ok
- name: bashrc
  base: slim:1
  steps: |
    SHELL ["/bin/bash", "-c"]
    RUN echo 'export PATH=/opt/b:$PATH' >> ~/.bashrc && mkdir /opt/b && cp /bin/true /opt/b/t && source ~/.bashrc && t
  verdict: ok
- name: bashrc-not-read
  base: slim:1
  steps: |
    RUN echo 'export PATH=/opt/b:$PATH' >> ~/.bashrc && mkdir /opt/b && cp /bin/true /opt/b/t
    RUN t
  verdict: fail
  code: command-not-found
- name: export-lost
  base: slim:1
  steps: |
    RUN mkdir /opt/b && cp /bin/true /opt/b/t && export PATH=/opt/b:$PATH
    RUN t
  verdict: fail
  code: command-not-found
- name: loop-links
  base: slim-tools:1
  steps: |
    RUN curl -fsSL $REPO/dl/src-1.0.tar.gz | tar xz -C /opt && for f in /opt/src*/M*; do ln -s $f /usr/local/bin/$(basename $f); done && cat /usr/local/bin/Makefile
  verdict: ok
- name: glob-move
  base: slim-tools:1
  steps: |
    RUN curl -fsSL $REPO/dl/src-1.0.tar.gz | tar xz -C /tmp && mv /tmp/src-* /opt/src && cd /opt/src && cat Makefile
  verdict: ok
- name: glob-cd
  base: slim-tools:1
  steps: |
    WORKDIR /opt
    RUN curl -fsSL $REPO/dl/src-1.0.tar.gz | tar xz && cd src-* && cp Makefile /tmp/M && cd .. && rm -r src-1.0 && cat /tmp/M
  verdict: ok
- name: strip-components
  base: slim-tools:1
  steps: |
    RUN mkdir /s && curl -fsSL $REPO/dl/src-1.0.tar.gz | tar xz --strip-components=1 -C /s && install -m755 /s/Makefile /usr/local/bin/m && test -x /usr/local/bin/m
  verdict: ok
- name: umask-dir
  base: slim:1
  steps: |
    RUN useradd -m a && umask 000 && mkdir /w
    USER a
    RUN touch /w/x
  verdict: ok
- name: chmod-777-R
  base: slim:1
  steps: |
    RUN mkdir -p /w/d && touch /w/d/f && chmod -R a+rwX /w
    USER 1000
    RUN echo 1 > /w/d/f && rm -rf /w/d
  verdict: ok
- name: chown-glob
  base: slim:1
  steps: |
    RUN useradd -m a && mkdir -p /w/d && chown a /w/*
    USER a
    RUN touch /w/d/x
  verdict: ok
- name: chown-by-find
  base: slim:1
  steps: |
    RUN useradd -m a && mkdir -p /w/d && find /w -type d -exec chown a {} +
    USER a
    RUN touch /w/d/x
  verdict: ok
- name: chown-by-id
  base: slim:1
  steps: |
    RUN useradd -m a && mkdir /w && chown $(id -u a):$(id -g a) /w
    USER a
    RUN touch /w/x
  verdict: ok
- name: system-user
  base: slim:1
  steps: |
    RUN groupadd -r s && useradd -r -g s -d /w s && install -d -o s -g s /w
    USER s
    RUN touch ~/x
  verdict: ok
- name: system-user-denied
  base: slim:1
  steps: |
    RUN useradd -r s && mkdir /w
    USER s
    RUN touch /w/x
  verdict: fail
  code: step-fails
- name: passwd-by-echo
  base: slim:1
  steps: |
    RUN echo 'a:x:1001:1001::/tmp:/bin/sh' >> /etc/passwd
    USER a
    RUN touch ~/x
  verdict: ok
- name: copy-chown
  base: slim:1
  steps: |
    RUN useradd -m a
    COPY --chown=a:a d /w
    USER a
    RUN touch /w/x && chmod +x /w/f
  files:
    d/f: x
  verdict: ok
- name: copy-no-chown
  base: slim:1
  steps: |
    RUN useradd -m a
    COPY d /w
    USER a
    RUN touch /w/x
  files:
    d/f: x
  verdict: fail
  code: step-fails
- name: home-exists
  base: slim:1
  steps: |
    WORKDIR /home/a
    RUN useradd -m a
    USER a
    RUN touch x
  verdict: fail
  code: step-fails
- name: user-root-again
  base: slim:1
  steps: |
    RUN useradd -m a
    USER a
    USER 0:0
    RUN touch /opt/x ~/y && apt-get update
  verdict: ok
- name: second-uid-zero
  base: slim:1
  steps: |
    RUN useradd -o -u 0 -g 0 a
    USER a
    RUN touch /opt/x && apt-get update
  verdict: ok
- name: file-mounted-on-folder
  base: slim:1
  files:
    a.txt: x
  steps: |
    RUN --mount=source=a.txt,target=/opt true
  verdict: fail
  code: path-conflict
- name: file-mounted-on-file
  base: slim:1
  files:
    a.txt: x
  steps: |
    RUN --mount=source=a.txt,target=/etc/hostid true
    RUN --mount=source=a.txt,target=/etc/issue true
  verdict: ok
- name: folder-mounted-on-file
  base: slim:1
  files:
    d/a.txt: x
  steps: |
    RUN --mount=source=d,target=/etc/issue true
  verdict: fail
  code: path-conflict
- name: cache-mounted-on-file
  base: slim:1
  steps: |
    RUN --mount=type=cache,target=/etc/issue true
  verdict: fail
  code: path-conflict
- name: tmpfs-mounted-on-file
  base: slim:1
  steps: |
    RUN --mount=type=tmpfs,target=/etc/issue true
  verdict: fail
  code: path-conflict
- name: mount-under-a-file
  base: slim:1
  steps: |
    RUN --mount=type=cache,target=/etc/issue/x true
  verdict: fail
  code: path-conflict
- name: file-mounted-with-slash
  base: slim:1
  files:
    a.txt: x
  steps: |
    RUN --mount=source=a.txt,target=/new/ cat /new
  verdict: ok
- name: chown-name-on-scratch
  base: slim:1
  files:
    a.txt: x
  steps: |
    FROM scratch
    COPY --chown=app a.txt /
  verdict: fail
  code: unknown-user
- name: chown-group-on-scratch
  base: slim:1
  files:
    a.txt: x
  steps: |
    FROM scratch
    COPY --chown=1000:app a.txt /
  verdict: fail
  code: unknown-user
- name: chown-root-on-scratch
  base: slim:1
  files:
    a.txt: x
  steps: |
    FROM scratch
    COPY --chown=root:root a.txt /
  verdict: ok
- name: chown-number-on-scratch
  base: slim:1
  files:
    a.txt: x
  steps: |
    FROM scratch
    COPY --chown=1000:1000 a.txt /
  verdict: ok
- name: chown-name-with-link
  base: slim:1
  files:
    a.txt: x
  steps: |
    COPY --link --chown=daemon a.txt /
  verdict: ok
- name: login-path-profile
  base: slim:1
  steps: |
    RUN mkdir /opt/b && printf '#!/bin/sh\n' > /opt/b/tool && chmod +x /opt/b/tool && echo 'PATH=/opt/b:$PATH' > /etc/profile.d/t.sh
    RUN bash -lc tool
  verdict: ok
- name: login-path-bashrc
  base: slim:1
  steps: |
    RUN mkdir /opt/b && printf '#!/bin/sh\n' > /opt/b/tool && chmod +x /opt/b/tool && echo 'PATH=/opt/b:$PATH' >> ~/.bashrc
    RUN bash -lc tool
  verdict: ok
- name: expose-host-name
  base: slim:1
  steps: |
    EXPOSE localhost:80:80
  verdict: fail
  code: invalid-instruction
- name: expose-host-ip
  base: slim:1
  steps: |
    EXPOSE 127.0.0.1:80:80
  verdict: ok
- name: expose-uneven-ranges
  base: slim:1
  steps: |
    EXPOSE 80-82:90-91
  verdict: fail
  code: invalid-instruction
- name: expose-range-to-one
  base: slim:1
  steps: |
    EXPOSE 80-82:90
  verdict: ok
- name: expose-one-to-range
  base: slim:1
  steps: |
    EXPOSE 80:90-91
  verdict: fail
  code: invalid-instruction
- name: expose-v6
  base: slim:1
  steps: |
    EXPOSE [::1]:80:80
  verdict: ok
- name: expose-empty-host
  base: slim:1
  steps: |
    EXPOSE :80 ::81
  verdict: ok
- name: env-empty-name
  base: slim:1
  steps: |
    ENV $NOPE=1
    RUN true
  verdict: fail
  code: step-fails
- name: env-empty-name-no-run
  base: slim:1
  steps: |
    ENV $NOPE=1
  verdict: ok
- name: env-quoted-empty-name
  base: slim:1
  steps: |
    ENV ""=1
    RUN true
  verdict: fail
  code: step-fails
- name: chown-name-after-a-copy-to-scratch
  base: slim:1
  files:
    a.txt: x
  steps: |
    FROM scratch
    COPY a.txt /b
    COPY --chown=app a.txt /
  verdict: ok
- name: chown-name-after-workdir-on-scratch
  base: slim:1
  files:
    a.txt: x
  steps: |
    FROM scratch
    WORKDIR /w
    COPY --chown=app a.txt /
  verdict: ok
- name: chown-name-with-link-on-scratch
  base: slim:1
  files:
    a.txt: x
  steps: |
    FROM scratch
    COPY --link --chown=app a.txt /
  verdict: fail
  code: unknown-user
- name: secret-on-folder-not-given
  base: slim:1
  steps: |
    RUN --mount=type=secret,id=t,target=/opt true
  verdict: ok
- name: mount-on-a-link-to-a-folder
  base: slim:1
  steps: |
    RUN --mount=type=cache,target=/var/run true
  verdict: ok
- name: mount-inside-a-mount
  base: slim:1
  files:
    d/a.txt: x
    a.txt: x
  steps: |
    RUN --mount=source=d,target=/d,rw --mount=source=a.txt,target=/d/a.txt cat /d/a.txt
  verdict: ok
- name: mount-of-a-link
  base: slim:1
  steps: |
    FROM $REGISTRY/slim:1 AS one
    RUN ln -s /etc/issue /l
    FROM $REGISTRY/slim:1
    RUN --mount=from=one,source=/l,target=/etc/debian_version true
  verdict: ok
- name: folder-mounted-over-an-earlier-mount-point
  base: slim:1
  files:
    a.txt: x
  steps: |
    RUN --mount=source=a.txt,target=/m true
    RUN --mount=type=cache,target=/m true
  verdict: ok
- name: env-empty-name-in-a-later-stage
  base: slim:1
  steps: |
    FROM $REGISTRY/slim:1 AS one
    ENV $NOPE=1
    FROM one
    RUN true
  verdict: fail
  code: step-fails
- name: env-empty-name-and-value
  base: slim:1
  steps: |
    ENV $NOPE=$NOPE
    RUN true
  verdict: fail
  code: step-fails
- name: expose-even-ranges
  base: slim:1
  steps: |
    EXPOSE 80-81:90-91/udp
  verdict: ok
- name: expose-bare-v6
  base: slim:1
  steps: |
    EXPOSE ::1:80:80
  verdict: fail
  code: invalid-instruction
