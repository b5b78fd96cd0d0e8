"""From a build as a step asks for it, on the runner, to a build of the files here."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from imagegen import codes
from imagegen.check.contexts import is_local
from imagegen.check.model import Build
from imagegen.document import Node
from imagegen.findings import Finding, Kind
from imagegen.inputs.given import filled, option_platforms
from imagegen.inputs.invocation import Invocation, Origin, lacks_dockerfile
from imagegen.inputs.reading import Reading
from imagegen.inputs.repository import Repository
from imagegen.inputs.workflows.runner.view import MAKE_IT, AsTheStepsLeftIt, View
from imagegen.inputs.workflows.runner.workspace import Workspace
from imagegen.inputs.workflows.scope import Scope
from imagegen.inputs.workflows.session import Session
from imagegen.inputs.workflows.sightings import Site
from imagegen.inputs.workflows.values import from_shell, gaps
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.marked import shown
from imagegen.machine.paths import normalised
from imagegen.machine.values import is_known, unknown


@dataclass(frozen=True)
class Request:
    """One `docker build`, with paths as the step gives them."""

    context: str
    dockerfile: str = ""
    arguments: Sequence[str] = ()
    """Each `NAME=VALUE`, or a name that the environment fills."""
    target: str = ""
    platforms: str = ""
    tags: Sequence[str] = ()
    contexts: Sequence[str] = ()
    piped: str | None = None
    """The Dockerfile, where it comes from standard input."""
    digests: Sequence[str] = ()
    by_action: bool = False
    uses_buildkit: bool = True


@dataclass
class Builder:
    """Takes the builds of one step."""

    session: Session
    workspace: Workspace
    scope: Scope
    step: Node
    has_answered: bool = False
    """A build, or the reason why one cannot be read, has been noted."""
    has_renamed: bool = False

    @property
    def site(self) -> Site:
        lines = tuple((node.line or 0, id(node)) for node in (*self.scope.callers, self.step))
        return Site(self.session.workflow, self.scope.words, lines)

    @property
    def _origin(self) -> Origin:
        return self.scope.origin(self.step)

    def unread(self, reason: str, fix: str | None = None) -> None:
        self._note(self._origin.unread(reason, fix))

    def rename(self, sources: Sequence[str], names: Sequence[str]) -> None:
        self.has_renamed = True
        if not self.session.sightings.rename(sources, names, self.scope.values) and len(sources) == 1:
            self.workspace.aliases |= dict.fromkeys(names, sources[0])

    def build(self, request: Request, files: FileSystem, directory: str, env: Mapping[str, str]) -> None:
        arguments, findings = self._arguments(request.arguments, env)
        given, view = self.session.given, View(self.session, self.workspace, files, directory)
        invocation = Invocation(
            replace(self._origin, findings=(*self.scope.findings, *findings)),
            Path(),
            request.context,
            request.dockerfile,
            request.piped,
            arguments,
            request.target,
            ",".join(option_platforms(self._option(given.platforms, "--platform")) if given else ())
            or request.platforms,
            tuple(tag for each in request.tags for tag in each.split(",") if tag),
            {
                name: view.here(value) if is_local(value) else value
                for name, _, value in (each.partition("=") for each in request.contexts)
            },
        )
        if is_known(request.context, request.dockerfile) and is_local(request.context):
            reading = view.read(invocation)
        else:
            reading = invocation.read(self.session.repository)
            if request.dockerfile and is_known(request.dockerfile):
                named = (view.here(request.dockerfile),)
                reading.unread = [replace(entry, dockerfiles=named) for entry in reading.unread]
        self._note(reading, request)

    def bake(
        self,
        files: FileSystem,
        directory: str,
        names: Sequence[str],
        targets: Sequence[str],
        env: Mapping[str, str],
        overrides: Sequence[str],
    ) -> None:
        from imagegen.inputs.bake.reader import read_bake

        if place := self._place(files, directory, names):
            reading = read_bake(self._origin, *place, targets, env, overrides)
            self._note(self._of_file(reading, files, directory))

    def bake_targets(
        self,
        files: FileSystem,
        directory: str,
        names: Sequence[str],
        targets: Sequence[str],
        env: Mapping[str, str],
    ) -> dict[str, dict[str, Any]]:
        """What `bake --print` says of each target. Nothing, where any of them cannot be read."""
        from imagegen.inputs.bake.reader import read_bake

        if not (place := self._place(files, directory, names)):
            return {}
        reading = read_bake(Origin(self.step.file, self.step.line), *place, targets, env)
        printed: dict[str, dict[str, Any]] = {}
        for build in () if reading.unread else reading.builds:
            keys = {"args": dict(build.build_args), "tags": list(build.tags), "platforms": []}
            printed.setdefault(build.values["target"], keys)["platforms"].append(build.platform)
        return printed

    def compose(
        self,
        files: FileSystem,
        directory: str,
        options: Mapping[str, Sequence[str]],
        services: Sequence[str],
        env: Mapping[str, str],
    ) -> None:
        from imagegen.inputs.compose.reader import read_compose

        if place := self._place(files, directory, options["file"]):
            arguments = self._arguments(options["build-arg"], env)[0]
            reading = read_compose(
                self._origin, *place, services, env, arguments, options["profile"], options["env-file"]
            )
            self._note(self._of_file(reading, files, directory))

    def _place(
        self, files: FileSystem, directory: str, names: Sequence[str]
    ) -> tuple[Repository, Path, list[str]] | None:
        """The repository, the folder and the file names that a reader of bake or compose files is given."""
        directory = normalised("/", directory)
        if not is_known(directory) or (folder := self.workspace.on_host(directory)) is None:
            self.unread(f"this step builds in {shown(from_shell(directory))}, which is not in the repository")
            return None
        names = [name.removeprefix("cwd://") for name in names]
        relative = [posixpath.relpath(name, directory) if name[:1] == "/" else name for name in names]
        return AsTheStepsLeftIt(self.session.repository, self.workspace, files, directory), folder, relative

    def _of_file(self, reading: Reading, files: FileSystem, directory: str) -> Reading:
        """A Dockerfile that is missing after other steps is no proven failure."""
        kept, view = [], View(self.session, self.workspace, files, directory)
        for build in view.with_made_files(reading, directory).builds:
            if (lacks_dockerfile(build) and self.workspace.maker) or not is_known(build.dockerfile):
                self.unread(f"{build.path} is not here as it is built; an earlier step may make it", MAKE_IT)
            else:
                kept.append(build)
        return replace(reading, builds=kept)

    def _arguments(
        self, entries: Sequence[str], env: Mapping[str, str]
    ) -> tuple[dict[str, str], list[Finding]]:
        arguments, findings = {}, []
        for entry in entries:
            name, equals, value = entry.partition("=")
            if gaps(name):
                message = f"the build is given {shown(entry)}, which may set any build argument"
                fix = "name each argument in the workflow, or check that build with -f"
                findings.append(self._finding(Kind.UNKNOWN, message, fix))
            elif equals or name in env:
                arguments[name] = value if equals else env[name]
        return arguments, findings

    def _finding(self, kind: Kind, message: str, fix: str) -> Finding:
        return Finding(kind, codes.UNEVALUATED_EXPRESSION, message, self.step.file, self.step.line, fix)

    def _note(self, reading: Reading, request: Request | None = None) -> None:
        self.has_answered = True
        request = request or Request("")
        builds = [
            replace(self._as_given(build), uses_buildkit=request.uses_buildkit) for build in reading.builds
        ]
        reading = replace(reading, builds=builds)
        self.session.sightings.add(self.site, reading, by_action=request.by_action, digests=request.digests)

    def _option(self, text: str, option: str) -> str:
        return filled(text, self.scope.cell, option)

    def _as_given(self, build: Build) -> Build:
        """With what the settings and the command line say of it, and the images that only the runner has."""
        arguments, given, notes = dict(build.build_args), self.session.given, []
        for name, value in build.build_args.items() if self.session.has_blank_inputs else ():
            ends_a_base = re.search(rf"(?im)^\s*FROM\s.*\$\{{?{re.escape(name)}\}}?(\s|$)", build.dockerfile)
            if value is not None and value[-1:] in ("", ":") and ends_a_base:
                arguments[name] = value + unknown("inputs.*")  # Whoever starts this run fills that in.
        arguments |= self.scope.build_args
        for name, text in given.build_args.items() if given else ():
            arguments[name] = self._option(text, "--build-arg")
        for name, value in arguments.items() if given else ():
            if value and gaps(value):
                # Only a note: the verdict turns unknown where an image or an apt command needs the value.
                message = f"{name} is {shown(value)}, which is known only when the workflow runs"
                fix = f"if the verdict turns on it, give it with --build-arg {name}=VALUE"
                notes.append(self._finding(Kind.NOTE, message, fix))
        named = [*re.findall(r"(?im)^\s*FROM\s+(?:--\S+\s+)*(\S+)", build.dockerfile), *arguments.values()]
        aliases = self.workspace.aliases
        local = {name: f"docker-image://{aliases[name]}" for name in named if name and name in aliases}
        return replace(
            build,
            contexts={**local, **build.contexts},
            build_args=arguments,
            findings=(*build.findings, *notes),
        )
