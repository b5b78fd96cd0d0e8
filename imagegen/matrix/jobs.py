"""The keys of a matrix file that describe its CI: `tests` and `ci`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from imagegen.document import NOTHING, Node
from imagegen.matrix.selector import Filter, read_selectors

TEST_KEYS = ("name", "run", "only", "skip", "runs_on", "gpus", "timeout", "optional")
WORKFLOW_KEYS = ("install", "branches", "comments", "drift", "on_push", "remote_builder")
"""The settings that the files of one workflow share."""
CI_KEYS = (*WORKFLOW_KEYS, "runs_on", "timeout", "strict", "sbom", "provenance")
DEFAULT_RUNNERS = {"amd64": ("ubuntu-24.04",), "arm64": ("ubuntu-24.04-arm",)}
MAX_TIMEOUT_SECONDS = 5 * 24 * 3600
"""GitHub's limit for a job on a self-hosted runner."""

_SECONDS = {"s": 1, "m": 60, "": 60, "h": 3600}
_CRON_FIELD = r"[\w*/,-]+"

T = TypeVar("T")


@dataclass(frozen=True)
class ImageTest:
    """A command that runs in each built image that its filter keeps."""

    name: str
    run: str
    node: Node
    cells: Filter = field(default_factory=Filter)
    runs_on: tuple[str, ...] = ()
    gpus: str | None = None
    timeout_seconds: int = 30 * 60
    optional: bool = False


@dataclass(frozen=True)
class CiSettings:
    install: str | None = None
    """Where the workflow gets imagegen: a git or archive URL, or a path in the repository."""
    branches: tuple[str, ...] = ("main",)
    runs_on: Mapping[str, tuple[str, ...]] = field(default_factory=lambda: DEFAULT_RUNNERS)
    timeout_seconds: int = 120 * 60
    strict: bool = False
    comments: bool = False
    drift: str | None = "17 5 * * 1"
    on_push: str = "all"
    remote_builder: Mapping[str, str] = field(default_factory=dict)
    """BuildKit's address, by architecture."""
    sbom: bool = False
    """Off, because BuildKit fails the whole push over an SBOM as large as those of NVIDIA's images."""
    provenance: bool = True
    wanted: bool = True
    """False for a matrix that gets a workflow only when it is named."""


def read_tests(node: Node) -> tuple[ImageTest, ...]:
    tests: dict[str, ImageTest] = {}
    for entry in _test_entries(node):
        test = _read_test(entry)
        if test.name in tests:
            raise entry.error(f"a test named {test.name!r} is already on line {tests[test.name].node.line}")
        tests[test.name] = test
    return tuple(tests.values())


def _test_entries(node: Node) -> list[Node]:
    """`tests` is a list, or maps each name to its command or to its keys."""
    if not isinstance(node.value, dict) or isinstance(node.value.get("run", NOTHING).value, str):
        return node.items()
    entries = []
    for name, child in node.value.items():
        keys = child.value if isinstance(child.value, dict) else {"run": child}
        named = {"name": Node(name, child.file, child.key_line, "name"), **keys}
        entries.append(replace(child, value=named, line=child.key_line))
    return entries


def _read_test(entry: Node) -> ImageTest:
    keys = entry.mapping(TEST_KEYS)
    for required in ("name", "run"):
        if required not in keys or not keys[required].script().strip():
            raise entry.error(f"a test needs a {required!r}")
    if "\0" in keys["run"].script():
        raise keys["run"].error("'run' holds a NUL character, which no shell can take")
    return ImageTest(
        name=keys["name"].text(),
        run=keys["run"].script(),
        node=entry,
        cells=Filter(read_selectors(keys.get("only")), read_selectors(keys.get("skip"))),
        runs_on=_labels(keys["runs_on"]) if "runs_on" in keys else (),
        gpus=_gpus(keys["gpus"]) if "gpus" in keys else None,
        timeout_seconds=_duration(keys["timeout"]) if "timeout" in keys else ImageTest.timeout_seconds,
        optional="optional" in keys and keys["optional"].boolean(),
    )


def read_ci(node: Node, inherited: CiSettings | None = None) -> CiSettings:
    usual = inherited or CiSettings()
    if node.value is None:
        return usual
    if isinstance(node.value, str):
        return replace(usual, wanted=node.boolean())
    keys = {key: child for key, child in node.mapping(CI_KEYS).items() if child.value is not None}
    runners = keys["runs_on"].mapping(DEFAULT_RUNNERS) if "runs_on" in keys else {}

    def setting(key: str, read: Callable[[Node], T], otherwise: T) -> T:
        return read(keys[key]) if key in keys else otherwise

    return CiSettings(
        install=setting("install", _install_source, usual.install),
        branches=setting("branches", _branches, usual.branches),
        runs_on={**usual.runs_on, **{arch: _labels(labels) for arch, labels in runners.items()}},
        timeout_seconds=setting("timeout", _duration, usual.timeout_seconds),
        strict=setting("strict", Node.boolean, usual.strict),
        comments=setting("comments", Node.boolean, usual.comments),
        drift=setting("drift", _schedule, usual.drift),
        on_push=setting("on_push", _on_push, usual.on_push),
        remote_builder=setting("remote_builder", _remote_builder, usual.remote_builder),
        sbom=setting("sbom", Node.boolean, usual.sbom),
        provenance=setting("provenance", Node.boolean, usual.provenance),
    )


def _on_push(node: Node) -> str:
    if (which := node.text().lower()) not in ("all", "changed"):
        raise node.expected("all or changed")
    return which


def _remote_builder(node: Node) -> Mapping[str, str]:
    """One address for every architecture, or one for each."""
    is_one = isinstance(node.value, str)
    addresses = dict.fromkeys(DEFAULT_RUNNERS, node) if is_one else node.mapping(DEFAULT_RUNNERS)
    for address in addresses.values():
        if not re.fullmatch(r"tcp://[\w.-]+:[0-9]{1,5}|unix://[\w./-]+", address.text(), re.ASCII):
            raise address.expected("BuildKit's address, such as tcp://buildkit.example.com:1234")
    return {arch: address.text() for arch, address in addresses.items()}


def _install_source(node: Node) -> str:
    source = node.text()
    if re.match(r"[\w+]+://[^/]*:[^/]*@", source):
        raise node.error("'install' holds a password, which would be published in the workflow")
    if not re.fullmatch(r"(git\+(https?|ssh)|https?)://[\w.~:/@#=&?%+-]+|\.(/\w[\w.-]*)*/?", source):
        raise node.error(
            "'install' must be a URL such as git+https://github.com/OWNER/imagegen@COMMIT, or a path in the "
            "repository that starts with a dot. The name imagegen on PyPI belongs to someone else"
        )
    return source


def _branches(node: Node) -> tuple[str, ...]:
    if not node.items():
        raise node.error("'branches' is empty, so nothing would be published")
    for item in node.items():
        if not re.fullmatch(r"\w[\w./-]*", item.text()):
            raise item.expected("the name of a branch")
    return tuple(item.text() for item in node.items())


def _labels(node: Node) -> tuple[str, ...]:
    labels = tuple(item.text() for item in node.items())
    if not labels or not all(labels):
        raise node.expected("a runner's label, or a list of labels")
    return labels


def _gpus(node: Node) -> str | None:
    value = "none" if node.value is None else node.text().lower()
    if value in ("none", "false", "no", "0"):
        return None
    if not re.fullmatch(r"all|true|yes|[1-9][0-9]{0,2}", value):
        raise node.expected("all, none or a number")
    return value if value.isdigit() else "all"


def _duration(node: Node) -> int:
    match = re.fullmatch(r"([0-9]{1,9}) ?([smh]?)", node.text().lower())
    if not match or not 0 < (seconds := int(match[1]) * _SECONDS[match[2]]) <= MAX_TIMEOUT_SECONDS:
        raise node.expected("a number of minutes, or a time such as 90s or 2h, of at most 5 days")
    return seconds


def _schedule(node: Node) -> str | None:
    if node.text().lower() in ("false", "no", "off"):
        return None
    if not re.fullmatch(rf"{_CRON_FIELD}( +{_CRON_FIELD}){{4}}", node.text()):
        raise node.expected('false, or a cron schedule such as "17 5 * * 1"')
    return node.text()
