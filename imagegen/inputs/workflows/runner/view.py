"""The repository as a command of a step sees it, and the paths here of what that command names."""

import posixpath
import re
from dataclasses import dataclass, replace
from pathlib import Path

from imagegen.inputs.invocation import Invocation
from imagegen.inputs.reading import Reading
from imagegen.inputs.repository import Repository
from imagegen.inputs.workflows.runner.workspace import BY_GIT, Workspace
from imagegen.inputs.workflows.session import Session
from imagegen.inputs.workflows.values import GAP, from_shell
from imagegen.machine.filesystem import FileSystem
from imagegen.machine.marked import from_marked
from imagegen.machine.paths import is_under, normalised
from imagegen.machine.values import is_known, why_unknown

MAKE_IT = "make the file as the workflow does, and check it with -f"
_UNKNOWN_INSTRUCTION = re.compile(
    rf"(?im)^\s*(?:(?:FROM|ARG|ENV|COPY|ADD|WORKDIR|USER|SHELL)\s.*)?{GAP.pattern}"
)


class AsTheStepsLeftIt(Repository):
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


@dataclass(frozen=True)
class View:
    session: Session
    workspace: Workspace
    files: FileSystem
    directory: str

    def here(self, name: str) -> str:
        """One that is not the repository's keeps the runner's path, which leads nowhere here."""
        path = self.files.resolve(normalised(self.directory, from_marked(name)))
        return (
            str(self.workspace.on_host(path) or f"/runner{from_shell(path)}")
            if is_known(path)
            else from_shell(path)
        )

    def read(self, invocation: Invocation) -> Reading:
        """The build, with its Dockerfile as the steps have left it."""
        files, directory = self.files, self.directory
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
        file, path = files.find(normalised(directory, from_marked(name))), self.here(name)
        repository: Repository = AsTheStepsLeftIt(self.session.repository, self.workspace, files, context)
        text = invocation.inline
        if text is None and file and file.origin and file.content == self._original(file.origin.file):
            path, repository = file.origin.file, self.session.repository
        elif text is None and file and file.kind != "directory":
            text = from_shell(file.content)
        elif text is None and (maker := self.workspace.maker):
            return origin.unread(f"{path.removeprefix('/runner')} is not here; {maker} may make it", MAKE_IT)
        if text is not None and _UNKNOWN_INSTRUCTION.search(text):
            reason = f"{name} depends on {why_unknown(text)}"
            return origin.unread(reason, MAKE_IT, dockerfile=Path(path))
        reading = replace(
            invocation,
            context=self.here(invocation.context) if invocation.context != "-" else "/runner",
            dockerfile=path,
            # In a RUN line, a program with no model stands for a value that is not known.
            inline=text and GAP.sub("$(unknown-workflow-value)", text),
        ).read(repository)
        keeps_name = text is not None and invocation.inline is None and not path.startswith("/runner")
        reading.builds = [replace(build, path=path) if keeps_name else build for build in reading.builds]
        return self.with_made_files(reading, context)

    def _original(self, name: str) -> str | None:
        file = self.session.tree.entry(
            "/" + from_marked(posixpath.relpath(name, self.session.repository.root))
        )
        return file and file.content

    def with_made_files(self, reading: Reading, near: str) -> Reading:
        made = () if is_under(near, BY_GIT) else self.workspace.made(self.files)
        return replace(reading, builds=[replace(build, made_first=made) for build in reading.builds])
