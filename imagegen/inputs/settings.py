"""imagegen.yaml: what a repository's own files cannot tell."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from imagegen import codes
from imagegen.document import NOTHING, Node
from imagegen.errors import did_you_mean
from imagegen.files import SETTINGS_FILE
from imagegen.inputs.bare_matrix import bare_matrix
from imagegen.matrix.expand import Matrix
from imagegen.matrix.mirrors import read_mirrors
from imagegen.matrix.selector import Selector, read_selectors
from imagegen.net.mirrors import parse_mirror
from imagegen.net.network import MAX_TIMEOUT, Network

_KEYS = ("schema", "workflows", "github", "vars", "exclude", "skip", "ignore", "mirrors", "timeout")

ReadText = Callable[[Path], str | None]


@dataclass(frozen=True)
class JobSettings:
    matrix: Matrix | None = None
    """Stands in for the job's matrix."""
    outputs: Mapping[str, str] = field(default_factory=dict)
    """Stand in for the job's outputs of these names."""
    env: Mapping[str, str] = field(default_factory=dict)
    build_args: Mapping[str, str] = field(default_factory=dict)
    """Override those of every build that the job starts."""


@dataclass(frozen=True)
class WorkflowSettings:
    inputs: Mapping[str, str] = field(default_factory=dict)
    jobs: Mapping[str, JobSettings] = field(default_factory=dict)


@dataclass(frozen=True)
class Settings:
    workflows: Mapping[str, WorkflowSettings] = field(default_factory=dict)
    """By the file's name, without its folder."""
    github: Mapping[str, Any] = field(default_factory=dict)
    """Nested as the context is, with text at the leaves."""
    vars: Mapping[str, str] = field(default_factory=dict)
    exclude: tuple[str, ...] = ()
    """Patterns of paths that are not read."""
    skip: tuple[Selector, ...] = ()
    ignore: frozenset[str] = frozenset()
    mirrors: tuple[tuple[str, str], ...] = ()
    timeout: float | None = None

    def applied_to(self, network: Network) -> Network:
        return network.with_mirrors(self.mirrors).with_timeout(self.timeout)

    def workflow(self, path: str | Path) -> WorkflowSettings:
        return self.workflows.get(Path(path).name, WorkflowSettings())

    def job(self, workflow: str | Path, name: str) -> JobSettings:
        return self.workflow(workflow).jobs.get(name, JobSettings())


def lines_for_job(workflow: str | Path, job: str, **keys: Any) -> str:
    """The fix that gives a job these keys, as lines to copy into the settings."""
    return lines_to_add({"workflows": {Path(workflow).name: {"jobs": {job: keys}}}})


def lines_to_add(keys: Mapping[str, Any]) -> str:
    import yaml

    lines = yaml.safe_dump(keys, sort_keys=False, default_flow_style=None, allow_unicode=True).splitlines()
    return "\n".join([f"put this in {SETTINGS_FILE}:", *(f"  {line}" for line in lines)])


def _parsed(text: str, path: Path) -> Node:
    from imagegen.yaml_text import parse_document

    return parse_document(text, str(path))


def parse_settings(text: str, path: Path, read: ReadText) -> Settings:
    document = _parsed(text, path)
    if "matrix" in document.mapping():  # A matrix file may have any name, this one too.
        return Settings()
    keys = dict.fromkeys(_KEYS, NOTHING) | document.mapping(_KEYS)
    if keys["schema"].value not in (None, "1"):
        raise keys["schema"].error("this release reads only `schema: 1`; upgrade imagegen")
    workflows = {
        Path(name).name: _workflow(name, node, path.parent, read)
        for name, node in keys["workflows"].mapping().items()
    }
    return Settings(
        workflows,
        {name: node.data() for name, node in keys["github"].mapping().items()},
        _texts(keys["vars"]),
        tuple(node.text() for node in keys["exclude"].items()),
        read_selectors(keys["skip"]),
        frozenset(map(_code, keys["ignore"].items())),
        tuple(parse_mirror(node.text()) for node in read_mirrors(keys["mirrors"])),
        None if keys["timeout"].value is None else _seconds(keys["timeout"]),
    )


def _workflow(name: str, node: Node, root: Path, read: ReadText) -> WorkflowSettings:
    folder = root / ".github" / "workflows"
    if (text := read(folder / Path(name).name)) is None:
        near = did_you_mean(name, (path.name for path in folder.glob("*")))
        raise node.key_error(f"there is no workflow {name!r} in {folder}{near}")
    keys = node.mapping(("inputs", "jobs"))
    known = _parsed(text, folder / Path(name).name).mapping().get("jobs", NOTHING).mapping()
    jobs = keys.get("jobs", NOTHING).mapping(known)
    return WorkflowSettings(
        _texts(keys.get("inputs", NOTHING)), {job: _job(each, root, read) for job, each in jobs.items()}
    )


def _job(node: Node, root: Path, read: ReadText) -> JobSettings:
    keys = node.mapping(("matrix", "outputs", "env", "build_args"))
    matrix = keys.get("matrix")
    if matrix and isinstance(matrix.value, str):
        path = root / matrix.text()
        if (text := read(path)) is None:
            raise matrix.error(f"there is no file {matrix.text()} in the repository")
        matrix = _parsed(text, path)
    outputs, env, build_args = (_texts(keys.get(key, NOTHING)) for key in ("outputs", "env", "build_args"))
    return JobSettings(bare_matrix(matrix) if matrix else None, outputs, env, build_args)


def _texts(node: Node) -> dict[str, str]:
    return {key: "" if child.value is None else child.script() for key, child in node.mapping().items()}


def _code(node: Node) -> str:
    if node.text() not in (known := codes.by_name()):
        raise node.error(f"{node.text()!r} is no finding code{did_you_mean(node.text(), known)}")
    if node.text() == codes.STEP_NOT_FOLLOWED:
        raise node.error(f"{node.text()} cannot be ignored, because the steps after it go unchecked")
    return node.text()


def _seconds(node: Node) -> float:
    try:
        seconds = float(node.text())
    except ValueError:
        seconds = 0
    if not 0 < seconds <= MAX_TIMEOUT:
        raise node.expected(f"a number of seconds, above 0 and up to {MAX_TIMEOUT}")
    return seconds
