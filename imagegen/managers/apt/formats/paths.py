"""Which of an image's files apt reads, and in what order."""

import re
from collections.abc import Iterable

MAIN_LIST, LIST_PARTS = "/etc/apt/sources.list", "/etc/apt/sources.list.d"
MAIN_KEYRING, KEYRING_PARTS = "/etc/apt/trusted.gpg", "/etc/apt/trusted.gpg.d"

_PART_NAME = re.compile(r"[A-Za-z0-9_:-][A-Za-z0-9_:.-]*(?<!\.)")


def parts_in(paths: Iterable[str], folder: str, extensions: tuple[str, ...]) -> list[str]:
    """The files of a `.d` folder that count. An extension of "" admits names with no dot."""
    found = []
    for path in paths:
        parent, _, name = path.rpartition("/")
        extension = name.rpartition(".")[2] if "." in name else ""
        if parent == folder and extension in extensions and _PART_NAME.fullmatch(name):
            found.append(path)
    return sorted(found)
