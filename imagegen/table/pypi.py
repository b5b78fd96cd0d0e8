"""Which packages on PyPI the table follows."""

from imagegen.table.facts import fill
from imagegen.table.table import Table
from imagegen.table.versions import numbers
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
