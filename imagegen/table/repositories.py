"""The part of a vendor's repository that the table knows, as an index."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from imagegen.managers.apt.formats.index import PackageIndex
from imagegen.table.addresses import could_be
from imagegen.table.facts import Facts, build_contents, release_facts, stack_contents
from imagegen.table.model import ROLES, Build, Deb, Release, Stack
from imagegen.table.table import Table
from imagegen.table.versions import in_full


@dataclass
class KnownRepository:
    stack: Stack
    facts: Facts
    rows: list[Release] = field(default_factory=list)

    @property
    def address(self) -> str:
        return self.facts["repository"].partition("://")[2]


def repositories_near(table: Table, address: str) -> Iterator[KnownRepository]:
    """Those of every stack whose repositories or keys could be at this `host/path`."""
    for stack in table.stacks.values():
        if could_be(stack.repository.url, address) or could_be(stack.repository.key, address):
            yield from known_repositories(table, stack)


def known_repositories(table: Table, stack: Stack) -> list[KnownRepository]:
    found: dict[tuple[str, str, str], KnownRepository] = {}
    for rows in table.versions(stack).values():
        for row in rows:
            facts = row_facts(table, row, stack.flavors[-1])
            found.setdefault(
                (facts["repository"], row.ubuntu, row.arch), KnownRepository(stack, facts)
            ).rows.append(row)
    return list(found.values())


def row_facts(table: Table, row: Release, variant: str) -> dict[str, str]:
    stack, ubuntu = table.stacks[row.stack], table.ubuntu_release(row.ubuntu)
    return release_facts(stack, row.version, ubuntu, row.arch, variant, row.contents)


def known_packages(table: Table, repository: KnownRepository) -> Iterator[Deb]:
    """Only what was seen in this very repository, on firm evidence."""
    stack, ubuntu, arch = repository.stack, repository.facts["ubuntu"], repository.facts["arch"]
    builds = [
        build for build in table.builds if f"{ubuntu}/{arch}" in build.seen and build.evidence != "weak"
    ]
    for row in (row for row in repository.rows if row.complete):
        facts = row_facts(table, row, stack.flavors[-1])
        yield from stack_contents(stack, facts, ROLES).packages.values()
        builds += [Build(name, facts[name], row.version) for name in stack.libraries if name in facts]
    for build in builds:
        if build.library in stack.libraries:
            version = in_full(build.built_for)
            facts = release_facts(stack, version, table.ubuntu_release(ubuntu), arch)
            yield from build_contents(stack, build, facts, whole_family=True).packages.values()


def index_of(packages: Iterable[Deb], architecture: str) -> PackageIndex:
    """Where two releases describe one version of a package, the first counts."""
    stanzas: dict[tuple[str, str], str] = {}
    for deb in packages:
        if deb.version and deb[:2] not in stanzas:
            stanzas[deb[:2]] = deb.stanza(
                architecture, f"Filename: ./{deb.name}_{deb.version}_{architecture}.deb"
            )
    return PackageIndex("".join(stanzas.values()).encode())
