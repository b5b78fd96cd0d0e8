"""Which package provides a program that is not one of the common ones."""

import re
from collections.abc import Iterator, Sequence

from imagegen.machine.paths import SYSTEM_FOLDERS
from imagegen.managers.apt.archive.contents import Contents, Holdings
from imagegen.managers.apt.files.installed import PackageFiles, is_distribution
from imagegen.managers.apt.formats.lists import PackageList
from imagegen.managers.apt.formats.package import Package
from imagegen.managers.apt.state import apt_of
from imagegen.net.parallel import parallel_map
from imagegen.shell.interface import Shell

MAX_DEBS = 200
# Alternatives whose names need not resemble any file of the package that sets them.
_GENERIC = re.compile(
    r"cc|c89|c99|c\+\+|f77|f95|n?awk|editor|pager|ex|r?vi(ew|m|mdiff)?|pico|nc|netcat|yacc|lex|rsh|rlogin|rcp|"
    r"mt|w|js|(un)?lz\w*|mpi\w*|x-.*|www-browser|pinentry|unrar|rename|emacs|locate|updatedb|mail(x)?|lua.*"
)


def _lists(shell: Shell) -> list[PackageList]:
    return [source for group in apt_of(shell.machine).lists.values() for source in group or ()]


def lacks_program(shell: Shell, files: PackageFiles, program: str) -> bool:
    """Whether none of these packages has it, or links it from a script. Only then is anything fetched."""
    installed = apt_of(shell.machine).dpkg.installed
    packages = [each for each in files.packages if each.key(shell.machine.system.architecture) in installed]
    if _GENERIC.fullmatch(program) or any(_is_named_like(package, program) for package in packages):
        return False
    contents, lists = shell.service(Contents), _lists(shell)
    unlisted = []
    for package in packages:
        if (found := _in_archive(package, files, lists)) is None:
            return False
        if (paths := _indexed(contents, *found, lists)) is None:
            unlisted.append(found)
        elif _may_link(Holdings(paths), program):
            return False
    if len(unlisted) > MAX_DEBS:
        return False
    holdings = parallel_map(lambda found: contents.holdings(*found), unlisted)
    return all(each is not None and not _may_link(each, program) for each in holdings)


def _is_named_like(package: Package, program: str) -> bool:
    provided = re.findall(r"(?:^|, )([^\s,]+)", package.solving_fields.get("provides", ""))
    return any(name == program or name.startswith(f"{program}-") for name in (package.name, *provided))


def _may_link(holdings: Holdings, program: str) -> bool:
    """No list shows alternatives, but those are named like their files, as `vim.basic` and `gawk` are."""
    names = (path.rpartition("/")[2] for path in holdings.paths if "bin/" in path)
    word = re.escape(program)
    is_like = re.compile(rf".?{word}|{word}([-._\d].*)?|.*[-._]{word}").fullmatch
    return any(map(is_like, names)) or bool(
        re.search(rf"\b{word}\b|\bln -\w*s|--install \S*\$", holdings.scripts)
    )


def _in_archive(
    package: Package, files: PackageFiles, lists: Sequence[PackageList]
) -> tuple[Package, PackageList] | None:
    """A base image's package is looked up in the build's lists. Within a release, its programs stay."""
    if source := files.sources.get(package.name):
        return package, source
    for source in lists:
        for offered in source.index.find(package.name):
            if offered.version == package.version or is_distribution(source):
                return offered, source
    return None


def _indexed(
    contents: Contents, package: Package, source: PackageList, lists: Sequence[PackageList]
) -> list[str] | None:
    if contents.commands(source) is not None:
        pockets = [
            each for each in lists if each.codename == source.codename and each.origin == source.origin
        ]
        paths = [path for each in pockets for path in (contents.commands(each) or {}).get(package.name, ())]
        # Commands lags, so its silence counts only for a package that the release had from its start.
        if paths or any("-" not in each.suite and each.index.find(package.name) for each in pockets):
            return paths
        return None
    index = contents.contents(source, package.architecture)
    return None if index is None else index.get(package.name, [])


def packages_with(shell: Shell, program: str) -> Iterator[str]:
    """By the lists of the last `apt-get update`."""
    contents, lists = shell.service(Contents), _lists(shell)
    paths = {f"{folder}/{program}" for folder in SYSTEM_FOLDERS}
    yield from (program for source in lists if source.index.find(program))
    for source in lists:
        commands = contents.commands(source)
        for architecture in (source.architecture, "all") if commands is None else ("",):
            index = commands or contents.contents(source, architecture) or {}
            owners = (name for name, held in index.items() if not paths.isdisjoint(held))
            yield from sorted((name for name in owners if source.index.find(name)), key=len)
