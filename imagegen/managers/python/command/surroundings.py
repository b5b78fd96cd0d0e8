"""What a command can read while it starts: the image's files, its variables, and files on a server."""

import codecs
import posixpath
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from imagegen import codes
from imagegen.machine.files import File
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.paths import normalised
from imagegen.machine.values import Place, from_text, is_known, to_bytes, to_text, why_unknown
from imagegen.managers.python.environments.doubts import doubt_of
from imagegen.managers.python.errors import Refused, Undecided


class Text(NamedTuple):
    """A file's content, and where its lines stand in the user's files."""

    content: str
    start: Place
    counts_lines: bool = False
    """False for a file that a step wrote, all of whose lines are blamed on that step."""

    def place(self, line: int) -> Place:
        return Place(self.start.file, self.start.line + line - 1) if self.counts_lines else self.start

    def place_of(self, part: str) -> Place:
        """Where it first stands, or else the start."""
        return self.place(self.content.count("\n", 0, max(self.content.find(part), 0)) + 1)


@dataclass
class Surroundings:
    files: FileSystem
    directory: str
    variables: Mapping[str, str]
    place: Place
    whole: bool
    """A file that cannot be found is proven to be missing."""
    open_other: Callable[[str], str]
    """The content of a URL, a pipe or the standard input."""
    unread_settings: list[str] = field(default_factory=list)
    """Settings files that are there, with content that is not known."""
    possible_settings: list[str] = field(default_factory=list)
    """What may have written settings, which then could add an index or lift a refusal."""
    logins: list[str] = field(default_factory=list)
    """Why a server may show the build more than it shows the check."""
    caveats: list[str] = field(default_factory=list)
    """What may have changed the tool or its input, so that no failure is proven."""

    def path(self, name: str, directory: str | None = None) -> str:
        return normalised(directory or self.directory, name)

    @property
    def home(self) -> str:
        return self.variables.get("HOME") or "/root"

    @property
    def config_home(self) -> str:
        return self.variables.get("XDG_CONFIG_HOME") or posixpath.join(self.home, ".config")

    def find(self, path: str, place: Place, what: str) -> File:
        """What is at a path that the command needs. Its kind may be `unknown`."""
        if found := self.files.find(path):
            return found
        if not self.whole:
            raise Undecided(f"{to_text(path)} may be in a part of the image that was not read")
        fix = "COPY it into the image before this step, or correct the path"
        raise Refused(codes.BAD_REQUIREMENT, f"there is no {what} {to_text(path)}", place, fix)

    def read(self, name: str, place: Place) -> Text:
        if "://" in name or name == "-" or name.startswith("/dev/"):
            return Text(self.open_other(name), place)
        found = self.find(self.path(name), place, "file")
        if found.kind == "directory":
            raise Refused(codes.BAD_REQUIREMENT, f"{to_text(self.path(name))} is a directory", place)
        return self.text_of(found, name, place)

    def text_of(self, file: File, name: str, place: Place) -> Text:
        self.caveats += filter(None, [doubt_of(file, name)] if file.kind == "file" else [])
        content = file.content
        if is_known(content) and not content.isascii():
            data = to_bytes(content)
            # PowerShell's `>` saves UTF-16, which pip and uv read.
            is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            content = from_text(data.decode("utf-16" if is_wide else "utf-8-sig", "replace"))
        return Text(content, file.origin or file.written_at or place, file.origin is not None)

    def settings_file(self, path: str) -> Text | None:
        """A file that the tool reads if it is there."""
        found = self.files.find(path)
        if found is None or found.kind == "directory":
            return None
        if found.kind == "unknown":
            self.possible_settings += filter(None, [doubt_of(found, path)])
        elif not is_known(found.content):
            self.unread_settings.append(f"{to_text(path)} is {why_unknown(found.content)}")
        else:
            return self.text_of(found, path, self.place)
        return None
