"""Local and downloaded .deb files, such as cuda-keyring, which bring sources and keys of their own."""

import posixpath
import re
from dataclasses import replace
from functools import lru_cache
from typing import cast

from imagegen import codes
from imagegen.findings import Finding, Kind, SourceError
from imagegen.machine.doubts import Doubt, Topic
from imagegen.machine.files import File
from imagegen.machine.frames import Edits
from imagegen.machine.layers import files_of
from imagegen.machine.values import (
    Origin,
    Status,
    first_unknown,
    from_text,
    known_pieces,
    origin_of,
    to_bytes,
    to_text,
    unknown,
)
from imagegen.managers.apt.archive.contents import MAX_DEB_BYTES, Contents
from imagegen.managers.apt.archive.deb import Deb, read_deb
from imagegen.managers.apt.files.installed import PackageFiles, with_any_packages, with_packages
from imagegen.managers.apt.formats.package import Package
from imagegen.managers.apt.state import apt_of, with_apt
from imagegen.shell.interface import Shell
from imagegen.shell.programs import downloads, opaque

_ADDS_SOURCES = re.compile(r"^cuda-keyring$|-repo(-|$)|-apt-source$|^packages-microsoft|-apt-config$")
_MAGIC = "!<arch>\n"
_DESCRIBED = f"{_MAGIC}described by its control file\n"
_UNREAD_SCRIPT = "a script that was not read, which may write sources.list"
_BUILDERS = ("make", "cpack", "ninja", "debuild", "dpkg-buildpackage", "checkinstall")
_ACCEPT = "to accept that, put `# imagegen: ignore[unknown-deb]` above this step"


@lru_cache(maxsize=1 << 14)
def adds_sources(package: str) -> bool:
    """Judged by its name."""
    return bool(_ADDS_SOURCES.search(package))


def described(package: Package, url: str | None = None, may_add_sources: bool = False) -> str:
    """The content of a .deb of which only the control file is known, and perhaps where to fetch the rest."""
    rest = unknown(f"the files of {package.name}", url)
    return _DESCRIBED + from_text(package.to_text()) + rest + _UNREAD_SCRIPT * may_add_sources


def load(shell: Shell, name: str) -> Deb | str:
    """A string says why it is not known, or is no package."""
    try:
        return _loaded(shell, shell.read_file(name))
    except SourceError as error:
        return error.finding.message


def _loaded(shell: Shell, content: str) -> Deb | str:
    start, what = known_pieces(content)[0], first_unknown(content)
    if what is None or not (start.startswith(_MAGIC) or _MAGIC.startswith(start)):
        return read_deb(to_bytes(start))
    if start.startswith(_DESCRIBED):
        whole = downloads.fetched_if_small(shell, content[len(start)], MAX_DEB_BYTES)
        if first_unknown(whole) is None:
            return read_deb(to_bytes(whole))
        return Deb(
            to_text(start.removeprefix(_DESCRIBED)), {}, {"postinst": content[len(start) + 1 :]}, False
        )
    if what.url is None:
        return f"it is {what.reason}"
    fetched = downloads.fetch(shell, what.url)
    if isinstance(fetched, Finding):
        is_large = fetched.code == codes.TOO_LARGE
        return (is_large and shell.service(Contents).start_of_deb(what.url)) or fetched.message
    return read_deb(fetched) if isinstance(fetched, bytes) else cast(Deb, fetched)


def read(shell: Shell, name: str) -> Deb | None:
    """None, with the reason reported, when the file is no package or cannot be had."""
    content = shell.read_file(name)
    try:
        deb = _loaded(shell, content)
    except SourceError as error:
        shell.report(replace(error.finding, message=f"{to_text(name)}: {error.finding.message}"))
        if error.finding.kind is not Kind.ERROR:
            _assume_installed(shell, name, None)
        return None
    if isinstance(deb, str):
        message = f"what {to_text(name)} needs and installs is not known: {deb}"
        shell.report(Finding(Kind.UNKNOWN, codes.UNKNOWN_DEB, message, fix=_ACCEPT))
        _assume_installed(shell, name, origin_of(content))
        return None
    return deb


def _assume_installed(shell: Shell, name: str, origin: Origin | None) -> None:
    """A stranger's package may add a repository. One that this build compiles is taken not to."""
    is_built_here = origin is not None and (origin.kind == "stage" or origin.name in _BUILDERS)
    if is_built_here and not re.search("repo|keyring", posixpath.basename(name)):
        machine = with_any_packages(shell.machine, f"the .deb that line {shell.place.line} installs")
        shell.machine = with_apt(machine, unread_debs=(*apt_of(machine).unread_debs, to_text(name)))
    else:
        opaque.may_add_packages(shell, "a .deb that was not read")


def is_refused(shell: Shell) -> bool:
    """Whether the file that `read` has just given up on is certainly no package."""
    return shell.machine.trace.log[-1].is_failure


def presumed(shell: Shell) -> Status:
    return opaque.may_make_files(shell, "a .deb that was not read", paths=shell.places_of([]))


def package_of(deb: Deb) -> Package:
    return Package.parse(deb.control)


def lay_down(shell: Shell, deb: Deb, root: str = "/") -> list[str]:
    """Put its files in place. Gives their paths."""
    files = {root.rstrip("/") + path: file for path, file in files_of(deb.entries, shell.place).items()}
    resolved = {
        shell.files.resolve(path, False): file
        for path, file in files.items()
        if not (file.kind == "directory" and shell.files.find(path))
    }
    shell.files = shell.files.with_frame(Edits(resolved))
    return list(files)


def unpack(shell: Shell, deb: Deb) -> None:
    package, paths = package_of(deb), lay_down(shell, deb)
    if deb.is_whole:
        listed = File("file", "\n".join(paths))
        shell.files = shell.files.with_frame(Edits({f"/var/lib/dpkg/info/{package.name}.list": listed}))
    else:
        shell.machine = with_packages(shell.machine, PackageFiles([package]))
    scripts = "\n".join(deb.scripts.values())
    if scripts or not (deb.is_whole or package.filename):
        has_accounts = re.search("adduser|addgroup|useradd|groupadd", scripts)
        topics = Topic.SYSTEM_ACCOUNTS if has_accounts else Topic.NONE
        made = Doubt(f"the scripts of {package.name}", shell.machine.anywhere, topics, changes=False)
        shell.machine = shell.machine.doubting(made)
    may_add_a_source = "sources.list" in scripts or "apt-key add" in scripts
    if not deb.is_whole and adds_sources(package.name):
        may_add_a_source = True
    if may_add_a_source and not any("/sources.list.d/" in path for path in paths):
        opaque.may_add_packages(shell, f"the scripts of {package.name}")
