"""The files of a repository that are its own: not ignored, vendored or excluded."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from pathlib import Path

from imagegen.dockerfile.parse import ignore_matcher
from imagegen.errors import InputError
from imagegen.files import SETTINGS_FILE
from imagegen.git import git_output
from imagegen.inputs.repository import Repository

MAX_FILES = 1_000_000

_NOT_ITS_OWN = {
    *("vendor", "vendored", "_vendor", "third_party", "third-party", "thirdparty", "3rdparty", "3rd_party"),
    *("node_modules", "site-packages", ".venv", ".tox", ".git"),
    *("testdata", "test_data", "test-data", "fixtures", "__fixtures__"),
}
_MARKED = re.compile(
    r"^([^#\s]\S*)\s.*(?<![-!])\blinguist-(?:vendored|generated)(?:=true)?(?!\S)", re.MULTILINE
)


def own_files(repository: Repository, is_wanted: Callable[[str], bool]) -> list[Path]:
    """Those whose path is wanted, the shallowest first. The root must be the working folder."""
    names = _known_to_git()
    if names is None:
        names = _walked(repository, is_wanted)
    attributes = repository.text(Path(".gitattributes")) or ""
    is_marked = _matcher(_MARKED.findall(attributes), Path(".gitattributes"))
    is_excluded = exclusion(repository)
    paths = {
        Path(name)
        for name in names
        if is_wanted(name)
        and _NOT_ITS_OWN.isdisjoint(name.lower().split("/"))
        and not (is_marked(name) or is_excluded(name))
    }
    return sorted(paths, key=lambda path: (len(path.parts), path))


def exclusion(repository: Repository) -> Callable[[str], bool]:
    """Whether the settings leave a path out."""
    return _matcher(repository.settings.exclude, Path(SETTINGS_FILE))


def _known_to_git() -> Iterable[str] | None:
    if not Path(".git").exists():
        return None
    listed = git_output(Path(), "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    return None if listed is None else listed.split("\0")


def _walked(repository: Repository, is_wanted: Callable[[str], bool]) -> Iterator[str]:
    rules: dict[Path, tuple[list[str], Callable[[str], bool]]] = {Path(): ([], lambda _: False)}
    seen = 0
    for name, folders, files in os.walk("."):
        folder = Path(name)
        if (seen := seen + len(files) + len(folders)) > MAX_FILES:
            raise InputError(f"has more than the limit of {MAX_FILES:,} files; name a repository", Path.cwd())
        patterns, is_ignored = rules[folder.parent]
        if ".gitignore" in files:
            patterns = [
                *patterns,
                *_patterns((repository.text(folder / ".gitignore") or "").split("\n"), folder),
            ]
            is_ignored = _compiled(patterns, folder / ".gitignore")
        rules[folder] = patterns, is_ignored
        folders[:] = [
            each
            for each in folders
            if each.lower() not in _NOT_ITS_OWN
            and not is_ignored(str(folder / each))
            and not os.path.lexists(folder / each / ".git")
        ]
        yield from (path for each in files if is_wanted(path := str(folder / each)) and not is_ignored(path))


def _matcher(lines: Iterable[str], file: Path) -> Callable[[str], bool]:
    return _compiled(_patterns(lines, Path()), file)


def _patterns(lines: Iterable[str], folder: Path) -> list[str]:
    """Git's patterns as Docker's, which are all anchored."""
    patterns = []
    for line in map(str.strip, lines):
        negation, body = "!" * line.startswith("!"), line.removeprefix("!").removeprefix("./").rstrip("/")
        if body.strip("/") and not line.startswith("#"):
            patterns.append(negation + str(folder / (body.lstrip("/") if "/" in body else f"**/{body}")))
    return patterns


def _compiled(patterns: list[str], file: Path) -> Callable[[str], bool]:
    """The last pattern that matches decides."""
    try:
        runs = [
            (is_negated, ignore_matcher([pattern.removeprefix("!") for pattern in run]))
            for is_negated, run in groupby(reversed(patterns), lambda pattern: pattern.startswith("!"))
        ]
    except ValueError as error:
        raise InputError(f"has a pattern that cannot be read: {error}", file) from None
    return lambda path: next((not is_negated for is_negated, matches in runs if matches(path)), False)
