"""A matrix file, read and validated. What its axes mean is the table's business."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from imagegen.document import NOTHING, Node
from imagegen.errors import InputError, did_you_mean
from imagegen.files import MATRICES, yaml_files
from imagegen.image.reference import PATH_PART
from imagegen.matrix.cell import PARENT_ARGUMENT
from imagegen.matrix.contents.additions import CONTENT_KEYS, Additions, read_additions
from imagegen.matrix.expand import Matrix, read_matrix
from imagegen.matrix.jobs import CI_KEYS, CiSettings, ImageTest, read_ci, read_tests
from imagegen.matrix.mirrors import read_mirrors
from imagegen.matrix.selector import Filter, Selector, read_selectors
from imagegen.net.mirrors import parse_mirror
from imagegen.yaml_text import read_document

SCHEMA_VERSION = 1
BASES = ("nvidia", "rocm", "ubuntu")
DEFAULT_KEYS = ("gpu_archs", "gcc", "driver")
"""Axes that are often the same for every cell, and so may stand at the top of the file."""
KEYS = (
    *(
        "schema",
        "image",
        "from",
        "matrix",
        "base",
        *CONTENT_KEYS,
        "tags",
        "template",
        "labels",
        *DEFAULT_KEYS,
    ),
    *("dockerfile", "context", "target", "build_args", "mirror", "mirrors"),
    *("presets", "optional", "tests", "requires", "ci"),
)
PRESET_KEYS = ("only", "skip", "set")
_USUAL_AXES = (
    *("cuda", "rocm", "ubuntu", "flavor", "arch", "cudnn", "nccl", "tensorrt"),
    *("torch", "torch_cuda", "python", "python_source"),
)
_BELONGS_UNDER = dict.fromkeys(CI_KEYS, "ci") | dict.fromkeys(("include", "exclude", *_USUAL_AXES), "matrix")

_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_-]*")
_IMAGE = re.compile(rf"(?:[a-z0-9][a-z0-9.-]*(?::[0-9]+)?/)?{PATH_PART.pattern}(?:/{PATH_PART.pattern})*")


@dataclass(frozen=True)
class Preset:
    cells: Filter
    values: Mapping[str, Node]


@dataclass(frozen=True)
class MatrixFile:
    path: Path
    images: tuple[str, ...]
    """The first is built and tested. The others get a copy."""
    matrix: Matrix
    nodes: Mapping[str, Node] = field(default_factory=dict)
    """The top-level keys as they were written, for the lines of errors."""
    base: str | None = None
    """None when the file leaves it to the stack, which then builds on its vendor's images."""
    defaults: Mapping[str, Node] = field(default_factory=dict)
    """Values for the cells that have none of their own."""
    additions: Additions = field(default_factory=Additions)
    tags: tuple[Node, ...] = ()
    template: str | None = None
    labels: Mapping[str, str] = field(default_factory=dict)
    dockerfile: Path | None = None
    context: Path | None = None
    target: str | None = None
    build_args: Mapping[str, str] = field(default_factory=dict)
    mirrors: tuple[Node, ...] = ()
    """Each as FROM=TO."""
    presets: Mapping[str, Preset] = field(default_factory=dict)
    optional: tuple[Selector, ...] = ()
    tests: tuple[ImageTest, ...] = ()
    requires: tuple[Node, ...] = ()
    ci: CiSettings = field(default_factory=CiSettings)
    overridden: frozenset[str] = frozenset()
    """The keys that `--set` or a preset has given a value."""
    parent: "MatrixFile | None" = None
    """Set by `load_families`."""

    @property
    def image(self) -> str:
        return self.images[0]

    @property
    def lineage(self) -> list["MatrixFile"]:
        """Its ancestors, the oldest first, and itself."""
        return [*(self.parent.lineage if self.parent else ()), self]

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def mirror_pairs(self) -> list[tuple[str, str]]:
        return [parse_mirror(node.text()) for node in self.mirrors]

    def with_values(self, values: Mapping[str, Node]) -> "MatrixFile":
        """The file as `--set` changes it: a value replaces `base`, a build argument or an axis."""
        axes = {key: node for key, node in values.items() if key != "base" and key not in self.build_args}
        arguments = {key: node.text() for key, node in values.items() if key in self.build_args}
        return replace(
            self,
            base=_base(values["base"]) if "base" in values else self.base,
            build_args={**self.build_args, **arguments},
            matrix=self.matrix.with_values(axes),
            overridden=frozenset(values),
        )


def find_matrices(paths: Sequence[Path]) -> tuple[Path, ...]:
    """The files named, or else every matrix file of the project."""
    found = paths or yaml_files(MATRICES)
    if not found:
        raise InputError(
            "there is no matrices/*.yaml here; name a matrix file, or start one with `imagegen init`"
        )
    return tuple(dict.fromkeys(found))


def load_matrix(path: Path) -> MatrixFile:
    return read_matrix_file(read_document(path), path)


def read_matrix_file(root: Node, path: Path) -> MatrixFile:
    _require_version(root.mapping().get("schema"))
    for key, child in root.mapping().items():
        if key in _BELONGS_UNDER:
            raise child.key_error(f"unknown key {key!r} here; it belongs under {_BELONGS_UNDER[key]!r}")
    keys = {key: node for key, node in root.mapping(KEYS).items() if node.value is not None}
    if "from" in root.mapping() and "from" not in keys:
        raise root.mapping()["from"].expected("the name of another matrix file")
    if "matrix" not in keys and "from" not in keys:
        raise root.error("has no 'matrix' with the axes to build")
    _refuse_idle_keys(keys)

    def node(key: str) -> Node:
        return keys.get(key, NOTHING)

    def text(key: str) -> str | None:
        return keys[key].text() if key in keys else None

    return MatrixFile(
        path=path,
        images=tuple(dict.fromkeys(map(_image, node("image").items()))) or (_image_named_after(path),),
        matrix=_matrix(keys.get("matrix") or replace(keys["from"], value=None), "from" in keys),
        nodes=keys,
        base=_base(keys["base"]) if "base" in keys else None,
        defaults={key: _default(keys[key]) for key in DEFAULT_KEYS if key in keys},
        additions=read_additions(keys),
        tags=_texts(node("tags"), "a list of templates, each in quotes"),
        template=text("template"),
        labels={key: value.text() for key, value in _named(node("labels"), r"\w[\w./-]*").items()},
        dockerfile=Path(keys["dockerfile"].text()) if "dockerfile" in keys else None,
        context=Path(keys["context"].text()) if "context" in keys else None,
        target=text("target"),
        build_args={key: value.text() for key, value in _named(node("build_args"), _NAME.pattern).items()},
        mirrors=(*read_mirrors(node("mirror")), *read_mirrors(node("mirrors"))),
        presets={name: _preset(entry) for name, entry in _named(node("presets"), r"\w[\w.-]*").items()},
        optional=read_selectors(node("optional")),
        tests=read_tests(node("tests")),
        requires=_texts(node("requires"), "a plain list of URLs and image references"),
        ci=read_ci(node("ci")),
    )


def _refuse_idle_keys(keys: Mapping[str, Node]) -> None:
    for key in ("template", "base", *CONTENT_KEYS) if "dockerfile" in keys else ():
        if key in keys and key != "secrets":
            raise keys[key].key_error(f"{key!r} is for rendered files, and has no effect with 'dockerfile'")
    if "from" not in keys:
        return
    if "base" in keys:
        raise keys["base"].key_error("'base' has no effect with 'from': the base is the parent's image")
    if node := keys.get("build_args", NOTHING).mapping().get(PARENT_ARGUMENT):
        raise node.key_error(f"with 'from', {PARENT_ARGUMENT} is the parent's image")


def _require_version(node: Node | None) -> None:
    if node and node.text() != str(SCHEMA_VERSION):
        raise node.error(
            f"has schema {node.text()}, and this imagegen reads {SCHEMA_VERSION}; upgrade imagegen"
        )


def _named(node: Node, pattern: str) -> dict[str, Node]:
    for key, child in node.mapping().items():
        if not re.fullmatch(pattern, key, re.ASCII):
            raise child.key_error(f"{key!r} cannot be a name in {node.key!r}: use letters, digits, _ and -")
    return node.mapping()


def _texts(node: Node, shape: str) -> tuple[Node, ...]:
    if wrong := next((item for item in node.items() if not isinstance(item.value, str)), None):
        raise wrong.expected(shape)
    return tuple(replace(item, value=item.text()) for item in node.items())


def _image(node: Node) -> str:
    image = node.text().lower()
    if len(image) > 255 or not _IMAGE.fullmatch(image):
        raise node.expected("a repository with no tag, such as ghcr.io/acme/cuda")
    return image


def _image_named_after(path: Path) -> str:
    return re.sub(r"[^a-z0-9]+", "-", path.stem.lower()).strip("-") or "image"


def _base(node: Node) -> str:
    if (base := node.text().lower()) not in BASES:
        hint = did_you_mean(base, BASES) or f"; it is one of {', '.join(BASES)}"
        raise node.error(f"unknown base {node.text()!r}{hint}")
    return base


def _default(node: Node) -> Node:
    if node.key == "gpu_archs":
        return replace(node, value=";".join(item.text() for item in node.items()))
    return replace(node, value=node.text())


def _matrix(node: Node, has_parent: bool) -> Matrix:
    matrix = read_matrix(node, has_parent)
    for key, value in matrix.keys.items():
        if not _NAME.fullmatch(key):
            raise value.key_error(f"{key!r} cannot be the name of an axis: use letters, digits, _ and -")
    _require_single_lines(node)
    return matrix


def _require_single_lines(node: Node) -> None:
    if isinstance(node.value, str):
        node.text()
    elif node.value:
        for child in node.value.values() if isinstance(node.value, dict) else node.value:
            _require_single_lines(child)


def _preset(node: Node) -> Preset:
    keys = node.mapping(PRESET_KEYS)
    values = keys["set"].mapping() if "set" in keys else {}
    return Preset(
        Filter(read_selectors(keys.get("only")), read_selectors(keys.get("skip"))),
        {key: replace(value, value=value.text()) for key, value in values.items()},
    )
