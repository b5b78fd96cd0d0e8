"""The builds of `docker buildx bake`."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from imagegen.check.contexts import is_local
from imagegen.errors import InputError
from imagegen.inputs.bake.buildx import find_buildx, printed, quoted, unquoted
from imagegen.inputs.bake.outline import Block, blocks_of, variable_values
from imagegen.inputs.compose import reader as compose
from imagegen.inputs.compose.project import Project
from imagegen.inputs.invocation import Invocation, Origin, read_together
from imagegen.inputs.reading import Reading
from imagegen.inputs.repository import Repository, joined
from imagegen.machine.values import is_known, why_unknown

DEFAULT_FILES = (
    "docker-bake.json",
    "docker-bake.hcl",
    "docker-bake.override.json",
    "docker-bake.override.hcl",
)

_NAME = re.compile(r"[\w*?][\w*?.,-]*")
_OVERRIDE = re.compile(r"[^.=]+\.(args\.[^=]+|contexts\.[^=]+|context|dockerfile|target|platforms?|tags)\+?=")
_FILLED_BY_ACTIONS = "docker-metadata-action"


def read_bake(
    origin: Origin,
    repository: Repository,
    folder: Path,
    files: Sequence[str] = (),
    targets: Sequence[str] | None = (),
    env: Mapping[str, str] | None = None,
    overrides: Sequence[str] = (),
) -> Reading:
    """As buildx would run in `folder`. With None for `targets`, all that are more than templates."""
    env = env or {}
    files = files or list(filter(None, env.get("BUILDX_BAKE_FILE", "").split(":")))
    if not is_known(*files, *targets or ()):
        return origin.unread(f"what bake builds here depends on {why_unknown(*files, *targets or ())}")
    if odd := [name for name in targets or () if not _NAME.fullmatch(name)]:
        return origin.unread(f"the bake definition {odd[0]} is in another repository", "check a clone of it")
    paths = [joined(folder, name.removeprefix("cwd://")) for name in files] or [
        path
        for name in (*compose.DEFAULT_FILES, *DEFAULT_FILES)
        if repository.text(path := folder / name) is not None
    ]
    if not paths:
        return origin.unread(f"there is no bake file in {folder}")
    if (program := find_buildx()) is None:
        reading = origin.unread(
            f"only buildx can read {paths[-1]}", "install Docker's buildx plugin (docker-buildx)"
        )
    else:
        try:
            reading = _Bake(repository, origin, folder, paths, env).read(program, targets, overrides)
        except InputError as error:
            reading = origin.refusing(error)
    return replace(reading, files={*reading.files, *paths})


class _Tokens:
    """Plain words that carry marks through buildx. They are short, as a commit is often cut to 7."""

    def __init__(self) -> None:
        self._marks: list[str] = []

    def plain(self, text: str) -> str:
        return text if is_known(text) else "".join(c if is_known(c) else self._token(c) for c in text)

    def _token(self, mark: str) -> str:
        if mark not in self._marks:
            self._marks.append(mark)
        return f"zq{self._marks.index(mark):03}z"

    def marked(self, text: str) -> str:
        def mark(token: re.Match[str]) -> str:
            return self._marks[int(token[1])] if int(token[1]) < len(self._marks) else token[0]

        return re.sub(r"(?i)zq(\d{3})z", mark, unquoted(text))


class _Bake:
    def __init__(
        self,
        repository: Repository,
        origin: Origin,
        folder: Path,
        paths: Sequence[Path],
        env: Mapping[str, str],
    ) -> None:
        self._repository, self._origin, self._folder = repository, origin, folder
        self._tokens = _Tokens()
        self._files: set[Path] = set()
        self._services: dict[str, str] = {}
        """By the name of the target that each becomes."""
        self._texts: list[tuple[str, str]] = []
        if composed := [path for path in paths if path.suffix in (".yml", ".yaml")]:
            project = Project(repository, composed, env)
            self._files = project.files
            self._texts.append((str(composed[0]), self._as_bake_file(project)))
        for path in (path for path in paths if path not in composed):
            if (text := repository.text(path)) is None:
                raise InputError("is no file of the repository", path)
            self._texts.append((str(path), text))
        self._blocks = [block for file, text in self._texts for block in blocks_of(file, text)]
        self._texts.append(("the environment", quoted(variable_values(self._blocks, env))))

    def _as_bake_file(self, project: Project) -> str:
        def relative(path: str) -> str:
            return (
                posixpath.relpath(path, self._folder)
                if is_local(path)
                else re.sub("^service:", "target:", path)
            )

        invocations = compose.invocations_of(project, self._origin)
        self._services = {name.replace(".", "_"): name for name in invocations}
        targets = {
            name.replace(".", "_"): {
                "context": relative(each.context),
                "dockerfile": posixpath.relpath(each.dockerfile, each.context),
                "dockerfile-inline": each.inline,
                "args": dict(each.build_args),
                "target": each.target or None,
                "platforms": each.platforms.split(",") if each.platforms else None,
                "tags": each.tags,
                "contexts": {key: relative(value) for key, value in each.contexts.items()},
            }
            for name, each in invocations.items()
        }
        return quoted(
            {"group": {"default": {"targets": list(targets)}}, "target": targets} if targets else {}
        )

    def read(self, program: str, targets: Sequence[str] | None, overrides: Sequence[str]) -> Reading:
        declared = [block.name for block in self._blocks if block.kind in ("group", "target")]
        if targets is None and not declared:
            return Reading()
        definition = printed(
            program,
            tuple((file, self._tokens.plain(text)) for file, text in self._texts),
            tuple(dict.fromkeys(declared if targets is None else targets)),
            tuple(self._tokens.plain(each) for each in overrides if _OVERRIDE.match(each)),
        )
        groups = {name: group.get("targets") or [] for name, group in definition.get("group", {}).items()}
        places = {block.name: block for block in reversed(self._blocks) if block.kind == "target"}
        places |= {member: places[name] for name in groups if name in places for member in groups[name]}
        invocations = {
            name: self._invocation(name, keys, places.get(name))
            for name, keys in definition["target"].items()
        }
        chosen = [
            name
            for name, invocation in invocations.items()
            if targets is not None or not self._is_template(places.get(name), invocation)
        ]
        return replace(read_together(invocations, chosen, self._repository), files=self._files)

    def _is_template(self, block: Block | None, invocation: Invocation) -> bool:
        if block is None or any(block.name in other.names_in("targets") for other in self._blocks):
            return False
        is_inherited = any(block.name in other.names_in("inherits") for other in self._blocks)
        return block.name.startswith(("_", _FILLED_BY_ACTIONS)) or (is_inherited and not invocation.tags)

    def _invocation(self, name: str, keys: Mapping[str, Any], block: Block | None) -> Invocation:
        marked = self._tokens.marked

        def path(text: str) -> str:
            return marked(text).removeprefix("cwd://") or "."

        context, dockerfile = path(keys.get("context", ".")), keys.get("dockerfile", "Dockerfile")
        file, line = (block.file, block.line) if block else (self._origin.file, None)
        origin = self._origin.naming("target", name, file, line)
        if service := self._services.get(name):
            origin = replace(origin, values={**origin.values, "service": service})
        return Invocation(
            origin,
            self._folder,
            context,
            path(dockerfile)
            if dockerfile.startswith("cwd://")
            else posixpath.join(context, path(dockerfile)),
            marked(keys["dockerfile-inline"]) if keys.get("dockerfile-inline") else None,
            {key: marked(value) for key, value in keys.get("args", {}).items() if value is not None},
            marked(keys.get("target") or ""),
            marked(",".join(keys.get("platforms") or ())),
            tuple(map(marked, filter(None, keys.get("tags") or ()))),
            {key: path(value) for key, value in keys.get("contexts", {}).items()},
        )
