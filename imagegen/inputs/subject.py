"""What a command is asked about: a repository, matrix files, Dockerfiles or workflows."""

import contextlib
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from imagegen.check.model import Build
from imagegen.check.unread import Unread
from imagegen.errors import InputError
from imagegen.files import MATRICES, OVERLAY, read_text, yaml_files
from imagegen.inputs.bare_matrix import read_bare_matrix
from imagegen.inputs.choice import changed, chosen, refuse_presets, with_ids
from imagegen.inputs.given import Given, parse_build_args, parse_build_contexts
from imagegen.inputs.reading import Reading, together
from imagegen.inputs.repository import Repository
from imagegen.inputs.settings import Settings
from imagegen.matrix.selection import Selection
from imagegen.matrix.selector import Normalise, as_typed

if TYPE_CHECKING:
    from imagegen.matrix.plans import MatrixPlan

_WORKFLOWS = (".github", "workflows")


@dataclass(frozen=True)
class Found:
    """The builds of a subject, each once."""

    plans: list["MatrixPlan"] = field(default_factory=list)
    builds: list[Build] = field(default_factory=list)
    """Those that no matrix file describes."""
    unread: list[Unread] = field(default_factory=list)
    settings: Settings = field(default_factory=Settings)
    is_repository: bool = False
    """Nobody named these files: they were found in a folder."""
    is_empty: bool = False
    """There was nothing, even before any build was left out."""

    @property
    def all_builds(self) -> list[Build]:
        return [*_builds_of(self.plans), *self.builds]


@dataclass(frozen=True)
class Subject:
    paths: tuple[Path, ...] = ()
    """A folder, or matrix files."""
    dockerfiles: tuple[Path, ...] = ()
    workflows: tuple[Path, ...] = ()
    matrix_path: Path | None = None
    build_args: tuple[str, ...] = ()
    build_contexts: tuple[str, ...] = ()
    platforms: tuple[str, ...] = ()
    target: str | None = None
    context: Path | None = None

    @contextlib.contextmanager
    def entered(self) -> Iterator["Subject"]:
        """A repository is read from inside, so that every path in a report is relative to it."""
        self._refuse_mixed_options()
        if self.paths and self.paths[0].is_dir():
            with contextlib.chdir(self.paths[0]):
                yield replace(self, paths=(Path(),))
        else:
            yield self

    def find(self, selection: Selection) -> Found:
        if self.dockerfiles:
            return self._of_dockerfiles(selection)
        if self.workflows:
            return self._of_workflows(selection)
        if self.paths == (Path(),) or not (self.paths or yaml_files(MATRICES)):
            return _of_repository(selection)
        from imagegen.matrix.plans import plan_matrices

        return Found(plan_matrices(self.paths, selection), settings=Repository().settings)

    def _refuse_mixed_options(self) -> None:
        if bool(self.paths) + bool(self.dockerfiles) + bool(self.workflows) > 1:
            raise InputError("give a folder, matrix files, -f or --workflow, and only one of them")
        if len(self.paths) > 1 and (folder := next(filter(Path.is_dir, self.paths), None)):
            raise InputError("is a folder; give one folder alone, or only matrix files", folder)
        for path in filter(Path.is_file, self.paths):
            _refuse_other_kinds(path)
        own = {"--context": self.context, "--target": self.target, "--build-context": self.build_contexts}
        shared = {"--build-arg": self.build_args, "--platform": self.platforms, "--matrix": self.matrix_path}
        for flag, value in (own | shared).items():
            if value and not (self.dockerfiles or (self.workflows and flag in shared)):
                raise InputError(f"{flag} goes with -f" + " or --workflow" * (flag in shared))

    def _given(self, selection: Selection) -> Given:
        refuse_presets(selection)
        matrix = read_bare_matrix(self.matrix_path) if self.matrix_path else None
        return Given(matrix, parse_build_args(self.build_args), ",".join(self.platforms), selection.values)

    def _of_dockerfiles(self, selection: Selection) -> Found:
        from imagegen.inputs.dockerfile import read_dockerfiles

        contexts = parse_build_contexts(self.build_contexts)
        builds = read_dockerfiles(
            self.dockerfiles, self._given(selection), self.context, self.target or "", contexts
        )
        builds = changed(chosen(with_ids(builds), selection), selection, [self.matrix_path])
        settings = Repository().settings
        return Found(builds=[replace(build, ignored=settings.ignore) for build in builds], settings=settings)

    def _of_workflows(self, selection: Selection) -> Found:
        from imagegen.inputs.relations import related
        from imagegen.inputs.workflows.reader import read_workflows

        roots = {
            root: [path for path in self.workflows if _root_of(path) == root]
            for root in map(_root_of, self.workflows)
        }
        repositories = [Repository(root) for root in roots]
        given = self._given(selection)
        reading = together(read_workflows(each, roots[each.root], given) for each in repositories)
        settings = repositories[0].settings
        unread = [entry.as_build() for entry in reading.unread if entry.code not in settings.ignore]
        cells = [replace(build, ignored=settings.ignore) for build in (*reading.builds, *unread)]
        builds = chosen(related(cells, keep_cells=True), selection, settings.skip)
        builds = changed(builds, selection, [self.matrix_path, *reading.files])
        return Found(builds=builds, settings=settings)


def _refuse_other_kinds(path: Path) -> None:
    """These would be read as matrix files, with an error that puzzles."""
    if re.fullmatch(
        r"(?i)(.*\.)?(docker|container)file([._-].*)?(?<!\.yaml)(?<!\.yml)(?<!\.json)", path.name
    ):
        raise InputError(f"is a Dockerfile; check it with `-f {path}`", path)
    if path.absolute().parent.parts[-2:] == _WORKFLOWS:
        raise InputError(f"is a workflow; check it with `--workflow {path}`", path)


def _root_of(workflow: Path) -> Path:
    folder = workflow.absolute().parent
    is_usual = folder.parts[-2:] == _WORKFLOWS
    return Path(os.path.relpath(folder.parent.parent)) if is_usual else Path()


def _builds_of(plans: list["MatrixPlan"]) -> list[Build]:
    if not plans:
        return []
    from imagegen.inputs.matrices import matrix_builds

    return matrix_builds(plans)


def _meanings(plans: list["MatrixPlan"]) -> Callable[[Build], Normalise]:
    """A matrix file's cells answer to `jammy` and `latest`, as they do when the file is named."""
    cells = {(plan.file.path.as_posix(), cell.id): cell for plan in plans for cell in plan.cells}

    def of(build: Build) -> Normalise:
        if not (cell := cells.get((build.matrix, build.id))):
            return as_typed
        from imagegen.matrix.matching import meanings_in

        return meanings_in(cell)

    return of


def _require_inside(repository: Repository, path: Path, matrix: Path) -> None:
    if not repository.holds(path):
        cause = f"{path} is outside the repository; if you trust this file, name it in the command"
        raise InputError(cause, matrix)


def _plans(repository: Repository, selection: Selection) -> list["MatrixPlan"]:
    from imagegen.inputs.listing import exclusion

    is_excluded = exclusion(repository)
    usual = [path for path in yaml_files(MATRICES) if repository.holds(path) and not is_excluded(str(path))]
    if paths := [path for path in usual if re.search(r"(?m)^[\"']?(matrix|from)[\"']?\s*:", read_text(path))]:
        from imagegen.inputs.matrices import paths_read
        from imagegen.matrix.plans import plan_matrices

        plans = plan_matrices(paths, selection, guard=partial(_require_inside, repository))
        for plan in plans:
            for path in dict.fromkeys(paths_read(plan)):
                _require_inside(repository, path, plan.file.path)
        return plans
    refuse_presets(selection)
    if selection.assignments:
        raise selection.assignments[0].error("goes with matrix files, -f or --workflow")
    return []


def _of_repository(selection: Selection) -> Found:
    from imagegen.inputs.discovery import discover
    from imagegen.inputs.relations import related

    repository = Repository()
    for path in yaml_files(OVERLAY):
        if not repository.holds(path):
            link = path if repository.holds(OVERLAY) else OVERLAY
            raise InputError("is outside the repository; if you trust it, name the files to check", link)
    plans = _plans(repository, Selection(assignments=selection.assignments, presets=selection.presets))
    settled = _builds_of(plans)
    reading = Reading() if selection.presets else discover(repository, settled)
    ignored = repository.settings.ignore
    builds = related(
        [replace(build, is_discovered=True, ignored=ignored) for build in reading.builds], settled
    )
    kept = chosen([*settled, *builds], selection, repository.settings.skip, _meanings(plans))
    builds = changed([build for build in kept if not build.matrix], selection, reading.files)
    if plans and selection.changed_since:
        plans = _plans(repository, replace(selection, only=(), skip=()))
    cells = {(build.matrix, build.id) for build in kept}
    plans = [
        replace(
            plan, cells=tuple(cell for cell in plan.cells if (plan.file.path.as_posix(), cell.id) in cells)
        )
        for plan in plans
    ]
    unread = [] if selection.only else list(dict.fromkeys(reading.unread))
    is_empty = not (plans or reading.builds or reading.unread or repository.settings.exclude)
    return Found(plans, builds, unread, repository.settings, is_repository=True, is_empty=is_empty)
