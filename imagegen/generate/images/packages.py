"""Which packages a rendered image installs, at which versions, and which holds are in the way."""

import fnmatch
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from imagegen.managers.apt.cache.system import AptSystem
from imagegen.managers.apt.diagnose.chains import pin_chain
from imagegen.managers.apt.formats.lists import PackageList
from imagegen.managers.apt.formats.version import compare_versions
from imagegen.matrix.cell import Cell
from imagegen.table.facts import Contents, build_contents, image_contents, stack_contents
from imagegen.table.model import Build, Deb
from imagegen.table.recipe import Recipe
from imagegen.table.repositories import index_of

_WHATEVER_IS_HELD = ["--allow-change-held-packages", "--allow-downgrades"]


@dataclass
class Installation:
    pinned: dict[str, str] = field(default_factory=dict)
    """The vendor's packages and whatever else has a version. The version is empty where none is known."""
    unpinned: list[str] = field(default_factory=list)
    """Ubuntu's own, whose old versions Ubuntu deletes."""
    unhold: list[str] = field(default_factory=list)
    hold: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    families: dict[str, tuple[str, str]] = field(default_factory=dict)
    """For a library that a priority pin keeps together: the globs of its packages, and the version."""
    env: dict[str, str] = field(default_factory=dict)
    builds: dict[str, Build] = field(default_factory=dict)
    """The libraries that the image ends up with: the recipe's, or what a pinned entry makes of them."""
    result: Contents = field(default_factory=Contents)
    """The packages that the image is known to have afterwards."""


def plan_installation(cell: Cell, locked: Mapping[str, str]) -> Installation:
    asked = {name: version for name, _, version in (word.partition("=") for word in _entries(cell))}
    recipe = None if cell.is_foreign else cell.recipe
    installation, base, wanted = Installation(), Contents(), Contents()
    if recipe and cell.parent:
        earlier = plan_installation(cell.parent, {})
        base, installation.builds = earlier.result, dict(earlier.builds)
    elif recipe:
        base = image_contents(recipe.stack, recipe.facts) if recipe.on_vendor else Contents()
        roles = ("added",) if recipe.on_vendor else ("shipped", "ubuntu", "added")
        wanted = stack_contents(recipe.stack, recipe.facts, roles)
    if recipe:
        _add_libraries(recipe, asked, wanted, base, installation)
    _add_entries(asked, wanted, base, installation.unpinned)
    versions = {name: deb.version for name, deb in wanted.packages.items()}
    versions |= {name: v for name, v in locked.items() if "*" in (versions.get(name) or "*")}
    installation.pinned = {
        name: version for name, version in sorted(versions.items()) if _differs(Deb(name, version), base)
    }
    installation.unpinned = [name for name in installation.unpinned if name not in installation.pinned]
    installation.env = wanted.env
    if recipe:
        _mind_holds(recipe, wanted, base, installation)
    elif installation.pinned:
        # What a hand-written ancestor holds is not known.
        installation.flags = _WHATEVER_IS_HELD
    added = dict.fromkeys(installation.unpinned, "") | installation.pinned
    after = {name: Deb(name, version, name in installation.hold) for name, version in added.items()}
    installation.result = Contents(base.packages | after)
    return installation


def _entries(cell: Cell) -> list[str]:
    """The matrix's `packages`, and what the `gcc` and `python` axes and `pip` need from Ubuntu."""
    entries, recipe = list(cell.contents.packages), cell.recipe
    if recipe and "gcc" not in cell.inherited:
        entries += recipe.compiler_packages
    if cell.makes_venv:
        entries += recipe.python_packages if recipe and recipe.python_command else ["python3", "python3-venv"]
    return entries


def _add_libraries(
    recipe: Recipe, asked: Mapping[str, str], wanted: Contents, base: Contents, installation: Installation
) -> None:
    """`installation.builds` starts with those of the parent."""
    stack, facts = recipe.stack, recipe.facts
    builds = {name: build for name, build in recipe.builds.items() if name not in installation.builds}
    builds |= _builds_named_in(recipe, asked)
    installation.builds |= builds
    for build in builds.values():
        family = build_contents(stack, build, facts, whole_family=True).packages
        usual = build_contents(stack, build, facts)
        roots = [*(usual.packages if build.library in recipe.builds else ())]
        roots += [name for name in family if asked.get(name) or name in base.packages]
        chain = {name: family[name] for name in _chain(family, roots)}
        if any(_differs(deb, base) for deb in chain.values()):
            wanted.add(Contents(chain, {} if "*" in build.deb else usual.env))
        if globs := stack.libraries[build.library].family:
            installation.families[build.library] = (" ".join(globs), build.deb)


def _differs(deb: Deb, base: Contents) -> bool:
    installed = base.packages.get(deb.name)
    return installed is None or deb.version not in ("", installed.version)


def _builds_named_in(recipe: Recipe, asked: Mapping[str, str]) -> dict[str, Build]:
    """A pinned entry that belongs to a library sets the version of that whole library."""
    builds = {}
    for name, version in asked.items():
        for library in recipe.stack.libraries.values() if version else ():
            build = Build(library.name, version, recipe.facts["version"])
            family = build_contents(recipe.stack, build, recipe.facts, whole_family=True).packages
            if name in family or any(fnmatch.fnmatchcase(name, glob) for glob in library.family):
                builds[library.name] = build
    return builds


def _chain(family: Mapping[str, Deb], roots: Iterable[str]) -> list[str]:
    """apt moves no dependency to match a pin, so all that a root needs at its version is pinned with it."""
    # The family is one build, whose version may be a glob: only its edges matter here.
    edges = (
        Deb(name, "1", relations=tuple(re.sub(r"\(.*?\)", "(= 1)", line) for line in deb.relations))
        for name, deb in family.items()
    )
    system = AptSystem("amd64", lists=(PackageList(index_of(edges, "amd64"), ""),))
    return [name for root in roots for name in pin_chain(system, root, "1") if name in family]


def _add_entries(asked: Mapping[str, str], wanted: Contents, base: Contents, unpinned: list[str]) -> None:
    for name, version in asked.items():
        known = wanted.packages.get(name)
        if version:
            wanted.packages[name] = Deb(name, version, bool(known and known.held))
        elif not known and name not in base.packages:
            unpinned.append(name)


def _mind_holds(recipe: Recipe, wanted: Contents, base: Contents, installation: Installation) -> None:
    pinned = installation.pinned
    moved = [base.packages[name] for name in pinned if name in base.packages]
    installation.unhold = [deb.name for deb in moved if deb.held]
    holds = {name for name, deb in wanted.packages.items() if deb.held and name in pinned}
    installation.hold = sorted({*installation.unhold, *holds})
    if recipe.on_vendor and not (recipe.row and recipe.row.complete) and holds:
        # Which of them this image has, and in which version, is not known.
        installation.unhold = []
        installation.flags = _WHATEVER_IS_HELD
    elif any(_may_downgrade(deb.version, pinned[deb.name]) for deb in moved):
        installation.flags = ["--allow-downgrades"]


def _may_downgrade(installed: str, wanted: str) -> bool:
    return not installed or "*" in wanted or compare_versions(wanted, installed) < 0
