"""One `docker build`, whether a step, a bake target or a compose service starts it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from imagegen import codes
from imagegen.check.contexts import ANOTHER_BUILD, REMOTE, is_local
from imagegen.check.model import Build
from imagegen.check.unread import Unread
from imagegen.errors import InputError
from imagegen.findings import Code, Finding, Kind
from imagegen.inputs.builds import DEFAULT_PLATFORM, cell_name, parse_platforms
from imagegen.inputs.reading import Reading, together
from imagegen.inputs.repository import Repository, joined
from imagegen.machine.values import is_known, why_unknown


@dataclass(frozen=True)
class Origin:
    """Where builds are started, and what their cells have in common."""

    file: str
    line: int | None = None
    words: tuple[str, ...] = ()
    """The jobs and matrix values that lead here, which name the cell."""
    values: Mapping[str, Any] = field(default_factory=dict)
    platform: str = DEFAULT_PLATFORM
    """The builder's own."""
    findings: tuple[Finding, ...] = ()

    @property
    def source(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file

    def unread(
        self,
        reason: str,
        fix: str | None = None,
        code: Code = codes.UNREAD_BUILD,
        dockerfile: Path | None = None,
    ) -> Reading:
        named = (str(dockerfile),) if dockerfile else ()
        name = "-".join(self.words)
        entry = Unread(self.file, self.line, reason, fix, code, name, self.values, self.platform, named)
        return Reading(unread=[entry])

    def refusing(self, error: InputError) -> Reading:
        """A file that cannot be read loses its own builds, and no others."""
        place = replace(self, file=str(error.file), line=error.line) if error.file else self
        return place.unread(error.cause)

    def naming(self, key: str, name: str, file: str, line: int | None) -> "Origin":
        """For one target or service of those started here. Its own place serves where no step starts it."""
        named = replace(self, words=(*self.words, name), values={**self.values, key: name})
        return named if self.line else replace(named, file=file, line=line)


@dataclass(frozen=True)
class Invocation:
    """Any text may hold marks of `machine.values`, for stretches that cannot be known."""

    origin: Origin
    folder: Path
    """What the paths below are relative to."""
    context: str = "."
    dockerfile: str = ""
    """By default the context's `Dockerfile`."""
    inline: str | None = None
    """The Dockerfile's text, where no file holds it."""
    build_args: Mapping[str, str | None] = field(default_factory=dict)
    target: str = ""
    platforms: str = ""
    """Joined by commas."""
    tags: tuple[str, ...] = ()
    contexts: Mapping[str, str] = field(default_factory=dict)

    def read(self, repository: Repository) -> Reading:
        """One build for each platform, or the reason why there is none."""
        origin = self.origin
        for key in ("context", "dockerfile", "platforms", "target"):
            if not is_known(text := getattr(self, key)):
                reason = f"the {key} of this build depends on {why_unknown(text)}"
                return origin.unread(reason, "check that build with -f", codes.UNEVALUATED_EXPRESSION)
        if REMOTE.match(self.context):
            return origin.unread(f"the context {self.context} is another repository", "check a clone of it")
        context = joined(self.folder, self.context)
        path = joined(self.folder, self.dockerfile) if self.dockerfile else context / "Dockerfile"
        if self.inline is None and not repository.holds(path):
            return origin.unread(f"{path} is outside the repository", "check that file with -f")
        try:
            platforms = parse_platforms(self.platforms) or [origin.platform]
        except ValueError as error:
            return origin.unread(str(error), dockerfile=path)
        text = repository.text(path) if self.inline is None else self.inline
        findings = origin.findings
        if text is None:
            missing = Finding(
                Kind.ERROR, codes.MISSING_DOCKERFILE, f"there is no {path}", origin.file, origin.line
            )
            text, findings = "FROM scratch\n", (*findings, missing)
        builds = [
            Build(
                cell_name(origin.words, platform),
                text,
                str(path) if self.inline is None else f"{origin.source}#inline",
                platform,
                origin.values,
                context if repository.holds(context) else None,
                self.build_args,
                self.target or None,
                findings,
                source=origin.source,
                tags=self.tags,
                contexts={name: self._context(value, repository) for name, value in self.contexts.items()},
            )
            for platform in platforms
        ]
        return Reading(builds)

    def _context(self, value: str, repository: Repository) -> str:
        if not is_local(value):
            return value
        path = joined(self.folder, value)
        # A URL is a context that is not at hand, so nothing is read from it.
        return str(path) if repository.holds(path) else f"file://{path}"


def lacks_dockerfile(build: Build) -> bool:
    return any(finding.code == codes.MISSING_DOCKERFILE for finding in build.findings)


def read_together(
    invocations: Mapping[str, Invocation], chosen: Iterable[str], repository: Repository
) -> Reading:
    """The chosen targets or services, with those that their contexts name as their parents."""
    needs = {
        name: {key: other[1] for key, value in each.contexts.items() if (other := ANOTHER_BUILD.match(value))}
        for name, each in invocations.items()
    }
    wanted = [name for name in chosen if name in invocations]
    for name in wanted:
        wanted += [other for other in needs[name].values() if other in invocations and other not in wanted]
    try:
        order = list(TopologicalSorter({name: needs[name].values() for name in wanted}).static_order())
    except CycleError as error:
        circle = error.args[1]
        return invocations[circle[0]].origin.unread(f"these builds need each other: {', '.join(circle[1:])}")
    readings: dict[str, Reading] = {}
    for name in (name for name in order if name in invocations):
        reading = readings[name] = invocations[name].read(repository)
        reading.builds = [
            replace(
                build,
                parents={
                    key: parent
                    for key, other in needs[name].items()
                    for parent in readings.get(other, Reading()).builds
                    if parent.platform == build.platform
                },
            )
            for build in reading.builds
        ]
    return together(readings.values())
