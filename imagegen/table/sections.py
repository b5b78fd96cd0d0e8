"""The table's nested sections, read from YAML with a clear error for each mistake."""

import re
from collections.abc import Sequence

from imagegen.document import NOTHING, Node
from imagegen.findings import Kind, SourceError
from imagegen.image.reference import parse_reference
from imagegen.table.facts import PLACEHOLDER
from imagegen.table.model import (
    AUTO,
    NONE,
    ROLES,
    Axis,
    Deb,
    Extension,
    Layer,
    Library,
    Pitfall,
    Repository,
    Rule,
    Stack,
    Ubuntu,
    Variable,
)
from imagegen.table.versions import parse_condition

_SEVERITIES = (Kind.ERROR, Kind.WARNING, Kind.NOTE)
_PRECISIONS = {"major": 1, "minor": 2}


class _Entry:
    """A mapping with required and optional keys."""

    def __init__(self, node: Node, required: str, optional: str = "") -> None:
        self._nodes = node.mapping(f"{required} {optional}".split())
        for key in required.split():
            if self[key].value is None:
                raise node.key_error(f"{node.key!r} has no {key!r}")

    def __getitem__(self, key: str) -> Node:
        return self._nodes.get(key) or NOTHING

    def text(self, key: str) -> str:
        return "" if self[key].value is None else self[key].text()

    def flag(self, key: str) -> bool:
        return bool(self[key].value) and self[key].boolean()

    def words(self, key: str) -> tuple[str, ...]:
        return _words(self[key])

    def texts(self, key: str) -> dict[str, str]:
        return {name: node.text() for name, node in self[key].mapping().items()}

    def files(self, key: str) -> dict[str, str]:
        return {name: node.script() for name, node in self[key].mapping().items()}

    def choice(self, key: str, choices: Sequence[str]) -> str:
        """The first choice is the default."""
        if (value := self.text(key) or choices[0]) not in choices:
            raise self[key].expected(f"one of {', '.join(choices)}")
        return value

    def conditions(self, key: str) -> dict[str, str]:
        conditions = {}
        for name, node in self[key].mapping().items():
            conditions[name] = " ".join(item.text() for item in node.items())
            try:
                if not parse_condition(conditions[name]):
                    raise node.expected("a version or a range")
            except ValueError as error:
                raise node.error(str(error)) from error
        return conditions


def _words(node: Node) -> tuple[str, ...]:
    return tuple(word for item in node.items() for word in item.text().split())


def read_ubuntu(node: Node) -> Ubuntu:
    entry = _Entry(
        node, "codename source", "apt gcc python pip deb822 packages old_pip unreleased lacks user"
    )
    return Ubuntu(
        node.key,
        codename=entry.text("codename"),
        apt=entry.text("apt"),
        gcc=entry.text("gcc"),
        python=entry.text("python"),
        deb822=entry.flag("deb822"),
        packages=frozenset(entry.words("packages")),
        source=entry.text("source"),
        lacks=frozenset(entry.words("lacks")),
        user=entry.text("user"),
        pip=entry.text("pip"),
        old_pip=entry.flag("old_pip"),
        unreleased=entry.texts("unreleased"),
    )


def read_extension(node: Node) -> Extension:
    flags = ("source_only", "asks_for_torch", "needs_nvcc", "reads_arch_list")
    entry = _Entry(node, "source", f"aliases cuda_if unless {' '.join(flags)}")
    return Extension(
        node.key,
        entry.words("aliases"),
        **{name: entry.flag(name) for name in flags},
        cuda_if=entry.text("cuda_if"),
        unless=entry.words("unless"),
        source=entry.text("source"),
    )


def read_pitfall(node: Node) -> Pitfall:
    entry = _Entry(node, "reason source")
    return Pitfall(entry.text("reason"), entry.text("source"))


def read_axis(node: Node) -> Axis:
    entry = _Entry(node, "title", "label kind choices")
    label = None if entry["label"].value is None else entry.text("label")
    targets = entry.choice("kind", ("value", "targets")) == "targets"
    return Axis(entry.text("title"), label, targets, entry.words("choices"))


def read_rule(node: Node) -> Rule:
    entry = _Entry(node, "require reason source", "when severity")
    kind = Kind(entry.choice("severity", _SEVERITIES))
    when, require = entry.conditions("when"), entry.conditions("require")
    return Rule(node.key, when, require, kind, entry.text("reason"), entry.text("source"))


def read_stack(node: Node) -> Stack:
    entry = _Entry(
        node,
        "title vendor template flavors architectures image repository source",
        "wheel_index variables layers libraries learn programs pypi withdrawn",
    )
    flavors = entry.words("flavors")
    for key in ("flavors", "architectures"):
        if not entry.words(key):
            raise entry[key].expected("a list of words")
    return Stack(
        name=node.key,
        title=entry.text("title"),
        vendor=entry.text("vendor"),
        template=entry.text("template"),
        flavors=flavors,
        architectures=entry.words("architectures"),
        image=_image_pattern(entry["image"]),
        wheel_index=entry.text("wheel_index"),
        repository=_repository(entry["repository"]),
        variables=tuple(map(_variable, entry["variables"].items())),
        layers=tuple(_layer(item, flavors) for item in entry["layers"].items()),
        libraries={name: _library(item, flavors) for name, item in entry["libraries"].mapping().items()},
        programs={key: _words(item) for key, item in entry["programs"].mapping().items()},
        learn={key: _words(item) for key, item in entry["learn"].mapping().items()},
        source=entry.text("source"),
        pypi=entry.text("pypi"),
        withdrawn=_withdrawn(entry["withdrawn"]) if entry["withdrawn"].value else {},
    )


def _withdrawn(node: Node) -> dict[str, str]:
    entry = _Entry(node, "versions source")
    return dict.fromkeys(entry.words("versions"), entry.text("source"))


def _image_pattern(node: Node) -> str:
    try:
        parse_reference(PLACEHOLDER.sub("1", node.text()))
    except SourceError as error:
        raise node.expected("an image's name, such as acme/sdk:{version}-ubuntu{ubuntu}") from error
    return node.text()


def _repository(node: Node) -> Repository:
    entry = _Entry(
        node, "url suite key pin", "origin label keyring_debs keyring_files downloads listing contents"
    )
    return Repository(
        **{key: entry.text(key) for key in ("url", "suite", "origin", "label", "key", "pin", "listing")},
        contents=entry.words("contents"),
        keyring_debs=entry.words("keyring_debs"),
        keyring_files=entry.files("keyring_files"),
        downloads=entry.files("downloads"),
    )


def _variable(node: Node) -> Variable:
    entry = _Entry(node, "name value", "when")
    return Variable(entry.text("name"), entry.text("value"), entry.conditions("when"))


def _layer(node: Node, flavors: Sequence[str]) -> Layer:
    entry = _Entry(node, "", "flavor role when packages env files")
    return Layer(
        flavor=entry.choice("flavor", flavors) if entry.text("flavor") else None,
        role=entry.choice("role", ROLES),
        when=entry.conditions("when"),
        packages=tuple(map(_deb, entry["packages"].items())),
        env=entry.texts("env"),
        files=entry.files("files"),
    )


def _deb(node: Node) -> Deb:
    head, *rest = (part.strip() for part in node.text().split(";"))
    relations = tuple(part for part in rest if part != "held")
    if not all(re.match(r"[A-Z][\w-]+: \S", relation) for relation in relations):
        raise node.expected("NAME or NAME=VERSION, and after each ; either `held` or `Depends: ...`")
    name, _, version = head.partition("=")
    return Deb(name, version, "held" in rest, relations)


def _library(node: Node, flavors: Sequence[str]) -> Library:
    entry = _Entry(node, "title digits layers source", "default fits image_tag indexed family variables pypi")
    return Library(
        name=node.key,
        title=entry.text("title"),
        default=entry.choice("default", (NONE, AUTO)),
        precision=_PRECISIONS[entry.choice("fits", tuple(_PRECISIONS))],
        digits=int(entry.choice("digits", tuple("12345"))),
        image_tag=entry.text("image_tag"),
        indexed=tuple(map(_capturing, entry["indexed"].items())),
        family=entry.words("family"),
        pypi=entry.text("pypi"),
        variables=tuple(map(_variable, entry["variables"].items())),
        layers=tuple(_layer(item, flavors) for item in entry["layers"].items()),
        source=entry.text("source"),
    )


def _capturing(node: Node) -> str:
    try:
        if re.compile(node.text()).groups == 1:
            return node.text()
    except re.error as error:
        raise node.error(f"{node.text()!r} is not a regular expression: {error}") from error
    raise node.expected("a regular expression with one group")
