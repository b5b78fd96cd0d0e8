"""Learning from a vendor's apt repositories: builds of libraries, and releases that each have their own."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from imagegen.findings import Kind, SourceError
from imagegen.image.images import Images
from imagegen.managers.apt.archive.release import NoRelease, fetch_release
from imagegen.managers.apt.archive.update import Archive
from imagegen.managers.apt.formats.config import Config
from imagegen.managers.apt.formats.lists import PackageList
from imagegen.managers.apt.formats.sources import SourceEntry
from imagegen.net.failures import Absent, Denied, Unreachable
from imagegen.net.network import Network
from imagegen.net.parallel import parallel_map
from imagegen.table.facts import Facts, must_fill, release_facts
from imagegen.table.learning.lesson import Lesson
from imagegen.table.learning.tags import Place, marked, published
from imagegen.table.model import Build, Complete, Release, Stack, Ubuntu
from imagegen.table.repositories import known_repositories
from imagegen.table.rows import DEB_VERSION
from imagegen.table.versions import dotted, in_full, numbers

MAX_LISTED_RELEASES = 200
_FOLDER = re.compile(rb"""href=["']?(?:[^"'\s>]{0,200}/)?(\d{1,4}\.\d{1,4}(?:\.\d{1,4})?)/?["'\s>]""")


def source_entry(stack: Stack, facts: Facts) -> SourceEntry:
    suite, *components = must_fill(stack.repository.suite, facts).split()
    return SourceEntry(facts["repository"], suite, tuple(components))


def _lists(network: Network, stack: Stack, facts: Facts) -> tuple[PackageList, ...] | SourceError:
    # The key would come from the same host over the same TLS, and a build verifies every pin again.
    entry = replace(source_entry(stack, facts), trusted=True)
    folder = entry.uri if entry.is_flat else f"{entry.uri}/dists/{entry.suite}"
    try:
        # Without a Release file apt would go on to guess at indexes, and most of these do not exist.
        if isinstance(fetch_release(network, folder, lenient=True, afresh=False), NoRelease):
            return ()
    except SourceError as error:
        return error
    (result,) = Archive(network).update([entry], [facts["arch"]], {}, None, Config())
    # A repository that does not exist has nothing to teach, and that is no problem.
    return result.error if result.error and result.error.finding.kind is not Kind.ERROR else result.lists


def learn_builds(lesson: Lesson, stack: Stack) -> None:
    table = lesson.table
    known = {build[:3]: build.seen for build in table.builds if build.evidence != "weak"}
    repositories = [repository.facts for repository in known_repositories(table, stack)]
    read = parallel_map(lambda facts: _lists(lesson.network, stack, facts), repositories)
    found: dict[tuple[str, str, str], Build] = {}
    for facts, lists in zip(repositories, read, strict=True):
        if isinstance(lists, SourceError):
            lesson.problems.append(lists.brief)
            continue
        here, source = f"{facts['ubuntu']}/{facts['arch']}", lesson.index_source(facts["repository"])
        keys = [key for listed in lists for key in _indexed(stack, listed, table.oldest(stack))]
        for key in (key for key in keys if here not in known.get(key, ())):
            build = found.get(key, Build(*key, frozenset(), "listing", source))
            found[key] = build._replace(seen=build.seen | {here})
        for library, newest in dict(sorted((name, numbers(deb)) for name, deb, _ in keys)).items():
            lesson.mark_complete(Complete(library, here, dotted(newest), source))
    lesson.builds += found.values()


def _indexed(stack: Stack, listed: PackageList, oldest: tuple[int, ...]) -> Iterator[tuple[str, str, str]]:
    libraries = stack.libraries.values()
    patterns = [(library.name, re.compile(text)) for library in libraries for text in library.indexed]
    for package in (package for name in listed.index.names() for package in listed.index.find(name)):
        for library, pattern in patterns:
            match = pattern.fullmatch(f"{package.name}={package.version}")
            built_for = numbers(match[1]) if match else ()
            if (
                built_for
                and built_for >= oldest[: len(built_for)]
                and re.fullmatch(DEB_VERSION, package.version)
            ):
                yield library, package.version, dotted(built_for)


def listed_releases(network: Network, stack: Stack) -> list[str]:
    """The folders on the page that lists a stack's repositories, oldest first. Raises SourceError."""
    page = network.page(stack.repository.listing, 2**20).body
    found = {in_full(name.decode()) for name in _FOLDER.findall(page)}
    return sorted(found, key=numbers)[-MAX_LISTED_RELEASES:]


def learn_repositories(lesson: Lesson, stack: Stack) -> None:
    """A release is learned from its repository. The registry's tags then tell which images it has."""
    table = lesson.before
    try:
        listed = listed_releases(lesson.network, stack)
    except (Absent, Denied):
        listed = []
    except SourceError as error:
        lesson.remarks.append(error.brief)
        return
    tags = _tags_by_ubuntu(lesson, stack)
    rows = {row[:4]: row for rows in table.versions(stack).values() for row in rows}
    # A mirror may have the repositories without the page that lists them.
    places = {(version, ubuntu) for version in listed for ubuntu in table.ubuntu} or {
        *(key[1:3] for key in rows),
        *(place for each in tags.values() for place in each),
    }
    ubuntus = defaultdict(list)
    for version, ubuntu in sorted(places):
        if numbers(version) >= table.oldest(stack) and ubuntu in table.ubuntu:
            ubuntus[version].append(table.ubuntu[ubuntu])

    def read(version: str) -> list[Release]:
        found = _read_release(lesson, stack, version, ubuntus[version], tags)
        is_whole = not found or len(ubuntus[version]) == len(table.ubuntu)
        return found if is_whole else _read_release(lesson, stack, version, table.ubuntu.values(), tags)

    for learned in parallel_map(read, ubuntus):
        rows |= {row[:4]: row for row in learned}
    for row in rows.values():
        if row.ubuntu in tags:
            row = marked(row, tags[row.ubuntu].get((row.version, row.ubuntu), []), lesson.today)
        if row != table.releases.get(row[:4]):
            lesson.releases.append(row)


def _tags_by_ubuntu(lesson: Lesson, stack: Stack) -> dict[str, dict[Place, list[str]]]:
    """Only for those whose tags could be listed. There need be no image repository for every Ubuntu."""
    table, images, found = lesson.before, Images(lesson.network), {}
    for ubuntu in table.ubuntu:
        try:
            found[ubuntu] = published(table, stack, images, [ubuntu])
        except SourceError as error:
            if isinstance(error, Unreachable):
                lesson.remarks.append(error.brief)
    return {ubuntu: tags for ubuntu, tags in found.items() if tags}


def _read_release(
    lesson: Lesson,
    stack: Stack,
    version: str,
    ubuntus: Iterable[Ubuntu],
    tags: dict[str, dict[Place, list[str]]],
) -> list[Release]:
    """Nothing if any of its repositories cannot be read: an Ubuntu without a row would count as ruled out."""
    table, rows = lesson.before, []
    for ubuntu in ubuntus:
        variants = tuple(tags.get(ubuntu.version, {}).get((version, ubuntu.version), ()))
        for arch in stack.architectures:
            known = table.releases.get((stack.name, version, ubuntu.version, arch))
            if (
                known
                and known.evidence != "weak"
                and set(variants) <= set(known.images if known.complete else ())
            ):
                continue
            facts = release_facts(stack, version, ubuntu, arch)
            lists = _lists(lesson.network, stack, facts)
            if isinstance(lists, SourceError):
                lesson.remarks.append(lists.brief)
                return []
            if not lists:
                continue
            source = lesson.index_source(facts["repository"]) + (
                ", and the registry's tags" if variants else ""
            )
            images = variants or (known.images if known else ())
            rest = (images, (), _contents(stack, lists), "registry" if variants else "listing", source)
            rows.append(Release(stack.name, version, ubuntu.version, arch, *rest))
    return rows


def _contents(stack: Stack, lists: tuple[PackageList, ...]) -> dict[str, str]:
    """A package's version goes on with the stack's own, as in 2.20.5.60200-66."""
    found = (
        (name, numbers(package.version)[:3])
        for name in stack.repository.contents
        for listed in lists
        for package in listed.index.find(name)
    )
    return {name: dotted(version) for name, version in sorted(found) if version}
