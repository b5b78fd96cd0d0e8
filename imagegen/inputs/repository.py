"""The folder whose builds are read. What its files name outside of it is never opened."""

import os
from pathlib import Path

from imagegen.errors import InputError
from imagegen.files import SETTINGS_FILE, read_as_saved
from imagegen.inputs.settings import Settings, parse_settings


class Repository:
    """Paths are as this process opens them, so they start with `root`."""

    def __init__(self, root: Path = Path()) -> None:
        self.root = root
        self._real_root = root.resolve()
        self._texts: dict[Path, str | None] = {}
        path = root / SETTINGS_FILE
        self.settings = (
            Settings() if (text := self.text(path)) is None else parse_settings(text, path, self.text)
        )

    def holds(self, path: Path) -> bool:
        """Whether the path, with its links followed, is inside. It need not exist."""
        return "\0" not in str(path) and Path(os.path.realpath(path)).is_relative_to(self._real_root)

    def text(self, path: Path) -> str | None:
        """With its own line ends. None for a file that is absent or outside."""
        if path not in self._texts:
            self._texts[path] = read_as_saved(path) if self.holds(path) and os.path.isfile(path) else None  # noqa: PTH113
        return self._texts[path]

    def readable_text(self, path: Path) -> str:
        """Nothing for a file that is absent or is no text."""
        try:
            return self.text(path) or ""
        except InputError:
            return ""


def joined(folder: Path, name: str) -> Path:
    return Path(os.path.normpath(folder / name))
