"""Debian's real, signed archive on loopback. Only apt talks to this machine's mirror."""

import hashlib
import re
import subprocess
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from filelock import FileLock

from tests.rig.tools import TOOLS, debian_address, require

SUITE = "bookworm"
_FOLDER = TOOLS / f"{SUITE}-archive"
_CONFIG = """\
Dir "{folder}"; Dir::State::status "{folder}/status"; Dir::State::lists "{folder}/lists";
Dir::Etc "/etc/apt"; Dir::Etc::SourceList "{folder}/sources.list"; Dir::Etc::SourceParts "-";
Dir::Cache "{folder}"; Dir::Cache::pkgcache "pkgcache.bin"; Dir::Cache::srcpkgcache "srcpkgcache.bin";
APT::Sandbox::User "root"; Acquire::Languages "none"; Acquire::GzipIndexes "true";
#clear APT::Update;
#clear Acquire::IndexTargets;
Acquire::IndexTargets::deb {{
  Packages {{
    MetaKey "$(COMPONENT)/binary-$(ARCHITECTURE)/Packages"; ShortDescription "Packages";
    Description "Packages"; KeepCompressed "true"; KeepCompressedAs "xz"; Optional "false";
  }};
  Contents {{
    MetaKey "$(COMPONENT)/Contents-$(ARCHITECTURE)"; ShortDescription "Contents";
    Description "Contents"; KeepCompressed "true"; KeepCompressedAs "gz";
  }};
}};
"""


def _apt_get(*arguments: str) -> subprocess.CompletedProcess:
    command = [require("apt-get"), "-qq", "--config-file", _FOLDER / "apt.conf", *arguments]
    return subprocess.run(command, cwd=_FOLDER / "pool", capture_output=True, text=True)


def _fetched_lists() -> Path:
    """apt's lists for every component, fetched once and kept in .tools/."""
    TOOLS.mkdir(exist_ok=True)
    with FileLock(_FOLDER.with_suffix(".lock")):
        if not (_FOLDER / "done").exists():
            for name in ("lists/partial", "pool"):
                (_FOLDER / name).mkdir(parents=True, exist_ok=True)
            source = f"deb {debian_address()} {SUITE} main contrib non-free non-free-firmware\n"
            (_FOLDER / "sources.list").write_text(source)
            (_FOLDER / "status").touch()
            (_FOLDER / "apt.conf").write_text(_CONFIG.format(folder=_FOLDER.resolve()))
            updated = _apt_get("update", "--error-on=any")
            assert updated.returncode == 0, updated.stderr
            (_FOLDER / "done").touch()
    return _FOLDER / "lists"


@cache
def index_files() -> dict[str, bytes]:
    """InRelease, Packages and Contents by their paths under the archive's root."""
    lists = _fetched_lists()
    release = next(lists.glob("*_InRelease")).read_bytes()
    by_digest = {
        hashlib.sha256(content).hexdigest(): content for content in map(Path.read_bytes, _indexes(lists))
    }
    files = {"InRelease": release}
    for digest, path in re.findall(r"(?m)^ ([0-9a-f]{64}) +\d+ (\S+)$", release.decode()):
        if digest in by_digest:
            files[path] = files[f"{path.rpartition('/')[0]}/by-hash/SHA256/{digest}"] = by_digest[digest]
    return {f"dists/{SUITE}/{path}": content for path, content in files.items()}


def _indexes(lists: Path) -> Iterator[Path]:
    yield from lists.glob("*_Packages*")
    yield from lists.glob("*_Contents-*")


def deb_file(filename: str) -> bytes | None:
    """A package of the archive by the last part of its `Filename`, downloaded by apt on first use."""
    if not (match := re.fullmatch(r"([a-z0-9][\w.+-]*)_([\w.+~-]+)_(\w+)\.deb", filename)):
        return None
    name, version, architecture = match.groups()
    _fetched_lists()

    def kept() -> Path | None:
        # apt puts the epoch in the name, and the archive does not.
        return next((_FOLDER / "pool").glob(f"{name}_*{version}_{architecture}.deb"), None)

    with FileLock(_FOLDER.with_suffix(".lock")):
        if not kept():
            _apt_get("download", name)
        return path.read_bytes() if (path := kept()) else None
