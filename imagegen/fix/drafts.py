"""The user's files with edits that are not saved yet."""

import difflib
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, product
from pathlib import Path

from imagegen.check.contexts import is_local
from imagegen.check.model import Build
from imagegen.errors import CannotWorkError
from imagegen.files import write_atomically
from imagegen.findings import Edit
from imagegen.fix.splices import Page, as_read, spliced

_MAX_CHOICES = 8


@dataclass(frozen=True)
class Drafts:
    """Files go by their real paths, since two builds may reach one under different names."""

    texts: Mapping[str, str] = field(default_factory=dict)
    saved: dict[str, str] = field(default_factory=dict, compare=False)
    """Each file as it was first read. All drafts that come of one another share this."""

    def text(self, file: str) -> str:
        path = os.path.realpath(file)
        if path not in self.saved:
            self.saved[path] = _read(path)
        return self.texts.get(path, self.saved[path])

    def with_edits(self, edits: Sequence[Edit]) -> Iterator["Drafts"]:
        """Each way in which they can be made."""
        choices = [list(Page(self.text(edit.file)).choices(edit)) for edit in edits]
        paths = [os.path.realpath(edit.file) for edit in edits]
        for chosen in islice(product(*choices), _MAX_CHOICES):
            texts = {
                path: spliced(
                    self.text(path), [each for at, each in zip(paths, chosen, strict=True) if at == path]
                )
                for path in paths
            }
            if all(texts.values()) and any(text != self.text(path) for path, text in texts.items()):
                yield replace(
                    self, texts={**self.texts, **{path: text or "" for path, text in texts.items()}}
                )

    def changed_since(self, earlier: "Drafts") -> list[str]:
        return [path for path, text in self.texts.items() if text != earlier.text(path)]

    def lines_written_since(self, earlier: "Drafts", file: str) -> set[int]:
        old, new = earlier.text(file).split("\n"), self.text(file).split("\n")
        changes = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        return {
            number + 1 for kind, *_, start, end in changes if kind != "equal" for number in range(start, end)
        }

    def applied_to(self, build: Build) -> Build:
        own = self.texts.get(os.path.realpath(build.path))
        drafts = tuple(
            (path, _as_bytes(text)) for path, text in self.texts.items() if is_in_context(path, build)
        )
        parents = {name: self.applied_to(parent) for name, parent in build.parents.items()}
        text = build.dockerfile if own is None else as_read(own)
        return replace(build, dockerfile=text, drafts=drafts, parents=parents)

    def as_diff(self) -> bytes:
        """One that `git apply` and `patch -p1` take."""
        lines = []
        for path, text in sorted(self.texts.items()):
            name = Path(os.path.relpath(path)).as_posix()
            old, new = (each.replace("\n", "\n\0").split("\0") for each in (self.saved[path], text))
            diff = difflib.unified_diff([*filter(None, old)], [*filter(None, new)], f"a/{name}", f"b/{name}")
            lines += [
                line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in diff
            ]
        return _as_bytes("".join(lines))

    def save(self) -> None:
        for path in self.texts:
            if _read(path) != self.saved[path]:
                raise CannotWorkError(
                    "changed while it was checked, so nothing was written", os.path.relpath(path)
                )
        for path, text in self.texts.items():
            write_atomically(Path(path), _as_bytes(text))


def is_in_context(path: str, build: Build) -> bool:
    named = list(map(Path, filter(is_local, build.contexts.values())))
    folders = [build.context, *named] if build.context else named
    return any(Path(path).is_relative_to(os.path.realpath(folder)) for folder in folders)


def uses(build: Build, path: str) -> bool:
    return path == os.path.realpath(build.path) or is_in_context(path, build)


def _read(path: str) -> str:
    return Path(path).read_bytes().decode(errors="surrogateescape")


def _as_bytes(text: str) -> bytes:
    return text.encode(errors="surrogateescape")
