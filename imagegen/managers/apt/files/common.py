"""Which packages have the programs that builds use most. For these, no index of files is fetched.

Compiled from the Commands files of Ubuntu 22.04 and 24.04 and the Contents of Debian 12, with the names
of the vendors' own packages added.
"""

import re
from collections.abc import Iterator

# Each package, with the programs that it has in every release. They are in /usr/bin unless a path is given.
_PROGRAMS = {
    "aria2": "aria2c",
    "autoconf": "autoconf autoreconf",
    "binutils": "ld",
    "bzip2": "/bin/bzip2 /bin/bunzip2",
    "ca-certificates": "/usr/sbin/update-ca-certificates",
    "clang": "clang clang++",
    "g++": "g++ c++",
    "gcc": "gcc cc",
    "gdebi-core": "gdebi",
    "gettext-base": "envsubst",
    "gosu": "/usr/sbin/gosu",
    "locales": "/usr/sbin/locale-gen /usr/sbin/update-locale",
    "lsb-release": "lsb_release",
    "lsb-release-minimal": "lsb_release",
    "maven": "mvn",
    "ninja-build": "ninja",
    "openssh-client": "ssh ssh-keygen ssh-keyscan",
    "pciutils": "lspci",
    "python-is-python3": "python",
    "python3": "python3",
    "python3-minimal": "python3",
    "python3-pip": "pip3",
    "python3-poetry": "poetry",
    "python3-virtualenv": "virtualenv",
    "software-properties-common": "add-apt-repository apt-add-repository",
    "systemd": "/bin/systemctl",
    "xz-utils": "xz unxz",
    **{
        name: name
        for name in "aptitude bc cargo ccache cmake curl dos2unix ffmpeg file gfortran git git-lfs gpg "
        "jq make meson npm patch patchelf pipx pkg-config rsync rustc sudo unzip wget zip zstd".split()
    },
}
# Packages that have a program in some releases, in another folder, or as an alternative.
_ALSO = {
    "c++": "clang|pcc|pentium-builder",
    "cargo": r"rustup|cargo-.*",
    "cc": "clang|pcc|tcc|pentium-builder",
    "g++": "pentium-builder",
    "gcc": "pentium-builder",
    "gpg": "gnupg|gnupg1|gnupg2|gpg-from-sq",
    "make": "make-guile",
    "meson": r"meson-[\d.]+",
    "npm": "nodejs",
    "nvcc": r"cuda-nvcc-.*|nvidia-cuda-toolkit|nvhpc.*",
    "nvidia-smi": r"nvidia-(smi|utils-.*|driver|driver-cuda|tesla.*-smi|\d+)",
    "pip": "python3-pip|python-pip",
    "pkg-config": "pkgconf",
    "python": "python|python-minimal|python-is-python2",
    "rustc": r"rustup|rustc-.*",
    "sudo": "sudo-ldap|sudo-rs",
    "systemctl": "systemctl",
    "uv": "uv",
    "uvx": "uv",
    **dict.fromkeys(("conda", "mamba", "micromamba"), "conda|mamba|micromamba"),
}
_VERSIONED = re.compile(r"(python\d\.\d+)-minimal|((?:gcc|g\+\+|gfortran|clang)-\d+)")
_ADVICE = {"pip": "python3-pip", "gpg": "gnupg", "python3": "python3", "lsb_release": "lsb-release"}

_PATHS = {
    package: tuple(path if "/" in path else f"/usr/bin/{path}" for path in paths.split())
    for package, paths in _PROGRAMS.items()
}
_OWNERS: dict[str, list[str]] = {name: [] for name in _ALSO}
for _package, _paths in _PATHS.items():
    for _path in _paths:
        _OWNERS.setdefault(_path.rpartition("/")[2], []).append(_package)
COMMON_PROGRAMS = frozenset(_OWNERS)


def paths_of(package: str, version: str) -> Iterator[str]:
    """Programs that a package is sure to have."""
    yield from _PATHS.get(package, ())
    if package == "apt":
        yield from ("/usr/bin/apt", "/usr/bin/apt-get", "/usr/bin/apt-cache", "/usr/bin/apt-mark")
    if match := _VERSIONED.fullmatch(package):
        yield f"/usr/bin/{match[1] or match[2]}"
    # Debian 11 and Ubuntu 22.04 were the first to have it from their start.
    if package == "python3-pip" and not re.match(r"(\d|1\d|20\.0)\.", version):
        yield "/usr/bin/pip"


def may_have(packages: frozenset[str], program: str) -> bool:
    """For one of the common programs."""
    if not packages.isdisjoint(_OWNERS[program]):
        return True
    return program in _ALSO and any(map(re.compile(_ALSO[program]).fullmatch, packages))


def package_with(program: str) -> str | None:
    return _ADVICE.get(program) or next(iter(_OWNERS.get(program, ())), None)
