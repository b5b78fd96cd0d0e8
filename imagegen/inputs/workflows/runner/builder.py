"""From a build as a step asks for it, on the runner, to a build of the files here."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from imagegen import codes
from imagegen.check.contexts import is_local
from imagegen.check.model import Build
from imagegen.document import Node
from imagegen.findings import Finding, Kind
from imagegen.inputs.invocation import Invocation, Origin
from imagegen.inputs.reading import Reading
from imagegen.inputs.repository import Repository
from imagegen.inputs.workflows.options import filled, option_platforms
from imagegen.inputs.workflows.runner.workspace import BY_GIT, Workspace
from imagegen.inputs.workflows.scope import Scope
from imagegen.inputs.workflows.session import Session
from imagegen.inputs.workflows.sightings import Site
from imagegen.inputs.workflows.values import GAP, from_shell, gaps
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.marked import from_marked, shown
from imagegen.machine.paths import is_under, normalised
from imagegen.machine.values import is_known, unknown, why_unknown

_MAKE_IT = "make the file as the workflow does, and check it with -f"
_UNKNOWN_INSTRUCTION = re.compile(
    rf"(?im)^\s*(?:(?:FROM|ARG|ENV|COPY|ADD|WORKDIR|USER|SHELL)\s.*)?{GAP.pattern}"
)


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


class _AsTheStepsLeftIt(Repository):
    def __init__(self, repository: Repository, workspace: Workspace, files: FileSystem, near: str) -> None:
        vars(self).update(vars(repository))
        self._workspace, self._files, self._near = workspace, files, near

    def text(self, path: Path) -> str | None:
        file = self._files.find(self._workspace.on_runner(path, self._near)) if self.holds(path) else None
        if file and file.kind != "directory" and (file.written_at or file.kind == "unknown"):
            return from_shell(file.content)
        if file and file.origin:  # A link or a copy may have moved it.
            return super().text(Path(file.origin.file))
        return super().text(path)


@dataclass
class Builder:
    """Takes the builds of one step."""

    session: Session
    workspace: Workspace
    scope: Scope
    step: Node
    has_answered: bool = False
    """A build, or the reason why one cannot be read, has been noted."""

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
        self.session.sightings.rename(sources, names, self.scope.values)

    def build(self, request: Request, files: FileSystem, directory: str, env: Mapping[str, str]) -> None:
        arguments, findings = self._arguments(request.arguments, env)
        given = self.session.given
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
                name: self._here(files, directory, value) if is_local(value) else value
                for name, _, value in (each.partition("=") for each in request.contexts)
            },
        )
        if is_known(request.context, request.dockerfile) and is_local(request.context):
            reading = self._read(invocation, files, directory)
        else:
            reading = invocation.read(self.session.repository)
            if request.dockerfile and is_known(request.dockerfile):
                named = (self._here(files, directory, request.dockerfile),)
                reading.unread = [replace(entry, dockerfiles=named) for entry in reading.unread]
        self._note(reading, request)

    def _here(self, files: FileSystem, directory: str, name: str) -> str:
        """One that is not the repository's keeps the runner's path, which leads nowhere here."""
        path = files.resolve(normalised(directory, from_marked(name)))
        return (
            str(self.workspace.on_host(path) or f"/runner{from_shell(path)}")
            if is_known(path)
            else from_shell(path)
        )

    def _read(self, invocation: Invocation, files: FileSystem, directory: str) -> Reading:
        origin, context = (
            invocation.origin,
            files.resolve(normalised(directory, from_marked(invocation.context))),
        )
        name = invocation.dockerfile or posixpath.join(invocation.context, "Dockerfile")
        if (
            not invocation.dockerfile
            and not files.find(f"{context}/Dockerfile")
            and files.find(f"{context}/Containerfile")
        ):
            name = posixpath.join(invocation.context, "Containerfile")
        file, path = files.find(normalised(directory, from_marked(name))), self._here(files, directory, name)
        repository: Repository = _AsTheStepsLeftIt(self.session.repository, self.workspace, files, context)
        text = invocation.inline
        if text is None and file and file.origin and file.content == self._original(file.origin.file):
            path, repository = file.origin.file, self.session.repository
        elif text is None and file and file.kind != "directory":
            text = from_shell(file.content)
        elif text is None and (maker := self.workspace.maker):
            return origin.unread(f"{path.removeprefix('/runner')} is not here; {maker} may make it", _MAKE_IT)
        if text is not None and _UNKNOWN_INSTRUCTION.search(text):
            reason = f"{name} depends on {why_unknown(text)}"
            return origin.unread(reason, _MAKE_IT, dockerfile=Path(path))
        reading = replace(
            invocation,
            context=self._here(files, directory, invocation.context)
            if invocation.context != "-"
            else "/runner",
            dockerfile=path,
            # In a RUN line, a program with no model stands for a value that is not known.
            inline=text and GAP.sub("$(unknown-workflow-value)", text),
        ).read(repository)
        keeps_name = text is not None and invocation.inline is None and not path.startswith("/runner")
        reading.builds = [replace(build, path=path) if keeps_name else build for build in reading.builds]
        return self._with_changes(reading, files, context)

    def _original(self, name: str) -> str | None:
        file = self.session.tree.entry(
            "/" + from_marked(posixpath.relpath(name, self.session.repository.root))
        )
        return file and file.content

    def _with_changes(self, reading: Reading, files: FileSystem, near: str) -> Reading:
        made = () if is_under(near, BY_GIT) else self.workspace.made(files)
        return replace(reading, builds=[replace(build, made_first=made) for build in reading.builds])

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
            reading = read_bake(place[0], self._origin, place[1], place[2], targets, env, overrides)
            self._note(self._of_file(reading, files, directory))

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
                place[0],
                self._origin,
                place[1],
                place[2],
                services,
                env,
                arguments,
                options["profile"],
                options["env-file"],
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
        relative = [posixpath.relpath(name, directory) if name[:1] == "/" else name for name in names]
        return _AsTheStepsLeftIt(self.session.repository, self.workspace, files, directory), folder, relative

    def _of_file(self, reading: Reading, files: FileSystem, directory: str) -> Reading:
        """A Dockerfile that is missing after other steps is no proven failure."""
        kept = []
        for build in self._with_changes(reading, files, directory).builds:
            is_missing = any(finding.code == codes.MISSING_DOCKERFILE for finding in build.findings)
            if (is_missing and self.workspace.maker) or not is_known(build.dockerfile):
                self.unread(f"{build.path} is not here as it is built; an earlier step may make it", _MAKE_IT)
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
        return filled(text, {"matrix": self.scope.cell}, option)

    def _as_given(self, build: Build) -> Build:
        """With what the settings and the command line say of its arguments."""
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
        return replace(build, build_args=arguments, findings=(*build.findings, *notes))
