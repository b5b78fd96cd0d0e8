"""Whether a step may build an image, judged by its text and by the repository's files that it names.

Only such steps, and those before them, are followed. A job of tests then costs no time, and what cannot be
known of it is never reported.
"""

import os
import re
from collections import defaultdict
from functools import cache, cached_property
from pathlib import Path

from imagegen.inputs.repository import Repository
from imagegen.shell.makefile import USUAL_NAMES
from imagegen.shell.recipes import Recipes, goals_in

MAX_FILES = 200
"""That one step's text leads to."""

_TOOL = (
    r"(?:\b(?:docker|podman|buildah|nerdctl|depot)|\$[({]?\w*(?:docker|podman|engine|container|oci)\w*[)}]?)"
)
_GAP = r"""["',]*(?:\s|\\\n)+["']?"""
BUILDS = re.compile(
    rf"{_TOOL}{_GAP}(?:(?:--?[\w-]+{_GAP}(?:\S+{_GAP})??)?(?:image|builder){_GAP}|--?[\w-]+{_GAP}\S+{_GAP})?(?:build|bud|bake)\b(?!-)"
    rf"|buildx\w*[)}}]?{_GAP}(?:--builder\S*{_GAP}(?:\S+{_GAP})??)?(?:build|bake)\b"
    r"|\b(?:docker|podman)[ -]compose\b(?:[^\n]|\\\n){0,300}?(?:\s|--)(?:build|up)\b"
    r"|--build-arg\b|\bimages\.build\(",
    re.IGNORECASE,
)
RENAMES = re.compile(r"\b(?:docker|podman) (?:image )?tag\b|\bimagetools create\b|\bmanifest create\b")

_COMMENT = re.compile(r"(?m)^\s*#.*")
_WORD = re.compile(r"[\w./-]+")
_MAKE_ELSEWHERE = re.compile(r"(?:\bmake|\$[({]MAKE[)}])(?: +-[^C\s]\S*)* +-C +([\w./-]+?)/?(?!\S)")
_PROGRAM_ENDINGS = ("", ".sh", ".bash", ".mk", ".py", ".js", ".mjs", ".cjs", ".ts")
_FILES_OF_TOOL = {
    "make": USUAL_NAMES,
    "MAKE": ("Makefile",),
    "just": ("justfile", "Justfile"),
    "task": ("Taskfile.yml", "Taskfile.yaml"),
}
_TOOLS_FILES = {name for names in _FILES_OF_TOOL.values() for name in names}

_Program = tuple[Path, frozenset[str]]
"""A file, and for a Makefile its goals, where they are known."""


class Reach:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._answers: dict[str, bool] = {}
        self._files: dict[_Program, tuple[bool, list[_Program]]] = {}
        self._recipes = cache(Recipes)

    def may_build(self, script: str) -> bool:
        if script not in self._answers:
            self._answers[script] = self._search(script)
        return self._answers[script]

    def _search(self, script: str) -> bool:
        builds, pending = self._scan(script)
        seen = set(pending)
        for path, goals in pending:
            if builds or len(seen) > MAX_FILES:
                break
            builds, named = self._file(path, goals)
            pending += [other for other in named if other not in seen]
            seen.update(named)
        return builds

    def _scan(
        self, text: str, near: Path | None = None, *, is_shell: bool = True
    ) -> tuple[bool, list[_Program]]:
        """Whether the text itself builds, and the programs that it names. `near` is its own folder."""
        text = _COMMENT.sub("", text.replace("\r", ""))
        named = _MAKE_ELSEWHERE.sub(r"\1/Makefile", text) if is_shell else ""
        words = (
            each
            for word in dict.fromkeys(_WORD.findall(named))
            for each in _FILES_OF_TOOL.get(word.rpartition("/")[2], (word,))
        )
        if not re.search(r"\bmake\b|MAKE", text):
            words = (word for word in words if word.rpartition("/")[2] not in USUAL_NAMES)
        goals = frozenset(goals_in(text) or ())
        paths = (path for word in words for path in self._meant_by(word, near))
        programs = [(path, goals if path.name in USUAL_NAMES else frozenset()) for path in paths]
        return bool(BUILDS.search(text)), programs

    def _meant_by(self, word: str, near: Path | None) -> list[Path]:
        """Every program of that name, unless the word's folders or the place where it stands tell which."""
        paths = self._programs.get(word.rpartition("/")[2], [])
        if len(paths) > 1 and len(parts := Path(word).parts[-3:]) > 1:
            return [path for path in paths if path.parts[-len(parts) :] == parts] or paths
        return [path for path in paths if path.parent == near] or paths

    def _file(self, path: Path, goals: frozenset[str]) -> tuple[bool, list[_Program]]:
        if (path, goals) not in self._files:
            text = self._repository.readable_text(path)
            is_tools = path.name in _TOOLS_FILES or path.suffix == ".mk"
            is_program = is_tools or bool(path.suffix) or text.startswith("#!")
            is_shell = is_tools or path.suffix in ("", ".sh", ".bash")
            reached = self._recipes(text).reached_by(set(goals)) if goals else text
            self._files[path, goals] = (
                self._file(path, frozenset())
                if goals and reached == text
                else self._scan(reached if is_program else "", path.parent, is_shell=is_shell)
            )
        return self._files[path, goals]

    @cached_property
    def _programs(self) -> dict[str, list[Path]]:
        programs = defaultdict(list)
        for folder, inner, names in os.walk(self._repository.root):
            inner[:] = sorted(set(inner) - {".git", ".venv", "node_modules"})
            for name in names:
                if name in _TOOLS_FILES or os.path.splitext(name)[1] in _PROGRAM_ENDINGS:  # noqa: PTH122
                    programs[name].append(Path(folder, name))
        return programs
