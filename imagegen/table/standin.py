"""The table in the place of a registry and of the repositories, for a check that cannot ask them."""

import posixpath
import re
from collections.abc import Iterable, Mapping
from functools import cache, cached_property

from imagegen import codes
from imagegen.image.base import (
    DEFAULT_PATH,
    DPKG_STATUS,
    BaseImage,
    Entry,
    HistoryEntry,
    Layer,
    LayerContents,
)
from imagegen.image.reference import Reference, normal_platform, parse_reference
from imagegen.image.tags import NoSuchTag
from imagegen.managers.apt.archive.deb import Deb
from imagegen.managers.apt.formats.index import PackageIndex
from imagegen.managers.apt.formats.lists import PackageList
from imagegen.managers.apt.formats.sources import SourceEntry
from imagegen.net.failures import Absent
from imagegen.net.mirrors import Mirrors, split_scheme
from imagegen.table import ubuntu as ubuntu_facts
from imagegen.table.addresses import StackImage, image_of, recognise
from imagegen.table.facts import Contents, filled, flavor_of, image_contents, must_fill
from imagegen.table.load import load_table
from imagegen.table.model import Release, Stack
from imagegen.table.releases import why_gone
from imagegen.table.repositories import (
    KnownRepository,
    index_of,
    known_packages,
    repositories_near,
    row_facts,
)
from imagegen.table.table import Table

_NEAR_TAGS = 4
_DIRECTORIES = {
    **dict.fromkeys(("/etc/apt/sources.list.d", "/etc/apt/preferences.d", "/etc/apt/apt.conf.d"), 0o755),
    **dict.fromkeys(("/home", "/opt", "/usr/local", "/usr/local/bin"), 0o755),
    "/root": 0o700,
    "/tmp": 0o777,
}


def stand_in(mirrors: Mirrors | None = None) -> "StandIn":
    return _shared(load_table(), mirrors.pairs if mirrors else ())


@cache
def _shared(table: Table, mirrors: tuple[tuple[str, str], ...]) -> "StandIn":
    return StandIn(table, mirrors)


class StandIn:
    """Equal questions get the same objects, which lets cells share what is derived from them."""

    def __init__(self, table: Table, mirrors: Iterable[tuple[str, str]]) -> None:
        self._table = table
        # A rendered file names the mirror, and the table knows the origin.
        self._origins = Mirrors((target, source) for source, target in mirrors)
        self.image = cache(self._image)
        self.package_list = cache(self._package_list)
        self.download = cache(self._download)
        self._repositories: dict[str, list[KnownRepository]] = {}

    def _image(self, reference: str, platform: str) -> BaseImage | None:
        """A digest is taken to be what its tag names."""
        named = parse_reference(reference)._replace(digest=None)
        origin = parse_reference(str(named.mirrored(self._origins)[1]))
        arch = normal_platform(platform).removeprefix("linux/")
        if arch not in ubuntu_facts.ARCHIVES:
            return None
        for ubuntu in self._table.ubuntu.values():
            if origin.name == "ubuntu" and origin.tag in (ubuntu.version, ubuntu.codename):
                return self._base_image(
                    reference, arch, ubuntu_facts.ubuntu_contents(ubuntu, arch), ubuntu.lacks
                )
        for stack in self._table.stacks.values():
            for image in recognise(self._table, stack, origin):
                row = self._row(stack, image, arch, origin)
                if row and row.ubuntu in self._table.ubuntu:
                    contents = ubuntu_facts.ubuntu_contents(self._table.ubuntu[row.ubuntu], arch)
                    contents.add(image_contents(stack, row_facts(self._table, row, image.variant)))
                    has, lacks = (
                        stack.programs.get(flavor_of(image.variant)),
                        self._table.ubuntu[row.ubuntu].lacks,
                    )
                    return self._base_image(
                        reference, arch, contents, lacks.difference(lacks if has is None else has)
                    )
        return None

    def _row(self, stack: Stack, image: StackImage, arch: str, reference: Reference) -> Release | None:
        rows = self._table.versions(stack).get(image.version, [])
        here = [row for row in rows if row.ubuntu == image.ubuntu]
        row = next((row for row in here if row.arch == arch), None)
        if source := why_gone(stack, image.version, row, image.variant):
            cause = f"{reference} is gone, by the table ({source})"
            raise NoSuchTag(
                cause, self._table.evidence, reference.version, self._tags_like(stack, image, arch)
            )
        if row and row.complete and image.variant in row.images:
            return row
        if not any(other.complete for other in here or rows) or (row and not row.complete):
            return None
        if not row and any(image.variant in other.images for other in here):
            cause = f"{stack.vendor} does not publish {reference} for linux/{arch}, by the table"
            raise Absent(codes.PLATFORM_NOT_FOUND, cause, self._table.evidence)
        near = self._near_tags(stack, image, here or rows)
        cause = f"{stack.vendor} does not publish {reference}, by the table"
        raise Absent(
            codes.IMAGE_NOT_FOUND, cause, self._table.evidence, f"near tags: {near}" if near else None
        )

    def _tags_like(self, stack: Stack, image: StackImage, arch: str) -> list[str]:
        """Of this variant, in every version that is still published."""
        return [
            image_of(self._table, stack, image._replace(version=version)).version
            for version, rows in self._table.versions(stack).items()
            for row in rows
            if (row.ubuntu, row.arch) == (image.ubuntu, arch)
            and image.variant in row.images
            and not why_gone(stack, version, row, image.variant)
        ]

    def _near_tags(self, stack: Stack, image: StackImage, rows: list[Release]) -> str:
        others = {
            StackImage(row.version, row.ubuntu, variant): None
            for row in reversed(rows)
            for variant in sorted(row.images, key=lambda other: ("-" in other) != ("-" in image.variant))
            if flavor_of(variant) == flavor_of(image.variant)
        }
        return ", ".join(str(image_of(self._table, stack, other)) for other in list(others)[:_NEAR_TAGS])

    def _base_image(self, reference: str, arch: str, contents: Contents, lacks: frozenset[str]) -> BaseImage:
        status = "".join(
            deb.stanza(arch, f"Status: {'hold' if deb.held else 'install'} ok installed")
            for deb in contents.packages.values()
        )
        entries = _entries({**contents.files, DPKG_STATUS: status, "/var/lib/dpkg/arch": f"{arch}\n"})
        entries |= {path: Entry("directory", None, mode, 0, 0) for path, mode in _DIRECTORIES.items()}
        env = {key: value.replace("${PATH}", DEFAULT_PATH) for key, value in contents.env.items()}
        history = (HistoryEntry("", Layer(f"table:{reference}/{arch}", 0, LayerContents(entries))),)
        return BaseImage(
            reference, None, history, env, evidence=self._table.evidence, partial=True, lacks=lacks
        )

    def _origin(self, url: str) -> str:
        """`host/path`, before any mirror."""
        return self._origins.redirect(split_scheme(url)[1].rstrip("/"))[1]

    def _repositories_near(self, address: str) -> list[KnownRepository]:
        folder = posixpath.dirname(address)
        if folder not in self._repositories:
            self._repositories[folder] = list(repositories_near(self._table, address))
        return self._repositories[folder]

    def _package_list(self, entry: SourceEntry, architecture: str) -> tuple[PackageList, bytes] | None:
        address = self._origin(entry.uri)
        if re.sub(r"^[a-z]{2}\.(?=archive)", "", address) in ubuntu_facts.ARCHIVES.get(architecture, ()):
            return self._ubuntu_list(entry, architecture)
        for repository in self._repositories_near(address):
            known = repository.stack.repository
            suite, *components = must_fill(known.suite, repository.facts).split()
            same_suite = entry.suite.lstrip(".") == suite and list(entry.components) == components
            if repository.address == address and same_suite:
                index = index_of(known_packages(self._table, repository), repository.facts["arch"])
                listed = PackageList(index, entry.uri, known.origin, known.label, partial=True)
                return listed, repository.facts["key_file"].encode()
        return None

    def _ubuntu_list(self, entry: SourceEntry, architecture: str) -> tuple[PackageList, bytes] | None:
        for ubuntu in self._table.ubuntu.values():
            if entry.suite in (ubuntu.codename + pocket for pocket in ubuntu_facts.POCKETS):
                # The table does not know which component a name is in, so all of them must be listed.
                whole = entry.suite == ubuntu.codename and {"main", "universe"} <= set(entry.components)
                listed = PackageList(
                    self._empty_index,
                    entry.uri,
                    origin="Ubuntu",
                    label="Ubuntu",
                    suite=entry.suite,
                    codename=ubuntu.codename,
                    version=ubuntu.version,
                    architecture=architecture,
                    partial=True,
                    present=ubuntu.packages if whole else frozenset(),
                )
                return listed, ubuntu_facts.KEY
        return None

    @cached_property
    def _empty_index(self) -> PackageIndex:
        return PackageIndex(b"")

    def _download(self, url: str) -> bytes | Deb | None:
        address = self._origin(url)
        folder, name = posixpath.split(address)
        for repository in self._repositories_near(address):
            known, facts = repository.stack.repository, repository.facts
            if address == split_scheme(facts["key_url"])[1]:
                return facts["key_file"].encode()
            if folder == repository.address and name in known.keyring_debs:
                package, version, *_ = name.split("_")
                control = f"Package: {package}\nVersion: {version}\nArchitecture: all\n"
                return Deb(control, _entries(filled(known.keyring_files, facts)), {})
            if folder == repository.address and name in (files := filled(known.downloads, facts)):
                return files[name].encode()
        return None


def _entries(files: Mapping[str, str]) -> dict[str, Entry]:
    entries = {}
    for path, text in files.items():
        entries[path] = Entry("file", text.encode(), 0o644, 0, 0)
        while (path := posixpath.dirname(path)) not in ("/", ""):
            entries[path] = Entry("directory", None, 0o755, 0, 0)
    return entries
