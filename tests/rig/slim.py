"""A few hundred of Debian's real packages as an archive of their own, which apt reads in no time."""

import gzip
import lzma
import re
from collections.abc import Iterable, Mapping

from filelock import FileLock

from tests.rig.debian import SUITE, index_files
from tests.rig.repository import Repository, SigningKey
from tests.rig.server import Server
from tests.rig.tools import TOOLS

_FOLDER = TOOLS / f"{SUITE}-slim"
_WANTED = (
    "bc bzip2 file git jq less lsb-release make patch python-is-python3 rsync "
    "sudo tini tree unzip xz-utils zip zstd"
)


def _closure(stanzas: Mapping[str, str], names: Iterable[str]) -> set[str]:
    found, waiting = set(), list(names)
    while waiting:
        if (name := waiting.pop()) in stanzas and name not in found:
            found.add(name)
            for field in re.findall(r"(?m)^(?:Pre-)?Depends: (.*)", stanzas[name]):
                waiting += re.findall(r"(?:^|[,|] )([a-z0-9.+-]+)", field)
    return found


def _cut_out(installed: Iterable[str]) -> None:
    main = {path.partition("/main/")[2]: content for path, content in index_files().items()}
    texts = lzma.decompress(main["binary-amd64/Packages.xz"]).decode().strip().split("\n\n")
    stanzas = {text.split(None, 2)[1]: text for text in texts}
    names = _closure(stanzas, [*installed, *_WANTED.split()])
    wanted = {f"{name}\n".encode() for name in names}
    lines = (
        line
        for kind in ("amd64", "all")
        for line in gzip.decompress(main[f"Contents-{kind}.gz"]).splitlines(keepends=True)
        if line.rpartition(b"/")[2] in wanted
    )
    _FOLDER.mkdir(exist_ok=True)
    (_FOLDER / "Contents").write_bytes(b"".join(sorted(lines)))
    (_FOLDER / "Packages").write_text("\n\n".join(stanzas[name] for name in sorted(names)))


class SlimDebian(Repository):
    """`installed` names the packages of the images that use it."""

    def __init__(self, server: Server, key: SigningKey, installed: Iterable[str]) -> None:
        super().__init__(server, "slim", SUITE, "Debian", "Debian", key)
        with FileLock(_FOLDER.with_suffix(".lock")):
            if not (_FOLDER / "Packages").exists():
                _cut_out(installed)
        contents = (_FOLDER / "Contents").read_bytes()
        self._contents = {
            "main/Contents-amd64": contents,
            "main/Contents-amd64.gz": gzip.compress(contents, 1),
        }
        self.publish((_FOLDER / "Packages").read_text().split("\n\n"))
        server.files |= {f"{self.folder}/{path}": content for path, content in self._contents.items()}

    def _add_deb(self, line: str, architecture: str, files: dict[str, bytes]) -> str:
        return f"{line}\n"

    def _release(self, indexes: Mapping[str, bytes]) -> bytes:
        return super()._release({**indexes, **self._contents})
