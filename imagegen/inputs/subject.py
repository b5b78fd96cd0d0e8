"""What a command is asked about: matrix files, Dockerfiles or workflows."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from imagegen.check.model import Build
from imagegen.check.unread import Unread
from imagegen.errors import InputError
from imagegen.inputs.settings import Settings
from imagegen.matrix.selection import Selection

if TYPE_CHECKING:
    from imagegen.matrix.plans import MatrixPlan


@dataclass(frozen=True)
class Found:
    """The builds of a subject, each once."""

    plans: list["MatrixPlan"] = field(default_factory=list)
    builds: list[Build] = field(default_factory=list)
    """Those that no matrix file describes."""
    unread: list[Unread] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    settings: Settings = field(default_factory=Settings)


@dataclass(frozen=True)
class Subject:
    paths: tuple[Path, ...] = ()
    dockerfiles: tuple[Path, ...] = ()
    workflows: tuple[Path, ...] = ()
    matrix_path: Path | None = None
    build_args: tuple[str, ...] = ()
    platforms: tuple[str, ...] = ()
    target: str | None = None
    context: Path | None = None

    def find(self, selection: Selection) -> Found:
        self._refuse_mixed_options()
        if self.dockerfiles:
            return Found(builds=self._of_dockerfiles(selection))
        if self.workflows:
            return Found(builds=self._of_workflows(selection))
        from imagegen.matrix.plans import plan_matrices

        return Found(plan_matrices(self.paths, selection))

    def _refuse_mixed_options(self) -> None:
        if bool(self.paths) + bool(self.dockerfiles) + bool(self.workflows) > 1:
            raise InputError("give matrix files, -f or --workflow, and only one of them")
        for flag, value in {"--context": self.context, "--target": self.target}.items():
            if value and not self.dockerfiles:
                raise InputError(f"{flag} goes with -f")
        shared = {"--build-arg": self.build_args, "--platform": self.platforms, "--matrix": self.matrix_path}
        for flag, given in shared.items():
            if given and not (self.dockerfiles or self.workflows):
                raise InputError(f"{flag} goes with -f or --workflow")

    def _of_dockerfiles(self, selection: Selection) -> list[Build]:
        from imagegen.inputs.dockerfile import builds_for_dockerfile

        return [
            build
            for path in self.dockerfiles
            for build in builds_for_dockerfile(
                path,
                context=self.context,
                build_args=self.build_args,
                platforms=self.platforms,
                target=self.target,
                matrix_path=self.matrix_path,
                selection=selection,
            )
        ]

    def _of_workflows(self, selection: Selection) -> list[Build]:
        from imagegen.inputs.workflows.reader import builds_for_workflow

        return [
            build
            for path in self.workflows
            for build in builds_for_workflow(
                path,
                matrix_path=self.matrix_path,
                build_args=self.build_args,
                platforms=self.platforms,
                selection=selection,
            )
        ]
