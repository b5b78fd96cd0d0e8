"""Local and downloaded .deb files, such as cuda-keyring, which bring sources and keys of their own."""

import re
from dataclasses import replace
from typing import cast

from imagegen import codes
from imagegen.findings import Finding, Kind, SourceError
from imagegen.machine.doubts import Doubt, Topic
from imagegen.machine.files import File
from imagegen.machine.frames import Edits
from imagegen.machine.layers import files_of
from imagegen.machine.values import (
    Status,
    first_unknown,
    to_bytes,
    to_text,
)
from imagegen.managers.apt.archive.deb import Deb, read_deb
from imagegen.managers.apt.formats.package import Package
from imagegen.shell.interface import Shell
from imagegen.shell.programs import downloads, opaque


def _content(shell: Shell, name: str) -> bytes | Deb | str:
    """A string says why it is not known."""
    content = shell.read_file(name)
    if (what := first_unknown(content)) is None:
        return to_bytes(content)
    if what.url is None:
        return f"it is {what.reason}"
    fetched = downloads.fetch(shell, what.url)
    return fetched.message if isinstance(fetched, Finding) else cast(bytes | Deb, fetched)


def read(shell: Shell, name: str) -> Deb | None:
    """None, with the reason reported, when the file is no package or cannot be had."""
    content = _content(shell, name)
    if isinstance(content, str):
        message = f"what {to_text(name)} needs and installs is not known: {content}"
        shell.report(Finding(Kind.UNKNOWN, codes.UNKNOWN_DEB, message))
        return None
    try:
        return read_deb(content) if isinstance(content, bytes) else content
    except SourceError as error:
        shell.report(replace(error.finding, message=f"{to_text(name)}: {error.finding.message}"))
        return None


def status_after_unreadable(shell: Shell, failure: int) -> Status:
    if shell.machine.trace.log[-1].is_failure:
        return failure
    return opaque.may_add_packages(shell, "a .deb that was not read")


def package_of(deb: Deb) -> Package:
    return Package.parse(deb.control)


def unpack(shell: Shell, deb: Deb) -> None:
    files = files_of(deb.entries, shell.place)
    resolved = {
        real: file
        for path, file in files.items()
        if not (file.kind == "directory" and shell.files.find(path))
        for real in [shell.files.resolve(path, False)]
    }
    resolved[f"/var/lib/dpkg/info/{package_of(deb).name}.list"] = File("file", "\n".join(files))
    shell.files = shell.files.with_frame(Edits(resolved))
    if scripts := "\n".join(deb.scripts.values()):
        accounts = (
            Topic.SYSTEM_ACCOUNTS if re.search("adduser|addgroup|useradd|groupadd", scripts) else Topic.NONE
        )
        made = Doubt(
            f"the scripts of {package_of(deb).name}", shell.machine.anywhere, accounts, changes=False
        )
        shell.machine = shell.machine.doubting(made)
    may_add_a_source = "sources.list" in scripts or "apt-key add" in scripts
    if may_add_a_source and not any("/sources.list.d/" in path for path in files):
        opaque.may_add_packages(shell, f"the scripts of {package_of(deb).name}")
