"""Which packages on PyPI the table follows, and what they show beyond its builds."""

from collections.abc import Iterable, Iterator

from imagegen.table.facts import fill
from imagegen.table.libraries import pypi_releases
from imagegen.table.recipe import Recipe
from imagegen.table.table import Table
from imagegen.table.versions import minor_of, numbers
from imagegen.table.wheels import COMPANIONS


def pypi_packages(table: Table) -> dict[str, str]:
    """Each package's name, with the axis that it is about."""
    packages = {name: name for name in ("torch", *COMPANIONS)}
    for stack in table.stacks.values():
        majors = sorted({numbers(v)[0] for v in (*table.versions(stack), *table.on_pypi(stack.pypi))})
        patterns = {stack.name: stack.pypi} | {name: each.pypi for name, each in stack.libraries.items()}
        for axis, pattern in patterns.items():
            names = (fill(pattern, {"major": str(major)}) for major in majors)
            packages |= dict.fromkeys(filter(None, names), axis)
    return packages


def newer_on_pypi(table: Table, recipe: Recipe, axes: Iterable[str]) -> Iterator[str]:
    """A note for each of these axes, which say `latest`, whose newest build is not its newest release."""
    stack = recipe.stack
    releases = {name: pypi_releases(table, each, recipe.facts) for name, each in stack.libraries.items()}
    releases |= {"torch": table.on_pypi("torch")}
    for axis in axes:
        newest, value = next(reversed(list(releases.get(axis, ()))), ""), recipe.values.get(axis, "")
        if numbers(newest) > numbers(value):
            yield (
                f"{axis} latest is {value}, the table's newest build for {stack.title} "
                f"{minor_of(recipe.facts['version'])}; PyPI has {newest}, which you can name for a live check"
            )
