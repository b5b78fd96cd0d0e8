"""What an install asks for, whichever tool and whichever file or variable said it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from packaging.markers import Marker
from packaging.specifiers import SpecifierSet

from imagegen.machine.values import Place
from imagegen.managers.python.command.options import Tool
from imagegen.managers.python.formats.archives import normal_name
from imagegen.net.addresses import PYPI


class Wanted(NamedTuple):
    """One requirement as the user wrote it."""

    text: str
    place: Place
    name: str = ""
    """Empty where only the thing at `location` can tell."""
    extras: frozenset[str] = frozenset()
    specifier: SpecifierSet = SpecifierSet()
    marker: Marker | None = None
    location: str = ""
    """A URL, or a path in the image."""
    hashes: tuple[str, ...] = ()
    is_in_file: bool = False
    doubt: str = ""
    """Why the version that it asks for is not known."""


@dataclass
class Request:
    tool: Tool
    wanted: list[Wanted] = field(default_factory=list)
    constraints: list[Wanted] = field(default_factory=list)
    overrides: list[Wanted] = field(default_factory=list)

    index: str = PYPI
    usual_index: str = PYPI
    """What `index` would be if this command did not name another."""
    extra_indexes: list[str] = field(default_factory=list)
    own_indexes: dict[str, str] = field(default_factory=dict)
    """Packages that come from one index alone."""
    find_links: list[str] = field(default_factory=list)
    no_index: bool = False
    trusted_hosts: list[str] = field(default_factory=list)
    index_strategy: str = "unsafe-best-match"
    """By uv's names. pip always takes the best version of all its indexes."""

    prereleases: str = ""
    """`allow`, `disallow`, another of uv's modes, or nothing for the tool's own rule."""
    resolution: str = "highest"
    upgrade: set[str] = field(default_factory=set)
    """Names, or `:all:`, as in the three sets below. For pip, `:wanted:` is those that the user names."""
    reinstall: set[str] = field(default_factory=set)
    no_binary: set[str] = field(default_factory=set)
    only_binary: set[str] = field(default_factory=set)
    prefer_binary: bool = False
    ignore_installed: bool = False
    ignore_requires_python: bool = False
    no_deps: bool = False
    require_hashes: bool = False
    is_legacy: bool = False
    """pip's resolver of before 20.3, which takes the first requirement on each name and never backtracks."""
    isolates_builds: bool = True
    helps_builds: bool = False
    """Settings add packages to isolated builds."""

    doubts: list[str] = field(default_factory=list)
    """Why there may be other requirements or indexes than these."""

    @property
    def indexes(self) -> list[str]:
        """In the order in which uv asks them."""
        urls = [] if self.no_index else [*self.extra_indexes, self.index]
        return list(dict.fromkeys(url.rstrip("/") for url in urls if url))

    def choose_format(self, option: str, value: str) -> None:
        """Follows one `--no-binary` or `--only-binary`, which may undo an earlier one of either."""
        mine, other = self.no_binary, self.only_binary
        if option == "--only-binary":
            mine, other = other, mine
        for name in value.split(","):
            if name in (":all:", ":none:"):
                mine.clear()
            if name == ":all:":
                other.clear()
            if name != ":none:":
                mine.add(name if name == ":all:" else normal_name(name))
                other.discard(normal_name(name))

    def allows(self, name: str, is_wheel: bool) -> bool:
        against, towards = (
            (self.no_binary, self.only_binary) if is_wheel else (self.only_binary, self.no_binary)
        )
        return name not in against and (name in towards or ":all:" not in against)


def covers(names: set[str], name: str) -> bool:
    return name in names or ":all:" in names
