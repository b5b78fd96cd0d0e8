"""The orders in which apt takes packages (rules 1 to 4) and providers (rules 20 to 22)."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from zlib import crc32

from imagegen.managers.apt.cache.package_version import PackageVersion
from imagegen.managers.apt.cache.system import AptSystem

_TABLE_SIZE = 196613


def mention(system: AptSystem, key: str) -> tuple[int, int]:
    """Rule 1. A name that only the status file has comes after all that are listed."""
    return system.catalog.first_mention_of_key(key) or (len(system.lists), 0)


@lru_cache(maxsize=1 << 14)
def table_place(key: str) -> tuple[int, str]:
    """Rule 3."""
    number = 5381
    for byte in key.partition(":")[0].encode(errors="replace"):
        number = (number * 33 + byte) & 0xFFFFFFFF
    return number % _TABLE_SIZE, key


def in_table_order(keys: Iterable[str]) -> list[str]:
    return sorted(keys, key=table_place)


def sweep(current: Callable[[], Iterable[PackageVersion]]) -> Iterator[str]:
    """One pass in table order over packages that change on the way."""
    passed = (-1, "")
    while waiting := [place for node in current() if (place := table_place(node.key)) > passed]:
        passed = min(waiting)
        yield passed[1]


def tie_place(key: str, guess: int) -> int:
    """Rule 4: the order of equal scores is not known. Guess 0 is table order, and 1 is its reverse."""
    if guess < 2:
        return table_place(key)[0] * (-1 if guess else 1)
    return crc32(key.encode(errors="replace"), guess) * (2 * guess + 1) % _TABLE_SIZE


def list_place(system: AptSystem, node: PackageVersion) -> tuple[int, int]:
    """Where a version's first stanza stands. One that is only installed follows the lists."""
    for package, source in system.catalog.listings(node.key):
        if package.version == node.version:
            return system.lists.index(source), source.index.position(package)
    return len(system.lists), 0


def merit(system: AptSystem, name: str, node: PackageVersion) -> tuple[int, ...]:
    """Rules 20, 21 and 81, for a version that answers to a name. The smallest is tried first."""
    package = node.package
    return (
        not (node.is_coinstallable and any(key in system.dpkg.installed for key in node.twins)),
        package.name != name.partition(":")[0],
        not system.is_vital(node.key, ("essential",)),
        not system.is_vital(node.key, ("important", "protected")),
        node.key != package.name,
        node.priority,
    )


def best_first(system: AptSystem, name: str, nodes: list[PackageVersion]) -> list[PackageVersion]:
    if len(nodes) < 2:
        return nodes
    merits = {node: merit(system, name, node) for node in nodes}
    if len(set(merits.values())) < len(nodes):
        nodes = sorted(nodes, key=lambda node: mention(system, node.key), reverse=True)  # Rule 22.
    return sorted(nodes, key=merits.__getitem__)
