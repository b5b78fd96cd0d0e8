"""The entries of a layer or of a package, as a machine's files."""

from collections.abc import Mapping

from imagegen.image.base import Entry
from imagegen.machine.files import File
from imagegen.machine.values import Place, from_bytes, from_text, unknown


def files_of(entries: Mapping[str, Entry], written_at: Place | None = None) -> dict[str, File]:
    unread = unknown("the content of a file that was not read")

    def file_of(entry: Entry) -> File:
        if entry.kind == "directory":
            return File("directory", "", None, None, *entry[2:])
        content = unread if entry.content is None else from_bytes(entry.content)
        return File(entry.kind, content, None, written_at, *entry[2:])

    # Most entries of a layer are equal, and there can be very many.
    files = {entry: file_of(entry) for entry in set(entries.values())}
    return {from_text(path): files[entry] for path, entry in entries.items()}
