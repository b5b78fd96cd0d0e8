"""The table in the place of PyTorch's index, for a check that cannot ask it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from packaging.version import Version

from imagegen.managers.python.formats.target import Target
from imagegen.net.addresses import PYTORCH_HOST
from imagegen.net.mirrors import Mirrors, split_scheme
from imagegen.table.load import load_table
from imagegen.table.model import Wheel
from imagegen.table.rules import Refusal, enforce
from imagegen.table.versions import minor_of
from imagegen.table.wheels import rules_out

_FOLDER = re.compile(rf"{re.escape(PYTORCH_HOST)}/whl/([^/]+)")
_FAMILY = ("torch", "torchvision", "torchaudio")


class Row(NamedTuple):
    version: Version
    requires: tuple[str, ...]
    """Only what it requires of torch."""


class Listed(NamedTuple):
    """What the table knows of one package on one index. Other versions may be there, or not."""

    rows: tuple[Row, ...] = ()
    lacks: Callable[[Version], bool] = lambda _: False


def pytorch_folder(index: str, mirrors: Mirrors) -> str | None:
    """`cu124` for that index of PyTorch's, or for a mirror of it that a rendered file names."""
    origins = Mirrors((target, source) for source, target in mirrors.pairs)
    found = _FOLDER.fullmatch(origins.redirect(split_scheme(index)[1].rstrip("/"))[1])
    return found[1] if found else None


def folders_with(torch: Version) -> list[str]:
    return [row.folder for row in load_table().wheels if Version(row.torch) == Version(torch.public)]


def listed(folder: str, name: str, target: Target) -> Listed:
    """The table's sources list the builds for x86_64, and none for an experimental Python."""
    if name not in _FAMILY or target.machine != "x86_64":
        return Listed()
    everywhere = [row for row in load_table().wheels if row.evidence != "weak"]
    here = [row for row in everywhere if row.folder == folder]
    fits = {row.torch: _fits_python(row, target) for row in here}
    rows = {
        Version(f"{version}+{folder}"): (f"torch=={row.torch}",)
        if _goes_with_one(name, version, everywhere)
        else ()
        for row in here
        if (version := getattr(row, name)) and fits[row.torch]
    }

    def lacks(version: Version) -> bool:
        table, torch = load_table(), version.public
        if name != "torch" or not here:
            return False
        if known := [fit for other, fit in fits.items() if Version(other) == Version(torch)]:
            return known[0] is False
        is_guessed = any(
            row.folder == folder and Version(row.torch) == Version(torch) for row in table.wheels
        )
        full = ".".join(map(str, (*version.release, 0, 0)[:3]))
        proof = table.pypi_rules_out(name, full) or rules_out(
            table, table.stacks[here[0].stack], full, minor_of(here[0].built_for)
        )
        return bool(proof) and not is_guessed and not version.is_prerelease

    return Listed(tuple(Row(*row) for row in rows.items()), lacks)


def _goes_with_one(name: str, version: str, rows: list[Wheel]) -> bool:
    return name != "torch" and len({row.torch for row in rows if getattr(row, name) == version}) == 1


def _fits_python(row: Wheel, target: Target) -> bool | None:
    try:
        return None if enforce(load_table(), {"torch": row.torch, "python": target.minor}) else True
    except Refusal:
        return False
