"""What a matrix file adds to its images. Each entry may be limited to some cells."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from imagegen.document import NOTHING, Node
from imagegen.matrix.contents import entries
from imagegen.matrix.contents.model import ImageContents, PipInstall, Repository, Variable
from imagegen.matrix.filling import Names, filled_pieces, is_template
from imagegen.matrix.selector import Filter, read_selectors

Reader = Callable[[Node, Names], Sequence[Any]]
Keeps = Callable[[Filter], bool]

_SHARED: dict[str, Reader] = {
    "repositories": entries.read_repository,
    "packages": entries.read_packages,
    "pip": entries.read_pip,
    "run": entries.read_run,
    "workdir": entries.read_path,
}
_OF_IMAGE: dict[str, Reader] = {
    **_SHARED,
    "copy": entries.read_copy,
    "secrets": entries.read_secret,
    "user": entries.read_user,
    "entrypoint": entries.read_command,
    "cmd": entries.read_command,
}
_OF_BUILDER: dict[str, Reader] = {
    **_SHARED,
    "files": entries.read_copy,
    "copy": entries.read_built,
    "mount": entries.read_mounted,
}
CONTENT_KEYS = (*_OF_IMAGE, "env", "builder")
BUILDER_KEYS = (*_OF_BUILDER, "env", "only", "skip")
_LIMITS = ("only", "skip")


class Entry(NamedTuple):
    cells: Filter
    node: Node
    read: Reader
    fixed: Sequence[Any] | None
    """What it is for every cell, if it uses no value of theirs."""


@dataclass(frozen=True)
class Additions:
    lists: Mapping[str, Sequence[Entry]] = field(default_factory=dict)
    env: Sequence[tuple[str, Filter, Node]] = ()
    builder: "Additions | None" = None
    cells: Filter = field(default_factory=Filter)

    def filters(self) -> Iterator[Filter]:
        yield self.cells
        yield from (entry.cells for listed in self.lists.values() for entry in listed)
        yield from (cells for _, cells, _ in self.env)
        yield from self.builder.filters() if self.builder else ()

    def for_cell(self, names: Names, keeps: Keeps, variables: Collection[str]) -> ImageContents:
        """`variables` are those that the cell's ancestors set under `env`."""

        def every(key: str) -> tuple[Any, ...]:
            return self._values(key, names, keeps)

        def last(key: str) -> Any:
            return next(reversed(every(key)), None)

        contents = replace(
            self._shared(names, keeps, variables),
            copy=every("copy"),
            secrets=tuple(dict.fromkeys(every("secrets"))),
            user=last("user"),
            entrypoint=last("entrypoint"),
            cmd=last("cmd"),
        )
        if not self.builder or not keeps(self.builder.cells):
            return contents
        stage = self.builder._shared(names, keeps, variables)
        stage = replace(stage, copy=self.builder._values("files", names, keeps), secrets=contents.secrets)
        built, mounted = (self.builder._values(key, names, keeps) for key in ("copy", "mount"))
        return replace(contents, builder=stage, built=built, mounted=mounted)

    def _values(self, key: str, names: Names, keeps: Keeps) -> tuple[Any, ...]:
        kept = (entry for entry in self.lists.get(key, ()) if keeps(entry.cells))
        return tuple(value for entry in kept for value in entry.fixed or entry.read(entry.node, names))

    def _shared(self, names: Names, keeps: Keeps, variables: Collection[str]) -> ImageContents:
        env: dict[str, Variable] = {}
        for name, cells, node in self.env:
            if keeps(cells):
                env[name] = Variable(name, filled_pieces(node, names, {name, *env, *variables}))
        return ImageContents(
            repositories=_named_apart(self._values("repositories", names, keeps)),
            packages=self._values("packages", names, keeps),
            env=tuple(env.values()),
            pip=_commands(self._values("pip", names, keeps)),
            run=self._values("run", names, keeps),
            workdir=next(reversed(self._values("workdir", names, keeps)), None),
        )


def _named_apart(repositories: Iterable[Repository]) -> tuple[Repository, ...]:
    """Two suites of one address get a file each."""
    named: dict[str, Repository] = {}
    for each in dict.fromkeys(repositories):
        name = f"{each.name}-{len(named) + 1}" if each.name in named else each.name
        named[name] = each._replace(name=name)
    return tuple(named.values())


def _commands(installs: Iterable[PipInstall]) -> tuple[PipInstall, ...]:
    """Neighbours with the same options are resolved together."""
    commands: list[PipInstall] = []
    for each in installs:
        if commands and commands[-1].options == each.options:
            first = commands.pop()
            each = PipInstall(first.requirements + each.requirements, first.files + each.files, each.options)
        commands.append(each)
    return tuple(command for command in commands if command.requirements or command.files)


def read_additions(keys: Mapping[str, Node]) -> Additions:
    if "builder" not in keys:
        return _additions(keys, _OF_IMAGE)
    inner = keys["builder"].mapping(BUILDER_KEYS)
    if not any(inner.get(key, NOTHING).items() for key in ("copy", "mount")):
        raise keys["builder"].key_error("'builder' has no 'copy' or 'mount', so nothing of it would be used")
    builder = replace(_additions(inner, _OF_BUILDER), cells=_filter(inner))
    return replace(_additions(keys, _OF_IMAGE), builder=builder)


def _additions(keys: Mapping[str, Node], readers: Mapping[str, Reader]) -> Additions:
    lists = {
        key: [
            Entry(cells, node, read, None if is_template(node) else read(node, {}))
            for cells, node in _limited(keys[key], is_command=read is entries.read_command)
        ]
        for key, read in readers.items()
        if key in keys
    }
    return Additions(lists, list(_variables(keys.get("env", NOTHING))))


def _variables(node: Node) -> Iterator[tuple[str, Filter, Node]]:
    for name, child in node.mapping().items():
        if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
            raise child.key_error(f"{name!r} cannot be a variable's name: use letters, digits and _")
        if isinstance(child.value, list) and sum(isinstance(item.value, str) for item in child.value) > 1:
            raise child.expected("text")
        for cells, value in _limited(replace(child, value="") if child.value is None else child):
            yield name, cells, replace(value, value=value.text())


def _filter(keys: Mapping[str, Node]) -> Filter:
    return Filter(read_selectors(keys.get("only")), read_selectors(keys.get("skip")))


def _limited(node: Node, is_command: bool = False) -> Iterator[tuple[Filter, Node]]:
    """Each entry without its `only` and `skip`, and taken out of `value` where that is all it has."""
    is_words = is_command and not any(isinstance(item.value, dict) for item in node.items())
    for item in [node] if is_words else node.items():
        if not isinstance(item.value, dict):
            yield Filter(), item
            continue
        rest = {key: child for key, child in item.value.items() if key not in _LIMITS}
        if rest.keys() != {"value"}:
            yield _filter(item.value), replace(item, value=rest)
            continue
        for value in [rest["value"]] if is_command else rest["value"].items():
            yield _filter(item.value), replace(value, key=node.key)
