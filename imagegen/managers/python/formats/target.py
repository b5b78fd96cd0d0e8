"""The Python that packages are chosen for: its wheel tags and its markers. None of it comes from the host."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property

from packaging.markers import Marker, UndefinedComparison, UndefinedEnvironmentName
from packaging.specifiers import SpecifierSet
from packaging.tags import compatible_tags, cpython_tags
from packaging.version import Version

MACHINES = {"amd64": "x86_64", "arm64": "aarch64", "ppc64el": "ppc64le", "i386": "i686", "armhf": "armv7l"}
NEWEST_GLIBC = (2, 60)
"""Stands for a glibc that is not known, so that no wheel is refused for it."""
_OLD_NAMES = {17: "manylinux2014", 12: "manylinux2010", 5: "manylinux1"}
_LAST_PATCH = 30


@dataclass(frozen=True)
class Target:
    python: str
    """`3.11.2`, or `3.11` where the patch release is not known."""
    machine: str
    glibc: tuple[int, int] = NEWEST_GLIBC
    is_musl: bool = False
    knows_glibc_tags: bool = True
    """False for a pip before 20.3, which sees manylinux2014 and not manylinux_2_28."""

    @cached_property
    def release(self) -> Version:
        """What `Requires-Python` is compared with. A release candidate counts as its release."""
        return Version(".".join(map(str, [*Version(self.python).release, _LAST_PATCH][:3])))

    @property
    def minor(self) -> str:
        return f"{self.release.major}.{self.release.minor}"

    @property
    def ranks(self) -> Mapping[str, int]:
        """Each tag that can be installed. The best has the lowest number."""
        return _ranks(self)

    def is_in(self, allowed: SpecifierSet) -> bool:
        """Where the patch release is not known, any will do."""
        patches = range(_LAST_PATCH) if self.python == self.minor and self.release not in allowed else ()
        return self.release in allowed or any(f"{self.minor}.{patch}" in allowed for patch in patches)

    def accepts(self, marker: Marker | None, extra: str = "") -> bool:
        try:
            return marker is None or marker.evaluate({**self._markers, "extra": extra})
        except (UndefinedComparison, UndefinedEnvironmentName):
            return False

    @cached_property
    def _markers(self) -> dict[str, str]:
        full = self.python if self.python.count(".") > 1 else str(self.release)
        return {
            "implementation_name": "cpython",
            "implementation_version": full,
            "os_name": "posix",
            "platform_machine": self.machine,
            "platform_python_implementation": "CPython",
            # The builder's kernel is not known. Published markers ask for it only on macOS and Windows.
            "platform_release": "6.0",
            "platform_system": "Linux",
            "platform_version": "",
            "python_full_version": full,
            "python_version": self.minor,
            "sys_platform": "linux",
        }

    def __str__(self) -> str:
        return f"Python {self.minor} on {self.machine}"


def _platforms(target: Target) -> Iterator[str]:
    if target.is_musl:
        yield from (f"musllinux_1_{minor}_{target.machine}" for minor in (2, 1, 0))
    else:
        oldest = 5 if target.machine in ("x86_64", "i686") else 17
        for minor in range(target.glibc[1], oldest - 1, -1):
            if target.knows_glibc_tags:
                yield f"manylinux_2_{minor}_{target.machine}"
            if minor in _OLD_NAMES:
                yield f"{_OLD_NAMES[minor]}_{target.machine}"
    yield f"linux_{target.machine}"


@cache
def _ranks(target: Target) -> dict[str, int]:
    version, platforms = target.release.release[:2], list(_platforms(target))
    interpreter = f"cp{version[0]}{version[1]}"
    abi = interpreter + ("m" if version < (3, 8) else "")
    tags = [*cpython_tags(version, [abi], platforms), *compatible_tags(version, interpreter, platforms)]
    return {str(tag): rank for rank, tag in reversed(list(enumerate(tags)))}
