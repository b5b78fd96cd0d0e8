# Downloads, keys, .deb files and vendors' recipes. Recorded from real builds by `python -m tests.judge.lab record`.
- name: curl-404
  base: slim-tools:1
  steps: |
    RUN curl -fsSLO $REPO/dl/nope.tgz
  verdict: fail
  said: 'curl: (22) The requested URL returned error: 404'
- name: curl-404-without-f
  base: slim-tools:1
  steps: |
    RUN curl -sSLO $REPO/dl/nope.tgz
  verdict: ok
- name: curl-404-without-f-then-tar
  base: slim-tools:1
  steps: |
    RUN curl -sSL $REPO/dl/nope.tgz | tar xz
  verdict: fail
  said: 'tar: Child returned status 1 / tar: Error is not recoverable: exiting now'
- name: curl-404-falls-back
  base: slim-tools:1
  steps: |
    RUN curl -fsSLO $REPO/dl/nope.zip || curl -fsSLO $REPO/dl/data.zip
  verdict: ok
- name: curl-404-into-a-pipe
  base: slim-tools:1
  steps: |
    RUN curl -fsSL $REPO/dl/nope.sh | sh
  verdict: ok
- name: curl-404-with-pipefail
  base: slim-tools:1
  steps: |
    RUN bash -o pipefail -c "curl -fsSL $REPO/dl/nope.sh | sh"
  verdict: fail
  said: 'curl: (22) The requested URL returned error: 404'
- name: curl-decides-a-branch
  base: slim-tools:1
  steps: |
    RUN if curl -fsSo /dev/null $REPO/dl/data.zip; then exit 1; fi
  verdict: fail
  said: 'process "/bin/sh -c if curl -fsSo /dev/null $REPO/dl/data.zip; then exit 1; fi" did not complete successfully: exit code: 1'
- name: curl-two-outputs
  base: slim-tools:1
  steps: |
    RUN curl -fsS -o a $REPO/dl/data.zip -o b $REPO/dl/install.sh && test -f a && test -f b
  verdict: ok
- name: curl-first-of-two-is-404
  base: slim-tools:1
  steps: |
    RUN curl -fsS -O $REPO/dl/nope -O $REPO/dl/install.sh
  verdict: ok
- name: curl-into-a-missing-folder
  base: slim-tools:1
  steps: |
    RUN curl -fsS -o /opt/x/y $REPO/dl/data.zip
  verdict: fail
  said: 'curl: (23) Failure writing output to destination'
- name: curl-creates-folders
  base: slim-tools:1
  steps: |
    RUN curl -fsS --create-dirs -o /opt/x/y $REPO/dl/data.zip && test -f /opt/x/y
  verdict: ok
- name: wget-404
  base: slim-tools:1
  steps: |
    RUN wget -q $REPO/dl/nope.tgz
  verdict: fail
  said: 'process "/bin/sh -c wget -q $REPO/dl/nope.tgz" did not complete successfully: exit code: 8'
- name: wget-one-of-two-is-404
  base: slim-tools:1
  steps: |
    RUN wget -q $REPO/dl/nope.tgz $REPO/dl/data.zip
  verdict: fail
  said: 'process "/bin/sh -c wget -q $REPO/dl/nope.tgz $REPO/dl/data.zip" did not complete successfully: exit code: 8'
- name: wget-keeps-the-query
  base: slim-tools:1
  steps: |
    RUN wget -q "$REPO/dl/data.zip?v=1" && rm data.zip
  verdict: fail
  said: 'rm: cannot remove ''data.zip'': No such file or directory'
- name: wget-numbers-a-second-copy
  base: slim-tools:1
  steps: |
    RUN wget -q $REPO/dl/data.zip && wget -q $REPO/dl/data.zip && rm data.zip data.zip.1
  verdict: ok
- name: wget-log-is-no-deb
  base: slim-tools:1
  steps: |
    RUN wget $REPO/dl/agent_1.0_amd64.deb -o /tmp/a.deb && dpkg -i /tmp/a.deb
  verdict: fail
  said: 'Errors were encountered while processing: /  /tmp/a.deb'
- name: curl-with-no-network
  base: slim-tools:1
  steps: |
    RUN --network=none curl -fsSO $REPO/dl/data.zip
  verdict: fail
  said: 'curl: (7) Failed to connect to 127.0.0.1 port 38661 after 0 ms: Couldn''t connect to server'
- name: update-with-no-network
  base: slim-tools:1
  steps: |
    RUN --network=none apt-get update
  verdict: ok
- name: sha256-right
  base: slim-tools:1
  steps: |
    RUN curl -fsSLO $REPO/dl/install.sh && echo "364e7869ddc749623c9d30336ac263c9f259d7e0765b78c86528e4a9bfd59040  install.sh" | sha256sum -c -
  verdict: ok
- name: sha256-one-space-upper-case
  base: slim-tools:1
  steps: |
    RUN curl -fsSLO $REPO/dl/install.sh && echo "364E7869DDC749623C9D30336AC263C9F259D7E0765B78C86528E4A9BFD59040 install.sh" | sha256sum --check --status
  verdict: ok
- name: sha512-wrong
  base: slim-tools:1
  steps: |
    RUN curl -fsSLO $REPO/dl/install.sh && echo "00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000 *install.sh" | sha512sum -c
  verdict: fail
  said: 'install.sh: FAILED / sha512sum: WARNING: 1 computed checksum did NOT match'
- name: md5-tagged
  base: slim-tools:1
  steps: |
    RUN curl -fsSLO $REPO/dl/install.sh && echo "MD5 (install.sh) = 3805ae38cb1c840f5291e67394ba3874" | md5sum -c
  verdict: ok
- name: sha256-of-an-empty-variable
  base: slim-tools:1
  steps: |
    RUN curl -fsSLO $REPO/dl/install.sh && echo "$SUM  install.sh" | sha256sum -c
  verdict: fail
  said: 'sha256sum: ''standard input'': no properly formatted checksum lines found'
- name: sha256-of-another-name
  base: slim-tools:1
  steps: |
    RUN curl -fsSLO $REPO/dl/install.sh && echo "364e7869ddc749623c9d30336ac263c9f259d7e0765b78c86528e4a9bfd59040  setup.sh" | sha256sum -c
  verdict: fail
  said: 'sha256sum: setup.sh: No such file or directory / sha256sum: WARNING: 1 listed file could not be read'
- name: sha256-compared-by-the-script
  base: slim-tools:1
  steps: |
    RUN curl -fsSLO $REPO/dl/install.sh && [ "$(sha256sum install.sh | cut -d" " -f1)" = 0000000000000000000000000000000000000000000000000000000000000000 ]
  verdict: fail
  said: ' \"$(sha256sum install.sh | cut -d\" \" -f1)\" = 0000000000000000000000000000000000000000000000000000000000000000 ]" did not complete successfully: exit code: 1'
- name: sha256-piped-to-grep
  base: slim-tools:1
  steps: |
    RUN curl -fsSLO $REPO/dl/install.sh && sha256sum install.sh | grep -q 364e7869ddc749623c9d30336ac263c9f259d7e0765b78c86528e4a9bfd59040
  verdict: ok
- name: key-by-dd
  base: slim-tools:1
  steps: |
    RUN curl -fsSL $REPO/vendor/keyring.gpg | dd of=/etc/apt/trusted.gpg.d/a.gpg && echo "deb $REPO/tools bookworm main" > /etc/apt/sources.list.d/t.list && apt-get update && apt-get install -y gh
  verdict: ok
- name: import-and-export
  base: slim-tools:1
  steps: |
    RUN curl -fsSL $REPO/vendor/3bf863cc.pub | gpg --import && gpg --export > /etc/apt/trusted.gpg.d/a.gpg && echo "deb $REPO/tools bookworm main" > /etc/apt/sources.list.d/t.list && apt-get update && apt-get install -y gh
  verdict: ok
- name: import-and-export-armoured
  base: slim-tools:1
  steps: |
    RUN export GNUPGHOME=$(mktemp -d) && curl -fsSL $REPO/vendor/3bf863cc.pub | gpg --batch --import - && gpg --export --armor -o /etc/apt/trusted.gpg.d/a.asc && echo "deb $REPO/tools bookworm main" > /etc/apt/sources.list.d/t.list && apt-get update && apt-get install -y gh
  verdict: ok
- name: export-by-fingerprint
  base: slim-tools:1
  steps: |
    RUN curl -fsSL $REPO/vendor/3bf863cc.pub | gpg --import && gpg --export DEADBEEF > /etc/apt/trusted.gpg.d/a.gpg && echo "deb $REPO/tools bookworm main" > /etc/apt/sources.list.d/t.list && apt-get update && apt-get install -y gh
  verdict: fail
  said: 'res couldn''t be verified because the public key is not available: NO_PUBKEY 89420DB954EC63FF / E: The repository ''$REPO/tools bookworm InRelease'' is not signed.'
- name: export-through-a-keybox
  base: slim-tools:1
  steps: |
    RUN curl -fsSL $REPO/vendor/3bf863cc.pub | gpg --no-default-keyring --keyring ./t.gpg --import && gpg --no-default-keyring --keyring ./t.gpg --export --output /etc/apt/trusted.gpg.d/a.gpg && rm t.gpg && echo "deb $REPO/tools bookworm main" > /etc/apt/sources.list.d/t.list && apt-get update && apt-get install -y gh
  verdict: ok
- name: keybox-among-trusted-keys
  base: slim-tools:1
  steps: |
    RUN curl -fsSL $REPO/vendor/3bf863cc.pub | gpg --no-default-keyring --keyring /etc/apt/trusted.gpg.d/a.gpg --import && echo "deb $REPO/tools bookworm main" > /etc/apt/sources.list.d/t.list && apt-get update && apt-get install -y gh
  verdict: fail
  said: 'res couldn''t be verified because the public key is not available: NO_PUBKEY 89420DB954EC63FF / E: The repository ''$REPO/tools bookworm InRelease'' is not signed.'
- name: keybox-as-signed-by
  base: slim-tools:1
  steps: |
    RUN curl -fsSL $REPO/vendor/3bf863cc.pub | gpg --no-default-keyring --keyring /usr/share/keyrings/a.gpg --import && echo "deb [signed-by=/usr/share/keyrings/a.gpg] $REPO/tools bookworm main" > /etc/apt/sources.list.d/t.list && apt-get update && apt-get install -y gh
  verdict: ok
- name: import-into-an-empty-file
  base: slim-tools:1
  steps: |
    RUN touch /etc/apt/trusted.gpg.d/a.gpg && curl -fsSL $REPO/vendor/3bf863cc.pub | gpg --no-default-keyring --keyring /etc/apt/trusted.gpg.d/a.gpg --import && echo "deb $REPO/tools bookworm main" > /etc/apt/sources.list.d/t.list && apt-get update && apt-get install -y gh
  verdict: ok
- name: old-keyring-is-private
  base: slim-tools:1
  steps: |
    RUN curl -fsSL $REPO/vendor/3bf863cc.pub | gpg --no-default-keyring --keyring gnupg-ring:/etc/apt/trusted.gpg.d/a.gpg --import && echo "deb $REPO/tools bookworm main" > /etc/apt/sources.list.d/t.list && apt-get update && apt-get install -y gh
  verdict: fail
  said: 'res couldn''t be verified because the public key is not available: NO_PUBKEY 89420DB954EC63FF / E: The repository ''$REPO/tools bookworm InRelease'' is not signed.'
- name: import-with-no-home
  base: slim-tools:1
  steps: |
    RUN curl -fsSL $REPO/vendor/3bf863cc.pub | gpg --homedir /nope --import
  verdict: fail
  said: 'gpg: import from ''[stdin]'' failed: General error / gpg: Total number processed: 0'
- name: export-into-apt-key
  base: slim-tools:1
  steps: |
    RUN curl -fsSL $REPO/vendor/3bf863cc.pub | gpg --import && gpg --export --armor | apt-key add - && echo "deb $REPO/tools bookworm main" > /etc/apt/sources.list.d/t.list && apt-get update && apt-get install -y gh
  verdict: ok
- name: key-shown-before-use
  base: slim-tools:1
  steps: |
    RUN curl -fsSL $REPO/vendor/3bf863cc.pub | gpg --dearmor -o /etc/apt/trusted.gpg.d/a.gpg && gpg --dry-run --quiet --no-keyring --import --import-options import-show /etc/apt/trusted.gpg.d/a.gpg && echo "deb $REPO/tools bookworm main" > /etc/apt/sources.list.d/t.list && apt-get update && apt-get install -y gh
  verdict: ok
- name: unpack-without-a-dependency
  base: slim-tools:1
  steps: |
    RUN curl -fsSLO $REPO/dl/agent_1.0_amd64.deb && dpkg --unpack agent*.deb
  verdict: ok
- name: configure-without-a-dependency
  base: slim-tools:1
  steps: |
    RUN curl -fsSLO $REPO/dl/agent_1.0_amd64.deb && dpkg --unpack agent*.deb && dpkg --configure -a
  verdict: fail
  said: 'Errors were encountered while processing: /  agent'
- name: configure-twice
  base: slim-tools:1
  steps: |
    RUN curl -fsSLO $REPO/vendor/cuda-keyring_1.1-1_all.deb && dpkg --unpack cuda*.deb && dpkg --configure cuda-keyring && dpkg --configure cuda-keyring
  verdict: fail
  said: 'Errors were encountered while processing: /  cuda-keyring'
- name: unpacked-and-left
  base: slim-tools:1
  steps: |
    RUN curl -fsSLO $REPO/vendor/cuda-keyring_1.1-1_all.deb && dpkg --unpack cuda*.deb && apt-get update && apt-get install -y cuda-nvtx-12-4
  verdict: ok
- name: recursive-in-an-empty-folder
  base: slim-tools:1
  steps: |
    RUN mkdir /e && dpkg -iR /e
  verdict: fail
  said: 'dpkg: error: searched, but found no packages (files matching *.deb)'
- name: recursive-goes-deep
  base: slim-tools:1
  steps: |
    RUN wget -q -P /e/f $REPO/vendor/cuda-keyring_1.1-1_all.deb && dpkg -R -i /e && apt-get update && apt-get install -y cuda-nvtx-12-4
  verdict: ok
- name: extract-elsewhere
  base: slim-tools:1
  steps: |
    RUN curl -fsSLO $REPO/vendor/cuda-keyring_1.1-1_all.deb && dpkg -x cuda*.deb /k && apt-get update && apt-get install -y cuda-nvtx-12-4
  verdict: fail
  said: 'Reading state information... / E: Unable to locate package cuda-nvtx-12-4'
- name: extract-under-a-missing-folder
  base: slim-tools:1
  steps: |
    RUN curl -fsSLO $REPO/vendor/cuda-keyring_1.1-1_all.deb && dpkg-deb -x cuda*.deb /k/l
  verdict: fail
  said: 'dpkg-deb (subprocess): failed to create directory: No such file or directory / dpkg-deb: error: tar subprocess returned error exit status 2'
- name: field-of-a-deb
  base: slim-tools:1
  steps: |
    RUN curl -fsSLO $REPO/dl/agent_1.0_amd64.deb && apt-get update && apt-get install -y $(dpkg-deb -f agent*.deb Depends) && dpkg -i agent*.deb
  verdict: ok
- name: built-deb-lacks-a-dependency
  base: slim-tools:1
  steps: |
    RUN mkdir -p /p/DEBIAN && printf 'Package: own\nVersion: 1\nArchitecture: all\nMaintainer: x\nDescription: x\nDepends: jq\n' > /p/DEBIAN/control && dpkg-deb -b /p /opt && dpkg -i /opt/own_1_all.deb
  verdict: fail
  said: 'Errors were encountered while processing: /  own'
- name: download-then-install
  base: slim-tools:1
  steps: |
    RUN apt-get update && cd /tmp && apt-get download tree && dpkg -i tree_*.deb && tree --version
  verdict: ok
- name: download-lacks-a-dependency
  base: slim-tools:1
  steps: |
    RUN apt-get update && cd /tmp && apt-get download jq && dpkg -i jq*.deb
  verdict: fail
  said: 'Errors were encountered while processing: /  jq'
- name: download-a-missing-name
  base: slim-tools:1
  steps: |
    RUN apt-get update && apt-get download tre
  verdict: fail
  said: 'Reading package lists... / E: Unable to locate package tre'
- name: download-before-update
  base: slim-tools:1
  steps: |
    RUN apt-get download bash
  verdict: fail
  said: 'E: Can''t find a source to download version ''5.2.15-2+b13'' of ''bash:amd64'''
- name: download-names-the-epoch
  base: slim-tools:1
  steps: |
    RUN apt-get update && cd /tmp && apt-get download bsdutils && rm bsdutils_1%3a2*_amd64.deb
  verdict: ok
- name: list-installed-finds
  base: slim-tools:1
  steps: |
    RUN apt list --installed 2>/dev/null | grep -q "^curl/now .* amd64 .installed,local.$"
  verdict: ok
- name: list-installed-misses
  base: slim-tools:1
  steps: |
    RUN apt list --installed | grep jq
  verdict: fail
  said: 'WARNING: apt does not have a stable CLI interface. Use with caution in scripts.'
- name: list-names-what-to-purge
  base: slim-tools:1
  steps: |
    RUN apt-get purge -y $(apt list --installed 2>/dev/null | grep ^wget | cut -d/ -f1) && wget --version
  verdict: fail
  said: 'Purging configuration files for wget (1.21.3-1+deb12u1) ... / /bin/sh: 1: wget: not found'
- name: list-offers
  base: slim-tools:1
  steps: |
    RUN apt-get update && apt list jq 2>/dev/null | grep -q '^jq/bookworm 1.6-[^ ]* amd64$'
  verdict: ok
- name: satisfy
  base: slim-tools:1
  steps: |
    RUN apt-get update && apt-get satisfy -y "tree (>= 1), nope | zip" "Conflicts: bc" && zip -v
  verdict: ok
- name: satisfy-too-new
  base: slim-tools:1
  steps: |
    RUN apt-get update && apt-get satisfy -y "tree (>= 9)"
  verdict: fail
  said: ' satisfy:command-line : Depends: tree (>= 9) but it is not going to be installed / E: Unable to correct problems, you have held broken packages.'
- name: source-without-deb-src
  base: slim-tools:1
  steps: |
    RUN apt-get update && apt-get source tree
  verdict: fail
  said: 'Reading package lists... / E: You must put some ''deb-src'' URIs in your sources.list'
- name: one-list-drops-the-others
  base: slim-tools:1
  steps: |
    RUN apt-get update && echo "deb [trusted=yes] $REPO/rocm stable main" > /etc/apt/sources.list.d/r.list && apt-get update -o Dir::Etc::sourcelist=sources.list.d/r.list -o Dir::Etc::sourceparts=- && apt-get install -y rocminfo tree
  verdict: fail
  said: 'Reading state information... / E: Unable to locate package tree'
- name: one-list-elsewhere
  base: slim-tools:1
  steps: |
    RUN echo "deb [trusted=yes] $REPO/rocm stable main" > /tmp/r.list && apt-get update -o Dir::Etc::SourceList=/tmp/r.list -o Dir::Etc::SourceParts=/dev/null && apt-get install -y -o Dir::Etc::SourceList=/tmp/r.list rocminfo
  verdict: ok
- name: version-sort-with-endings
  base: slim-tools:1
  steps: |
    RUN [ "$(printf '%s\n' 1.0.tar.gz 1.0a.b 1.0.b 1.0 1.0~rc1 1.0.1 .a 1.0.a1 1.0-1.el8 1.0-1.1 a.b.c a.b a.1 1.0+dfsg.x | sort -V | tr '\n' ' ')" = '.a 1.0~rc1 1.0 1.0.a1 1.0.b 1.0.tar.gz 1.0a.b 1.0+dfsg.x 1.0-1.el8 1.0-1.1 1.0.1 a.b a.b.c a.1 ' ] || apt-get install -y nope
  verdict: ok
- name: wsl-is-not-here
  base: slim-tools:1
  steps: |
    RUN sh -c "$(curl -fsSL $REPO/dl/install.sh)" && ldconfig && perl -e 1 && apt-get update && if command -v wslinfo; then apt-get install -y nope; fi
  verdict: ok
- name: add-checksum-right
  base: slim:1
  steps: |
    ADD --checksum=sha256:364e7869ddc749623c9d30336ac263c9f259d7e0765b78c86528e4a9bfd59040 $REPO/dl/install.sh /
  verdict: ok
- name: add-checksum-wrong
  base: slim:1
  steps: |
    ADD --checksum=sha256:0000000000000000000000000000000000000000000000000000000000000000 $REPO/dl/install.sh /
  verdict: fail
  said: 'digest mismatch sha256:364e7869ddc749623c9d30336ac263c9f259d7e0765b78c86528e4a9bfd59040: sha256:0000000000000000000000000000000000000000000000000000000000000000'
- name: add-apt-repository-updates-by-itself
  base: debian:12
  steps: |
    RUN apt-get update && apt-get install -y --no-install-recommends software-properties-common
    ARG REPO
    RUN add-apt-repository -y "deb [trusted=yes] $REPO/cuda /" && apt-get install -y cuda-nvtx-12-4
  verdict: ok
- name: add-apt-repository-ignores-a-failed-update
  base: debian:12
  steps: |
    RUN apt-get update && apt-get install -y --no-install-recommends software-properties-common
    ARG REPO
    RUN add-apt-repository -y "deb $REPO/nope stable main"
  verdict: ok
- name: add-apt-repository-of-another-distribution
  base: debian:12
  steps: |
    RUN apt-get update && apt-get install -y --no-install-recommends software-properties-common
    ARG REPO
    RUN add-apt-repository -yn universe
  verdict: fail
  said: Unable to handle repository shortcut 'universe'
- name: add-apt-repository-bare-url
  base: debian:12
  steps: |
    RUN apt-get update && apt-get install -y --no-install-recommends software-properties-common
    ARG REPO
    RUN add-apt-repository -yn $REPO/tools && apt-get update
  verdict: fail
  said: 'res couldn''t be verified because the public key is not available: NO_PUBKEY 89420DB954EC63FF / E: The repository ''$REPO/tools bookworm InRelease'' is not signed.'
- name: add-apt-repository-removes
  base: debian:12
  steps: |
    RUN apt-get update && apt-get install -y --no-install-recommends software-properties-common
    ARG REPO
    RUN add-apt-repository -yn "deb $REPO/nope stable main" && add-apt-repository -ynr "deb $REPO/nope stable main" && apt-get update
  verdict: ok
- name: add-apt-repository-beside-deb822
  base: debian:12
  steps: |
    RUN apt-get update && apt-get install -y --no-install-recommends software-properties-common
    ARG REPO
    RUN rm /etc/apt/sources.list && printf "Types: deb\nURIs: $REPO/debian\nSuites: bookworm\nComponents: main\n" > /etc/apt/sources.list.d/debian.sources && add-apt-repository -y "deb [trusted=yes] $REPO/cuda /" && apt-get install -y cuda-nvtx-12-4
  verdict: fail
  said: 'Reading state information... / E: Unable to locate package cuda-nvtx-12-4'
- name: add-apt-repository-twice-beside-deb822
  base: debian:12
  steps: |
    RUN apt-get update && apt-get install -y --no-install-recommends software-properties-common
    ARG REPO
    RUN rm /etc/apt/sources.list && printf "Types: deb\nURIs: $REPO/debian\nSuites: bookworm\nComponents: main\n" > /etc/apt/sources.list.d/debian.sources && for n in 1 2; do add-apt-repository -yn "deb [trusted=yes] $REPO/cuda /"; done && apt-get update && apt-get install -y cuda-nvtx-12-4
  verdict: ok
- name: dd-with-fsync
  base: slim-tools:1
  steps: |
    RUN wget -qO- $REPO/vendor/3bf863cc.pub | gpg --dearmor | dd of=/usr/share/keyrings/v.gpg bs=4k conv=fsync && echo "deb [signed-by=/usr/share/keyrings/v.gpg] $REPO/vendor /" >/etc/apt/sources.list.d/v.list && apt-get update && apt-get install -y cuda-nvtx-12-4
  verdict: ok
- name: import-export
  base: slim-tools:1
  steps: |
    RUN curl -fsSL $REPO/vendor/3bf863cc.pub | gpg --import-options import-export --import > /etc/apt/trusted.gpg.d/v.gpg && echo "deb $REPO/vendor /" >/etc/apt/sources.list.d/v.list && apt-get update && apt-get install -y cuda-nvtx-12-4
  verdict: ok
- name: header-name-in-apts-folder
  base: slim-tools:1
  steps: |
    RUN cd /etc/apt/trusted.gpg.d && curl -fsSLOJ $REPO/vendor/keyring.gpg && echo "deb $REPO/vendor /" >/etc/apt/sources.list.d/v.list && apt-get update && apt-get install -y cuda-nvtx-12-4
  verdict: ok
- name: content-disposition
  base: slim-tools:1
  steps: |
    RUN wget -q --content-disposition $REPO/vendor/cuda-keyring_1.1-1_all.deb && dpkg -i cuda-keyring_1.1-1_all.deb && apt-get update && apt-get install -y cuda-nvtx-12-4
  verdict: ok
- name: urls-from-a-file
  base: slim-tools:1
  steps: |
    RUN printf "%s\n" $REPO/vendor/cuda-keyring_1.1-1_all.deb $REPO/dl/agent_1.0_amd64.deb > /tmp/urls && wget -q -i /tmp/urls -P /tmp/d && apt-get update && apt-get install -y /tmp/d/*.deb
  verdict: ok
- name: write-out
  base: slim-tools:1
  steps: |
    RUN curl -fsSL -w "%{http_code}" -o /tmp/k.deb $REPO/vendor/cuda-keyring_1.1-1_all.deb && dpkg --install /tmp/k.deb && apt-get update && apt-get install -y cuda-nvtx-12-4
  verdict: ok
- name: head-of-a-missing-file
  base: slim-tools:1
  steps: |
    RUN curl -fsSLI $REPO/dl/nope.tgz
  verdict: fail
  said: 'Date: Tue, 29 Dec 2026 05:27:51 GMT / Content-Length: 0'
- name: spider
  base: slim-tools:1
  steps: |
    RUN wget -q --spider $REPO/dl/nope.tgz
  verdict: fail
  said: 'process "/bin/sh -c wget -q --spider $REPO/dl/nope.tgz" did not complete successfully: exit code: 8'
- name: accept-header
  base: slim-tools:1
  steps: |
    RUN curl -fsSL -X GET -H "Accept: application/octet-stream" $REPO/dl/nope.tgz -o /tmp/a
  verdict: fail
  said: 'curl: (22) The requested URL returned error: 404'
- name: more-options
  base: slim-tools:1
  steps: |
    RUN curl --retry 3 --retry-delay 1 --ssl-reqd --no-buffer -fsSL $REPO/dl/nope.tgz -o /tmp/a
  verdict: fail
  said: 'curl: (22) The requested URL returned error: 404'
- name: repacked-deb
  base: slim-tools:1
  steps: |
    RUN curl -fsSLO $REPO/vendor/cuda-keyring_1.1-1_all.deb && dpkg-deb -R cuda-keyring_1.1-1_all.deb /tmp/k && cat /tmp/k/DEBIAN/control && dpkg-deb -b /tmp/k /tmp/new.deb && dpkg -i /tmp/new.deb && apt-get update && apt-get install -y cuda-nvtx-12-4
  verdict: ok
  may_be_unknown: true
- name: ignored-dependency
  base: slim-tools:1
  steps: |
    RUN curl -fsSLO $REPO/dl/old_1.0_amd64.deb && dpkg -i --ignore-depends=libssl1.1 old_1.0_amd64.deb
  verdict: ok
- name: debs-named-by-ls
  base: slim-tools:1
  steps: |
    RUN curl -fsSLO $REPO/vendor/cuda-keyring_1.1-1_all.deb && ls *.deb | xargs dpkg -i && apt-get update && apt-get install -y cuda-nvtx-12-4
  verdict: ok
- name: ls-of-a-missing-path
  base: slim:1
  steps: |
    RUN ls -la /opt/nope
  verdict: fail
  said: 'ls: cannot access ''/opt/nope'': No such file or directory'
- name: getopt
  base: slim:1
  steps: |
    RUN set -u; eval set -- "$(getopt -o ab: --long name:,all -- x --name "it's" -ab2)"; [ "$*" = "--name it's -a -b 2 -- x" ] || apt-get install -y nope
  verdict: ok
- name: added-script-is-not-executable
  base: slim:1
  steps: |
    ADD $REPO/dl/install.sh /i.sh
    RUN /i.sh
  verdict: fail
  said: '/bin/sh: 1: /i.sh: Permission denied'
