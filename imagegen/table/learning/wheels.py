"""Learning from PyTorch's index which builds there are, and the torchvision and torchaudio beside each."""

import re
from collections import defaultdict
from collections.abc import Iterator

from imagegen.findings import SourceError
from imagegen.managers.python.formats.archives import Archive
from imagegen.managers.python.index.client import Indexes
from imagegen.net.addresses import PYTORCH_INDEXES
from imagegen.net.failures import Denied
from imagegen.net.parallel import parallel_map
from imagegen.table.facts import PLACEHOLDER, fill
from imagegen.table.learning.lesson import Lesson
from imagegen.table.learning.pypi import linux_wheels, requirements_of
from imagegen.table.model import Complete, Stack, Wheel
from imagegen.table.versions import numbers, satisfies
from imagegen.table.wheels import COMPANIONS, torch_requirement

_PARTS = {"major": r"(\d\d?)", "minor": r"(\d{1,3})"}


def learn_wheels(lesson: Lesson) -> None:
    _Reader(lesson).learn()


class _Reader:
    def __init__(self, lesson: Lesson) -> None:
        self._lesson, self._table = lesson, lesson.table
        self._indexes = Indexes(lesson.network)
        self._known = {wheel[:3]: wheel for wheel in self._table.wheels}
        self._is_whole = True

    def learn(self) -> None:
        """The page at the top lists the wheels of every index. Each index's own page is read as well."""
        top = self._indexes.page(PYTORCH_INDEXES, "torch")
        if top.error:
            self._lesson.remarks.append(top.error.brief)
            if not isinstance(top.error, Denied):
                return
        on_top = {archive.version.local or "" for archive in top.archives}
        folders = sorted({*on_top, *self._likely_folders()})
        found = [row for rows in parallel_map(self._read_folder, folders) for row in rows]
        # Of two indexes for one minor release, such as rocm6.2 and rocm6.2.4, the later one counts.
        for key, row in {row[:3]: row for row in found}.items():
            known = self._known.get(key)
            if not known or known.evidence == "weak" or (known.evidence != "user" and known[:6] != row[:6]):
                self._lesson.wheels.append(row)
        if top.archives and found and self._is_whole:
            newest = max((row.torch for row in found), key=numbers)
            self._lesson.mark_complete(
                Complete("torch", "", newest, self._lesson.index_source(PYTORCH_INDEXES))
            )

    def _likely_folders(self) -> Iterator[str]:
        yield from (wheel.folder for wheel in self._table.wheels)
        for stack in self._table.stacks.values():
            for version in (*self._table.versions(stack), *self._table.on_pypi(stack.pypi)):
                major, minor = (*numbers(version), 0)[:2]
                yield fill(stack.wheel_index, {"major": str(major), "minor": str(minor)}) or ""

    def _read_folder(self, folder: str) -> list[Wheel]:
        rows = []
        for stack in self._table.stacks.values():
            series = _series_of(stack, folder)
            if series and numbers(series) >= self._table.oldest(stack)[:2]:
                source = self._lesson.index_source(f"{PYTORCH_INDEXES}/{folder}")
                for torch in self._versions(folder, "torch"):
                    known = self._known.get((torch, stack.name, series))
                    vision, audio = (self._companion(folder, name, torch, known) for name in COMPANIONS)
                    rows.append(Wheel(torch, stack.name, series, folder, vision, audio, "listing", source))
        return rows

    def _versions(self, folder: str, name: str) -> dict[str, Archive]:
        """One wheel of each release, oldest first."""
        page = self._indexes.page(f"{PYTORCH_INDEXES}/{folder}", name)
        # The index answers 403 for what it lacks.
        if page.error and not isinstance(page.error, Denied):
            self._lesson.remarks.append(page.error.brief)
            self._is_whole = False
        archives = (*self._indexes.page(PYTORCH_INDEXES, name).archives, *page.archives)
        own = linux_wheels(archive for archive in archives if archive.version.local == folder)
        return {each.version.base_version: each for each in sorted(own, key=lambda each: each.version)}

    def _companion(self, folder: str, name: str, torch: str, known: Wheel | None) -> str:
        """The one that the table has beside this torch, while the index has it. Else the newest that fits."""
        versions, pinned = self._versions(folder, name), getattr(known, name) if known else ""
        has_page = self._indexes.page(f"{PYTORCH_INDEXES}/{folder}", name).archives
        if pinned in versions or not (versions or has_page):
            return pinned
        beside = defaultdict(list)
        for row in self._table.wheels:
            beside[getattr(row, name)].append(row.torch)
        if usual := [version for version in versions if torch in beside[version]]:
            return usual[-1]
        for version, wheel in reversed(versions.items()):
            try:
                condition = torch_requirement(requirements_of(self._indexes, wheel, ["torch"]))
            except SourceError as error:
                self._lesson.remarks.append(error.brief)
                return ""
            if satisfies(torch, condition or f">={version}"):
                return version
        return ""


def _series_of(stack: Stack, folder: str) -> str | None:
    """12.4 for cu124, and 6.2 for rocm6.2.4."""
    parts = PLACEHOLDER.split(stack.wheel_index)
    pattern = "".join(_PARTS.get(part, "") if i % 2 else re.escape(part) for i, part in enumerate(parts))
    match = re.fullmatch(rf"{pattern}(?:\.\d+)?", folder, re.ASCII)
    return ".".join(match.groups()) if match and len(match.groups()) == len(_PARTS) else None
