"""Container images made in memory."""

import gzip
import hashlib
import io
import json
import sys
import tarfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

from tests.rig.packages import Files, Symlink, build_tar, fields_of, stanza

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

STATUS = "/var/lib/dpkg/status"
PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
_PACKERS = {"gzip": lambda tar: gzip.compress(tar, 1, mtime=0), "zstd": zstd.compress, "": bytes}
_PROGRAMS = "apt apt-cache apt-get apt-key apt-mark awk bash cat cut dash dpkg dpkg-query grep sed tee tr"


def digest_of(data: bytes) -> str:
    return f"sha256:{hashlib.sha256(data).hexdigest()}"


@dataclass(eq=False)
class Layer:
    files: Files | bytes
    """Or a ready tar."""
    created_by: str = ""
    compression: str = "gzip"

    @cached_property
    def tar(self) -> bytes:
        return self.files if isinstance(self.files, bytes) else build_tar(self.files)

    @cached_property
    def blob(self) -> bytes:
        return _PACKERS[self.compression](self.tar)

    @cached_property
    def digest(self) -> str:
        return digest_of(self.blob)

    @cached_property
    def diff_id(self) -> str:
        return digest_of(self.tar)

    @cached_property
    def status(self) -> str:
        with tarfile.open(fileobj=io.BytesIO(self.tar)) as archive:
            member = next(member for member in archive if member.name.endswith(STATUS[1:]))
            return archive.extractfile(member).read().decode()


@dataclass
class Image:
    layers: Sequence[Layer | str]
    """A string is an instruction of the history that made no layer, such as `ENV A=1`."""
    env: Mapping[str, str] = field(default_factory=dict)
    architecture: str = "amd64"
    settings: Mapping[str, object] = field(default_factory=dict)
    """Further keys of the config, such as Shell."""
    has_history: bool = True

    @property
    def real_layers(self) -> list[Layer]:
        return [layer for layer in self.layers if isinstance(layer, Layer)]

    @property
    def config(self) -> bytes:
        env = [f"{name}={value}" for name, value in {"PATH": PATH, **self.env}.items()]
        history = [
            {"created_by": step, "empty_layer": True}
            if isinstance(step, str)
            else {"created_by": step.created_by}
            for step in self.layers
        ]
        document = {
            "architecture": self.architecture,
            "os": "linux",
            "config": {"Env": env, **self.settings},
            "rootfs": {"type": "layers", "diff_ids": [layer.diff_id for layer in self.real_layers]},
        }
        return json.dumps(document | ({"history": history} if self.has_history else {})).encode()


def dpkg_status(lines: Iterable[str], held: Iterable[str] = (), architecture: str = "amd64") -> str:
    stanzas = []
    for line in lines:
        fields = fields_of(line, architecture)
        state = f"{'hold' if fields['Package'] in held else 'install'} ok installed"
        stanzas.append(stanza({"Package": fields["Package"], "Status": state} | fields) + "\n")
    return "".join(stanzas)


@cache
def minimal_root(architecture: str = "amd64", apt_version: str = "2.6.1") -> Layer:
    """What a check sees of a minimal Debian. Its programs are empty files, so it cannot be run."""
    essential = [f"{line} ; Essential: yes" for line in ("bash 5.2.15-2", "dash 0.5.12-2", "dpkg 1.21.22")]
    release = 'ID=debian\nVERSION_ID="12"\nVERSION_CODENAME=bookworm\n'
    folders = ["apt.conf.d", "keyrings", "preferences.d", "sources.list.d", "trusted.gpg.d"]
    files = {
        STATUS: dpkg_status([f"apt {apt_version}", *essential], architecture=architecture),
        "/usr/lib/os-release": release,
        "/etc/os-release": Symlink("../usr/lib/os-release"),
        "/bin": Symlink("usr/bin"),
        "/usr/bin/sh": Symlink("dash"),
        **{f"/usr/bin/{program}": b"\x7fELF" for program in _PROGRAMS.split()},
        **{f"/etc/apt/{folder}": None for folder in folders},
        **dict.fromkeys(["/opt", "/root", "/tmp", "/usr/local/bin", "/usr/share/keyrings"]),
        "/var/lib/apt/lists": None,
    }
    return Layer(files, "ADD rootfs.tar /")


def system_image(
    sources: str = "",
    installed: Sequence[str] = (),
    held: Sequence[str] = (),
    env: Mapping[str, str] | None = None,
    files: Files | None = None,
    architecture: str = "amd64",
    root: Layer | None = None,
) -> Image:
    """A root, and one layer that sets sources.list and records `installed` lines in dpkg's database."""
    root = root or minimal_root(architecture)
    additions = {
        "/etc/apt/sources.list": sources,
        STATUS: root.status + dpkg_status(installed, held, architecture),
        **{f"/var/lib/dpkg/info/{line.split()[0]}.list": "" for line in installed},
        **(files or {}),
    }
    return Image([root, Layer(additions, "COPY system /")], env or {}, architecture)
