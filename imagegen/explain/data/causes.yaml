# The kinds of failure that `imagegen explain` knows. The first that a step's output shows is the cause,
# so a root cause stands above what it leads to, and a sure sign above a loose one.
#
#   code     a finding code
#   when     regular expressions, one a line. A group called `name` is the package, program or file at fault.
#   says     the cause in our words, and `fix` what to do. Both may use {name}.
#   status   the kind counts only with this exit code
#   last     quote the last line that matches, and not the first
#   checked  `imagegen check` may find the deeper cause
#   example  output that must be read as this kind, which the tests try

# The machine that builds

- code: disk-full
  when: |
    [Nn]o space left on device|Disk quota exceeded|ENOSPC\b
    You don't have enough free space in
  says: the builder's disk is full
  fix: free space on the builder (`docker builder prune`), or use a runner with a larger disk
  example: "ERROR: Could not install packages due to an OSError: [Errno 28] No space left on device"
- code: out-of-memory
  when: |
    Killed signal terminated program|internal compiler error: Killed|unable to execute command: Killed
    terminated with signal 9|died (?:due to signal 9|with <Signals.SIGKILL)|signal: 9, SIGKILL|signal: killed
    (?:exit (?:status|code):?|Error|code=) ?(?:137|-9)\b
    (?:^ *|\d +|[].] )Killed\b
    [Cc]annot allocate memory(?! in static)|virtual memory exhausted|^ *MemoryError|cc1\w*: out of memory|heap out of memory
  says: &killed a process was killed or refused memory, which most often means that the builder ran out of memory
  fix: &fewer_jobs run fewer compilers at once (MAX_JOBS, `-j`), or give the builder more memory
  example: "c++: fatal error: Killed signal terminated program cc1plus"
- {code: out-of-memory, status: 137, when: ^, says: *killed, fix: *fewer_jobs, example: Compiling}
- code: exec-format
  when: |
    [Ee]xec format error|Invalid ELF image for this architecture
    (?:qemu-\w+|rosetta error): (?:[Cc]ould not|failed to) open
  says: "exec format error: a program is built for another processor than the one that runs it"
  fix: use a base image and downloads for the build's platform; to build for another processor, set up QEMU first
  example: "exec /bin/sh: exec format error"
- code: exec-format
  when: "qemu: uncaught target signal"
  says: a program crashed under QEMU's emulation
  fix: build this platform on a native runner, or use a newer QEMU
  example: "qemu: uncaught target signal 11 (Segmentation fault) - core dumped"
- code: build-failed
  when: |
    The runner has received a shutdown signal|runner.* lost communication with the server
    (?:Unavailable desc = |failed to receive status: .*)error reading from server
  says: the builder went away, as it does when its machine runs out of memory or disk
  fix: *fewer_jobs
  example: "Error: The runner has received a shutdown signal."

# The builder's own errors

- code: bad-reference
  when: 'base name \((?P<name>.*)\) should not be blank'
  says: FROM is blank, because {name} has no value
  fix: pass the value with --build-arg, or give the ARG a default above the first FROM
  example: base name (${parent}) should not be blank
- code: bad-reference
  when: invalid reference format|repository name.* must be lowercase
  says: an image's name is not valid, often because an ARG in it is empty
  fix: pass the value with --build-arg, or give the ARG a default above the first FROM
  checked: true
  example: 'failed to parse stage name "nvidia/cuda:-devel": invalid reference format'
- code: platform-not-found
  when: |
    (?<!\S)(?P<name>[^\s:]+:\S+): no match for platform in manifest
    no match for platform in manifest|no matching manifest for|no image found in (?:manifest list|image index) for
  says: the base has no image for this platform
  fix: leave this platform out, or use a tag that is published for it
  checked: true
  example: "failed to resolve source metadata for docker.io/rocm/pytorch:latest: no match for platform in manifest: not found"
- code: registry-refused
  when: toomanyrequests|pull rate limit
  says: the registry's rate limit was reached
  fix: log in to the registry before the build, or pull through a mirror
  example: "toomanyrequests: You have reached your pull rate limit."
- code: registry-refused
  when: |
    failed to push .*(?:denied|[Uu]nauthorized|Forbidden|insufficient_scope)
  says: the registry refused the push
  fix: log in with an account that may write to this repository
  example: "failed to push ghcr.io/acme/app:1: denied: permission_denied: write_package"
- code: registry-refused
  when: |
    pull access denied|failed to authorize|insufficient_scope|requested access to the resource is denied
    unauthorized: (?:authentication|incorrect)|unexpected status.*: 40[13]|error getting credentials
  says: the registry refused the image, so its name is wrong, it is private, or it was to be built first
  fix: check the name, log in to the registry, or build that image first
  example: "pull access denied, repository does not exist or may require authorization"
- code: image-not-found
  when: |
    manifest for (?P<name>\S+) not found
    (?:source metadata for |ERROR: |solve: |definition: |cache key: )(?P<name>[\w.:-]+/[\w./-]+[:@][\w.:@-]+): (?:.*: )?not found
    reading manifest (?P<name>\S+ in \S+): manifest unknown
  says: the image {name} does not exist; its tag was deleted, or never published
  fix: use a tag that the registry lists today
  checked: true
  example: "manifest for nvidia/cuda:11.4.0-base not found: manifest unknown"
- code: copy-source-missing
  when: |
    (?:cache key|calculate checksum).*"(?P<name>[^"]+)":? not found
    (?:cache key|calculate checksum|solve).*lstat (?P<name>\S+): no such file
    (?:COPY|ADD) failed: .*stat (?P<name>\S+):
    (?:COPY|ADD) failed: [Ff]orbidden path outside the build context: (?P<name>\S+)
    copier: stat: "(?P<name>[^"]+)"
  says: the source {name} is not in the build context, or in the stage that it is taken from
  fix: check the path against the context folder and .dockerignore
  checked: true
  example: 'failed to compute cache key: "/requirements.txt" not found: not found'
- code: file-not-found
  when: |
    failed to read dockerfile|unable to prepare context|Cannot locate specified Dockerfile|no source files were specified
  says: a file or folder that the build was given is not there
  fix: check the paths of the Dockerfile and of the context
  example: "failed to read dockerfile: open Dockerfile: no such file or directory"
- code: build-failed
  when: |
    the --\w+ option requires BuildKit|Unknown flag: (?:mount|chmod|link)
  says: the Dockerfile needs BuildKit, and the classic builder ran it
  fix: build with `docker buildx build`, or set DOCKER_BUILDKIT=1
  example: the --mount option requires BuildKit.
- code: invalid-instruction
  when: |
    [Dd]ockerfile parse error|parse error on line \d|unknown instruction: |failed to process "|circular dependency detected
    target stage .* could not be found|no build stage in current context|unterminated heredoc
    solve: (?:[Ii]nvalid (?:containerPort|proto|signal|field|value|stage index)|unexpected key|failed to parse platform)
  says: Docker cannot read the Dockerfile
  checked: true
  example: "dockerfile parse error on line 4: unknown instruction: apt-get"
- code: unknown-user
  when: "unable to find (?:user|group) (?P<name>[^\\s:]+)|no matching entries in passwd file|invalid user index"
  says: &no_user the step names a user or a group that the image does not have
  fix: &add_user create it with `useradd` or `groupadd` in an earlier step
  checked: true
  example: "unable to find user trainer: no matching entries in passwd file"
- code: command-not-found
  when: |
    exec: \\?"(?P<name>[^"\\]+)\\?": (?:executable file not found|stat .*no such file)
  says: &no_program the image has no program {name}, or it is not on PATH
  fix: &install_it install the package that has {name} in an earlier step, or put its folder on PATH
  checked: true
  example: 'runc run failed: unable to start container process: exec: "/bin/bash": stat /bin/bash: no such file or directory'

# The shell

- code: step-fails
  when: |
    (?:\^M|\\r)['’]?: (?:bad interpreter|command not found|No such file)
  says: a script has CRLF line ends
  fix: save it with LF line ends, and keep them so with `*.sh text eol=lf` in .gitattributes
  checked: true
  example: "/usr/bin/env: 'bash\\r': No such file or directory"
- code: step-fails
  when: |
    sh: \d+: (?:source|\[\[|pushd|popd|shopt|declare): not found
    \d: (?:set: Illegal option -o pipefail|Bad substitution|Syntax error: (?:"\(" |redirection )unexpected)
  says: the step uses bash's syntax, and sh runs it
  fix: put `SHELL ["/bin/bash", "-c"]` above the step, or write it for sh (`.` for `source`)
  last: true
  checked: true
  example: "/bin/sh: 1: source: not found"
- code: command-not-found
  status: 127
  when: &not_found |
    (?:^|: )(?P<name>[^\s:]+): (?:command )?not found$
    env: ['‘]?(?P<name>[^\s:'’]+)['’]?: No such file
    ^ *(?:g?make\S*|xargs): (?P<name>[^\s:]+): (?:No such file|Command not found)
  says: *no_program
  fix: *install_it
  last: true
  checked: true
  example: "/bin/sh: 1: git: not found"

# apt's repositories and keys

- code: repository-unsigned
  when: Couldn't create temporary file \S+ for passing config to apt-key
  says: apt cannot write to /tmp, so it cannot check any signature
  fix: give /tmp the mode 1777; a cache mount there needs `mode=1777`
  example: "Couldn't create temporary file /tmp/apt.conf.bzZ5Dz for passing config to apt-key"
- code: signature-rejected
  when: |
    SHA-?1 is not considered secure|untrusted public key algorithm|Policy rejected
  says: this apt refuses the repository's key as too weak
  fix: use the vendor's repository and key for this release of the distribution, or an older base image
  checked: true
  example: "Signing key on EB69 is not bound: because: SHA1 is not considered secure since 2026-02-01T00:00:00Z"
- code: key-missing
  when: |
    (?:NO_PUBKEY |Missing key \w*)(?P<name>A4B469963BF863CC)
  says: NVIDIA's repository is signed by the key 3bf863cc since 2022, and apt does not have it
  fix: install NVIDIA's cuda-keyring package, or fetch 3bf863cc.pub in place of 7fa2af80.pub, before the update
  checked: true
  example: "the public key is not available: NO_PUBKEY A4B469963BF863CC"
- code: key-missing
  when: "(?:NO_PUBKEY|Missing key) (?P<name>[0-9A-F]+)"
  says: the repository is signed by the key {name}, which apt does not have or cannot read
  fix: fetch the vendor's current key into /etc/apt/keyrings, readable by all, and name it with `signed-by`
  checked: true
  example: "the public key is not available: NO_PUBKEY 48E8ED688460B4CD"
- code: signature-rejected
  when: EXPKEYSIG|KEYEXPIRED|BADSIG|REVKEYSIG
  says: the repository's key has expired or been withdrawn, or its signature is wrong
  fix: fetch the vendor's current key before the update
  checked: true
  example: "The following signatures were invalid: EXPKEYSIG F42ED6FBAB17C654 Open Robotics"
- code: signature-rejected
  when: At least one invalid signature was encountered
  says: apt could not check a signature, which on every repository at once means a full disk or an old Docker
  fix: free space with `docker system prune`; if that does not help, update Docker and libseccomp
  example: "W: GPG error: http://example.org jammy InRelease: At least one invalid signature was encountered."
- code: source-conflict
  when: Conflicting values set for option (?:Signed-By|Trusted)
  says: one repository is listed twice, with different keys
  fix: remove the older list from /etc/apt/sources.list.d before the update
  checked: true
  example: "E: Conflicting values set for option Signed-By regarding source https://example.org/ /"
- code: source-malformed
  when: "E: (?:Malformed (?:entry|line|stanza)|Type '.*' is not known)"
  says: apt cannot read a sources file
  checked: true
  example: "E: Malformed entry 1 in list file /etc/apt/sources.list.d/docker.list (Component)"
- code: repository-not-found
  when: "E: The repository '(?P<name>\\S+).*' (?:does not have|no longer has) a Release file"
  says: the repository {name} has no such release; the path is wrong, or the release is past its end of life
  fix: correct the address, or move to a base image that is still supported
  checked: true
  example: "E: The repository 'http://example.org/ubuntu impish Release' does not have a Release file."
- code: release-expired
  when: Release file for \S+ is (?:expired|not valid yet)
  says: the repository's Release file is out of date, or the builder's clock is wrong
  checked: true
  example: "E: Release file for http://example.org/InRelease is not valid yet (invalid for another 5h)."
- code: network-failure
  when: Hash Sum mismatch|File has unexpected size
  says: a repository served a file that does not match its index, as a mirror does in mid-sync
  fix: build again later
  example: "E: Failed to fetch http://example.org/Packages.gz  File has unexpected size (1 != 2). Mirror sync in progress?"
- code: deb-not-found
  when: 'E: Failed to fetch \S+\.deb +404'
  says: apt's lists name a file that the repository no longer has
  fix: run `apt-get update` in the same RUN as the install, so that no cached layer keeps old lists
  example: "E: Failed to fetch http://example.org/pool/curl_7_amd64.deb  404  Not Found"
- code: bad-key
  when: "gpg: (?:no valid OpenPGP data found|keyserver receive failed)"
  says: gpg was given no key, because the download before it failed
  checked: true
  example: "gpg: no valid OpenPGP data found."
- code: command-not-found
  when: gnupg, gnupg2 and gnupg1 do not seem to be installed|failed to start (?:agent|the dirmngr)
  says: the image lacks GnuPG, or a part of it
  fix: install gnupg, with gpg-agent and dirmngr, in an earlier step
  checked: true
  example: "E: gnupg, gnupg2 and gnupg1 do not seem to be installed, but one of them is required for this operation"

# The network, which makes packages look absent

- code: network-failure
  when: |
    Temporary failure (?:in name resolution|resolving)|Could not resolve (?:host|proxy|')|unable to resolve host address
    Name or service not known|no such host|EAI_AGAIN
  says: a host's name could not be looked up
  fix: check the address, and the builder's DNS and proxy settings
  example: "Temporary failure resolving 'example.org'"
- code: network-failure
  when: |
    CERTIFICATE_VERIFY_FAILED|[Cc]ertificate verification failed|SSL certificate problem|x509: certificate
    cannot verify \S+ certificate|invalid peer certificate|error setting certificate
  says: a server's certificate was not trusted
  fix: install ca-certificates first, and behind a proxy that signs connections, its certificate too
  checked: true
  example: "curl: (60) SSL certificate problem: unable to get local issuer certificate"

# apt's packages

- code: not-root
  when: |
    E: (?:Could not open lock file|List directory).*Permission denied|requires superuser privilege
  says: apt runs as a user who is not root
  fix: put `USER root` above the step, and switch back after it
  checked: true
  example: "E: Could not open lock file /var/lib/apt/lists/lock - open (13: Permission denied)"
- code: apt-failed
  when: "E: Could not get lock"
  says: another apt holds the lock, as happens when builds share a cache mount
  fix: add `sharing=locked` to the cache mount
  example: "E: Could not get lock /var/cache/apt/archives/lock. It is held by process 0"
- code: version-not-found
  when: "E: Version '.*' for '(?P<name>.*)' was not found"
  says: no repository has that version of {name}
  fix: pin a version that `apt-cache madison {name}` lists
  checked: true
  example: "E: Version '2.25.1-1' for 'libnccl2' was not found"
- code: package-not-found
  when: |
    E: Unable to locate package (?P<name>\S+)
    E: Package '(?P<name>.*)' has no installation candidate
  says: no repository that apt has read offers {name}
  fix: check its name for this release, and that its repository is added and `apt-get update` has run
  checked: true
  example: "E: Unable to locate package gcc-14"
- code: held-package
  when: Held packages were changed and -y was used
  says: the command would change a package that the image holds at one version (`apt-mark hold`)
  fix: ask for the version that the image holds, or add --allow-change-held-packages
  checked: true
  example: "E: Held packages were changed and -y was used without --allow-change-held-packages."
- code: downgrade
  when: Packages were downgraded and -y was used
  says: the command would install an older version than the image has
  fix: ask for the version that the image has, or add --allow-downgrades
  checked: true
  example: "E: Packages were downgraded and -y was used without --allow-downgrades."
- code: unmet-dependency
  when: |
    ^ *(?P<name>\S+) : (?:Pre-?)?(?:Depends|Conflicts|Breaks): .*(?:\n *\S+ : .*)*
    dependency problems prevent configuration of (?P<name>[^\s:]+)
    E: (?:Unable to (?:correct problems|satisfy dependencies)|Unmet dependencies)
  says: apt cannot meet a package's dependencies
  checked: true
  example: " rocm-dev : Depends: rocm-cmake (= 0.14.0) but 5.0.0-1 is to be installed"
- code: needs-yes
  when: 'Do you want to continue\? \[Y/n\]\s+Abort|^(?:Continue\? \[Y/n\] )?Abort\.$'
  says: apt asked whether to go on, and nothing answered
  fix: add -y
  checked: true
  example: Do you want to continue? [Y/n] Abort.
- code: apt-failed
  when: (?:end of file|EOF) on stdin at conffile prompt
  says: dpkg asked about a settings file that an earlier step wrote, and nothing answered
  fix: write the file after the install, or add `-o Dpkg::Options::=--force-confold`
  checked: true
  example: " end of file on stdin at conffile prompt"
- code: apt-failed
  when: "trying to overwrite '(?P<name>[^']*)', which is also in"
  says: two packages hold the file {name}
  fix: install only one of them
  checked: true
  example: " trying to overwrite '/usr/bin/tac', which is also in package coreutils 9.1-1"
- code: wrong-architecture
  when: package architecture \(\w+\) does not match system
  says: the .deb is for another architecture
  fix: choose the download by TARGETARCH
  checked: true
  example: " package architecture (amd64) does not match system (arm64)"

# Compilers, whose errors pip and conda pass on

- code: gpu-target-refused
  when: |
    Unsupported gpu architecture '(?P<name>[^']*)'
    Unknown CUDA arch \((?P<name>[^)]*)\)
    Value '(?P<name>[^']*)' is not defined for option 'gpu-
    (?:invalid target ID|unsupported (?:HIP|CUDA) gpu architecture:?) '?(?P<name>[\w:+-]+)
  says: this toolkit cannot compile for the GPU target {name}
  fix: take it out of TORCH_CUDA_ARCH_LIST, CMAKE_CUDA_ARCHITECTURES or their like, or use a toolkit that has it
  example: "nvcc fatal   : Unsupported gpu architecture 'compute_70'"
- code: toolkit-mismatch
  when: unsupported (?:GNU|clang) version|is greater than the maximum required version by CUDA
  says: the host compiler is too new for this nvcc
  fix: install an older g++ and point nvcc at it (CUDAHOSTCXX or `-ccbin`), or use a newer CUDA
  example: "error: #error -- unsupported GNU version! gcc versions later than 12 are not supported!"
- code: toolkit-mismatch
  when: |
    The detected CUDA version .* mismatches|compiled with a version of Cuda that does not match
  says: torch was built for another CUDA than the image's nvcc
  fix: install torch from the index for the image's CUDA, or use a base image with torch's CUDA
  example: The detected CUDA version (12.4) mismatches the version that was used to compile
- code: needs-gpu
  when: |
    arch_list\[-1\] \+= '\+PTX'(?:\n.*){1,2}
    Found no NVIDIA driver|No (?:CUDA|HIP) GPUs are available|no CUDA-capable device
    libcuda\.so\.1: cannot open shared object|nvidia-smi: (?:command )?not found|No such file or directory: 'nvidia-smi'
  says: the step looks for a GPU or its driver, and a build has neither
  fix: name the targets in TORCH_CUDA_ARCH_LIST or its like, and leave what needs a GPU until the container runs
  example: "RuntimeError: Found no NVIDIA driver on your system."
- code: toolkit-mismatch
  when: |
    (?:Error|error): .*(?:CUDA_HOME (?:environment variable )?(?:is not set|does not exist)|Cannot find CUDA_HOME)
    No such file or directory: '[^']*nvcc'|nvcc: (?:command )?not found|No CMAKE_CUDA_COMPILER could be found
    Failed to find nvcc|Could not find `?nvcc|Specify CUDA_TOOLKIT_ROOT_DIR|CUDA Toolkit not found
    fatal error: (?:cuda|cuda_runtime|cuda_runtime_api|cublas_v2|cusparse)\.h: No such file
  says: the step compiles CUDA code, and finds no nvcc or no CUDA headers
  fix: build on a `devel` image, or set CUDA_HOME to the toolkit's folder
  example: "OSError: CUDA_HOME environment variable is not set. Please set it to your CUDA install root."
- code: compile-error
  when: |
    error: .*(?i:aotriton)
    (?:transformers/hip|aotriton)\S*:\d+:\d+: (?:fatal )?error: .*
  says: torch's attention code does not compile against this AOTriton, whose interface changes between releases
  fix: use the AOTriton that this torch names in cmake/External/aotriton.cmake or .ci/docker/aotriton_version.txt
  example: "attention.hip:1122:26: error: no member named 'T0' in namespace 'aotriton::v2::flash'"
- code: compile-error
  when: "fatal error: '?(?:Python|pyconfig)\\.h"
  says: Python's headers are not installed
  fix: install python3-dev, or the -dev package of the Python in use, in an earlier step
  example: "src/a.c:1:10: fatal error: Python.h: No such file or directory"
- code: compile-error
  when: "fatal error: '?(?P<name>[^\\s:']+)(?:: No such file|' file not found)"
  says: the compiler cannot find {name}
  fix: install the -dev package that has it in an earlier step
  example: "a.c:1:10: fatal error: nccl.h: No such file or directory"
- code: command-not-found
  when: |
    (?:command|execute) '(?P<name>[^']+)'(?: failed)?: No such file
    Cannot find command '(?P<name>[^']+)'
    linker `(?P<name>[^`]+)` not found
    (?P<name>pg_config) executable not found
    (?P<name>CMake) must be installed
    No CMAKE_(?P<name>C|CXX)_COMPILER could be found
    [Cc]an't find (?P<name>Rust) compiler
    no acceptable (?P<name>C compiler) found
    (?P<name>Git) executable not found
    tar \(\w*child\): (?P<name>\w+): Cannot exec
  says: the build needs a tool that the image lacks ({name})
  fix: install it in an earlier step; compilers and make come with build-essential
  checked: true
  example: "error: command 'gcc' failed: No such file or directory"
- code: compile-error
  when: |
    (?::\d+(?::\d+)?|\(\d+\)): (?:fatal |catastrophic |internal compiler )?[Ee]rror(?: #[\w-]+)?: .*
    ^ *error\[E\d+\]: .*|Error compiling Cython file
    (?:nvcc|ptxas|nvlink) (?:fatal|error) *:|^ *(?:\S*g?cc|\S*[cg]\+\+|cc1\w*|clang\S*): (?:fatal )?error: (?!ld returned|linker command)
  says: the compiler stopped, and this is its first error
  example: "kernel.cu(41): error: identifier \"AT_CHECK\" is undefined"
- code: compile-error
  when: "ld(?:\\.\\w+)?: (?:error: )?(?:cannot find|unable to find library) (?P<name>[^\\s:]+)"
  says: the linker cannot find {name}
  fix: install the library's -dev package, or add its folder to LIBRARY_PATH; libcuda has a stub in /usr/local/cuda/lib64/stubs
  example: "/usr/bin/ld: cannot find -lcuda: No such file or directory"
- code: compile-error
  when: "undefined reference to |error: undefined symbol|relocation truncated to fit|multiple definition of"
  says: the linker stopped, and this is its first error
  example: "main.c:(.text+0x9): undefined reference to `cuInit'"
- code: compile-error
  when: |
    CMake Error\b|configure: error: |meson\.build:\d+:\d+: ERROR
  says: the project could not be configured for its build
  example: "CMake Error at CMakeLists.txt:3 (find_package):"

# pip, uv and conda

- code: externally-managed
  when: |
    externally.managed|hint: See PEP 668|by passing --break-system-packages
  says: "externally-managed-environment: the system's Python is externally managed (PEP 668), so pip will not install into it"
  fix: make a virtual environment (`python3 -m venv /opt/venv`) and put its bin folder first on PATH
  checked: true
  example: "error: externally-managed-environment"
- code: python-missing
  when: No virtual environment found
  says: uv installs only into a virtual environment, and found none
  fix: run `uv venv` first, or pass --system
  checked: true
  example: "error: No virtual environment found; run `uv venv` to create an environment"
- code: python-conflict
  when: |
    (?:Cannot install .*\n *)?The conflict is caused by:
    Cannot install .* conflicting dependencies|ResolutionImpossible|Double requirement given
    No solution found when resolving|version solving failed
  says: no set of versions meets every requirement
  checked: true
  example: "ERROR: Cannot install a==1 and b==2 because these package versions have conflicting dependencies."
- code: pip-failed
  when: |
    requires a different Python|requires Python '.*' but the running|No interpreter found for|This script does not work on Python
  says: a package needs another version of Python than the image's
  fix: use another Python, or a release of the package that supports this one
  checked: true
  example: "ERROR: Package 'app' requires a different Python: 3.8.10 not in '>=3.10'"
- code: pip-failed
  when: |
    Could not find a version that satisfies the requirement (?P<name>[^\s=<>!~\[;]+).*(?:\n.*No matching distribution.*)?
    No matching distribution found for (?P<name>[^\s=<>!~\[;]+)
    (?<!\S)(?P<name>[^\s-]+)\S* is not a supported wheel on this platform
    Distribution `(?P<name>[^=`]+).*can't be installed because
  says: no release of {name} fits the version asked for, this Python and this platform
  fix: check the name, the version and the index, and that a wheel exists for this Python and processor
  checked: true
  example: "ERROR: No matching distribution found for tranformers"
- code: file-not-found
  when: "Could not open requirements file: .*'(?P<name>.*)'"
  says: the image has no {name} at this step
  fix: COPY it before the step, and check WORKDIR
  checked: true
  example: "ERROR: Could not open requirements file: [Errno 2] No such file or directory: 'requirements.txt'"
- code: cannot-uninstall
  when: |
    Cannot uninstall '?(?P<name>[\w.-]+\w)
  says: pip cannot replace {name}, because apt installed it
  fix: install into a virtual environment, or add --ignore-installed
  checked: true
  example: "ERROR: Cannot uninstall 'blinker'. It is a distutils installed project"
- code: python-missing
  when: ensurepip is not
  says: this Python cannot make a virtual environment
  fix: install python3-venv, or the -venv package of the Python in use, in an earlier step
  checked: true
  example: The virtual environment was not created successfully because ensurepip is not
- code: pip-failed
  when: |
    no such option: --|Invalid requirement: |DO NOT MATCH THE HASHES|[Nn]either 'setup.py' nor 'pyproject.toml' found
    lockfile at .* needs to be updated|pyproject.toml changed significantly
  says: the installer refuses what it was given
  checked: true
  example: "no such option: --break-system-packages"
- code: conda-failed
  when: CondaToSNonInteractiveError|Terms of Service have not been accepted
  says: conda will not use Anaconda's channels until their terms are accepted
  fix: use conda-forge alone (`--override-channels -c conda-forge`), or accept the terms with `conda tos accept`
  example: "CondaToSNonInteractiveError: Terms of Service have not been accepted for the following channels."
- code: conda-failed
  when: |
    (?:PackagesNotFound\w*Error|ResolvePackageNotFound):.*(?:\n *- .*)*
    does not exist \(perhaps a typo|nothing provides
  says: conda's channels do not have a package, or that build of it
  fix: check the channels and the platform, and leave the build string out of the pin
  example: "libglib 2.78.4 h0000000_1 does not exist (perhaps a typo or a missing channel)."
- code: conda-failed
  when: |
    (?:The following packages are incompatible|UnsatisfiableError|Encountered problems while solving).*(?:\n.*){0,6}
    Could not solve for environment specs
  says: conda finds no set of versions that meets every requirement
  example: "LibMambaUnsatisfiableError: Encountered problems while solving:"
- code: conda-failed
  when: Run 'conda init' before|not been properly configured to use 'conda activate'
  says: "`conda activate` does not work in a RUN step's shell"
  fix: use `conda run -n NAME`, or put the environment's bin folder first on PATH
  example: "CondaError: Run 'conda init' before 'conda activate'"

# Python programs

- code: python-error
  when: "ModuleNotFoundError: No module named '(?P<name>torch)'"
  says: torch cannot be imported; pip builds a package in an environment of its own, which lacks it
  fix: install torch in an earlier command, and add --no-build-isolation to this one
  checked: true
  example: "ModuleNotFoundError: No module named 'torch'"
- code: python-error
  when: "(?:Error|python[\\d.]*): No module named '?(?P<name>[\\w.]+)"
  says: Python cannot import {name}
  fix: install the package that has it, for the Python that this step runs
  last: true
  checked: true
  example: "ModuleNotFoundError: No module named 'distutils'"
- code: file-not-found
  when: |
    (?:error while loading shared libraries|Error): (?P<name>[^\s:]+): cannot open shared object
    version `(?P<name>\w+_[\d.]+)' not found
  says: a program needs the library {name}, which the image lacks
  fix: install the package that has it, or use a base image that does
  example: "ImportError: libGL.so.1: cannot open shared object file: No such file or directory"

# Users, and other package managers

- code: unknown-user
  when: |
    ch(?:own|grp): invalid (?:user|group)|^ *(?:user|group)\w+: (?:user|group) '.*' does not exist
  says: *no_user
  fix: *add_user
  checked: true
  example: "usermod: group 'docker' does not exist"
- code: account-exists
  when: |
    (?:user|group)add: (?:[UG]ID .* (?:is not unique|already exists)|(?:user|group) .*exists)
  says: the image has that user, group or number already
  fix: choose another number, or use the account that is there
  checked: true
  example: "useradd: UID 1000 is not unique"
- code: sudo-password
  when: "sudo: a (?:password|terminal) is required|is not in the sudoers file"
  says: sudo wants a password, and nothing can type one
  fix: run the step after `USER root`
  checked: true
  example: "sudo: a password is required"
- code: package-not-found
  when: |
    No match for argument: (?P<name>\S+)
    ^ *No package (?P<name>\S+) available\.
    ^ *(?P<name>\S+) \(no such package\)
  says: no repository that is turned on offers {name}
  example: "No match for argument: libnccl-devel"
- code: repository-not-found
  when: Cannot find a valid baseurl for repo|Failed to download metadata for repo
  says: yum or dnf cannot read a repository, as happens once a release is past its end of life
  example: "Cannot find a valid baseurl for repo: base/7/x86_64"

# Downloads

- code: pip-failed
  when: Precompiled wheel not found
  says: the package publishes no wheel for this torch, CUDA and Python, and building it from source failed
  fix: use a torch for which its releases have a wheel, or build on a `devel` image with MAX_JOBS set low
  example: Precompiled wheel not found. Building from source...
- code: download-failed
  when: computed checksums? did NOT match|digest mismatch
  says: a download is not the file that its checksum was taken from
  checked: true
  example: "sha256sum: WARNING: 1 computed checksum did NOT match"
- code: download-failed
  when: |
    ^ *--\d{4}-.*\n(?:.*\n){0,4}.*ERROR 4\d\d:
    ERROR 4\d\d:
    The requested URL returned error: 4\d\d|HTTP [Ee]rror 4\d\d|4\d\d Client Error|invalid response status 4\d\d
    E: Failed to fetch \S+ +4\d\d|HTTP 4\d\d [A-Z]+ for
  says: a server refused a download; the file has moved, or needs a login
  fix: check the address, and the versions in it
  checked: true
  example: "curl: (22) The requested URL returned error: 404"
- code: download-failed
  when: not in gzip format|does not look like a tar archive|End-of-central-directory signature not found|is not a Debian format archive
  says: a file is not the archive that it should be, often because a server sent an error page
  fix: check the address, and give curl -fL so that it follows redirects and fails on an error
  checked: true
  example: "gzip: stdin: not in gzip format"
- code: download-failed
  when: |
    could not read Username for|Permission denied \(publickey|Host key verification failed|fatal: (?:[Rr]epository .*not found|Authentication failed)
  says: git cannot read the repository; it is private, or it has moved
  fix: check the address; pass a login with a secret or ssh mount
  example: "fatal: could not read Username for 'https://example.org': No such device or address"
- code: download-failed
  when: Remote branch \S+ not found|pathspec '.*' did not match|couldn't find remote ref|reference is not a tree|not our ref
  says: the repository has no such branch, tag or commit
  example: "fatal: Remote branch v9 not found in upstream origin"
- code: network-failure
  when: |
    ^(?! *WARNING).*(?:Read timed out|Connection (?:timed out|reset by peer|refused|failed|broken)|Network is unreachable)
    dial tcp .*: connect: |stream error: stream ID|i/o timeout|TLS handshake timeout|[Hh]andshake failed|CondaHTTPError|RPC failed|early EOF|(?:Failed|Could not|Unable) to connect to|operation timed out
    50[234]:? +(?:Bad Gateway|Service (?:Temporarily )?Unavailable|Gateway Time)|returned error: 5\d\d|429:? Too Many Requests
  says: a server did not answer, or the connection broke
  fix: build again; if it recurs, check the address and the builder's proxy settings
  last: true
  example: "ReadTimeoutError: HTTPSConnectionPool(host='example.org', port=443): Read timed out."

# Loose signs, which count only when nothing above does

- code: apt-failed
  when: |
    dpkg: error\b|^[EW]: Failed to fetch
    ^E: (?!Sub-process)
  says: apt or dpkg stopped
  checked: true
  example: "dpkg: error processing package nvidia-dkms (--configure):"
- code: python-error
  when: '^ *(?!subprocess\.|RuntimeError: Error compiling)[\w.]*\w(?:Error|Exception)(?:: .*|$)'
  says: a Python program raised an exception
  last: true
  example: "AttributeError: module 'pkgutil' has no attribute 'ImpImporter'"
- {code: command-not-found, when: *not_found, says: *no_program, fix: *install_it, last: true, checked: true,
   example: "make: nvcc-wrapper: No such file or directory"}
- code: step-fails
  when: "[Pp]ermission denied|Operation not permitted|Read-only file system"
  says: the step may not run or write a file
  fix: check the file's mode and owner (`COPY --chmod`, `--chown`), and which USER runs the step
  last: true
  checked: true
  example: "/bin/sh: 1: ./install.sh: Permission denied"
- code: file-not-found
  when: "No such file or directory|can't cd to|cannot open .*: No such file|Directory nonexistent|No rule to make target|no makefile found"
  says: a file or folder that the step needs is not there
  last: true
  checked: true
  example: "cp: cannot stat '/src/a.cuh': No such file or directory"
- code: path-conflict
  when: ": (?:File exists|Is a directory|[Nn]ot a directory|Directory not empty)$|already exists and is not an empty directory"
  says: something else is at a path that the step writes
  last: true
  checked: true
  example: "ln: failed to create symbolic link '/usr/bin/python': File exists"
- code: step-fails
  when: "[Ss]yntax error|unbound variable|parameter not set"
  says: the shell cannot run the script as it is written
  checked: true
  example: '/bin/sh: 1: Syntax error: "&&" unexpected'
- code: pip-failed
  when: Failed (?:building wheel for|to build) `?(?P<name>[\w.-]+)
  says: "{name} has no wheel that fits, and building it from source failed"
  fix: use a release that has a wheel for this Python, or install what its build needs
  example: "ERROR: Failed building wheel for flash-attn"
- code: build-failed
  when: Segmentation fault|Illegal instruction|Aborted .*core dumped
  says: a program crashed
  last: true
  example: "Segmentation fault (core dumped)"
- code: may-prompt
  when: "^ *(?:Geographic area|Country of origin for the keyboard):|Please select the geographic area"
  says: a package asked a question, and the build waited for an answer
  fix: put `ARG DEBIAN_FRONTEND=noninteractive` above the step
  example: "Geographic area:"
- {code: command-not-found, status: 127, when: ^, says: a program was not found, checked: true, example: Starting}
