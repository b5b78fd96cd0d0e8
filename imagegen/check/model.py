"""What the check is given, and what it gives back."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from imagegen.errors import ExitCode
from imagegen.findings import LIVE, Code, Evidence, Finding, Kind, Verdict, verdict_of, weakest

if TYPE_CHECKING:
    from imagegen.managers.apt.command.result import Change
    from imagegen.managers.apt.formats.status import DpkgState
    from imagegen.managers.apt.run import AptRun


@dataclass(frozen=True)
class Build:
    """One `docker build` for one platform."""

    id: str
    dockerfile: str
    """The Dockerfile's text."""
    path: str
    """The name that findings give the Dockerfile."""
    platform: str = "linux/amd64"
    values: Mapping[str, Any] = field(default_factory=dict)
    context: Path | None = None
    build_args: Mapping[str, str | None] = field(default_factory=dict)
    """None is a value that is given but cannot be known. A mark of `machine.values` is such a stretch."""
    target: str | None = None
    findings: tuple[Finding, ...] = ()
    """What was found before the Dockerfile was read."""
    is_fragment: bool = False
    """The text was recovered from a log, so the ARG and ENV lines before it may be missing."""
    matrix: str = ""
    """The matrix file that it comes from."""
    source: str = ""
    """Where it is described, as `file:line`."""
    workflow: str = ""
    """The workflow whose run starts it, which may call the one in `source`."""
    tags: tuple[str, ...] = ()
    """The names of its image. A mark in one, such as a commit's, matches the same mark in a child's base."""
    contexts: Mapping[str, str] = field(default_factory=dict)
    """Named build contexts, spelled as for `--build-context`."""
    parents: Mapping[str, "Build"] = field(default_factory=dict)
    """For each image that another build makes, by the name that this Dockerfile gives it, that build."""
    perhaps_given: frozenset[str] = frozenset()
    """Arguments that get a value on one way of a condition in its workflow that cannot be known."""
    by_default: bool = False
    """Nothing in the repository builds this Dockerfile, so it stands here with its defaults."""
    is_discovered: bool = False
    """Nobody named its Dockerfile, so one that cannot be read is a finding, and does not end the run."""
    ignored: frozenset[str] = frozenset()
    """Finding codes to treat as if every instruction had an ignore comment for them."""
    made_first: tuple[str, ...] = ()
    """Absolute paths at or under which an earlier step of its workflow may have made files."""
    is_context_guessed: bool = False
    """Nothing names its context, so the Dockerfile's folder stands for it."""
    uses_buildkit: bool = True
    """False for podman, Buildah and kaniko, which accept some lines that BuildKit refuses."""
    drafts: tuple[tuple[str, bytes], ...] = ()
    """Files of its contexts, by their real paths, to be read with this content and not from the disk."""

    @property
    def needs(self) -> list[str]:
        return list(dict.fromkeys(parent.id for parent in self.parents.values()))


@dataclass(frozen=True)
class Artifact:
    """The .deb behind a package that a build installs."""

    url: str
    size: int | None
    sha256: str | None


@dataclass(frozen=True)
class CellResult:
    build: Build
    findings: tuple[Finding, ...] = ()
    evidence: Evidence = LIVE
    find_changes: Callable[[], Mapping[str, "Change"]] = field(default=dict, compare=False)
    removed: frozenset[str] = frozenset()
    bases: Mapping[str, str | None] = field(default_factory=dict)
    """The digest of each image that the build reads, by the reference that names it."""
    apt_runs: tuple["AptRun", ...] = ()
    dpkg: "DpkgState | None" = None
    """The final image's packages, when the build gets that far."""
    python: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """For each Python environment that the final image changes, its new packages and their versions."""
    unchecked: tuple[Finding, ...] = ()
    """The steps that could not be decided, and that leave the verdict alone."""

    @cached_property
    def changes(self) -> Mapping[str, "Change"]:
        """What the final image gains or changes over its base. Most reports never ask."""
        return self.find_changes()

    @cached_property
    def packages(self) -> dict[str, str]:
        return {name: change.package.version for name, change in self.changes.items()}

    @cached_property
    def pinned(self) -> frozenset[str]:
        """The packages that an apt command names with a version."""
        return frozenset(name for name, change in self.changes.items() if change.pinned)

    @cached_property
    def artifacts(self) -> dict[str, Artifact]:
        return {
            name: Artifact(f"{change.source.uri}/{package.filename}", package.size, package.sha256)
            for name, change in self.changes.items()
            if change.source and (package := change.package).filename
        }

    @property
    def verdict(self) -> Verdict:
        return verdict_of(self.findings)

    def extended(self, findings: Iterable[Finding], evidence: Evidence = LIVE) -> "CellResult":
        return replace(
            self, findings=(*self.findings, *findings), evidence=weakest([self.evidence, evidence])
        )

    def recast(self, old: Kind, new: Kind, code: Code | None = None) -> "CellResult":
        """With the findings of one kind, and of `code` if it is given, as another kind."""
        findings = (
            replace(finding, kind=new) if finding.kind is old and code in (None, finding.code) else finding
            for finding in self.findings
        )
        return replace(self, findings=tuple(findings))


def overall_verdict(results: Iterable[CellResult]) -> Verdict:
    return verdict_of(finding for result in results for finding in result.findings)


EXIT_CODES = {Verdict.OK: ExitCode.OK, Verdict.FAIL: ExitCode.FAIL, Verdict.UNKNOWN: ExitCode.UNKNOWN}
