"""`uv sync`: whether the lock has a file of each package for this Python and platform."""

import posixpath
from typing import Any

from imagegen import codes
from imagegen.machine.values import Status, to_text
from imagegen.managers.python.command.options import Options
from imagegen.managers.python.command.projects import Project, read_project, read_toml, strings, table_at
from imagegen.managers.python.command.surroundings import Text
from imagegen.managers.python.command.uv import folders_up
from imagegen.managers.python.diagnose.explain import why_no_wheel
from imagegen.managers.python.environments import changes
from imagegen.managers.python.environments.discovery import Discovery, range_of
from imagegen.managers.python.environments.interpreters import python_at, target_of
from imagegen.managers.python.environments.python import Python
from imagegen.managers.python.environments.sites import inventory
from imagegen.managers.python.errors import Refused, Undecided
from imagegen.managers.python.formats.archives import archive_of, normal_name, python_range, version_of
from imagegen.managers.python.formats.metadata import Metadata, lenient_requirement
from imagegen.managers.python.formats.target import Target
from imagegen.managers.python.formats.uv_lock import Lock, Locked, Selection
from imagegen.managers.python.index.pages import link_to
from imagegen.managers.python.programs import venv
from imagegen.managers.python.programs.running import Run
from imagegen.managers.python.resolver.model import Candidate

_UNFOLLOWED = (
    "--script --all-packages --package --python-platform --upgrade --upgrade-package --check".split()
)


def sync(run: Run, options: Options) -> Status:
    around, discovery = run.around, Discovery(run.shell, run.around, options)
    folder = _project_folder(run, options)
    active = around.variables.get("VIRTUAL_ENV") if options.has("--active") else None
    prefix = around.path(active or around.variables.get("UV_PROJECT_ENVIRONMENT") or ".venv", folder)
    run.writes = (prefix, f"{folder}/uv.lock", discovery.folder)
    if unfollowed := options.first_of(_UNFOLLOWED):
        raise Undecided(f"the check does not follow `uv sync {unfollowed}`")
    project = read_project(folder, around.place, around)
    if not project.metadata.name:
        raise Undecided(f"{to_text(folder)}/pyproject.toml names no project that the check can read")
    python = _environment(run, discovery, prefix, discovery.request(folder), project)
    run.writes, run.scheme = None, python.scheme
    text = _lock_text(run, options, folder)
    try:
        return _install(run, options, python, project, text)
    except (LookupError, TypeError, AttributeError, StopIteration, RuntimeError):
        raise Undecided("uv.lock is not as uv writes it") from None


def _project_folder(run: Run, options: Options) -> str:
    around = run.around
    start = around.path(options.last("--project") or ".")
    for folder in folders_up(start):
        if found := around.files.find(posixpath.join(folder, "pyproject.toml")):
            if found.kind == "file":
                return folder
            raise Undecided(f"whether {to_text(folder)} holds a project is not known")
    if not around.whole:
        raise Undecided("its pyproject.toml may be in a part of the image that was not read")
    message = f"uv finds no pyproject.toml in {to_text(start)} or above"
    raise Refused(codes.BAD_REQUIREMENT, message, fix="COPY it into the image before this step")


def _environment(
    run: Run, discovery: Discovery, prefix: str, request: str | None, project: Project
) -> Python:
    """An environment that is there is kept if its Python fits."""
    machine, allowed = run.shell.machine, project.metadata.requires_python
    if (found := machine.files.find(f"{prefix}/bin/python")) and found.kind == "file":
        python = python_at(machine, f"{prefix}/bin/python")
        wanted = range_of(request) if request and "/" not in request else python_range(allowed)
        if target_of(machine, python).is_in(wanted):
            return python
    base = discovery.base(request, allowed)
    if not target_of(machine, base).is_in(python_range(allowed)):
        message = f"the project requires Python {allowed}, and uv is told to use {base.minor}"
        run.refuse(Refused(codes.PYTHON_MISSING, message, project.place_of("requires-python")))
    return venv.create(run, base, prefix, sees_base=False, clears=True)


def _lock_text(run: Run, options: Options, folder: str) -> Text:
    path = posixpath.join(folder, "uv.lock")
    if found := run.around.files.find(path):
        return run.around.text_of(found, path, run.around.place)
    above = (posixpath.join(each, "pyproject.toml") for each in list(folders_up(folder))[1:])
    if (
        options.has("--frozen", "--locked")
        and run.around.whole
        and not any(map(run.around.files.find, above))
    ):
        message = f"uv is told to keep to the lock, and there is no {to_text(path)}"
        raise Refused(
            codes.UV_LOCK_UNFIT,
            message,
            fix="COPY uv.lock into the image, and see that .dockerignore lets it in",
        )
    run.shell.doubt_files("`uv sync`", [path])
    raise Undecided(
        "it has no uv.lock, and the check does not resolve a project for every platform as uv would"
    )


def _selection(options: Options, project: Project, entry: Any) -> Selection:
    def named(*names: str) -> set[str]:
        return {normal_name(name) for value in options.all(*names) for name in value.split(",")}

    settings = table_at(read_toml(project.text, "pyproject.toml"), "tool", "uv")
    defaults, every = settings.get("default-groups", ["dev"]), set(entry.get("dev-dependencies", ()))
    extras = set(entry.get("optional-dependencies", ())) if options.has("--all-extras") else named("--extra")
    groups = every if defaults == "all" else set(map(normal_name, strings(defaults)))
    groups = every if options.has("--all-groups") else set() if options.has("--no-default-groups") else groups
    only = named("--only-group") | ({"dev"} if options.has("--only-dev") else set())
    left_out = named("--no-group") | ({"dev"} if options.has("--no-dev") else set())
    return Selection(extras - named("--no-extra"), (only or groups | named("--group")) - left_out, not only)


def _is_current(project: Project, entry: Any) -> bool:
    """Whether the lock was made for these requirements. Otherwise a plain `uv sync` locks again."""
    locked = table_at(entry, "metadata").get("requires-dist", ())
    written = filter(None, map(lenient_requirement, project.metadata.requires))
    return not project.metadata.doubt and {
        (each["name"], python_range(each.get("specifier", ""))) for each in locked
    } == {(normal_name(each.name), each.specifier) for each in written}


def _install(run: Run, options: Options, python: Python, project: Project, text: Text) -> Status:
    lock, name = Lock(read_toml(text, "uv.lock")), normal_name(project.metadata.name)
    target, entry = target_of(run.shell.machine, python), lock.project(name)
    if not options.has("--frozen") and not _is_current(project, entry):
        raise Undecided("uv.lock may be out of date with pyproject.toml")
    skipped = set(map(normal_name, options.all("--no-install-package")))
    needed = [
        each
        for each in lock.needed(name, _selection(options, project, entry), target)
        if each.name not in skipped
    ]
    has_members = not options.has("--no-install-workspace", "--no-install-local")
    candidates = [
        _candidate(run, each, target, text) for each in needed if has_members or "editable" not in each.source
    ]
    if "virtual" not in entry["source"] and has_members and not options.has("--no-install-project"):
        candidates.append(
            Candidate(name, version_of(entry.get("version", "")), project=project, location=name)
        )
    present = inventory(run.shell.machine, [python.scheme.site]).packages
    chosen = {candidate.name for candidate in candidates}
    keeps_others = options.has("--inexact")
    gone = [
        each
        for each in present.values()
        if each.name in chosen or not (keeps_others or each.name in ("pip", "uv"))
    ]
    changes.remove(run.shell, python, python.scheme, gone)
    changes.install(run.shell, python, python.scheme, candidates, (), "uv")
    if any(candidate.is_built_here for candidate in candidates):
        run.may_fail()
    return 0


def _candidate(run: Run, locked: Locked, target: Target, text: Text) -> Candidate:
    links = (link_to(each.get("url") or each.get("path") or each["filename"]) for each in locked.wheels)
    wheels = list(filter(None, map(archive_of, links)))
    fitting = next((wheel for wheel in wheels if wheel.rank(target.ranks) is not None), None)
    if wheels and not fitting and locked.sdist is None:
        place = text.place_of(f'name = "{locked.name}"\nversion = "{locked.version}"')
        message = (
            f"uv.lock has no {locked.name} {locked.version} for {target}, {why_no_wheel(wheels, target)}\n"
            f"{locked.needed_by} requires it"
        )
        fix = "use a Python that it has files for, or name this one in tool.uv.required-environments"
        run.refuse(Refused(codes.UV_LOCK_UNFIT, message, place, fix))
    location = "" if fitting else next(iter(locked.source.values()))
    return Candidate(locked.name, version_of(locked.version), fitting, location=location, metadata=Metadata())
