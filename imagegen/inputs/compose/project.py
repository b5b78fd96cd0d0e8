"""Compose files, merged into what they say of each service's build."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from imagegen.check.contexts import is_local
from imagegen.document import NOTHING, Node
from imagegen.errors import InputError
from imagegen.inputs.compose.variables import filled, with_env_file
from imagegen.inputs.repository import Repository, joined
from imagegen.yaml_text import parse_document

MAX_DEPTH = 10
MAX_FILES = 200

_TEXTS = ("dockerfile", "dockerfile_inline", "target")


@dataclass(frozen=True)
class Service:
    build: Node | None = None
    """Where `build` last stands. None for a service that only runs an image."""
    folder: Path = Path()
    """Its context, unless `texts` names one."""
    texts: Mapping[str, str] = field(default_factory=dict)
    """Single values. A path among them is as this process opens it."""
    args: Mapping[str, str] = field(default_factory=dict)
    contexts: Mapping[str, str] = field(default_factory=dict)
    tags: tuple[str, ...] = ()
    platforms: tuple[str, ...] = ()
    profiles: tuple[str, ...] = ()

    def overridden(self, later: "Service") -> "Service":
        return Service(
            later.build or self.build,
            self.folder if self.build else later.folder,
            {**self.texts, **later.texts},
            {**self.args, **later.args},
            {**self.contexts, **later.contexts},
            (*self.tags, *later.tags),
            (*self.platforms, *later.platforms),
            (*self.profiles, *later.profiles),
        )


class Project:
    def __init__(
        self,
        repository: Repository,
        paths: Sequence[Path],
        env: Mapping[str, str],
        env_files: Sequence[Path] = (),
    ) -> None:
        self._repository = repository
        self.files: set[Path] = set()
        self.name = paths[0].absolute().parent.name
        self._loads = 0
        self.services = self._merged(paths, paths[0].parent, env, env_files, 0)

    def _merged(
        self,
        paths: Sequence[Path],
        folder: Path,
        env: Mapping[str, str],
        env_files: Sequence[Path],
        depth: int,
    ) -> dict[str, Service]:
        variables = dict(env)
        for path in reversed(env_files or [folder / ".env"]):
            if (text := self._repository.text(path)) is not None:
                self.files.add(path)
                variables = with_env_file(text, str(path), variables)
        services: dict[str, Service] = {}
        for path in paths:
            keys = self._document(path, depth)
            if not depth:
                named = variables.get("COMPOSE_PROJECT_NAME") or filled(keys.get("name", NOTHING), variables)
                self.name = named or self.name
            for entry in keys.get("include", NOTHING).items():
                services |= self._included(entry, folder, variables, depth + 1)
            declared = keys.get("services", NOTHING).mapping()
            for name, node in declared.items():
                service = self._service(node, declared, folder, variables, depth)
                services[name] = services[name].overridden(service) if name in services else service
                if "build" in node.mapping() and node.mapping()["build"].value in ("", "null"):
                    services[name] = replace(services[name], build=None)
        return services

    def _document(self, path: Path, depth: int) -> dict[str, Node]:
        self._loads += 1
        if depth > MAX_DEPTH or self._loads > MAX_FILES:
            raise InputError(f"includes go past the limit of {MAX_DEPTH} levels or {MAX_FILES} files", path)
        if (text := self._repository.text(path)) is None:
            raise InputError("is no file of the repository", path)
        self.files.add(path)
        return parse_document(text, str(path)).mapping()

    def _included(
        self, entry: Node, folder: Path, variables: Mapping[str, str], depth: int
    ) -> dict[str, Service]:
        keys = entry.mapping() if isinstance(entry.value, dict) else {"path": entry}
        paths, folders, env_files = (
            [joined(folder, filled(item, variables)) for item in keys.get(key, NOTHING).items()]
            for key in ("path", "project_directory", "env_file")
        )
        if not paths:
            raise entry.error("an entry of `include` has no `path`")
        return self._merged(paths, folders[0] if folders else paths[0].parent, variables, env_files, depth)

    def _service(
        self, node: Node, siblings: Mapping[str, Node], folder: Path, variables: Mapping[str, str], depth: int
    ) -> Service:
        own = _own_keys(node.mapping(), folder, variables)
        if (extends := node.mapping().get("extends")) is None:
            return own
        if depth > MAX_DEPTH:
            raise extends.error(f"`extends` goes past the limit of {MAX_DEPTH} levels")
        keys = extends.mapping() if isinstance(extends.value, dict) else {"service": extends}
        if "file" in keys:
            path = joined(folder, filled(keys["file"], variables))
            siblings, folder = self._document(path, depth).get("services", NOTHING).mapping(), path.parent
        if (name := filled(keys.get("service", NOTHING), variables)) not in siblings:
            raise extends.error(f"there is no service {name!r} to extend")
        return self._service(siblings[name], siblings, folder, variables, depth + 1).overridden(own)


def _own_keys(keys: Mapping[str, Node], folder: Path, variables: Mapping[str, str]) -> Service:
    def listed(node: Node | None) -> tuple[str, ...]:
        return tuple(filled(item, variables) for item in (node or NOTHING).items())

    def placed(value: str) -> str:
        return str(joined(folder, value)) if is_local(value) else value

    node = keys.get("build", NOTHING)
    build = {"context": node} if isinstance(node.value, str) else node.mapping()
    given = {key: keys.get(key) for key in ("image", "platform")} | {key: build.get(key) for key in _TEXTS}
    texts = {key: filled(each, variables) for key, each in given.items() if each}
    if "context" in build:
        texts["context"] = placed(filled(build["context"], variables))
    contexts = _pairs(build.get("additional_contexts", NOTHING), variables)
    return Service(
        None if node.value is None else node,
        folder,
        texts,
        _pairs(build.get("args", NOTHING), variables),
        {name: placed(value) for name, value in contexts.items()},
        listed(build.get("tags")),
        listed(build.get("platforms")),
        listed(keys.get("profiles")),
    )


def _pairs(node: Node, variables: Mapping[str, str]) -> dict[str, str]:
    """A mapping, or a list of NAME=VALUE. A name alone takes the variable's value, if there is one."""
    pairs: dict[str, str | None] = {}
    if isinstance(node.value, dict):
        for name, child in node.value.items():
            pairs[name] = variables.get(name) if child.value is None else filled(child, variables)
    else:
        for name, equals, value in (filled(item, variables).partition("=") for item in node.items()):
            pairs[name] = value if equals else variables.get(name)
    return {name: value for name, value in pairs.items() if value is not None}
