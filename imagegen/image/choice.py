"""Which layers are worth a download."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from imagegen.dockerfile.history import recorded_instruction, recorded_run
from imagegen.image.manifests import Blob

SMALL_BYTES = 4 * 10**6
LARGE_BYTES = 100 * 10**6
MAX_ROOT_BYTES = 2**30

_PACKAGE_WORK = re.compile(
    r"\s*(\w+=\S+ )*(apt-get|apt|apt-mark|rm -rf /var/lib/apt/lists/\S*|ldconfig)(\s[^<>|`(]*)?"
)
_MAY_CONFIGURE_APT = re.compile(r"keyring|repo|\.deb\b|/etc/")


class Worth(Enum):
    ALWAYS = auto()
    FOR_ITS_STATUS = auto()
    """It only installs packages, so a dpkg status in a newer layer tells all that it could."""
    NOT = auto()


def worth_reading(blobs: Sequence[Blob], commands: Sequence[str]) -> list[Worth]:
    return [
        Worth.ALWAYS if position == 0 else _worth(blob.size, command)
        for position, (blob, command) in enumerate(zip(blobs, commands, strict=True))
    ]


def _worth(size: int, command: str) -> Worth:
    if size > LARGE_BYTES:
        return Worth.NOT
    return Worth.FOR_ITS_STATUS if size > SMALL_BYTES and _only_installs(command) else Worth.ALWAYS


def _only_installs(command: str) -> bool:
    keyword, text = recorded_instruction(command)
    *shell, script = recorded_run(text).argv or [""]
    if keyword != "RUN" or not shell or not shell[0].endswith("sh") or _MAY_CONFIGURE_APT.search(script):
        return False
    parts = re.split(r"&&|;|\n", script)
    return all(_PACKAGE_WORK.fullmatch(part) for part in parts if part.strip())
