"""The names that a template sees: plain values only."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from imagegen.generate.images.packages import Installation, plan_installation
from imagegen.generate.images.pins import LockedPins
from imagegen.generate.images.wheels import wheel_index, wheel_versions
from imagegen.image.reference import parse_reference
from imagegen.matrix.cell import Cell
from imagegen.matrix.file import MatrixFile
from imagegen.net.mirrors import Mirrors, split_scheme
from imagegen.table.facts import must_fill, release_facts
from imagegen.table.model import NONE
from imagegen.table.recipe import Recipe
from imagegen.table.targets import cmake_targets
from imagegen.table.versions import satisfies

_PLAIN_ADDRESS = re.compile(r"[\w.:/~+-]+", re.ASCII)


def template_names(
    file: MatrixFile, cells: Sequence[Cell], recipe: Recipe, pins: LockedPins
) -> dict[str, Any]:
    """`cells` are the architectures that share the Dockerfile."""
    mirrors = _Addresses(file)
    entries = [*(node.text() for node in file.packages), *recipe.tool_packages]
    installation = plan_installation(recipe, entries, pins.packages)
    _require_chosen_versions(file, recipe, installation)
    base = mirrors.image(recipe.base)
    values = {key: value for key, value in cells[0].values.items() if key != "arch"}
    targets = recipe.values.get("gpu_archs", "")
    return {
        **values,
        "values": values,
        "name": cells[0].name,
        "architectures": [cell.architecture for cell in cells],
        "base": f"{base}@{pins.bases[base]}" if base in pins.bases else base,
        "repository": None if recipe.on_vendor else _repository(recipe, cells, mirrors),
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
        "cmake_targets": cmake_targets(targets),
        "python_command": recipe.python_command,
        "wheels": _wheels(recipe, mirrors),
        "labels": _labels(file, cells[0], _description(recipe, installation), base, pins.bases.get(base)),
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


class _Addresses:
    """Addresses as the Dockerfile spells them, so that what is checked is what is built."""

    def __init__(self, file: MatrixFile) -> None:
        self._file, self._mirrors = file, Mirrors(file.mirror_pairs)

    def url(self, url: str) -> str:
        return self._plain(self._mirrors.url(url))

    def image(self, reference: str) -> str:
        return self._plain(str(parse_reference(reference).mirrored(self._mirrors)[1]))

    def _plain(self, address: str) -> str:
        if not _PLAIN_ADDRESS.fullmatch(address):
            place = self._file.mirrors[0] if self._file.mirrors else self._file.matrix.node
            cause = (
                "a mirror's address goes into the Dockerfile, so it can hold no password and only letters, "
            )
            raise place.error(cause + "digits and . : / ~ + - _")
        return address


def _repository(recipe: Recipe, cells: Sequence[Cell], mirrors: _Addresses) -> dict[str, Any]:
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


def _wheels(recipe: Recipe, mirrors: _Addresses) -> dict[str, Any] | None:
    if not recipe.wheel or not (versions := wheel_versions(recipe)):
        return None
    index = mirrors.url(wheel_index(recipe.wheel))
    scheme, address = split_scheme(index)
    return {
        "index": index,
        "plain_http_host": address.partition("/")[0] if scheme == "http" else None,
        "requirements": [f"{name}=={version}" for name, version in versions.items()],
    }


def _description(recipe: Recipe, installation: Installation) -> str:
    stack = recipe.stack
    parts = [f"{stack.title} {recipe.values[stack.name]}"]
    parts += [f"{stack.libraries[name].title} {build.version}" for name, build in installation.builds.items()]
    parts += [f"PyTorch {recipe.values['torch']}"] if recipe.values.get("torch", NONE) != NONE else []
    return f"{', '.join(parts)} on Ubuntu {recipe.ubuntu.version} ({recipe.values['flavor']})"


def _labels(
    file: MatrixFile, cell: Cell, description: str, base: str, digest: str | None
) -> Mapping[str, str]:
    reference = parse_reference(base)
    labels = {
        "title": file.image.rpartition("/")[2],
        "description": description,
        "version": cell.tags[0].rpartition(":")[2],
        "base.name": f"{reference.registry}/{reference.repository}:{reference.tag}",
        **({"base.digest": digest} if digest else {}),
    }
    return {f"org.opencontainers.image.{key}": value for key, value in labels.items()} | dict(file.labels)
