"""Reading what a vendor has published: its tags, its images' ENV, and its apt indexes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from imagegen import codes
from imagegen.findings import Kind, SourceError
from imagegen.image.images import Images
from imagegen.image.reference import Reference
from imagegen.managers.apt.archive.update import Archive
from imagegen.managers.apt.formats.config import Config
from imagegen.managers.apt.formats.lists import PackageList
from imagegen.managers.apt.formats.sources import SourceEntry
from imagegen.net.failures import BadAnswer, redact
from imagegen.net.network import Network
from imagegen.net.parallel import parallel_map
from imagegen.table.addresses import StackImage, image_of, recognise
from imagegen.table.facts import flavor_of, has_flavor, must_fill, release_facts
from imagegen.table.libraries import compose_deb
from imagegen.table.model import NONE, Build, Release, Stack
from imagegen.table.repositories import KnownRepository, known_repositories
from imagegen.table.rows import DEB_VERSION
from imagegen.table.table import Table
from imagegen.table.versions import dotted, numbers

Place = tuple[str, str]
"""A release and an Ubuntu."""


class Learner:
    """What cannot be read goes to `problems`, and the table keeps what it had about that."""

    def __init__(self, table: Table, stack: Stack, network: Network, today: str) -> None:
        self._table, self._stack, self._network, self._today = table, stack, network, today
        self._images = Images(network)
        self._oldest = min(map(numbers, table.versions(stack)), default=())
        self.problems: list[str] = []

    def releases(self) -> list[Release]:
        """The rows that are new or have changed. Raises SourceError if the tags cannot be listed."""
        published = self._published()
        rows = [row for rows in self._table.versions(self._stack).values() for row in rows]
        described: dict[Place, set[str]] = defaultdict(set)
        for row in (row for row in rows if row.complete):
            described[row.version, row.ubuntu] |= set(row.images)
        unread = [place for place, variants in published.items() if not set(variants) <= described[place]]
        # The newest first, in case the registry's limit on pulls ends the reading.
        unread.sort(key=lambda place: numbers(place[0]), reverse=True)
        learned = parallel_map(lambda place: self._read(place, published[place]), unread)
        latest = {row[:4]: row for row in (*rows, *(row for group in learned for row in group))}
        marked = (self._marked(row, published.get((row.version, row.ubuntu), [])) for row in latest.values())
        return [row for row in marked if row != self._table.releases.get(row[:4])]

    def _reference(self, place: Place, variant: str) -> Reference:
        return image_of(self._table, self._stack, StackImage(*place, variant))

    def _published(self) -> dict[Place, list[str]]:
        stack, found = self._stack, defaultdict(list)
        places = ((dotted(self._oldest), ubuntu) for ubuntu in self._table.ubuntu)
        for repository in {self._reference(place, stack.flavors[0])._replace(tag=None) for place in places}:
            for tag in self._images.tags(repository.name):
                for image in recognise(self._table, stack, repository._replace(tag=tag)):
                    if numbers(image.version) >= self._oldest:
                        found[image.version, image.ubuntu].append(image.variant)
        if not found:
            raise BadAnswer(f"the registry lists no image of {stack.title} at all, which cannot be right")
        return {place: sorted(variants, key=self._richness) for place, variants in found.items()}

    def _richness(self, variant: str) -> tuple[bool, int, str]:
        return variant != flavor_of(variant), self._stack.flavors.index(flavor_of(variant)), variant

    def _marked(self, row: Release, published: list[str]) -> Release:
        gone = tuple(variant for variant in row.images if variant not in published)
        if gone == row.gone:
            return row
        return row._replace(
            gone=gone, source=f"{row.source.partition('; tags of')[0]}; tags of {self._today}"
        )

    def _read(self, place: Place, variants: list[str]) -> list[Release]:
        """A variant has the ENV of those that it is built on, so one or two configs tell all."""
        fullest = max(reversed(variants), key=lambda variant: self._richness(variant)[1])
        telling = list(dict.fromkeys((fullest, variants[-1])))
        references = [self._reference(place, variant) for variant in telling]
        source = f"ENV of {references[0].mirrored(self._network.mirrors)[1]} on {self._today}"
        rows = []
        for arch in self._stack.architectures:
            known = self._table.releases.get((self._stack.name, *place, arch))
            try:
                env = {
                    key: value
                    for reference in references
                    for key, value in self._images.read_config(str(reference), f"linux/{arch}").env.items()
                }
            except SourceError as error:
                if error.finding.code != codes.PLATFORM_NOT_FOUND:
                    self.problems.append(str(error))
                    return []
                if known and not known.complete:
                    rows.append(Release(self._stack.name, *place, arch, (), (), {}, "registry", source))
                continue
            earlier = known.contents if known and known.complete else {}
            contents = {**self._contents(place, arch, fullest, env), **earlier}
            rows.append(
                Release(self._stack.name, *place, arch, tuple(variants), (), contents, "registry", source)
            )
        return rows

    def _contents(self, place: Place, arch: str, variant: str, env: Mapping[str, str]) -> dict[str, str]:
        stack, contents = self._stack, {}
        facts = release_facts(stack, place[0], self._table.ubuntu_release(place[1]), arch, variant)
        for key, variables in stack.learn.items():
            value = next((env[name] for name in variables if env.get(name)), "")
            version, library = value.rpartition("=")[2], stack.libraries.get(key)
            if library and version and "=" not in value:
                version = compose_deb(library, dotted(numbers(version)), facts) or ""
            if re.fullmatch(DEB_VERSION, version):
                contents[key] = version
            elif (
                library
                and not value
                and not library.image_tag
                and has_flavor(stack, library, facts["flavor"])
            ):
                contents[key] = NONE
        return contents

    def builds(self, table: Table) -> list[Build]:
        """Those that a repository holds and `table`, which has the new releases, has not seen there."""
        known = {build[:3]: build.seen for build in table.builds if build.evidence != "weak"}
        repositories = known_repositories(table, self._stack)
        found: dict[tuple[str, str, str], Build] = {}
        for repository, lists in zip(repositories, parallel_map(self._lists, repositories), strict=True):
            here = f"{repository.facts['ubuntu']}/{repository.facts['arch']}"
            address = redact(self._network.mirrors.url(repository.facts["repository"]))
            source = f"index of {address} on {self._today}"
            for key in (key for listed in lists for key in self._indexed(listed)):
                if here not in known.get(key, ()):
                    build = found.get(key, Build(*key, frozenset(), "listing", source))
                    found[key] = build._replace(seen=build.seen | {here})
        return list(found.values())

    def _lists(self, repository: KnownRepository) -> tuple[PackageList, ...]:
        suite, *components = must_fill(self._stack.repository.suite, repository.facts).split()
        # The key would come from the same host over the same TLS, and a build verifies every pin again.
        entry = SourceEntry(repository.facts["repository"], suite, tuple(components), trusted=True)
        (result,) = Archive(self._network).update([entry], [repository.facts["arch"]], {}, None, Config())
        # A repository that does not exist has nothing to teach, and that is no problem.
        if result.error and result.error.finding.kind is not Kind.ERROR:
            self.problems.append(str(result.error))
        return result.lists

    def _indexed(self, listed: PackageList) -> Iterator[tuple[str, str, str]]:
        libraries = self._stack.libraries.values()
        patterns = [(library.name, re.compile(text)) for library in libraries for text in library.indexed]
        for package in (package for name in listed.index.names() for package in listed.index.find(name)):
            for library, pattern in patterns:
                match = pattern.fullmatch(f"{package.name}={package.version}")
                built_for = numbers(match[1]) if match else ()
                is_recent = built_for and built_for >= self._oldest[: len(built_for)]
                if is_recent and re.fullmatch(DEB_VERSION, package.version):
                    yield library, package.version, dotted(built_for)
