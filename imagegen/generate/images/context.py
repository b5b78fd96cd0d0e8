"""The names that a template sees: plain values only."""

from collections.abc import Sequence
from typing import Any

from imagegen.generate.images.addresses import Addresses, plain_http_host
from imagegen.generate.images.labels import labels_of
from imagegen.generate.images.packages import Installation, plan_installation
from imagegen.generate.images.pins import LockedPins
from imagegen.generate.images.steps import steps_of
from imagegen.generate.images.wheels import wheel_index, wheel_versions
from imagegen.matrix.cell import Cell
from imagegen.matrix.file import MatrixFile
from imagegen.matrix.values import without_architecture
from imagegen.table.facts import must_fill, release_facts
from imagegen.table.model import NONE
from imagegen.table.recipe import Recipe
from imagegen.table.targets import cmake_targets
from imagegen.table.versions import satisfies

OWN_NAME = "imagegen"
"""What later releases add goes under this name, so that it hides no axis of a user's."""


def template_names(
    file: MatrixFile, cells: Sequence[Cell], pins: LockedPins, argument: str
) -> dict[str, Any]:
    """`cells` are the architectures that share the Dockerfile. `argument` names the parent, if any."""
    cell, recipe, mirrors = cells[0], cells[0].recipe, Addresses(file)
    installation = plan_installation(cell, pins.packages)
    if recipe and "packages" in file.nodes:
        _require_chosen_versions(file, recipe, installation)
    base, repository = f"${{{argument}}}", None
    if recipe and not cell.parent:
        base = mirrors.image(recipe.base)
        base += f"@{pins.bases[base]}" if base in pins.bases else ""
        repository = None if recipe.on_vendor else _repository(recipe, cells, mirrors)
    values = without_architecture(cell.values)
    has_certificates = bool(repository and repository["https"]) or (
        recipe is not None and recipe.on_vendor and "ca-certificates" in installation.result.packages
    )
    return {
        **values,
        OWN_NAME: steps_of(cell, pins, mirrors, has_certificates),
        "values": values,
        "name": cell.name,
        "architectures": [cell.architecture for cell in cells],
        "base": base,
        "repository": repository,
        "gpu": {
            "packages": [
                f"{name}={version}" if version else name for name, version in installation.pinned.items()
            ],
            "flags": installation.flags,
            "unhold": installation.unhold,
            "hold": installation.hold,
            "families": installation.families,
        },
        "packages": sorted(installation.unpinned),
        "env": installation.env,
        "cmake_targets": cmake_targets(recipe.values.get("gpu_archs", "") if recipe else ""),
        "python_command": cell.venv if cell.makes_venv else None,
        "wheels": _wheels(recipe, mirrors) if recipe and "torch" not in cell.inherited else None,
        "labels": labels_of(file, cell, installation, cell.parent.tags[0] if cell.parent else base),
    }


def _require_chosen_versions(file: MatrixFile, recipe: Recipe, installation: Installation) -> None:
    """A version from an axis is in the image's name and tags, so `packages` may not install another."""
    for name, version in recipe.chosen.items():
        build = installation.builds.get(name)
        if build and version != NONE and not satisfies(version, build.version or "*"):
            title = recipe.stack.libraries[name].title
            cause = (
                f"'packages' pins {title} {build.deb}, but the axis {name!r} is {version}; keep one of them"
            )
            raise file.nodes["packages"].key_error(cause)


def _repository(recipe: Recipe, cells: Sequence[Cell], mirrors: Addresses) -> dict[str, Any]:
    stack, version = recipe.stack, recipe.facts["version"]
    facts = {
        arch: release_facts(stack, version, recipe.ubuntu, arch, recipe.facts["variant"])
        for arch in sorted(cell.architecture for cell in cells)
    }
    urls = {arch: mirrors.url(each["repository"]) for arch, each in facts.items()}
    return {
        "name": stack.name,
        "urls": urls,
        "https": any(url.startswith("https:") for url in urls.values()),
        "suite": must_fill(stack.repository.suite, recipe.facts),
        "key": mirrors.url(next(iter(facts.values()))["key_url"]),
        "pin": stack.repository.pin,
    }


def _wheels(recipe: Recipe, mirrors: Addresses) -> dict[str, Any] | None:
    if not recipe.wheel or not (versions := wheel_versions(recipe)):
        return None
    index = mirrors.url(wheel_index(recipe.wheel))
    return {
        "index": index,
        "plain_http_host": plain_http_host(index),
        "requirements": [f"{name}=={version}" for name, version in versions.items()],
    }
