"""What is on offer to one command: its indexes, its find-links, and the files and projects that it names."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from imagegen import codes
from imagegen.findings import LIVE, Evidence, Kind, SourceError, weakest
from imagegen.machine.values import Place, is_known, to_bytes, to_text, why_unknown
from imagegen.managers.python.command.projects import read_project
from imagegen.managers.python.command.request import Request, Wanted
from imagegen.managers.python.command.requirements import is_url
from imagegen.managers.python.command.surroundings import Surroundings
from imagegen.managers.python.errors import Refused
from imagegen.managers.python.formats.archives import (
    SDIST_SUFFIXES,
    Link,
    archive_of,
    normal_name,
    version_of,
)
from imagegen.managers.python.formats.metadata import Metadata
from imagegen.managers.python.formats.target import Target
from imagegen.managers.python.index.client import Indexes, Page, local_metadata
from imagegen.managers.python.index.pages import link_to
from imagegen.managers.python.resolver.model import Candidate
from imagegen.net.failures import Absent, NotCached, redact
from imagegen.net.hosts import is_loopback

if TYPE_CHECKING:
    from imagegen.managers.python.index.standin import Listed


@dataclass(frozen=True)
class Source:
    """One index or find-links, and what it has of one name."""

    url: str
    page: Page
    is_flat: bool = False
    table: "Listed | None" = None
    """What stands in for a page that is not cached."""


def unknown_page(reason: str) -> Page:
    return Page(error=SourceError(Kind.UNKNOWN, codes.PYTHON_UNCHECKED, reason))


def host_of(url: str) -> str:
    """With its port, as --trusted-host takes it."""
    return re.sub(r"^\w+://([^/]*@)?|/.*", "", url)


def is_ignored(url: str, request: Request) -> bool:
    """pip passes over an index on plain http, unless its host is trusted."""
    if (
        request.tool.name != "pip"
        or not url.lower().startswith("http:")
        or not is_known(url, *request.trusted_hosts)
    ):
        return False
    host = host_of(url).lower()
    trusted = [each.lower() for each in request.trusted_hosts]
    return not is_loopback(host) and host not in trusted and re.sub(r":\d+$", "", host) not in trusted


class Shelf:
    def __init__(self, indexes: Indexes, around: Surroundings, instead: Page | None = None) -> None:
        self.indexes = indexes
        self.around = around
        self.instead = instead
        """Stands for every server's page, where none may be asked."""
        self.spellings: set[str] = set()
        """Each way in which a requirement has spelled a name."""
        self._evidence: set[Evidence] = {LIVE}
        self._named: dict[str, Candidate] = {}

    @property
    def evidence(self) -> Evidence:
        return weakest(self._evidence)

    def sources(self, name: str, request: Request, target: Target, more: Sequence[str] = ()) -> list[Source]:
        """The find-links first. By uv's default, the indexes end at the first that has the name."""
        found = [Source(url, self._page(url, name, request, True), True) for url in request.find_links]
        for url in [own] if (own := request.own_indexes.get(name)) else request.indexes:
            found.append(self._index(url, name, request, target))
            if request.index_strategy == "first-index" and found[-1].page.exists and not found[-1].page.error:
                break
        asked = {source.url for source in found}
        found += [self._index(url, name, request, target) for url in more if url not in asked]
        self._evidence.update(source.page.evidence for source in found)
        return found

    def _index(self, url: str, name: str, request: Request, target: Target) -> Source:
        page = self._page(url, name, request, False)
        if isinstance(page.error, NotCached):
            from imagegen.managers.python.index import standin
            from imagegen.table.load import load_table

            if folder := standin.pytorch_folder(url, self.indexes.network.mirrors):
                table = standin.listed(folder, name, target)
                return Source(url, replace(page, evidence=load_table().evidence), table=table)
        return Source(url, page)

    def _page(self, url: str, name: str, request: Request, is_flat: bool) -> Page:
        if not is_known(url):
            return unknown_page(f"the address of an index is {why_unknown(url)}")
        if not is_url(url):
            return self._folder(url if is_flat else posixpath.join(url, name), name, is_flat)
        if is_ignored(url, request):
            return Page(exists=False)
        if self.instead:
            return self.instead
        if is_flat and (archive := archive_of(link_to(to_text(url)), index=url)):
            return Page((archive,) if archive.name == name else ())
        return (self.indexes.flat_page if is_flat else self.indexes.page)(to_text(url), name)

    def _folder(self, path: str, name: str, is_flat: bool) -> Page:
        files = self.around.files
        found = files.find(path)
        if found is None and self.around.whole:
            return Page(exists=False)
        if found is None or found.kind != "directory" or not is_flat:
            return unknown_page(f"the check does not read {to_text(path)} as an index")
        links = (Link(to_text(each), posixpath.join(path, each)) for each in files.listing(path))
        archives = tuple(filter(None, (archive_of(link, name, path) for link in links)))
        if doubt := files.doubt_about(path):
            return replace(
                unknown_page(f"{to_text(path)} may hold {why_unknown(doubt.content)}"), archives=archives
            )
        return Page(archives)

    def metadata(self, candidate: Candidate) -> Metadata:
        if candidate.metadata is None and candidate.archive:
            try:
                candidate.metadata = self._read(candidate.archive.link)
            except SourceError as error:
                candidate.metadata = Metadata(doubt=error.finding.message)
        return candidate.metadata or Metadata()

    def _read(self, link: Link) -> Metadata:
        if not link.url.startswith("/"):
            return Metadata(doubt="its server is not asked") if self.instead else self.indexes.metadata(link)
        file = self.around.files.find(link.url)
        if file is None or not is_known(file.content):
            return Metadata(doubt=f"its file is {why_unknown(file.content if file else '')}")
        return local_metadata(to_bytes(file.content), link.filename)

    def named(self, wanted: Wanted, target: Target) -> Candidate:
        """The wheel, the sdist or the project at a requirement's URL or path."""
        key = wanted.location.partition("#egg")[0]
        if key not in self._named:
            candidate = self._at(wanted.location, wanted.place)
            candidate.name = candidate.name or wanted.name or f"<{len(self._named)}>"
            self._named[key] = candidate
        found = self._named[key]
        if found.archive and found.archive.rank(target.ranks) is None:
            message = f"{found.archive.link.filename} is no wheel for {target}"
            raise Refused(codes.WHEEL_NOT_FOUND, message, wanted.place, "name the wheel that is built for it")
        return found

    def _at(self, location: str, place: Place) -> Candidate:
        def unread(reason: str) -> Candidate:
            return Candidate("", None, location=location, metadata=Metadata(doubt=reason))

        if not is_known(location):
            return unread(f"it is named by {why_unknown(location)}")
        if "{" in location:
            return unread("its path has a placeholder that the check does not fill")
        is_local = not is_url(location)
        location = re.sub("#(egg|subdirectory)=.*", "", location) if is_local else location
        link = (
            Link(to_text(posixpath.basename(location)), location) if is_local else link_to(to_text(location))
        )
        if is_local:
            if re.search(r"[*?]", location) and self.around.files.doubt_about(posixpath.dirname(location)):
                return unread("the files that it stands for are not known")
            file = self.around.find(location, place, "file or folder")
            if file.kind == "directory":
                project = read_project(location, place, self.around)
                name, version = normal_name(project.metadata.name), version_of(project.metadata.version)
                return Candidate(name, version, None, None, project, location, project.metadata)
            if file.kind == "unknown" and not link.filename.endswith(".whl"):
                return unread(f"it is {why_unknown(file.content)}")
        elif not location.lower().startswith("http"):
            return unread("the check does not clone repositories")
        if (archive := archive_of(link)) is None:
            if link.filename.endswith(".whl"):
                message = f"{redact(link.filename)} is no valid name for a wheel"
                raise Refused(codes.BAD_REQUIREMENT, message, place, "keep the name that it was built with")
            is_source = link.filename.endswith(SDIST_SUFFIXES)
            return unread(
                "only its build can tell what it is" if is_source else "its name does not tell what it is"
            )
        candidate = Candidate(archive.name, archive.version, archive, location=location)
        try:
            candidate.metadata = self._read(link)
        except SourceError as error:
            if isinstance(error, Absent) and not self.around.logins:
                raise Refused(codes.DOWNLOAD_FAILED, error.finding.message, place) from None
            candidate.metadata = Metadata(doubt=error.finding.message)
        if not archive.is_wheel:  # The archive of a tag is named after the tag.
            candidate.name, candidate.version = (
                normal_name(candidate.metadata.name),
                version_of(candidate.metadata.version),
            )
        return candidate
