"""Local and downloaded .deb files, such as cuda-keyring, which bring sources and keys of their own."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from imagegen.apt.package import Package
from imagegen.archive.deb import Deb, read_deb
from imagegen.findings import Finding, Kind, SourceError
from imagegen.image.base import Entry
from imagegen.shell.filesystem import DIRECTORY, Edits, File
from imagegen.shell.programs import downloads, opaque
from imagegen.shell.values import (
    Place,
    Status,
    first_unknown,
    from_bytes,
    from_text,
    to_bytes,
    to_text,
    unknown,
)

if TYPE_CHECKING:
    from imagegen.shell.interpreter import Shell


def files_of(entries: Mapping[str, Entry], written_at: Place | None = None) -> dict[str, File]:
    """The entries of a layer or a package, as the model's files."""
    unread = File("file", unknown("the content of a file that was not read"), None, written_at)
    return {
        from_text(path): DIRECTORY
        if entry.kind == "directory"
        else unread
        if entry.content is None
        else File(entry.kind, from_bytes(entry.content), None, written_at)
        for path, entry in entries.items()
    }


def read(shell: "Shell", name: str) -> Deb | None:
    """None, with the reason reported, when the file is no package or cannot be had."""
    content = shell.read_file(name)
    what = first_unknown(content)
    data = to_bytes(content) if what is None else downloads.fetch(shell, what.url) if what.url else None
    try:
        if isinstance(data, bytes | Deb):
            return read_deb(data) if isinstance(data, bytes) else data
    except SourceError as error:
        shell.report(replace(error.finding, message=f"{to_text(name)}: {error.finding.message}"))
        return None
    cause = data.message if isinstance(data, Finding) else f"it is {what.reason}" if what else ""
    message = f"what {to_text(name)} needs and installs is not known: {cause}"
    shell.report(Finding(Kind.UNKNOWN, "unknown-deb", message))
    return None


def status_after_unreadable(shell: "Shell", failure: int) -> Status:
    return (
        failure
        if shell.machine.log[-1].is_failure
        else opaque.may_add_packages(shell, "a .deb that was not read")
    )


def package_of(deb: Deb) -> Package:
    return Package.parse(deb.control)


def unpack(shell: "Shell", deb: Deb) -> None:
    files = files_of(deb.entries, shell.place)
    resolved = {
        shell.files.resolve(path, False): file for path, file in files.items() if file.kind != "directory"
    }
    shell.files = shell.files.with_frame(Edits(resolved))
    if any(
        "sources.list" in script or "apt-key add" in script for script in deb.scripts.values()
    ) and not any("/sources.list.d/" in path for path in files):
        opaque.may_add_packages(shell, f"the scripts of {package_of(deb).name}")
