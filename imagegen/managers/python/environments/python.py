"""One Python, as the command that starts it sees it."""

import posixpath
from dataclasses import dataclass

from imagegen.machine.paths import parent_of
from imagegen.table.versions import minor_of, numbers

DEBIAN_SITE = "/usr/lib/python3/dist-packages"


@dataclass(frozen=True)
class Scheme:
    """Where an install puts packages and scripts."""

    site: str
    scripts: str


@dataclass(frozen=True)
class Python:
    executable: str
    version: str
    """`3.11.2`, or `3.11` where the patch release is not known."""
    prefix: str
    """The venv, or the folder above bin."""
    is_debian: bool = False
    """It was built by Debian's rules, as Ubuntu's and deadsnakes' are: pip installs to /usr/local."""
    base: "Python | None" = None
    """What a venv was made from."""
    sees_base: bool = False

    @property
    def minor(self) -> str:
        return minor_of(self.version)

    def is_before(self, release: str) -> bool:
        return numbers(self.version) < numbers(release)

    @property
    def is_venv(self) -> bool:
        return self.base is not None

    @property
    def library(self) -> str:
        return self.base.library if self.base else posixpath.join(self.prefix, f"lib/python{self.minor}")

    @property
    def scheme(self) -> Scheme:
        if self.is_debian:
            return Scheme(f"/usr/local/lib/python{self.minor}/dist-packages", "/usr/local/bin")
        return self.scheme_under(self.prefix)

    def scheme_under(self, prefix: str) -> Scheme:
        return Scheme(
            posixpath.join(prefix, f"lib/python{self.minor}/site-packages"), posixpath.join(prefix, "bin")
        )

    def sites(self, user_base: str | None) -> list[str]:
        """Where it looks for packages, in order."""
        if self.base:
            return [self.scheme.site, *(self.base.sites(user_base) if self.sees_base else ())]
        user = [self.scheme_under(user_base).site] if user_base else []
        return [*user, self.scheme.site, *([DEBIAN_SITE] if self.is_debian else [])]

    def __str__(self) -> str:
        return (
            f"the venv {self.prefix}" if self.base else f"Python {self.minor} in {parent_of(self.executable)}"
        )
