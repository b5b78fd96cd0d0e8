"""Real, nearly empty .deb files from lines such as `jq 1.6-2 ; Depends: libjq1 (= 1.6-2)`."""

import gzip
import io
import posixpath
import tarfile
from collections.abc import Mapping
from typing import NamedTuple


class Symlink(NamedTuple):
    target: str


Files = Mapping[str, str | bytes | Symlink | None]
"""Content by absolute path. None makes a directory."""


def fields_of(line: str, architecture: str = "amd64") -> dict[str, str]:
    head, *rest = (part.strip() for part in line.split(" ; "))
    name, version = head.split()
    fields = {"Package": name, "Version": version, "Architecture": architecture}
    fields |= {"Maintainer": "imagegen tests", "Description": "reconstructed for tests"}
    return fields | dict(part.split(": ", 1) for part in rest)


def stanza(fields: Mapping[str, object]) -> str:
    return "".join(f"{name}: {value}\n" for name, value in fields.items())


def build_tar(files: Files, prefix: str = "") -> bytes:
    everything = dict(files)
    for path in files:
        while (path := posixpath.dirname(path)) != "/":
            everything.setdefault(path, None)
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.GNU_FORMAT) as archive:
        for path, content in sorted(everything.items()):
            member = tarfile.TarInfo(prefix + path.lstrip("/"))
            member.mode, data = 0o755, b""
            if content is None:
                member.type = tarfile.DIRTYPE
            elif isinstance(content, Symlink):
                member.type, member.linkname = tarfile.SYMTYPE, content.target
            else:
                data = content.encode() if isinstance(content, str) else content
                member.size, member.mode = len(data), 0o755 if data.startswith((b"#!", b"\x7fELF")) else 0o644
            archive.addfile(member, io.BytesIO(data))
    return buffer.getvalue()


def build_deb(
    line: str, architecture: str = "amd64", files: Files | None = None, scripts: Files | None = None
) -> bytes:
    """`scripts` holds maintainer scripts by name, such as `postinst`."""
    control = {"control": stanza(fields_of(line, architecture)), **(scripts or {})}
    members = {
        "debian-binary": b"2.0\n",
        "control.tar.gz": gzip.compress(build_tar({f"/{k}": v for k, v in control.items()}, "./"), mtime=0),
        "data.tar.gz": gzip.compress(build_tar(files or {}, "./"), mtime=0),
    }
    deb = b"!<arch>\n"
    for name, data in members.items():
        header = f"{name:<16}{0:<12}{0:<6}{0:<6}{100644:<8}{len(data):<10}`\n"
        deb += header.encode() + data + b"\n" * (len(data) % 2)
    return deb
