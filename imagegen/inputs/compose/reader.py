"""The builds of `docker compose build`."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from imagegen.errors import InputError
from imagegen.inputs.compose.project import Project, Service
from imagegen.inputs.invocation import Invocation, Origin, read_together
from imagegen.inputs.reading import Reading
from imagegen.inputs.repository import Repository, joined
from imagegen.machine.values import is_known, why_unknown

DEFAULT_FILES = ("compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml")
EVERY_PROFILE = ("*",)


def default_files(repository: Repository, folder: Path) -> list[str]:
    """The file that compose reads when none is named, and its override."""
    overrides = [name.replace(".", ".override.") for name in DEFAULT_FILES]
    main, override = (
        [name for name in names if repository.text(folder / name) is not None][:1]
        for names in (DEFAULT_FILES, overrides)
    )
    return main and [*main, *override]


def is_overlay(repository: Repository, path: Path) -> bool:
    """Whether it builds a service without saying from what, as a file does that is laid over another."""
    services = Project(repository, [path], {}).services.values()
    return any(service.build and "context" not in service.texts for service in services)


def read_compose(
    origin: Origin,
    repository: Repository,
    folder: Path,
    files: Sequence[str] = (),
    services: Sequence[str] = (),
    env: Mapping[str, str] | None = None,
    build_args: Mapping[str, str | None] | None = None,
    profiles: Sequence[str] = (),
    env_files: Sequence[str] = (),
) -> Reading:
    """As compose would run in `folder`. An origin with no line gives way to each service's own."""
    env = env or {}
    files = (
        files
        or list(filter(None, env.get("COMPOSE_FILE", "").split(":")))
        or default_files(repository, folder)
    )
    if not is_known(*files, *services):
        return origin.unread(f"what compose builds here depends on {why_unknown(*files, *services)}")
    if not files:
        return origin.unread(f"there is no compose file in {folder}")
    paths = [joined(folder, name) for name in files]
    try:
        project = Project(repository, paths, env, [joined(folder, name) for name in env_files])
    except InputError as error:
        return replace(origin.refusing(error), files=set(paths))
    if absent := [name for name in services if name not in project.services]:
        return origin.unread(f"{paths[0]} has no service {absent[0]!r}")
    active = {*profiles, *env.get("COMPOSE_PROFILES", "").split(",")}
    chosen = services or [
        name
        for name, service in project.services.items()
        if not service.profiles or active & {*EVERY_PROFILE, *service.profiles}
    ]
    invocations = {
        name: replace(each, build_args={**each.build_args, **(build_args or {})})
        for name, each in invocations_of(project, origin).items()
    }
    return replace(read_together(invocations, chosen, repository), files=project.files)


def invocations_of(project: Project, origin: Origin) -> dict[str, Invocation]:
    prefix = re.sub(r"[^a-z0-9_-]", "", project.name.lower())
    return {
        name: _invocation(
            service, origin.naming("service", name, node.file, node.key_line), f"{prefix}-{name}"
        )
        for name, service in project.services.items()
        if (node := service.build)
    }


def _invocation(service: Service, origin: Origin, default_image: str) -> Invocation:
    texts = service.texts
    context = texts.get("context", str(service.folder))
    return Invocation(
        origin,
        Path(),
        context,
        posixpath.join(context, texts.get("dockerfile") or "Dockerfile"),
        texts.get("dockerfile_inline"),
        service.args,
        texts.get("target", ""),
        ",".join(service.platforms) or texts.get("platform", ""),
        tuple(dict.fromkeys((texts.get("image") or default_image, *service.tags))),
        service.contexts,
    )
